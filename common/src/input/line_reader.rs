//! Splits a stream into lines, which end with LF, CRLF or CR.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{InputError, LineError};

pub const MAX_LINE_BYTES: usize = 4096;
const READ_BYTES: usize = 64 * 1024;
/// Until [`LineReader::rewind`], all input is kept in the buffer.
const MAX_PREAMBLE_MIB: usize = 1;

/// Transcodes text with a byte order mark to UTF-8, and passes other bytes through.
pub fn decode_text(source: impl Read) -> impl Read {
    // `chain` remembers the end, which a terminal signals only once.
    DecodeReaderBytesBuilder::new().build(source.chain(io::empty()))
}

pub struct LineReader<R> {
    source: R,
    /// The data is `buffer[..end]`, and the next line begins at `start`.
    pub buffer: Vec<u8>,
    pub start: usize,
    pub end: usize,
    /// The number of the last line read.
    pub line_number: u64,
    can_rewind: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        let buffer = vec![0; (MAX_PREAMBLE_MIB << 20) + 2 * READ_BYTES];
        Self { source, buffer, start: 0, end: 0, line_number: 0, can_rewind: true }
    }

    /// Returns to the first line. It can be called once.
    pub fn rewind(&mut self) {
        self.start = 0;
        self.line_number = 0;
        self.can_rewind = false;
    }

    /// Returns the length of the next line, if that is completely buffered.
    pub fn peek_line_len(&mut self) -> Option<usize> {
        if self.start > 0 && self.buffer[self.start - 1..self.end].starts_with(b"\r\n") {
            self.start += 1;
        }
        memchr::memchr2(b'\n', b'\r', &self.buffer[self.start..self.end])
    }

    /// Replaces `line` with the next line, blocking if necessary. Returns false at the end.
    pub fn read_line(&mut self, line: &mut String) -> Result<bool, InputError> {
        let Some(len) = self.wait_for_line()? else { return Ok(false) };
        let text = String::from_utf8_lossy(&self.buffer[self.start..][..len]);
        // Concatenated files have a byte order mark or a Ctrl-Z between them.
        text.trim_matches(['\u{feff}', '\x1a']).clone_into(line);
        self.start += len + 1;
        self.line_number += 1;
        if line.contains('\0') {
            return Err(InputError::Line(self.line_number, LineError::NulBytes));
        }
        Ok(true)
    }

    /// The length of the next line, or `None` at the end.
    fn wait_for_line(&mut self) -> Result<Option<usize>, InputError> {
        loop {
            let len = self.peek_line_len();
            let buffered_len = len.unwrap_or(self.end - self.start);
            if buffered_len > MAX_LINE_BYTES {
                return Err(InputError::Line(
                    self.line_number + 1,
                    LineError::LongLine(MAX_LINE_BYTES),
                ));
            }
            if self.can_rewind && self.start > MAX_PREAMBLE_MIB << 20 {
                return Err(InputError::Line(
                    self.line_number + 1,
                    LineError::LateFirstRow(MAX_PREAMBLE_MIB),
                ));
            }
            if len.is_some() {
                return Ok(len);
            }
            let has_ended = !self.refill_buffer()?;
            if has_ended && buffered_len == 0 {
                return Ok(None);
            }
            if has_ended {
                // The last line has no terminator.
                self.buffer[self.end] = b'\n';
                self.end += 1;
            }
        }
    }

    fn refill_buffer(&mut self) -> io::Result<bool> {
        // Keep the previous line's terminator, because it may be the first half of a CRLF.
        let discarded_len = if self.can_rewind { 0 } else { self.start.saturating_sub(1) };
        self.buffer.copy_within(discarded_len..self.end, 0);
        self.start -= discarded_len;
        self.end -= discarded_len;
        let read_len = self.source.read(&mut self.buffer[self.end..][..READ_BYTES])?;
        self.end += read_len;
        Ok(read_len > 0)
    }
}
