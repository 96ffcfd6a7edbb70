//! The kinds of error in a program's output.

use super::{MAX_EXCESS_STEPS, MAX_WHITESPACE_BYTES, Verdict};
use crate::check::step_error::{MissedGoal, SuboptimalStep};
use crate::text::{Excerpt, format_count};

#[derive(Clone, Debug, thiserror::Error)]
pub enum ErrorKind {
    #[error("cannot read the output: {0}")]
    Unreadable(String),

    #[error("expected an answer, found the end of the output")]
    Missing,
    #[error("expected a step count or \"{impossible}\", found {found}")]
    NotACount { found: Excerpt, impossible: &'static str },
    #[error(
        "expected a step count on its own line, found {0} with other text and no operation after it"
    )]
    CountAmongText(u128),
    #[error("expected an operation, found {found}; the valid tokens are {expected}")]
    UnknownOp { found: Excerpt, expected: String },
    #[error("expected {op} with no space in it, found {found}")]
    SpaceInOp { found: Excerpt, op: &'static str },
    #[error("{found} has the wrong letter case: expected {expected}")]
    LetterCase { found: Excerpt, expected: &'static str },
    #[error("expected \"{0}\", found the end of the output")]
    MissingTerminator(&'static str),
    #[error("expected the end of the output after the last answer, found {0}")]
    ExtraOutput(Excerpt),
    #[error("checking stopped after {MAX_WHITESPACE_BYTES} consecutive bytes of whitespace")]
    TooMuchWhitespace,

    #[error("the output says {found}, but the puzzle can be solved in {}", format_count(*.optimal, "step"))]
    FalseImpossible { found: Excerpt, optimal: u128 },
    #[error("the puzzle is impossible, so \"{0}\" is expected here")]
    NotImpossible(&'static str),
    #[error("the step count is {claimed}, but an optimal plan has {}", format_count(*.optimal, "step"))]
    WrongCount { claimed: u128, optimal: u128 },
    #[error(
        "the plan is valid but has {}, and an optimal plan has {optimal}",
        format_count(*.claimed, "step")
    )]
    TooLong { claimed: u128, optimal: u128 },
    #[error("{0}")]
    SuboptimalStep(SuboptimalStep),
    #[error("the step count is {claimed}, but the output ends after {}", format_count(*.given, "operation"))]
    EndsEarly { claimed: u128, given: u128 },
    #[error("the step count is {claimed}, but found {found} instead of operation {}", .given + 1)]
    TooFewOps { claimed: u128, given: u128, found: Excerpt },
    #[error("the step count is {claimed}, but more operations follow")]
    TooManyOps { claimed: u128 },
    #[error("expected the start of this puzzle's answer, found the operation {0}")]
    OpAfterPlan(Excerpt),
    #[error("{0}")]
    MissesGoal(MissedGoal),
    #[error("the amount {litres} ends in {found}, but must end in {expected}")]
    WrongPot { litres: u64, found: &'static str, expected: &'static str },
    #[error("checking stopped, because the steps above start no optimal plan")]
    SuboptimalPrefix,
    #[error("checking stopped, because the plan has over {MAX_EXCESS_STEPS} excess steps")]
    TooManyExcessSteps,
    #[error(
        "this line repeats the input. If the output was copied from a terminal, remove the typed \
         input"
    )]
    EchoedInput,
}

impl ErrorKind {
    /// Returns the verdict for an output whose parsing ends with this error.
    pub fn to_verdict(&self) -> Verdict {
        match self {
            Self::Unreadable(_) => Verdict::CannotJudge,
            Self::Missing
            | Self::NotACount { .. }
            | Self::CountAmongText(_)
            | Self::UnknownOp { .. }
            | Self::SpaceInOp { .. }
            | Self::LetterCase { .. }
            | Self::MissingTerminator(_)
            | Self::ExtraOutput(_)
            | Self::TooMuchWhitespace => Verdict::PresentationError,
            _ => Verdict::WrongAnswer,
        }
    }

    /// Returns an error if `text` differs from `expected` only in whitespace or letter case.
    pub fn detect_near_miss(text: &[u8], expected: &'static str) -> Option<Self> {
        let compact = remove_whitespace(text);
        let compact_expected = remove_whitespace(expected.as_bytes());
        let start = compact.get(..compact_expected.len())?;
        let found = Excerpt::new(text);
        if start == compact_expected {
            let has_added_space = !expected.contains(' ') && !text.starts_with(expected.as_bytes());
            has_added_space.then_some(Self::SpaceInOp { found, op: expected })
        } else if start.eq_ignore_ascii_case(&compact_expected) {
            Some(Self::LetterCase { found, expected })
        } else {
            None
        }
    }
}

fn remove_whitespace(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}
