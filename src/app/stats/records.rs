//! `stats merge`, `erase` and `adjust`. The first two cannot be undone, so they need `--yes`.

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::BoolishValueParser;

use super::game;
use super::sheet::for_terminal;
use crate::app::Stdout;
use crate::game::Money;
use crate::store::{Adjustment, AdminDb, Erased, Listing, PlayerKind, StoredPlayer};

#[derive(Debug, clap::Args)]
pub struct Merge {
    /// The record that goes; write 'ann (nick)' or 'ann (account)' where a name has both
    from: String,
    /// The record that stays
    into: String,
    /// Do it, instead of saying what would be done
    #[arg(long)]
    yes: bool,
}

#[derive(Debug, clap::Args)]
pub struct Erase {
    /// The record; write 'ann (nick)' or 'ann (account)' where a name has both
    name: String,
    /// Do it, instead of saying what would be done
    #[arg(long)]
    yes: bool,
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
pub struct Adjust {
    /// The game's id, as `wheelbot stats games` lists it
    #[arg(value_name = "ID")]
    game: i64,
    /// Whose result to correct
    name: String,
    /// What they should have won
    #[arg(long, value_name = "N", group = "change")]
    winnings: Option<u64>,
    /// Whether they should have won the game
    #[arg(long, value_name = "yes|no", group = "change", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    won: Option<bool>,
    /// Why; `wheelbot stats game` shows it with the game
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl Merge {
    pub async fn run(self, db: &mut AdminDb, network: Option<&str>) -> Result<()> {
        let from = only_one(db, network, &self.from).await?;
        let into = only_one(db, Some(&from.network), &self.into).await?;
        if from.id == into.id {
            bail!("both names mean {}; name two", describe(db, &from).await?);
        }
        if into.kind == PlayerKind::Guest {
            let guest = describe(db, &into).await?;
            bail!("{guest} has no record; merge the other way round");
        }
        let what = format!("{} into {}", describe(db, &from).await?, describe(db, &into).await?);
        confirm(self.yes, "merge", &what)?;
        db.merge(from.id, into.id).await?;
        Ok(writeln!(Stdout::new(), "Merged {what}")?)
    }
}

impl Erase {
    pub async fn run(self, db: &mut AdminDb, network: Option<&str>) -> Result<()> {
        let record = only_one(db, network, &self.name).await?;
        let what = describe(db, &record).await?;
        confirm(self.yes, "erase", &what)?;
        match db.erase(record.id).await? {
            Erased::WithoutTrace => Ok(writeln!(Stdout::new(), "Erased {what}")?),
            Erased::FromTablesOnly => bail!(
                "erased {what}, but another connection or a full disk kept the name in the file's \
                 unused space; later, run in sqlite3: VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"
            ),
        }
    }
}

impl Adjust {
    pub async fn run(self, db: &mut AdminDb, network: Option<&str>) -> Result<()> {
        let Self { game, name, winnings, won, reason } = self;
        if reason.trim().is_empty() {
            bail!("--reason is empty; say why the result changes");
        }
        let network = game::find(db, network, game).await?.network;
        let player = only_one(db, Some(&network), &name).await?;
        let winnings = winnings.map(Money);
        if !db.adjust(&Adjustment { game, player: player.id, winnings, won, reason }).await? {
            bail!(
                "game {game} has no result for {}; `wheelbot stats game {game}` shows who played",
                marked_name(&player)
            );
        }
        if let Some(adjustment) = db.adjustments(game).await?.last() {
            writeln!(Stdout::new(), "{}", game::describe_adjustment(adjustment))?;
        }
        Ok(())
    }
}

fn confirm(yes: bool, verb: &str, what: &str) -> Result<()> {
    ensure!(yes, "this would {verb} {what}, which cannot be undone; add --yes to do it");
    Ok(())
}

/// At least one.
pub async fn all_named(
    db: &mut AdminDb,
    network: Option<&str>,
    name: &str,
) -> Result<Vec<StoredPlayer>> {
    let found = db.named(network, name).await?;
    if found.is_empty() {
        let place = network.map(|network| format!(" on {network}")).unwrap_or_default();
        bail!(
            "nobody called {name:?} has a record{place}; `wheelbot stats top --all` lists everyone"
        );
    }
    Ok(found)
}

async fn only_one(db: &mut AdminDb, network: Option<&str>, name: &str) -> Result<StoredPlayer> {
    let mut found = all_named(db, network, name).await?;
    // Some networks tell apart names that a search does not, such as `a[1]` and `a{1}`.
    let is_exact = |player: &StoredPlayer| marked_name(player) == name;
    if found.iter().any(is_exact) && found.iter().all(|it| it.network == found[0].network) {
        found.retain(is_exact);
    }
    <[_; 1]>::try_from(found).map(|[only]| only).map_err(|found| {
        let choice = |it: &StoredPlayer| format!("'{}' --network {}", marked_name(it), it.network);
        let choices: Vec<_> = found.iter().map(choice).collect();
        anyhow!("{name:?} has several records; write one of: {}", choices.join(", "))
    })
}

/// With its kind, as in `ann (account)`.
fn marked_name(player: &StoredPlayer) -> String {
    let StoredPlayer { name, kind, .. } = player;
    if name.contains(&format!(" ({kind}")) { name.clone() } else { format!("{name} ({kind})") }
}

async fn describe(db: &mut AdminDb, player: &StoredPlayer) -> Result<String> {
    let Listing { columns, rows } = db.totals(std::slice::from_ref(player)).await?;
    let figures: HashMap<_, _> = columns.iter().map(String::as_str).zip(rows.concat()).collect();
    let [games, winnings, open, daily] =
        ["games_played", "total_winnings", "open_solves", "dailies_played"]
            .map(|name| figures.get(name).map(for_terminal).unwrap_or_default());
    Ok(format!(
        "{} on {} [games: {games}, winnings: {winnings}, open puzzles: {open}, daily puzzles: {daily}]",
        marked_name(player),
        player.network
    ))
}
