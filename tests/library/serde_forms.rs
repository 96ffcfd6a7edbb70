//! The feature `serde`.

use std::fmt::Debug;

use pots_lookup::{Goal, Op, Pot, Puzzle, Step, solve};
use serde::{Serialize, de::DeserializeOwned};

fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_reader::<_, T>(json.as_bytes()).unwrap(), value);
}

#[test]
fn values_round_trip() {
    assert_round_trip(Pot::ALL, "[1,2]");
    assert_round_trip([Goal::Either(4), Goal::Both([0, 1])], r#"[{"Either":4},{"Both":[0,1]}]"#);
    assert_round_trip(
        Puzzle::new(4, 3, Goal::In(Pot::One, 2)),
        r#"{"capacities":[4,3],"goal":{"In":[1,2]}}"#,
    );
    assert!(serde_json::from_str::<Op>(r#""POUR(2,2)""#).is_err());
    assert!(serde_json::from_str::<Pot>("0").is_err());
}

#[test]
fn a_plan_serializes_as_its_steps() {
    let plan = solve(3, 5, 2).unwrap();
    let json = r#"[{"op":"FILL(2)","levels":[0,5]},{"op":"POUR(2,1)","levels":[3,2]}]"#;
    assert_eq!(serde_json::to_string(&plan).unwrap(), json);
    assert_round_trip(plan.steps().collect::<Vec<Step>>(), json);
}
