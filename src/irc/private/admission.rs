//! Admits as many private games at once as the server's pace and its limit on targets allow.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::irc::contacts::ContactId;
use crate::irc::flood::{FloodLimit, TokenBucket};
use crate::irc::server_info::Software;

/// Players are admitted until a line for each of them takes this long.
const MAX_ROUND: Duration = Duration::from_secs(12);
/// About how long a line of a private game is.
const LINE_BYTES: usize = 300;
/// Somebody who thinks for longer leaves room for the next, but does not queue again.
const THINKING: Duration = Duration::from_secs(20);
/// After this they do.
const ABSENCE: Duration = Duration::from_secs(10 * 60);
/// A place in the queue is told after this, so that a crowd is told in one line.
const GATHERING: Duration = Duration::from_secs(4);
/// A longer list of nicks may be taken for spam.
const MAX_TOLD: usize = 8;

/// What the connection can carry.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    at_once: usize,
    /// How many people the bot may begin to write to at once, and how often one more.
    new_targets: Option<(u32, Duration)>,
    /// The least time between lines, so that the answers do not flood the bot.
    pub spacing: Duration,
}

impl Capacity {
    /// Private games together get as many lines as each of the `games` in channels.
    pub fn new(limit: Option<FloodLimit>, software: Option<Software>, games: usize) -> Self {
        let Some(limit) = limit else {
            return Self { at_once: usize::MAX, new_targets: None, spacing: Duration::ZERO };
        };
        let seconds = Duration::from_secs;
        // Solanum and ircu allow ten, of which two are left for channels.
        let new_targets = match software {
            Some(Software::Solanum) => Some((8, seconds(61))),
            Some(Software::Ircu) => Some((8, seconds(130))),
            Some(Software::Unrealircd) => Some((4, seconds(16))),
            _ => None,
        };
        // Solanum lets a client receive one private line a second, from everybody together.
        let is_solanum = software == Some(Software::Solanum);
        let spacing = Duration::from_millis(if is_solanum { 1250 } else { 0 });
        let line = limit.cost(&" ".repeat(LINE_BYTES)).mul_f64(1.0 + games as f64).max(spacing);
        let by_pace = (MAX_ROUND.div_duration_f64(line) as usize).max(1);
        let by_targets = new_targets.map_or(usize::MAX, |(burst, _)| burst as usize);
        Self { at_once: by_pace.min(by_targets), new_targets, spacing }
    }
}

/// Invariant: nobody is both playing and waiting.
#[derive(Debug, Default)]
pub struct Admission {
    /// Each with when their game last had a line.
    playing: HashMap<ContactId, Instant>,
    waiting: Vec<Waiting>,
    targets: TokenBucket,
    /// The server has refused a new target, and will until then.
    closed_until: Option<Instant>,
}

#[derive(Debug)]
struct Waiting {
    who: ContactId,
    /// `None` once they have been told their place.
    tell_at: Option<Instant>,
}

impl Admission {
    /// Notes that this person's game has a line, and queues them unless they are playing.
    pub fn ask(&mut self, who: &ContactId, now: Instant) {
        self.playing.retain(|_, active| now < *active + ABSENCE);
        if let Some(active) = self.playing.get_mut(who) {
            *active = now;
        } else if !self.is_waiting(who) {
            self.waiting.push(Waiting { who: who.clone(), tell_at: Some(now + GATHERING) });
        }
    }

    pub fn leave(&mut self, who: &ContactId) {
        self.playing.remove(who);
        self.waiting.retain(|waiting| waiting.who != *who);
    }

    /// The server will take no line for this person, or for anybody new, before `until`.
    pub fn refused(&mut self, who: &ContactId, until: Instant, now: Instant) {
        self.closed_until = Some(until);
        if self.playing.remove(who).is_some() {
            self.waiting.insert(0, Waiting { who: who.clone(), tell_at: Some(now) });
        }
    }

    /// Calls those whose turn it is. `is_exempt` is whether writing to somebody costs no target.
    pub fn admit(
        &mut self,
        capacity: Capacity,
        is_exempt: impl Fn(&ContactId) -> bool,
        now: Instant,
    ) {
        if self.closed_until.is_some_and(|until| now < until) {
            return;
        }
        while self.active(now) < capacity.at_once {
            let has_target = |(burst, every): (u32, Duration)| {
                self.targets.has_at(every, every * burst, now) <= now
            };
            let has_target = capacity.new_targets.is_none_or(has_target);
            let next = self.waiting.iter().position(|it| has_target || is_exempt(&it.who));
            let Some(Waiting { who, .. }) = next.map(|at| self.waiting.remove(at)) else { return };
            if let Some((_, every)) = capacity.new_targets.filter(|_| !is_exempt(&who)) {
                self.targets.spend(every, now);
            }
            self.playing.insert(who, now);
        }
    }

    /// Those who are now to be told their place, which counts from 1.
    pub fn take_untold(&mut self, now: Instant) -> Vec<(ContactId, usize)> {
        if !self.waiting.iter().any(|it| it.tell_at.is_some_and(|at| at <= now)) {
            return Vec::new();
        }
        let mut untold = Vec::new();
        for (place, waiting) in (1..).zip(&mut self.waiting).filter(|(_, it)| it.tell_at.is_some())
        {
            if untold.len() < MAX_TOLD {
                waiting.tell_at = None;
                untold.push((waiting.who.clone(), place));
            } else {
                waiting.tell_at = Some(now + GATHERING);
            }
        }
        untold
    }

    pub fn is_waiting(&self, who: &ContactId) -> bool {
        self.waiting.iter().any(|waiting| waiting.who == *who)
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    pub fn active(&self, now: Instant) -> usize {
        self.playing.values().filter(|&&active| now < active + THINKING).count()
    }
}
