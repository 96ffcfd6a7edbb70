//! Derives a plan from a trace of its states.
//!
//! A legal path from the start to the goal shows that the text was read correctly, but a broken
//! path shows nothing. So a failing trace is graded only if no text was skipped, and is otherwise
//! refused.

use pots_search::{Op, Puzzle};

use super::lexer::{Lexer, Verb};
use super::report::Reason;
use super::submission::{ParseError, ReplayedPlan, StateError, format_state};
use super::trace_scanner::{TraceLayout, TraceLine, TraceScanner};

/// Returns `None` if the text has no states. The numbers after verbs, as in `pour 1 2`, are not
/// considered states unless they form a valid trace.
pub fn parse_trace(puzzle: &Puzzle, lexer: &Lexer) -> Option<Result<ReplayedPlan, ParseError>> {
    let scan = |layout| TraceScanner::new(lexer.clone(), layout, puzzle.capacities().len());
    let has_states = |&layout: &TraceLayout| scan(layout).any(|line| !line.levels.is_empty());
    let layout = [TraceLayout::Tuples, TraceLayout::Rows].into_iter().find(has_states)?;
    let read = |is_reversed| {
        let mut reader = TraceReader::new(puzzle, is_reversed);
        let mut may_be_header = layout == TraceLayout::Rows;
        for mut line in scan(layout) {
            if !line.levels.is_empty()
                && std::mem::take(&mut may_be_header)
                && is_header(puzzle, &line, lexer.text)
            {
                line = TraceLine { has_skipped_text: true, ..TraceLine::default() };
            }
            reader.read_line(line);
        }
        reader
    };
    let in_order = read(false);
    if in_order.plan.is_solution(puzzle) {
        return Some(in_order.finish());
    }
    let in_reverse = read(true);
    if in_order.is_legal() && in_reverse.plan.is_solution(puzzle) {
        let message = "the states reach the goal only if they list the pots in reverse order, but \
            are legal in the puzzle's order too";
        return Some(Err(ParseError::new(
            Reason::AmbiguousStateOrder,
            in_order.last_offset,
            message.to_owned(),
        )));
    }
    let rank = |reader: &TraceReader| {
        (reader.is_legal(), reader.is_within_capacities, reader.plan.ops.len())
    };
    let is_reversed = !in_order.is_legal() && rank(&in_reverse) > rank(&in_order);
    let result = if is_reversed { in_reverse } else { in_order }.finish();
    let has_verbs = || scan(layout).any(|line| line.verbs.contains(&true));
    (result.is_ok() || layout == TraceLayout::Tuples || !has_verbs()).then_some(result)
}

/// Returns whether `line`, the first row with one integer per pot, is a table's header.
fn is_header(puzzle: &Puzzle, line: &TraceLine, text: &str) -> bool {
    let next_line = text[line.offset..].split(['\n', '\r']).filter(|line| !line.is_empty()).nth(1);
    let is_rule =
        |line: &str| line.contains("--") && line.chars().all(|char| "|-:+ ".contains(char));
    let orders = [line.levels.clone(), line.levels.iter().rev().copied().collect()];
    let is_first_state = |levels: &Vec<u64>| {
        levels == puzzle.start() || find_op(puzzle, puzzle.start(), levels).is_some()
    };
    let is_label_row =
        line.has_skipped_text || orders.iter().any(|levels| levels == puzzle.capacities());
    is_label_row && (next_line.is_some_and(is_rule) || !orders.iter().any(is_first_state))
}

/// Returns the operation that changes `from` into `to`, if there is one.
fn find_op(puzzle: &Puzzle, from: &[u64], to: &[u64]) -> Option<Op> {
    let find_pot = |is_match: fn(&u64, &u64) -> bool| {
        from.iter().zip(to).position(|(old, new)| is_match(old, new))
    };
    let op = match (find_pot(u64::gt), find_pot(u64::lt)) {
        (Some(source), Some(sink)) => Op::Pour(source as u8, sink as u8),
        (Some(pot), None) => Op::Drop(pot as u8),
        (None, pot) => Op::Fill(pot? as u8),
    };
    let mut levels = from.to_vec();
    (puzzle.try_apply(op, &mut levels).is_ok() && levels == to).then_some(op)
}

/// Reads a trace with its pots in one order.
struct TraceReader<'a> {
    puzzle: &'a Puzzle,
    is_reversed: bool,
    /// The steps up to the first illegal transition.
    plan: ReplayedPlan,
    /// The last state read, its line's offset, and the offset of the first illegal transition.
    last_state: Option<Vec<u64>>,
    last_offset: usize,
    illegal_offset: usize,
    is_within_capacities: bool,
    has_skipped_text: bool,
    /// The offset of the first state after which the plan need not have continued.
    restart_offset: Option<usize>,
    /// The line of a step whose state has not been read yet, and the offset of a step without one.
    pending_operation: Option<TraceLine>,
    unmatched_offset: Option<usize>,
    /// The first contradiction between the words and the states.
    conflict: Option<(usize, String)>,
}

impl<'a> TraceReader<'a> {
    fn new(puzzle: &'a Puzzle, is_reversed: bool) -> Self {
        Self {
            puzzle,
            is_reversed,
            plan: ReplayedPlan::new(puzzle),
            last_state: None,
            last_offset: 0,
            illegal_offset: 0,
            is_within_capacities: true,
            has_skipped_text: false,
            restart_offset: None,
            pending_operation: None,
            unmatched_offset: None,
            conflict: None,
        }
    }

    fn is_legal(&self) -> bool {
        self.plan.state_error.is_none()
    }

    fn read_line(&mut self, line: TraceLine) {
        self.has_skipped_text |= line.has_skipped_text;
        if line.claims_impossible {
            self.record_conflict(
                line.offset,
                "the text has both states and a claim that there is no solution",
            );
        }
        let op_count = self.plan.ops.len();
        for state in line.levels.chunks(self.plan.levels.len()) {
            let mut state = state.to_vec();
            if self.is_reversed {
                state.reverse();
            }
            self.read_state(state, &line);
        }
        // One pending step may get its state from the next line.
        match line.operation_count.saturating_sub(self.plan.ops.len() - op_count) {
            0 => {}
            1 if self.pending_operation.is_none() => self.pending_operation = Some(line),
            _ => self.unmatched_offset = self.unmatched_offset.or(Some(line.offset)),
        }
    }

    fn read_state(&mut self, state: Vec<u64>, line: &TraceLine) {
        let puzzle = self.puzzle;
        self.last_offset = line.offset;
        self.is_within_capacities &=
            state.iter().zip(puzzle.capacities()).all(|(level, capacity)| level <= capacity);
        if state == self.last_state.as_deref().unwrap_or(puzzle.start()) {
            // Text before the start state, such as a list of the rules, describes no step.
            if self.last_state.is_none() {
                self.pending_operation = None;
                self.unmatched_offset = None;
            }
        } else if let Some(StateError::IllegalTransition { step_count, .. }) =
            &mut self.plan.state_error
        {
            *step_count += 1;
        } else if let Some(op) = find_op(puzzle, &self.plan.levels, &state) {
            if state == puzzle.start() || puzzle.goal().is_met(&self.plan.levels) {
                self.restart_offset.get_or_insert(line.offset);
            }
            self.check_verbs(op, line);
            // `find_op` returns only legal operations.
            let _ = self.plan.push_op(puzzle, op);
        } else {
            let step_count = self.plan.ops.len() + 1;
            self.plan.state_error =
                Some(StateError::IllegalTransition { to: state.clone(), step_count });
            self.illegal_offset = line.offset;
        }
        self.last_state = Some(state);
    }

    /// Checks that the verbs of `line`, and of any pending step, include that of `op`.
    fn check_verbs(&mut self, op: Op, line: &TraceLine) {
        let verb = match op {
            Op::Fill(_) => Verb::Fill,
            Op::Drop(_) => Verb::Empty,
            Op::Pour(..) => Verb::Pour,
        };
        let pending = self.pending_operation.take();
        if let Some(pending) = &pending
            && line.operation_count > 0
        {
            self.unmatched_offset.get_or_insert(pending.offset);
        }
        for line in pending.iter().chain([line]) {
            if line.verbs.contains(&true) && !line.verbs[verb as usize] {
                self.record_conflict(
                    line.offset,
                    &format!("the states show {op}, but the words do not"),
                );
            }
        }
    }

    fn record_conflict(&mut self, offset: usize, message: &str) {
        self.conflict.get_or_insert_with(|| (offset, message.to_owned()));
    }

    fn finish(self) -> Result<ReplayedPlan, ParseError> {
        if self.is_within_capacities && !self.has_skipped_text {
            return Ok(self.plan);
        }
        let last_state = format_state(&self.plan.levels);
        let (offset, message) = if let Some(StateError::IllegalTransition { to, .. }) =
            &self.plan.state_error
        {
            (
                self.illegal_offset,
                format!("cannot read {last_state} to {} as one operation", format_state(to)),
            )
        } else if let Some(conflict) = self.conflict {
            conflict
        } else if let Some(offset) =
            self.unmatched_offset.or(self.pending_operation.map(|line| line.offset))
        {
            (offset, "this step has no new state, in a text that is read by its states".to_owned())
        } else if !self.plan.is_solution(self.puzzle) {
            (
                self.last_offset,
                format!(
                    "the last state that could be read is {last_state}, which does not meet the \
                     goal"
                ),
            )
        } else if self.last_state.is_none() {
            (0, "the table has no row below its header".to_owned())
        } else if let Some(offset) = self.restart_offset {
            (
                offset,
                "the states return to the start or continue after the goal, so the text may have \
                 several plans"
                    .to_owned(),
            )
        } else {
            return Ok(self.plan);
        };
        Err(ParseError::new(Reason::UnreadableTrace, offset, message))
    }
}
