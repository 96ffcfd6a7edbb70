//! A failed run of a student's program, and its description. `pots judge` starts its own runs, and
//! the page parses them from a log file.

use std::time::Duration;

use crate::check::judge_output::Rejection;
use crate::problem::TestCase;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Termination {
    Success,
    /// A signal, described by this text, terminated the program.
    Crashed(String),
    /// The program exited with this status.
    Exited(i32),
    /// A shell reported this status, which does not distinguish a crash from an exit.
    ShellStatus(i64),
    NotStarted,
    TimedOut(Duration),
    /// The output exceeded this many bytes.
    TooMuchOutput(usize),
    /// The memory use exceeded this many MiB.
    TooMuchMemory(u32),
}

/// A run that terminated abnormally, or whose output is wrong.
pub struct FailedRun<'a> {
    /// Several test cases share a run only after each has passed alone.
    pub test_cases: &'a [TestCase],
    pub termination: Termination,
    pub output: &'a [u8],
    /// `None` if the output is correct, or was not judged.
    pub rejection: Option<&'a Rejection>,
    /// Whether this is the run on the first test case of the set.
    pub is_first_run: bool,
}

impl FailedRun<'_> {
    /// Returns the rejection, unless the termination was abnormal and may have truncated the
    /// output.
    pub fn get_output_error(&self) -> Option<&Rejection> {
        self.rejection.filter(|_| self.termination == Termination::Success)
    }

    /// Describes the input that the program failed on.
    pub fn format_subject(&self) -> String {
        match (self.test_cases, self.get_output_error()) {
            ([test_case], _) => test_case.to_string(),
            (_, Some(rejection)) => format!("{}, in a run of several puzzles", rejection.test_case),
            (test_cases, None) => format!("a run of {} puzzles", test_cases.len()),
        }
    }

    pub fn format_verdict(&self) -> String {
        match &self.termination {
            Termination::Success => self
                .get_output_error()
                .map_or("ok", |rejection| rejection.verdict.as_str())
                .to_owned(),
            Termination::Crashed(signal) => format!("crash: {signal}"),
            Termination::Exited(status) => format!("non-zero exit status: {status}"),
            Termination::ShellStatus(status) => format!("crash or non-zero exit status: {status}"),
            Termination::NotStarted => "the program did not start".to_owned(),
            Termination::TimedOut(time) => format!("timeout: still running after {time:?}"),
            Termination::TooMuchOutput(bytes) => format!("too much output: over {bytes} bytes"),
            Termination::TooMuchMemory(mib) => format!("too much memory: over {mib} MiB"),
        }
    }

    /// Describes the error in the output, or says that there is none.
    pub fn format_sentences(&self) -> Vec<String> {
        if self.rejection.is_some() {
            return self.get_output_error().map(Rejection::format_sentences).unwrap_or_default();
        }
        let event = match self.termination {
            Termination::Crashed(_) => "crashed",
            Termination::Exited(_) => "exited with a code other than 0",
            Termination::ShellStatus(_) => "crashed, or exited with a code other than 0",
            Termination::TimedOut(_) => "did not end",
            Termination::TooMuchOutput(_) => "kept printing",
            Termination::Success | Termination::NotStarted | Termination::TooMuchMemory(_) => {
                return Vec::new();
            }
        };
        vec![format!("The output is correct, but then the program {event}.")]
    }

    /// Returns a likely cause, if the run gives evidence for one.
    pub fn get_hint(&self) -> Option<&'static str> {
        let is_silent_success =
            self.termination == Termination::Success && self.output.trim_ascii().is_empty();
        if self.test_cases.len() > 1 {
            Some(
                "Each of these puzzles passes alone, but together in one run they fail. Does the \
                 program read every case, and reset its arrays and queues between them?",
            )
        } else if self.is_first_run && is_silent_success {
            Some(
                "The program printed nothing. Does it read or write a file, as with freopen under \
                 #ifndef ONLINE_JUDGE? Then compile it with -DONLINE_JUDGE, as the judges do.",
            )
        } else {
            None
        }
    }
}
