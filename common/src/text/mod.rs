//! Formatting helpers for messages.

pub mod elision;

use std::fmt;

const EXCERPT_CHARS: usize = 40;

/// The start of a user's text, escaped and quoted.
#[derive(Clone, Debug)]
pub struct Excerpt(String);

impl Excerpt {
    pub fn new(bytes: &[u8]) -> Self {
        Self(escape_text(bytes, EXCERPT_CHARS))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}

/// Escapes control characters, and truncates the result at about `max_chars`.
pub fn escape_text(bytes: &[u8], max_chars: usize) -> String {
    let mut text = String::new();
    for char in String::from_utf8_lossy(bytes).chars() {
        if text.chars().count() >= max_chars {
            return text + "...";
        }
        match char {
            '"' | '\'' | '\\' => text.push(char),
            _ => text.extend(char.escape_debug()),
        }
    }
    text
}

/// Formats `count` with the singular or plural of `noun`: "1 step", "2 steps".
pub fn format_count(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Joins `items` with `separator`.
pub fn join_items(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// Formats `items` as in "8, 5 and 3".
pub fn format_list(items: impl IntoIterator<Item: ToString>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalize_first(text: &str) -> String {
    let mut chars = text.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).collect()
}

/// Returns `lines[index]` escaped, or a placeholder if `index` is past the last line.
pub fn format_line(lines: &[&[u8]], index: usize, max_chars: usize) -> String {
    lines.get(index).map_or("(the end)".to_owned(), |line| escape_text(line, max_chars))
}
