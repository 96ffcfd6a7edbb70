//! Advice after a rejection. Each front end formats it in terms of its own options.

use super::Rejection;
use super::error_kind::ErrorKind;
use crate::problem::{InputFormat, Problem};

#[derive(Clone, Copy)]
pub enum Advice {
    /// This other problem accepts the output.
    OtherProblem(Problem),
    /// This variant of the same problem accepts the amount in either jug.
    EitherJug(Problem),
    /// The output ends after one correct answer, and the judge sends one test case per run.
    RunOnceForEach,
    /// The output ends after one correct answer, and the judge sends many test cases per run.
    ReadEveryPuzzle,
}

/// `find_accepting_problem` is called with candidate problems, if the output may be meant for one.
pub fn choose_advice(
    problem: &Problem,
    rejection: &Rejection,
    find_accepting_problem: impl FnOnce(Vec<Problem>) -> Option<Problem>,
) -> Option<Advice> {
    // An output that ends at an impossible puzzle gets a more specific remark instead.
    let is_solvable = rejection.parsed.steps.reference.is_some();
    match (rejection.get_first_kind(), rejection.case_number) {
        (ErrorKind::WrongPot { .. }, _) if rejection.find_goal_step().is_none() => {
            problem.to_either_jug_variant().map(Advice::EitherJug)
        }
        (ErrorKind::Missing, 2) if is_solvable => Some(match problem.input_format {
            InputFormat::OneLine => Advice::RunOnceForEach,
            InputFormat::LinesUntilEof | InputFormat::Counted => Advice::ReadEveryPuzzle,
        }),
        // A program written for another judge fails on the first test case.
        (_, 1) => find_accepting_problem(problem.list_other_problems()).map(Advice::OtherProblem),
        _ => None,
    }
}
