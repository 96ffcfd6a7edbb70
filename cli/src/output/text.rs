//! Answers in a judge's output format.

use std::io::{self, Write};

use pots_common::problem::{OutputFormat, Problem};
use pots_lookup::{Op, Plan};

use super::buffer::{Buffer, ITEM_STEPS, PaddedText};

/// 0 for an impossible puzzle, or else the step count plus 1, for use as an index. An `Option`
/// would need a branch, which would be mispredicted for one puzzle in four.
#[derive(Clone, Copy)]
pub struct CountCode(u128);

impl CountCode {
    #[inline(always)]
    pub fn new(plan: &Option<Plan>) -> Self {
        Self(plan.as_ref().map_or(0, Plan::len) + u128::from(plan.is_some()))
    }
}

/// The precomputed output lines of a problem.
pub struct TextFormatter {
    /// The line for each small [`CountCode`].
    counts: [PaddedText<16>; 257],
    ops: [PaddedText<16>; 6],
    /// Each fill and drop, with the pour that follows it.
    rounds: [PaddedText<32>; 6],
    terminator: PaddedText<16>,
    output_format: OutputFormat,
}

impl TextFormatter {
    pub fn new(problem: &Problem) -> Self {
        let line = |text: &str| PaddedText::new(&[text, "\n"].concat());
        let terminator = problem.output_format.get_terminator().unwrap_or_default();
        let counts = std::array::from_fn(|code| match code.checked_sub(1) {
            Some(len) => line(itoa::Buffer::new().format(len)),
            None => line(problem.impossible),
        });
        let rounds = Op::ALL.map(|op| {
            let source = if let Op::Drop(sink) = op { sink.other() } else { op.pot() };
            PaddedText::new(&format!(
                "{}\n{}\n",
                problem.format_op(op),
                problem.format_op(Op::Pour(source))
            ))
        });
        Self {
            counts,
            rounds,
            ops: problem.list_op_texts().map(line),
            terminator: line(terminator),
            output_format: problem.output_format,
        }
    }

    /// Writes the complete answer for `plan`.
    #[inline(always)]
    pub fn write_answer(
        &self,
        out: &mut Buffer<impl Write>,
        plan: &Option<Plan>,
    ) -> io::Result<()> {
        match (&self.output_format, plan) {
            (OutputFormat::ShortestPlan, Some(plan)) if plan.len() <= ITEM_STEPS => out
                .write_items(
                    [plan],
                    #[inline(always)]
                    |line, plan| {
                        line.push_number(plan.len());
                        line.push_ops(plan);
                        line.push_bytes(b"\n");
                    },
                ),
            (OutputFormat::ShortestPlan, Some(plan)) => write_long_plan(out, plan),
            (OutputFormat::AnyPlan { .. }, Some(plan)) => self.write_terminated_plan(out, plan),
            (OutputFormat::Count, _) | (_, None) => self.write_counts(out, &[CountCode::new(plan)]),
        }
    }

    #[inline(always)]
    pub fn write_counts(
        &self,
        out: &mut Buffer<impl Write>,
        counts: &[CountCode],
    ) -> io::Result<()> {
        out.write_items(
            counts,
            #[inline(always)]
            |line, &CountCode(code)| match self.counts.get(code.min(u16::MAX.into()) as usize) {
                Some(text) => line.push_text(text),
                None => {
                    line.push_number(code - 1);
                    line.push_bytes(b"\n");
                }
            },
        )
    }

    #[inline(never)]
    fn write_terminated_plan(&self, out: &mut Buffer<impl Write>, plan: &Plan) -> io::Result<()> {
        // A plan of two steps may be two fills, which is not a round of a fill and a pour.
        let round_count = if plan.len() > 2 { (plan.len() / 2) as usize } else { 0 };
        let mut ops = plan.ops();
        let first_ops = (0..round_count).map_while(|_| {
            let first_op = ops.next();
            let _pour = ops.next();
            first_op
        });
        out.write_items(first_ops, |line, op| line.push_text(&self.rounds[op.index()]))?;
        let rest = ops.map(|op| &self.ops[op.index()]);
        out.write_items(rest.chain([&self.terminator]), |line, text| line.push_text(text))
    }

    pub fn format_answer(&self, plan: Option<Plan>) -> io::Result<String> {
        let mut bytes = Vec::new();
        let mut out = Buffer::new(&mut bytes);
        self.write_answer(&mut out, &plan)?;
        out.flush()?;
        String::from_utf8(bytes).map_err(io::Error::other)
    }
}

#[inline(never)]
fn write_long_plan(out: &mut Buffer<impl Write>, plan: &Plan) -> io::Result<()> {
    plan.write_text(|bytes| out.write_all(bytes))?;
    out.write_all(b"\n")
}
