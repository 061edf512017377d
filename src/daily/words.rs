//! Puts a try into words. Each move is answered with one line.

use super::{DailyRefusal, DailyView, Occasion, Unsolved};
use crate::game::{Ask, Call, Controller, Event, Money, MoveKind, Refusal, Seat, Verdict, Worth};
use crate::text::{BoardShape, Line, Look, Narrator, SeatName, Theme};

impl DailyView {
    /// What happened, the board and what to type next.
    pub fn line(&self, theme: &Theme, look: Look) -> Line {
        let board = (!self.is_over()).then(|| theme.board_line(&self.game.board, look));
        let is_board = board.is_some();
        let parts = [self.news(theme, look), board.unwrap_or_default(), self.prompt(theme)];
        let mut line = look.paint(Line::join(parts, &Line::plain(" ")));
        line.is_board = is_board;
        line
    }

    /// What the move did, or else how things stand.
    pub fn news(&self, theme: &Theme, look: Look) -> Line {
        let (narrator, lives) = (self.narrator(theme, look), usize::from(self.lives.left));
        let mut sentences = Vec::from_iter(self.unsolved.as_ref().map(|it| it.sentence(theme)));
        if self.is_new {
            sentences.push(match self.occasion {
                Occasion::Scored(day) => theme.daily_welcome(day, lives),
                Occasion::Past(day) => theme.daily_past(day, lives),
                Occasion::Practice => theme.daily_practice(lives),
            });
            if self.letter_bonus > Money::ZERO {
                sentences.push(theme.daily_hidden_pays(self.letter_bonus));
            }
        }
        for event in &self.events {
            match event {
                Event::Landed { strip, .. } => sentences.push(theme.landed_wedge(strip, look)),
                Event::Solved { .. } => {}
                _ => sentences.push(narrator.sentence(event)),
            }
        }
        let is_mistake = |event: &Event| {
            matches!(event, Event::Called { call: Call::Miss, .. } | Event::WrongAnswer { .. })
        };
        let is_recap = self.events.is_empty() && !self.is_new && !self.is_over();
        if is_recap || self.events.iter().any(is_mistake) {
            sentences.push(theme.lives_left(lives));
        }
        if self.is_over() {
            sentences.extend(self.result(&narrator));
        } else if self.is_late && is_recap {
            sentences.push(theme.daily_late());
        }
        theme.sentences(sentences)
    }

    fn result(&self, narrator: &Narrator) -> Vec<Line> {
        let theme = narrator.theme;
        let answer = self.answer.as_ref().map(|it| theme.answer(&it.solution()));
        let Worth { cash, hidden, for_letters, for_lives } = self.worth;
        match (self.score, answer) {
            (Some(score), Some(answer)) => vec![
                theme.solved(narrator.highlight(Seat::FIRST), answer, score),
                theme.daily_sum(cash, for_lives, for_letters, hidden),
                self.streak.map(|days| theme.daily_streak(days as usize)).unwrap_or_default(),
            ],
            (_, Some(answer)) => vec![theme.dropped(answer)],
            (_, None) => vec![theme.daily_failed(narrator.name(Seat::FIRST))],
        }
    }

    /// What may be typed now.
    pub fn prompt(&self, theme: &Theme) -> Line {
        let question = match self.game.ask() {
            None if !self.occasion.is_scored() => return Line::default(),
            None if self.is_late => return theme.daily_ready(),
            None => return theme.daily_again(),
            Some(Ask::Answer) => theme.ask_answer(),
            Some(&Ask::Consonant(Some(value))) => theme.ask_consonant(value),
            Some(_) => self.moves(theme),
        };
        theme.ask(Line::styled(&self.name, theme.seat_style(Seat::FIRST)), question)
    }

    fn moves(&self, theme: &Theme) -> Line {
        let mut moves = Vec::new();
        if self.game.may(Seat::FIRST, MoveKind::Spin) {
            moves.push(theme.daily_consonant());
        }
        if self.game.may(Seat::FIRST, MoveKind::Buy) {
            moves.push(match self.game.format.rules.vowel_price {
                Money::ZERO => theme.daily_free_vowel(),
                price => theme.daily_vowel(price),
            });
        }
        moves.push(theme.daily_solve(self.worth.total()));
        theme.one_of(moves)
    }

    pub fn letters_left(&self, theme: &Theme) -> Line {
        self.narrator(theme, Look::Plain).letters_left(&self.game)
    }

    /// How it went, giving nothing away. `None` until it is over.
    pub fn share(&self, theme: &Theme) -> Option<Line> {
        if !self.is_over() {
            return None;
        }
        let verdicts = self.verdicts.iter().map(|verdict| match verdict {
            Verdict::Hit => theme.share_hit(),
            Verdict::Miss => theme.share_miss(),
            Verdict::WrongAnswer => theme.share_wrong(),
        });
        let verdicts = Line::join(verdicts, &Line::default());
        let title = match self.occasion {
            Occasion::Scored(day) => theme.share_title(day),
            Occasion::Past(_) | Occasion::Practice => theme.share_practice(),
        };
        let (name, letters) = (Line::quiet(&self.name), self.game.board.letters());
        let seen_early = self.worth.hidden * 100 / letters.max(1);
        Some(match self.score {
            Some(score) => theme.share_solved(title, name, verdicts, score, seen_early),
            None => theme.share_failed(title, name, verdicts),
        })
    }

    fn narrator<'a>(&self, theme: &'a Theme, look: Look) -> Narrator<'a> {
        let seats = vec![SeatName { name: self.name.clone(), controller: Controller::Human }];
        Narrator { theme, look, shape: BoardShape::Line, seats }
    }
}

impl Unsolved {
    fn sentence(&self, theme: &Theme) -> Line {
        let answer = theme.answer(&self.puzzle.solution());
        if self.ran_out {
            theme.daily_ran_out(self.day, answer)
        } else {
            theme.daily_was(self.day, answer)
        }
    }
}

impl DailyRefusal {
    /// The reason alone, to follow the player's name.
    pub fn reason(&self, theme: &Theme) -> Line {
        match self {
            Self::Move(Refusal::NotPlaying, view) if view.occasion.is_scored() && !view.is_late => {
                theme.daily_tried()
            }
            Self::Move(Refusal::NotPlaying, _) | Self::NotBegun => theme.daily_not_begun(),
            Self::Move(Refusal::NotNow, view) if view.game.ask() == Some(&Ask::Turn) => {
                theme.daily_want(view.moves(theme))
            }
            Self::Move(refusal, view) => {
                view.narrator(theme, Look::Plain).reason(*refusal, &view.game)
            }
            Self::Stale => theme.daily_moved_on(),
            Self::RanOut(unsolved) => theme.daily_too_late(unsolved.sentence(theme)),
            Self::Tried => theme.daily_tried(),
            Self::NickTaken => theme.daily_nick_taken(),
            Self::NeedsNick => theme.daily_needs_nick(),
            Self::NoSuchDay => theme.daily_no_such_day(),
            Self::NotOffered => theme.not_offered(),
            Self::Unavailable => theme.daily_unavailable(),
        }
    }
}
