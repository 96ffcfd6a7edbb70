//! Parses a table: one puzzle per row, in the columns that the header names.

use super::COLUMN_NAMES;
use super::comment;
use super::error::LineError;
use super::field_splitter::{
    Cell, FieldSplitter, SEPARATORS, WHITESPACE, count_used_cells, normalize_full_width,
};

pub struct TableParser {
    separator: char,
    /// The separator in a clean row. If `separator` is [`WHITESPACE`], this may be a tab.
    pub clean_separator: char,
    pub width: usize,
    /// The column indexes of A, B, C and, if present, D.
    pub columns: Vec<usize>,
    header: String,
    splitter: FieldSplitter,
}

impl TableParser {
    /// Creates a parser for a table with no header and no extra columns.
    pub fn without_header(clean_separator: char, columns: Vec<usize>) -> Self {
        let separator = if clean_separator.is_whitespace() { WHITESPACE } else { clean_separator };
        let splitter = FieldSplitter::new(separator);
        Self {
            separator,
            clean_separator,
            width: columns.len(),
            columns,
            header: String::new(),
            splitter,
        }
    }

    /// Creates a parser if `line` is a header. Its separator is the first one that isolates each
    /// name in exactly one cell.
    pub fn from_header(line: &str, arity: usize) -> Option<Self> {
        for text in comment::list_header_candidates(&normalize_full_width(line)) {
            for separator in SEPARATORS {
                let mut splitter = FieldSplitter::new(separator);
                let cells = splitter.split_line(text).cells;
                if let Some(columns) = find_named_columns(&cells, arity) {
                    let width = count_used_cells(&cells);
                    let header = line.to_owned();
                    return Some(Self {
                        separator,
                        clean_separator: separator,
                        width,
                        columns,
                        header,
                        splitter,
                    });
                }
            }
        }
        None
    }

    /// Returns whether only whitespace separates the cells, as in prose.
    pub fn is_whitespace_separated(&self) -> bool {
        self.separator == WHITESPACE
    }

    /// Returns whether the columns are exactly a puzzle's numbers, in order.
    pub fn is_plain(&self) -> bool {
        self.columns.iter().copied().eq(0..self.width)
    }

    pub fn is_valid_row(&mut self, line: &str) -> bool {
        let mut numbers = Vec::new();
        self.parse_row(line, &mut numbers).is_ok() && !numbers.is_empty()
    }

    /// Appends the puzzle in `line` to `numbers`. A comment, an empty row and the header have none.
    pub fn parse_row(&mut self, line: &str, numbers: &mut Vec<u64>) -> Result<(), LineError> {
        let Self { separator, width, ref columns, .. } = *self;
        if line == self.header {
            return Ok(());
        }
        // A full-width comma in a text column is text, unless the header's commas are full-width
        // too.
        let has_text = width > columns.len() && self.header.contains(separator);
        let text = if has_text { line.into() } else { normalize_full_width(line) };
        let mut row = self.splitter.split_line(&text);
        comment::strip_row_comment(&text, &mut row, separator, columns)?;
        if row.has_open_quote {
            return Err(LineError::OpenQuote);
        }
        let cells = row.cells;
        if count_used_cells(&cells) == 0 {
            return Ok(());
        }

        // A row may omit the columns after its last number. But an empty cell is invisible between
        // whitespace, so require every column if a label or a tab could hide one.
        let last = columns.iter().copied().max().unwrap_or(0);
        let may_hide_cell =
            separator == WHITESPACE && (last >= columns.len() || line.trim_end().contains('\t'));
        let min_cell_count = if may_hide_cell { width } else { last + 1 };
        if count_used_cells(&cells) > width || cells.len() < min_cell_count {
            return Err(LineError::CellCount { width, separator, found: cells.len() });
        }
        for &column in columns {
            match cells[column].text {
                "" => return Err(LineError::EmptyCell),
                text => numbers.push(comment::parse_cell(text)?),
            }
        }
        Ok(())
    }
}

/// Returns the column of each name, if each occurs in exactly one cell.
fn find_named_columns(cells: &[Cell], arity: usize) -> Option<Vec<usize>> {
    let column = |name: &&str| {
        let mut named =
            (0..cells.len()).filter(|&index| cells[index].text.eq_ignore_ascii_case(name));
        match (named.next(), named.next()) {
            (Some(only), None) => Some(only),
            _ => None,
        }
    };
    COLUMN_NAMES[..arity].iter().map(column).collect()
}
