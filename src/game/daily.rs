//! The daily puzzle: one person and one puzzle, with lives in place of opponents and clocks.
//!
//! A hidden letter is worth more at the solve than on an average wedge, so calling letters is the
//! price of seeing the answer, and whoever sees it first scores best.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::board::Board;
use super::{
    Alphabet, Ask, Call, Contestant, Event, Format, Heading, Layout, Letter, Limit, Money, Move,
    MoveKind, Outcome, Prompt, PromptId, Puzzle, Refusal, Score, Seat, SeatView, SeededRng, View,
    Wedge, Wheel, clip_guess,
};

const SEAT: Seat = Seat::FIRST;
/// A 0 is a Bankrupt.
const WHEEL: [u64; 20] = [
    1500, 300, 600, 400, 800, 0, 500, 350, 900, 450, 1000, 300, 700, 550, 400, 0, 650, 500, 800,
    350,
];

/// They are stored with each day's puzzle, so that an upgrade changes no day that has begun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DailyRules {
    pub alphabet: Alphabet,
    pub wheel: Layout,
    pub lives: u8,
    /// What solving pays for each life left.
    pub life_bonus: Money,
    /// What solving pays for each letter still hidden.
    pub letter_bonus: Money,
    pub vowel_price: Money,
    pub free_vowels: usize,
    pub bankrupt_costs_a_life: bool,
}

impl DailyRules {
    pub fn new(alphabet: Alphabet) -> Self {
        let wedge = |value| if value == 0 { Wedge::Bankrupt } else { Wedge::Cash(Money(value)) };
        Self {
            alphabet,
            wheel: Layout::try_from(WHEEL.map(wedge).to_vec()).unwrap_or_default(),
            lives: 5,
            life_bonus: Money(500),
            letter_bonus: Money(1000),
            vowel_price: Money(250),
            free_vowels: 1,
            bankrupt_costs_a_life: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lives {
    pub left: u8,
    pub total: u8,
}

/// What solving now would score, or what it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Worth {
    pub cash: Money,
    /// How many letters are hidden, or were at the end.
    pub hidden: usize,
    pub for_letters: Money,
    pub for_lives: Money,
}

impl Worth {
    pub fn total(self) -> Money {
        self.cash + self.for_letters + self.for_lives
    }
}

/// A turn, as far as it gives away neither the puzzle nor the day's spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Hit,
    Miss,
    WrongAnswer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Playing,
    /// Their next line is the answer, unless it is another move.
    Answering,
    Solved,
    Failed,
}

/// Only spinning draws from the generator, so with one seed everybody's nth spin is the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Daily {
    rules: DailyRules,
    /// It is not filled in at the end: what was still hidden makes the score.
    board: Board,
    wheel: Wheel,
    rng: SeededRng,
    cash: Money,
    lives: u8,
    /// The value of a spin whose consonant has yet to be called.
    wedge: Option<Money>,
    stage: Stage,
    verdicts: Vec<Verdict>,
}

impl Daily {
    pub fn start(rules: DailyRules, puzzle: Puzzle, seed: u64) -> Self {
        let mut rng = SeededRng::new(seed);
        // Stored days have tries that made one draw before their first spin.
        rng.fork();
        Self {
            board: Board::new(puzzle, &rules.alphabet),
            wheel: Wheel::new(rules.wheel.clone()),
            rng,
            cash: Money::ZERO,
            lives: rules.lives,
            wedge: None,
            stage: Stage::Playing,
            verdicts: Vec::new(),
            rules,
        }
    }

    /// A call is a whole turn: it spins for a consonant, or buys a vowel. A slip costs nothing, so
    /// a letter or an answer that was tried before is refused.
    pub fn play(&mut self, play: Move) -> Result<Vec<Event>, Refusal> {
        self.allows(play.kind())?;
        let (mut events, stage) = (Vec::new(), self.stage);
        match play {
            Move::Spin => self.spin(&mut events),
            Move::Call(letter) if !self.rules.alphabet.is_vowel(letter) => {
                self.call_consonant(letter, &mut events)?
            }
            Move::Call(letter) | Move::Buy(Some(letter)) => self.buy(letter, &mut events)?,
            Move::Answer(guess) => self.answer(&guess, &mut events)?,
            Move::Solve => {
                self.stage = Stage::Answering;
                return Ok(events);
            }
            _ => return Err(Refusal::NotNow),
        }
        if self.lives == 0 {
            self.stage = Stage::Failed;
        } else if self.stage == Stage::Solved || self.board.is_full() {
            self.stage = Stage::Solved;
            let (answer, banked) = (self.puzzle().text().to_owned(), self.worth().total());
            events.push(Event::Solved { seat: SEAT, answer, banked });
            events.extend(self.puzzle().author().map(|name| Event::Credit(name.to_owned())));
        } else if stage == Stage::Answering {
            self.stage = Stage::Playing;
        }
        Ok(events)
    }

    pub fn resign(&mut self) -> Result<(), Refusal> {
        self.allows(MoveKind::Answer)?;
        self.stage = Stage::Failed;
        Ok(())
    }

    fn allows(&self, kind: MoveKind) -> Result<(), Refusal> {
        let is_hidden = |vowel| {
            self.board.hidden_letters().any(|letter| self.rules.alphabet.is_vowel(letter) == vowel)
        };
        match kind {
            _ if self.is_over() => Err(Refusal::NotPlaying),
            MoveKind::Spin | MoveKind::Buy if self.wedge.is_some() => Err(Refusal::NotNow),
            MoveKind::Spin if !is_hidden(false) => Err(Refusal::NoConsonantsLeft),
            MoveKind::Buy if !is_hidden(true) => Err(Refusal::NoVowelsLeft),
            MoveKind::Buy if self.cash < self.vowel_price() => {
                Err(Refusal::CannotAfford(self.vowel_price()))
            }
            MoveKind::Spin | MoveKind::Buy | MoveKind::Call => Ok(()),
            MoveKind::Solve | MoveKind::Answer => Ok(()),
            _ => Err(Refusal::NotNow),
        }
    }

    fn spin(&mut self, events: &mut Vec<Event>) {
        self.wheel.spin(&mut self.rng);
        events.push(Event::Landed { seat: SEAT, strip: self.wheel.strip() });
        self.wedge = self.wheel.landing().cash();
        if self.wedge.is_none() {
            self.cash = Money::ZERO;
            self.lives = self.lives.saturating_sub(self.rules.bankrupt_costs_a_life.into());
            events.push(Event::Bankrupt(SEAT));
        }
    }

    fn call_consonant(&mut self, letter: Letter, events: &mut Vec<Event>) -> Result<(), Refusal> {
        self.require_uncalled(letter)?;
        if self.wedge.is_none() {
            self.allows(MoveKind::Spin)?;
            self.spin(events);
        }
        if let Some(value) = self.wedge.take() {
            self.call(letter, value, events);
        }
        Ok(())
    }

    fn buy(&mut self, letter: Letter, events: &mut Vec<Event>) -> Result<(), Refusal> {
        if !self.rules.alphabet.is_vowel(letter) {
            return Err(Refusal::NotAVowel(letter));
        }
        self.require_uncalled(letter)?;
        self.allows(MoveKind::Buy)?;
        self.cash = self.cash - self.vowel_price();
        events.push(Event::Bought { seat: SEAT, letter });
        self.call(letter, Money::ZERO, events);
        Ok(())
    }

    fn require_uncalled(&self, letter: Letter) -> Result<(), Refusal> {
        if self.board.called().contains(&letter) {
            return Err(Refusal::AlreadyCalled(letter));
        }
        Ok(())
    }

    fn call(&mut self, letter: Letter, value: Money, events: &mut Vec<Event>) {
        let count = self.board.call(&[letter]);
        let call = if count == 0 {
            self.lose_a_life(Verdict::Miss);
            Call::Miss
        } else {
            self.cash += value * count;
            self.verdicts.push(Verdict::Hit);
            Call::Hit { count, paid: value * count }
        };
        events.push(Event::Called { seat: SEAT, letter, call });
    }

    fn answer(&mut self, guess: &str, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let alphabet = &self.rules.alphabet;
        if self.board.is_seen_through_by(guess, alphabet) {
            self.stage = Stage::Solved;
            return Ok(());
        }
        let guess = clip_guess(guess);
        if self.board.wrong_guesses().iter().any(|wrong| alphabet.is_same_spelling(wrong, &guess)) {
            return Err(Refusal::AlreadyGuessed);
        }
        self.board.note_wrong(&guess);
        self.lose_a_life(Verdict::WrongAnswer);
        events.push(Event::WrongAnswer { seat: SEAT, guess });
        Ok(())
    }

    fn lose_a_life(&mut self, mistake: Verdict) {
        self.lives = self.lives.saturating_sub(1);
        self.verdicts.push(mistake);
    }
}

/// Questions about a try, which change nothing.
impl Daily {
    pub fn puzzle(&self) -> &Puzzle {
        &self.board.puzzle
    }

    pub fn rules(&self) -> &DailyRules {
        &self.rules
    }

    pub fn lives(&self) -> Lives {
        Lives { left: self.lives, total: self.rules.lives }
    }

    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Solved | Stage::Failed)
    }

    /// Present once the puzzle is solved.
    pub fn score(&self) -> Option<Money> {
        (self.stage == Stage::Solved).then(|| self.worth().total())
    }

    pub fn worth(&self) -> Worth {
        let hidden = self.board.hidden_letters().count();
        let for_lives = self.rules.life_bonus * usize::from(self.lives);
        Worth { cash: self.cash, hidden, for_letters: self.rules.letter_bonus * hidden, for_lives }
    }

    /// Of the next vowel.
    fn vowel_price(&self) -> Money {
        let bought = self.board.called().iter().filter(|&&it| self.rules.alphabet.is_vowel(it));
        if bought.count() < self.rules.free_vowels { Money::ZERO } else { self.rules.vowel_price }
    }

    /// As a game of one seat, so that the same screens draw it and computers can play it. Its
    /// format has the next vowel's price. Whoever fails is shown no more than they had.
    pub fn view(&self) -> View {
        let mut format = Format { alphabet: self.rules.alphabet.clone(), ..Format::default() };
        (format.rules.vowel_price, format.rules.minimum) = (self.vowel_price(), Money::ZERO);
        let mut board = self.board.clone();
        if self.stage == Stage::Solved {
            board.show_all();
        }
        let ask = match (self.stage, self.wedge) {
            (Stage::Solved | Stage::Failed, _) => None,
            (Stage::Answering, _) => Some(Ask::Answer),
            (Stage::Playing, Some(value)) => Some(Ask::Consonant(Some(value))),
            (Stage::Playing, None) => Some(Ask::Turn),
        };
        let (id, limit) = (PromptId::default(), Limit::Short(Duration::MAX));
        let bank = self.score().unwrap_or_default();
        let legal = MoveKind::VARIANTS.iter().copied().filter(|&kind| self.allows(kind).is_ok());
        let contestant = Contestant { cash: self.cash, bank, ..Contestant::default() };
        let top = self.rules.wheel.top_value().unwrap_or_default();
        View {
            format: Arc::new(format),
            heading: Heading::Round { number: None, top },
            board: board.view(),
            called: board.called().to_vec(),
            wrong_guesses: board.wrong_guesses().to_vec(),
            wheel: self.wheel.clone(),
            jackpot: None,
            locked_out: Vec::new(),
            picks: Vec::new(),
            seats: vec![SeatView { seat: SEAT, contestant, legal: legal.collect() }],
            prompt: ask.map(|ask| Prompt { id, seat: Some(SEAT), ask, limit }),
            outcome: self.is_over().then(|| Outcome::Finished {
                winners: self.score().map(|_| SEAT).into_iter().collect(),
                totals: vec![Score { seat: SEAT, amount: bank }],
            }),
        }
    }
}
