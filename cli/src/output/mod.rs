//! Standard output and standard error.

pub mod buffer;
pub mod json;
pub mod printer;
pub mod progress;
pub mod record;
pub mod step_table;
pub mod text;
pub mod text_table;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::Result;

use crate::output::buffer::Buffer;
use crate::output::text_table::Palette;

/// The longest plan that is printed without `--no-limit`: about a gigabyte of text.
pub const MAX_STEPS: u128 = 100_000_000;

pub type StdoutBuffer = Buffer<File>;

/// Runs `write`, and flushes its output even if it fails. A closed pipe is not an error.
///
/// An `io::Error` from `write` is reported as a failed write.
pub fn with_stdout(write: impl FnOnce(&mut StdoutBuffer) -> Result<()>) -> Result<()> {
    let file = open_stdout()?;
    #[cfg(target_os = "linux")]
    enlarge_pipe(&file);
    let mut out = Buffer::new(file);
    let written = write(&mut out);
    let error = match (out.flush(), written) {
        (Ok(()), Ok(())) => return Ok(()),
        (Err(error), _) => error.into(),
        (Ok(()), Err(error)) => error,
    };
    match error.downcast_ref::<io::Error>().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(()),
        Some(_) => Err(error.context("cannot write to standard output")),
        None => Err(error),
    }
}

/// `io::Stdout` would search every write for a newline, and it hides some failed writes.
fn open_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}

/// A pipe that buffers several writes lets this process and its reader run concurrently.
#[cfg(target_os = "linux")]
fn enlarge_pipe(file: &File) {
    const PIPE_BYTES: usize = 4 * crate::output::buffer::CAPACITY;
    if rustix::pipe::fcntl_getpipe_size(file).is_ok_and(|size| size < PIPE_BYTES) {
        let _ = rustix::pipe::fcntl_setpipe_size(file, PIPE_BYTES);
    }
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub fn write_stderr_line(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Returns colours if standard output is a terminal that supports them.
pub fn select_palette() -> Palette {
    const HEADING: Style = Style::new().bold();
    const WATER: Style = AnsiColor::Cyan.on_default();
    const GOAL: Style = AnsiColor::Green.on_default().bold();
    match AutoStream::auto(io::stdout()).current_choice() {
        ColorChoice::AlwaysAnsi => Palette { heading: &HEADING, water: &WATER, goal: &GOAL },
        _ => Palette::PLAIN,
    }
}
