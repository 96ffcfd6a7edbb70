//! The parser for an operation list, in which every token must be in the grammar.

use pots_search::{Op, Puzzle};

use super::lexer::{Lexer, Token, TokenKind, Verb};
use super::naming::{PotNaming, resolve_pot};
use super::report::Reason;
use super::submission::{CostClaim, ParseError, ReplayedPlan, StateError, Submission};
use crate::text::Excerpt;

pub struct OpListParser<'a> {
    puzzle: &'a Puzzle,
    naming: PotNaming,
    lexer: Lexer<'a>,
    /// The next token, and the end offset of the token before it.
    token: Token,
    previous_end: usize,
    /// Whether any pot is a bare number, and whether any such operation differs from POJ 3414's
    /// exact spelling.
    pub has_bare_number: bool,
    pub has_free_spelling: bool,
    last_label: Option<u64>,
    /// The offsets of the first label inside a line, and of the first operation without a label.
    inline_label: Option<usize>,
    unlabelled_op: Option<usize>,
}

impl<'a> OpListParser<'a> {
    pub fn new(puzzle: &'a Puzzle, mut lexer: Lexer<'a>, naming: PotNaming) -> Self {
        let token = skip_fillers(&mut lexer);
        Self {
            puzzle,
            naming,
            lexer,
            token,
            previous_end: token.start,
            has_bare_number: false,
            has_free_spelling: false,
            last_label: None,
            inline_label: None,
            unlabelled_op: None,
        }
    }

    /// Parses the whole text. With `is_cost_only`, it must be a cost and not a plan.
    pub fn parse_text(
        &mut self,
        has_litres: bool,
        is_cost_only: bool,
    ) -> Result<Submission, ParseError> {
        if self.consume(TokenKind::Impossible) {
            return self.expect_end().map(|()| Submission::Impossible);
        }
        let steps = self.parse_cost();
        let litres = if has_litres && steps.is_some() { self.parse_cost() } else { None };
        let claim = CostClaim { steps, litres };
        if !is_cost_only {
            return self.parse_plan(claim).map(Submission::Plan);
        }
        match (steps, litres) {
            (None, _) => Err(self.reject_token("only a step count, or \"impossible\"")),
            (_, None) if has_litres => Err(self.reject_token("the litres moved")),
            _ => self.expect_end().map(|()| Submission::Cost(claim)),
        }
    }

    /// Consumes a number that is not a step label, and is followed only by whitespace.
    fn parse_cost(&mut self) -> Option<u128> {
        // A cost may exceed the 64 bits of a number token.
        let digits = &self.lexer.text[self.token.start..self.token.end];
        let value: u128 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        let next = self.peek_token();
        let gap = &self.lexer.text[self.token.end..next.start];
        let is_followed_by_whitespace = gap.split(['\n', '\r']).next()?.trim().is_empty();
        if !is_followed_by_whitespace || value <= 1 && is_inline_verb(next) {
            return None;
        }
        self.advance();
        Some(value)
    }

    fn parse_plan(&mut self, claim: CostClaim) -> Result<ReplayedPlan, ParseError> {
        let mut plan = ReplayedPlan { claim, ..ReplayedPlan::new(self.puzzle) };
        // The first false claim with the pots in the puzzle's order, and in reverse order.
        let mut false_claims = [None, None];
        let mut has_label = false;
        let mut has_state = false;
        loop {
            let start = self.token.start;
            if let TokenKind::Verb(verb) = self.token.kind {
                let op = self.parse_op(verb)?;
                plan.push_op(self.puzzle, op).map_err(|cause| {
                    ParseError::new(
                        Reason::IllegalOperation,
                        start,
                        format!("{op} is illegal: {cause}"),
                    )
                })?;
                if !std::mem::take(&mut has_label) {
                    self.unlabelled_op.get_or_insert(start);
                }
            } else if self.consume_label(plan.ops.len()) {
                has_label = true;
            } else if let Some(claimed) = self.parse_state(&plan) {
                has_state = true;
                record_false_claims(&mut false_claims, &plan, claimed);
            } else {
                break;
            }
        }
        if plan.ops.is_empty() && (has_state || claim.steps.is_none()) {
            return Err(self.reject_token("a plan or \"impossible\""));
        }
        if self.consume(TokenKind::Done) {
            self.expect_end()?;
        } else if self.token.kind != TokenKind::End {
            return Err(self.reject_token("an operation"));
        }
        if let (Some(label), Some(op)) = (self.inline_label, self.unlabelled_op) {
            let message = "a number inside a line may be a step label or a pot: put each step on \
             its own line";
            return Err(ParseError::new(Reason::AmbiguousLabel, label.max(op), message.to_owned()));
        }
        if let [Some(in_order), Some(in_reverse)] = false_claims {
            plan.state_error = [in_reverse, in_order]
                .into_iter()
                .max_by_key(|&(step, _)| step)
                .map(|(_, error)| error);
        }
        Ok(plan)
    }

    #[inline(always)]
    fn parse_op(&mut self, verb: Verb) -> Result<Op, ParseError> {
        let start = self.token.start;
        self.advance();
        if verb == Verb::Pour {
            self.consume(TokenKind::From);
        }
        let pot = self.parse_pot()?;
        let op = match verb {
            Verb::Fill if self.consume(TokenKind::From) => Op::Pour(self.parse_pot()?, pot),
            Verb::Fill => Op::Fill(pot),
            Verb::Empty if self.consume(TokenKind::Into) => Op::Pour(pot, self.parse_pot()?),
            Verb::Empty => Op::Drop(pot),
            Verb::Pour => {
                self.consume(TokenKind::Into);
                Op::Pour(pot, self.parse_pot()?)
            }
        };
        if self.has_bare_number && !self.has_free_spelling {
            self.has_free_spelling =
                !is_poj_spelling(&self.lexer.text.as_bytes()[start..], self.previous_end - start);
        }
        Ok(op)
    }

    #[inline(always)]
    fn parse_pot(&mut self) -> Result<u8, ParseError> {
        let token = self.token;
        let Some(pot) = resolve_pot(token.kind, self.naming, self.puzzle.capacities()) else {
            return Err(self.reject_pot(token));
        };
        self.advance();
        if let TokenKind::Number(value) = token.kind {
            self.has_bare_number = true;
            // The pot may be missing, and this number may be the label of the next step.
            if token.starts_line
                && (self.lexer.has_label_suffix(token) || is_inline_verb(self.token))
            {
                let message = "expected a pot, found a step label".to_owned();
                return Err(ParseError::new(Reason::UnrecognizedText, token.start, message));
            }
            if self.is_next_label(value)
                && is_inline_verb(self.token)
                && self.lexer.has_label_suffix(token)
            {
                self.inline_label.get_or_insert(token.start);
            }
        }
        Ok(pot)
    }

    /// Consumes `3.`, `3)`, `3:`, `Step 3`, or a bare step number with its verb on the same line.
    fn consume_label(&mut self, op_count: usize) -> bool {
        let first = self.token;
        let value = match first.kind {
            TokenKind::Step => match self.peek_token().kind {
                TokenKind::Number(value) => value,
                _ => return false,
            },
            TokenKind::Number(value) => value,
            _ => return false,
        };
        let is_in_sequence = self.is_next_label(value)
            || value == op_count as u64 + 1
            || value == 0 && op_count == 0;
        let is_label = if first.kind == TokenKind::Step || self.lexer.has_label_suffix(first) {
            first.starts_line || is_in_sequence
        } else {
            is_in_sequence && is_inline_verb(self.peek_token())
        };
        if is_label {
            if !first.starts_line {
                self.inline_label.get_or_insert(first.start);
            }
            self.last_label = Some(value);
            self.consume(TokenKind::Step);
            self.advance();
        }
        is_label
    }

    #[inline]
    fn is_next_label(&self, value: u64) -> bool {
        self.last_label.is_some() && self.last_label == value.checked_sub(1)
    }

    /// Consumes a tuple of one level per pot. The capacities before the first step are not a state.
    fn parse_state(&mut self, plan: &ReplayedPlan) -> Option<Vec<u64>> {
        let (levels, lexer) = self.lexer.parse_tuple(self.token)?;
        let is_heading =
            plan.ops.is_empty() && levels != plan.levels && levels == self.puzzle.capacities();
        if levels.len() != plan.levels.len() || is_heading {
            return None;
        }
        self.lexer = lexer;
        self.advance();
        Some(levels)
    }

    fn advance(&mut self) {
        self.previous_end = self.token.end;
        self.token = skip_fillers(&mut self.lexer);
    }

    fn peek_token(&self) -> Token {
        skip_fillers(&mut self.lexer.clone())
    }

    #[inline(always)]
    fn consume(&mut self, kind: TokenKind) -> bool {
        let is_next = self.token.kind == kind;
        if is_next {
            self.advance();
        }
        is_next
    }

    fn expect_end(&self) -> Result<(), ParseError> {
        match self.token.kind {
            TokenKind::End => Ok(()),
            _ => Err(self.reject_token("the end of the answer")),
        }
    }

    #[cold]
    fn reject_pot(&self, token: Token) -> ParseError {
        let error = self.reject_token(match token.kind {
            TokenKind::Number(_) => {
                "a number that names exactly one pot, in the same way as the others"
            }
            _ => "the name of exactly one pot",
        });
        let is_name = matches!(
            token.kind,
            TokenKind::Number(_)
                | TokenKind::Capacity(_)
                | TokenKind::Letter(_)
                | TokenKind::Large
                | TokenKind::Small
        );
        if is_name { ParseError { reason: Reason::UnknownPot, ..error } } else { error }
    }

    #[cold]
    fn reject_token(&self, expected: &str) -> ParseError {
        let Token { kind, start, end, .. } = self.token;
        let (offset, found) = match kind {
            TokenKind::End => (self.previous_end, "the end of the text".to_owned()),
            _ => (start, Excerpt::new(&self.lexer.text.as_bytes()[start..end]).to_string()),
        };
        ParseError::new(
            Reason::UnrecognizedText,
            offset,
            format!("expected {expected}, found {found}"),
        )
    }
}

/// Returns the next token that is not an ignored word.
#[inline(always)]
fn skip_fillers(lexer: &mut Lexer) -> Token {
    let mut token = lexer.next_token();
    while token.kind == TokenKind::Filler {
        let next = lexer.next_token();
        token = Token { starts_line: token.starts_line || next.starts_line, ..next };
    }
    token
}

#[inline]
fn is_inline_verb(token: Token) -> bool {
    matches!(token.kind, TokenKind::Verb(_)) && !token.starts_line
}

/// Returns whether the operation at the start of `text`, whose last pot ends at the offset `len`,
/// is spelled like `FILL(1)` or `POUR(2,1)`.
#[inline]
fn is_poj_spelling(text: &[u8], len: usize) -> bool {
    matches!(text.first_chunk(), Some(b"FILL(" | b"DROP(" | b"POUR("))
        && text["FILL(".len()..len].iter().all(|byte| matches!(byte, b'0'..=b'9' | b','))
        && text.get(len) == Some(&b')')
}

/// Records `claimed` for each pot order in which it is the first false claim.
fn record_false_claims(
    false_claims: &mut [Option<(usize, StateError)>; 2],
    plan: &ReplayedPlan,
    claimed: Vec<u64>,
) {
    let step = plan.ops.len();
    let mut actual = plan.levels.clone();
    for false_claim in false_claims {
        if false_claim.is_none() && claimed != actual {
            let error =
                StateError::FalseClaim { step, claimed: claimed.clone(), actual: actual.clone() };
            *false_claim = Some((step, error));
        }
        actual.reverse();
    }
}
