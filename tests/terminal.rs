//! `wheelbot play`, through a pseudo-terminal and through pipes.
#![cfg(test)]

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use pty_process::Size;
use pty_process::blocking::{Pts, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use tempfile::TempDir;

const WHEELBOT: &str = env!("CARGO_BIN_EXE_wheelbot");
const WAIT_TIMEOUT: Duration = Duration::from_secs(60);

/// A toss-up, one round on a wheel that always pays, and the bonus round.
const FORMAT: &str = r#"
    rounds = [
        { kind = "tossup", prize = 1000, winner_starts = true },
        { kind = "main", wheel = "w" },
        { kind = "bonus" },
    ]
    wheels = { w = [500, 500, 500] }
    rules = { seats = 2, ties = "shared" }
    timers = { intermission = 0.1, tossup_reveal = 60, tossup_answer = 60, bonus_answer = 60 }
"#;
const PUZZLES: &str = "category,puzzle,use
Film,TOP GUN,tossup
Thing,TOP HAT,bonus
Phrase,STOP THE PRESSES,main
";

/// The arguments for a short game between ann and bob, and the folder that holds its files.
fn short_game() -> (Vec<String>, TempDir) {
    let folder = TempDir::new().unwrap();
    let mut args = ["--player", "ann", "--player", "bob", "--seed", "1"].map(String::from).to_vec();
    for (flag, file, text) in [("--format", "short.toml", FORMAT), ("--puzzles", "p.csv", PUZZLES)]
    {
        let path = folder.path().join(file);
        fs::write(&path, text).unwrap();
        args.extend([flag.to_owned(), path.display().to_string()]);
    }
    (args, folder)
}

/// The game in a terminal, and what a person would see there.
struct Terminal {
    game: Child,
    pty: Arc<Pty>,
    pts: Pts,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    fn open(args: &[String], no_color: &str) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(32, 100)).unwrap();
        let command = pty_process::blocking::Command::new(WHEELBOT).arg("play").args(args);
        let mut command = command.env("TERM", "xterm").env("NO_COLOR", no_color);
        let game = command.spawn_borrowed(&pts).unwrap();

        // With no room in the channel, a test that stops looking is a terminal that stops reading.
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::sync_channel(0));
        let reader = Arc::clone(&pty);
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        Self { game, pty, pts, output, emulator: vt100::Parser::new(32, 100, 0) }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    fn until(&mut self, wanted: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + WAIT_TIMEOUT;
        while !holds(self.emulator.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!("no {wanted} in:\n{}", self.emulator.screen().contents()),
            }
        }
        self
    }

    fn see(&mut self, words: &str) -> &mut Self {
        self.until(words, |screen| screen.contents().contains(words))
    }

    /// Waits until the terminal takes no more output, because nobody is reading it.
    fn fill(&mut self) -> &mut Self {
        let deadline = Instant::now() + WAIT_TIMEOUT;
        let no_wait = Timespec::default();
        while poll(&mut [PollFd::new(&self.pts, PollFlags::OUT)], Some(&no_wait)).unwrap() > 0 {
            assert!(Instant::now() < deadline, "the game never filled the terminal");
            thread::sleep(Duration::from_millis(20));
        }
        self
    }

    fn is_cooked(&self) -> bool {
        let cooked = LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG;
        tcgetattr(&self.pts).unwrap().local_modes.contains(cooked)
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.game), signal).unwrap();
        self
    }

    fn exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + WAIT_TIMEOUT;
        while self.game.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "the game is still running");
            thread::sleep(Duration::from_millis(20));
        }
        self.game.wait().unwrap()
    }

    fn is_given_back(&mut self) {
        self.until("normal screen", |screen| !screen.alternate_screen() && !screen.hide_cursor());
        assert!(self.exit().success());
        assert!(self.is_cooked());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.game.kill();
        let _ = self.game.wait();
    }
}

fn piped(args: &[impl AsRef<OsStr>]) -> Child {
    let mut command = Command::new(WHEELBOT);
    command.arg("play").args(args).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(args: &[impl AsRef<OsStr>], script: &[u8]) -> Output {
    let mut game = piped(args);
    // A game may end before its script does.
    let _ = game.stdin.take().unwrap().write_all(script);
    game.wait_with_output().unwrap()
}

fn transcript(args: &[impl AsRef<OsStr>], script: &[u8]) -> String {
    let Output { status, stdout, stderr } = run(args, script);
    assert!(status.success() && stderr.is_empty(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[test]
fn two_people_play_a_game_to_its_end_and_begin_another() {
    let (mut args, _folder) = short_game();
    args.extend(["--spin-time", "0.3"].map(String::from));
    let mut terminal = Terminal::open(&args, "");
    terminal.see("ann [1], bob [2]").press("2").see("bob: your answer?").press("top gun\r");
    terminal.see("bob: !spin or !solve").press("spin\r").see("a consonant for $500?");
    terminal.press("s\r").see("_ _ _ S S _ S").see("$2,000").see("Total $1,000");
    terminal.press("!solve\r").see("bob: your answer?").press("stop the presses\r");
    terminal.see("pick 3 consonants").press("h p c a\r").see("Guess as often").press("top hat\r");
    terminal.see("★  bob").see("to play again").press("newgame\r").see("ann [1], bob [2]");
    terminal.press("stop\r").see("to play again").press("q\r").is_given_back();
    terminal.see("Game over: it is stopped");
}

#[test]
fn the_terminal_is_given_back_however_the_game_is_left() {
    let (args, _folder) = short_game();
    for keys in ["quit\r", "half a li\x03", "\x04"] {
        let mut terminal = Terminal::open(&args, "");
        assert!(!terminal.see("Toss-up").is_cooked());
        terminal.press(keys).is_given_back();
    }
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        Terminal::open(&args, "").see("Toss-up").signal(signal).is_given_back();
    }
}

#[test]
fn a_signal_ends_the_game_even_if_the_terminal_has_stopped_reading() {
    let mut terminal =
        Terminal::open(&["--format", "quick", "--spin-time", "60"].map(String::from), "");
    terminal.see("Player: !spin").press("spin\r").see("spins the wheel");
    terminal.fill().signal(Signal::TERM).exit();
    assert!(terminal.is_cooked());
}

#[test]
fn the_screen_follows_a_resize_and_honours_no_color() {
    let (args, _folder) = short_game();
    let mut terminal = Terminal::open(&args, "1");
    terminal.see("ann [1], bob [2]").see(" _ _ _ ");
    for (rows, columns) in [(24, 80), (3, 50), (40, 130)] {
        terminal.emulator = vt100::Parser::new(rows, columns, 0);
        terminal.pty.resize(Size::new(rows, columns)).unwrap();
        terminal.until("prompt above the last row", |screen| {
            screen.rows(0, columns).nth(usize::from(rows) - 2).unwrap().contains("bob [2]")
        });
    }
    let screen = terminal.emulator.screen();
    for cell in (0..40).flat_map(|row| (0..130).filter_map(move |column| screen.cell(row, column)))
    {
        assert_eq!([cell.fgcolor(), cell.bgcolor()], [vt100::Color::Default; 2]);
    }
}

#[test]
fn a_script_written_ahead_plays_to_the_end_without_waiting() {
    let (mut args, _folder) = short_game();
    args.extend(["--spin-time", "86400"].map(String::from));
    let script =
        "\nsolve\n2\ntop gun\nspin\ns\nrscores\nsolve stop the presses\nhpca\ntop hat\nspin\n";
    let transcript = transcript(&args, script.as_bytes());
    let mut rest = transcript.as_str();
    for words in ["Who is that?", "bob solves it: TOP GUN", "bob> s\n", "bob $2,000", "bob wins"] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no {words} in:\n{transcript}")).1;
    }
    assert!(rest.ends_with("to play again\n") && !transcript.contains('\x1b'), "{transcript}");
}

#[test]
fn a_seed_repeats_a_whole_game_against_computers() {
    let script = "pass\nno\n".repeat(300);
    let game = |seed| transcript(&["--seed", seed], script.as_bytes());
    let first = game("7");
    assert!(first.contains("Chip (CPU) and Dot (CPU)") && first.contains("Game over"), "{first}");
    assert_eq!(first, game("7"));
    assert_ne!(first, game("8"));
}

#[test]
fn any_input_ends_cleanly() {
    for script in [&b""[..], b"spin", b"\xff\xfe\x1b[2J\r\n", &[b'x'; 50_000], b"pause\n"] {
        let transcript = transcript(&["--format", "quick", "--seed", "1"], script);
        assert!(transcript.ends_with("The game is left unfinished.\n"), "{transcript}");
        assert!(!transcript.contains('\x1b'));
    }
}

#[test]
fn the_web_board_shows_the_game() {
    let mut game = piped(&["--format", "quick", "--player", "annabel", "--web"]);
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    let link = lines.next().unwrap();
    let address = link.split_once("http://").unwrap().1.split_once('/').unwrap().0;
    assert!(lines.any(|line| line.contains("annabel: !spin")));

    let (mut browser, mut page) = (TcpStream::connect(address).unwrap(), String::new());
    write!(browser, "GET /api/games HTTP/1.0\r\n\r\n").unwrap();
    browser.read_to_string(&mut page).unwrap();
    drop(game.stdin.take());
    assert!(game.wait().unwrap().success());
    assert!(page.contains("annabel"), "{page}");
}

#[test]
fn a_bad_option_is_explained() {
    for (args, words) in [
        ("--player a --player b --player c --player d", "name at most 3"),
        ("--player ann --player Ann", "rename one"),
        ("--player a:b", "no colon"),
        ("--timer-scale 0", "above 0"),
        ("--spin-time nan", "from 0 to"),
        ("--format quik", "quick"),
        ("--theme missing.toml", "missing.toml"),
        ("--puzzles missing.csv", "missing.csv"),
    ] {
        let Output { status, stdout, stderr } = run(&args.split(' ').collect::<Vec<_>>(), b"");
        let stderr = String::from_utf8_lossy(&stderr);
        assert!(!status.success() && stdout.is_empty() && stderr.contains(words), "{stderr}");
    }
}
