//! The output of several processes as one text, for a snapshot test.

use std::fmt;

use assert_cmd::assert::Assert;

const MAX_LABEL_CHARS: usize = 160;

#[derive(Default)]
pub struct Transcript(String);

impl Transcript {
    /// Appends `label`, the exit code, and both output streams of `process`.
    pub fn record(&mut self, label: impl fmt::Debug, process: Assert) {
        let output = process.get_output();
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let stderr = String::from_iter(stderr.lines().map(|line| format!("stderr: {line}\n")));
        self.record_text(label, &format!("{}\n{stdout}{stderr}", output.status));
    }

    /// Appends `label`, truncated to `MAX_LABEL_CHARS`, and `text`.
    pub fn record_text(&mut self, label: impl fmt::Debug, text: &str) {
        let label = format!("{label:?}");
        self.0 += &format!("## {label:.MAX_LABEL_CHARS$}\n{}\n\n", text.trim_end());
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
