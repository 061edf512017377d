//! Words what a player is asked, and why a move was refused.

use std::time::Duration;

use super::{Command, Line, Narrator};
use crate::game::{Ask, Heading, Money, MoveKind, Prompt, Refusal, Seat, View};

/// How to put a prompt.
#[derive(Clone)]
pub struct Asking {
    /// One partner of a team, if only their next line will be taken.
    pub only: Option<String>,
    /// The time allowed, if it is short enough to matter.
    pub time: Option<Duration>,
}

impl Narrator<'_> {
    /// Ends with the player's name and what to type. Empty if nobody in particular is asked.
    /// In mid-turn a person is reminded of their money, and a computer needs no introduction.
    pub fn prompt(&self, view: &View, asking: Asking, mid_turn: bool) -> Line {
        let theme = self.theme;
        let Some(Prompt { seat: Some(seat), ask, .. }) = &view.prompt else {
            return Line::default();
        };
        let preamble = match *ask {
            Ask::UseFreeSpin => theme.offer_free_spin(),
            Ask::UseWildCard(value) => theme.offer_wild_card(value),
            Ask::FlipMystery { cash, prize } => theme.offer_mystery(cash, prize),
            Ask::Question { ref text, prize } => theme.question(text.as_str(), prize),
            _ => Line::default(),
        };
        let is_final_spin = matches!(view.heading, Heading::FinalSpin { .. });
        let question = match *ask {
            Ask::Buzz | Ask::Spinning | Ask::Intermission => return Line::default(),
            Ask::UseFreeSpin | Ask::UseWildCard(_) | Ask::FlipMystery { .. } => theme.ask_yes_no(),
            Ask::Turn => self.ask_turn(view, *seat, mid_turn),
            Ask::Consonant(value) => self.ask_consonant(view, *seat, value),
            Ask::Vowel => theme.ask_vowel(),
            Ask::FreePlayLetter => theme.ask_free_play(),
            Ask::FinalSpinLetter => theme.ask_letter(),
            Ask::Answer if is_final_spin => theme.ask_answer_or_pass(),
            Ask::Answer | Ask::Question { .. } => theme.ask_answer(),
            Ask::BonusLetters { consonants, vowels } => {
                let consonants = (consonants > 0).then(|| theme.consonants(consonants));
                let vowels = (vowels > 0).then(|| theme.vowels(vowels));
                theme.ask_picks(theme.all_of(consonants.into_iter().chain(vowels)))
            }
            Ask::BonusAnswer => theme.ask_bonus_answer(),
        };
        let player = asking.only.map_or_else(
            || self.highlight(*seat),
            |name| Line::styled(&name, theme.seat_style(*seat)),
        );
        let request = match asking.time {
            _ if self.is_computer(*seat) && mid_turn => Line::default(),
            _ if self.is_computer(*seat) => theme.computer_to_play(player),
            Some(time) => theme.ask_timed(player, question, time),
            None => theme.ask(player, question),
        };
        theme.sentences([preamble, request])
    }

    fn ask_turn(&self, view: &View, seat: Seat, mid_turn: bool) -> Line {
        let at_stake = view.seats.get(seat.0).map(|seat| seat.contestant.at_stake());
        match at_stake.filter(|&amount| mid_turn && amount > Money::ZERO) {
            Some(amount) => self.theme.ask_turn_with_money(amount, self.moves(view, seat)),
            None => self.theme.ask_turn(self.moves(view, seat)),
        }
    }

    fn ask_consonant(&self, view: &View, seat: Seat, value: Option<Money>) -> Line {
        let theme = self.theme;
        let question =
            value.map_or_else(|| theme.ask_token_consonant(), |v| theme.ask_consonant(v));
        if view.may(seat, MoveKind::Buy) { theme.or_buy(question) } else { question }
    }

    pub fn moves(&self, view: &View, seat: Seat) -> Line {
        let commands = [
            (MoveKind::Spin, Command::Spin),
            (MoveKind::WildCard, Command::WildCard),
            (MoveKind::Buy, Command::Buy),
            (MoveKind::Solve, Command::Solve),
        ];
        let legal = commands.into_iter().filter(|&(kind, _)| view.may(seat, kind));
        self.theme.one_of(legal.map(|(_, command)| self.theme.typed(command)))
    }

    /// The reason alone, to follow the player's name.
    pub fn reason(&self, refusal: Refusal, view: &View) -> Line {
        let theme = self.theme;
        match refusal {
            Refusal::NotPlaying => theme.not_playing(),
            Refusal::NotYourTurn(seat) => theme.not_your_turn(self.name(seat)),
            Refusal::NotNow => self.wanted_instead(view),
            Refusal::Wait => theme.wait(),
            Refusal::OnlySolving => theme.only_solving(),
            Refusal::AlreadyBuzzed => theme.already_buzzed(),
            Refusal::AlreadySolved => theme.already_solved(),
            Refusal::LockedOutWrong => theme.locked_out_wrong(),
            Refusal::LockedOutLate => theme.locked_out_late(),
            Refusal::NotInTiebreak => theme.not_in_tiebreak(),
            Refusal::SpinFirst => theme.spin_first(),
            Refusal::SolveOfferLapsed => theme.solve_offer_lapsed(),
            Refusal::NoVowelsLeft => theme.cannot_buy(),
            Refusal::NoConsonantsLeft => theme.cannot_spin(),
            Refusal::CannotAfford(price) => theme.cannot_afford(price),
            Refusal::NoWildCard => theme.no_wild_card(),
            Refusal::WildCardNeedsHit => theme.wild_card_needs_hit(),
            Refusal::NotAConsonant(letter) => theme.not_a_consonant(letter),
            Refusal::NotAVowel(letter) => theme.not_a_vowel(letter),
            Refusal::AlreadyCalled(letter) => theme.repeat(letter),
            Refusal::AlreadyGuessed => theme.already_guessed(),
            Refusal::AlreadyPicked(letter) => theme.already_picked(letter),
            Refusal::TooManyConsonants(wanted) => theme.too_many_consonants(wanted),
            Refusal::TooManyVowels(wanted) => theme.too_many_vowels(wanted),
        }
    }

    fn wanted_instead(&self, view: &View) -> Line {
        let theme = self.theme;
        let Some(Prompt { seat: Some(seat), ask, .. }) = &view.prompt else { return theme.wait() };
        match ask {
            Ask::Turn => theme.want_move(self.moves(view, *seat)),
            Ask::Consonant(_) => theme.want_consonant(),
            Ask::Vowel => theme.want_vowel(),
            Ask::FreePlayLetter | Ask::FinalSpinLetter => theme.want_letter(),
            Ask::Answer | Ask::Question { .. } | Ask::BonusAnswer => theme.want_answer(),
            Ask::UseFreeSpin | Ask::UseWildCard(_) | Ask::FlipMystery { .. } => theme.want_yes_no(),
            Ask::BonusLetters { .. } => theme.want_picks(),
            Ask::Buzz | Ask::Spinning | Ask::Intermission => theme.wait(),
        }
    }
}
