//! The reason and the picture of `pots explain`.

use pots_common::explain::reason;
use pots_common::explain::svg::{self, Layout, TooManyStatesError};
use pots_common::problem::TestCase;
use pots_search::Puzzle;
use serde::Serialize;

use crate::field_error::{Field, FieldError};
use crate::url_fragment;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Explanation {
    title: String,
    reason: String,
    figure: Figure,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Figure {
    Drawn { wide: Picture, narrow: Picture, file_name: String },
    Refused { reason: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Picture {
    svg: String,
    /// The width, as a multiple of the smallest font size.
    width_in_ems: f64,
    /// The width divided by the height.
    aspect_ratio: f64,
}

pub fn explain_puzzle(puzzle: &Puzzle) -> Result<Explanation, FieldError> {
    let test_case = TestCase::from_puzzle(puzzle).ok_or_else(|| {
        Field::Request.to_error("only two empty pots with a tap can be explained")
    })?;
    Ok(Explanation {
        title: reason::format_case_title(test_case),
        reason: reason::explain_case(test_case),
        figure: draw_figure(puzzle, test_case)
            .unwrap_or_else(|error| Figure::Refused { reason: error.to_string() }),
    })
}

fn draw_figure(puzzle: &Puzzle, test_case: TestCase) -> Result<Figure, TooManyStatesError> {
    let draw = |layout| {
        let svg::Picture { svg, width_in_ems, aspect_ratio } =
            svg::draw_picture(test_case, layout)?;
        Ok(Picture { svg, width_in_ems, aspect_ratio })
    };
    let name = url_fragment::format_fragment(puzzle).replace(['=', '&', ','], "-");
    Ok(Figure::Drawn {
        wide: draw(Layout::Wide)?,
        narrow: draw(Layout::Narrow)?,
        file_name: format!("{name}.svg"),
    })
}
