//! Groups numbers into puzzles, and distinguishes a test case count from a first capacity.

use std::mem;

use super::InputOptions;
use super::error::{InputError, LineError};
use super::preamble::CountCandidate;

/// The maximum number of numbers buffered while the first one may be a test case count.
const MAX_BUFFERED_NUMBERS: usize = 10_000_000;

pub struct RecordAssembler {
    /// Complete puzzles up to `ready_len`, followed by pending numbers.
    pub numbers: Vec<u64>,
    ready_len: usize,
    taken_len: usize,
    options: InputOptions,
    /// The test case count, whose line is not parsed as a row.
    pub count: Option<CountCandidate>,
    /// Set while the first number may be a test case count.
    ambiguity: Option<CountAmbiguity>,
    first_line: Option<u64>,
    last_line: u64,
    /// Whether the last line continued a puzzle that began on an earlier line.
    pub is_continued: bool,
}

/// The first error under each interpretation of the first number.
#[derive(Default)]
struct CountAmbiguity {
    if_capacity: Option<InputError>,
    if_count: Option<InputError>,
}

impl RecordAssembler {
    /// The first row has `width` numbers, and `count_candidate` precedes it.
    pub fn new(
        options: InputOptions,
        count_candidate: Option<CountCandidate>,
        width: usize,
    ) -> Self {
        let InputOptions { arity, has_count, is_interactive } = options;
        let mut count = None;
        let mut ambiguity = None;
        if width.is_multiple_of(arity) || (has_count && is_interactive && count_candidate.is_some())
        {
            count = count_candidate;
        } else if has_count || (count_candidate.is_some() && !is_interactive) {
            ambiguity = Some(CountAmbiguity::default());
        }
        Self {
            numbers: Vec::new(),
            ready_len: 0,
            taken_len: 0,
            options,
            count,
            ambiguity,
            first_line: None,
            last_line: 0,
            is_continued: false,
        }
    }

    /// Returns whether many lines of `width` numbers may be appended with one
    /// [`Self::commit_line`].
    pub fn accepts_bulk_lines(&self, width: usize) -> bool {
        match self.ambiguity {
            Some(_) => width == 1,
            None => width == self.options.arity && self.numbers.len() == self.ready_len,
        }
    }

    /// Records that `line` appended `number_count` numbers, which must be positive.
    pub fn commit_line(&mut self, number_count: usize, line: u64) -> Result<(), InputError> {
        let arity = self.options.arity;
        let before = self.numbers.len() - number_count;
        let first_line = *self.first_line.get_or_insert(line);
        let previous_line = mem::replace(&mut self.last_line, line);
        self.is_continued = !before.is_multiple_of(arity);

        // A puzzle that began on an earlier line must end where a line ends.
        let breaks_puzzle =
            |pending_count: usize| pending_count > 0 && pending_count + number_count > arity;
        let broken = |found| {
            InputError::Line(previous_line, LineError::BrokenPuzzle { arity, found, next: line })
        };
        let Some(ambiguity) = &mut self.ambiguity else {
            if breaks_puzzle(before % arity) {
                return Err(broken(before - self.ready_len));
            }
            // Keep all of a line that ends inside a puzzle pending, because it may have an extra
            // column.
            if self.numbers.len().is_multiple_of(arity) {
                self.ready_len = self.numbers.len();
            }
            return Ok(());
        };
        for (error, pending_count) in [
            (&mut ambiguity.if_capacity, before % arity),
            (&mut ambiguity.if_count, before.saturating_sub(1) % arity),
        ] {
            if error.is_none() && breaks_puzzle(pending_count) {
                *error = Some(broken(pending_count));
            }
        }
        if self.numbers.len() - 1 > MAX_BUFFERED_NUMBERS {
            return Err(InputError::Line(
                first_line,
                LineError::TooManyBufferedNumbers(MAX_BUFFERED_NUMBERS),
            ));
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), InputError> {
        let arity = self.options.arity;
        if let (Some(ambiguity), Some(line)) = (self.ambiguity.take(), self.first_line) {
            let has_count = self.options.has_count || self.numbers.len() % arity == 1;
            if let Some(error) = if has_count { ambiguity.if_count } else { ambiguity.if_capacity }
            {
                return Err(error);
            }
            if has_count {
                self.count = Some(CountCandidate { line, number: self.numbers.remove(0) });
            }
        }
        let found = self.numbers.len() % arity;
        if found > 0 {
            return Err(InputError::Line(
                self.last_line,
                LineError::EndsInsidePuzzle { arity, found },
            ));
        }
        let puzzle_count = ((self.taken_len + self.numbers.len()) / arity) as u64;
        if let Some(CountCandidate { line, number: count }) = self.count
            && count != puzzle_count
        {
            return Err(InputError::Line(
                line,
                LineError::WrongCount { count, puzzles: puzzle_count },
            ));
        }
        self.ready_len = self.numbers.len();
        Ok(())
    }

    /// Removes and returns the numbers of the complete puzzles.
    pub fn take_ready(&mut self) -> Vec<u64> {
        if self.ready_len == 0 {
            return Vec::new();
        }
        let mut pending = Vec::with_capacity(self.numbers.capacity());
        pending.extend(self.numbers.drain(self.ready_len..));
        self.taken_len += self.ready_len;
        self.ready_len = 0;
        mem::replace(&mut self.numbers, pending)
    }
}
