//! `pots search --check`. The tests of `pots-common` compare the grades with the reference solver.

use std::process::Stdio;

use assert_cmd::assert::OutputAssertExt;
use pots_test_support::Transcript;
use serde_json::Value;

use crate::streams::write_until_closed;
use crate::{build_command, get_stdout, run_pots};

const DECANTING: &str = "8 5 3 --from 8,0,0 --to 4,4,0 --pour-only";

/// After a line with `$` and the arguments, each line is a verdict and a text, where `/` is a line
/// break.
const EXAMPLES: &str = include_str!("submitted_plans.txt");

#[test]
fn each_example_has_its_expected_verdict() {
    let mut transcript = Transcript::default();
    let mut args = "";
    for line in EXAMPLES.lines().filter(|line| !line.is_empty()) {
        let (verdict, text) = line.split_once(' ').unwrap_or((line, ""));
        if verdict == "$" {
            args = text;
            continue;
        }
        let process =
            run_pots(&format!("search {args} --check - --json"), text.replace(" / ", "\n"));
        let record: Value = serde_json::from_slice(&process.get_output().stdout).unwrap();
        assert_eq!(record["verdict"], verdict, "{args}: {text}: {}", record["message"]);
        process.code(match verdict {
            "best" => 0,
            "malformed" => 2,
            _ => 1,
        });
        let summary = ["reason", "given", "first_mistake"].map(|key| record[key].to_string());
        transcript.record_text(
            (args, text),
            &format!("{}\n{}", summary.join(" "), record["message"].as_str().unwrap()),
        );
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn the_reference_answer_is_accepted_with_any_whitespace() {
    for puzzle in [DECANTING, "1 5 9 --any 1", "2 4 6 --any 1", "3 5 --any 0", "2 3 7 --any 1"] {
        for options in ["", "--count", "--least-water", "--least-water --count"] {
            let answer = get_stdout(&format!("search {puzzle} {options}"), "");
            for separator in ["\n", " ", "\x0b"] {
                run_pots(
                    &format!("search {puzzle} {options} --check -"),
                    answer.replace('\n', separator),
                )
                .code(0)
                .stdout("");
            }
        }
    }
}

#[test]
fn a_callers_error_is_not_a_verdict() {
    let mut transcript = Transcript::default();
    for args in [
        "3 5 --any 4 --check missing",
        "997 998 999 --to 499,0,500 --memory 1 --check missing --json",
        "997 998 999 --to 499,0,500 --memory 1 --check - --json",
        "8 5 3 --to 4,4 --check -",
        "3 5 --any 4 --check=- --explain",
        "3 5 --any 4 --check - --all",
        "3 5 --any 4 --check - --pot-names letters",
    ] {
        transcript.record(args, run_pots(&format!("search {args}"), "1").code(3).stdout(""));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn the_first_mistake_of_a_long_plan_is_found_in_little_memory() {
    let args = "search 9973 7919 5003 --any 4321 --memory 1";
    let plan = get_stdout(args, "");
    let mut ops = Vec::from_iter(plan.lines().skip(1));
    ops.insert(600, ops[599]);
    let process = run_pots(&format!("{args} --check - --json"), ops.join("\n")).code(1);
    let record: Value = serde_json::from_slice(&process.get_output().stdout).unwrap();
    assert_eq!(record["first_mistake"], 601);
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn infinite_text_is_refused_at_the_size_limit() {
    let mut command = build_command("search 3 5 --any 4 --check -");
    let child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let process = write_until_closed(child, "", &"fill a ".repeat(10)).assert().code(2);
    process.stderr("wrong output format - the text is longer than the limit of 256 MiB.\n");
}

#[cfg(unix)]
#[test]
fn a_directory_gives_one_line_per_file() {
    let directory = tempfile::tempdir().unwrap();
    let mut transcript = Transcript::default();
    let mut record_grades = |options: &str, code| {
        let mut command = build_command(&format!("search 3 5 --any 2 --check . {options}"));
        transcript.record(options, command.current_dir(&directory).assert().code(code));
    };
    record_grades("", 3);
    for (name, text) in [("b \"x\"\n\x1b[2J", "fill A"), ("a", "(0,5) (3,2)"), (".hidden", "?")] {
        std::fs::write(directory.path().join(name), text).unwrap();
    }
    std::fs::create_dir(directory.path().join("c")).unwrap();
    record_grades("", 1);
    std::os::unix::fs::symlink("missing", directory.path().join("aa")).unwrap();
    record_grades("--json", 3);
    insta::assert_snapshot!(transcript);
}
