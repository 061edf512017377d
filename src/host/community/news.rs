//! What a table is told without asking. The store sees that a channel hears each thing only once.

use std::time::Duration;

use super::Community;
use super::wording::MAX_NAMED;
use crate::store::{StoreError, Topic};
use crate::table::{Announcement, HostInput, Record, Title};

type News = Result<Option<HostInput>, StoreError>;

impl Community {
    pub async fn subscribers(self, except: Vec<Record>, cooldown: Duration) -> News {
        let names = self.store.call(&self.key, &except, cooldown).await?;
        Ok((!names.is_empty()).then_some(HostInput::Subscribers(names)))
    }

    pub async fn uncredited(self) -> News {
        let texts = self.store.reader().await?.uncredited(&self.key).await?;
        Ok((!texts.is_empty()).then_some(HostInput::Uncredited(texts)))
    }

    pub async fn publicity(self) -> News {
        let is_due = self.config.settings.has_web_board
            && self.store.is_first_this_month(&self.key, Topic::Publicity).await?;
        Ok(is_due.then_some(HostInput::Announce(Announcement::Publicity)))
    }

    pub async fn champion(self) -> News {
        if !self.config.settings.stats
            || !self.store.is_first_this_month(&self.key, Topic::Champion).await?
        {
            return Ok(None);
        }
        let month = self.store.today().last_month().month();
        let winners = self.store.stats().await?.champions(&self.network(), &month).await?;
        let names = winners.iter().take(MAX_NAMED).map(|winner| winner.player.clone()).collect();
        let won = winners.first().map(|winner| Title::Points(winner.points));
        Ok(won.map(|won| HostInput::Announce(Announcement::Champion { names, won })))
    }

    pub async fn past_daily(self) -> News {
        let past = self.store.past_daily(&self.key, &self.daily_key()).await?;
        Ok(past.map(|past| HostInput::Announce(Announcement::PastDaily(past))))
    }
}
