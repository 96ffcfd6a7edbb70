//! The test sets that programs are judged on.

use pots_common::problem::{GoalKind, POJ_3414, PROBLEMS, Problem};
use pots_lookup::Pot;

#[test]
fn the_sets_have_their_documented_sizes() {
    let sizes = PROBLEMS
        .map(|problem| [problem.build_default_set().len(), problem.build_quick_set().len()]);
    for goal_kind in [
        GoalKind::Either,
        GoalKind::In(Pot::One),
        GoalKind::In(Pot::Two),
        GoalKind::Total,
        GoalKind::Both,
    ] {
        let quick =
            PROBLEMS.map(|problem| Problem { goal_kind, ..problem }.build_quick_set().len());
        assert!(quick.iter().all(|len| (40..=100).contains(len)), "{goal_kind:?}: {quick:?}");
    }
    assert_eq!(
        sizes,
        [[1320, 98], [1498, 88], [816, 60], [1310, 77]],
        "docs/students.md quotes these"
    );
    assert_eq!(POJ_3414.iter_all_cases().unwrap().count(), 671_650);
}

#[test]
fn both_sets_have_the_longest_plans_and_the_boundaries() {
    for cases in [POJ_3414.build_default_set(), POJ_3414.build_quick_set()] {
        for numbers in [[3, 5, 4], [99, 100, 50], [100, 99, 50], [1, 100, 50], [100, 1, 99]] {
            assert!(cases.contains(&GoalKind::Either.parse_case(&numbers)), "{numbers:?}");
        }
    }
}

#[test]
fn each_quick_set_is_within_its_input_range() {
    for problem in PROBLEMS {
        for test_case in problem.build_quick_set() {
            let [a, b] = test_case.get_capacities();
            let c = test_case.numbers()[2];
            let (max_capacity, is_allowed) = match problem.name {
                "poj3414" => (100, (1..=a.max(b)).contains(&c)),
                "pour1" => (40_000, (1..=40_000).contains(&c)),
                "uva571" => {
                    (1000, a <= b && pots_test_support::two_pot_solver::gcd(a, b) == 1 && c <= b)
                }
                _ => (100_000, a < b && c <= a && test_case.numbers()[3] <= b),
            };
            assert!(is_allowed && a.min(b) > 0 && a.max(b) <= max_capacity, "{test_case}");
        }
    }
}
