//! The puzzle as each judge defines it. To add a judge, add its definition to [`PROBLEMS`].

pub mod amounts;
mod test_case;
pub mod test_sets;

use pots_lookup::{Op, Pot, gcd};

use crate::input::InputOptions;
pub use test_case::{GOALS, GoalKind, NamedGoal, TestCase, format_goal};

#[derive(Clone, Copy)]
pub struct Problem {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub goal_kind: GoalKind,
    pub input_format: InputFormat,
    pub output_format: OutputFormat,
    pub impossible: &'static str,
    pub pot_names: [&'static str; 2],
    /// The judge's capacities run from 1 to this.
    pub max_capacity: u64,
    /// Returns whether A, B, C and D (or 0) are within the judge's input range.
    pub is_valid_input: fn([u64; 4]) -> bool,
    /// Test cases that every set includes, because a known bug fails on few others. The mutation
    /// test of the quick sets lists those bugs.
    pub regression_cases: &'static [[u64; 4]],
}

/// The input of one run of a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputFormat {
    OneLine,
    LinesUntilEof,
    /// A test case count, and then each number on its own line.
    Counted,
}

/// The answer to a solvable test case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputFormat {
    /// The optimal step count.
    Count,
    /// The optimal step count, and then any optimal plan, in the format of [`Op::as_str`].
    ShortestPlan,
    /// A plan of any length, and then `terminator`. `ops` has the texts for [`Op::ALL`].
    AnyPlan { ops: [&'static str; 6], terminator: &'static str },
}

impl OutputFormat {
    /// Returns the token after a plan, if there is one.
    pub fn get_terminator(self) -> Option<&'static str> {
        match self {
            Self::AnyPlan { terminator, .. } => Some(terminator),
            Self::Count | Self::ShortestPlan => None,
        }
    }
}

pub const POJ_3414: Problem = Problem {
    name: "poj3414",
    aliases: &[],
    title: "POJ 3414, Pots",
    goal_kind: GoalKind::Either,
    input_format: InputFormat::OneLine,
    output_format: OutputFormat::ShortestPlan,
    impossible: "impossible",
    pot_names: ["pot 1", "pot 2"],
    max_capacity: 100,
    is_valid_input: |[a, b, c, _]| (1..=a.max(b)).contains(&c),
    regression_cases: &[[13, 31, 9, 0], [29, 10, 2, 0]],
};

pub const PROBLEMS: [Problem; 4] = [
    POJ_3414,
    Problem {
        name: "pour1",
        title: "SPOJ and CodeChef POUR1",
        input_format: InputFormat::Counted,
        output_format: OutputFormat::Count,
        impossible: "-1",
        max_capacity: 40_000,
        is_valid_input: |[_, _, c, _]| (1..=40_000).contains(&c),
        ..POJ_3414
    },
    Problem {
        name: "uva571",
        aliases: &["poj1606", "zoj1005"],
        title: "Jugs: UVa 571, POJ 1606, ZOJ 1005",
        goal_kind: GoalKind::In(Pot::Two),
        input_format: InputFormat::LinesUntilEof,
        output_format: OutputFormat::AnyPlan {
            ops: ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"],
            terminator: "success",
        },
        pot_names: ["jug A", "jug B"],
        max_capacity: 1000,
        is_valid_input: |[a, b, c, _]| a <= b && gcd(a, b) == 1 && (1..=b).contains(&c),
        regression_cases: &[[10, 21, 1, 0]],
        ..POJ_3414
    },
    Problem {
        name: "boj14867",
        title: "Baekjoon 14867",
        goal_kind: GoalKind::Both,
        output_format: OutputFormat::Count,
        impossible: "-1",
        max_capacity: 100_000,
        is_valid_input: |[a, b, c, d]| a < b && c <= a && d <= b,
        regression_cases: &[[10, 11, 4, 0]],
        ..POJ_3414
    },
];

/// The checker compares, and the command copies, each token with its surrounding whitespace as one
/// 16-byte block. This limit is checked at compile time.
pub const MAX_TOKEN_BYTES: usize = 14;

const _: () = {
    const fn assert_all_fit(mut tokens: &[&str]) {
        while let [token, rest @ ..] = tokens {
            assert!(token.len() <= MAX_TOKEN_BYTES, "a token is longer than MAX_TOKEN_BYTES");
            tokens = rest;
        }
    }
    let mut problems = PROBLEMS.as_slice();
    while let [problem, rest @ ..] = problems {
        assert_all_fit(&[problem.impossible]);
        if let OutputFormat::AnyPlan { ops, terminator } = &problem.output_format {
            assert_all_fit(ops);
            assert_all_fit(&[terminator]);
        }
        problems = rest;
    }
};

impl Problem {
    /// Returns the goal, if it differs from the problem's default.
    pub fn get_custom_goal(&self) -> Option<NamedGoal> {
        let is_default = PROBLEMS
            .iter()
            .any(|problem| problem.name == self.name && problem.goal_kind == self.goal_kind);
        if is_default { None } else { self.goal_kind.to_named_goal() }
    }

    /// Returns the variant of Jugs that accepts either jug, if this is the default variant.
    pub fn to_either_jug_variant(&self) -> Option<Self> {
        let is_jugs = matches!(self.output_format, OutputFormat::AnyPlan { .. })
            && self.goal_kind == GoalKind::In(Pot::Two);
        is_jugs.then_some(Self { goal_kind: GoalKind::Either, ..*self })
    }

    /// Returns the problems that a program may be meant for instead of this one.
    pub fn list_other_problems(&self) -> Vec<Self> {
        let all =
            PROBLEMS.into_iter().chain(PROBLEMS.iter().filter_map(Self::to_either_jug_variant));
        all.filter(|other| other.name != self.name).collect()
    }

    pub fn to_input_options(&self) -> InputOptions {
        let has_count = self.input_format == InputFormat::Counted;
        InputOptions { arity: self.goal_kind.get_arity(), has_count, is_interactive: false }
    }

    /// The text of each of [`Op::ALL`].
    pub fn list_op_texts(&self) -> [&'static str; 6] {
        match self.output_format {
            OutputFormat::AnyPlan { ops, .. } => ops,
            OutputFormat::Count | OutputFormat::ShortestPlan => Op::ALL.map(Op::as_str),
        }
    }

    pub fn format_op(&self, op: Op) -> &'static str {
        self.list_op_texts()[op.index()]
    }

    /// Returns the input lines that the judge would send for `test_cases`.
    pub fn format_input_lines(&self, test_cases: &[TestCase]) -> Vec<String> {
        if self.input_format != InputFormat::Counted {
            return test_cases.iter().map(TestCase::to_string).collect();
        }
        let numbers =
            test_cases.iter().flat_map(|test_case| test_case.numbers()).map(u64::to_string);
        [test_cases.len().to_string()].into_iter().chain(numbers).collect()
    }
}
