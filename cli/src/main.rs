//! `pots`: solves, explains, checks and judges the water jug puzzle.

#![cfg_attr(not(unix), allow(dead_code, unused_imports, reason = "parts serve only `judge`"))]

mod args;
mod commands;
mod input;
mod options;
mod outcome;
mod output;
mod solver;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use pots_common::check::Verdict;

use crate::args::{Args, Command};
#[cfg(unix)]
use crate::commands::judge;
use crate::commands::{answer, check, explain, export, list, sample, search};

const BAD_INPUT_OR_USAGE: u8 = 2;

fn main() -> ExitCode {
    let args = match Args::parse_arguments() {
        Ok(args) => args,
        // A judge would interpret clap's exit code 2 as a verdict on the contestant.
        Err(error) if error.use_stderr() && args::is_checker_invocation() => {
            let _ = error.print();
            return Verdict::CannotJudge.to_testlib_exit_code().into();
        }
        Err(error) => error.exit(),
    };
    run_command(args).unwrap_or_else(|error| {
        output::write_stderr_line(format_args!("pots: {error:#}"));
        ExitCode::from(BAD_INPUT_OR_USAGE)
    })
}

fn run_command(args: Args) -> Result<ExitCode> {
    match &args.command {
        None => {
            if let Err(error) = answer::run_answer(&args.answer) {
                return Err(args.suggest_intent().map_or(error, anyhow::Error::msg));
            }
        }
        Some(Command::Explain(args)) => explain::run_explain(args)?,
        Some(Command::Search(args)) => return search::run_search(args),
        Some(Command::Sample(args)) => sample::run_sample(args)?,
        Some(Command::List(args)) => list::run_list(args)?,
        Some(Command::Check(args)) => return Ok(check::run_check(args)),
        #[cfg(unix)]
        Some(Command::Judge(args)) => return judge::run_judge(args),
        Some(Command::Export(args)) => export::run_export(args)?,
        Some(Command::Completions { shell }) => {
            // Generate into a buffer, because clap_complete panics on a failed write.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Args::command(), "pots", &mut script);
            output::with_stdout(|out| Ok(out.write_all(&script)?))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
