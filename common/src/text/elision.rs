//! Selects the items to show from a long list.

use std::iter::once;
use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Entry {
    /// The item at this index.
    Item(u128),
    /// This many items, at least two, are omitted here.
    Omitted(u128),
}

/// Returns at most `max_entries` entries: the start and the end of the list.
pub fn select_end_rows(len: u128, max_entries: u128) -> impl Iterator<Item = Entry> {
    let start = max_entries / 2;
    let end = max_entries.saturating_sub(start + 1);
    select_row_ranges(len, [0..start.min(len), len.saturating_sub(end)..len])
}

/// Returns at most `max_entries` entries: the first item, the last, and those near each focus.
/// `max_entries` must be at least `3 + 2 * focus_indexes.len()`.
pub fn select_rows_around(
    len: u128,
    mut focus_indexes: Vec<u128>,
    max_entries: u128,
) -> impl Iterator<Item = Entry> {
    focus_indexes.sort_unstable();
    focus_indexes.dedup();
    let context_len = if len <= max_entries {
        len
    } else {
        (max_entries - 3) / focus_indexes.len().max(1) as u128 - 1
    };
    let context_ranges = focus_indexes.into_iter().map(move |focus| {
        let start =
            focus.saturating_sub(context_len / 2).min(len.saturating_sub(context_len + 1)).max(1);
        start..start + context_len
    });
    select_row_ranges(len, once(0..1).chain(context_ranges).chain(once(len.saturating_sub(1)..len)))
}

/// `ranges` must be sorted, and may overlap.
fn select_row_ranges(
    len: u128,
    ranges: impl IntoIterator<Item = Range<u128>>,
) -> impl Iterator<Item = Entry> {
    let mut next = 0;
    ranges.into_iter().flat_map(move |range| {
        let omitted_count = range.start.min(len).saturating_sub(next);
        // Omitting one item would save no entry.
        let (gap, start) = if omitted_count > 1 {
            (Some(Entry::Omitted(omitted_count)), range.start)
        } else {
            (None, next)
        };
        next = next.max(range.end.min(len));
        gap.into_iter().chain((start..next).map(Entry::Item))
    })
}
