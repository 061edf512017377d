//! Tells channels how their people's tries ended, several to a line.

use std::collections::BTreeMap;

use crate::host::Host;
use crate::store::{Store, StoreError, TableKey};
use crate::table::{Announcement, HostInput};

const FINISHERS_IN_A_LINE: usize = 6;
/// What a channel is told at one time. The rest wait, so that a game can be played meanwhile.
const MAX_LINES: usize = 2;

impl Host {
    /// Returns whether any were posted. A try counts as posted only once its table has saved the
    /// news, so a crash may repeat one but loses none.
    pub(in crate::host) async fn post_finishers(&self, store: &Store) -> Result<bool, StoreError> {
        let mut by_table = BTreeMap::<TableKey, Vec<_>>::new();
        for (table, id, finish) in store.reader().await?.unposted_tries().await? {
            by_table.entry(table).or_default().push((id, finish));
        }
        let mut has_posted = false;
        for (table, finishers) in by_table {
            for line in finishers.chunks(FINISHERS_IN_A_LINE).take(MAX_LINES) {
                let (ids, finishes): (Vec<_>, Vec<_>) = line.iter().cloned().unzip();
                let news = HostInput::Announce(Announcement::DailyFinishes(finishes));
                if self.registry.ask(&table, news).await.is_some() {
                    store.note_posted(&ids).await?;
                    has_posted = true;
                }
            }
        }
        Ok(has_posted)
    }
}
