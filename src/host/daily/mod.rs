//! The daily puzzles, one for each network and language, which every front end plays by one call.
//!
//! `lines` plays them by typed lines, `schedule` chooses them, `posts` tells channels
//! who has finished, and `practice` is a try that belongs to no network.

mod lines;
mod posts;
mod practice;

mod schedule;

pub(super) use lines::{Answerer, may_want};
pub(super) use schedule::choose;

use super::Host;
use crate::daily::{DailyRefusal, DailyView};
use crate::store::{DailyRequest, Which};

impl Host {
    /// Makes the request's move, if it has one, and gives the person's try. It is saved first.
    pub async fn daily(
        &self,
        network: &str,
        request: &DailyRequest,
    ) -> Result<DailyView, DailyRefusal> {
        let (store, dailies) = (self.store.as_ref(), self.registry.dailies(network));
        let is_offered = |language: &str| dailies.iter().any(|it| it.settings.language == language);
        let store = match &request.which {
            Which::Today { language } | Which::Day { language, .. } if !is_offered(language) => {
                None
            }
            _ => store.filter(|_| !dailies.is_empty()),
        };
        let store = store.ok_or(DailyRefusal::NotOffered)?;
        let has_stats = |language: &str| {
            dailies.iter().any(|it| it.settings.language == language && it.settings.stats)
        };
        let played = async {
            self.schedule_dailies(network).await?;
            store.play_daily(network, request, has_stats).await
        };
        let view = played.await.unwrap_or_else(|error| {
            tracing::warn!("{network}: the daily puzzle cannot be played: {error}");
            Err(DailyRefusal::Unavailable)
        })?;
        if request.play.is_some() && view.is_over() {
            self.chores.notify_one();
        }
        Ok(view)
    }

    /// The languages in which a network has a daily puzzle. The first is its usual one.
    pub fn daily_languages(&self, network: &str) -> Vec<String> {
        self.registry.dailies(network).iter().map(|it| it.settings.language.clone()).collect()
    }
}
