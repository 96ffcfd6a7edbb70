//! Examples of the accepted notations, for the pots of one puzzle.

use pots_search::{Op, Puzzle};

use super::submission::format_state;

/// Returns the same steps as an operation list and as a state trace. The steps are the first legal
/// operation and the first pour after it, so they do not depend on the goal.
pub fn format_examples(puzzle: &Puzzle) -> [String; 2] {
    let name = |pot: u8| {
        if pot < 26 { char::from(b'A' + pot).to_string() } else { format!("pot {}", pot + 1) }
    };
    let mut levels = puzzle.start().to_vec();
    let mut ops = Vec::new();
    let mut states = vec![format_state(&levels)];
    for op in puzzle.ops() {
        let is_candidate = ops.is_empty() || ops.len() == 1 && matches!(op, Op::Pour(..));
        if is_candidate && puzzle.apply(op, &mut levels) > 0 {
            states.push(format_state(&levels));
            ops.push(match op {
                Op::Fill(pot) => format!("fill {}", name(pot)),
                Op::Drop(pot) => format!("empty {}", name(pot)),
                Op::Pour(from, into) => format!("pour {} into {}", name(from), name(into)),
            });
        }
    }
    let op_list = if ops.is_empty() { "0".to_owned() } else { ops.join(", ") };
    [op_list, states.join(" -> ")]
}
