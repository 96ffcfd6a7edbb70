//! Helpers for text tables: styles, bars and column widths.

use std::fmt::Display;
use std::io::{self, Write};

use pots_common::text::elision::{self, Entry};

pub const SCREEN_WIDTH: usize = 80;
/// A longer table shows only `END_ROWS` at each end.
const MAX_ROWS: u128 = 60;
const END_ROWS: u128 = 20;

/// Each style displays as its opening escape sequence, and with `{:#}` as its closing one.
pub struct Palette {
    pub heading: &'static dyn Display,
    pub water: &'static dyn Display,
    pub goal: &'static dyn Display,
}

impl Palette {
    pub const PLAIN: Self = Self { heading: &"", water: &"", goal: &"" };

    pub fn write_title(&self, out: &mut impl Write, title: &str) -> io::Result<()> {
        writeln!(out, "{0}{1}{0:#}\n", self.heading, wrap_text(title))
    }
}

pub fn wrap_text(text: &str) -> String {
    textwrap::fill(text, SCREEN_WIDTH)
}

/// Returns the width of a column with `title` and numbers up to `largest`.
pub fn measure_column(title: &str, largest: impl Into<u128>) -> usize {
    largest.into().to_string().len().max(title.len())
}

/// Returns the width of the bar for `part`, if `whole` has `full_width`. Only 0 has width 0.
pub fn scale_bar(part: impl Into<u128>, whole: impl Into<u128>, full_width: usize) -> usize {
    match part.into() {
        0 => 0,
        part => ((part * full_width as u128 / whole.into()) as usize).max(1).min(full_width),
    }
}

/// How much of a long table is shown.
#[derive(Clone, Copy)]
pub enum RowLimit {
    All,
    /// Only the first and last rows. `full_output_flag` is the flag that shows the rest, if one
    /// does.
    Elided {
        full_output_flag: Option<&'static str>,
    },
}

/// Writes the rows of a table. `noun` names them, and `width` is the width of the first column.
pub fn write_rows<W: Write>(
    out: &mut W,
    row_count: u128,
    row_limit: RowLimit,
    (noun, width): (&str, usize),
    row: impl Fn(&mut W, u128) -> io::Result<()>,
) -> io::Result<()> {
    let (max_rows, option) = match row_limit {
        RowLimit::Elided { full_output_flag } if row_count > MAX_ROWS => {
            (2 * END_ROWS + 1, full_output_flag)
        }
        _ => (row_count, None),
    };
    for entry in elision::select_end_rows(row_count, max_rows) {
        match entry {
            Entry::Item(index) => row(out, index)?,
            Entry::Omitted(omitted_count) => {
                let advice = option.map(|option| format!(": {option} shows them"));
                writeln!(
                    out,
                    "{:>width$}  {omitted_count} more {noun}{}",
                    "...",
                    advice.unwrap_or_default()
                )?
            }
        }
    }
    Ok(())
}
