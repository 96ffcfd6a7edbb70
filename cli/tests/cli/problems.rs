//! Compares other goals and other judges' problems with the reference BFS.

use pots_test_support::Transcript;
use pots_test_support::two_pot_solver::{Levels, ReferenceBfs, TextStep};
use serde_json::{Value, json};

use crate::check::CheckFixture;
use crate::get_stdout;

/// Returns small puzzles for `option` as input lines, and the reference path of each.
fn solve_small_puzzles(option: &str, max: u64) -> (String, Vec<Option<Vec<TextStep>>>) {
    let (mut input, mut paths) = (String::new(), Vec::new());
    for (a, b) in (0..=max).flat_map(|a| (0..=max).map(move |b| (a, b))) {
        let bfs = run_reference_bfs(option, a, b);
        let has_d = matches!(option, "--goal both" | "--problem boj14867");
        for (c, d) in
            (0..=a + b + 1).flat_map(|c| (0..=if has_d { b + 1 } else { 0 }).map(move |d| (c, d)))
        {
            input += &if has_d { format!("{a} {b} {c} {d}\n") } else { format!("{a} {b} {c}\n") };
            paths.push(bfs.find_path_to(|levels| meets_goal(option, [c, d], levels)));
        }
    }
    (input, paths)
}

pub fn run_reference_bfs(option: &str, a: u64, b: u64) -> ReferenceBfs {
    match option {
        "--first 1" => ReferenceBfs::starting_with(a, b, 0),
        "--first 2" => ReferenceBfs::starting_with(a, b, 1),
        _ => ReferenceBfs::new(a, b),
    }
}

pub fn meets_goal(option: &str, [c, d]: [u64; 2], [x, y]: Levels) -> bool {
    match option {
        "--goal pot1" => x == c,
        "--goal pot2" | "--problem uva571" => y == c,
        "--goal total" => x + y == c,
        "--goal both" | "--problem boj14867" => [x, y] == [c, d],
        _ => x == c || y == c,
    }
}

fn format_answers(
    paths: &[Option<Vec<TextStep>>],
    impossible: &str,
    text: impl Fn(&[TextStep]) -> String,
) -> String {
    paths.iter().map(|path| path.as_deref().map_or(impossible.to_owned(), &text) + "\n").collect()
}

fn format_count(path: &[TextStep]) -> String {
    path.len().to_string()
}

#[test]
fn every_goal_kind_equals_the_reference_bfs() {
    let goals = ["either", "pot1", "pot2", "total", "both"].map(|goal| format!("--goal {goal}"));
    for option in
        goals.iter().map(String::as_str).chain(["--first 1", "--first 2", "--problem poj3414"])
    {
        let (input, paths) = solve_small_puzzles(option, 9);
        let text = |path: &[TextStep]| {
            path.iter().fold(format_count(path), |text, (op, _)| text + "\n" + op)
        };
        assert!(
            get_stdout(option, &*input) == format_answers(&paths, "impossible", text),
            "{option}"
        );
        assert!(
            get_stdout(&format!("{option} --count"), &*input)
                == format_answers(&paths, "impossible", format_count),
            "{option}"
        );
        let objects = get_stdout(&format!("{option} --json"), &*input);
        assert_eq!(objects.lines().count(), paths.len());
        for (object, path) in objects.lines().zip(&paths) {
            let steps = path.as_ref().map(|path| {
                Value::from_iter(
                    path.iter().map(|(op, levels)| json!({"op": op, "levels": levels})),
                )
            });
            assert_eq!(serde_json::from_str::<Value>(object).unwrap()["steps"], json!(steps));
        }
    }
}

#[test]
fn every_problem_uses_its_output_format_and_passes_check() {
    let jugs = |path: &[TextStep]| {
        let replacements = [
            ("FILL(", "fill "),
            ("DROP(", "empty "),
            ("POUR(", "pour "),
            ("1", "A"),
            ("2", "B"),
            (",", " "),
            (")", ""),
        ];
        let text: String = path.iter().map(|(op, _)| format!("{op}\n")).collect();
        replacements
            .into_iter()
            .fold(text, |text, (poj_text, jugs_text)| text.replace(poj_text, jugs_text))
            + "success"
    };
    for option in ["--problem pour1", "--problem uva571", "--problem boj14867"] {
        let (mut input, paths) = solve_small_puzzles(option, 9);
        if option == "--problem pour1" {
            input = format!("{}\n{}", paths.len(), input.replace(' ', "\n"));
        }
        let expected = if option == "--problem uva571" {
            format_answers(&paths, "impossible", jugs)
        } else {
            format_answers(&paths, "-1", format_count)
        };
        assert!(get_stdout(option, &*input) == expected, "{option}");
        CheckFixture::new(&input, expected).run_check(&format!("{option} in out out")).code(0);
    }
}

#[test]
fn known_puzzles_have_their_expected_output() {
    for (args, input, output) in [
        ("--problem pour1", "2\n5\n2\n3\n2\n3\n4\n", "2\n-1\n"),
        ("--problem pour1", "2 5 2 3 2 3 4", "2\n-1\n"),
        (
            "--problem uva571",
            "5 7 3",
            "fill A\npour A B\nfill A\npour A B\nempty B\npour A B\nsuccess\n",
        ),
        ("--problem boj14867", "2 5 0 1\n3 5 2 4\n", "5\n-1\n"),
        ("--problem boj14867", "D,C,B,A\n1,0,5,2\n", "5\n"),
        ("--problem poj1606 3 5 5", "", "fill B\nsuccess\n"),
        ("--count --goal pot1 4 3 2", "", "6\n"),
        ("--count --goal total 1 2 3", "", "2\n"),
        ("--count --first 1 2 3 3", "", "2\n"),
        (
            "--count --json --goal both 2 5 0 1",
            "",
            "{\"a\":2,\"b\":5,\"c\":0,\"d\":1,\"count\":5}\n",
        ),
    ] {
        assert_eq!(get_stdout(args, input), output, "{args}");
    }
    crate::run_pots("--problem pour1", "3\n5\n4\n").code(2).stdout("");
}

#[test]
fn check_takes_any_goal() {
    for goal in ["pot1", "pot2", "total", "both"] {
        let (input, _) = solve_small_puzzles(&format!("--goal {goal}"), 6);
        let fixture = CheckFixture::new(&input, get_stdout(&format!("--goal {goal}"), &*input));
        fixture.run_check(&format!("--goal {goal} in out out")).code(0);
        fixture.run_check("--goal either in out").failure();
    }
}

#[test]
fn check_names_the_problem_that_an_output_fits() {
    let mut transcript = Transcript::default();
    for (input, output) in [
        ("3 5 5", "fill B\nsuccess\n"),
        ("3 5 3", "fill A\nsuccess\n"),
        ("2\n5\n2\n3\n2\n3\n4\n", "2\n-1\n"),
    ] {
        transcript.record(output, CheckFixture::new(input, output).run_check("in out").failure());
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn check_follows_the_problem() {
    let mut transcript = Transcript::default();
    let long = "fill B\nempty B\n".repeat(100_000) + "fill B\nsuccess\n";
    for (problem, input, output, code) in [
        ("uva571", "3 5 5", &*long, 0),
        ("uva571", "3 5 3", "fill  A fill A\npour\nA\tB success", 0),
        ("uva571", "3 5 3", "fill A\nsuccess\n", 1),
        ("uva571", "3 5 5", "fill B\nempty B\nsuccess\n", 1),
        ("uva571", "3 5 5", "fill B\n", 2),
        ("uva571", "3 5 5", "fill b\nsuccess\n", 2),
        ("uva571", "3 5 5", "1\nFILL(2)\n", 2),
        ("uva571", "2 4 3", "success\n", 1),
        ("uva571 --goal either", "3 5 3", "fill A\nsuccess\n", 0),
        ("pour1", "1\n5\n2\n3\n", "3\n", 1),
        ("pour1", "1\n5\n2\n3\n", "-1\n", 1),
        ("pour1", "1\n2\n3\n4\n", "impossible\n", 2),
        ("boj14867", "3 5 2 4", "0\n", 1),
        ("boj14867", "2 5 0 1", "5 5\n", 2),
    ] {
        let process =
            CheckFixture::new(input, output).run_check(&format!("--problem {problem} in out"));
        transcript.record((problem, input, output), process.code(code));
    }
    insta::assert_snapshot!(transcript);
}
