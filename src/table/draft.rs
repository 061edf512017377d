//! Composes a speech, and the scene that goes with it.

use std::sync::Arc;

use super::sitting::{Session, Sitting};
use super::{Scene, Settings};
use crate::game::{Ask, Event, Limit, View};
use crate::text::{Asking, Line, Script};

pub(super) struct Draft {
    pub lines: Vec<Line>,
    /// How many of the game's unsaid events it tells.
    pub events: usize,
    pub scene: Scene,
}

impl Draft {
    pub fn between_games(sitting: &Sitting, notes: Vec<Line>, settings: &Settings) -> Self {
        let mut scene = Scene::empty(settings);
        scene.news = settings.theme.sentences(notes.iter().cloned());
        if let Sitting::Lobby(lobby) = sitting {
            let seats = lobby.roster.narrator(settings).seats.into_iter();
            scene.seats = seats.map(|voice| voice.name).collect();
            scene.seats.resize(lobby.format.rules.seats, String::new());
            scene.prompt = Line::default();
        }
        let lines = notes.into_iter().filter(|note| !note.is_empty()).collect();
        Self { lines: settings.look.apply(lines), events: 0, scene }
    }

    /// All that a game has to say: the table's notes, the new events, any recap, and the prompt.
    pub fn of_game(
        session: &mut Session,
        notes: Vec<Line>,
        settings: &Settings,
        before: &Scene,
    ) -> Option<Self> {
        let withheld = session.withholds_events();
        let untold = if withheld { &[] } else { &session.state.unsaid[session.handed_over..] };
        let unasked = session.unasked_prompt().is_some();
        if notes.is_empty() && untold.is_empty() && !unasked {
            return None;
        }
        let only_a_reveal = notes.is_empty() && matches!(untold, [Event::BoardChanged(_)]);
        let (narrator, view) = (session.narrator(settings), Arc::clone(session.view()));
        let mut script = Script::new(&narrator);
        let recap = unasked && std::mem::take(&mut session.wants_recap);
        let resumed = recap.then(|| settings.theme.resumed());
        resumed.into_iter().chain(notes).for_each(|note| script.say(note));
        untold.iter().for_each(|event| script.tell(event));
        if let Some(Event::Over(_)) = untold.last() {
            session.epilogue(settings).into_iter().for_each(|sentence| script.say(sentence));
        }
        if recap {
            script.recap(&view);
        }

        let asking = asking(session, &view, settings);
        let prompt = match session.ask() {
            _ if session.pause().is_some() => session.pause_notice(settings),
            Some(Ask::Buzz) => settings.theme.buzz_in(),
            _ => narrator.prompt(&view, Asking { time: None, ..asking.clone() }, false),
        };
        let (lines, news) = script.finish(
            &view,
            match (unasked, untold.last()) {
                (true, _) => Some(asking),
                (false, Some(Event::PartlyPicked)) => Some(Asking { time: None, ..asking }),
                (false, _) => None,
            },
        );

        let events = untold.len();
        session.handed_over += events;
        session.tally.lines += lines.len();
        session.tally.reveal_lines += if only_a_reveal { lines.len() } else { 0 };
        let scene = Scene {
            seats: narrator.seats.into_iter().map(|voice| voice.name).collect(),
            view: if withheld { before.view.clone() } else { Some(view) },
            news: if news.is_empty() && only_a_reveal { before.news.clone() } else { news },
            prompt,
            paused: session.pause().is_some(),
            ..Scene::empty(settings)
        };
        Some(Self { lines, events, scene })
    }
}

fn asking(session: &Session, view: &View, settings: &Settings) -> Asking {
    let solver = session.state.solver.as_ref().and_then(|who| session.state.roster.member(who));
    let limit = view.prompt.as_ref().map(|prompt| prompt.limit);
    Asking {
        only: solver.map(|member| member.person.name.clone()),
        time: limit.filter(|l| matches!(l, Limit::Short(_))).map(|l| session.length(l, settings)),
    }
}
