//! Turns a player's commands and plain lines into moves of the game.

use super::{Answer, DONE, Request};
use crate::game::{Ask, Heading, Letter, Move, MoveKind, Refusal, Seat};
use crate::table::sitting::{Departure, Motion, Session, Sitting};
use crate::table::{Identity, Settings, Table};
use crate::text::{Command, Line, Theme, Word};

impl Table {
    pub(super) fn make_move(&mut self, command: Command, request: &Request) -> Answer {
        let seat = self.seat_of(request)?;
        let (settings, Some(session)) = (&self.settings, self.sitting.running_mut()) else {
            return DONE;
        };
        if session.pause().is_some() {
            return Err(settings.theme.game_paused());
        }
        let letter_for = |kind| match request.argument {
            "" => Ok(None),
            argument => one_letter(session, argument).map(Some).ok_or_else(|| {
                let refusal = session.game.allows(seat, kind).err();
                refusal
                    .map_or_else(|| settings.theme.not_a_letter(), |r| reason(session, r, settings))
            }),
        };
        let play = match command {
            Command::Spin => Move::Spin,
            Command::Buy => match letter_for(MoveKind::Buy)? {
                Some(vowel) if session.ask() == Some(Ask::Vowel) => Move::Call(vowel),
                vowel => Move::Buy(vowel),
            },
            Command::WildCard => Move::WildCard(letter_for(MoveKind::WildCard)?),
            Command::Solve => solve(session, seat, request.argument),
            _ => Move::Pass,
        };
        attempt(session, seat, &request.person().identity, play, settings)
    }

    /// A line that is no command. It is a move only if its writer was asked for one like it.
    pub(super) fn chat(&mut self, request: &Request) -> Answer {
        let (settings, identity) = (&self.settings, &request.person().identity);
        let Some(session) = self.sitting.running_mut().filter(|s| s.pause().is_none()) else {
            return DONE;
        };
        let asked = session.game.prompt().and_then(|prompt| prompt.seat);
        let Some(seat) = session.seat_of(identity).filter(|&seat| Some(seat) == asked) else {
            return DONE;
        };
        if request.argument.is_empty()
            || session.state.solver.as_ref().is_some_and(|s| s != identity)
        {
            return DONE;
        }
        match plain_move(session, request.argument, &settings.theme)? {
            Some(play) => attempt(session, seat, identity, play, settings),
            None => DONE,
        }
    }

    pub(super) fn resign(&mut self, request: &Request) -> Answer {
        if let Sitting::Lobby(_) = self.sitting {
            return self.unjoin(request);
        }
        self.seat_of(request)?;
        if let Some(session) = self.sitting.running_mut() {
            session.withdraw(&request.person().identity, Departure::Resigned, &self.settings);
        }
        DONE
    }

    pub(super) fn vote(&mut self, motion: Motion, request: &Request) -> Answer {
        self.seat_of(request)?;
        let session = self.sitting.running_mut();
        let is_new = session.is_some_and(|s| s.vote(motion, request.person(), &self.settings));
        if is_new { DONE } else { Err(self.settings.theme.already_voted()) }
    }

    fn seat_of(&self, request: &Request) -> Result<Seat, Line> {
        let session = self.sitting.running().ok_or_else(|| self.why_no_game())?;
        session.seat_of(&request.person().identity).ok_or_else(|| self.settings.theme.not_playing())
    }
}

fn attempt(
    session: &mut Session,
    seat: Seat,
    by: &Identity,
    play: Move,
    settings: &Settings,
) -> Answer {
    let asks_for_time = play == Move::Solve;
    session.play(seat, play).map_err(|refusal| reason(session, refusal, settings))?;
    if asks_for_time {
        session.state.solver = Some(by.clone());
    }
    DONE
}

fn reason(session: &Session, refusal: Refusal, settings: &Settings) -> Line {
    session.narrator(settings).reason(refusal, &session.game.view())
}

fn solve(session: &Session, seat: Seat, answer: &str) -> Move {
    let call_is_undelivered = session.countdown().is_none();
    if answer.is_empty() {
        Move::Solve
    } else if call_is_undelivered && session.game.allows(seat, MoveKind::AnswerBeforeCall).is_ok() {
        Move::AnswerBeforeCall(answer.to_owned())
    } else {
        Move::Answer(answer.to_owned())
    }
}

/// What a plain line means from the player who was asked; `None` if it is chat.
fn plain_move(session: &Session, text: &str, theme: &Theme) -> Result<Option<Move>, Line> {
    let answer = || Move::Answer(text.to_owned());
    let Some(ask) = session.ask() else { return Ok(None) };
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
            Some(Move::Pick(letters(session, text).ok_or_else(|| theme.not_only_letters())?))
        }
        Ask::Buzz | Ask::Spinning | Ask::Intermission => None,
    })
}

fn letters(session: &Session, text: &str) -> Option<Vec<Letter>> {
    session.game.setup().format.alphabet.letters_in(text)
}

fn one_letter(session: &Session, text: &str) -> Option<Letter> {
    match letters(session, text)?.as_slice() {
        &[letter] => Some(letter),
        _ => None,
    }
}
