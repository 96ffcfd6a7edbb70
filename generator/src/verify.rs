//! Compares a table, as read by the library, with a live BFS.

use std::fmt;

use anyhow::Result;
use pots_lookup::{Op, Table};
use rayon::prelude::*;

use crate::bfs::Bfs;

/// A puzzle for which the table's plan differs from the BFS plan.
#[derive(Debug)]
pub struct MismatchError {
    puzzle: [u8; 3],
    stored: Option<Vec<Op>>,
    expected: Option<Vec<Op>>,
}

/// Compares every operation of every plan, and returns the number of puzzles.
pub fn verify_table(table: Table) -> Result<usize> {
    let max_capacity = u8::try_from(table.max_capacity())?;
    // Collected in order, so that every run reports the same mismatch.
    let rows: Vec<Result<usize>> = (1..=max_capacity)
        .into_par_iter()
        .map_init(Bfs::new, |bfs, a| {
            (1..=max_capacity).map(|b| verify_pair(table, bfs, a, b)).sum()
        })
        .collect();
    rows.into_iter().sum()
}

fn verify_pair(table: Table, bfs: &mut Bfs, a: u8, b: u8) -> Result<usize> {
    bfs.run([a, b]);
    let mut ops = Vec::new();
    for c in 1..=a.max(b) {
        let plan = table.solve(a.into(), b.into(), c.into())?;
        let goal = bfs.find_goal_state(c);
        ops.clear();
        ops.extend(goal.into_iter().flat_map(|goal| bfs.iter_ops_backwards(goal)));
        ops.reverse();
        if !plan.map_or(goal.is_none(), |plan| plan.ops().eq(ops.iter().copied())) {
            let stored = plan.map(|plan| plan.ops().collect());
            return Err(
                MismatchError { puzzle: [a, b, c], stored, expected: goal.map(|_| ops) }.into()
            );
        }
    }
    Ok(a.max(b).into())
}

impl fmt::Display for MismatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.puzzle;
        write!(f, "wrong answer to {a} {b} {c}")?;
        for (name, answer) in [("the table:", &self.stored), ("a search: ", &self.expected)] {
            write!(f, "\n  {name}")?;
            match answer {
                Some(ops) => ops.iter().try_for_each(|op| write!(f, " {op}"))?,
                None => write!(f, " impossible")?,
            }
        }
        Ok(())
    }
}

impl std::error::Error for MismatchError {}
