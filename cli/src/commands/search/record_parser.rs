//! Parses one JSON Lines record into a puzzle and an optional answer.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail};
use pots_common::input::{list_parser, parse_integer};
use pots_common::text::Excerpt;
use pots_search::{Goal, Puzzle};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::output::record::RawField;

const INPUT_KEYS: [&str; 6] = ["pots", "from", "any", "to", "pour_only", "answer"];

/// Appends the fields of the object in `line` to `fields`, which keeps those before a syntax error.
pub fn parse_fields<'a>(line: &'a [u8], fields: &mut Vec<RawField<'a>>) -> Result<()> {
    let mut deserializer = serde_json::Deserializer::from_slice(line);
    let result =
        deserializer.deserialize_map(FieldCollector(fields)).and_then(|()| deserializer.end());
    // Each record is parsed alone, so serde's line number is always 1.
    result.map_err(|error| {
        anyhow!("invalid JSON: {}", error.to_string().replace(" at line 1 ", " at "))
    })
}

struct FieldCollector<'v, 'a>(&'v mut Vec<RawField<'a>>);

impl<'a> Visitor<'a> for FieldCollector<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(())
    }
}

/// Returns the record's puzzle, and the text of its answer if it has one.
pub fn parse_record(fields: &[RawField]) -> Result<(Puzzle, Option<String>)> {
    let [pots, from, any, to, pour_only, answer] = select_input_fields(fields)?;
    // A data frame writes null for a key that only other records have.
    let [pots, from, any, to, pour_only] =
        [pots, from, any, to, pour_only].map(|value| value.filter(|value| value.get() != "null"));
    let capacities =
        parse_list(pots.context("expected the key \"pots\"")?, parse_amount).context("\"pots\"")?;
    let start = from.map(|from| parse_list(from, parse_amount)).transpose().context("\"from\"")?;
    let goal = match (any, to) {
        (Some(any), None) => Goal::Any(parse_amount(any).context("\"any\"")?),
        (None, Some(to)) => Goal::Levels(parse_list(to, parse_level).context("\"to\"")?),
        _ => bail!("expected exactly one of the keys \"any\" and \"to\""),
    };
    let pour_only = pour_only
        .map_or(Ok(false), |value| parse_value(value, "true or false"))
        .context("\"pour_only\"")?;
    let puzzle = list_parser::build_puzzle(capacities, start, goal, pour_only)?;
    Ok((puzzle, answer.map(parse_answer).transpose().context("\"answer\"")?))
}

/// Returns the value of each of [`INPUT_KEYS`]. A misspelled key would silently change the puzzle.
fn select_input_fields<'a>(fields: &[RawField<'a>]) -> Result<[Option<&'a RawValue>; 6]> {
    let mut values = [None; _];
    for (key, value) in fields {
        let normalized = key
            .trim()
            .bytes()
            .map(|byte| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() });
        let Some(index) = INPUT_KEYS.iter().position(|name| normalized.clone().eq(name.bytes()))
        else {
            continue;
        };
        if key != INPUT_KEYS[index] {
            bail!(
                "expected the key \"{}\", found {}",
                INPUT_KEYS[index],
                Excerpt::new(key.as_bytes())
            );
        }
        if values[index].replace(*value).is_some() {
            bail!("the key \"{key}\" appears twice");
        }
    }
    Ok(values)
}

fn parse_value<'a, T: Deserialize<'a>>(value: &'a RawValue, expected: &str) -> Result<T> {
    serde_json::from_str(value.get())
        .map_err(|_| anyhow!("expected {expected}, found {}", Excerpt::new(value.get().as_bytes())))
}

fn parse_list<T>(list: &RawValue, parse_item: fn(&RawValue) -> Result<T>) -> Result<Vec<T>> {
    parse_value::<Vec<&RawValue>>(list, "an array")?.into_iter().map(parse_item).collect()
}

fn parse_amount(amount: &RawValue) -> Result<u64> {
    Ok(parse_integer(amount.get().trim_matches('"'))?)
}

fn parse_level(level: &RawValue) -> Result<Option<u64>> {
    if level.get() == "null" { Ok(None) } else { parse_amount(level).map(Some) }
}

fn parse_answer(answer: &RawValue) -> Result<String> {
    const EXPECTED: &str = "a string or an array of strings";
    if answer.get().starts_with('[') {
        Ok(parse_value::<Vec<String>>(answer, EXPECTED)?.join("\n"))
    } else {
        parse_value(answer, EXPECTED)
    }
}
