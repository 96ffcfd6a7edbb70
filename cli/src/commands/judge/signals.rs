//! The programs run in their own process groups, which Ctrl-C and Ctrl-Z do not reach. So the judge
//! kills them before it handles such a signal, and restarts them if it is resumed.

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, RwLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

pub struct Signals {
    /// The pending signal, or 0.
    pending: Arc<AtomicUsize>,
    /// Each run holds a read lock. The signal handling takes the write lock, and so waits for the
    /// runs.
    runs: RwLock<()>,
}

impl Signals {
    pub fn register_handlers() -> io::Result<Self> {
        let pending = Arc::default();
        let mut signals = vec![SIGINT, SIGTERM, SIGQUIT, SIGTSTP];
        if !ignores_hangup() {
            signals.push(SIGHUP);
        }
        for signal in signals {
            signal_hook::flag::register_usize(signal, Arc::clone(&pending), signal as usize)?;
        }
        Ok(Self { pending, runs: RwLock::new(()) })
    }

    pub fn is_pending(&self) -> bool {
        self.pending.load(Relaxed) != 0
    }

    /// Defers signals until `run` returns. `run` must return soon after [`Self::is_pending`] is
    /// true.
    pub fn defer_signals<T>(&self, run: impl FnOnce() -> T) -> T {
        let _running = self.runs.read();
        run()
    }

    /// Performs the default action of the pending signal, if any. That returns only for a
    /// suspension.
    pub fn handle_pending_signal(&self) -> io::Result<()> {
        if !self.is_pending() {
            return Ok(());
        }
        let _none_running = self.runs.write();
        // Another thread may have handled the signal while this one waited for the lock.
        let signal = self.pending.swap(0, Relaxed);
        if signal != 0 {
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
        }
        Ok(())
    }
}

/// Returns whether SIGHUP is ignored, as under `nohup`. Safe Rust cannot query the disposition, but
/// a child inherits it, so test whether a shell survives its own SIGHUP.
fn ignores_hangup() -> bool {
    Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .status()
        .is_ok_and(|status| status.success())
}
