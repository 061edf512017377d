//! Tells the operator's log how games go. It holds no answer and no guess at one.

use itertools::Itertools;
use tracing::{debug, info};

use super::TableKey;
use crate::table::records::{Action, Ending, Entry, History, Mode, Player, Step};

pub(super) fn log(key: &TableKey, History { mode, entries, .. }: &History) {
    let format = mode.format();
    for entry in entries {
        match entry {
            Entry::Began(players) if players.is_empty() => {
                info!("{key}: a game of {format} begins")
            }
            Entry::Began(players) => {
                let names = players.iter().map(|(_, player)| player.name()).join(", ");
                info!("{key}: a game of {format} begins, with {names}");
            }
            Entry::Ended(Ending { players, outcome, .. }) => {
                let names =
                    players.iter().filter(|it| it.won).map(|it| it.player.name()).join(", ");
                let winners = if names.is_empty() { "nobody" } else { &names };
                info!(
                    "{key}: the game of {format} is {}, won by {winners}",
                    <&str>::from(*outcome)
                );
            }
            Entry::Step(Step { player, action, detail, .. }) => {
                // Others have yet to play a daily puzzle, so even its letters are secret.
                let is_secret = matches!(mode, Mode::Daily { .. })
                    || matches!(action, Action::Guess | Action::Solve | Action::Answer);
                let detail = detail.as_deref().filter(|_| !is_secret).unwrap_or_default();
                let name = player.as_ref().map_or("-", Player::name);
                debug!("{key}: {name} {} {detail}", <&str>::from(*action));
            }
            Entry::Puzzle(_) | Entry::Night(_) => {}
        }
    }
}
