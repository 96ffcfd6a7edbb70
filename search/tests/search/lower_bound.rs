//! Compares the pruned BFS and its lower bound with the reference solver.

use fastrand::Rng;
use pots_search::internal::compute_lower_bound;
use pots_search::{Goal, RuledOut, Search, TooLarge};
use pots_test_support::reference_solver::ReferencePuzzle;
use pots_test_support::seed_rngs;

use crate::format_ops;
use crate::sums::create_empty_case;

/// Returns a puzzle with 3 to 6 pots and few states. The caller sets its goal.
fn generate_case(rng: &mut Rng) -> ReferencePuzzle {
    let (pot_count, pour_only) = (rng.usize(3..=6), rng.u8(..3) == 0);
    let max_capacity = if pour_only { [400, 40, 12, 7] } else { [40, 10, 5, 3] }[pot_count - 3];
    let scale = rng.choice([1, 1, 128, 1 << 54]).unwrap();
    let capacities = Vec::from_iter((0..pot_count).map(|_| rng.u64(1..=max_capacity)));
    let draw_level = |&capacity: &u64| [0, capacity, rng.u64(..=capacity)][rng.usize(..3)] * scale;
    let start = capacities.iter().map(draw_level).collect();
    let capacities = capacities.iter().map(|capacity| capacity * scale).collect();
    ReferencePuzzle { capacities, start, goal: Goal::Any(0), pour_only }
}

#[test]
fn the_bound_is_admissible_and_preserves_the_reference_plan() {
    let mut exact_count = 0;
    for mut rng in seed_rngs(200) {
        let mut case = generate_case(&mut rng);
        let states = case.find_shortest_plans();
        // The bound is tightest for the nearest states, so draw those more often.
        for max_index in [10, 30, 100, 300, usize::MAX].repeat(8) {
            let (levels, _) = &states[rng.usize(..max_index.min(states.len()))];
            let wildcard_percent = rng.choice([0, 0, 25]).unwrap();
            let to_goal_level = |&level| (rng.u8(..100) >= wildcard_percent).then_some(level);
            case.goal = Goal::Levels(levels.iter().map(to_goal_level).collect());
            let (_, expected) = states.iter().find(|entry| case.is_goal(&entry.0)).unwrap();

            let puzzle = case.to_puzzle();
            let bound = compute_lower_bound(&puzzle).unwrap();
            assert!(bound <= expected.len() as u64, "{bound} steps for {case:?}");
            exact_count += usize::from(bound >= 4 && bound == expected.len() as u64);
            let plan = Search::new(&puzzle).plan().unwrap().unwrap();
            assert_eq!(&format_ops(plan), expected, "{case:?}");
        }
    }
    assert!(exact_count > 100, "{exact_count}");
}

fn create_case(capacities: &[u64], goal: &[u64]) -> ReferencePuzzle {
    let goal = Goal::Levels(goal.iter().copied().map(Some).collect());
    create_empty_case(capacities.to_vec(), goal)
}

#[test]
fn many_pots_fit_in_little_memory() {
    let twelve_pots = Vec::from_iter(11..=22);
    for (case, step_count) in [
        (create_case(&[5, 6, 7, 7, 7, 8, 8, 9], &[1, 4, 2, 4, 5, 2, 7, 0]), 13),
        (create_case(&[17, 20, 24, 26, 27, 30], &[12, 10, 23, 22, 20, 0]), 15),
        (create_case(&twelve_pots, &twelve_pots), 12),
    ] {
        assert_eq!(Search::new(&case.to_puzzle()).memory(1 << 20).count(), Ok(Some(step_count)));
    }
}

#[test]
fn a_memory_error_reports_only_ruled_out_step_counts() {
    let puzzle = create_case(&[17, 20, 24, 26, 27, 30], &[12, 10, 23, 22, 20, 0]).to_puzzle();
    let mut max_ruled_out = 0;
    for kib in [0, 30, 60, 120, 240] {
        let result = Search::new(&puzzle).memory(kib << 10).count();
        let Err(TooLarge::Memory(RuledOut::Steps(steps))) = result else { panic!("{result:?}") };
        max_ruled_out = max_ruled_out.max(steps);
    }
    assert_eq!(max_ruled_out, 14, "the optimal plan has 15 steps");
}
