//! Runs a [`Client`]: gives it a socket, a clock and its tables, and does what it asks.

mod connect;
mod tables;
mod transport;

use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, watch};
use tokio::time::{Sleep, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tracing::{error, info, warn};

use self::tables::{FromTable, Tables};
use self::transport::{Transport, TransportEvent};
use super::action::Action;
use super::backoff::Backoff;
use super::channel::Channel;
use super::client::Client;
use super::error::ConnectError;
use super::wire::{Command, encode};
use super::{NetworkError, NetworkPlan};
use crate::host::{
    GameStatus, Host, NetworkHealth, OpenError, Opened, Question, TableConfig, TableKey,
};

const RECONNECT: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(120));
/// A connection that lasts this long was a good one, and the waits start afresh.
const STABLE: Duration = Duration::from_secs(60);
/// The longest that leaving a network takes: undoing modes at its pace, and then quitting.
pub const LEAVE_TIMEOUT: Duration = Duration::from_millis(28_800);
const QUIT_TIMEOUT: Duration = Duration::from_millis(800);

pub struct Driver {
    client: Client,
    transport: Transport,
    tables: Tables,
    host: Host,
    alarm: Pin<Box<Sleep>>,
    questions: mpsc::Receiver<Question>,
    reconnect: Backoff,
    ready_since: Option<Instant>,
    /// Until the settings have worked once, a refusal is taken for a mistake in them.
    has_connected: bool,
}

fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

impl Driver {
    pub async fn start(plan: NetworkPlan, host: Host) -> Result<Self, NetworkError> {
        let mut driver = Self {
            questions: host.networks.register(&plan.network.name),
            transport: Transport::connect(plan.network.endpoint.clone(), Duration::ZERO),
            client: Client::new(plan.network, now()),
            tables: Tables::default(),
            host,
            alarm: Box::pin(sleep(Duration::ZERO)),
            reconnect: RECONNECT,
            ready_since: None,
            has_connected: false,
        };
        let any_config = plan.tables.values().next().cloned();
        for (channel, config) in plan.tables {
            driver.open(&channel, config).await?;
        }
        if let Some(config) = any_config {
            driver.open_dropped(config).await?;
        }
        Ok(driver)
    }

    /// Opens each channel that has left the config with the bot's modes still set, to undo them.
    async fn open_dropped(&mut self, mut config: TableConfig) -> Result<(), OpenError> {
        let settings = Arc::make_mut(&mut config.settings);
        (settings.list_if_secret, settings.offers_daily) = (false, false);
        for (channel, state) in self.host.channel_states(&self.client.network().name).await? {
            if self.client.table_of(&channel).is_none() && Channel::has_modes_set(&state) {
                info!(
                    "{channel} is no longer in the config; going in only to undo the bot's modes"
                );
                self.open(&channel, config.clone()).await?;
            }
        }
        Ok(())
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
                error = self.serve() => return Err(error),
            }
        }
        self.quit().await;
        Ok(())
    }

    /// Cancelling it loses nothing.
    async fn serve(&mut self) -> NetworkError {
        loop {
            if let Err(error) = self.step().await {
                return error;
            }
        }
    }

    async fn quit(mut self) {
        let deadline = tokio::time::Instant::now() + LEAVE_TIMEOUT - QUIT_TIMEOUT;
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
        let Opened { table, outputs, floor, channel_state } =
            self.host.open(key, config, None).await?;
        let id = self.client.add_channel(channel, floor, channel_state.as_deref(), now());
        self.tables.open(id, table, outputs);
        Ok(())
    }

    async fn reconfigure(&mut self, plan: NetworkPlan) {
        self.client.reconfigure(plan.network, now());
        for (channel, config) in plan.tables {
            if let Some(table) =
                self.client.table_of(&channel).and_then(|id| self.tables.handles.get(&id))
            {
                table.reconfigure(config);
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
        let reading = !self.tables.is_blocked();
        tokio::select! {
            biased;
            () = &mut self.alarm => {
                self.client.tick(now());
                self.alarm.as_mut().reset((now() + STABLE).into());
            }
            news = self.tables.next() => match news {
                Some((id, FromTable::Output(output))) => self.client.output(id, *output, now()),
                Some((id, FromTable::StateSaved(outcome))) => {
                    self.client.state_saved(id, outcome.map_err(|it| it.to_string()), now());
                }
                None => {}
            },
            Some(question) = self.questions.recv() => match question {
                Question::Health(answer) => _ = answer.send(self.health()),
                Question::Search { person, channel, answer } => {
                    _ = answer.send(self.client.search(&person, channel.as_deref(), now()));
                }
            },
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
        while !self.tables.is_blocked()
            && let Some(action) = self.client.next_action()
        {
            match action {
                Action::Send(id, input) => self.tables.send(id, input),
                Action::SaveState(id, state) => self.tables.save_state(id, state),
                Action::CloseTable(id) => _ = self.tables.handles.remove(&id),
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

    /// Only a table knows of a pause that has nothing to do with IRC.
    fn health(&self) -> NetworkHealth {
        let mut health = self.client.health(now());
        for channel in health.channels.iter_mut().filter(|it| it.game == GameStatus::Playing) {
            if self.client.table_of(&channel.name).is_some_and(|id| self.tables.is_paused(id)) {
                channel.game = GameStatus::Paused;
            }
        }
        health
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
        warn!("{}. Trying again in {wait:.1?}", self.client.network().redact(&error.to_string()));
        self.client.disconnected(&error, now());
        self.transport = Transport::connect(self.client.network().endpoint.clone(), wait);
        Ok(())
    }
}
