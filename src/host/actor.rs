//! One table's task: it feeds the table inputs and time, and carries out the effects in order.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::{mpsc, watch};

use super::Host;
use super::clock::{Alarm, Clock};
use super::community::Ignoring;
use super::config::TableConfig;
use super::daily::{DailyLines, Outcome};
use super::front_end::FrontEnd;
use super::guests::Guests;
use super::handle::Message;
use super::jobs::Jobs;
use super::panics::{PanicCount, Recovery};
use super::table_store::TableStore;
use crate::game::SeededRng;
use crate::store::{Store, TableKey};
use crate::table::records::{Day, StoreRequest};
use crate::table::{
    ActRefusal, AnyInput, Asker, Deal, DealRequest, Effect, Floor, GameId, HostCommand, HostInput,
    Input, Lookup, Output, Rank, Settings, Table, TypedLine, Venue,
};
use crate::text::Command;

pub(super) struct Actor {
    pub key: Arc<TableKey>,
    pub table: Table,
    pub config: watch::Sender<TableConfig>,
    pub host: Host,
    pub rng: SeededRng,
    pub clock: Clock,
    pub alarm: Alarm,
    pub inbox: mpsc::Receiver<Box<Message>>,
    pub front_end: FrontEnd,
    pub store: TableStore,
    pub jobs: Jobs,
    pub guests: Guests,
    pub ignoring: Ignoring,
    /// Of the act that is being carried out.
    pub refusal: Option<ActRefusal>,
    pub daily: DailyLines,
    /// The daily puzzle's day on which the channel last talked.
    pub last_talked: Option<Day>,
}

impl Actor {
    /// Ends when every handle is gone.
    pub async fn run(mut self) {
        let mut panics = PanicCount::default();
        let mut recovery = None;
        // Nothing that a panic may have left half changed is used again: the table is replaced.
        while AssertUnwindSafe(self.serve(recovery)).catch_unwind().await.is_err() {
            recovery = Some(panics.count(self.clock.now()));
        }
    }

    async fn serve(&mut self, recovery: Option<Recovery>) {
        match recovery {
            None => {}
            Some(Recovery::GiveUp) => return self.give_up().await,
            Some(recovery) => Box::pin(self.restart(recovery)).await,
        }
        // Any input has a new table show its first scene.
        self.settle(HostInput::Tick.into()).await;
        while let Some(input) = self.next_input().await {
            self.settle(input).await;
            self.front_end.forget_onlookers(|| self.table.floor().seated);
        }
    }

    async fn next_input(&mut self) -> Option<AnyInput> {
        if self.front_end.is_connected() && self.store.take_set_aside_notice() {
            return Some(HostInput::GameSetAside.into());
        }
        loop {
            if let Some(guest) = self.guests.take_leaver(self.clock.now()) {
                return Some(Input::Left(guest).into());
            }
            let deadline = self.table.deadline().into_iter().chain(self.guests.deadline()).min();
            let is_busy = !self.jobs.are_done();
            // On a stepped clock, jobs take no time.
            let listening =
                matches!(self.clock, Clock::Running) || !is_busy && self.daily.is_idle();
            let message = tokio::select! {
                // In this order no flood of lines can stop the clock, and a seeded game repeats.
                biased;
                answer = self.jobs.next_answer(), if is_busy => return Some(answer.into()),
                (line, outcome) = self.daily.next_outcome() => match outcome {
                    Outcome::NotDaily if !self.ignoring.admits(&line.asker.person, line.rank) => continue,
                    Outcome::NotDaily => return Some(Input::from(line).into()),
                    Outcome::Replies(replies) => {
                        for reply in replies {
                            self.front_end.tell(Output::Reply(reply)).await;
                        }
                        continue;
                    }
                },
                () = self.clock.reach(deadline, &mut self.alarm), if listening => return Some(HostInput::Tick.into()),
                message = self.inbox.recv(), if listening => message?,
            };
            match *message {
                Message::Input(input) => {
                    if let Some(input) = Box::pin(self.hear(input)).await {
                        return Some(input.into());
                    }
                }
                Message::Reconfigure(config) => {
                    self.config.send_replace(config);
                    return Some(HostInput::Reconfigured(self.settings()).into());
                }
                Message::News(news, saved) => {
                    if self.table.has_room_for_news() && !self.store.is_failing() {
                        Box::pin(self.settle(news.into())).await;
                        if !self.store.is_failing() {
                            _ = saved.send(());
                        }
                    }
                }
                Message::Host(input) => return Some(input.into()),
                Message::Act(acting, outcome)
                    if !self.ignoring.admits(&acting.from, Rank::Anyone) =>
                {
                    _ = outcome.send(Err(ActRefusal::Because(self.settings().theme.not_heard())));
                }
                Message::Act(acting, outcome) => {
                    self.guests.heard(&acting.from.identity, self.clock.now());
                    Box::pin(self.settle(HostInput::Act(acting).into())).await;
                    let refusal = self.refusal.take();
                    if !self.store.is_failing() {
                        _ = outcome.send(refusal.map_or(Ok(()), Err));
                    }
                }
                Message::Advance(by) => self.clock.advance(by, deadline),
                Message::Ping(pong) => _ = pong.send(()),
                #[cfg(test)]
                Message::Panic => panic!("a test asked for it"),
            }
        }
    }

    /// Does the host's part for an input, and gives it back if it is for the table.
    async fn hear(&mut self, input: Input) -> Option<Input> {
        let mut input = self.front_end.hear(input)?;
        if let Input::Connected(present) = &mut input {
            present.retain(|person| !self.guests.has_left(&person.identity));
        }
        match input {
            Input::Visibility(visibility) => self.store.set_visibility(visibility).await,
            Input::Connected(_) | Input::Disconnected => {
                self.host.registry.set_connected(&self.key, self.front_end.is_connected());
                self.host.chores.wake();
            }
            // The daily puzzle is the network's, so somebody who is ignored here may still play it.
            Input::Line { ref from, rank, venue: Venue::Channel, .. }
                if !self.ignoring.admits(from, rank) =>
            {
                return None;
            }
            Input::Line { from, rank, venue, to, text } => {
                if venue == Venue::Channel {
                    self.invite_to_daily();
                }
                let line = TypedLine { asker: Asker { person: from, venue }, rank, to, text };
                return self
                    .daily
                    .take(line, &self.settings(), || self.table.floor())
                    .map(Input::from);
            }
            _ => {}
        }
        Some(input)
    }

    /// At the channel's first line after an answer is named.
    fn invite_to_daily(&mut self) {
        let (day, settings) =
            (self.host.store.as_ref().map(Store::first_unnamed_day), self.settings());
        if day != self.last_talked && settings.offers_daily {
            let request = StoreRequest::PastDaily { language: settings.language.clone() };
            if self.jobs.look_up(Lookup { asker: None, request }, &self.store).is_none() {
                self.last_talked = day;
            }
        }
    }

    /// Carries out everything that follows from one input.
    async fn settle(&mut self, input: AnyInput) {
        let mut effects = VecDeque::from(self.handle(input));
        while let Some(effect) = effects.pop_front() {
            if let Some(answer) = self.carry_out(effect).await {
                effects.extend(self.handle(answer));
            }
        }
    }

    fn settings(&self) -> Arc<Settings> {
        self.config.borrow().settings.clone()
    }

    fn handle(&mut self, input: impl Into<AnyInput>) -> Vec<Effect> {
        self.table.handle(input, self.clock.now())
    }

    /// Gives the answer, if the table must have it at once.
    async fn carry_out(&mut self, effect: Effect) -> Option<HostInput> {
        match effect {
            Effect::Save(save) => {
                let settings = self.settings();
                return Some(self.store.save(save, &settings).await);
            }
            Effect::Log(event) => tracing::info!("{}: {event}", self.key),
            Effect::Deal(request) => {
                return Some(HostInput::Dealt(Box::pin(self.deal(request)).await));
            }
            Effect::LookUp(lookup) => return self.jobs.look_up(lookup, &self.store),
            Effect::Ask(request) => return Box::pin(self.ask(request)).await,
            Effect::RunCpu(request) => self.jobs.run_cpu(request),
            Effect::Show(scene) => self.front_end.show(Some(scene)),
            Effect::Refuse(refusal) => self.refusal = Some(refusal),
            Effect::Tell(output) => {
                if let Output::Floor(floor) = &output {
                    self.guests.seat(&floor.seated, self.clock.now());
                }
                self.front_end.tell(output).await;
            }
        }
        None
    }

    /// Gives the answer if it is known at once.
    async fn ask(&mut self, request: HostCommand) -> Option<HostInput> {
        let theme = Arc::clone(&self.settings().theme);
        let answer = match (request.command, self.host.community(&self.key)) {
            (Command::Ignore | Command::Unignore, _) => {
                self.ignoring.run(&request, &self.key, &theme).await.map_err(|it| it.reason(&theme))
            }
            (_, None) => Err(theme.not_offered()),
            _ if !self.jobs.has_room() => Err(theme.stats_unavailable()),
            (_, Some(community)) => {
                self.jobs.spawn(async move {
                    let answer = community.run(&request).await.map_err(|it| it.reason(&theme));
                    HostInput::Answered(Box::new(request), answer)
                });
                return None;
            }
        };
        Some(HostInput::Answered(Box::new(request), answer))
    }

    async fn deal(&mut self, request: DealRequest) -> Option<Deal> {
        let config = self.config.borrow().clone();
        let seen = self.store.seen().await;
        let deck =
            self.host.deal(&self.key, config, request.clone(), seen, self.rng.fork()).await?;
        let is_topped_up = request.is_topped_up_in(&deck);
        // Never from the seed: a game that repeated an earlier one's id would go unpaid.
        Some(Deal { id: GameId(rand::random()), deck, is_topped_up, seed: self.rng.fork() })
    }

    /// Replaces the table, and tells the new one what the old one knew of its channel.
    async fn restart(&mut self, recovery: Recovery) {
        self.jobs.abandon();
        tracing::error!("{}: restarting the table after a panic; please report it", self.key);
        let saved = self.store.load().await.map(|loaded| loaded.game).unwrap_or_else(|error| {
            self.store.set_aside(error.to_string());
            None
        });
        if saved.is_some() && recovery == Recovery::StartAfresh {
            self.store.set_aside("its table kept panicking".to_owned());
        }
        self.table = self.store.resume(saved, &self.settings(), self.rng.fork());
        let floor = self.table.floor();
        let introduction = self.front_end.introduce(&floor.seated);
        self.front_end.tell(Output::Floor(floor)).await;
        for input in introduction {
            self.settle(input.into()).await;
        }
    }

    /// Leaves the channel free to talk, and the front end with nothing to wait for.
    async fn give_up(&mut self) {
        tracing::error!("{}: closed after too many panics; restart the bot to reopen it", self.key);
        self.jobs.abandon();
        self.front_end.show(None);
        self.front_end.tell(Output::Floor(Floor::default())).await;
        while self.inbox.recv().await.is_some() {}
    }
}
