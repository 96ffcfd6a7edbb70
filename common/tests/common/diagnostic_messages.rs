//! Every sentence of a rejection is true. Each kind of sentence has its own oracle, and a sentence
//! of an unknown kind fails the test.

use std::collections::BTreeMap;

use fastrand::Rng;
use pots_common::check::judge_output::{Advice, RowKind, check_output, choose_advice};
use pots_common::problem::{PROBLEMS, Problem};
use pots_test_support::seed_rngs;
use pots_test_support::two_pot_solver::Levels;

use crate::error_location::{JUGS_OPS, OTHER_LINES, Oracle, POJ_OPS, generate_puzzles};

/// An output as lines, and the answer in it that was rejected.
struct MutatedOutput<'a> {
    puzzles: &'a [Oracle],
    lines: &'a [String],
    /// The index of the line after each correct answer.
    ends: Vec<usize>,
    puzzle: Oracle,
    /// The index of the rejected answer's first line.
    start: usize,
}

/// Returns the integers in `sentence`, outside its quotes and brackets.
fn extract_numbers(sentence: &str) -> Vec<usize> {
    let unquoted = sentence.split('"').step_by(2).flat_map(|text| text.split(' '));
    unquoted.filter_map(|token| token.trim_end_matches([',', '.', ':']).parse().ok()).collect()
}

fn extract_quoted(sentence: &str) -> Vec<&str> {
    sentence.split('"').skip(1).step_by(2).collect()
}

impl<'a> MutatedOutput<'a> {
    fn new(puzzles: &'a [Oracle], lines: &'a [String]) -> Self {
        let mut ends = Vec::new();
        for puzzle in puzzles {
            let mut consumed_count = ends.last().copied().unwrap_or(0);
            let mut next_line = || {
                consumed_count += 1;
                lines.get(consumed_count - 1).cloned().unwrap_or_default()
            };
            if !puzzle.accepts(&mut next_line) {
                break;
            }
            ends.push(consumed_count);
        }
        let rejected = ends.len().min(puzzles.len() - 1);
        let start = ends[..rejected].last().copied().unwrap_or(0);
        Self { puzzles, lines, ends, puzzle: puzzles[rejected], start }
    }

    fn get_line(&self, number: usize) -> &str {
        self.lines.get(number - 1).map_or("", String::as_str)
    }

    fn is_jugs(&self) -> bool {
        self.puzzle.name == "uva571"
    }

    fn get_op_texts(&self) -> [&'static str; 6] {
        if self.is_jugs() { JUGS_OPS } else { POJ_OPS }
    }

    fn compute_optimal_count(&self) -> Option<usize> {
        self.puzzle.find_shortest_from([0, 0]).map(|plan| plan.len())
    }

    fn get_claimed_count(&self) -> Option<usize> {
        self.get_line(self.start + 1).parse().ok()
    }

    fn get_step_line(&self, step: usize) -> usize {
        self.start + step + usize::from(!self.is_jugs())
    }

    /// The levels at the start, and after each of the answer's operations.
    fn replay_levels(&self) -> Vec<Levels> {
        let mut states = vec![[0, 0]];
        loop {
            let line = self.get_line(self.get_step_line(states.len()));
            let Some(after) =
                self.puzzle.apply_line(states[states.len() - 1], self.get_op_texts(), line)
            else {
                return states;
            };
            states.push(after);
        }
    }

    fn is_optimal_prefix(&self, step: usize, levels: Levels) -> bool {
        self.puzzle.find_shortest_from(levels).map(|rest| step + rest.len())
            == self.compute_optimal_count()
    }

    /// Returns whether nothing that might be an operation follows the steps.
    fn are_steps_complete(&self) -> bool {
        let next = self.get_line(self.get_step_line(self.replay_levels().len()));
        matches!(next, "" | "impossible") || next.parse::<u64>().is_ok()
    }

    /// Returns the kind of `sentence`, and whether it is true of `line`.
    fn verify_sentence(&self, sentence: &str, line: usize) -> (&'static str, bool) {
        let (numbers, quoted) = (extract_numbers(sentence), extract_quoted(sentence));
        let (text, levels) = (self.get_line(line), self.replay_levels());
        let steps = levels.len() - 1;
        let ends_at_goal = self.puzzle.is_goal(levels[steps]);
        let is_count = || line == self.start + 1 && self.get_claimed_count() == Some(numbers[0]);
        let is_after_steps = line == self.get_step_line(steps + 1);
        let is_ended = self.lines.len() < line;
        let kinds: [(&str, &dyn Fn() -> bool); _] = [
            ("expected an answer", &|| is_ended && line == self.start + 1),
            ("expected a step count or", &|| {
                line == self.start + 1
                    && text.starts_with(quoted[1])
                    && self.get_claimed_count().is_none()
            }),
            ("expected an operation", &|| {
                is_after_steps && text == quoted[0] && !self.get_op_texts().contains(&text)
            }),
            ("with no space in it", &|| text == quoted[0] && text.contains(' ')),
            ("has the wrong letter case", &|| {
                let expected = sentence.rsplit_once("expected ").unwrap().1.trim_end_matches('.');
                text == quoted[0] && text != expected && text.eq_ignore_ascii_case(expected)
            }),
            ("\", found the end of the output", &|| is_ended && is_after_steps),
            ("after the last answer", &|| {
                self.ends.len() == self.puzzles.len() && text == quoted[0]
            }),
            ("can be solved in", &|| {
                text == quoted[0] && self.compute_optimal_count() == Some(numbers[0])
            }),
            ("the puzzle is impossible", &|| {
                self.compute_optimal_count().is_none() && text != quoted[0]
            }),
            ("this puzzle has no solution", &|| self.compute_optimal_count().is_none()),
            ("but an optimal plan has", &|| {
                is_count() && self.compute_optimal_count() == Some(numbers[1])
            }),
            ("the plan is valid", &|| {
                let is_longer =
                    steps == numbers[0] && self.compute_optimal_count() == Some(numbers[1]);
                is_count() && is_longer && ends_at_goal && self.are_steps_complete()
            }),
            ("is the first mistake", &|| self.is_first_mistake(sentence, numbers[0], line)),
            ("but the output ends after", &|| {
                is_ended && numbers == [self.get_claimed_count().unwrap(), steps]
            }),
            ("instead of operation", &|| {
                is_after_steps
                    && text == quoted[0]
                    && numbers == [self.get_claimed_count().unwrap(), steps + 1]
            }),
            ("but more operations follow", &|| {
                self.get_claimed_count() == Some(numbers[0])
                    && steps > numbers[0]
                    && line == self.get_step_line(numbers[0] + 1)
            }),
            ("the start of this puzzle's answer", &|| line == self.start + 1 && text == quoted[0]),
            ("with no steps", &|| steps == 0 && !ends_at_goal),
            ("after step", &|| {
                numbers[..3] == [steps, levels[steps][0] as usize, levels[steps][1] as usize]
                    && !ends_at_goal
            }),
            ("ends in jug a", &|| levels[steps][0] == numbers[0] as u64 && !ends_at_goal),
            ("the goal was met at step", &|| {
                let first = levels.iter().skip(1).position(|&index| self.puzzle.is_goal(index));
                first.is_some_and(|index| numbers == [index + 1, self.get_step_line(index + 1)])
            }),
            ("the steps themselves are correct", &|| {
                self.compute_optimal_count() == Some(steps)
                    && ends_at_goal
                    && self.are_steps_complete()
            }),
            ("the first answer is correct", &|| self.are_complete_and_correct(1)),
            ("answers are correct", &|| self.are_complete_and_correct(numbers[0])),
        ];
        let lower = sentence.to_lowercase();
        let kind = kinds.iter().find(|(phrase, _)| lower.contains(phrase));
        kind.map_or(("unknown", false), |(phrase, is_true)| (phrase, is_true()))
    }

    fn is_first_mistake(&self, sentence: &str, step: usize, line: usize) -> bool {
        let levels = self.replay_levels();
        let before = levels[step - 1];
        let is_advice_optimal = match sentence.strip_suffix(" would work.") {
            Some(start) => {
                let after =
                    self.puzzle.apply_line(before, POJ_OPS, start.rsplit(' ').next().unwrap());
                self.is_optimal_prefix(step, after.unwrap())
            }
            None => self.puzzle.is_goal(before),
        };
        line == self.get_step_line(step)
            && sentence.contains(self.get_line(line))
            && self.is_optimal_prefix(step - 1, before)
            && !self.is_optimal_prefix(step, levels[step])
            && is_advice_optimal
    }

    /// A counted plan is not complete if something like an operation follows it.
    fn are_complete_and_correct(&self, answers: usize) -> bool {
        let Some(&end) = self.ends.get(answers - 1) else { return false };
        let next = self.get_line(end + 1).replace(' ', "").to_uppercase();
        let is_counted_plan = self.puzzle.name == "poj3414" && self.get_line(end) != "impossible";
        !(is_counted_plan && POJ_OPS.contains(&&*next))
    }
}

/// Returns a correct output with lines deleted, repeated, inserted or replaced, or truncated.
fn mutate_output(rng: &mut Rng, puzzles: &[Oracle]) -> Vec<String> {
    let op_texts = if puzzles[0].name == "uva571" { JUGS_OPS } else { POJ_OPS };
    let others = [&op_texts[..], &op_texts, &OTHER_LINES, &["POUR(1, 2)", "Impossible"]].concat();
    let mut lines = Vec::from_iter(puzzles.iter().flat_map(|puzzle| puzzle.format_answer()));
    for _ in 0..rng.usize(1..=3) {
        let index = rng.usize(..=lines.len());
        let other = rng.choice(&others).unwrap().to_string();
        match (rng.u8(..7), lines.get(index).cloned()) {
            (0, _) => lines.truncate(index),
            (1, Some(_)) => drop(lines.remove(index)),
            (2, Some(line)) => lines.insert(index, line),
            (3, Some(_)) => lines[index] = other,
            // An extra line that the step count includes, before or after the steps.
            (4 | 5, Some(line)) if line.parse::<usize>().is_ok() => {
                let count: usize = line.parse().unwrap();
                lines[index] = (count + 1).to_string();
                let insert_index =
                    if rng.bool() { index + 1 } else { lines.len().min(index + 1 + count) };
                lines.insert(insert_index, other);
            }
            _ => lines.insert(index, other),
        }
    }
    lines
}

fn assert_true_sentences(problem: &Problem, rng: &mut Rng, kind_counts: &mut BTreeMap<&str, u32>) {
    let mut puzzles = generate_puzzles(rng, problem);
    puzzles.truncate(rng.usize(1..=puzzles.len()));
    let lines = mutate_output(rng, &puzzles);
    let test_cases = puzzles.iter().map(|entry| problem.goal_kind.parse_case(&entry.numbers));
    let Some(rejection) = check_output(problem, test_cases, lines.join("\n").as_bytes()) else {
        return;
    };
    let output = MutatedOutput::new(&puzzles, &lines);
    let context = format!("{} {lines:?}: {rejection}", problem.name);

    for sentence in rejection.format_sentences() {
        let (line, sentence) = match sentence.strip_prefix("On ") {
            Some(rest) => (extract_numbers(rest)[0], rest.split_once(", ").unwrap().1),
            None => (rejection.get_marked_line() as usize, &*sentence),
        };
        let (kind, is_true) = output.verify_sentence(sentence, line);
        assert!(is_true, "{kind}: {sentence}\n{context}");
        *kind_counts.entry(kind).or_default() += 1;
    }
    if let Some(Advice::EitherJug(_)) = choose_advice(problem, &rejection, |_| None) {
        let levels = output.replay_levels();
        assert_eq!(levels.last().unwrap()[0], output.puzzle.numbers[2], "{context}");
        assert!(!levels[1..].iter().any(|&index| output.puzzle.is_goal(index)), "{context}");
    }
}

#[test]
fn each_kind_of_sentence_appears_and_only_where_it_is_true() {
    let mut kind_counts = BTreeMap::new();
    for problem in &PROBLEMS {
        for mut rng in seed_rngs(4000) {
            assert_true_sentences(problem, &mut rng, &mut kind_counts);
        }
    }
    assert!(
        kind_counts.len() == 24 && kind_counts.values().all(|&count| count >= 5),
        "{kind_counts:#?}"
    );
}

#[test]
fn an_elided_table_has_every_cited_step() {
    let [poj, _, jugs, _] = &PROBLEMS;
    let plan = Oracle { name: "poj3414", numbers: [99, 100, 50, 0] }.format_answer();
    let excess_steps = vec!["DROP(1)".to_owned(); 40];
    let miscounted = [&["60".to_owned()], &plan[1..=120], &excess_steps].concat();
    let plan = Oracle { name: "uva571", numbers: [99, 100, 50, 0] }.format_answer();
    let (success, plan) = plan.split_last().unwrap();
    let overlong =
        [plan, &vec!["fill B".to_owned(); 70_000], std::slice::from_ref(success)].concat();
    for (problem, lines, steps) in
        [(poj, miscounted, [61, 121]), (jugs, overlong, [plan.len(), plan.len() + 70_000])]
    {
        let test_case = problem.goal_kind.parse_case(&[99, 100, 50]);
        let rejection = check_output(problem, [test_case], lines.join("\n").as_bytes()).unwrap();
        let rows = rejection.build_rows(problem, 14).unwrap();
        let has_row = |step| {
            rows.iter()
                .any(|row| matches!(row.kind, RowKind::Step(entry, _) if entry == step as u128))
        };
        assert!(rows.len() <= 14 && steps.into_iter().all(has_row), "{rejection}");
    }
}
