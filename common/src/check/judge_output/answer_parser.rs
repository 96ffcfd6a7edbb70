//! Parses answers, and retains the details of a wrong one.

use std::io::Read;

use pots_lookup::{Op, Plan};

use super::MAX_EXCESS_STEPS;
use super::error_kind::ErrorKind;
use super::step_history::StepHistory;
use super::tokenizer::{OpTokens, PackedToken, Tokenizer};
use crate::problem::{OutputFormat, Problem, TestCase};

/// The parsed part of a wrong answer.
#[derive(Debug)]
pub struct ParsedAnswer {
    /// The line of the token before the answer, or 0 if there is none.
    pub previous_line: u64,
    pub count: Option<ClaimedCount>,
    pub steps: StepHistory,
    /// The token after the step count and the steps, and its line.
    pub next: NextToken,
    pub next_line: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct ClaimedCount {
    pub claimed: u128,
    pub line: u64,
}

#[derive(Debug)]
pub enum NextToken {
    EndOfOutput,
    /// The token that terminates a plan.
    EndOfPlan,
    /// An operation where none is allowed.
    Op(Op),
    /// Any other text, from its first token to the end of its line.
    Text(Vec<u8>),
    /// Parsing stopped with this error.
    Aborted(ErrorKind),
}

pub struct AnswerParser<'a> {
    problem: &'a Problem,
    pub tokenizer: Tokenizer<'a>,
    ops: OpTokens,
    impossible: PackedToken,
    terminator: PackedToken,
}

/// The part of an answer that equals the reference plan.
#[derive(Default)]
struct MatchedPrefix {
    count: Option<ClaimedCount>,
    matched_count: u128,
}

impl<'a> AnswerParser<'a> {
    pub fn new(problem: &'a Problem, output: impl Read + 'a) -> Self {
        Self {
            problem,
            tokenizer: Tokenizer::new(output),
            ops: OpTokens::new(problem.list_op_texts()),
            impossible: PackedToken::new(problem.impossible),
            terminator: PackedToken::new(
                problem.output_format.get_terminator().unwrap_or_default(),
            ),
        }
    }

    /// Parses the next answer. Returns `None` if it is correct.
    #[inline(always)]
    pub fn parse_answer(&mut self, test_case: TestCase) -> Option<Box<ParsedAnswer>> {
        let previous_line = self.tokenizer.consumed_line;
        let mut prefix = MatchedPrefix::default();
        let error = match self.matches_reference(&test_case.solve(), &mut prefix) {
            Ok(true) => return None,
            Ok(false) => None,
            Err(kind) => Some(kind),
        };
        self.replay_answer(test_case, previous_line, &prefix, error)
    }

    /// Parses the output after the `last` test case's answer. Returns `None` if there is none.
    pub fn parse_end(&mut self, last: TestCase) -> Option<Box<ParsedAnswer>> {
        let previous_line = self.tokenizer.consumed_line;
        let next = self.parse_next().unwrap_or_else(NextToken::Aborted);
        let steps = StepHistory::new(last.to_puzzle(), last.solve(), 0, 0);
        let parsed = ParsedAnswer {
            previous_line,
            count: None,
            steps,
            next,
            next_line: self.tokenizer.line,
        };
        (!matches!(parsed.next, NextToken::EndOfOutput)).then(|| Box::new(parsed))
    }

    /// The fast path: consumes tokens while they equal the `reference` answer, which needs no
    /// replay.
    #[inline(always)]
    fn matches_reference(
        &mut self,
        reference: &Option<Plan>,
        prefix: &mut MatchedPrefix,
    ) -> Result<bool, ErrorKind> {
        if reference.is_none() && self.tokenizer.consume_token(&self.impossible)? {
            return Ok(true);
        }
        if self.problem.output_format.get_terminator().is_none() {
            let Some(claimed) = self.tokenizer.consume_count()? else { return Ok(false) };
            prefix.count = Some(ClaimedCount { claimed, line: self.tokenizer.line });
        }
        let Some(reference) = reference else { return Ok(false) };
        let Some(ClaimedCount { claimed, .. }) = prefix.count else {
            prefix.matched_count = self.match_reference_ops(reference, u128::MAX)?;
            return Ok(prefix.matched_count == reference.len()
                && self.tokenizer.consume_token(&self.terminator)?);
        };
        if self.problem.output_format == OutputFormat::Count {
            return Ok(claimed == reference.len());
        }
        prefix.matched_count = self.match_reference_ops(reference, claimed)?;
        Ok(claimed == reference.len() && prefix.matched_count == claimed)
    }

    /// Returns how many operations of `reference` the output matches.
    #[inline(never)] // On its own, its loop keeps everything in registers.
    fn match_reference_ops(
        &mut self,
        reference: &Plan,
        max_op_count: u128,
    ) -> Result<u128, ErrorKind> {
        let is_poj_format = self.problem.output_format == OutputFormat::ShortestPlan;
        if is_poj_format
            && reference.len() <= max_op_count
            && self.tokenizer.consume_plan_text(reference, &mut self.ops)
        {
            return Ok(reference.len());
        }
        let expected = reference.ops().take(max_op_count.try_into().unwrap_or(usize::MAX));
        self.tokenizer.consume_ops(&mut self.ops, expected.map(Op::index)).map(u128::from)
    }

    /// Replays the rest of an answer that differs from the reference, and may still be correct.
    #[inline(never)]
    fn replay_answer(
        &mut self,
        test_case: TestCase,
        previous_line: u64,
        &MatchedPrefix { count, matched_count }: &MatchedPrefix,
        error: Option<ErrorKind>,
    ) -> Option<Box<ParsedAnswer>> {
        let mut steps = StepHistory::new(
            test_case.to_puzzle(),
            test_case.solve(),
            matched_count,
            self.tokenizer.consumed_line,
        );
        let next = match (error, self.problem.output_format, count) {
            (Some(kind), ..) => Err(kind),
            (None, OutputFormat::AnyPlan { .. }, _) => self.replay_terminated_plan(&mut steps),
            (None, OutputFormat::ShortestPlan, Some(count)) => {
                self.replay_counted_plan(&mut steps, count.claimed)
            }
            (None, ..) => self.parse_next().map(Some),
        };
        let next = next.unwrap_or_else(|kind| Some(NextToken::Aborted(kind)))?;
        Some(Box::new(ParsedAnswer {
            previous_line,
            count,
            steps,
            next,
            next_line: self.tokenizer.line,
        }))
    }

    /// Consumes operations, and returns the token after them, or `None` if the answer is correct.
    fn replay_counted_plan(
        &mut self,
        steps: &mut StepHistory,
        claimed: u128,
    ) -> Result<Option<NextToken>, ErrorKind> {
        let is_count_optimal = steps.reference.is_some_and(|reference| reference.len() == claimed);
        loop {
            match self.parse_next()? {
                NextToken::Op(op) => steps.push_op(op, self.tokenizer.line),
                next => return Ok(Some(next)),
            }
            if is_count_optimal && steps.count_steps() == claimed && steps.ends_at_goal() {
                return Ok(None);
            }
            if steps.is_at_checkpoint() {
                if steps.count_steps() > claimed || steps.count_excess_steps() > 0 {
                    return Err(ErrorKind::SuboptimalPrefix);
                }
                steps.discard_older_steps();
            }
        }
    }

    /// Like [`Self::replay_counted_plan`], for a plan of any length that ends with a terminator.
    fn replay_terminated_plan(
        &mut self,
        steps: &mut StepHistory,
    ) -> Result<Option<NextToken>, ErrorKind> {
        while !self.tokenizer.consume_token(&self.terminator)? {
            match self.parse_next()? {
                NextToken::Op(op) => steps.push_op(op, self.tokenizer.line),
                next => return Ok(Some(next)),
            }
            if steps.is_at_checkpoint() {
                if steps.count_excess_steps() > MAX_EXCESS_STEPS {
                    return Err(ErrorKind::TooManyExcessSteps);
                }
                steps.discard_older_steps();
            }
        }
        Ok((!steps.ends_at_goal()).then_some(NextToken::EndOfPlan))
    }

    /// Consumes an operation, or peeks at the text that appears instead.
    #[inline]
    fn parse_next(&mut self) -> Result<NextToken, ErrorKind> {
        if let Some(index) = self.tokenizer.consume_any_token(&self.ops.bare)? {
            return Ok(NextToken::Op(Op::ALL[index]));
        }
        // An operation of several tokens may have any whitespace between them.
        let texts = self.problem.list_op_texts();
        let mut phrase = Vec::new();
        loop {
            let consumed_len = phrase.len();
            phrase.extend(self.tokenizer.peek_token()?);
            if let Some(index) = texts.iter().position(|text| text.as_bytes() == phrase) {
                self.tokenizer.skip_token()?;
                return Ok(NextToken::Op(Op::ALL[index]));
            }
            phrase.push(b' ');
            if !texts.iter().any(|text| text.as_bytes().starts_with(&phrase)) {
                let text = if consumed_len == 0 {
                    self.tokenizer.peek_line()?
                } else {
                    phrase.trim_ascii_end()
                };
                return Ok(if text.is_empty() {
                    NextToken::EndOfOutput
                } else {
                    NextToken::Text(text.to_vec())
                });
            }
            self.tokenizer.skip_token()?;
        }
    }
}
