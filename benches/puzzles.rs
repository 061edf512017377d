//! Shows that reading puzzles is linear: ten times the puzzles, ten times the time and memory.
//!
//! Peak memory comes from `/proc`, so this runs on Linux.

use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Writer = fn(usize) -> String;

const SIZES: [usize; 2] = [80_000, 800_000];
const RUNS: usize = 3;
const LAYOUTS: [(&str, Writer); 4] =
    [("our CSV", csv), ("no header", headless), ("one a line", phrases), ("JSON records", json)];

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("puzzles");
    println!("{:<14}{:>21}{:>21}{:>8}{:>8}", "layout", SIZES[0], SIZES[1], "time", "memory");
    for (name, write) in LAYOUTS {
        let [small, large] = SIZES.map(|size| {
            fs::write(&file, write(size))?;
            fastest(&file, size)
        });
        let (small, large) = (small?, large?);
        let show = |cost: Cost| format!("{:.2} s, {:.1} MiB", cost.seconds, cost.mebibytes);
        let (time, memory) = (large.seconds / small.seconds, large.mebibytes / small.mebibytes);
        println!("{name:<14}{:>21}{:>21}{time:>7.1}x{memory:>7.1}x", show(small), show(large));
    }
    Ok(())
}

fn fastest(file: &Path, size: usize) -> Result<Cost> {
    let runs = (0..RUNS).map(|_| measure(file, size)).collect::<Result<Vec<_>>>()?;
    runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).ok_or("no runs".into())
}

/// The listing begins when the pack is loaded, and a full pipe keeps the process there to be read.
fn measure(file: &Path, size: usize) -> Result<Cost> {
    let start = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_wheelbot"))
        .args(["puzzles", "list"])
        .arg(file)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut listing = BufReader::new(child.stdout.take().ok_or("no output")?).lines();
    listing.next().ok_or("the file was refused")??;
    let seconds = start.elapsed().as_secs_f64();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    let kibibytes: f64 = peak.trim_end_matches("kB").trim().parse()?;
    let listed = listing.count();
    if !child.wait()?.success() || listed != size {
        return Err(format!("{listed} of {size} puzzles were listed").into());
    }
    Ok(Cost { seconds, mebibytes: kibibytes / 1024.0 })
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
