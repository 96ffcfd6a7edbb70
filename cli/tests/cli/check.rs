//! `pots check`.

use std::fs;
use std::process::{Command, Stdio};

use assert_cmd::assert::{Assert, OutputAssertExt};
use pots_test_support::Transcript;
use tempfile::TempDir;

use crate::streams::write_until_closed;
use crate::{HUGE, SAMPLE_ANSWER, build_command, get_stdout, run_pots};

/// A directory with the files `in`, `out`, `empty` and `ans`, which has the reference answer.
pub struct CheckFixture(TempDir);

impl CheckFixture {
    pub fn new(input: &str, output: impl AsRef<[u8]>) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let answer = run_pots("", input).get_output().stdout.clone();
        for (name, bytes) in
            [("in", input.as_bytes()), ("out", output.as_ref()), ("empty", b""), ("ans", &answer)]
        {
            fs::write(directory.path().join(name), bytes).unwrap();
        }
        Self(directory)
    }

    pub fn build_command(&self, args: &str) -> Command {
        let mut command = build_command(&format!("check {args}"));
        command.current_dir(&self.0).stdin(fs::File::open(self.0.path().join("out")).unwrap());
        command
    }

    pub fn run_check(&self, args: &str) -> Assert {
        self.build_command(args).assert().stdout("")
    }

    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn accepts_every_optimal_plan() {
    for (input, output) in [
        ("3 5 4", SAMPLE_ANSWER),
        ("3 5 4", SAMPLE_ANSWER.trim_end()),
        ("3 5 4", &SAMPLE_ANSWER.replace('\n', " \t\r\n")),
        ("3 5 4", &format!("\u{feff}{SAMPLE_ANSWER}\n \r\n")),
        ("3 5 4", &SAMPLE_ANSWER.replace('\n', "\r")),
        ("3 5 4", &SAMPLE_ANSWER.replace('\n', " ")),
        ("3 5 4", &format!("\n  {}", SAMPLE_ANSWER.replace('\n', "\n\n\t"))),
        ("3 5 4", &SAMPLE_ANSWER.replace('\n', &" ".repeat(70_000))),
        ("1 4 2", "4\nFILL(2)\nPOUR(2,1)\nDROP(1)\nPOUR(2,1)\n"),
        ("A,B,C\n3,3,3\n6,9,5\n3,5,0\n2,0,2", "1\nFILL(2)\nimpossible\n0\n1\nFILL(1)\n"),
    ] {
        CheckFixture::new(input, output)
            .run_check("in out")
            .code(0)
            .stderr(if input.starts_with('A') { "ok 4 puzzles\n" } else { "ok 1 puzzle\n" });
    }
}

#[test]
fn accepts_long_outputs_with_the_other_ties() {
    let puzzles = get_stdout("list --max 25", "") + "1 3000000 1500000\n";
    let swap = |line: &str| {
        let numbers: Vec<_> = line.split(' ').collect();
        format!("{} {} {}\n", numbers[1], numbers[0], numbers[2])
    };
    let mirrored = get_stdout("", puzzles.lines().map(swap).collect::<String>());
    let output = mirrored.replace("(1", "(x").replace("(2", "(1").replace("(x", "(2");
    let output = output.replace("(2,2", "(2,1").replace("(1,1", "(1,2");
    assert_ne!(output, get_stdout("", puzzles.as_str()));
    CheckFixture::new(&puzzles, output).run_check("in out").code(0);
}

#[test]
fn accepts_no_other_short_plan() {
    let ops = pots_lookup::Op::ALL;
    let pairs = ops.iter().flat_map(|first| ops.map(|second| format!("2\n{first}\n{second}\n")));
    let outputs = pairs.chain(ops.map(|op| format!("1\n{op}\n"))).chain(["0\n".to_owned()]);
    let passes = |output: &String| {
        CheckFixture::new("3 5 2", output)
            .build_command("in out")
            .output()
            .unwrap()
            .status
            .success()
    };
    assert_eq!(outputs.filter(passes).collect::<Vec<_>>(), ["2\nFILL(2)\nPOUR(2,1)\n"]);
}

#[test]
fn a_rejection_names_the_puzzle_the_line_and_the_cause() {
    let mut transcript = Transcript::default();
    for (puzzle, output, code, line) in [
        ("3 5 2", "2\nFILL(2)\nPOUR(2, 1)\n", 2, 3),
        ("3 5 2", "2\r\r\nFILL(2)\rPOUR(2,1)x", 2, 4),
        ("3 5 4", "3 FILL(2) POUR(2,1) FILL(2)", 1, 1),
        ("1 4 2", "4 FILL(2) POUR(2,1) DROP(2) POUR(1,2)", 1, 1),
        ("3 5 2", "2\nfill(2)\n", 2, 2),
        ("3 5 2", "3\nFILL(2)\nPOUR(2,1)\n", 1, 1),
        ("3 5 2", "2\nFILL(2)\nimpossible\n", 1, 3),
        ("3 5 2", "2\n1 FILL(2)\n2 POUR(2,1)\n", 2, 2),
        ("3 5 2", "2\nFILL(2) 0 5\nPOUR(2,1) 3 2\n", 2, 2),
        ("3 5 2", "2\nFILL(2) 5\nPOUR(2,1) 2\n", 2, 2),
        ("3 5 2", "2 steps\nFILL(2)\nPOUR(2,1)\n", 2, 1),
        ("3 5 2", "2\nFILL(2)\nPOUR(2,1)\nDROP(1)\n", 1, 4),
        ("3 5 2", "2\nFILL(1)\nPOUR(1,2)\n", 1, 2),
        ("3 5 5", "2\nFILL(2)\nDROP(2)\n", 1, 1),
        ("3 5 2", "3\nFILL(2)\nPOUR(2,1)\nDROP(1)\n", 1, 1),
        ("3 5 2", "impossible\n", 1, 1),
        ("6 9 5", "1\nFILL(1)\n", 1, 1),
        ("6 9 5", "Impossible\n", 2, 1),
        ("3 5 2", "", 2, 1),
        ("3 5 2", "+2\nFILL(2)\nPOUR(2,1)\n", 2, 1),
        ("3 5 2", "2\nFILL(2)\nPOUR(2,1)\n\nbye\n", 2, 5),
        ("3 5 2", "99999999999999999999999\nFILL(2)\n", 1, 1),
        ("3 5 2", "\x1b[2J\0\n", 2, 1),
        ("3 5 2", &"x".repeat(4000), 2, 1),
    ] {
        let fixture = CheckFixture::new(
            &format!("3 5 4\n3 5 4\n{puzzle}\n"),
            SAMPLE_ANSWER.repeat(2) + output,
        );
        let location = format!("puzzle 3 ({puzzle}), output line {}: ", 14 + line);
        transcript.record(output, fixture.run_check("in out ans").code(code));
        fixture.run_check("--kattis in ans ./").code(43);
        assert!(fixture.read_file("judgemessage.txt").contains(&location));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_rejection_states_only_what_is_known() {
    let mut transcript = Transcript::default();
    const TWO: &str = "2/FILL(2)/POUR(2,1)";
    for (problem, input, output, code) in [
        ("poj3414", "3 5 2/3 5 3", &*format!("{TWO}/FILL(1)"), 1),
        ("uva571", "3 5 5/3 5 2", "fill B/fill B/pour B A/success", 1),
        ("poj3414", "3 5 2", &format!("3 5 2/{TWO}"), 2),
        ("poj3414", "6 9 5", "6  9 5/impossible", 2),
        ("poj3414", "3 5 2/2 3 1", &format!("{TWO}/2 3 1/2"), 2),
        ("uva571", "3 5 5", "3 5 5/fill B/success", 2),
        ("pour1", "1/5/2/3", "1/5/2/3/2", 1),
        ("boj14867", "2 5 2 5", "2 5 2 5/2", 2),
        ("poj3414", "3 5 2/3 5 2", &format!("{TWO}/{TWO}/Press any key"), 2),
        ("uva571", "3 5 5", "fill B/Success", 2),
        ("uva571", "2 4 3", "Impossible", 1),
        ("uva571", "3 5 5", "fill B/done", 2),
        ("poj3414", "3 5 2", "Impossible", 2),
        ("poj3414", "6 9 5/3 5 2", TWO, 1),
        ("poj3414", "3 5 3/3 5 5", "1/FILL(1) 3 0/1/FILL(2) 0 5", 2),
        ("poj3414", "3 5 2", &format!("{TWO}/DROP(1)"), 1),
        ("poj3414", "3 5 2", "3/FILL(2)/POUR(2,1)/POUR(1,1)", 2),
        ("poj3414", "3 5 2/3 5 3", TWO, 2),
        ("poj3414", "3 5 2/6 9 5", TWO, 2),
        ("pour1", "2/3 5 4/3 5 2", "6", 2),
    ] {
        let fixture = CheckFixture::new(&input.replace('/', "\n"), output.replace('/', "\n"));
        let process = fixture.run_check(&format!("--problem {problem} in out"));
        transcript.record((problem, input, output), process.code(code));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn infinite_output_gets_a_verdict() {
    for (problem, puzzle, start, repeated) in [
        ("poj3414", "3 5 4", "", "6"),
        ("poj3414", "3 5 4", "6", "\r"),
        ("poj3414", "3 5 4", SAMPLE_ANSWER, "\n"),
        ("poj3414", "3 5 4", SAMPLE_ANSWER, " "),
        ("poj3414", "3 5 4", "999999999999999999\n", "FILL(1)\n"),
        ("poj3414", HUGE, "1999999999999999996\n", "FILL(1)\nPOUR(1,2)\n"),
        ("uva571", HUGE, "", "fill A\n"),
    ] {
        let fixture = CheckFixture::new(puzzle, "");
        let child = fixture
            .build_command(&format!("--problem {problem} --kattis in ans ."))
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        write_until_closed(child.unwrap(), start, repeated).assert().code(43);
    }
}

#[test]
fn jury_errors_are_never_a_verdict() {
    let mut transcript = Transcript::default();
    for input in ["", "3 5\n", "3 5 4\n3 5 4\nx\n"] {
        let fixture = CheckFixture::new(input, "junk\n");
        for args in ["in out", "in missing", "--kattis in ans ."] {
            transcript.record((input, args), fixture.run_check(args).code(3));
        }
    }
    let fixture = CheckFixture::new("3 5 4", SAMPLE_ANSWER);
    for args in [
        "",
        "in",
        "--strict in out",
        "in out ans --strict",
        "missing out",
        "in .",
        "in out missing",
        "3 5 4",
        "in out ans report -xml",
        "in out ans missing/report",
        "- -",
        "--kattis - ans .",
        "--problem none in out",
        "--kattis in ans",
        "--kattis in ans missing/",
    ] {
        transcript.record(args, fixture.run_check(args).code(3));
    }
    run_pots("--count check in out", "").code(3);
    transcript.record("in missing", fixture.run_check("in missing").code(2));
    insta::assert_snapshot!(transcript);
}

#[test]
fn accepts_the_extra_arguments_of_each_convention() {
    let fixture = CheckFixture::new("3 5 4", SAMPLE_ANSWER);
    fixture.run_check("--kattis in ans ./ case_sensitive float_tolerance 1e-6 --anything").code(42);
    fixture.run_check("--kattis in ans ./ -x").code(42);
    fixture.run_check("in out ans --testset tests --group 1").code(0);
    fixture.run_check("in out ans report --testset tests").code(0);
    assert_eq!(fixture.read_file("report"), "pots check: 1 puzzle\n");

    let fixture = CheckFixture::new("3 5 4", "<é&>\n");
    fixture.run_check("in out ans report -appes").code(2);
    insta::assert_snapshot!(fixture.read_file("report"));
}

#[test]
fn swapped_files_accept_nothing() {
    let mut transcript = Transcript::default();
    for wrong_output in ["", "junk\n", "2\nFILL(1)\nFILL(2)\n"] {
        transcript.record(
            wrong_output,
            CheckFixture::new("3 5 4", wrong_output).run_check("in ans out").code(3),
        );
    }
    let fixture = CheckFixture::new("3 5 4", SAMPLE_ANSWER);
    fixture.run_check("in out empty").code(3);
    fixture.run_check("--kattis in empty .").code(42);
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_dash_is_standard_input() {
    CheckFixture::new("3 5 4", SAMPLE_ANSWER).run_check("in - ans").code(0);
    CheckFixture::new("3 5 4", "impossible").run_check("in - ans").code(1);
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let mut transcript = Transcript::default();
    let fixture = CheckFixture::new("3 5 4", SAMPLE_ANSWER);
    for name in ["in", "out", "ans"] {
        let before = fixture.read_file(name);
        transcript.record(name, fixture.run_check(&format!("in out ans {name}")).code(3));
        assert_eq!(fixture.read_file(name), before);
    }
    fs::write(fixture.0.path().join("wrong"), "impossible").unwrap();
    // Each kind of report is overwritten by the next.
    for format in ["", "-appes", ""] {
        for (files, code) in
            [("in out ans", 0), ("in wrong ans", 1), ("in gone ans", 2), ("gone out ans", 3)]
        {
            let before = fixture.read_file("empty");
            fixture.run_check(&format!("{files} empty {format}")).code(code);
            assert_ne!(fixture.read_file("empty"), before);
        }
    }
    insta::assert_snapshot!(transcript);
}
