//! The result of grading.

use pots_search::Op;

use crate::check::Verdict;

/// Ordered from the best grade to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Best,
    /// The plan meets the goal, but is not optimal or misstates its own cost.
    Valid,
    Wrong,
    /// The text was not graded.
    Malformed,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Best, Self::Valid, Self::Wrong, Self::Malformed];

    pub fn to_verdict(self) -> Verdict {
        match self {
            Self::Best => Verdict::Accepted,
            Self::Valid | Self::Wrong => Verdict::WrongAnswer,
            Self::Malformed => Verdict::PresentationError,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Valid => "valid",
            Self::Wrong => "wrong",
            Self::Malformed => "malformed",
        }
    }

    pub(super) fn get_description(self) -> &'static str {
        if self == Self::Best { "optimal" } else { self.as_str() }
    }
}

/// The main cause of a grade other than [`Grade::Best`]. The serialized names are stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Suboptimal,
    WrongCount,
    GoalNotReached,
    FalseImpossible,
    MissedImpossible,
    FalseState,
    IllegalTransition,
    IllegalOperation,
    UnknownPot,
    UnrecognizedText,
    UnreadableTrace,
    AmbiguousPotNames,
    AmbiguousLabel,
    AmbiguousStateOrder,
    TooLong,
}

#[derive(Debug)]
pub struct GradeReport {
    pub grade: Grade,
    pub reason: Option<Reason>,
    /// The number of steps in the submitted plan, if it has one that could be read.
    pub step_count: Option<usize>,
    /// The one-based number of the first step that no optimal plan takes.
    pub first_mistake: Option<usize>,
    /// The legal operations that the plan starts with.
    pub ops: Vec<Op>,
    /// Sentences, of which the first starts in lowercase.
    pub message: String,
}

impl GradeReport {
    /// Creates a report on a text that has no plan.
    pub(super) fn new(grade: Grade, reason: Option<Reason>, message: String) -> Self {
        Self { grade, reason, step_count: None, first_mistake: None, ops: Vec::new(), message }
    }
}
