//! Puts a game's state into words, given who sits where.

use super::{BoardShape, Fill, Line, Look, Role, Style, Theme};
use crate::game::{BoardView, Contestant, Controller, Heading, Money, Prize, Score, Seat, View};

/// How a seat is spoken of.
#[derive(Clone, Debug)]
pub struct SeatName {
    pub name: String,
    /// Nobody sees a computer type, so its moves are spelt out and it is not told what to type.
    pub controller: Controller,
}

pub struct Narrator<'a> {
    pub theme: &'a Theme,
    pub look: Look,
    pub shape: BoardShape,
    /// In seat order.
    pub seats: Vec<SeatName>,
}

impl Narrator<'_> {
    /// A seat's name in its colours. It highlights nobody.
    pub fn name(&self, seat: Seat) -> Line {
        match self.seats.get(seat.0) {
            Some(SeatName { name, controller: Controller::Human }) => {
                Line::name(name, self.theme.seat_style(seat))
            }
            _ => self.highlight(seat),
        }
    }

    /// The same, for somebody who is asked something or has won.
    pub fn highlight(&self, seat: Seat) -> Line {
        let name = self.seats.get(seat.0).map_or("", |seat| &seat.name);
        Line::styled(name, self.theme.seat_style(seat))
    }

    pub(super) fn highlight_all(&self, seats: impl IntoIterator<Item = Seat>) -> Line {
        self.theme.all_of(seats.into_iter().map(|seat| self.highlight(seat)))
    }

    pub(super) fn is_computer(&self, seat: Seat) -> bool {
        self.seats.get(seat.0).is_some_and(|seat| seat.controller == Controller::Computer)
    }

    pub fn board(&self, board: &BoardView) -> Vec<Line> {
        self.theme.board(board, self.look, self.shape)
    }

    pub(super) fn scores(&self, scores: &[Score]) -> Line {
        let each = scores.iter().map(|score| self.theme.score(self.name(score.seat), score.amount));
        self.theme.list(each)
    }

    pub fn totals(&self, view: &View) -> Line {
        self.theme.totals(self.standings(view, |contestant| contestant.bank))
    }

    pub fn round_scores(&self, view: &View) -> Line {
        let scores = self.theme.round_scores(self.standings(view, Contestant::at_stake));
        let pot = view.jackpot.map(|pot| self.theme.jackpot_pot(pot));
        self.theme.sentences([scores].into_iter().chain(pot))
    }

    fn standings(&self, view: &View, amount: impl Fn(&Contestant) -> Money) -> Line {
        let theme = self.theme;
        let playing = view.seats.iter().filter(|seat| !seat.contestant.out);
        theme.list(playing.map(|seat| {
            let score = theme.score(self.name(seat.seat), amount(&seat.contestant));
            match theme.tokens(&seat.contestant) {
                tokens if tokens.is_empty() => score,
                tokens => theme.holding(score, theme.list(tokens)),
            }
        }))
    }

    pub fn letters_left(&self, view: &View) -> Line {
        let theme = self.theme;
        let (mut consonants, mut vowels) = (Line::default(), Line::default());
        for letter in view.uncalled() {
            let row =
                if view.format.alphabet.is_vowel(letter) { &mut vowels } else { &mut consonants };
            row.push(if row.is_empty() { "" } else { " " }, Style::default());
            row.push_char(letter.as_char(), Style::default());
        }
        let [consonants, vowels] =
            [consonants, vowels].map(|row| if row.is_empty() { theme.none_left() } else { row });
        theme.letters_left(consonants, vowels.restyled(theme.style(Role::Vowel)))
    }

    pub(super) fn introduction(&self, heading: Heading) -> Line {
        let theme = self.theme;
        match heading {
            Heading::TossUp { prize } => theme.toss_up(prize),
            Heading::TiebreakTossUp => theme.tiebreak_toss_up(),
            Heading::Round { number: Some(number), top } => theme.round(number, top),
            Heading::Round { number: None, top } => theme.only_round(top),
            Heading::FinalSpin { value: Some(value) } => theme.final_spin_value(value),
            Heading::FinalSpin { value: None } => theme.final_spin_round(),
            Heading::Bonus => theme.bonus_round(),
        }
    }

    pub(super) fn prize(&self, prize: &Prize) -> Line {
        match &prize.name {
            Some(name) => self.theme.named_prize(name.as_str(), prize.value),
            None => prize.value.to_line(self.theme),
        }
    }
}

impl Theme {
    pub fn sentences(&self, sentences: impl IntoIterator<Item = Line>) -> Line {
        Line::join(sentences, &self.sentence_separator())
    }

    /// The name of each token that a contestant holds.
    pub fn tokens(&self, contestant: &Contestant) -> Vec<Line> {
        let free_spins = (0..contestant.free_spins).map(|_| self.token_free_spin());
        let wild_cards = (0..contestant.wild_cards).map(|_| self.token_wild_card());
        free_spins
            .chain(wild_cards)
            .chain(contestant.million.map(|_| self.token_million()))
            .collect()
    }

    /// A few words for the top of a screen.
    pub fn title(&self, view: &View) -> Line {
        match view.heading {
            _ if view.outcome.is_some() => self.title_game_over(),
            Heading::TossUp { prize } => self.title_toss_up(prize),
            Heading::TiebreakTossUp => self.title_tiebreak(),
            Heading::Round { number: Some(number), .. } => self.title_round(number),
            Heading::Round { number: None, .. } => self.title_only_round(),
            Heading::FinalSpin { value: Some(value) } => self.title_final_spin_value(value),
            Heading::FinalSpin { value: None } => self.title_final_spin(),
            Heading::Bonus => self.title_bonus(),
        }
    }

    /// What the `nth` computer of a game is called.
    pub fn computer_name(&self, nth: usize) -> String {
        let names = self.computer_names();
        let name =
            names.as_str().split(',').nth(nth).map(str::trim).filter(|name| !name.is_empty());
        self.computer(name.unwrap_or(&(nth + 1).to_string())).into()
    }
}
