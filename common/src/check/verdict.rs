//! The verdicts, with their names and exit codes in each checker convention.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted = 0,
    WrongAnswer = 1,
    PresentationError = 2,
    CannotJudge = 3,
}

impl Verdict {
    pub fn to_testlib_exit_code(self) -> u8 {
        self as u8
    }

    pub fn to_kattis_exit_code(self) -> u8 {
        match self {
            Self::Accepted => 42,
            Self::WrongAnswer | Self::PresentationError => 43,
            Self::CannotJudge => self.to_testlib_exit_code(),
        }
    }

    /// Returns the prefix of testlib's message.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Accepted => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "wrong output format",
            Self::CannotJudge => "FAIL",
        }
    }

    /// The outcome in testlib's XML report.
    pub fn as_xml_outcome(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::PresentationError => "presentation-error",
            Self::CannotJudge => "fail",
        }
    }
}
