//! `pots sample` and `pots search --input`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Write};

use pots_search::Goal;
use pots_test_support::Transcript;
use pots_test_support::reference_solver::ReferencePuzzle;
use serde_json::{Value, json};

use crate::streams::spawn_pots;
use crate::{get_stdout, run_pots};

fn parse_records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn find_reference_plan(record: &Value) -> Option<Vec<String>> {
    let get_list = |key: &str| serde_json::from_value(record[key].clone()).unwrap();
    let goal = Goal::Any(record["any"].as_u64().unwrap());
    let case = ReferencePuzzle {
        capacities: get_list("pots"),
        start: get_list("from"),
        goal,
        pour_only: record["pour_only"] == true,
    };
    case.find_shortest_plans()
        .into_iter()
        .find(|(levels, _)| case.is_goal(levels))
        .map(|(_, plan)| plan)
}

#[test]
fn sampled_puzzles_plans_and_grades_equal_the_reference_solver() {
    for (options, stratum_sizes) in [
        ("--steps 2..7 --pots 2..3", &[10; 6][..]),
        ("--steps 1..7 --pots 3..4 --pour-only", &[9, 9, 8, 9, 8, 9, 8]),
        ("--impossible", &[60]),
        ("--impossible --pour-only", &[60]),
    ] {
        let text = get_stdout(&format!("sample --size 60 --max 14 --seed 7 {options}"), "");
        assert_eq!(get_stdout("search --input -", &*text), text);
        let mut strata: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut puzzles = BTreeSet::new();
        let mut answers = String::new();
        let mut expected_verdicts = Vec::new();
        for (id, mut record) in (1..).zip(parse_records(&text)) {
            let plan = find_reference_plan(&record);
            let ops = record["steps"]
                .as_array()
                .map(|steps| Value::from_iter(steps.iter().map(|step| step["op"].clone())));
            assert_eq!((&record["id"], json!(ops)), (&json!(id), json!(plan)), "{record}");
            assert_eq!(record["count"], json!(plan.as_ref().map(Vec::len)), "{record}");

            let capacities: BTreeSet<u64> = serde_json::from_value(record["pots"].clone()).unwrap();
            assert_eq!(capacities.len(), record["pots"].as_array().unwrap().len(), "{record}");
            assert!(puzzles.insert((capacities.clone(), record["any"].as_u64())), "{record}");
            strata.entry(record["count"].as_u64()).or_default().push(capacities);

            let (answer, verdict) = match (plan, id % 3) {
                (None, 0) => (json!("impossible"), "best"),
                (None, _) => (json!("POUR(1,2)"), "wrong"),
                (Some(plan), 0) => (json!(plan), "best"),
                (Some(plan), 1) => (json!([&plan[..1], &plan].concat()), "valid"),
                (Some(_), _) => (json!("no solution"), "wrong"),
            };
            record["answer"] = answer;
            answers += &format!("{record}\n");
            expected_verdicts.push(verdict);
        }
        assert_eq!(Vec::from_iter(strata.values().map(Vec::len)), stratum_sizes, "{options}");
        assert!(
            strata.values().all(|sets| BTreeSet::from_iter(sets).len() * 2 > sets.len()),
            "{options}"
        );

        let process = run_pots("search --input -", answers).success();
        let grades = parse_records(str::from_utf8(&process.get_output().stdout).unwrap());
        assert_eq!(
            Vec::from_iter(grades.iter().map(|record| record["verdict"].as_str().unwrap())),
            expected_verdicts
        );
    }
}

#[test]
fn a_seed_gives_fixed_bytes_and_a_failed_sample_gives_none() {
    let mut transcript = Transcript::default();
    for options in [
        "--size 4 --pots 3..5 --steps 4..12 --seed 1 --count",
        "--size 2 --steps 2 --pour-only",
        "--size 6 --pots 2 --max 3 --steps 1 --count",
        "--size 7 --pots 2 --max 3 --steps 1",
        "--size 4 --pots 2 --steps 2..3",
        "--size 1 --pots 5 --max 4 --impossible",
        "--size 1 --pots 0..2 --impossible",
        "--size 1",
    ] {
        transcript.record(options, run_pots(&format!("sample {options}"), ""));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_record_keeps_its_keys_and_an_invalid_one_costs_only_itself() {
    let input = r#"loading the model
{"id":123456789012345678901234567890,"pots":[3,5],"any":2,"count":"stale","meta":{"x":[1.50, "\u00e9"]}}
{"pots":[3,5],"to":[null,2.0],"any":null,"from":[0,5],"pour_only":false,"answer":["pour B A"]}
{"id":"cut","pots":[3,
{"id":"a","Pots":[3,5],"any":2}
{"pots":[3,5],"any":2,"pour-only":true}
{"pots":[3,5],"any":2,"any":3}
{"pots":[3,5],"any":2,"to":[1,1]}
{"pots":[3,-5],"any":2}
{"pots":"3,5","any":2}
{"pots":[3,5],"any":2,"from":[4,0]}
{"pots":[3,5],"any":2,"pour_only":true}
{"pots":[3,5],"any":2,"answer":null}
{"pots":[1,1000000000],"any":500000000}
[1]
{"pots":[2,4],"any":1,"answer":"fill 2"}
"#;
    let mut transcript = Transcript::default();
    let process = run_pots("search --input -", input).code(2);
    let stdout = process.get_output().stdout.clone();
    transcript.record("records", process);
    run_pots("search --input -", format!("\u{feff}{}\r\n \r\n", input.replace('\n', "\r\n")))
        .stdout(stdout);
    let record = r#"{"pots":[3,5],"any":2,"answer":"2 8"}"#;
    transcript
        .record("options", run_pots("search --input - --count --least-water", record).success());
    for input in ["[{\"pots\":[3,5],\"any\":2}]", "{\n \"pots\": [3, 5]\n}", "pots,any\n3,4\n"] {
        transcript.record(input, run_pots("search --input -", input).code(2).stdout(""));
    }
    let long_line = format!("{{\"id\":1,\"x\":\"{}\"}}\n{record}", "x".repeat(64 << 20));
    transcript.record("long line", run_pots("search --input -", long_line).code(2));
    insta::assert_snapshot!(transcript);
}

#[test]
fn each_result_is_written_before_the_next_record_is_sent() {
    let mut child = spawn_pots("search --input - --count");
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for (text, count) in
        [("{\"pots\":[3,5],\"any\":4}\n\n{\"pots\"", 6), (":[3,5],\"any\":2}\r\n", 2)]
    {
        stdin.write_all(text.as_bytes()).unwrap();
        assert_eq!(parse_records(&lines.next().unwrap().unwrap())[0]["count"], count);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

/// A recipe is an `sh` code block in the manual, and the next code block is its output.
#[cfg(unix)]
#[test]
fn the_documented_recipes_print_their_documented_output() {
    let programs = std::path::Path::new(crate::POTS).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let has_python = std::process::Command::new("python3").arg("-V").output().is_ok();
    assert!(has_python || std::env::var_os("CI").is_none(), "CI must have python3");
    for page in ["problems", "teachers"] {
        let text = std::fs::read_to_string(format!("../docs/{page}.md")).unwrap();
        let recipes = Vec::from_iter(text.split("```sh\n").skip(1));
        assert!(recipes.len() >= 2, "{page}");
        for recipe in recipes {
            let blocks = Vec::from_iter(recipe.split("```"));
            if has_python || !blocks[0].contains("python3") {
                let mut shell = assert_cmd::Command::new("sh");
                shell.args(["-c", blocks[0]]).env("PATH", &path).current_dir("../docs/examples");
                shell.assert().stdout(blocks[2].strip_prefix("text\n").unwrap().to_owned());
            }
        }
    }
}
