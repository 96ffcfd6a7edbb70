//! The game. A query about a state is a puzzle that starts from that state.

use pots_common::check::submitted_plan::format_examples;
use pots_common::explain::reason::explain_impossible_puzzle;
use pots_common::explain::reason::is_goal_pot;
use pots_common::problem::{TestCase, format_goal};
use pots_common::text::{format_count, join_items};
use pots_search::{Goal, Op, Puzzle, Search, TooLarge};
use serde::Serialize;

use crate::url_fragment;

/// A search of this size takes about a tenth of a second, so the page never freezes.
const SEARCH_BYTES: usize = 4 << 20;

/// The data that is constant during a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Game {
    /// The canonical URL fragment.
    fragment: String,
    /// For the browser's tab.
    title: String,
    task: String,
    pots: Vec<Pot>,
    start: Vec<String>,
    solution: Solution,
    can_explain: bool,
    /// The same steps as an operation list and as a state trace.
    examples: [String; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Pot {
    capacity: String,
    /// The capacity as a fraction of the largest capacity.
    relative_size: f64,
}

/// What is known about an optimal plan.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Solution {
    Found {
        count: String,
        first: Option<Transition>,
    },
    Impossible {
        reason: String,
    },
    /// `command` is `None` if the command would reject the puzzle too.
    TooLarge {
        command: Option<String>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct State {
    pots: Vec<Level>,
    is_solved: bool,
    /// Every legal operation, including those that move no water in this state.
    transitions: Vec<Transition>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Level {
    litres: String,
    /// The level as a fraction of the capacity.
    fill_fraction: f64,
    meets_goal: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Transition {
    op: String,
    label: String,
    /// A pot's index, or null for the tap.
    from: Option<u8>,
    /// A pot's index, or null for the drain.
    into: Option<u8>,
    /// The resulting levels.
    after: Vec<String>,
    is_no_op: bool,
}

pub fn create_game(puzzle: &Puzzle) -> Game {
    let mut task = match puzzle.goal() {
        Goal::Any(litres) => format!("Measure {} in any pot", format_count(*litres, "litre")),
        goal @ Goal::Levels(_) => format!("Get {}", format_goal(goal)),
    };
    // Tabs are narrow, so the numbers come first.
    let mut title = format!(
        "{} from {}",
        url_fragment::format_goal_parameter(puzzle).1,
        join_items(puzzle.capacities(), ",")
    );
    if puzzle.start().iter().any(|&level| level > 0) {
        title += &format!(", starting with {}", join_items(puzzle.start(), ","));
    }
    if puzzle.is_pour_only() {
        task += ", by pouring only";
        title += ", pouring only";
    }
    let largest = puzzle.capacities().iter().copied().max().unwrap_or(0);
    let pot = |&capacity: &u64| Pot {
        capacity: capacity.to_string(),
        relative_size: compute_fraction(capacity, largest),
    };
    Game {
        fragment: url_fragment::format_fragment(puzzle),
        title,
        task,
        pots: puzzle.capacities().iter().map(pot).collect(),
        start: format_levels(puzzle.start()),
        solution: describe_solution(puzzle),
        examples: format_examples(puzzle),
        can_explain: TestCase::from_puzzle(puzzle).is_some(),
    }
}

pub fn describe_state(puzzle: &Puzzle) -> State {
    let levels = puzzle.start();
    let level = |pot: usize| Level {
        litres: levels[pot].to_string(),
        fill_fraction: compute_fraction(levels[pot], puzzle.capacities()[pot]),
        meets_goal: is_goal_pot(puzzle.goal(), levels, pot),
    };
    let to_transition = |op| apply_op(puzzle, op, &mut levels.to_vec());
    State {
        pots: (0..levels.len()).map(level).collect(),
        is_solved: puzzle.goal().is_met(levels),
        transitions: puzzle.ops().into_iter().map(to_transition).collect(),
    }
}

pub fn describe_solution(puzzle: &Puzzle) -> Solution {
    match create_search(puzzle).solve() {
        Ok(Some(plan)) => Solution::Found {
            count: plan.len().to_string(),
            first: plan.ops().next().map(|op| apply_op(puzzle, op, &mut puzzle.start().to_vec())),
        },
        Ok(None) => Solution::Impossible { reason: explain_impossible_puzzle(puzzle) },
        Err(TooLarge::Bits(_)) => Solution::TooLarge { command: None },
        Err(_) => Solution::TooLarge { command: Some(format_command(puzzle)) },
    }
}

/// Returns up to `count` steps of the reference plan, from `start_index`.
pub fn list_steps(puzzle: &Puzzle, start_index: u128, count: usize) -> Vec<Transition> {
    let Ok(Some(plan)) = create_search(puzzle).solve() else { return Vec::new() };
    // Every step of an optimal plan moves water.
    plan.steps_from(start_index)
        .take(count)
        .map(|step| describe_transition(step.op, &step.levels, false))
        .collect()
}

pub fn create_search(puzzle: &Puzzle) -> Search<'_> {
    Search::new(puzzle).memory(SEARCH_BYTES)
}

/// Applies `op` to `levels`, and describes the transition.
fn apply_op(puzzle: &Puzzle, op: Op, levels: &mut [u64]) -> Transition {
    let litres = puzzle.apply(op, levels);
    describe_transition(op, levels, litres == 0)
}

fn describe_transition(op: Op, after: &[u64], is_no_op: bool) -> Transition {
    let (from, into, label) = match op {
        Op::Fill(pot) => (None, Some(pot), format!("Fill pot {}", pot + 1)),
        Op::Drop(pot) => (Some(pot), None, format!("Empty pot {}", pot + 1)),
        Op::Pour(from, into) => {
            (Some(from), Some(into), format!("Pour pot {} into pot {}", from + 1, into + 1))
        }
    };
    Transition { op: op.to_string(), label, from, into, after: format_levels(after), is_no_op }
}

fn format_command(puzzle: &Puzzle) -> String {
    let pots = join_items(puzzle.capacities(), " ");
    let from = join_items(puzzle.start(), ",");
    let (option, goal) = url_fragment::format_goal_parameter(puzzle);
    let pour_only = if puzzle.is_pour_only() { " --pour-only" } else { "" };
    format!("pots search {pots} --from {from} --{option} {goal}{pour_only}")
}

fn format_levels(levels: &[u64]) -> Vec<String> {
    levels.iter().map(u64::to_string).collect()
}

fn compute_fraction(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}
