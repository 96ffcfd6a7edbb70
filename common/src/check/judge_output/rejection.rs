//! The diagnostics and remarks for a rejected output.

use std::fmt;

use super::Verdict;
use super::answer_parser::ParsedAnswer;
use super::diagnostics::Diagnostic;
use super::error_kind::ErrorKind;
use super::step_history::RecordedStep;
use crate::problem::TestCase;
use crate::text::capitalize_first;

#[derive(Debug)]
pub struct Rejection {
    pub verdict: Verdict,
    /// The test case whose answer is expected at the marked line, or the last one if none is.
    pub test_case: TestCase,
    /// The one-based number of that test case.
    pub(super) case_number: u64,
    /// The errors of that answer. The first is on the *marked line*: the first line at which the
    /// output can no longer be correct.
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) remarks: Vec<Remark>,
    pub(super) parsed: Box<ParsedAnswer>,
}

/// A fact about the output that is not an error.
#[derive(Debug)]
pub enum Remark {
    /// The token that the problem expects for an impossible puzzle.
    IsImpossible(&'static str),
    GoalWasMet(RecordedStep),
    StepsAreOptimal,
    CorrectAnswerCount(u64),
}

impl Rejection {
    /// Returns the one-based marked line. For a truncated output, it is one past the last line.
    pub fn get_marked_line(&self) -> u64 {
        self.diagnostics[0].line
    }

    /// Returns every line that the message cites.
    pub fn list_cited_lines(&self) -> Vec<u64> {
        let diagnostic_lines = self.diagnostics.iter().map(|diagnostic| diagnostic.line);
        diagnostic_lines.chain(self.find_goal_step().map(|recorded| recorded.line)).collect()
    }

    pub(super) fn get_first_kind(&self) -> &ErrorKind {
        &self.diagnostics[0].kind
    }

    pub(super) fn find_goal_step(&self) -> Option<&RecordedStep> {
        self.remarks.iter().find_map(|remark| match remark {
            Remark::GoalWasMet(recorded) => Some(recorded),
            _ => None,
        })
    }

    /// Returns the number of steps in the rejected answer.
    pub fn count_steps(&self) -> u128 {
        self.parsed.steps.count_steps()
    }

    /// Returns the one-based number of the first mistake, or else of the last step, or 0.
    pub fn get_failing_step(&self) -> u128 {
        let mistake = self.diagnostics.iter().find_map(|diagnostic| match &diagnostic.kind {
            ErrorKind::SuboptimalStep(mistake) => Some(mistake.step),
            _ => None,
        });
        mistake.unwrap_or(self.count_steps())
    }

    /// Returns the error on the marked line, then the other errors and remarks, without the puzzle.
    pub fn format_sentences(&self) -> Vec<String> {
        let mut sentences =
            vec![format!("On output line {}, {}.", self.get_marked_line(), self.get_first_kind())];
        sentences.extend(self.format_details());
        sentences
    }

    fn format_details(&self) -> impl Iterator<Item = String> {
        let later = self.diagnostics[1..].iter().map(|Diagnostic { line, kind }| {
            if *line == self.get_marked_line() {
                format!("{}.", capitalize_first(&kind.to_string()))
            } else {
                format!("On line {line}, {kind}.")
            }
        });
        later.chain(self.remarks.iter().map(Remark::to_string))
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { case_number, test_case, .. } = self;
        write!(
            f,
            "puzzle {case_number} ({test_case}), output line {}: {}.",
            self.get_marked_line(),
            self.get_first_kind()
        )?;
        self.format_details().try_for_each(|sentence| write!(f, " {sentence}"))
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IsImpossible(token) => {
                write!(f, "This puzzle has no solution, so its answer is \"{token}\".")
            }
            Self::GoalWasMet(RecordedStep { number, line, .. }) => {
                write!(f, "The goal was met at step {number}, on line {line}.")
            }
            Self::StepsAreOptimal => write!(f, "The steps themselves are correct."),
            Self::CorrectAnswerCount(1) => write!(f, "The first answer is correct."),
            Self::CorrectAnswerCount(count) => write!(f, "The first {count} answers are correct."),
        }
    }
}
