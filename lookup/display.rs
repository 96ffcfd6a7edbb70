//! A plan in POJ 3414's output format.

use core::fmt;

use crate::op_blocks::{self, Blocks};
use crate::plan::Plan;

impl Plan {
    /// Passes the text of `Display` to `write` in chunks, and stops at the first error.
    ///
    /// It is faster than `Display`, because `write` can be inlined.
    /// [`copy_ops_text`](Self::copy_ops_text) is faster still.
    ///
    /// # Example
    ///
    /// ```
    /// use std::io::Write;
    ///
    /// let mut out = Vec::new();
    /// pots_lookup::solve(3, 5, 2).unwrap().write_text(|bytes| out.write_all(bytes))?;
    /// assert_eq!(out, b"2\nFILL(2)\nPOUR(2,1)");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline]
    pub fn write_text<E>(&self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        write(itoa::Buffer::new().format(self.len()).as_bytes())?;
        Blocks::new(*self, 0).visit_blocks(|block| write(block.as_bytes()))
    }

    /// Copies the text of the operations, each after a newline, to the start of `buffer`, and
    /// returns its length. It copies whole blocks, so it may overwrite up to 143 bytes past that
    /// length. Returns `None` if `buffer` is too small for the blocks.
    ///
    /// # Example
    ///
    /// ```
    /// let mut buffer = [0; 200];
    /// let len = pots_lookup::solve(3, 5, 2).unwrap().copy_ops_text(&mut buffer).unwrap();
    /// assert_eq!(&buffer[..len], b"\nFILL(2)\nPOUR(2,1)");
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn copy_ops_text(&self, buffer: &mut [u8]) -> Option<usize> {
        op_blocks::copy_text(self, buffer)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(itoa::Buffer::new().format(self.len()))?;
        Blocks::new(*self, 0).visit_blocks(|block| f.write_str(block.as_str()))
    }
}
