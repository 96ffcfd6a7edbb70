//! A puzzle as the URL fragment of the page.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use pots_common::input::list_parser::format_levels;
use pots_common::text::{Excerpt, format_list, join_items};
use pots_search::{Goal, Puzzle};

use crate::field_error::{Field, FieldError};
use crate::puzzle_form::{PuzzleForm, has_start};

const DEFAULT_FRAGMENT: &str = "pots=3,5&any=4";
const KEYS: [&str; 5] = ["pots", "from", "any", "to", "pour-only"];
/// Punctuation that may directly follow a link in a sentence.
const PUNCTUATION: &str = ".,;:!?)]}>\"'。，）」”’";

/// Returns the fragment that [`Fragment::parse`] reads as `puzzle`. It ends in a letter or a digit,
/// because Markdown excludes a final `_` from a link.
pub fn format_fragment(puzzle: &Puzzle) -> String {
    let mut parts = vec![format!("pots={}", join_items(puzzle.capacities(), ","))];
    if has_start(puzzle) {
        parts.push(format!("from={}", join_items(puzzle.start(), ",")));
    }
    let (key, value) = format_goal_parameter(puzzle);
    parts.push(format!("{key}={value}"));
    if puzzle.is_pour_only() {
        parts.push("pour-only".to_owned());
    } else if value.ends_with('_') {
        parts.rotate_right(1);
    }
    parts.join("&")
}

/// Returns the goal's key and value, which are also its option in `pots search`.
pub fn format_goal_parameter(puzzle: &Puzzle) -> (&'static str, String) {
    match puzzle.goal() {
        Goal::Any(litres) => ("any", litres.to_string()),
        Goal::Levels(levels) => ("to", format_levels(levels, ",")),
    }
}

/// The unvalidated keys and values of a fragment.
pub struct Fragment(Vec<(String, String)>);

impl Fragment {
    pub fn parse(text: &str) -> Self {
        let text = text.replace('+', " ");
        let text = percent_decode_str(&text).decode_utf8_lossy();
        let text = match text.trim_end_matches(|char| PUNCTUATION.contains(char)) {
            "" => DEFAULT_FRAGMENT,
            text => text,
        };
        let parts = text.split('&').filter(|part| !part.is_empty());
        let pairs = parts.map(|part| part.split_once('=').unwrap_or((part, "")));
        Self(pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect())
    }

    /// Returns the contents of the form, even if the fragment is not a valid puzzle.
    pub fn to_form(&self) -> PuzzleForm {
        self.to_puzzle()
            .map_or_else(|_| self.to_raw_form(), |puzzle| PuzzleForm::from_puzzle(&puzzle))
    }

    fn to_raw_form(&self) -> PuzzleForm {
        let mut form = PuzzleForm::default();
        for (key, value) in &self.0 {
            match key.as_str() {
                "pots" => form.pots.clone_from(value),
                "from" => form.from.clone_from(value),
                "any" | "to" => form.goal.clone_from(value),
                "pour-only" => form.pour_only = true,
                _ => {}
            }
        }
        form
    }

    /// Rejects a fragment that the form cannot represent, rather than playing a different puzzle.
    pub fn to_puzzle(&self) -> Result<Puzzle, FieldError> {
        let reject = |message: &str| Err(Field::Fragment.to_error(message));
        let mut values = BTreeMap::new();
        for (key, value) in &self.0 {
            let excerpt = Excerpt::new(key.as_bytes());
            if !KEYS.contains(&key.as_str()) {
                return reject(&format!(
                    "the link has {excerpt}, but only {} are known",
                    format_list(KEYS)
                ));
            }
            if values.insert(key.as_str(), value).is_some() {
                return reject(&format!("the link has {excerpt} twice"));
            }
        }
        if values.contains_key("any") && values.contains_key("to") {
            return reject("the link has two goals, \"any\" and \"to\"");
        }
        if values.get("pour-only").is_some_and(|value| !value.is_empty()) {
            return reject("in the link, \"pour-only\" takes no value");
        }
        let puzzle = self.to_raw_form().to_puzzle()?;
        if !values.contains_key(format_goal_parameter(&puzzle).0) {
            return reject(
                "in the link, \"any\" takes one amount, and \"to\" a level for each pot",
            );
        }
        Ok(puzzle)
    }
}
