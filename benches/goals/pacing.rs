//! Whole games at Libera.Chat's pace. They need a virtual clock, so a test inside the crate plays them.

use std::process::Command;

use crate::report::Report;
use crate::support::process::output_of;

const TEST: &str = "at_liberas_pace_replies_begin_within_two_seconds";

pub fn measure(report: &mut Report) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--locked", "--bin", "wheelbot", TEST, "--", "--nocapture"]);
    let output = output_of(cargo.current_dir(env!("CARGO_MANIFEST_DIR")));
    let line_with = |words| output.lines().find(|line| line.contains(words)).expect(words);

    let replies = line_with("replies began");
    report.figure("replies, with 3 s for each move", replies);
    report.figure("board lines", line_with("boards:"));
    let (percent, _) = replies.split_once('%').unwrap();
    report.at_least("% of replies that begin within 2 s", percent.parse().unwrap(), 95.0);
}
