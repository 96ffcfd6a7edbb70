//! A table of steps with their resulting levels, for any number of pots.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use pots_common::explain::reason::is_goal_pot;
use pots_common::problem::TestCase;
use pots_search::{Goal, Plan, Puzzle, Step};

use crate::output::text_table::{
    Palette, RowLimit, SCREEN_WIDTH, measure_column, scale_bar, write_rows,
};

const MIN_BAR_WIDTH: usize = 4;
const MAX_BAR_WIDTH: usize = 20;

pub struct StepTable<'a> {
    pub number_width: usize,
    op_width: usize,
    pots: Vec<Column>,
    has_bars: bool,
    palette: &'a Palette,
}

struct Column {
    name: String,
    capacity: u64,
    width: usize,
    bar_width: usize,
}

impl<'a> StepTable<'a> {
    /// A table of `len` steps, for pots with these names and capacities.
    pub fn new(
        pots: impl IntoIterator<Item = (impl ToString, u64)>,
        len: u128,
        palette: &'a Palette,
    ) -> Self {
        let pots = Vec::from_iter(pots.into_iter().map(|(name, capacity)| {
            let name = name.to_string();
            Column { width: measure_column(&name, capacity), name, capacity, bar_width: 0 }
        }));
        let op_width = format!("POUR({0},{0})", pots.len()).len();
        Self { number_width: measure_column("step", len), op_width, pots, has_bars: false, palette }
    }

    /// Adds a bar for each pot if the screen is wide enough: one scale, at most one cell per litre.
    fn with_bars(mut self) -> Self {
        let columns: usize = self.pots.iter().map(|pot| "   []".len() + pot.width).sum();
        let used_width = self.number_width + "  ".len() + self.op_width + columns;
        let available_width =
            (SCREEN_WIDTH.saturating_sub(used_width) / self.pots.len()).min(MAX_BAR_WIDTH);
        let largest = self.pots.iter().map(|pot| pot.capacity).max().unwrap_or(0);
        self.has_bars = available_width >= MIN_BAR_WIDTH && largest > 0;
        for pot in &mut self.pots {
            pot.bar_width =
                scale_bar(pot.capacity, largest, largest.min(available_width as u64) as usize);
        }
        self
    }

    pub fn format_heading(&self) -> String {
        let Self { number_width, op_width, palette: Palette { heading, .. }, .. } = self;
        let names = self.pots.iter().map(|Column { name, width, .. }| format!("  {name:>width$}"));
        let names = String::from_iter(names);
        format!("{heading}{:>number_width$}  {:op_width$}{names}{heading:#}", "step", "operation")
    }

    /// Emphasises the level of each pot for which `meets_goal` is true.
    pub fn format_row(
        &self,
        number: impl Display,
        op: &str,
        levels: &[u64],
        meets_goal: impl Fn(usize) -> bool,
    ) -> String {
        let Self { number_width, op_width, palette: Palette { water, goal, .. }, .. } = self;
        // Writing to a `String` cannot fail.
        let mut row = String::with_capacity(SCREEN_WIDTH);
        let _ = write!(row, "{number:>number_width$}  {op:op_width$}");
        for (pot, (level, Column { width, .. })) in levels.iter().zip(&self.pots).enumerate() {
            let style = if meets_goal(pot) { *goal } else { &"" };
            let _ = write!(row, "  {style}{level:>width$}{style:#}");
        }
        if !self.has_bars {
            return row;
        }
        for (&level, pot) in levels.iter().zip(&self.pots) {
            let full = scale_bar(level, pot.capacity, pot.bar_width);
            let empty = pot.bar_width - full;
            let _ = write!(row, " [{water}{:#<full$}{water:#}{:.<empty$}]", "", "");
        }
        row
    }
}

/// Writes the table of a plan for two empty pots, followed by a blank line.
pub fn write_case_steps(
    out: &mut impl Write,
    test_case: TestCase,
    plan: pots_lookup::Plan,
    palette: &Palette,
    row_limit: RowLimit,
) -> io::Result<()> {
    let goal = test_case.to_puzzle().goal();
    let step = |index| {
        let pots_lookup::Step { op, levels } = plan.step(index)?;
        Some(Step { op: op.into(), levels: levels.to_vec() })
    };
    let per_pot_goal = Goal::try_from(goal);
    let is_highlighted = |levels: &[u64], pot| match &per_pot_goal {
        Ok(goal) => is_goal_pot(goal, levels, pot),
        // Both pots contribute to a total.
        Err(_) => goal.is_met([levels[0], levels[1]]),
    };
    write_table(out, &plan.capacities(), (plan.len(), row_limit), step, is_highlighted, palette)?;
    writeln!(out)
}

/// Writes the table of a plan for any number of pots.
pub fn write_puzzle_steps(
    out: &mut impl Write,
    puzzle: &Puzzle,
    plan: &Plan,
    palette: &Palette,
    row_limit: RowLimit,
) -> io::Result<()> {
    let is_highlighted = |levels: &[u64], pot| is_goal_pot(puzzle.goal(), levels, pot);
    let step = |index| plan.step(index);
    write_table(out, puzzle.capacities(), (plan.len(), row_limit), step, is_highlighted, palette)
}

fn write_table(
    out: &mut impl Write,
    capacities: &[u64],
    (step_count, row_limit): (u128, RowLimit),
    step: impl Fn(u128) -> Option<Step>,
    is_highlighted: impl Fn(&[u64], usize) -> bool,
    palette: &Palette,
) -> io::Result<()> {
    let pots = (1..).zip(capacities).map(|(pot, &capacity)| (format!("pot {pot}"), capacity));
    let table = StepTable::new(pots, step_count, palette).with_bars();
    writeln!(out, "{}", table.format_heading())?;
    write_rows(out, step_count, row_limit, ("steps", table.number_width), |out, index| {
        let Some(Step { op, levels }) = step(index) else { return Ok(()) };
        writeln!(
            out,
            "{}",
            table.format_row(index + 1, &op.to_string(), &levels, |pot| is_highlighted(
                &levels, pot
            ))
        )
    })
}
