//! The lobby of a night's final, whose seats go to the best scorers who ask for them.

use std::time::Duration;

use super::{GameChoice, Lobby, Phase};
use crate::table::Person;
use crate::table::context::Context;
use crate::text::Line;

const SEATS: usize = 3;
const WAIT: Duration = Duration::from_secs(60);
/// A final is short. Where this format is not offered, it is the usual one.
const FORMAT: &str = "quick";

impl Lobby {
    /// `scorers` are best first. `None` if there can be no final.
    pub fn for_final(scorers: Vec<Person>, cx: &mut Context) -> Option<Self> {
        let mut choice = GameChoice::usual(cx.settings).filter(|_| scorers.len() > 1)?;
        if let Some(format) = cx.settings.formats.get(FORMAT) {
            (choice.format_name, choice.format) = (FORMAT.to_owned(), format.clone());
        }
        choice.format = choice.format.with_seats(scorers.len().min(SEATS))?;
        let mut lobby = Self::new(choice);
        lobby.state.edit().reserved = scorers;
        lobby.invite_finalists(cx);
        Some(lobby)
    }

    pub fn is_reserved(&self) -> bool {
        !self.state.reserved.is_empty()
    }

    /// When every seat is taken, a better scorer takes that of the worst.
    pub fn claim_seat(&mut self, person: &Person, cx: &mut Context) -> Result<(), Line> {
        let place = self.place_of(person).ok_or_else(|| cx.theme.final_is_reserved())?;
        if self.seated_places().any(|(other, _)| other == place) {
            return Err(cx.theme.already_seated());
        }
        if !self.has_free_place() {
            let worst = self.seated_places().max_by_key(|&(place, _)| place);
            let worst = worst.filter(|&(worst, _)| worst > place);
            let who = worst.ok_or_else(|| cx.theme.final_is_reserved())?.1.identity.clone();
            self.state.edit().roster.unseat(&who);
        }
        let seat = self.find_seat().ok_or_else(|| cx.theme.final_is_reserved())?;
        self.state.edit().roster.sit(person, seat);
        self.wait_for_the_best(cx);
        if !self.is_ready() {
            let names = self.roster().members().iter().map(|member| member.name(cx.theme));
            cx.note(cx.theme.finalists(cx.theme.all_of(names)));
        }
        Ok(())
    }

    pub(super) fn invite_finalists(&mut self, cx: &mut Context) {
        let best = self.state.reserved.iter().take(SEATS).map(|it| Line::plain(&it.name));
        let invitation = cx.theme.final_invitation(cx.theme.all_of(best), cx.real(WAIT));
        self.wait_for_the_best(cx);
        if !self.is_ready() {
            cx.note(invitation);
        }
    }

    pub(super) fn wait_for_the_best(&mut self, cx: &Context) {
        let has_the_best = self.seated_places().all(|(place, _)| place < SEATS);
        self.phase = match self.phase {
            _ if has_the_best && !self.has_free_place() => Phase::Ready,
            Phase::Open(Some(timeout)) => Phase::Open(Some(timeout)),
            _ => Phase::Open(Some(cx.now + cx.real(WAIT))),
        };
    }

    fn place_of(&self, person: &Person) -> Option<usize> {
        self.state.reserved.iter().position(|scorer| scorer.shares_record_with(person))
    }

    fn seated_places(&self) -> impl Iterator<Item = (usize, &Person)> {
        let people = self.roster().members().iter().map(|member| &member.person);
        people.map(|person| (self.place_of(person).unwrap_or(usize::MAX), person))
    }
}
