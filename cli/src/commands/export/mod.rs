//! `pots export`: POJ 3414 as a problem for a judge on which `pots` is not installed.

mod output_directory;
mod statement;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use pots_common::problem::POJ_3414;
use pots_common::problem::test_sets::SAMPLE;

use crate::output::{self, text::TextFormatter};

/// One source for every judge. The line that names the judge is replaced.
const CHECKER: &str = include_str!("files/checker.cpp");
const JUDGE_DECLARATION: &str = "const Judge JUDGE = TESTLIB;";

const KATTIS_FILES: [(&str, &str); 3] = [
    ("problem.yaml", include_str!("files/problem.yaml")),
    ("domjudge-problem.ini", include_str!("files/domjudge-problem.ini")),
    ("input_validators/range.ctd", include_str!("files/range.ctd")),
];

/// The start of DMOJ's `init.yml`. With any other type of checker, exit 2 would abort the grading.
const DMOJ_INIT: &str = "\
checker: {name: bridged, args: {files: checker.cpp, lang: CPP17, type: testlib}}
test_cases:
";

#[derive(clap::Args)]
pub struct ExportArgs {
    /// The kind of judge
    #[arg(ignore_case = true)]
    judge: Judge,
    /// The output directory, which must be new or empty
    #[arg(value_name = "DIR")]
    directory: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Judge {
    /// A whole problem package, for Kattis and DOMjudge
    Kattis,
    /// Tests and a checker, for Polygon, DMOJ and `oj test`
    Testlib,
    /// Tests and a special judge, for HUSTOJ
    Hustoj,
}

pub fn run_export(args: &ExportArgs) -> Result<()> {
    let (checker_path, constant) = match args.judge {
        Judge::Kattis => ("output_validators/checker/checker.cpp", "KATTIS"),
        Judge::Testlib => ("checker.cpp", "TESTLIB"),
        Judge::Hustoj => ("spj.cc", "HUSTOJ"),
    };
    let checker =
        CHECKER.replace(JUDGE_DECLARATION, &JUDGE_DECLARATION.replace("TESTLIB", constant));
    let mut files = vec![(checker_path.to_owned(), checker)];

    let text = TextFormatter::new(&POJ_3414);
    let mut cases = POJ_3414.build_quick_set();
    cases.sort_by_key(|test_case| test_case.numbers() != SAMPLE);
    let mut dmoj_init = DMOJ_INIT.to_owned();
    for (number, test_case) in (1..).zip(&cases) {
        let input = format!("{test_case}\n");
        let answer = text.format_answer(test_case.solve())?;
        let (directory, extension) = match (args.judge, number) {
            (Judge::Kattis, 1) => {
                files.push(("problem.html".into(), statement::format_html(&input, &answer)));
                ("data/sample/", "ans")
            }
            (Judge::Kattis, _) => ("data/secret/", "ans"),
            _ => ("", "out"),
        };
        files.push((format!("{directory}{number:03}.in"), input));
        files.push((format!("{directory}{number:03}.{extension}"), answer));
        dmoj_init += &format!("- {{in: {number:03}.in, out: {number:03}.out, points: 1}}\n");
    }
    match args.judge {
        Judge::Kattis => {
            files.push(("problem_statement/problem.en.tex".into(), statement::format_tex()));
            files.extend(KATTIS_FILES.map(|(path, text)| (path.into(), text.into())));
        }
        Judge::Testlib => files.push(("init.yml".into(), dmoj_init)),
        Judge::Hustoj => {}
    }

    let name = args.directory.display();
    output_directory::create_directory(&args.directory, &files)
        .with_context(|| format!("cannot export to {name}"))?;
    output::with_stdout(|out| {
        Ok(writeln!(out, "wrote {name}: {} tests and {checker_path}", cases.len())?)
    })
}
