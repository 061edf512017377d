//! Deals a table its puzzles.

use super::{Host, TableConfig, TableKey};
use crate::game::{Deck, Pool, Puzzle, SeededRng};
use crate::puzzles::{DealFilter, Fingerprint, Seen};
use crate::store::{StoreError, Withheld};
use crate::table::DealRequest;

impl Host {
    /// It deals no retired puzzle, and no daily whose answer is yet to be named.
    pub(super) async fn deal(
        &self,
        key: &TableKey,
        config: TableConfig,
        request: DealRequest,
        mut seen: Seen,
        seed: u64,
    ) -> Result<Option<Deck>, StoreError> {
        let DealRequest { alphabet, needs, categories, players, is_night } = request;
        let Withheld { never, avoided } = self.withheld(Some(&key.network)).await?;
        // It comes after every puzzle that the channel has not seen, and before any that it has.
        for print in avoided {
            seen.entry(Fingerprint(print)).or_insert(0);
        }
        let (own, coming) = self.own_puzzles(key).await?;
        let filter = DealFilter {
            categories,
            held_back: if is_night {
                Vec::new()
            } else {
                config.settings.night_categories(&coming)
            },
            players,
            excluded: never.into_iter().map(Fingerprint).collect(),
        };
        let deal = move || {
            let rng = &mut SeededRng::new(seed);
            let mut deck = config.pack.deal_filtered(&filter, &alphabet, &needs, &seen, rng)?;
            let own = own.into_iter().filter(|it| alphabet.foreign_letter(it.text()).is_none());
            put_first(own, &filter, &mut deck);
            Some(deck)
        };
        Ok(self.dealing.clone().run(deal).await.flatten())
    }

    /// The channel's members' puzzles, and the category of its coming night.
    async fn own_puzzles(&self, key: &TableKey) -> Result<(Vec<Puzzle>, String), StoreError> {
        let Some(store) = &self.store else { return Ok(Default::default()) };
        let mut reader = store.reader().await?;
        let coming = reader.night_plans(Some(key)).await?.pop().map(|plan| plan.category);
        Ok((reader.members_puzzles(key).await?, coming.unwrap_or_default()))
    }

    /// It first sees that the network has its dailies.
    pub(super) async fn withheld(&self, network: Option<&str>) -> Result<Withheld, StoreError> {
        let Some(store) = &self.store else { return Ok(Withheld::default()) };
        // A day that cannot be chosen now will avoid this game's puzzles when it is.
        if let Some(network) = network {
            _ = self.schedule_dailies(network).await;
        }
        store.reader().await?.withheld().await
    }
}

/// Members' puzzles take the first main rounds, and those of the pack move up behind them.
fn put_first(own: impl Iterator<Item = Puzzle>, filter: &DealFilter, deck: &mut Deck) {
    let dealt: Vec<_> = deck.0.iter().map(|(_, puzzle)| Fingerprint::of(puzzle)).collect();
    let own = own.filter(|it| filter.prefers(it) && !dealt.contains(&Fingerprint::of(it)));
    let slots: Vec<_> = deck.0.iter_mut().filter(|(pool, _)| *pool == Pool::Main).collect();
    let packs: Vec<_> = slots.iter().map(|(_, puzzle)| puzzle.clone()).collect();
    for ((_, slot), puzzle) in slots.into_iter().zip(own.chain(packs)) {
        *slot = puzzle;
    }
}
