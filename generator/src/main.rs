//! `pots-gen`: generates the table by breadth-first search (BFS), and checks table files.

mod bfs;
mod encode;
mod inspect;
mod table_file;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use pots_lookup::Table;
use pots_lookup::format::{CAPACITY_LIMIT, EMBEDDED_CAPACITY};

const DEFAULT_FILE: &str = "data/pots.bin";

/// Generate, verify and inspect lookup tables for the water jug puzzle
#[derive(Parser)]
#[command(name = "pots-gen", version)]
#[command(after_help = "Examples:\n  pots-gen generate\n  pots-gen verify data/pots.bin")]
enum Command {
    /// Run a breadth-first search for every pair of capacities, and write the table
    #[command(after_help = "Example:\n  pots-gen generate --max 20 --out small.bin")]
    Generate {
        /// The output file, replaced atomically [default: data/pots.bin, if N is 100]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// The largest capacity, at most 129
        #[arg(long, value_name = "N", default_value_t = EMBEDDED_CAPACITY, value_parser = parse_max_capacity)]
        max: u8,
    },
    /// Compare every plan in a table with a live breadth-first search
    #[command(after_help = "Exit 1 if a plan differs, 2 if the file is unreadable or corrupt.\n\n\
        Example:\n  pots-gen verify small.bin")]
    Verify {
        /// The table file
        #[arg(default_value = DEFAULT_FILE)]
        file: PathBuf,
    },
    /// Print a table's header, sizes, counts and a histogram of its step counts
    #[command(after_help = "Example:\n  pots-gen inspect small.bin")]
    Inspect {
        /// The table file
        #[arg(default_value = DEFAULT_FILE)]
        file: PathBuf,
    },
}

fn parse_max_capacity(text: &str) -> Result<u8, String> {
    let max = text.parse().ok().filter(|max| (1..=CAPACITY_LIMIT).contains(max));
    max.ok_or_else(|| format!("expected 1 to {CAPACITY_LIMIT}, the range of the table format"))
}

/// Runs `command`, and returns the text to print.
fn run_command(command: Command) -> Result<String> {
    match command {
        Command::Generate { out, max } => {
            ensure!(
                out.is_some() || max == EMBEDDED_CAPACITY,
                "--max {max} needs --out FILE: the library embeds {DEFAULT_FILE}, which must cover \
                 capacities up to {EMBEDDED_CAPACITY}"
            );
            let out = out.unwrap_or(DEFAULT_FILE.into());
            let bytes = table_file::serialize_table(max, &encode::build_payload(max)?)?;
            table_file::replace_file(&out, &bytes)
                .with_context(|| format!("cannot write {}", out.display()))?;
            Ok(format!("wrote {}: {} bytes\n", out.display(), bytes.len()))
        }
        Command::Verify { file } => run_on_table(file, |table, _| {
            let puzzle_count = verify::verify_table(table)?;
            Ok(format!("ok: all {puzzle_count} answers equal a live search\n"))
        }),
        Command::Inspect { file } => run_on_table(file, inspect::describe_table),
    }
}

fn run_on_table(path: PathBuf, action: impl Fn(Table, &[u8]) -> Result<String>) -> Result<String> {
    let bytes = table_file::read_table_file(&path)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let name = || path.display().to_string();
    action(Table::from_bytes(&bytes).with_context(name)?, &bytes).with_context(name)
}

fn print_report(report: String) -> Result<()> {
    match io::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

fn main() -> ExitCode {
    let Err(error) = run_command(Command::parse()).and_then(print_report) else {
        return ExitCode::SUCCESS;
    };
    let _ = writeln!(io::stderr(), "pots-gen: {error:#}");
    ExitCode::from(if error.is::<verify::MismatchError>() { 1 } else { 2 })
}
