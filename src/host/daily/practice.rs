//! A practice try for a front end that shows tables. It speaks as a table does, and saves nothing.

use std::sync::Arc;

use super::schedule::choose;
use crate::daily::{self, DailyView, Meaning, Occasion, Try};
use crate::host::handle::Message;
use crate::host::{Ends, Host, OpenError, Opened, TableConfig, TableKey};
use crate::puzzles::{DealFilter, Seen};
use crate::table::{
    GameId, Input, Output, Priority, Receipt, Reply, Scene, Settings, Speech, TypedLine,
};
use crate::text::{Brief, Command, Line, normalise};

impl Host {
    /// `!daily` begins a try, and another once that is over. A seed makes the first repeatable.
    pub async fn open_practice(
        &self,
        key: TableKey,
        config: TableConfig,
        seed: Option<u64>,
    ) -> Result<Opened, OpenError> {
        let (opened, ends) = self.list(key, config.clone()).await?;
        let practice = Practice { config, seed, attempt: None, ends, said: 0 };
        tokio::spawn(practice.run());
        Ok(opened)
    }
}

struct Practice {
    config: TableConfig,
    seed: Option<u64>,
    attempt: Option<Try>,
    ends: Ends,
    said: u64,
}

impl Practice {
    async fn run(mut self) {
        let settings = Arc::clone(&self.config.settings);
        self.ends
            .screen
            .send_replace(Some(Arc::new(Scene { listed: true, ..Scene::empty(&settings) })));
        while let Some(message) = self.ends.inbox.recv().await {
            match *message {
                Message::Input(Input::Line(TypedLine { asker, text, .. })) => {
                    let output = match self.answer(&asker.person.name, &normalise(&text), &settings)
                    {
                        Ok(view) => self.show(&view, &settings),
                        Err(line) => Output::Reply(Reply::new(asker, Priority::Player, vec![line])),
                    };
                    _ = self.ends.outbox.send(output).await;
                }
                Message::Ping(pong) => _ = pong.send(()),
                _ => {}
            }
        }
    }

    /// How things stand after the line, or else an aside.
    fn answer(&mut self, name: &str, text: &str, settings: &Settings) -> Result<DailyView, Line> {
        let theme = &settings.theme;
        let view = self.attempt.as_ref().map(|attempt| attempt.view(name));
        let meaning = daily::read(text, theme, &settings.alphabet, view.as_ref());
        let (Some(attempt), Some(view)) = (&mut self.attempt, view) else {
            return self.begin(name).ok_or_else(|| theme.too_few_puzzles());
        };
        match meaning {
            Some(Meaning::Today) if view.is_over() => {
                self.begin(name).ok_or_else(|| theme.too_few_puzzles())
            }
            Some(Meaning::Today | Meaning::Recap) => Ok(view),
            Some(Meaning::Move(play)) => attempt
                .play_unrecorded(name, play, None)
                .map_err(|refusal| theme.refusal(name, refusal.reason(theme))),
            Some(Meaning::Letters) => Err(view.letters_left(theme)),
            Some(Meaning::Share) => Err(view.share(theme).unwrap_or(theme.nothing_to_share())),
            Some(Meaning::Mistyped(hint)) => Err(theme.refusal(name, hint)),
            _ if view.is_over() => Err(theme.help_on(Command::Daily)),
            _ => Err(theme.rules_daily()),
        }
    }

    fn begin(&mut self, name: &str) -> Option<DailyView> {
        let daily = choose(&self.config, &DealFilter::default(), &Seen::new(), self.seed.take())?;
        let attempt = self.attempt.insert(Try::new(GameId(daily.seed), Occasion::Practice, daily));
        Some(DailyView { is_new: true, ..attempt.view(name) })
    }

    fn show(&mut self, view: &DailyView, settings: &Settings) -> Output {
        self.ends
            .screen
            .send_replace(Some(Arc::new(Scene { listed: true, ..view.scene(settings) })));
        self.said += 1;
        let line = view.line(&settings.theme, settings.look);
        let brief = Brief::new(line.clone(), None, None, settings.look);
        Output::Say(Speech {
            receipt: Receipt(self.said),
            lines: vec![line],
            brief,
            expires: None,
            needs_evidence: false,
        })
    }
}
