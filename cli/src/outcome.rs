//! The result of `pots check`.

use anyhow::{Result, ensure};
use pots_common::check::Verdict;
use pots_common::text::format_count;

pub struct Outcome {
    pub verdict: Verdict,
    pub message: String,
}

impl From<anyhow::Error> for Outcome {
    fn from(error: anyhow::Error) -> Self {
        Self { verdict: Verdict::CannotJudge, message: format!("{error:#}") }
    }
}

impl Outcome {
    pub fn from_accepted(case_count: u64) -> Self {
        Self { verdict: Verdict::Accepted, message: format_count(case_count, "puzzle") }
    }

    /// An unreadable output is an error, not a verdict on the contestant.
    pub fn from_rejected(verdict: Verdict, message: String) -> Result<Self> {
        ensure!(verdict != Verdict::CannotJudge, message);
        Ok(Self { verdict, message })
    }

    /// The line starts with the verdict's prefix and a space, which scripts match.
    pub fn format_line(&self) -> String {
        let dash = match self.verdict {
            Verdict::WrongAnswer | Verdict::PresentationError => "- ",
            Verdict::Accepted | Verdict::CannotJudge => "",
        };
        format!("{} {dash}{}", self.verdict.as_str(), self.message)
    }
}
