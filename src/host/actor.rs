//! One table's task: it feeds the table inputs and time, and carries out the effects in order.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;

use super::clock::Clock;
use super::community::{Community, Ignoring, answered};
use super::daily::{Answerer, may_want};
use super::guests::Guests;
use super::handle::Message;
use super::jobs::Jobs;
use super::table_store::TableStore;
use super::{Ends, Host};
use crate::game::SeededRng;
use crate::store::{Store, StoreError, TableKey};
use crate::table::records::Day;
use crate::table::{
    ActRefusal, AnyInput, Deal, DealRequest, Effect, Floor, GameId, HostCommand, HostInput, Input,
    Output, Rank, RateLimit, Settings, Table, TypedLine, Venue,
};
use crate::text::Command;

/// How often in an hour a table that panics is resumed. After that its game is set aside.
pub(super) const MAX_RESUMES: u32 = 3;
/// So that a table which panics even without its game does not keep the others waiting.
const PANIC_DELAY: Duration = Duration::from_secs(1);

pub(super) struct Actor {
    host: Host,
    key: Arc<TableKey>,
    ends: Ends,
    table: Table,
    rng: SeededRng,
    clock: Clock,
    store: TableStore,
    jobs: Jobs,
    guests: Guests,
    ignoring: Ignoring,
    /// Of the act that is being carried out.
    refusal: Option<ActRefusal>,
    /// `None` without a store.
    daily: Option<Answerer>,
    /// The daily puzzle's day on which the channel last talked.
    last_talked: Option<Day>,
}

impl Actor {
    /// Also gives the front end's saved state.
    pub async fn open(
        host: Host,
        key: Arc<TableKey>,
        ends: Ends,
        seed: Option<u64>,
    ) -> Result<(Self, Option<String>), StoreError> {
        let mut store = TableStore::new(key.clone(), host.store.clone());
        let mut rng = SeededRng::new(seed.unwrap_or_else(rand::random));
        let loaded = store.load().await?;
        let table = store.resume(loaded.game, &ends.config.borrow().settings, rng.fork());
        let mut guests = Guests::default();
        guests.seat(&table.floor().seated, host.clock.now());
        let actor = Self {
            ignoring: Ignoring::load(host.store.clone(), &key).await?,
            daily: host.store.clone().map(|it| Answerer::new(host.clone(), it, key.clone())),
            clock: host.clock,
            jobs: Jobs::default(),
            refusal: None,
            last_talked: None,
            host,
            key,
            ends,
            table,
            rng,
            store,
            guests,
        };
        Ok((actor, loaded.channel_state))
    }

    pub fn floor(&self) -> Floor {
        self.table.floor()
    }

    /// Ends when every handle is gone.
    pub async fn run(mut self) {
        let mut resumes = RateLimit::new(MAX_RESUMES, Duration::from_hours(1));
        // Nothing that a panic may have left half changed is used again: the table is replaced.
        while AssertUnwindSafe(self.serve()).catch_unwind().await.is_err()
            && !self.ends.inbox.is_closed()
        {
            Box::pin(self.restart(resumes.admit((), self.clock.now()))).await;
        }
    }

    async fn serve(&mut self) -> Option<()> {
        // Any input has a new table show its first scene.
        self.settle(Input::Visibility(self.store.visibility)).await;
        loop {
            if let Some(guest) = self.guests.take_leaver(self.clock.now()) {
                self.settle(Input::Left(guest)).await;
            }
            let deadline = self.deadline();
            // On a stepped clock, jobs take no time.
            let listening = matches!(self.clock, Clock::Running) || self.jobs.are_done();
            let inputs = tokio::select! {
                // In this order no flood of lines can stop the clock, and a seeded game repeats.
                biased;
                Some(answers) = self.jobs.next_answers() => answers,
                Ok(()) = self.ends.config.changed() => vec![HostInput::Reconfigured(self.settings())],
                () = self.clock.reach(deadline), if listening => vec![HostInput::Tick],
                message = self.ends.inbox.recv(), if listening => {
                    Box::pin(self.take(*message?)).await;
                    continue;
                }
            };
            for input in inputs {
                self.settle(input).await;
            }
        }
    }

    async fn take(&mut self, message: Message) {
        match message {
            Message::Input(input) => self.hear(input).await,
            Message::Host(HostInput::Announce(_), _)
                if !self.table.has_room_for_news() || self.store.is_failing => {}
            Message::Host(HostInput::Act(acting), outcome)
                if !self.ignoring.admits(&acting.from, Rank::Anyone) =>
            {
                _ = outcome.send(Err(ActRefusal::Because(self.settings().theme.not_heard())));
            }
            Message::Host(input, outcome) => {
                match &input {
                    HostInput::Act(act) => self.guests.heard(&act.from.identity, self.clock.now()),
                    HostInput::Corrected { is_erasure: true } => {
                        self.look_for_news(Community::uncredited)
                    }
                    _ => {}
                }
                self.settle(input).await;
                let refusal = self.refusal.take();
                if !self.store.is_failing {
                    _ = outcome.send(refusal.map_or(Ok(()), Err));
                }
            }
            Message::Advance(by) => self.clock.advance(by, self.deadline()),
            Message::Ping(pong) => _ = pong.send(()),
            #[cfg(test)]
            Message::Panic => panic!("a test asked for it"),
        }
    }

    /// Does the host's part for an input, and then the table's.
    async fn hear(&mut self, mut input: Input) {
        match input {
            Input::Line(line) => return self.read(line).await,
            Input::Visibility(visibility) => self.store.set_visibility(visibility).await,
            Input::Connected(ref mut present) => {
                present.retain(|person| !self.guests.has_left(&person.identity));
                self.host.registry.set_connected(&self.key, true);
                self.host.chores.notify_one();
                self.look_for_news(Community::uncredited);
                if let Some(community) = self.host.community(&self.key)
                    && !community.is_night_timely().await
                {
                    self.settle(HostInput::NightMissed).await;
                }
                self.settle(input).await;
                if std::mem::take(&mut self.store.has_notice) {
                    self.settle(HostInput::Note(self.settings().theme.game_set_aside())).await;
                }
                return;
            }
            Input::Disconnected => self.host.registry.set_connected(&self.key, false),
            _ => {}
        }
        self.settle(input).await;
    }

    /// The daily puzzle is the network's, so somebody who is ignored here may still play it in private.
    async fn read(&mut self, line: TypedLine) {
        let is_heard = self.ignoring.admits(&line.asker.person, line.rank);
        if line.asker.venue == Venue::Channel {
            if !is_heard {
                return;
            }
            let day = self.host.store.as_ref().map(Store::first_unnamed_day);
            if day != self.last_talked && self.settings().offers_daily {
                self.last_talked = day;
                self.look_for_news(Community::past_daily);
            }
        }
        if may_want(&line, &self.settings(), || self.table.floor())
            && let Some(daily) = &mut self.daily
            && let Some(reply) = Box::pin(daily.answer(&line)).await
        {
            self.tell(Output::Reply(reply)).await;
        } else if is_heard {
            self.settle(Input::Line(line)).await;
        }
    }

    /// Carries out everything that follows from one input.
    async fn settle(&mut self, input: impl Into<AnyInput>) {
        let mut effects = VecDeque::from(self.table.handle(input, self.clock.now()));
        while let Some(effect) = effects.pop_front() {
            if let Some(answer) = self.carry_out(effect).await {
                effects.extend(self.table.handle(answer, self.clock.now()));
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.table.deadline().into_iter().chain(self.guests.deadline()).min()
    }

    fn settings(&self) -> Arc<Settings> {
        self.ends.config.borrow().settings.clone()
    }

    /// Gives the answer, if the table must have it at once.
    async fn carry_out(&mut self, effect: Effect) -> Option<HostInput> {
        match effect {
            Effect::Save(save) => return Some(self.store.save(save, &self.settings()).await),
            Effect::Log(event) => tracing::info!("{}: {event}", self.key),
            Effect::Deal(request) => {
                return Some(HostInput::Dealt(Box::pin(self.deal(request)).await));
            }
            Effect::Call { except, cooldown } => {
                self.look_for_news(|it| it.subscribers(except, cooldown))
            }
            Effect::Playing { is_listed } => {
                if is_listed {
                    self.look_for_news(Community::publicity);
                }
                self.look_for_news(Community::champion);
            }
            Effect::NightDue => self.host.community(&self.key)?.note_night_due().await,
            Effect::Ask(request) => return Box::pin(self.ask(request)).await,
            Effect::RunCpu(request) => self.jobs.run_cpu(request, self.host.cpu_workers.clone()),
            Effect::Show(scene) => _ = self.ends.screen.send_replace(Some(scene)),
            Effect::Refuse(refusal) => self.refusal = Some(refusal),
            Effect::Tell(output) => self.tell(output).await,
        }
        None
    }

    async fn tell(&mut self, output: Output) {
        if let Output::Floor(floor) = &output {
            self.guests.seat(&floor.seated, self.clock.now());
        }
        // A front end that has stopped listening is about to drop its handles too.
        _ = self.ends.outbox.send(output).await;
    }

    fn look_for_news<F>(&mut self, look: impl FnOnce(Community) -> F)
    where
        F: Future<Output = Result<Option<HostInput>, StoreError>> + Send + 'static,
    {
        let Some(news) = self.host.community(&self.key).map(look) else { return };
        let warn = |error: &StoreError| tracing::warn!("a channel's news is lost: {error}");
        self.jobs
            .look_up(news.map(move |news| Vec::from_iter(news.inspect_err(warn).ok().flatten())));
    }

    /// Gives the answer if it is known at once.
    async fn ask(&mut self, request: HostCommand) -> Option<HostInput> {
        let theme = Arc::clone(&self.settings().theme);
        let answer = match (request.command, self.host.community(&self.key)) {
            (Command::Ignore | Command::Unignore, _) => {
                self.ignoring.run(&request, &self.key, &theme).await
            }
            (_, None) => Err(theme.not_offered().into()),
            (_, Some(community)) if self.jobs.has_room() || request.rank == Rank::Admin => {
                self.jobs.look_up(community.answer(request));
                return None;
            }
            _ => Err(theme.stats_unavailable().into()),
        };
        Some(answered(request, answer, &theme))
    }

    async fn deal(&mut self, request: DealRequest) -> Option<Deal> {
        let (config, seed) = (self.ends.config.borrow().clone(), self.rng.fork());
        let seen = self.store.seen().await;
        let warn = |error: &_| tracing::warn!("{}: no puzzles can be dealt: {error}", self.key);
        let deck = async { self.host.deal(&self.key, config, request.clone(), seen?, seed).await };
        let deck = deck.await.inspect_err(warn).ok()??;
        let is_topped_up = request.is_topped_up_in(&deck);
        // Never from the seed: a game that repeated an earlier one's id would go unpaid.
        Some(Deal { id: GameId(rand::random()), deck, is_topped_up, seed: self.rng.fork() })
    }

    /// Replaces the table, from its last save if it `may_resume`.
    async fn restart(&mut self, may_resume: bool) {
        tracing::error!("{}: restarting the table after a panic; please report it", self.key);
        self.jobs = Jobs::default();
        let saved = self.store.load().await.map(|loaded| loaded.game).unwrap_or_else(|error| {
            self.store.set_aside(error.to_string());
            None
        });
        if !may_resume {
            if saved.is_some() {
                self.store.set_aside("its table kept panicking".to_owned());
            }
            tokio::time::sleep(PANIC_DELAY).await;
        }
        self.table = self.store.resume(saved, &self.settings(), self.rng.fork());
        self.tell(Output::Floor(self.table.floor())).await;
        self.tell(Output::Restarted).await;
    }
}
