//! The command line. Each subcommand's arguments are defined in its own module.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use pots_common::text::Excerpt;

#[cfg(unix)]
use crate::commands::judge;
use crate::commands::{answer, check, explain, export, list, sample, search};

/// Optimal plans for the water jug puzzle (POJ 3414)
///
/// Two pots have capacities of A and B litres and start empty. Fill, empty and pour them until one
/// holds exactly C litres. With no puzzle given, pots solves each puzzle on standard input.
#[derive(Parser)]
#[command(name = "pots", version)]
#[command(override_usage = "\
pots [--problem NAME] [--goal GOAL | --first POT] [--count] [--json]
            [A B C | --input FILE]
       pots COMMAND")]
#[command(after_help = "\
Examples:
  pots 3 5 4
  pots --count --input puzzles.csv
  pots --goal pot1 4 3 2
  pots --problem pour1 < input.txt
  pots list --steps 196 | pots --json")]
pub struct Args {
    #[command(flatten)]
    pub answer: answer::AnswerArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)] // Builds only the subcommand that is used, for a quicker start.
pub enum Command {
    /// Show the steps with their levels, and why no plan is shorter
    #[command(override_usage = "\
pots explain [--goal GOAL | --first POT] A B C [--all | --svg]
       pots explain A B [--all]")]
    #[command(after_help = "\
Examples:
  pots explain 3 5 4
  pots explain 3 5 4 --svg > pots.svg
  pots explain 7 11")]
    Explain(explain::ExplainArgs),
    /// Solve a puzzle with any number of pots, from any levels
    #[command(override_usage = "\
pots search CAPACITY... (--any C | --to LEVELS) [--from LEVELS] [OPTIONS]
       pots search --input FILE [OPTIONS]")]
    #[command(after_help = "\
Exit with --check: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL (it cannot be judged).

Examples:
  pots search 6 10 15 --any 7
  pots search 6 10 15 --any 7 --check mine.txt
  pots search 8 5 3 --from 8,0,0 --to 4,4,0 --pour-only --explain
  pots search 5 3 --to 4,_ --least-water
  pots search --input answers.jsonl")]
    Search(search::SearchArgs),
    /// Draw a seeded data set of puzzles with their optimal plans, as JSON Lines
    #[command(after_help = "\
Examples:
  pots sample --size 2000 --pots 3..5 --steps 4..12 --seed 1
  pots sample --size 100 --impossible")]
    Sample(sample::SampleArgs),
    /// List two-pot puzzles, to pick exercises by difficulty or to make test data
    #[command(after_help = "\
Examples:
  pots list --max 10 --steps 6..8
  pots list --max 6 --impossible")]
    List(list::ListArgs),
    /// Check a program's output: any optimal plan is accepted
    #[command(override_usage = "\
pots check [--problem NAME] [--goal GOAL]
                  INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       pots check --kattis INPUT ANSWER FEEDBACK_DIR [FLAGS]... < OUTPUT")]
    #[command(after_help = "\
Exit: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL (it cannot be judged).
With --kattis: 42 accepted, 43 rejected, 3 cannot judge.

Examples:
  pots check puzzles.txt mine.txt
  pots check --kattis 1.in 1.ans feedback/ < mine.txt")]
    Check(check::CheckArgs),
    /// Run a program on many puzzles, and show the smallest that it gets wrong
    #[cfg(unix)]
    #[command(after_help = "\
Exit: 0 all passed, 1 a puzzle failed, 2 the program cannot be started.

Examples:
  pots judge -- ./solution
  pots judge --quick -- python3 solution.py
  pots judge --problem uva571 -- java Main")]
    Judge(judge::JudgeArgs),
    /// Write POJ 3414 as a problem for a judge: tests, and a checker in C++
    #[command(after_help = "Examples:\n  pots export kattis pots\n  pots export testlib tests")]
    Export(export::ExportArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(pots completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Args {
    /// Like `try_parse`, but rejects the top-level options before a subcommand.
    pub fn parse_arguments() -> Result<Self, clap::Error> {
        let mut command = Self::command();
        let matches = command
            .try_get_matches_from_mut(std::env::args_os())
            .map_err(explain_command_as_flag)?;
        let is_given = |arg: &&clap::Arg| {
            matches.ids().any(|id| id == arg.get_id())
                && matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        if let Some(name) = matches.subcommand_name()
            && let Some(arg) = command.get_arguments().find(is_given)
        {
            let message =
                format!("'{arg}' cannot be used with '{name}' after it: a subcommand comes first");
            return Err(Self::command().error(ErrorKind::ArgumentConflict, message));
        }
        Self::from_arg_matches(&matches)
    }

    /// If the first argument is not a number, suggests what was probably meant.
    pub fn suggest_intent(&self) -> Option<String> {
        let argument =
            self.answer.puzzle.first().filter(|argument| argument.parse::<f64>().is_err())?;
        let path = Path::new(argument);
        let excerpt = Excerpt::new(argument.as_bytes());
        let command = Self::command();
        let names = command.get_subcommands().map(clap::Command::get_name);
        let nearest = names
            .map(|name| (strsim::damerau_levenshtein(name, &argument.to_lowercase()), name))
            .min();
        let has_extension = path
            .extension()
            .and_then(|text| text.to_str())
            .is_some_and(|text| text.chars().all(char::is_alphabetic));
        if path.is_file() || has_extension || argument == "-" {
            Some(format!(
                "{excerpt} is not a number: to read puzzles from a file, put --input before it"
            ))
        } else {
            let (_, name) = nearest.filter(|&(distance, _)| distance <= 2)?;
            Some(format!("{excerpt} is not a number or a command: did you mean `pots {name}`?"))
        }
    }
}

/// Replaces `error` if it rejects a flag such as `--explain` that names a subcommand.
fn explain_command_as_flag(error: clap::Error) -> clap::Error {
    let mut command = Args::command();
    let arguments = Vec::from_iter(
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()),
    );
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let is_subcommand = |name: &&str| command.find_subcommand(name).is_some();
    let has_subcommand = arguments.iter().any(|argument| is_subcommand(&argument.as_str()));
    let Some(name) = flag.strip_prefix("--").filter(is_subcommand).filter(|_| !has_subcommand)
    else {
        return error;
    };
    let mut suggestion = vec!["pots", name];
    suggestion.extend(arguments.iter().map(String::as_str).filter(|&argument| argument != flag));
    let needs_no_quotes =
        suggestion.concat().chars().all(|char| char.is_ascii_alphanumeric() || char == '-');
    if name != "explain" || !needs_no_quotes || Args::try_parse_from(&suggestion).is_err() {
        suggestion.splice(2.., ["--help"]);
    }
    command.error(
        ErrorKind::UnknownArgument,
        format!("'{name}' is a command, not a flag. Try: {}", suggestion.join(" ")),
    )
}

/// Returns whether an invalid command line invokes `check` or `search --check`.
pub fn is_checker_invocation() -> bool {
    let command = Args::command();
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let subcommand = arguments.iter().find_map(|argument| command.find_subcommand(argument));
    let is_check =
        |argument: &OsString| argument.to_string_lossy().split('=').next() == Some("--check");
    match subcommand.map(clap::Command::get_name) {
        Some("check") => true,
        Some("search") => arguments.iter().any(is_check),
        _ => false,
    }
}
