use std::{
    io::{IsTerminal, Write, stderr},
    sync::Mutex,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// A bar on a terminal, and a line now and then in a log.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    last_logged: Mutex<Instant>,
}

impl Progress {
    pub fn new(done: u64, total: u64, unit: &'static str) -> Progress {
        let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left. {{msg}}");
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(total).with_style(style).with_position(done);
        bar.reset_eta();
        Progress { bar, unit, last_logged: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self, count: u64, message: String) {
        self.bar.inc(count);
        self.bar.set_message(message);
        if let Ok(mut last_logged) = self.last_logged.try_lock()
            && last_logged.elapsed() >= LOG_INTERVAL
            && !stderr().is_terminal()
        {
            *last_logged = Instant::now();
            let (done, total, left) =
                (self.bar.position(), self.bar.length().unwrap_or(0), HumanDuration(self.bar.eta()));
            self.note(&format!("{done}/{total} {}, {left} left. {}", self.unit, self.bar.message()));
        }
    }

    /// A line that stays.
    pub fn note(&self, line: &str) {
        // A log that has gone away is no reason to lose a long run.
        let _ = self.bar.suspend(|| writeln!(stderr(), "{line}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
