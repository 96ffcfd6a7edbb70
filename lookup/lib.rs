//! Optimal plans for the water jug puzzle with two pots (POJ 3414).
//!
//! Two pots have capacities of `a` and `b` litres and start empty. An [`Op`] fills a pot, empties
//! it, or pours it into the other. [`solve`] returns a shortest [`Plan`] that leaves exactly `c`
//! litres in either pot.
//!
//! ```
//! use pots_lookup::solve;
//!
//! let plan = solve(3, 5, 2).unwrap();
//! assert_eq!(plan.to_string(), "2\nFILL(2)\nPOUR(2,1)");
//! assert_eq!(plan.step(1).unwrap().levels, [3, 2]);
//! assert_eq!(solve(6, 9, 5), None);
//! ```
//!
//! A [`Puzzle`] takes any [`Goal`], and gives hints from any levels. [`solve_starting_with`] fixes
//! the first pot. The crate is `no_std`, never allocates and has no start-up work.
//!
//! # Table or arithmetic?
//!
//! With the default feature `table`, capacities up to 100 are answered by one load from an
//! embedded table. Every other puzzle is answered by extended gcd. The answers are the same.
//!
//! Keep the table when you solve many small puzzles in a loop: it then stays in the cache, and a
//! query is over ten times faster than arithmetic. Turn it off with `default-features = false`
//! when half a megabyte matters (a microcontroller, WebAssembly), when your capacities are
//! mostly above 100, or when queries are rare: one cache miss costs more than the gcd.
//!
//! # Features
//!
//! - `table` (default): embeds the table, and larger precomputed text blocks for `Display`.
//! - `serde`: `Serialize` and `Deserialize` for [`Op`] (as its text), [`Pot`] (as 1 or 2),
//!   [`Step`], [`Goal`] and [`Puzzle`]. A [`Plan`] serializes as its steps, and reads back as a
//!   `Vec<Step>`; to keep a long plan, keep its puzzle.

#![no_std]
#![forbid(unsafe_code)]

mod arithmetic;
mod chain;
mod chain_segment;
mod display;
mod distances;
#[doc(hidden)]
pub mod format;
mod goal;
mod hint;
mod iter;
mod modular;
mod op;
mod op_blocks;
mod plan;
mod puzzle;
#[cfg(feature = "serde")]
mod serde_impls;
mod state_cycle;
mod table;

pub use arithmetic::{Analysis, analyse};
pub use goal::Goal;
pub use iter::{Ops, Steps};
pub use modular::gcd;
pub use op::{Op, ParseOpError, Pot, Step};
pub use plan::Plan;
pub use puzzle::{Puzzle, solve, solve_starting_with};
pub use table::{NotInTable, Table, TableError};

/// Arithmetic for the other crates of this project. Not a stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::chain::{compute_total_volume, get_round_ops};
    pub use crate::chain_segment::ChainSegment;
    pub use crate::distances::Distances;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
