//! Breadth-first search over the levels of two pots.

use pots_lookup::Op;

/// A pair of levels, and the last step of the shortest path to it.
#[derive(Clone, Copy)]
pub struct State {
    pub levels: [u8; 2],
    /// An index into [`Bfs::states`]. For the start state, `parent` and `op` are unused.
    pub parent: u16,
    pub op: Op,
}

const START: State = State { levels: [0, 0], parent: 0, op: Op::ALL[0] };
const LEVEL_COUNT: usize = u8::MAX as usize + 1;

/// Every reachable state has an empty or full pot, so there are under four states per level.
const MAX_STATES: usize = 4 * LEVEL_COUNT;

/// The result of one BFS. The next run reuses the buffers.
pub struct Bfs {
    states: Box<[State; MAX_STATES]>,
    state_count: usize,
    visited: Box<[bool; LEVEL_COUNT * LEVEL_COUNT]>,
    /// For each amount, the index of the first state that contains it.
    goals: [Option<u16>; LEVEL_COUNT],
}

impl Bfs {
    pub fn new() -> Self {
        let states = Box::new([START; _]);
        Self { states, state_count: 0, visited: Box::new([false; _]), goals: [None; _] }
    }

    /// Visits every state that can be reached from two empty pots.
    pub fn run(&mut self, capacities: [u8; 2]) {
        let states = &mut *self.states;
        let visited = &mut *self.visited;
        let to_key = |levels| usize::from(u16::from_le_bytes(levels));
        visited[to_key(START.levels)] = true;

        let capacities = capacities.map(u64::from);
        let mut parent = 0;
        let mut count = 1;
        while parent < count {
            let before = states[parent].levels.map(u64::from);
            for op in Op::ALL {
                let levels = op.apply(capacities, before).map(|level| level as u8);
                if !visited[to_key(levels)] {
                    visited[to_key(levels)] = true;
                    states[count] = State { levels, parent: parent as u16, op };
                    count += 1;
                }
            }
            parent += 1;
        }
        self.state_count = count;

        // Iterate backwards, so that the nearest state is written last for each amount.
        self.goals.fill(None);
        for (index, state) in states[..count].iter().enumerate().rev() {
            visited[to_key(state.levels)] = false;
            for level in state.levels {
                self.goals[usize::from(level)] = Some(index as u16);
            }
        }
    }

    /// Returns the states in BFS order, so each state follows its parent.
    pub fn states(&self) -> &[State] {
        &self.states[..self.state_count]
    }

    /// Returns the index of the nearest state with `amount` litres in either pot.
    pub fn find_goal_state(&self, amount: u8) -> Option<usize> {
        self.goals[usize::from(amount)].map(usize::from)
    }

    /// Returns the operations that lead to the state at `index`, in reverse order.
    pub fn iter_ops_backwards(&self, mut index: usize) -> impl Iterator<Item = Op> {
        std::iter::from_fn(move || {
            if index == 0 {
                return None;
            }
            let state = self.states[index];
            index = usize::from(state.parent);
            Some(state.op)
        })
    }
}
