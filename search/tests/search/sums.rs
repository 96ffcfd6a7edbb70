//! Compares the sums strategy with the reference solver.

use fastrand::Rng;
use pots_search::{Goal, Obstacle, Op, Puzzle, RuledOut, Search, TooLarge};
use pots_test_support::reference_solver::{Levels, ReferencePuzzle};
use pots_test_support::seed_rngs;

/// Returns the Cartesian product of `lists`.
fn list_combinations<T: Clone>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.into_iter().fold(vec![Vec::new()], |starts, list| {
        let longer = |start: Vec<T>| {
            Vec::from_iter(
                list.iter().map(|item| [&start[..], std::slice::from_ref(item)].concat()),
            )
        };
        starts.into_iter().flat_map(longer).collect()
    })
}

/// Returns every goal of one amount, up to the smallest that exceeds its capacity.
fn list_single_amount_goals(capacities: &[u64]) -> Vec<Goal> {
    let levels = |&capacity: &u64| (0..=capacity + 1).map(Some).chain([None]).collect();
    let mut lists = list_combinations(capacities.iter().map(levels));
    lists.retain(|list: &Vec<Option<u64>>| {
        list.iter().filter(|&&entry| entry > Some(0)).count() <= 1
    });
    let max_capacity = capacities.iter().max().unwrap();
    (0..=max_capacity + 1).map(Goal::Any).chain(lists.into_iter().map(Goal::Levels)).collect()
}

/// Returns how many of the goals are impossible.
fn assert_equals_bfs(capacities: Levels, start: Levels, goals: &[Goal]) -> usize {
    let mut case = ReferencePuzzle { capacities, start, goal: Goal::Any(0), pour_only: false };
    let states = case.find_shortest_plans();
    let mut impossible_count = 0;
    for goal in goals {
        case.goal = goal.clone();
        let puzzle = case.to_puzzle();
        let expected = states.iter().find(|(levels, _)| case.is_goal(levels)).map(|entry| &entry.1);
        let plan = Search::new(&puzzle).plan().unwrap();
        let plan = plan.map(|ops| Vec::from_iter(ops.iter().map(Op::to_string)));
        assert_eq!(plan.as_ref(), expected, "{case:?}");
        let count = expected.map(|plan| plan.len() as u128);
        assert_eq!(Search::new(&puzzle).count(), Ok(count), "{case:?}");
        assert_eq!(puzzle.obstacle().is_some(), expected.is_none(), "{case:?}");
        impossible_count += usize::from(expected.is_none());
    }
    impossible_count
}

/// Tests every order of the pots, because the order breaks ties.
fn assert_every_start_and_goal(pot_count: usize, max_capacity: u64) {
    for capacities in list_combinations(vec![Vec::from_iter(0..=max_capacity); pot_count]) {
        let goals = list_single_amount_goals(&capacities);
        for start in
            list_combinations(capacities.iter().map(|&capacity| Vec::from_iter(0..=capacity)))
        {
            assert_equals_bfs(capacities.clone(), start, &goals);
        }
    }
}

#[test]
fn three_small_pots_equal_the_reference_bfs() {
    assert_every_start_and_goal(1, 6);
    assert_every_start_and_goal(3, 4);
}

#[test]
fn four_small_pots_equal_the_reference_bfs() {
    assert_every_start_and_goal(4, 2);
    for capacities in [vec![4, 0, 6, 4], vec![2, 5, 3, 3]] {
        let goals = list_single_amount_goals(&capacities);
        for start in
            list_combinations(capacities.iter().map(|&capacity| Vec::from_iter(0..=capacity)))
        {
            assert_equals_bfs(capacities.clone(), start, &goals);
        }
    }
}

fn generate_goal(rng: &mut Rng, capacities: &[u64]) -> Goal {
    let target_pot = rng.usize(..capacities.len());
    let amount = rng.u64(..=capacities[target_pot]);
    let level = |pot| if pot == target_pot { Some(amount) } else { rng.bool().then_some(0) };
    let list = Goal::Levels((0..capacities.len()).map(level).collect());
    if rng.bool() { list } else { Goal::Any(amount) }
}

#[test]
fn five_to_eight_pots_equal_the_reference_bfs() {
    let mut impossible_count = 0;
    for mut rng in seed_rngs(60) {
        let rng = &mut rng;
        let pot_count = rng.usize(5..=8);
        let factor = if pot_count == 5 { rng.u64(1..=2) } else { 1 };
        let max_capacity = [4, 3, 2, 2][pot_count - 5];
        let mut capacities =
            Vec::from_iter((0..pot_count).map(|_| rng.u64(0..=max_capacity) * factor));
        capacities[rng.usize(..pot_count)] = rng.u64(5..=16) * factor;
        let is_empty = rng.bool();
        let level = |&capacity: &u64| if is_empty { 0 } else { rng.u64(..=capacity) };
        let start = capacities.iter().map(level).collect();
        let goals = Vec::from_iter((0..40).map(|_| generate_goal(rng, &capacities)));
        impossible_count += assert_equals_bfs(capacities, start, &goals);
    }
    assert!(impossible_count > 10, "{impossible_count}");
}

/// There are enough non-empty pots to trigger the deduplication of their initial choices.
#[test]
fn long_plans_from_eight_non_empty_pots_equal_the_reference_bfs() {
    for mut rng in seed_rngs(3) {
        let mut capacities = vec![1, 1, 2, 1, 2, 1, 1, 24];
        rng.shuffle(&mut capacities);
        let start = capacities.iter().map(|&capacity| capacity.min(1)).collect();
        let goals = Vec::from_iter((0..200).map(|_| generate_goal(&mut rng, &capacities)));
        assert_equals_bfs(capacities, start, &[goals, (0..=24).map(Goal::Any).collect()].concat());
    }
}

#[test]
fn pots_with_a_common_factor_equal_the_reference_bfs() {
    for mut rng in seed_rngs(30) {
        let rng = &mut rng;
        let factor = rng.u64(1..=9);
        let capacities = Vec::from_iter((0..3).map(|_| rng.u64(1..=14) * factor));
        let start = capacities.iter().map(|&capacity| rng.u64(..=capacity)).collect();
        let goals = Vec::from_iter((0..40).map(|_| generate_goal(rng, &capacities)));
        assert_equals_bfs(capacities, start, &goals);
    }
}

/// Returns the levels after `ops`, by the reference solver's rules.
fn replay_ops(case: &ReferencePuzzle, ops: impl IntoIterator<Item = Op>) -> Levels {
    ops.into_iter().fold(case.start.clone(), |levels, op| {
        case.list_successors(&levels).into_iter().find(|entry| entry.0 == op.to_string()).unwrap().2
    })
}

#[test]
fn pots_of_64_bits_get_a_valid_plan_that_is_no_longer_than_a_random_one() {
    for mut rng in seed_rngs(200) {
        let rng = &mut rng;
        let below_max = u64::MAX >> rng.u32(..64);
        let capacities =
            Vec::from_iter((0..rng.usize(3..=6)).map(|_| u64::MAX - rng.u64(..=below_max)));
        let start =
            capacities.iter().map(|&capacity| [0, rng.u64(..=capacity)][rng.usize(..2)]).collect();
        let mut case = ReferencePuzzle { capacities, start, goal: Goal::Any(0), pour_only: false };
        let ops = case.to_puzzle().ops();
        let random_ops = Vec::from_iter((0..14).map(|_| ops[rng.usize(..ops.len())]));
        case.goal = Goal::Any(rng.choice(replay_ops(&case, random_ops)).unwrap());
        let plan = Search::new(&case.to_puzzle()).plan().unwrap().unwrap();
        assert!(plan.len() <= 14 && case.is_goal(&replay_ops(&case, plan)), "{case:?}");
    }
}

#[test]
fn two_pots_of_64_bits_and_a_duplicate_get_the_step_count_of_the_lookup() {
    for mut rng in seed_rngs(100) {
        let rng = &mut rng;
        let [a, b] = [(); 2].map(|()| rng.u64(1 << 63..));
        // A level from early in a chain has a plan that is short enough to store.
        let volume = u128::from(rng.u64(1..500)) * u128::from(a) % (u128::from(a) + u128::from(b));
        let c = (volume % u128::from(b)) as u64;
        let expected = pots_lookup::solve(a, b, c).unwrap().len();
        // A second pot of the same capacity saves at most one step.
        let case = create_empty_case(vec![a, b, a], Goal::Any(c));
        let plan = Search::new(&case.to_puzzle()).plan().unwrap().unwrap();
        assert!((expected - 1..=expected).contains(&(plan.len() as u128)), "{case:?}");
        assert!(case.is_goal(&replay_ops(&case, plan)), "{case:?}");
    }
}

#[test]
fn a_term_count_above_16_bits_is_exact() {
    let expected = pots_lookup::solve(1, 150_000, 70_000).unwrap().ops().map(Op::from).collect();
    let puzzle = Puzzle::new(
        vec![1, 150_000, 150_000],
        vec![0; 3],
        Goal::Levels(vec![None, Some(70_000), Some(0)]),
    )
    .unwrap();
    assert_eq!(Search::new(&puzzle).plan(), Ok(Some(expected)));
}

pub fn create_empty_case(capacities: Levels, goal: Goal) -> ReferencePuzzle {
    ReferencePuzzle { start: vec![0; capacities.len()], capacities, goal, pour_only: false }
}

#[test]
fn large_puzzles_fit_in_little_memory() {
    let in_the_last = Goal::Levels([&[None; 6][..], &[Some(11443)]].concat());
    let many = Vec::from_iter((1..=25).map(|pot: u64| pot.pow(5) % 9973));
    for (case, mib, steps) in [
        (create_empty_case(vec![9973, 7919, 5003], Goal::Any(4321)), 1, Some(699)),
        (create_empty_case(vec![2, 3, 5, 19, 121, 852, 100_000], in_the_last), 1, Some(36)),
        (create_empty_case(vec![999_983, 899_981, 700_001], Goal::Any(456_789)), 16, None),
        (create_empty_case(many, Goal::Any(4321)), 16, None),
    ] {
        let plan = Search::new(&case.to_puzzle()).memory(mib << 20).plan().unwrap().unwrap();
        assert!(steps.is_none_or(|steps| plan.len() == steps), "{case:?}");
        assert!(case.is_goal(&replay_ops(&case, plan)), "{case:?}");
    }
}

#[test]
fn a_memory_error_reports_only_ruled_out_step_counts() {
    let puzzle = create_empty_case(vec![99_991, 79_999, 50_021], Goal::Any(43_210)).to_puzzle();
    let shortest = Search::new(&puzzle).count().unwrap().unwrap();
    let mut max_ruled_out = 0;
    for kib in (0..1600).step_by(50) {
        match Search::new(&puzzle).memory(kib << 10).count() {
            Err(TooLarge::Memory(RuledOut::Steps(steps))) => {
                max_ruled_out = max_ruled_out.max(steps.into())
            }
            result => assert_eq!(result, Ok(Some(shortest)), "{kib} KiB"),
        }
    }
    assert!((shortest / 4..shortest).contains(&max_ruled_out), "{max_ruled_out} of {shortest}");

    let mut report_count = 0;
    let puzzle = create_empty_case(vec![999_983, 899_981, 700_001], Goal::Any(456_789)).to_puzzle();
    Search::new(&puzzle).on_progress(|_, _| report_count += 1).count().unwrap();
    assert!(report_count > 1);
}

#[test]
fn a_remainder_that_is_no_subset_sum_is_impossible() {
    let puzzle = Puzzle::new(vec![6, 12, 18], vec![1, 0, 0], Goal::Any(2)).unwrap();
    assert_eq!(puzzle.obstacle(), Some(Obstacle::WrongRemainder { litres: 2 }));
    // The subset sums of these 32 levels are the integers below 2^32.
    let levels = Vec::from_iter((0..32).map(|pot| 1 << pot));
    let with_goal = |litres| Puzzle::new(vec![1 << 40; 32], levels.clone(), Goal::Any(litres));
    assert_eq!(Search::new(&with_goal(1 << 32).unwrap()).memory(0).count(), Ok(None));
    assert_eq!(with_goal((1 << 32) - 1).unwrap().obstacle(), None);
}
