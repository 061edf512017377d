//! Merging and erasing records. Neither can be undone, so each asks to be confirmed.

use std::io::Write;

use crate::app::{Failure, Stdout};
use crate::store::{AdminDb, Erased, Standing, kind_word};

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

impl Merge {
    pub async fn run(self, archive: &mut AdminDb, network: Option<&str>) -> Result<(), Failure> {
        let from = only_one(archive, network, &self.from).await?;
        let into = only_one(archive, Some(&from.network), &self.into).await?;
        if from.id == into.id {
            return Err(Failure::new(format!("both names mean {}; name two", describe(&from))));
        }
        let what = format!("{} into {}", describe(&from), describe(&into));
        confirm(self.yes, "merge", &what)?;
        archive.merge(from.id, into.id).await?;
        Ok(writeln!(Stdout::new(), "Merged {what}")?)
    }
}

impl Erase {
    pub async fn run(self, archive: &mut AdminDb, network: Option<&str>) -> Result<(), Failure> {
        let record = only_one(archive, network, &self.name).await?;
        let what = describe(&record);
        confirm(self.yes, "erase", &what)?;
        match archive.erase(record.id).await? {
            Erased::WithoutTrace => Ok(writeln!(Stdout::new(), "Erased {what}")?),
            Erased::FromTablesOnly => Err(Failure::new(format!(
                "erased {what}, but another connection or a full disk kept the name in the file's \
                 unused space; later, run in sqlite3: VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"
            ))),
        }
    }
}

fn confirm(yes: bool, verb: &str, what: &str) -> Result<(), Failure> {
    let refusal =
        || format!("this would {verb} {what}, which cannot be undone; add --yes to do it");
    if yes { Ok(()) } else { Err(Failure::new(refusal())) }
}

/// At least one.
pub async fn all_named(
    archive: &mut AdminDb,
    network: Option<&str>,
    name: &str,
) -> Result<Vec<Standing>, Failure> {
    let found = archive.named(network, name).await?;
    if found.is_empty() {
        let place = network.map(|network| format!(" on {network}")).unwrap_or_default();
        return Err(Failure::new(format!(
            "nobody called {name:?} has a record{place}; `wheelbot stats top --all` lists everyone"
        )));
    }
    Ok(found)
}

async fn only_one(
    archive: &mut AdminDb,
    network: Option<&str>,
    name: &str,
) -> Result<Standing, Failure> {
    let mut found = all_named(archive, network, name).await?;
    // Some networks tell apart names that a search does not, such as `a[1]` and `a{1}`.
    let is_exact = |record: &Standing| marked_name(record) == name;
    if found.iter().any(is_exact) && found.iter().all(|record| record.network == found[0].network) {
        found.retain(is_exact);
    }
    <[Standing; 1]>::try_from(found).map(|[only]| only).map_err(|found| {
        let choice =
            |record: &Standing| format!("'{}' --network {}", marked_name(record), record.network);
        let choices: Vec<_> = found.iter().map(choice).collect();
        Failure::new(format!("{name:?} has several records; write one of: {}", choices.join(", ")))
    })
}

fn marked_name(record: &Standing) -> String {
    let mark = format!(" ({})", kind_word(record.kind));
    record.stats.name.strip_suffix(&mark).unwrap_or(&record.stats.name).to_owned() + &mark
}

fn describe(record: &Standing) -> String {
    let (games, total) = (record.stats.games_played, record.stats.total_winnings.0);
    format!("{} on {} [games: {games}, winnings: {total}]", marked_name(record), record.network)
}
