//! The table file: serialized with serde and bincode, and replaced atomically.

use std::fs::File;
use std::io::{Read, Write};
use std::iter::successors;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use bincode::config::{self, Config};
use pots_lookup::format;
use serde::{Deserialize, Serialize};

/// The maximum number of symbolic links to follow, the same as in Linux.
const MAX_LINKS: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub magic: [u8; 4],
    pub version: u16,
    pub max_capacity: u16,
    pub checksum: u32,
}

#[derive(Default, Serialize)]
pub struct Payload {
    /// One word for each pair of capacities.
    pub rounds: Vec<u128>,
    /// One byte for each C of each pair.
    pub entries: Vec<u8>,
}

/// Fixed-width integers give every field a constant offset, so the library can read it in place.
fn get_bincode_config() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding()
}

pub fn serialize_table(max_capacity: u8, payload: &Payload) -> Result<Vec<u8>> {
    let payload = bincode::serde::encode_to_vec(payload, get_bincode_config())?;
    let header = Header {
        magic: format::MAGIC,
        version: format::VERSION,
        max_capacity: max_capacity.into(),
        checksum: format::compute_checksum(&payload),
    };
    Ok([bincode::serde::encode_to_vec(header, get_bincode_config())?, payload].concat())
}

pub fn parse_header(bytes: &[u8]) -> Result<Header> {
    Ok(bincode::serde::decode_from_slice(bytes, get_bincode_config())?.0)
}

pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    // The rename would replace a symbolic link, or a device such as /dev/null, with a regular file.
    let targets =
        successors(Some(path.to_owned()), |link| Some(link.parent()?.join(link.read_link().ok()?)));
    let path = targets.take(MAX_LINKS).last().filter(|path| !path.is_symlink());
    let path = path.context("its links form a loop")?;
    ensure!(path.is_file() || !path.exists(), "it is not a regular file");
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    Ok(file.commit()?)
}

/// Reads at most one byte more than the largest table, which suffices to reject a larger file.
pub fn read_table_file(path: &Path) -> Result<Vec<u8>> {
    let limit = format::compute_file_size(format::CAPACITY_LIMIT.into()) + 1;
    let mut bytes = Vec::with_capacity(limit);
    File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
