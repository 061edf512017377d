//! A queue in which each channel stands at most once, so that none can crowd out another.

use std::collections::{HashSet, VecDeque};

use crate::irc::event::TableId;

#[derive(Debug, Default)]
pub struct Rota {
    order: VecDeque<TableId>,
    waiting: HashSet<TableId>,
}

impl Rota {
    pub fn join(&mut self, id: TableId) {
        if self.waiting.insert(id) {
            self.order.push_back(id);
        }
    }

    pub fn jump(&mut self, id: TableId) {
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
