//! Reading 80,000 and 800,000 puzzles, in four layouts.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tempfile::TempDir;

use crate::report::Report;
use crate::support::bot::wheelbot;
use crate::times::Times;
use crate::usage::peak_mib;

type Writer = fn(usize) -> String;

const SIZES: [usize; 2] = [80_000, 800_000];
const RUNS: usize = 3;
const LAYOUTS: [(&str, Writer); 4] =
    [("our CSV", csv), ("no header", headless), ("one a line", phrases), ("JSON records", json)];

/// Ten times the puzzles may cost half as much again as ten times the time or memory.
const LINEAR: f64 = 15.0;

#[derive(Default)]
struct Cost {
    times: Times,
    mebibytes: f64,
}

pub fn measure(report: &mut Report) {
    let folder = TempDir::new().unwrap();
    let (mut time, mut memory) = (0.0_f64, 0.0_f64);
    for (layout, write) in LAYOUTS {
        for size in SIZES {
            fs::write(folder.path().join(size.to_string()), write(size)).unwrap();
        }
        let mut costs = [Cost::default(), Cost::default()];
        for _ in 0..RUNS {
            for (size, cost) in SIZES.into_iter().zip(&mut costs) {
                read(&folder, size, cost);
            }
        }
        let show =
            |cost: &Cost| format!("{:.0} ms, {:.1} MiB", cost.times.median(), cost.mebibytes);
        let [small, large] = &costs;
        report.figure(layout, format!("{}, then {}", show(small), show(large)));
        time = time.max(large.times.median() / small.times.median());
        memory = memory.max(large.mebibytes / small.mebibytes);
    }
    report.at_most("time with 10 times the puzzles, worst ratio", time, LINEAR);
    report.at_most("peak memory with 10 times the puzzles, worst ratio", memory, LINEAR);
}

/// The listing begins when the pack is loaded, and a full pipe keeps the process there to be read.
fn read(folder: &TempDir, size: usize, cost: &mut Cost) {
    let mut command = wheelbot(folder);
    command.args(["puzzles", "list", &size.to_string()]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut listing = BufReader::new(child.stdout.take().unwrap()).lines();
    cost.times.time(|| listing.next()).expect("the file to be accepted").unwrap();
    cost.mebibytes = cost.mebibytes.max(peak_mib(child.id()));
    assert_eq!(listing.count(), size);
    assert!(child.wait().unwrap().success());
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
