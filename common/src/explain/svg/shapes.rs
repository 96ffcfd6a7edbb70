//! The picture's drawing primitives, and collision detection for its labels.

use svg::node::element::path::Data;
use svg::node::element::{Circle, Group, Line, Path, Rectangle, Text};

/// The colours differ in lightness too, so the picture can be read in black and white.
pub const BLACK: &str = "#1a1a1a";
pub const GREY: &str = "#595959";
pub const LIGHT_GREY: &str = "#949494";
pub const BLUE: &str = "#0b4f9e";
pub const WATER: &str = "#79b4ea";
pub const AMBER: &str = "#ffd45e";
pub const PALE_AMBER: &str = "#fff0c2";
pub const WHITE: &str = "#ffffff";
pub const DASHES: &str = "5 4";

pub const FONT_SIZE: f64 = 14.0;
pub const LINE_HEIGHT: f64 = 20.0;
/// Enough for a digit in any common sans-serif font.
pub const CHAR_WIDTH: f64 = 9.0;

pub type Point = [f64; 2];

/// Rounds to a tenth of a pixel, which keeps the file small.
pub fn round_pixels(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

pub fn measure_text(text: &str) -> f64 {
    text.chars().count() as f64 * CHAR_WIDTH
}

pub fn create_group_at([x, y]: Point) -> Group {
    Group::new().set("transform", format!("translate({} {})", round_pixels(x), round_pixels(y)))
}

/// Draws text that is vertically centred on `y`.
pub fn draw_text(content: impl Into<String>, [x, y]: Point) -> Text {
    Text::new(content).set("x", round_pixels(x)).set("y", round_pixels(y + 0.36 * FONT_SIZE))
}

pub fn draw_line([x1, y1]: Point, [x2, y2]: Point) -> Line {
    Line::new()
        .set("x1", round_pixels(x1))
        .set("y1", round_pixels(y1))
        .set("x2", round_pixels(x2))
        .set("y2", round_pixels(y2))
}

pub fn draw_circle([x, y]: Point, radius: f64) -> Circle {
    Circle::new()
        .set("cx", round_pixels(x))
        .set("cy", round_pixels(y))
        .set("r", round_pixels(radius))
}

pub fn draw_rectangle([x, y]: Point, [width, height]: [f64; 2]) -> Rectangle {
    Rectangle::new()
        .set("x", round_pixels(x))
        .set("y", round_pixels(y))
        .set("width", round_pixels(width))
        .set("height", round_pixels(height))
}

pub fn draw_polyline(points: &[Point]) -> Path {
    let data = points.iter().fold(Data::new(), |data, &[x, y]| {
        if data.is_empty() {
            data.move_to((round_pixels(x), round_pixels(y)))
        } else {
            data.line_to((round_pixels(x), round_pixels(y)))
        }
    });
    Path::new().set("d", data)
}

/// Draws a quadratic Bézier curve.
pub fn draw_curve(from: Point, control: Point, to: Point) -> Path {
    let [from, control, to] =
        [from, control, to].map(|[x, y]| format!("{} {}", round_pixels(x), round_pixels(y)));
    Path::new().set("d", format!("M {from} Q {control} {to}")).set("fill", "none")
}

/// Draws an arrowhead that points from `from` towards `to`, and ends `gap` pixels before `to`.
pub fn draw_arrowhead(from: Point, to: Point, gap: f64, size: f64) -> Path {
    let (sin, cos) = (to[1] - from[1]).atan2(to[0] - from[0]).sin_cos();
    let point = |back: f64, sideways: f64| {
        [to[0] - back * cos - sideways * sin, to[1] - back * sin + sideways * cos]
    };
    draw_polyline(&[point(gap, 0.0), point(gap + size, 0.4 * size), point(gap + size, -0.4 * size)])
}

pub fn draw_goal_ring(centre: Point) -> Circle {
    draw_circle(centre, 9.0).set("fill", AMBER).set("stroke", BLACK).set("stroke-width", 2)
}

pub fn draw_cross([x, y]: Point) -> Group {
    let strokes = [6.0, -6.0].map(|slope| draw_line([x - 6.0, y - slope], [x + 6.0, y + slope]));
    strokes.into_iter().fold(Group::new().set("stroke", BLACK).set("stroke-width", 2.5), Group::add)
}

pub fn measure_badge(label: &str) -> [f64; 2] {
    [(measure_text(label) + 8.0).max(LINE_HEIGHT), LINE_HEIGHT]
}

/// Adds a label in a rounded frame.
pub fn draw_badge(group: Group, label: &str, [x, y]: Point, fill: &str) -> Group {
    let size @ [width, height] = measure_badge(label);
    let frame = draw_rectangle([x - width / 2.0, y - height / 2.0], size).set("rx", height / 2.0);
    group
        .add(frame.set("fill", fill).set("stroke", GREY))
        .add(draw_text(label, [x, y]).set("text-anchor", "middle"))
}

/// The bounding boxes of the labels so far, each as its centre and size.
#[derive(Default)]
pub struct LabelLayout(Vec<(Point, [f64; 2])>);

impl LabelLayout {
    /// Reserves a bounding box, unless it overlaps an earlier one.
    pub fn try_reserve(&mut self, centre: Point, size: [f64; 2]) -> bool {
        const GAP: f64 = 2.0;
        let is_disjoint = |(other, other_size): &(Point, [f64; 2])| {
            (0..2).any(|axis| {
                (centre[axis] - other[axis]).abs() >= (size[axis] + other_size[axis]) / 2.0 + GAP
            })
        };
        let is_free = self.0.iter().all(is_disjoint);
        if is_free {
            self.0.push((centre, size));
        }
        is_free
    }
}
