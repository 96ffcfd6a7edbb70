//! Lists of amounts, as people type them.

use pots_common::input::list_parser::{may_be_one_number, parse_amounts};
use pots_test_support::Transcript;

#[test]
fn mixed_separators_are_accepted_unless_ambiguous() {
    let mut transcript = Transcript::default();
    for (text, amounts) in [
        ("3,5, 8", [3, 5, 8]),
        ("3 5,8", [3, 5, 8]),
        ("3,50, 800", [3, 50, 800]),
        ("3,5000, 8", [3, 5000, 8]),
        ("3,500,800", [3, 500, 800]),
        ("3,\u{a0}500\u{a0}, 8", [3, 500, 8]),
    ] {
        assert_eq!(parse_amounts(text).ok(), Some(amounts.to_vec()), "{text}");
    }
    for text in ["3,500, 8", "3, 5,800", "10 500, 9 999", "10 500\t9 999", "３，５００， ８"]
    {
        transcript.record_text(text, &parse_amounts(text).unwrap_err().to_string());
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_message_has_no_escapes() {
    for text in ["10\u{a0}000, 5", "1,500,\u{202f}2", "1,500\t2", "3\u{200b}5", "3,\u{1b}[2J"] {
        let error = parse_amounts(text).unwrap_err().to_string();
        assert!(!error.contains(['\\', '\u{1b}']), "{text:?}: {error}");
    }
}

#[test]
fn only_digit_groups_may_be_one_number() {
    for text in ["1,500", "12 345", "999,999,999", "１，５００"] {
        assert!(may_be_one_number(text), "{text}");
    }
    for text in ["", "500", "1, 500", "0,500", "1000,500", "1,50", "1,5000", "_,500", "1,500,2"] {
        assert!(!may_be_one_number(text), "{text}");
    }
}
