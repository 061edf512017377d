//! Deals for tables, and chooses each network's daily puzzles, which no table is then dealt.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::config::TableConfig;
use super::registry::Registry;
use super::workers::Workers;
use crate::game::{Daily, Deck, Need, Pool, SeededRng};
use crate::puzzles::{DealFilter, Fingerprint, Seen};
use crate::store::{Store, StoreError, Withheld};
use crate::table::DealRequest;
use crate::table::records::{DailyPuzzle, Day};

/// A daily puzzle is none of the network's latest so many, of which past daily puzzles come first.
const MAX_AVOIDED: usize = 500;

#[derive(Clone, Debug)]
pub(super) struct Dealer {
    pub store: Option<Store>,
    pub registry: Registry,
    pub workers: Workers,
}

impl Dealer {
    /// Retired puzzles are never dealt. Daily puzzles are only if the pack is too small otherwise,
    /// and today's last of all.
    pub async fn deal(
        &self,
        network: &str,
        config: &TableConfig,
        request: DealRequest,
        mut seen: Seen,
        seed: u64,
    ) -> Option<Deck> {
        let Withheld { retired, dailies, today } =
            self.withheld(network).await.unwrap_or_else(|error| {
                tracing::warn!("{network}: a retired or daily puzzle may be dealt: {error}");
                Withheld::default()
            });
        seen.extend(dailies.into_iter().map(|print| (Fingerprint(print), u64::MAX)));
        let (pack, DealRequest { alphabet, needs, categories }) = (config.pack.clone(), request);
        let deal = move || {
            let without = |prints: &[u64]| {
                let excluded = retired.iter().chain(prints).copied().map(Fingerprint).collect();
                let filter = DealFilter { categories: categories.clone(), excluded };
                pack.deal_filtered(&filter, &alphabet, &needs, &seen, &mut SeededRng::new(seed))
            };
            without(today.as_slice()).or_else(|| categories.is_empty().then(|| without(&[]))?)
        };
        self.workers.clone().run(deal).await?
    }

    async fn withheld(&self, network: &str) -> Result<Withheld, StoreError> {
        let Some(store) = &self.store else { return Ok(Withheld::default()) };
        self.schedule(store, network).await?;
        store.reader().await?.withheld(network).await
    }

    /// Chooses a puzzle for today and each coming day that has none, if the network offers them.
    pub async fn schedule(&self, store: &Store, network: &str) -> Result<(), StoreError> {
        let Some(config) = self.registry.daily_config(network) else { return Ok(()) };
        let mut plan = store.reader().await?.daily_plan(network).await?;
        if plan.missing.is_empty() {
            return Ok(());
        }
        plan.seen.sort_by_key(|&(_, showing)| Reverse(showing));
        let mut seen: Seen = plan
            .seen
            .into_iter()
            .take(MAX_AVOIDED)
            .map(|(print, at)| (Fingerprint(print), at))
            .collect();
        let retired: HashSet<_> = store
            .reader()
            .await?
            .withheld(network)
            .await?
            .retired
            .into_iter()
            .map(Fingerprint)
            .collect();
        for day in plan.missing {
            let (config, avoided, retired) = (config.clone(), seen.clone(), retired.clone());
            let chosen =
                self.workers.clone().run(move || choose_daily(day, &config, &avoided, retired));
            let Some(daily) = chosen.await.flatten() else { break };
            let print = Fingerprint::of(&daily.puzzle);
            seen.insert(print, seen.values().max().map_or(0, |last| last.saturating_add(1)));
            store.schedule_daily(network, &daily, print.0).await?;
        }
        Ok(())
    }
}

/// It follows from the day and the pack, unless that puzzle is to be avoided. So a terminal, which
/// has no store, plays what a network does.
pub(super) fn choose_daily(
    day: Day,
    config: &TableConfig,
    avoided: &Seen,
    retired: HashSet<Fingerprint>,
) -> Option<DailyPuzzle> {
    let (date, alphabet) = (day.0, &config.settings.alphabet);
    let mut rng = SeededRng::new(
        u64::from(date.year().unsigned_abs()) * 1000 + u64::from(date.day_of_year().unsigned_abs()),
    );
    let (seed, need) = (rng.fork(), Need { pool: Pool::Main, optional: false });
    let filter = DealFilter { categories: Vec::new(), excluded: retired };
    let (_, puzzle) =
        config.pack.deal_filtered(&filter, alphabet, &[need], avoided, &mut rng)?.0.pop()?;
    let setup = serde_json::to_string(&Daily::format(alphabet)?).ok()?;
    Some(DailyPuzzle { day, puzzle, seed, setup })
}
