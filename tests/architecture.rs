//! Holds the direction of imports between modules, which in one crate the compiler does not.

#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};

/// Each module, and the modules that it may use.
const LAYERS: [(&str, &[&str]); 12] = [
    ("game", &[]),
    ("puzzles", &["game"]),
    ("cpu", &["game"]),
    ("text", &["game"]),
    ("table", &["game", "cpu", "text"]),
    ("daily", &["game", "text", "table"]),
    ("store", &["game", "table", "daily"]),
    ("host", &["game", "puzzles", "text", "table", "daily", "store"]),
    ("irc", FRONT_END),
    ("term", FRONT_END),
    ("web", FRONT_END),
    ("app", &["game", "puzzles", "cpu", "text", "table", "store", "host", "irc", "term", "web"]),
];

/// The host and the types that it speaks.
const FRONT_END: &[&str] = &["host", "daily", "table", "text", "game"];

/// These are handed the time and a seeded generator, and reach for nothing.
const PURE: [&str; 5] = ["game", "cpu", "text", "table", "daily"];

/// The start of every path to a socket, file, database, clock or the system's randomness.
const IMPURE: [&str; 23] = [
    "std::env",
    "std::fs",
    "std::io",
    "std::net",
    "std::os",
    "std::process",
    "std::thread",
    "std::time::SystemTime",
    "std::time::Instant::now",
    "Instant::now",
    "Instant::elapsed",
    "println",
    "eprintln",
    "tokio",
    "tokio_util",
    "sqlx",
    "ring::rand",
    "rand::rng",
    "rand::random",
    "rand::make_rng",
    "rand::rngs::SysRng",
    "rand::rngs::ThreadRng",
    "rand::rngs::StdRng",
];

#[test]
fn every_module_has_its_place() {
    let entries = fs::read_dir(source_folder()).unwrap().map(|entry| entry.unwrap().path());
    let mut modules: Vec<_> = entries.map(|path| path.file_stem().unwrap().to_owned()).collect();
    let mut placed: Vec<_> =
        LAYERS.iter().map(|(module, _)| *module).chain(["fuzz", "lib", "main"]).collect();
    modules.sort();
    placed.sort();
    assert_eq!(modules, placed);
}

#[test]
fn imports_go_one_way() {
    let mut faults = Vec::new();
    for (module, allowed) in LAYERS {
        for file in files_of(module) {
            for path in paths_in(&shipped_code(&file)) {
                let Some(used) = module_of(&path, depth_of(&file)) else { continue };
                if used != module && !allowed.contains(&used) {
                    faults.push(format!("{} uses {path}", file.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_rules_and_the_table_are_pure() {
    let mut faults = Vec::new();
    for file in PURE.into_iter().flat_map(files_of) {
        let impure = paths_in(&shipped_code(&file)).into_iter().filter(|path| is_impure(path));
        faults.extend(impure.map(|path| format!("{} uses {path}", file.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_scan_sees_through_groups_and_super() {
    let code =
        "use crate::{\n  game::{Seat, Money},\n  irc::Plan,\n};\nsuper::super::web::serve(x)";
    let paths = paths_in(code);
    let modules: Vec<_> = paths.iter().filter_map(|path| module_of(path, 2)).collect();
    assert_eq!(modules, ["game", "game", "irc", "web"]);
    assert_eq!(module_of("super::super::web", 3), None);

    let mut paths = paths_in("use std::{fmt, fs::File}; start.elapsed(); Instant::now(); iodine");
    paths.retain(|path| is_impure(path));
    assert_eq!(paths, ["std::fs::File", "Instant::elapsed", "Instant::now"]);
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// A module's Rust files, apart from those of its tests.
fn files_of(module: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut waiting = vec![source_folder().join(module)];
    while let Some(path) = waiting.pop() {
        if path.file_stem().is_some_and(|name| name == "tests") {
            continue;
        } else if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    assert!(!files.is_empty(), "{module} has no files");
    files
}

/// How many `super`s lead from a file to the root of the crate.
fn depth_of(file: &Path) -> usize {
    let parts = file.strip_prefix(source_folder()).unwrap().iter();
    parts.filter(|part| *part != "mod.rs").count()
}

/// A file without its comment lines and its closing module of tests.
fn shipped_code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap().replace('\r', "");
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// Every path in the code, with `a::{b, c}` as `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut groups: Vec<String> = Vec::new();
    let mut word = String::new();
    for c in code.replace(".elapsed()", " Instant::elapsed").chars().chain([' ']) {
        if c.is_alphanumeric() || matches!(c, '_' | ':') {
            word.push(c);
        } else if c == '{' && word.ends_with("::") {
            groups.push(std::mem::take(&mut word));
        } else {
            if !word.is_empty() {
                paths.push(groups.concat() + &std::mem::take(&mut word));
            }
            if c == '}' {
                groups.pop();
            }
        }
    }
    paths
}

/// The top-level module that a path goes into by way of the crate's root.
fn module_of(path: &str, depth: usize) -> Option<&str> {
    let from_root = path.strip_prefix("crate::").or(path.strip_prefix(&"super::".repeat(depth)));
    from_root?.split("::").next()
}

fn is_impure(path: &str) -> bool {
    let mut rests =
        IMPURE.iter().filter_map(|start| path.trim_start_matches("::").strip_prefix(start));
    rests.any(|rest| rest.is_empty() || rest.starts_with("::")) || path.starts_with("rand::random_")
}
