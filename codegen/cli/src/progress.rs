//! A line on the terminal that says what a long run is doing.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// A run that is shorter than this shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// Shows the current stage until it is dropped.
pub(crate) struct Progress(Arc<Mutex<Line>>);

struct Line {
    stage: Option<&'static str>,
    is_shown: bool,
}

impl Line {
    fn replace(&mut self, text: &str) {
        if self.is_shown || !text.is_empty() {
            _ = write!(io::stderr(), "\r{text}\x1b[K");
        }
        self.is_shown = !text.is_empty();
    }
}

impl Progress {
    pub(crate) fn start(stage: &'static str) -> Self {
        let line = Arc::new(Mutex::new(Line { stage: Some(stage), is_shown: false }));
        if io::stderr().is_terminal() {
            let line = Arc::downgrade(&line);
            // The run is no worse for showing nothing.
            _ = thread::Builder::new().spawn(move || keep_showing(&line));
        }
        Progress(line)
    }

    fn with_line<T>(&self, job: impl FnOnce(&mut Line) -> T) -> T {
        job(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn enter(&self, stage: &'static str) {
        self.with_line(|line| line.stage = Some(stage));
    }

    /// Takes the line away while `print` runs.
    pub(crate) fn hide(&self, print: impl FnOnce()) {
        self.with_line(|line| {
            line.replace("");
            print();
        });
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.with_line(|line| {
            line.stage = None;
            line.replace("");
        });
    }
}

fn keep_showing(line: &Weak<Mutex<Line>>) {
    let start = Instant::now();
    thread::sleep(QUIET);
    while let Some(line) = line.upgrade() {
        if let Ok(mut line) = line.lock()
            && let Some(stage) = line.stage
        {
            line.replace(&format!("tdgen: {stage} ({:.1} s)", start.elapsed().as_secs_f64()));
        }
        thread::sleep(REFRESH);
    }
}
