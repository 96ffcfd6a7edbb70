//! The errors in a plan's steps, which both checkers report.

use std::fmt;

use crate::text::format_list;

/// The first step that no optimal plan takes: the *first mistake*.
#[derive(Clone, Debug)]
pub struct SuboptimalStep {
    /// One-based.
    pub step: u128,
    pub op: String,
    /// An optimal operation, or `None` if the goal was met before the step.
    pub alternative: Option<String>,
}

impl SuboptimalStep {
    /// Returns a short note to show beside the step.
    pub fn format_note(&self) -> String {
        match &self.alternative {
            Some(op) => format!("the first mistake: {op} would work"),
            None => "the first mistake: the goal was already met".to_owned(),
        }
    }
}

impl fmt::Display for SuboptimalStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { step, op, alternative } = self;
        write!(f, "step {step} is the first mistake: ")?;
        let Some(alternative) = alternative else {
            return write!(f, "the goal was already met before {op}");
        };
        let verb = if *step == 1 { "starts" } else { "continues" };
        write!(f, "no optimal plan {verb} with {op}. {alternative} would work")
    }
}

/// The levels after a plan's last step, which do not meet the goal.
#[derive(Clone, Debug)]
pub struct MissedGoal {
    pub step: u128,
    pub levels: Vec<u64>,
    pub expected: String,
}

impl fmt::Display for MissedGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            0 => write!(f, "with no steps")?,
            step => write!(f, "after step {step}")?,
        }
        write!(
            f,
            " the pots hold {} litres, but the goal is {}",
            format_list(&self.levels),
            self.expected
        )
    }
}
