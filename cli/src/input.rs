//! Reads puzzles from arguments, a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::{LazyLock, mpsc};
use std::thread;

use anyhow::{Result, anyhow, bail};
use pots_common::input::list_parser;
use pots_common::input::{self, InputError, InputOptions, PuzzleReader};
use pots_common::problem::{GoalKind, Problem};
use pots_common::text::join_items;

use crate::output;

/// After a batch with this many numbers, the input is large enough to read on a second thread.
const MIN_READ_AHEAD_NUMBERS: usize = 3000;
const BATCHES_AHEAD: usize = 4;

/// Parses the numbers of one puzzle from `arguments`.
pub fn parse_arguments(arguments: &[String], goal_kind: GoalKind) -> Result<Vec<u64>> {
    let line = arguments.join(" ");
    let cause = match input::parse_puzzle_line(&line, goal_kind.get_arity()) {
        Ok(numbers) => return Ok(numbers),
        Err(cause) => cause,
    };
    let numbers = list_parser::parse_amounts(&line).unwrap_or_default();
    if let [pots @ .., c] = &numbers[..]
        && goal_kind == GoalKind::Either
        && (3..=pots_search::Puzzle::MAX_POTS).contains(&pots.len())
    {
        let command = format!("pots search {} --any {c}", join_items(pots, " "));
        let mut advice = format!("For {} pots, try: {command}", pots.len());
        if numbers.len() == GoalKind::Both.get_arity() {
            advice += "\nFor a level in each of two pots, use --goal both.";
        }
        bail!("{cause}.\n{advice}");
    }
    Err(cause.into())
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn is_interactive(path: &Path) -> bool {
    is_stdin(path) && io::stdin().is_terminal()
}

/// Opens a file, or standard input for `-`.
pub fn open_input(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Returns the numbers of the puzzles in `path`, one batch per read.
pub fn read_batches(
    path: &Path,
    problem: &Problem,
) -> Result<impl Iterator<Item = Result<Vec<u64>>> + Send + use<>> {
    let name =
        if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() };
    // Neither error is an `io::Error`, which the caller would report as a failed write.
    let describe = move |error| match error {
        InputError::Unreadable(cause) => anyhow!("cannot read {name}: {cause}"),
        InputError::Line(..) => anyhow!("{name}, {error}"),
    };
    let options =
        InputOptions { is_interactive: is_interactive(path), ..problem.to_input_options() };
    let file = open_input(path).map_err(|cause| describe(cause.into()))?;
    let mut reader = PuzzleReader::new(input::decode_text(file), options).map_err(&describe)?;
    Ok(std::iter::from_fn(move || {
        let batch = reader.next()?.map_err(&describe);
        if let Ok(numbers) = &batch
            && options.is_interactive
            && reader.spans_several_lines()
        {
            for puzzle in numbers.chunks(options.arity) {
                output::write_stderr_line(format_args!("The puzzle {}:", join_items(puzzle, " ")));
            }
        }
        Some(batch)
    }))
}

/// Calls `process_batch` on each batch in order. After a large batch, a second thread reads the
/// rest and runs `prepare` on them.
pub fn read_ahead<T: Send + 'static>(
    mut batches: impl Iterator<Item = Result<Vec<u64>>> + Send + 'static,
    prepare: impl Fn(&[u64]) -> T + Send + 'static,
    mut process_batch: impl FnMut(&[u64], Option<T>) -> Result<()>,
) -> Result<()> {
    while let Some(batch) = batches.next() {
        let numbers = batch?;
        process_batch(&numbers, None)?;
        if numbers.len() >= MIN_READ_AHEAD_NUMBERS && has_second_core() {
            return read_on_second_core(batches, prepare, process_batch);
        }
    }
    Ok(())
}

fn has_second_core() -> bool {
    static IS_MULTICORE: LazyLock<bool> = LazyLock::new(|| {
        thread::available_parallelism().is_ok_and(|core_count| core_count.get() > 1)
    });
    *IS_MULTICORE
}

fn read_on_second_core<T: Send + 'static>(
    batches: impl Iterator<Item = Result<Vec<u64>>> + Send + 'static,
    prepare: impl Fn(&[u64]) -> T + Send + 'static,
    mut process_batch: impl FnMut(&[u64], Option<T>) -> Result<()>,
) -> Result<()> {
    let (sender, receiver) = mpsc::sync_channel(BATCHES_AHEAD);
    let mut prepared = batches.map(move |batch| batch.map(|numbers| (prepare(&numbers), numbers)));
    // Not joined: if `process_batch` fails, this thread may be blocked on input that never arrives.
    thread::Builder::new()
        .spawn(move || prepared.try_for_each(|batch| sender.send(batch)))
        .map_err(|error| anyhow!("cannot start a thread: {error}"))?;
    for batch in receiver {
        let (prepared, numbers) = batch?;
        process_batch(&numbers, Some(prepared))?;
    }
    Ok(())
}
