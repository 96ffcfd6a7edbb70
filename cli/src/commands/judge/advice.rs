//! Advice for a command line that does not start the intended program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use pots_common::text::Excerpt;
use rustix::io::Errno;

use super::JudgeArgs;

/// For each language: its file extensions, build command and run command. FILE is replaced by the
/// file name, and CLASS by the file stem.
const LANGUAGES: [(&[&str], &str, &str); 7] = [
    (&["cpp", "cc", "cxx"], "g++ -O2 FILE -o solution && ", "./solution"),
    (&["c"], "gcc -O2 FILE -o solution && ", "./solution"),
    (&["rs"], "rustc -O FILE -o solution && ", "./solution"),
    (&["go"], "go build -o solution FILE && ", "./solution"),
    (&["java"], "javac -d . FILE && ", "java CLASS"),
    (&["py"], "", "python3 FILE"),
    (&["js"], "", "node FILE"),
];

/// Returns the arguments between `judge` and the program.
fn get_judge_options(command: &[OsString]) -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().skip(2).collect();
    arguments.truncate(arguments.len().saturating_sub(command.len()));
    arguments
}

/// Quotes `arguments` for a shell, with a space before each.
fn quote_arguments<'a>(arguments: impl IntoIterator<Item = &'a OsString>) -> String {
    let quote = |argument: &OsString| {
        format!(" {}", shlex::try_quote(&argument.to_string_lossy()).unwrap_or_default())
    };
    arguments.into_iter().map(quote).collect()
}

/// Rejects a `judge` option after the program, unless a `--` shows that it is the program's.
pub fn check_option_order(command: &[OsString]) -> Result<()> {
    let judge_command = JudgeArgs::augment_args(clap::Command::new("judge"));
    let is_judge_option = |argument: &OsString| {
        let argument = argument.to_string_lossy();
        let name = argument.strip_prefix("--").and_then(|argument| argument.split('=').next());
        name.is_some() && judge_command.get_arguments().any(|option| option.get_long() == name)
    };
    let options = get_judge_options(command);
    let has_dashes = options.iter().chain(command).any(|argument| argument == "--");
    if has_dashes {
        return Ok(());
    }
    let Some(index) = command.iter().position(is_judge_option) else { return Ok(()) };
    let (program, misplaced) = command.split_at(index);
    bail!(
        "{} appears after the program, but the options of `pots judge` go before it.\n\
         Try: pots judge{} --{}\n\
         If the option is meant for the program, put -- before the program's name.",
        misplaced[0].display(),
        quote_arguments(options.iter().chain(misplaced)),
        quote_arguments(program)
    )
}

/// Returns advice for a `command` that could not be started.
pub fn advise_on_spawn_error(command: &[OsString], error: &io::Error) -> Option<String> {
    let (program, arguments) = command.split_first()?;
    let path = Path::new(program);
    let name = program.to_str()?;
    let file = shlex::try_quote(name).ok()?;
    let options =
        quote_arguments(get_judge_options(command).iter().filter(|argument| *argument != "--"));
    let judge =
        |program: &str| format!("pots judge{options} -- {program}{}", quote_arguments(arguments));

    let extension = path.extension().unwrap_or_default();
    let is_known = |known: &[&str]| {
        known.iter().any(|known_extension| extension.eq_ignore_ascii_case(known_extension))
    };
    if !path.is_file() {
        name.contains(' ').then(|| "Write the command after -- with no quotes around it.".into())
    } else if let Some((_, build, run)) = LANGUAGES.iter().find(|(known, ..)| is_known(known)) {
        let class = shlex::try_quote(path.file_stem()?.to_str()?).ok()?;
        let run = match run.strip_suffix("CLASS") {
            Some(java) => format!("{java}{class}"),
            None => run.replace("FILE", &file),
        };
        Some(format!("That is source code. Try: {}{}", build.replace("FILE", &file), judge(&run)))
    } else if !name.contains('/') {
        let command = judge(&format!("./{file}"));
        Some(format!("A program in this directory needs ./ before it. Try: {command}"))
    } else {
        advise_on_file(path, &file, error)
    }
}

/// Returns advice for the existing file `path`, by the kind of `error`. `file` is its quoted name.
fn advise_on_file(path: &Path, file: &str, error: &io::Error) -> Option<String> {
    if error.kind() == io::ErrorKind::PermissionDenied {
        let is_executable = path.metadata().ok()?.permissions().mode() & 0o111 != 0;
        return (!is_executable)
            .then(|| format!("If it is a program, make it executable: chmod +x {file}"));
    }
    let mut first_line = Vec::new();
    BufReader::new(File::open(path).ok()?.take(256)).read_until(b'\n', &mut first_line).ok()?;
    let is_not_found = error.kind() == io::ErrorKind::NotFound;
    match first_line.strip_prefix(b"#!") {
        Some(line) if is_not_found && line.ends_with(b"\r\n") => {
            Some("Its #! line ends with CRLF. Save the script with LF line endings.".to_owned())
        }
        Some(line) if is_not_found => Some(format!(
            "The interpreter in its #! line was not found: {}",
            Excerpt::new(line.trim_ascii())
        )),
        None if error.raw_os_error() == Some(Errno::NOEXEC.raw_os_error()) => {
            Some("If it is a script, start it with a #! line, such as #!/bin/sh".to_owned())
        }
        _ => None,
    }
}
