//! The reference BFS for two pots. It deliberately shares no code with the product.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

pub type Levels = [u64; 2];
/// An operation's text, and the levels after it.
pub type TextStep = (&'static str, Levels);

/// With the default hasher, hashing would be most of a search's time.
pub type FastHashSet<T> = HashSet<T, BuildHasherDefault<MultiplyHasher>>;

#[derive(Default)]
pub struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub struct ReferenceBfs {
    /// Every reachable state, in BFS order.
    pub states: Vec<Levels>,
    /// For each state except the first, its parent's index and the operation from the parent.
    parents: Vec<(usize, &'static str)>,
}

/// Returns the result of every operation on `[x, y]`, in tie-breaking order.
pub fn list_successors(a: u64, b: u64, [x, y]: Levels) -> [TextStep; 6] {
    let (poured_into_two, poured_into_one) = (x.min(b - y), y.min(a - x));
    [
        ("FILL(1)", [a, y]),
        ("FILL(2)", [x, b]),
        ("DROP(1)", [0, y]),
        ("DROP(2)", [x, 0]),
        ("POUR(1,2)", [x - poured_into_two, y + poured_into_two]),
        ("POUR(2,1)", [x + poured_into_one, y - poured_into_one]),
    ]
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl ReferenceBfs {
    pub fn new(a: u64, b: u64) -> Self {
        Self::from_state(a, b, [0, 0], |_, _| true)
    }

    /// Searches under Exercism's rule. `first` is 0 for pot 1, and 1 for pot 2.
    pub fn starting_with(a: u64, b: u64, first: usize) -> Self {
        Self::from_state(a, b, [0, 0], |before, (op, after)| {
            (before != [0, 0] || op == ["FILL(1)", "FILL(2)"][first])
                && after != [[0, b], [a, 0]][first]
        })
    }

    pub fn from_state(
        a: u64,
        b: u64,
        start: Levels,
        is_allowed: impl Fn(Levels, TextStep) -> bool,
    ) -> Self {
        let mut states = vec![start];
        let mut parents = vec![(0, "")];
        let mut visited = FastHashSet::from_iter([(start[0], start[1])]);
        let mut head = 0;
        while let Some(&levels) = states.get(head) {
            for (op, next) in list_successors(a, b, levels) {
                if next != levels
                    && is_allowed(levels, (op, next))
                    && visited.insert((next[0], next[1]))
                {
                    states.push(next);
                    parents.push((head, op));
                }
            }
            head += 1;
        }
        Self { states, parents }
    }

    /// Returns the shortest path to `c` litres in either pot.
    pub fn find_path(&self, c: u64) -> Option<Vec<TextStep>> {
        self.find_path_to(|[x, y]| x == c || y == c)
    }

    pub fn find_path_to(&self, is_goal: impl Fn(Levels) -> bool) -> Option<Vec<TextStep>> {
        let mut index = self.states.iter().position(|&levels| is_goal(levels))?;
        let mut path = Vec::new();
        while index > 0 {
            let (before, op) = self.parents[index];
            path.push((op, self.states[index]));
            index = before;
        }
        path.reverse();
        Some(path)
    }
}
