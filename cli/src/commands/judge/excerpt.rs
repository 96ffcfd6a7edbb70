//! A titled excerpt in a report, elided around the relevant lines.

use std::io::{self, Write};

use pots_common::text::elision::{self, Entry};
use pots_common::text::format_line;

const MAX_LINE_CHARS: usize = 120;

/// The relevant lines.
pub enum Focus {
    /// The line at this index.
    Near(usize),
    /// The lines with these one-based numbers, which are annotated. One may be past the last line.
    Marked(Vec<u64>),
}

/// Writes `lines`, escaped, in at most `max_lines` lines.
pub fn write_excerpt(
    out: &mut impl Write,
    title: &str,
    lines: &[&[u8]],
    focus: Focus,
    max_lines: u128,
) -> io::Result<()> {
    if lines.is_empty() {
        return writeln!(out, "\n{title}: none");
    }
    writeln!(out, "\n{title}:")?;
    let (focus_indexes, marked) = match focus {
        Focus::Near(index) => (vec![index as u128], Vec::new()),
        Focus::Marked(numbers) => {
            (numbers.iter().map(|&number| u128::from(number - 1)).collect(), numbers)
        }
    };
    let len = marked.iter().fold(lines.len() as u64, |len, &number| len.max(number));
    for entry in elision::select_rows_around(len.into(), focus_indexes, max_lines) {
        let index = match entry {
            Entry::Item(index) => index as usize,
            Entry::Omitted(omitted_count) => {
                writeln!(out, "  ... {omitted_count} more")?;
                continue;
            }
        };
        let text = format_line(lines, index, MAX_LINE_CHARS);
        let number = index as u64 + 1;
        let annotation =
            if marked.contains(&number) { format!("  <- line {number}") } else { String::new() };
        writeln!(out, "  {text}{annotation}")?;
    }
    Ok(())
}
