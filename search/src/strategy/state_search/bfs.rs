//! Breadth-first search (BFS), with iterative deepening of a step limit. The node list is also the
//! queue.

use std::ops::Range;

use super::lower_bound::LowerBound;
use super::search_tree::{Node, ends_at_goal};
use super::state_space::{Face, StateSpace, Transition, Word};
use super::visited_set::VisitedSet;
use crate::limits::{AllocationError, Limits, RuledOut, TooLarge, try_reserve};

/// The approximate number of transitions generated per batch.
const BATCH_TRANSITIONS: usize = 2048;

/// The growth between iterations is measured only once they have found this many nodes in total.
const MIN_MEASURED_NODES: usize = 128;
/// The minimum estimate of the factor by which pruning divides the node count. It is high because
/// the estimate is optimistic, a pruned BFS is slower per node, and its work is repeated.
const MIN_PRUNING_FACTOR: f64 = 400.0;

/// Which states a BFS visits. The default is all of them.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    stops_at_goal: bool,
    /// Skips each state that this bound shows to be on no plan of up to this many steps.
    pruning: Option<(&'a LowerBound, u64)>,
    /// Every plan of up to this many steps is already ruled out.
    ruled_out_steps: u64,
}

/// Returns nodes that end with the goal state of the reference plan. They end with another state if
/// there is no plan, and may do so if it has over `max_steps` steps.
///
/// Pruning skips no state of a plan within the step limit, so it preserves the BFS order of those
/// states, and the reference plan.
pub fn search_for_goal<W: Word>(
    space: &StateSpace,
    max_steps: Option<u64>,
    limits: &mut Limits,
) -> Result<Vec<Node<W>>, TooLarge> {
    let mut scope = Scope { stops_at_goal: true, pruning: None, ruled_out_steps: 0 };
    let Some(bound) = &LowerBound::new(space) else { return run_bfs(space, scope, limits) };
    if let Some(step_limit) = max_steps {
        return run_bfs(space, Scope { pruning: Some((bound, step_limit)), ..scope }, limits);
    }
    let min_steps = bound.compute_min_steps(space.get_start_state::<W>());
    let (mut previous_count, mut total_count) = (1, 0);
    for step_limit in min_steps.. {
        scope.ruled_out_steps = step_limit.saturating_sub(1);
        let nodes = run_bfs(space, Scope { pruning: Some((bound, step_limit)), ..scope }, limits)?;
        if ends_at_goal(space, &nodes) {
            return Ok(nodes);
        }
        // Pruning saves about `min_steps` layers, each `growth` times as large as the previous one.
        let growth = nodes.len() as f64 / previous_count as f64;
        previous_count = nodes.len();
        total_count += nodes.len();
        if total_count >= MIN_MEASURED_NODES && growth.powi(min_steps as i32) < MIN_PRUNING_FACTOR {
            scope.ruled_out_steps = step_limit;
            break;
        }
    }
    run_bfs(space, scope, limits)
}

/// Returns the nodes within `scope`, in BFS order.
pub fn run_bfs<W: Word>(
    space: &StateSpace,
    scope: Scope,
    limits: &mut Limits,
) -> Result<Vec<Node<W>>, TooLarge> {
    let mut nodes = vec![Node { state: space.get_start_state(), parent: 0 }];
    let batch_len = (BATCH_TRANSITIONS / space.get_max_successor_count()).max(1);
    let mut successors = vec![(Node::default(), 0); batch_len * space.get_max_successor_count()];
    let mut visited = VisitedSet::new(space, limits.max_bytes);

    let mut depth = 0;
    let mut layer_end = 1;
    let mut parents = 0..0;
    let mut checked_count = 0;
    while parents.end < nodes.len() {
        let is_goal = |node: &Node<W>| space.is_goal(node.state);
        if scope.stops_at_goal
            && let Some(offset) = nodes[checked_count..].iter().position(is_goal)
        {
            nodes.truncate(checked_count + offset + 1);
            break;
        }
        checked_count = nodes.len();
        if parents.end == layer_end {
            layer_end = nodes.len();
            depth += 1;
        }
        parents = parents.end..layer_end.min(parents.end + batch_len);

        let max_node_count = nodes.len() + parents.len() * space.get_max_successor_count();
        let bytes = visited.get_bytes_for(max_node_count) + max_node_count * size_of::<Node<W>>();
        let ruled_out = RuledOut::Steps(depth.max(scope.ruled_out_steps));
        let to_allocation_error = |AllocationError| TooLarge::Allocation(ruled_out);
        limits.check_growth(nodes.len(), bytes, ruled_out)?;
        visited.reserve(space, &nodes, max_node_count).map_err(to_allocation_error)?;
        try_reserve(&mut nodes, parents.len() * space.get_max_successor_count())
            .map_err(to_allocation_error)?;
        let (parents, visited, successors) = (parents.clone(), &mut visited, &mut successors);
        match scope.pruning {
            Some((_, step_limit)) if depth >= step_limit => break,
            Some((bound, step_limit)) if step_limit - depth <= bound.get_max_steps() => {
                let is_pruned = |state| bound.rules_out(state, step_limit - depth - 1);
                expand_nodes(space, &mut nodes, parents, visited, successors, is_pruned);
            }
            _ => expand_nodes(space, &mut nodes, parents, visited, successors, |_| false),
        }
    }
    Ok(nodes)
}

/// Appends the successors of the nodes at the indexes `parents`, unless they are visited or pruned.
#[inline(never)]
fn expand_nodes<W: Word>(
    space: &StateSpace,
    nodes: &mut Vec<Node<W>>,
    parents: Range<usize>,
    visited: &mut VisitedSet<W>,
    successors: &mut [(Node<W>, Face)],
    is_pruned: impl Fn(W) -> bool,
) {
    let mut len = 0;
    for parent in parents {
        space.visit_successors_unrolled(
            nodes[parent].state,
            #[inline(always)]
            |Transition { after, face, moved, .. }| {
                successors[len] = (Node { state: after, parent: parent as u32 }, face);
                len += usize::from(moved > 0);
            },
        );
    }
    // Most successors are already visited. Testing 64 into a bit mask before inserting any avoids
    // one branch misprediction per successor.
    for chunk in successors[..len].chunks(64) {
        let mut candidates = chunk.iter().rev().fold(0, |candidates, &(node, face)| {
            candidates << 1 | u64::from(!visited.contains(node.state, face))
        });
        while candidates != 0 {
            let (node, _) = chunk[candidates.trailing_zeros() as usize];
            if is_pruned(node.state) {
                // The state would also be pruned at any greater depth.
                visited.insert_if_bitset(space, node.state);
            } else if visited.insert(space, node.state) {
                nodes.push(node);
            }
            candidates &= candidates - 1;
        }
    }
}
