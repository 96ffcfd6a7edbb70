//! The result of a puzzle and the reason for it, as text.

use pots_lookup::{Plan, Pot, gcd};
use pots_search::{Goal, Obstacle, Puzzle};

use crate::problem::{GoalKind, POJ_3414, TestCase, format_goal};
use crate::text::{capitalize_first, format_count, format_list, join_items};

pub const EMPTY_PLAN_REASON: &str = "The goal is met at the start, so there is nothing to do.";
const MAX_AMOUNTS: u128 = 12;
const CHAIN_RULE: &str =
    "It refills one pot when that is empty, and empties the other when that is full.";

/// Formats a two-pot test case and its result as a sentence.
pub fn format_case_title(test_case: TestCase) -> String {
    let mut task = format!("to measure {}", test_case.format_goal(POJ_3414.pot_names));
    if let GoalKind::First(pot) = test_case.goal_kind {
        task += &format!(", filling pot {pot} first");
    }
    format_title(&test_case.get_capacities(), &task, test_case.solve().map(|plan| plan.len()), None)
}

/// Formats any puzzle as a sentence, with the `step_count` and moved `litres` of its optimal plan.
pub fn format_puzzle_title(
    puzzle: &Puzzle,
    step_count: Option<u128>,
    litres: Option<u128>,
) -> String {
    let mut task = format!("to measure {}", format_goal(puzzle.goal()));
    if puzzle.start().iter().any(|&level| level > 0) {
        task = format!("starting with {}, {task}", format_list(puzzle.start()));
    }
    if puzzle.is_pour_only() {
        task += ", by pouring only";
    }
    format_title(puzzle.capacities(), &task, step_count, litres)
}

fn format_title(
    capacities: &[u64],
    task: &str,
    step_count: Option<u128>,
    litres: Option<u128>,
) -> String {
    let pots = match capacities {
        [only] => format!("A pot of {}", format_count(*only, "litre")),
        _ => format!("Pots of {} litres", format_list(capacities)),
    };
    let mut answer =
        step_count.map_or("impossible".to_owned(), |step_count| format_count(step_count, "step"));
    if let Some(litres) = litres {
        answer += &format!(", moving {}", format_count(litres, "litre"));
    }
    format!("{pots}, {task}: {answer}.")
}

/// Explains why no plan for `test_case` is shorter, or why there is none.
pub fn explain_case(test_case: TestCase) -> String {
    let Some(plan) = test_case.solve() else { return explain_impossible_case(test_case) };
    let Some(first) = plan.first_pot() else {
        return EMPTY_PLAN_REASON.to_owned();
    };
    let c = test_case.numbers()[2];
    let other = first.other();
    match (test_case.to_puzzle().chains(), test_case.goal_kind) {
        (Some(chains), GoalKind::First(_)) => format!(
            "Why this is shortest: the plan must start with pot {first}, and may never leave that \
             empty with pot {other} full. Any other operation undoes earlier work, so it keeps \
             pouring from pot {first}. {CHAIN_RULE} Starting with pot {other} would take {}.",
            format_count(chains[other.index()].len(), "step")
        ),
        (Some(chains), _) => explain_chain_choice(plan, chains),
        (None, GoalKind::Both) if plan.len() == 1 => {
            format!("Filling pot {first} is enough. Nothing is shorter.")
        }
        (None, _) if plan.len() == 1 => {
            format!("Pot {first} holds exactly {c}, so filling it is enough. Nothing is shorter.")
        }
        (None, GoalKind::First(_)) => format!(
            "The first step must fill pot {first}. Pot {other} holds exactly {c}, so filling it \
             next is enough."
        ),
        (None, _) => "Both pots must be full, and one step fills only one.".to_owned(),
    }
}

fn explain_chain_choice(plan: Plan, chains: [Plan; 2]) -> String {
    let lines = Pot::ALL.map(|pot| {
        let [chain, other] = [pot, pot.other()].map(|pot| chains[pot.index()]);
        let annotation = match (chain == plan, chain.len() == other.len()) {
            (false, _) => String::new(),
            (true, false) => " (shortest)".to_owned(),
            (true, true) => format!(" (a tie: pot {pot} goes first)"),
        };
        format!("\n  starting with pot {pot}: {} steps{annotation}", chain.len())
    });
    format!(
        "Why this is shortest: any other operation undoes earlier work, so a shortest plan always \
         pours in one direction. {CHAIN_RULE} Only two plans do so:{}",
        lines.concat()
    )
}

/// Explains why `puzzle`, which must be impossible, has no plan.
pub fn explain_impossible_puzzle(puzzle: &Puzzle) -> String {
    let Some(obstacle) = puzzle.obstacle() else {
        return "No reachable state meets the goal.".to_owned();
    };
    let reason = format!("{}.", capitalize_first(&obstacle.describe(puzzle)));
    let Some(test_case) = TestCase::from_puzzle(puzzle) else { return reason };
    let capacities @ [a, b] = test_case.get_capacities();
    let (subject, largest) = match test_case.goal_kind {
        GoalKind::Both => return reason,
        GoalKind::In(pot) => (format!("Pot {pot}"), capacities[pot.index()]),
        _ => ("These pots".to_owned(), a.max(b)),
    };
    format!(
        "{reason}\n{subject} can measure {}.",
        format_measurable(gcd(a, b).into(), largest.into())
    )
}

/// Explains an impossible test case, including the two goal kinds that `pots-search` lacks.
fn explain_impossible_case(test_case: TestCase) -> String {
    if let GoalKind::First(pot) = test_case.goal_kind
        && test_case.get_capacities()[pot.index()] == 0
    {
        let other = pot.other();
        return format!("Pot {pot} is always empty, so the rule forbids filling pot {other}.");
    }
    match test_case.goal_kind {
        GoalKind::Total => {
            explain_impossible_total(test_case.get_capacities(), test_case.numbers()[2])
        }
        // Each of these goal kinds converts to a `pots_search::Puzzle`.
        GoalKind::Either | GoalKind::In(_) | GoalKind::Both | GoalKind::First(_) => {
            Puzzle::try_from(test_case.to_puzzle())
                .map(|puzzle| explain_impossible_puzzle(&puzzle))
                .unwrap_or_default()
        }
    }
}

fn explain_impossible_total([a, b]: [u64; 2], litres: u64) -> String {
    let capacity_sum = u128::from(a) + u128::from(b);
    let reason = match Puzzle::new(vec![a, b], vec![0, 0], Goal::Any(litres)) {
        Ok(pots) if u128::from(litres) <= capacity_sum => {
            Obstacle::NotAMultiple { litres }.describe(&pots)
        }
        _ => format!("{litres} is too large: both pots hold {capacity_sum}"),
    };
    let totals = format_measurable(gcd(a, b).into(), capacity_sum);
    format!("{}.\nTogether, these pots can measure {totals}.", capitalize_first(&reason))
}

fn format_measurable(divisor: u128, largest: u128) -> String {
    match largest.checked_div(divisor).unwrap_or(0) {
        0 => "only 0".to_owned(),
        count if count > MAX_AMOUNTS => {
            format!("{divisor}, {}, {} and so on up to {largest}", 2 * divisor, 3 * divisor)
        }
        count => join_items((1..=count).map(|multiple| multiple * divisor), ", "),
    }
}

/// Returns whether `levels` meet `goal`, and `goal` constrains the level of `pot`.
pub fn is_goal_pot(goal: &Goal, levels: &[u64], pot: usize) -> bool {
    match goal {
        Goal::Any(litres) => levels[pot] == *litres,
        Goal::Levels(targets) => targets[pot].is_some() && goal.is_met(levels),
    }
}
