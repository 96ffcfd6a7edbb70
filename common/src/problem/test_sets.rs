//! The test sets that a program is judged on. Each is seeded, and sorted by size.

use std::cmp::Ordering;
use std::iter::repeat_with;

use fastrand::Rng;

use super::{GoalKind, OutputFormat, Problem, TestCase, amounts};

/// POJ 3414's sample, which is in every set whose range has it.
pub const SAMPLE: [u64; 3] = [3, 5, 4];
/// Above this capacity, an input range is too large to enumerate.
const ALL_MAX_CAPACITY: u64 = 100;
/// A quick set must be a valid input, and POUR1 allows at most this many test cases.
const MAX_QUICK_CASES: usize = 100;
/// The size of a run with many test cases: POUR1's maximum, of which only a few are large.
const SHARED_RUN_CASES: usize = 100;
const SHARED_RUN_LARGE_CASES: usize = 5;
/// The number of random test cases drawn, which is enough to find some of each of [`CASE_KINDS`].
const POOL_SIZE: usize = 20_000;
const SEED: u64 = 3414;

/// The size of each part of a test set.
struct SetComposition {
    /// Every puzzle up to this capacity.
    exhaustive_capacity: u64,
    /// The number of boundary capacities, and the number of amounts for each pair of them.
    boundary_count: usize,
    longest_count: usize,
    count_per_kind: usize,
    random_count: usize,
}

impl Problem {
    pub fn build_default_set(&self) -> Vec<TestCase> {
        self.build_set(&SetComposition {
            exhaustive_capacity: 8,
            boundary_count: 7,
            longest_count: 20,
            count_per_kind: 60,
            random_count: 400,
        })
    }

    pub fn build_quick_set(&self) -> Vec<TestCase> {
        let composition = SetComposition {
            exhaustive_capacity: 3,
            boundary_count: 3,
            longest_count: 6,
            count_per_kind: 5,
            random_count: 15,
        };
        let cases = self.build_set(&composition);
        // Some problems and goals have more test cases per pair of capacities.
        if cases.len() > MAX_QUICK_CASES {
            self.build_set(&SetComposition { exhaustive_capacity: 2, ..composition })
        } else {
            cases
        }
    }

    /// Returns a few small test cases that distinguish this problem from the others.
    pub fn build_probe_set(&self) -> Vec<TestCase> {
        [[1, 1, 1], [2, 3, 2], SAMPLE, [2, 4, 3]]
            .into_iter()
            .flat_map(|numbers| self.list_cases_for(numbers))
            .collect()
    }

    /// The iterator is lazy, to keep the judge's memory below that of the programs that it
    /// measures.
    pub fn iter_all_cases(&self) -> Option<impl Iterator<Item = TestCase> + Clone + Send> {
        let with_larger = move |larger| {
            let pairs = list_pairs(1..=larger).filter(move |pair| pair.contains(&larger));
            pairs.flat_map(move |pair| {
                sort_by_size(self.iter_cases_for_pair(pair, larger).collect())
            })
        };
        let max = self.max_capacity;
        (max <= ALL_MAX_CAPACITY).then(|| (1..=max).flat_map(with_larger))
    }

    fn build_set(&self, composition: &SetComposition) -> Vec<TestCase> {
        let max = self.max_capacity;
        let mut rng = Rng::with_seed(SEED);
        let mut cases: Vec<_> = self
            .iter_cases_up_to(composition.exhaustive_capacity)
            .chain(self.list_cases_for(SAMPLE))
            .collect();

        let regression_cases =
            self.regression_cases.iter().map(|numbers| self.goal_kind.parse_case(numbers));
        cases.extend(regression_cases.filter(|&test_case| self.is_valid_case(test_case)));

        // Boundary capacities expose off-by-one array sizes, and coprime pairs the largest
        // searches.
        let boundaries = [1, max, max - 1, 2, max - 2, max / 2, max / 2 + 1];
        for [a, b] in list_pairs(boundaries.into_iter().take(composition.boundary_count)) {
            let amounts = [1, a.max(b) / 2, a.max(b) - 1, a, b, max]
                .into_iter()
                .take(composition.boundary_count);
            cases.extend(
                amounts.filter_map(|c| choose_case(&mut rng, self.list_cases_for([a, b, c]))),
            );
        }

        let hardest = list_pairs(max - 5..=max)
            .flat_map(|[a, b]| amounts::list_hardest_candidates([a, b]).map(move |c| [a, b, c]));
        let mut longest =
            sort_by_size(hardest.flat_map(|numbers| self.list_cases_for(numbers)).collect());
        longest.sort_by_key(|test_case| test_case.solve().map(|plan| plan.len()));
        cases.extend(longest.iter().rev().take(composition.longest_count));

        let pool: Vec<_> =
            repeat_with(|| self.draw_random_case(&mut rng)).flatten().take(POOL_SIZE).collect();
        let (random, others) = pool.split_at(composition.random_count);
        for is_of_kind in CASE_KINDS {
            cases.extend(
                others
                    .iter()
                    .filter(|&&test_case| is_of_kind(test_case))
                    .take(composition.count_per_kind),
            );
        }
        cases.extend(random);
        sort_by_size(cases)
    }

    fn iter_cases_up_to(&self, max: u64) -> impl Iterator<Item = TestCase> {
        list_pairs(1..=max).flat_map(move |pair| self.iter_cases_for_pair(pair, max + 1))
    }

    fn iter_cases_for_pair(
        &self,
        [a, b]: [u64; 2],
        max_litres: u64,
    ) -> impl Iterator<Item = TestCase> {
        (0..=max_litres).flat_map(move |c| self.list_cases_for([a, b, c]))
    }

    /// Each order of magnitude is equally likely, because a BFS is slow on large puzzles.
    fn draw_random_case(&self, rng: &mut Rng) -> Option<TestCase> {
        let max =
            self.max_capacity / 10_u64.pow(rng.u32(0..=(self.max_capacity / 100).max(1).ilog10()));
        let (a, b) = (rng.u64(1..=max), rng.u64(1..=max));
        let c = rng.u64(1..=a.max(b));
        choose_case(rng, self.list_cases_for([a, b, c]))
    }

    /// Returns the valid test cases with capacities `a` and `b` whose goal contains `c`.
    fn list_cases_for(&self, [a, b, c]: [u64; 3]) -> Vec<TestCase> {
        let goals = match self.goal_kind {
            GoalKind::Both => vec![[c, 0], [c, b], [0, c], [a, c], [c, c]],
            _ => vec![[c, 0]],
        };
        let mut numbers: Vec<_> = goals.into_iter().map(|[c, d]| [a, b, c, d]).collect();
        numbers.retain(|&numbers| (self.is_valid_input)(numbers));
        if self.goal_kind == GoalKind::Total && c + a.min(b) > a.max(b) && !numbers.is_empty() {
            // No judge's input range has a total above the larger capacity.
            numbers.push([a, b, c + a.min(b), 0]);
        }
        let test_cases = numbers.iter().map(|numbers| self.goal_kind.parse_case(numbers));
        test_cases.filter(|&test_case| self.is_valid_case(test_case)).collect()
    }

    /// With a non-default goal, the input range includes test cases that the judge would never
    /// send.
    fn is_valid_case(&self, test_case: TestCase) -> bool {
        match (self.output_format, test_case.numbers()) {
            (OutputFormat::AnyPlan { .. }, _) => test_case.solve().is_some(),
            (_, &[a, b, c, d]) => c <= a && d <= b,
            _ => true,
        }
    }
}

/// The test cases that take one fill, have equal capacities, or are impossible; and those whose
/// chain from pot 1 is shorter than, as long as, or longer than the other chain.
const CASE_KINDS: [fn(TestCase) -> bool; 6] = [
    |test_case| test_case.solve().is_some_and(|plan| plan.len() == 1),
    |test_case| test_case.get_capacities()[0] == test_case.get_capacities()[1],
    |test_case| test_case.solve().is_none(),
    |test_case| compare_chains(test_case) == Some(Ordering::Less),
    |test_case| compare_chains(test_case) == Some(Ordering::Equal),
    |test_case| compare_chains(test_case) == Some(Ordering::Greater),
];

/// Unlike `Rng::choice`, this draws a `u64`, so 32-bit and 64-bit targets get the same test sets.
fn choose_case(rng: &mut Rng, cases: Vec<TestCase>) -> Option<TestCase> {
    (!cases.is_empty()).then(|| cases[rng.u64(..cases.len() as u64) as usize])
}

fn compare_chains(test_case: TestCase) -> Option<Ordering> {
    test_case.to_puzzle().chains().map(|[one, two]| one.len().cmp(&two.len()))
}

/// Selects test cases for one run of many. They are shuffled, so that stale array contents from a
/// large test case can corrupt a small one.
pub fn select_shared_run(cases: &[TestCase]) -> Vec<TestCase> {
    let mut rng = Rng::with_seed(SEED);
    let (smaller, larger) = cases.split_at(cases.len() * 2 / 3);
    let mut chosen =
        rng.choose_multiple(smaller.iter().copied(), SHARED_RUN_CASES - SHARED_RUN_LARGE_CASES);
    chosen.extend(rng.choose_multiple(larger, SHARED_RUN_LARGE_CASES));
    rng.shuffle(&mut chosen);
    chosen
}

fn list_pairs(
    capacities: impl Iterator<Item = u64> + Clone,
) -> impl Iterator<Item = [u64; 2]> + Clone {
    capacities.clone().flat_map(move |a| capacities.clone().map(move |b| [a, b]))
}

fn sort_by_size(mut cases: Vec<TestCase>) -> Vec<TestCase> {
    let larger = |test_case: &TestCase| test_case.get_capacities().into_iter().max();
    cases.sort_by(|one, other| (larger(one), one.numbers()).cmp(&(larger(other), other.numbers())));
    cases.dedup();
    cases
}
