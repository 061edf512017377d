//! `wheelbot run`: hosts games on every network until it is told to stop.

mod address;
mod args;
mod networks;

use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::timeout;
use tracing::{error, info, warn};

pub use args::Args;

use super::Failure;
use super::config::{Config, Remark, Web};
use super::logging::{self, Log};
use super::signals::{self, Hangup};
use crate::host::Host;
use crate::irc::NetworkPlan;
use crate::store::Store;
use crate::web;
use networks::{Networks, ReloadRequest};

// Together, these keep the promise of an exit within five seconds.
const TIME_TO_LEAVE: Duration = Duration::from_millis(4200);
const TIME_TO_CLOSE: Duration = Duration::from_millis(500);

const MAX_WAITING_RELOADS: usize = 16;

pub async fn run(args: Args) -> Result<(), Failure> {
    let (mut stop, hangup) = signals::listen()?;
    let (mut bot, plans) = tokio::select! {
        started = Bot::start(args, hangup) => started?,
        () = stop.received() => return Ok(()),
    };
    let outcome = tokio::select! {
        failure = bot.serve(plans) => Err(failure),
        () = stop.received() => Ok(()),
    };
    bot.shut_down().await;
    outcome
}

struct Bot {
    args: Args,
    log: Log,
    store: Store,
    networks: Networks,
    board: Option<web::Server>,
    hangup: Hangup,
    requests: mpsc::Receiver<ReloadRequest>,
    /// As at the start: a reload cannot change these two.
    database: PathBuf,
    web: Option<Web>,
}

impl Bot {
    async fn start(args: Args, hangup: Hangup) -> Result<(Self, Vec<NetworkPlan>), Failure> {
        let Config { database, log_level, web, plans, remarks, .. } = args.load().await?;
        let log = logging::start(log_level);
        info!("wheelbot {} is starting, with {}", env!("CARGO_PKG_VERSION"), database.display());
        log_remarks(&remarks);
        let store = Store::open(&database).await?;
        let host = Host::new(Some(store.clone()));
        let serve = |web: &Web| web::Server::start(web.listen, web.max_viewers, host.clone());
        let board = web.as_ref().map(serve).transpose()?;
        let (reload, requests) = mpsc::channel(MAX_WAITING_RELOADS);
        let networks = Networks::new(host, reload);
        Ok((Self { args, log, store, networks, board, hangup, requests, database, web }, plans))
    }

    /// Returns only when every network has given up.
    async fn serve(&mut self, plans: Vec<NetworkPlan>) -> Failure {
        self.networks.follow(plans).await;
        loop {
            let mut askers = Vec::new();
            tokio::select! {
                failure = self.networks.all_lost() => return failure,
                () = self.hangup.received() => {}
                _ = self.requests.recv_many(&mut askers, MAX_WAITING_RELOADS) => {}
            }
            let reloaded = self.reload().await;
            for asker in askers {
                // The reload may have removed the very network that asked for it.
                let _ = asker.send(reloaded);
            }
        }
    }

    async fn reload(&mut self) -> bool {
        let config = match self.args.load().await {
            Ok(config) => config,
            Err(failure) => {
                error!("reload failed, and the old config stays in force: {failure}");
                return false;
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
        self.networks.follow(config.plans).await;
        info!("reloaded the config, formats, themes and puzzles");
        true
    }

    async fn shut_down(mut self) {
        info!("stopping");
        if timeout(TIME_TO_LEAVE, self.networks.leave_all()).await.is_err() {
            warn!("a network was slow to leave; its modes will be undone at the next start");
        }
        drop((self.networks, self.board));
        if timeout(TIME_TO_CLOSE, self.store.close()).await.is_err() {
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
