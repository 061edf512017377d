//! Runs a session: gives it a socket, a clock and its tables, and does what it asks.

mod dial;
mod link;
mod post;

use std::pin::Pin;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Sleep, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tracing::{error, info, warn};

use self::link::{Link, LinkEvent};
use self::post::{Mail, News, Post};
use super::backoff::Backoff;
use super::event::{Event, TableId, Trouble};
use super::session::Session;
use super::wire::{Command, encode};
use super::{Fatal, NetworkPlan};
use crate::host::{Host, OpenError, Opened, TableConfig, TableKey};
use crate::table::{Asker, Input, Notice, Output};

const RECONNECT: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(120));
/// A connection that lasts this long was a good one, and the waits start afresh.
const STABLE: Duration = Duration::from_secs(60);
const TIME_TO_UNDO_MODES: Duration = Duration::from_secs(3);
const TIME_TO_QUIT: Duration = Duration::from_millis(800);
const MOST_RELOADS: usize = 4;

pub struct Driver {
    session: Session,
    link: Link,
    post: Post,
    host: Host,
    alarm: Pin<Box<Sleep>>,
    reload: mpsc::Sender<oneshot::Sender<bool>>,
    reloads: FuturesUnordered<BoxFuture<'static, (TableId, Notice)>>,
    reconnect: Backoff,
    ready_since: Option<Instant>,
    /// Until the settings have worked once, a refusal is taken for a mistake in them.
    proven: bool,
}

fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

impl Driver {
    pub async fn start(
        plan: NetworkPlan,
        host: Host,
        reload: mpsc::Sender<oneshot::Sender<bool>>,
    ) -> Result<Self, Fatal> {
        let mut driver = Self {
            link: Link::dial(plan.network.endpoint.clone(), Duration::ZERO),
            session: Session::new(plan.network, now()),
            post: Post::default(),
            host,
            alarm: Box::pin(sleep(Duration::ZERO)),
            reload,
            reloads: FuturesUnordered::new(),
            reconnect: RECONNECT,
            ready_since: None,
            proven: false,
        };
        for (channel, offer) in plan.tables {
            driver.open(&channel, offer).await?;
        }
        Ok(driver)
    }

    pub async fn run(
        mut self,
        mut plans: watch::Receiver<NetworkPlan>,
        shutdown: CancellationToken,
    ) -> Result<(), Fatal> {
        loop {
            tokio::select! {
                biased;
                () = shutdown.cancelled() => break,
                Ok(()) = plans.changed() => {
                    let plan = plans.borrow_and_update().clone();
                    self.adopt(plan).await;
                }
                fatal = self.serve() => return Err(fatal),
            }
        }
        self.quit().await;
        Ok(())
    }

    /// Cancelling it loses nothing.
    async fn serve(&mut self) -> Fatal {
        loop {
            if let Err(fatal) = self.step().await {
                return fatal;
            }
        }
    }

    async fn quit(mut self) {
        let deadline = tokio::time::Instant::now() + TIME_TO_UNDO_MODES;
        self.session.leave(now());
        while !self.session.has_left() {
            if !matches!(timeout_at(deadline, self.step()).await, Ok(Ok(()))) {
                warn!(
                    "there was no time to undo every mode; the rest are undone at the next start"
                );
                break;
            }
        }
        let farewell = encode(&Command::QUIT(Some("Shutting down".into())));
        _ = timeout(TIME_TO_QUIT, self.link.close(&farewell)).await;
        info!("disconnected");
    }

    async fn open(&mut self, channel: &str, offer: TableConfig) -> Result<(), OpenError> {
        let key = TableKey {
            network: self.session.network().name.clone(),
            channel: channel.to_ascii_lowercase(),
        };
        let Opened { table, outputs, floor, memo } = self.host.open(key, offer, None).await?;
        let id = self.session.add_channel(channel, floor, memo.as_deref(), now());
        self.post.open(id, table, outputs);
        Ok(())
    }

    async fn adopt(&mut self, plan: NetworkPlan) {
        self.session.reconfigure(plan.network, now());
        for (channel, offer) in plan.tables {
            if let Some(id) = self.session.table_of(&channel) {
                self.post.send(id, Mail::TableConfig(offer));
            } else if let Err(error) = self.open(&channel, offer).await {
                error!("{channel}: {error}");
            }
        }
        if !matches!(self.link, Link::Up(_)) {
            self.link = Link::dial(self.session.network().endpoint.clone(), Duration::ZERO);
        }
    }

    /// Does what the session asks, then waits for one thing to happen and tells it.
    async fn step(&mut self) -> Result<(), Fatal> {
        self.obey()?;
        self.post.let_tables_catch_up().await;
        let reading = self.post.has_room();
        tokio::select! {
            biased;
            () = &mut self.alarm => {
                self.session.tick(now());
                self.alarm.as_mut().reset((now() + STABLE).into());
            }
            news = self.post.next() => self.take_news(news),
            Some((id, notice)) = self.reloads.next() => self.post.send(id, Mail::Input(Input::Notice(notice))),
            event = self.link.next(reading) => match event {
                LinkEvent::Connected => self.session.connected(now()),
                LinkEvent::Line(line) => self.session.receive(&line, now()),
                LinkEvent::Drained => {}
                LinkEvent::Lost(trouble) => self.hang_up(trouble)?,
            },
        }
        Ok(())
    }

    fn obey(&mut self) -> Result<(), Fatal> {
        let now = now();
        while let Some(socket) = self.link.writable()
            && let Some(line) = self.session.next_line(now)
        {
            socket.push(&line);
        }
        while let Some(event) = self.session.next_event() {
            match event {
                Event::Tell(id, input) => self.post.send(id, Mail::Input(input)),
                Event::Chatter(id, input) => self.post.send_chatter(id, input),
                Event::KeepMemo(id, memo) => self.post.send(id, Mail::Memo(memo)),
                Event::Closed(id) => self.post.close(id),
                Event::HangUp(trouble) => self.hang_up(trouble)?,
            }
        }
        if self.session.is_ready() {
            self.proven = true;
            self.ready_since.get_or_insert(now);
        }
        // An alarm that rings early is harmless, so it is only ever brought forward.
        let next_line = self.link.writable().and_then(|_| self.session.next_line_at(now));
        if let Some(at) = self.session.deadline().into_iter().chain(next_line).min()
            && at < self.alarm.deadline().into_std()
        {
            self.alarm.as_mut().reset(at.into());
        }
        Ok(())
    }

    fn take_news(&mut self, news: News) {
        match news {
            News::Output(id, Output::Say(speech)) => self.session.say(id, &speech, now()),
            News::Output(id, Output::Reply(reply)) => self.session.reply(id, reply, now()),
            News::Output(id, Output::Floor(floor)) => self.session.give_floor(id, floor, now()),
            News::Output(id, Output::Reload(asker)) => self.ask_for_reload(id, asker),
            News::MemoKept(id, committed) => self.session.memo_kept(id, committed, now()),
            News::Progress => {}
        }
    }

    fn ask_for_reload(&mut self, id: TableId, asker: Asker) {
        if self.reloads.len() >= MOST_RELOADS {
            return;
        }
        info!("{} asked for a reload", asker.person.name);
        let reload = self.reload.clone();
        self.reloads.push(Box::pin(async move {
            let (answer, outcome) = oneshot::channel();
            let reloaded = reload.send(answer).await.is_ok() && outcome.await == Ok(true);
            (id, if reloaded { Notice::Reloaded(asker) } else { Notice::ReloadFailed(asker) })
        }));
    }

    fn hang_up(&mut self, trouble: Trouble) -> Result<(), Fatal> {
        let trouble = match trouble {
            Trouble::Refused(refusal) if !self.proven => return Err(refusal.into()),
            trouble => trouble,
        };
        if self.ready_since.take().is_some_and(|since| since + STABLE <= now()) {
            self.reconnect.reset();
        }
        // Bots that lost a server together should not all come back to it together.
        let wait = self.reconnect.next_wait().mul_f64(rand::random_range(0.5..=1.0));
        warn!("{trouble}. Trying again in {wait:.1?}");
        self.session.disconnected(&trouble, now());
        self.link = Link::dial(self.session.network().endpoint.clone(), wait);
        Ok(())
    }
}
