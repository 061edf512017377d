//! The command line as an operator meets it: `init`, `check`, `completions`, and the life of `run`.

#![cfg(test)]

use std::io::{self, Write};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

const NETWORK: &str = "[[network]]\nserver = '127.0.0.1'\nchannels = ['#wheel']\n";

fn wheelbot(folder: &TempDir, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wheelbot"));
    command.args(args.split_whitespace()).current_dir(folder).stdin(Stdio::null());
    command
}

fn folder_with(config: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("config.toml"), config).unwrap();
    folder
}

#[track_caller]
fn result_of(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[track_caller]
fn error_of(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let is_run = command.get_args().next().is_some_and(|first| first == "run");
    let codes: &[i32] = if is_run { &[2, 78] } else { &[1, 2] };
    assert!(codes.contains(&status.code().unwrap()) && stdout.is_empty(), "{status}");
    String::from_utf8(stderr).unwrap()
}

#[test]
fn init_writes_a_config_that_check_accepts_and_check_writes_nothing() {
    let folder = TempDir::new().unwrap();
    assert!(result_of(&mut wheelbot(&folder, "init")).starts_with("Wrote config.toml"));
    let report = result_of(&mut wheelbot(&folder, "check"));
    assert!(report.contains("#wheel plays classic, and offers quick"), "{report}");
    assert!(report.ends_with("config.toml is OK\n"), "{report}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn init_never_overwrites() {
    let folder = folder_with("mine");
    assert!(error_of(&mut wheelbot(&folder, "init")).contains("config.toml already exists"));
    assert_eq!(fs::read_to_string(folder.path().join("config.toml")).unwrap(), "mine");
}

#[test]
fn run_assumes_no_network_and_says_what_is_wrong_with_its_flags() {
    let folder = TempDir::new().unwrap();
    for (args, remedy) in [
        ("run", "wheelbot init"),
        ("run --channel #a", "--server"),
        ("run --no-tls", "--server"),
        ("run --server 127.0.0.1", "--channel"),
        ("run --server 127.0.0.1:0 --channel #a", "a port from 1 to 65535"),
        ("run --server 127.0.0.1 --channel a", "error: --channel: "),
        ("run --server 127.0.0.1 --channel #a --nick 1st", "error: --nick: "),
        ("run --server 127.0.0.1 --channel #a --config a.toml", "cannot be used with"),
    ] {
        let error = error_of(&mut wheelbot(&folder, args));
        assert!(error.contains(remedy), "{args}: {error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_bad_config_gets_one_line_from_check_and_from_run() {
    let folder =
        folder_with(&format!("\u{feff}{NETWORK}[game]\nthem = 'x'\n").replace('\n', "\r\n"));
    let expected = "error: config.toml, line 5: `game.them`: unknown key; did you mean `theme`?\n";
    assert_eq!(error_of(&mut wheelbot(&folder, "check")), expected);
    assert_eq!(error_of(&mut wheelbot(&folder, "run")), expected);
}

#[test]
fn paths_start_at_the_config_file() {
    let folder = TempDir::new().unwrap();
    let inner = folder.path().join("etc");
    fs::create_dir(&inner).unwrap();
    let keys = "password = { file = 'secret' }\n[game]\nformat = 'my.toml'\npuzzles = ['my.csv']";
    fs::write(inner.join("bot.toml"), format!("{NETWORK}{keys}")).unwrap();
    fs::write(inner.join("secret"), "31337\n").unwrap();
    fs::write(inner.join("my.toml"), "rounds = [{ kind = 'tossup', prize = 1 }]").unwrap();
    fs::write(inner.join("my.csv"), "category,puzzle\nTHING,COPPER KETTLE\n").unwrap();
    let report = result_of(&mut wheelbot(&folder, "check --config etc/bot.toml"));
    assert!(report.contains("plays my, and offers quick") && report.ends_with("with warnings\n"));
}

#[test]
fn check_reads_secrets_and_certificates_and_shows_no_secret() {
    for (key, cause) in [
        ("password = { env = 'WHEELBOT_UNSET' }", "WHEELBOT_UNSET"),
        ("password = { file = 'absent' }", "absent"),
        ("ca_file = 'absent.pem'", "absent.pem"),
        ("client_certificate = 'config.toml'", "certificate"),
        ("password = 31337", "in quotes"),
        ("password = '31337", "expected `'`"),
        ("pasword = '31337'", "`password`"),
        ("password = '31337'\ntls = false", "allow_plaintext_password"),
    ] {
        let error = error_of(&mut wheelbot(&folder_with(&format!("{NETWORK}{key}\n")), "check"));
        assert!(error.contains("line 4") && error.contains(cause), "{error}");
        assert!(!error.contains("31337"), "{error}");
    }
}

#[test]
fn completions_know_the_options() {
    let folder = TempDir::new().unwrap();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(
            result_of(&mut wheelbot(&folder, &format!("completions {shell}"))).contains("no-tls")
        );
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = folder_with(NETWORK);
    for args in ["check", "completions bash", "--help"] {
        let (_, closed) = std::io::pipe().unwrap();
        let Output { status, stderr, .. } =
            wheelbot(&folder, args).stdout(closed).output().unwrap();
        assert!(status.success() && stderr.is_empty(), "{args}: {status}");
    }
}

#[test]
fn every_file_that_defaults_prints_works_as_an_operators_own() {
    let keys = "[game]\nlanguage = 'gl'\nformat = 'my.toml'\ntheme = 'theme.toml'";
    let folder = folder_with(&format!("{NETWORK}{keys}"));
    fs::create_dir_all(folder.path().join("languages/gl")).unwrap();
    let listed = result_of(&mut wheelbot(&folder, "defaults"));
    for (name, file) in [
        ("quick", "my.toml"),
        ("default", "theme.toml"),
        ("es", "languages/gl/language.toml"),
        ("es/puzzles.csv", "languages/gl/puzzles.csv"),
        ("es/words.txt", "languages/gl/words.txt"),
    ] {
        assert!(listed.contains(name), "{listed}");
        let text = result_of(&mut wheelbot(&folder, &format!("defaults {name}")));
        fs::write(folder.path().join(file), text).unwrap();
    }
    let report = result_of(&mut wheelbot(&folder, "check"));
    assert!(
        report.contains("gl/puzzles.csv: 539 puzzles") && report.ends_with("is OK\n"),
        "{report}"
    );
    assert!(error_of(&mut wheelbot(&folder, "defaults clasic")).contains("did you mean `classic`"));
}

#[test]
fn run_exits_on_a_mistake_even_if_nobody_reads_its_log() {
    let (_unread, log) = io::pipe().unwrap();
    let mut filler = log.try_clone().unwrap();
    thread::spawn(move || while filler.write_all(&[b'.'; 4096]).is_ok() {});
    let folder = folder_with("not toml");
    let mut bot = wheelbot(&folder, "run").stderr(log).spawn().unwrap();
    let (exited, exit) = mpsc::channel();
    thread::spawn(move || exited.send(bot.wait().unwrap().code()));
    assert_eq!(exit.recv_timeout(Duration::from_secs(30)), Ok(Some(78)));
}
