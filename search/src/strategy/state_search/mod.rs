//! Searches over the states: BFS for the fewest steps, and Dijkstra for the least water.

mod bfs;
mod dijkstra;
mod lower_bound;
mod search_tree;
mod state_space;
mod visited_set;

use crate::limits::{Limits, TooLarge};
use crate::op::Op;
use crate::plan::Reached;
use crate::puzzle::Puzzle;
use lower_bound::LowerBound;
use search_tree::{Node, build_plan};
pub use state_space::StateSpace;
use state_space::Word;

/// Calls `function` with the narrowest [`Word`] that can store a state of `space`. A narrow word
/// saves little time, but 50% more states fit within the memory limit.
macro_rules! call_with_narrowest_word {
    ($function:ident($space:ident, $($argument:ident),*)) => {
        match $space.bit_count {
            ..=32 => $function::<u32>($space, $($argument),*),
            ..=64 => $function::<u64>($space, $($argument),*),
            ..=128 => $function::<u128>($space, $($argument),*),
            bit_count => Err(TooLarge::Bits(bit_count)),
        }
    };
}

/// Returns the reference plan. It may return `None` if that has over `max_steps` steps.
pub fn find_shortest_plan(
    space: &StateSpace,
    max_steps: Option<u64>,
    limits: &mut Limits,
) -> Result<Option<Vec<Op>>, TooLarge> {
    call_with_narrowest_word!(find_plan_by_bfs(space, max_steps, limits))
}

pub fn find_least_water_plan(
    space: &StateSpace,
    limits: &mut Limits,
) -> Result<Option<Vec<Op>>, TooLarge> {
    call_with_narrowest_word!(find_plan_by_dijkstra(space, limits))
}

/// Returns the lower bound for the start state, or `None` if the BFS would use no bound.
#[must_use]
pub fn compute_lower_bound(puzzle: &Puzzle) -> Option<u64> {
    let space = StateSpace::new(puzzle);
    let bound = LowerBound::new(&space).filter(|_| space.bit_count <= u128::BITS)?;
    Some(bound.compute_min_steps(space.get_start_state::<u128>()))
}

/// Returns the reachable goal states, sorted by levels.
pub fn list_goal_states(
    space: StateSpace,
    is_least_water: bool,
    limits: &mut Limits,
) -> Result<Box<dyn Iterator<Item = Reached>>, TooLarge> {
    if is_least_water {
        call_with_narrowest_word!(list_by_dijkstra(space, limits))
    } else {
        call_with_narrowest_word!(list_by_bfs(space, limits))
    }
}

fn find_plan_by_bfs<W: Word>(
    space: &StateSpace,
    max_steps: Option<u64>,
    limits: &mut Limits,
) -> Result<Option<Vec<Op>>, TooLarge> {
    build_plan(space, &bfs::search_for_goal::<W>(space, max_steps, limits)?)
}

fn find_plan_by_dijkstra<W: Word>(
    space: &StateSpace,
    limits: &mut Limits,
) -> Result<Option<Vec<Op>>, TooLarge> {
    build_plan(space, &dijkstra::run_dijkstra::<W>(space, true, limits)?.nodes)
}

fn list_by_dijkstra<W: Word>(
    space: StateSpace,
    limits: &mut Limits,
) -> Result<Box<dyn Iterator<Item = Reached>>, TooLarge> {
    let mut goals = dijkstra::run_dijkstra::<W>(&space, false, limits)?.goals;
    goals.sort_unstable_by_key(|goal| goal.state);
    Ok(Box::new(goals.into_iter().map(move |goal| Reached {
        levels: space.unpack_levels(goal.state),
        steps: goal.steps.into(),
        litres: Some(goal.litres),
    })))
}

fn list_by_bfs<W: Word>(
    space: StateSpace,
    limits: &mut Limits,
) -> Result<Box<dyn Iterator<Item = Reached>>, TooLarge> {
    let mut nodes = bfs::run_bfs::<W>(&space, bfs::Scope::default(), limits)?;
    // Replace each parent index with the node's depth in place. A parent precedes its children.
    for index in 1..nodes.len() {
        nodes[index].parent = nodes[nodes[index].parent as usize].parent + 1;
    }
    nodes.retain(|node| space.is_goal(node.state));
    nodes.sort_unstable_by_key(|node| node.state);
    Ok(Box::new(nodes.into_iter().map(move |Node { state, parent: depth }| Reached {
        levels: space.unpack_levels(state),
        steps: depth.into(),
        litres: None,
    })))
}
