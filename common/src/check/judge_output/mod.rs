//! Checks a program's output against the rules of a judge's problem, as strictly as that judge.
//!
//! A rejection marks the first line at which the output can no longer be correct. Its verdict comes
//! from the error that ends the parsing, which may be on a later line, as in the exported checker.

mod advice;
mod answer_parser;
mod diagnostics;
mod error_kind;
mod output_checker;
mod rejection;
mod report_rows;
mod step_history;
mod tokenizer;

use super::Verdict;
pub use advice::{Advice, choose_advice};
pub use output_checker::{Checker, check_output};
pub use rejection::Rejection;
pub use report_rows::{Row, RowKind, split_output_lines};

/// An output may be infinite, so a plan of unrestricted length may have at most this many excess
/// steps.
const MAX_EXCESS_STEPS: u128 = 1 << 24;
/// The maximum length of one run of whitespace, which also stops an infinite output.
const MAX_WHITESPACE_BYTES: u128 = 1 << 24;
