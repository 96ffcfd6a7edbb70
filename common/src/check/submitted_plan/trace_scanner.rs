//! Extracts the states of a trace from a text, one line at a time.

use super::lexer::{Lexer, Token, TokenKind, Verb};

/// Where the states of a trace are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TraceLayout {
    /// Bracketed tuples.
    Tuples,
    /// Lines with one standalone integer per pot, possibly after a step number.
    Rows,
}

#[derive(Default)]
pub struct TraceLine {
    /// The byte offset of the first token.
    pub offset: usize,
    /// The levels of the line's states, concatenated.
    pub levels: Vec<u64>,
    /// The kinds of operation that the line's verbs may describe, indexed by [`Verb`].
    pub verbs: [bool; 3],
    /// The number of verbs that start a clause, and so describe a step.
    pub operation_count: usize,
    pub claims_impossible: bool,
    /// Whether the line has a word or a number that is neither a level nor a step label.
    pub has_skipped_text: bool,
}

/// An iterator over the lines that have tokens.
pub struct TraceScanner<'a> {
    lexer: Lexer<'a>,
    token: Token,
    layout: TraceLayout,
    pot_count: usize,
    last_step_number: Option<u64>,
}

impl<'a> TraceScanner<'a> {
    pub fn new(mut lexer: Lexer<'a>, layout: TraceLayout, pot_count: usize) -> Self {
        Self { token: lexer.next_token(), lexer, layout, pot_count, last_step_number: None }
    }

    /// Consumes the tuple that `self.token` starts, if it is a state. `previous` is the token
    /// before.
    fn parse_state_tuple(&mut self, previous: Option<Token>) -> Option<Vec<u64>> {
        let (levels, lexer) = self.lexer.parse_tuple(self.token)?;
        let is_argument_list = previous.is_some_and(|previous| {
            let TokenKind::Verb(verb) = previous.kind else { return false };
            let gap = &self.lexer.text[previous.end..self.token.start];
            gap.trim().len() == 1 && levels.len() == if verb == Verb::Pour { 2 } else { 1 }
        });
        if levels.len() != self.pot_count || is_argument_list {
            return None;
        }
        self.lexer = lexer;
        Some(levels)
    }

    /// Keeps the integers of `line` if they are a state, and removes any step number before them.
    fn select_row_levels(&mut self, line: &mut TraceLine) {
        if line.levels.len() == self.pot_count + 1 {
            let number = line.levels[0];
            if self.last_step_number.map_or(number <= 1, |last| number.checked_sub(1) == Some(last))
            {
                self.last_step_number = Some(line.levels.remove(0));
            }
        }
        if line.levels.len() != self.pot_count {
            line.has_skipped_text |= !line.levels.is_empty();
            line.levels.clear();
        }
    }
}

impl Iterator for TraceScanner<'_> {
    type Item = TraceLine;

    fn next(&mut self) -> Option<TraceLine> {
        if self.token.kind == TokenKind::End {
            return None;
        }
        let mut line = TraceLine { offset: self.token.start, ..TraceLine::default() };
        let mut previous: Option<Token> = None;
        // A clause starts a line, or follows a state tuple or "then". Labels and fillers may
        // precede it.
        let mut starts_clause = true;
        while self.token.kind != TokenKind::End && (previous.is_none() || !self.token.starts_line) {
            let token = self.token;
            let is_tuple_layout = self.layout == TraceLayout::Tuples;
            let follows_step = previous.is_some_and(|previous| previous.kind == TokenKind::Step);
            let is_label = follows_step
                || self.lexer.has_label_suffix(token) && (previous.is_none() || is_tuple_layout);
            let level_count = line.levels.len();
            match token.kind {
                TokenKind::Number(_) if is_tuple_layout => match self.parse_state_tuple(previous) {
                    Some(levels) => line.levels.extend(levels),
                    None => line.has_skipped_text |= !is_label,
                },
                TokenKind::Number(_) if is_label => {}
                TokenKind::Number(value) => line.levels.push(value),
                TokenKind::Step | TokenKind::Bar => {}
                kind => record_word(&mut line, kind, starts_clause),
            }
            starts_clause &= is_label
                || matches!(token.kind, TokenKind::Step | TokenKind::Bar | TokenKind::Filler);
            starts_clause |= is_tuple_layout && line.levels.len() > level_count
                || self.lexer.text[token.start..token.end].eq_ignore_ascii_case("then");
            previous = Some(token);
            self.token = self.lexer.next_token();
        }
        if self.layout == TraceLayout::Rows {
            self.select_row_levels(&mut line);
        }
        Some(line)
    }
}

fn record_word(line: &mut TraceLine, kind: TokenKind, starts_clause: bool) {
    line.has_skipped_text = true;
    match kind {
        TokenKind::Verb(verb) => {
            line.verbs[verb as usize] = true;
            line.operation_count += usize::from(starts_clause);
        }
        // "Fill B from A" and "empty A into B" are pours.
        TokenKind::From => line.verbs[Verb::Pour as usize] |= line.verbs[Verb::Fill as usize],
        TokenKind::Into => line.verbs[Verb::Pour as usize] |= line.verbs[Verb::Empty as usize],
        TokenKind::Impossible => line.claims_impossible = true,
        _ => {}
    }
}
