//! The rectangle of states, with pot 1's level on the x-axis and pot 2's on the y-axis.

use pots_lookup::gcd;
use svg::Node;
use svg::node::element::{Group, Title};

use super::shapes::*;
use super::state_graph::{Edge, Levels, StateGraph, list_goal_segments};
use super::{Layout, Part};
use crate::problem::TestCase;
use crate::text::format_count;

/// The distances from the boundary to a step count badge, and to an axis.
const BADGE_GAP: f64 = 11.0;
const AXIS_GAP: f64 = 54.0;
/// The distance from the boundary to the control point of an edge along it.
const CURVE_OFFSET: f64 = 56.0;
/// If the states are closer than this many pixels, the lines are thinner.
const MIN_SPARSE_SPACING: f64 = 16.0;

/// Its origin is the rectangle's top left corner.
struct Plot<'a> {
    test_case: TestCase,
    graph: &'a StateGraph,
    capacities: [u64; 2],
    size: [f64; 2],
    /// The minimum distance in pixels between two neighbouring states.
    spacing: f64,
}

pub fn draw_state_plot(test_case: TestCase, graph: &StateGraph, layout: Layout) -> Part {
    let capacities @ [a, b] = test_case.get_capacities();
    // Each side is at least `min_side` long, so that a thin rectangle remains readable.
    let (max_size, min_side) = match layout {
        Layout::Wide => ([520.0, 440.0], 220.0),
        Layout::Narrow => ([230.0, 380.0], 180.0),
    };
    let scale = (max_size[0] / a as f64).min(max_size[1] / b as f64);
    let size = capacities
        .map(|litres| if litres == 0 { 0.0 } else { (litres as f64 * scale).max(min_side) });
    let spacing = (0..2)
        .map(|axis| size[axis] * gcd(a, b) as f64 / capacities[axis] as f64)
        .fold(f64::MAX, f64::min);
    let plot = Plot { test_case, graph, capacities, size, spacing };

    let frame = draw_polyline(&[[0.0, 0.0], [size[0], 0.0], size, [0.0, size[1]], [0.0, 0.0]]);
    let layers = [
        plot.draw_goal(),
        Group::new().add(frame.set("fill", "none").set("stroke", "#d0d0d0")),
        plot.draw_edges(),
        plot.draw_points(),
        plot.draw_badges(),
        plot.draw_axis(0),
        plot.draw_axis(1),
    ];
    let origin = [AXIS_GAP + measure_text(&b.to_string()) + 2.0 * LINE_HEIGHT, AXIS_GAP];
    let right = AXIS_GAP.max(measure_text(&a.to_string()) / 2.0);
    let group = layers.into_iter().fold(create_group_at(origin), Group::add);
    Part {
        group,
        size: [origin[0] + size[0] + right, origin[1] + size[1] + AXIS_GAP + 2.5 * LINE_HEIGHT],
    }
}

impl Plot<'_> {
    fn to_point(&self, levels: Levels) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            self.size[axis] * levels[axis] as f64 / self.capacities[axis].max(1) as f64
        });
        [x, self.size[1] - y]
    }

    fn is_goal(&self, levels: Levels) -> bool {
        self.test_case.to_puzzle().goal().is_met(levels)
    }

    fn draw_goal(&self) -> Group {
        let bands = list_goal_segments(self.test_case)
            .into_iter()
            .map(|[from, to]| draw_line(self.to_point(from), self.to_point(to)));
        let group = Group::new()
            .set("stroke", PALE_AMBER)
            .set("stroke-width", 18)
            .set("stroke-linecap", "round");
        bands.fold(group, Group::add)
    }

    fn draw_edges(&self) -> Group {
        let is_sparse = self.spacing >= MIN_SPARSE_SPACING || self.graph.plan_edges.len() <= 20;
        let stroke_width = if is_sparse { 3.0 } else { (self.spacing / 4.0).clamp(0.8, 2.0) };
        let other_group = Group::new()
            .set("class", "faint")
            .set("stroke", LIGHT_GREY)
            .set("stroke-width", round_pixels(stroke_width / 2.5))
            .set("stroke-dasharray", DASHES);
        let plan_group = Group::new()
            .set("class", "answer")
            .set("stroke", BLUE)
            .set("stroke-width", round_pixels(stroke_width));
        let size = if is_sparse { 13.0 } else { 9.0 };
        Group::new()
            .add(self.draw_edge_lines(other_group, &self.graph.other_edges))
            .add(self.draw_edge_lines(plan_group, &self.graph.plan_edges))
            .add(self.draw_arrows(&self.graph.other_edges, 0.75 * size).set("fill", GREY))
            .add(self.draw_arrows(&self.graph.plan_edges, size).set("fill", BLUE))
    }

    /// Returns the control point of an edge along the boundary. Such an edge curves inwards, so
    /// that it does not cross states that it does not visit.
    fn get_control_point(&self, [before, after]: Edge) -> Option<Point> {
        let is_on_side = |&axis: &usize| {
            before[axis] == after[axis] && [0, self.capacities[axis]].contains(&before[axis])
        };
        let axis = (0..2).find(is_on_side)?;
        if self.size[axis] == 0.0 {
            return None;
        }
        let [from, to] = [before, after].map(|levels| self.to_point(levels));
        let mut control = [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
        control[axis] += CURVE_OFFSET.copysign(self.size[axis] / 2.0 - control[axis]);
        Some(control)
    }

    fn draw_edge_lines(&self, mut group: Group, edges: &[Edge]) -> Group {
        for &step in edges {
            let [from, to] = step.map(|levels| self.to_point(levels));
            match self.get_control_point(step) {
                Some(control) => group.append(draw_curve(from, control, to)),
                None => group.append(draw_line(from, to)),
            }
        }
        group
    }

    fn draw_arrows(&self, edges: &[Edge], size: f64) -> Group {
        let is_sparse = self.spacing >= MIN_SPARSE_SPACING || edges.len() <= 20;
        let mut arrows = Group::new();
        let mut label_layout = LabelLayout::default();
        // Iterate in reverse, so that the last step always gets an arrow.
        for &step @ [_, after] in edges.iter().rev() {
            let [from, to] = step.map(|levels| self.to_point(levels));
            let gap = if self.is_goal(after) { 9.0 } else { 4.0 };
            let is_long_enough = (to[0] - from[0]).hypot(to[1] - from[1]) > gap + size;
            if is_long_enough
                && label_layout.try_reserve(to, [if is_sparse { 0.0 } else { 4.0 * size }; 2])
            {
                arrows.append(draw_arrowhead(
                    self.get_control_point(step).unwrap_or(from),
                    to,
                    gap,
                    size,
                ));
            }
        }
        arrows
    }

    fn draw_points(&self) -> Group {
        let is_reached = |levels| self.graph.states.iter().any(|&(state, _)| state == levels);
        let mut crossed = Vec::new();
        if self.test_case.solve().is_none() {
            let ends = list_goal_segments(self.test_case).into_iter().flatten();
            crossed.extend(ends.filter(|&levels| !is_reached(levels)));
        }
        crossed.extend(self.graph.forbidden);
        let crosses = crossed.into_iter().map(|levels| draw_cross(self.to_point(levels)));
        let mut markers = crosses.fold(Group::new(), Group::add);
        let mut points = Group::new().set("class", "states").set("fill", BLACK);
        let mut label_layout = LabelLayout::default();
        for (levels @ [x, y], steps) in self.sort_by_label_priority() {
            if self.is_goal(levels) && label_layout.try_reserve(self.to_point(levels), [6.0; 2]) {
                markers.append(draw_goal_ring(self.to_point(levels)));
            }
            let title = Title::new(format!("({x}, {y}): {}", format_count(steps, "step")));
            points.append(
                draw_circle(self.to_point(levels), (self.spacing / 3.0).clamp(0.8, 4.0)).add(title),
            );
        }
        Group::new().add(markers).add(points)
    }

    /// Returns the start and end states first, then the corners, the goal states, and the rest.
    fn sort_by_label_priority(&self) -> Vec<(Levels, u128)> {
        let is_corner =
            |levels: Levels| (0..2).all(|axis| [0, self.capacities[axis]].contains(&levels[axis]));
        let other_plan = self.graph.other_plan.and(self.graph.other_edges.last());
        let ends = [self.graph.plan_edges.last(), other_plan].map(|step| step.map(|&[_, end]| end));
        let mut states = self.graph.states.clone();
        states.sort_by_key(|&(levels, steps)| {
            (
                steps > 0 && !ends.contains(&Some(levels)),
                !is_corner(levels),
                !self.is_goal(levels),
                steps,
            )
        });
        states
    }

    fn draw_badges(&self) -> Group {
        let mut badges = Group::new().set("class", "distances");
        let mut label_layout = LabelLayout::default();
        for (levels, steps) in self.sort_by_label_priority() {
            let label = steps.to_string();
            let point = self.to_point(levels);
            let size = measure_badge(&label);
            // A badge is drawn outside the boundary, diagonally for a corner.
            let side = |axis: usize| {
                if self.capacities[axis] == 0 {
                    0.0
                } else if levels[axis] == 0 {
                    -1.0
                } else if levels[axis] == self.capacities[axis] {
                    1.0
                } else {
                    0.0
                }
            };
            let outwards = [side(0), if self.capacities[1] == 0 { -1.0 } else { -side(1) }];
            let gap = if outwards.contains(&0.0) { BADGE_GAP } else { 0.5 * BADGE_GAP };
            let centre = [0, 1].map(|axis| point[axis] + outwards[axis] * (gap + size[axis] / 2.0));
            // Where states are dense, only a few get a badge, each with a line to its state.
            let is_crowded =
                self.spacing < size[0] && !self.is_goal(levels) && outwards.contains(&0.0);
            if label_layout.try_reserve(
                centre,
                size.map(|side| if is_crowded { side + 1.5 * LINE_HEIGHT } else { side }),
            ) {
                let fill = if self.is_goal(levels) { AMBER } else { WHITE };
                let mut group = Group::new();
                if is_crowded {
                    group.append(draw_line(point, centre).set("stroke", GREY));
                }
                badges.append(draw_badge(group, &label, centre, fill));
            }
        }
        badges
    }

    /// Draws pot 1's axis below the rectangle, or pot 2's axis to its left.
    fn draw_axis(&self, axis: usize) -> Group {
        let capacity = self.capacities[axis];
        let is_horizontal = axis == 0;
        let (anchor, label_gap) = if is_horizontal { ("middle", 15.0) } else { ("end", 9.0) };
        let axis_point = |level: u64, offset: f64| {
            let [x, y] = self.to_point([level; 2]);
            if is_horizontal {
                [x, self.size[1] + AXIS_GAP + offset]
            } else {
                [-AXIS_GAP - offset, y]
            }
        };
        let mut group = Group::new().set("fill", GREY).set("text-anchor", anchor);
        group.append(draw_line(axis_point(0, 0.0), axis_point(capacity, 0.0)).set("stroke", GREY));

        // The tick interval is the smallest round multiple of the gcd at which labels do not
        // overlap.
        let widest = if is_horizontal {
            measure_text(&capacity.to_string()) + CHAR_WIDTH
        } else {
            LINE_HEIGHT
        };
        let divisor = gcd(self.capacities[0], self.capacities[1]).max(1);
        let strides = [1, 2, 5, 10, 20, 50, 100, 200, 500]
            .into_iter()
            .map(|multiple| divisor.saturating_mul(multiple));
        let stride = strides
            .filter(|&stride| stride as f64 * self.size[axis] >= widest * capacity as f64)
            .min()
            .unwrap_or(u64::MAX);
        let goals =
            list_goal_segments(self.test_case).into_iter().flatten().map(|levels| levels[axis]);
        let mut label_layout = LabelLayout::default();
        for level in goals
            .chain([0, capacity])
            .chain((0..=capacity / stride).map(|multiple| multiple * stride))
        {
            let label = level.to_string();
            if label_layout.try_reserve(axis_point(level, 0.0), [measure_text(&label), FONT_SIZE]) {
                group.append(
                    draw_line(axis_point(level, 0.0), axis_point(level, 5.0)).set("stroke", GREY),
                );
                group.append(draw_text(label, axis_point(level, label_gap)));
            }
        }
        let title = draw_text(format!("litres in pot {}", axis + 1), [0.0, 0.0])
            .set("text-anchor", "middle");
        let left = -AXIS_GAP - measure_text(&capacity.to_string()) - 1.4 * LINE_HEIGHT;
        group.add(match axis {
            0 => create_group_at([self.size[0] / 2.0, self.size[1] + AXIS_GAP + 1.9 * LINE_HEIGHT])
                .add(title),
            _ => create_group_at([left, self.size[1] / 2.0])
                .add(title.set("transform", "rotate(-90)")),
        })
    }
}
