//! Words a game's next speech, and the scene that goes with it.

use std::sync::Arc;
use std::time::Duration;

use super::play::Play;
use crate::game::{Ask, Event, Limit};
use crate::table::outbox::Draft;
use crate::table::scene::prompt_id;
use crate::table::{Scene, SceneKind, Settings};
use crate::text::{Asking, Line, Script, Text};

/// More than this would not fit on one line.
const MAX_RUN_EVENTS: usize = 12;

/// A warning that waits longer than this no longer gives the true time.
const WARNING_TIMEOUT: Duration = Duration::from_secs(1);

/// How a speech ends.
#[derive(PartialEq, Eq)]
pub enum Ending {
    /// The players know already what they are asked, or why the game is paused.
    Nothing,
    Pause(Line),
    Prompt,
    RecapAndPrompt,
}

pub fn text(
    play: &Play,
    notes: Vec<Line>,
    events: &[Event],
    ending: Ending,
    settings: &Settings,
) -> Text {
    let (narrator, view) = (play.roster().narrator(settings), play.view());
    let mut script = Script::new(&narrator);
    let resumed = (ending == Ending::RecapAndPrompt).then(|| settings.theme.resumed());
    resumed.into_iter().chain(notes).for_each(|note| script.say(note));
    events.iter().for_each(|event| script.tell(event));
    if ending == Ending::RecapAndPrompt {
        script.recap(view);
    }
    let asking = match (ending, events.last()) {
        (Ending::Pause(why), _) => {
            script.say_aside(why);
            return script.finish(Some(Line::default()));
        }
        (Ending::Nothing, Some(Event::PartlyPicked)) => Some(asking(play, None)),
        (Ending::Nothing, _) => None,
        _ => Some(asking(play, Some(settings))),
    };
    let prompt = asking.map(|asking| narrator.prompt(view, asking, script.is_mid_turn()));
    script.finish(prompt)
}

/// Whether the new events are only the middle of a computer's turn, which can be told in one go.
pub fn is_in_computers_run(play: &Play) -> bool {
    let events = play.state.unsaid.new_items();
    let asked = play.game().prompt().and_then(|prompt| prompt.seat);
    let is_boundary = |event: &Event| {
        matches!(event, Event::TurnEnded(_) | Event::PuzzleBegan { .. } | Event::Solved { .. })
    };
    asked.is_some_and(|seat| !play.is_human(seat))
        && events.len() < MAX_RUN_EVENTS
        && !events.iter().any(is_boundary)
}

/// It is dropped rather than sent late.
pub fn warning(play: &Play, left: Duration, settings: &Settings) -> Option<Draft> {
    let name = play.roster().narrator(settings).highlight(play.game().prompt()?.seat?);
    let text =
        Text::of_news(vec![settings.theme.warning(name, left)], &settings.theme, settings.look);
    Some(Draft { expires: Some(WARNING_TIMEOUT), ..Draft::new(text, scene(play, None, settings)) })
}

pub fn scene(play: &Play, pause: Option<Line>, settings: &Settings) -> Scene {
    let narrator = play.roster().narrator(settings);
    let prompt = match play.ask() {
        _ if pause.is_some() => Line::default(),
        Some(Ask::Buzz) => settings.theme.buzz_in(),
        _ => narrator.prompt(play.view(), asking(play, None), false),
    };
    let asked = play.view().prompt.as_ref().map_or(0, |prompt| prompt.id.0);
    Scene {
        seats: narrator.seats.into_iter().map(|seat| seat.name).collect(),
        view: Some(Arc::clone(play.view())),
        prompt,
        prompt_id: prompt_id(play.state.id, play.game().puzzles_shown().count(), asked),
        pause,
        kind: SceneKind::Game,
        wheel: play.view().wheel.clone(),
        ..Scene::empty(settings)
    }
}

/// Given the settings, it names the time allowed where that is short.
fn asking(play: &Play, timed: Option<&Settings>) -> Asking {
    let limit = play.view().prompt.as_ref().map(|prompt| prompt.limit);
    let short = limit.filter(|limit| matches!(limit, Limit::Short(_)));
    Asking {
        only: play.solver().map(|member| member.person.name.clone()),
        time: short.zip(timed).map(|(limit, settings)| play.time_allowed(limit, settings)),
    }
}
