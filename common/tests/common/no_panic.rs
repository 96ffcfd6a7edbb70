//! No text makes a parser panic.

use fastrand::Rng;
use pots_common::check::judge_output::check_output;
use pots_common::check::submitted_plan::{Grader, GradingOptions};
use pots_common::input::{PuzzleReader, list_parser, parse_integer, parse_puzzle_line};
use pots_common::problem::PROBLEMS;
use pots_search::{Goal, Op, Puzzle, Search};
use pots_test_support::seed_rngs;

const FRAGMENTS: &str = "0/1/3/5/9/00/./,/;/e/E/-/+/–/ /\t/\n/\r/\"/#/(/)/[/]/|/---/_/A/B/C/L/é/３/，/\u{a0}/\u{feff}/\0/\
    FILL(/POUR(/fill /pour /into /step /again/no solution/impossible/<answer>/```/.../18446744073709551615/\
    340282366920938463463374607431768211455/(0,5)/(3,2)/0 0 0\n";

/// Concatenates fragments, one of which may be repeated into a very long token.
fn draw_text(rng: &mut Rng) -> String {
    let fragments = Vec::from_iter(FRAGMENTS.split('/').chain(["</answer>"]));
    let fragment_count = rng.usize(1..=12);
    let long_index = rng.usize(..600);
    let draw_fragment = |index| {
        rng.choice(&fragments).unwrap().repeat(if index == long_index { 70_000 } else { 1 })
    };
    (0..fragment_count).map(draw_fragment).collect()
}

#[test]
fn no_text_panics_any_parser() {
    let puzzles = [vec![5], vec![3, 5], vec![3, 5, 0]].map(|capacities| {
        Puzzle::new(capacities.clone(), vec![0; capacities.len()], Goal::Any(2)).unwrap()
    });
    let mut accepted_count = 0;
    let long_number = "9".repeat(65_536);
    for (index, mut rng) in seed_rngs(3000).enumerate() {
        let text = if index == 0 { long_number.clone() } else { draw_text(&mut rng) };
        let problem = rng.choice(&PROBLEMS).unwrap();
        let read_all = |reader: PuzzleReader<_>| reader.collect::<Result<Vec<_>, _>>();
        let search = Search::new(rng.choice(&puzzles).unwrap()).least_water(rng.bool());
        let options = GradingOptions { is_cost_only: rng.u8(..8) == 0, naming: None };
        let results = [
            parse_integer(&text).is_ok(),
            parse_puzzle_line(&text, 3).is_ok(),
            list_parser::parse_levels(&text).is_ok(),
            list_parser::may_be_one_number(&text),
            text.parse::<Op>().is_ok(),
            PuzzleReader::new(text.as_bytes(), problem.to_input_options())
                .and_then(read_all)
                .is_ok(),
            check_output(problem, [problem.goal_kind.parse_case(&[3, 5, 2, 0])], text.as_bytes())
                .is_none_or(|rejection| rejection.to_string().is_empty()),
            Grader::new(search, options).unwrap().grade_text(text.as_bytes()).reason.is_none(),
        ];
        accepted_count += usize::from(results.contains(&true));
    }
    assert!((100..2900).contains(&accepted_count), "{accepted_count}");
}
