//! A status line on a terminal, for work that takes longer than a second.

use std::fmt::Display;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

const DELAY: Duration = Duration::from_secs(1);

pub struct Progress {
    start: Instant,
    spinner: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn start() -> Self {
        Self { start: Instant::now(), spinner: OnceLock::new() }
    }

    pub fn show(&self, message: impl Display) {
        if self.start.elapsed() > DELAY {
            let spinner = self.spinner.get_or_init(ProgressBar::new_spinner);
            if !spinner.is_hidden() {
                spinner.set_message(message.to_string());
            }
        }
    }

    pub fn disable(&self) {
        self.spinner.get_or_init(ProgressBar::hidden);
    }

    /// Erases the status line permanently. Call this before other output to the terminal.
    pub fn clear(&self) {
        if let Some(spinner) = self.spinner.get() {
            spinner.finish_and_clear();
        }
    }
}
