//! A student's BFS solution, to try `pots judge` on. Its argument selects one bug: `one-way`,
//! `stack`, `first-pot-only`, `hang`, `small-queue`, `small-array`, `few-rows`, `few-columns`,
//! `joined-key`, `short-path` or `nearly-enough-path`. It is correct with no argument, and with
//! `other-ties`.

use std::collections::{HashSet, VecDeque};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let bug = std::env::args().nth(1).unwrap_or_default();
    let input = std::io::read_to_string(std::io::stdin())?;
    let numbers: Vec<usize> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let [a, b, c] = numbers[..] else { return Err("expected A B C".into()) };

    let mut visited = match bug.as_str() {
        "small-array" => vec![vec![false; 100]; 100],
        "few-rows" => vec![vec![false; 101]; 100],
        "few-columns" => vec![vec![false; 100]; 101],
        _ => vec![vec![false; 101]; 101],
    };
    visited[0][0] = true;
    let mut keys = HashSet::from(["00".to_owned()]);
    let mut queue = VecDeque::from([(0, 0, Vec::new())]);
    let mut queued = 1;
    while let Some((x, y, mut path)) =
        if bug == "stack" { queue.pop_back() } else { queue.pop_front() }
    {
        if x == c || (y == c && bug != "first-pot-only") {
            println!("{}", path.len());
            match bug.as_str() {
                "short-path" => path.truncate(100),
                "nearly-enough-path" => path.truncate(195),
                _ => {}
            }
            println!("{}", path.join("\n"));
            return Ok(());
        }
        let (poured_into_two, poured_into_one) = (x.min(b - y), y.min(a - x));
        let mut successors = vec![
            ("FILL(1)", a, y),
            ("FILL(2)", x, b),
            ("DROP(1)", 0, y),
            ("DROP(2)", x, 0),
            ("POUR(1,2)", x - poured_into_two, y + poured_into_two),
            ("POUR(2,1)", x + poured_into_one, y - poured_into_one),
        ];
        match bug.as_str() {
            "one-way" => successors.retain(|&(op, ..)| op != "POUR(1,2)"),
            "other-ties" => successors.reverse(),
            _ => {}
        }
        for (op, x, y) in successors {
            let has_capacity = bug != "small-queue" || queued < 390;
            let has_new_key = bug != "joined-key" || keys.insert(format!("{x}{y}"));
            if has_capacity && has_new_key && !visited[x][y] {
                visited[x][y] = true;
                queued += 1;
                queue.push_back((x, y, [&path[..], &[op]].concat()));
            }
        }
    }
    if bug == "hang" {
        std::thread::sleep(std::time::Duration::from_secs(600));
    }
    println!("impossible");
    Ok(())
}
