//! Parses puzzles from text. `docs/input.md` specifies the rules.
//!
//! A function that parses one line returns a [`LineError`]. Its caller adds the line number.

mod comment;
mod error;
mod fast_path;
mod field_splitter;
mod header_comment;
mod layout;
mod line_reader;
pub mod list_parser;
mod number;
mod preamble;
mod reader;
mod record_assembler;
mod table_parser;

pub use error::{InputError, LineError};
pub(crate) use field_splitter::normalize_full_width;
pub use layout::parse_puzzle_line;
pub use line_reader::decode_text;
pub(crate) use number::may_be_digit_group;
pub use number::{NumberError, parse_integer};
pub use reader::PuzzleReader;

/// What is known about an input before it is parsed.
#[derive(Clone, Copy)]
pub struct InputOptions {
    /// How many numbers a puzzle has: 3 or 4.
    pub arity: usize,
    /// Unless the first line contains complete puzzles, the first number is a test case count.
    pub has_count: bool,
    /// The input is a terminal: it has no title, and each puzzle is returned without buffering.
    pub is_interactive: bool,
}

/// The names of a puzzle's numbers.
const COLUMN_NAMES: [&str; 4] = ["A", "B", "C", "D"];
