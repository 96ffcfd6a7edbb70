//! A SIMD fast path for *clean* lines: plain integers with one separator.
//!
//! It stops at any other line, which then goes to [`Layout::parse_line`].

use bytemuck::cast;
use wide::{CmpLt, i8x16, i16x8, i32x4, u8x16, u16x8};

use super::comment;
use super::layout::Layout;
use super::table_parser::TableParser;

/// A number is parsed from the bytes that end with it, so this many bytes must precede a line.
const LOOKBEHIND_BYTES: usize = 20;
const WINDOW_BYTES: usize = LOOKBEHIND_BYTES + 80;

/// Appends the numbers of the clean lines from the offset `start`, and returns their end offset.
pub fn parse_clean_lines(
    text: &[u8],
    start: usize,
    layout: &Layout,
    numbers: &mut Vec<u64>,
) -> usize {
    let Some(window_start) = start.checked_sub(LOOKBEHIND_BYTES) else { return start };
    let mut rest = &text[window_start..];
    let (width, separator) = match layout {
        Layout::Numbers(numbers) => (numbers.width, numbers.first_separator as u8),
        Layout::Table(table) if table.is_plain() => (table.width, table.clean_separator as u8),
        Layout::Table(table) => {
            while let Some(len) =
                rest.first_chunk().and_then(|row| parse_table_row(row, table, numbers))
            {
                rest = &rest[len..];
            }
            return text.len() - rest.len() + LOOKBEHIND_BYTES;
        }
    };
    rest = match width {
        1 => parse_rows::<1>(rest, separator, numbers),
        3 => parse_rows::<3>(rest, separator, numbers),
        4 => parse_rows::<4>(rest, separator, numbers),
        _ => rest,
    };
    text.len() - rest.len() + LOOKBEHIND_BYTES
}

/// Parses a short row of printable ASCII with no `#`, no empty cell and no quoted separator, whose
/// named cells are digits. Returns its length in bytes.
fn parse_table_row(
    window: &[u8; WINDOW_BYTES],
    table: &TableParser,
    numbers: &mut Vec<u64>,
) -> Option<usize> {
    let line = &window[LOOKBEHIND_BYTES..][..64];
    let mask_of = |byte: u8| compute_byte_mask(line, |bytes| bytes.cmp_eq(u8x16::splat(byte)));
    let separators = mask_of(table.clean_separator as u8);
    // As signed bytes, non-ASCII bytes are also less than the space.
    let non_printable =
        compute_byte_mask(line, |bytes| cast(cast::<_, i8x16>(bytes).cmp_lt(i8x16::splat(32))));
    let len = ((non_printable | mask_of(comment::COMMENT_BYTE)) & !separators).trailing_zeros();
    let quotes = mask_of(b'"');
    let not_digits = find_non_digits(line);

    let mut ends = separators | 1_u64.checked_shl(len)?;
    let mut start = 0;
    let mut puzzle = [0; 4];
    for column in 0..table.width {
        let end = ends.trailing_zeros() as usize;
        ends &= ends.wrapping_sub(1);
        if end <= start || end > len as usize {
            return None;
        }
        let cell = (1 << end) - (1 << start);
        match table.columns.iter().position(|&named| named == column) {
            Some(index) if not_digits & cell == 0 => {
                puzzle[index] = parse_16_digits(window[end..].first_chunk()?, end - start)?;
            }
            None if quotes == 0 || (quotes & cell).count_ones().is_multiple_of(2) => {}
            _ => return None,
        }
        start = end + 1;
    }
    let len = get_line_len(&window[LOOKBEHIND_BYTES..], start - 1)?;
    numbers.extend(puzzle.into_iter().take(table.columns.len()));
    Some(len)
}

/// Returns the length of `line` including its LF or CRLF, which must be at the offset `end`.
#[inline(always)]
fn get_line_len(line: &[u8], end: usize) -> Option<usize> {
    match line[end..] {
        [b'\n', ..] => Some(end + 1),
        [b'\r', b'\n', ..] => Some(end + 2),
        _ => None,
    }
}

/// Parses a run of short lines, as in POJ 3414's input range, and then runs of longer ones.
fn parse_rows<'a, const WIDTH: usize>(
    text: &'a [u8],
    separator: u8,
    numbers: &mut Vec<u64>,
) -> &'a [u8] {
    let text = parse_run::<WIDTH, 16>(text, separator, numbers, parse_4_digits);
    let text = parse_run::<WIDTH, 48>(text, separator, numbers, parse_16_digits);
    parse_run::<WIDTH, 64>(text, separator, numbers, parse_any_digits)
}

/// Parses the lines that end within `SCAN_BYTES`, and whose numbers `parse_number` accepts.
#[inline(never)]
fn parse_run<'a, const WIDTH: usize, const SCAN_BYTES: usize>(
    mut text: &'a [u8],
    separator: u8,
    numbers: &mut Vec<u64>,
    parse_number: impl Fn(&[u8; LOOKBEHIND_BYTES], usize) -> Option<u64>,
) -> &'a [u8] {
    let row = |window: &[u8; WINDOW_BYTES]| {
        let line = &window[LOOKBEHIND_BYTES..];
        let mut ends = find_non_digits(&line[..SCAN_BYTES]);
        let mut start = 0;
        let mut row = [0; WIDTH];
        for (column, cell) in row.iter_mut().enumerate() {
            let end = ends.trailing_zeros() as usize;
            ends &= ends.wrapping_sub(1);
            if column + 1 < WIDTH && line[end] != separator {
                return None;
            }
            *cell = parse_number(window[end..].first_chunk()?, end.wrapping_sub(start))?;
            start = end + 1;
        }
        if start > SCAN_BYTES { None } else { Some((row, get_line_len(line, start - 1)?)) }
    };
    while let Some((row, len)) = text.first_chunk().and_then(row) {
        numbers.extend_from_slice(&row);
        text = &text[len..];
    }
    text
}

/// Returns one bit per byte, which is set if `predicate` sets that byte's top bit.
#[inline(always)]
fn compute_byte_mask(bytes: &[u8], predicate: impl Fn(u8x16) -> u8x16) -> u64 {
    let blocks = bytes.as_chunks().0.iter().rev();
    blocks.fold(0, |bits, &block| {
        bits << 16 | cast::<_, i8x16>(predicate(block.into())).move_mask() as u64
    })
}

#[inline(always)]
fn find_non_digits(bytes: &[u8]) -> u64 {
    // The addition sets the top bit of every value above 9.
    compute_byte_mask(bytes, |bytes| {
        (bytes ^ u8x16::splat(b'0')).saturating_add(u8x16::splat(0x80 - 10))
    })
}

/// `DIGIT_MASKS[len..][..16]` extracts the values of the last `len` digits, and clears the rest.
const DIGIT_MASKS: &[u8] = [[0; 16], [0x0f; 16]].as_flattened();

/// Parses the last `len` bytes as 1 to 4 digits, by SWAR.
#[inline(always)]
fn parse_4_digits(bytes: &[u8; LOOKBEHIND_BYTES], len: usize) -> Option<u64> {
    let last_four = |bytes: &[u8]| bytes.last_chunk().copied().map(u32::from_le_bytes);
    if !(1..=4).contains(&len) {
        return None;
    }
    let mask = &DIGIT_MASKS[len..][..16];
    // Each multiplication merges adjacent lanes: into 2-digit numbers, and then into 4-digit ones.
    let ones = last_four(bytes)? & last_four(mask)?;
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
    Some((twos.wrapping_mul(100 << 16 | 1) >> 16).into())
}

/// Parses the last `len` bytes as 1 to 16 digits, by SIMD.
#[inline(always)]
fn parse_16_digits(bytes: &[u8; LOOKBEHIND_BYTES], len: usize) -> Option<u64> {
    if !(1..=16).contains(&len) {
        return None;
    }
    let mask = DIGIT_MASKS[len..].first_chunk()?;
    let ones = u8x16::new(*bytes.last_chunk()?) & u8x16::new(*mask);
    let twos: i16x8 = cast((cast::<_, u16x8>(ones) * u16x8::splat(10 << 8 | 1)) >> 8_u32);
    let fours = twos.dot(cast(i32x4::splat(1 << 16 | 100)));
    let eights =
        i16x8::from_i32x8_saturate(cast([fours; 2])).dot(cast(i32x4::splat(1 << 16 | 10_000)));
    let [high, low, ..]: [u32; 4] = cast(eights);
    Some(u64::from(high) * 100_000_000 + u64::from(low))
}

/// Parses the last `len` bytes as any `u64`.
#[inline(always)]
fn parse_any_digits(bytes: &[u8; LOOKBEHIND_BYTES], len: usize) -> Option<u64> {
    str::from_utf8(&bytes[LOOKBEHIND_BYTES.checked_sub(len)?..]).ok()?.parse().ok()
}
