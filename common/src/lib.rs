//! The code that the `pots` command and the web page share: judges' problems, input parsing,
//! checkers and explanations. It has no dependency on files, processes, terminals or flag names.
//!
//! **This interface is not stable.** Programs that need plans should use `pots-lookup` or
//! `pots-search`.

#![allow(missing_docs, clippy::missing_errors_doc, reason = "only our own front ends call it")]

pub mod check;
pub mod explain;
pub mod input;
pub mod problem;
pub mod text;
