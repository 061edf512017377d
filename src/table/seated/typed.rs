//! Turns what a player types into a move of the game, or into a reason why it is none.

use super::game::SeatedGame;
use super::play::Play;
use crate::game::{Ask, Heading, Letter, Move, MoveKind, Refusal, Seat};
use crate::table::{Identity, Settings};
use crate::text::{Command, Line, Theme, Word};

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

    pub fn command(&mut self, command: Command, argument: &str) -> Result<(), Line> {
        if self.game.is_paused() {
            return Err(self.theme().game_paused());
        }
        self.attempt(match command {
            Command::Spin => Move::Spin,
            Command::Buy => match self.letter_after(MoveKind::Buy, argument)? {
                Some(vowel) if self.play().ask() == Some(Ask::Vowel) => Move::Call(vowel),
                vowel => Move::Buy(vowel),
            },
            Command::WildCard => Move::WildCard(self.letter_after(MoveKind::WildCard, argument)?),
            Command::Solve => self.solve(argument),
            Command::Pass => Move::Pass,
            _ => return Err(self.reason(Refusal::NotNow)),
        })
    }

    /// A line with no command is a move only if its writer was asked for one like it.
    pub fn plain_line(&mut self, text: &str) -> Result<(), Line> {
        let is_partners = self.play().solver().is_some_and(|s| s.person.identity != *self.who);
        if self.game.is_paused() || text.is_empty() || is_partners {
            return Ok(());
        }
        match self.plain_move(text)? {
            Some(play) => self.attempt(play),
            None => self.hint(text).map_or(Ok(()), Err),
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

    fn attempt(&mut self, play: Move) -> Result<(), Line> {
        self.game.make_move(self.seat, Some(self.who), play).map_err(|refusal| self.reason(refusal))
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
        Ok(match ask {
            Ask::Turn
            | Ask::Consonant(_)
            | Ask::Vowel
            | Ask::FreePlayLetter
            | Ask::FinalSpinLetter => self.one_letter(text).map(Move::Call),
            Ask::Answer => match self.play().game().heading() {
                Heading::TossUp { .. } | Heading::TiebreakTossUp => {
                    text.chars().nth(1).map(|_| answer())
                }
                Heading::FinalSpin { .. } if theme.command(text) == Some(Command::Pass) => {
                    Some(Move::Pass)
                }
                // Both partners called a letter, and this one came second.
                Heading::FinalSpin { .. } if is_pair && self.one_letter(text).is_some() => None,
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
                let picks = self.letters(&without_conjunction(text, theme));
                Some(Move::Pick(picks.ok_or_else(|| theme.not_only_letters())?))
            }
            Ask::Buzz | Ask::Spinning | Ask::Intermission => None,
        })
    }

    /// Tells a player how to type the move that their line looks like. It goes by the public board
    /// alone, so it cannot say whether an answer is right.
    fn hint(&self, text: &str) -> Option<Line> {
        let theme = self.theme();
        let Some((command, argument)) = theme.parse_bare(text) else {
            let is_answer =
                self.allows(MoveKind::Solve).is_ok() && self.play().view().board.has_shape_of(text);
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
        self.allows(kind).ok().map(|()| theme.want_command(theme.typed(command)))
    }

    fn letters(&self, text: &str) -> Option<Vec<Letter>> {
        self.play().format().alphabet.letters_in(text)
    }

    fn one_letter(&self, text: &str) -> Option<Letter> {
        match self.letters(text)?.as_slice() {
            &[letter] => Some(letter),
            _ => None,
        }
    }
}

/// `C, D, M and A` picks four letters. Where the word for "and" is one letter, it is a pick.
fn without_conjunction(text: &str, theme: &Theme) -> String {
    let and = theme.list_and().as_str().trim().to_lowercase();
    let is_pick = |word: &&str| word.chars().count() == 1 || word.to_lowercase() != and;
    text.split_whitespace().filter(is_pick).collect()
}
