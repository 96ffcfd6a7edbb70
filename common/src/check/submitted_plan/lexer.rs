//! Splits a submitted plan into tokens, and skips whitespace, code fences and punctuation.

use std::ops::Range;

/// Quotes, brackets, list bullets, punctuation and right arrows. Whether a dash, `+` or `=` is
/// skipped depends on the next character.
const PUNCTUATION: &str = "\"'`“”‘’«»()[]{}（）［］【】*•◦‣·,.;:，。；：>→⇒⟶⟹➔➜➝➞➡\u{fe0f}";
/// Setting this bit converts an ASCII letter to lowercase.
const LOWERCASE_BIT: u8 = 0x20;
const SIGNS: [char; 5] = ['-', '+', '–', '—', '−'];
const OPENING_BRACKETS: [char; 5] = ['(', '[', '{', '（', '［'];
const CLOSING_BRACKETS: [char; 5] = [')', ']', '}', '）', '］'];

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u64)]
pub enum Verb {
    Fill,
    Empty,
    Pour,
}

/// Every payload has 64 bits. With mixed widths, copying a token would stall on store forwarding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A standalone integer.
    Number(u64),
    /// An integer with a unit, such as `5L` or `5-litre`.
    Capacity(u64),
    /// The zero-based index of a single letter in the alphabet.
    Letter(u64),
    Verb(Verb),
    From,
    Into,
    Large,
    Small,
    Step,
    Done,
    Impossible,
    /// A word that an operation list ignores.
    Filler,
    /// The `|` of a table.
    Bar,
    Unknown,
    End,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    /// The byte offsets of the token's start and end.
    pub start: usize,
    pub end: usize,
    pub starts_line: bool,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub text: &'a str,
    offset: usize,
    is_at_line_start: bool,
}

impl<'a> Lexer<'a> {
    /// Reads `text[range]`. Token offsets are relative to `text`.
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { text: &text[..range.end], offset: range.start, is_at_line_start: true }
    }

    #[inline(always)]
    pub fn next_token(&mut self) -> Token {
        let mut starts_line = std::mem::take(&mut self.is_at_line_start);
        let bytes = self.text.as_bytes();
        let (kind, len) = loop {
            let skipped_len = match bytes.get(self.offset) {
                None => break (TokenKind::End, 0),
                Some(b'0'..=b'9') => break scan_number(&self.text[self.offset..]),
                Some(b'a'..=b'z' | b'A'..=b'Z') => break self.scan_word(),
                Some(b'\n' | b'\r') => {
                    starts_line = true;
                    1
                }
                Some(b' ' | b'(' | b')' | b',') => 1,
                Some(_) => match measure_punctuation(&self.text[self.offset..]) {
                    Some(len) => len,
                    None => break scan_symbol(&self.text[self.offset..]),
                },
            };
            self.offset += skipped_len;
        };
        let start = self.offset;
        self.offset += len;
        Token { kind, start, end: self.offset, starts_line }
    }

    /// If `first`, the last token read, starts a bracketed tuple of integers, returns the integers
    /// and a lexer positioned after the tuple.
    pub fn parse_tuple(&self, first: Token) -> Option<(Vec<u64>, Self)> {
        self.text[..first.start].trim_end_matches(' ').strip_suffix(OPENING_BRACKETS)?;
        let is_separator = |char: char| char.is_whitespace() || ",;，".contains(char);
        let rest = &self.text[first.start..];
        let len = rest.find(|char: char| !char.is_ascii_digit() && !is_separator(char))?;
        rest[len..].strip_prefix(CLOSING_BRACKETS)?;
        let cells = rest[..len].split(is_separator).filter(|cell| !cell.is_empty());
        let integers = cells.map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
        Some((integers, Self { offset: first.start + len, ..*self }))
    }

    /// Returns whether `token` is a number followed by the punctuation of a step label.
    #[inline]
    pub fn has_label_suffix(&self, token: Token) -> bool {
        matches!(token.kind, TokenKind::Number(_))
            && matches!(self.text.as_bytes().get(token.end), Some(b'.' | b')' | b':'))
    }

    #[inline(always)]
    fn scan_word(&self) -> (TokenKind, usize) {
        let rest = &self.text[self.offset..];
        let len = count_leading(rest, u8::is_ascii_alphabetic);
        // `pot1` is two tokens, but `B2` and `Füllen` are one.
        let is_incomplete = match rest.as_bytes().get(len) {
            Some(b'0'..=b'9') => len == 1,
            Some(0x80..) => rest[len..].starts_with(char::is_alphabetic),
            _ => false,
        };
        if len == 1 && !is_incomplete {
            return (TokenKind::Letter(((rest.as_bytes()[0] | LOWERCASE_BIT) - b'a').into()), 1);
        }
        let mut buffer = [0; "completely".len()];
        let Some(word) = buffer.get_mut(..len).filter(|_| !is_incomplete) else {
            return scan_symbol(rest);
        };
        for (lowercase, byte) in word.iter_mut().zip(rest.bytes()) {
            *lowercase = byte | LOWERCASE_BIT;
        }
        let kind = match &*word {
            b"fill" | b"refill" => TokenKind::Verb(Verb::Fill),
            b"empty" | b"drop" | b"dump" => TokenKind::Verb(Verb::Empty),
            b"pour" | b"transfer" => TokenKind::Verb(Verb::Pour),

            b"from" => TokenKind::From,
            b"to" | b"into" => TokenKind::Into,
            b"big" | b"large" => TokenKind::Large,
            b"small" => TokenKind::Small,
            b"step" => TokenKind::Step,
            b"done" | b"success" => TokenKind::Done,
            b"impossible" => TokenKind::Impossible,
            b"no" => return scan_no_solution(rest),
            b"again" if !self.may_request_repetition(len) => TokenKind::Filler,
            b"the" | b"then" | b"and" | b"water" | b"completely" | b"start" => TokenKind::Filler,
            b"pot" | b"jug" | b"bucket" | b"jar" => TokenKind::Filler,
            _ => TokenKind::Unknown,
        };
        (kind, len)
    }

    /// Returns whether the `again` at the current offset, of `len` bytes, may stand for further
    /// operations, as in "and again" or "start again", and so must not be ignored.
    fn may_request_repetition(&self, len: usize) -> bool {
        let before = self.text[..self.offset].trim_end_matches(' ');
        let previous =
            before.rsplit(|char: char| !char.is_alphanumeric()).next().unwrap_or_default();
        let follows = |word: &str| previous.eq_ignore_ascii_case(word);
        let after = self.text[self.offset + len..].trim_start_matches(' ');
        let ends_clause = !after.starts_with(char::is_alphanumeric);
        follows("start") || ends_clause && ["", "and", "then"].into_iter().any(follows)
    }
}

/// Returns the length of the skipped character or code fence that `text` starts with, if any.
fn measure_punctuation(text: &str) -> Option<usize> {
    if let Some(language) = text.strip_prefix("```").or(text.strip_prefix("~~~")) {
        let len = count_leading(language, u8::is_ascii_alphabetic);
        let is_opening_fence = language[len..].trim_start_matches(' ').starts_with(['\n', '\r']);
        return Some("```".len() + if is_opening_fence { len } else { 0 });
    }
    let mut chars = text.chars();
    let (first, rest) = (chars.next()?, chars.as_str());
    let is_skipped = match first {
        '=' => rest.starts_with(['=', '>']),
        // An ellipsis may stand for omitted steps.
        '.' => !rest.starts_with(".."),
        _ if SIGNS.contains(&first) => !rest.starts_with(|char: char| char.is_ascii_digit()),
        _ => first.is_whitespace() || PUNCTUATION.contains(first),
    };
    is_skipped.then(|| first.len_utf8())
}

#[inline(always)]
fn scan_number(text: &str) -> (TokenKind, usize) {
    if let [digit, b')' | b',' | b'\n', ..] = text.as_bytes() {
        return (TokenKind::Number((digit - b'0').into()), 1);
    }
    let len = count_leading(text, u8::is_ascii_digit);
    let (Ok(value), rest) = (text[..len].parse(), &text[len..]) else { return scan_symbol(text) };
    let suffix = rest.strip_prefix([' ', '-']).unwrap_or(rest);
    let unit = &suffix[..count_leading(suffix, u8::is_ascii_alphabetic)];
    // A plural is not a unit of a pot's name: "pour 4 litres" gives an amount.
    if ["l", "litre", "liter", "gallon", "quart"].iter().any(|name| unit.eq_ignore_ascii_case(name))
    {
        (TokenKind::Capacity(value), text.len() - suffix.len() + unit.len())
    } else if let [b'.', b'0'..=b'9', ..] = rest.as_bytes() {
        (TokenKind::Unknown, len + 1 + count_leading(&rest[1..], u8::is_ascii_digit))
    } else if rest.starts_with(|char: char| char.is_ascii_alphabetic()) {
        scan_symbol(text)
    } else {
        (TokenKind::Number(value), len)
    }
}

/// Scans a `text` that starts with the word "no".
fn scan_no_solution(text: &str) -> (TokenKind, usize) {
    let is_prefix = |phrase: &&str| {
        text.get(..phrase.len()).is_some_and(|start| start.eq_ignore_ascii_case(phrase))
    };
    match ["no solution found", "no solution"].into_iter().find(is_prefix) {
        Some(phrase) => (TokenKind::Impossible, phrase.len()),
        None => scan_symbol(text),
    }
}

/// Scans a token that is not in the grammar: a word, a signed number, or one other character.
#[cold]
fn scan_symbol(text: &str) -> (TokenKind, usize) {
    if text.starts_with('|') {
        return (TokenKind::Bar, 1);
    }
    let first_len = text.chars().next().map_or(0, char::len_utf8);
    let rest = &text[first_len..];
    let rest = if text.starts_with(char::is_alphanumeric) || text.starts_with(SIGNS) {
        rest.trim_start_matches(char::is_alphanumeric)
    } else {
        rest.trim_start_matches(['-', '=', '.'])
    };
    (TokenKind::Unknown, text.len() - rest.len())
}

#[inline(always)]
fn count_leading(text: &str, predicate: impl Fn(&u8) -> bool) -> usize {
    text.bytes().take_while(predicate).count()
}
