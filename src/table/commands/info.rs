//! Commands that only tell: the board, the wheel, help.

use super::{Answer, Request};
use crate::game::{Format, View, Wheel};
use crate::table::Table;
use crate::table::sitting::Session;
use crate::text::{Line, Narrator};

impl Table {
    /// Answers from the running game, unless that would tell of a move not yet announced.
    pub(super) fn describe(&self, words: impl Fn(&Narrator, &View) -> Vec<Line>) -> Answer {
        let session = self.sitting.running().ok_or_else(|| self.why_no_game())?;
        if self.ledger.is_failing() {
            return Err(self.settings.theme.game_paused());
        }
        Ok(words(&session.narrator(&self.settings), session.view()))
    }

    pub(super) fn whole_wheel(&self) -> Answer {
        let (theme, look) = (&self.settings.theme, self.settings.look);
        let has_wheel = |s: &&Session| s.game.setup().format.main_wheels().next().is_some();
        match self.sitting.running().filter(has_wheel) {
            Some(_) => self.describe(|_, view| vec![theme.whole_wheel(&view.wheel.layout, look)]),
            None => Ok(vec![theme.whole_wheel(Format::fun_wheel(), look)]),
        }
    }

    pub(super) fn spin_for_fun(&mut self, request: &Request) -> Answer {
        let mut wheel = Wheel::new(Format::fun_wheel().clone());
        wheel.spin(&mut self.rng);
        let theme = &self.settings.theme;
        let landing = theme.landing(&wheel.strip(), self.settings.look);
        Ok(vec![theme.fun_spin(request.person().name.as_str(), landing)])
    }

    pub(super) fn help(&self, request: &Request) -> Answer {
        let theme = &self.settings.theme;
        let topic = theme.parse(request.argument).or_else(|| theme.parse_bare(request.argument));
        Ok(vec![match topic {
            Some((command, _)) => theme.help_on(command),
            None if !request.argument.is_empty() => return Err(theme.help_unknown()),
            None if self.sitting.running().is_some() => theme.help_in_game(),
            None => theme.help(),
        }])
    }

    pub(super) fn about(&self) -> Line {
        let theme = &self.settings.theme;
        let contact = self.settings.contact.as_deref().map(|contact| theme.contact(contact));
        theme.sentences([theme.about(env!("CARGO_PKG_VERSION"))].into_iter().chain(contact))
    }

    pub(super) fn web_link(&self) -> Answer {
        let theme = &self.settings.theme;
        let link = self.settings.web_link.as_deref().filter(|_| self.is_listed());
        Ok(vec![theme.web_link(link.ok_or_else(|| theme.no_web_link())?)])
    }
}
