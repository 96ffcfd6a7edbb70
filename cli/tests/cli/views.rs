//! `explain`, `list`, `completions` and help.

use pots_test_support::Transcript;
use pots_test_support::two_pot_solver::ReferenceBfs;

use crate::{HUGE, build_command, get_stdout, run_pots};

#[test]
fn explain_gives_the_reason() {
    let mut transcript = Transcript::default();
    for puzzle in [
        "3 5 4",
        "1 4 2",
        "3 5 5",
        "2 0 2",
        "3 5 0",
        "6 9 5",
        "50 70 71",
        "2000 3002 7",
        "0 0 1",
        "--goal pot1 4 3 2",
        "--goal pot2 5 3 4",
        "--goal total 1 2 3",
        "--goal total 2 4 7",
        "--goal total 2 4 5",
        "--goal both 3 5 2 4",
        "--goal both 4 6 0 3",
        "--goal both 4 6 5 0",
        "--goal both 4 6 0 6",
        "--first 2 3 5 1",
        "--first 1 2 3 3",
        "--first 1 0 3 3",
        "0 0",
        "6 9",
        "18446744073709551615 18446744073709551614",
    ] {
        let text = get_stdout(&format!("explain {puzzle}"), "");
        transcript.record_text(puzzle, &text);
        assert!(text.lines().count() < 60 && text.lines().all(|line| line.len() <= 80), "{text}");
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn explain_fits_a_screen_without_the_all_flag() {
    let largest = "18446744073709551615 18446744073709551614 9223372036854775807";
    for puzzle in ["99 100 50", "1 100000 70", "999999999999 1000000000000 5000", HUGE, largest] {
        let text = get_stdout(&format!("explain {puzzle}"), "");
        assert!(text.lines().count() < 60 && text.lines().all(|line| line.len() <= 80), "{text}");
        let (c, last_row) =
            (puzzle.rsplit(' ').next().unwrap(), text.lines().rfind(|row| row.contains("POUR")));
        assert!(last_row.unwrap().split(' ').any(|token| token == c), "{text}");
    }
    assert_eq!(get_stdout("explain 99 100 50 --all", "").matches("POUR").count(), 98);
}

#[test]
fn the_amount_table_equals_the_reference_bfs() {
    let small = (1..=12).flat_map(|a| (0..=12).map(move |b| (a, b)));
    for (a, b) in small.chain([(1, 100), (99, 100), (97, 3), (150, 85)]) {
        let bfs = ReferenceBfs::new(a, b);
        let found: Vec<_> = (1..=a.max(b)).filter_map(|c| Some((c, bfs.find_path(c)?))).collect();
        let text = get_stdout(&format!("explain {a} {b} --all"), "");
        let rows = text.lines().filter(|line| line.ends_with('#'));
        let rows = rows.map(|row| row.split_whitespace().take(4).collect::<Vec<_>>().join(" "));
        assert!(
            rows.eq(found.iter().map(|(c, path)| format!(
                "{c} {} pot {}",
                path.len(),
                &path[0].0[5..6]
            ))),
            "{text}"
        );
        let longest = found.iter().map(|(_, path)| path.len()).max().unwrap();
        let hardest: Vec<_> = found
            .iter()
            .filter(|(_, path)| path.len() == longest)
            .map(|(c, _)| c.to_string())
            .collect();
        let verb = if hardest.len() == 1 { "is" } else { "are" };
        assert!(
            text.contains(&format!(" {verb} {}, at {longest} step", hardest.join(" and "))),
            "{text}"
        );
    }
}

#[test]
fn list_equals_the_reference_bfs() {
    let pairs = (1..=60).flat_map(|a| (1..=60).map(move |b| (a, b, ReferenceBfs::new(a, b))));
    let lengths: Vec<_> = pairs
        .flat_map(|(a, b, bfs)| {
            (1..=a.max(b))
                .map(move |c| (format!("{a} {b} {c}\n"), bfs.find_path(c).map(|path| path.len())))
        })
        .collect();
    let filter_puzzles = |predicate: &dyn Fn(Option<usize>) -> bool| -> String {
        lengths
            .iter()
            .filter(|(_, len)| predicate(*len))
            .map(|(puzzle, _)| puzzle.as_str())
            .collect()
    };
    assert!(get_stdout("list --max 60 --impossible", "") == filter_puzzles(&|len| len.is_none()));
    for (low, high) in (2..=116).step_by(2).map(|len| (len, len)).chain([
        (1, 1),
        (0, 2),
        (3, 5),
        (7, 40),
        (100, usize::MAX),
    ]) {
        let expected = filter_puzzles(&|len| len.is_some_and(|len| (low..=high).contains(&len)));
        assert!(
            get_stdout(&format!("list --max 60 --steps {low}..{high}"), "") == expected,
            "{low}..{high}"
        );
    }
}

#[test]
fn an_empty_list_says_why() {
    let mut transcript = Transcript::default();
    for args in [
        "--steps 3",
        "--steps 0 --max 9999999999",
        "--steps 500",
        "--steps 198",
        "--impossible --max 1",
    ] {
        transcript.record(args, run_pots(&format!("list {args}"), "").success().stdout(""));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn colour_respects_the_terminal_and_the_environment() {
    let coloured = |vars: &[&str]| {
        let output =
            build_command("explain 3 5 4").envs(vars.iter().map(|var| (var, "1"))).output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(!coloured(&[]));
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn list_filters_by_the_answer() {
    assert_eq!(get_stdout("list --max 2", ""), "1 1 1\n1 2 1\n1 2 2\n2 1 1\n2 1 2\n2 2 1\n2 2 2\n");
    assert_eq!(get_stdout("list --steps 196", ""), "99 100 50\n100 99 50\n");
    assert_eq!(get_stdout("list --max 102 --steps 200", ""), "101 102 51\n102 101 51\n");
    assert_eq!(get_stdout("list --impossible", "").lines().count(), 181_046);
    let counts = get_stdout("--count", get_stdout("list --max 9 --steps 4..8", ""));
    assert_eq!(std::collections::BTreeSet::from_iter(counts.lines()), ["4", "6", "8"].into());
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let mut transcript = Transcript::default();
    let completions = get_stdout("completions bash", "");
    for name in ["", "explain", "search", "sample", "list", "check", "export", "completions"]
        .into_iter()
        .chain(cfg!(unix).then_some("judge"))
    {
        let help = get_stdout(&format!("{name} --help"), "");
        assert!(help.contains("\nExample"), "{name}");
        transcript.record_text(name, &help);
        assert!(completions.contains(name));
    }
    assert!(completions.contains("--impossible"));
    assert_eq!(get_stdout("--version", ""), format!("pots {}\n", env!("CARGO_PKG_VERSION")));
    insta::assert_snapshot!(transcript);
}
