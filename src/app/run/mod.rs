//! `wheelbot run`: hosts games on every network until it is told to stop.

mod address;
mod args;
mod networks;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::signal::unix::Signal;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tracing::{error, info, warn};

pub use args::Args;
pub use networks::NeedsOperator;

use super::config::{Config, Remark, Web};
use super::logging::{self, Log};
use super::signals::{self, Stop};
use super::status;
use crate::host::{Host, ReloadRequest};
use crate::irc::{self, NetworkPlan};
use crate::store::{Store, StoreConfig};
use crate::web;
use networks::Networks;

// Together, these keep the promise of an exit within 30 seconds.
const LEAVE_TIMEOUT: Duration = irc::LEAVE_TIMEOUT.saturating_add(Duration::from_millis(200));
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

const MAX_WAITING_RELOADS: usize = 16;

pub async fn run(args: Args) -> Result<()> {
    let (mut stop, hangup) = signals::listen()?;
    let (mut bot, plans) = tokio::select! {
        started = Bot::start(args, hangup) => started?,
        () = stop.received() => return Ok(()),
    };
    let (store, chores) = (bot.store.clone(), bot.host.clone().run_chores());
    let outcome = tokio::select! {
        () = store.writer_died() => Err(anyhow!("the database's writer has died, which is a bug; start the bot again")),
        never = chores => match never {},
        failure = bot.serve(plans) => Err(failure),
        () = stop.received() => Ok(()),
    };
    bot.shut_down(stop).await;
    outcome
}

struct Bot {
    args: Args,
    log: Log,
    store: Store,
    host: Host,
    networks: Networks,
    board: Option<web::Server>,
    status: Option<status::Server>,
    hangup: Signal,
    requests: mpsc::Receiver<ReloadRequest>,
    /// As at the start: a reload cannot change these two.
    database: PathBuf,
    web: Option<Web>,
}

impl Bot {
    async fn start(args: Args, hangup: Signal) -> Result<(Self, Vec<NetworkPlan>)> {
        let Config { database, log_level, timezone, history_days, web, plans, remarks } =
            args.load().await.map_err(NeedsOperator)?;
        let log = logging::start(log_level);
        info!("wheelbot {} is starting, with {}", env!("CARGO_PKG_VERSION"), database.display());
        log_remarks(&remarks);
        let store = Store::open(&database).await.map_err(|error| match error.needs_operator() {
            true => anyhow!(NeedsOperator(error.into())),
            false => error.into(),
        })?;
        store.configure(StoreConfig { timezone, history_days }).await;
        let (reload, requests) = mpsc::channel(MAX_WAITING_RELOADS);
        let host = Host::new(Some(store.clone())).reloading_by(reload);
        let serve = |web: &Web| web::Server::start(web.listen, web.max_viewers, host.clone());
        let board = web.as_ref().map(serve).transpose()?;
        if let Some((board, web)) = board.as_ref().zip(web.as_ref()) {
            board.set_directory(web.directory(&plans));
        }
        let status = status::Server::start(&database, host.clone())
            .inspect_err(|error| warn!("`wheelbot status` will not work: {error}"))
            .ok();
        let networks = Networks::new(host.clone());
        let bot = Self {
            args,
            log,
            store,
            host,
            networks,
            board,
            status,
            hangup,
            requests,
            database,
            web,
        };
        Ok((bot, plans))
    }

    /// Returns only when every network has given up.
    async fn serve(&mut self, plans: Vec<NetworkPlan>) -> anyhow::Error {
        self.networks.follow(plans).await;
        loop {
            let mut askers = Vec::new();
            tokio::select! {
                failure = self.networks.all_lost() => return failure,
                _ = self.hangup.recv() => {}
                _ = self.requests.recv_many(&mut askers, MAX_WAITING_RELOADS) => {}
            }
            let reloaded = self.reload().await;
            for asker in askers {
                // The reload may have removed the very network that asked for it.
                let _ = asker.send(reloaded.clone());
            }
        }
    }

    async fn reload(&mut self) -> Result<(), String> {
        let config = match self.args.load().await {
            Ok(config) => config,
            Err(failure) => {
                error!("reload failed, and the old config stays in force: {failure}");
                return Err(failure.to_string());
            }
        };
        self.log.set_level(config.log_level);
        log_remarks(&config.remarks);
        if config.database != self.database {
            warn!("the change to `database` takes effect at the next start");
        }
        let server = |web: &Web| (web.listen, web.max_viewers);
        if config.web.as_ref().map(server) != self.web.as_ref().map(server) {
            warn!("the change to [web] takes effect at the next start");
        }
        let Config { timezone, history_days, .. } = config;
        self.store.configure(StoreConfig { timezone, history_days }).await;
        if let Some((board, web)) = self.board.as_ref().zip(config.web.as_ref()) {
            board.set_directory(web.directory(&config.plans));
        }
        self.networks.follow(config.plans).await;
        info!("reloaded the config, formats, themes and puzzles");
        Ok(())
    }

    async fn shut_down(mut self, mut stop: Stop) {
        info!("stopping; a second signal quits without waiting for modes to be undone");
        let has_left = tokio::select! {
            left = timeout(LEAVE_TIMEOUT, self.networks.leave_all()) => left.is_ok(),
            () = stop.received() => false,
        };
        if !has_left {
            warn!("a network was slow to leave; its modes will be undone at the next start");
        }
        drop((self.networks, self.board, self.status));
        if timeout(CLOSE_TIMEOUT, self.store.close()).await.is_err() {
            warn!("the database was slow to close; all that was announced is saved");
        }
    }
}

fn log_remarks(remarks: &[Remark]) {
    for remark in remarks {
        match remark {
            Remark::Note(note) => info!("{note}"),
            Remark::Warning(warning) => warn!("{warning}"),
        }
    }
}
