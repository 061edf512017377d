//! Commands that change nothing: the board, the wheel, help.

use super::request::{Answer, Request, game};
use crate::game::{Format, View};
use crate::table::context::Context;
use crate::table::state::TableState;
use crate::text::{Line, Narrator, Style};

/// Answers from the running game, unless that would tell of a move not yet saved.
pub fn describe(
    state: &mut TableState,
    cx: &Context,
    words: impl Fn(&Narrator, &View) -> Vec<Line>,
) -> Answer {
    let play = game(state, cx.theme)?.play();
    if cx.is_saving_failing() {
        return Err(cx.theme.game_paused());
    }
    Ok(words(&play.roster().narrator(cx.settings), play.view()))
}

pub fn whole_wheel(state: &mut TableState, cx: &Context) -> Answer {
    let draw = |layout: &_| vec![cx.theme.whole_wheel(layout, cx.settings.look)];
    if state.game().is_some_and(|game| game.play().format().main_wheels().next().is_some()) {
        describe(state, cx, |_, view| draw(&view.wheel.layout))
    } else {
        Ok(draw(Format::fun_wheel()))
    }
}

pub fn spin_for_fun(request: &Request, state: &mut TableState, cx: &mut Context) -> Answer {
    let mut scene = cx.screen.scene().clone();
    scene.wheel.layout.clone_from(Format::fun_wheel());
    scene.wheel.spin(state.rng());
    let landing = cx.theme.landing(&scene.wheel.strip(), cx.settings.look);
    state.show_while_idle(scene.clone());
    cx.screen.show(scene);
    Ok(vec![cx.theme.fun_spin(Line::name(&request.person().name, Style::default()), landing)])
}

pub fn help(request: &Request, state: &TableState, cx: &Context) -> Answer {
    let theme = cx.theme;
    let topic = theme.parse(request.argument).or_else(|| theme.parse_bare(request.argument));
    Ok(vec![match topic {
        Some((command, _)) => theme.help_on(command),
        None if !request.argument.is_empty() => return Err(theme.help_unknown()),
        None if state.game().is_some() => theme.help_in_game(),
        None => theme.help(),
    }])
}

pub fn about(cx: &Context) -> Answer {
    let version = cx.theme.about(env!("CARGO_PKG_VERSION"));
    let contact = cx.settings.contact.as_deref().map(|contact| cx.theme.contact(contact));
    Ok(vec![cx.theme.sentences([version].into_iter().chain(contact))])
}

pub fn web_link(cx: &Context) -> Answer {
    let link = cx.settings.web_link.as_deref().filter(|_| cx.screen.is_listed(cx.settings));
    Ok(vec![cx.theme.web_link(link.ok_or_else(|| cx.theme.no_web_link())?)])
}
