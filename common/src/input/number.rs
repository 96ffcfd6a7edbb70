//! Parses integers in the formats that people and programs write.

use super::field_splitter::normalize_full_width;
use crate::text::Excerpt;

/// `1e+05` and `1.5e+07` are round numbers. With more digits, an exponent that adds zeros indicates
/// a number that was rounded for display, such as `1.23457E+11`.
const MAX_ROUND_DIGITS: usize = 2;

#[derive(Debug, thiserror::Error)]
#[error("{text} {kind}")]
pub struct NumberError {
    text: Excerpt,
    kind: NumberErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum NumberErrorKind {
    #[error("is not an integer")]
    NotInteger,
    #[error("is negative")]
    Negative,
    #[error(
        "may be several numbers, or one with a thousands separator or a decimal comma: write plain \
         integers"
    )]
    Ambiguous,
    #[error("does not give every digit, so it may have been rounded: write it in full")]
    Rounded,
    #[error("is too large: the limit is {}", u64::MAX)]
    TooLarge,
}

impl NumberError {
    /// Whether the text may be several numbers.
    pub fn is_ambiguous(&self) -> bool {
        self.kind == NumberErrorKind::Ambiguous
    }
}

/// Parses `3`, `3.0` or `3.00E+00` exactly, without floating point.
#[inline]
pub fn parse_integer(cell: &str) -> Result<u64, NumberError> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    parse_decimal(&normalize_full_width(cell))
        .map_err(|kind| NumberError { text: Excerpt::new(cell.as_bytes()), kind })
}

fn parse_decimal(cell: &str) -> Result<u64, NumberErrorKind> {
    // CSV has no quotes after a space, but people type them.
    let cell = cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell);
    let cell = cell.strip_prefix('+').filter(|rest| !rest.starts_with(['+', '-'])).unwrap_or(cell);
    let (mantissa, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let (integer_part, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let digits = [integer_part, fraction].concat();
    if !is_digits(&digits) || !is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)) {
        return Err(classify_invalid_number(cell));
    }
    let exponent =
        exponent.parse().unwrap_or(if exponent.starts_with('-') { isize::MIN } else { isize::MAX });
    let point = integer_part.len().saturating_add_signed(exponent);
    let (before, after) = digits.split_at(point.min(digits.len()));
    // The exponent appends zeros. Over 20 of them overflow any value but 0.
    let zeros = "0".repeat(point.saturating_sub(digits.len()).min(21));
    let value = format!("0{before}{zeros}").parse().or(Err(NumberErrorKind::TooLarge));
    if mantissa == cell && may_be_digit_group(integer_part, fraction) {
        Err(NumberErrorKind::Ambiguous)
    } else if value.is_ok() && !zeros.is_empty() && digits.len() > MAX_ROUND_DIGITS {
        Err(NumberErrorKind::Rounded)
    } else if after.contains(|digit| digit != '0') {
        Err(NumberErrorKind::NotInteger)
    } else {
        value
    }
}

fn classify_invalid_number(cell: &str) -> NumberErrorKind {
    let is_separator = |char: char| char.is_whitespace() || ".,;".contains(char);
    if cell.parse().is_ok_and(|number: f64| number < 0.0) {
        NumberErrorKind::Negative
    } else if cell.split(is_separator).all(is_digits) {
        NumberErrorKind::Ambiguous
    } else {
        NumberErrorKind::NotInteger
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns whether `lead` and `group` could be the digit groups of one number, as in `12` and
/// `500`.
pub fn may_be_digit_group(lead: &str, group: &str) -> bool {
    let has_lengths = lead.len() <= 3 && group.len() == 3;
    has_lengths && !lead.starts_with('0') && is_digits(lead) && is_digits(group)
}

/// Returns whether `cell` looks like a number, valid or not.
pub fn is_like_number(cell: &str) -> bool {
    cell.trim_start_matches(['-', '+']).starts_with(char::is_numeric)
}
