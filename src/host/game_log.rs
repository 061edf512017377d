//! Tells the operator's log how games go. It holds no answer and no guess at one.

use tracing::{debug, info};

use super::TableKey;
use crate::table::records::{Action, Entry, History, Mode, Player, Step};

pub(super) fn log(key: &TableKey, History { mode, entries, .. }: &History) {
    let format = mode.format();
    for entry in entries {
        match entry {
            Entry::Began(players) => {
                info!("{key}: a game of {format} begins{}", with(players.iter().map(|(_, p)| p)));
            }
            Entry::Night(_) => {}
            Entry::Ended(ending) => {
                let winners = ending.players.iter().filter(|p| p.won).map(|p| p.player.name());
                let winners =
                    Some(winners.collect::<Vec<_>>().join(", ")).filter(|w| !w.is_empty());
                let outcome = <&str>::from(ending.outcome);
                info!(
                    "{key}: the game of {format} is {outcome}, won by {}",
                    winners.as_deref().unwrap_or("nobody")
                );
            }
            Entry::Step(Step { player, action, detail, .. }) => {
                // Others have yet to play a daily puzzle, so even its letters are secret.
                let is_secret = matches!(mode, Mode::Daily { .. })
                    || matches!(action, Action::Guess | Action::Solve | Action::Answer);
                let detail = detail.as_deref().filter(|_| !is_secret).unwrap_or_default();
                debug!(
                    "{key}: {} {} {detail}",
                    player.as_ref().map_or("-", Player::name),
                    <&str>::from(*action)
                );
            }
            Entry::Puzzle(_) => {}
        }
    }
}

fn with<'a>(players: impl Iterator<Item = &'a Player>) -> String {
    let names: Vec<_> = players.map(Player::name).collect();
    if names.is_empty() { String::new() } else { format!(", with {}", names.join(", ")) }
}
