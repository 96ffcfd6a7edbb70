//! `pots export`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::assert::{Assert, OutputAssertExt};
use pots_test_support::Transcript;
use pots_test_support::seed_rngs;
use pots_test_support::two_pot_solver::ReferenceBfs;

use crate::build_command;
use crate::streams::write_until_closed;

fn run_export(judge: &str, directory: &Path) -> Assert {
    build_command(&format!("export {judge}")).arg(directory).assert()
}

/// Returns every file below `directory`, by relative path.
fn read_files(directory: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in directory.read_dir().unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            files.extend(
                read_files(&path)
                    .into_iter()
                    .map(|(inner, text)| (format!("{name}/{inner}"), text)),
            );
        } else {
            files.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    files
}

fn format_reference_answer([a, b, c]: [u64; 3]) -> String {
    let Some(path) = ReferenceBfs::new(a, b).find_path(c) else { return "impossible\n".to_owned() };
    path.iter().fold(format!("{}\n", path.len()), |text, (op, _)| text + op + "\n")
}

#[test]
fn each_export_has_correct_tests_and_its_checker() {
    for (judge, sample, extension, checker) in [
        ("kattis", "data/sample/001.in", ".ans", "output_validators/checker/checker.cpp"),
        ("testlib", "001.in", ".out", "checker.cpp"),
        ("hustoj", "001.in", ".out", "spj.cc"),
    ] {
        let [parent, empty] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        run_export(judge, &parent.path().join("new/pots")).success();
        run_export(judge, empty.path()).success();
        let files = read_files(empty.path());
        assert!(files == self::read_files(&parent.path().join("new/pots")));
        assert_eq!(parent.path().read_dir().unwrap().count(), 1);

        assert_eq!(files[sample], "3 5 4\n");
        assert!(files[checker].contains(&format!("JUDGE = {};", judge.to_uppercase())));
        let inputs: Vec<_> = files.iter().filter(|(name, _)| name.ends_with(".in")).collect();
        assert_eq!(inputs.len(), 98);
        for (name, input) in inputs {
            let numbers: Vec<u64> =
                input.split_whitespace().map(|token| token.parse().unwrap()).collect();
            assert_eq!(
                files[&name.replace(".in", extension)],
                format_reference_answer(numbers.try_into().unwrap())
            );
        }
    }
}

#[test]
fn each_judge_finds_the_files_that_it_imports() {
    let exported = |judge| {
        let directory = tempfile::tempdir().unwrap();
        run_export(judge, directory.path()).success();
        read_files(directory.path())
    };
    let testlib = exported("testlib");
    assert!(testlib["init.yml"].contains("type: testlib"));
    for number in testlib.keys().filter_map(|name| name.strip_suffix(".in")) {
        assert!(testlib["init.yml"].contains(&format!("{{in: {number}.in, out: {number}.out, ")));
    }
    let kattis = exported("kattis");
    assert!(kattis["domjudge-problem.ini"].starts_with("timelimit = "));
    let (html, tex) = (&kattis["problem.html"], &kattis["problem_statement/problem.en.tex"]);
    assert!(html.contains(crate::SAMPLE_ANSWER) && html.contains("<code>POUR(1,2)</code>"));
    assert!(tex.contains(r"\texttt{POUR(1,2)}") && !tex.contains(['<', '&']), "{tex}");
}

#[test]
fn an_invalid_path_leaves_no_files() {
    let directory = tempfile::tempdir().unwrap();
    let mut paths = vec![format!("new/{}", "x".repeat(300))];
    // Windows normalizes `..` before it accesses any directory, so this path is valid there.
    if cfg!(unix) {
        paths.push("new/../../pots".to_owned());
    }
    for path in paths {
        run_export("testlib", &directory.path().join(path)).code(2);
        assert_eq!(directory.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_non_empty_directory_is_not_modified() {
    let mut transcript = Transcript::default();
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("001.in"), "mine").unwrap();
    for path in [".", "001.in"] {
        transcript.record(
            path,
            build_command("export testlib").arg(path).current_dir(&directory).assert().code(2),
        );
    }
    run_export("testlib", &directory.path().join("001.in/below")).code(2);
    assert_eq!(read_files(directory.path()), [("001.in".to_owned(), "mine".to_owned())].into());
    insta::assert_snapshot!(transcript);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_nothing() {
    let directory = tempfile::tempdir().unwrap();
    for target in [".", "new/pots"] {
        let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" export kattis \"$1\"";
        Command::new("sh")
            .args(["-c", script, crate::POTS, target])
            .current_dir(&directory)
            .assert()
            .code(2);
        assert_eq!(directory.path().read_dir().unwrap().count(), 0);
    }
}

/// Returns a correct answer, possibly the other plan of a tie, with up to two mutations and any
/// whitespace.
fn generate_output(rng: &mut fastrand::Rng, [a, b, c]: [u64; 3]) -> String {
    const TOKENS: &str = "FILL(1) FILL(2) DROP(1) DROP(2) POUR(1,2) POUR(2,1) impossible Impossible \
                         0 1 2 02 +2 -1 99999999999999999999999 fill(1) POUR(1, FILL(1)x é";
    let mirror = |char| match char {
        '1' => '2',
        '2' => '1',
        other => other,
    };
    let mirrored = rng.bool();
    let correct = format_reference_answer(if mirrored { [b, a, c] } else { [a, b, c] });
    let mut tokens: Vec<String> = correct.lines().map(str::to_owned).collect();
    tokens[1..]
        .iter_mut()
        .filter(|_| mirrored)
        .for_each(|op| *op = op.chars().map(mirror).collect());
    for _ in 0..rng.usize(..3) {
        let token = rng.choice(TOKENS.split(' ').collect::<Vec<_>>()).unwrap().to_owned();
        let index = rng.usize(..=tokens.len());
        match rng.u8(..5) {
            0 => tokens.truncate(index),
            1 if index < tokens.len() => tokens[index] = token,
            2 if index < tokens.len() => drop(tokens.remove(index)),
            3 if !tokens.is_empty() => tokens[0] = (tokens.len() - 1).to_string(),
            _ => tokens.insert(index, token),
        }
    }
    // Steps that are numbered, or followed by a level.
    let has_numbers = rng.u8(..10) == 0;
    for token in tokens.iter_mut().filter(|_| has_numbers) {
        *token =
            [format!("1 {token}"), format!("{token} 5"), token.clone()][rng.usize(..3)].clone();
    }
    let separator = rng.choice(["\n", "\r\n", " ", "\r", " \n\n\t", "\x0b"]).unwrap();
    [
        rng.choice(["", "", "\u{feff}", separator]).unwrap(),
        &tokens.join(separator),
        rng.choice(["", separator]).unwrap(),
    ]
    .concat()
}

#[test]
#[ignore = "needs a C++ compiler; .ci/run runs it"]
fn the_exported_checkers_give_the_verdicts_of_pots_check() {
    let directory = tempfile::tempdir().unwrap();
    let run = |mut command: Command| {
        let output = File::open(directory.path().join("out")).unwrap();
        command
            .current_dir(&directory)
            .stdin(output)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .code()
            .unwrap()
    };
    let checker = |judge: &str, args: [&str; 3]| {
        let mut checker = Command::new(directory.path().join(judge).join("checker"));
        checker.args(args);
        run(checker)
    };
    for judge in ["testlib", "hustoj", "kattis"] {
        let package = directory.path().join(judge);
        run_export(judge, &package).success();
        let source = read_files(&package)
            .into_keys()
            .find(|name| name.ends_with(".cpp") || name == "spj.cc")
            .unwrap();
        let flags =
            ["-std=c++11", "-Wall", "-Wextra", "-Werror", "-D_GLIBCXX_ASSERTIONS", "-o", "checker"];
        Command::new("c++").args(flags).arg(source).current_dir(package).assert().success();
    }
    let mut verdict_counts = [0; 3];
    for mut rng in seed_rngs(3000) {
        let max = rng.choice([4, 12, 100]).unwrap();
        let (a, b) = (rng.u64(1..=max), rng.u64(1..=max));
        let puzzle @ [_, _, c] = [a, b, rng.u64(1..=a.max(b))];
        let output = generate_output(&mut rng, puzzle);
        for (name, text) in [
            ("in", &format!("{a} {b} {c}\n")),
            ("out", &output),
            ("ans", &format_reference_answer(puzzle)),
        ] {
            fs::write(directory.path().join(name), text).unwrap();
        }
        let verdict = run(build_command("check in out ans"));
        let swapped = run(build_command("check in ans out"));
        assert_eq!(
            [
                checker("testlib", ["in", "out", "ans"]),
                checker("hustoj", ["in", "ans", "out"]),
                checker("kattis", ["in", "ans", "."]),
                checker("testlib", ["in", "ans", "out"])
            ],
            [verdict, verdict.min(1), if verdict == 0 { 42 } else { 43 }, swapped],
            "{puzzle:?} {output:?}"
        );
        verdict_counts[verdict as usize] += 1;
    }
    assert!(verdict_counts.iter().all(|&count| count > 500), "{verdict_counts:?}");

    let start = |judge: &str, args: [&str; 3]| {
        let mut checker = Command::new(directory.path().join(judge).join("checker"));
        checker.args(args).current_dir(&directory).stdin(Stdio::piped()).stdout(Stdio::piped());
        checker.stderr(Stdio::null()).spawn().unwrap()
    };
    write_until_closed(start("kattis", ["in", "ans", "."]), "", "\n").assert().code(43);
    let infinite = write_until_closed(start("testlib", ["in", "/dev/stdin", "ans"]), "", " \n");
    infinite.assert().code(2).stdout("expected a count, found \"too-much-whitespace\"");
}
