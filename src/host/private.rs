//! Private tables, each for one record's daily puzzle.
//!
//! One has no clock, so it needs no actor: it is restored for each line, and dropped once its
//! answer is saved. Nothing is held in memory between lines, however many people are playing.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;
use tokio::sync::Mutex;

use super::dealer::Dealer;
use super::table_store::TableStore;
use crate::store::{Store, StoreError, TableKey};
use crate::table::{
    AnyInput, DailyAnswer, DailyFinish, DailyOffer, Effect, GameId, HostInput, Input, Output,
    Record, Settings, Table, TypedLine, Venue,
};
use crate::text::Line;

#[derive(Clone, Debug)]
pub(super) struct PrivateTables {
    dealer: Dealer,
    /// Lines take turns, so that two connections of one person cannot both play from one save.
    turn: Arc<Mutex<()>>,
}

/// What came of one line.
#[derive(Default)]
struct Played {
    speech: Vec<Line>,
    reply: Vec<Line>,
    /// With the channel that is to be told.
    finish: Option<(String, DailyFinish)>,
}

impl PrivateTables {
    pub fn new(dealer: Dealer) -> Self {
        Self { dealer, turn: Arc::default() }
    }

    /// `from` is the table that was given the line. A panic costs only this line.
    pub async fn play(&self, from: &TableKey, line: &TypedLine, now: Instant) -> DailyAnswer {
        let home = self.dealer.registry.daily_config(&from.network);
        let (Some(store), Some(home), Some(record)) =
            (&self.dealer.store, home, &line.asker.person.record)
        else {
            return DailyAnswer::NotOffered;
        };
        let turn = self.turn.lock().await;
        let play = self.play_saved(store, &home.settings, from, record, line, now);
        let played = AssertUnwindSafe(play).catch_unwind().await;
        drop(turn);
        match played {
            Ok(Ok(Some(Played { speech, reply, finish }))) => {
                if let Some((channel, finish)) = finish {
                    let key = TableKey { network: from.network.clone(), channel };
                    self.dealer.registry.send(&key, HostInput::DailyFinished(finish)).await;
                }
                return if speech.is_empty() {
                    DailyAnswer::Reply(reply)
                } else {
                    DailyAnswer::Speech([reply, speech].concat())
                };
            }
            Ok(Ok(None)) => {}
            Ok(Err(error)) => tracing::warn!("{from}: the daily puzzle cannot be read: {error}"),
            Err(_) => tracing::error!("{from}: a daily puzzle panicked; please report it"),
        }
        DailyAnswer::Unavailable
    }

    /// `None` if the move could not be saved.
    async fn play_saved(
        &self,
        store: &Store,
        home: &Settings,
        from: &TableKey,
        record: &Record,
        line: &TypedLine,
        now: Instant,
    ) -> Result<Option<Played>, StoreError> {
        self.dealer.schedule(store, &from.network).await?;
        let status = store.reader().await?.daily_status(&from.network, record).await?;
        let key = Arc::new(TableKey::daily(&from.network, status.today, record));
        let mut saves = TableStore::new(key, Some(store.clone()));
        let mut table = saves.resume(saves.load().await?.game, &Arc::new(home.clone()), 0);

        // It speaks the language of the channel where it was asked for.
        let channel = (line.asker.venue == Venue::Channel).then(|| from.channel.clone());
        let asked_in = channel
            .as_deref()
            .or(table.daily_channel())
            .map(|channel| TableKey { channel: channel.into(), ..from.clone() });
        let wording =
            asked_in.iter().chain([from]).find_map(|key| self.dealer.registry.config(key));
        let wording = wording.as_ref().map_or(home, |config| &config.settings);
        let settings = Arc::new(Settings {
            theme: wording.theme.clone(),
            look: wording.look,
            open_every: None,
            ..home.clone()
        });

        let TypedLine { asker, rank, to, text } = line.clone();
        let offer = DailyOffer { status, id: GameId(rand::random()), channel };
        let inputs = [
            HostInput::Reconfigured(settings.clone()).into(),
            HostInput::OfferDaily(Box::new(offer)).into(),
            Input::Connected(Vec::new()).into(),
            Input::Line { from: asker.person, rank, venue: Venue::Private, to, text }.into(),
        ];
        Ok(run(&mut table, inputs.into(), &mut saves, &settings, now).await)
    }
}

async fn run(
    table: &mut Table,
    mut inputs: VecDeque<AnyInput>,
    saves: &mut TableStore,
    settings: &Settings,
    now: Instant,
) -> Option<Played> {
    let mut played = Played::default();
    while let Some(input) = inputs.pop_front() {
        for effect in table.handle(input, now) {
            match effect {
                Effect::Save(save) => match saves.save(save, settings).await {
                    HostInput::SaveFailed => return None,
                    saved => inputs.push_front(saved.into()),
                },
                Effect::Tell(Output::Say(speech)) => played.speech.extend(speech.lines),
                Effect::Tell(Output::Reply(reply)) => played.reply.extend(reply.lines),
                Effect::LookUp(lookup) => inputs.push_front(saves.look_up(lookup).await.into()),
                Effect::PostDaily { channel, finish } => played.finish = Some((channel, finish)),
                _ => {}
            }
        }
    }
    Some(played)
}
