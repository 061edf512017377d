//! `wheelbot puzzles check` and `list`, as an operator runs them.
#![cfg(test)]

use std::fs::{self, File};
use std::process::Command;

use tempfile::TempDir;

struct Folder(TempDir);

struct Run {
    succeeded: bool,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn run(&self, args: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wheelbot"));
        let output =
            command.current_dir(&self.0).arg("puzzles").args(args.split(' ')).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            succeeded: output.status.success(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

const HEADER: &str = "category,puzzle,use,question,answers\n";

#[test]
fn the_built_in_pack_is_the_default_and_its_listing_reads_back_unchanged() {
    let empty = Folder::with(&[]);
    let check = empty.run("check");
    assert!(
        check.succeeded && check.out.ends_with("Enough for the classic format.\n"),
        "{}",
        check.out
    );
    let listing = empty.run("list").out;
    assert!(listing.lines().count() > 2400);
    assert_eq!(Folder::with(&[("copy.csv", &listing)]).run("list copy.csv").out, listing);
}

#[test]
fn check_names_the_layout_and_each_skipped_line() {
    let list = "Quiz night\nMind the step;Phrase\n1984;Title\nCopper kettle;Thing\nMIND THE STEP!;Phrase\n";
    let run = Folder::with(&[("ours.txt", list)]).run("check ours.txt");
    let expected = "\
ours.txt: 2 puzzles, 3 skipped (columns 'puzzle;category' separated by semicolons, no header, UTF-8)
  line 1: taken for a title or header: Quiz night
  line 3: the puzzle has no letters: 1984;Title
  line 5: a duplicate of an earlier puzzle: MIND THE STEP!;Phrase

Usable puzzles              2
";
    assert!(run.succeeded && run.out.starts_with(expected), "{}", run.out);
    assert!(run.out.contains("Not enough alone for the classic format"));
}

#[test]
fn many_skipped_lines_are_summed_up_unless_all_are_asked_for() {
    let folder = Folder::with(&[("list.txt", &format!("TEAPOT\n{}", "42\n".repeat(80)))]);
    assert!(folder.run("check list.txt").out.contains("and 30 more like this: the puzzle has no"));
    assert_eq!(folder.run("check --all list.txt").out.matches("  line ").count(), 80);
}

#[test]
fn a_pack_too_small_for_the_format_asked_for_fails() {
    let folder = Folder::with(&[("one.txt", "TEAPOT")]);
    assert!(folder.run("check one.txt --format quick").succeeded);
    let run = folder.run("check one.txt --format classic");
    assert!(
        !run.succeeded && run.err.contains("needs 10 puzzles and the pack has 1"),
        "{}",
        run.err
    );
}

#[test]
fn the_option_that_an_error_names_settles_the_layout() {
    let folder = Folder::with(&[("pairs.txt", "NORTH|SOUTH\nSALT|PEPPER\n")]);
    let refused = folder.run("list pairs.txt");
    assert!(!refused.succeeded && refused.out.is_empty());
    assert!(refused.err.contains("--layout 'NAME|NAME'"), "{}", refused.err);
    let settled = folder.run("list pairs.txt --layout puzzle|category");
    assert_eq!(settled.out, format!("{HEADER}SOUTH,NORTH,,,\nPEPPER,SALT,,,\n"));
}

#[test]
fn a_format_brings_its_alphabet() {
    let format = r#"
        rounds = [{ kind = "tossup", prize = 100 }]
        alphabet = { letters = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", vowels = "АЕЁИОУЫЭЮЯ" }
    "#;
    let folder = Folder::with(&[("ru.toml", format), ("list.txt", "Доброе утро\nCafé\n")]);
    let english = folder.run("list list.txt");
    assert_eq!(english.out, format!("{HEADER},CAFÉ,,,\n"));
    assert!(english.err.contains("line 1: Д is not in the alphabet"), "{}", english.err);
    let russian = folder.run("list list.txt --format ru.toml");
    assert_eq!(russian.out, format!("{HEADER},ДОБРОЕ УТРО,,,\n"), "{}", russian.err);
}

#[test]
fn a_folder_gives_its_lists_and_names_what_it_passes_over() {
    let run = Folder::with(&[
        ("lists/a.TXT", "TEAPOT\n"),
        ("lists/more/b.json", r#"{"Place": ["Attic"]}"#),
        ("lists/README.txt", "Put lists here\n"),
        ("lists/a.txt.bak", "OLD TEAPOT\n"),
        ("lists/.hidden.txt", "SECRET\n"),
        ("lists/a-refused.txt", "Thing>Attic\nThing>Teapot\nPlace>Hall\nTeapot"),
        ("lists/broken.json", "[\"KETTLE\"]]"),
    ])
    .run("list lists");
    assert_eq!(run.out, format!("{HEADER},TEAPOT,,,\nPlace,ATTIC,,,\n"));
    for name in ["README.txt", "a.txt.bak", "broken.json", "a-refused.txt"] {
        assert!(run.err.contains(&format!("{name}: 0 puzzles (passed over")), "{}", run.err);
    }
}

#[test]
fn a_file_that_gives_nothing_fails_with_its_cause() {
    let folder = Folder::with(&[("empty.txt", "# soon\n"), ("bare/photo.png", "")]);
    File::create(folder.0.path().join("huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    for (name, cause) in [
        ("huge.txt", "larger than 64 MiB"),
        ("missing.txt", "check the path"),
        ("empty.txt", "no usable puzzles"),
        ("bare", "no usable puzzles in the folder"),
    ] {
        let run = folder.run(&format!("check {name}"));
        assert!(!run.succeeded && run.err.contains(name) && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn puzzles_are_upper_cased_by_the_formats_alphabet() {
    let format = "extends = 'quick'\nalphabet.letters = 'ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ'";
    let folder = Folder::with(&[("tr.toml", format), ("list.txt", "ılık ikindi çayı\n")]);
    assert_eq!(
        folder.run("list list.txt --format tr.toml").out,
        format!("{HEADER},ILIK İKİNDİ ÇAYI,,,\n")
    );
}
