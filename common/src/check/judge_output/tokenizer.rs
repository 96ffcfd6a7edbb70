//! Splits an output into whitespace-separated tokens, in constant memory.

use std::io::Read;

use pots_lookup::Plan;

use super::MAX_WHITESPACE_BYTES;
use super::error_kind::ErrorKind;

const BUFFER_BYTES: usize = 64 * 1024;
/// The number of bytes that are available before and after a token's start. It exceeds the length
/// of every valid token.
const LOOKAHEAD_BYTES: usize = 256;

/// A text of under 16 bytes, packed into a `u128` so that one comparison matches it.
#[derive(Clone, Copy)]
pub struct PackedToken {
    bytes: u128,
    mask: u128,
    len: usize,
}

impl PackedToken {
    pub fn new(text: &str) -> Self {
        Self { bytes: 0, mask: 0, len: 0 }.with_prefix(text.as_bytes())
    }

    fn with_prefix(self, prefix: &[u8]) -> Self {
        let bytes =
            prefix.iter().rev().fold(self.bytes, |bytes, &byte| bytes << 8 | u128::from(byte));
        let len = prefix.len() + self.len;
        Self { bytes, mask: (1 << (8 * len)) - 1, len }
    }

    /// Returns whether `lookahead` starts with this token, followed by whitespace.
    #[inline(always)]
    fn is_prefix_of(&self, lookahead: &[u8]) -> bool {
        let start = lookahead.first_chunk().copied().map_or(0, u128::from_le_bytes);
        start & self.mask == self.bytes && is_whitespace(lookahead[self.len % 16])
    }
}

/// The six operations as tokens. A program prints the same separator before each operation, so each
/// is also stored with the most recent separator, and one comparison matches both.
pub struct OpTokens {
    pub bare: [PackedToken; 6],
    with_separator: [PackedToken; 6],
    separator_line_count: u64,
    /// A buffer for the text of any plan in POJ 3414's input range.
    plan_text: Box<[u8; 2048]>,
}

impl OpTokens {
    pub fn new(texts: [&'static str; 6]) -> Self {
        let bare = texts.map(PackedToken::new);
        Self {
            bare,
            with_separator: bare.map(|op| op.with_prefix(b" ")),
            separator_line_count: 0,
            plan_text: Box::new([0; _]),
        }
    }

    #[cold]
    fn update_separator(&mut self, lookahead: &[u8]) {
        let max_len = 15 - self.bare.iter().map(|op| op.len).max().unwrap_or(0);
        let len = lookahead.iter().take(max_len).take_while(|&&byte| is_whitespace(byte)).count();
        if len == 0 {
            return;
        }
        self.with_separator = self.bare.map(|op| op.with_prefix(&lookahead[..len]));
        self.separator_line_count =
            (0..len).map(|index| u64::from(ends_line(&lookahead[index..len]))).sum();
    }
}

pub struct Tokenizer<'a> {
    source: Box<dyn Read + 'a>,
    /// After the end of `source`, the data is padded with spaces.
    buffer: Box<[u8; BUFFER_BYTES + LOOKAHEAD_BYTES]>,
    offset: usize,
    end: usize,
    /// At or after this offset, the buffer must be refilled before a token is read.
    refill_offset: usize,
    is_at_end: bool,
    /// The line number of the last peeked token.
    pub line: u64,
    /// The line number of the last consumed token, or 0.
    pub consumed_line: u64,
}

impl<'a> Tokenizer<'a> {
    pub fn new(output: impl Read + 'a) -> Self {
        let source = Box::new(output);
        Self {
            source,
            buffer: Box::new([0; _]),
            offset: 0,
            end: 0,
            refill_offset: 0,
            is_at_end: false,
            line: 1,
            consumed_line: 0,
        }
    }

    /// Consumes `token` if it is next.
    #[inline(always)]
    pub fn consume_token(&mut self, token: &PackedToken) -> Result<bool, ErrorKind> {
        let found = token.is_prefix_of(self.get_lookahead()?);
        if found {
            self.advance(token.len);
        }
        Ok(found)
    }

    /// Consumes whichever of `tokens` is next, and returns its index.
    #[inline]
    pub fn consume_any_token(
        &mut self,
        tokens: &[PackedToken],
    ) -> Result<Option<usize>, ErrorKind> {
        let lookahead = self.get_lookahead()?;
        let found = tokens.iter().position(|token| token.is_prefix_of(lookahead));
        if let Some(index) = found {
            self.advance(tokens[index].len);
        }
        Ok(found)
    }

    /// Consumes all operations of `plan` with one comparison, if they are next and LF-separated.
    #[inline]
    pub fn consume_plan_text(&mut self, plan: &Plan, ops: &mut OpTokens) -> bool {
        let rest = &self.buffer[self.offset..self.end];
        if rest.first() != Some(&b'\n') {
            return false;
        }
        let Some(len) = plan.copy_ops_text(&mut ops.plan_text[..]) else { return false };
        let is_next = rest.starts_with(&ops.plan_text[..len]) && rest.get(len) == Some(&b'\n');
        if is_next {
            self.line += plan.len() as u64;
            self.advance(len);
        }
        is_next
    }

    /// Consumes the `expected` operations, given by index, while the output matches them. Returns
    /// the number of matches.
    #[inline(always)]
    pub fn consume_ops(
        &mut self,
        ops: &mut OpTokens,
        mut expected: impl Iterator<Item = usize>,
    ) -> Result<u64, ErrorKind> {
        let mut matched_count = 0;
        loop {
            let mut offset = self.offset;
            let mut run_len = 0;
            let unmatched = loop {
                let Some(index) = expected.next() else { break None };
                if offset >= self.refill_offset.min(BUFFER_BYTES)
                    || !ops.with_separator[index]
                        .is_prefix_of(&self.buffer[offset..][..LOOKAHEAD_BYTES])
                {
                    break Some(index);
                }
                offset += ops.with_separator[index].len;
                run_len += 1;
            };
            self.offset = offset;
            self.line += run_len * ops.separator_line_count;
            if run_len > 0 {
                self.consumed_line = self.line;
            }
            matched_count += run_len;
            let Some(index) = unmatched else { return Ok(matched_count) };
            ops.update_separator(&self.buffer[offset..]);
            if !self.consume_token(&ops.bare[index])? {
                return Ok(matched_count);
            }
            matched_count += 1;
        }
    }

    /// Consumes the next token if it is a step count.
    #[inline(always)]
    pub fn consume_count(&mut self) -> Result<Option<u128>, ErrorKind> {
        let token = self.peek_token()?;
        let (len, count) = (token.len(), parse_count(token));
        if count.is_some() {
            self.advance(len);
        }
        Ok(count)
    }

    /// Returns the next token, which is empty at the end of the output.
    #[inline]
    pub fn peek_token(&mut self) -> Result<&[u8], ErrorKind> {
        Ok(self.get_lookahead()?.split(|&byte| is_whitespace(byte)).next().unwrap_or_default())
    }

    /// Returns the text from the next token to the end of its line or of the lookahead.
    pub fn peek_line(&mut self) -> Result<&[u8], ErrorKind> {
        let line = self.get_lookahead()?.split(|byte| b"\r\n".contains(byte)).next();
        Ok(line.unwrap_or_default().trim_ascii_end())
    }

    pub fn skip_token(&mut self) -> Result<(), ErrorKind> {
        let len = self.peek_token()?.len();
        self.advance(len);
        Ok(())
    }

    /// Consumes `len` bytes, which end on the current line.
    #[inline(always)]
    fn advance(&mut self, len: usize) {
        self.offset += len;
        self.consumed_line = self.line;
    }

    /// Returns the start of the output, if it is still in the buffer.
    pub fn get_output_start(&self) -> Option<&[u8]> {
        (self.offset < LOOKAHEAD_BYTES).then(|| &self.buffer[..LOOKAHEAD_BYTES])
    }

    /// Returns the line of the last peeked token, within [`LOOKAHEAD_BYTES`] on each side.
    pub fn get_current_line(&self) -> &[u8] {
        let is_end = |byte: &u8| b"\r\n".contains(byte);
        let window = &self.buffer
            [self.offset.saturating_sub(LOOKAHEAD_BYTES)..self.offset + LOOKAHEAD_BYTES];
        let window_offset = window.len() - LOOKAHEAD_BYTES;
        let start = window[..window_offset].iter().rposition(is_end).map_or(0, |end| end + 1);
        window[start..].split(is_end).next().unwrap_or_default()
    }

    /// Skips whitespace, and returns the bytes from the next token on.
    #[inline(always)]
    fn get_lookahead(&mut self) -> Result<&[u8], ErrorKind> {
        self.skip_whitespace();
        if self.offset >= self.refill_offset {
            self.refill_buffer()?;
        }
        Ok(&self.buffer[self.offset..][..LOOKAHEAD_BYTES])
    }

    #[inline(always)]
    fn skip_whitespace(&mut self) {
        while self.offset < self.refill_offset && is_whitespace(self.buffer[self.offset]) {
            self.line += u64::from(ends_line(&self.buffer[self.offset..]));
            self.offset += 1;
        }
    }

    #[cold]
    fn refill_buffer(&mut self) -> Result<(), ErrorKind> {
        let mut whitespace_len = 0;
        while self.offset >= self.refill_offset && !self.is_at_end {
            let discarded_len = self.offset.saturating_sub(LOOKAHEAD_BYTES);
            self.buffer.copy_within(discarded_len..self.end, 0);
            self.offset -= discarded_len;
            self.end -= discarded_len;
            let free_space = &mut self.buffer[self.end..BUFFER_BYTES];
            let read_len = self
                .source
                .read(free_space)
                .map_err(|error| ErrorKind::Unreadable(error.to_string()))?;
            self.end += read_len;
            self.is_at_end = read_len == 0;
            // Append a newline, so that missing output is reported on a new line.
            if self.is_at_end && self.buffer[..self.end].last().is_some_and(|&byte| byte != b'\n') {
                self.buffer[self.end] = b'\n';
                self.end += 1;
            }
            self.buffer[self.end..][..LOOKAHEAD_BYTES].fill(b' ');
            self.refill_offset =
                if self.is_at_end { self.end } else { self.end.saturating_sub(LOOKAHEAD_BYTES) };
            let before = self.offset;
            self.skip_whitespace();
            whitespace_len += (self.offset - before) as u128;
            if whitespace_len > MAX_WHITESPACE_BYTES {
                return Err(ErrorKind::TooMuchWhitespace);
            }
        }
        Ok(())
    }
}

pub fn split_tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_whitespace(byte)).filter(|token| !token.is_empty())
}

/// A step count has no sign and no leading zeros.
#[inline]
pub fn parse_count(token: &[u8]) -> Option<u128> {
    if !matches!(token, [b'0'] | [b'1'..=b'9', ..]) {
        return None;
    }
    let mut count = 0_u128;
    for &byte in token {
        let digit = char::from(byte).to_digit(10)?;
        count = count.checked_mul(10)?.checked_add(digit.into())?;
    }
    Some(count)
}

/// Whitespace, as defined by C's `isspace`.
#[inline(always)]
fn is_whitespace(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}

/// Returns whether the first byte of `text` ends a line. In a CRLF, only the LF does.
#[inline(always)]
fn ends_line(text: &[u8]) -> bool {
    matches!(text, [b'\n' | b'\r', ..]) && !text.starts_with(b"\r\n")
}
