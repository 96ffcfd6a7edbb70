//! The steps of one answer, in bounded memory.

use pots_lookup::{Op, Plan, Puzzle, Step};

/// Checkpoint interval in steps. The excess step count never decreases, so a periodic check
/// suffices.
const CHECKPOINT_INTERVAL: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub struct RecordedStep {
    /// One-based.
    pub number: u128,
    pub line: u64,
    pub step: Step,
}

#[derive(Debug)]
pub struct StepHistory {
    pub puzzle: Puzzle,
    /// The reference plan, and the length of its common prefix with the output.
    pub reference: Option<Plan>,
    matched_count: u128,
    /// The steps from the last matched step on. Older steps are discarded at each checkpoint.
    recent: Vec<RecordedStep>,
    pub first_at_goal: Option<RecordedStep>,
}

impl StepHistory {
    /// The output has matched the first `matched_count` steps of `reference`, the last on `line`.
    pub fn new(puzzle: Puzzle, reference: Option<Plan>, matched_count: u128, line: u64) -> Self {
        let mut steps =
            Self { puzzle, reference, matched_count, recent: Vec::new(), first_at_goal: None };
        if let Some(step) = steps.get_step(matched_count) {
            steps.record_step(RecordedStep { number: matched_count, line, step });
        }
        steps
    }

    pub fn get_last_step(&self) -> Option<&RecordedStep> {
        self.recent.last()
    }

    pub fn count_steps(&self) -> u128 {
        self.get_last_step().map_or(0, |recorded| recorded.number)
    }

    pub fn get_final_levels(&self) -> [u64; 2] {
        self.get_last_step().map_or([0, 0], |recorded| recorded.step.levels)
    }

    pub fn ends_at_goal(&self) -> bool {
        self.puzzle.goal().is_met(self.get_final_levels())
    }

    /// Returns the step with the one-based `number`, unless it was discarded.
    pub fn get_step(&self, number: u128) -> Option<Step> {
        if number <= self.matched_count {
            return self.reference?.step(number.checked_sub(1)?);
        }
        let at_goal = self.first_at_goal.as_ref().filter(|recorded| recorded.number == number);
        at_goal.or(self.get_recent_step(number)).map(|recorded| recorded.step)
    }

    pub fn get_recent_step(&self, number: u128) -> Option<&RecordedStep> {
        self.recent.get(usize::try_from(number.checked_sub(self.recent.first()?.number)?).ok()?)
    }

    #[inline]
    pub fn push_op(&mut self, op: Op, line: u64) {
        let levels = op.apply(self.puzzle.capacities(), self.get_final_levels());
        self.record_step(RecordedStep {
            number: self.count_steps() + 1,
            line,
            step: Step { op, levels },
        });
    }

    #[inline]
    fn record_step(&mut self, recorded: RecordedStep) {
        self.recent.push(recorded);
        if self.first_at_goal.is_none() && self.ends_at_goal() {
            self.first_at_goal = Some(recorded);
        }
    }

    pub fn is_at_checkpoint(&self) -> bool {
        self.recent.len() > CHECKPOINT_INTERVAL
    }

    pub fn discard_older_steps(&mut self) {
        self.recent.drain(..self.recent.len() - 1);
    }

    /// Returns by how many steps the shortest completion of this history exceeds the reference
    /// plan.
    pub fn count_excess_steps(&self) -> u128 {
        self.get_last_step().map_or(0, |recorded| self.count_excess_at(recorded))
    }

    fn count_excess_at(&self, recorded: &RecordedStep) -> u128 {
        match (self.reference, self.puzzle.steps_left(recorded.step.levels)) {
            (Some(reference), Some(remaining)) => recorded.number + remaining - reference.len(),
            _ => u128::MAX,
        }
    }

    /// Finds the first step that no optimal plan takes, by binary search. Returns it with an
    /// optimal alternative, which is `None` if the goal was already met.
    pub fn find_first_mistake(&self) -> Option<(&RecordedStep, Option<Op>)> {
        let optimal_len =
            self.recent.partition_point(|recorded| self.count_excess_at(recorded) == 0);
        let before =
            self.recent[..optimal_len].last().map_or([0, 0], |recorded| recorded.step.levels);
        Some((self.recent.get(optimal_len)?, self.puzzle.hint(before)))
    }
}
