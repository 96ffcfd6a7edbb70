//! Encodes the BFS results as the table's payload, and verifies that decoding restores them.

use anyhow::{Result, bail};
use pots_lookup::format::{self, Path};
use pots_lookup::internal::get_round_ops;
use pots_lookup::{Op, Pot};
use rayon::prelude::*;

use crate::bfs::Bfs;
use crate::table_file::Payload;

/// Runs a BFS for every ordered pair of capacities up to `max_capacity`.
pub fn build_payload(max_capacity: u8) -> Result<Payload> {
    // One row per task, because the last rows are most of the work.
    let rows: Vec<Payload> = (1..max_capacity + 1)
        .into_par_iter()
        .with_max_len(1)
        .map(build_row)
        .collect::<Result<_>>()?;
    let mut payload = Payload::default();
    for row in rows {
        payload.rounds.extend(row.rounds);
        payload.entries.extend(row.entries);
    }
    Ok(payload)
}

/// Builds the part of the payload for the pairs whose larger capacity is `larger`.
fn build_row(larger: u8) -> Result<Payload> {
    let mut paths = Paths::new();
    let mut row = Payload::default();
    for smaller in 1..=larger {
        paths.run_bfs([larger, smaller]);
        let start = row.entries.len();
        let mut rounds = 0;
        for c in 1..=larger {
            let path = paths.get_path(c)?;
            row.entries.push(path.map_or(format::IMPOSSIBLE, format::encode_entry));
            if let Some(path) = path {
                rounds |= format::orient_rounds(path.drop_bits, path.source == Pot::One)
                    & get_round_mask(path);
            }
        }
        row.rounds.push(rounds);

        paths.verify_entries(&row.entries[start..], rounds)?;
        if smaller < larger {
            paths.run_bfs([smaller, larger]);
            paths.verify_entries(&row.entries[start..], rounds)?;
        }
    }
    Ok(row)
}

/// Returns a bit mask of the rounds in `path`.
fn get_round_mask(path: Path) -> u128 {
    !(u128::MAX << 1 << (path.len.saturating_sub(1) / 2))
}

/// The shortest paths of one pair of capacities, in the table's representation.
struct Paths {
    capacities: [u8; 2],
    bfs: Bfs,
    /// The path to each state, or `None` if the format cannot represent it.
    by_state: Vec<Option<Path>>,
}

impl Paths {
    fn new() -> Self {
        Self { capacities: [0, 0], bfs: Bfs::new(), by_state: Vec::new() }
    }

    fn run_bfs(&mut self, capacities: [u8; 2]) {
        self.capacities = capacities;
        self.bfs.run(capacities);
        self.by_state.clear();
        self.by_state.push(Some(Path { source: Pot::One, len: 0, drop_bits: 0 }));
        for state in &self.bfs.states()[1..] {
            let parent_path = self.by_state[usize::from(state.parent)];
            self.by_state.push(parent_path.and_then(|path| extend_path(path, state.op)));
        }
    }

    /// Returns the shortest path to `c` litres, if there is one.
    fn get_path(&self, c: u8) -> Result<Option<Path>> {
        let [a, b] = self.capacities;
        match self.bfs.find_goal_state(c).map(|goal| self.by_state[goal]) {
            Some(None) => bail!("the format cannot represent the shortest path of {a} {b} {c}"),
            path => Ok(path.flatten()),
        }
    }

    /// Fails unless the library decodes exactly these paths from `entries` and `rounds`.
    fn verify_entries(&self, entries: &[u8], rounds: u128) -> Result<()> {
        let [a, b] = self.capacities;
        for (c, &entry) in (1..=u8::MAX).zip(entries) {
            let path = format::decode_entry(entry, rounds, [a, b, c]);
            let stored = (path.len > 0)
                .then(|| Path { drop_bits: path.drop_bits & get_round_mask(path), ..path });
            if stored != self.get_path(c)? {
                bail!("the decoded path differs from the BFS path for {a} {b} {c}");
            }
        }
        Ok(())
    }
}

/// Returns `path` followed by `op`, or `None` if the result leaves the chain or is too long.
fn extend_path(path: Path, op: Op) -> Option<Path> {
    let source = match op {
        Op::Fill(pot) if path.len == 0 => pot,
        _ => path.source,
    };
    let len = path.len.checked_add(1)?;
    let is_drop = matches!(op, Op::Drop(_));
    let [first_op, pour] = get_round_ops(source, is_drop);
    if len % 2 == 0 && op == pour {
        Some(Path { len, ..path })
    } else if len % 2 == 1 && op == first_op {
        Some(Path { source, len, drop_bits: path.drop_bits | u128::from(is_drop) << (len / 2) })
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_capacity_limit_is_the_last_that_fits() {
        assert!(build_payload(format::CAPACITY_LIMIT).is_ok());
        let error = build_payload(format::CAPACITY_LIMIT + 1).err().unwrap();
        insta::assert_snapshot!(error);
    }

    #[test]
    fn a_wrong_entry_or_round_is_caught_in_the_mirrored_pair() {
        let row = build_row(5).unwrap();
        let (entries, rounds) = (&row.entries[10..15], row.rounds[2]);
        let mut mirrored = Paths::new();
        mirrored.run_bfs([3, 5]);
        assert!(mirrored.verify_entries(entries, rounds).is_ok());
        assert!(mirrored.verify_entries(entries, rounds ^ 0b10).is_err());
        for bit in 0..8 {
            let mut entries = entries.to_vec();
            entries[3] ^= 1 << bit;
            assert!(mirrored.verify_entries(&entries, rounds).is_err(), "bit {bit}");
        }
    }
}
