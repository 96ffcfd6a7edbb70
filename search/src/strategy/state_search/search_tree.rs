//! The search tree, and the reconstruction of a plan from it.

use std::iter::successors;

use super::state_space::{StateSpace, Transition, Word};
use crate::limits::{TooLarge, try_reserve};
use crate::op::Op;

/// A state and the index of its parent node. Node 0 is the start state.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
pub struct Node<W> {
    pub state: W,
    pub parent: u32,
}

pub fn ends_at_goal<W: Word>(space: &StateSpace, nodes: &[Node<W>]) -> bool {
    nodes.last().is_some_and(|last| space.is_goal(last.state))
}

/// Returns the operations that lead to the last node, or `None` unless that meets the goal.
pub fn build_plan<W: Word>(
    space: &StateSpace,
    nodes: &[Node<W>],
) -> Result<Option<Vec<Op>>, TooLarge> {
    if !ends_at_goal(space, nodes) {
        return Ok(None);
    }
    let iter_path_backwards = || {
        let indices =
            successors(Some(nodes.len() - 1), |&index| Some(nodes[index].parent as usize));
        indices.take_while(|&index| index > 0).map(|index| nodes[index])
    };
    let step_count = iter_path_backwards().count();
    let mut ops = Vec::new();
    try_reserve(&mut ops, step_count).or(Err(TooLarge::Steps(step_count as u128)))?;
    for Node { state, parent } in iter_path_backwards() {
        // No two operations produce the same change of state.
        space.visit_successors(nodes[parent as usize].state, |Transition { op, after, .. }| {
            if after == state {
                ops.push(op);
            }
        });
    }
    ops.reverse();
    Ok(Some(ops))
}
