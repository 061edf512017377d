//! What a process uses, as Linux reports it.

use std::fs;
use std::time::Duration;

/// The unit of `/proc/PID/stat`, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

pub fn resident_mib(process: u32) -> f64 {
    mebibytes(process, "VmRSS:")
}

pub fn peak_mib(process: u32) -> f64 {
    mebibytes(process, "VmHWM:")
}

/// User and system time, of all its threads.
pub fn processor_time(process: u32) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let (_, after_name) = stat.rsplit_once(") ").unwrap();
    after_name.split(' ').skip(11).take(2).map(|ticks| TICK * ticks.parse().unwrap()).sum()
}

pub fn load_average() -> String {
    fs::read_to_string("/proc/loadavg").unwrap().split(' ').next().unwrap().to_owned()
}

fn mebibytes(process: u32, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let value = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    value.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}
