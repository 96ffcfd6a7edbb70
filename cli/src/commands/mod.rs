//! One module for each command. None imports another.

pub mod answer;
pub mod check;
pub mod explain;
pub mod export;
#[cfg(unix)]
pub mod judge;
pub mod list;
pub mod sample;
pub mod search;
