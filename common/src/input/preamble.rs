//! Detects the layout from the first row and the lines above it.

use std::io::Read;

use super::InputOptions;
use super::comment::{self, LeadingLine};
use super::error::{InputError, LineError};
use super::field_splitter::{normalize_full_width, split_tokens};
use super::header_comment::{self, HeaderCandidate};
use super::layout::Layout;
use super::line_reader::LineReader;
use super::number::parse_integer;
use super::table_parser::TableParser;
use crate::text::Excerpt;

const MAX_TITLE_LINES: usize = 100;

/// A first number that is alone on its line, and so may be a test case count.
#[derive(Clone, Copy)]
pub struct CountCandidate {
    pub line: u64,
    pub number: u64,
}

/// Reads up to the header or the first row, and then rewinds to the first unparsed line: the line
/// below the header, if there is one.
pub fn detect_layout(
    lines: &mut LineReader<impl Read>,
    options: InputOptions,
) -> Result<(Layout, Option<CountCandidate>), InputError> {
    let mut preamble = Preamble::parse(lines, options)?;
    lines.rewind();
    if let Some((header_line, mut table)) = preamble.header.take() {
        skip_title(lines, header_line, &mut table)?;
        return Ok((Layout::Table(table), None));
    }
    Ok((preamble.infer_layout(options.arity)?, preamble.count_candidate))
}

struct Line {
    number: u64,
    text: String,
}

/// The lines at the start of an input.
#[derive(Default)]
struct Preamble {
    header: Option<(u64, TableParser)>,
    titles: Vec<Line>,
    header_comments: Vec<HeaderCandidate>,
    count_candidate: Option<CountCandidate>,
    first_row: Option<Line>,
}

enum LineKind {
    /// A comment or an empty row.
    Comment(Option<HeaderCandidate>),
    OneNumber(u64),
    Row,
    Header(TableParser),
    Title,
}

impl Preamble {
    fn parse(lines: &mut LineReader<impl Read>, options: InputOptions) -> Result<Self, InputError> {
        let mut preamble = Self::default();
        let mut text = String::new();
        while preamble.titles.len() <= MAX_TITLE_LINES && lines.read_line(&mut text)? {
            let line = Line { number: lines.line_number, text: text.clone() };
            match preamble.classify_line(&line, options.arity) {
                LineKind::Comment(candidate) => preamble.header_comments.extend(candidate),
                LineKind::OneNumber(number) if preamble.count_candidate.is_none() => {
                    preamble.count_candidate = Some(CountCandidate { line: line.number, number });
                }
                LineKind::OneNumber(_) | LineKind::Row => {
                    preamble.first_row = Some(line);
                    break;
                }
                LineKind::Header(table) => {
                    // Space-separated names may be a sentence of the title, with the real header
                    // below.
                    let is_unambiguous = !table.is_whitespace_separated();
                    preamble.header = Some((line.number, table));
                    preamble.titles.push(line);
                    if is_unambiguous {
                        break;
                    }
                }
                LineKind::Title => {
                    preamble.titles.push(line);
                    if options.is_interactive {
                        break;
                    }
                }
            }
        }
        Ok(preamble)
    }

    fn classify_line(&mut self, line: &Line, arity: usize) -> LineKind {
        if let Some((_, table)) = &mut self.header
            && table.is_valid_row(&line.text)
        {
            return LineKind::Row;
        }
        let text = normalize_full_width(&line.text);
        if self.count_candidate.is_some() && comment::is_partial_row_with_error_value(&text) {
            return LineKind::Row;
        }
        // This line will be rejected. If a header follows, the error is not in the title above.
        if !self.titles.is_empty() && comment::reject_error_value(&text).is_err() {
            return LineKind::Title;
        }
        let fallback = match comment::classify_leading_line(&text, arity) {
            LeadingLine::Row(_) => return LineKind::Row,
            LeadingLine::Comment(comment) => {
                LineKind::Comment(HeaderCandidate::parse(line.number, comment, arity))
            }
            LeadingLine::Text(text) => {
                let numbers: Result<Vec<u64>, _> = split_tokens(text).map(parse_integer).collect();
                match numbers.as_deref() {
                    Ok(&[number]) if !text.contains([',', ';']) => {
                        return LineKind::OneNumber(number);
                    }
                    Ok([_]) if self.count_candidate.is_none() => LineKind::Title,
                    Ok(_) => return LineKind::Row,
                    Err(_) => LineKind::Title,
                }
            }
        };
        TableParser::from_header(&line.text, arity).map_or(fallback, LineKind::Header)
    }

    fn infer_layout(&mut self, arity: usize) -> Result<Layout, InputError> {
        // Without a header, a title is an invalid row. One without digits was not meant as a row.
        if let Some(Line { number, text }) = self.titles.first()
            && !text.contains(char::is_numeric)
        {
            let title = Excerpt::new(text.as_bytes());
            return Err(InputError::Line(*number, LineError::NoHeader { arity, title }));
        }
        let Some(row) = self.first_row.as_ref().or(self.titles.first()) else {
            return Ok(Layout::without_header("", (0..arity).collect()));
        };
        let row_token_count = split_tokens(
            comment::classify_leading_line(&normalize_full_width(&row.text), arity).as_data(),
        )
        .count();
        // Above a partial puzzle, the count candidate may itself be the first row.
        if let Some(count_candidate) = self.count_candidate
            && row_token_count < arity
        {
            self.header_comments.retain(|candidate| candidate.line < count_candidate.line);
        }
        let columns = header_comment::find_header_columns(&self.header_comments)?;
        if columns.is_none() {
            header_comment::reject_ambiguous_headers(
                &self.header_comments,
                row.number,
                row_token_count,
            )?;
        }
        Ok(Layout::without_header(&row.text, columns.unwrap_or((0..arity).collect())))
    }
}

/// Skips the title and the header, and fails if the title contains a puzzle.
fn skip_title(
    lines: &mut LineReader<impl Read>,
    header_line: u64,
    table: &mut TableParser,
) -> Result<(), InputError> {
    let mut text = String::new();
    while lines.line_number < header_line && lines.read_line(&mut text)? {
        comment::reject_error_value(&normalize_full_width(&text))
            .map_err(|cause| InputError::Line(lines.line_number, cause))?;
        if table.is_valid_row(&text) {
            return Err(InputError::Line(lines.line_number, LineError::RowAboveHeader));
        }
    }
    Ok(())
}
