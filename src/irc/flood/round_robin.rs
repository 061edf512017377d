//! A queue in which each channel stands at most once, so that none can crowd out another.

use std::collections::{HashSet, VecDeque};

use crate::irc::action::TableId;

#[derive(Debug, Default)]
pub struct RoundRobin {
    order: VecDeque<TableId>,
    waiting: HashSet<TableId>,
}

impl RoundRobin {
    pub fn push_back(&mut self, id: TableId) {
        if self.waiting.insert(id) {
            self.order.push_back(id);
        }
    }

    pub fn push_front(&mut self, id: TableId) {
        if self.waiting.insert(id) {
            self.order.push_front(id);
        }
    }

    pub fn pop(&mut self) -> Option<TableId> {
        let id = self.order.pop_front()?;
        self.waiting.remove(&id);
        Some(id)
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }
}
