//! Carries out an [`Act`], by the same rules as the command that it stands for.

use super::request::{Answer, DONE, Request};
use super::{lobby, moves, open};
use crate::game::{Ask, Move};
use crate::table::activity::Activity;
use crate::table::context::Context;
use crate::table::scene::is_same_puzzle;
use crate::table::state::TableState;
use crate::table::{Act, ActRefusal, Acting, Asker, Effect, Person, Rank, Venue};
use crate::text::Addressee;

pub fn carry_out(Acting { from, act, prompt }: Acting, state: &mut TableState, cx: &mut Context) {
    if act == Act::Look {
        if from.is_guest() {
            state.seen(&marked(from, cx), cx);
        }
        return;
    }
    let scene = state.lifecycle().scene(cx.settings);

    // Each letter of a toss-up is a new prompt, which must not cost anybody their buzz.
    let is_current = |id| {
        id == scene.prompt_id
            || scene.ask() == Some(&Ask::Buzz) && is_same_puzzle(id, scene.prompt_id)
    };
    if state.floor().is_in_play() && !prompt.is_none_or(is_current) {
        return cx.emit(Effect::Refuse(ActRefusal::Stale));
    }
    let person = marked(from, cx);
    state.seen(&person, cx);
    let argument = match &act {
        Act::NewGame { format: Some(format) } => format,
        _ => "",
    };
    let asker = Asker { person, venue: Venue::Channel };
    let request = Request { asker, rank: Rank::Anyone, to: Addressee::Bot, argument };
    if let Err(reason) = run(&act, &request, state, cx) {
        cx.emit(Effect::Refuse(ActRefusal::Because(reason)));
    }
}

/// The channel is shown who is in a browser.
fn marked(person: Person, cx: &Context) -> Person {
    Person { name: cx.theme.in_browser(&*person.name).into(), ..person }
}

fn run(act: &Act, request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    match (act, &mut state.activity) {
        // Nobody would be told of it, and it might be undone.
        _ if let Some(outage) = cx.outage() => Err(outage.notice(cx.theme)),
        (Act::Open, _) => open::start(request, state, cx),
        (Act::NewGame { .. }, _) => lobby::open(request, state, cx),
        (Act::Join, _) => lobby::join(request, state, cx),
        (Act::Unjoin, _) => lobby::unjoin(request, state, cx),
        (Act::Start, _) => lobby::start(request, state, cx),
        (Act::Resign, _) => moves::resign(request, state, cx),
        (_, Activity::Open(open)) => {
            let Some(Move::Answer(answer)) = act.to_move(&cx.settings.alphabet) else {
                return Err(cx.theme.want_answer());
            };
            if !open.series().is_in_play() {
                return Err(cx.theme.wait());
            }
            if open.is_known_to(request.person()) {
                return Err(cx.theme.you_know_it());
            }
            open.hear(request.person(), &answer, true, cx);
            if open.series().is_in_play() { Err(cx.theme.not_it()) } else { DONE }
        }
        _ => moves::make(request, state, cx, |reader| reader.act(act)),
    }
}
