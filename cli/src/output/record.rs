//! The JSON Lines record of a puzzle with any number of pots.

use std::io::{self, Write};

use pots_common::check::submitted_plan::GradeReport;
use pots_search::{Goal, Puzzle};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::StdoutBuffer;
use crate::solver::{Solution, Solver};

const GRADE_KEYS: [&str; 5] = ["verdict", "given", "first_mistake", "reason", "message"];

/// A key with its value as JSON text.
pub type RawField<'a> = (String, &'a RawValue);

pub struct Record<'a> {
    /// The caller's fields. They come first, and are copied unless they are computed.
    pub fields: &'a [RawField<'a>],
    pub puzzle: &'a Puzzle,
    pub solver: Solver<'a>,
    pub solution: Option<&'a Solution>,
    /// The report on a submitted plan, and the line that describes it.
    pub grade: Option<(&'a GradeReport, &'a str)>,
}

impl Record<'_> {
    fn is_computed(&self, key: &str) -> bool {
        match key {
            "count" => true,
            "litres" => self.solver.is_least_water,
            "steps" => !self.solver.is_count_only && self.grade.is_none(),
            _ => self.grade.is_some() && GRADE_KEYS.contains(&key),
        }
    }

    fn has_field(&self, key: &str) -> bool {
        self.fields.iter().any(|(name, _)| name == key)
    }
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { puzzle, solution, .. } = *self;
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in self.fields.iter().filter(|(key, _)| !self.is_computed(key)) {
            map.serialize_entry(key, value)?;
        }
        for (key, amounts) in [("pots", puzzle.capacities()), ("from", puzzle.start())] {
            if !self.has_field(key) {
                map.serialize_entry(key, amounts)?;
            }
        }
        if !self.has_field("pots") {
            match puzzle.goal() {
                Goal::Any(litres) => map.serialize_entry("any", litres)?,
                Goal::Levels(levels) => map.serialize_entry("to", levels)?,
            }
            if puzzle.is_pour_only() {
                map.serialize_entry("pour_only", &true)?;
            }
        }
        map.serialize_entry("count", &solution.map(|solution| solution.step_count))?;
        if self.is_computed("litres") {
            map.serialize_entry("litres", &solution.map(|solution| solution.litres))?;
        }
        if self.is_computed("steps") {
            map.serialize_entry("steps", &solution.map(|solution| &solution.plan))?;
        }
        if let Some((report, line)) = self.grade {
            let [verdict, given, first_mistake, reason, message] = GRADE_KEYS;
            map.serialize_entry(verdict, report.grade.as_str())?;
            map.serialize_entry(given, &report.step_count)?;
            map.serialize_entry(first_mistake, &report.first_mistake)?;
            map.serialize_entry(reason, &report.reason)?;
            map.serialize_entry(message, line)?;
        }
        map.end()
    }
}

pub fn write_json_line(out: &mut StdoutBuffer, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
