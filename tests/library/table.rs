//! Table files: valid, corrupt and forged.

use fastrand::Rng;
use pots_lookup::{NotInTable, Table, TableError, format, solve};
use pots_test_support::seed_rngs;

/// Written in format version 1. Every later release must open it: never regenerate it.
const V1: &[u8] = include_bytes!("../fixtures/v1-max12.bin");

fn list_puzzles(max: u64) -> impl Iterator<Item = [u64; 3]> {
    (0..=max).flat_map(move |a| (0..=max).flat_map(move |b| (0..=max + 1).map(move |c| [a, b, c])))
}

#[test]
fn the_committed_table_is_valid_and_has_the_documented_size() {
    let bytes = include_bytes!("../../data/pots.bin");
    assert_eq!(Table::from_bytes(bytes).map(|table| table.max_capacity()), Ok(100));
    assert_eq!(bytes.len(), 419_178);
}

#[test]
fn a_version_1_file_answers_as_solve_does_at_any_alignment() {
    let shifted = [&[0], V1].concat();
    let table = Table::from_bytes(&shifted[1..]).unwrap();
    for [a, b, c] in list_puzzles(12) {
        let text = table.solve(a, b, c).unwrap().map(|plan| plan.to_string());
        assert_eq!(text, solve(a, b, c).map(|plan| plan.to_string()), "{a} {b} {c}");
    }
    for [a, b] in [[13, 1], [1, 13], [259, 5], [u64::MAX, 0]] {
        assert_eq!(table.solve(a, b, 1), Err(NotInTable { max_capacity: 12 }));
    }
}

#[test]
fn every_flipped_bit_fails_the_expected_check() {
    for bit in 0..V1.len() * 8 {
        let mut bytes = V1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match (bit / 8, Table::from_bytes(&bytes)) {
            (0..4, Err(TableError::Magic))
            | (4..6, Err(TableError::Version { .. }))
            | (6..8, Err(TableError::Capacity { .. } | TableError::Size { .. }))
            | (8.., Err(TableError::Checksum { .. })) => {}
            (byte, result) => panic!("byte {byte}: {result:?}"),
        }
    }
}

#[test]
fn every_truncation_and_trailing_byte_is_rejected() {
    let longer = [V1, &[0; 300]].concat();
    for len in (0..=longer.len()).filter(|&len| len != V1.len()) {
        match Table::from_bytes(&longer[..len]) {
            Err(TableError::Magic) if len < 4 => {}
            Err(TableError::Size { found, .. }) if found == len => {}
            result => panic!("{len} bytes: {result:?}"),
        }
    }
}

fn generate_payload(rng: &mut Rng) -> Vec<u8> {
    (format::HEADER_BYTES..V1.len()).map(|_| rng.u8(..)).collect()
}

#[test]
fn a_random_payload_of_the_right_size_fails_the_checksum() {
    for mut rng in seed_rngs(64) {
        let payload = generate_payload(&mut rng);
        let bytes = [&V1[..format::HEADER_BYTES], &payload].concat();
        assert!(matches!(Table::from_bytes(&bytes), Err(TableError::Checksum { .. })));
    }
}

#[test]
fn a_forged_table_gives_plans_that_are_safe_to_read() {
    for mut rng in seed_rngs(64) {
        let payload = generate_payload(&mut rng);
        let bytes =
            [&V1[..8], &format::compute_checksum(&payload).to_le_bytes(), &payload].concat();
        let table = Table::from_bytes(&bytes).unwrap();
        for plan in list_puzzles(12).filter_map(|[a, b, c]| table.solve(a, b, c).unwrap()) {
            let len = plan.len() as usize;
            assert_eq!(plan.to_string().lines().count(), len + 1);
            assert_eq!(plan.steps().collect::<Vec<_>>().len(), len);
            assert_eq!((0..).map_while(|index| plan.step(index)).count(), len);
        }
    }
}
