//! Describes a table file.

use std::fmt::Write;

use anyhow::Result;
use pots_lookup::{Table, format};

use crate::table_file;

const BAR_WIDTH: usize = 40;
const MAX_BARS: usize = 20;

pub fn describe_table(table: Table, bytes: &[u8]) -> Result<String> {
    let header = table_file::parse_header(bytes)?;
    let histogram = build_step_histogram(table)?;
    let longest = histogram.iter().rposition(|&count| count > 0).unwrap_or(0);
    let impossible_count = histogram[0];
    let lengths = &histogram[1..=longest];
    let solvable_count: usize = lengths.iter().sum();
    let op_count: usize = lengths.iter().zip(1..).map(|(count, len)| count * len).sum();
    let max = usize::from(header.max_capacity);
    let pair_count = format::count_pairs(max);

    let mut text = String::new();
    writeln!(text, "magic             {}", header.magic.escape_ascii())?;
    writeln!(text, "format version    {}", header.version)?;
    writeln!(text, "largest capacity  {max}")?;
    writeln!(text, "checksum          {:08x} (CRC-32)\n", header.checksum)?;
    writeln!(text, "file              {} bytes", bytes.len())?;
    writeln!(
        text,
        "  paths           {} bytes, {pair_count} pairs",
        pair_count * format::ROUNDS_BYTES
    )?;
    writeln!(text, "  lengths         {} bytes\n", format::count_entries(max))?;
    writeln!(text, "puzzles           {}", solvable_count + impossible_count)?;
    writeln!(text, "  solvable        {solvable_count}")?;
    writeln!(text, "  impossible      {impossible_count}")?;
    writeln!(text, "operations        {op_count}")?;
    writeln!(text, "longest plan      {longest}\n")?;
    write_histogram(&mut text, lengths)?;
    Ok(text)
}

/// Returns the number of puzzles for each step count. Impossible puzzles count as 0 steps.
fn build_step_histogram(table: Table) -> Result<[usize; 256]> {
    let mut histogram = [0; 256];
    for a in 1..=table.max_capacity() {
        for b in 1..=table.max_capacity() {
            for c in 1..=a.max(b) {
                histogram[table.solve(a, b, c)?.map_or(0, |plan| plan.len() as usize)] += 1;
            }
        }
    }
    Ok(histogram)
}

/// `lengths[0]` is the number of one-step plans.
fn write_histogram(text: &mut String, lengths: &[usize]) -> Result<()> {
    // Lengths above 1 are even, so bins of an odd width would alternate in height.
    let width = lengths.len().div_ceil(MAX_BARS).max(1).next_multiple_of(2);
    let bins: Vec<usize> = lengths.chunks(width).map(|bin| bin.iter().sum()).collect();
    let max_count = bins.iter().copied().max().unwrap_or(1);
    writeln!(text, "  steps  puzzles")?;
    for (bin, count) in bins.into_iter().enumerate() {
        let range = format!("{}-{}", bin * width + 1, (bin + 1) * width);
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(max_count));
        writeln!(text, "{range:>7}  {count:>7}  {bar}")?;
    }
    Ok(())
}
