//! A BFS solution to `pour1`, `uva571` or `boj14867`. The second argument selects a bug.

use std::collections::{HashMap, VecDeque};
use std::hint::black_box;

type Levels = (usize, usize);

fn main() {
    let arg = |index| std::env::args().nth(index).unwrap_or_default();
    let (problem, bug) = (arg(1), arg(2));
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> =
        input.split_whitespace().map(|token| token.parse().unwrap()).collect();
    let cases = match problem.as_str() {
        "pour1" => numbers[1..][..3 * numbers[0]].chunks(3),
        "uva571" => numbers.chunks(3),
        _ => numbers.chunks(4),
    };
    let mut parents: HashMap<Levels, (Levels, &str)> = HashMap::new();
    for case in cases.take(if bug == "first-case" { 1 } else { usize::MAX }) {
        let (a, b, c) = (case[0], case[1], case[2]);
        if bug == "short-array" {
            black_box([0; 900][b]);
        }
        if bug != "stale" {
            parents.clear();
        }
        let is_goal = |(x, y): Levels| match (problem.as_str(), bug == "wrong-jug") {
            ("pour1", false) | ("uva571", true) => x == c || y == c,
            ("pour1", true) => x == c,
            ("uva571", false) => y == c,
            (_, false) => (x, y) == (c, case[3]),
            (_, true) => (y, x) == (c, case[3]),
        };
        let mut queue = VecDeque::from([(0, 0)]);
        while let Some(&(x, y)) = queue.front().filter(|&&levels| !is_goal(levels)) {
            queue.pop_front();
            let (poured_into_two, poured_into_one) = (x.min(b - y), y.min(a - x));
            for (op, next) in [
                ("fill A", (a, y)),
                ("fill B", (x, b)),
                ("empty A", (0, y)),
                ("empty B", (x, 0)),
                ("pour A B", (x - poured_into_two, y + poured_into_two)),
                ("pour B A", (x + poured_into_one, y - poured_into_one)),
            ] {
                if next != (0, 0) && !parents.contains_key(&next) {
                    parents.insert(next, ((x, y), op));
                    queue.push_back(next);
                }
            }
        }
        let Some(mut levels) = queue.pop_front() else {
            println!("-1");
            continue;
        };
        let mut path = vec!["success"];
        while let Some(&(before, op)) = parents.get(&levels) {
            path.push(op);
            levels = before;
        }
        path.reverse();
        match (problem.as_str(), bug.as_str()) {
            ("uva571", _) => println!("{}", path.join("\n")),
            (_, "short-count") => println!("{}", (path.len() - 1) as u16),
            _ => println!("{}", path.len() - 1),
        }
    }
}
