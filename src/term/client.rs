//! The people at the keyboard, and their dealings with the table.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;

use super::Error;
use super::typing::{self, Intent};
use crate::game::{PromptId, Seat};
use crate::host::{Opened, Scenes, TableError, TableHandle};
use crate::table::{
    Asker, Identity, Input, Output, Person, Rank, Scene, TypedLine, Venue, Visibility,
};
use crate::text::{Addressee, Command, Line, Theme, Word};

pub struct LocalClient {
    table: TableHandle,
    outputs: mpsc::Receiver<Output>,
    /// Taken from `outputs` while waiting, and not yet dealt with.
    arrived: Option<Output>,
    scenes: Scenes,
    pub(super) theme: Arc<Theme>,
    /// In seat order, from the first seat.
    pub(super) names: Vec<String>,
    /// That of the computers, or `None` for the daily puzzle.
    level: Option<Word>,
    told: Vec<Told>,
}

/// Something for the players to read.
pub(super) enum Told {
    /// As a channel would read it, and without the board, the wheel or the prompt.
    Speech {
        lines: Vec<Line>,
        news: Line,
    },
    Aside(Line),
}

impl LocalClient {
    /// The computers in the other seats play at `level`. Without one, it plays the daily puzzle.
    pub fn new(opened: Opened, theme: Arc<Theme>, names: Vec<String>, level: Option<Word>) -> Self {
        let Opened { table, outputs, .. } = opened;
        let scenes = table.scenes();
        Self { table, outputs, arrived: None, scenes, theme, names, level, told: Vec::new() }
    }

    /// Adds a line of the front end's own to what the players read.
    pub fn mention(&mut self, line: Line) {
        self.told.extend((!line.is_empty()).then_some(Told::Aside(line)));
    }

    pub(super) fn scene(&self) -> Result<Arc<Scene>, Error> {
        Ok(self.scenes.borrow().clone().ok_or(TableError)?)
    }

    pub(super) fn take_told(&mut self) -> Vec<Told> {
        std::mem::take(&mut self.told)
    }

    /// Connects the table, and starts its first game.
    pub(super) async fn arrive(&mut self) -> Result<(), Error> {
        self.table.send(Input::Visibility(Visibility::Public)).await?;
        self.table.send(Input::Connected(Vec::new())).await?;
        self.start_game("").await
    }

    /// Returns when there may be something to catch up with. It is safe to cancel.
    pub(super) async fn changed(&mut self) -> Result<(), Error> {
        tokio::select! {
            output = self.outputs.recv() => self.arrived = Some(output.ok_or(TableError)?),
            changed = self.scenes.changed() => changed.map_err(|_| TableError)?,
        }
        Ok(())
    }

    /// Hears the table out. Whatever it says counts as read at once.
    pub(super) async fn catch_up(&mut self) -> Result<(), Error> {
        self.table.caught_up().await?;
        while let Some(output) = self.arrived.take().or_else(|| self.outputs.try_recv().ok()) {
            match output {
                Output::Say(speech) => {
                    self.table.send(Input::Delivered(speech.receipt)).await?;
                    self.table.caught_up().await?;
                    let news = if speech.brief.has_news() {
                        self.scene()?.news.clone()
                    } else {
                        Line::default()
                    };
                    self.told.push(Told::Speech { lines: speech.lines, news });
                }
                Output::Reply(reply) => self.told.extend(reply.lines.into_iter().map(Told::Aside)),
                Output::Confirm(probe) => {
                    self.table.send(Input::Confirmed(probe)).await?;
                    self.table.caught_up().await?;
                }
                Output::Identify(request) => {
                    self.table.send(Input::Identified(Box::new(request), None)).await?
                }
                Output::Restarted => {
                    let people = (0..self.names.len()).map(|nth| self.person(Seat(nth)));
                    self.table.send(Input::Connected(people.collect())).await?;
                    self.table.caught_up().await?;
                }
                Output::Overtaken | Output::Floor(_) | Output::Call { .. } => {}
            }
        }
        Ok(())
    }

    /// Moves a stepped clock on, no further than the next thing that is due.
    pub(super) async fn advance(&mut self, by: Duration) -> Result<(), Error> {
        self.table.advance(by).await?;
        self.catch_up().await
    }

    pub(super) fn interpret(&self, typed: &str) -> Result<Intent, Error> {
        Ok(typing::interpret(typed, &self.names, &*self.scene()?))
    }

    /// Leaving is up to the caller. Anything else is answered, even if the table ignores it.
    pub(super) async fn carry_out(&mut self, intent: Intent) -> Result<(), Error> {
        let before = (self.told.len(), self.prompt_id()?);
        match intent {
            Intent::Nothing | Intent::Quit => return Ok(()),
            Intent::NewGame(format) => self.start_game(&format).await?,
            Intent::Command(seat, command, argument) => {
                self.command(seat, command, &argument).await?;
            }
            Intent::Text(seat, text) => self.say(seat, text).await?,
            Intent::Vote(seats, command) => {
                for seat in seats {
                    self.command(seat, command, "").await?;
                }
            }
            Intent::Unsigned(typed) => {
                let example = self.names.first().map_or("", String::as_str);
                self.mention(self.theme.say_who(example, typed.as_str()));
            }
        }
        if before == (self.told.len(), self.prompt_id()?) {
            self.mention(self.theme.no_move());
        }
        Ok(())
    }

    fn prompt_id(&self) -> Result<Option<PromptId>, Error> {
        Ok(typing::prompt(&*self.scene()?).map(|prompt| prompt.id))
    }

    /// Goes through the lobby for everyone, and spares them its calls for players.
    async fn start_game(&mut self, format: &str) -> Result<(), Error> {
        let (first, before_lobby) = (Seat::FIRST, self.told.len());
        let Some(level) = self.level else { return self.command(first, Command::Daily, "").await };
        self.command(first, Command::NewGame, format).await?;
        let mut guests = (1..self.names.len()).map(Seat);
        let level = self.theme.word(level).to_owned();
        while self.scene()?.seats.iter().any(String::is_empty) {
            self.told.truncate(before_lobby);
            match guests.next() {
                Some(seat) => self.command(seat, Command::Join, "").await?,
                None => return self.command(first, Command::Start, &level).await,
            }
        }
        Ok(())
    }

    async fn command(&mut self, seat: Seat, command: Command, argument: &str) -> Result<(), Error> {
        self.say(seat, format!("{} {argument}", self.theme.typed(command))).await
    }

    async fn say(&mut self, seat: Seat, text: String) -> Result<(), Error> {
        let asker = Asker { person: self.person(seat), venue: Venue::Channel };
        // It is their own game, so anyone may pause, skip or stop it.
        let line = TypedLine { asker, rank: Rank::Moderator, to: Addressee::Nobody, text };
        self.table.send(Input::Line(line)).await?;
        self.catch_up().await
    }

    fn person(&self, seat: Seat) -> Person {
        let (identity, name) =
            (Identity(seat.0.to_string()), self.names.get(seat.0).cloned().unwrap_or_default());
        Person { identity, name, record: None, relayed: false, traces: Vec::new() }
    }
}
