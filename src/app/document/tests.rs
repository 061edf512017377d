use std::fs;

use serde::Deserialize;

use super::*;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sample {
    password: String,
    port: u16,
    channels: Vec<String>,
    look: crate::text::Look,
    inner: Option<Box<Sample>>,
}

fn parse(document: &Document) -> Result<Sample, FileError> {
    document.deserialize(&document.root()?)
}

fn complaint(text: &str) -> String {
    parse(&Document::new("a.toml", text)).unwrap_err().to_string()
}

fn read(bytes: &[u8]) -> Result<Sample, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    parse(&Document::read(file.path())?)
}

#[test]
fn an_error_names_the_file_the_line_the_key_and_the_remedy() {
    for (text, expected) in [
        (
            "\n[inner]\nchanels = []",
            "line 3: `inner.chanels`: unknown key; did you mean `channels`?",
        ),
        ("PORT = 1", "line 1: `PORT`: unknown key; did you mean `port`?"),
        ("look = 'plane'", "line 1: `look`: unknown value; did you mean `plain`?"),
        ("port = '1'", "line 1: `port`: expected a whole number"),
        ("look = 'ｍｏｎｏ'", "line 1: `look`: unknown value; did you mean `mono`?"),
        ("look = ''", "line 1: `look`: unknown value; the choices are `"),
        ("port = 70000", "line 1: `port`: expected a whole number"),
        ("channels = '#a'", "line 1: `channels`: expected a sequence"),
        ("channels = [\n'#a',\n5]", "line 3: `channels`: expected a string"),
        ("inner = 5", "line 1: `inner`: expected struct"),
    ] {
        let complaint = complaint(text);
        assert!(complaint.starts_with(&format!("a.toml, {expected}")), "{complaint}");
    }
}

#[test]
fn a_slip_of_syntax_gets_its_line_and_cause() {
    for (line, remedy) in [
        ("port = 2", "duplicate key"),
        (r#"password = "C:\puzzles""#, "escape"),
        ("channels = [#wheel]", "channel's name in quotes"),
        ("[inner.#wheel]", "channel's name in quotes"),
        ("password = bare", "must be quoted"),
    ] {
        let complaint = complaint(&format!("port = 1\n{line}\n"));
        assert!(complaint.contains("line 2") && complaint.contains(remedy), "{complaint}");
    }
}

#[test]
fn no_error_repeats_a_value() {
    for line in [
        "password = 31337",
        "password = 31337x",
        "password = \"31337",
        "password = \"31337\\q\"",
        "password = ['31337']",
        "password 31337",
        "pasword = '31337'",
        "port = '31337'",
        "port = 'a, expected 31337'",
        "look = '31337'",
        "password = 31337313373133731337313373133731337",
        "password = 3133731337313373133731337313373133731337313373133731337",
    ] {
        assert!(!complaint(line).contains("31337"), "{}", complaint(line));
    }
}

#[test]
fn every_unicode_encoding_and_line_end_reads_the_same() {
    let expected = Sample { password: "é€".into(), port: 7, ..Sample::default() };
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}port = 7{end}password = 'é€'{end}");
        let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(read(bytes).unwrap(), expected, "{bytes:?}");
        }
    }
}

#[test]
fn a_code_page_is_refused_at_its_line_rather_than_guessed() {
    let error = read(b"port = 7\r\npassword = 'caf\xe9'\r\n").unwrap_err().to_string();
    assert!(error.ends_with("line 2: this is not UTF-8 text; save the file as UTF-8"), "{error}");
}

#[test]
fn size_and_depth_are_bounded() {
    assert!(read(&vec![b'#'; 1 << 20]).is_ok());
    assert!(read(&vec![b'#'; (1 << 20) + 1]).unwrap_err().problem.contains("over 1 MiB"));
    assert!(complaint(&format!("channels = {}", "[".repeat(10_000))).contains("line 1"));
    assert!(complaint(&format!("{}a = 1", "a.".repeat(10_000))).contains("line 1"));
    assert!(complaint(&format!("{} = 1", "a".repeat(10_000))).len() < 250);
}
