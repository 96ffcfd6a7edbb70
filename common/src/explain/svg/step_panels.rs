//! The two pots after each step, to scale, in rows.

use pots_lookup::{Plan, Step};
use svg::Node;
use svg::node::element::Group;

use super::Part;
use super::shapes::*;
use crate::text::elision::{self, Entry};

const MAX_ROWS: usize = 3;
const POT_WIDTH: f64 = 28.0;
const POT_HEIGHT: f64 = 70.0;
const PANEL_HEIGHT: f64 = POT_HEIGHT + 4.0 * LINE_HEIGHT;

pub fn draw_step_panels(plan: Plan, width: f64) -> Part {
    let [a, b] = plan.capacities();
    let panel_width =
        measure_text(&format!("({a}, {b})")).max(measure_text("POUR(1,2)")) + LINE_HEIGHT;
    // The start has a panel too.
    let panel_count = plan.len() as usize + 1;
    let max_columns = ((width / panel_width) as usize).max(1);
    let row_count = panel_count.div_ceil(max_columns).min(MAX_ROWS);
    let column_count = panel_count.div_ceil(row_count).min(max_columns);

    let mut group = Group::new().set("class", "steps").set("text-anchor", "middle");
    for (slot, entry) in
        elision::select_end_rows(panel_count as u128, (row_count * column_count) as u128)
            .enumerate()
    {
        let x = ((slot % column_count) as f64 + 0.5) * panel_width;
        let origin = create_group_at([x, (slot / column_count) as f64 * PANEL_HEIGHT]);
        group.append(match entry {
            Entry::Item(number) => draw_panel(origin, plan, number),
            Entry::Omitted(omitted_count) => origin
                .set("fill", GREY)
                .add(draw_text(format!("… {omitted_count} more"), [0.0, POT_HEIGHT]))
                .add(draw_text("steps …", [0.0, POT_HEIGHT + LINE_HEIGHT])),
        });
    }
    Part { group, size: [column_count as f64 * panel_width, row_count as f64 * PANEL_HEIGHT] }
}

fn draw_panel(mut panel: Group, plan: Plan, number: u128) -> Group {
    let step = number.checked_sub(1).and_then(|index| plan.step(index));
    let (op, levels) = step.map_or(("start", [0, 0]), |Step { op, levels }| (op.as_str(), levels));
    let capacities = plan.capacities();
    let floor = 2.2 * LINE_HEIGHT + POT_HEIGHT;
    let height =
        |litres: u64| POT_HEIGHT * litres as f64 / capacities[0].max(capacities[1]).max(1) as f64;
    // A non-zero volume is at least two pixels high.
    let visible_height = |litres: u64| if litres == 0 { 0.0 } else { height(litres).max(2.0) };

    let caption = format!("({}, {})", levels[0], levels[1]);
    let below = [0.0, floor + 0.8 * LINE_HEIGHT];
    if number == plan.len() {
        panel = draw_badge(panel, &caption, below, AMBER);
    } else {
        panel.append(draw_text(caption, below));
    }
    panel.append(draw_text(format!("step {number}"), [0.0, 0.5 * LINE_HEIGHT]).set("fill", GREY));
    panel.append(draw_text(op, [0.0, 1.4 * LINE_HEIGHT]).set("font-weight", "bold"));
    for (pot, left) in [-POT_WIDTH - 4.0, 4.0].into_iter().enumerate() {
        let water = visible_height(levels[pot]);
        let top = floor - visible_height(capacities[pot]);
        let right = left + POT_WIDTH;
        panel.append(draw_rectangle([left, floor - water], [POT_WIDTH, water]).set("fill", WATER));
        let walls = draw_polyline(&[[left, top], [left, floor], [right, floor], [right, top]]);
        panel.append(walls.set("fill", "none").set("stroke", BLACK).set("stroke-width", 1.5));
    }
    panel
}
