//! Tells a netsplit, and a change of host that is shown as QUIT and JOIN, from an ordinary QUIT.

use std::time::{Duration, Instant};

use crate::irc::action::TableId;
use crate::irc::channel::LeaveKind;
use crate::irc::server_info::{ServerInfo, Software};

/// The QUITs of one netsplit arrive within this time of each other.
const SPLIT_WINDOW: Duration = Duration::from_secs(5);
/// The JOINs that complete a change of host follow its QUIT at once.
const REJOIN_TIMEOUT: Duration = Duration::from_secs(2);
const HOST_CHANGES: [&str; 3] = ["Registered", "Changing host", "Changing hosts"];

#[derive(Debug, Default)]
pub struct Quits {
    /// The server marks its users' own reasons, so none of those can look like a netsplit.
    marks_reasons: bool,
    last_split: Option<(String, Instant)>,
    /// The channels of the last user whose QUIT may have been a netsplit.
    pub suspects: Vec<TableId>,
    /// A QUIT that is not passed on unless its JOIN fails to come.
    host_change: Option<HostChange>,
}

#[derive(Debug)]
struct HostChange {
    nick: String,
    until: Instant,
    has_rejoined: bool,
}

impl Quits {
    /// `None` for a change of host. Call [`Self::end_host_change`] first.
    pub fn classify(
        &mut self,
        nick: &str,
        reason: &str,
        server: &ServerInfo,
        now: Instant,
    ) -> Option<LeaveKind> {
        self.marks_reasons |= reason.starts_with("Quit: ");
        if HOST_CHANGES.contains(&reason) {
            let until = now + REJOIN_TIMEOUT;
            self.host_change = Some(HostChange { nick: nick.into(), until, has_rejoined: false });
            return None;
        }
        if !names_two_servers(reason) {
            return Some(LeaveKind::Left);
        }
        // InspIRCd passes a user's reason on as it is, unless `prefixquit` is set.
        let could_be_typed = server.software == Some(Software::Inspircd) && !self.marks_reasons;
        let last = self.last_split.replace((reason.to_owned(), now));
        let is_repeated = last.is_some_and(|(it, at)| it == reason && now <= at + SPLIT_WINDOW);
        Some(if could_be_typed && !is_repeated {
            LeaveKind::MaybeSplit
        } else {
            LeaveKind::Netsplit
        })
    }

    /// Whether this JOIN completes a change of host.
    pub fn rejoins(&mut self, nick: &str) -> bool {
        let change = self.host_change.as_mut().filter(|change| change.nick == nick);
        change.map(|change| change.has_rejoined = true).is_some()
    }

    /// The nick of someone whose QUIT turned out to be a real one.
    pub fn end_host_change(&mut self) -> Option<String> {
        self.host_change.take().filter(|change| !change.has_rejoined).map(|change| change.nick)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.host_change.as_ref().map(|change| change.until)
    }
}

fn names_two_servers(reason: &str) -> bool {
    let is_server = |name: &str| {
        name.trim_matches('.').contains('.')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "*.-_".contains(c))
    };
    reason.split_once(' ').is_some_and(|(near, far)| is_server(near) && is_server(far))
}
