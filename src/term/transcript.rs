//! The game line by line, for scripts and for terminals that cannot be drawn on.
//!
//! A line is taken only when somebody is asked for it, so a script can be written ahead. On a
//! stepped clock time passes only as this module lets it, and a script always plays the same game.

use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use ratatui::crossterm::style::{Color, ContentStyle, Stylize};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::client::Told;
use super::palette::{self, Palette};
use super::typing::{self, Intent};
use super::{Error, LocalClient};
use crate::game::{Ask, Seat};
use crate::table::Scene;
use crate::text::{Command, Line, Span};

/// How long to listen for a line before letting time pass.
const INPUT_TIMEOUT: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// So many lines use up a prompt's time, which ends a game fed with endless nonsense.
const LINES_PER_PROMPT: u32 = 200;
const MAX_LINE_BYTES: u64 = 1024;

pub async fn play(mut client: LocalClient) -> Result<(), Error> {
    match converse(&mut client).await {
        // The reader has seen enough, as `head` soon has.
        Err(Error::Io(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

async fn converse(client: &mut LocalClient) -> Result<(), Error> {
    let mut script = Script::from_stdin();
    client.arrive().await?;
    loop {
        for told in client.take_told() {
            match told {
                Told::Speech { lines, .. } => lines.iter().try_for_each(print)?,
                Told::Aside(line) => print(&line)?,
            }
        }
        let scene = client.scene()?;
        if typing::prompt(&scene).is_none() {
            return Ok(());
        }
        let wanted = Wanted::by(&scene, &client.names);
        let time_to_pass = match script.peek().await? {
            Next::Silence if wanted == Wanted::Nothing => Duration::MAX,
            Next::Silence => INPUT_TIMEOUT,
            Next::End if wanted == Wanted::Nothing => Duration::MAX,
            Next::End => break,
            Next::Line(typed) => match client.interpret(&typed)? {
                intent if !wanted.takes(&intent) => Duration::MAX,
                Intent::Quit => break,
                Intent::Nothing if wanted == Wanted::Buzz => {
                    script.next = None;
                    Duration::MAX
                }
                intent => {
                    script.next = None;
                    echo(&typed, &intent, client)?;
                    client.carry_out(intent).await?;
                    let countdown = client.scene()?.countdown;
                    countdown.map_or(Duration::ZERO, |clock| clock.length / LINES_PER_PROMPT)
                }
            },
        };
        client.advance(time_to_pass).await?;
        // A running clock cannot be hurried, and has to be waited for.
        if time_to_pass == Duration::MAX && Arc::ptr_eq(&scene, &client.scene()?) {
            sleep(POLL_INTERVAL).await;
        }
    }
    Ok(print(&client.theme.game_left())?)
}

/// What the table wants from the people.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Nothing,
    Buzz,
    Move,
}

impl Wanted {
    fn by(scene: &Scene, names: &[String]) -> Self {
        let to_move = typing::prompt(scene).filter(|prompt| prompt.ask != Ask::Spinning);
        if scene.pause.is_some()
            || to_move.and_then(|p| p.seat).is_some_and(|seat| seat.0 < names.len())
        {
            Self::Move
        } else if typing::buzzers(names, scene).is_empty() {
            Self::Nothing
        } else {
            Self::Buzz
        }
    }

    /// A move that is meant for a later turn waits for it, even through a toss-up.
    fn takes(self, intent: &Intent) -> bool {
        use Command::{About, Help, Letters, Puzzle, RoundScores, Scores, Stats, Top, Web, Wheel};
        use Command::{Buy, Pass, Spin, WildCard};
        match (self, intent) {
            (Self::Move, _) => true,
            (
                Self::Buzz,
                Intent::Command(_, Spin | Buy | WildCard | Pass, _) | Intent::Text(..),
            ) => false,
            (Self::Buzz, _) => true,
            (Self::Nothing, Intent::Command(_, command, _)) => matches!(
                command,
                Puzzle | Letters | Scores | RoundScores | Wheel | Stats | Top | Web | Help | About
            ),
            (Self::Nothing, _) => false,
        }
    }
}

enum Next {
    Line(String),
    Silence,
    End,
}

/// Standard input, with a look at the next line.
struct Script {
    lines: mpsc::Receiver<io::Result<String>>,
    next: Option<String>,
}

impl Script {
    fn from_stdin() -> Self {
        let (sender, lines) = mpsc::channel(64);
        std::thread::spawn(move || {
            let mut stdin = io::stdin().lock();
            while let Some(line) = read_line(&mut stdin).transpose()
                && sender.blocking_send(line).is_ok()
            {}
        });
        Self { lines, next: None }
    }

    async fn peek(&mut self) -> io::Result<Next> {
        if self.next.is_none() {
            let Ok(line) = timeout(INPUT_TIMEOUT, self.lines.recv()).await else {
                return Ok(Next::Silence);
            };
            self.next = line.transpose()?;
        }
        Ok(self.next.clone().map_or(Next::End, Next::Line))
    }
}

/// The start of the next line, whatever its length.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if !line.ends_with(b"\n") && line.len() as u64 == MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(Some(encoding_rs::UTF_8.decode(&line).0.trim().to_owned()))
}

/// Shows a line that no terminal has shown already.
fn echo(typed: &str, intent: &Intent, client: &LocalClient) -> io::Result<()> {
    let name = match *intent {
        _ if io::stdin().is_terminal() && io::stdout().is_terminal() => return Ok(()),
        Intent::Nothing => return Ok(()),
        Intent::Command(Seat(seat), ..) | Intent::Text(Seat(seat), _) => client.names.get(seat),
        _ => None,
    };
    print(&Line::plain(&format!("{}> {typed}", name.map_or("", String::as_str))))
}

pub(super) fn print(line: &Line) -> io::Result<()> {
    let text = if super::output_takes_styles() && Palette::detect() != Palette::Mono {
        line.spans().map(painted).collect()
    } else {
        line.to_string()
    };
    writeln!(io::stdout(), "{}", text.trim_end())
}

fn painted(Span { text, style }: Span) -> String {
    let colour = |colour| Color::AnsiValue(palette::index(colour));
    let colours = ContentStyle {
        foreground_color: style.fg.map(colour),
        background_color: style.bg.map(colour),
        ..ContentStyle::new()
    };
    if style.bold { colours.bold() } else { colours }.apply(text).to_string()
}
