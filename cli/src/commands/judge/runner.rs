//! Gives a program one input, and judges the run.

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use pots_common::check::judge_output::{self, Rejection};
use pots_common::check::run_result::Termination;
use pots_common::input::decode_text;
use pots_common::problem::{OutputFormat, Problem, TestCase};

use super::memory::MemoryLimit;
use super::process::{self, Limits, Run};
use super::signals::Signals;
use super::{JudgeArgs, advice};

/// The timeout of a run with many test cases is at most this multiple, because most are small.
const MAX_TIMEOUT_FACTOR: usize = 10;

pub struct Failure {
    pub test_cases: Vec<TestCase>,
    pub run: Run,
    /// `None` if the output is correct, and only the termination was abnormal.
    pub rejection: Option<Rejection>,
}

pub struct Runner<'a> {
    pub args: &'a JudgeArgs,
    memory: MemoryLimit,
    signals: Signals,
    pub progress: ProgressBar,
}

impl<'a> Runner<'a> {
    pub fn new(args: &'a JudgeArgs, case_count: usize) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} puzzles, {eta} left")?;
        let progress = ProgressBar::new(case_count as u64).with_style(style);
        Ok(Self {
            args,
            memory: MemoryLimit::new(args.memory)?,
            signals: Signals::register_handlers()?,
            progress,
        })
    }

    pub fn finish(&self) -> Result<()> {
        self.progress.finish_and_clear();
        Ok(self.signals.handle_pending_signal()?)
    }

    /// Returns `None` if the run passes or is cancelled.
    pub fn try_run(
        &self,
        problem: &Problem,
        test_cases: &[TestCase],
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Option<Failure>> {
        let input = problem.format_input_lines(test_cases).join("\n") + "\n";
        let (program, args) = self.args.command.split_first().context("no program given")?;
        let limits = self.compute_limits(problem, test_cases.len());
        let run = loop {
            self.signals.handle_pending_signal()?;
            let is_interrupted = || is_cancelled() || self.signals.is_pending();
            let run = self.signals.defer_signals(|| {
                process::run_process((program, args), &input, &limits, is_interrupted)
            });
            match run {
                Ok(Some(run)) => break run,
                Ok(None) if is_cancelled() => return Ok(None),
                Ok(None) => {}
                Err(error) => {
                    let advice = advice::advise_on_spawn_error(&self.args.command, &error)
                        .map(|advice| format!("\n{advice}"));
                    return Err(anyhow!(
                        "cannot run {}: {error}{}",
                        program.display(),
                        advice.unwrap_or_default()
                    ));
                }
            }
        };
        let rejection = match run.termination {
            // The output of this run was discarded.
            Termination::TooMuchMemory(_) => None,
            _ => judge_output::check_output(
                problem,
                test_cases.iter().copied(),
                decode_text(&run.stdout[..]),
            ),
        };
        if rejection.is_none() && run.termination == Termination::Success {
            return Ok(None);
        }
        Ok(Some(Failure { test_cases: test_cases.to_vec(), run, rejection }))
    }

    fn compute_limits(&self, problem: &Problem, case_count: usize) -> Limits<'_> {
        // Each limit is far above the size of a correct output.
        let output_bytes = match problem.output_format {
            OutputFormat::Count => 64 << 10,
            OutputFormat::ShortestPlan => 1 << 20,
            OutputFormat::AnyPlan { .. } => 64 << 20,
        };
        let timeout = self.args.timeout.saturating_mul(case_count.min(MAX_TIMEOUT_FACTOR) as u32);
        Limits { timeout, output_bytes, memory: &self.memory }
    }
}
