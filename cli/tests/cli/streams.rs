//! Pipes that are slow, infinite, closed or full.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Output, Stdio};

use assert_cmd::assert::OutputAssertExt;
use pots_test_support::Transcript;

use crate::{HUGE, build_command};

pub fn spawn_pots(args: &str) -> Child {
    let mut command = build_command(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Writes `start` to `child`, and then `repeated` until the child closes its standard input.
pub fn write_until_closed(mut child: Child, start: &str, repeated: &str) -> Output {
    let (mut stdin, block) = (child.stdin.take().unwrap(), repeated.repeat(1000));
    stdin.write_all(start.as_bytes()).unwrap();
    while stdin.write_all(block.as_bytes()).is_ok() {}
    child.wait_with_output().unwrap()
}

#[test]
fn each_answer_comes_before_the_next_line_is_sent() {
    let mut transcript = Transcript::default();
    let mut child = spawn_pots("--count");
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for (line, answer) in
        [("3 5 4\n", "6"), ("3\n5\n1\r", "4"), ("\n6 9 5\n2 ", "impossible"), ("0 2\n", "1")]
    {
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    stdin.write_all(b"x\n").unwrap();
    transcript.record("x", child.wait_with_output().unwrap().assert());
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_pause_does_not_flush_ambiguous_input() {
    let mut child = spawn_pots("--count");
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"1\n5\n2\n3\n2\n3\n").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    stdin.write_all(b"4\n").unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
}

#[test]
fn infinite_invalid_input_is_rejected() {
    let mut transcript = Transcript::default();
    for repeated in ["1", "title\n", "\n", "1\n"] {
        transcript
            .record(repeated, write_until_closed(spawn_pots(""), "", repeated).assert().code(2));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let infinite =
        ["--no-limit ", "--no-limit --json ", "explain --all "].map(|args| args.to_owned() + HUGE);
    for args in infinite.iter().map(String::as_str).chain([
        "list --max 1000000",
        "list --max 100000 --impossible",
        "list --max 9999999 --steps 6",
    ]) {
        let mut child = spawn_pots(args);
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    let mut transcript = Transcript::default();
    use std::fs::File;
    for args in
        ["3 5 4", &format!("--no-limit {HUGE}"), "list", "explain 3 5 4", "completions bash"]
    {
        for sink in [File::create("/dev/full"), File::open("/dev/null")] {
            transcript.record(args, build_command(args).stdout(sink.unwrap()).assert().code(2));
        }
    }
    insta::assert_snapshot!(transcript);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_input() {
    let puzzles = crate::get_stdout("list", "");
    let mut child = build_command("").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let peak_kib_after = |repetitions| {
        (0..repetitions)
            .for_each(|_| child.stdin.as_ref().unwrap().write_all(puzzles.as_bytes()).unwrap());
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mut tokens = status.split_whitespace().skip_while(|&token| token != "VmHWM:");
        tokens.nth(1).unwrap().parse::<u64>().unwrap()
    };
    let (once, ten_times) = (peak_kib_after(1), peak_kib_after(9));
    // The number of batches queued between the two threads varies.
    assert!(ten_times < once + 4096, "{once} KiB, then {ten_times} KiB");
    assert!(child.wait().unwrap().success());
}
