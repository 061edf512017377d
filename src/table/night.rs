//! Takes a game night from its series to its final. The host keeps the calendar.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::activity::Activity;
use super::announcement::Announcement;
use super::context::Context;
use super::lobby::Lobby;
use super::open::Series;
use super::state::TableState;
use super::{Effect, GameId};

const PUZZLES: usize = 10;

/// It is saved with what is being played, so a crash cannot part the two. A night has the id of
/// its first puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Night {
    /// It waits for the table, with its categories.
    Due(Vec<String>),
    Series(GameId),
    /// The series' leaders are the champions, unless somebody wins the final.
    Final {
        id: GameId,
        leaders: Vec<String>,
    },
}

/// A night that is on already stands for this one, so saying it twice does no harm.
pub fn plan(categories: Vec<String>, state: &mut TableState, cx: &mut Context) {
    if state.carryover.night.is_none() {
        state.carryover.edit().night = Some(Night::Due(categories));
        cx.emit(Effect::NightDue);
        if state.floor().is_in_play() {
            cx.note(cx.theme.night_is_next());
        }
    }
}

pub fn skip(state: &mut TableState) {
    state
        .carryover
        .edit_if(|it| it.night.take_if(|night| matches!(night, Night::Due(_))).is_some());
}

pub fn begin_if_due(state: &mut TableState, cx: &mut Context) {
    let Some(Night::Due(categories)) = state.carryover.night.clone() else { return };
    state.put_off_lobby(cx);
    if state.is_idle() {
        state.request_open(PUZZLES, categories, cx).is_night = true;
    }
}

/// `id` is `None` if there were no puzzles to deal.
pub fn dealt(id: Option<GameId>, state: &mut TableState, cx: &mut Context) {
    state.carryover.edit().night = id.map(Night::Series);
    if id.is_some() {
        cx.note(cx.theme.night_begins());
        cx.emit(Effect::Call { except: Vec::new(), cooldown: Duration::ZERO });
    }
}

pub fn series_ended(series: &Series, was_stopped: bool, state: &mut TableState, cx: &mut Context) {
    let Some(Night::Series(id)) = state.carryover.night else { return };
    let standings = series.standings();
    let leaders = standings.iter().take_while(|it| it.winnings == standings[0].winnings);
    let leaders = leaders.map(|leader| leader.name.clone()).collect();
    state.carryover.edit().night = Some(Night::Final { id, leaders });
    let lobby = if was_stopped { None } else { Lobby::for_final(series.scorers(), cx) };
    match lobby {
        Some(lobby) => state.begin(Activity::Lobby(lobby), cx),
        None => close(state),
    }
}

/// A lobby is gone without a game.
pub fn close(state: &mut TableState) {
    state.carryover.edit_if(|carryover| carryover.end_night(Vec::new()));
}

impl super::carryover::Carryover {
    /// Names the champions, and returns true, if a night was at its final.
    pub fn end_night(&mut self, winners: Vec<String>) -> bool {
        let ended = self.night.take_if(|night| matches!(night, Night::Final { .. }));
        let Some(Night::Final { leaders, .. }) = ended else { return false };
        let champions = if winners.is_empty() { leaders } else { winners };
        self.announcements.extend([Announcement::NightOver(champions)]);
        true
    }
}
