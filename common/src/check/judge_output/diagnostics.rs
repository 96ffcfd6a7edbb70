//! Derives diagnostics from a parsed wrong answer. Each diagnostic is true of its line, whatever
//! the program intended to print there.

use pots_lookup::Goal;

use super::answer_parser::{ClaimedCount, NextToken, ParsedAnswer};
use super::error_kind::ErrorKind;
use super::tokenizer::{parse_count, split_tokens};
use crate::check::step_error::{MissedGoal, SuboptimalStep};
use crate::problem::{OutputFormat, Problem, TestCase};
use crate::text::Excerpt;

#[derive(Debug)]
pub struct Diagnostic {
    pub line: u64,
    pub kind: ErrorKind,
}

/// A wrong answer and its context.
pub struct DiagnosticContext<'a> {
    pub problem: &'a Problem,
    pub test_case: TestCase,
    pub parsed: &'a ParsedAnswer,
    /// The step count of the immediately preceding plan, if there is one.
    pub previous_plan_len: Option<u128>,
}

impl DiagnosticContext<'_> {
    /// Returns the errors of the answer in line order. There is at least one.
    pub fn diagnose_answer(&self) -> Vec<Diagnostic> {
        let ParsedAnswer { count, steps, next, .. } = self.parsed;
        let optimal = steps.reference.map(|reference| reference.len());
        let is_any_plan = self.problem.output_format.get_terminator().is_some();
        let has_started = count.is_some() || steps.count_steps() > 0;
        match (*count, optimal) {
            _ if !has_started && matches!(next, NextToken::EndOfOutput) => {
                vec![self.diagnose_next_token(ErrorKind::Missing)]
            }
            _ if !has_started && matches!(next, NextToken::Aborted(_)) => {
                vec![self.diagnose_unknown_op()]
            }
            (Some(ClaimedCount { claimed, line }), _) if self.is_count_among_text() => {
                vec![Diagnostic { line, kind: ErrorKind::CountAmongText(claimed) }]
            }
            (None, _) if !is_any_plan => self.diagnose_missing_count(optimal),
            (_, None) => self.diagnose_impossible_puzzle(),
            (Some(count), Some(optimal)) => self.diagnose_counted_answer(count, optimal),
            (None, Some(optimal)) => self.diagnose_terminated_plan(optimal),
        }
    }

    /// Returns the error for output that follows the last answer.
    pub fn diagnose_trailing_output(&self) -> Diagnostic {
        match (&self.parsed.next, self.previous_plan_len) {
            (NextToken::Op(_), Some(claimed)) => {
                self.diagnose_next_token(ErrorKind::TooManyOps { claimed })
            }
            (NextToken::Aborted(_), _) => self.diagnose_unknown_op(),
            _ => {
                self.diagnose_next_token(ErrorKind::ExtraOutput(Excerpt::new(self.get_next_text())))
            }
        }
    }

    /// Returns whether the previous answer is known to have ended where this answer starts.
    pub fn is_separate_from_previous(&self) -> bool {
        let ParsedAnswer { count, steps, previous_line, next_line, .. } = self.parsed;
        if let Some(count) = count {
            return count.line > *previous_line;
        }
        let is_like_an_op =
            matches!(self.parsed.next, NextToken::Op(_)) || self.find_near_miss().is_some();
        steps.count_steps() > 0
            || next_line > previous_line && !(self.previous_plan_len.is_some() && is_like_an_op)
    }

    /// Returns whether the steps are known to be complete and to form an optimal plan.
    pub fn are_steps_optimal(&self) -> bool {
        let ParsedAnswer { count, steps, .. } = self.parsed;
        count.is_some()
            && steps.count_steps() > 0
            && self.are_steps_complete()
            && steps.ends_at_goal()
            && steps.count_excess_steps() == 0
    }

    fn diagnose_missing_count(&self, optimal: Option<u128>) -> Vec<Diagnostic> {
        let impossible = self.problem.impossible;
        let token = split_tokens(self.get_next_text()).next().unwrap_or_default();
        let found = Excerpt::new(token);
        let mut diagnostics =
            Vec::from_iter(optimal.and_then(|optimal| self.diagnose_false_impossible(optimal)));
        if token == impossible.as_bytes() {
            return diagnostics;
        }
        diagnostics.push(self.diagnose_next_token(
            if token.eq_ignore_ascii_case(impossible.as_bytes()) {
                ErrorKind::LetterCase { found, expected: impossible }
            } else if matches!(self.parsed.next, NextToken::Op(_))
                && self.previous_plan_len.is_some()
            {
                ErrorKind::OpAfterPlan(found)
            } else {
                ErrorKind::NotACount { found, impossible }
            },
        ));
        diagnostics
    }

    fn diagnose_impossible_puzzle(&self) -> Vec<Diagnostic> {
        let ParsedAnswer { count, steps, next_line, .. } = self.parsed;
        let impossible = self.problem.impossible;
        let start = count
            .map(|count| count.line)
            .or(steps.get_recent_step(1).map(|recorded| recorded.line));
        let near_miss = ErrorKind::detect_near_miss(self.get_next_text(), impossible)
            .filter(|_| start.is_none());
        let line = start.unwrap_or(*next_line);
        let kinds = near_miss.into_iter().chain([ErrorKind::NotImpossible(impossible)]);
        kinds.map(|kind| Diagnostic { line, kind }).collect()
    }

    fn diagnose_counted_answer(
        &self,
        ClaimedCount { claimed, line }: ClaimedCount,
        optimal: u128,
    ) -> Vec<Diagnostic> {
        let steps = &self.parsed.steps;
        let given = steps.count_steps();
        let mut diagnostics = Vec::new();
        if claimed != optimal {
            let is_valid = given == claimed && steps.ends_at_goal() && self.are_steps_complete();
            let kind = if is_valid && given > 0 {
                ErrorKind::TooLong { claimed, optimal }
            } else {
                ErrorKind::WrongCount { claimed, optimal }
            };
            diagnostics.push(Diagnostic { line, kind });
        }
        if self.problem.output_format == OutputFormat::Count {
            return diagnostics;
        }
        if let Some((recorded, alternative)) = steps.find_first_mistake() {
            let name = |op| self.problem.format_op(op).to_owned();
            let (op, alternative) = (name(recorded.step.op), alternative.map(name));
            let mistake = SuboptimalStep { step: recorded.number, op, alternative };
            diagnostics
                .push(Diagnostic { line: recorded.line, kind: ErrorKind::SuboptimalStep(mistake) });
        }
        if given < claimed {
            diagnostics.push(self.diagnose_too_few_ops(claimed, given));
        } else if let Some(recorded) = steps.get_recent_step(claimed.saturating_add(1)) {
            diagnostics
                .push(Diagnostic { line: recorded.line, kind: ErrorKind::TooManyOps { claimed } });
        } else if !steps.ends_at_goal() {
            let line = steps.get_last_step().map_or(line, |recorded| recorded.line);
            diagnostics.push(Diagnostic { line, kind: self.describe_missed_goal() });
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        diagnostics
    }

    fn diagnose_too_few_ops(&self, claimed: u128, given: u128) -> Diagnostic {
        if matches!(self.parsed.next, NextToken::EndOfOutput) {
            self.diagnose_next_token(ErrorKind::EndsEarly { claimed, given })
        } else if self.are_steps_complete() {
            self.diagnose_next_token(ErrorKind::TooFewOps {
                claimed,
                given,
                found: Excerpt::new(self.get_next_text()),
            })
        } else {
            self.diagnose_unknown_op()
        }
    }

    fn diagnose_terminated_plan(&self, optimal: u128) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        if self.parsed.steps.count_steps() == 0 {
            diagnostics.extend(self.diagnose_false_impossible(optimal));
            if split_tokens(self.get_next_text()).next() == Some(self.problem.impossible.as_bytes())
            {
                return diagnostics;
            }
        }
        diagnostics.push(match self.parsed.next {
            NextToken::EndOfPlan => self.diagnose_next_token(self.describe_missed_goal()),
            NextToken::EndOfOutput => self.diagnose_next_token(ErrorKind::MissingTerminator(
                self.problem.output_format.get_terminator().unwrap_or_default(),
            )),
            _ => self.diagnose_unknown_op(),
        });
        diagnostics
    }

    /// Returns a diagnostic if the next token, in any letter case, claims that the puzzle is
    /// impossible.
    fn diagnose_false_impossible(&self, optimal: u128) -> Option<Diagnostic> {
        let token = split_tokens(self.get_next_text()).next()?;
        let is_claimed = token.eq_ignore_ascii_case(self.problem.impossible.as_bytes());
        is_claimed.then(|| {
            self.diagnose_next_token(ErrorKind::FalseImpossible {
                found: Excerpt::new(token),
                optimal,
            })
        })
    }

    fn describe_missed_goal(&self) -> ErrorKind {
        let steps = &self.parsed.steps;
        let pots = self.problem.pot_names;
        match steps.puzzle.goal() {
            Goal::In(pot, litres) if steps.get_final_levels().contains(&litres) => {
                ErrorKind::WrongPot {
                    litres,
                    found: pots[pot.other().index()],
                    expected: pots[pot.index()],
                }
            }
            _ => ErrorKind::MissesGoal(MissedGoal {
                step: steps.count_steps(),
                levels: steps.get_final_levels().to_vec(),
                expected: self.test_case.format_goal(pots),
            }),
        }
    }

    /// Explains why no operation was parsed where one is expected.
    fn diagnose_unknown_op(&self) -> Diagnostic {
        let unknown = || ErrorKind::UnknownOp {
            found: Excerpt::new(self.get_next_text()),
            expected: Vec::from_iter(self.list_plan_tokens()).join(", "),
        };
        self.diagnose_next_token(match &self.parsed.next {
            NextToken::Aborted(kind) => kind.clone(),
            _ => self.find_near_miss().unwrap_or_else(unknown),
        })
    }

    fn find_near_miss(&self) -> Option<ErrorKind> {
        self.list_plan_tokens()
            .find_map(|expected| ErrorKind::detect_near_miss(self.get_next_text(), expected))
    }

    fn list_plan_tokens(&self) -> impl Iterator<Item = &'static str> {
        self.problem.list_op_texts().into_iter().chain(self.problem.output_format.get_terminator())
    }

    /// Returns whether the steps are followed by the end of the output, or by the first token of
    /// another answer on its own line.
    fn are_steps_complete(&self) -> bool {
        let ParsedAnswer { count, steps, next, next_line, .. } = self.parsed;
        let last_line =
            steps.get_last_step().map(|recorded| recorded.line).or(count.map(|count| count.line));
        let starts_an_answer = match Vec::from_iter(split_tokens(self.get_next_text()))[..] {
            [token] => token == self.problem.impossible.as_bytes() || parse_count(token).is_some(),
            _ => false,
        };
        matches!(next, NextToken::EndOfOutput) || starts_an_answer && Some(*next_line) > last_line
    }

    /// Returns whether the number parsed as the step count may be something else, such as a level.
    fn is_count_among_text(&self) -> bool {
        let ParsedAnswer { count, steps, previous_line, next_line, .. } = self.parsed;
        self.problem.output_format == OutputFormat::ShortestPlan
            && steps.count_steps() == 0
            && !matches!(self.parsed.next, NextToken::Aborted(_))
            && count.is_some_and(|count| count.line == *previous_line || count.line == *next_line)
    }

    fn get_next_text(&self) -> &[u8] {
        match &self.parsed.next {
            NextToken::Text(text) => text,
            NextToken::Op(op) => self.problem.format_op(*op).as_bytes(),
            NextToken::EndOfOutput | NextToken::EndOfPlan | NextToken::Aborted(_) => &[],
        }
    }

    fn diagnose_next_token(&self, kind: ErrorKind) -> Diagnostic {
        Diagnostic { line: self.parsed.next_line, kind }
    }
}
