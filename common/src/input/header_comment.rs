//! Detects a header among the comments above the first row, if there is no other header.

use super::COLUMN_NAMES;
use super::error::{InputError, LineError};

/// A comment that contains all column names.
pub struct HeaderCandidate {
    pub line: u64,
    /// For each token, its index in [`COLUMN_NAMES`].
    tokens: Vec<Option<usize>>,
    arity: usize,
}

impl HeaderCandidate {
    pub fn parse(line: u64, comment: &str, arity: usize) -> Option<Self> {
        let name = |token: &str| {
            COLUMN_NAMES[..arity].iter().position(|entry| token.eq_ignore_ascii_case(entry))
        };
        let tokens = comment.split(|char: char| !char.is_alphanumeric());
        let tokens = Vec::from_iter(tokens.filter(|token| !token.is_empty()).map(name));
        find_columns(&tokens, arity)?;
        Some(Self { line, tokens, arity })
    }

    /// Returns the column of each name, if the comment contains nothing but the names.
    fn to_header_columns(&self) -> Option<Vec<usize>> {
        if self.tokens.len() == self.arity { find_columns(&self.tokens, self.arity) } else { None }
    }

    /// Returns whether the names are out of order, by first occurrence or in any adjacent group.
    fn is_out_of_order(&self) -> bool {
        let mut windows = [&self.tokens[..]].into_iter().chain(self.tokens.windows(self.arity));
        windows
            .any(|tokens| find_columns(tokens, self.arity).is_some_and(|entry| !entry.is_sorted()))
    }
}

/// Returns the index of each name's first occurrence, if all names occur.
fn find_columns(tokens: &[Option<usize>], arity: usize) -> Option<Vec<usize>> {
    (0..arity).map(|name| tokens.iter().position(|&token| token == Some(name))).collect()
}

/// Returns the column order, if a comment is a header.
pub fn find_header_columns(
    candidates: &[HeaderCandidate],
) -> Result<Option<Vec<usize>>, InputError> {
    let mut headers =
        candidates.iter().filter_map(|entry| Some((entry.line, entry.to_header_columns()?)));
    let Some((first_line, first)) = headers.next() else { return Ok(None) };
    match headers.find(|(_, columns)| *columns != first) {
        Some((line, _)) => Err(InputError::Line(line, LineError::ConflictingHeaders(first_line))),
        None => Ok(Some(first)),
    }
}

/// Rejects a comment that, if it were a header, would change how the first row is parsed.
pub fn reject_ambiguous_headers(
    candidates: &[HeaderCandidate],
    row_line: u64,
    row_token_count: usize,
) -> Result<(), InputError> {
    for candidate in candidates {
        if candidate.is_out_of_order() {
            return Err(InputError::Line(candidate.line, LineError::NamesOutOfOrder(row_line)));
        }
        if row_token_count > candidate.arity {
            return Err(InputError::Line(candidate.line, LineError::NamesAboveLongRow(row_line)));
        }
    }
    Ok(())
}
