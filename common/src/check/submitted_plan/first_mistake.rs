//! Finds the first step that no optimal plan takes.

use pots_search::Op;
use pots_search::internal::{Cost, OptimalityOracle, PrefixStatus};

use crate::check::step_error::SuboptimalStep;

/// The state and the cost after the first steps of a plan.
#[derive(Clone)]
struct Prefix {
    levels: Vec<u64>,
    cost: Cost,
}

impl Prefix {
    /// Returns the prefix that consists of the first `len` of `ops`, and starts with this prefix.
    fn extend_to(&self, oracle: &OptimalityOracle, ops: &[Op], len: usize) -> Self {
        let mut prefix = self.clone();
        for &op in &ops[self.len()..len] {
            let litres = oracle.puzzle().apply(op, &mut prefix.levels);
            prefix.cost.litres += if oracle.is_least_water() { litres.into() } else { 0 };
        }
        prefix.cost.steps = len as u128;
        prefix
    }

    fn len(&self) -> usize {
        self.cost.steps as usize
    }
}

/// Returns `Ok(None)` if all of `ops` start an optimal plan, and `Err` if a query exceeds the
/// limits.
///
/// A query may be a search, which grows with the distance from an optimal plan. So this uses
/// exponential search, which queries few steps past the mistake.
pub fn find_first_mistake(
    oracle: &mut OptimalityOracle,
    ops: &[Op],
) -> Result<Option<SuboptimalStep>, ()> {
    let start = Prefix { levels: oracle.puzzle().start().to_vec(), cost: Cost::default() };
    let reference_len = oracle.count_reference_prefix(ops);
    let mut optimal = start.extend_to(oracle, ops, reference_len);
    let mut suboptimal_len = None;
    while suboptimal_len != Some(optimal.len() + 1) {
        let len = match suboptimal_len {
            None if optimal.len() == ops.len() => return Ok(None),
            None => ops.len().min(2 * optimal.len() - reference_len + 1),
            Some(suboptimal_len) => usize::midpoint(optimal.len(), suboptimal_len),
        };
        let prefix = optimal.extend_to(oracle, ops, len);
        match oracle.classify_prefix(&prefix.levels, prefix.cost) {
            PrefixStatus::Optimal(_) => optimal = prefix,
            PrefixStatus::Suboptimal => suboptimal_len = Some(len),
            PrefixStatus::Unknown => return Err(()),
        }
    }
    let PrefixStatus::Optimal(alternative) = oracle.classify_prefix(&optimal.levels, optimal.cost)
    else {
        return Err(());
    };
    Ok(Some(SuboptimalStep {
        step: optimal.cost.steps + 1,
        op: ops[optimal.len()].to_string(),
        alternative: alternative.map(|op| op.to_string()),
    }))
}
