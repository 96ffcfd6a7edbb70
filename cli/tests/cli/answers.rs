//! The default command.

use pots_test_support::Transcript;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{HUGE, SAMPLE_ANSWER, get_stdout, run_pots};

fn compute_sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Two published solutions, in C++ and in Java, produce the same checksums.
#[test]
fn the_whole_input_range_has_the_known_checksums() {
    let puzzles = get_stdout("list", "");
    assert_eq!(
        compute_sha256(&puzzles),
        "6c12c0ddaf408c9416cc7a398ac4dac0106ef137e32770178211c7b86623a8f3"
    );
    for (args, sum) in [
        ("", "8ac79ce9fbbea0c35cd4d0cac7ee71cb983cacf260aa614c87d725a78f99230d"),
        ("--count", "9e24f2f85d3c34db6d0d496db8d993b8720f04c53d43a0db367ea6904d1f9809"),
    ] {
        assert_eq!(compute_sha256(&get_stdout(args, puzzles.as_str())), sum, "pots {args}");
    }
}

#[test]
fn arguments_and_standard_input_give_the_same_answer() {
    assert_eq!(get_stdout("3 5 4", ""), SAMPLE_ANSWER);
    for (puzzle, count) in [
        ("3 5 0", "0"),
        ("0 0 1", "impossible"),
        ("2 0 2", "1"),
        ("5 7 8", "impossible"),
        ("129 130 65", "256"),
        (HUGE, "1999999999999999996"),
        ("18446744073709551615 18446744073709551614 9223372036854775807", "36893488147419103226"),
    ] {
        assert_eq!(get_stdout(&format!("--count {puzzle}"), ""), format!("{count}\n"));
        assert_eq!(
            get_stdout("--count", format!("{puzzle}\n").repeat(9)),
            format!("{count}\n").repeat(9)
        );
    }
}

#[test]
fn invalid_arguments_are_reported() {
    let mut transcript = Transcript::default();
    for args in [
        "3 5",
        "3 5 4 1",
        "-3 5 4",
        "3 5 4.5",
        "3 5 x",
        "3 5 1e99999",
        "3 5 1.234e99999999999999999999",
        "3 5 1e-99999",
        &format!("3 5 {}", "9".repeat(65_536)),
        "--first 1 3 5 4 1",
        "--goal pot1 3 5 4 1",
        "3 5 4 --explain",
        "3 5 4 --explain --json",
        "3 5 18446744073709551616",
        "3 5 4 --input x",
        "--input missing.txt",
        "--json list",
        "explain 3",
        "puzzles.csv",
        "Cargo.toml",
        "explian 3 5 4",
        "three 5 4",
        "--goal pot1 --first 1 3 5 4",
        "--first 1 --problem pour1",
        "--first 3 3 5 4",
        "--goal both 3 5 4",
        "explain 3 5 4 --svg --all",
        "explain 3 5 --svg",
        "explain --goal total 3 5",
        "explain 500 501 7 --svg",
        "list --steps 9..2",
        "list --steps many",
        "list --steps 2 --impossible",
    ] {
        transcript.record(args, run_pots(args, "").code(2).stdout(""));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_plan_over_the_limit_is_rejected_after_the_earlier_answers() {
    let mut transcript = Transcript::default();
    for args in ["", "--json", "--problem uva571"] {
        let before = get_stdout(&format!("{args} 3 5 4"), "");
        let input = "3 5 4\n1000000000000 999999999999 500000000000\n";
        transcript.record(args, run_pots(args, input).code(2).stdout(before));
    }
    transcript.record("just over the limit", run_pots("1 200000000 50000001", "").code(2));
    insta::assert_snapshot!(transcript);
}

#[test]
fn json_has_the_documented_shape() {
    let lines = [
        r#"{"a":3,"b":5,"c":2,"count":2,"steps":[{"op":"FILL(2)","levels":[0,5]},{"op":"POUR(2,1)","levels":[3,2]}]}"#,
        r#"{"a":2,"b":4,"c":3,"count":null,"steps":null}"#,
        r#"{"a":2,"b":4,"c":0,"count":0,"steps":[]}"#,
    ];
    assert_eq!(get_stdout("--json", "3 5 2\n2 4 3\n2 4 0\n"), lines.join("\n") + "\n");
    assert_eq!(
        get_stdout("--json --count 18446744073709551615 18446744073709551614 9223372036854775807", ""),
        r#"{"a":18446744073709551615,"b":18446744073709551614,"c":9223372036854775807,"count":36893488147419103226}"#
            .to_owned() + "\n"
    );
}

#[test]
fn json_steps_equal_the_library_steps() {
    for [a, b, c] in
        [[3, 5, 1], [5, 3, 1], [99, 100, 50], [1009, 250, 256], [u64::MAX, 7, u64::MAX - 14]]
    {
        let answer: Value =
            serde_json::from_str(&get_stdout(&format!("--json {a} {b} {c}"), "")).unwrap();
        let steps = pots_lookup::solve(a, b, c).unwrap().steps();
        let steps: Value =
            steps.map(|step| json!({"op": step.op.as_str(), "levels": step.levels})).collect();
        assert_eq!(answer["steps"], steps);
    }
}
