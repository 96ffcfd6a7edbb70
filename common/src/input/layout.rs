//! The layout of an input, which determines how every row is parsed.

use super::comment;
use super::error::LineError;
use super::field_splitter::{normalize_full_width, split_tokens};
use super::number::may_be_digit_group;
use super::table_parser::TableParser;

pub enum Layout {
    Numbers(NumberLayout),
    Table(TableParser),
}

/// Whitespace-separated numbers.
pub struct NumberLayout {
    arity: usize,
    /// The first row's number count and separator. If that is a tab, each row is one puzzle.
    pub width: usize,
    pub first_separator: char,
}

/// Parses a line that must contain exactly `arity` numbers.
pub fn parse_puzzle_line(line: &str, arity: usize) -> Result<Vec<u64>, LineError> {
    let mut numbers = Vec::new();
    Layout::without_header(line, (0..arity).collect()).parse_line(line, &mut numbers)?;
    if numbers.len() != arity {
        return Err(LineError::NumberCount { arity, found: numbers.len() });
    }
    Ok(numbers)
}

impl Layout {
    /// Infers the layout from the first `row`, which contains only a puzzle's numbers, in
    /// `columns`.
    pub fn without_header(row: &str, columns: Vec<usize>) -> Self {
        let arity = columns.len();
        let row = normalize_full_width(row);
        let row = comment::classify_leading_line(&row, arity).as_data().trim();
        let first_separator =
            [';', ',', '\t'].into_iter().find(|&separator| row.contains(separator)).unwrap_or(' ');
        if !first_separator.is_whitespace() || !columns.is_sorted() {
            return Self::Table(TableParser::without_header(first_separator, columns));
        }
        let width = if first_separator == '\t' { arity } else { split_tokens(row).count().max(1) };
        Self::Numbers(NumberLayout { arity, width, first_separator })
    }

    /// Returns how many numbers a clean line yields.
    pub fn count_numbers_per_line(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.width,
            Self::Table(table) => table.columns.len(),
        }
    }

    /// Appends the puzzle numbers of `line` to `numbers`.
    pub fn parse_line(&mut self, line: &str, numbers: &mut Vec<u64>) -> Result<(), LineError> {
        match self {
            Self::Numbers(layout) => layout.parse_line(line, numbers),
            Self::Table(table) => table.parse_row(line, numbers),
        }
    }
}

impl NumberLayout {
    fn parse_line(&self, line: &str, numbers: &mut Vec<u64>) -> Result<(), LineError> {
        let Self { arity, width, first_separator } = *self;
        let line = normalize_full_width(line);
        let text = comment::strip_numbers_comment(&line, arity, !width.is_multiple_of(arity))?;
        let before = numbers.len();
        for cell in text.split([' ', '\t']).filter(|cell| split_tokens(cell).next().is_some()) {
            // Other whitespace, such as a no-break space, may be a thousands separator.
            let mut previous = "";
            for token in cell.split_whitespace() {
                let text = if may_be_digit_group(previous, token) { cell } else { token };
                numbers.push(comment::parse_cell(text)?);
                previous = token;
            }
        }
        let found = numbers.len() - before;
        let has_tabs = first_separator == '\t' || text.trim().contains('\t');
        if has_tabs && found != 0 && found != arity {
            return Err(LineError::NumbersBetweenTabs { arity, found });
        }
        Ok(())
    }
}
