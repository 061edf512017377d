//! Whether to spin, buy or solve, and the other gambles of a main round.

use super::{LetterKind, Strategist};
use crate::cpu::lattice::{Guess, LetterOdds};
use crate::cpu::random::fraction;
use crate::game::{Cell, Money, Move, MoveKind, Peg, SeededRng, Wedge};

/// How likely a letter or an answer must be to count as known.
const SURE: f64 = 0.9;
/// How likely an answer must be when it would win the Jackpot.
const JACKPOT_TRY: f64 = 0.5;
/// How likely a letter must be to be worth money or a card.
const FAIR_BET: f64 = 0.6;
/// How many words a vowel must help with to be worth its price.
const VOWEL_HELP: f64 = 0.95;
/// With less of the board hidden, a rival would solve it given the turn.
const SAFELY_HIDDEN: f64 = 0.38;
/// With this share of the board showing, the turn is worth a Free Spin.
const ENDGAME: f64 = 0.3;

/// What one spin of the wheel as it stands is likely to bring.
struct WheelOdds {
    /// The chance of losing the turn.
    risk: f64,
    /// The cash for each letter, on average.
    value: f64,
}

impl Strategist<'_> {
    pub(super) fn take_turn(&self, rng: &mut SeededRng) -> Option<Move> {
        let notices = self.may_notice_answer(rng);
        let other_moves = self.may(MoveKind::Buy) || self.may(MoveKind::WildCard);
        if self.may(MoveKind::Spin) && !notices && !other_moves {
            return Some(Move::Spin);
        }
        let lattice = self.lattice();
        let letter_odds = lattice.letter_odds();
        let consonant = self.best(LetterKind::Consonant, &letter_odds);
        let wild_card = consonant.and_then(|consonant| self.wild_card(consonant));

        let least_chance = if self.jackpot_in_reach() { JACKPOT_TRY } else { self.skill.solves_at };
        let guess = notices.then(|| lattice.best_guess()).flatten();
        if let Some(guess) = guess.filter(|guess| guess.chance >= least_chance) {
            let spins_first =
                consonant.is_some_and(|consonant| self.should_spin_first(&guess, consonant));
            return if spins_first {
                wild_card.or(Some(Move::Spin))
            } else {
                Some(Move::Answer(guess.text))
            };
        }
        wild_card
            .or_else(|| self.buy(&letter_odds, rng))
            .or_else(|| self.may(MoveKind::Spin).then_some(Move::Spin))
            .or_else(|| Some(Move::Answer(lattice.best_guess()?.text)))
            .or_else(|| lattice.wild_guess(rng).map(Move::Answer))
    }

    /// Whether a player who knows the answer does better to spin for more money first.
    fn should_spin_first(&self, guess: &Guess, consonant: LetterOdds) -> bool {
        let WheelOdds { risk, value } = self.wheel_odds();
        let (hidden, letters) = (self.view.board.hidden(), self.view.board.letters());
        let left_hidden = (hidden as f64 - consonant.cells) / letters as f64;
        let in_hand = amount(self.holdings().at_stake());
        let banked = |cash: f64| cash.max(amount(self.view.format.rules.minimum));
        let gain = (1.0 - risk) * banked(in_hand + value * consonant.cells) - banked(in_hand);
        self.skill.weighs_odds
            && self.may(MoveKind::Spin)
            && !self.jackpot_in_reach()
            && guess.chance.min(consonant.chance) >= SURE
            && left_hidden >= SAFELY_HIDDEN
            && gain > 0.0
    }

    fn buy(&self, letter_odds: &[LetterOdds], rng: &mut SeededRng) -> Option<Move> {
        let vowel =
            self.best(LetterKind::Vowel, letter_odds).filter(|_| self.may(MoveKind::Buy))?;
        let pays = vowel.chance >= FAIR_BET && vowel.help >= VOWEL_HELP;
        let letter = self.letter_by_habit(LetterKind::Vowel, rng).unwrap_or(vowel.letter);
        (pays || !self.may(MoveKind::Spin)).then_some(Move::Buy(Some(letter)))
    }

    /// The card is worth a letter in the bonus round, so it is spent only on a rich wedge.
    fn wild_card(&self, consonant: LetterOdds) -> Option<Move> {
        let value = self.view.wheel.landing().cash().filter(|_| self.may(MoveKind::WildCard))?;
        let times_average = if self.skill.weighs_odds { 2.0 } else { 1.0 };
        let rich = self.relative_value(value) > times_average;
        (rich && consonant.chance >= FAIR_BET).then_some(Move::WildCard(Some(consonant.letter)))
    }

    pub(super) fn wants_free_spin(&self) -> bool {
        !self.skill.weighs_odds || self.share_shown() >= ENDGAME
    }

    pub(super) fn flips(&self, cash: Money, prize: Money, rng: &mut SeededRng) -> bool {
        if !self.skill.weighs_odds {
            return fraction(rng) < 0.5;
        }
        let chance = self.view.format.mystery.prize_percent as f64 / 100.0;
        let in_hand = self.holdings().at_stake();
        chance * amount(in_hand + prize) > amount(in_hand + cash)
    }

    /// Whether the last thing that happened was a right consonant on the Jackpot wedge.
    fn jackpot_in_reach(&self) -> bool {
        let alphabet = &self.view.format.alphabet;
        let hit = self.view.called.last().is_some_and(|&letter| {
            let shown = |cell: &Cell| *cell == Cell::Fresh(letter.as_char());
            !alphabet.is_vowel(letter) && self.view.board.cells.iter().any(shown)
        });
        hit && self.view.wheel.landing() == Wedge::Jackpot
    }

    /// How many times the wheel's average a value is.
    pub(super) fn relative_value(&self, value: Money) -> f64 {
        amount(value) / self.wheel_odds().value.max(1.0)
    }

    fn wheel_odds(&self) -> WheelOdds {
        let layout = &self.view.wheel.layout;
        let pegs = || (0..layout.pegs()).map(|peg| layout.at(Peg(peg)));
        let losses = pegs().filter(|wedge| matches!(wedge, Wedge::Bankrupt | Wedge::LoseATurn));
        let values = || pegs().filter_map(Wedge::cash);
        WheelOdds {
            risk: losses.count() as f64 / layout.pegs() as f64,
            value: amount(values().sum()) / values().count().max(1) as f64,
        }
    }
}

fn amount(money: Money) -> f64 {
    money.0 as f64
}
