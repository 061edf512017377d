//! Chooses each day's puzzle and spins, by the system's randomness so that nobody can foretell them.

use crate::daily::DailyPuzzle;
use crate::game::{DailyRules, Need, Pool, SeededRng};
use crate::host::{Host, TableConfig};
use crate::puzzles::{DealFilter, Fingerprint, Seen};
use crate::store::{DailyKey, Store, StoreError};

/// A daily puzzle is none of the network's latest so many, if the pack has others.
const MAX_AVOIDED: u32 = 500;

impl Host {
    /// Sees that each of the network's dailies has a puzzle for today and the coming days.
    pub(in crate::host) async fn schedule_dailies(&self, network: &str) -> Result<(), StoreError> {
        let Some(store) = &self.store else { return Ok(()) };
        for (nth, config) in self.registry.dailies(network).into_iter().enumerate() {
            let language = config.settings.language.clone();
            let (key, today) = (DailyKey { network: network.to_owned(), language }, store.today());
            let mut scheduled = self.scheduled.lock().await;
            if scheduled.get(&key) == Some(&today) {
                continue;
            }
            if nth == 0 && !scheduled.contains_key(&key) {
                store.adopt_dailies(&key).await?;
            }
            if self.schedule(store, &key, config).await? {
                scheduled.insert(key, today);
            }
        }
        Ok(())
    }

    /// Returns whether the pack had a puzzle to spare for each day.
    async fn schedule(
        &self,
        store: &Store,
        key: &DailyKey,
        config: TableConfig,
    ) -> Result<bool, StoreError> {
        let plan = store.reader().await?.daily_plan(key, MAX_AVOIDED).await?;
        let seen: Seen = plan.recent.into_iter().rev().map(Fingerprint).zip(0..).collect();
        for day in plan.missing {
            let withheld = store.reader().await?.withheld().await?.never.into_iter();
            let excluded =
                withheld.map(Fingerprint).chain(plan.in_play.iter().map(Fingerprint::of));
            let filter = DealFilter { excluded: excluded.collect(), ..DealFilter::default() };
            let (config, seen) = (config.clone(), seen.clone());
            let chosen = self.dealing.clone().run(move || choose(&config, &filter, &seen, None));
            let Some(daily) = chosen.await.flatten() else { return Ok(false) };
            store.schedule_daily(key, day, &daily, Fingerprint::of(&daily.puzzle).0).await?;
        }
        Ok(true)
    }
}

/// Only a practice puzzle may be given a seed.
pub(in crate::host) fn choose(
    config: &TableConfig,
    filter: &DealFilter,
    seen: &Seen,
    seed: Option<u64>,
) -> Option<DailyPuzzle> {
    let [deal, seed] = [seed, seed].map(|seed| seed.unwrap_or_else(rand::random));
    let (alphabet, need) = (&config.settings.alphabet, Need { pool: Pool::Main, optional: false });
    let deck =
        config.pack.deal_filtered(filter, alphabet, &[need], seen, &mut SeededRng::new(deal));
    let (_, puzzle) = deck?.0.pop()?;
    Some(DailyPuzzle { puzzle, seed, rules: DailyRules::new(alphabet.clone()) })
}
