//! The optimal step count for one amount in one *target pot*, for any number of pots with a tap.
//!
//! Each pot makes one *initial choice*, which contributes to a sum at a cost in steps. After that,
//! any capacity may be added or subtracted as a *term*, at 2 steps each. The optimal step count is
//! the minimum cost at which the sum equals the amount. `docs/how-it-works.md` has the proof.

mod initial_choices;
mod op_pruner;
mod term_count_map;
mod term_count_table;

use crate::limits::{Limits, MemoryBudget, RuledOut, TooLarge};
use crate::op::Op;
use crate::puzzle::Puzzle;
use initial_choices::{Choice, InitialChoices, PotSet, to_pot_set};
use op_pruner::OpPruner;
use term_count_table::TermCountTable;

const STEPS_PER_TERM: u64 = 2;
/// The maximum cost of one initial choice.
const STEPS_PER_CHOICE: u64 = 2;

pub struct SumSolver {
    /// The gcd by which `puzzle` and every other amount here is divided, to keep the table small.
    unit: u64,
    puzzle: Puzzle,
    amount: u64,
    choices: InitialChoices,
    term_counts: TermCountTable,
}

impl SumSolver {
    /// `puzzle` must have no obstacle. Returns `None` unless it has a tap, and its goal is one
    /// amount with every other pot empty or unconstrained.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        if puzzle.is_pour_only() {
            return None;
        }
        let unit = puzzle.divisor().max(1);
        let puzzle = puzzle.divide_by(unit);
        let (choices, amount) = InitialChoices::new(&puzzle)?;
        Some(Self {
            unit,
            term_counts: TermCountTable::new(puzzle.capacities()),
            puzzle,
            amount,
            choices,
        })
    }

    /// Returns the optimal step count from the start state, by iterative deepening of the table.
    pub fn count_steps(&mut self, limits: &mut Limits) -> Result<Option<u64>, TooLarge> {
        let start = self.puzzle.start().to_vec();
        let mut step_limit = 0;
        let mut ruled_out = RuledOut::Steps(0);
        loop {
            let mut budget =
                limits.create_budget(self.term_counts.len(), self.choices.count_bytes(), ruled_out);
            self.term_counts.grow_to(step_limit / STEPS_PER_TERM, &mut budget)?;
            if let Some(Choice { steps, .. }) = self.find_cheapest_choice(
                &start,
                PotSet::MAX,
                step_limit,
                &mut self.create_budget(limits, ruled_out),
            )? {
                return Ok(Some(steps));
            }
            let term_steps = step_limit.saturating_sub(STEPS_PER_CHOICE * start.len() as u64);
            if self.term_counts.is_complete_within(term_steps / STEPS_PER_TERM) {
                return Ok(None);
            }
            ruled_out = RuledOut::Steps(step_limit);
            // For a long plan, growing the table slightly too far is cheaper than testing every
            // limit.
            step_limit += 1 + step_limit / 64;
        }
    }

    /// Returns the reference plan: at each step, the first operation that reduces the distance.
    pub fn find_plan(&mut self, limits: &mut Limits) -> Result<Option<Vec<Op>>, TooLarge> {
        let Some(count) = self.count_steps(limits)? else { return Ok(None) };
        let mut budget = self.create_budget(limits, RuledOut::Steps(count.saturating_sub(1)));
        let mut plan = Vec::new();
        budget.reserve_fixed(&mut plan, count as usize)?;

        let mut pruner = OpPruner::new(&self.puzzle, self.puzzle.start().to_vec());
        let mut active_pots = PotSet::MAX;
        for remaining_steps in (0..count).rev() {
            plan.extend(self.apply_next_op(
                &mut pruner,
                &mut active_pots,
                remaining_steps,
                &mut budget,
            )?);
        }
        Ok(Some(plan))
    }

    /// Returns the first operation from `levels` after which the goal is within `remaining_steps`.
    /// `levels` must be reachable, and `remaining_steps` less than [`Self::count_steps`].
    pub fn find_next_op(
        &mut self,
        levels: &[u64],
        remaining_steps: u64,
        limits: &mut Limits,
    ) -> Result<Option<Op>, TooLarge> {
        let mut budget = self.create_budget(limits, RuledOut::Steps(0));
        let levels = Vec::from_iter(levels.iter().map(|litres| litres / self.unit));
        // Return early if `levels` needs more than `remaining_steps + 1` steps. This avoids one
        // lookup per operation.
        let cheapest =
            self.find_cheapest_choice(&levels, PotSet::MAX, remaining_steps + 1, &mut budget)?;
        let Some(Choice { mut pots, .. }) = cheapest else { return Ok(None) };
        self.apply_next_op(
            &mut OpPruner::new(&self.puzzle, levels),
            &mut pots,
            remaining_steps,
            &mut budget,
        )
    }

    fn create_budget<'m, 'a>(
        &self,
        limits: &'m mut Limits<'a>,
        ruled_out: RuledOut,
    ) -> MemoryBudget<'m, 'a> {
        limits.create_budget(self.term_counts.len(), self.term_counts.count_bytes(), ruled_out)
    }

    /// Applies the first operation after which the goal is within `remaining_steps`.
    ///
    /// `active_pots` are the pots that contribute to any cheapest choice, and are updated. An optimal
    /// operation can add only its own pots to them: a cheapest choice after it corresponds to one
    /// before it in which every other pot chooses the same.
    fn apply_next_op(
        &mut self,
        pruner: &mut OpPruner,
        active_pots: &mut PotSet,
        remaining_steps: u64,
        budget: &mut MemoryBudget,
    ) -> Result<Option<Op>, TooLarge> {
        for op_index in 0..pruner.count_candidates() {
            let Some((op, after)) = pruner.try_op(&self.puzzle, op_index) else { continue };
            let [from, into] = op.get_pots().map(|pot| to_pot_set(pot.into()));
            let pots = *active_pots | from | into;
            if let Some(cheapest) =
                self.find_cheapest_choice(after, pots, remaining_steps, budget)?
            {
                *active_pots = cheapest.pots;
                pruner.commit_op(op);
                return Ok(Some(op));
            }
        }
        Ok(None)
    }

    /// Returns the cheapest choice at `levels`, completed by its terms, if it costs at most
    /// `step_limit`. Its cost is the optimal step count. The table must have been grown to that limit.
    fn find_cheapest_choice(
        &mut self,
        levels: &[u64],
        active_pots: PotSet,
        step_limit: u64,
        budget: &mut MemoryBudget,
    ) -> Result<Option<Choice>, TooLarge> {
        let sum = i128::from(self.amount);
        if step_limit == 0 {
            return Ok(self.puzzle.goal().is_met(levels).then_some(Choice {
                sum,
                steps: 0,
                pots: 0,
            }));
        }
        let mut cheapest = Choice { sum, steps: u64::MAX, pots: 0 };
        for choice in self.choices.combine_choices(levels, active_pots, step_limit, budget)? {
            if let Some(term_count) = self.term_counts.get_term_count(sum - choice.sum) {
                let steps = choice.steps + STEPS_PER_TERM * u64::from(term_count);
                cheapest.merge_cheaper(Choice { sum, steps, pots: choice.pots });
            }
        }
        Ok((cheapest.steps <= step_limit).then_some(cheapest))
    }
}
