//! Limits a program's resident memory. A limit on virtual memory would stop Java, Node and
//! sanitizer builds, which reserve far more than they use.
//!
//! The verdict comes from the peak that the kernel reports at exit, for the largest single process.
//! Polling measures the same quantity, and only stops a program that keeps allocating.

use std::io;
use std::iter::successors;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rustix::process::{Resource, getrlimit, setrlimit};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::Wait4;

/// Polling every process takes milliseconds, and most runs end within this interval.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct MemoryLimit {
    pub mib: u32,
    /// The latest snapshot of all processes, shared by all runs.
    snapshot: Mutex<Option<(Instant, System)>>,
}

impl MemoryLimit {
    pub fn new(mib: u32) -> io::Result<Self> {
        // On first use sysinfo raises the limit on open files, which programs would inherit.
        let open_files = getrlimit(Resource::Nofile);
        sysinfo::set_open_files_limit(0);
        setrlimit(Resource::Nofile, open_files)?;
        Ok(Self { mib, snapshot: Mutex::default() })
    }

    /// Returns whether a peak of `bytes` exceeds the limit.
    pub fn is_exceeded_by_peak(&self, bytes: u64) -> io::Result<bool> {
        // A child's reported peak is never below its parent's, so measure that minimum with an idle
        // shell.
        let floor = || Command::new("/bin/sh").args(["-c", ""]).spawn()?.wait4();
        Ok(bytes > self.to_bytes() && bytes > floor()?.rusage.maxrss)
    }

    /// Returns whether the process `pid`, or one of its descendants, currently exceeds the limit.
    pub fn is_exceeded_now(&self, pid: u32) -> bool {
        let mut snapshot = self.snapshot.lock().unwrap_or_else(PoisonError::into_inner);
        if snapshot.as_ref().is_some_and(|(time, _)| time.elapsed() > POLL_INTERVAL) {
            *snapshot = None;
        }
        let (_, system) = snapshot.get_or_insert_with(|| {
            // With threads, because a process whose main thread has exited shows no memory.
            let refresh_kind = ProcessRefreshKind::nothing().with_tasks().with_memory();
            let mut system = System::new();
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, refresh_kind);
            (Instant::now(), system)
        });
        let processes = system.processes();
        let ancestors = |start| {
            successors(Some(start), |pid| processes.get(pid)?.parent()).take(processes.len())
        };
        let too_large = processes.values().filter(|process| process.memory() > self.to_bytes());
        too_large
            .flat_map(|process| ancestors(process.pid()))
            .any(|ancestor| ancestor == Pid::from_u32(pid))
    }

    fn to_bytes(&self) -> u64 {
        u64::from(self.mib) << 20
    }
}
