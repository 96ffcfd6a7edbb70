//! A failed run and its likely cause.

use pots_common::check::judge_output::Advice;
use pots_common::check::run_result::{FailedRun, Termination};

use super::runner::Failure;
use crate::options::{format_either_jug_advice, format_problem_flags};

const MEMORY_ADVICE: &str = "\
Does the search mark the states that it has visited? If it marks them in an A x B array, use a set \
instead: only about 2(A + B) states can be reached. --memory sets the limit.";

pub struct Diagnosis {
    pub failure: Failure,
    pub is_first_run: bool,
    /// The checker's advice on the output.
    pub advice: Option<Advice>,
}

impl Diagnosis {
    pub fn to_failed_run(&self) -> FailedRun<'_> {
        let Failure { test_cases, run, rejection } = &self.failure;
        FailedRun {
            test_cases,
            termination: run.termination.clone(),
            output: &run.stdout,
            rejection: rejection.as_ref(),
            is_first_run: self.is_first_run,
        }
    }

    pub fn format_advice(&self) -> Option<String> {
        let run = self.to_failed_run();

        match self.advice {
            _ if run.test_cases.len() > 1 => run.get_hint().map(str::to_owned),
            Some(Advice::OtherProblem(other)) => Some(format!(
                "The program is correct on a few puzzles of another problem: {}.\n\
                 To judge it as that, put {} before it.",
                other.title,
                format_problem_flags(&other)
            )),
            Some(Advice::EitherJug(lenient)) if run.get_output_error().is_some() => {
                Some(format_either_jug_advice(&lenient))
            }
            _ if matches!(run.termination, Termination::TooMuchMemory(_)) => {
                Some(MEMORY_ADVICE.to_owned())
            }

            _ => run.get_hint().map(str::to_owned),
        }
    }
}
