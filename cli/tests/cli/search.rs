//! `pots search`. The tests of `pots-search` compare its plans with the reference solver.

use pots_test_support::Transcript;
use serde_json::{Value, json};

use crate::{HUGE, get_stdout, run_pots};

const DECANTING: &str = "8 5 3 --from 8,0,0 --to 4,4,0 --pour-only";

fn run_search(args: &str) -> String {
    get_stdout(&format!("search {args}"), "")
}

#[test]
fn known_puzzles_have_their_expected_step_counts() {
    let twenty = "3 ".repeat(19) + "5";
    for (args, count) in [
        (DECANTING, "7"),
        ("2 16 32 --from 1,1,1 --any 13", "4"),
        ("6 10 15 --any 7", "6"),
        ("1 1000 1000000 1000000000000 --to 0,999,999999,999999999999", "9"),
        ("5 3 --to 4,_ --least-water", "6 19"),
        ("7 --any 7", "1"),
        ("0 3 0 5 --any 4", "6"),
        (&format!("{twenty} --any 2"), "2"),
        ("500 501 503 507 515 531 563 627 755 499 497 --to 0,1,_,_,_,_,_,_,_,_,_", "3"),
    ] {
        assert_eq!(run_search(&format!("{args} --count")), format!("{count}\n"), "{args}");
    }
    let uva = run_search("96 97 199 --from 0,0,199 --any 62 --pour-only --least-water --count");
    assert!(uva.ends_with(" 9859\n"), "{uva}");
}

#[test]
fn two_empty_pots_are_answered_as_pots_answers_them() {
    for (puzzle, options) in [("3 5 4", ""), ("6 9 5", ""), ("1 400 200", ""), (HUGE, "--count")] {
        let (capacities, c) = puzzle.rsplit_once(' ').unwrap();
        let searched = run_search(&format!("{capacities} --any {c} {options}"));
        assert_eq!(searched, get_stdout(&format!("{puzzle} {options}"), ""));
    }
    assert_eq!(run_search("4 3 --to 2,_"), get_stdout("--goal pot1 4 3 2", ""));
}

#[test]
fn a_list_may_have_any_one_separator() {
    for pots in ["6,10,15", "6, 10, 15", "6， 10， 15"] {
        assert_eq!(run_search(&format!("{pots} --any 7 --count")), "6\n");
    }
    assert_eq!(run_search("--to 4,4,0 8 5 3 --from 8,0,0 --pour-only --count"), "7\n");
    assert_eq!(run_search("007 --any 7 --count"), "1\n");
}

#[test]
fn two_pots_with_a_tap_are_never_searched() {
    let mut transcript = Transcript::default();
    const HUGE_POTS: &str = "1000000007 999999937 --memory 1";
    let count = get_stdout("--count --goal pot1 1000000007 999999937 5", "");
    assert_eq!(run_search(&format!("{HUGE_POTS} --to 5,_ --count")), count);
    assert!(run_search(&format!("{HUGE_POTS} --to 5,_ --all")).contains(&format!(" {count}")));
    for options in ["", "--json"] {
        let refused =
            run_pots(&format!("search {HUGE_POTS} --to 5,_ {options}"), "").code(2).stdout("");
        transcript.record(options, refused);
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_long_table_is_elided_for_any_number_of_pots() {
    for (puzzle, last_levels) in [
        ("1000000007 999999937 --from 3,4 --to 5,0", &["5", "0"][..]),
        ("97 98 99 --to 49,0,50", &["49", "0", "50"]),
    ] {
        let text = run_search(&format!("{puzzle} --explain"));
        assert!(text.lines().count() < 50 && text.contains(" more steps"), "{text}");
        let last_row = Vec::from_iter(text.lines().last().unwrap().split_whitespace());
        assert_eq!(last_row[0], run_search(&format!("{puzzle} --count")).trim());
        assert_eq!(&last_row[2..][..last_levels.len()], last_levels);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_allocation_failure_is_an_error() {
    let mut transcript = Transcript::default();
    for options in ["", "--least-water", "--least-water --all"] {
        for puzzle in [
            "2997 2998 2999 --to 1499,0,1500",
            "99991 99989 99971 --to 49999,0,50000",
            "99999989 79999987 50000017 --any 1234567",
        ] {
            let script = format!("ulimit -v 24000; exec \"$0\" search {puzzle} {options}");
            let mut shell = assert_cmd::Command::new("sh");
            let refused = shell.args(["-c", &script, crate::POTS]).assert().code(2);
            // The ruled-out step count depends on the allocator.
            let message = String::from_utf8_lossy(&refused.get_output().stderr);
            transcript.record_text(
                (puzzle, options),
                message.trim_end().split(" every plan ").next().unwrap(),
            );
        }
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn json_has_the_documented_shape() {
    let parsed =
        |args: &str| serde_json::from_str::<Value>(&run_search(&format!("{args} --json"))).unwrap();
    let steps =
        json!([{"op": "FILL(3)", "levels": [1, 0, 4]}, {"op": "POUR(3,1)", "levels": [2, 0, 3]}]);
    assert_eq!(
        parsed("2 9 4 --from 1,0,0 --to _,0,3 --least-water"),
        json!({"pots": [2, 9, 4], "from": [1, 0, 0], "to": [null, 0, 3], "count": 2, "litres": 5, "steps": steps})
    );
    assert_eq!(
        parsed("2 --any 1"),
        json!({"pots": [2], "from": [0], "any": 1, "count": null, "steps": null})
    );
    assert_eq!(
        parsed("3 5 --any 4 --count"),
        json!({"pots": [3, 5], "from": [0, 0], "any": 4, "count": 6})
    );
    assert_eq!(parsed("2 --any 1 --least-water")["litres"], json!(null));
    assert_eq!(parsed(DECANTING)["pour_only"], json!(true));
    assert_eq!(parsed("2 --any 0")["steps"], json!([]));
    assert_eq!(parsed("2 --any 2 --count").get("steps"), None);
    assert_eq!(
        parsed("2 --any 2 --all --least-water"),
        json!({"levels": [2], "count": 1, "litres": 2})
    );
    assert_eq!(run_search("2 --any 1 --all"), "");
}

#[test]
fn infeasible_puzzles_need_no_search() {
    let mut transcript = Transcript::default();
    const HUGE_POTS: &str = "18446744073709551614 18446744073709551612 18446744073709551610";
    for goal in [
        "--any 7",
        "--any 18446744073709551615",
        "--to _,18446744073709551614,_",
        "--to 2,4,6",
        "--from 4,0,0 --to 2,0,0 --pour-only",
    ] {
        assert_eq!(run_search(&format!("{HUGE_POTS} {goal}")), "impossible\n");
        transcript.record_text(goal, &run_search(&format!("{HUGE_POTS} {goal} --explain")));
    }
    for args in [
        "4 2 2 --from 3,0,0 --to 1,1,1",
        "0 3 5 --to 0,1,1",
        "7 4 5 --from 3,0,0 --any 1 --pour-only",
        "6 12 18 --from 1,0,0 --any 2",
    ] {
        transcript.record_text(args, &run_search(&format!("{args} --explain")));
    }
    assert_eq!(run_search(&format!("{HUGE_POTS} --any 2 --count")), "2\n");
    transcript.record("189 bits", run_pots(&format!("search {HUGE_POTS} --to 2,2,0"), "").code(2));
    insta::assert_snapshot!(transcript);
}

#[test]
fn bad_input_names_the_pot() {
    let mut transcript = Transcript::default();
    for args in [
        "search 8 5 3 --from 8,6,0 --any 4",
        "search 8 5 3 --from 8,0 --any 4",
        "search 8 5 3 --to 4,4,0,0",
        "search 8 5 3 --to 4,,0",
        "search 8 -5 3 --any 4",
        "search 8 5 3 --from _,0,0 --any 4",
        "search 1,000 5 --any 4",
        "search 10,000, 9,999 --any 4",
        "search 10,500, 9,999 --any 4",
        "search 10,000 --any 4",
        "search 10 000 --any 4",
        "search 8 5 3 --to 4,04,0",
        "search 8 5 3 --to 4 4 0",
        "search 3 5 --from 4,0,0 7 --any 2",
        "search 8 5 3 --from 8, 0, 0 --any 4",
        "search 8 5 3 --to 4,4,0 --pour-only",
        "search 8 5 --any 4,0",
        "search 8 5 3",
        "search 8 5 3 --any 4 --to 4,4,0",
        "8 5 3 4",
        "explain 8 5 3 4",
    ] {
        transcript.record(args, run_pots(args, "").code(2).stdout(""));
    }
    insta::assert_snapshot!(transcript);
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_stays_under_its_memory_limit() {
    for options in ["", "--least-water", "--all"] {
        for puzzle in [
            "997 998 999 --to 499,0,500",
            "99991 99989 99971 --to 49999,0,50000",
            "99999989 79999987 50000017 --any 1234567",
        ] {
            // The judge reports the peak, whatever the program prints. It searches only once,
            // because only the first puzzle has these numbers.
            let script = format!(
                "read p; [ \"$p\" = '1 2 0 0' ] && exec \"$0\" search {puzzle} {options} --memory 16"
            );
            let judged = crate::build_command(
                "judge --quick --problem boj14867 --memory 16 --timeout 60 -- sh -c",
            )
            .args([&script, crate::POTS])
            .output();
            let report = String::from_utf8(judged.unwrap().stdout).unwrap();
            assert!(
                report.contains("non-zero exit status: 2") && report.contains("every plan "),
                "{report}"
            );
        }
    }
}
