//! The puzzle as a game: `cargo run --example play`, or `cargo run --example play -- 7 11 2`.

use std::error::Error;
use std::io::{self, Write};

use pots_lookup::{Goal, Op, Pot, Puzzle};

const BAR_WIDTH: u128 = 30;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|arg| arg.parse()).collect();
    let [a, b, c] = match numbers.as_deref() {
        Ok([]) => [3, 5, 4],
        Ok(&[a, b, c]) => [a, b, c],
        _ => return Err("expected three integers, A B C, or no arguments".into()),
    };
    let puzzle = Puzzle::new(a, b, Goal::Either(c));
    let optimal_count = puzzle.solve().ok_or("these pots cannot measure that amount")?.len();

    println!("Measure {c} litres in either pot. Type 1 to 6, h for a hint, or q to quit.");
    for (number, op) in (1..).zip(Op::ALL) {
        print!("  {number} {op}");
    }
    let (mut levels, mut step_count, mut lines) = ([0, 0], 0, io::stdin().lines());
    draw_pots(puzzle, levels);
    while let (Some(hint), Some(steps_left)) = (puzzle.hint(levels), puzzle.steps_left(levels)) {
        print!("> ");
        io::stdout().flush()?;
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        let command = line.trim().to_uppercase();
        let numbered_op = (1..).zip(Op::ALL).find(|(number, _)| number.to_string() == command);
        match (numbered_op.map(|(_, op)| op).or(command.parse().ok()), command.as_str()) {
            (Some(op), _) => {
                (levels, step_count) = (op.apply(puzzle.capacities(), levels), step_count + 1);
                print!("{op}");
                draw_pots(puzzle, levels);
            }
            (None, "H" | "HINT") => println!("Try {hint}. Steps left: {steps_left}."),
            (None, "Q" | "QUIT") => return Ok(()),
            (None, _) => println!("Type 1 to 6, h or q."),
        }
    }
    println!("Done! Your steps: {step_count}. The fewest possible: {optimal_count}.");
    Ok(())
}

fn draw_pots(puzzle: Puzzle, levels: [u64; 2]) {
    let capacities = puzzle.capacities();
    let largest = u128::from(capacities[0].max(capacities[1])).max(BAR_WIDTH);
    let to_bar_width = |litres: u64| (u128::from(litres) * BAR_WIDTH).div_ceil(largest) as usize;
    println!();
    for pot in Pot::ALL {
        let (level, capacity) = (levels[pot.index()], capacities[pot.index()]);
        let (water, width) = ("#".repeat(to_bar_width(level)), to_bar_width(capacity));
        println!("  pot {pot} [{water:.<width$}] {level} of {capacity}");
    }
}
