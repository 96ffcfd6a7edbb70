//! Grades random plans in every notation, and compares the result with the reference solver.

use fastrand::Rng;
use pots_common::check::submitted_plan::{
    Grade, GradeReport, Grader, GradingOptions, PotNaming, Reason, format_examples,
};
use pots_search::{Goal, Search};
use pots_test_support::reference_solver::{Levels, ReferencePuzzle};
use pots_test_support::seed_rngs;

/// The litres, which count only for the least water, and then the steps.
type Cost = (u128, u32);
/// An operation's text, its cost, and the resulting levels.
type Step = (String, Cost, Levels);

struct Oracle {
    case: ReferencePuzzle,
    is_least_water: bool,
}

impl Oracle {
    fn find_optimal_cost(&self, levels: &Levels) -> Option<Cost> {
        let case = ReferencePuzzle { start: levels.clone(), ..self.case.clone() };
        if self.is_least_water {
            let costs = case.find_least_costs().into_iter();
            return costs.filter(|(levels, _)| case.is_goal(levels)).map(|(_, cost)| cost).min();
        }
        let (_, plan) =
            case.find_shortest_plans().into_iter().find(|(levels, _)| case.is_goal(levels))?;
        Some((0, plan.len() as u32))
    }

    fn list_steps(&self, levels: &Levels) -> Vec<Step> {
        let to_step = |(op, litres, after): (_, u64, _)| {
            (op, (if self.is_least_water { litres.into() } else { 0 }, 1), after)
        };
        self.case.list_successors(levels).into_iter().map(to_step).collect()
    }

    fn list_optimal_steps(&self, levels: &Levels) -> Vec<Step> {
        let optimal = self.find_optimal_cost(levels);
        let mut steps = self.list_steps(levels);
        steps.retain(|(_, cost, after)| {
            optimal.is_some()
                && self.find_optimal_cost(after).map(|rest| add_costs(*cost, rest)) == optimal
        });
        steps
    }

    /// Returns an optimal plan, a longer one, a truncated one, or a few random steps.
    fn draw_plan(&self, rng: &mut Rng) -> Vec<Step> {
        let mut plan: Vec<Step> = Vec::new();
        for _ in 0..rng.usize(1..=3) {
            if rng.u8(..4) == 0 {
                plan.extend(rng.choice(self.list_steps(self.get_final_state(&plan))));
                continue;
            }
            while let Some(step) = rng.choice(self.list_optimal_steps(self.get_final_state(&plan)))
            {
                plan.push(step);
            }
            if rng.u8(..4) == 0 {
                plan.truncate(rng.usize(..=plan.len()));
            }
        }
        plan
    }

    fn get_final_state<'a>(&'a self, plan: &'a [Step]) -> &'a Levels {
        plan.last().map_or(&self.case.start, |step| &step.2)
    }

    fn compute_grade(&self, plan: &[Step]) -> Grade {
        let cost = plan.iter().map(|step| step.1).fold((0, 0), add_costs);
        match self.case.is_goal(self.get_final_state(plan)) {
            true if self.find_optimal_cost(&self.case.start) == Some(cost) => Grade::Best,
            true => Grade::Valid,
            false => Grade::Wrong,
        }
    }

    fn find_first_mistake(&self, plan: &[Step]) -> Option<usize> {
        self.find_optimal_cost(&self.case.start)?;
        (1..=plan.len()).find(|&len| {
            !self
                .list_optimal_steps(self.get_final_state(&plan[..len - 1]))
                .contains(&plan[len - 1])
        })
    }

    /// Returns the steps between `states`, or `None` if a transition is illegal.
    fn find_steps(&self, states: &[Levels]) -> Option<Vec<Step>> {
        let mut plan = Vec::new();
        for state in states {
            let levels = self.get_final_state(&plan).clone();
            if *state != levels {
                plan.push(self.list_steps(&levels).into_iter().find(|step| step.2 == *state)?);
            }
        }
        Some(plan)
    }

    fn grade_text(&self, text: &str, options: GradingOptions) -> GradeReport {
        let puzzle = self.case.to_puzzle();
        Grader::new(Search::new(&puzzle).least_water(self.is_least_water), options)
            .unwrap()
            .grade_text(text.as_bytes())
    }
}

fn add_costs(one: Cost, other: Cost) -> Cost {
    (one.0 + other.0, one.1 + other.1)
}

fn choose_text<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Returns puzzles with few states, whose different capacities often equal an index.
fn draw_oracles() -> impl Iterator<Item = (Oracle, Rng)> {
    seed_rngs(2500).filter_map(|mut rng| {
        let mut case = ReferencePuzzle::random(&mut rng);
        if rng.bool() {
            let mut capacities = vec![1, 2, 3, 4];
            rng.shuffle(&mut capacities);
            capacities.truncate(rng.usize(2..=3));
            case = ReferencePuzzle {
                start: vec![0; capacities.len()],
                capacities,
                goal: Goal::Any(rng.u64(1..=4)),
                pour_only: false,
            };
        }
        let is_small = (2..=4).contains(&case.start.len()) && case.find_least_costs().len() <= 40;
        is_small.then(|| (Oracle { case, is_least_water: rng.u8(..4) == 0 }, rng))
    })
}

fn format_tuple(levels: &Levels, separator: &str) -> String {
    format!("({})", Vec::from_iter(levels.iter().map(u64::to_string)).join(separator))
}

/// Writes an operation such as `POUR(1,2)` in a random form, with the given pot `names`.
fn format_op(rng: &mut Rng, op: &str, names: &[String]) -> String {
    let (verb, pots) = op.trim_end_matches(')').split_once('(').unwrap();
    let pots = Vec::from_iter(pots.split(',').map(|number| {
        let [before, after] = rng.choice([["", ""], ["pot ", ""], ["the ", " jug"]]).unwrap();
        format!("{before}{}{after}", names[number.parse::<usize>().unwrap() - 1])
    }));
    let forms: &[&str] = match verb {
        "FILL" => &["fill P", "Refill P completely", "fill: P", "fill [\"P\"]"],
        "DROP" => &["drop P", "Empty P", "dump P again"],
        _ => &[
            "pour P Q",
            "Pour water from P to Q",
            "transfer P -> Q",
            "empty P into Q",
            "fill Q from P",
            "pour(P, Q)",
        ],
    };
    let form = choose_text(rng, forms);
    let (verb, arguments) = form.split_at(1);
    verb.to_owned()
        + &arguments
            .replace('P', "{0}")
            .replace('Q', &pots[pots.len() - 1])
            .replace("{0}", &pots[0])
}

/// Joins `steps` with random labels, bullets and line ends.
fn join_steps(rng: &mut Rng, steps: &[String], may_share_line: bool) -> String {
    let separator = choose_text(
        rng,
        &["\n", "\r\n", "\r", " \n\n", if may_share_line { ", then " } else { "\n" }],
    );
    let label = choose_text(rng, &["", "", "- ", "N. ", "N) ", "Step N: "]);
    let first_number = rng.usize(..2);
    let lines = (first_number..)
        .zip(steps)
        .map(|(number, step)| label.replace('N', &number.to_string()) + step);
    Vec::from_iter(lines).join(separator)
}

/// Returns `text`, possibly in a wrapper or among prose, and whether it is still clean.
fn add_surroundings(rng: &mut Rng, text: &str) -> (String, bool) {
    match rng.u8(..6) {
        0 => (format!("Here is my solution with 2 ideas:\n{text}\nI hope that helps!"), false),
        1 => (
            format!("I could fill A (9, 9). <answer>0</answer> No: <ANSWER>{text}</answer> Bye"),
            true,
        ),
        2 => (format!("```text\n{text}\n```"), true),
        _ => (text.to_owned(), true),
    }
}

#[test]
fn an_operation_list_gets_its_true_grade_or_none() {
    let mut counts = [0; 4];
    for (oracle, mut rng) in draw_oracles() {
        let (rng, capacities) = (&mut rng, &oracle.case.capacities);
        let mut plan = oracle.draw_plan(rng);
        let naming = rng
            .choice([
                None,
                None,
                Some(PotNaming::Index),
                Some(PotNaming::Capacity),
                Some(PotNaming::IndexFromZero),
            ])
            .unwrap();
        let has_units = naming.is_none() && rng.bool();
        let names = Vec::from_iter((0..).zip(capacities).map(|(index, capacity)| match naming {
            Some(PotNaming::Index) => (index + 1).to_string(),
            Some(PotNaming::Capacity) => capacity.to_string(),
            Some(PotNaming::IndexFromZero) => index.to_string(),
            None if has_units => format!("{capacity}-litre"),
            None => char::from(b'A' + index).to_string(),
        }));
        if plan.is_empty() || (1..names.len()).any(|index| names[..index].contains(&names[index])) {
            continue;
        }
        let (mut expected, first_mistake) =
            (oracle.compute_grade(&plan), oracle.find_first_mistake(&plan));
        let has_states = rng.u8(..3) == 0;
        if has_states && rng.u8(..4) == 0 {
            // This level exceeds every capacity, so the claim is false in both pot orders.
            rng.choice(&mut plan).unwrap().2[0] = u64::MAX;
            expected = Grade::Wrong;
        }
        let steps = Vec::from_iter(plan.iter().map(|(op, _, levels)| {
            format_op(rng, op, &names)
                + &if has_states {
                    format!(" => {}", format_tuple(levels, ", "))
                } else {
                    String::new()
                }
        }));
        let text = join_steps(rng, &steps, true);
        let (text, is_clean) = add_surroundings(rng, &text);
        // A text with indexes from 0 and no pot 0 is also a text with indexes from 1.
        let uses_first_pot = plan.iter().any(|(op, ..)| op.contains('1'));
        let is_declared = rng.bool()
            || naming == Some(PotNaming::IndexFromZero)
                && (!uses_first_pot || capacities.contains(&0));
        let report = oracle.grade_text(
            &text,
            GradingOptions { is_cost_only: false, naming: naming.filter(|_| is_declared) },
        );

        let context = format!("{:?} {text:?} {naming:?}: {}", oracle.case, report.message);
        counts[report.grade as usize] += 1;
        let is_unambiguous = is_declared || naming.is_none();
        if report.grade == Grade::Malformed && !(is_clean && is_unambiguous) {
            continue;
        }
        assert_eq!(report.grade, expected, "{context}");
        if is_clean && is_unambiguous {
            assert_eq!(
                (report.step_count, report.first_mistake),
                (Some(plan.len()), first_mistake),
                "{context}"
            );
            assert_eq!(report.message.contains("is valid"), expected == Grade::Valid, "{context}");
            assert_eq!(
                report.message.contains("first mistake"),
                first_mistake.is_some(),
                "{context}"
            );
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn a_state_trace_gets_its_true_grade_or_none() {
    let mut counts = [0; 4];
    for (oracle, mut rng) in draw_oracles() {
        let rng = &mut rng;
        let mut states = vec![oracle.case.start.clone()];
        states.extend(oracle.draw_plan(rng).into_iter().map(|step| step.2));
        if rng.u8(..4) == 0 && states.len() > 2 {
            states.remove(rng.usize(1..states.len() - 1));
        }
        let grade_states = |states: &[Levels]| {
            oracle.find_steps(states).map_or(Grade::Wrong, |plan| oracle.compute_grade(&plan))
        };
        let expected = grade_states(&states);
        let reversed =
            Vec::from_iter(states.iter().map(|levels| levels.iter().rev().copied().collect()));
        let is_order_ambiguous = grade_states(&reversed) != Grade::Wrong;
        let is_reversed = expected != Grade::Wrong
            && !is_order_ambiguous
            && oracle.find_steps(&reversed).is_none()
            && rng.bool();
        if expected == Grade::Wrong && is_order_ambiguous && oracle.find_steps(&states).is_none() {
            continue; // The text is a solution with its pots in reverse order.
        }
        let form = rng.u8(..4);
        let lines =
            Vec::from_iter(if is_reversed { &reversed } else { &states }.iter().map(|levels| {
                match form {
                    0 => format_tuple(levels, ","),
                    1 => format_tuple(levels, " | ").replace(['(', ')'], " | "),
                    2 => format_tuple(levels, " ").replace(['(', ')'], ""),
                    _ => format!("現在の状態 {}", format_tuple(levels, ", ")),
                }
            }));
        let text = if form == 0 && rng.bool() {
            lines.join(" -> ")
        } else {
            join_steps(rng, &lines, false)
        };
        let (text, is_clean) = add_surroundings(rng, &text);
        let report = oracle.grade_text(&text, GradingOptions::default());

        counts[report.grade as usize] += 1;
        let may_refuse = !is_clean || form == 3 || expected == Grade::Wrong && is_order_ambiguous;
        if !(may_refuse && report.grade == Grade::Malformed) {
            assert_eq!(report.grade, expected, "{:?} {text:?}: {}", oracle.case, report.message);
        }
    }
    assert!(counts.iter().all(|&count| count >= 50), "{counts:?}");
}

#[test]
fn impossible_and_a_cost_alone_are_accepted_only_where_they_are_true() {
    for (oracle, mut rng) in draw_oracles().take(500) {
        let optimal = oracle.find_optimal_cost(&oracle.case.start);
        let to_grade = |is_correct| if is_correct { Grade::Best } else { Grade::Wrong };
        let text = choose_text(&mut rng, &["impossible", "Impossible.", "No solution found"]);
        let report =
            oracle.grade_text(text, GradingOptions { is_cost_only: rng.bool(), naming: None });
        assert_eq!((report.grade, report.step_count), (to_grade(optimal.is_none()), None));

        let cost = add_costs(
            optimal.unwrap_or_default(),
            (u128::from(oracle.is_least_water && rng.bool()), rng.u32(..2)),
        );
        let text = if oracle.is_least_water {
            format!("{} {}", cost.1, cost.0)
        } else {
            cost.1.to_string()
        };
        let report = oracle.grade_text(&text, GradingOptions { is_cost_only: true, naming: None });
        assert_eq!((report.grade, report.step_count), (to_grade(optimal == Some(cost)), None));
    }
}

#[test]
fn the_examples_in_a_refusal_can_be_graded() {
    for (oracle, _) in draw_oracles().take(500) {
        let examples = format_examples(&oracle.case.to_puzzle());
        let [list, trace] =
            examples.clone().map(|text| oracle.grade_text(&text, GradingOptions::default()));
        assert!(list.step_count.is_some(), "{:?} {examples:?}", oracle.case);
        assert!(
            trace.ops == list.ops || trace.reason == Some(Reason::AmbiguousStateOrder),
            "{:?} {examples:?}",
            oracle.case
        );
    }
}
