//! Determines what a `#` means: a comment, a spreadsheet error value such as `#N/A`, or text.

use super::COLUMN_NAMES;
use super::error::LineError;
use super::field_splitter::{Cell, Row, WHITESPACE, split_tokens};
use super::number::{is_like_number, parse_integer};
use crate::text::Excerpt;

/// The fast path stops at a line that contains this byte.
pub const COMMENT_BYTE: u8 = b'#';

/// Returns the index of the first `#` outside quotes.
fn find_hash(text: &str) -> Option<usize> {
    let mut is_quoted = false;
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            COMMENT_BYTE if !is_quoted => return Some(index),
            _ => {}
        }
    }
    None
}

fn strip_comment(text: &str) -> &str {
    &text[..find_hash(text).unwrap_or(text.len())]
}

/// A `#` starts a comment if it is followed by a space, or only by column names.
fn is_unambiguous_comment(line: &str) -> bool {
    let is_name = |token: &str| COLUMN_NAMES.iter().any(|name| token.eq_ignore_ascii_case(name));
    let text = line.trim_start_matches(' ').strip_prefix('#');
    text.is_some_and(|text| {
        text.starts_with(' ')
            || text.starts_with(char::is_alphabetic) && split_tokens(text).all(is_name)
    })
}

/// A spreadsheet writes a token such as `#N/A` or `####` instead of a number that it cannot show.
/// It never writes `#3`, which starts a commented-out row.
fn is_error_value(cell: &str) -> bool {
    let token = cell.strip_prefix('#').unwrap_or_default();
    token.starts_with(|char: char| !char.is_numeric()) && !token.contains(char::is_whitespace)
}

fn is_number_or_error_value(cell: &str) -> bool {
    is_like_number(cell) || is_error_value(cell)
}

/// Returns the only token of `line`, if it is an uppercase error value such as `#REF!`. In a column
/// with one puzzle per cell, it replaces a puzzle.
fn find_standalone_error_value(line: &str) -> Option<&str> {
    let mut tokens = split_tokens(line);
    let token = tokens.next()?;
    let is_uppercase = token.contains(char::is_uppercase) && !token.contains(char::is_lowercase);
    let is_standalone =
        is_error_value(token) && !token.starts_with("##") && tokens.next().is_none();
    (is_standalone && is_uppercase).then_some(token)
}

/// Fails if `line` consists of one error value.
pub fn reject_error_value(line: &str) -> Result<(), LineError> {
    find_standalone_error_value(line).map_or(Ok(()), |token| Err(create_error_value_error(token)))
}

fn create_error_value_error(cell: &str) -> LineError {
    LineError::SpreadsheetErrorValue(Excerpt::new(cell.as_bytes()))
}

/// Parses a cell that must be an integer.
#[inline]
pub fn parse_cell(cell: &str) -> Result<u64, LineError> {
    parse_integer(cell).map_err(|error| {
        if is_error_value(cell) { create_error_value_error(cell) } else { LineError::Number(error) }
    })
}

/// A line at the start of an input, where the layout is not yet known.
pub enum LeadingLine<'a> {
    /// The text after the `#`.
    Comment(&'a str),
    /// A row of numbers, valid or not, and error values, without its trailing comment.
    Row(&'a str),
    /// Any other text, without its trailing comment.
    Text(&'a str),
}

impl<'a> LeadingLine<'a> {
    /// Returns the text outside the comment.
    pub fn as_data(&self) -> &'a str {
        match self {
            Self::Comment(_) => "",
            Self::Row(text) | Self::Text(text) => text,
        }
    }
}

/// Returns whether `line` is an error value followed by numbers, as in `#N/A 5`.
pub fn is_partial_row_with_error_value(line: &str) -> bool {
    let first = split_tokens(line).next().unwrap_or_default();
    let is_from_spreadsheet = first.starts_with("##") || first.contains(['/', '!', '?']);
    is_from_spreadsheet
        && split_tokens(line).all(is_number_or_error_value)
        && split_tokens(line).any(is_like_number)
}

pub fn classify_leading_line(line: &str, arity: usize) -> LeadingLine<'_> {
    let is_row_like =
        split_tokens(line).count() >= arity && split_tokens(line).all(is_number_or_error_value);
    if is_row_like || find_standalone_error_value(line).is_some() {
        // A comment can start only after the first `arity` numbers.
        let leading_count = split_tokens(strip_comment(line)).count();
        return LeadingLine::Row(if leading_count < arity { line } else { strip_comment(line) });
    }
    let text = strip_comment(line);
    if split_tokens(text).next().is_some() {
        LeadingLine::Text(text)
    } else {
        LeadingLine::Comment(line[text.len()..].trim_start_matches('#'))
    }
}

/// Returns the parts of `line` that may be a header, in the order in which to try them.
pub fn list_header_candidates(line: &str) -> Vec<&str> {
    // Spreadsheets name a column of row numbers `#`, directly followed by the separator.
    let starts_with_cell = ["#,", "#;", "#\t"].iter().any(|start| line.starts_with(start));
    if starts_with_hash(line) && !starts_with_cell {
        return Vec::new();
    }
    let Some((start, _)) = line.split_once(" # ") else { return vec![line] };
    let is_in_quotes = !start.matches('"').count().is_multiple_of(2);
    if is_in_quotes || start.trim_end().ends_with([',', ';']) {
        vec![line]
    } else if start.contains(char::is_numeric) {
        // This may be an invalid row, whose comment must not make it a header.
        vec![start]
    } else {
        vec![start, line]
    }
}

fn starts_with_hash(line: &str) -> bool {
    line.trim_start_matches(' ').starts_with('#')
}

/// Returns a line of numbers without its comment.
///
/// If `allows_partial_puzzle`, a line may contain part of a puzzle, so its token count cannot
/// reveal an error value.
pub fn strip_numbers_comment(
    line: &str,
    arity: usize,
    allows_partial_puzzle: bool,
) -> Result<&str, LineError> {
    let Some(hash_index) = find_hash(line) else { return Ok(line) };
    reject_error_value(line)?;
    let token_count = split_tokens(line).count();
    let is_standalone_note = token_count == 1 && line.contains(char::is_alphabetic);
    let is_row_like = split_tokens(line).all(is_number_or_error_value)
        && (token_count.is_multiple_of(arity) || allows_partial_puzzle)
        && !is_standalone_note;
    match split_tokens(line).find(|token| is_error_value(token)) {
        Some(token) if is_row_like => Err(create_error_value_error(token)),
        _ => Ok(&line[..hash_index]),
    }
}

/// Removes any comment from `row`. If the whole line is a comment, no cell remains. `columns` are
/// the indexes of the cells that are parsed.
pub fn strip_row_comment(
    line: &str,
    row: &mut Row,
    separator: char,
    columns: &[usize],
) -> Result<(), LineError> {
    if !line.contains('#') {
        return Ok(());
    }
    reject_error_value(line)?;
    if is_unambiguous_comment(line) || is_comment_without_space(row, separator, columns)? {
        *row = Row { cells: Vec::new(), has_open_quote: false };
        return Ok(());
    }
    // Other columns may contain any text, so a comment starts only after the last number.
    let last = columns.iter().copied().max().unwrap_or(0);
    for index in last..row.cells.len() {
        let cell = row.cells[index].raw;
        if find_hash(cell).is_none() || (index == last && is_error_value(cell)) {
            continue;
        }
        row.cells.truncate(index);
        if separator != WHITESPACE || !cell.starts_with('#') {
            row.cells.push(Cell::from_unquoted(strip_comment(cell)));
        }
        row.has_open_quote = false;
        break;
    }
    Ok(())
}

/// A line whose first non-empty cell starts with `#` is a comment, unless it looks like a row.
fn is_comment_without_space(
    row: &Row,
    separator: char,
    columns: &[usize],
) -> Result<bool, LineError> {
    let Some(first) = row.cells.iter().position(|cell| !cell.text.is_empty()) else {
        return Ok(false);
    };
    let start = row.cells[first].raw;
    if !start.starts_with('#') {
        return Ok(false);
    }
    let is_label = !columns.contains(&first);
    let named: Option<Vec<&str>> =
        columns.iter().map(|&index| Some(row.cells.get(index)?.text)).collect();
    let is_row_like = match named {
        None => false,
        // Prose also contains spaces, so with that separator every named cell must be a number.
        Some(cells) if separator == WHITESPACE => cells.into_iter().all(is_number_or_error_value),
        Some(cells) if is_label => cells.into_iter().any(is_number_or_error_value),
        Some(cells) => cells.into_iter().any(is_error_value),
    };
    if is_row_like && is_label && first == 0 {
        return Err(LineError::LabelOrComment(Excerpt::new(start.as_bytes())));
    }
    Ok(!is_row_like)
}
