//! `pots-gen` as a process.

#![cfg(test)]

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use pots_lookup::format;
use pots_test_support::Transcript;
use tempfile::{TempDir, tempdir};

const COMMITTED_TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/pots.bin");

fn run_pots_gen(directory: &TempDir, args: &[&str]) -> Assert {
    cargo_bin_cmd!("pots-gen").current_dir(directory).args(args).assert()
}

fn generate_table(directory: &TempDir, max: &str) -> Vec<u8> {
    run_pots_gen(directory, &["generate", "--max", max, "--out", "t.bin"]).success();
    fs::read(directory.path().join("t.bin")).unwrap()
}

fn verify_bytes(directory: &TempDir, bytes: &[u8]) -> Assert {
    fs::write(directory.path().join("t.bin"), bytes).unwrap();
    run_pots_gen(directory, &["verify", "t.bin"])
}

#[test]
fn the_committed_table_equals_a_fresh_one() {
    let directory = tempdir().unwrap();
    fs::create_dir(directory.path().join("data")).unwrap();
    run_pots_gen(&directory, &["generate"]).success().stdout("wrote data/pots.bin: 419178 bytes\n");
    assert!(
        fs::read(directory.path().join("data/pots.bin")).unwrap()
            == fs::read(COMMITTED_TABLE).unwrap(),
        "data/pots.bin is stale or corrupt: run `cargo run -p pots-generator -- generate`"
    );
    run_pots_gen(&directory, &["verify"])
        .success()
        .stdout("ok: all 671650 answers equal a live search\n");
}

#[test]
fn tables_of_other_sizes_verify() {
    let directory = tempdir().unwrap();
    for max in ["1", "2", "3", "67", "128", "129"] {
        verify_bytes(&directory, &generate_table(&directory, max)).success();
        let bytes = fs::read(directory.path().join("t.bin")).unwrap();
        assert_eq!(pots_lookup::Table::from_bytes(&bytes).unwrap().max_capacity().to_string(), max);
        run_pots_gen(&directory, &["inspect", "t.bin"]).success();
    }
}

#[test]
fn an_invalid_max_is_rejected_and_keeps_the_old_table() {
    let mut transcript = Transcript::default();
    let directory = tempdir().unwrap();
    let old = generate_table(&directory, "5");
    for max in ["0", "130", "256", "99999999999999999999", "x"] {
        let args = ["generate", "--max", max, "--out", "t.bin"];
        transcript.record(args, run_pots_gen(&directory, &args).code(2));
    }
    assert_eq!(fs::read(directory.path().join("t.bin")).unwrap(), old);
    insta::assert_snapshot!(transcript);
}

#[test]
fn another_size_requires_an_output_path() {
    let mut transcript = Transcript::default();
    let directory = tempdir().unwrap();
    fs::create_dir(directory.path().join("data")).unwrap();
    transcript.record("--max 20", run_pots_gen(&directory, &["generate", "--max", "20"]).code(2));
    assert!(!directory.path().join("data/pots.bin").exists());
    insta::assert_snapshot!(transcript);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_if_it_dangles() {
    let mut transcript = Transcript::default();
    use std::os::unix::fs::{PermissionsExt, symlink};
    let directory = tempdir().unwrap();
    let path = |name| directory.path().join(name);
    for (link, target) in [("t.bin", "next"), ("next", "real.bin"), ("loop", "loop")] {
        symlink(target, path(link)).unwrap();
    }
    assert_eq!(generate_table(&directory, "5"), fs::read(path("real.bin")).unwrap());
    assert!(path("t.bin").is_symlink());
    assert_eq!(path("t.bin").metadata().unwrap().permissions().mode() & 0o111, 0);
    transcript.record("loop", run_pots_gen(&directory, &["generate", "--out", "loop"]).code(2));
    insta::assert_snapshot!(transcript);
}

#[test]
fn errors_name_the_invalid_path() {
    let mut transcript = Transcript::default();
    let directory = tempdir().unwrap();
    for args in [
        &["generate", "--out", "no/t.bin"][..],
        &["generate", "--out", "."],
        &["inspect", "gone.bin"],
    ] {
        transcript.record(args, run_pots_gen(&directory, args).code(2));
    }
    assert_eq!(Path::read_dir(directory.path()).unwrap().count(), 0);
    insta::assert_snapshot!(transcript);
}

#[test]
fn verify_reports_each_kind_of_corruption() {
    let mut transcript = Transcript::default();
    let directory = tempdir().unwrap();
    let valid_bytes = generate_table(&directory, "5");
    let flip_bit = |byte: usize| {
        let mut bytes = valid_bytes.clone();
        bytes[byte] ^= 2;
        bytes
    };
    for (bytes, label) in [
        (vec![], "magic"),
        (flip_bit(4), "version"),
        (flip_bit(100), "checksum"),
        (valid_bytes[..50].to_vec(), "truncated"),
        ([&valid_bytes[..], &[0]].concat(), "trailing"),
    ] {
        transcript.record(label, verify_bytes(&directory, &bytes).code(2));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn verify_finds_a_wrong_plan_despite_a_valid_checksum() {
    let mut transcript = Transcript::default();
    let directory = tempdir().unwrap();
    let valid_bytes = generate_table(&directory, "5");
    let rounds_of_3_5 = 20 + 16 * (format::count_pairs(4) + 2);
    for (byte, puzzle) in [(rounds_of_3_5, "3 5 1"), (valid_bytes.len() - 1, "5 5 5")] {
        let mut bytes = valid_bytes.clone();
        bytes[byte] ^= 2;
        let checksum = format::compute_checksum(&bytes[12..]);
        bytes[8..12].copy_from_slice(&checksum.to_le_bytes());
        transcript.record(puzzle, verify_bytes(&directory, &bytes).code(1));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn inspect_describes_the_committed_table() {
    let mut transcript = Transcript::default();
    transcript.record("inspect", run_pots_gen(&tempdir().unwrap(), &["inspect", COMMITTED_TABLE]));
    insta::assert_snapshot!(transcript);
}
