use std::collections::BTreeSet;

use tempfile::TempDir;

use super::*;
use crate::app::formats;
use crate::puzzles::{Detail, PackLoader};

fn spanish() -> Language {
    Language::load("es", Path::new("")).unwrap()
}

/// An operator's `languages/xx`.
fn own(files: &[(&str, &str)]) -> (TempDir, anyhow::Result<Language>) {
    let base = TempDir::new().unwrap();
    let folder = base.path().join("languages/xx");
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    let language = Language::load("xx", base.path());
    (base, language)
}

fn prize_names(language: &Language) -> BTreeSet<String> {
    let formats = Format::BUILT_IN.map(|(name, _)| formats::load(name, language).unwrap().format);
    let prizes = formats.iter().flat_map(|it| &it.prizes).map(|it| it.name.clone());
    let envelopes = formats.iter().flat_map(|it| &it.bonus.envelopes).map(|it| it.name.clone());
    prizes.chain(envelopes).flatten().collect()
}

#[test]
fn spanish_has_every_message_command_word_and_prize() {
    let [english, translated] =
        [&english_file(), BUILT_IN[0].file].map(|file| file.parse::<toml::Table>().unwrap());
    for section in ["messages", "help", "commands", "words", "prizes"] {
        let [english, translated] =
            [&english, &translated].map(|it| it[section].as_table().unwrap());
        let lacking: Vec<_> = english.keys().filter(|key| !translated.contains_key(*key)).collect();
        assert!(
            lacking.is_empty(),
            "config/languages/es/language.toml lacks {section} {lacking:?}"
        );
    }
    assert!(prize_names(&spanish()).is_disjoint(&prize_names(&Language::english())));
}

#[test]
fn spanish_has_500_clean_puzzles_and_its_alphabet_in_every_format() {
    let spanish = spanish();
    let (alphabet, sources) = (spanish.alphabet(), spanish.sources([Source::BuiltIn]).unwrap());
    let (pack, reports) = PackLoader::strict(&alphabet, Detail::All).load(&sources).unwrap();
    assert!(
        pack.puzzle_count() >= 500 && !reports[0].to_string().contains("skipped"),
        "{}",
        reports[0]
    );
    for (name, _) in Format::BUILT_IN {
        let format = formats::load(name, &spanish).unwrap().format;
        assert_eq!(format.alphabet.letter('ñ').unwrap().as_char(), 'Ñ');
        pack.check(&format).unwrap();
    }
}

#[test]
fn the_english_file_is_a_whole_language_to_start_from() {
    let files = [(LANGUAGE_FILE, &*english_file()), (WORDS_FILE, "jib\n"), ("puzzles.txt", "Jib")];
    let (_base, language) = own(&files);
    let language = language.unwrap();
    assert_eq!((language.alphabet(), &*language.warnings), (Alphabet::default(), &[][..]));
    let sources = language.sources([Source::BuiltIn]).unwrap();
    assert_eq!(PackLoader::new(&language.alphabet()).load(&sources).unwrap().0.puzzle_count(), 1);
}

#[test]
fn what_a_language_lacks_is_counted() {
    let language = own(&[(LANGUAGE_FILE, "messages.bell = 'Dzwonek!'")]).1.unwrap();
    let lacks = format!("lacks {} of {} messages", Theme::MESSAGE_COUNT - 1, Theme::MESSAGE_COUNT);
    assert!(language.warnings[0].contains(&lacks), "{:?}", language.warnings);
    assert!(language.warnings[1].contains("words.txt is missing"));
    assert!(language.sources([Source::BuiltIn]).is_err());
}

#[test]
fn a_mistake_is_traced_to_the_languages_own_file() {
    let greek = "[alphabet]\nletters = 'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ'\nvowels = 'ΑΕΗΙΟΥΩ'";
    for (file, words, expected) in [
        (greek, "λόγος", "language.toml, line 1: `bonus.free_letters`"),
        ("\n[alfabet]", "jib", "language.toml, line 2: unknown key"),
        ("[bonus]\nfree = 'R'", "jib", "line 2: `bonus.free`: unknown key; did you mean `free_l"),
        ("", "λόγος", "words.txt: no line is a word"),
    ] {
        let error = own(&[(LANGUAGE_FILE, file), (WORDS_FILE, words)]).1.err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_fifo_in_its_folder_is_passed_over() {
    let (base, _) = own(&[(LANGUAGE_FILE, "")]);
    let mut mkfifo = std::process::Command::new("mkfifo");
    mkfifo.current_dir(base.path().join("languages/xx")).args([WORDS_FILE, "puzzles.csv"]);
    assert!(mkfifo.status().unwrap().success());
    assert!(Language::load("xx", base.path()).unwrap().puzzles.is_none());
}
