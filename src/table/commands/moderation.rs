//! Commands for those who run a channel or the bot.

use super::{Answer, DONE, Request};
use crate::game::Outcome;
use crate::table::sitting::{Departure, Pause, Session, Sitting};
use crate::table::{Effect, Output, Rank, Table};
use crate::text::Line;

impl Table {
    pub(super) fn reload(&mut self, request: &Request) -> Answer {
        if request.rank < Rank::Admin {
            return Err(self.settings.theme.admins_only());
        }
        self.effects.push(Effect::Tell(Output::Reload(request.asker.clone())));
        DONE
    }

    pub(super) fn moderate(
        &mut self,
        request: &Request,
        act: impl Fn(&mut Self) -> Answer,
    ) -> Answer {
        if request.rank < Rank::Moderator {
            return Err(self.settings.theme.moderators_only());
        }
        act(self)
    }

    pub(super) fn stop(&mut self) -> Answer {
        match self.sitting {
            Sitting::Lobby(_) => self.close_lobby(self.settings.theme.lobby_closed()),
            _ => self.game()?.cut_short(Outcome::Stopped),
        }
        DONE
    }

    pub(super) fn pause(&mut self) -> Answer {
        let session = self.game()?;
        if std::mem::replace(&mut session.state.paused_by_moderator, true) {
            return Err(self.settings.theme.game_paused());
        }
        session.changed = true;
        DONE
    }

    /// Also ends a wait for missing players.
    pub(super) fn resume(&mut self) -> Answer {
        let session = self.game()?;
        if !session.state.paused_by_moderator && !matches!(session.pause(), Some(Pause::Waiting(_)))
        {
            return Err(self.settings.theme.not_paused());
        }
        session.state.paused_by_moderator = false;
        session.changed = true;
        session.stop_waiting();
        DONE
    }

    pub(super) fn skip(&mut self) -> Answer {
        self.game()?.skip().map_err(|_| self.settings.theme.wait())?;
        DONE
    }

    pub(super) fn remove(&mut self, name: &str) -> Answer {
        let roster = self.sitting.roster().ok_or_else(|| self.why_no_game())?;
        let member = roster.named(name).filter(|member| self.is_involved(&member.person));
        let who =
            member.ok_or_else(|| self.settings.theme.no_such_player())?.person.identity.clone();
        match self.sitting.running_mut() {
            Some(session) => session.withdraw(&who, Departure::Removed, &self.settings),
            None => _ = self.free_seat(&who),
        }
        DONE
    }

    fn game(&mut self) -> Result<&mut Session, Line> {
        let why_not = self.why_no_game();
        self.sitting.running_mut().ok_or(why_not)
    }
}
