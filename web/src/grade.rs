//! The verdict on a pupil's plan.

use pots_common::check::submitted_plan::{Grade, GradeReport, Grader, GradingOptions};
use pots_common::text::capitalize_first;
use pots_search::Puzzle;

use crate::check::Verdict;
use crate::field_error::{Field, FieldError};
use crate::{output_table, play};

pub fn grade_text(puzzle: &Puzzle, text: &[u8]) -> Result<GradeReport, FieldError> {
    let grader = Grader::new(play::create_search(puzzle), GradingOptions::default());
    let error =
        |_| Field::PlanText.to_error("this puzzle is too large for the page to check a plan");
    Ok(grader.map_err(error)?.grade_text(text))
}

pub fn describe_plan(puzzle: &Puzzle, text: &str) -> Result<Verdict, FieldError> {
    let report = grade_text(puzzle, text.as_bytes())?;
    let message = capitalize_first(&report.message);
    let name = match report.grade {
        Grade::Best => return Ok(Verdict::Accepted { message }),
        Grade::Valid => "Nearly: it reaches the goal",
        Grade::Wrong => "Wrong answer",
        Grade::Malformed => "The plan cannot be read",
    };
    let table = output_table::build_plan_table(puzzle, &report);
    Ok(Verdict::Rejected { name: name.to_owned(), message, advice: None, table })
}
