//! An output buffer. Unlike `BufWriter`, it appends a short text of varying length without a
//! branch on that length, which is most of the cost of printing small numbers.

use std::io::{self, Write};
use std::mem;

use pots_lookup::Plan;

pub const CAPACITY: usize = 128 * 1024;
/// The buffer is filled one *item* at a time: a line, or a plan of at most this many steps.
pub const ITEM_STEPS: u128 = 255;
const ITEM_BYTES: usize = 4096;
// No operation takes over 10 bytes, and `copy_ops_text` may write 143 bytes more.
const _: () = assert!(10 * ITEM_STEPS as usize + 256 <= ITEM_BYTES);

/// A short text, padded to a fixed length so that it is copied without a branch.
#[derive(Clone, Copy)]
pub struct PaddedText<const PADDED_LEN: usize> {
    padded: [u8; PADDED_LEN],
    len: u8,
}

impl<const PADDED_LEN: usize> PaddedText<PADDED_LEN> {
    pub const fn new(text: &str) -> Self {
        let mut padded = [0; _];
        padded.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self { padded, len: text.len() as u8 }
    }
}

impl PaddedText<16> {
    /// Returns the digits of a `number` up to 255, which covers POJ 3414's input range.
    #[inline]
    fn get_digits(number: u128) -> Option<&'static Self> {
        static NUMBERS: [PaddedText<16>; 256] = {
            let mut numbers = [PaddedText::new("0"); _];
            let mut number = 1;
            while number < numbers.len() {
                let mut text = if number < 10 { PaddedText::new("") } else { numbers[number / 10] };
                text.padded[text.len as usize] = b'0' + (number % 10) as u8;
                text.len += 1;
                numbers[number] = text;
                number += 1;
            }
            numbers
        };
        NUMBERS.get(usize::try_from(number).ok()?)
    }
}

pub struct Buffer<W> {
    sink: W,
    bytes: Box<[u8; CAPACITY]>,
    len: usize,
}

impl<W: Write> Buffer<W> {
    pub fn new(sink: W) -> Self {
        Self { sink, bytes: Box::new([0; _]), len: 0 }
    }

    /// Writes each item, in at most [`ITEM_BYTES`]. The cursor is a local copy of the buffer's
    /// length, so that the compiler can keep it in a register.
    #[inline(always)]
    pub fn write_items<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Cursor, T),
    ) -> io::Result<()> {
        // If a write fails, the buffer is left empty, so that nothing is written twice.
        let mut cursor = Cursor { len: mem::take(&mut self.len), bytes: &mut self.bytes };
        for item in items {
            if cursor.len > CAPACITY - ITEM_BYTES {
                self.sink.write_all(&cursor.bytes[..cursor.len])?;
                cursor.len = 0;
            }
            write(&mut cursor, item);
        }
        self.len = cursor.len;
        Ok(())
    }

    /// Writes one item.
    #[inline(always)]
    pub fn write_item(&mut self, mut write: impl FnMut(&mut Cursor)) -> io::Result<()> {
        self.write_items(
            [()],
            #[inline(always)]
            |cursor, ()| write(cursor),
        )
    }
}

impl<W: Write> Write for Buffer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > ITEM_BYTES {
            self.flush()?;
            return self.sink.write_all(bytes);
        }
        self.write_item(
            #[inline(always)]
            |cursor| cursor.push_bytes(bytes),
        )
    }

    fn flush(&mut self) -> io::Result<()> {
        let len = self.len;
        self.len = 0;
        self.sink.write_all(&self.bytes[..len])
    }
}

/// The write position in a buffer, with capacity for one item after it.
pub struct Cursor<'a> {
    bytes: &'a mut [u8; CAPACITY],
    len: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.push_padded(bytes, bytes.len());
    }

    #[inline(always)]
    pub fn push_text<const PADDED_LEN: usize>(&mut self, text: &PaddedText<PADDED_LEN>) {
        self.push_padded(&text.padded, text.len.into());
    }

    #[inline(always)]
    pub fn push_number(&mut self, number: impl Into<u128>) {
        let number = number.into();
        match PaddedText::get_digits(number) {
            Some(digits) => self.push_text(digits),
            None => self.push_bytes(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    /// Appends the operations of a `plan` of at most [`ITEM_STEPS`], each after a newline.
    #[inline(always)]
    pub fn push_ops(&mut self, plan: &Plan) {
        self.len += plan.copy_ops_text(&mut self.bytes[self.len..]).unwrap_or(0);
    }

    #[inline(always)]
    fn push_padded(&mut self, bytes: &[u8], len: usize) {
        self.bytes[self.len..][..bytes.len()].copy_from_slice(bytes);
        self.len += len;
    }
}
