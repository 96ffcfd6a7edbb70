//! Looks up a batch of two-pot puzzles, and prints their answers.

use std::io::Write;

use anyhow::{Result, bail};
use pots_common::problem::{GoalKind, OutputFormat, Problem, TestCase};
use pots_lookup::{Plan, solve};

use super::json::JsonFormatter;
use super::text::{CountCode, TextFormatter};
use super::{MAX_STEPS, StdoutBuffer};
use crate::options::format_goal_flag;

/// This many puzzles are looked up before any is printed, so that their cache misses overlap.
const LOOKUP_BATCH_LEN: usize = 128;

/// The options that say how answers are printed.
pub struct PrintOptions {
    pub count: bool,
    pub json: bool,
    pub no_limit: bool,
}

/// When a second core reads the puzzles, it also looks up the first half of each batch.
fn split_in_half(goal_kind: GoalKind, numbers: &[u64]) -> (&[u64], &[u64]) {
    numbers.split_at(numbers.len() / goal_kind.get_arity() / 2 * goal_kind.get_arity())
}

pub enum Answers {
    Counts(Vec<CountCode>),
    Plans(Vec<Option<Plan>>),
}

impl Answers {
    fn look_up(goal_kind: GoalKind, numbers: &[u64], counts_only: bool) -> Self {
        if counts_only {
            Self::Counts(solve_each(goal_kind, numbers, |plan| CountCode::new(&plan)))
        } else {
            Self::Plans(solve_each(goal_kind, numbers, |plan| plan))
        }
    }
}

/// Solves each puzzle in `numbers`, and applies `project` to its plan.
#[inline(never)]
fn solve_each<T>(
    goal_kind: GoalKind,
    numbers: &[u64],
    project: impl Fn(Option<Plan>) -> T,
) -> Vec<T> {
    match goal_kind {
        // A separate loop, whose body is only the table query.
        GoalKind::Either => {
            numbers.as_chunks().0.iter().map(|&[a, b, c]| project(solve(a, b, c))).collect()
        }
        _ => goal_kind.parse_cases(numbers).map(|test_case| project(test_case.solve())).collect(),
    }
}

pub struct Printer {
    goal_kind: GoalKind,
    counts_only: bool,
    text_formatter: TextFormatter,
    json: Option<JsonFormatter>,
    max_steps: u128,
}

impl Printer {
    pub fn new(problem: &Problem, options: PrintOptions) -> Self {
        Self {
            goal_kind: problem.goal_kind,
            counts_only: !options.json
                && (options.count || problem.output_format == OutputFormat::Count),
            text_formatter: TextFormatter::new(problem),
            json: options.json.then(|| JsonFormatter::new(!options.count)),
            max_steps: if options.no_limit || options.count { u128::MAX } else { MAX_STEPS },
        }
    }

    /// Returns the part of the work that the reader thread can do.
    pub fn create_first_half_solver(&self) -> impl Fn(&[u64]) -> Answers + Send + use<> {
        let Self { goal_kind, counts_only, .. } = *self;
        move |numbers| Answers::look_up(goal_kind, split_in_half(goal_kind, numbers).0, counts_only)
    }

    /// Answers a batch of puzzles, whose first half may have been looked up already.
    pub fn print_batch(
        &self,
        out: &mut StdoutBuffer,
        mut numbers: &[u64],
        first_half: Option<Answers>,
    ) -> Result<()> {
        if let Some(answers) = first_half {
            let (first, second) = split_in_half(self.goal_kind, numbers);
            self.write_answers(out, first, answers)?;
            numbers = second;
        }
        for numbers in numbers.chunks(LOOKUP_BATCH_LEN * self.goal_kind.get_arity()) {
            self.write_answers(
                out,
                numbers,
                Answers::look_up(self.goal_kind, numbers, self.counts_only),
            )?;
        }
        // Flush, because the next read may block on a client that is waiting for these answers.
        Ok(out.flush()?)
    }

    /// Writes the answers up to the first plan that is too long.
    fn write_answers(
        &self,
        out: &mut StdoutBuffer,
        numbers: &[u64],
        answers: Answers,
    ) -> Result<()> {
        let plans = match answers {
            Answers::Counts(counts) => {
                return Ok(self.text_formatter.write_counts(out, &counts)?);
            }
            Answers::Plans(plans) => plans,
        };
        for (numbers, plan) in numbers.chunks_exact(self.goal_kind.get_arity()).zip(&plans) {
            match (plan, &self.json) {
                (Some(plan), _) if plan.len() > self.max_steps => {
                    return reject_long_plan(self.goal_kind.parse_case(numbers), plan.len());
                }
                (_, Some(json)) => json.write_answer(out, numbers, plan)?,
                (_, None) => self.text_formatter.write_answer(out, plan)?,
            }
        }
        Ok(())
    }
}

#[cold]
fn reject_long_plan(test_case: TestCase, step_count: u128) -> Result<()> {
    bail!(
        "the plan for {test_case} has {step_count} steps, and the limit is {MAX_STEPS}: --count \
         prints its length, `pots explain {}{test_case}` shows its start and end, and `pots \
         --no-limit` prints it all",
        format_goal_flag(test_case.goal_kind)
    )
}
