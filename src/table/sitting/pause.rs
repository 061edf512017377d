//! Why a game stands still, and how long it waits for people who are missing.

use std::time::{Duration, Instant};

use super::Session;
use crate::game::Outcome;
use crate::table::roster::Presence;
use crate::table::{Identity, Person, Settings, Waits};
use crate::text::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    Unheard,
    Storage,
    Moderator,
    Waiting(Vigil),
}

/// Whom a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vigil {
    /// Players who were cut off. It goes on without them in the end.
    Netsplit,
    /// Anyone at all, after a disconnection. It is abandoned in the end.
    Comeback,
    /// The rest, once somebody is back. It goes on without them in the end.
    Stragglers,
}

impl Vigil {
    fn length(self, waits: &Waits) -> Duration {
        match self {
            Self::Netsplit => waits.netsplit,
            Self::Comeback => waits.comeback,
            Self::Stragglers => waits.stragglers,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Hold {
    pause: Option<Pause>,
    /// When this pause will let everyone speak.
    unmute: Option<Instant>,
    /// Whether it has.
    pub is_long: bool,
    vigil: Option<(Vigil, Instant)>,
}

impl Hold {
    /// How a restored game starts, so that it goes on with a recap.
    pub fn unheard() -> Self {
        Self { pause: Some(Pause::Unheard), ..Self::default() }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.unmute.into_iter().chain(self.vigil.map(|(_, until)| until)).min()
    }
}

impl Session {
    pub fn pause(&self) -> Option<Pause> {
        self.hold.pause
    }

    /// Whether events must wait: they are unsaved, or those who should hear them are away.
    pub fn withholds_events(&self) -> bool {
        !matches!(self.pause(), None | Some(Pause::Moderator | Pause::Waiting(Vigil::Netsplit)))
    }

    /// Pauses or resumes as things now stand. `outside` is a reason that the table has.
    pub fn review_pause(&mut self, outside: Option<Pause>, settings: &Settings, now: Instant) {
        self.review_vigil(settings, now);
        let moderator = self.state.paused_by_moderator.then_some(Pause::Moderator);
        let waiting = self.hold.vigil.map(|(vigil, _)| Pause::Waiting(vigil));
        let pause = outside.or(moderator.or(waiting).filter(|_| !self.is_over()));
        self.counted = pause.is_none().then_some(now);
        if pause.is_some() && !self.hold.is_long {
            self.hold.unmute.get_or_insert(now + self.state.pace.real(settings.waits.pause_unmute));
        }
        match (std::mem::replace(&mut self.hold.pause, pause), pause) {
            (before, after) if before == after => {}
            (Some(Pause::Waiting(Vigil::Comeback)), Some(Pause::Waiting(Vigil::Stragglers))) => {}
            (_, Some(_)) => {
                self.clock = None;
                self.told.clear();
                self.notes.push(self.pause_notice(settings));
            }
            (_, None) => {
                (self.hold.unmute, self.hold.is_long) = (None, false);
                self.wants_recap = !self.is_over();
            }
        }
    }

    /// Empty unless the game is paused.
    pub fn pause_notice(&self, settings: &Settings) -> Line {
        let theme = &settings.theme;
        let vigil = match self.pause() {
            None => return Line::default(),
            Some(Pause::Unheard) => return theme.paused_unheard(),
            Some(Pause::Storage) => return theme.paused_for_storage(),
            Some(Pause::Moderator) => return theme.paused_by_moderator(),
            Some(Pause::Waiting(vigil)) => vigil,
        };
        let narrator = self.narrator(settings);
        let missing = self.players().filter(|member| member.presence != Presence::Here);
        let missing = theme.all_of(missing.map(|m| narrator.name_in(m.seat, &m.person.name)));
        let time = self.state.pace.real(vigil.length(&settings.waits));
        match vigil {
            Vigil::Netsplit => theme.paused_for_netsplit(missing, time),
            Vigil::Comeback | Vigil::Stragglers => theme.paused_for_players(missing, time),
        }
    }

    /// The table is connected again, with these people.
    pub fn call_roll(&mut self, present: &[Person], settings: &Settings, now: Instant) {
        for member in &mut self.state.roster.members {
            if member.presence == Presence::Here {
                member.presence = Presence::Awaited;
            }
        }
        for person in present {
            self.state.roster.see(person);
        }
        self.changed |= !present.is_empty();
        self.keep_vigil(Vigil::Comeback, settings, now);
    }

    /// The table is disconnected: what was with the front end must be said again.
    pub fn forget_front_end(&mut self) {
        self.handed_over = 0;
        self.hold.vigil = None;
    }

    pub fn note_left(&mut self, identity: &Identity) {
        self.note_presence(identity, Presence::Gone);
    }

    pub fn note_cut_off(&mut self, identity: &Identity, settings: &Settings, now: Instant) {
        self.note_presence(identity, Presence::Awaited);
        if self.hold.vigil.is_none() {
            self.keep_vigil(Vigil::Netsplit, settings, now);
        }
    }

    /// A moderator says to go on, with whoever is here.
    pub fn stop_waiting(&mut self) {
        self.hold.vigil = None;
        for member in &mut self.state.roster.members {
            if member.presence == Presence::Awaited {
                member.presence = Presence::Gone;
                self.changed = true;
            }
        }
    }

    fn note_presence(&mut self, identity: &Identity, presence: Presence) {
        if let Some(member) = self.state.roster.member_mut(identity) {
            member.presence = presence;
            self.changed = true;
        }
    }

    fn keep_vigil(&mut self, vigil: Vigil, settings: &Settings, now: Instant) {
        self.hold.vigil = Some((vigil, now + self.state.pace.real(vigil.length(&settings.waits))));
    }

    fn review_vigil(&mut self, settings: &Settings, now: Instant) {
        let any = |presence| self.players().any(|member| member.presence == presence);
        let deserted = self.players().next().is_some() && !any(Presence::Here);
        match self.hold.vigil {
            None => {}
            Some((Vigil::Comeback, _)) if deserted => {}
            Some(_) if !any(Presence::Awaited) => self.hold.vigil = None,
            Some((Vigil::Comeback, _)) => self.keep_vigil(Vigil::Stragglers, settings, now),
            Some(_) => {}
        }
    }

    pub(super) fn tick_hold(&mut self, now: Instant) {
        self.hold.is_long |= self.hold.unmute.take_if(|unmute| *unmute <= now).is_some();
        match self.hold.vigil.take_if(|(_, until)| *until <= now) {
            Some((Vigil::Comeback, _)) => self.cut_short(Outcome::Abandoned),
            Some(_) => self.stop_waiting(),
            None => {}
        }
    }
}
