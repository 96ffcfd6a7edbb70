//! Runs the program once per test case, on all cores.
//!
//! Workers take the test cases in order. After a failure they cancel the later ones but finish the
//! earlier ones, so the reported failure does not depend on timing.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use pots_common::problem::{Problem, TestCase};

use super::runner::{Failure, Runner};

/// If the default set is estimated to take longer than this, suggest `--quick`.
const SLOW_RUN_THRESHOLD: Duration = Duration::from_secs(15);

pub fn find_smallest_failure(
    runner: &Runner,
    problem: &Problem,
    cases: impl Iterator<Item = TestCase> + Send,
) -> Result<Option<Failure>> {
    let cases = Mutex::new(cases.enumerate());
    let first_failed = AtomicUsize::new(usize::MAX);
    let mention_quick = Once::new();
    let Runner { args, progress, .. } = runner;
    let run_worker = || {
        loop {
            let (index, test_case) = cases.lock().ok()?.next()?;
            let is_cancelled = || first_failed.load(Relaxed) < index;
            if is_cancelled() {
                return None;
            }
            let result = runner.try_run(problem, &[test_case], is_cancelled);
            let has_passed = matches!(result, Ok(None));
            if !has_passed {
                first_failed.fetch_min(index, Relaxed);
                return Some((index, result));
            }
            progress.inc(1);
            if !args.all && !args.quick && is_slow_run(progress) {
                let advice = "This will take a while. --quick runs a tenth of the puzzles.";
                mention_quick.call_once(|| progress.println(advice));
            }
        }
    };
    let core_count = thread::available_parallelism().map_or(1, usize::from);
    let failures = thread::scope(|scope| {
        let workers: Vec<_> = (0..core_count).map(|_| scope.spawn(run_worker)).collect();
        workers.into_iter().map(|worker| worker.join()).collect::<Result<Vec<_>, _>>()
    });
    let failures = failures.map_err(|_| anyhow!("a worker thread failed"))?;
    match failures.into_iter().flatten().min_by_key(|(index, _)| *index) {
        Some((_, result)) => result,
        None => Ok(None),
    }
}

fn is_slow_run(progress: &ProgressBar) -> bool {
    let fraction_done = progress.position() as f64 / progress.length().unwrap_or(1) as f64;
    // An estimate from the first second is unreliable.
    progress.elapsed().as_secs() > 0
        && progress.elapsed() > SLOW_RUN_THRESHOLD.mul_f64(fraction_done)
}
