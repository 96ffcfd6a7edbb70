//! Times `pots search` against a baseline on 200 seeded random puzzles with a level for each pot.
//!
//! Usage: `random-puzzles SEED POTS BASELINE`. Both programs get the arguments of `pots`. A puzzle
//! is skipped if the baseline fails on it. Needs `timeout` from GNU coreutils.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use fastrand::Rng;

const PUZZLE_COUNT: usize = 200;
const TIMEOUT_SECONDS: &str = "10";
const TIMEOUT_STATUS: i32 = 124;
/// For 3 to 10 pots. A BFS of all states then takes a few seconds at most.
const MAX_CAPACITIES: [u64; 8] = [2000, 150, 50, 24, 14, 10, 7, 6];
/// A baseline that takes longer than this many seconds is slow.
const SLOW_SECONDS: f64 = 0.1;

struct Measurement {
    pot_count: usize,
    baseline_seconds: f64,
    speedup: f64,
}

/// Returns the pot count and the arguments of a puzzle.
fn generate_puzzle(rng: &mut Rng) -> (usize, String) {
    let pot_count = rng.usize(3..=10);
    let max_capacity = MAX_CAPACITIES[pot_count - 3];
    // Nearly equal capacities give long plans.
    let spread = if rng.u8(..4) == 0 { pot_count as u64 } else { max_capacity };
    let min_capacity = max_capacity.saturating_sub(spread).max(2);
    let capacities = Vec::from_iter((0..pot_count).map(|_| rng.u64(min_capacity..=max_capacity)));
    let draw_level = |&capacity: &u64| match rng.u8(..10) {
        0 | 1 => 0,
        2 => capacity,
        _ => rng.u64(1..capacity),
    };
    let mut goal = Vec::from_iter(capacities.iter().map(draw_level));
    goal[rng.usize(..pot_count)] = 0;

    let mut flags = String::new();
    // Pour-only puzzles supply the impossible ones that need a search.
    if rng.u8(..5) == 0 {
        let mut volume: u64 = goal.iter().sum();
        let take_level = |&capacity: &u64| {
            let level = volume.min(capacity);
            volume -= level;
            level.to_string()
        };
        let start = Vec::from_iter(capacities.iter().map(take_level));
        flags = format!(" --pour-only --from {}", start.join(","));
    }
    let wildcard_percent = if rng.u8(..3) == 0 { 30 } else { 0 };
    let format_level =
        |level: &u64| if rng.u8(..100) < wildcard_percent { "_".into() } else { level.to_string() };
    let goal = Vec::from_iter(goal.iter().map(format_level)).join(",");
    let capacities = Vec::from_iter(capacities.iter().map(u64::to_string)).join(" ");
    (pot_count, format!("search {capacities} --to {goal}{flags} --count"))
}

/// Returns the time of the fastest run in seconds, and the output unless the program timed out.
/// Returns `None` if the program failed.
fn time_program(program: &str, arguments: &str) -> Option<(f64, Option<String>)> {
    let mut fastest_seconds = f64::MAX;
    let first_start = Instant::now();
    loop {
        let start = Instant::now();
        let mut command = Command::new("timeout");
        let output = command.args([TIMEOUT_SECONDS, program]).args(arguments.split(' ')).output();
        fastest_seconds = fastest_seconds.min(start.elapsed().as_secs_f64());
        let output = output.ok()?;
        if output.status.code() == Some(TIMEOUT_STATUS) {
            return Some((fastest_seconds, None));
        }
        if !output.status.success() {
            return None;
        }
        if first_start.elapsed().as_secs_f64() > SLOW_SECONDS {
            return Some((fastest_seconds, String::from_utf8(output.stdout).ok()));
        }
    }
}

fn print_summary<'a>(name: &str, measurements: impl Iterator<Item = &'a Measurement>) {
    let speedups = Vec::from_iter(measurements.map(|measurement| measurement.speedup));
    let count = speedups.len();
    let mean = (speedups.iter().map(|speedup| speedup.ln()).sum::<f64>() / count as f64).exp();
    let worst = speedups.into_iter().fold(f64::INFINITY, f64::min);
    println!("{name}: {count} puzzles, geometric mean {mean:.2}x, worst {worst:.2}x");
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, seed, pots, baseline] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: random-puzzles SEED POTS BASELINE".into());
    };
    let mut rng = Rng::with_seed(seed.parse()?);
    let mut measurements = Vec::new();
    for _ in 0..PUZZLE_COUNT {
        let (pot_count, arguments) = generate_puzzle(&mut rng);
        let Some((baseline_seconds, expected)) = time_program(baseline, &arguments) else {
            continue;
        };
        let (seconds, answer) =
            time_program(pots, &arguments).ok_or(format!("{pots} failed on: {arguments}"))?;
        if expected.is_some() && answer != expected {
            return Err(format!("expected {expected:?}, found {answer:?} on: {arguments}").into());
        }
        let speedup = baseline_seconds / seconds;
        let answer = answer.as_deref().unwrap_or("timeout").trim();
        println!(
            "{seconds:8.4} s {baseline_seconds:8.4} s {speedup:8.2}x {answer:>10} {arguments}"
        );
        measurements.push(Measurement { pot_count, baseline_seconds, speedup });
    }
    let slow = measurements.iter().filter(|entry| entry.baseline_seconds > SLOW_SECONDS);
    print_summary("all", measurements.iter());
    print_summary("slow baseline", slow.clone());
    print_summary("slow baseline, 6 or more pots", slow.filter(|entry| entry.pot_count >= 6));
    Ok(())
}
