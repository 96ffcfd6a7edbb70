//! An error in one of the page's fields.

use pots_common::text::capitalize_first;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct FieldError {
    field: Field,
    /// A whole sentence.
    message: String,
}

/// The field beside which the page shows an error.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Fragment,
    Pots,
    From,
    Goal,
    Input,
    Output,
    #[serde(rename = "plan-text")]
    PlanText,
    /// The script sent an invalid request.
    Request,
}

impl Field {
    pub fn to_error(self, message: impl ToString) -> FieldError {
        FieldError { field: self, message: format!("{}.", capitalize_first(&message.to_string())) }
    }
}
