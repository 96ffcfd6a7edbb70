//! The states that two empty pots can reach, and the edges to draw between them.

use std::collections::{BTreeMap, BTreeSet};

use pots_lookup::{Goal, Plan, Pot, Puzzle, gcd};

use crate::problem::{GoalKind, TestCase};

/// With more states, the points on a side overlap. POJ 3414's input range has at most 398.
const MAX_STATES: u128 = 1000;

#[derive(Debug, thiserror::Error)]
#[error("pots of {a} and {b} litres have {count} states, and a picture shows at most {MAX_STATES}")]
pub struct TooManyStatesError {
    a: u64,
    b: u64,
    count: u128,
}

pub type Levels = [u64; 2];
pub type Edge = [Levels; 2];

pub struct StateGraph {
    /// Every reachable state with its step count: along the drawn plan that visits it, or else
    /// optimal.
    pub states: Vec<(Levels, u128)>,
    pub plan_edges: Vec<Edge>,
    /// The edges of the other chain or, if the puzzle is impossible, of the BFS tree.
    pub other_edges: Vec<Edge>,
    pub other_plan: Option<Plan>,
    /// The state that [`GoalKind::First`] forbids.
    pub forbidden: Option<Levels>,
}

impl StateGraph {
    pub fn new(test_case: TestCase) -> Result<Self, TooManyStatesError> {
        let [a, b] = test_case.get_capacities();
        let divisor = gcd(a, b).max(1);
        let count = 2 * (u128::from(a / divisor) + u128::from(b / divisor));
        if count > MAX_STATES {
            return Err(TooManyStatesError { a, b, count });
        }
        let levels =
            |capacity: u64| (0..=capacity / divisor).map(move |multiple| multiple * divisor);
        let boundary = levels(a)
            .flat_map(|x| [[x, 0], [x, b]])
            .chain(levels(b).flat_map(|y| [[0, y], [a, y]]));

        let first = if let GoalKind::First(pot) = test_case.goal_kind { Some(pot) } else { None };
        let forbidden = first
            .map(|pot| if pot == Pot::One { [0, b] } else { [a, 0] })
            .filter(|&levels| levels != [0, 0]);
        let find_plan_to = |levels| {
            if Some(levels) == forbidden {
                return None;
            }
            let puzzle = Puzzle::new(a, b, Goal::Both(levels));
            match (first, puzzle.chains()) {
                (Some(pot), Some(chains)) => Some(chains[pot.index()]),
                _ => puzzle.solve(),
            }
        };
        let plans: Vec<_> = BTreeSet::from_iter(boundary)
            .into_iter()
            .filter_map(|levels| Some((levels, find_plan_to(levels)?)))
            .collect();

        let plan = test_case.solve();
        let chains = if first.is_none() { test_case.to_puzzle().chains() } else { None };
        let other_plan = chains.into_iter().flatten().find(|&chain| Some(chain) != plan);
        // Draw no edge to two full pots: that state has no new successor, and two equally short
        // plans.
        let tree_edges = plans
            .iter()
            .filter(|(levels, _)| *levels != [a, b])
            .filter_map(|&(_, state_plan)| list_edges(Some(state_plan)).pop());
        let mut states = BTreeMap::from_iter(
            plans.iter().map(|(levels, state_plan)| (*levels, state_plan.len())),
        );
        for drawn in [other_plan, plan] {
            states.extend(list_edges(drawn).into_iter().map(|[_, after]| after).zip(1..));
        }
        Ok(Self {
            states: states.into_iter().collect(),
            plan_edges: list_edges(plan),
            other_edges: if plan.is_some() { list_edges(other_plan) } else { tree_edges.collect() },
            other_plan,
            forbidden,
        })
    }
}

fn list_edges(plan: Option<Plan>) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut before = [0, 0];
    for step in plan.iter().flat_map(Plan::steps) {
        edges.push([before, step.levels]);
        before = step.levels;
    }
    edges
}

/// Returns the line segments within the state rectangle on which the goal is met.
pub fn list_goal_segments(test_case: TestCase) -> Vec<Edge> {
    let [a, b] = test_case.get_capacities();
    let in_pot = |pot, c| if pot == Pot::One { [[c, 0], [c, b]] } else { [[0, c], [a, c]] };
    let mut lines = match test_case.to_puzzle().goal() {
        Goal::Either(c) => Pot::ALL.map(|pot| in_pot(pot, c)).to_vec(),
        Goal::In(pot, c) => vec![in_pot(pot, c)],
        Goal::Total(c) => vec![[[c.min(a), c - c.min(a)], [c - c.min(b), c.min(b)]]],
        Goal::Both(levels) => vec![[levels; 2]],
        _ => Vec::new(),
    };
    lines.retain(|line| line.iter().all(|&[x, y]| x <= a && y <= b));
    lines
}
