//! Commands that change nothing: the board, the wheel, help.

use super::request::{Answer, Request, game};
use crate::game::{Format, View};
use crate::table::context::Context;
use crate::table::state::TableState;
use crate::table::{Offer, Rank};
use crate::text::{Line, Narrator, Word, undecorated};

const MAX_LIST_BYTES: usize = 300;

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
    scene.wheel.spin(&mut state.rng);
    let landing = cx.theme.landing(&scene.wheel.strip(), cx.settings.look);
    state.show_wheel_while_idle(scene.wheel.clone(), cx.settings);
    cx.screen.show(scene);
    Ok(vec![cx.theme.fun_spin(Line::quiet(&request.person().name), landing)])
}

pub fn help(request: &Request, state: &TableState, cx: &Context) -> Answer {
    let theme = cx.theme;
    let topic = theme.parse(request.argument).or_else(|| theme.parse_bare(request.argument));
    Ok(vec![match topic {
        Some((command, _)) => theme.help_on(command),
        None if !request.argument.is_empty() => return Err(theme.help_unknown()),
        None if state.game().is_some() && request.rank != Rank::Outsider => theme.help_in_game(),
        None => {
            let Offer { seated, open, daily, .. } = cx.settings.offer();
            let parts = [
                (seated, theme.help()),
                (open, theme.help_open()),
                (daily, theme.help_daily()),
                (seated, theme.help_gathering()),
                (true, theme.help_more()),
            ];
            theme.sentences(
                parts.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, part)| part),
            )
        }
    }])
}

pub fn rules(request: &Request, cx: &Context) -> Answer {
    let theme = cx.theme;
    Ok(vec![match theme.meaning(undecorated(request.argument)) {
        None if request.argument.is_empty() => {
            return Ok(vec![theme.rules(), theme.rules_topics()]);
        }
        Some(Word::Classic) => theme.rules_classic(),
        Some(Word::Quick) => theme.rules_quick(),
        Some(Word::Open) => theme.rules_open(),
        Some(Word::Daily) => theme.rules_daily(),
        Some(Word::Night) => theme.rules_night(),
        Some(Word::Season) => return Ok(vec![theme.rules_season(), theme.rules_season_caps()]),
        Some(Word::TossUp) => theme.rules_tossup(),
        Some(Word::Wedges) => theme.rules_wedges(),
        Some(Word::Final) => theme.rules_final(),
        Some(Word::Bonus) => theme.rules_bonus(),
        Some(Word::Teams) => theme.rules_teams(),
        _ => theme.rules_topics(),
    }])
}

/// One line of them. A number chooses the page, and any other text is a part of a name.
pub fn categories(request: &Request, cx: &Context) -> Answer {
    let (theme, typed) = (cx.theme, undecorated(request.argument).to_lowercase());
    let (page, part) = typed.parse().map_or((1, typed.as_str()), |page: usize| (page, ""));
    let mut pages: Vec<Vec<&str>> = Vec::new();
    for (name, _) in
        cx.settings.categories.iter().filter(|(it, _)| it.to_lowercase().contains(part))
    {
        match pages.last_mut().filter(|names| names.join(", ").len() + name.len() < MAX_LIST_BYTES)
        {
            Some(names) => names.push(name),
            None => pages.push(vec![name]),
        }
    }
    let Some([names, later @ ..]) = page.checked_sub(1).and_then(|first| pages.get(first..)) else {
        return Err(if typed.is_empty() {
            theme.no_categories()
        } else {
            theme.no_such_category()
        });
    };
    let (names, more) = (names.iter().map(|name| Line::plain(name)), later.concat().len());
    let next =
        if more > 0 && part.is_empty() { theme.next_categories(page + 1) } else { Line::default() };
    Ok(vec![theme.sentences([theme.categories(theme.list(names), more), next])])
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
