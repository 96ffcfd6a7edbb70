//! The table of every amount that two empty pots can measure.

use std::collections::BTreeSet;
use std::io::{self, Write};

use pots_common::problem::amounts::list_hardest_candidates;
use pots_common::text::{format_count, format_list};
use pots_lookup::{gcd, solve};

use crate::output::text_table::{
    Palette, RowLimit, SCREEN_WIDTH, measure_column, scale_bar, wrap_text, write_rows,
};

const MAX_BAR_WIDTH: usize = 40;

pub fn write_amount_table(
    out: &mut impl Write,
    [a, b]: [u64; 2],
    palette: &Palette,
    row_limit: RowLimit,
) -> io::Result<()> {
    let Palette { heading, water, .. } = palette;
    let divisor = gcd(a, b);
    let amount_count = a.max(b).checked_div(divisor).unwrap_or(0);
    palette.write_title(
        out,
        &format!(
            "Pots of {a} and {b} litres can measure {}.",
            format_count(amount_count, "amount")
        ),
    )?;
    let count_steps = |amount| solve(a, b, amount).map_or(0, |plan| plan.len());
    let Some(longest) = list_hardest_candidates([a, b]).map(count_steps).max() else {
        return Ok(());
    };

    let amount_width = measure_column("amount", a.max(b));
    let steps_width = measure_column("steps", longest);
    let available_width =
        (SCREEN_WIDTH - amount_width - steps_width - "    fill first  ".len()).min(MAX_BAR_WIDTH);
    let bar_width = longest.min(available_width as u128) as usize;
    writeln!(
        out,
        "{heading}{:>amount_width$}  {:>steps_width$}  fill first{heading:#}",
        "amount", "steps"
    )?;
    write_rows(out, amount_count.into(), row_limit, ("amounts", amount_width), |out, index| {
        let amount = (index as u64 + 1) * divisor;
        let Some(pot) = solve(a, b, amount).and_then(|plan| plan.first_pot()) else {
            return Ok(());
        };
        let len = count_steps(amount);
        let bar = "#".repeat(scale_bar(len, longest, bar_width));
        write!(out, "{amount:>amount_width$}  {len:>steps_width$}  ")?;
        writeln!(out, "pot {pot}       {water}{bar}{water:#}")
    })?;

    let hardest = BTreeSet::from_iter(
        list_hardest_candidates([a, b]).filter(|&amount| count_steps(amount) == longest),
    );
    let verb = if hardest.len() == 1 { "amount is" } else { "amounts are" };
    let mut text = format!(
        "The hardest {verb} {}, at {}.",
        format_list(hardest),
        format_count(longest, "step")
    );
    if divisor > 1 {
        text += &format!(" Only multiples of gcd({a}, {b}) = {divisor} can be measured.");
    }
    writeln!(out, "\n{}", wrap_text(&text))
}
