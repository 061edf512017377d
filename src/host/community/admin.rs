//! `!reload`, `!status` and `!retire`, for those who run the bot.

use super::{Answer, Community};
use crate::host::ChannelHealth;
use crate::table::HostCommand;
use crate::text::{Command, Line, Word, undecorated};

/// Each line of `!status` takes a turn at the server's pace.
const MAX_STATUS_LINES: usize = 6;

impl Community {
    /// Gives the answer, and any lines that are for the admin's eyes alone.
    pub(super) async fn for_admin(&self, request: &HostCommand) -> (Answer, Vec<Line>) {
        let HostCommand { asker, command, argument, .. } = request;
        let theme = self.theme();
        if *command == Command::Status {
            return (Ok(Line::default()), self.status().await);
        }
        tracing::info!(
            "{}: {} used {} {argument}",
            self.key,
            asker.person.name,
            theme.typed(*command)
        );
        if *command == Command::Retire {
            return (self.retire(argument).await, Vec::new());
        }
        let Err(error) = self.host.reload().await else {
            return (Ok(theme.reloaded()), Vec::new());
        };
        // The error may name files, which are no business of the channel's.
        let error = error.split_whitespace().collect::<Vec<_>>().join(" ");
        (Ok(theme.reload_failed()), vec![theme.reload_error(error.as_str())])
    }

    async fn retire(&self, argument: &str) -> Answer {
        let theme = self.theme();
        match (argument, theme.meaning(undecorated(argument))) {
            ("", _) if self.store.retire(&self.key).await? => Ok(theme.retired()),
            (_, Some(Word::Undo)) if self.store.unretire(&self.key.network).await? => {
                Ok(theme.unretired())
            }
            ("", _) | (_, Some(Word::Undo)) => Err(theme.no_such_puzzle().into()),
            _ => Ok(theme.help_on(Command::Retire)),
        }
    }

    /// Any trouble with the database, this network alone, and its channels, those in trouble first.
    async fn status(&self) -> Vec<Line> {
        let report = self.host.health().await;
        let mut lines = Vec::from_iter(report.database_trouble);
        for mut network in report.networks.into_iter().filter(|it| it.name == self.key.network) {
            network.channels.sort_by_key(|channel| channel.trouble.is_none());
            lines.push(network.summary());
            lines.extend(network.channels.iter().map(ChannelHealth::summary));
        }
        if lines.len() > MAX_STATUS_LINES {
            let more = lines.drain(MAX_STATUS_LINES - 1..).count();
            lines.push(format!("... (+{more}: wheelbot status)"));
        }
        lines.iter().map(|line| Line::plain(line)).collect()
    }
}
