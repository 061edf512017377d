//! A daily puzzle keeps some puzzles from every table, so a pack must have enough for both.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::remark::Remark;
use crate::host::{TableConfig, Withheld};
use crate::irc::NetworkPlan;
use crate::puzzles::Pack;

/// What is asked of one pack.
#[derive(Default)]
struct Demand {
    largest_game: usize,
    /// By network and language.
    dailies: HashSet<(String, String)>,
}

/// Takes the daily puzzle off each table whose pack is too small, and says so.
pub fn withdraw_unaffordable(plans: &mut [NetworkPlan]) -> Vec<Remark> {
    let mut demands = HashMap::<*const Pack, Demand>::new();
    for NetworkPlan { network, tables } in &*plans {
        for TableConfig { settings, pack, .. } in tables.values() {
            let demand = demands.entry(Arc::as_ptr(pack)).or_default();
            let games = settings.formats.values().map(|format| format.puzzles_needed());
            demand.largest_game =
                games.fold(demand.largest_game.max(settings.offers_open.into()), usize::max);
            if settings.offers_daily {
                demand.dailies.insert((network.name.clone(), settings.language.clone()));
            }
        }
    }
    let mut warnings = Vec::new();
    for (channel, TableConfig { settings, pack, .. }) in
        plans.iter_mut().flat_map(|it| &mut it.tables)
    {
        let demand = demands.entry(Arc::as_ptr(pack)).or_default();
        let needed = demand.largest_game + demand.dailies.len() * Withheld::BY_A_DAILY;
        let playable = pack.playable(&settings.alphabet);
        if settings.offers_daily && playable < needed {
            Arc::make_mut(settings).offers_daily = false;
            warnings.push(Remark::Warning(format!(
                "{channel} offers no daily puzzle: it has {playable} puzzles, and needs {needed} so \
                 that no game gives a daily away; add more, or add \"builtin\""
            )));
        }
    }
    warnings
}
