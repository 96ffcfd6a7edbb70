//! A plan as fixed-size blocks of rounds. The operations and text of every possible block are
//! computed at compile time, so iterating or formatting a plan is mostly copying.

use crate::chain::get_round_ops;
use crate::op::{Op, Pot};
use crate::plan::Plan;

/// Blocks of eight rounds take 88 KiB, which is too much for a build without the table.
const ROUNDS_PER_BLOCK: usize = if cfg!(feature = "table") { 8 } else { 2 };
/// The number of operations in a full block.
pub const OPS_PER_BLOCK: usize = 2 * ROUNDS_PER_BLOCK;
const PATTERN_COUNT: usize = 1 << ROUNDS_PER_BLOCK;
const BLOCKS_PER_WORD: usize = u64::BITS as usize / ROUNDS_PER_BLOCK;
const OPS_PER_WORD: u128 = 2 * u64::BITS as u128;

/// The index of the two plans that fill both pots, which follow the patterns of both chains.
const FILL_BOTH: usize = 2 * PATTERN_COUNT;
const BLOCK_COUNT: usize = FILL_BOTH + 2;

/// Every pattern of fills and drops, pouring from pot 1 and then from pot 2.
static ALL_OPS: [[Op; OPS_PER_BLOCK]; BLOCK_COUNT] = {
    let mut blocks = [[Op::ALL[0]; _]; _];
    let mut flat_index = 0;
    while flat_index < BLOCK_COUNT * OPS_PER_BLOCK {
        let (block, index) = (flat_index / OPS_PER_BLOCK, flat_index % OPS_PER_BLOCK);
        blocks[block][index] = if block < FILL_BOTH {
            get_round_ops(Pot::ALL[block / PATTERN_COUNT], block >> (index / 2) & 1 == 1)[index % 2]
        } else {
            Op::Fill(Pot::ALL[(block + index) % 2])
        };
        flat_index += 1;
    }
    blocks
};

/// [`ALL_OPS`] as text, with a newline before each operation.
static ALL_BYTES: [[u8; get_text_len(OPS_PER_BLOCK)]; BLOCK_COUNT] = {
    let mut texts = [[b'\n'; _]; _];
    let mut block = 0;
    while block < BLOCK_COUNT {
        let mut ops = ALL_OPS[block].as_slice();
        let mut rest = texts[block].as_mut_slice();
        while let [op, remaining_ops @ ..] = ops {
            let (line, after) = rest.split_at_mut(1 + op.as_str().len());
            line.split_at_mut(1).1.copy_from_slice(op.as_str().as_bytes());
            (ops, rest) = (remaining_ops, after);
        }
        block += 1;
    }
    texts
};
const ALL_TEXT: &str = match str::from_utf8(ALL_BYTES.as_flattened()) {
    Ok(text) => text,
    Err(_) => panic!("not ASCII"),
};

/// Fills and drops have the same text length, so the result does not depend on the pattern.
const fn get_text_len(ops: usize) -> usize {
    ops / 2 * "\nFILL(1)\nPOUR(1,2)".len() + ops % 2 * "\nFILL(1)".len()
}

/// The first `len` operations of a pattern. Only the last block of a plan can be partial.
#[derive(Clone, Copy)]
pub struct Block {
    pattern: usize,
    len: usize,
}

impl Block {
    #[inline]
    pub fn as_ops(self) -> &'static [Op] {
        &ALL_OPS[self.pattern][..self.len]
    }

    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        &ALL_BYTES[self.pattern][..self.get_text_len()]
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        let start = self.pattern * get_text_len(OPS_PER_BLOCK);
        &ALL_TEXT[start..start + self.get_text_len()]
    }

    #[inline]
    fn get_text_len(self) -> usize {
        if self.len < OPS_PER_BLOCK && self.pattern >= FILL_BOTH {
            2 * get_text_len(1)
        } else {
            get_text_len(self.len)
        }
    }
}

/// Returns the base pattern index of `plan`. Add a block's drop bits to get its pattern.
#[inline(always)]
fn get_first_pattern(plan: &Plan) -> usize {
    let source = plan.get_chain().source.index();
    if plan.is_two_fills() { FILL_BOTH + source } else { source * PATTERN_COUNT }
}

/// Copies whole blocks of text into `buffer`, possibly past the end of `plan`, and returns the
/// length of the plan's text.
#[inline(always)]
pub fn copy_text(plan: &Plan, buffer: &mut [u8]) -> Option<usize> {
    const FIRST_PART_BYTES: usize = (get_text_len(OPS_PER_BLOCK) / 2).next_multiple_of(16);
    let len = usize::try_from(plan.len()).ok()?;
    let slots = buffer
        .as_chunks_mut::<{ get_text_len(OPS_PER_BLOCK) }>()
        .0
        .get_mut(..len.div_ceil(OPS_PER_BLOCK))?;
    let first_pattern = get_first_pattern(plan);
    let mut drop_bits = plan.get_drop_bits(0);
    for (index, slot) in slots.iter_mut().enumerate() {
        if index % BLOCKS_PER_WORD == 0 && index > 0 {
            drop_bits = plan.get_drop_bits((index / BLOCKS_PER_WORD) as u64);
        }
        let text = &ALL_BYTES[first_pattern + drop_bits as usize % PATTERN_COUNT];
        // Copy in two parts, because the compiler would call memcpy for the whole block.
        slot[..FIRST_PART_BYTES].copy_from_slice(&text[..FIRST_PART_BYTES]);
        slot[FIRST_PART_BYTES..].copy_from_slice(&text[FIRST_PART_BYTES..]);
        drop_bits >>= ROUNDS_PER_BLOCK;
    }
    Some(if plan.is_two_fills() { 2 * get_text_len(1) } else { get_text_len(len) })
}

/// An iterator that reads a plan's drop bits one word at a time, and splits each word into blocks.
#[derive(Clone, Debug)]
pub struct Blocks {
    pub plan: Plan,
    first_pattern: usize,
    /// The unread drop bits of the current word, and the number of operations that they encode.
    drop_bits: u64,
    ops_in_word: usize,
    ops_after_word: u128,
}

impl Blocks {
    /// `index` must be the index of a block's first operation, and at most the plan's length.
    #[inline(always)]
    pub fn new(plan: Plan, index: u128) -> Self {
        let word_index = (index / OPS_PER_WORD) as u64;
        let offset = index % OPS_PER_WORD;
        let remaining_op_count = plan.len() - index;
        let ops_in_word = remaining_op_count.min(OPS_PER_WORD - offset);
        let drop_bits = plan.get_drop_bits(word_index) >> (offset / 2);
        Self {
            plan,
            first_pattern: get_first_pattern(&plan),
            drop_bits,
            ops_in_word: ops_in_word as usize,
            ops_after_word: remaining_op_count - ops_in_word,
        }
    }

    /// Like `try_for_each`, but `visit` is inlined a second time for full blocks, whose length is
    /// constant.
    #[inline(always)]
    pub fn visit_blocks<E>(self, mut visit: impl FnMut(Block) -> Result<(), E>) -> Result<(), E> {
        for block in self {
            if block.len < OPS_PER_BLOCK {
                return visit(block);
            }
            visit(Block { len: OPS_PER_BLOCK, ..block })?;
        }
        Ok(())
    }

    #[inline]
    pub fn count_remaining_ops(&self) -> u128 {
        self.ops_in_word as u128 + self.ops_after_word
    }
}

impl Iterator for Blocks {
    type Item = Block;

    #[inline(always)]
    fn next(&mut self) -> Option<Block> {
        if self.ops_in_word == 0 {
            if self.ops_after_word == 0 {
                return None;
            }
            *self = Self::new(self.plan, self.plan.len() - self.ops_after_word);
        }
        let pattern = self.first_pattern + self.drop_bits as usize % PATTERN_COUNT;
        let len = self.ops_in_word.min(OPS_PER_BLOCK);
        self.drop_bits >>= ROUNDS_PER_BLOCK;
        self.ops_in_word -= len;
        Some(Block { pattern, len })
    }
}
