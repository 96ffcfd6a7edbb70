//! Compares the crate's results with the reference solver.

#![cfg(test)]

mod lower_bound;
mod sums;

use pots_search::{
    Goal, IllegalOp, Invalid, List, Op, Puzzle, Reached, RuledOut, Search, Step, TooLarge,
};
use pots_test_support::reference_solver::ReferencePuzzle;
use pots_test_support::seed_rngs;

fn generate_cases() -> impl Iterator<Item = ReferencePuzzle> {
    seed_rngs(1500).map(|mut rng| ReferencePuzzle::random(&mut rng))
}

fn format_ops(plan: Vec<Op>) -> Vec<String> {
    plan.iter().map(Op::to_string).collect()
}

#[test]
fn plans_and_goal_states_equal_the_reference_bfs() {
    let mut outcome_counts = [0; 3];
    for case in generate_cases() {
        let puzzle = case.to_puzzle();
        let mut goals = case.find_shortest_plans();
        goals.retain(|(levels, _)| case.is_goal(levels));
        let plan = Search::new(&puzzle).plan().unwrap().map(format_ops);
        assert_eq!(plan.as_ref(), goals.first().map(|(_, plan)| plan), "{case:?}");
        outcome_counts[usize::from(plan.is_none()) + usize::from(puzzle.obstacle().is_some())] += 1;

        goals.sort();
        let expected_states = goals.into_iter().map(|(levels, plan)| Reached {
            levels,
            steps: plan.len() as u128,
            litres: None,
        });
        assert!(Search::new(&puzzle).all().unwrap().eq(expected_states), "{case:?}");
    }
    assert!(
        outcome_counts.iter().all(|&count| count > 10),
        "solved, exhausted, infeasible: {outcome_counts:?}"
    );
}

#[test]
fn hints_and_iterators_give_the_reference_plan() {
    for case in generate_cases().take(300) {
        let puzzle = case.to_puzzle();
        let Some(plan) = Search::new(&puzzle).solve().unwrap() else {
            assert_eq!(Search::new(&puzzle).hint(&case.start), Ok(None), "{case:?}");
            continue;
        };
        let mut levels = case.start.clone();
        for op in &plan {
            assert_eq!(Search::new(&puzzle).hint(&levels), Ok(Some(op)), "{case:?}");
            puzzle.apply(op, &mut levels);
        }
        assert_eq!(Search::new(&puzzle).hint(&levels), Ok(None), "{case:?}");
        assert_eq!(Search::new(&puzzle).hint(&[]), Ok(None), "{case:?}");
        assert!(plan.clone().into_iter().eq(plan.ops()), "{case:?}");
    }
}

#[test]
fn plans_are_equal_if_their_operations_are() {
    let mut plans = Vec::new();
    for goal in list_two_pot_goals(4, 7) {
        let puzzle = Puzzle::new(vec![4, 7], vec![0, 0], goal).unwrap();
        for is_least_water in [false, true] {
            let search = Search::new(&puzzle).least_water(is_least_water);
            // This also requires `Search` to be `Send`.
            let result = std::thread::scope(|scope| scope.spawn(|| search.solve()).join().unwrap());
            plans.extend(result.unwrap());
        }
    }
    for plan in &plans {
        for other in &plans {
            assert_eq!(plan == other, plan.ops().eq(other.ops()), "{plan:?} {other:?}");
        }
    }
}

#[test]
fn least_water_minimizes_litres_and_then_steps() {
    for case in generate_cases() {
        let puzzle = case.to_puzzle();
        let mut costs = case.find_least_costs();
        costs.retain(|levels, _| case.is_goal(levels));
        let cost = Search::new(&puzzle).least_water(true).plan().unwrap().map(|plan| {
            let mut levels = case.start.clone();
            let mut litres = 0;
            for op in &plan {
                let expected = case
                    .list_successors(&levels)
                    .into_iter()
                    .find(|entry| entry.0 == op.to_string())
                    .unwrap();
                assert_eq!(
                    (puzzle.apply(*op, &mut levels), &levels),
                    (expected.1, &expected.2),
                    "{case:?}"
                );
                litres += u128::from(expected.1);
            }
            assert!(case.is_goal(&levels), "{case:?}");
            (litres, plan.len() as u32)
        });
        assert_eq!(cost, costs.values().copied().min(), "{case:?}");

        let expected_states = costs.into_iter().map(|(levels, (litres, steps))| Reached {
            levels,
            steps: steps.into(),
            litres: Some(litres),
        });
        assert!(
            Search::new(&puzzle).least_water(true).all().unwrap().eq(expected_states),
            "{case:?}"
        );
    }
}

/// Returns every goal within the capacities, and the smallest goals that exceed them.
fn list_two_pot_goals(a: u64, b: u64) -> Vec<Goal> {
    let levels = |capacity: u64| (0..=capacity + 1).map(Some).chain([None]);
    let both = levels(a).flat_map(|one| levels(b).map(move |two| Goal::Levels(vec![one, two])));
    (0..=a.max(b) + 1).map(Goal::Any).chain(both).collect()
}

/// A search would fail with a memory limit of 0, so these results must come from arithmetic.
fn assert_two_pots_equal_bfs(capacities: [u64; 2], start: [u64; 2], goals: Vec<Goal>) {
    let (capacities, start) = (capacities.to_vec(), start.to_vec());
    let mut case = ReferencePuzzle { capacities, start, goal: Goal::Any(0), pour_only: false };
    let states = case.find_shortest_plans();
    for goal in goals {
        case.goal = goal;
        let puzzle = case.to_puzzle();
        let new_search = || Search::new(&puzzle).memory(0);
        let goals = Vec::from_iter(states.iter().filter(|(levels, _)| case.is_goal(levels)));
        let expected = goals.first().map(|(_, plan)| plan);
        assert_eq!(new_search().count(), Ok(expected.map(|plan| plan.len() as u128)), "{case:?}");

        let plan = new_search().solve().unwrap();
        assert_eq!(plan.is_some(), expected.is_some(), "{case:?}");
        if let (Some(plan), Some(expected)) = (plan, expected) {
            let text = expected.iter().fold(expected.len().to_string(), |expected_states, op| {
                expected_states + "\n" + op
            });
            assert_eq!(plan.to_string(), text, "{case:?}");
            let mut levels = case.start.clone();
            for (index, (step, op)) in plan.steps().zip(expected).enumerate() {
                levels = case
                    .list_successors(&levels)
                    .into_iter()
                    .find(|entry| entry.0 == *op)
                    .unwrap()
                    .2;
                assert_eq!(
                    step,
                    Step { op: op.parse().unwrap(), levels: levels.clone() },
                    "{case:?}"
                );
                assert_eq!(plan.step(index as u128), Some(step), "{case:?}");
            }
            assert_eq!(plan.step(plan.len()), None, "{case:?}");
        }

        let mut expected_states =
            Vec::from_iter(goals.iter().map(|entry| (entry.0.clone(), entry.1.len() as u128)));
        expected_states.sort();
        assert!(
            new_search()
                .all()
                .unwrap()
                .map(|entry| (entry.levels, entry.steps))
                .eq(expected_states),
            "{case:?}"
        );
    }
}

#[test]
fn two_small_pots_need_no_search_from_any_start_to_any_goal() {
    let pairs = |a, b| (0..=a).flat_map(move |one| (0..=b).map(move |two| [one, two]));
    for [a, b] in pairs(7, 7) {
        for start in pairs(a, b) {
            assert_two_pots_equal_bfs([a, b], start, list_two_pot_goals(a, b));
        }
    }
}

#[test]
fn two_larger_pots_need_no_search() {
    for mut rng in seed_rngs(400) {
        let scale = rng.choice([1, 1, 6, 1 << 58]).unwrap();
        let [a, b] = [(); 2].map(|()| rng.u64(1..60) * scale);
        let start = [a, b].map(|capacity| [0, capacity, rng.u64(..=capacity)][rng.usize(..3)]);
        let mut level = |capacity: u64| {
            let remainder = [0, start[0] % scale, start[1] % scale][rng.usize(..3)];
            [0, capacity, rng.u64(..capacity / scale) * scale + remainder][rng.usize(..8).min(2)]
        };
        let (one, two) = (level(a), level(b));
        let lists = [[Some(one), None], [None, Some(two)], [Some(one), Some(b)], [None, None]];
        let goals = lists.map(|list| Goal::Levels(list.to_vec()));
        assert_two_pots_equal_bfs([a, b], start, [&goals[..], &[Goal::Any(two)]].concat());
    }
}

#[test]
fn a_huge_plan_is_exact_at_any_index_without_being_stored() {
    let (capacities, start) = (vec![u64::MAX, u64::MAX - 2], vec![7, 12]);
    let case = ReferencePuzzle { capacities, start, goal: Goal::Any(1 << 63), pour_only: false };
    let puzzle = case.to_puzzle();
    let plan = Search::new(&puzzle).solve().unwrap().unwrap();
    for index in [1, 2, 3, 4, 5, plan.len() / 2, plan.len() - 1] {
        let [before, step] = [index - 1, index].map(|index| plan.step(index).unwrap());
        let (op, _, _) = case
            .list_successors(&before.levels)
            .into_iter()
            .find(|entry| entry.2 == step.levels)
            .unwrap();
        assert_eq!(op, step.op.to_string());
        assert_eq!(case.is_goal(&step.levels), index == plan.len() - 1);
    }
    assert_eq!(Search::new(&puzzle).plan(), Err(TooLarge::Steps(plan.len())));
}

#[test]
fn switching_to_the_bitset_preserves_the_plan() {
    let goal = Goal::Levels(vec![Some(49), Some(100), Some(1)]);
    let case =
        ReferencePuzzle { capacities: vec![97, 100, 2], start: vec![0; 3], goal, pour_only: false };
    let expected = case.find_shortest_plans().into_iter().find(|entry| case.is_goal(&entry.0));
    let plan = Search::new(&case.to_puzzle()).plan().unwrap().map(format_ops);
    assert_eq!(plan, Some(expected.unwrap().1));
}

#[test]
fn a_pot_of_capacity_0_only_shifts_the_pot_indexes() {
    let (a, b) = (1_000_000_000_000, 999_999_999_999);
    let solve = |capacities: Vec<u64>, amount| {
        let puzzle = Puzzle::new(capacities.clone(), vec![0; capacities.len()], Goal::Any(amount));
        Search::new(&puzzle.unwrap()).memory(0).solve().unwrap().unwrap()
    };
    let (plan, expected) = (solve(vec![a, 0, b], a / 2), solve(vec![a, b], a / 2));
    assert_eq!(plan.len(), expected.len());
    for index in [0, 1, 2, 3, 4, 5, plan.len() / 2, plan.len() - 1] {
        let (step, mut expected) = (plan.step(index).unwrap(), expected.step(index).unwrap());
        expected.levels.insert(1, 0);
        assert_eq!(step.op.to_string(), expected.op.to_string().replace('2', "3"));
        assert_eq!(step.levels, expected.levels);
    }
    let expected_text = "6\nFILL(3)\nPOUR(3,2)\nDROP(2)\nPOUR(3,2)\nFILL(3)\nPOUR(3,2)";
    assert_eq!(solve(vec![0, 3, 5], 4).to_string(), expected_text);
}

#[test]
fn a_start_that_meets_the_goal_needs_no_step_at_any_size() {
    let levels = vec![1 << 62, 3, 5];
    let goal = Goal::Levels(levels.iter().copied().map(Some).collect());
    let puzzle = Puzzle::new(vec![u64::MAX; 3], levels, goal).unwrap();
    for is_least_water in [false, true] {
        assert_eq!(Search::new(&puzzle).least_water(is_least_water).plan(), Ok(Some(Vec::new())));
    }
}

#[test]
fn a_pot_that_can_hold_all_the_water_is_not_in_the_gcd() {
    let puzzle = Puzzle::new(vec![60, 81, 200], vec![0, 0, 200], Goal::Any(43)).unwrap();
    assert_eq!(puzzle.obstacle(), None);
    let puzzle = puzzle.pour_only(true);
    assert_eq!(
        puzzle.obstacle().unwrap().describe(&puzzle),
        "modulo gcd(60, 81) = 3, for the pots that can stop a pour, every level is a sum of zero or more of the start levels, and 43 is not"
    );
}

#[test]
fn replay_rejects_each_illegal_operation() {
    let puzzle = Puzzle::new(vec![8, 5, 3], vec![8, 0, 0], Goal::Any(3)).unwrap().pour_only(true);
    for (text, cause) in [
        ("FILL(3)", IllegalOp::PourOnly),
        ("DROP(1)", IllegalOp::PourOnly),
        ("POUR(2,2)", IllegalOp::IntoItself),
        ("POUR(1,4)", IllegalOp::NoSuchPot(3)),
        ("FILL(256)", IllegalOp::NoSuchPot(255)),
    ] {
        let op: Op = text.parse().unwrap();
        assert_eq!(op.to_string(), text);
        let error = puzzle.replay([Op::Pour(0, 1), op]).unwrap_err();
        assert_eq!((error.index, error.op, error.cause), (1, op, cause));
        let mut levels = [3, 3, 2];
        assert_eq!((puzzle.apply(op, &mut levels), levels), (0, [3, 3, 2]));
    }
    assert_eq!(puzzle.try_apply(Op::Pour(0, 2), &mut [8, 0]), Err(IllegalOp::NoSuchPot(2)));
    let replay = puzzle.replay([Op::Pour(0, 1), Op::Pour(1, 2)]).unwrap();
    assert_eq!((replay.levels, replay.steps, replay.litres), (vec![3, 2, 3], 2, 8));
    assert!(replay.meets_goal && !puzzle.replay([]).unwrap().meets_goal);
    for text in
        ["", "FILL(0)", "FILL(01)", "FILL(+1)", "FILL(257)", "fill(1)", "POUR(1, 2)", "ééé)"]
    {
        assert!(text.parse::<Op>().is_err(), "{text}");
    }
}

#[test]
fn fields_count_pots_from_0_and_texts_from_1() {
    let error = Puzzle::new(vec![3, 5], vec![0], Goal::Any(1)).unwrap_err();
    assert_eq!(error, Invalid::MissingLevel { list: List::Start, pot: 1 });
    assert_eq!(error.to_string(), "the start has no level for pot 2");
    let puzzle = Puzzle::new(vec![3, 5], vec![0, 0], Goal::Levels(vec![None, Some(6)])).unwrap();
    assert_eq!(puzzle.obstacle().unwrap().to_string(), "6 is too large: pot 2 holds less");
}

#[test]
fn lookup_and_search_types_convert_both_ways() {
    use pots_lookup::{self as lookup, Pot};
    for op in lookup::Op::ALL {
        assert_eq!(Op::from(op).to_string(), op.as_str());
        assert_eq!(Op::from(op).try_into(), Ok(op));
    }
    assert!(lookup::Op::try_from(Op::Pour(0, 2)).is_err());
    for goal in [lookup::Goal::Either(2), lookup::Goal::In(Pot::Two, 2), lookup::Goal::Both([3, 1])]
    {
        let puzzle = Puzzle::try_from(lookup::Puzzle::new(3, 5, goal)).unwrap();
        assert_eq!((&puzzle).try_into(), Ok(lookup::Puzzle::new(3, 5, goal)));
        assert!(lookup::Puzzle::try_from(&puzzle.starting_at(vec![1, 0]).unwrap()).is_err());
        assert!(lookup::Puzzle::try_from(&puzzle.pour_only(true)).is_err());
    }
    assert!(Goal::try_from(lookup::Goal::Total(2)).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips_and_rejects_an_invalid_puzzle() {
    let puzzle = Puzzle::new(vec![2, 9, 4], vec![1, 0, 0], Goal::Any(3)).unwrap();
    let text = serde_json::to_string(&puzzle).unwrap();
    assert_eq!(serde_json::from_str::<Puzzle>(&text).unwrap(), puzzle);
    let error = serde_json::from_str::<Puzzle>(&text.replace("[1,0,0]", "[3,0,0]")).unwrap_err();
    assert_eq!(error.to_string(), "pot 1 cannot start with 3: its capacity is 2");
    let error = serde_json::from_str::<Puzzle>("7").unwrap_err().to_string();
    assert_eq!(error, "invalid type: integer `7`, expected struct Puzzle at line 1 column 1");
    let huge = Reached { levels: vec![1, 0], steps: 1 << 65, litres: Some(1 << 70) };
    assert_eq!(
        serde_json::from_str::<Reached>(&serde_json::to_string(&huge).unwrap()).unwrap(),
        huge
    );
    let plan = Search::new(&puzzle).solve().unwrap().unwrap();
    let text = serde_json::to_string(&plan).unwrap();
    assert!(text.starts_with(r#"[{"op":"FILL(3)","levels":[1,0,4]}"#), "{text}");
    assert!(plan.steps().eq(serde_json::from_str::<Vec<Step>>(&text).unwrap()));
}

#[test]
fn a_memory_error_reports_only_ruled_out_step_counts() {
    let goal = Goal::Levels(vec![Some(49), Some(0), Some(50)]);
    let puzzle = Puzzle::new(vec![97, 98, 99], vec![0; 3], goal).unwrap();
    let shortest = Search::new(&puzzle).plan().unwrap().unwrap().len() as u64;
    let mut max_ruled_out = 0;
    for kib in (50..1000).step_by(5) {
        match Search::new(&puzzle).memory(kib << 10).plan() {
            Err(TooLarge::Memory(RuledOut::Steps(steps))) => {
                max_ruled_out = max_ruled_out.max(steps)
            }
            result => assert_eq!(result.unwrap().unwrap().len() as u64, shortest),
        }
    }
    assert!((shortest - 20..shortest).contains(&max_ruled_out), "{max_ruled_out} of {shortest}");
}
