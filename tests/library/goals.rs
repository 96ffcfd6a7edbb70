//! Every goal, hints from every state, and Exercism's rule.

use fastrand::Rng;
use pots_lookup::{Goal, Op, Plan, Pot, Puzzle, solve_starting_with};
use pots_test_support::seed_rngs;
use pots_test_support::two_pot_solver::{self, Levels, ReferenceBfs};

use crate::{assert_same_path, generate_volume, to_text_step};

fn list_pairs(a: u64, b: u64) -> impl Iterator<Item = Levels> {
    (0..=a).flat_map(move |x| (0..=b).map(move |y| [x, y]))
}

/// Returns every goal within the capacities, and the smallest goals that exceed them.
fn list_goals(a: u64, b: u64) -> impl Iterator<Item = Goal> {
    let single =
        |c| [Goal::Either(c), Goal::In(Pot::One, c), Goal::In(Pot::Two, c), Goal::Total(c)];
    (0..=a + b + 1).flat_map(single).chain(list_pairs(a + 1, b + 1).map(Goal::Both))
}

fn meets_goal(goal: Goal, [x, y]: Levels) -> bool {
    match goal {
        Goal::Either(c) => x == c || y == c,
        Goal::In(Pot::One, c) => x == c,
        Goal::In(Pot::Two, c) => y == c,
        Goal::Total(c) => x.checked_add(y) == Some(c),
        Goal::Both(levels) => [x, y] == levels,
        _ => panic!("{goal:?} has no test"),
    }
}

#[test]
fn known_puzzles_have_their_expected_plans() {
    let get_final_step = |a, b, goal| {
        let plan = Puzzle::new(a, b, goal).solve()?;
        Some((plan.len(), plan.steps().last()?.levels))
    };
    assert_eq!(get_final_step(4, 3, Goal::In(Pot::One, 2)), Some((6, [2, 3])));
    assert_eq!(get_final_step(5, 7, Goal::In(Pot::Two, 3)), Some((6, [0, 3])));
    assert_eq!(get_final_step(5, 3, Goal::In(Pot::Two, 4)), None);
    assert_eq!(get_final_step(11, 3, Goal::Total(13)).unwrap().0, 9);
    assert_eq!(get_final_step(3, 7, Goal::Both([3, 2])), Some((9, [3, 2])));
    assert_eq!(get_final_step(3, 5, Goal::Both([2, 4])), None);
    const _: () = assert!(solve_starting_with(3, 5, 1, Pot::Two).unwrap().len() == 8);
    let starting_with_1 = |a| solve_starting_with(a, 3, 3, Pot::One);
    for plan in [Puzzle::new(1, 2, Goal::Total(3)).solve(), starting_with_1(2), starting_with_1(5)]
    {
        assert_eq!(plan.unwrap().to_string(), "2\nFILL(1)\nFILL(2)");
        assert_eq!(plan.unwrap().steps().nth(1).unwrap().levels, plan.unwrap().capacities());
    }
    assert_ne!(starting_with_1(5), solve_starting_with(5, 3, 2, Pot::One));
}

#[test]
fn plans_equal_a_live_bfs() {
    for [a, b] in list_pairs(40, 40) {
        let bfs = ReferenceBfs::new(a, b);
        let chain_searches = [0, 1].map(|first| ReferenceBfs::starting_with(a, b, first));
        for goal in list_goals(a, b) {
            let (puzzle, path) =
                (Puzzle::new(a, b, goal), bfs.find_path_to(|state| meets_goal(goal, state)));
            let corners = [[0, 0], [a, 0], [0, b], [a, b]];
            let needs_pour =
                path.is_some() && !corners.iter().any(|&state| meets_goal(goal, state));
            assert_eq!(puzzle.chains().is_some(), needs_pour, "{puzzle:?}");
            for (chain, bfs) in puzzle.chains().into_iter().flatten().zip(&chain_searches) {
                assert_same_path(
                    Some(chain),
                    bfs.find_path_to(|state| meets_goal(goal, state)),
                    puzzle,
                );
            }
            assert_same_path(puzzle.solve(), path, puzzle);
        }
        for (first, c) in
            Pot::ALL.into_iter().flat_map(|pot| (0..=a.max(b) + 1).map(move |c| (pot, c)))
        {
            let path = chain_searches[first.index()].find_path(c);
            assert_same_path(solve_starting_with(a, b, c, first), path, (a, b, c, first));
        }
    }
}

#[test]
fn hints_from_every_state_equal_a_live_bfs() {
    for [a, b] in list_pairs(12, 12) {
        for levels in list_pairs(a + 1, b + 1) {
            let is_valid_state = levels[0] <= a && levels[1] <= b;
            let bfs = is_valid_state.then(|| ReferenceBfs::from_state(a, b, levels, |_, _| true));
            for goal in list_goals(a, b) {
                let path =
                    bfs.as_ref().and_then(|bfs| bfs.find_path_to(|state| meets_goal(goal, state)));
                let puzzle = Puzzle::new(a, b, goal);
                assert_eq!(
                    (puzzle.steps_left(levels), puzzle.hint(levels).map(Op::as_str)),
                    (
                        path.as_ref().map(|path| path.len() as u128),
                        path.and_then(|path| Some(path.first()?.0))
                    ),
                    "{puzzle:?} from {levels:?}"
                );
            }
        }
    }
}

/// Returns a valid state, often with an empty or full pot.
fn generate_levels(rng: &mut Rng, capacities: Levels) -> Levels {
    capacities.map(|capacity| match rng.u8(..6) {
        0 => 0,
        1 => capacity,
        _ => rng.u64(..=capacity),
    })
}

fn generate_huge_puzzle(rng: &mut Rng) -> (Puzzle, Levels) {
    let [a, b] = [generate_volume(rng), generate_volume(rng)];
    let [x, y] = generate_levels(rng, [a, b]);
    let goals = [
        Goal::Either(x),
        Goal::In(Pot::One, x),
        Goal::In(Pot::Two, y),
        Goal::Total(x.saturating_add(y)),
        Goal::Both([x, y]),
    ];
    (Puzzle::new(a, b, rng.choice(goals).unwrap()), generate_levels(rng, [a, b]))
}

/// Asserts that the first, the last and a random step are legal, and that only the last meets
/// `goal`.
fn assert_legal_steps(plan: Plan, goal: Goal, random_index: u128) {
    let [a, b] = plan.capacities();
    for index in [0, random_index % plan.len(), plan.len() - 1] {
        let before = index.checked_sub(1).map_or([0, 0], |index| plan.step(index).unwrap().levels);
        let step = plan.step(index).unwrap();
        assert!(
            two_pot_solver::list_successors(a, b, before).contains(&to_text_step(step)),
            "{plan:?} at {index}"
        );
        assert_eq!(meets_goal(goal, step.levels), index == plan.len() - 1, "{plan:?} at {index}");
    }
}

#[test]
fn a_chain_with_a_65_bit_round_count_is_exact() {
    let plan = solve_starting_with(u64::MAX, u64::MAX - 1, 1, Pot::Two).unwrap();
    assert!(plan.len() > 1 << 65);
    assert_legal_steps(plan, Goal::Either(1), plan.len() - 4);
    let (mut ops, skip) = (plan.ops(), usize::MAX as u128 + 1);
    for index in [skip - 1, 2 * skip - 1, 3 * skip - 1] {
        assert_eq!(ops.nth(usize::MAX), plan.step(index).map(|step| step.op));
    }
}

#[test]
fn steps_left_satisfies_the_bellman_equation() {
    for mut rng in seed_rngs(5000) {
        let (puzzle, levels) = generate_huge_puzzle(&mut rng);
        let [a, b] = puzzle.capacities();
        let neighbours = two_pot_solver::list_successors(a, b, levels).into_iter();
        let optimal = neighbours
            .filter_map(|(op, next)| Some((puzzle.steps_left(next)? + 1, op)))
            .min_by_key(|&(len, _)| len);
        let expected =
            if meets_goal(puzzle.goal(), levels) { (Some(0), None) } else { optimal.unzip() };
        assert_eq!((puzzle.steps_left(levels), puzzle.hint(levels).map(Op::as_str)), expected);
    }
}

#[test]
fn huge_plans_have_legal_steps_and_follow_the_hints() {
    for mut rng in seed_rngs(5000) {
        let (puzzle, _) = generate_huge_puzzle(&mut rng);
        let random_index = rng.u128(..);
        assert_eq!(puzzle.solve().map(|plan| plan.len()), puzzle.steps_left([0, 0]));
        let Some(plan) = puzzle.solve().filter(|plan| !plan.is_empty()) else { continue };
        for plan in puzzle.chains().into_iter().flatten().chain([plan]) {
            assert_legal_steps(plan, puzzle.goal(), random_index);
        }
        let index = random_index % plan.len();
        let next = plan.step(index + 1).map(|step| step.op);
        assert_eq!(puzzle.hint(plan.step(index).unwrap().levels), next);
    }
}
