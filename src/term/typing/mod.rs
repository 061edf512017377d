//! What a typed line means, and whose it is, when people share a keyboard and drop the prefix.

#[cfg(test)]
mod tests;

use crate::game::{Ask, MoveKind, Prompt, Seat, View};
use crate::table::Scene;
use crate::text::{Command, Theme, Word, normalise};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Nothing,
    Quit,
    /// With the name of a format, or nothing.
    NewGame(String),
    Command(Seat, Command, String),
    /// A letter, a choice or an answer.
    Text(Seat, String),
    /// People in one room have agreed already, so one line votes for them all.
    Vote(Vec<Seat>, Command),
    /// It matters who typed this, and it could be anyone.
    Unsigned(String),
}

/// `names` are those of the people, who hold the first seats.
pub fn interpret(typed: &str, names: &[String], scene: &Scene) -> Intent {
    let theme = &scene.theme;
    let typed = normalise(typed);
    let (signer, typed) = signed(&typed, names);
    if typed.is_empty() {
        return Intent::Nothing;
    }
    if let Ok(key) = typed.parse()
        && let Some(seat) = buzzer(key, names, scene)
    {
        return Intent::Command(seat, Command::Solve, String::new());
    }
    let bare = match typed.strip_prefix(theme.prefix()) {
        Some(rest) if !theme.prefix().is_empty() => Some(rest),
        _ if scene.view.as_ref().is_some_and(|view| is_reply(typed, view, theme)) => None,
        _ => Some(typed),
    };
    if bare.is_some_and(|bare| quit_words(theme).contains(&bare.to_lowercase())) {
        return Intent::Quit;
    }
    // "stop and smell the roses" must not stop the game.
    let command = theme.parse(typed).filter(|_| bare.is_some()).or_else(|| {
        let parsed = theme.parse_bare(bare?);
        parsed.filter(|&(command, argument)| argument.is_empty() || command.takes_argument())
    });

    let playing = people_playing(names, scene);
    let asked = prompt(scene).and_then(|prompt| prompt.seat).filter(|seat| playing.contains(seat));
    let known = signer.or(asked);
    let anyone = known.or(playing.first().copied()).unwrap_or_default();
    let Some((command, argument)) = command else { return Intent::Text(anyone, typed.to_owned()) };
    let candidates = match command {
        Command::NewGame => return Intent::NewGame(without_teams(argument, theme)),
        Command::NoTimer | Command::Audience if !playing.is_empty() => {
            return Intent::Vote(playing, command);
        }
        Command::Solve => buzzers(names, scene),
        Command::Resign => playing,
        _ => Vec::new(),
    };
    match (known, candidates.as_slice()) {
        (None, [_, _, ..]) => Intent::Unsigned(typed.to_owned()),
        (None, &[only]) => Intent::Command(only, command, argument.to_owned()),
        _ => Intent::Command(anyone, command, argument.to_owned()),
    }
}

pub fn prompt(scene: &Scene) -> Option<&Prompt> {
    scene.view.as_ref()?.prompt.as_ref()
}

/// The people who may buzz in just now.
pub fn buzzers(names: &[String], scene: &Scene) -> Vec<Seat> {
    let filling = scene.pause.is_none() && scene.ask() == Some(&Ask::Buzz);
    let may = |seat| scene.view.as_ref().is_some_and(|view| view.may(seat, MoveKind::Solve));
    (0..names.len()).map(Seat).filter(|&seat| filling && may(seat)).collect()
}

/// A seat's number.
pub fn buzzer_key(seat: Seat) -> char {
    char::from_digit(seat.0 as u32 + 1, 10).unwrap_or('0')
}

/// Whose buzzer a key is, while a toss-up fills. A person playing alone has the space bar too.
pub fn buzzer(key: char, names: &[String], scene: &Scene) -> Option<Seat> {
    prompt(scene).filter(|prompt| prompt.ask == Ask::Buzz)?;
    (0..names.len())
        .map(Seat)
        .find(|&seat| key == buzzer_key(seat) || key == ' ' && names.len() == 1)
}

/// In lower case. The first is the one to show.
pub fn quit_words(theme: &Theme) -> Vec<String> {
    theme.quit_words().to_string().split(',').map(|word| word.trim().to_lowercase()).collect()
}

/// Splits `ann: resign` into Ann's seat and the rest.
fn signed<'a>(typed: &'a str, names: &[String]) -> (Option<Seat>, &'a str) {
    let signature = typed.split_once(':').and_then(|(name, rest)| {
        let seat = names.iter().position(|known| known.to_lowercase() == name.to_lowercase())?;
        Some((Some(Seat(seat)), rest.trim()))
    });
    signature.unwrap_or((None, typed))
}

fn people_playing(names: &[String], scene: &Scene) -> Vec<Seat> {
    let seats = scene.view.iter().filter(|view| view.outcome.is_none()).flat_map(|v| &v.seats);
    seats.take(names.len()).filter(|seat| !seat.contestant.out).map(|seat| seat.seat).collect()
}

/// Whether a line answers the prompt, even though it may begin with a command's word.
fn is_reply(typed: &str, view: &View, theme: &Theme) -> bool {
    let Some(prompt) = &view.prompt else { return false };
    let letters = typed.chars().filter(|c| c.is_alphabetic()).count();
    let command = theme.parse_bare(typed);
    let solves = matches!(command, Some((Command::Solve, answer)) if !answer.is_empty());
    match prompt.ask {
        Ask::Answer | Ask::BonusAnswer => {
            view.board.has_shape_of(typed) || !solves && typed.split_whitespace().count() > 1
        }
        Ask::Question { .. } => !solves,
        Ask::BonusLetters { consonants, vowels } => {
            letters <= consonants + vowels && !matches!(command, Some((Command::Help, _)))
        }
        // A letter typed out of turn is a slip, and never a reason to quit.
        _ => typed.chars().count() == 1 && command.is_none(),
    }
}

/// Everyone here has a seat and a buzzer of their own.
fn without_teams(argument: &str, theme: &Theme) -> String {
    let words = argument.split_whitespace().filter(|word| theme.meaning(word) != Some(Word::Teams));
    words.collect::<Vec<_>>().join(" ")
}
