//! `pots judge`, on the solver in `examples/student.rs` and on shell scripts.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
#[cfg(target_os = "linux")]
use std::{thread, time::Duration};

use assert_cmd::assert::{Assert, OutputAssertExt};
use pots_test_support::Transcript;
#[cfg(target_os = "linux")]
use rustix::process::{Pid, Signal, kill_process};

use crate::{POTS, build_command, run_pots};

static STUDENT: LazyLock<String> = LazyLock::new(|| compile_program("examples/student.rs"));
static CONTESTANT: LazyLock<String> =
    LazyLock::new(|| compile_program("tests/programs/contestant.rs"));
#[cfg(target_os = "linux")]
static MEMORY_CONSUMER: LazyLock<String> =
    LazyLock::new(|| compile_program("tests/programs/memory_consumer.rs"));

/// Compiled here, because Cargo builds examples for some test commands only.
fn compile_program(source: &str) -> String {
    let name = Path::new(source).file_stem().unwrap().to_str().unwrap();
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    // Compile in a separate directory, in case the test runner starts one process per test.
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", source, "--out-dir"]).arg(directory.path());
    rustc.assert().success();
    fs::rename(directory.path().join(name), &program).unwrap();
    program
}

/// Returns the report of a failed run, which must fit on a screen and end with `pots explain`.
fn get_report(options: &str, program: &[&str]) -> String {
    let report =
        String::from_utf8(run_judge(options, program).code(1).get_output().stdout.clone()).unwrap();
    assert!(report.lines().count() <= 60, "{report}");
    assert!(report.lines().last().unwrap().starts_with("  pots explain "), "{report}");
    report
}

/// Asserts that the report starts with `FAILED on {start}`, and appends the report to `transcript`
/// without the parts that differ between machines: paths, and the program's standard error.
fn record_report(
    transcript: &mut Transcript,
    options: &str,
    program: &[&str],
    start: &str,
) -> String {
    let report = get_report(options, program);
    assert!(report.starts_with(&format!("FAILED on {start}")), "{program:?}\n{report}");
    let normalize =
        |text: &str| text.replace(POTS, "pots").replace(env!("CARGO_TARGET_TMPDIR"), ".");
    let blocks =
        report.split_inclusive("\n\n").filter(|block| !block.starts_with("The end of your"));
    let label = normalize(&format!("{options} -- {}", program.join(" ")));
    transcript.record_text(label, &normalize(&String::from_iter(blocks)));
    report
}

fn run_judge(options: &str, program: &[&str]) -> Assert {
    build_command(&format!("judge {options} --")).args(program).assert()
}

/// Polls `condition` for up to 20 seconds.
#[cfg(target_os = "linux")]
fn wait_until(condition: impl Fn() -> bool) {
    assert!((0..2000).any(|_| condition() || {
        thread::sleep(Duration::from_millis(10));
        false
    }));
}

/// A killed process can linger as a zombie, where nothing adopts orphans.
#[cfg(target_os = "linux")]
fn assert_all_terminated(pid_file: &Path) {
    let pids = fs::read_to_string(pid_file).unwrap();
    assert!(!pids.is_empty());
    for pid in pids.split_whitespace() {
        wait_until(|| {
            fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |stat| stat.contains(") Z "))
        });
    }
}

#[test]
fn correct_solvers_pass() {
    run_judge("", &[&STUDENT, "other-ties"]).success().stdout("ok: all 1320 puzzles passed\n");
    for program in [POTS, &STUDENT] {
        run_judge("--quick", &[program]).success().stdout("ok: all 98 puzzles passed\n");
    }
}

#[test]
fn the_quick_set_detects_each_bug_on_its_smallest_puzzle() {
    let mut transcript = Transcript::default();
    for (bug, puzzle) in [
        ("one-way", "3 1 2"),
        ("stack", "1 2 1"),
        ("first-pot-only", "1 2 2"),
        ("short-path", "64 77 19"),
        ("nearly-enough-path", "99 100 50"),
        ("small-queue", "99 100 50"),
        ("small-array", "1 100 1"),
        ("few-columns", "1 100 1"),
        ("few-rows", "100 1 1"),
        ("joined-key", "29 10 2"),
        ("hang", "2 2 1"),
    ] {
        let report = record_report(
            &mut transcript,
            "--quick --timeout 2",
            &[&STUDENT, bug],
            &format!("{puzzle}: "),
        );
        assert_eq!(report.contains("index out of bounds"), report.contains("exit status: 101"));
    }
    record_report(&mut transcript, "--all", &[&STUDENT, "one-way"], "3 1 2: ");
    insta::assert_snapshot!(transcript);
}

#[test]
fn extra_steps_and_steps_for_an_impossible_puzzle_are_shown() {
    let mut transcript = Transcript::default();
    let too_many = "\"$0\"; echo 'DROP(1)'";
    record_report(&mut transcript, "", &["sh", "-c", too_many, POTS], "1 1 1: ");
    let never_impossible = "\"$0\" | sed 's/impossible/1 FILL(2)/'";
    record_report(&mut transcript, "", &["sh", "-c", never_impossible, POTS], "2 2 1: ");
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_long_plan_is_elided_around_its_mistake() {
    let mut transcript = Transcript::default();
    let script = "\"$0\" | sed '122s/.*/POUR(2,1)/;123s/.*/POUR(2,1)/'; seq 1000 >&2";
    record_report(&mut transcript, "--quick", &["sh", "-c", script, POTS], "");
    insta::assert_snapshot!(transcript);
}

#[test]
fn each_problem_accepts_a_correct_program_and_rejects_mutants() {
    let mut transcript = Transcript::default();
    for problem in ["pour1", "uva571", "boj14867"] {
        let options = format!("--quick --problem {problem}");
        run_judge(&options, &[&CONTESTANT, problem]).success();
        run_judge(&options, &[POTS, "--problem", problem]).success();
    }
    for (problem, bug, start) in [
        ("pour1", "wrong-jug", "1 2 2: "),
        ("pour1", "short-count", "39997 40000 20000: "),
        ("pour1", "short-array", "556 1015 254: "),
        ("pour1", "stale", ""),
        ("pour1", "first-case", ""),
        ("uva571", "wrong-jug", "1 1 1: "),
        ("uva571", "short-array", "159 905 345: "),
        ("uva571", "stale", ""),
        ("boj14867", "wrong-jug", "1 2 0 1: "),
        ("boj14867", "short-count", "83077 85096 83077 78597: "),
        ("boj14867", "short-array", "455 923 329 329: "),
    ] {
        let options = format!("--quick --problem {problem}");
        let report = record_report(&mut transcript, &options, &[&CONTESTANT, problem, bug], start);
        if start.is_empty() {
            let input = report.split("\n\n").find(|block| block.starts_with("Input:")).unwrap();
            assert_eq!(
                input.lines().count(),
                if problem == "pour1" { 8 } else { 3 },
                "two puzzles: {report}"
            );
        }
    }
    transcript.record("--all", run_pots("judge --all --problem pour1 -- true", "").code(2));
    insta::assert_snapshot!(transcript);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_judged_by_the_peak_of_the_largest_process() {
    let mut transcript = Transcript::default();
    assert_memory_verdicts(&mut transcript, 1);
    insta::assert_snapshot!(transcript);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_memory_verdict_is_the_same_ten_times_in_a_row() {
    assert_memory_verdicts(&mut Transcript::default(), 10);
}

#[cfg(target_os = "linux")]
fn assert_memory_verdicts(transcript: &mut Transcript, repetitions: usize) {
    for (mode, mib) in
        [("briefly", 32), ("forever", 100), ("worker", 100), ("infinite-worker", 100)]
    {
        let options = format!("--quick --memory {mib} --timeout 60");
        let start = format!("1 1 1: too much memory: over {mib} MiB");
        let first = record_report(transcript, &options, &[&MEMORY_CONSUMER, mode, POTS], &start);
        assert!(
            (1..repetitions)
                .all(|_| get_report(&options, &[&MEMORY_CONSUMER, mode, POTS]) == first),
            "{mode}"
        );
    }
    for _ in 0..repetitions {
        run_judge("--quick --memory 100", &[&MEMORY_CONSUMER, "forks", POTS]).success();
    }
    run_judge("--quick --memory 100", &[&MEMORY_CONSUMER, "untouched", POTS]).success();
    for mode in ["briefly", "forever"] {
        let below_a_shell = ["sh", "-c", "\"$@\"; true", "sh", &MEMORY_CONSUMER, mode, POTS];
        record_report(transcript, "--all --memory 32 --timeout 60", &below_a_shell, "1 1 1: ");
    }
}

#[test]
fn a_program_has_the_limit_on_open_files_that_the_judge_was_given() {
    let program =
        "read p; [ \"$p\" = '1 1 1' ] && sleep 0.2; [ $(ulimit -n) = 200 ] && exec \"$0\" $p";
    let script = "ulimit -S -n 200; exec \"$0\" judge --quick -- sh -c \"$1\" \"$0\"";
    Command::new("sh").args(["-c", script, POTS, program]).assert().success();
}

#[test]
fn any_goal_can_be_judged_alone_or_on_top_of_a_problem() {
    let mut transcript = Transcript::default();
    for (problem, goals) in
        [("poj3414", "total both"), ("pour1", "both"), ("uva571", "pot1"), ("boj14867", "either")]
    {
        for goal in goals.split(' ') {
            let options = ["--problem", problem, "--goal", goal];
            run_judge(&format!("--quick {}", options.join(" ")), &[&[POTS][..], &options].concat())
                .success();
        }
    }
    record_report(&mut transcript, "--quick --goal pot2", &[POTS], "1 1 1: wrong answer");
    run_judge("--quick --problem ZOJ1005 --goal either", &[&CONTESTANT, "uva571", "wrong-jug"])
        .success();
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_program_for_another_judge_gets_the_problem_name() {
    let mut transcript = Transcript::default();
    for program in [["uva571", ""], ["uva571", "wrong-jug"], ["pour1", ""], ["boj14867", ""]] {
        record_report(
            &mut transcript,
            "--quick",
            &[&CONTESTANT, program[0], program[1]],
            "1 1 1: ",
        );
    }
    record_report(&mut transcript, "--quick", &["echo", "1"], "1 1 1: ");
    insta::assert_snapshot!(transcript);
}

#[test]
fn an_option_after_the_program_is_refused_unless_it_is_the_programs() {
    let mut transcript = Transcript::default();
    let args = "judge --quick ./sol x --problem uva571";
    transcript.record(args, run_pots(args, "").code(2));
    build_command("judge --quick").args([POTS, "--input", "-"]).assert().success();
    insta::assert_snapshot!(transcript);
}

#[test]
fn common_usage_errors_get_advice() {
    let mut transcript = Transcript::default();
    let directory = tempfile::tempdir().unwrap();
    for name in ["main.cpp", "main.py", "solution"] {
        fs::write(directory.path().join(name), "").unwrap();
    }
    for (name, text) in
        [("crlf", "#!/bin/sh\r\necho\r\n"), ("unknown", "#!/no/such/shell\n"), ("bare", "echo\n")]
    {
        // A child process writes the file, so that no other thread's child inherits it open for
        // writing.
        let script = "printf %s \"$1\" > \"$0\"; chmod +x \"$0\"";
        Command::new("sh")
            .args(["-c", script, name, text])
            .current_dir(&directory)
            .assert()
            .success();
    }
    for program in [
        "./crlf",
        "./unknown",
        "./bare",
        "main.cpp",
        "./main.py",
        "solution",
        "./solution",
        "python3 main.py",
    ] {
        transcript.record(
            program,
            build_command("judge --").arg(program).current_dir(&directory).assert().code(2),
        );
    }
    let args = "judge --problem pour1 --quick main.py -v";
    transcript.record(args, build_command(args).current_dir(&directory).assert());
    record_report(&mut transcript, "", &["true"], "1 1 1: wrong output format");
    insta::assert_snapshot!(transcript);
}

#[test]
fn the_freopen_hint_needs_empty_output_on_the_first_run() {
    let mut transcript = Transcript::default();
    for (script, start) in [
        ("kill -SEGV $$", "1 1 1: crash"),
        ("exit 2", "1 1 1: non-zero"),
        ("read a b c; [ $a$b = 22 ] && kill -SEGV $$; \"$0\" $a $b $c", "2 2 1: crash"),
        ("\"$0\" | grep -v impossible; true", "2 2 1: wrong output"),
    ] {
        let report = record_report(&mut transcript, "--quick", &["sh", "-c", script, POTS], start);
        assert!(!report.contains("freopen"), "{report}");
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn the_documented_report_is_current() {
    let directory = Path::new(&*STUDENT).parent().unwrap();
    let output =
        build_command("judge -- ./student one-way").current_dir(directory).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        report.len() > 100 && fs::read_to_string("../docs/students.md").unwrap().contains(&report),
        "{report}"
    );
}

#[test]
fn abnormal_termination_fails_even_after_a_correct_answer() {
    let mut transcript = Transcript::default();
    for (termination, cause) in [
        ("exit 7", "non-zero exit status: 7"),
        ("kill -SEGV $$", "crash: signal: 11 (SIGSEGV)"),
        ("yes ''", "too much output"),
        ("yes >&2", "timeout"),
        ("exec >&- 2>&-; sleep 600", "timeout"),
    ] {
        let script = format!("\"$0\"; {termination}");
        let report = get_report("--timeout 1", &["sh", "-c", &script, POTS]);
        assert!(report.starts_with(&format!("FAILED on 1 1 1: {cause}")), "{report}");
        assert!(!report.contains("One correct answer"), "{report}");
        transcript.record_text(
            termination,
            &report[report.find("Verdict:").unwrap()..].replace(POTS, "pots"),
        );
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn the_earliest_failure_is_reported_even_if_slower() {
    let script = "read puzzle; [ \"$puzzle\" = '1 1 1' ] && sleep 0.3; echo no";
    assert!(get_report("", &["sh", "-c", script]).starts_with("FAILED on 1 1 1"));
}

#[test]
fn the_report_shows_text_as_text_and_its_command_repeats_the_run() {
    let program = ["sh", "-c", "printf '%s\\033[2J\\n' \"$0\"; seq 100000 >&2", "it's $HOME; *"];
    let report = get_report("", &program);
    insta::assert_snapshot!(report);
    assert!(report.len() < 1000 && !report.contains('\x1b'), "{report}");
    let repeat = report.lines().find(|line| line.starts_with("  echo 1 1 1 | ")).unwrap();
    Command::new("sh").args(["-c", repeat]).assert().stdout("it's $HOME; *\x1b[2J\n");
}

#[test]
fn bad_usage_is_exit_2() {
    let mut transcript = Transcript::default();
    for args in
        ["judge -- ./missing", "judge", "judge --timeout 0 -- true", "judge --timeout nan -- check"]
    {
        transcript.record(args, run_pots(args, "").code(2));
    }
    insta::assert_snapshot!(transcript);
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_keeps_the_pipe_open_is_killed() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let script = "sleep 600 & echo $! >> \"$0\"; echo 1; echo 'FILL(1)'";
    let report = get_report("", &["sh", "-c", script, pids.path().to_str().unwrap()]);
    assert!(report.starts_with("FAILED on 1 2 2: wrong"), "{report}");
    assert_all_terminated(pids.path());
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_leaves_no_process() {
    use std::os::unix::process::ExitStatusExt;
    for signal in [Signal::INT, Signal::TERM] {
        let pids = tempfile::NamedTempFile::new().unwrap();
        let script = "trap '' INT TERM; sleep 600 & echo $$ $! >> \"$0\"; wait";
        let mut judge = build_command("judge --timeout 600 -- sh -c")
            .arg(script)
            .arg(pids.path())
            .spawn()
            .unwrap();
        wait_until(|| fs::metadata(&pids).unwrap().len() > 0);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_all_terminated(pids.path());
    }
}

/// Judges a correct program that records its process ID and is slow on the first test case.
#[cfg(target_os = "linux")]
fn spawn_slow_start(judge: &mut Command, pids: &Path) -> std::process::Child {
    let script = "read p; [ \"$p\" = '1 1 1' ] && echo $$ >> \"$0\" && sleep 0.5; exec \"$1\" $p";
    judge
        .args(["judge", "--quick", "--timeout", "2", "--", "sh", "-c", script])
        .arg(pids)
        .arg(POTS);
    let child = judge.stdout(std::process::Stdio::piped()).spawn().unwrap();
    wait_until(|| fs::metadata(pids).unwrap().len() > 0);
    child
}

#[cfg(target_os = "linux")]
#[test]
fn suspended_time_does_not_count_towards_the_timeout() {
    let runs = [Signal::TSTP, Signal::STOP].map(|signal| {
        let pids = tempfile::NamedTempFile::new().unwrap();
        let judge = spawn_slow_start(&mut build_command(""), pids.path());
        kill_process(Pid::from_child(&judge), signal).unwrap();
        wait_until(|| {
            fs::read_to_string(format!("/proc/{}/stat", judge.id())).unwrap().contains(") T ")
        });
        (judge, pids)
    });
    thread::sleep(Duration::from_millis(2200));
    for (judge, _pids) in runs {
        kill_process(Pid::from_child(&judge), Signal::CONT).unwrap();
        judge.wait_with_output().unwrap().assert().success();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_nohup_a_hangup_is_ignored() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let judge = spawn_slow_start(Command::new("nohup").arg(POTS), pids.path());
    kill_process(Pid::from_child(&judge), Signal::HUP).unwrap();
    judge.wait_with_output().unwrap().assert().success();
}
