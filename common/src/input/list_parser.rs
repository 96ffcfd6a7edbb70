//! Parses lists with one amount per pot, and builds a puzzle from them.

use pots_search::{Goal, Invalid, Puzzle};

use crate::input::{self, NumberError};
use crate::text::{Excerpt, join_items};

const COMMAS: [char; 2] = [',', '，'];

/// The reason why a text is not a list of amounts.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error(
        "{0} may contain a thousands separator, because its separators differ. Use one separator, \
         as in 8,5,3, and write each amount as plain digits"
    )]
    MixedSeparators(Excerpt),
    #[error(
        "{0} starts with a zero, so it may be part of a larger number. Use no leading zero and no \
         thousands separator, as in 10000,9999"
    )]
    LeadingZero(Excerpt),
    #[error("expected a number, found nothing")]
    Empty,
    #[error(transparent)]
    InvalidSingleNumber(NumberError),
    #[error("expected a number for pot {}, found nothing", .0 + 1)]
    MissingNumber(usize),
    #[error("for pot {}, {cause}", .pot + 1)]
    InvalidNumber { pot: usize, cause: NumberError },
}

/// The reason why valid lists do not form a puzzle.
#[derive(Debug, thiserror::Error)]
pub enum PuzzleError {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// `example` is a valid start state.
    #[error("with no tap, the pots need water at the start")]
    NoWater { example: Vec<u64> },
}

/// With no `start`, the pots are empty.
pub fn build_puzzle(
    capacities: Vec<u64>,
    start: Option<Vec<u64>>,
    goal: Goal,
    pour_only: bool,
) -> Result<Puzzle, PuzzleError> {
    let has_start = start.is_some();
    let start = start.unwrap_or(vec![0; capacities.len()]);
    let puzzle = Puzzle::new(capacities, start, goal)?.pour_only(pour_only);
    if pour_only && !has_start {
        let mut example = puzzle.start().to_vec();
        example[0] = puzzle.capacities()[0];
        return Err(PuzzleError::NoWater { example });
    }
    Ok(puzzle)
}

/// Parses one amount per pot.
pub fn parse_amounts(text: &str) -> Result<Vec<u64>, ListError> {
    parse_list(text, input::parse_integer)
}

/// Parses one level per pot, where `_` is any level.
pub fn parse_levels(text: &str) -> Result<Vec<Option<u64>>, ListError> {
    parse_list(
        text,
        |cell| if cell == "_" { Ok(None) } else { input::parse_integer(cell).map(Some) },
    )
}

/// Returns whether `text` is also one number with thousands separators, such as `1,500` or `1 500`.
pub fn may_be_one_number(text: &str) -> bool {
    let (cells, separators) = split_list(text);
    let mut groups = separators.iter().zip(&cells[1..]);
    cells.len() > 1
        && input::may_be_digit_group(
            &input::normalize_full_width(cells[0]),
            &input::normalize_full_width(cells[1]),
        )
        && groups.all(|(separator, cell)| may_be_thousands_separator(separator, cell))
}

/// Formats `levels` for [`parse_levels`].
pub fn format_levels(levels: &[Option<u64>], separator: &str) -> String {
    join_items(
        levels.iter().map(|level| level.map_or("_".to_owned(), |level| level.to_string())),
        separator,
    )
}

fn parse_list<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, NumberError>,
) -> Result<Vec<T>, ListError> {
    if text.trim().is_empty() {
        return Err(ListError::Empty);
    }
    let cells = split_and_validate(text)?;
    let describe = |pot, cause| match cells.len() {
        1 => ListError::InvalidSingleNumber(cause),
        _ => ListError::InvalidNumber { pot, cause },
    };
    let numbered = cells.iter().enumerate();
    numbered
        .map(|(pot, cell)| parse(&sanitize_text(cell)).map_err(|cause| describe(pot, cause)))
        .collect()
}

fn split_and_validate(text: &str) -> Result<Vec<&str>, ListError> {
    let (cells, separators) = split_list(text);
    if let Some(pot) = cells.iter().position(|cell| cell.is_empty()) {
        return Err(ListError::MissingNumber(pot));
    }
    let is_mixed = separators.windows(2).any(|pair| pair[0] != pair[1]);
    let mut groups = separators.iter().zip(&cells[1..]);
    if is_mixed && groups.any(|(separator, cell)| may_be_thousands_separator(separator, cell)) {
        return Err(ListError::MixedSeparators(Excerpt::new(
            sanitize_text(text.trim()).as_bytes(),
        )));
    }
    match cells.iter().find(|cell| has_leading_zero(cell)) {
        Some(cell) if cells.len() > 1 => {
            Err(ListError::LeadingZero(Excerpt::new(sanitize_text(cell).as_bytes())))
        }
        _ => Ok(cells),
    }
}

/// Returns the cells of a list, and the separators between them: a comma, whitespace, or both.
fn split_list(text: &str) -> (Vec<&str>, Vec<&str>) {
    // A no-break space is excluded, because it is a thousands separator.
    let is_space = |char: char| char.is_ascii_whitespace() || char == '\u{3000}';
    let mut cells = Vec::new();
    let mut separators = Vec::new();
    let mut rest = text.trim();
    while let Some(len) = rest.find(|char| COMMAS.contains(&char) || is_space(char)) {
        let (cell, from_separator) = rest.split_at(rest[..len].trim_end().len());
        rest = from_separator.trim_start();
        rest = rest.strip_prefix(COMMAS).unwrap_or(rest).trim_start();
        cells.push(cell);
        separators.push(&from_separator[..from_separator.len() - rest.len()]);
    }
    cells.push(rest);
    (cells, separators)
}

fn may_be_thousands_separator(separator: &str, next_cell: &str) -> bool {
    let is_group = next_cell.chars().count() == 3 && next_cell.chars().all(char::is_numeric);
    (separator.ends_with(COMMAS) || separator == " ") && is_group
}

/// Replaces the characters that a message would have to escape. An invalid number remains invalid.
pub fn sanitize_text(text: &str) -> String {
    let sanitize_char = |char: char| match char {
        _ if char.is_whitespace() => ' ',
        _ if char.is_ascii_graphic() || char.escape_debug().len() == 1 => char,
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(sanitize_char).collect()
}

fn has_leading_zero(cell: &str) -> bool {
    cell.strip_prefix(['0', '０']).is_some_and(|rest| rest.starts_with(char::is_numeric))
}
