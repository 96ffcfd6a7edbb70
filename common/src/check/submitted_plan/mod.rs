//! Grades a submitted plan for any number of pots. `docs/grading.md` specifies the notations.
//!
//! A false verdict is worse than a refusal, so a text with an uncertain meaning is not graded.

mod examples;
mod first_mistake;
mod interpretation;
mod lexer;
mod naming;
mod op_list;
mod report;
mod state_trace;
mod submission;
mod trace_scanner;

use pots_search::internal::{Cost, OptimalityOracle};
use pots_search::{Search, TooLarge};

use super::step_error::MissedGoal;
use crate::problem::format_goal;
use crate::text::{capitalize_first, format_count};
pub use examples::format_examples;
pub use naming::PotNaming;
pub use report::{Grade, GradeReport, Reason};
use submission::{CostClaim, ParseError, ReplayedPlan, StateError, Submission, format_state};

/// A longer text is refused.
pub const MAX_TEXT_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Default)]
pub struct GradingOptions {
    /// The answer is only the cost of an optimal plan.
    pub is_cost_only: bool,
    /// The naming of bare numbers, or `None` to infer it from each text.
    pub naming: Option<PotNaming>,
}

/// Grades any number of texts for one puzzle, which it solves once.
pub struct Grader<'a> {
    oracle: OptimalityOracle<'a>,
    options: GradingOptions,
}

impl<'a> Grader<'a> {
    pub fn new(search: Search<'a>, options: GradingOptions) -> Result<Self, TooLarge> {
        Ok(Self { oracle: OptimalityOracle::new(search)?, options })
    }

    /// Returns the optimal step count and, if that is the objective, the least litres moved.
    pub fn get_optimal_cost(&self) -> Option<(u128, Option<u128>)> {
        let cost = self.oracle.optimal_cost()?;
        Some((cost.steps, self.oracle.is_least_water().then_some(cost.litres)))
    }

    /// `text` is UTF-8. Invalid bytes are read as unknown characters.
    pub fn grade_text(&mut self, text: &[u8]) -> GradeReport {
        if text.len() > MAX_TEXT_BYTES {
            let message =
                format!("the text is longer than the limit of {} MiB.", MAX_TEXT_BYTES >> 20);
            return GradeReport::new(Grade::Malformed, Some(Reason::TooLong), message);
        }
        let text = String::from_utf8_lossy(text);
        match self.interpret_text(&text) {
            Ok(submission) => self.describe_submission(submission),
            Err(error) => self.describe_parse_error(&text, error),
        }
    }

    fn compute_grade(&self, submission: &Submission) -> Grade {
        match submission {
            _ if self.list_errors(submission).is_empty() => Grade::Best,
            Submission::Plan(plan) if plan.is_solution(self.oracle.puzzle()) => Grade::Valid,
            _ => Grade::Wrong,
        }
    }

    /// Returns the errors of `submission`, the most important first.
    fn list_errors(&self, submission: &Submission) -> Vec<(Reason, String)> {
        let mut errors = Vec::new();
        match (submission, self.oracle.optimal_cost()) {
            (Submission::Impossible, Some(optimal)) => {
                let steps = format_count(optimal.steps, "step");
                errors.push((
                    Reason::FalseImpossible,
                    format!(
                        "the answer says that there is no solution, but an optimal plan has {steps}"
                    ),
                ));
            }
            (Submission::Cost(claim), Some(optimal)) => {
                errors.extend(check_claim(*claim, optimal, "an optimal plan"))
            }
            (Submission::Cost(_) | Submission::Plan(_), None) => {
                let message = "this puzzle has no solution, so the answer is \"impossible\"";
                errors.push((Reason::MissedImpossible, message.to_owned()));
            }
            _ => {}
        }
        if let Submission::Plan(plan) = submission {
            errors.extend(self.check_steps(plan));
            errors.extend(check_claim(
                plan.claim,
                plan.get_cost(self.oracle.is_least_water()),
                "this plan",
            ));
        }
        errors
    }

    fn check_steps(&self, plan: &ReplayedPlan) -> Option<(Reason, String)> {
        let goal = self.oracle.puzzle().goal();
        let cost = plan.get_cost(self.oracle.is_least_water());
        Some(match &plan.state_error {
            Some(StateError::FalseClaim { step, claimed, actual }) => {
                let [claimed, actual] = [claimed, actual].map(|levels| format_state(levels));
                let steps = format_count(*step as u64, "step");
                (
                    Reason::FalseState,
                    format!("after {steps} the state is {actual}, but the text says {claimed}"),
                )
            }
            Some(StateError::IllegalTransition { to, .. }) => {
                let [from, to] = [&plan.levels, to].map(|levels| format_state(levels));
                (
                    Reason::IllegalTransition,
                    format!(
                        "step {} is illegal: no operation changes {from} into {to}",
                        cost.steps + 1
                    ),
                )
            }
            None if !goal.is_met(&plan.levels) => {
                let missed = MissedGoal {
                    step: cost.steps,
                    levels: plan.levels.clone(),
                    expected: format_goal(goal),
                };
                (Reason::GoalNotReached, missed.to_string())
            }
            None => {
                let optimal = self.oracle.optimal_cost().filter(|&optimal| optimal != cost)?;
                let [cost, optimal] = [cost, optimal].map(|cost| self.format_cost(cost));
                (
                    Reason::Suboptimal,
                    format!("the plan is valid but has {cost}, and an optimal plan has {optimal}"),
                )
            }
        })
    }

    fn describe_submission(&mut self, submission: Submission) -> GradeReport {
        let grade = self.compute_grade(&submission);
        let (reasons, mut sentences): (Vec<_>, Vec<_>) =
            self.list_errors(&submission).into_iter().unzip();
        let optimal = self.oracle.optimal_cost().map(|cost| self.format_cost(cost));
        let success = match (&submission, &optimal) {
            (_, None) => "the puzzle is impossible".to_owned(),
            (Submission::Plan(_), Some(cost)) => format!("the plan is optimal: {cost}"),
            (_, Some(cost)) => format!("an optimal plan has {cost}"),
        };
        let mut report = GradeReport::new(grade, reasons.first().copied(), success);
        if let Submission::Plan(plan) = submission {
            let (step_count, illegal_step) = match plan.state_error {
                Some(StateError::IllegalTransition { step_count, .. }) => {
                    (step_count, Some(plan.ops.len() + 1))
                }
                _ => (plan.ops.len(), None),
            };
            if grade != Grade::Best
                && optimal.is_some()
                && let Ok(mistake) = first_mistake::find_first_mistake(&mut self.oracle, &plan.ops)
            {
                report.first_mistake =
                    mistake.as_ref().map(|mistake| mistake.step as usize).or(illegal_step);
                sentences.extend(mistake.map(|mistake| mistake.to_string()));
            }
            report.step_count = Some(step_count);
            report.ops = plan.ops;
        }
        if let [first, others @ ..] = &sentences[..] {
            let others = others.iter().map(|sentence| format!(" {}.", capitalize_first(sentence)));
            report.message = format!("{first}.{}", String::from_iter(others));
        }
        report
    }

    fn describe_parse_error(&self, text: &str, error: ParseError) -> GradeReport {
        let location = error.offset.map(|offset| {
            let before = &text[..offset];
            let line_breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
            format!("line {}: ", line_breaks + 1)
        });
        let mut message = format!("{}{}.", location.unwrap_or_default(), error.message);
        if !self.options.is_cost_only {
            let [op_list, trace] = format_examples(self.oracle.puzzle());
            message += &format!(
                " Write only operations, as in \"{op_list}\"; or only states, as in \"{trace}\"; \
                 or \"impossible\"."
            );
        }
        GradeReport::new(Grade::Malformed, Some(error.reason), message)
    }

    fn format_cost(&self, Cost { litres, steps }: Cost) -> String {
        let steps = format_count(steps, "step");
        if self.oracle.is_least_water() {
            format!("{steps} with {} moved", format_count(litres, "litre"))
        } else {
            steps
        }
    }
}

/// Returns an error for each part of `claim` that differs from `cost`, the cost of `subject`.
fn check_claim(claim: CostClaim, cost: Cost, subject: &str) -> Vec<(Reason, String)> {
    let mut messages = Vec::new();
    if let Some(steps) = claim.steps.filter(|&steps| steps != cost.steps) {
        messages.push(format!(
            "the step count is {steps}, but {subject} has {}",
            format_count(cost.steps, "step")
        ));
    }
    if let Some(litres) = claim.litres.filter(|&litres| litres != cost.litres) {
        messages.push(format!(
            "the answer says {}, but {subject} moves {}",
            format_count(litres, "litre"),
            cost.litres
        ));
    }
    messages.into_iter().map(|message| (Reason::WrongCount, message)).collect()
}
