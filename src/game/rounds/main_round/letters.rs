//! Spinning for a letter, and what the letter wins.

use super::{MainRound, Moment, Stage, Stake};
use crate::game::contestant::Million;
use crate::game::rounds::Step;
use crate::game::state::GameState;
use crate::game::{Event, Format, Letter, Money, Prize, Refusal, Token, Wedge};

impl Stake {
    pub(super) fn value(self, format: &Format) -> Option<Money> {
        match self {
            Self::Cash(value) => Some(value),
            Self::Jackpot => Some(format.jackpot.value),
            Self::Mystery => Some(format.mystery.value),
            Self::Token(_) => None,
        }
    }
}

impl MainRound {
    /// The result is drawn at once, so that a restart while the wheel turns cannot change it.
    pub(super) fn spin(&mut self, state: &mut GameState) -> Step {
        self.wild_card_value = None;
        state.wheel.spin(&mut state.rng);
        self.enter(Stage::Spinning)
    }

    pub(super) fn land(&mut self, state: &mut GameState) -> Step {
        state.emit(Event::Landed { seat: self.seat, strip: state.wheel.strip() });
        let stake = match state.wheel.landing() {
            Wedge::Cash(value) => Stake::Cash(value),
            Wedge::Jackpot => Stake::Jackpot,
            Wedge::Mystery(_) => Stake::Mystery,
            Wedge::Token(token, _) => Stake::Token(token),
            Wedge::FreePlay => return self.enter(Stage::FreePlay),
            Wedge::Bankrupt => return self.go_bankrupt(state),
            Wedge::LoseATurn => {
                state.emit(Event::LoseATurn(self.seat));
                return self.lose_turn(state);
            }
        };
        if let (Some(pot), Stake::Cash(_) | Stake::Jackpot) = (&mut self.pot, stake) {
            *pot += stake.value(&state.format).unwrap_or_default();
        }
        self.enter(Stage::Consonant(stake))
    }

    pub(super) fn call(&mut self, state: &mut GameState, letter: Letter) -> Result<Step, Refusal> {
        match self.stage {
            Stage::Consonant(stake) => {
                state.require_consonant(letter)?;
                Ok(self.call_consonant(state, letter, stake))
            }
            Stage::FreePlay => {
                state.call(self.seat, letter, Money::ZERO);
                Ok(self.keep_turn(Moment::AfterHit))
            }
            Stage::Vowel => self.buy(state, letter),
            _ => Err(Refusal::NotNow),
        }
    }

    fn call_consonant(&mut self, state: &mut GameState, letter: Letter, stake: Stake) -> Step {
        // A Mystery wedge pays only once the contestant has chosen not to flip it.
        let paid = stake.value(&state.format).filter(|_| stake != Stake::Mystery);
        let letters = state.call(self.seat, letter, paid.unwrap_or_default());
        self.wild_card_value = if let Stake::Cash(value) = stake { Some(value) } else { None };
        if letters == 0 {
            return self.miss_consonant(state);
        }
        match stake {
            Stake::Cash(_) => self.keep_turn(Moment::AfterHit),
            Stake::Jackpot => {
                state.events.extend(self.pot.map(Event::JackpotInReach));
                self.keep_turn(Moment::AfterJackpotHit)
            }
            Stake::Mystery => self.enter(Stage::MysteryOffer { letters }),
            Stake::Token(token) => self.pick_up(state, token),
        }
    }

    fn miss_consonant(&mut self, state: &mut GameState) -> Step {
        let offered =
            state.format.rules.wild_card_after_miss && state.contestants[self.seat].wild_cards > 0;
        match self.wild_card_value {
            Some(value) if offered => self.enter(Stage::WildCardOffer(value)),
            _ => self.lose_turn(state),
        }
    }

    pub(super) fn buy(&mut self, state: &mut GameState, letter: Letter) -> Result<Step, Refusal> {
        state.require_vowel(letter)?;
        let buyer = &mut state.contestants[self.seat];
        buyer.cash = buyer.cash - state.format.rules.vowel_price;
        state.emit(Event::Bought { seat: self.seat, letter });
        Ok(match state.call(self.seat, letter, Money::ZERO) {
            0 => self.lose_turn(state),
            _ => self.keep_turn(Moment::AfterHit),
        })
    }

    pub(super) fn use_wild_card(&mut self, state: &mut GameState, letter: Option<Letter>) -> Step {
        let holder = &mut state.contestants[self.seat];
        holder.wild_cards = holder.wild_cards.saturating_sub(1);
        state.emit(Event::WildCardUsed(self.seat));
        let stake = Stake::Cash(self.wild_card_value.take().unwrap_or_default());
        match letter {
            Some(letter) => self.call_consonant(state, letter, stake),
            None => self.enter(Stage::Consonant(stake)),
        }
    }

    fn pick_up(&mut self, state: &mut GameState, token: Token) -> Step {
        state.wheel.take(token);
        let prize = match token {
            Token::Prize => state.draw_prize(),
            Token::GiftTag => Some(Prize { name: None, value: state.format.rules.gift_tag }),
            Token::FreeSpin | Token::WildCard | Token::Million => None,
        };
        let holder = &mut state.contestants[self.seat];
        match token {
            Token::FreeSpin => holder.free_spins = holder.free_spins.saturating_add(1),
            Token::WildCard => holder.wild_cards = holder.wild_cards.saturating_add(1),
            Token::Million => holder.million = holder.million.or(Some(Million::PickedUp)),
            Token::Prize | Token::GiftTag => holder.prizes += prize.iter().map(|p| p.value).sum(),
        }
        state.emit(Event::TokenWon { seat: self.seat, token, prize });
        self.keep_turn(Moment::AfterHit)
    }

    pub(super) fn decline_mystery(&mut self, state: &mut GameState, letters: usize) -> Step {
        let cash = state.format.mystery.value * letters;
        state.contestants[self.seat].cash += cash;
        state.emit(Event::MysteryDeclined { seat: self.seat, cash });
        self.keep_turn(Moment::AfterHit)
    }

    pub(super) fn flip_mystery(&mut self, state: &mut GameState) -> Step {
        let rules = &state.format.mystery;
        state.wheel.flip_mystery(rules.value);
        let prize = (state.rng.below(100) < rules.prize_percent).then_some(rules.prize);
        state.emit(Event::MysteryFlipped { seat: self.seat, prize });
        match prize {
            Some(prize) => {
                state.contestants[self.seat].prizes += prize;
                self.keep_turn(Moment::AfterHit)
            }
            None => self.go_bankrupt(state),
        }
    }
}
