//! Who may speak during a game. Moderation serves people who are playing, and nothing else.

use std::time::Duration;

use super::pause::PauseState;
use super::play::Play;
use crate::table::Floor;
use crate::table::roster::Presence;

/// No game keeps a channel quiet for longer, whatever its `timer_scale`.
const MAX_MODERATED: Duration = Duration::from_secs(60 * 60);

pub fn floor(play: &Play, pause: &PauseState) -> Floor {
    if play.is_over() {
        return Floor::default();
    }
    let moderated = play.players().nth(1).is_some()
        && play.players().any(|member| member.presence == Presence::Here)
        && !play.players().any(|member| member.person.relayed)
        && !(play.state.votes.audience.carried || play.state.votes.no_timer.carried)
        && !pause.has_lifted_mute()
        && moderated_time_left(play).is_some();
    let finalist = play.game().finalist().filter(|&seat| play.is_human(seat));
    let voiced = play.players().filter(|member| finalist.is_none_or(|seat| seat == member.seat));
    Floor {
        game_running: true,
        moderated,
        open_puzzle: false,
        voiced: voiced.map(|member| member.person.identity.clone()).collect(),
        seated: play.roster().identities(),
    }
}

pub fn moderated_time_left(play: &Play) -> Option<Duration> {
    let limit = play.real(MAX_MODERATED).min(MAX_MODERATED);
    limit.checked_sub(play.state.age).filter(|left| !left.is_zero())
}
