//! Turns what a player types into a move of the game, or into a reason why it is none.

use super::game::SeatedGame;
use super::play::Play;
use crate::game::{Ask, Heading, Letter, Move, MoveKind, Refusal, Seat};
use crate::table::context::Context;
use crate::table::guess::{self, letters_in, one_letter};
use crate::table::{Identity, Settings};
use crate::text::{Addressee, Command, Line, Theme, Word, has_words, undecorated};

/// One player, and their game.
pub struct Turn<'a> {
    game: &'a mut SeatedGame,
    who: &'a Identity,
    seat: Seat,
    settings: &'a Settings,
}

impl<'a> Turn<'a> {
    /// `None` unless the person is still in the game.
    pub fn of(game: &'a mut SeatedGame, who: &'a Identity, settings: &'a Settings) -> Option<Self> {
        let seat = game.play().player(who)?.seat;
        Some(Self { game, who, seat, settings })
    }

    pub fn command(
        &mut self,
        command: Command,
        argument: &str,
        cx: &mut Context,
    ) -> Result<(), Line> {
        if self.game.is_paused() {
            return Err(self.theme().game_paused());
        }
        let argument = if has_words(argument) { argument } else { "" };
        let play = match command {
            Command::Spin => Move::Spin,
            Command::Buy => match self.letter_after(MoveKind::Buy, argument)? {
                Some(vowel)
                    if self.play().ask() == Some(Ask::Vowel)
                        && self.play().format().alphabet.is_vowel(vowel) =>
                {
                    Move::Call(vowel)
                }
                vowel => Move::Buy(vowel),
            },
            Command::WildCard => Move::WildCard(self.letter_after(MoveKind::WildCard, argument)?),
            Command::Solve => self.solve(argument),
            Command::Pass => Move::Pass,
            _ => return Err(self.reason(Refusal::NotNow)),
        };
        self.attempt(play, cx)?;
        if let (Command::Spin, Some(letter)) = (command, self.one_letter(argument)) {
            self.game.queue_call(self.who, letter);
        }
        Ok(())
    }

    /// A line with no command is a move only if its writer was asked for one like it.
    pub fn plain_line(&mut self, text: &str, to: Addressee, cx: &mut Context) -> Result<(), Line> {
        let is_partners = self.play().solver().is_some_and(|s| s.person.identity != *self.who);
        // An answer may begin with what is also somebody's nick.
        let is_chat = to == Addressee::Other && !self.play().game().is_answer(text);
        if self.game.is_paused() || !has_words(text) || is_partners || is_chat {
            return Ok(());
        }
        match self.plain_move(text)? {
            Some(play) => self.attempt(play, cx),
            None if to == Addressee::Other => Ok(()),
            None => self.hint(text, to).map_or(Ok(()), Err),
        }
    }

    /// It may be meant for another bot, so it is never a move.
    pub fn unknown_command(&self) -> Line {
        if self.is_asked() { self.reason(Refusal::NotNow) } else { self.theme().help_unknown() }
    }

    fn play(&self) -> &Play {
        self.game.play()
    }

    fn theme(&self) -> &'a Theme {
        &self.settings.theme
    }

    fn attempt(&mut self, play: Move, cx: &mut Context) -> Result<(), Line> {
        self.game
            .make_move(self.seat, Some(self.who), play, cx)
            .map_err(|refusal| self.reason(refusal))
    }

    fn reason(&self, refusal: Refusal) -> Line {
        self.play().roster().narrator(self.settings).reason(refusal, self.play().view())
    }

    fn allows(&self, kind: MoveKind) -> Result<(), Refusal> {
        self.play().game().allows(self.seat, kind)
    }

    fn is_asked(&self) -> bool {
        let prompt = self.play().game().prompt();
        !self.game.is_paused() && prompt.is_some_and(|prompt| prompt.seat == Some(self.seat))
    }

    fn letter_after(&self, kind: MoveKind, argument: &str) -> Result<Option<Letter>, Line> {
        match (argument, self.one_letter(argument), self.allows(kind)) {
            ("", ..) => Ok(None),
            (_, Some(letter), _) => Ok(Some(letter)),
            (_, None, Ok(())) => Err(self.theme().not_a_letter()),
            (_, None, Err(refusal)) => Err(self.reason(refusal)),
        }
    }

    fn solve(&self, answer: &str) -> Move {
        if answer.is_empty() {
            Move::Solve
        } else if !self.game.is_prompt_delivered()
            && self.allows(MoveKind::AnswerBeforeCall).is_ok()
        {
            Move::AnswerBeforeCall(answer.to_owned())
        } else {
            Move::Answer(answer.to_owned())
        }
    }

    /// `None` if the line is no move.
    fn plain_move(&self, text: &str) -> Result<Option<Move>, Line> {
        let theme = self.theme();
        let answer = || Move::Answer(text.to_owned());
        let Some(ask) = self.play().ask().filter(|_| self.is_asked()) else { return Ok(None) };
        let is_pair = self.play().roster().team(self.seat).count() > 1;
        let word = theme.meaning(undecorated(text));
        Ok(match ask {
            Ask::Vowel
                if matches!(word, Some(Word::Cancel | Word::No))
                    && self.one_letter(text).is_none() =>
            {
                let narrator = self.play().roster().narrator(self.settings);
                let moves = narrator.moves(self.play().view(), self.seat);
                return Err(if moves.is_empty() {
                    theme.want_letter()
                } else {
                    theme.nothing_bought(moves)
                });
            }
            Ask::Turn
            | Ask::Consonant(_)
            | Ask::Vowel
            | Ask::FreePlayLetter
            | Ask::FinalSpinLetter => self.one_letter(text).map(Move::Call),
            Ask::Answer => match self.play().game().heading() {
                Heading::TossUp { .. } | Heading::TiebreakTossUp => {
                    undecorated(text).chars().nth(1).map(|_| answer())
                }
                Heading::FinalSpin { .. }
                    if theme.command(undecorated(text)) == Some(Command::Pass) =>
                {
                    Some(Move::Pass)
                }
                // Both partners called a letter, and this one came second.
                Heading::FinalSpin { .. } if is_pair && self.one_letter(text).is_some() => None,
                _ => Some(answer()),
            },
            Ask::Question { .. } | Ask::BonusAnswer => Some(answer()),
            Ask::UseFreeSpin | Ask::UseWildCard(_) | Ask::FlipMystery { .. } => match word {
                Some(Word::Yes) => Some(Move::Choose(true)),
                Some(Word::No) => Some(Move::Choose(false)),
                _ => None,
            },
            Ask::BonusLetters { .. } => {
                let picks = letters_in(text, &self.play().format().alphabet, theme);
                Some(Move::Pick(picks.ok_or_else(|| theme.not_only_letters())?))
            }
            Ask::Buzz | Ask::Spinning | Ask::Intermission => None,
        })
    }

    /// Tells a player how to type the move that their line looks like. It goes by the public board
    /// alone, so it cannot say whether an answer is right.
    fn hint(&self, text: &str, to: Addressee) -> Option<Line> {
        let theme = self.theme();
        let as_command = theme.parse_bare(text).and_then(|(command, argument)| {
            let is_short = argument.is_empty() || self.one_letter(argument).is_some();
            let kind = match command {
                Command::Spin if is_short => MoveKind::Spin,
                Command::Pass if is_short => MoveKind::Pass,
                Command::Buy if is_short => MoveKind::Buy,
                Command::WildCard if is_short => MoveKind::WildCard,
                Command::Solve => MoveKind::Solve,
                _ => return None,
            };
            Some((kind, theme.want_command(theme.typed(command))))
        });
        let as_answer = || {
            self.play()
                .view()
                .board
                .has_shape_of(text)
                .then(|| (MoveKind::Answer, theme.want_solve()))
        };
        let meant = as_command.or_else(as_answer).map(|(kind, hint)| (self.allows(kind), hint));
        match meant {
            Some((Ok(()), hint)) => Some(hint),
            Some((Err(refusal @ (Refusal::LockedOutWrong | Refusal::LockedOutLate)), _)) => {
                Some(self.reason(refusal))
            }
            Some((Err(refusal), _)) => self.is_asked().then(|| self.reason(refusal)),
            None if !self.is_asked() => None,
            None => {
                let starts_with_choice = self.allows(MoveKind::Choose).is_ok()
                    && text.split([' ', ',']).next().is_some_and(|word| {
                        matches!(theme.meaning(undecorated(word)), Some(Word::Yes | Word::No))
                    });
                let looks_like_move =
                    to == Addressee::Bot || starts_with_choice || guess::mentions_letter(text);
                looks_like_move.then(|| self.reason(Refusal::NotNow))
            }
        }
    }

    fn one_letter(&self, text: &str) -> Option<Letter> {
        one_letter(text, &self.play().format().alphabet)
    }
}
