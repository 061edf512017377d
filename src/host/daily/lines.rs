//! Plays the daily puzzle by typed lines. It hears a line before its channel's table does.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::daily::{self, DailyMove, DailyRefusal, DailyView, Meaning, Try};
use crate::game::Move;
use crate::host::{Host, TableKey};
use crate::store::{DailyOrigin, DailyRequest, Store, Which};
use crate::table::{Asker, Floor, Priority, Rank, Reply, Settings, TypedLine, Venue};
use crate::text::{Addressee, Line, normalise};

const MAX_WARNED: usize = 64;

/// Answers the lines that reach one table.
pub struct Answerer {
    host: Host,
    store: Store,
    key: Arc<TableKey>,
    /// The prompts at which a line with no prefix was taken for a move in the channel. It may have
    /// been chat, so it is answered only once.
    warned: VecDeque<u64>,
}

/// What is known of a line's writer.
struct Writer<'a> {
    line: &'a TypedLine,
    /// Those of their try's language, if they have a try.
    settings: &'a Settings,
    latest: Option<(DailyView, Try)>,
}

impl Answerer {
    pub fn new(host: Host, store: Store, key: Arc<TableKey>) -> Self {
        Self { host, store, key, warned: VecDeque::new() }
    }

    /// `None` if the line is for the table after all.
    pub async fn answer(&mut self, line: &TypedLine) -> Option<Reply> {
        let own = self.host.registry.config(&self.key)?.settings;
        let dailies = self.host.registry.dailies(&self.key.network);
        let latest = self.latest(line).await;
        // In private they go on in the language of their try, which another channel may have begun.
        let language = match (line.asker.venue, &latest) {
            (Venue::Private, Some((view, _))) => &view.language,
            _ => &own.language,
        };
        let home =
            dailies.iter().find(|it| it.settings.language == *language).or(dailies.first())?;
        let settings = if own.language == home.settings.language { &own } else { &home.settings };
        let view =
            latest.as_ref().map(|(view, _)| view).filter(|_| line.asker.venue == Venue::Private);
        let meaning = meaning(line, settings, view).or_else(|| meaning(line, &own, None));
        let writer = Writer { line, settings, latest };
        let Some(meaning) = meaning else {
            let is_command =
                [settings, &own].iter().any(|it| it.theme.parse_bare(&line.text).is_some());
            let is_greeting = line.asker.venue == Venue::Private
                && !is_command
                && own.theme.parse(&line.text).is_none();
            return is_greeting.then(|| writer.in_place(settings.theme.daily_pointer()));
        };
        let language = settings.language.clone();
        let which = match meaning {
            Meaning::Today => Which::Today { language },
            Meaning::Yesterday => Which::Day { language, day: self.store.today().plus(-1) },
            Meaning::Day(day) => Which::Day { language, day },
            Meaning::Share => return Some(writer.share()),
            Meaning::Mistyped(hint) => return Some(writer.refuse(hint)),
            _ if line.asker.venue == Venue::Channel => return self.warn(&writer),
            Meaning::Report(reason) => return Some(self.report(&writer, &reason).await),
            Meaning::Letters if let Some((view, _)) = &writer.latest => {
                return Some(writer.in_private(view.letters_left(&settings.theme)));
            }
            Meaning::Move(play) => {
                return Some(self.play(&writer, Which::Latest, Some(play)).await);
            }
            Meaning::Letters | Meaning::Recap => Which::Latest,
        };
        Some(self.play(&writer, which, None).await)
    }

    async fn latest(&self, line: &TypedLine) -> Option<(DailyView, Try)> {
        let latest = async {
            self.host.schedule_dailies(&self.key.network).await?;
            self.store.reader().await?.latest_try(&self.key.network, &line.asker.person).await
        };
        latest.await.ok().flatten()
    }

    async fn play(&self, writer: &Writer<'_>, which: Which, play: Option<DailyMove>) -> Reply {
        let TypedLine { asker: Asker { person, venue }, rank, .. } = writer.line;
        let Settings { theme, look, .. } = writer.settings;
        let link = writer.settings.daily_in_browser();
        if person.relayed && link.is_empty() {
            return writer.refuse(theme.daily_needs_private());
        }
        let origin =
            DailyOrigin { channel: self.key.channel.clone(), is_told: *venue == Venue::Channel };
        let origin = (*rank > Rank::Outsider).then_some(origin);
        let request = DailyRequest { person: person.clone(), which, play, prompt: None, origin };
        let view = match self.host.daily(&self.key.network, &request).await {
            Ok(view) => view,
            Err(refusal) => return writer.refuse(refusal.reason(theme)),
        };
        if person.relayed {
            return writer.in_place(theme.ask(writer.name(), link));
        }
        let link =
            if request.which == Which::Latest || view.is_over() { Line::default() } else { link };
        let mut line = view.line(theme, *look);
        if !link.is_empty() {
            line.append(&Line::plain(" · "));
            line.append(&link);
        }
        let reply = writer.in_private(line);
        let priority = if view.is_over() { Priority::PrivateGameOver } else { reply.priority };
        Reply { priority, ..reply }
    }

    fn warn(&mut self, writer: &Writer) -> Option<Reply> {
        let (view, _) = writer.latest.as_ref().filter(|(view, _)| !view.is_over())?;
        if !is_command(writer.line, writer.settings) {
            if self.warned.contains(&view.prompt_id) {
                return None;
            }
            self.warned.truncate(MAX_WARNED);
            self.warned.push_front(view.prompt_id);
        }
        Some(writer.refuse(writer.settings.theme.daily_in_private()))
    }

    async fn report(&self, writer: &Writer<'_>, reason: &str) -> Reply {
        let Settings { theme, stats, .. } = writer.settings;
        let Some((_, attempt)) = &writer.latest else {
            return writer.refuse(DailyRefusal::NotBegun.reason(theme));
        };
        let (by, puzzle) = (writer.line.asker.person.record.as_ref(), attempt.game().puzzle());
        let print = crate::puzzles::Fingerprint::of(puzzle).0;
        let flagged =
            self.store.flag_daily(&self.key.network, by.filter(|_| *stats), print, puzzle, reason);
        match flagged.await {
            Ok(()) => writer.in_place(theme.reported(writer.name())),
            Err(_) => writer.refuse(theme.stats_unavailable()),
        }
    }
}

/// Whether a line may be about the daily puzzle. What could be a move at the table never is.
pub fn may_want(line: &TypedLine, settings: &Settings, floor: impl Fn() -> Floor) -> bool {
    if line.is_garbled() || line.asker.venue == Venue::Private {
        return !line.is_garbled();
    }
    let Some(meaning) = meaning(line, settings, None).filter(|_| settings.offers_daily) else {
        return false;
    };
    let Floor { seated, open_puzzle, game_running, .. } = floor();
    let is_seated = seated.contains(&line.asker.person.identity);
    match meaning {
        Meaning::Report(_) => false,
        Meaning::Move(DailyMove::Play(Move::Spin | Move::Buy(_))) => !is_seated,
        Meaning::Move(_) => !is_seated && !open_puzzle,
        Meaning::Recap | Meaning::Letters => {
            is_command(line, settings) && !game_running && !open_puzzle
        }
        _ if is_seated || open_puzzle => settings.theme.parse(&line.text).is_some(),
        _ => is_command(line, settings),
    }
}

fn meaning(line: &TypedLine, settings: &Settings, view: Option<&DailyView>) -> Option<Meaning> {
    let alphabet = view.map_or(&settings.alphabet, |view| &view.game.format.alphabet);
    daily::read(&normalise(&line.text), &settings.theme, alphabet, view)
}

/// Whether a line in a channel is surely meant for the bot.
fn is_command(line: &TypedLine, settings: &Settings) -> bool {
    line.to == Addressee::Bot || settings.theme.parse(&line.text).is_some()
}

impl Writer<'_> {
    fn name(&self) -> Line {
        Line::quiet(&self.line.asker.person.name)
    }

    /// Where they typed. In private it is no line of a game, so no automatic answer can keep it going.
    fn in_place(&self, line: Line) -> Reply {
        let is_playing = self.latest.as_ref().is_some_and(|(view, _)| !view.is_over());
        let priority = if is_playing { Priority::Player } else { Priority::Onlooker };
        Reply::new(self.line.asker.clone(), priority, vec![self.settings.look.paint(line)])
    }

    fn in_private(&self, line: Line) -> Reply {
        let to = Asker { venue: Venue::Private, ..self.line.asker.clone() };
        Reply::new(to, Priority::PrivateGame, vec![self.settings.look.paint(line)])
    }

    fn refuse(&self, reason: Line) -> Reply {
        self.in_place(self.settings.theme.refusal(self.name(), reason))
    }

    fn share(&self) -> Reply {
        let theme = &self.settings.theme;
        match self.latest.as_ref().and_then(|(view, _)| view.share(theme)) {
            Some(line) => self.in_place(line),
            None => self.refuse(theme.nothing_to_share()),
        }
    }
}
