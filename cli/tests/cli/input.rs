//! Input as people type it and as programs save it.

use pots_test_support::Transcript;

use crate::{get_stdout, run_pots};

/// The counts of 7 11 2 and of 3 5 4.
const COUNTS: &str = "14\n6\n";

fn encode_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn format_variants_parse_like_a_clean_file() {
    let texts = [
        "7 11 2\n3 5 4\n",
        "7 11 2\n3 5 4",
        "7 11 2\r\n3 5 4\r\n",
        "7 11 2\r3 5 4\r",
        "7\n11\n2\n3 5 4\n",
        "7\n\n11 # B\n2\n3\n5\n4",
        "  7\t11   2 \n3\u{a0}5\u{3000}4\n",
        "7,11,2\n3, 5, 4\n",
        "7;11;2\n3 ; 5 ; 4;\n",
        "\"7\",\"11\",\"2\"\n3,\"5\",4\n",
        "\"7\" \"11\" \"2\"\n3 5 4\n",
        "007 011 0000000000000000000000002\n003 005 004\n",
        "\u{feff}7 11 2\n\u{feff}3 5 4\n",
        "\n,,\n7,11,2\n,\n\"\",\"\",\"\"\n \t\n3,5,4\n\n",
        "# a, b and 3\n7 11 2 # hard\n# padded by a spreadsheet,,\n3 5 4\n",
        "#Puzzles\n#1,2,3\n####\n7 11 2#hard!\n# TODO\n#note\n#####\n3 5 4 #easy\n",
        "7\n11\n#note\n2\n3\n5\n4\n",
        "\t7\t11\t2\t\n3 5\t\t4\n",
        "7 11 2\t\n\t3\n5\n4\n",
        "A,B,C\n7,11,2\n3,5,4\n",
        "a b c\n7 11 2\na b c\n3 5 4\n",
        "Pots, week 3,,\n2027-01-02\n\n\"A\";\"b\";\"C\"\n7;11;2\n3;5;4\n",
        "sep=;\nA;B;C\n7;11;2\n3;5;4\n",
        ",Homework,,,\n,A,B,C,\n,7,11,2,\n,3,5,4,\n",
        "C,A,B\n2,7,11\n\u{feff}C,A,B\n4,3,5\n",
        "Pots A and B measure C\n2027\nA,B,C\n7,11,2\n3,5,4\n",
        "Week 3 2027\nA B C\n7 11 2\n3 5 4\n",
        "note,A,B,C\n一，二,7,11,2\n\"# 2\",3,5,4\n",
        "note，A，B，C\n一，7，11，2\n二，3，5，4\n",
        // Numbers, as judges read them.
        "2\n7\n11\n2\n3\n5\n4\n",
        "2\n7 11 2\n3 5 4\n",
        "2\n7,11,2\n3,5,4\n",
        "2\n7 11\n2\n3\n5 4\n",
        "7\n11 2\n3 5 4\n",
        "7 11 2 3 5 4",
        "7 11\n2\n3 5\n4\n",
        "7 11 2 3\n5 4\n",
        // Columns by name.
        "id,A,B,C\n1,7,11,2\n2,3,5,4 # easy, really\n",
        ",A,B,C\n0,7,11,2\n1,3,5,4\n",
        "\"#\",\"A\",\"B\",\"C\"\n\"1\",\"7\",\"11\",\"2\"\n\"#2\",\"3\",\"5\",\"4\"\n",
        ",#,A,B,C\n0,1,7,11,2\n1,#2,3,5,4\n",
        "id, # of pots, A, B, C\n1, 2, 7, 11, 2\n2, 2, 3, 5, 4\n",
        "id # A B C\nx 1 7 11 2\ny 2 3 5 4\n",
        "A,B,C,note\n7,11,2,\"# two\nlines\"\n3,5,4 # says ,\"hi\n",
        "A,B,C,expected\n7,11,2,14\n3,5,4\n",
        "#,C,B,A\n1,2,11,7\n2,4,5,3\n",
        "Test #;a;b;c;price\nPot #1, big;7;11;2;1,000\n# off;1;1;1\n\"x;\"\"y\"\"\";3;5;4;#N/A\n",
        "note,A,B,C\r\n\"two\r\n1,1,1,1\r\nlines\",7,11,2\r\n5\" pot,3,5,4\r\n",
        "name\tA\tB\tC\nbig, old pot\t7\t11\t2\n\t3\t5\t4\n",
        "id A B C # columns\n\"no 1\" 7 11 2\n2 3 5 4\n",
        // Headers in comments, and comments that only look like them.
        "# C A B\n2.000000000000000000e+00 7.0e0 1.100000000000000000e+01\n4 3 5\n",
        "# C A B\n2,7,11\n# A B C\n4,3,5\n",
        "#A,B,C\n7,11,2\n#A,B,C\n3,5,4\n",
        "#c;a;b\n2;7;11\n4;3;5\n",
        "#C,A,B\n2\n2\t7\t11\n4 3 5\n",
        "# pots A and B measure C, where C is at most max(A, B)\n7 11 2\n3 5 4\n",
        "# A B C\n7 11 2\n3\n5\n4\n",
        "# measure with a and b\n#case 1\n7 11 2\n#3 5 1\n#TODO 3 5 1\n3 5 4\n",
        "C,A,B\n# a b c\n#1,3,5\n2,7,11\n4,3,5\n",
        // Other spellings.
        "7.0,1.1E+01,2.\n3.000e+00,500e-2,4.00\n",
        "7,0;1,10E+01;2,00\n\"3\"; \"5\"; \"4\"\n",
        "７，11，2\n3，5，4\n",
        "7 11 2\r\n3 5 4\r\n\x1a",
        "7 11 2 #TODO!\n3 5 4\x1a",
    ];
    let windows = "Title\r\nA\tB\tC\r\n7\t11\t2\r\n3\t5\t4\r\n";
    let others = [
        encode_utf16(windows, u16::to_le_bytes),
        encode_utf16(windows, u16::to_be_bytes),
        b"\xdcbung\nA,B,C\n7,11,2\n3,5,4 # caf\xe9\n".to_vec(),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in texts.map(Vec::from).into_iter().chain(others) {
        assert_eq!(get_stdout("--count", &*bytes), COUNTS, "{}", bytes.escape_ascii());
        std::fs::write(&file, &bytes).unwrap();
        let output = crate::build_command("--count --input").arg(file.path()).output().unwrap();
        assert_eq!(output.stdout, COUNTS.as_bytes(), "{}", bytes.escape_ascii());
    }
    assert_eq!(get_stdout("", ""), "");
    assert_eq!(get_stdout("--count", "100,200,100\n100,050,050\n"), "1\n1\n");
    assert_eq!(get_stdout("--count --input -", "1.00E+02 3 100\n"), "1\n");
    assert_eq!(get_stdout("--count", "9007199254740993.0 1 9007199254740993\n"), "1\n");
}

#[test]
fn a_header_applies_on_the_fast_path() {
    for (header, rows) in [
        ("C A B\n", "2 7 11\n4 3 5\n"),
        ("B,id,C,A\r\n", "11,1,2,7\r\n5,2,4,3\r\n"),
        ("# C A B\n", "2 7 11\n4 3 5\n"),
    ] {
        let answers = get_stdout("--count", header.to_owned() + &rows.repeat(20_000));
        assert!(answers == COUNTS.repeat(20_000), "{header}");
    }
}

#[test]
fn an_invalid_line_is_reported_after_the_earlier_answers() {
    let mut transcript = Transcript::default();
    let long = "1".repeat(4097);
    for line in [
        "7 11",
        "7 11 2 5",
        "1\u{202f}000 5",
        "\"1,500\",5,4",
        "1,5;3;2",
        "1.000;3;2",
        "1\u{a0}200 1\u{a0}700 1\u{a0}100",
        "#REF!",
        "#N/A,,",
        "#TODO",
        "3,5,4,6,9,5",
        "1,5 3,2",
        "\"1 500\" 3",
        "-7 11 2",
        "7.5 11 2",
        "1.23457E+11,11,2",
        "1.00E+18,11,2",
        "1e+20 11 2",
        "1e-1 11 2",
        "x 11 2",
        "7 11 \x1b[2J",
        "7 11 18446744073709551616",
        "#DIV/0!,11,2",
        "#N/A;#N/A;#N/A",
        "7\t11\t#NAME?",
        "####,5,4",
        "#Н/Д;5;4",
        "1 #¡VALOR! #¡VALOR!",
        "7,,2",
        ",7,11,2",
        "7,11,",
        "7,,",
        "7\x00 \x001\x001\x00",
        &long,
    ] {
        // The long runs of clean lines use the fast path, and span several reads.
        for preceding_count in [0, 1, 30_000] {
            let separator = [";", ","].into_iter().find(|separator| line.contains(separator));
            let valid_row = "3 5 4\r\n".replace(' ', separator.unwrap_or(" "));
            let input = valid_row.repeat(preceding_count) + line + "\n" + &valid_row.repeat(20);
            let process = run_pots("--count", input).code(2).stdout("6\n".repeat(preceding_count));
            let message = String::from_utf8_lossy(&process.get_output().stderr);
            assert!(
                message
                    .starts_with(&format!("pots: standard input, line {}: ", preceding_count + 1))
            );
            if preceding_count < 30_000 {
                transcript.record_text(line, &message);
            }
        }
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn ambiguous_input_is_rejected() {
    let mut transcript = Transcript::default();
    for (input, answers) in [
        ("3 5 4\n7\n11\n", "6\n"),
        ("3 5\n6 9 5\n", ""),
        ("3 5 4\n2\n3 5 4\n", "6\n"),
        ("2\n5\n2\n3\n2\n", ""),
        ("7", ""),
        ("3\n5\n2\n3\n2\n3\n4\n", ""),
        ("1\n5\n2\n3\n2\n3\n4\n", ""),
        ("3\n5\n4\n6\n9 5 4\n", ""),
        ("3\n3 5 4\n3 5 4\n", "6\n6\n"),
        ("1\n3 5 4\n3 5 4\n", "6\n6\n"),
        ("2\n5\n#N/A\n3\n2\n3\n4\n", ""),
        ("x,y,z\n3,5,4\n", ""),
        ("A,B,C,a\n3,5,4,1\n", ""),
        ("Only a title\n", ""),
        ("x,7,11,2\nid,A,B,C\ny,3,5,4\n", ""),
        ("3 5 4\nA B C\n3 5 4\n", "6\n"),
        ("A,B,C\n3,5,4\nC,A,B\n4,3,5\n", "6\n"),
        ("3 5 4\n1,000,000\n", "6\n"),
        ("A,B,C\n3 5 4\n", ""),
        ("#N/A\n5\n4\n", ""),
        ("# A B C\n# C A B\n4 3 5\n", ""),
        ("3L,5L,4L\nA,B,C\n3,5,4\n", ""),
        ("A=3 B=5 C=4\n3 5 4\n", ""),
        ("A\tB\tC\n3\t\t\n\t5\t\n\t\t4\n", ""),
        ("A B C\n3\n5\n4\n", ""),
        ("A,B,C\n1,200,5,4\n", ""),
        ("id A B C steps\n3 5 4 6\n", ""),
        ("A,B,C\n#N/A,,\n3,5,4\n", ""),
        ("#WERT!;5;4\n", ""),
        ("name,A,B,C\n#1 big,3,,4\n", ""),
        ("id,A,B,C\n#12,3,5,4\n", ""),
        ("A,B,C,note\n3,5,4,\"big\n3,5,1,small\n", ""),
        ("# columns: C A B\n4 3 5\n", ""),
        ("# C (target), A, B\n4,3,5\n", ""),
        ("# A list of B A C\n5 3 4\n", ""),
        ("# Format: A B C\n3,5,4,6\n", ""),
        ("# id,A,B,C\n1,3,5,4\n", ""),
        ("A\tB\tC\tsteps\n\t5\t4\t6\n", ""),
        ("A B C steps\n\t5\t4\t6\n", ""),
        ("A\tB\tC\n3 5 4\n", ""),
        ("3\t5\t4\n6\t9\t\n7\t\t\n2\t3\t1\n", "6\n"),
        ("3 5 4\n1 200\t1 700\t1 100\n", "6\n"),
        ("3 5 4\n6\t9\n5\n", "6\n"),
        ("Week 3\n#TODO\nA,B,C\n3,5,4\n", ""),
        ("Puzzles\n#N/A\nA B C\n3 5 4\n", ""),
        ("A,B,C\n\"# in quotes\",,\n", ""),
        ("2\n3\n5\n####\n6\n9\n5\n", ""),
    ] {
        transcript.record(input, run_pots("--count", input).code(2).stdout(answers));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_test_case_count_may_come_first() {
    assert_eq!(get_stdout("--count", "2\n5\n2\n3\n2\n3\n4\n"), "2\nimpossible\n");
    assert_eq!(get_stdout("--count", "2\n3 5 4\n6 9 5\n"), "6\nimpossible\n");
    assert_eq!(get_stdout("--count", "0\n"), "");
    let cases = |count| "3\n5\n4\n".repeat(count);
    assert!(get_stdout("--count", cases(30_000)) == "6\n".repeat(30_000));
    assert!(
        get_stdout("--count", format!("1000000\n{}", cases(1_000_000))) == "6\n".repeat(1_000_000)
    );
}

#[test]
fn a_line_is_classified_by_syntax_and_affects_no_other() {
    let mut transcript = Transcript::default();
    for (input, answers) in [
        ("3 5 4/# c a b/3 5 4", "6/6"),
        ("# C A B/# pots A and B measure C/4 3 5", "6"),
        ("name,A,B,C/x,1,2,1/y,2,3,3/z,3,5,4", "1/1/6"),
        ("A,B,C,id/3,5,4,001", "6"),
        ("Week 3 2027/A,B,C/3,5,4", "6"),
        ("1e+05 1.5e+05 50000", "2"),
        ("# C A B", ""),
        ("3 100 2\t", "68"),
        (&("# C A B/".repeat(200) + "4 3 5"), "6"),
        (&("Title/".repeat(100) + "C A B/4 3 5"), "6"),
    ] {
        let printed = get_stdout("--count", input.replace('/', "\n"));
        assert_eq!(printed.trim_end().replace('\n', "/"), answers, "{input}");
    }
    for (args, input, answers) in [
        ("", "A,B,C,steps,note/3,5,4,6,ok/6,9,,0,same a b c again/7,11,2,14,ok", "6\n"),
        ("", "A,B,C,note/6,9,,same a b c again/7,11,2,ok", ""),
        ("", "3 5 4/6 9 -5 # C is less than A and B", "6\n"),
        ("", "# Each line has A B C/3 5 4 6 9 5", ""),
        ("--problem pour1", "3/5/4/6/9/5", ""),
        ("", "1/4/2/3/5/4/7/11/2 3 5", ""),
    ] {
        let process = run_pots(&format!("--count {args}"), input.replace('/', "\n"));
        transcript.record(input, process.code(2).stdout(answers));
    }
    let fixture = crate::check::CheckFixture::new(
        "3 5 4\n6 9 -5 # C is less than A and B",
        crate::SAMPLE_ANSWER,
    );
    transcript.record("check", fixture.run_check("in out").code(3));
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_count_that_is_too_small_gets_no_shifted_answers() {
    let mut transcript = Transcript::default();
    let file = tempfile::NamedTempFile::new().unwrap();
    for input in ["1\n5\n2\n3\n2\n3\n4".to_owned(), format!("1\n{}", "3\n5\n4\n".repeat(200_000))] {
        std::fs::write(&file, &input).unwrap();
        let from_file = assert_cmd::Command::from(crate::build_command("--count --input"))
            .arg(file.path())
            .assert();
        from_file.code(2).stdout("");
        transcript.record(input.len(), run_pots("--count", input).code(2).stdout(""));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn arguments_are_read_as_a_line() {
    for arguments in [&["3 5 4"][..], &["3,5,4"], &["3,", "5,", "4"], &["3.0", "5", "+4.0"]] {
        let output = crate::build_command("--count").args(arguments).output().unwrap();
        assert_eq!(output.stdout, b"6\n", "{arguments:?}");
    }
}
