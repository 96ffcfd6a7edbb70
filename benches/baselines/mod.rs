//! Table-free baselines. All except `solve_by_plain_bfs` are tuned. They do not validate their
//! input: capacities must be 1 to 10^9, and C from 1 to the larger capacity.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::hint::select_unpredictable;

use pots_lookup::{Op, Pot, Step};

/// The length of a shortest plan, and the pot that it fills first.
pub type ChainChoice = Option<(u64, Pot)>;

pub fn solve_by_gcd(a: u32, b: u32, c: u32) -> ChainChoice {
    if c == a || c == b {
        return Some((1, if c == a { Pot::One } else { Pot::Two }));
    }
    let (mut gcd, mut remainder, mut factor, mut next_factor) = (a, b, 1_i64, -1_i64);
    while remainder != 0 {
        (factor, next_factor) = (next_factor, factor - i64::from(gcd / remainder) * next_factor);
        (gcd, remainder) = (remainder, gcd % remainder);
    }
    if !c.is_multiple_of(gcd) {
        return None;
    }
    let cycle = next_factor.abs();
    let rounds = (i64::from(c / gcd) * factor).rem_euclid(cycle);
    let (one, two) = (rounds - i64::from(c < a), cycle - rounds - i64::from(c < b));
    Some((2 * one.min(two) as u64, if one <= two { Pot::One } else { Pot::Two }))
}

/// Simulates both chains one round at a time, until one of them has `c` litres.
pub fn solve_by_simulation(a: u32, b: u32, c: u32) -> ChainChoice {
    if c == a || c == b {
        return solve_by_gcd(a, b, c);
    }
    let (goal_one, goal_two) = (if c < a { c + b } else { c }, if c < b { c + a } else { c });
    // The two chains' totals always add up to a + b.
    let (mut volume, mut len) = (a, 2);
    while volume != 0 {
        if volume == goal_one {
            return Some((len, Pot::One));
        } else if a + b - volume == goal_two {
            return Some((len, Pot::Two));
        }
        volume = if volume >= b { volume - b } else { volume + a };
        len += 2;
    }
    None
}

/// A BFS as solutions usually publish it: a new parent array and a queue for each puzzle.
pub fn solve_by_plain_bfs(a: u32, b: u32, c: u32) -> Option<Vec<Op>> {
    let [a, b, c] = [a, b, c].map(|litres| litres as usize);
    let mut parents = [[None::<(u8, u8, Op)>; 101]; 101];
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((mut x, mut y)) = queue.pop_front() {
        if x == c || y == c {
            let mut ops = Vec::new();
            while let Some((before_x, before_y, op)) = parents[x][y] {
                ops.push(op);
                (x, y) = (before_x.into(), before_y.into());
            }
            ops.reverse();
            return Some(ops);
        }
        let (poured_into_two, poured_into_one) = (x.min(b - y), y.min(a - x));
        let successors = [
            (a, y),
            (x, b),
            (0, y),
            (x, 0),
            (x - poured_into_two, y + poured_into_two),
            (x + poured_into_one, y - poured_into_one),
        ];
        for (op, next) in Op::ALL.into_iter().zip(successors) {
            if next != (0, 0) && parents[next.0][next.1].is_none() {
                parents[next.0][next.1] = Some((x as u8, y as u8, op));
                queue.push_back(next);
            }
        }
    }
    None
}

/// A BFS for capacities up to 100 that never allocates or clears.
pub struct Bfs {
    visited_generation: Vec<u32>,
    generation: u32,
    queue: [[u8; 4]; 1024],
}

impl Bfs {
    pub fn new() -> Self {
        Self { visited_generation: vec![0; 128 * 128], generation: 0, queue: [[0; 4]; _] }
    }

    /// Returns the optimal step count and the first operation.
    #[inline]
    pub fn find_shortest(
        &mut self,
        capacities: [u32; 2],
        start: [u32; 2],
        is_goal: impl Fn(u8, u8) -> bool,
    ) -> Option<(u64, Option<Op>)> {
        let ([a, b], [x, y]) =
            (capacities.map(|litres| litres as u8), start.map(|litres| litres as u8));
        self.generation += 1;
        self.visited_generation[usize::from(x) * 128 + usize::from(y)] = self.generation;
        self.queue[0] = [x, y, 0, u8::MAX];
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let [x, y, len, first] = self.queue[head];
            head += 1;
            if is_goal(x, y) {
                return Some((len.into(), Op::ALL.get(usize::from(first)).copied()));
            }
            let (poured_into_two, poured_into_one) = (x.min(b - y), y.min(a - x));
            let successors = [
                [a, y],
                [x, b],
                [0, y],
                [x, 0],
                [x - poured_into_two, y + poured_into_two],
                [x + poured_into_one, y - poured_into_one],
            ];
            for op in 0..6 {
                let [x, y] = successors[usize::from(op)];
                let visited_generation =
                    &mut self.visited_generation[usize::from(x) * 128 + usize::from(y)];
                if *visited_generation != self.generation {
                    *visited_generation = self.generation;
                    self.queue[tail] = [x, y, len + 1, if len == 0 { op } else { first }];
                    tail += 1;
                }
            }
        }
        None
    }
}

/// Simulates a chain, round by round.
#[inline]
pub fn simulate_chain(a: u32, b: u32, (len, first): (u64, Pot), mut visit: impl FnMut(Step)) {
    let (source, sink) = if first == Pot::One { (a, b) } else { (b, a) };
    let mut visit = |op, x: u32, y: u32| {
        let levels = if first == Pot::One { [x, y] } else { [y, x] };
        visit(Step { op, levels: levels.map(u64::from) });
    };
    if len == 1 {
        visit(Op::Fill(first), source, 0);
    }
    let (mut x, mut y) = (0, 0);
    for _ in 0..len / 2 {
        let op;
        (op, x, y) = select_unpredictable(
            x == 0,
            (Op::Fill(first), source, y),
            (Op::Drop(first.other()), x, 0),
        );
        visit(op, x, y);
        let moved = x.min(sink - y);
        (x, y) = (x - moved, y + moved);
        visit(Op::Pour(first), x, y);
    }
}

/// Appends the plan in POJ 3414's output format, with one fixed-size copy per round.
#[inline]
pub fn write_text(a: u32, b: u32, (len, first): (u64, Pot), text: &mut String) {
    let (source, sink, rounds) = match first {
        Pot::One => (a, b, ["\nFILL(1)\nPOUR(1,2)", "\nDROP(2)\nPOUR(1,2)"]),
        Pot::Two => (b, a, ["\nFILL(2)\nPOUR(2,1)", "\nDROP(1)\nPOUR(2,1)"]),
    };
    text.push_str(itoa::Buffer::new().format(len));
    if len == 1 {
        text.push_str(&rounds[0][..8]);
    }
    let mut volume = 0;
    for _ in 0..len / 2 {
        text.push_str(select_unpredictable(volume > sink, rounds[1], rounds[0]));
        volume = select_unpredictable(volume > sink, volume.wrapping_sub(sink), volume + source);
    }
}

/// [`write_text`] through `Display`. One write from a reused buffer is faster than one per round.
pub struct PlanText<'a> {
    pub a: u32,
    pub b: u32,
    pub answer: (u64, Pot),
    pub buffer: &'a RefCell<String>,
}

impl fmt::Display for PlanText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let buffer = &mut self.buffer.borrow_mut();
        buffer.clear();
        write_text(self.a, self.b, self.answer, buffer);
        f.write_str(buffer)
    }
}
