//! The water jug puzzle with any number of pots, from any start state.
//!
//! ```
//! use pots_search::{Goal, Puzzle, Search};
//!
//! let halves = Goal::Levels(vec![Some(4), Some(4), None]);
//! let puzzle = Puzzle::new(vec![8, 5, 3], vec![8, 0, 0], halves)?.pour_only(true);
//! let plan = Search::new(&puzzle).solve()?.unwrap();
//! assert_eq!(plan.len(), 7);
//! assert_eq!(plan.ops().next().unwrap().to_string(), "POUR(1,2)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Search`] selects its own algorithm. The fewest steps for two pots with a tap come from the
//! arithmetic of `pots-lookup`, at any size and in constant memory. With more pots and a tap, those
//! to one amount come from a table of sums of the capacities. Every other puzzle is searched.
//! To check a given plan, parse each [`Op`] and call [`Puzzle::replay`].
//!
//! Pots are counted from 0 in every field and argument, and from 1 in every text.
//!
//! [`Op`], [`Goal`] and [`Puzzle`] convert to and from their namesakes in `pots-lookup`, with
//! `From` or `TryFrom`.
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for [`Op`] (as its text), [`Goal`], [`Puzzle`],
//!   [`Step`], [`Reached`] and [`Replay`]. A [`Plan`] serializes as its steps.
//!
//! [`Reached`] and [`Replay`] have fields of type `u128`, which serde cannot read under
//! `#[serde(flatten)]`, or in an enum that is `untagged` or has a `tag` inside it. Give them a field
//! of their own, or an enum with serde's default tags.

mod convert;
mod infeasibility;
mod limits;
mod op;
mod optimality_oracle;
mod plan;
mod puzzle;
mod replay;
mod search;
#[cfg(feature = "serde")]
mod serde_impls;
mod strategy;

pub use convert::NoCounterpart;
pub use infeasibility::Obstacle;
pub use limits::{RuledOut, TooLarge};
pub use op::{Op, ParseOpError};
pub use plan::{Plan, PlanOps, Reached, Step};
pub use puzzle::{Goal, Invalid, List, Puzzle};
pub use replay::{IllegalOp, Replay, ReplayError};
pub use search::Search;

/// For the other crates of this project. Not a stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::optimality_oracle::{Cost, OptimalityOracle, PrefixStatus};
    pub use crate::strategy::compute_lower_bound;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
