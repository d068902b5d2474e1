use std::{
    fmt, fs,
    time::{Duration, Instant},
};

use tempfile::TempDir;

#[derive(Default)]
pub struct Timings(pub Vec<Duration>);

impl Timings {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let value = work();
        self.0.push(started.elapsed());
        value
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sorted = self.0.clone();
        sorted.sort();
        let at = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0;
        write!(
            f,
            "median {:.2} ms, 99% {:.2} ms, worst {:.2} ms, of {}",
            at(50),
            at(99),
            at(100),
            sorted.len()
        )
    }
}

/// A folder beside the build, because the system's temporary one may be in memory.
pub fn folder_on_disk() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// A process's resident memory now and at its peak, where the system tells.
pub fn memory(process: u32) -> String {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let megabytes = |name: &str| -> Option<f64> {
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        Some(value.trim().strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
    };
    let both = megabytes("VmRSS:").zip(megabytes("VmHWM:"));
    both.map_or("unknown".into(), |(now, peak)| format!("{now:.0} MB (peak {peak:.0} MB)"))
}

/// The processor time that a process has used, or zero where the system does not tell.
pub fn processor_time(process: u32) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let user_and_system = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
    Duration::from_millis(10 * user_and_system.filter_map(|ticks| ticks.parse::<u64>().ok()).sum::<u64>())
}
