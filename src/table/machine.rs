//! The table itself: it takes each input in, saves what changed, and only then speaks.

use std::sync::Arc;
use std::time::Instant;

use super::ledger::Ledger;
use super::pace::Pace;
use super::sitting::{Lobby, Pause, Seating, Session, Sitting};
use super::speech::Outbox;
use super::{
    Deal, Effect, Floor, Input, Milestone, Notice, Output, Person, RestoreError, Save, SavedGame,
    Settings, Tally, Visibility,
};
use crate::cpu::Level;
use crate::game::SeededRng;

#[derive(Debug)]
pub struct Table {
    pub(super) settings: Arc<Settings>,
    pub(super) sitting: Sitting,
    pub(super) ledger: Ledger,
    pub(super) outbox: Outbox,
    pub(super) effects: Vec<Effect>,
    pub(super) connected: bool,
    pub(super) visibility: Visibility,
    /// For spins between games.
    pub(super) rng: SeededRng,
    /// Who has just played, and when they may again.
    pub(super) resting: Vec<(Person, Instant)>,
    setup_is_stored: bool,
    floor_told: Floor,
    last_tally: Tally,
}

impl Table {
    pub fn new(settings: Arc<Settings>, seed: u64) -> Self {
        Self {
            outbox: Outbox::new(&settings),
            settings,
            sitting: Sitting::Idle,
            ledger: Ledger::Saved,
            effects: Vec::new(),
            connected: false,
            visibility: Visibility::default(),
            rng: SeededRng::new(seed),
            resting: Vec::new(),
            setup_is_stored: false,
            floor_told: Floor::default(),
            last_tally: Tally::default(),
        }
    }

    pub fn restore(
        settings: Arc<Settings>,
        seed: u64,
        saved: &SavedGame,
    ) -> Result<Self, RestoreError> {
        let sitting = Sitting::restore(saved)?;
        Ok(Self { floor_told: sitting.floor(), sitting, ..Self::new(settings, seed) })
    }

    /// A table whose game of the default format, among computers alone, begins once it is connected.
    pub fn exhibition(settings: Arc<Settings>, seed: u64, players: &[Level]) -> Self {
        let format = settings.formats.get_key_value(&settings.default_format);
        let sitting = format.map_or(Sitting::Idle, |(name, format)| {
            let mut lobby = Lobby::new(name, format, Seating::Singles);
            lobby.roster.computers = players.to_vec();
            Sitting::Lobby(lobby)
        });
        Self { sitting, ..Self::new(settings, seed) }
    }

    pub fn floor(&self) -> Floor {
        self.sitting.floor()
    }

    /// Of the game under way, or else of the last one.
    pub fn tally(&self) -> &Tally {
        self.sitting.session().map_or(&self.last_tally, |session| &session.tally)
    }

    /// When the table next needs an [`Input::Tick`].
    pub fn deadline(&self) -> Option<Instant> {
        let own = match &self.sitting {
            Sitting::Idle => None,
            Sitting::Lobby(lobby) => lobby.closes,
            Sitting::Game(session) => session.deadline(),
        };
        own.into_iter().chain(self.ledger.retry()).min()
    }

    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        if let Some(session) = self.sitting.session_mut() {
            session.count_time(now);
        }
        self.take_in(input, now);
        if !matches!(self.effects.last(), Some(Effect::Deal(_))) {
            self.settle(now);
        }
        std::mem::take(&mut self.effects)
    }

    fn take_in(&mut self, input: Input, now: Instant) {
        match (input, &mut self.sitting) {
            (Input::Line { from, rank, venue, text }, _) => {
                self.hear(from, rank, venue, &text, now)
            }
            (Input::Seen(person), _) => self.see(&person),
            (Input::Left(who), Sitting::Game(session)) => session.note_left(&who),
            (Input::CutOff(who), Sitting::Game(session)) => {
                session.note_cut_off(&who, &self.settings, now);
            }
            (Input::Left(who) | Input::CutOff(who), _) => _ = self.free_seat(&who),
            (Input::Connected(present), _) => self.connect(&present, now),
            (Input::Disconnected, _) => self.disconnect(),
            (Input::Delivered(receipt), _) => self.note_delivery(receipt, now),
            (Input::Notice(notice), _) => self.pass_on(notice),
            (Input::Visibility(visibility), _) => {
                self.visibility = visibility;
                self.show_again();
            }
            (Input::Reconfigured(settings), _) => {
                self.settings = settings;
                self.show_again();
            }
            (Input::Tick, Sitting::Game(session)) => session.tick(&self.settings, now),
            (Input::Tick, _) => self.close_lobby_if_due(now),
            (Input::Saved(milestones), _) => self.note_saved(milestones),
            (Input::SaveFailed, _) => self.ledger.note_failure(now),
            (Input::Dealt(deal), _) => self.begin_game(deal),
            (Input::Found(lookup, report), _) => self.report(lookup, report),
            (Input::Decided(verdict), Sitting::Game(session)) => session.take_verdict(verdict),
            (Input::Decided(_), _) => {}
        }
    }

    /// Draws the consequences of an input. While there is something to save, nothing is said.
    fn settle(&mut self, now: Instant) {
        if let Some(session) = self.sitting.session_mut() {
            let unheard = (!self.connected).then_some(Pause::Unheard);
            let outside = unheard.or(self.ledger.is_failing().then_some(Pause::Storage));
            session.review_pause(outside, &self.settings, now);
            session.skip_instant_waits(&self.settings);
            session.count_votes(&self.settings);
            if std::mem::take(&mut session.changed) {
                self.ledger.note_change();
            }
        }
        if self.ledger.wants_save(now) && self.ask_to_save(now) {
            return;
        }
        let floor = self.floor();
        if floor != self.floor_told {
            self.floor_told = floor.clone();
            self.effects.push(Effect::Tell(Output::Floor(floor)));
        }
        self.speak(now);
        let thought = self.sitting.session_mut().and_then(|session| session.next_thought(now));
        self.effects.extend(thought.map(Effect::Think));
    }

    fn ask_to_save(&mut self, now: Instant) -> bool {
        let Ok(action) = self.sitting.keep(self.setup_is_stored) else {
            self.ledger.note_failure(now);
            return false;
        };
        let session = self.sitting.session();
        let shown = session.iter().flat_map(|s| s.game.puzzles_shown().skip(s.shown_saved));
        let result = session.and_then(|session| session.result(&self.settings));
        self.effects.push(Effect::Save(Save { action, shown: shown.cloned().collect(), result }));
        true
    }

    fn note_saved(&mut self, milestones: Vec<Milestone>) {
        self.ledger = Ledger::Saved;
        self.setup_is_stored = true;
        if let Some(session) = self.sitting.session_mut() {
            session.shown_saved = session.game.puzzles_shown().count();
            session.milestones = milestones;
        }
    }

    /// Replaces the lobby or the game, and returns what was there.
    pub(super) fn replace_sitting(&mut self, sitting: Sitting) -> Sitting {
        self.setup_is_stored = false;
        self.ledger.note_change();
        self.outbox.forget_events();
        std::mem::replace(&mut self.sitting, sitting)
    }

    fn begin_game(&mut self, deal: Option<Deal>) {
        match (self.replace_sitting(Sitting::Idle), deal) {
            (Sitting::Lobby(lobby), Some(deal)) => {
                self.sitting = Sitting::Game(Box::new(Session::start(lobby, deal, &self.settings)));
            }
            _ => self.note(self.settings.theme.too_few_puzzles()),
        }
    }

    /// Clears the table of a game whose end has been announced.
    pub(super) fn retire_game(&mut self, now: Instant) {
        let Sitting::Game(session) = self.replace_sitting(Sitting::Idle) else { return };
        let rested = now + self.pace().real(self.settings.waits.cooldown);
        let players = session.state.roster.members.into_iter();
        self.resting.extend(players.map(|member| (member.person, rested)));
        self.resting.retain(|&(_, until)| until > now);
        self.last_tally = session.tally;
    }

    pub(super) fn pace(&self) -> Pace {
        Pace(self.settings.timer_scale)
    }

    pub(super) fn see(&mut self, person: &Person) {
        let is_news = match &mut self.sitting {
            Sitting::Idle => false,
            Sitting::Lobby(lobby) => lobby.roster.see(person),
            Sitting::Game(session) => session.state.roster.see(person),
        };
        if is_news {
            self.ledger.note_change();
        }
    }

    fn connect(&mut self, present: &[Person], now: Instant) {
        self.connected = true;
        self.show_again();
        match &mut self.sitting {
            Sitting::Idle => {}
            Sitting::Lobby(_) => self.reopen_lobby(present, now),
            Sitting::Game(session) => session.call_roll(present, &self.settings, now),
        }
    }

    fn disconnect(&mut self) {
        self.connected = false;
        self.forget_speeches();
        match &mut self.sitting {
            Sitting::Idle => {}
            Sitting::Lobby(lobby) => lobby.closes = None,
            Sitting::Game(session) => session.forget_front_end(),
        }
    }

    fn pass_on(&mut self, notice: Notice) {
        let theme = &self.settings.theme;
        match notice {
            Notice::Unmoderated => {
                if let Some(session) = self.sitting.running_mut()
                    && !std::mem::replace(&mut session.told_unmoderated, true)
                {
                    session.notes.push(theme.unmoderated());
                }
            }
            Notice::GameSetAside => self.note(theme.game_set_aside()),
            Notice::Muted { to, place } => self.reply(to, true, vec![theme.muted(place.as_str())]),
            Notice::Reloaded(admin) => self.reply(admin, true, vec![theme.reloaded()]),
            Notice::ReloadFailed(admin) => self.reply(admin, true, vec![theme.reload_failed()]),
        }
    }
}
