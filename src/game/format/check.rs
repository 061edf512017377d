//! Finds what would make a format unplayable, before anyone plays it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Format, RoundSpec, Ties};
use crate::game::{Letter, Money, Token, Wedge};

const MAX_ROUNDS: usize = 40;
const MAX_SEATS: usize = 6;
const MAX_AMOUNT: u64 = 1_000_000_000;
const MAX_NAME_CHARS: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}`: {problem}")]
pub struct FormatError {
    /// The dotted path of the key at fault; the items of a list count from 0.
    pub key: String,
    pub problem: String,
}

type Checked = Result<(), FormatError>;

impl Format {
    pub(super) fn check_limits(&self) -> Checked {
        self.check_rounds()?;
        self.check_numbers()?;
        self.check_timers()?;
        self.check_money()?;
        self.check_letters()
    }

    fn check_rounds(&self) -> Checked {
        let count = self.rounds.len();
        let wanted = format_args!("list 1 to {MAX_ROUNDS} rounds, not {count}");
        require((1..=MAX_ROUNDS).contains(&count), "rounds", wanted)?;
        for (nth, round) in self.rounds.iter().enumerate() {
            let key = format!("rounds.{nth}");
            match round {
                RoundSpec::TossUp { prize, .. } => amount(*prize, &key)?,
                RoundSpec::Main { wheel, prize_puzzle, .. } => {
                    self.check_wheel(wheel, &key)?;
                    let wanted = "list at least one prize for the Prize Puzzle";
                    require(!prize_puzzle || !self.prizes.is_empty(), "prizes", wanted)?;
                }
                RoundSpec::Bonus {} => {
                    let wanted = "the bonus round must come last, after another round";
                    require(nth + 1 == count && nth > 0, &key, wanted)?;
                }
            }
        }
        let has_wheel = self.main_wheels().next().is_some();
        let wanted = "a speedup needs a main round's wheel; add one or choose \"tossup\"";
        require(has_wheel || self.rules.ties != Ties::SpeedUp, "rules.ties", wanted)
    }

    fn check_wheel(&self, name: &str, round_key: &str) -> Checked {
        let Some(layout) = self.wheels.get(name) else {
            let wanted = format_args!("no wheel is named {name:?}; add it under [wheels]");
            return require(false, round_key, wanted);
        };
        let key = format!("wheels.{name}");
        require(layout.top_value().is_some(), &key, "add at least one cash value")?;
        let mut wedges = layout.wedges().iter();
        wedges.clone().filter_map(|wedge| wedge.face_value()).try_for_each(|v| amount(v, &key))?;
        let has_prize = wedges.any(|wedge| matches!(wedge, Wedge::Token(Token::Prize, _)));
        let wanted = "list at least one prize for the prize wedge";
        require(!has_prize || !self.prizes.is_empty(), "prizes", wanted)
    }

    fn check_numbers(&self) -> Checked {
        let Self { rules, final_spin, bonus, mystery, .. } = self;
        within(rules.seats, 2..=MAX_SEATS, "rules.seats")?;
        within(rules.strikes, 1..=20, "rules.strikes")?;
        within(rules.stalemate_turns, 1..=100, "rules.stalemate_turns")?;
        within(rules.tiebreaks, 0..=10, "rules.tiebreaks")?;
        within(mystery.prize_percent, 0..=100, "mystery.prize_percent")?;
        within(final_spin.aimed_percent, 0..=100, "final_spin.aimed_percent")?;
        within(final_spin.aimed_pegs, 1..=144, "final_spin.aimed_pegs")?;
        within(bonus.consonants, 0..=20, "bonus.consonants")?;
        within(bonus.vowels, 0..=20, "bonus.vowels")?;
        let any_envelope = bonus.envelopes.iter().any(|envelopes| envelopes.count > 0);
        require(any_envelope, "bonus.envelopes", "list at least one envelope")
    }

    fn check_timers(&self) -> Checked {
        let timers = &self.timers;
        [
            (timers.turn, "timers.turn"),
            (timers.step, "timers.step"),
            (timers.relaxed, "timers.relaxed"),
            (timers.solve, "timers.solve"),
            (timers.choice, "timers.choice"),
            (timers.question, "timers.question"),
            (timers.tossup_reveal, "timers.tossup_reveal"),
            (timers.tossup_answer, "timers.tossup_answer"),
            (timers.letter, "timers.letter"),
            (timers.solve_offer, "timers.solve_offer"),
            (timers.bonus_letters, "timers.bonus_letters"),
            (timers.bonus_answer, "timers.bonus_answer"),
        ]
        .into_iter()
        .try_for_each(|(time, key)| require(!time.duration().is_zero(), key, "allow more than 0"))
    }

    fn check_money(&self) -> Checked {
        let Self { rules, jackpot, mystery, bonus, .. } = self;
        let fixed = [
            (rules.vowel_price, "rules.vowel_price"),
            (rules.minimum, "rules.minimum"),
            (rules.gift_tag, "rules.gift_tag"),
            (rules.question_prize, "rules.question_prize"),
            (jackpot.start, "jackpot.start"),
            (jackpot.value, "jackpot.value"),
            (mystery.value, "mystery.value"),
            (mystery.prize, "mystery.prize"),
            (self.final_spin.extra, "final_spin.extra"),
            (bonus.million, "bonus.million"),
        ];
        fixed.into_iter().try_for_each(|(value, key)| amount(value, key))?;

        let prizes = self.prizes.iter().map(|p| (p.value, &p.name, "prizes"));
        let envelopes = bonus.envelopes.iter().map(|e| (e.value, &e.name, "bonus.envelopes"));
        prizes.chain(envelopes).try_for_each(|(value, name, key)| {
            amount(value, key)?;
            let name = name.as_deref().unwrap_or_default();
            let fits = name.chars().count() <= MAX_NAME_CHARS && !name.contains(char::is_control);
            require(
                fits,
                key,
                format_args!("keep a name to one line of {MAX_NAME_CHARS} characters"),
            )
        })
    }

    fn check_letters(&self) -> Checked {
        let alphabet = &self.alphabet;
        let known = |letters: &[Letter], key| {
            letters.iter().try_for_each(|letter| {
                let wanted = format_args!("{letter} is not in `alphabet.letters`");
                require(alphabet.letters.contains(letter), key, wanted)
            })
        };
        known(&alphabet.vowels, "alphabet.vowels")?;
        let has_consonant = alphabet.letters.len() > alphabet.vowels.len();
        require(has_consonant, "alphabet.letters", "add at least one consonant")?;
        require(alphabet.letters.len() <= 100, "alphabet.letters", "list at most 100 letters")?;
        if self.rounds.contains(&RoundSpec::Bonus {}) {
            known(&self.bonus.free_letters, "bonus.free_letters")?;
        }
        Ok(())
    }
}

fn amount(value: Money, key: &str) -> Checked {
    within(value.0, 0..=MAX_AMOUNT, key)
}

fn within<T: PartialOrd + Display>(value: T, range: RangeInclusive<T>, key: &str) -> Checked {
    let wanted =
        format_args!("use a number from {} to {}, not {value}", range.start(), range.end());
    require(range.contains(&value), key, wanted)
}

fn require(holds: bool, key: &str, problem: impl Display) -> Checked {
    if holds { Ok(()) } else { Err(FormatError { key: key.into(), problem: problem.to_string() }) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_formats_are_playable() {
        for (name, _) in Format::BUILT_IN {
            assert_eq!(Format::built_in(name).check_limits(), Ok(()));
        }
    }

    #[test]
    fn what_a_file_leaves_out_is_as_in_classic() {
        let classic = Format::built_in("classic");
        let Format { rounds, wheels, prizes, .. } = classic.clone();
        assert_eq!(Format { rounds, wheels, prizes, ..Format::default() }, classic);
    }

    #[test]
    fn a_fault_is_traced_to_its_key() {
        let main = "rounds = [{ kind = 'main', wheel = 'w' }]";
        for (file, key) in [
            (String::new(), "rounds"),
            (main.into(), "rounds.0"),
            ("rounds = [{ kind = 'bonus' }]".into(), "rounds.0"),
            (format!("{main}\nwheels.w = ['bankrupt']"), "wheels.w"),
            (format!("{main}\nwheels.w = [5000000000]"), "wheels.w"),
            (format!("{main}\nwheels.w = [5, 'prize 5']"), "prizes"),
            (format!("{main}\nwheels.w = [5]\nrules.seats = 7"), "rules.seats"),
            (format!("{main}\nwheels.w = [5]\ntimers.turn = 0"), "timers.turn"),
            (format!("{main}\nwheels.w = [5]\nalphabet.vowels = 'AØ'"), "alphabet.vowels"),
            (
                format!("{main}\nwheels.w = [5]\nprizes = [{{ name = \"a\\nb\", value = 1 }}]"),
                "prizes",
            ),
        ] {
            let format: Format = toml::from_str(&file).unwrap();
            assert_eq!(format.check().unwrap_err().key, key, "{file}");
        }
    }

    #[test]
    fn a_misspelt_wedge_is_refused_with_the_right_spellings() {
        for wedge in ["'bankrupted'", "'mystery'", "'bankrupt 5'", "-5"] {
            let error = toml::from_str::<Format>(&format!("wheels.w = [{wedge}]")).unwrap_err();
            assert!(error.message().contains("\"mystery 500\""), "{error}");
        }
    }
}
