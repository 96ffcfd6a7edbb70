//! Dijkstra's algorithm, which minimizes the moved volume and then the step count.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::search_tree::Node;
use super::state_space::{StateSpace, Transition, Word};
use super::visited_set::VisitedSet;
use crate::limits::{AllocationError, Limits, RuledOut, TooLarge, try_reserve};

/// The moved volume in the high bits and the step count in the low bits, for lexicographic order.
type PackedCost = u128;
const STEP_BITS: u32 = 32;
/// The overhead of one bucket in the heap, the map and the allocator, rounded up.
const BYTES_PER_BUCKET: usize = 256;

pub struct DijkstraResult<W> {
    /// The nodes, in order of cost.
    pub nodes: Vec<Node<W>>,
    /// The states that meet the goal.
    pub goals: Vec<GoalState<W>>,
}

pub struct GoalState<W> {
    pub state: W,
    pub steps: u32,
    pub litres: u128,
}

/// Finds all states, or with `stop_at_goal`, the states up to the first goal state.
pub fn run_dijkstra<W: Word>(
    space: &StateSpace,
    stop_at_goal: bool,
    limits: &mut Limits,
) -> Result<DijkstraResult<W>, TooLarge> {
    let mut nodes = Vec::new();
    let mut goals = Vec::new();
    let mut visited = VisitedSet::new(space, limits.max_bytes);
    let mut queue = BucketQueue::new(Node { state: space.get_start_state(), parent: 0 });
    while let Some((cost, candidates)) = queue.pop_min_bucket() {
        let litres = (cost >> STEP_BITS) * u128::from(space.divisor);
        let ruled_out = RuledOut::Litres(litres);
        let to_allocation_error = |AllocationError| TooLarge::Allocation(ruled_out);
        for node in candidates {
            let state_count = nodes.len() + 1;
            let list_bytes =
                size_of_val(&nodes[..]) + size_of_val(&goals[..]) + queue.update_peak_bytes();
            limits.check_growth(
                state_count,
                list_bytes + visited.get_bytes_for(state_count),
                ruled_out,
            )?;
            visited.reserve(space, &nodes, state_count).map_err(to_allocation_error)?;
            // A state may be queued at several costs. Only the first pop counts.
            if !visited.insert(space, node.state) {
                continue;
            }
            let parent = nodes.len() as u32;
            try_reserve(&mut nodes, 1).map_err(to_allocation_error)?;
            nodes.push(node);
            if space.is_goal(node.state) {
                try_reserve(&mut goals, 1).map_err(to_allocation_error)?;
                goals.push(GoalState { state: node.state, steps: cost as u32, litres });
                if stop_at_goal {
                    return Ok(DijkstraResult { nodes, goals });
                }
            }
            let mut push_result = Ok(());
            space.visit_successors(node.state, |Transition { moved, after, face, .. }| {
                if moved > 0 && !visited.contains(after, face) && push_result.is_ok() {
                    let cost = cost + (PackedCost::from(moved) << STEP_BITS) + 1;
                    push_result = queue.push(cost, Node { state: after, parent });
                }
            });
            push_result.map_err(to_allocation_error)?;
        }
    }
    Ok(DijkstraResult { nodes, goals })
}

/// A bucket queue: one list of nodes per cost, because many nodes share a cost.
struct BucketQueue<W> {
    costs: BinaryHeap<Reverse<PackedCost>>,
    buckets: HashMap<PackedCost, Vec<Node<W>>>,
    node_count: usize,
    peak_bytes: usize,
}

impl<W: Word> BucketQueue<W> {
    fn new(start: Node<W>) -> Self {
        let buckets = HashMap::from([(0, vec![start])]);
        Self { costs: BinaryHeap::from([Reverse(0)]), buckets, node_count: 1, peak_bytes: 0 }
    }

    #[inline]
    fn push(&mut self, cost: PackedCost, node: Node<W>) -> Result<(), AllocationError> {
        self.buckets.try_reserve(1).or(Err(AllocationError))?;
        let bucket = self.buckets.entry(cost).or_default();
        if bucket.is_empty() {
            self.costs.try_reserve(1).or(Err(AllocationError))?;
            self.costs.push(Reverse(cost));
        }
        try_reserve(bucket, 1)?;
        bucket.push(node);
        self.node_count += 1;
        Ok(())
    }

    fn pop_min_bucket(&mut self) -> Option<(PackedCost, Vec<Node<W>>)> {
        let Reverse(cost) = self.costs.pop()?;
        let bucket = self.buckets.remove(&cost)?;
        self.node_count -= bucket.len();
        Some((cost, bucket))
    }

    /// A bucket may be half unused, and the allocator retains freed memory, so the peak is what
    /// counts.
    fn update_peak_bytes(&mut self) -> usize {
        let current_bytes =
            2 * self.node_count * size_of::<Node<W>>() + self.buckets.len() * BYTES_PER_BUCKET;
        self.peak_bytes = self.peak_bytes.max(current_bytes);
        self.peak_bytes
    }
}
