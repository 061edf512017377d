//! Resident memory when connected to one channel, with nothing to do.

use std::fs::File;
use std::thread;
use std::time::Duration;

use rustix::fs::{Advice, fadvise};

use super::rivals::{Limnoria, NO_LIMNORIA};
use crate::report::Report;
use crate::support::{Server, Setup, Throttle};
use crate::usage::resident_mib;

const SETTLING: Duration = Duration::from_secs(3);

/// The linker leaves the binary in the page cache in large pieces, which a process maps whole. That
/// adds up to 2 MiB which neither an installed copy nor one read from the disk has.
fn evict_binary() {
    let binary = File::open(env!("CARGO_BIN_EXE_wheelbot")).unwrap();
    binary.sync_all().unwrap();
    fadvise(&binary, 0, None, Advice::DontNeed).unwrap();
}

pub fn measure(report: &mut Report) {
    evict_binary();
    let server = Server::inspircd(Throttle::Off);
    let bot =
        Setup::new(&server, &["#wheel"]).game("puzzles = ['builtin']").start_as_operator(&server);
    let limnoria = Limnoria::start(&server);
    thread::sleep(SETTLING);

    let (goal, ours) = ("wheelbot / Limnoria", resident_mib(bot.id()));
    report.figure("wheelbot, with its built-in puzzles", format!("{ours:.1} MiB"));
    let Some(Limnoria { process, version, .. }) = &limnoria else {
        return report.cannot_measure(goal, NO_LIMNORIA);
    };
    let theirs = resident_mib(process.id());
    report.figure(version, format!("{theirs:.1} MiB"));
    report.at_most(goal, ours / theirs, 0.4);
}
