//! The shell commands that run a program on the quick set, and the log file that they write.
//!
//! For each run, the log has a line with `#run` and the test case, then the program's output, and
//! then a line with `#exit` and its status.

use pots_common::check::run_result::Termination;
use pots_common::problem::{InputFormat, Problem, TestCase};

/// Not `output.txt`, which many contest templates open with `freopen`.
const LOG_FILE: &str = "pots-runs.txt";
const RUN_MARKER: &str = "#run ";
const EXIT_MARKER: &str = "#exit ";
/// The label of the run on all test cases.
const ALL_CASES_LABEL: &str = "all";
/// What `sh` reports for a program that it cannot run, and for one that it cannot find.
const NOT_STARTED_STATUSES: [i64; 2] = [126, 127];

/// Bash ignores a Ctrl-C that the program catches, as Java does, so status 130 also stops the loop.
/// The function and the loop run in one subshell, with no pipeline around them, which `exit` ends.
pub fn format_sh_command(problem: &Problem, file: &str) -> String {
    let function = format!(
        r#"pots_run() {{ echo "{RUN_MARKER}$1"; shift; printf '%s\n' "$@" | ./program; s=$?; [ $s = 130 ] && exit; printf '\n{EXIT_MARKER}%s\n' $s; }}"#
    );
    let each_case = match problem.input_format {
        InputFormat::Counted => {
            r#"read -r n; while read -r a && read -r b && read -r c; do pots_run "$a $b $c" 1 $a $b $c; done"#
        }
        _ => r#"while read -r p; do pots_run "$p" "$p"; done"#,
    };
    let mut runs = format!("{{ {each_case}; }} < {file}");
    if problem.input_format != InputFormat::OneLine {
        runs += &format!(r#" && pots_run {ALL_CASES_LABEL} "$(cat {file})""#);
    }
    format!("({function}; {runs}) > {LOG_FILE}")
}

pub fn format_powershell_command(problem: &Problem, file: &str) -> String {
    // Under code page 65001, Windows PowerShell would put a byte order mark before the input.
    let disable_bom = "[Console]::InputEncoding = [Text.UTF8Encoding]::new()";
    // A program that does not start leaves the exit status unchanged, so reset it.
    let run = format!(
        r#"function pots_run($p) {{ "{RUN_MARKER}$p"; $global:LASTEXITCODE = $null; $input | .\program.exe; "{EXIT_MARKER}$LASTEXITCODE" }}"#
    );
    let read = format!("$lines = Get-Content {file} -ErrorAction Stop");
    let mut runs = match problem.input_format {
        InputFormat::Counted => String::from(
            r#"1..$lines[0] | ForEach-Object { $p = $lines[(3*$_-2)..(3*$_)]; @(1) + $p | pots_run "$p" }"#,
        ),
        _ => String::from("$lines | ForEach-Object { $_ | pots_run $_ }"),
    };
    if problem.input_format != InputFormat::OneLine {
        runs += &format!("; $lines | pots_run {ALL_CASES_LABEL}");
    }
    format!("{disable_bom}; & {{ {run}; {read}; {runs} }} > {LOG_FILE}")
}

/// Returns the test cases of each run that the shell commands start.
pub fn list_expected_runs<'a>(problem: &Problem, quick_set: &'a [TestCase]) -> Vec<&'a [TestCase]> {
    let shared_run = (problem.input_format != InputFormat::OneLine).then_some(quick_set);
    quick_set.chunks(1).chain(shared_run).collect()
}

pub struct Run<'a> {
    label: &'a str,
    pub output: &'a str,
    /// `None` if the log has no exit status for the run.
    pub termination: Option<Termination>,
}

impl Run<'_> {
    pub fn has_input(&self, test_cases: &[TestCase]) -> bool {
        match test_cases {
            [test_case] => self.label == test_case.to_string(),
            _ => self.label == ALL_CASES_LABEL,
        }
    }
}

/// Parses the runs in `text`. Returns `None` if it does not start with a run marker.
pub fn parse_log(text: &str) -> Option<Vec<Run<'_>>> {
    Some(text.strip_prefix(RUN_MARKER)?.split(&format!("\n{RUN_MARKER}")).map(parse_run).collect())
}

fn parse_run(text: &str) -> Run<'_> {
    let (text, status) = match text.rsplit_once(&format!("\n{EXIT_MARKER}")) {
        Some((text, status)) => (text, Some(status.lines().next().unwrap_or_default().trim())),
        None => (text, None),
    };
    let (label, output) = text.split_once('\n').unwrap_or((text, ""));
    let termination = status.map(|status| match status.parse() {
        Ok(0) => Termination::Success,
        Ok(status) if !NOT_STARTED_STATUSES.contains(&status) || !output.is_empty() => {
            Termination::ShellStatus(status)
        }
        _ => Termination::NotStarted,
    });
    Run { label: label.trim(), output, termination }
}
