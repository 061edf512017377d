//! Spinning for a letter, and what the letter wins.

use super::{MainRound, Moment, Stage, Stake};
use crate::game::contestant::Million;
use crate::game::rounds::Step;
use crate::game::studio::Studio;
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
    pub(super) fn spin(&mut self, studio: &mut Studio) -> Step {
        self.wild_card_value = None;
        studio.wheel.spin(&mut studio.rng);
        self.enter(Stage::Spinning)
    }

    pub(super) fn land(&mut self, studio: &mut Studio) -> Step {
        studio.emit(Event::Landed { seat: self.seat, strip: studio.wheel.strip() });
        let stake = match studio.wheel.landing() {
            Wedge::Cash(value) => Stake::Cash(value),
            Wedge::Jackpot => Stake::Jackpot,
            Wedge::Mystery(_) => Stake::Mystery,
            Wedge::Token(token, _) => Stake::Token(token),
            Wedge::FreePlay => return self.enter(Stage::FreePlay),
            Wedge::Bankrupt => return self.go_bankrupt(studio),
            Wedge::LoseATurn => {
                studio.emit(Event::LoseATurn(self.seat));
                return self.lose_turn(studio);
            }
        };
        if let (Some(pot), Stake::Cash(_) | Stake::Jackpot) = (&mut self.pot, stake) {
            *pot += stake.value(&studio.format).unwrap_or_default();
        }
        self.enter(Stage::Consonant(stake))
    }

    pub(super) fn call(&mut self, studio: &mut Studio, letter: Letter) -> Result<Step, Refusal> {
        match self.stage {
            Stage::Consonant(stake) => {
                studio.require_consonant(letter)?;
                Ok(self.call_consonant(studio, letter, stake))
            }
            Stage::FreePlay => {
                studio.call(self.seat, letter, Money::ZERO);
                Ok(self.keep_turn(Moment::AfterHit))
            }
            _ => self.buy(studio, letter),
        }
    }

    fn call_consonant(&mut self, studio: &mut Studio, letter: Letter, stake: Stake) -> Step {
        // A Mystery wedge pays only once the contestant has chosen not to flip it.
        let paid = stake.value(&studio.format).filter(|_| stake != Stake::Mystery);
        let letters = studio.call(self.seat, letter, paid.unwrap_or_default());
        self.wild_card_value = if let Stake::Cash(value) = stake { Some(value) } else { None };
        if letters == 0 {
            return self.miss_consonant(studio);
        }
        match stake {
            Stake::Cash(_) => self.keep_turn(Moment::AfterHit),
            Stake::Jackpot => {
                studio.events.extend(self.pot.map(Event::JackpotInReach));
                self.keep_turn(Moment::AfterJackpotHit)
            }
            Stake::Mystery => self.enter(Stage::MysteryOffer { letters }),
            Stake::Token(token) => self.pick_up(studio, token),
        }
    }

    fn miss_consonant(&mut self, studio: &mut Studio) -> Step {
        let offered = studio.format.rules.wild_card_after_miss
            && studio.contestants[self.seat].wild_cards > 0;
        match self.wild_card_value {
            Some(value) if offered => self.enter(Stage::WildCardOffer(value)),
            _ => self.lose_turn(studio),
        }
    }

    pub(super) fn buy(&mut self, studio: &mut Studio, letter: Letter) -> Result<Step, Refusal> {
        studio.require_vowel(letter)?;
        let buyer = &mut studio.contestants[self.seat];
        buyer.cash = buyer.cash - studio.format.rules.vowel_price;
        studio.emit(Event::Bought { seat: self.seat, letter });
        Ok(match studio.call(self.seat, letter, Money::ZERO) {
            0 => self.lose_turn(studio),
            _ => self.keep_turn(Moment::AfterHit),
        })
    }

    pub(super) fn use_wild_card(&mut self, studio: &mut Studio, letter: Option<Letter>) -> Step {
        let holder = &mut studio.contestants[self.seat];
        holder.wild_cards = holder.wild_cards.saturating_sub(1);
        studio.emit(Event::WildCardUsed(self.seat));
        let stake = Stake::Cash(self.wild_card_value.take().unwrap_or_default());
        match letter {
            Some(letter) => self.call_consonant(studio, letter, stake),
            None => self.enter(Stage::Consonant(stake)),
        }
    }

    fn pick_up(&mut self, studio: &mut Studio, token: Token) -> Step {
        studio.wheel.take(token);
        let prize = match token {
            Token::Prize => studio.draw_prize(),
            Token::GiftTag => Some(Prize { name: None, value: studio.format.rules.gift_tag }),
            Token::FreeSpin | Token::WildCard | Token::Million => None,
        };
        let holder = &mut studio.contestants[self.seat];
        match token {
            Token::FreeSpin => holder.free_spins = holder.free_spins.saturating_add(1),
            Token::WildCard => holder.wild_cards = holder.wild_cards.saturating_add(1),
            Token::Million => holder.million = holder.million.or(Some(Million::PickedUp)),
            Token::Prize | Token::GiftTag => holder.prizes += prize.iter().map(|p| p.value).sum(),
        }
        studio.emit(Event::TokenWon { seat: self.seat, token, prize });
        self.keep_turn(Moment::AfterHit)
    }

    pub(super) fn decline_mystery(&mut self, studio: &mut Studio, letters: usize) -> Step {
        let cash = studio.format.mystery.value * letters;
        studio.contestants[self.seat].cash += cash;
        studio.emit(Event::MysteryDeclined { seat: self.seat, cash });
        self.keep_turn(Moment::AfterHit)
    }

    pub(super) fn flip_mystery(&mut self, studio: &mut Studio) -> Step {
        let rules = &studio.format.mystery;
        studio.wheel.flip_mystery(rules.value);
        let prize = (studio.rng.below(100) < rules.prize_percent).then_some(rules.prize);
        studio.emit(Event::MysteryFlipped { seat: self.seat, prize });
        match prize {
            Some(prize) => {
                studio.contestants[self.seat].prizes += prize;
                self.keep_turn(Moment::AfterHit)
            }
            None => self.go_bankrupt(studio),
        }
    }
}
