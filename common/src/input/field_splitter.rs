//! Splits a line into cells, with CSV quoting.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The separator that represents any run of whitespace.
pub const WHITESPACE: char = ' ';
/// The separators, in the order in which they are tried on a header.
pub const SEPARATORS: [char; 4] = [';', ',', '\t', WHITESPACE];

/// Both texts are trimmed.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    /// Without its quotes.
    pub text: &'a str,
    pub raw: &'a str,
}

impl<'a> Cell<'a> {
    pub fn from_unquoted(text: &'a str) -> Self {
        let text = text.trim();
        Self { text, raw: text }
    }
}

pub struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    /// The last cell has a quote that is unclosed at the end of the line.
    pub has_open_quote: bool,
}

/// Splits the rows of one table, reusing its buffers.
pub struct FieldSplitter {
    separator: char,
    /// Created on the first line with quotes, because construction is slow.
    reader: Option<Box<Reader>>,
    line: String,
    unquoted: Vec<u8>,
}

impl FieldSplitter {
    pub fn new(separator: char) -> Self {
        Self { separator, reader: None, line: String::new(), unquoted: Vec::new() }
    }

    pub fn split_line<'a>(&'a mut self, line: &'a str) -> Row<'a> {
        if line.contains('"') {
            return self.split_quoted_line(line);
        }
        let cells = match self.separator {
            WHITESPACE => line.split_whitespace().map(Cell::from_unquoted).collect(),
            separator => line.split([separator]).map(Cell::from_unquoted).collect(),
        };
        Row { cells, has_open_quote: false }
    }

    fn split_quoted_line(&mut self, line: &str) -> Row<'_> {
        let Self { separator, reader, line: rest, unquoted } = self;
        match *separator {
            WHITESPACE => *rest = Vec::from_iter(line.split_whitespace()).join(" "),
            _ => line.clone_into(rest),
        }
        // With a trailing separator, every cell is terminated unless its quote is unclosed.
        rest.push(*separator);
        unquoted.resize(rest.len(), 0);
        let build = || ReaderBuilder::new().delimiter(*separator as u8).build().into();
        let reader = reader.get_or_insert_with(build);
        reader.reset();

        let mut rest = rest.as_str();
        let mut free_space = unquoted.as_mut_slice();
        let mut row = Row { cells: Vec::new(), has_open_quote: false };
        while !rest.is_empty() {
            let (result, read_len, written_len) = reader.read_field(rest.as_bytes(), free_space);
            let text;
            (text, free_space) = free_space.split_at_mut(written_len);
            let text = str::from_utf8(text).unwrap_or_default().trim();
            row.cells.push(Cell { text, raw: rest[..read_len - 1].trim() });
            row.has_open_quote = !matches!(result, ReadFieldResult::Field { .. });
            rest = &rest[read_len..];
        }
        row
    }
}

/// Returns the number of cells, excluding the trailing empty cells that spreadsheets add.
pub fn count_used_cells(cells: &[Cell]) -> usize {
    cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
}

/// Converts full-width characters, such as `３，５`, to ASCII.
pub fn normalize_full_width(text: &str) -> Cow<'_, str> {
    let to_ascii = |char| match char {
        '！'..='～' => char::from((u32::from(char) - u32::from('！')) as u8 + b'!'),
        _ => char,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(to_ascii).collect() }
}

/// Splits `line` at whitespace, commas, semicolons and quotes.
pub fn split_tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_punctuation = |char: char| char.is_whitespace() || matches!(char, ',' | ';' | '"');
    line.split(is_punctuation).filter(|token| !token.is_empty())
}
