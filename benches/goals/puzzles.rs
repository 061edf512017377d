//! Reading 80,000 puzzles, in four layouts.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tempfile::TempDir;

use crate::report::Report;
use crate::support::bot::wheelbot;
use crate::times::Times;
use crate::usage::peak_mib;

type Writer = fn(usize) -> String;

const SIZE: usize = 80_000;
const RUNS: usize = 3;
const LAYOUTS: [(&str, Writer); 4] =
    [("our CSV", csv), ("no header", headless), ("one a line", phrases), ("JSON records", json)];

pub fn measure(report: &mut Report) {
    let folder = TempDir::new().unwrap();
    let (mut slowest, mut largest) = (0.0_f64, 0.0_f64);
    for (layout, write) in LAYOUTS {
        fs::write(folder.path().join("pack"), write(SIZE)).unwrap();
        let mut times = Times::default();
        let mebibytes = (0..RUNS).map(|_| read(&folder, &mut times)).fold(0.0, f64::max);
        report.figure(layout, format!("{:.0} ms, {mebibytes:.1} MiB", times.median()));
        (slowest, largest) = (slowest.max(times.median()), largest.max(mebibytes));
    }
    report.at_most("seconds, worst layout", slowest / 1000.0, 2.0);
    report.at_most("peak MiB, worst layout", largest, 50.0);
}

/// Gives the peak memory. The listing begins when the pack is loaded, and a full pipe keeps the
/// process there to be read.
fn read(folder: &TempDir, times: &mut Times) -> f64 {
    let mut command = wheelbot(folder);
    command.args(["puzzles", "list", "pack"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut listing = BufReader::new(child.stdout.take().unwrap()).lines();
    times.time(|| listing.next()).expect("the file to be accepted").unwrap();
    let mebibytes = peak_mib(child.id());
    assert_eq!(listing.count(), SIZE);
    assert!(child.wait().unwrap().success());
    mebibytes
}

/// Distinct phrases of an ordinary length, each with a category.
fn puzzles(size: usize) -> impl Iterator<Item = (&'static str, String)> {
    let categories = ["Phrase", "Thing", "Place", "Food & Drink", "Event"].into_iter().cycle();
    categories.zip(0..size).map(|(category, nth)| {
        let letter = |place| char::from(b'A' + (nth / 26_usize.pow(place) % 26) as u8);
        (category, format!("A BAG OF {} MARBLES", (0..5).map(letter).collect::<String>()))
    })
}

fn csv(size: usize) -> String {
    let rows = puzzles(size).map(|(category, text)| format!("{category},{text},main,,\n"));
    "category,puzzle,use,question,answers\n".to_owned() + &rows.collect::<String>()
}

fn headless(size: usize) -> String {
    puzzles(size).map(|(category, text)| format!("{text};{category};2001-02-03\r\n")).collect()
}

fn phrases(size: usize) -> String {
    puzzles(size).map(|(_, text)| text + "\n").collect()
}

fn json(size: usize) -> String {
    let record = |(category, text)| format!(r#"{{"category":"{category}","puzzle":"{text}"}}"#);
    format!("[{}]", puzzles(size).map(record).collect::<Vec<_>>().join(",\n"))
}
