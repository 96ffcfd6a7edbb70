//! Behaviour when standard input is a terminal.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::build_command;

#[test]
fn interactive_input_is_answered_without_buffering() {
    let mut master = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let terminal = File::open(OsStr::from_bytes(ptsname(&master, []).unwrap().as_bytes())).unwrap();
    let mut pots = build_command("--count");
    let mut child =
        pots.stdin(terminal).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (typed, answer) in [("3\n5\n4\n", "6"), ("3 5 1\n", "4")] {
        master.write_all(typed.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    master.write_all(b"\x04").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.ends_with(b"--help.\nThe puzzle 3 5 4:\n"),
        "{output:?}"
    );
}
