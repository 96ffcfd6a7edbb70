//! Tests of the library's public API.

#![cfg(test)]

mod answers;
mod goals;
#[cfg(feature = "serde")]
mod serde_forms;
mod table;

use std::fmt::Write;

use fastrand::Rng;
use pots_lookup::{Op, Plan, Step};
use pots_test_support::two_pot_solver::TextStep;

/// Returns an integer of random magnitude, often at the boundary of an integer width.
fn generate_volume(rng: &mut Rng) -> u64 {
    match rng.u8(..4) {
        0 => rng.u64(..) >> rng.u32(..64),
        1 => rng.u64(..),
        2 => rng.u64(u64::MAX - 3..),
        _ => (1 << rng.u32(..64)) + rng.u64(..3) - 1,
    }
}

fn to_text_step(step: Step) -> TextStep {
    (step.op.as_str(), step.levels)
}

/// Asserts that every accessor of `plan` agrees with the BFS `path`.
fn assert_same_path(
    plan: Option<Plan>,
    path: Option<Vec<TextStep>>,
    context: impl std::fmt::Debug,
) {
    assert_eq!(plan.map(|plan| plan.len() as usize), path.as_ref().map(Vec::len), "{context:?}");
    let (Some(plan), Some(path)) = (plan, path) else { return };

    let ops = || path.iter().map(|(op, _)| *op);
    assert!(plan.into_iter().map(Op::as_str).eq(ops()), "ops of {context:?}");
    assert!(plan.steps().map(to_text_step).eq(path.iter().copied()), "steps of {context:?}");
    let by_index = (0..).map_while(|index| plan.step(index));
    assert!(by_index.map(to_text_step).eq(path.iter().copied()), "step of {context:?}");
    assert_eq!(plan.first_pot().map(|pot| Op::Fill(pot).as_str()), ops().next(), "{context:?}");
    // Preallocate each buffer, because this function runs millions of times.
    let capacity = 10 * path.len() + 10;
    let mut text = String::with_capacity(capacity);
    write!(text, "{}", path.len()).unwrap();
    for op in ops() {
        text.push('\n');
        text.push_str(op);
    }
    let mut displayed = String::with_capacity(capacity);
    write!(displayed, "{plan}").unwrap();
    assert_eq!(displayed, text, "text of {context:?}");
    let mut bytes = Vec::with_capacity(capacity);
    plan.write_text(|chunk| std::io::Write::write_all(&mut bytes, chunk)).unwrap();
    assert_eq!(bytes, text.as_bytes(), "bytes of {context:?}");
    let ops_text = text.trim_start_matches(char::is_numeric).as_bytes();
    let mut buffer = vec![0; ops_text.len() + 143];
    let len = plan.copy_ops_text(&mut buffer).unwrap();
    assert_eq!(&buffer[..len], ops_text, "copied text of {context:?}");
    assert!(len == 0 || plan.copy_ops_text(&mut buffer[..len - 1]).is_none(), "{context:?}");
}
