//! Runs a [`Client`]: gives it a socket, a clock and its tables, and does what it asks.

mod connect;
mod table_queues;
mod transport;

use std::pin::Pin;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Sleep, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tracing::{error, info, warn};

use self::table_queues::{FromTable, TableQueues, ToTable};
use self::transport::{Transport, TransportEvent};
use super::action::{Action, TableId};
use super::backoff::Backoff;
use super::client::Client;
use super::error::ConnectError;
use super::wire::{Command, encode};
use super::{NetworkError, NetworkPlan};
use crate::host::{Host, OpenError, Opened, TableConfig, TableKey};
use crate::table::{Asker, Input, Notice, Output};

const RECONNECT: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(120));
/// A connection that lasts this long was a good one, and the waits start afresh.
const STABLE: Duration = Duration::from_secs(60);
const UNDO_MODES_TIMEOUT: Duration = Duration::from_secs(3);
const QUIT_TIMEOUT: Duration = Duration::from_millis(800);
const MAX_RELOADS: usize = 4;

pub struct Driver {
    client: Client,
    transport: Transport,
    tables: TableQueues,
    host: Host,
    alarm: Pin<Box<Sleep>>,
    reload: mpsc::Sender<oneshot::Sender<bool>>,
    reloads: FuturesUnordered<BoxFuture<'static, (TableId, Notice)>>,
    reconnect: Backoff,
    ready_since: Option<Instant>,
    /// Until the settings have worked once, a refusal is taken for a mistake in them.
    has_connected: bool,
}

fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

impl Driver {
    pub async fn start(
        plan: NetworkPlan,
        host: Host,
        reload: mpsc::Sender<oneshot::Sender<bool>>,
    ) -> Result<Self, NetworkError> {
        let mut driver = Self {
            transport: Transport::connect(plan.network.endpoint.clone(), Duration::ZERO),
            client: Client::new(plan.network, now()),
            tables: TableQueues::default(),
            host,
            alarm: Box::pin(sleep(Duration::ZERO)),
            reload,
            reloads: FuturesUnordered::new(),
            reconnect: RECONNECT,
            ready_since: None,
            has_connected: false,
        };
        for (channel, config) in plan.tables {
            driver.open(&channel, config).await?;
        }
        Ok(driver)
    }

    pub async fn run(
        mut self,
        mut plans: watch::Receiver<NetworkPlan>,
        shutdown: CancellationToken,
    ) -> Result<(), NetworkError> {
        loop {
            tokio::select! {
                biased;
                () = shutdown.cancelled() => break,
                Ok(()) = plans.changed() => {
                    let plan = plans.borrow_and_update().clone();
                    self.reconfigure(plan).await;
                }
                fatal = self.serve() => return Err(fatal),
            }
        }
        self.quit().await;
        Ok(())
    }

    /// Cancelling it loses nothing.
    async fn serve(&mut self) -> NetworkError {
        loop {
            if let Err(fatal) = self.step().await {
                return fatal;
            }
        }
    }

    async fn quit(mut self) {
        let deadline = tokio::time::Instant::now() + UNDO_MODES_TIMEOUT;
        self.client.leave(now());
        while !self.client.has_left() {
            if !matches!(timeout_at(deadline, self.step()).await, Ok(Ok(()))) {
                warn!(
                    "there was no time to undo every mode; the rest are undone at the next start"
                );
                break;
            }
        }
        let quit = encode(&Command::QUIT(Some("Shutting down".into())));
        _ = timeout(QUIT_TIMEOUT, self.transport.close(&quit)).await;
        info!("disconnected");
    }

    async fn open(&mut self, channel: &str, config: TableConfig) -> Result<(), OpenError> {
        let key = TableKey {
            network: self.client.network().name.clone(),
            channel: channel.to_ascii_lowercase(),
        };
        let Opened { table, outputs, floor, memo } = self.host.open(key, config, None).await?;
        let id = self.client.add_channel(channel, floor, memo.as_deref(), now());
        self.tables.open(id, table, outputs);
        Ok(())
    }

    async fn reconfigure(&mut self, plan: NetworkPlan) {
        self.client.reconfigure(plan.network, now());
        for (channel, config) in plan.tables {
            if let Some(id) = self.client.table_of(&channel) {
                self.tables.send(id, ToTable::TableConfig(config));
            } else if let Err(error) = self.open(&channel, config).await {
                error!("{channel}: {error}");
            }
        }
        if !matches!(self.transport, Transport::Up(_)) {
            self.transport =
                Transport::connect(self.client.network().endpoint.clone(), Duration::ZERO);
        }
    }

    /// Does what the client asks, then waits for one thing to happen and tells it.
    async fn step(&mut self) -> Result<(), NetworkError> {
        self.carry_out()?;
        self.tables.let_tables_catch_up().await;
        let reading = self.tables.has_room();
        tokio::select! {
            biased;
            () = &mut self.alarm => {
                self.client.tick(now());
                self.alarm.as_mut().reset((now() + STABLE).into());
            }
            news = self.tables.next() => self.take_from_table(news),
            Some((id, notice)) = self.reloads.next() => self.tables.send(id, ToTable::Input(Input::Notice(notice))),
            event = self.transport.next(reading) => match event {
                TransportEvent::Connected => self.client.connected(now()),
                TransportEvent::Line(line) => self.client.receive(&line, now()),
                TransportEvent::Drained => {}
                TransportEvent::Lost(error) => self.disconnect(error)?,
            },
        }
        Ok(())
    }

    fn carry_out(&mut self) -> Result<(), NetworkError> {
        let now = now();
        while let Some(socket) = self.transport.writable()
            && let Some(line) = self.client.next_line(now)
        {
            socket.push(&line);
        }
        while let Some(event) = self.client.next_action() {
            match event {
                Action::Send(id, input) => self.tables.send(id, ToTable::Input(input)),
                Action::SendChatter(id, input) => self.tables.send_chatter(id, input),
                Action::SaveState(id, state) => self.tables.send(id, ToTable::SaveState(state)),
                Action::CloseTable(id) => self.tables.close(id),
                Action::Disconnect(error) => self.disconnect(error)?,
            }
        }
        if self.client.is_ready() {
            self.has_connected = true;
            self.ready_since.get_or_insert(now);
        }
        // An alarm that rings early is harmless, so it is only ever brought forward.
        let next_line = self.transport.writable().and_then(|_| self.client.next_line_at(now));
        if let Some(at) = self.client.deadline().into_iter().chain(next_line).min()
            && at < self.alarm.deadline().into_std()
        {
            self.alarm.as_mut().reset(at.into());
        }
        Ok(())
    }

    fn take_from_table(&mut self, news: FromTable) {
        match news {
            FromTable::Output(id, Output::Say(speech)) => self.client.say(id, &speech, now()),
            FromTable::Output(id, Output::Reply(reply)) => self.client.reply(id, reply, now()),
            FromTable::Output(id, Output::Floor(floor)) => self.client.set_floor(id, floor, now()),
            FromTable::Output(id, Output::Reload(asker)) => self.ask_for_reload(id, asker),
            FromTable::Output(id, Output::Confirm(probe)) => {
                self.tables.send(id, ToTable::Input(Input::Confirmed(probe)))
            }
            FromTable::Output(_, Output::Call { .. } | Output::Status(_)) => {}
            FromTable::StateSaved(id, committed) => self.client.state_saved(id, committed, now()),
            FromTable::Progress => {}
        }
    }

    fn ask_for_reload(&mut self, id: TableId, asker: Asker) {
        if self.reloads.len() >= MAX_RELOADS {
            return;
        }
        info!("{} asked for a reload", asker.person.name);
        let reload = self.reload.clone();
        self.reloads.push(Box::pin(async move {
            let (answer, outcome) = oneshot::channel();
            let reloaded = reload.send(answer).await.is_ok() && outcome.await == Ok(true);
            (
                id,
                if reloaded {
                    Notice::Reloaded(asker)
                } else {
                    Notice::ReloadFailed(asker, String::new())
                },
            )
        }));
    }

    fn disconnect(&mut self, error: ConnectError) -> Result<(), NetworkError> {
        let error = match error {
            ConnectError::Settings(error) if !self.has_connected => return Err(error.into()),
            error => error,
        };
        if self.ready_since.take().is_some_and(|since| since + STABLE <= now()) {
            self.reconnect.reset();
        }
        // Bots that lost a server together should not all come back to it together.
        let wait = self.reconnect.next_wait().mul_f64(rand::random_range(0.5..=1.0));
        warn!("{error}. Trying again in {wait:.1?}");
        self.client.disconnected(&error, now());
        self.transport = Transport::connect(self.client.network().endpoint.clone(), wait);
        Ok(())
    }
}
