//! A puzzle as one SVG picture: its state graph and its steps.

mod shapes;
mod state_graph;
mod state_plot;
mod step_panels;

use pots_lookup::Plan;
use svg::node::element::{Description, Group, Title};
use svg::{Document, Node};

use super::reason::{explain_case, format_case_title};
use crate::problem::TestCase;
use crate::text::format_count;
use shapes::*;
pub use state_graph::TooManyStatesError;
use state_graph::{StateGraph, list_goal_segments};

const MARGIN: f64 = 24.0;
const LEGEND_WIDTH: f64 = 260.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Wide,
    /// For a phone: the states are drawn smaller, with the legend below them.
    Narrow,
}

pub struct Picture {
    /// The text of an SVG file.
    pub svg: String,
    /// The width, as a multiple of the smallest font size.
    pub width_in_ems: f64,
    /// The width divided by the height.
    pub aspect_ratio: f64,
}

/// A drawing with its top left corner at the origin.
struct Part {
    group: Group,
    size: [f64; 2],
}

pub fn draw_picture(test_case: TestCase, layout: Layout) -> Result<Picture, TooManyStatesError> {
    let graph = StateGraph::new(test_case)?;
    let plan = test_case.solve();
    let states = state_plot::draw_state_plot(test_case, &graph, layout);
    let legend = draw_legend(test_case, &graph);
    let (middle, min_width, side_margin) = match layout {
        Layout::Wide => (vec![join_horizontally(states, legend)], 760.0, MARGIN),
        Layout::Narrow => (vec![states, legend], 410.0, MARGIN / 4.0),
    };
    let width = middle[0].size[0].max(min_width);
    let title_size = if layout == Layout::Wide { 19.0 } else { 16.0 };
    let heading = draw_paragraph(&format_case_title(test_case), width, title_size);
    let heading = Part { group: heading.group.set("font-weight", "bold"), ..heading };
    let footer = match plan.filter(|plan| !plan.is_empty()) {
        Some(plan) => step_panels::draw_step_panels(plan, width),
        None => draw_paragraph(&explain_case(test_case), width, FONT_SIZE + 2.0),
    };

    let mut parts = Group::new().set("fill", BLACK);
    let mut y = MARGIN;
    for Part { group, size } in [heading].into_iter().chain(middle).chain([footer]) {
        parts.append(create_group_at([side_margin + (width - size[0]) / 2.0, y]).add(group));
        y += size[1] + MARGIN / 2.0;
    }
    let size @ [width, height] = [width + 2.0 * side_margin, y + MARGIN / 2.0].map(f64::ceil);
    let description = format!(
        "The {} reachable states lie on the boundary of a rectangle, with pot 1's level on the \
         x-axis and pot 2's on the y-axis. {}{}",
        graph.states.len(),
        plan.filter(|plan| !plan.is_empty()).map(format_alt_text).unwrap_or_default(),
        explain_case(test_case).split_whitespace().collect::<Vec<_>>().join(" ")
    );
    let document = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("font-family", "sans-serif")
        .set("font-size", FONT_SIZE)
        .add(Title::new(format_case_title(test_case)))
        .add(Description::new().add(svg::node::Text::new(description)))
        // An opaque white background keeps the picture legible on a dark page.
        .add(draw_rectangle([0.0, 0.0], size).set("rx", 10).set("fill", WHITE))
        .add(parts);
    Ok(Picture {
        svg: format!("{document}\n"),
        width_in_ems: width / FONT_SIZE,
        aspect_ratio: width / height,
    })
}

/// Formats `plan` for a screen reader.
fn format_alt_text(plan: Plan) -> String {
    const MAX_OPS: usize = 12;
    let ops: Vec<_> = plan.ops().take(MAX_OPS).map(|op| op.as_str()).collect();
    format!(
        "The plan is {}{}. ",
        ops.join(", "),
        if plan.len() > MAX_OPS as u128 { " and so on" } else { "" }
    )
}

fn join_horizontally(left: Part, right: Part) -> Part {
    let height = left.size[1].max(right.size[1]);
    let position_part =
        |part: Part, x| create_group_at([x, (height - part.size[1]) / 2.0]).add(part.group);
    let start = left.size[0] + MARGIN;
    let width = start + right.size[0];
    Part {
        group: Group::new().add(position_part(left, 0.0)).add(position_part(right, start)),
        size: [width, height],
    }
}

fn draw_paragraph(content: &str, width: f64, font_size: f64) -> Part {
    let scale = font_size / FONT_SIZE;
    // Prose is narrower than digits. A title breaks before its result, not inside it.
    let columns = (width / (0.93 * CHAR_WIDTH * scale)) as usize;
    let content =
        if content.len() > columns { content.replacen(": ", ":\n", 1) } else { content.to_owned() };
    let lines = textwrap::wrap(&content, columns);
    let mut group = Group::new().set("font-size", font_size).set("text-anchor", "middle");
    for (row, content) in lines.iter().enumerate() {
        group
            .append(draw_text(&**content, [width / 2.0, (row as f64 + 0.5) * LINE_HEIGHT * scale]));
    }
    Part { group, size: [width, lines.len() as f64 * LINE_HEIGHT * scale] }
}

/// Draws one row for each symbol in the picture.
fn draw_legend(test_case: TestCase, graph: &StateGraph) -> Part {
    let [left, middle, right] = [0.0, 18.0, 36.0].map(|x| [x, 0.0]);
    let to_group = |symbol: Box<dyn Node>| Group::new().add(symbol);
    let mut rows = vec![
        (to_group(draw_circle(middle, 4.0).into()), "a reachable state".to_owned()),
        (draw_badge(Group::new(), "2", middle, WHITE), "the steps taken to get there".to_owned()),
    ];
    if !graph.plan_edges.is_empty() {
        let shaft = to_group(
            draw_line(left, [28.0, 0.0]).set("stroke", BLUE).set("stroke-width", 3).into(),
        );
        rows.push((
            shaft.add(draw_arrowhead(left, right, 0.0, 13.0).set("fill", BLUE)),
            format!("the optimal plan: {}", format_count(graph.plan_edges.len() as u64, "step")),
        ));
    }
    if !graph.other_edges.is_empty() {
        let dashes = draw_line(left, right)
            .set("stroke", LIGHT_GREY)
            .set("stroke-width", 1.2)
            .set("stroke-dasharray", DASHES);
        let label = graph.other_plan.map_or("the steps of the search".to_owned(), |plan| {
            format!("the other plan: {} steps", plan.len())
        });
        let arrow = draw_arrowhead(left, right, 0.0, 10.0).set("fill", GREY);
        rows.push((to_group(dashes.into()).add(arrow), label));
    }
    if !list_goal_segments(test_case).is_empty() {
        let band = to_group(
            draw_rectangle([0.0, -9.0], [36.0, 18.0]).set("rx", 9).set("fill", PALE_AMBER).into(),
        );
        rows.push(match test_case.solve() {
            Some(_) => (
                band.add(draw_goal_ring(middle)).add(draw_circle(middle, 4.0)),
                "the goal".to_owned(),
            ),
            None => (band.add(draw_cross(middle)), "the goal, never reached".to_owned()),
        });
    }
    if graph.forbidden.is_some() {
        rows.push((draw_cross(middle), "forbidden by the rule".to_owned()));
    }
    for (end, label) in
        [([30.0, 0.0], "along an axis: fill or empty"), ([26.0, 9.0], "diagonal: pour")]
    {
        let start = [36.0 - end[0], -end[1]];
        rows.push((
            to_group(draw_line(start, end).set("stroke", GREY).set("stroke-width", 1.5).into()),
            label.to_owned(),
        ));
    }
    let mut group = Group::new();
    let row_height = 1.5 * LINE_HEIGHT;
    let size = [LEGEND_WIDTH, rows.len() as f64 * row_height];
    for (row, (symbol, label)) in rows.into_iter().enumerate() {
        group.append(
            create_group_at([0.0, (row as f64 + 0.5) * row_height])
                .add(symbol)
                .add(draw_text(label, [46.0, 0.0])),
        );
    }
    Part { group, size }
}
