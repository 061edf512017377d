//! Turns events into as few lines as will do: a board, and one line of sentences below it.

use super::messages::Fill;
use super::{Brief, Line, Look, Narrator, Style, Text};
use crate::game::{
    Ask, BoardView, Call, Event, Heading, Money, Outcome, Seat, Strip, Token, Unsolved, View,
};

pub struct Script<'a> {
    narrator: &'a Narrator<'a>,
    lines: Vec<Line>,
    /// The latest board, which goes above the sentences that are not yet in `lines`.
    board: Vec<Line>,
    sentences: Vec<Line>,
    /// Every sentence, for a screen that draws its own board and wheel.
    news: Vec<Line>,
    /// The sentences and the last board of the one-line form.
    brief_news: Vec<Line>,
    brief_board: Option<Line>,
    introduced: bool,
    scores_told: bool,
}

impl<'a> Script<'a> {
    pub fn new(narrator: &'a Narrator<'a>) -> Self {
        Self {
            narrator,
            lines: Vec::new(),
            board: Vec::new(),
            sentences: Vec::new(),
            news: Vec::new(),
            brief_news: Vec::new(),
            brief_board: None,
            introduced: false,
            scores_told: false,
        }
    }

    pub fn say(&mut self, sentence: Line) {
        self.news.push(sentence.clone());
        self.say_aside(sentence);
    }

    /// A sentence that a screen shows in a place of its own, so it is no news.
    pub fn say_aside(&mut self, sentence: Line) {
        self.brief_news.push(sentence.clone());
        self.sentences.push(sentence);
    }

    fn show(&mut self, board: &BoardView) {
        self.board = self.narrator.board(board);
        self.brief_board = Some(self.narrator.theme.board_line(board, self.narrator.look));
    }

    pub fn tell(&mut self, event: &Event) {
        let narrator = self.narrator;
        match event {
            Event::PuzzleBegan { heading, board } => {
                self.introduce(*heading);
                self.show(board);
            }
            Event::BoardChanged(board) => self.show(board),
            Event::Landed { seat, strip } => {
                if narrator.is_computer(*seat) {
                    self.say_aside(narrator.theme.computer_spins(narrator.name(*seat)));
                }
                self.draw(strip);
            }
            Event::FinalSpinValue { strip, .. } => self.draw(strip),
            Event::Solved { .. } | Event::Unsolved { .. } => {
                self.brief_board = Some(Line::default())
            }
            Event::TurnEnded(_) => {
                self.scores_told = true;
                return self.say_aside(narrator.sentence(event));
            }
            Event::Totals(_) => {
                self.say_aside(narrator.sentence(event));
                return self.end_line();
            }
            Event::Over(Outcome::Finished { totals, .. }) => {
                self.say_aside(narrator.theme.totals(narrator.scores(totals)));
                self.end_line();
            }
            _ => {}
        }
        self.say(narrator.sentence(event));
    }

    fn draw(&mut self, strip: &Strip) {
        self.sentences.push(self.narrator.theme.landing(strip, self.narrator.look));
        self.news.push(self.narrator.theme.landing(strip, Look::Plain));
        self.brief_news.push(self.narrator.theme.landed_wedge(strip, self.narrator.look));
    }

    /// Says where a game stands, for players who have been away from it.
    pub fn recap(&mut self, view: &View) {
        let narrator = self.narrator;
        let puzzle_is_up =
            !matches!(view.ask(), None | Some(Ask::Intermission | Ask::Question { .. }));
        if puzzle_is_up {
            self.say_aside(narrator.totals(view));
            if view.is_staking() && !self.scores_told {
                self.say_aside(narrator.round_scores(view));
                self.scores_told = true;
            }
            if !self.introduced {
                self.introduce(view.heading);
            }
            self.show(&view.board);
        }
    }

    fn introduce(&mut self, heading: Heading) {
        self.introduced = true;
        self.say(self.narrator.introduction(heading));
        // A toss-up's board goes last, where it will be redrawn as it fills.
        if matches!(heading, Heading::TossUp { .. } | Heading::TiebreakTossUp) {
            self.board.clear();
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        let sentences = self.narrator.theme.sentences(self.sentences.drain(..));
        self.lines.append(&mut self.board);
        self.lines.extend(Some(sentences).filter(|line| !line.is_empty()));
    }

    /// Whether the same player goes on, with no new puzzle or turn told so far.
    pub fn is_mid_turn(&self) -> bool {
        !self.scores_told && !self.introduced
    }

    /// Ends with the prompt, if a new one is to be put. An empty one asks nobody.
    pub fn finish(mut self, prompt: Option<Line>) -> Text {
        let Narrator { theme, look, .. } = *self.narrator;
        self.sentences.extend(prompt.clone());
        self.end_line();
        Text {
            lines: look.apply(self.lines),
            brief: Brief::new(theme.sentences(self.brief_news), self.brief_board, prompt, look),
            news: theme.sentences(self.news),
        }
    }
}

impl Look {
    pub fn paint(self, line: Line) -> Line {
        match self {
            Self::Colour => line,
            Self::Mono | Self::Plain => line.restyled(Style::default()),
        }
    }

    pub fn apply(self, lines: Vec<Line>) -> Vec<Line> {
        lines.into_iter().map(|line| self.paint(line)).collect()
    }
}

impl Narrator<'_> {
    /// Empty for an event that is only drawn.
    pub fn sentence(&self, event: &Event) -> Line {
        let theme = self.theme;
        let name = |seat| self.name(seat);
        match *event {
            Event::Began => theme.welcome(self.highlight_all((0..self.seats.len()).map(Seat))),
            Event::PrizePuzzle => theme.prize_puzzle(),
            Event::JackpotOpened(pot) => theme.jackpot_opened(pot),
            Event::Bought { seat, .. } if self.is_computer(seat) => theme.computer_buys(name(seat)),
            Event::Called { letter, call, .. } => match call {
                Call::Hit { count, paid: Money::ZERO } => theme.hit(letter, count),
                Call::Hit { count, paid } => theme.paid_hit(letter, paid, count),
                Call::Miss => theme.miss(letter),
                Call::Repeat => theme.repeat(letter),
            },
            Event::TokenWon { seat, token, ref prize } => {
                let prize = prize.as_ref().map(|prize| self.prize(prize)).unwrap_or_default();
                match token {
                    Token::FreeSpin => theme.won_free_spin(name(seat)),
                    Token::WildCard => theme.won_wild_card(name(seat)),
                    Token::Million => theme.won_million(name(seat)),
                    Token::Prize => theme.won_prize(name(seat), prize),
                    Token::GiftTag => theme.won_gift_tag(name(seat), prize),
                }
            }
            Event::JackpotInReach(pot) => theme.jackpot_in_reach(pot),
            Event::MysteryDeclined { seat, cash } => theme.mystery_declined(name(seat), cash),
            Event::MysteryFlipped { seat, prize: Some(p) } => theme.mystery_prize(name(seat), p),
            Event::MysteryFlipped { seat, prize: None } => theme.mystery_bankrupt(name(seat)),
            Event::FreeSpinUsed(seat) => theme.used_free_spin(name(seat)),
            Event::WildCardUsed(seat) => theme.used_wild_card(name(seat)),
            Event::Bankrupt(seat) => theme.bankrupt(name(seat)),
            Event::LoseATurn(seat) => theme.lose_a_turn(name(seat)),
            Event::Passed(seat) => theme.passed(name(seat)),
            Event::WrongAnswer { seat, ref guess } if self.is_computer(seat) => {
                theme.computer_wrong_answer(name(seat), guess.as_str())
            }
            Event::WrongAnswer { seat, .. } => theme.wrong_answer(name(seat)),
            Event::OutOfTime(seat) => theme.out_of_time(name(seat)),
            Event::LockedOut(seat) => theme.locked_out(name(seat)),
            Event::Strike { seat, count, limit } => {
                theme.strike(name(seat), usize::from(limit), count.into())
            }
            Event::Disqualified(seat) => theme.disqualified(name(seat)),
            Event::TurnEnded(ref scores) => theme.turn_ended(self.scores(scores)),
            Event::NoVowelsLeft => theme.no_vowels_left(),
            Event::NoConsonantsLeft => theme.no_consonants_left(),
            Event::BoardFull => theme.board_full(),
            Event::FreeVowel(letter) => theme.free_vowel(letter),
            Event::Bell => theme.bell(),
            Event::FinalSpinValue { value, .. } => theme.final_spin_value(value),
            Event::Solved { seat, ref answer, banked } => match banked {
                Money::ZERO => theme.solved_unpaid(self.highlight(seat), theme.answer(answer)),
                _ => theme.solved(self.highlight(seat), theme.answer(answer), banked),
            },
            Event::Credit(ref author) => theme.credit(author.as_str()),
            Event::JackpotWon(pot) => theme.jackpot_won(pot),
            Event::PrizeWon(ref prize) => theme.prize_won(self.prize(prize)),
            Event::Unsolved { ref answer, why } => match why {
                Unsolved::NobodySolved => theme.unsolved(theme.answer(answer)),
                Unsolved::Stalemate => theme.stalemate(theme.answer(answer)),
                Unsolved::Skipped => theme.skipped(theme.answer(answer)),
                Unsolved::Dropped => theme.dropped(theme.answer(answer)),
            },
            Event::QuestionRight { seat, prize } => theme.question_right(name(seat), prize),
            Event::QuestionMissed { ref answer } => theme.question_missed(theme.answer(answer)),
            Event::Totals(ref totals) => theme.totals(self.scores(totals)),
            Event::Tied(ref seats) => theme.tied(self.highlight_all(seats.iter().copied())),
            Event::Picked(ref letters) => {
                theme.picked(theme.all_of(letters.iter().map(|letter| letter.to_line(theme))))
            }
            Event::EnvelopeWon(ref prize) => theme.envelope_won(self.prize(prize)),
            Event::EnvelopeMissed(ref prize) => theme.envelope_missed(self.prize(prize)),
            Event::Over(ref outcome) => self.outcome(outcome),
            Event::PuzzleBegan { .. }
            | Event::BoardChanged(_)
            | Event::Landed { .. }
            | Event::Bought { .. }
            | Event::PartlyPicked => Line::default(),
        }
    }

    fn outcome(&self, outcome: &Outcome) -> Line {
        let theme = self.theme;
        let (winners, totals) = match outcome {
            Outcome::Finished { winners, totals } => (winners, totals),
            Outcome::Abandoned => return theme.abandoned(),
            Outcome::Stopped => return theme.stopped(),
        };
        match totals.iter().find(|total| winners.contains(&total.seat)) {
            None => theme.nobody_won(),
            Some(best) if winners.len() == 1 => {
                theme.game_won(self.highlight(best.seat), best.amount)
            }
            Some(best) => {
                theme.game_shared(self.highlight_all(winners.iter().copied()), best.amount)
            }
        }
    }
}
