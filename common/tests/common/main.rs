//! Tests of `pots-common` through its own interface. The tests of `cli` cover the rest.

#![cfg(test)]

mod diagnostic_messages;
mod error_location;
mod input;
mod lists;
mod mutants;
mod no_panic;
mod submitted_plan;
mod test_sets;
