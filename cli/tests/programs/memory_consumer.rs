//! Answers through `pots`, whose path is the second argument. On the puzzle 1 1 1 it also allocates
//! memory in the mode that the first argument selects.

use std::hint::black_box;
use std::process::{Command, exit};
use std::thread;
use std::time::Duration;

unsafe extern "C" {
    fn fork() -> i32;
    fn syscall(number: i64, code: i32) -> i64;
}

/// The number of Linux's `exit` system call, which terminates only the calling thread.
const EXIT_THREAD: i64 = if cfg!(target_arch = "x86_64") { 60 } else { 93 };
const FOREVER: u64 = 600_000;

fn retain_memory(bytes: Vec<u8>, milliseconds: u64) {
    black_box(&bytes);
    thread::sleep(Duration::from_millis(milliseconds));
}

fn allocate_resident(mib: usize) -> Vec<u8> {
    black_box(vec![1; mib << 20])
}

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let puzzle = std::io::read_to_string(std::io::stdin()).unwrap();
    Command::new(&args[2]).args(puzzle.split_whitespace()).status().unwrap();
    match args[1].as_str() {
        _ if puzzle != "1 1 1\n" => {}
        "briefly" => retain_memory(allocate_resident(48), 0),
        "forever" => retain_memory(allocate_resident(300), FOREVER),
        "untouched" => retain_memory(vec![0; 300 << 20], 150),
        "forks" => {
            let bytes = allocate_resident(30);
            let is_child = (0..4).any(|_| unsafe { fork() } == 0);
            retain_memory(bytes, if is_child { FOREVER } else { 150 });
        }
        worker => {
            let milliseconds = if worker == "worker" { 0 } else { FOREVER };
            thread::spawn(move || {
                retain_memory(allocate_resident(400), milliseconds);
                exit(0);
            });
            unsafe { syscall(EXIT_THREAD, 0) };
        }
    }
}
