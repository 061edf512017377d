//! `!notify`, `!link`, `!unlink` and `!report`, which need the asker's record.

use super::wording::count;
use super::{Answer, Community};
use crate::store::LinkRefusal;
use crate::table::Person;
use crate::text::{Command, Line, undecorated};

impl Community {
    pub(super) async fn for_member(
        &self,
        command: Command,
        person: &Person,
        argument: &str,
    ) -> Answer {
        let (theme, settings, asker) =
            (self.theme(), &self.config.settings, Line::quiet(&person.name));
        let record = || person.record.as_ref().ok_or_else(|| theme.daily_needs_nick());
        let (network, code) = (&self.key.network, undecorated(argument));
        match command {
            Command::Notify if !settings.formats.is_empty() => {
                let is_on = self.store.toggle_notify(&self.key, record()?).await?;
                Ok(if is_on { theme.notify_on(asker) } else { theme.notify_off(asker) })
            }
            Command::Link if settings.offers_browser => {
                let record = Line::quiet(&record()?.name);
                if code.is_empty() {
                    return Ok(theme.help_on(Command::Link));
                }
                match self.store.link(network, code, person).await? {
                    Ok(()) => Ok(theme.linked(asker, record)),
                    Err(LinkRefusal::UnknownCode) => Err(theme.unknown_code().into()),
                    Err(LinkRefusal::TooManyTries) => Err(theme.too_many_codes().into()),
                }
            }
            Command::Unlink => {
                Ok(theme.unlinked(asker, count(self.store.unlink(network, record()?).await?)))
            }
            Command::Report => {
                let by = person.record.as_ref().filter(|_| settings.stats);
                let is_flagged = self.store.flag(&self.key, by, argument).await?;
                if is_flagged {
                    Ok(theme.reported(asker))
                } else {
                    Err(theme.no_such_puzzle().into())
                }
            }
            _ => Err(theme.not_offered().into()),
        }
    }
}
