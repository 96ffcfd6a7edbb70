//! Seeded random generators that print their seed when a test fails.

use fastrand::Rng;

/// Returns `case_count` generators. If the loop over them panics, the current seed is printed.
pub fn seed_rngs(case_count: u64) -> impl Iterator<Item = Rng> {
    let mut current = CurrentSeed(0);
    (0..case_count).map(move |seed| current.create_rng(seed))
}

struct CurrentSeed(u64);

impl CurrentSeed {
    fn create_rng(&mut self, seed: u64) -> Rng {
        self.0 = seed;
        Rng::with_seed(seed)
    }
}

impl Drop for CurrentSeed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the failing case has seed {}", self.0);
        }
    }
}
