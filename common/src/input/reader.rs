//! Parses the rows of an input, and yields their puzzles in batches.

use std::io::Read;
use std::mem;

use super::error::{InputError, LineError};
use super::layout::Layout;
use super::line_reader::{LineReader, MAX_LINE_BYTES};
use super::record_assembler::RecordAssembler;
use super::{InputOptions, fast_path, preamble};

/// Each item has the numbers of the complete puzzles read so far, possibly none. An error is the
/// last item, after every puzzle that certainly precedes it.
pub struct PuzzleReader<R> {
    lines: LineReader<R>,
    layout: Layout,
    assembler: RecordAssembler,
    state: State,
}

enum State {
    Reading,
    /// The error has not been yielded yet.
    Failed(InputError),
    Ended,
}

impl<R: Read> PuzzleReader<R> {
    /// Reads up to the first row. `source` must be UTF-8, as from
    /// [`decode_text`](super::decode_text).
    ///
    /// # Errors
    ///
    /// If the lines up to there do not determine a layout.
    pub fn new(source: R, options: InputOptions) -> Result<Self, InputError> {
        let mut lines = LineReader::new(source);
        let (layout, count_candidate) = preamble::detect_layout(&mut lines, options)?;
        let assembler =
            RecordAssembler::new(options, count_candidate, layout.count_numbers_per_line());
        Ok(Self { lines, layout, assembler, state: State::Reading })
    }

    /// Returns whether the last puzzle spanned several lines.
    pub fn spans_several_lines(&self) -> bool {
        self.assembler.is_continued
    }

    /// Parses the next row, and every further row that is already buffered.
    fn read_rows(&mut self) -> Result<State, InputError> {
        let mut row = String::new();
        while self.lines.read_line(&mut row)? {
            let line = self.lines.line_number;
            if self.assembler.count.is_some_and(|count| count.line == line) {
                continue;
            }
            let count = self.read_row(&mut row)?;
            if count > 0 {
                self.assembler.commit_line(count, line)?;
                self.read_clean_lines()?;
            }
            if self.lines.peek_line_len().is_none() {
                return Ok(State::Reading);
            }
        }
        self.assembler.finish()?;
        Ok(State::Ended)
    }

    /// Appends the numbers of `row`, and returns their count. A quoted cell may span several lines.
    fn read_row(&mut self, row: &mut String) -> Result<usize, InputError> {
        let line = self.lines.line_number;
        let before = self.assembler.numbers.len();
        let mut next = String::new();
        while let Err(cause) = self.layout.parse_line(row, &mut self.assembler.numbers) {
            let may_continue = matches!(cause, LineError::OpenQuote) && row.len() <= MAX_LINE_BYTES;
            if !may_continue || !self.lines.read_line(&mut next)? {
                return Err(InputError::Line(line, cause));
            }
            row.extend(["\n", &next]);
        }
        Ok(self.assembler.numbers.len() - before)
    }

    /// Parses the buffered clean lines with the fast path.
    fn read_clean_lines(&mut self) -> Result<(), InputError> {
        let Self { lines, layout, assembler, .. } = self;
        let width = layout.count_numbers_per_line();
        if !assembler.accepts_bulk_lines(width) || lines.peek_line_len().is_none() {
            return Ok(());
        }
        let before = assembler.numbers.len();
        let text = &lines.buffer[..lines.end];
        lines.start =
            fast_path::parse_clean_lines(text, lines.start, layout, &mut assembler.numbers);
        let line_count = (assembler.numbers.len() - before) / width;
        if line_count > 0 {
            lines.line_number += line_count as u64;
            assembler.commit_line(width, lines.line_number)?;
        }
        Ok(())
    }
}

impl<R: Read> Iterator for PuzzleReader<R> {
    type Item = Result<Vec<u64>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        match mem::replace(&mut self.state, State::Ended) {
            State::Reading => {
                self.state = self.read_rows().unwrap_or_else(State::Failed);
                Some(Ok(self.assembler.take_ready()))
            }
            State::Failed(error) => Some(Err(error)),
            State::Ended => None,
        }
    }
}
