//! The serde implementations that cannot be derived.

use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::op::Op;
use crate::plan::{Plan, Step};
use crate::puzzle::{Goal, Puzzle};

impl Serialize for Op {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match pots_lookup::Op::try_from(*self) {
            Ok(lookup_op) => serializer.serialize_str(lookup_op.as_str()),
            Err(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Op {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut steps = serializer.serialize_seq(self.len().try_into().ok())?;
        let mut step = Step { op: Op::Fill(0), levels: self.puzzle.start().to_vec() };
        for op in self.ops() {
            // Reuse one `Step`, to avoid an allocation per step.
            step.op = op;
            self.puzzle.apply(op, &mut step.levels);
            steps.serialize_element(&step)?;
        }
        steps.end()
    }
}

/// A puzzle's fields, before [`Puzzle::new`] has checked them.
#[derive(Deserialize)]
#[serde(rename = "Puzzle", expecting = "struct Puzzle")]
struct UncheckedPuzzle {
    capacities: Vec<u64>,
    start: Vec<u64>,
    goal: Goal,
    pour_only: bool,
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let UncheckedPuzzle { capacities, start, goal, pour_only } =
            UncheckedPuzzle::deserialize(deserializer)?;
        let puzzle = Self::new(capacities, start, goal).map_err(de::Error::custom)?;
        Ok(puzzle.pour_only(pour_only))
    }
}
