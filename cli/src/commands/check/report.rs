//! The report file of testlib's checker convention.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::outcome::Outcome;

/// A report starts with one of these prefixes, which identify a file that may be overwritten.
const TEXT_START: &str = "pots check: ";
const XML_START: &str = r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = ""#;

/// The result is ASCII, so it is valid in the encoding that testlib declares.
fn format_xml(outcome: &Outcome) -> String {
    let escape = |char| match char {
        ' '..='~' if !"<>&\"".contains(char) => char.to_string(),
        _ if char.is_control() => ".".to_owned(),
        _ => format!("&#{};", u32::from(char)),
    };
    let text: String = outcome.message.chars().map(escape).collect();
    format!(r#"{XML_START}{}">{text}</result>"#, outcome.verdict.as_xml_outcome())
}

pub fn write_report(path: &Path, outcome: &Outcome, as_xml: bool) -> Result<()> {
    // A device or a pipe has no length, and must not be read.
    if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        let mut old_start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(XML_START.len() as u64).read_to_end(&mut old_start))
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            [TEXT_START, XML_START].iter().any(|start| old_start.starts_with(start.as_bytes())),
            "{} was not overwritten: the fourth file is the REPORT, which must be new, empty or an \
             earlier report",
            path.display()
        );
    }
    write_line(
        path,
        if as_xml { format_xml(outcome) } else { format!("{TEXT_START}{}", outcome.message) },
    )
}

pub fn write_line(path: &Path, line: String) -> Result<()> {
    fs::write(path, line + "\n").with_context(|| format!("cannot write {}", path.display()))
}
