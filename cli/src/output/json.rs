//! Answers as JSON Lines. They contain only numbers and fixed strings, so nothing needs escaping.

use std::io::{self, Write};

use pots_lookup::{Op, Plan, Step};

use crate::output::StdoutBuffer;
use crate::output::buffer::PaddedText;

pub struct JsonFormatter {
    with_steps: bool,
    /// For each of [`Op::ALL`], a step's text up to its levels.
    step_starts: [PaddedText<32>; 6],
}

impl JsonFormatter {
    pub fn new(with_steps: bool) -> Self {
        let step_starts =
            Op::ALL.map(|op| PaddedText::new(&format!(r#"{{"op":"{op}","levels":["#)));
        Self { with_steps, step_starts }
    }

    pub fn write_answer(
        &self,
        out: &mut StdoutBuffer,
        numbers: &[u64],
        plan: &Option<Plan>,
    ) -> io::Result<()> {
        out.write_item(|line| {
            let keys = [br#"{"a":"#, br#","b":"#, br#","c":"#, br#","d":"#];
            for (key, &number) in keys.into_iter().zip(numbers) {
                line.push_bytes(key);
                line.push_number(number);
            }
            line.push_bytes(br#","count":"#);
            match plan {
                Some(plan) => line.push_number(plan.len()),
                None => line.push_bytes(b"null"),
            }
        })?;
        if !self.with_steps {
            return out.write_all(b"}\n");
        }
        match plan {
            None => out.write_all(b",\"steps\":null}\n"),
            Some(plan) => self.write_steps(out, plan),
        }
    }

    fn write_steps(&self, out: &mut StdoutBuffer, plan: &Plan) -> io::Result<()> {
        out.write_all(br#","steps":["#)?;
        let mut is_first = true;
        out.write_items(
            plan.steps(),
            #[inline(always)]
            |line, Step { op, levels: [one, two] }| {
                if !is_first {
                    line.push_bytes(b"]},");
                }
                is_first = false;
                line.push_text(&self.step_starts[op.index()]);
                line.push_number(one);
                line.push_bytes(b",");
                line.push_number(two);
            },
        )?;
        out.write_all(if plan.is_empty() { b"]}\n" } else { b"]}]}\n" })
    }
}
