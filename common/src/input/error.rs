//! The errors of the input parser.

use super::COLUMN_NAMES;
use super::number::NumberError;
use crate::text::{Excerpt, format_count, format_list};

/// The reason why an input was not parsed to its end.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// Reading from the source failed.
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    /// A line number, and the error on that line.
    #[error("line {0}: {1}")]
    Line(u64, LineError),
}

const HEADER_ADVICE: &str = "Removing the # makes it a header, which must name every column and \
 contain nothing else. If it is not a header, reword it";

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("the line is longer than {0} bytes")]
    LongLine(usize),
    #[error("the first row must come within {0} MiB of the start")]
    LateFirstRow(usize),
    #[error("found NUL bytes: this is not text, or it is UTF-16 without a byte order mark")]
    NulBytes,

    #[error(
        "{0}{separate}",
        separate = if .0.is_ambiguous() { ", and separate them the same way on every line" } else { "" }
    )]
    Number(NumberError),
    #[error(
        "expected an integer, found {0} (a spreadsheet error value?); start a comment with \"# \""
    )]
    SpreadsheetErrorValue(Excerpt),
    #[error(
        "{0} may be the label of a row, or the start of a comment: to keep the puzzle, remove the \
         # or put the label in quotes; to skip it, put a space after the #"
    )]
    LabelOrComment(Excerpt),
    #[error("expected an integer, found an empty cell")]
    EmptyCell,
    #[error("a quote opens here and does not close")]
    OpenQuote,
    #[error("expected {width} cells separated by {separator:?}, found {found}")]
    CellCount { width: usize, separator: char, found: usize },
    #[error("expected {arity} numbers, {}, found {found}", format_names(*.arity))]
    NumberCount { arity: usize, found: usize },
    #[error(
        "expected {arity} numbers, {}, found {found}: a row is exactly one puzzle if it, or the \
         first row, has a tab between two numbers",
        format_names(*.arity)
    )]
    NumbersBetweenTabs { arity: usize, found: usize },

    #[error("this row is above the header: move it below, or put \"# \" before it")]
    RowAboveHeader,
    #[error("expected a row, or a header that names the columns {}, found {title}", format_names(*.arity))]
    NoHeader { arity: usize, title: Excerpt },
    #[error("this comment names the columns in another order than that on line {0}: keep only one")]
    ConflictingHeaders(u64),
    #[error(
        "this comment has the columns' names out of order, so line {0} may be misread. \
         {HEADER_ADVICE}"
    )]
    NamesOutOfOrder(u64),
    #[error(
        "this comment has the columns' names, and line {0} has more than one puzzle's numbers. \
         {HEADER_ADVICE}"
    )]
    NamesAboveLongRow(u64),

    #[error(
        "expected {arity} numbers, {}, found {found}, and line {next} has too many to finish the \
         puzzle",
        format_names(*.arity)
    )]
    BrokenPuzzle { arity: usize, found: usize, next: u64 },
    #[error("the input ends inside a puzzle, after {found} of its {arity} numbers")]
    EndsInsidePuzzle { arity: usize, found: usize },
    #[error("the test case count is {count}, but the input has {}", format_count(*.puzzles, "puzzle"))]
    WrongCount { count: u64, puzzles: u64 },
    #[error(
        "this number may be a test case count, and over {0} numbers follow, which is too many to \
         buffer: put each puzzle on one line"
    )]
    TooManyBufferedNumbers(usize),
}

fn format_names(arity: usize) -> String {
    format_list(&COLUMN_NAMES[..arity])
}
