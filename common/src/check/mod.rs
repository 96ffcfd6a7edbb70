//! The two checkers. [`judge_output`] is as strict as an online judge. [`submitted_plan`] accepts
//! the notations that people use. They share the verdicts and the messages about steps.

pub mod judge_output;
pub mod run_result;
mod step_error;
pub mod submitted_plan;
mod verdict;

pub use verdict::Verdict;
