//! A table's speeches that wait to be sent. Each gets its form, full or brief, only when its turn
//! comes, so that a scarce line carries the latest news.

use std::collections::VecDeque;
use std::time::Instant;

use tracing::debug;

use crate::table::{Receipt, Speech};
use crate::text::Line;

/// Invariant: every receipt comes out once and in order, or is covered by a later one. It is
/// bounded by the table, which holds speeches back while too many are undelivered.
#[derive(Debug, Default)]
pub struct SpeechQueue {
    /// Each with the time at which it was queued.
    waiting: VecDeque<(Speech, Instant)>,
    /// The rest of a speech that has begun.
    begun: VecDeque<Piece>,
}

/// One line of a speech.
#[derive(Debug)]
pub struct Piece {
    /// `None` if the speech has nothing left to say.
    pub text: Option<String>,
    /// The speech that this line ends.
    pub ends: Option<Receipt>,
}

impl SpeechQueue {
    /// A speech without lines ends with the one before it. If none waits, its receipt is returned.
    pub fn push(&mut self, speech: Speech, now: Instant) -> Option<Receipt> {
        match (self.waiting.back_mut(), self.begun.back_mut()) {
            _ if !speech.lines.is_empty() => self.waiting.push_back((speech, now)),
            (Some((last, _)), _) => last.receipt = speech.receipt,
            (None, Some(last)) => last.ends = Some(speech.receipt),
            (None, None) => return Some(speech.receipt),
        }
        None
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.begun.is_empty()
    }

    /// When the next speech was queued; `None` in the middle of one.
    pub fn waiting_since(&self) -> Option<Instant> {
        self.waiting.front().filter(|_| self.begun.is_empty()).map(|&(_, since)| since)
    }

    /// `spare` is how many lines the channel could send now without making anyone wait.
    pub fn pop(
        &mut self,
        spare: usize,
        paint: impl Fn(&[Line]) -> Vec<String>,
        now: Instant,
    ) -> Option<Piece> {
        if self.begun.is_empty() {
            let is_expired = |(speech, since): &mut (Speech, Instant)| {
                speech.expires.is_some_and(|limit| *since + limit < now)
            };
            if let Some((speech, _)) = self.waiting.pop_front_if(is_expired) {
                return Some(Piece { text: None, ends: Some(speech.receipt) });
            }
            let needed: usize = self.waiting.iter().map(|(speech, _)| speech.lines.len()).sum();
            let (mut speech, _) = self.waiting.pop_front()?;
            let texts = if needed <= spare {
                paint(&speech.lines)
            } else {
                self.waiting.drain(..).for_each(|(later, _)| speech.merge(later));
                let (full, mut brief) = (paint(&speech.lines), paint(&[speech.brief.line()]));
                if brief.len() > 1 {
                    brief = paint(&speech.brief.in_two_lines());
                }
                let texts = if (1..full.len()).contains(&brief.len()) { brief } else { full };
                debug!("lines are scarce, so {needed} are sent as {}", texts.len());
                texts
            };
            self.begun.extend(texts.into_iter().map(|text| Piece { text: Some(text), ends: None }));
            match self.begun.back_mut() {
                Some(last) => last.ends = Some(speech.receipt),
                None => return Some(Piece { text: None, ends: Some(speech.receipt) }),
            }
        }
        self.begun.pop_front()
    }
}
