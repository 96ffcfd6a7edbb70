//! Infeasibility tests that need no search.

use std::fmt;

use hashbrown::HashSet;
use pots_lookup::gcd;

use crate::puzzle::{Goal, Puzzle};

/// The maximum number of subset sums listed for half of the pots. It is never exceeded with up to
/// 32 pots, or with a gcd up to this value.
const MAX_REMAINDERS: usize = 1 << 16;

/// A reason why a puzzle is impossible that needs no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
#[non_exhaustive]
pub enum Obstacle {
    /// The goal's `litres` exceed the capacity of `pot`, or of every pot if that is `None`.
    TooLarge { litres: u64, pot: Option<usize> },
    /// Every level is a multiple of [`Puzzle::divisor`], and the goal's `litres` is not.
    NotAMultiple { litres: u64 },
    /// Every step leaves a pot empty or full, and in the goal none is.
    NoneEmptyOrFull,
    /// Pours preserve the `total` volume, and the goal needs a different total.
    WrongTotal { total: u128 },
    /// Modulo the gcd of the capacities, every level is a subset sum of the start levels, and the
    /// goal's `litres` is not. With no tap, the gcd omits each pot that can hold all the water.
    WrongRemainder { litres: u64 },
}

impl Puzzle {
    /// Returns the reason why the puzzle is impossible, if one is known without a search.
    #[must_use]
    pub fn obstacle(&self) -> Option<Obstacle> {
        if self.goal().is_met(self.start()) {
            return None;
        }
        match self.goal() {
            &Goal::Any(litres) => self
                .find_amount_obstacle(litres)
                .or_else(|| self.find_remainder_obstacle(&[Some(litres)])),
            Goal::Levels(levels) => {
                self.find_levels_obstacle(levels).or_else(|| self.find_remainder_obstacle(levels))
            }
        }
    }

    /// Tests each amount by a meet-in-the-middle subset sum. A step only adds two levels, or adds
    /// or subtracts a capacity, so each start level is counted at most once.
    fn find_remainder_obstacle(&self, amounts: &[Option<u64>]) -> Option<Obstacle> {
        let modulus = self.list_limiting_capacities().into_iter().fold(0, gcd);
        let mut levels = self.start().to_vec();
        levels.retain(|level| !level.is_multiple_of(modulus));
        if levels.is_empty() {
            return None;
        }
        let (left_levels, right_levels) = levels.split_at(levels.len() / 2);
        let left_sums = list_subset_sums(left_levels.iter().copied(), modulus)?;
        let negated_right_sums = right_levels.iter().map(|level| modulus - level % modulus);
        let negated_right_sums = list_subset_sums(negated_right_sums, modulus)?;
        let is_subset_sum = |litres| {
            negated_right_sums
                .iter()
                .any(|&negated_sum| left_sums.contains(&add_modulo(litres, negated_sum, modulus)))
        };
        let litres = amounts.iter().copied().flatten().find(|&litres| !is_subset_sum(litres))?;
        Some(Obstacle::WrongRemainder { litres })
    }

    /// Returns the capacities that a step may add or subtract. With no tap, a pot that can hold all
    /// the water never stops a pour. If every pot can, this returns all capacities.
    fn list_limiting_capacities(&self) -> Vec<u64> {
        let mut capacities = self.capacities().to_vec();
        let total = self.compute_total_volume();
        let is_limiting = |&capacity: &u64| (1..total).contains(&capacity.into());
        if self.is_pour_only() && capacities.iter().any(is_limiting) {
            capacities.retain(is_limiting);
        }
        capacities
    }

    fn find_amount_obstacle(&self, litres: u64) -> Option<Obstacle> {
        if self.capacities().iter().all(|&capacity| litres > capacity) {
            Some(Obstacle::TooLarge { litres, pot: None })
        } else if !litres.is_multiple_of(self.divisor()) {
            Some(Obstacle::NotAMultiple { litres })
        } else if self.is_pour_only() && u128::from(litres) > self.compute_total_volume() {
            Some(Obstacle::WrongTotal { total: self.compute_total_volume() })
        } else {
            None
        }
    }

    fn find_levels_obstacle(&self, levels: &[Option<u64>]) -> Option<Obstacle> {
        let divisor = self.divisor();
        let mut min_total = 0;
        let mut max_total = 0;
        let mut can_have_one_empty_or_full = false;
        for (pot, (&level, &capacity)) in levels.iter().zip(self.capacities()).enumerate() {
            let min_level = level.unwrap_or(0);
            let max_level = level.unwrap_or(capacity);
            if min_level > capacity {
                return Some(Obstacle::TooLarge { litres: min_level, pot: Some(pot) });
            }
            if !min_level.is_multiple_of(divisor) {
                return Some(Obstacle::NotAMultiple { litres: min_level });
            }
            min_total += u128::from(min_level);
            max_total += u128::from(max_level);
            // A pot of capacity 0 takes part in no step.
            can_have_one_empty_or_full |= capacity > 0 && (min_level == 0 || max_level == capacity);
        }
        if !can_have_one_empty_or_full {
            Some(Obstacle::NoneEmptyOrFull)
        } else if self.is_pour_only()
            && !(min_total..=max_total).contains(&self.compute_total_volume())
        {
            Some(Obstacle::WrongTotal { total: self.compute_total_volume() })
        } else {
            None
        }
    }

    fn compute_total_volume(&self) -> u128 {
        self.start().iter().copied().map(u128::from).sum()
    }
}

/// Returns the subset sums of `amounts` modulo `modulus`, or `None` if there are too many.
fn list_subset_sums(amounts: impl Iterator<Item = u64>, modulus: u64) -> Option<HashSet<u64>> {
    let mut remainders = HashSet::from([0]);
    for amount in amounts {
        let new_remainders =
            Vec::from_iter(remainders.iter().map(|&sum| add_modulo(sum, amount, modulus)));
        remainders.extend(new_remainders);
        if remainders.len() > MAX_REMAINDERS {
            return None;
        }
    }
    Some(remainders)
}

fn add_modulo(one: u64, other: u64, modulus: u64) -> u64 {
    ((u128::from(one) + u128::from(other)) % u128::from(modulus)) as u64
}

impl Obstacle {
    /// Returns the text of `Display`, completed with the capacities of `puzzle`.
    ///
    /// ```
    /// # use pots_search::{Goal, Puzzle};
    /// let puzzle = Puzzle::new(vec![6, 9], vec![0, 0], Goal::Any(5))?;
    /// let reason = puzzle.obstacle().unwrap().describe(&puzzle);
    /// assert_eq!(reason, "every level is a multiple of gcd(6, 9) = 3, and 5 is not");
    /// # Ok::<(), pots_search::Invalid>(())
    /// ```
    #[must_use]
    pub fn describe(self, puzzle: &Puzzle) -> String {
        self.format_message(Some(puzzle))
    }

    fn format_message(self, puzzle: Option<&Puzzle>) -> String {
        let capacities = puzzle.map_or(&[][..], Puzzle::capacities);
        match self {
            Self::TooLarge { litres, pot: Some(pot) } => {
                let capacity = capacities.get(pot).map_or("less".to_owned(), u64::to_string);
                format!("{litres} is too large: pot {} holds {capacity}", pot + 1)
            }
            Self::TooLarge { litres, pot: None } => {
                let determiner = if capacities.len() == 2 { "neither" } else { "no" };
                format!("{litres} is too large: it fits in {determiner} pot")
            }
            Self::NotAMultiple { litres } => {
                let fallback = "the gcd of the capacities and the start".to_owned();
                let divisor = puzzle.map_or(fallback, format_divisor);
                format!("every level is a multiple of {divisor}, and {litres} is not")
            }
            Self::WrongRemainder { litres } => {
                let mut modulus = "the gcd of the capacities that can stop a pour".to_owned();
                if let Some(puzzle) = puzzle {
                    let limiting = puzzle.list_limiting_capacities();
                    modulus = format_gcd(limiting.iter(), limiting.iter().copied().fold(0, gcd));
                    if limiting.len() < capacities.len() {
                        modulus += ", for the pots that can stop a pour";
                    }
                }
                format!(
                    "modulo {modulus}, every level is a sum of zero or more of the start levels, \
                     and {litres} is not"
                )
            }
            Self::NoneEmptyOrFull => {
                let may_have_unused_pot = puzzle.is_none() || capacities.contains(&0);
                let pot = if may_have_unused_pot { "pot that can hold water" } else { "pot" };
                format!("every step leaves a {pot} empty or full, and in the goal no {pot} is")
            }
            Self::WrongTotal { total } => format!(
                "with no tap and no drain, the pots always hold {total} {} in all, and the goal \
                 needs another total",
                if total == 1 { "litre" } else { "litres" }
            ),
        }
    }
}

/// Returns a text such as "gcd(6, 9) = 3". It omits start levels that are 0 or equal a capacity.
fn format_divisor(puzzle: &Puzzle) -> String {
    let capacities = puzzle.capacities();
    let start = puzzle.start().iter().filter(|&level| *level > 0 && !capacities.contains(level));
    format_gcd(capacities.iter().chain(start), puzzle.divisor())
}

fn format_gcd<'a>(amounts: impl Iterator<Item = &'a u64>, gcd: u64) -> String {
    format!("gcd({}) = {gcd}", Vec::from_iter(amounts.map(u64::to_string)).join(", "))
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format_message(None))
    }
}
