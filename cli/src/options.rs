//! The options that several commands share.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pots_common::problem::{GOALS, GoalKind, NamedGoal, POJ_3414, PROBLEMS, Problem};
use pots_lookup::Pot;

#[derive(clap::Args)]
pub struct GoalArg {
    /// Where the litres must end up [default: either, unless --problem has another]
    #[arg(long, value_parser = create_goal_parser(), ignore_case = true)]
    pub goal: Option<GoalKind>,
}

#[derive(clap::Args)]
pub struct GoalKindArgs {
    #[command(flatten)]
    goal: GoalArg,
    /// Fill this pot first, and never leave it empty with the other full (Exercism's rule)
    #[arg(long, value_name = "POT", conflicts_with = "goal")]
    #[arg(value_parser = create_pot_parser())]
    first: Option<Pot>,
}

fn create_pot_parser() -> impl TypedValueParser<Value = Pot> {
    PossibleValuesParser::new(["1", "2"]).map(|pot| if pot == "1" { Pot::One } else { Pot::Two })
}

/// Returns a parser for one of `items`, each of which `to_value` names and describes.
pub fn create_choice_parser<T: Copy + Send + Sync + 'static, const N: usize>(
    items: [T; N],
    to_value: fn(&T) -> PossibleValue,
) -> impl TypedValueParser<Value = T> {
    // `PossibleValuesParser` has already applied the option's rule for letter case.
    PossibleValuesParser::new(items.iter().map(to_value)).try_map(move |name| {
        items.into_iter().find(|item| to_value(item).matches(&name, true)).ok_or("no such value")
    })
}

fn create_goal_parser() -> impl TypedValueParser<Value = GoalKind> {
    create_choice_parser(GOALS, |goal| PossibleValue::new(goal.name).help(goal.description))
        .map(|goal: NamedGoal| goal.goal_kind)
}

impl GoalKindArgs {
    pub fn to_goal_kind(&self) -> Option<GoalKind> {
        self.goal.goal.or(self.first.map(GoalKind::First))
    }
}

#[derive(clap::Args)]
pub struct ProblemArg {
    /// The judge whose rules, input format and output format apply [default: poj3414]
    #[arg(long, value_name = "NAME", value_parser = create_problem_parser(), ignore_case = true)]
    problem: Option<Problem>,
}

impl ProblemArg {
    /// Returns the problem, with `goal_kind` instead of its default if that is given.
    pub fn to_problem(&self, goal_kind: Option<GoalKind>) -> Problem {
        let problem = self.problem.unwrap_or(POJ_3414);
        Problem { goal_kind: goal_kind.unwrap_or(problem.goal_kind), ..problem }
    }
}

/// Formats the flags that select `problem` and its goal, such as `--problem uva571 --goal either`.
pub fn format_problem_flags(problem: &Problem) -> String {
    match problem.get_custom_goal() {
        Some(goal) => format!("--problem {} --goal {}", problem.name, goal.name),
        None => format!("--problem {}", problem.name),
    }
}

/// Formats the flag that selects `goal_kind`, with a trailing space. The default has no flag.
pub fn format_goal_flag(goal_kind: GoalKind) -> String {
    match (goal_kind, goal_kind.to_named_goal()) {
        (GoalKind::First(pot), _) => format!("--first {pot} "),
        (GoalKind::Either, _) | (_, None) => String::new(),
        (_, Some(goal)) => format!("--goal {} ", goal.name),
    }
}

/// Formats the advice for a Jugs plan that ends in jug A. `lenient` is the problem that accepts it.
pub fn format_either_jug_advice(lenient: &Problem) -> String {
    format!("If your judge accepts either jug, use {}.", format_problem_flags(lenient))
}

fn create_problem_parser() -> impl TypedValueParser<Value = Problem> {
    create_choice_parser(PROBLEMS, |problem| {
        PossibleValue::new(problem.name).aliases(problem.aliases).help(problem.title)
    })
}

/// Parses `K`, or `LO..HI` with both ends included.
pub fn parse_range(text: &str) -> Result<RangeInclusive<u128>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        (Ok(_), Ok(_)) => Err("the lower end must come first"),
        _ => Err("expected a number such as 6, or a range such as 6..10"),
    }
}
