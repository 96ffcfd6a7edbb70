//! Code that the tests of several crates share.

pub mod reference_solver;
mod seeded_rng;
mod transcript;
pub mod two_pot_solver;

pub use seeded_rng::seed_rngs;
pub use transcript::Transcript;
