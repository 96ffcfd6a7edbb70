//! Mutation tests: each quick set must detect the common bugs in a student's BFS. The model has its
//! own implementation of the operations.

use std::collections::VecDeque;

use pots_common::problem::{OutputFormat, PROBLEMS, Problem, TestCase};
use pots_test_support::two_pot_solver::{FastHashSet, Levels};

#[derive(Clone, Copy, Debug)]
enum Mutation {
    /// The visited set's key is `KEYS[index]` of the levels, in order or swapped.
    Key {
        index: usize,
        is_swapped: bool,
    },
    /// The visited set's key is `base * x + y`, with a base that is too small.
    Base {
        base: u64,
        is_swapped: bool,
    },
    /// The visited array has only this many rows, or columns.
    Rows(u64),
    Columns(u64),
    /// The queue is an array of this length, which is never reused.
    Queue(usize),
    /// The operation with this index is never tried.
    MissingOp(usize),
    /// The step counter, or the path array, overflows above this value.
    Steps(usize),
    /// The sum of both levels overflows above this value.
    Sum(u64),
}

fn concatenate_digits(left: u64, right: u64) -> u64 {
    left * 10_u64.pow(right.max(1).ilog10() + 1) + right
}

/// Key functions with collisions. The arguments are the levels and the capacities.
const KEYS: [fn(Levels, Levels) -> u64; 11] = [
    |[x, y], _| concatenate_digits(concatenate_digits(1, x), y),
    |[x, y], _| concatenate_digits(x, y),
    |[x, y], [a, _]| a * x + y,
    |[x, y], [_, b]| b * x + y,
    |[x, y], [a, _]| (a + 1) * x + y,
    |[x, y], _| x + y,
    |[x, y], _| x ^ y,
    |[x, y], _| x * y,
    |[x, _], _| x,
    |[x, y], _| x.min(y) << 32 | x.max(y),
    |[x, y], _| (101 * x + y) % 256,
];

/// The orders in which published solutions try the operations.
const ORDERS: [[usize; 6]; 4] =
    [[0, 1, 2, 3, 4, 5], [5, 4, 3, 2, 1, 0], [0, 2, 4, 1, 3, 5], [1, 0, 3, 2, 5, 4]];

/// Returns the step count that the mutant finds, or `Err` on an overflow.
fn run_mutant_bfs(
    test_case: TestCase,
    mutation: Mutation,
    order: [usize; 6],
) -> Result<Option<usize>, ()> {
    let [a, b] = test_case.get_capacities();
    let key = |[x, y]: Levels| match mutation {
        Mutation::Key { index, is_swapped: false } => KEYS[index]([x, y], [a, b]),
        Mutation::Key { index, is_swapped: true } => KEYS[index]([y, x], [b, a]),
        Mutation::Base { base, is_swapped: false } => base * x + y,
        Mutation::Base { base, is_swapped: true } => base * y + x,
        _ => x << 32 | y,
    };
    let mut visited = FastHashSet::from_iter([key([0, 0])]);
    let mut queue = VecDeque::from([([0, 0], 0)]);
    while let Some(([x, y], steps)) = queue.pop_front() {
        match mutation {
            Mutation::Rows(rows) if x >= rows => return Err(()),
            Mutation::Columns(columns) if y >= columns => return Err(()),
            Mutation::Queue(len) if visited.len() > len => return Err(()),
            Mutation::Sum(largest) if x + y > largest && steps > 2 => return Err(()),
            _ if !test_case.to_puzzle().goal().is_met([x, y]) => {}
            Mutation::Steps(max_steps) if steps > max_steps => return Err(()),
            _ => return Ok(Some(steps)),
        }
        let poured_into_two = x.min(b - y);
        let poured_into_one = y.min(a - x);
        let successors = [
            [a, y],
            [x, b],
            [0, y],
            [x, 0],
            [x - poured_into_two, y + poured_into_two],
            [x + poured_into_one, y - poured_into_one],
        ];
        for index in order {
            if !matches!(mutation, Mutation::MissingOp(entry) if entry == index)
                && visited.insert(key(successors[index]))
            {
                queue.push_back((successors[index], steps + 1));
            }
        }
    }
    Ok(None)
}

fn is_wrong(problem: &Problem, test_case: TestCase, mutation: Mutation, order: [usize; 6]) -> bool {
    let expected = test_case.solve().map(|plan| plan.len() as usize);
    match (run_mutant_bfs(test_case, mutation, order), problem.output_format) {
        (Ok(found), OutputFormat::AnyPlan { .. }) => found.is_some() != expected.is_some(),
        (found, _) => found != Ok(expected),
    }
}

fn list_mutations(problem: &Problem) -> Vec<Mutation> {
    let max_capacity = problem.max_capacity;
    let mut mutations = Vec::new();
    for is_swapped in [false, true] {
        mutations.extend((0..KEYS.len()).map(|index| Mutation::Key { index, is_swapped }));
        let bases = [10, 31, 50, 64, 99, 100, 128, 256, 1000, 10_000, 65_536, max_capacity];
        let too_small = bases.into_iter().filter(|&base| base <= max_capacity);
        mutations.extend(too_small.map(|base| Mutation::Base { base, is_swapped }));
    }
    if !(problem.is_valid_input)([2, 1, 1, 0]) {
        // If A never exceeds B, these keys have no collision that affects the result.
        mutations.retain(|mutation| match *mutation {
            Mutation::Key { index: 2 | 4, is_swapped } => !is_swapped,
            Mutation::Base { base, is_swapped } => !is_swapped || base < max_capacity,
            _ => true,
        });
    }
    // If any plan is accepted, the other chain compensates for a missing operation.
    if !matches!(problem.output_format, OutputFormat::AnyPlan { .. }) {
        mutations.extend((0..6).map(Mutation::MissingOp));
    }
    mutations.extend([
        Mutation::Rows(max_capacity - 1),
        Mutation::Columns(max_capacity),
        Mutation::Sum(127),
    ]);
    mutations.extend([255, 3 * max_capacity as usize].map(Mutation::Queue));
    let longest = max_capacity as usize * 19 / 10;
    let counters = [127, 255, 32_767, 65_535, longest].into_iter();
    mutations.extend(counters.filter(|&max_steps| max_steps <= longest).map(Mutation::Steps));
    mutations
}

#[test]
fn each_quick_set_kills_each_mutant_in_any_operation_order() {
    for problem in &PROBLEMS {
        let quick = problem.build_quick_set();
        for mutation in list_mutations(problem) {
            // A large BFS is slow, so try the small test cases first, and then the largest.
            let (small, large) = quick.split_at(quick.partition_point(|entry| {
                entry.get_capacities().iter().all(|&litres| litres <= 1000)
            }));
            let may_depend_on_order =
                matches!(mutation, Mutation::Key { .. } | Mutation::Base { base: ..=1000, .. });
            for order in ORDERS.into_iter().take(if may_depend_on_order { ORDERS.len() } else { 1 })
            {
                let is_caught = small
                    .iter()
                    .chain(large.iter().rev())
                    .any(|&case| is_wrong(problem, case, mutation, order));
                assert!(
                    is_caught,
                    "{} needs a regression case for {mutation:?}, {order:?}",
                    problem.name
                );
            }
        }
    }
}

#[test]
fn the_model_is_correct_without_a_mutation() {
    let problem = &PROBLEMS[0];
    let harmless = Mutation::Queue(usize::MAX);
    assert!(
        problem.build_quick_set().iter().all(|&case| !is_wrong(problem, case, harmless, ORDERS[1]))
    );
}
