//! Why a game is paused, and how long it waits for people who are missing.
//!
//! The reason is never set directly. After each input [`PauseState::review`] derives it: an outage
//! comes first, then a moderator's pause, then a wait for players. A wait goes like this:
//!
//! | Wait | Begins when | Ends when | At its timeout |
//! |---|---|---|---|
//! | `Netsplit` | A player is cut off | All are back | Play goes on without them |
//! | `Comeback` | The table reconnects, or the last player leaves | Anybody is back | The game is abandoned |
//! | `Stragglers` | The first is back after a reconnection | All are back | Play goes on without them |

use std::time::{Duration, Instant};

use super::play::Play;
use crate::table::Settings;
use crate::table::context::{Context, Outage};
use crate::table::roster::Presence;
use crate::text::Line;

/// It displays as the log words it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Pause {
    #[strum(to_string = "{0}")]
    Outage(Outage),
    #[strum(to_string = "an operator asked for it")]
    Moderator,
    #[strum(to_string = "players are missing")]
    Waiting(PlayerWait),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerWait {
    Netsplit,
    Comeback,
    Stragglers,
}

impl PlayerWait {
    fn length(self, play: &Play, settings: &Settings) -> Duration {
        play.real(match self {
            Self::Netsplit => settings.waits.netsplit,
            Self::Comeback => settings.waits.comeback,
            Self::Stragglers => settings.waits.stragglers,
        })
    }
}

#[derive(Debug, Default)]
pub struct PauseState {
    reason: Option<Pause>,
    mute: Mute,
    /// With its timeout, which runs even while there is a weightier reason.
    wait: Option<(PlayerWait, Instant)>,
    untold: Option<Change>,
}

/// What the players have yet to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Paused,
    Resumed,
}

/// A long pause lets everyone speak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mute {
    #[default]
    Kept,
    LiftsAt(Instant),
    Lifted,
}

impl PauseState {
    /// How a restored game starts, so that it goes on with a recap.
    pub fn disconnected() -> Self {
        Self { reason: Some(Pause::Outage(Outage::Disconnected)), ..Self::default() }
    }

    pub fn reason(&self) -> Option<Pause> {
        self.reason
    }

    pub fn has_lifted_mute(&self) -> bool {
        self.mute == Mute::Lifted
    }

    /// Whether events must wait: they are unsaved, or those who should hear them are away.
    pub fn withholds_events(&self) -> bool {
        !matches!(self.reason, None | Some(Pause::Moderator | Pause::Waiting(PlayerWait::Netsplit)))
    }

    pub fn is_told(&self) -> bool {
        self.untold.is_none()
    }

    pub fn take_change(&mut self) -> Option<Change> {
        self.untold.take()
    }

    pub fn deadline(&self) -> Option<Instant> {
        let unmute = if let Mute::LiftsAt(at) = self.mute { Some(at) } else { None };
        unmute.into_iter().chain(self.wait.map(|(_, until)| until)).min()
    }

    /// Returns the wait that has timed out, if one has.
    pub fn tick(&mut self, now: Instant) -> Option<PlayerWait> {
        if matches!(self.mute, Mute::LiftsAt(at) if at <= now) {
            self.mute = Mute::Lifted;
        }
        self.wait.take_if(|(_, until)| *until <= now).map(|(wait, _)| wait)
    }

    pub fn is_waiting(&self) -> bool {
        self.wait.is_some()
    }

    pub fn wait_for(&mut self, wait: PlayerWait, play: &Play, cx: &Context) {
        self.wait = Some((wait, cx.now + wait.length(play, cx.settings)));
    }

    pub fn stop_waiting(&mut self) {
        self.wait = None;
    }

    /// Pauses or resumes as things now stand.
    pub fn review(&mut self, play: &Play, cx: &Context) {
        self.review_wait(play, cx);
        let moderator = play.state.paused_by_moderator.then_some(Pause::Moderator);
        let waiting = self.wait.map(|(wait, _)| Pause::Waiting(wait));
        let own = moderator.or(waiting).filter(|_| !play.is_over());
        let reason = cx.outage().map(Pause::Outage).or(own);
        self.mute = match (reason, self.mute) {
            (None, _) => Mute::Kept,
            (Some(_), Mute::Kept) => {
                Mute::LiftsAt(cx.now + play.real(cx.settings.waits.pause_unmute))
            }
            (Some(_), mute) => mute,
        };
        let before = std::mem::replace(&mut self.reason, reason);
        // To the players, these two are one wait.
        let is_same_wait = before == Some(Pause::Waiting(PlayerWait::Comeback))
            && reason == Some(Pause::Waiting(PlayerWait::Stragglers));
        if reason != before && !is_same_wait {
            self.untold = Some(if reason.is_some() { Change::Paused } else { Change::Resumed });
        }
    }

    fn review_wait(&mut self, play: &Play, cx: &Context) {
        let any = |presence| play.players().any(|member| member.presence == presence);
        let is_deserted = play.players().next().is_some() && !any(Presence::Here);
        match self.wait {
            None if is_deserted && cx.outbox.is_connected() => {
                self.wait_for(PlayerWait::Comeback, play, cx)
            }
            None => {}
            Some((PlayerWait::Comeback, _)) if is_deserted => {}
            Some(_) if is_deserted && !any(Presence::Awaited) => {
                self.wait_for(PlayerWait::Comeback, play, cx)
            }
            Some(_) if !any(Presence::Awaited) => self.stop_waiting(),
            Some((PlayerWait::Comeback, _)) => self.wait_for(PlayerWait::Stragglers, play, cx),
            Some(_) => {}
        }
    }

    /// Present while the game is paused.
    pub fn notice(&self, play: &Play, settings: &Settings) -> Option<Line> {
        let theme = &settings.theme;
        let missing = play.players().filter(|member| member.presence != Presence::Here);
        let missing = missing.map(|member| member.name(theme));
        Some(match self.reason? {
            Pause::Outage(outage) => outage.notice(theme),
            Pause::Moderator => theme.paused_by_moderator(),
            Pause::Waiting(wait @ PlayerWait::Netsplit) => {
                theme.paused_for_netsplit(theme.all_of(missing), wait.length(play, settings))
            }
            Pause::Waiting(wait) => {
                theme.paused_for_players(theme.all_of(missing), wait.length(play, settings))
            }
        })
    }
}
