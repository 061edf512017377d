//! News that stays in the save until it has reached the channel.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::Receipt;

/// The first items are in speeches that are on their way, and the rest are new. After a restart
/// all are new, so an item may be said twice but is never lost.
#[derive(Clone, Debug, Serialize, Deserialize, SmartDefault)]
#[serde(transparent)]
pub(super) struct Unsaid<T> {
    items: Vec<T>,
    /// The speech that holds each of the first items.
    #[serde(skip)]
    receipts: VecDeque<Receipt>,
}

impl<T> Unsaid<T> {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
    }

    /// The items that are in no speech yet.
    pub fn new_items(&self) -> &[T] {
        &self.items[self.receipts.len()..]
    }

    /// Notes that up to `count` new items are in this speech.
    pub fn sent(&mut self, count: usize, speech: Receipt) {
        self.receipts.extend(std::iter::repeat_n(speech, count.min(self.new_items().len())));
    }

    /// Forgets the items of this speech and of those before it. Returns whether there were any.
    pub fn arrived(&mut self, speech: Receipt) -> bool {
        let count = self.receipts.partition_point(|&receipt| receipt <= speech);
        self.receipts.drain(..count);
        self.items.drain(..count);
        count > 0
    }

    /// The speeches on their way are lost, so their items are new again.
    pub fn lost(&mut self) {
        self.receipts.clear();
    }
}
