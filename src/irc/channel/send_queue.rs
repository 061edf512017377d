//! A table's lines on their way to the channel, and the receipts for those that have arrived.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::table::Receipt;

/// After this, a line whose echo has not come is taken to have arrived.
const ECHO_TIMEOUT: Duration = Duration::from_secs(8);

/// Bounded by the table, which holds back speeches while too many are undelivered.
#[derive(Debug, Default)]
pub struct SendQueue {
    waiting: VecDeque<Text>,
    /// Sent, with when to stop waiting for the echo. Replies are here too, as they also echo.
    unechoed: VecDeque<(Text, Instant)>,
    delivered: Option<Receipt>,
}

#[derive(Debug)]
pub struct Text {
    pub text: String,
    /// The speech that this ends.
    pub ends: Option<Receipt>,
}

impl SendQueue {
    pub fn push(&mut self, texts: Vec<String>, receipt: Receipt) {
        self.waiting.extend(texts.into_iter().map(|text| Text { text, ends: None }));
        let last = self.waiting.back_mut().or(self.unechoed.back_mut().map(|(text, _)| text));
        *last.map_or(&mut self.delivered, |last| &mut last.ends) = Some(receipt);
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn pop(&mut self) -> Option<Text> {
        self.waiting.pop_front()
    }

    pub fn sent(&mut self, text: Text, will_echo: bool, now: Instant) {
        self.unechoed.push_back((text, now + ECHO_TIMEOUT));
        if !will_echo {
            self.arrived(self.unechoed.len());
        }
    }

    /// Echoes come in order. So one that matches a later line means that earlier ones were lost,
    /// and one that matches none is the oldest, altered.
    pub fn echoed(&mut self, echo: &str) {
        let place = self.unechoed.iter().position(|(sent, _)| sent.text == echo);
        self.arrived(place.unwrap_or(0) + 1);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.unechoed.front().map(|&(_, until)| until)
    }

    pub fn tick(&mut self, now: Instant) {
        self.arrived(self.unechoed.partition_point(|&(_, until)| until <= now));
    }

    /// The latest receipt that the table has not been given.
    pub fn take_delivered(&mut self) -> Option<Receipt> {
        self.delivered.take()
    }

    fn arrived(&mut self, count: usize) {
        let arrived = self.unechoed.drain(..count.min(self.unechoed.len()));
        self.delivered = arrived.filter_map(|(text, _)| text.ends).next_back().or(self.delivered);
    }
}
