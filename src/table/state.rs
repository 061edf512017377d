//! A table's activity, what outlasts it, and the changes from one activity to the next.

use std::time::Instant;

use super::activity::{Activity, Idle};
use super::announcement::Announcement;
use super::context::Context;
use super::cooldowns::Cooldowns;
use super::lifecycle::Lifecycle;
use super::outbox::Draft;
use super::seated::SeatedGame;
use super::tracked::Tracked;
use super::unsaid::Unsaid;
use super::{Deal, DealRequest, Floor, Milestone, Person, Receipt, Scene, Tally};
use crate::game::{Ask, BoardView, SeededRng, bug};

/// Only an idle table begins something new, and a result is kept until it is known to have arrived.
#[derive(Debug)]
pub(super) struct TableState {
    activity: Activity,
    announcements: Tracked<Unsaid<Announcement>>,
    cooldowns: Cooldowns,
    /// For spins between games.
    rng: SeededRng,
    last_tally: Tally,
}

impl TableState {
    pub fn new(activity: Activity, announcements: Unsaid<Announcement>, seed: u64) -> Self {
        Self {
            activity,
            announcements: Tracked::saved(announcements),
            cooldowns: Cooldowns::default(),
            rng: SeededRng::new(seed),
            last_tally: Tally::default(),
        }
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    pub fn activity_mut(&mut self) -> &mut Activity {
        &mut self.activity
    }

    pub fn lifecycle(&mut self) -> &mut dyn Lifecycle {
        self.activity.lifecycle_mut()
    }

    /// The seated game, unless it is over.
    pub fn game(&self) -> Option<&SeatedGame> {
        match &self.activity {
            Activity::Game(game) if !game.play().is_over() => Some(game),
            _ => None,
        }
    }

    pub fn game_mut(&mut self) -> Option<&mut SeatedGame> {
        match &mut self.activity {
            Activity::Game(game) if !game.play().is_over() => Some(game),
            _ => None,
        }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.activity, Activity::Idle(_))
    }

    /// The board, if this person's next line would be taken as an answer.
    pub fn awaited_answer(&self, person: &Person) -> Option<&BoardView> {
        let play = self.game()?.play();
        let (view, seat) = (play.view(), play.player(&person.identity)?.seat);
        let prompt = view.prompt.as_ref().filter(|prompt| prompt.seat == Some(seat))?;
        matches!(prompt.ask, Ask::Answer | Ask::BonusAnswer | Ask::Question { .. })
            .then_some(&view.board)
    }

    pub fn announcements(&self) -> &Unsaid<Announcement> {
        &self.announcements
    }

    pub fn cooldowns(&self) -> &Cooldowns {
        &self.cooldowns
    }

    pub fn rng(&mut self) -> &mut SeededRng {
        &mut self.rng
    }

    pub fn last_tally(&self) -> &Tally {
        &self.last_tally
    }

    pub fn floor(&self) -> Floor {
        self.activity.lifecycle().floor()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.activity.lifecycle().deadline()
    }

    pub fn tick(&mut self, cx: &mut Context) {
        self.lifecycle().tick(cx);
    }

    pub fn take_changed(&mut self) -> bool {
        self.lifecycle().take_changed() | self.announcements.take_changed()
    }

    pub fn show_while_idle(&mut self, scene: Scene) {
        if let Activity::Idle(idle) = &mut self.activity {
            idle.last_scene = Some(Box::new(scene));
        }
    }

    pub fn begin(&mut self, activity: Activity, cx: &mut Context) {
        if self.is_idle() {
            self.replace(activity, cx);
        } else {
            bug!("a table that is in use was asked to begin something else");
        }
    }

    fn replace(&mut self, activity: Activity, cx: &mut Context) {
        self.activity = activity;
        cx.saves.forget_setup();
        cx.saves.changed();
    }

    /// Works out the consequences of an input, and returns any deal that must come next.
    pub fn settle(&mut self, cx: &mut Context) -> Option<DealRequest> {
        self.lifecycle().settle(cx);
        match &self.activity {
            Activity::Lobby(lobby) if lobby.is_closed() => self.replace(Activity::IDLE, cx),
            Activity::Lobby(lobby) if cx.outbox.is_connected() => return lobby.deal_request(),
            _ => {}
        }
        None
    }

    pub fn dealt(&mut self, deal: Option<Deal>, cx: &mut Context) {
        let next = match (&self.activity, deal) {
            (Activity::Lobby(lobby), Some(deal)) if lobby.deal_request().is_some() => {
                Activity::Game(Box::new(SeatedGame::start(lobby, deal, cx)))
            }
            (Activity::Lobby(lobby), None) if lobby.deal_request().is_some() => {
                cx.note(cx.theme.too_few_puzzles());
                Activity::IDLE
            }
            _ => return bug!("a table was dealt puzzles that it had not asked for"),
        };
        self.replace(next, cx);
    }

    /// A game whose end is saved makes way, and leaves its announcement. That needs no save of its
    /// own, since the stored game would come to this again after a restart.
    pub fn saved(&mut self, milestones: Vec<Milestone>, cx: &mut Context) {
        let Activity::Game(game) = &self.activity else { return };
        let Some(end) = game.end(milestones) else { return };
        let players = game.play().roster().members().iter().map(|member| member.person.clone());
        self.cooldowns.start(players, cx.real(cx.settings.waits.cooldown), cx.now);
        self.last_tally = game.tally().clone();
        self.announcements.edit_lazily().extend([Announcement::GameEnd(end)]);
        self.activity =
            Activity::Idle(Idle { last_scene: Some(Box::new(game.scene(cx.settings))) });
        cx.saves.forget_setup();
    }

    /// The next speech: an announcement if one is waiting, or else what the activity has to say.
    pub fn draft(&mut self, speech: Receipt, cx: &mut Context) -> Option<Draft> {
        let announcement = self.announcements.new_items().first();
        let Some(announcement) = announcement.filter(|_| cx.saves.is_saved()) else {
            return self.lifecycle().draft(cx.outbox.take_notes(), speech, cx);
        };
        // Notes from a later activity must not come before it.
        let notes = if self.is_idle() { cx.outbox.take_notes() } else { Vec::new() };
        let text = announcement.text(notes, cx.settings);
        self.announcements.edit_lazily().sent(1, speech);
        Some(Draft::new(text, self.lifecycle().scene(cx.settings)))
    }

    /// Every speech up to this one is known to have arrived.
    pub fn confirmed(&mut self, speech: Receipt) {
        self.announcements.edit_if(|unsaid| unsaid.arrived(speech));
    }

    /// Watchers are shown how things stand, since what was on its way will not arrive.
    pub fn disconnected(&mut self, cx: &mut Context) {
        self.announcements.edit_lazily().lost();
        self.lifecycle().disconnected();
        self.lifecycle().settle(cx);
        if cx.saves.is_saved() {
            let news = cx.screen.scene().news.clone();
            cx.screen.show(Scene { news, ..self.lifecycle().scene(cx.settings) });
        }
        cx.screen.refresh();
    }
}
