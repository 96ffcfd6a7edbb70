//! A typical student solution, for `benches/commands.sh`: one BFS per puzzle.

#[expect(dead_code, reason = "the library's benchmark uses the other baselines")]
mod baselines;

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let (input, mut out) = (io::read_to_string(io::stdin())?, BufWriter::new(io::stdout().lock()));
    let numbers: Vec<u32> = input.split_ascii_whitespace().flat_map(str::parse).collect();
    for &[a, b, c] in numbers.as_chunks().0 {
        match baselines::solve_by_plain_bfs(a, b, c) {
            Some(ops) => {
                writeln!(out, "{}", ops.len())?;
                ops.iter().try_for_each(|op| writeln!(out, "{op}"))?;
            }
            None => writeln!(out, "impossible")?,
        }
    }
    out.flush()
}
