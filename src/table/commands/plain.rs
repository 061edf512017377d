//! Lines that hold no command: a letter or an answer that was asked for, a slip, or chat.

use super::moves::{attempt, reason};
use super::{Answer, DONE, Request};
use crate::game::{Ask, Heading, Letter, Move, MoveKind, Refusal, Seat};
use crate::table::Table;
use crate::table::sitting::Session;
use crate::text::{Command, Line, Theme, Word};

impl Table {
    /// A line is a move only if its writer was asked for one like it.
    pub(super) fn chat(&mut self, request: &Request) -> Answer {
        let (settings, identity) = (&self.settings, &request.person().identity);
        let Some(session) = self.sitting.running_mut().filter(|s| s.pause().is_none()) else {
            return DONE;
        };
        let Some(seat) = session.seat_of(identity) else { return DONE };
        let text = request.argument;
        if text.is_empty() || session.state.solver.as_ref().is_some_and(|s| s != identity) {
            return DONE;
        }
        match plain_move(session, seat, text, &settings.theme)? {
            Some(play) => attempt(session, seat, identity, play, settings),
            None => hint(session, seat, text, &settings.theme).map_or(DONE, Err),
        }
    }

    /// It may be meant for another bot, so it is never a move, and only players are answered.
    pub(super) fn unknown_command(&self, request: &Request) -> Answer {
        let theme = &self.settings.theme;
        let Some(session) = self.sitting.running() else { return DONE };
        let Some(seat) = session.seat_of(&request.person().identity) else { return DONE };
        Err(if is_asked(session, seat) {
            reason(session, Refusal::NotNow, &self.settings)
        } else {
            theme.help_unknown()
        })
    }
}

fn is_asked(session: &Session, seat: Seat) -> bool {
    session.pause().is_none() && session.game.prompt().is_some_and(|p| p.seat == Some(seat))
}

/// `None` if the line is no move.
fn plain_move(
    session: &Session,
    seat: Seat,
    text: &str,
    theme: &Theme,
) -> Result<Option<Move>, Line> {
    let answer = || Move::Answer(text.to_owned());
    let Some(ask) = session.ask().filter(|_| is_asked(session, seat)) else { return Ok(None) };
    let is_pair = session.state.roster.team(seat).count() > 1;
    Ok(match ask {
        Ask::Turn | Ask::Consonant(_) | Ask::Vowel | Ask::FreePlayLetter | Ask::FinalSpinLetter => {
            one_letter(session, text).map(Move::Call)
        }
        Ask::Answer => match session.game.heading() {
            Heading::TossUp { .. } | Heading::TiebreakTossUp => {
                text.chars().nth(1).map(|_| answer())
            }
            Heading::FinalSpin { .. } if theme.command(text) == Some(Command::Pass) => {
                Some(Move::Pass)
            }
            // Both partners called a letter, and this one came second.
            Heading::FinalSpin { .. } if is_pair && one_letter(session, text).is_some() => None,
            _ => Some(answer()),
        },
        Ask::Question { .. } | Ask::BonusAnswer => Some(answer()),
        Ask::UseFreeSpin | Ask::UseWildCard(_) | Ask::FlipMystery { .. } => {
            match theme.meaning(text.trim_end_matches(['.', '!'])) {
                Some(Word::Yes) => Some(Move::Choose(true)),
                Some(Word::No) => Some(Move::Choose(false)),
                _ => None,
            }
        }
        Ask::BonusLetters { .. } => {
            let picks = letters(session, &without_conjunction(text, theme));
            Some(Move::Pick(picks.ok_or_else(|| theme.not_only_letters())?))
        }
        Ask::Buzz | Ask::Spinning | Ask::Intermission => None,
    })
}

/// Tells a player how to type the move that their line looks like. It goes by the public board
/// alone, so it cannot say whether an answer is right.
fn hint(session: &Session, seat: Seat, text: &str, theme: &Theme) -> Option<Line> {
    let may = |kind| session.game.allows(seat, kind).is_ok();
    let Some((command, argument)) = theme.parse_bare(text) else {
        let is_answer = may(MoveKind::Solve) && session.view().board.has_shape_of(text);
        return is_answer.then(|| theme.want_solve());
    };
    let kind = match (command, argument) {
        (Command::Spin, "") => MoveKind::Spin,
        (Command::Pass, "") => MoveKind::Pass,
        (Command::Buy, _) => MoveKind::Buy,
        (Command::WildCard, _) => MoveKind::WildCard,
        (Command::Solve, _) => MoveKind::Solve,
        _ => return None,
    };
    may(kind).then(|| theme.want_command(theme.typed(command)))
}

/// `C, D, M and A` picks four letters. Where the word for "and" is one letter, it is a pick.
fn without_conjunction(text: &str, theme: &Theme) -> String {
    let and = theme.list_and().as_str().trim().to_lowercase();
    let is_pick = |word: &&str| word.chars().count() == 1 || word.to_lowercase() != and;
    text.split_whitespace().filter(is_pick).collect()
}

fn letters(session: &Session, text: &str) -> Option<Vec<Letter>> {
    session.game.setup().format.alphabet.letters_in(text)
}

pub(super) fn one_letter(session: &Session, text: &str) -> Option<Letter> {
    match letters(session, text)?.as_slice() {
        &[letter] => Some(letter),
        _ => None,
    }
}
