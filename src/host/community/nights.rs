//! The calendar of game nights: `!night`, the reminder, and the start.

use std::convert::Infallible;
use std::time::Duration;

use jiff::SignedDuration;
use jiff::civil::{Time, Weekday};

use super::{Answer, Community, require_operator};
use crate::host::{Host, StoreError};
use crate::store::{NightPlan, Store, Topic};
use crate::table::{HostCommand, HostInput};
use crate::text::{Command, Line, Theme, Word, undecorated};

const INTERVAL: Duration = Duration::from_secs(1);
const MAX_LATENESS: SignedDuration = SignedDuration::from_hours(1);
const MAX_CATEGORY_CHARS: usize = 40;
const WEEKDAYS: [(Word, Weekday); 7] = [
    (Word::Monday, Weekday::Monday),
    (Word::Tuesday, Weekday::Tuesday),
    (Word::Wednesday, Weekday::Wednesday),
    (Word::Thursday, Weekday::Thursday),
    (Word::Friday, Weekday::Friday),
    (Word::Saturday, Weekday::Saturday),
    (Word::Sunday, Weekday::Sunday),
];

impl Community {
    pub(super) async fn night(&self, request: &HostCommand) -> Answer {
        let (theme, words) = (self.theme(), Vec::from_iter(request.argument.split_whitespace()));
        if !self.config.settings.offers_open {
            return Err(theme.not_offered().into());
        }
        let Some((&first, rest)) = words.split_first() else { return self.next_night().await };
        require_operator(request, theme)?;
        let meaning = |word| theme.meaning(undecorated(word));
        match meaning(first) {
            Some(Word::Off) if self.store.cancel_night(&self.key).await? => Ok(theme.night_off()),
            Some(Word::Off) => self.next_night().await,
            word => {
                let weekday =
                    WEEKDAYS.iter().find(|(it, _)| Some(*it) == word).map(|&(_, day)| day);
                let after_day = if weekday.is_some() { rest } else { &words[..] };
                let planned =
                    after_day.split_first().and_then(|(it, rest)| Some((time_of(it)?, rest)));
                let Some((time, rest)) = planned else {
                    return Ok(theme.help_on(Command::Night));
                };
                let (weekly, rest): (Vec<&str>, Vec<&str>) =
                    rest.iter().partition(|word| meaning(word) == Some(Word::Weekly));
                let category = rest.join(" ");
                if category.chars().count() > MAX_CATEGORY_CHARS {
                    return Err(theme.unknown_category().into());
                }
                self.store
                    .plan_night(&self.key, weekday, time, !weekly.is_empty(), &category)
                    .await?;
                self.next_night().await
            }
        }
    }

    /// If this cannot be saved, neither can the night.
    pub async fn note_night_due(self) {
        _ = self.store.mark(&self.key, Topic::Night).await;
    }

    pub async fn is_night_timely(&self) -> bool {
        let Ok(mut db) = self.store.reader().await else { return true };
        db.is_marked_within(&self.key, Topic::Night, MAX_LATENESS.as_secs()).await.unwrap_or(true)
    }

    async fn next_night(&self) -> Answer {
        let plan = self.store.reader().await?.night_plans(Some(&self.key)).await?.pop();
        Ok(plan.map_or_else(|| self.theme().no_night(), |it| describe(&it, self.theme())))
    }
}

impl Host {
    pub(in crate::host) async fn keep_nights(&self, store: &Store) -> Infallible {
        loop {
            if let Err(error) = self.call_nights(store).await {
                tracing::debug!("game nights must wait: {error}");
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    /// A plan moves on only once its table has saved the night, so a crash loses none.
    pub(in crate::host) async fn call_nights(&self, store: &Store) -> Result<(), StoreError> {
        let plans = store.reader().await?.night_plans(None).await?;
        for plan in plans {
            if plan.wait < -MAX_LATENESS {
                tracing::info!("{}: the game night of {} was missed", plan.table, plan.at.date());
                store.pass_night(&plan).await?;
                continue;
            }
            let config = self.registry.config(&plan.table);
            let Some(config) = config.filter(|_| self.registry.is_connected(&plan.table)) else {
                continue;
            };
            if !plan.wait.is_positive() {
                let night = HostInput::Night(config.settings.night_categories(&plan.category));
                if self.registry.ask(&plan.table, night).await.is_some() {
                    store.pass_night(&plan).await?;
                }
            } else if plan.wait <= NightPlan::REMINDER && !plan.is_reminded {
                store.note_reminder(&plan).await?;
                let reminder = HostInput::Note(describe(&plan, &config.settings.theme));
                self.registry.ask(&plan.table, reminder).await;
            }
        }
        Ok(())
    }
}

/// `20:00`, `8:30pm` or `8pm`.
fn time_of(text: &str) -> Option<Time> {
    ["%H:%M", "%I:%M%p", "%I%p"].into_iter().find_map(|form| Time::strptime(form, text).ok())
}

fn describe(plan: &NightPlan, theme: &Theme) -> Line {
    let day = WEEKDAYS.iter().find(|&&(_, day)| day == plan.at.weekday());
    let day = day.map_or("", |&(word, _)| theme.word(word));
    let time = plan.at.strftime("%H:%M %Z").to_string();
    let mut sentences = vec![theme.next_night(day, &*time, plan.wait.unsigned_abs())];
    if plan.is_weekly {
        sentences.push(theme.night_is_weekly());
    }
    if !plan.category.is_empty() {
        sentences.push(theme.night_category(&*plan.category));
    }
    theme.sentences(sentences)
}
