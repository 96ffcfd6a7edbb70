//! Each request, and the reply of the same name.

use pots_common::input::list_parser;
use pots_search::Puzzle;
use serde::{Deserialize, Serialize};

use crate::check::{self, Menus, ProblemSelection, QuickSet, Verdict};
use crate::explain::{self, Explanation};
use crate::field_error::{Field, FieldError};
use crate::grade;
use crate::play::{self, Game, Solution, State, Transition};
use crate::puzzle_form::PuzzleForm;
use crate::url_fragment::{self, Fragment};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
enum Request {
    /// The URL fragment of the puzzle in the form.
    Fragment(PuzzleForm),
    /// The contents of the form for a URL fragment.
    Form {
        fragment: String,
    },
    Game {
        fragment: String,
    },
    State(StateRequest),
    Solution(StateRequest),
    Steps {
        fragment: String,
        start_index: String,
        count: usize,
    },
    Explain {
        fragment: String,
    },
    Menus(()),
    QuickSet(ProblemSelection),
    Check {
        selection: ProblemSelection,
        /// `None` for the quick set.
        input: Option<String>,
        output: String,
        /// Whether `output` is only the start of a file.
        is_truncated: bool,
    },
    Grade {
        fragment: String,
        text: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
enum Reply {
    Fragment(String),
    Form(PuzzleForm),
    Game(Game),
    State(State),
    Solution(Solution),
    Steps(Vec<Transition>),
    Explain(Explanation),
    Menus(Menus),
    QuickSet(QuickSet),
    Check(Verdict),
    Grade(Verdict),
    Error(FieldError),
}

/// A puzzle, and a state that its game has reached.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct StateRequest {
    fragment: String,
    levels: Vec<String>,
}

impl StateRequest {
    fn to_puzzle(&self) -> Result<Puzzle, FieldError> {
        let levels =
            list_parser::parse_amounts(&self.levels.join(",")).map_err(to_request_error)?;
        parse_puzzle(&self.fragment)?.starting_at(levels).map_err(to_request_error)
    }
}

pub fn handle_message(request: &[u8]) -> Vec<u8> {
    let request = serde_json::from_slice(request).map_err(to_request_error);
    let reply = request.and_then(handle_request).unwrap_or_else(Reply::Error);
    // Every reply can be written as JSON.
    serde_json::to_vec(&reply).unwrap_or_default()
}

fn handle_request(request: Request) -> Result<Reply, FieldError> {
    Ok(match request {
        Request::Fragment(form) => {
            Reply::Fragment(url_fragment::format_fragment(&form.to_unambiguous_puzzle()?))
        }
        Request::Form { fragment } => Reply::Form(Fragment::parse(&fragment).to_form()),
        Request::Game { fragment } => Reply::Game(play::create_game(&parse_puzzle(&fragment)?)),
        Request::State(request) => Reply::State(play::describe_state(&request.to_puzzle()?)),
        Request::Solution(request) => {
            Reply::Solution(play::describe_solution(&request.to_puzzle()?))
        }
        Request::Steps { fragment, start_index, count } => {
            let start_index = start_index.parse().map_err(to_request_error)?;
            Reply::Steps(play::list_steps(&parse_puzzle(&fragment)?, start_index, count))
        }
        Request::Explain { fragment } => {
            Reply::Explain(explain::explain_puzzle(&parse_puzzle(&fragment)?)?)
        }
        Request::Menus(()) => Reply::Menus(check::list_menus()),
        Request::QuickSet(selection) => {
            Reply::QuickSet(check::build_quick_set(&selection.to_problem()?))
        }
        Request::Check { selection, input, output, is_truncated } => Reply::Check(
            check::check_output(&selection.to_problem()?, input, &output, is_truncated)?,
        ),
        Request::Grade { fragment, text } => {
            Reply::Grade(grade::describe_plan(&parse_puzzle(&fragment)?, &text)?)
        }
    })
}

fn parse_puzzle(fragment: &str) -> Result<Puzzle, FieldError> {
    Fragment::parse(fragment).to_puzzle()
}

fn to_request_error(message: impl ToString) -> FieldError {
    Field::Request.to_error(message)
}
