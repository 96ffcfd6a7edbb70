//! A rejection marks the first line at which an output can no longer be correct.

use fastrand::Rng;
use pots_common::check::judge_output::check_output;
use pots_common::problem::{PROBLEMS, Problem};
use pots_test_support::seed_rngs;
use pots_test_support::two_pot_solver::{Levels, ReferenceBfs, list_successors};

pub const POJ_OPS: [&str; 6] =
    ["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"];
pub const JUGS_OPS: [&str; 6] = ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"];
pub const OTHER_LINES: [&str; 10] =
    ["impossible", "-1", "success", "0", "1", "2", "4", "fill(1)", "Success", "Press any key"];

/// An independent implementation of a judge's rules.
#[derive(Clone, Copy)]
pub struct Oracle {
    pub name: &'static str,
    pub numbers: [u64; 4],
}

impl Oracle {
    pub fn is_goal(self, [x, y]: Levels) -> bool {
        let [_, _, c, d] = self.numbers;
        match self.name {
            "uva571" => y == c,
            "boj14867" => [x, y] == [c, d],
            _ => x == c || y == c,
        }
    }

    pub fn find_shortest_from(self, levels: Levels) -> Option<Vec<&'static str>> {
        let bfs = ReferenceBfs::from_state(self.numbers[0], self.numbers[1], levels, |_, _| true);
        Some(bfs.find_path_to(|state| self.is_goal(state))?.into_iter().map(|(op, _)| op).collect())
    }

    pub fn apply_line(self, levels: Levels, op_texts: [&str; 6], line: &str) -> Option<Levels> {
        let op = op_texts.iter().position(|&text| text == line)?;
        Some(list_successors(self.numbers[0], self.numbers[1], levels)[op].1)
    }

    pub fn format_answer(self) -> Vec<String> {
        let in_jugs = |op| JUGS_OPS[POJ_OPS.iter().position(|&entry| entry == op).unwrap()];
        match (self.name, self.find_shortest_from([0, 0])) {
            ("poj3414" | "uva571", None) => vec!["impossible".to_owned()],
            (_, None) => vec!["-1".to_owned()],
            ("poj3414", Some(ops)) => {
                [ops.len().to_string()].into_iter().chain(ops.into_iter().map(Into::into)).collect()
            }
            ("uva571", Some(ops)) => {
                ops.into_iter().map(in_jugs).chain(["success"]).map(Into::into).collect()
            }
            (_, Some(ops)) => vec![ops.len().to_string()],
        }
    }

    /// Consumes lines while they are a prefix of a correct answer. Returns whether one is complete.
    pub fn accepts(self, next_line: &mut impl FnMut() -> String) -> bool {
        let reference = self.format_answer();
        let mut levels = [0, 0];
        if self.name == "uva571" && reference != ["impossible"] {
            loop {
                let line = next_line();
                match self.apply_line(levels, JUGS_OPS, &line) {
                    Some(after) => levels = after,
                    None => return line == "success" && self.is_goal(levels),
                }
            }
        }
        if next_line() != reference[0] {
            return false;
        }
        for steps_left in (0..reference.len() - 1).rev() {
            let Some(after) = self.apply_line(levels, POJ_OPS, &next_line()) else { return false };
            levels = after;
            if self.find_shortest_from(levels).unwrap().len() != steps_left {
                return false;
            }
        }
        true
    }
}

/// Returns the first line that cannot be correct, and the number of the test case expected there.
fn find_first_wrong_line(puzzles: &[Oracle], lines: &[String]) -> Option<(usize, usize)> {
    let mut consumed_count = 0;
    for (number, puzzle) in (1..).zip(puzzles) {
        let mut next_line = || {
            consumed_count += 1;
            lines.get(consumed_count - 1).cloned().unwrap_or_default()
        };
        if !puzzle.accepts(&mut next_line) {
            return Some((consumed_count, number));
        }
    }
    (consumed_count < lines.len()).then_some((consumed_count + 1, puzzles.len()))
}

pub fn generate_puzzles(rng: &mut Rng, problem: &Problem) -> Vec<Oracle> {
    let puzzle = |_| {
        let [a, b] = [rng.u64(1..=9), rng.u64(1..=9)];
        let numbers = match problem.name {
            "boj14867" => [a, b, rng.u64(..=a), rng.choice([0, b]).unwrap()],
            _ => [a, b, rng.u64(..=a.max(b)), 0],
        };
        Oracle { name: problem.name, numbers }
    };
    (0..4).map(puzzle).collect()
}

#[test]
fn a_mutated_output_is_marked_at_the_oracles_line() {
    let alterations = [&POJ_OPS[..], &JUGS_OPS, &OTHER_LINES].concat();
    for problem in &PROBLEMS {
        let mut rejected_count = 0;
        for mut rng in seed_rngs(150) {
            let mut puzzles = generate_puzzles(&mut rng, problem);
            puzzles.truncate(rng.usize(1..=puzzles.len()));
            let correct_lines =
                Vec::from_iter(puzzles.iter().flat_map(|puzzle| puzzle.format_answer()));
            for index in 0..correct_lines.len() {
                let altered = [(); 3].map(|()| vec![*rng.choice(&alterations).unwrap()]);
                for replacement in
                    [vec![], vec![&*correct_lines[index]; 2]].into_iter().chain(altered)
                {
                    let mut lines = correct_lines.clone();
                    lines.splice(index..=index, replacement.into_iter().map(str::to_owned));
                    rejected_count +=
                        usize::from(assert_marked_line(&mut rng, problem, &puzzles, &lines));
                }
            }
        }
        assert!(rejected_count > 1000, "{}: {rejected_count}", problem.name);
    }
}

/// Returns whether the output is rejected.
fn assert_marked_line(
    rng: &mut Rng,
    problem: &Problem,
    puzzles: &[Oracle],
    lines: &[String],
) -> bool {
    let line_end = rng.choice(["\n", "\r\n", "\r"]).unwrap();
    let has_last_end = !lines.is_empty() && rng.bool();
    let output = lines.join(line_end) + if has_last_end { line_end } else { "" };
    let test_cases =
        Vec::from_iter(puzzles.iter().map(|entry| problem.goal_kind.parse_case(&entry.numbers)));
    let rejection = check_output(problem, test_cases.clone(), output.as_bytes());
    let context = format!("{} {test_cases:?} {output:?}: {rejection:?}", problem.name);
    let expected = find_first_wrong_line(puzzles, lines);
    assert_eq!(rejection.is_some(), expected.is_some(), "{context}");
    let (Some(rejection), Some((line, number))) = (rejection, expected) else { return false };

    let message = rejection.to_string();
    let location = format!("puzzle {number} ({}), output line {line}: ", test_cases[number - 1]);
    assert!(message.starts_with(&location), "{location} {context}");
    if let Some(rows) = rejection.build_rows(problem, 11) {
        let note = rows.iter().find(|row| row.is_marked).and_then(|row| row.note.as_ref());
        assert!(
            rows.len() <= 11 && note.unwrap().starts_with(&format!("line {line}: ")),
            "{context}"
        );
    }
    true
}

#[test]
fn a_missing_count_is_not_attributed_to_the_previous_answer() {
    let problem = &PROBLEMS[0];
    let test_cases = problem.build_quick_set();
    let answers = Vec::from_iter(test_cases.iter().map(|test_case| {
        let &[a, b, c] = test_case.numbers() else { panic!("{test_case}") };
        Oracle { name: problem.name, numbers: [a, b, c, 0] }.format_answer()
    }));
    for index in (1..answers.len()).filter(|&index| answers[index].len() > 1) {
        let mut answers = answers.clone();
        answers[index].remove(0);
        let output = answers.concat().join("\n");
        let message =
            check_output(problem, test_cases.clone(), output.as_bytes()).unwrap().to_string();
        assert!(message.starts_with(&format!("puzzle {} ", index + 1)), "{message}");
        // The operation may belong to the previous plan, so that plan is not reported as correct.
        let complete_count = if answers[index - 1] == ["impossible"] { index } else { index - 1 };
        assert!(
            complete_count < 2 || message.contains(&format!("The first {complete_count} answers")),
            "{message}"
        );
    }
}
