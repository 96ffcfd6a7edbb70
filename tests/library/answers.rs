//! Compares the library's plans with a live BFS and with the rules.

use pots_lookup::{Analysis, Op, Pot, Step, analyse, solve};
use pots_test_support::seed_rngs;
use pots_test_support::two_pot_solver::{self, ReferenceBfs, gcd};

use crate::{assert_same_path, generate_volume, to_text_step};

fn assert_same_answer(bfs: &ReferenceBfs, a: u64, b: u64, c: u64) {
    assert_same_path(solve(a, b, c), bfs.find_path(c), [a, b, c]);
}

/// POJ 3414's 671,650 puzzles, plus capacity 0, C = 0, C above both capacities, and pots above 100.
#[test]
fn every_table_entry_equals_a_live_bfs() {
    for a in 0..=102 {
        for b in 0..=102 {
            let bfs = ReferenceBfs::new(a, b);
            (0..=a.max(b) + 2).for_each(|c| assert_same_answer(&bfs, a, b, c));
        }
    }
}

#[test]
fn analyse_gives_the_length_of_each_chain() {
    for (a, b) in (0..=40).flat_map(|a| (0..=40).map(move |b| (a, b))) {
        let searches = [0, 1].map(|first| ReferenceBfs::starting_with(a, b, first));
        for c in 0..=a.max(b) + 1 {
            let expected = match searches.each_ref().map(|bfs| bfs.find_path(c)) {
                _ if c == 0 => Analysis::AlreadyThere,
                _ if c == a => Analysis::OneFill(Pot::One),
                _ if c == b => Analysis::OneFill(Pot::Two),
                [Some(one), Some(two)] => {
                    Analysis::Chains { lengths: [one.len() as u128, two.len() as u128] }
                }
                _ if c > a.max(b) => Analysis::TooLarge,
                _ => Analysis::NotAMultiple,
            };
            assert_eq!(analyse(a, b, c), expected, "{a} {b} {c}");
        }
    }
}

#[test]
fn edge_cases_have_their_known_step_counts() {
    const E18: u64 = 1_000_000_000_000_000_000;
    const MAX: u64 = u64::MAX;
    for ([a, b, c], len) in [
        ([2, 3, 3], Some(1)),
        ([3, 5, 3], Some(1)),
        ([3, 3, 3], Some(1)),
        ([2, 0, 2], Some(1)),
        ([3, 5, 1], Some(4)),
        ([6, 9, 5], None),
        ([5, 7, 8], None),
        ([3, 5, 11], None),
        ([52, 53, 26], Some(102)),
        ([1, 4, 2], Some(4)),
        ([E18, E18 - 1, E18 / 2], Some(1_999_999_999_999_999_996)),
        ([MAX, MAX - 1, MAX / 2], Some(36_893_488_147_419_103_226)),
        // These become small numbers if truncated to 8 or 32 bits.
        ([3, 5, 260], None),
        ([3, 5, (1 << 32) + 4], None),
        ([(1 << 32) + 3, 1, 4], Some(8)),
    ] {
        assert_eq!(solve(a, b, c).map(|plan| plan.len()), len, "{a} {b} {c}");
    }
    assert_eq!(solve(1, 4, 2).unwrap().ops().next(), Some(Op::Fill(Pot::One)));
}

/// `ops` uses fixed-point arithmetic for small capacities, and `step` never does. A rounding error
/// would appear first where one litre determines a round, as at the start of these chains.
#[test]
fn fixed_point_ops_are_exact_at_one_litre_margins() {
    for capacity_sum in
        (8..60).flat_map(|power| (0..4).map(move |offset| (1_u64 << power) - offset))
    {
        for (x, y) in (1..9).flat_map(|x| (1..9).map(move |y| (x, y))) {
            let (a, b) = (capacity_sum / (x + y) * x + 1, capacity_sum / (x + y) * y);
            let Some(plan) = solve(a, b, a.min(b) / 2) else { continue };
            let by_step = (0..300).map_while(|index| plan.step(index)).map(|step| step.op);
            assert!(plan.ops().take(300).eq(by_step), "{plan:?}");
        }
    }
}

#[test]
fn plans_are_small_constant_values() {
    const LAST: Option<Step> = solve(3, 5, 4).unwrap().step(5);
    const _: () = assert!(solve(300, 500, 400).unwrap().len() == 6);
    assert_eq!(LAST, Some(Step { op: Op::Pour(Pot::Two), levels: [3, 4] }));
    assert_eq!(size_of::<Option<pots_lookup::Plan>>(), 64);
    assert_ne!(solve(3, 5, 4), solve(3, 5, 2));
    assert_ne!(solve(3, 5, 4), solve(6, 10, 8));
}

#[test]
fn ops_parse_from_their_own_text_only() {
    for op in Op::ALL {
        assert_eq!(op.to_string().parse(), Ok(op));
    }
    for text in ["", "FILL(3)", "POUR(1,1)", "fill(1)", "FILL(1) "] {
        assert!(text.parse::<Op>().is_err(), "{text:?}");
    }
}

#[test]
fn larger_pots_equal_a_live_bfs() {
    for mut rng in seed_rngs(1000) {
        let [a, b, c] = [(); 3].map(|()| rng.u64(..700));
        let bfs = ReferenceBfs::new(a, b);
        for c in [c, a / 2, b / 2, a, b] {
            assert_same_answer(&bfs, a, b, c);
        }
    }
}

#[test]
fn scaling_a_puzzle_keeps_its_operations() {
    for mut rng in seed_rngs(3000) {
        let [a, b, c] = [(); 3].map(|()| rng.u64(..=100));
        let scale = rng.u64(1..=u64::MAX / 100);
        let text = |scale: u64| solve(a * scale, b * scale, c * scale).map(|plan| plan.to_string());
        assert_eq!(text(scale), text(1));
    }
}

#[test]
fn huge_plans_have_legal_steps() {
    for mut rng in seed_rngs(3000) {
        let [a, b, c] = [(); 3].map(|()| generate_volume(&mut rng));
        let random_index = rng.u128(..);
        let plan = solve(a, b, c);
        assert_eq!(plan.is_some(), c <= a.max(b) && c.is_multiple_of(gcd(a, b)));
        let Some(plan) = plan.filter(|plan| !plan.is_empty()) else { continue };

        for index in [0, random_index % plan.len(), plan.len() - 1] {
            let before = index.checked_sub(1).map_or([0, 0], |i| plan.step(i).unwrap().levels);
            let step = plan.step(index).unwrap();
            assert!(two_pot_solver::list_successors(a, b, before).contains(&to_text_step(step)));
            assert_eq!(step.levels.contains(&c), index == plan.len() - 1);
        }
        assert_eq!(solve(b, a, c).unwrap().len(), plan.len());
        assert_eq!(pots_lookup::gcd(a, b), gcd(a, b));
    }
}

#[test]
fn nth_skips_to_the_correct_index() {
    for mut rng in seed_rngs(3000) {
        let [a, b, c] = if rng.bool() {
            [(); 3].map(|()| generate_volume(&mut rng))
        } else {
            [rng.u64(90..130), rng.u64(90..130), rng.u64(..90)]
        };
        let skips = Vec::from_iter((0..rng.usize(..5)).map(|_| match rng.u8(..3) {
            0 => rng.usize(..3),
            1 => rng.usize(120..136),
            _ => rng.usize(..),
        }));
        let Some(plan) = solve(a, b, c) else { continue };
        let (mut ops, mut steps, mut index) = (plan.ops(), plan.steps(), 0);
        for skip in skips {
            index += skip as u128;
            assert_eq!(ops.nth(skip), plan.step(index).map(|step| step.op));
            assert_eq!(steps.nth(skip), plan.step(index));
            index += 1;
            let expected_steps = (index..index + 200).map_while(|index| plan.step(index));
            assert!(steps.clone().take(200).eq(expected_steps));
        }
        let remaining_count = plan.len().saturating_sub(index);
        let exact_count = usize::try_from(remaining_count).ok();
        assert_eq!(steps.size_hint(), (exact_count.unwrap_or(usize::MAX), exact_count));
        assert_eq!(steps.clone().count(), exact_count.unwrap_or(usize::MAX));
        let last = (remaining_count > 0).then(|| plan.step(plan.len() - 1).unwrap());
        assert_eq!(steps.last(), last);
        assert_eq!(ops.last(), last.map(|step| step.op));
    }
}
