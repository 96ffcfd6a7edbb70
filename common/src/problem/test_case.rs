//! A test case: a puzzle's numbers, and the kind of goal that interprets them.

use std::fmt;

use pots_lookup::{Goal, Plan, Pot, Puzzle};

use crate::text::{format_list, join_items};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalKind {
    Either,
    In(Pot),
    Total,
    /// C in pot 1 and D in pot 2: the only kind with a fourth number.
    Both,
    /// C in either pot, under Exercism's rule for the first pot.
    First(Pot),
}

/// A goal kind that a user can select by name.
#[derive(Clone, Copy)]
pub struct NamedGoal {
    pub goal_kind: GoalKind,
    pub name: &'static str,
    pub description: &'static str,
}

pub const GOALS: [NamedGoal; 5] = [
    NamedGoal { goal_kind: GoalKind::Either, name: "either", description: "C in either pot" },
    NamedGoal { goal_kind: GoalKind::In(Pot::One), name: "pot1", description: "C in pot 1" },
    NamedGoal { goal_kind: GoalKind::In(Pot::Two), name: "pot2", description: "C in pot 2" },
    NamedGoal { goal_kind: GoalKind::Total, name: "total", description: "C in both pots together" },
    NamedGoal {
        goal_kind: GoalKind::Both,
        name: "both",
        description: "C in pot 1 and D in pot 2: a puzzle is A B C D",
    },
];

impl GoalKind {
    pub fn to_named_goal(self) -> Option<NamedGoal> {
        GOALS.into_iter().find(|goal| goal.goal_kind == self)
    }

    #[inline]
    pub fn get_arity(self) -> usize {
        if self == Self::Both { 4 } else { 3 }
    }

    /// `numbers` must start with the numbers of a puzzle.
    #[inline(always)]
    pub fn parse_case(self, numbers: &[u64]) -> TestCase {
        let d = if self == Self::Both { numbers[3] } else { 0 };
        TestCase { goal_kind: self, numbers: [numbers[0], numbers[1], numbers[2], d] }
    }

    #[inline(always)]
    pub fn parse_cases(self, numbers: &[u64]) -> impl Iterator<Item = TestCase> {
        numbers.chunks_exact(self.get_arity()).map(move |numbers| self.parse_case(numbers))
    }
}

/// One puzzle in a judge's input. It displays as its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TestCase {
    pub goal_kind: GoalKind,
    numbers: [u64; 4],
}

impl TestCase {
    #[inline]
    pub fn numbers(&self) -> &[u64] {
        &self.numbers[..self.goal_kind.get_arity()]
    }

    pub fn get_capacities(self) -> [u64; 2] {
        self.to_puzzle().capacities()
    }

    /// Returns the library's puzzle. For [`GoalKind::First`] it has the goal, but not the first
    /// pot.
    #[inline(always)]
    pub fn to_puzzle(self) -> Puzzle {
        let [a, b, c, d] = self.numbers;
        let goal = match self.goal_kind {
            GoalKind::Either | GoalKind::First(_) => Goal::Either(c),
            GoalKind::In(pot) => Goal::In(pot, c),
            GoalKind::Total => Goal::Total(c),
            GoalKind::Both => Goal::Both([c, d]),
        };
        Puzzle::new(a, b, goal)
    }

    #[inline(always)]
    pub fn solve(self) -> Option<Plan> {
        let [a, b, c, _] = self.numbers;
        match self.goal_kind {
            GoalKind::First(pot) => pots_lookup::solve_starting_with(a, b, c, pot),
            _ => self.to_puzzle().solve(),
        }
    }

    /// Converts `puzzle`, if it has two empty pots and a tap.
    pub fn from_puzzle(puzzle: &pots_search::Puzzle) -> Option<Self> {
        let puzzle = Puzzle::try_from(puzzle).ok()?;
        let [a, b] = puzzle.capacities();
        match puzzle.goal() {
            Goal::Either(c) => Some(GoalKind::Either.parse_case(&[a, b, c])),
            Goal::In(pot, c) => Some(GoalKind::In(pot).parse_case(&[a, b, c])),
            Goal::Both([c, d]) => Some(GoalKind::Both.parse_case(&[a, b, c, d])),
            _ => None,
        }
    }

    /// Formats the goal with `pot_names`, such as "4" or "2 in pot 1".
    pub fn format_goal(self, pot_names: [&str; 2]) -> String {
        let [_, _, c, d] = self.numbers;
        match self.goal_kind {
            GoalKind::Either | GoalKind::First(_) => c.to_string(),
            GoalKind::In(pot) => format!("{c} in {}", pot_names[pot.index()]),
            GoalKind::Total => format!("{c} in total"),
            GoalKind::Both => format!("{c} in {} and {d} in {}", pot_names[0], pot_names[1]),
        }
    }
}

/// Formats `goal`, such as "4" or "4 in pot 1 and 0 in pot 3".
pub fn format_goal(goal: &pots_search::Goal) -> String {
    let levels = match goal {
        pots_search::Goal::Any(litres) => return litres.to_string(),
        pots_search::Goal::Levels(levels) => levels,
    };
    let mut parts = Vec::new();
    for (pot, level) in levels.iter().enumerate() {
        if let Some(litres) = level {
            parts.push(format!("{litres} in pot {}", pot + 1));
        }
    }
    if parts.is_empty() { "any levels".to_owned() } else { format_list(parts) }
}

impl fmt::Display for TestCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join_items(self.numbers(), " "))
    }
}
