//! One table's task: it feeds the table inputs and time, and carries out the effects in order.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::mpsc;

use super::clock::{Alarm, Clock};
use super::crashes::{Crashes, Recovery};
use super::errands::Errands;
use super::handle::Message;
use super::ledger::Ledger;
use super::link::Link;
use super::{TableConfig, TableKey};
use crate::game::{Format, SeededRng};
use crate::table::{Deal, Effect, Floor, GameId, Input, Notice, Output, Table};

pub(super) struct Actor {
    pub key: Arc<TableKey>,
    pub table: Table,
    pub offer: TableConfig,
    pub rng: SeededRng,
    pub clock: Clock,
    pub alarm: Alarm,
    pub inbox: mpsc::Receiver<Box<Message>>,
    pub link: Link,
    pub ledger: Ledger,
    pub errands: Errands,
}

impl Actor {
    /// Ends when every handle is gone.
    pub async fn run(mut self) {
        let mut crashes = Crashes::default();
        let mut recovery = None;
        // Nothing that a panic may have left half changed is used again: the table is replaced.
        while AssertUnwindSafe(self.serve(recovery)).catch_unwind().await.is_err() {
            recovery = Some(crashes.count(self.clock.now()));
        }
    }

    async fn serve(&mut self, recovery: Option<Recovery>) {
        match recovery {
            None => {}
            Some(Recovery::GiveUp) => return self.lie_idle().await,
            Some(recovery) => Box::pin(self.restart(recovery)).await,
        }
        while let Some(input) = self.next_input().await {
            self.settle(input).await;
            self.link.forget_onlookers(|| self.table.floor().seated);
        }
    }

    async fn next_input(&mut self) -> Option<Input> {
        if self.link.is_connected() && self.ledger.take_news_of_loss() {
            return Some(Input::Notice(Notice::GameSetAside));
        }
        loop {
            let deadline = self.table.deadline();
            let is_busy = !self.errands.are_done();
            // On a stepped clock, errands take no time.
            let listening = matches!(self.clock, Clock::Running) || !is_busy;
            let message = tokio::select! {
                // In this order no flood of lines can stop the clock, and a seeded game repeats.
                biased;
                answer = self.errands.next_answer(), if is_busy => return Some(answer),
                () = self.clock.reach(deadline, &mut self.alarm), if listening => return Some(Input::Tick),
                message = self.inbox.recv(), if listening => message?,
            };
            match *message {
                Message::Input(input) => {
                    if let Some(input) = self.link.hear(input) {
                        return Some(input);
                    }
                }
                Message::Reconfigure(offer) => {
                    self.offer = offer;
                    return Some(Input::Reconfigured(self.offer.settings.clone()));
                }
                Message::Advance(by) => self.clock.advance(by, deadline),
                Message::Ping(pong) => _ = pong.send(()),
                #[cfg(test)]
                Message::Panic => panic!("a test asked for it"),
            }
        }
    }

    /// Carries out everything that follows from one input.
    async fn settle(&mut self, input: Input) {
        let mut effects = VecDeque::from(self.handle(input));
        while let Some(effect) = effects.pop_front() {
            if let Some(answer) = self.carry_out(effect).await {
                effects.extend(self.handle(answer));
            }
        }
    }

    fn handle(&mut self, input: Input) -> Vec<Effect> {
        self.table.handle(input, self.clock.now())
    }

    /// Gives the answer, if the table must have it at once.
    async fn carry_out(&mut self, effect: Effect) -> Option<Input> {
        match effect {
            Effect::Save(save) => return Some(self.ledger.save(save).await),
            Effect::Deal(format) => return Some(Input::Dealt(Box::pin(self.deal(format)).await)),
            Effect::LookUp(lookup) => return self.errands.look_up(lookup),
            Effect::Think(thought) => self.errands.think(thought),
            Effect::Show(scene) => self.link.show(Some(scene)),
            Effect::Tell(output) => self.link.tell(output).await,
        }
        None
    }

    async fn deal(&mut self, format: Arc<Format>) -> Option<Deal> {
        let (pack, seen) = (self.offer.pack.clone(), self.ledger.seen().await);
        let mut rng = SeededRng::new(self.rng.fork());
        let deal = move || pack.deal(&format.alphabet, &format.needs(), &seen, &mut rng);
        let deck = self.errands.deal(deal).await?;
        // Never from the seed: a game that repeated an earlier one's id would go unpaid.
        Some(Deal { id: GameId(rand::random()), deck, seed: self.rng.fork() })
    }

    /// Replaces the table, and tells the new one what the old one knew of its channel.
    async fn restart(&mut self, recovery: Recovery) {
        self.errands.abandon();
        tracing::error!("{}: restarting the table after a panic; please report it", self.key);
        let saved = self.ledger.load().await.map(|kept| kept.game).unwrap_or_else(|error| {
            self.ledger.set_aside(error.to_string());
            None
        });
        if saved.is_some() && recovery == Recovery::StartAfresh {
            self.ledger.set_aside("its table kept panicking".to_owned());
        }
        self.table = self.ledger.resume(saved, &self.offer.settings, self.rng.fork());
        let floor = self.table.floor();
        let introduction = self.link.introduce(&floor.seated);
        self.link.tell(Output::Floor(floor)).await;
        for input in introduction {
            self.settle(input).await;
        }
    }

    /// Leaves the channel free to talk, and the front end with nothing to wait for.
    async fn lie_idle(&mut self) {
        tracing::error!("{}: closed after too many panics; restart the bot to reopen it", self.key);
        self.errands.abandon();
        self.link.show(None);
        self.link.tell(Output::Floor(Floor::default())).await;
        while self.inbox.recv().await.is_some() {}
    }
}
