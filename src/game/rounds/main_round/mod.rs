//! A main round: spin, call, buy and solve. This file says what each stage of a turn asks for and
//! allows; `letters` pays for the letters, and `turns` hands the wheel on.

mod letters;
mod turns;

use serde::{Deserialize, Serialize};

use super::{FinalSpin, RoundRules, Step, require, require_turn, short, strike_after};
use crate::game::format::{Bell, TurnStyle};
use crate::game::state::{Extras, GameState};
use crate::game::{Ask, Event, Limit, Money, Move, MoveKind, Refusal, Seat, Token, Wedge};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MainRound {
    seat: Seat,
    stage: Stage,
    /// Where the turn stood before a vowel was asked for. Any other move from there backs out.
    before_buy: Option<Stage>,
    bell: Bell,
    prize_puzzle: bool,
    /// Present if the wheel has a Jackpot wedge.
    pot: Option<Money>,
    /// The cash value at which a Wild Card would buy another consonant.
    wild_card_value: Option<Money>,
    /// Turns lost in a row with only vowels hidden.
    vowel_deadlock: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Choosing(Moment),
    Spinning,
    Consonant(Stake),
    FreePlay,
    Vowel,
    Answer { for_pot: bool },
    MysteryOffer { letters: usize },
    WildCardOffer(Money),
    FreeSpinOffer,
}

/// The points in a turn at which a contestant chooses what to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Moment {
    Opening,
    AfterFreeSpin,
    AfterHit,
    AfterJackpotHit,
    AfterSolveOffer,
}

/// What a right consonant wins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stake {
    Cash(Money),
    Jackpot,
    Mystery,
    Token(Token),
}

impl MainRound {
    pub fn begin(state: &mut GameState, first: Seat, bell: Bell, prize_puzzle: bool) -> Self {
        let has_jackpot = state.wheel.layout.wedges().contains(&Wedge::Jackpot);
        let pot = has_jackpot.then_some(state.format.jackpot.start);
        state.events.extend(pot.map(Event::JackpotOpened));
        state.events.extend(prize_puzzle.then_some(Event::PrizePuzzle));
        state.events.extend((!state.vowels_hidden()).then_some(Event::NoVowelsLeft));
        state.events.extend((!state.consonants_hidden()).then_some(Event::NoConsonantsLeft));
        Self {
            seat: first,
            stage: Stage::Choosing(Moment::Opening),
            before_buy: None,
            bell,
            prize_puzzle,
            pot,
            wild_card_value: None,
            vowel_deadlock: 0,
        }
    }

    pub fn pot(&self) -> Option<Money> {
        self.pot
    }

    /// When the bell could ring. It waits for a pending letter or answer, and for the move that
    /// could win the pot.
    pub fn bell(&self) -> Bell {
        match self.stage {
            Stage::Choosing(moment) if moment != Moment::AfterJackpotHit => self.bell,
            _ => Bell::Never,
        }
    }

    pub fn ring_bell(&self, state: &mut GameState) -> FinalSpin {
        state.emit(Event::Bell);
        let everyone = state.contestants.playing().collect();
        FinalSpin::begin(state, self.seat, everyone, self.prize_puzzle)
    }

    fn enter(&mut self, stage: Stage) -> Step {
        self.before_buy = (stage == Stage::Vowel).then_some(self.stage);
        self.stage = stage;
        Step::Asked
    }

    /// The round as it was before a vowel was asked for, if one has been.
    fn backed_out(&self) -> Option<Self> {
        self.before_buy.map(|stage| Self { stage, before_buy: None, ..self.clone() })
    }

    fn allows_choice(
        &self,
        state: &GameState,
        moment: Moment,
        kind: MoveKind,
    ) -> Result<(), Refusal> {
        let must_spin = spins_first(state)
            && matches!(moment, Moment::Opening | Moment::AfterFreeSpin)
            && state.consonants_hidden();
        match kind {
            MoveKind::Buy | MoveKind::Solve | MoveKind::Answer if must_spin => {
                Err(Refusal::SpinFirst)
            }
            MoveKind::Solve | MoveKind::Answer => {
                require(moment != Moment::AfterSolveOffer, Refusal::SolveOfferLapsed)
            }
            MoveKind::Spin => require(state.consonants_hidden(), Refusal::NoConsonantsLeft),
            MoveKind::Buy => self.allows_buying(state),
            MoveKind::WildCard => {
                require(state.contestants[self.seat].wild_cards > 0, Refusal::NoWildCard)?;
                require(state.consonants_hidden(), Refusal::NoConsonantsLeft)?;
                require(self.wild_card_value.is_some(), Refusal::WildCardNeedsHit)
            }
            _ => require(kind == MoveKind::Pass, Refusal::NotNow),
        }
    }

    fn allows_buying(&self, state: &GameState) -> Result<(), Refusal> {
        let price = state.format.rules.vowel_price;
        require(state.vowels_hidden(), Refusal::NoVowelsLeft)?;
        require(state.contestants[self.seat].cash >= price, Refusal::CannotAfford(price))
    }

    fn solving_wins_pot(&self) -> bool {
        matches!(
            self.stage,
            Stage::Choosing(Moment::AfterJackpotHit) | Stage::Answer { for_pot: true }
        )
    }

    fn answer(&mut self, state: &mut GameState, guess: &str) -> Step {
        if !state.judge(self.seat, guess) {
            return self.lose_turn(state);
        }
        let jackpot = self.pot.filter(|_| self.solving_wins_pot());
        let prize = self.prize_puzzle.then(|| state.draw_prize()).flatten();
        state.bank_round(self.seat, Extras { jackpot, prize });
        Step::Ended(Some(self.seat))
    }

    /// `None` if nothing is on offer.
    fn choose(&mut self, state: &mut GameState, yes: bool) -> Option<Step> {
        Some(match (self.stage, yes) {
            (Stage::MysteryOffer { .. }, true) => self.flip_mystery(state),
            (Stage::MysteryOffer { letters }, false) => self.decline_mystery(state, letters),
            (Stage::WildCardOffer(_), true) => self.use_wild_card(state, None),
            (Stage::WildCardOffer(_), false) => self.lose_turn(state),
            (Stage::FreeSpinOffer, true) => self.use_free_spin(state),
            (Stage::FreeSpinOffer, false) => self.end_turn(state),
            _ => return None,
        })
    }
}

fn spins_first(state: &GameState) -> bool {
    state.format.rules.turn == TurnStyle::SpinFirst
}

impl RoundRules for MainRound {
    fn turn(&self) -> Option<Seat> {
        Some(self.seat)
    }

    fn ask(&self, state: &GameState) -> (Ask, Limit) {
        let format = &state.format;
        let timers = &format.timers;
        let step = strike_after(timers.step);
        let hurried = |time| if spins_first(state) { short(time) } else { step };
        match self.stage {
            Stage::Choosing(Moment::Opening) => (Ask::Turn, strike_after(timers.turn)),
            Stage::Choosing(Moment::AfterFreeSpin | Moment::AfterSolveOffer) => (Ask::Turn, step),
            Stage::Choosing(Moment::AfterHit | Moment::AfterJackpotHit) => {
                (Ask::Turn, hurried(timers.solve_offer))
            }
            Stage::Spinning => (Ask::Spinning, Limit::Spin),
            Stage::Consonant(stake) => {
                (Ask::Consonant(stake.value(format)), hurried(timers.letter))
            }
            Stage::FreePlay => (Ask::FreePlayLetter, hurried(timers.letter)),
            Stage::Vowel => (Ask::Vowel, step),
            Stage::Answer { .. } => (Ask::Answer, short(timers.solve)),
            Stage::MysteryOffer { letters } => {
                let (cash, prize) = (format.mystery.value * letters, format.mystery.prize);
                (Ask::FlipMystery { cash, prize }, short(timers.choice))
            }
            Stage::WildCardOffer(value) => (Ask::UseWildCard(value), short(timers.choice)),
            Stage::FreeSpinOffer => (Ask::UseFreeSpin, short(timers.choice)),
        }
    }

    fn allows(&self, state: &GameState, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        use MoveKind::{Answer, Buy, Call, Choose, Pass, WildCard};
        require_turn(self.seat, seat)?;
        match (self.stage, kind) {
            (Stage::Choosing(moment), _) => self.allows_choice(state, moment, kind),
            (Stage::Spinning, _) => Err(Refusal::Wait),
            (Stage::Consonant(_), Buy) if spins_first(state) => self.allows_buying(state),
            (Stage::Consonant(_) | Stage::FreePlay | Stage::Vowel, Call | Pass)
            | (Stage::Answer { .. }, Answer | Pass)
            | (Stage::MysteryOffer { .. }, Choose)
            | (Stage::WildCardOffer(_), Choose | WildCard | Pass)
            | (Stage::FreeSpinOffer, Choose | Pass) => Ok(()),
            (_, Buy) => Err(Refusal::NotNow),
            _ => self.backed_out().ok_or(Refusal::NotNow)?.allows(state, seat, kind),
        }
    }

    fn play(&mut self, state: &mut GameState, seat: Seat, play: Move) -> Result<Step, Refusal> {
        let backs_out = |before: &Self| match play {
            Move::Call(letter) => {
                !state.is_vowel(letter) && matches!(before.stage, Stage::Consonant(_))
            }
            _ => true,
        };
        if let Some(mut before) = self.backed_out().filter(backs_out) {
            let step = before.play(state, seat, play)?;
            *self = before;
            return Ok(step);
        }
        Ok(match play {
            Move::Spin => self.spin(state),
            Move::Call(letter) => self.call(state, letter)?,
            Move::Buy(None) => self.enter(Stage::Vowel),
            Move::Buy(Some(letter)) => self.buy(state, letter)?,
            Move::WildCard(letter) => {
                letter.map_or(Ok(()), |letter| state.require_consonant(letter))?;
                self.use_wild_card(state, letter)
            }
            Move::Solve => self.enter(Stage::Answer { for_pot: self.solving_wins_pot() }),
            Move::Answer(guess) => self.answer(state, &guess),
            Move::Choose(yes) => self.choose(state, yes).ok_or(Refusal::NotNow)?,
            Move::Pass => {
                state.emit(Event::Passed(seat));
                self.end_turn(state)
            }
            Move::AnswerBeforeCall(_) | Move::Pick(_) => return Err(Refusal::NotNow),
        })
    }

    fn expire(&mut self, state: &mut GameState) -> Step {
        if let (_, Limit::Strike(_)) = self.ask(state) {
            state.strike(self.seat);
            return self.end_turn(state);
        }
        if let Some(declined) = self.choose(state, false) {
            return declined;
        }
        match self.stage {
            Stage::Spinning => self.land(state),
            Stage::Choosing(_)
                if state.consonants_hidden() || self.allows_buying(state).is_ok() =>
            {
                self.enter(Stage::Choosing(Moment::AfterSolveOffer))
            }
            _ => {
                state.emit(Event::OutOfTime(self.seat));
                self.lose_turn(state)
            }
        }
    }

    fn go_on_without(&mut self, state: &mut GameState, seat: Seat) -> Step {
        if seat == self.seat { self.end_turn(state) } else { Step::Unchanged }
    }
}
