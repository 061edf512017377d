//! Turns a player's commands into moves of the game.

use super::plain::one_letter;
use super::{Answer, DONE, Request};
use crate::game::{Ask, Move, MoveKind, Refusal, Seat};
use crate::table::sitting::{Departure, Motion, Session, Sitting};
use crate::table::{Identity, Settings, Table};
use crate::text::{Command, Line};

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

pub(super) fn attempt(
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

pub(super) fn reason(session: &Session, refusal: Refusal, settings: &Settings) -> Line {
    session.narrator(settings).reason(refusal, session.view())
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
