//! Turns what a player types into a move, or into the reason why it is none.

use super::Act;
use super::letters::{letters_in, mentions_letter, one_letter};
use crate::game::{Ask, Game, Heading, Letter, Move, MoveKind, Refusal, Seat, View};
use crate::text::{Addressee, Command, Line, Narrator, Theme, Word, has_words, undecorated};

/// One player's view of a game that is not paused. It changes nothing.
pub(super) struct MoveReader<'a> {
    pub game: &'a Game,
    pub view: &'a View,
    pub narrator: Narrator<'a>,
    pub seat: Seat,
    pub has_partner: bool,
    /// Whether the player can have read the present prompt.
    pub is_prompt_delivered: bool,
}

impl MoveReader<'_> {
    pub fn command(&self, command: Command, argument: &str) -> Result<Move, Line> {
        let argument = if has_words(argument) { argument } else { "" };
        Ok(match command {
            Command::Spin => Move::Spin,
            Command::Buy => match self.letter_after(MoveKind::Buy, argument)? {
                Some(vowel)
                    if self.ask() == Some(&Ask::Vowel)
                        && self.view.format.alphabet.is_vowel(vowel) =>
                {
                    Move::Call(vowel)
                }
                vowel => Move::Buy(vowel),
            },
            Command::WildCard => Move::WildCard(self.letter_after(MoveKind::WildCard, argument)?),
            Command::Solve => self.solve(argument),
            Command::Pass => Move::Pass,
            _ => return Err(self.reason(Refusal::NotNow)),
        })
    }

    pub fn act(&self, act: &Act) -> Result<Move, Line> {
        let alphabet = &self.view.format.alphabet;
        Ok(match act.to_move(alphabet).ok_or_else(|| self.theme().not_a_letter())? {
            Move::Answer(answer) => self.solve(&answer),
            Move::Call(letter) if self.allows(MoveKind::Pick).is_ok() => Move::Pick(vec![letter]),
            Move::Call(letter)
                if alphabet.is_vowel(letter)
                    && self.ask() != Some(&Ask::Vowel)
                    && self.allows(MoveKind::Buy).is_ok() =>
            {
                Move::Buy(Some(letter))
            }
            play => play,
        })
    }

    /// A line with no command is a move only if its writer was asked for one like it.
    pub fn plain_line(&self, text: &str, to: Addressee) -> Result<Option<Move>, Line> {
        // An answer may begin with what is also somebody's nick.
        if !has_words(text) || to == Addressee::Other && !self.game.is_answer(text) {
            return Ok(None);
        }
        match self.plain_move(text)? {
            None if to != Addressee::Other => self.hint(text, to).map_or(Ok(None), Err),
            play => Ok(play),
        }
    }

    /// It may be meant for another bot, so it is never a move.
    pub fn unknown_command(&self) -> Line {
        if self.ask().is_some() {
            self.reason(Refusal::NotNow)
        } else {
            self.theme().help_unknown()
        }
    }

    pub fn reason(&self, refusal: Refusal) -> Line {
        self.narrator.reason(refusal, self.view)
    }

    fn theme(&self) -> &Theme {
        self.narrator.theme
    }

    fn allows(&self, kind: MoveKind) -> Result<(), Refusal> {
        self.game.allows(self.seat, kind)
    }

    /// What this player is asked, if anything.
    fn ask(&self) -> Option<&Ask> {
        self.view.ask().filter(|_| self.view.turn() == Some(self.seat))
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
        } else if !self.is_prompt_delivered && self.allows(MoveKind::AnswerBeforeCall).is_ok() {
            Move::AnswerBeforeCall(answer.to_owned())
        } else {
            Move::Answer(answer.to_owned())
        }
    }

    /// `None` if the line is no move.
    fn plain_move(&self, text: &str) -> Result<Option<Move>, Line> {
        let theme = self.theme();
        let answer = || Move::Answer(text.to_owned());
        let Some(ask) = self.ask() else { return Ok(None) };
        let word = theme.meaning(undecorated(text));
        Ok(match ask {
            Ask::Vowel
                if matches!(word, Some(Word::Cancel | Word::No))
                    && self.one_letter(text).is_none() =>
            {
                let moves = self.narrator.moves(self.view, self.seat);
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
            Ask::Answer => match self.game.heading() {
                Heading::TossUp { .. } | Heading::TiebreakTossUp => {
                    undecorated(text).chars().nth(1).map(|_| answer())
                }
                Heading::FinalSpin { .. }
                    if theme.command(undecorated(text)) == Some(Command::Pass) =>
                {
                    Some(Move::Pass)
                }
                // Both partners called a letter, and this one came second.
                Heading::FinalSpin { .. }
                    if self.has_partner && self.one_letter(text).is_some() =>
                {
                    None
                }
                _ => Some(answer()),
            },
            Ask::Question { .. } | Ask::BonusAnswer => Some(answer()),
            Ask::UseFreeSpin | Ask::UseWildCard(_) | Ask::FlipMystery { .. } => match word {
                Some(Word::Yes) => Some(Move::Choose(true)),
                Some(Word::No) => Some(Move::Choose(false)),
                _ => None,
            },
            Ask::BonusLetters { .. } => {
                let picks = letters_in(text, &self.view.format.alphabet, theme);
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
        let as_answer =
            || self.view.board.has_shape_of(text).then(|| (MoveKind::Answer, theme.want_solve()));
        let meant = as_command.or_else(as_answer).map(|(kind, hint)| (self.allows(kind), hint));
        match meant {
            Some((Ok(()), hint)) => Some(hint),
            Some((Err(refusal @ (Refusal::LockedOutWrong | Refusal::LockedOutLate)), _)) => {
                Some(self.reason(refusal))
            }
            Some((Err(refusal), _)) => self.ask().is_some().then(|| self.reason(refusal)),
            None if self.ask().is_none() => None,
            None => {
                let starts_with_choice = self.allows(MoveKind::Choose).is_ok()
                    && text.split([' ', ',']).next().is_some_and(|word| {
                        matches!(theme.meaning(undecorated(word)), Some(Word::Yes | Word::No))
                    });
                let looks_like_move = to == Addressee::Bot
                    || starts_with_choice
                    || mentions_letter(text, self.theme());
                looks_like_move.then(|| self.reason(Refusal::NotNow))
            }
        }
    }

    pub fn one_letter(&self, text: &str) -> Option<Letter> {
        one_letter(text, &self.view.format.alphabet)
    }
}
