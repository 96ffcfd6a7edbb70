//! Creates a directory of files atomically: all files, or none.

use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};

/// `files` are pairs of a relative path and its contents.
pub fn create_directory(directory: &Path, files: &[(String, String)]) -> Result<()> {
    // Normalize the path: a trailing `.` is not a valid target for a rename.
    let directory: path::PathBuf = path::absolute(directory)?.components().collect();
    let existing_ancestor =
        directory.ancestors().find(|path| path.exists()).context("no part of it exists")?;
    let missing = directory.strip_prefix(existing_ancestor)?;
    ensure!(missing.iter().all(|part| part != ".."), "its path has .. after a missing directory");
    ensure!(
        existing_ancestor != directory || directory.read_dir()?.next().is_none(),
        "it is not empty"
    );

    // Stage on the same file system, so that a rename works. The directory is removed when dropped.
    let staging_directory =
        tempfile::Builder::new().prefix(".pots-export").tempdir_in(existing_ancestor)?;
    let staged = staging_directory.path().join(missing);
    for (name, text) in files {
        let path = staged.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&staged))?;
        fs::write(path, text)?;
    }
    // Keep the existing ancestor: it may be a shell's working directory, a link or a mount point.
    let entries = staging_directory.path().read_dir()?.collect::<Result<Vec<_>, _>>()?;
    for (moved_count, entry) in entries.iter().enumerate() {
        if let Err(error) = fs::rename(entry.path(), existing_ancestor.join(entry.file_name())) {
            for entry in &entries[..moved_count] {
                let _ = fs::rename(existing_ancestor.join(entry.file_name()), entry.path());
            }
            return Err(error.into());
        }
    }
    Ok(())
}
