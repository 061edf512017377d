//! Deals a table its puzzles.

use super::{Host, TableConfig};
use crate::game::{Deck, SeededRng};
use crate::puzzles::{DealFilter, Fingerprint, Seen};
use crate::store::{StoreError, Withheld};
use crate::table::DealRequest;

impl Host {
    /// It deals no retired puzzle, and no daily whose answer is yet to be named.
    pub(super) async fn deal(
        &self,
        network: &str,
        config: TableConfig,
        DealRequest { alphabet, needs, categories }: DealRequest,
        mut seen: Seen,
        seed: u64,
    ) -> Option<Deck> {
        let warn = |error: &_| tracing::warn!("{network}: no puzzles can be dealt: {error}");
        let Withheld { never, avoided } =
            self.withheld(Some(network)).await.inspect_err(warn).ok()?;
        // It comes after every puzzle that the channel has not seen, and before any that it has.
        for print in avoided {
            seen.entry(Fingerprint(print)).or_insert(0);
        }
        let filter =
            DealFilter { categories, excluded: never.into_iter().map(Fingerprint).collect() };
        let deal = move || {
            config.pack.deal_filtered(&filter, &alphabet, &needs, &seen, &mut SeededRng::new(seed))
        };
        self.dealing.clone().run(deal).await?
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
