//! A puzzle as it is typed in the page's form.

use pots_common::input::list_parser::{self, PuzzleError};
use pots_common::text::join_items;
use pots_search::{Goal, Invalid, List, Puzzle};
use serde::{Deserialize, Serialize};

use crate::field_error::{Field, FieldError};

/// More pots would not fit side by side on a phone.
const MAX_POTS: usize = 5;
/// The form formats lists in the same way as its help text.
const SEPARATOR: &str = ", ";

#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct PuzzleForm {
    pub pots: String,
    /// Blank for empty pots.
    pub from: String,
    /// One amount for any pot, or a level for each.
    pub goal: String,
    pub pour_only: bool,
}

/// Returns whether the start levels of `puzzle` must be given.
pub fn has_start(puzzle: &Puzzle) -> bool {
    puzzle.is_pour_only() || puzzle.start().iter().any(|&level| level > 0)
}

impl PuzzleForm {
    pub fn from_puzzle(puzzle: &Puzzle) -> Self {
        Self {
            pots: join_items(puzzle.capacities(), SEPARATOR),
            from: if has_start(puzzle) {
                join_items(puzzle.start(), SEPARATOR)
            } else {
                String::new()
            },
            goal: match puzzle.goal() {
                Goal::Any(litres) => litres.to_string(),
                Goal::Levels(levels) => list_parser::format_levels(levels, SEPARATOR),
            },
            pour_only: puzzle.is_pour_only(),
        }
    }

    /// Parses the form. Unlike a URL fragment, the form does not specify the kind of its goal.
    pub fn to_unambiguous_puzzle(&self) -> Result<Puzzle, FieldError> {
        let puzzle = self.to_puzzle()?;
        if list_parser::may_be_one_number(&self.goal) {
            let list = Self::from_puzzle(&puzzle).goal;
            let amount = list.replace(SEPARATOR, "");
            return Err(Field::Goal.to_error(format!(
                "this may be one amount or a list. Write {amount} for that much in any pot, or \
                 {list} for a level in each pot"
            )));
        }
        Ok(puzzle)
    }

    pub fn to_puzzle(&self) -> Result<Puzzle, FieldError> {
        let capacities =
            list_parser::parse_amounts(&self.pots).map_err(|error| Field::Pots.to_error(error))?;
        if !(2..=MAX_POTS).contains(&capacities.len()) {
            return Err(Field::Pots.to_error(format!(
                "give a capacity for each of 2 to {MAX_POTS} pots, such as 3, 5"
            )));
        }
        let start = match self.from.trim() {
            "" => None,
            from => Some(
                list_parser::parse_amounts(from).map_err(|error| Field::From.to_error(error))?,
            ),
        };
        let levels =
            list_parser::parse_levels(&self.goal).map_err(|error| Field::Goal.to_error(error))?;
        let goal = match levels[..] {
            [Some(litres)] => Goal::Any(litres),
            _ => Goal::Levels(levels),
        };
        list_parser::build_puzzle(capacities, start, goal, self.pour_only).map_err(|error| {
            match &error {
                PuzzleError::NoWater { example } => Field::From
                    .to_error(format!("{error}, such as {}", join_items(example, SEPARATOR))),
                PuzzleError::Invalid(
                    Invalid::MissingLevel { list: List::Goal, .. }
                    | Invalid::ExtraLevel { list: List::Goal, .. },
                ) => Field::Goal.to_error(error),
                PuzzleError::Invalid(_) => Field::From.to_error(error),
            }
        })
    }
}
