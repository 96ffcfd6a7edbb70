//! Selects one reading of a text: its notation and its pot naming.

use std::ops::Range;

use super::Grader;
use super::lexer::Lexer;
use super::naming::PotNaming;
use super::op_list::OpListParser;
use super::report::Reason;
use super::state_trace::parse_trace;
use super::submission::{ParseError, ReplayedPlan, StateError, Submission};

/// An operation list under one naming.
struct Reading {
    naming: PotNaming,
    submission: Submission,
    /// Whether the text cannot be meant under another naming.
    is_certain: bool,
}

impl Grader<'_> {
    /// Parses `text` as an operation list or, if that fails, as a state trace.
    pub(super) fn interpret_text(&self, text: &str) -> Result<Submission, ParseError> {
        let lexer = Lexer::new(text, find_answer_block(text));
        let list = self.parse_op_list(&lexer);
        let parse_trace = || parse_trace(self.oracle.puzzle(), &lexer);
        match list {
            _ if self.options.is_cost_only => list,
            Err(error) if error.reason == Reason::AmbiguousPotNames => Err(error),
            Err(error) => parse_trace().unwrap_or(Err(error)).map(Submission::Plan),
            // A state may precede the operation that produces it, and one row may look like a cost.
            Ok(Submission::Plan(plan)) => {
                let has_false_claim =
                    matches!(plan.state_error, Some(StateError::FalseClaim { .. }));
                let is_bare_cost = plan.ops.is_empty()
                    && (plan.claim.steps > Some(0) || plan.claim.litres > Some(0));
                let trace = if has_false_claim || is_bare_cost { parse_trace() } else { None };
                Ok(Submission::Plan(match trace {
                    Some(Ok(trace))
                        if has_false_claim
                            && trace.ops == plan.ops
                            && trace.state_error.is_none() =>
                    {
                        ReplayedPlan { claim: plan.claim, ..trace }
                    }
                    Some(Ok(trace)) if is_bare_cost && trace.is_solution(self.oracle.puzzle()) => {
                        trace
                    }
                    _ => plan,
                }))
            }
            Ok(_) => list,
        }
    }

    fn parse_op_list(&self, lexer: &Lexer) -> Result<Submission, ParseError> {
        let parse = |naming| {
            let mut parser = OpListParser::new(self.oracle.puzzle(), lexer.clone(), naming);
            let submission =
                parser.parse_text(self.oracle.is_least_water(), self.options.is_cost_only)?;
            let is_certain =
                !parser.has_bare_number || naming == PotNaming::Index && !parser.has_free_spelling;
            Ok::<_, ParseError>(Reading { naming, submission, is_certain })
        };
        if let Some(naming) = self.options.naming {
            return parse(naming).map(|reading| reading.submission);
        }
        // Select the first naming that applies. If none does, report the error that is furthest
        // into the text, preferably from a naming that resolved every pot before it.
        let rank = |error: &ParseError| (error.reason != Reason::UnknownPot, error.offset);
        let mut selected = parse(PotNaming::Index);
        for naming in [PotNaming::Capacity, PotNaming::IndexFromZero] {
            if selected.as_ref().is_ok_and(|reading| reading.is_certain) {
                break;
            }
            selected = match (selected, parse(naming)) {
                (Ok(first), Ok(other)) => {
                    self.reject_ambiguity(&first, &other).map(|()| Ok(first))?
                }
                (Ok(reading), Err(_)) | (Err(_), Ok(reading)) => Ok(reading),
                (Err(first), Err(other)) => {
                    Err(if rank(&other) > rank(&first) { other } else { first })
                }
            };
        }
        selected.map(|reading| reading.submission)
    }

    /// Fails if the `other` reading would change the verdict. Indexes from 0 are rare in a text
    /// that has no pot 0, so they count only if they would improve the verdict.
    fn reject_ambiguity(&self, first: &Reading, other: &Reading) -> Result<(), ParseError> {
        let [first_grade, other_grade] =
            [first, other].map(|reading| self.compute_grade(&reading.submission));
        if other_grade == first_grade
            || other.naming == PotNaming::IndexFromZero && other_grade > first_grade
        {
            return Ok(());
        }
        let [first, other] =
            [(first, first_grade), (other, other_grade)].map(|(reading, grade)| {
                format!(
                    "{}, the plan is {}",
                    reading.naming.get_description(),
                    grade.get_description()
                )
            });
        let message = format!(
            "the pot names are ambiguous: if a number is {first}; if it is {other}. Name each pot \
             by its letter (A is the first), or by its capacity with a unit, as in {}L",
            self.oracle.puzzle().capacities()[0]
        );
        Err(ParseError { reason: Reason::AmbiguousPotNames, offset: None, message })
    }
}

/// Returns the contents of the last `<answer>` block, or else the whole text.
fn find_answer_block(text: &str) -> Range<usize> {
    let find_last_tag = |end: usize, tag: &str| {
        let bytes = &text.as_bytes()[..end];
        let is_tag = |&start: &usize| {
            bytes[start..]
                .get(..tag.len())
                .is_some_and(|found| found.eq_ignore_ascii_case(tag.as_bytes()))
        };
        memchr::memrchr_iter(b'<', bytes).find(is_tag)
    };
    let block = find_last_tag(text.len(), "</answer>")
        .and_then(|end| Some(find_last_tag(end, "<answer>")? + "<answer>".len()..end));
    block.unwrap_or(0..text.len())
}
