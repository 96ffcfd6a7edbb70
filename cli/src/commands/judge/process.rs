//! Runs a program once within limits, and then kills its process group.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use pots_common::check::run_result::Termination;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use wait4::{ResUse, Wait4};

use super::memory::{MemoryLimit, POLL_INTERVAL};

const KEPT_ERROR_BYTES: usize = 4096;
/// The timeout for polling the pipes. After it, check for a cancellation and for an exit, which
/// closes no pipe if the program has left a child running.
const POLL_TIMEOUT: Duration = Duration::from_millis(5);

/// A longer gap between two polls means that the judge was suspended. The excess does not count
/// towards the program's time.
const MAX_POLL_GAP: Duration = Duration::from_millis(250);

pub struct Limits<'a> {
    pub timeout: Duration,
    pub output_bytes: usize,
    pub memory: &'a MemoryLimit,
}

pub struct Run {
    pub termination: Termination,
    pub stdout: Vec<u8>,
    /// Only the last few kilobytes.
    pub stderr: Vec<u8>,
}

/// Returns `None` if `is_cancelled` returned true.
pub fn run_process(
    (program, args): (&OsString, &[OsString]),
    input: &str,
    limits: &Limits,
    is_cancelled: impl Fn() -> bool,
) -> io::Result<Option<Run>> {
    let mut group = ProcessGroup::spawn(program, args, input)?;
    let mut streams = [Stream::new(group.0.stdout.take()), Stream::new(group.0.stderr.take())];
    let wait_result = wait_for_process(&mut group, &mut streams, limits, is_cancelled)?;
    group.kill();
    let ResUse { status, rusage } = group.0.wait4()?;
    let termination = match wait_result {
        WaitResult::Cancelled => return Ok(None),
        WaitResult::Exited => match status.code() {
            Some(0) => Termination::Success,
            Some(code) => Termination::Exited(code),
            None => Termination::Crashed(status.to_string()),
        },
        WaitResult::Stopped(termination) => termination,
    };
    if matches!(termination, Termination::TooMuchMemory(_))
        || limits.memory.is_exceeded_by_peak(rusage.maxrss)?
    {
        // Discard the output, because it depends on whether and when the program was killed.
        let termination = Termination::TooMuchMemory(limits.memory.mib);
        return Ok(Some(Run { termination, stdout: Vec::new(), stderr: Vec::new() }));
    }
    let [stdout, stderr] = streams.map(|stream| stream.bytes);
    Ok(Some(Run { termination, stdout, stderr }))
}

enum WaitResult {
    Exited,
    /// The program exceeded a limit.
    Stopped(Termination),
    Cancelled,
}

/// Reads the program's standard output and standard error until it exits or exceeds a limit.
fn wait_for_process(
    group: &mut ProcessGroup,
    streams: &mut [Stream; 2],
    limits: &Limits,
    is_cancelled: impl Fn() -> bool,
) -> io::Result<WaitResult> {
    let mut elapsed = Duration::ZERO;
    let mut last_poll = Instant::now();
    let mut backoff = Duration::from_micros(10);
    loop {
        // Test before reading: if the program has exited and the pipes are empty, the output is
        // complete.
        let exited = group.leader_has_exited()?;
        let mut poll_timeout = POLL_TIMEOUT;
        if exited {
            group.kill();
            poll_timeout = Duration::ZERO;
        } else if streams.iter().all(|stream| stream.pipe.is_none()) {
            // Both pipes are closed, so the exit is imminent: poll with exponential backoff.
            backoff = POLL_TIMEOUT.min(2 * backoff);
            poll_timeout = backoff;
        }
        let read_any = read_ready(streams, poll_timeout)?;
        let [stdout, stderr] = streams;
        stderr.bytes.drain(..stderr.bytes.len().saturating_sub(KEPT_ERROR_BYTES));
        let now = Instant::now();
        elapsed += MAX_POLL_GAP.min(now - last_poll);
        last_poll = now;

        if stdout.bytes.len() > limits.output_bytes {
            return Ok(WaitResult::Stopped(Termination::TooMuchOutput(limits.output_bytes)));
        } else if exited && !read_any {
            return Ok(WaitResult::Exited);
        } else if is_cancelled() {
            return Ok(WaitResult::Cancelled);
        } else if elapsed > limits.timeout {
            return Ok(WaitResult::Stopped(Termination::TimedOut(limits.timeout)));
        } else if elapsed > POLL_INTERVAL && limits.memory.is_exceeded_now(group.0.id()) {
            return Ok(WaitResult::Stopped(Termination::TooMuchMemory(limits.memory.mib)));
        }
    }
}

/// A program and its descendants. Dropping it kills them.
struct ProcessGroup(Child);

impl ProcessGroup {
    fn spawn(program: &OsString, args: &[OsString], input: &str) -> io::Result<Self> {
        // The input fits in the pipe buffer, so this does not block if the program never reads it.
        let (stdin, mut stdin_writer) = io::pipe()?;
        stdin_writer.write_all(input.as_bytes())?;
        drop(stdin_writer);
        let mut command = Command::new(program);
        command.args(args).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(Self(command.process_group(0).spawn()?))
    }

    /// Does not reap the program, so its process ID cannot be reused before we kill its group.
    fn leader_has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.is_some())
    }

    fn kill(&mut self) {
        // These fail only if there is nothing left to kill. The leader may have left its group.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.kill();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // This fails once the leader is reaped, and by then the group has been killed.
        if self.leader_has_exited().is_ok() {
            self.kill();
            let _ = self.0.wait();
        }
    }
}

struct Stream {
    /// `None` once it has closed.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Stream {
    fn new(pipe: Option<impl Into<OwnedFd>>) -> Self {
        Self { pipe: pipe.map(|pipe| pipe.into().into()), bytes: Vec::new() }
    }
}

/// Waits up to `poll_timeout` for a stream to become readable, and returns whether one did.
fn read_ready(streams: &mut [Stream; 2], poll_timeout: Duration) -> io::Result<bool> {
    let pipes = streams.iter().flat_map(|stream| &stream.pipe);
    let mut polled: Vec<PollFd> = pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
    let poll_timeout = Timespec::try_from(poll_timeout).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&poll_timeout)))?;
    let ready: Vec<bool> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();

    for (stream, &ready) in streams.iter_mut().filter(|stream| stream.pipe.is_some()).zip(&ready) {
        if let (Some(pipe), true) = (&mut stream.pipe, ready) {
            let mut chunk = [0; 16 * 1024];
            match pipe.read(&mut chunk)? {
                0 => stream.pipe = None,
                len => stream.bytes.extend_from_slice(&chunk[..len]),
            }
        }
    }
    Ok(ready.contains(&true))
}
