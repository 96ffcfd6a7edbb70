//! Checks the answers to a sequence of test cases.

use std::io::Read;

use super::answer_parser::{AnswerParser, ParsedAnswer};
use super::diagnostics::{Diagnostic, DiagnosticContext};
use super::error_kind::ErrorKind;
use super::rejection::{Rejection, Remark};
use super::tokenizer::split_tokens;
use crate::problem::{InputFormat, OutputFormat, Problem, TestCase};

/// Checks a whole output, and returns its first error.
pub fn check_output(
    problem: &Problem,
    test_cases: impl IntoIterator<Item = TestCase>,
    output: impl Read,
) -> Option<Rejection> {
    let mut checker = Checker::new(problem, output);
    for test_case in test_cases {
        checker.check_answer(test_case);
    }
    checker.finish()
}

/// Checks an output one answer at a time, up to its first error.
pub struct Checker<'a> {
    problem: &'a Problem,
    parser: AnswerParser<'a>,
    case_count: u64,
    first_case: Option<TestCase>,
    /// The number of correctly answered test cases, and the last of them.
    correct_count: u64,
    last_correct: Option<TestCase>,
    rejected: Option<(TestCase, Box<ParsedAnswer>)>,
}

impl<'a> Checker<'a> {
    /// `output` must be UTF-8, as returned by [`decode_text`](crate::input::decode_text).
    pub fn new(problem: &'a Problem, output: impl Read + 'a) -> Self {
        let parser = AnswerParser::new(problem, output);
        Self {
            problem,
            parser,
            case_count: 0,
            first_case: None,
            correct_count: 0,
            last_correct: None,
            rejected: None,
        }
    }

    /// Checks the output's next answer, unless an earlier one was rejected.
    #[inline(always)]
    fn check_answer(&mut self, test_case: TestCase) {
        self.case_count += 1;
        self.first_case.get_or_insert(test_case);
        if self.has_rejected() {
            return;
        }
        if let Some(parsed) = self.parser.parse_answer(test_case) {
            self.rejected = Some((test_case, parsed));
        } else {
            self.correct_count += 1;
            self.last_correct = Some(test_case);
        }
    }

    /// Checks one answer for each test case in `numbers`.
    pub fn check_batch(&mut self, numbers: &[u64]) {
        for test_case in self.problem.goal_kind.parse_cases(numbers) {
            self.check_answer(test_case);
        }
    }

    pub fn has_rejected(&self) -> bool {
        self.rejected.is_some()
    }

    /// Returns the first error, which may be extra output after the last answer.
    pub fn finish(mut self) -> Option<Rejection> {
        let is_past_the_end = !self.has_rejected();
        let (test_case, parsed) = match self.rejected.take() {
            Some(rejected) => rejected,
            None => (self.last_correct?, self.parser.parse_end(self.last_correct?)?),
        };
        let above =
            self.last_correct.filter(|_| self.problem.output_format == OutputFormat::ShortestPlan);
        let previous_plan_len = above.and_then(TestCase::solve).map(|plan| plan.len());
        let context = DiagnosticContext {
            problem: self.problem,
            test_case,
            parsed: &parsed,
            previous_plan_len,
        };

        let errors = if is_past_the_end {
            vec![context.diagnose_trailing_output()]
        } else {
            context.diagnose_answer()
        };
        let (line, verdict) = (errors.first()?.line, errors.last()?.kind.to_verdict());
        let (diagnostics, remarks) = if self.repeats_input(test_case, line) {
            (vec![Diagnostic { line, kind: ErrorKind::EchoedInput }], Vec::new())
        } else {
            let remarks = self.collect_remarks(&context, &errors[0].kind);
            (errors, remarks)
        };
        let case_number = self.correct_count + u64::from(!is_past_the_end);
        Some(Rejection { verdict, test_case, case_number, diagnostics, remarks, parsed })
    }

    fn collect_remarks(&self, context: &DiagnosticContext, kind: &ErrorKind) -> Vec<Remark> {
        let steps = &context.parsed.steps;
        let mut remarks = Vec::new();
        if steps.reference.is_none()
            && matches!(kind, ErrorKind::Missing | ErrorKind::NotACount { .. })
        {
            remarks.push(Remark::IsImpossible(self.problem.impossible));
        }
        if self.problem.output_format.get_terminator().is_some() {
            remarks.extend(steps.first_at_goal.map(Remark::GoalWasMet));
        }
        if context.are_steps_optimal() {
            remarks.push(Remark::StepsAreOptimal);
        }
        let complete_count =
            self.correct_count.saturating_sub(u64::from(!context.is_separate_from_previous()));
        if complete_count > 0 {
            remarks.push(Remark::CorrectAnswerCount(complete_count));
        }
        remarks
    }

    /// Returns whether the marked `line` repeats the input, as in text copied from a terminal.
    fn repeats_input(&self, test_case: TestCase, line: u64) -> bool {
        let tokenizer = &self.parser.tokenizer;
        let has_same_tokens =
            |text: &[u8], input: String| split_tokens(text).eq(split_tokens(input.as_bytes()));
        // An echoed first number may have been accepted as an answer, so test the previous case
        // too.
        let mut candidates = [test_case].into_iter().chain(self.last_correct);
        if tokenizer.line == line
            && candidates.any(|candidate| {
                has_same_tokens(tokenizer.get_current_line(), candidate.to_string())
            })
        {
            return true;
        }
        let Some(first_case) = self.first_case else { return false };
        let input_start = format!("{} {first_case}", self.case_count);
        let input_start = Vec::from_iter(split_tokens(input_start.as_bytes()));
        self.problem.input_format == InputFormat::Counted
            && self.correct_count < input_start.len() as u64
            && tokenizer
                .get_output_start()
                .is_some_and(|text| Vec::from_iter(split_tokens(text)).starts_with(&input_start))
    }
}
