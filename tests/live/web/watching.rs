//! A browser watches games that are played over IRC.

use serde_json::json;

use super::browser::Browser;
use super::{EVENTS, Fixture, PAGE};
use crate::support::{Client, Players};

/// The label of whatever is painted just below the pointer's tip, once the wheel is still.
const UNDER_THE_POINTER: &str = "(() => {
    if (document.querySelector('#wheel.spinning')) return null;
    const { left, width, bottom } = document.querySelector('#pointer').getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, bottom).closest('.sector').textContent;
})()";

/// The wall as it reads, with `_` for a blank tile.
const TILES: &str = "[...document.querySelectorAll('#wall > div')]
    .map(row => [...row.children].map(c => c.matches('.tile') ? c.innerText || '_' : ' ').join(''))
    .join(' ').trim().replace(/ +/g, ' ')";

/// Counts in `turns` the times that the wheel is posed in mid-spin.
const COUNT_TURNS: &str = "turns = 0;
    new MutationObserver(() => turns += document.querySelectorAll('#wheel.spinning').length)
        .observe(document.querySelector('#disc'), { attributeFilter: ['style'] })";

fn text_of(selector: &str) -> String {
    format!("document.querySelector({selector:?}).innerText")
}

/// The wedge between the marks of `300 | >$1,450< | 800`, as the wheel spells it.
fn landing_in(line: &str) -> Option<String> {
    Some(line.split_once('>')?.1.split_once('<')?.0.replace(',', ""))
}

/// Plays a quick game, and holds the page to the channel at every prompt.
fn watch_a_game(fixture: &Fixture, browser: &mut Browser) {
    browser.visit(&fixture.site.url(PAGE));
    browser.run(COUNT_TURNS);
    let mut players = Players::enter(&fixture.server, "#wheel", &["ann", "bob", "cat"]);
    players.begin("!newgame quick");
    let mut landings = 0;
    while let Some(cue) = players.next_cue() {
        let line = players.transcript.last().unwrap();
        let asked = line.rsplit_once(": ").and_then(|(before, _)| before.rsplit(' ').next());
        if let Some(wedge) = landing_in(line) {
            browser.wait_for(UNDER_THE_POINTER, wedge);
            landings += 1;
        }
        browser.wait_for(TILES, players.strategy.board.cells.as_str());
        browser.wait_for(&text_of(".podium[aria-current] h3"), asked.unwrap());
        assert_eq!(browser.run(&text_of("#category")), players.strategy.board.category);
        players.answer(&cue);
    }
    assert!(landings > 0, "nobody spun: {:#?}", players.transcript);
    assert_eq!(browser.run("document.querySelectorAll('.sector').length"), 24);

    browser.wait_for(TILES, players.strategy.answer());
    let totals = "Object.fromEntries([...document.querySelectorAll('.podium')].map(podium =>
        [podium.children[0].innerText, +podium.children[1].innerText.replace(/\\D/g, '')]))";
    browser.wait_for(totals, json!(players.ending().unwrap().totals));
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn the_wheel_stops_on_the_announced_wedge_and_the_tiles_match_the_channel() {
    let mut browser = Browser::start();
    watch_a_game(&Fixture::open("", |setup| setup), &mut browser);
    assert!(browser.run("turns").as_u64().unwrap() > 0);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn a_phone_with_reduced_motion_sees_timed_spins_without_any_turning() {
    let mut browser = Browser::start();
    browser.become_a_phone();
    browser.prefer_reduced_motion();
    let fixture = Fixture::open("", |setup| setup.game("spin_time = 0.3\nspin_variation = 0"));
    watch_a_game(&fixture, &mut browser);
    assert_eq!(browser.run("turns"), 0);
    assert_eq!(browser.run("document.getAnimations().length"), 0);
    assert_eq!(browser.run("document.documentElement.scrollWidth"), 360);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn the_page_waits_for_a_place_outlasts_a_restart_and_clears_when_the_channel_is_secret() {
    let mut browser = Browser::start();
    let mut fixture = Fixture::open("max_viewers = 1", |setup| setup);
    let only_place = fixture.site.get(EVENTS);
    browser.visit(&fixture.site.url(PAGE));
    browser.wait_for(&text_of("#trouble"), "Too many people are watching. Waiting for a place...");
    drop(only_place);
    browser.wait_for(&text_of("#prompt"), "!newgame opens a game");

    fixture.bot.kill();
    browser.wait_for(&text_of("#trouble"), "The bot cannot be reached. Trying again...");
    let mut ann = fixture.return_to_a_channel_of("ann");
    ann.say("#wheel", "!newgame");
    browser.wait_for(&text_of(".podium h3"), "ann");
    assert_eq!(browser.run(&text_of("#trouble")), "");

    ann.send("MODE #wheel +s");
    browser.wait_for(&text_of("#trouble"), "There is no such page here.");
    assert_eq!(browser.run("document.querySelector('#stage').checkVisibility()"), false);
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn names_categories_and_puzzles_stay_text() {
    let mut browser = Browser::start();
    const MARKUP: &str = "<hr>&amp;\"'";
    let channel = format!("#{MARKUP}");
    let words = format!("[messages]\nno_category = {MARKUP:?}\ncomputer = {MARKUP:?}");
    let fixture = Fixture::open("", |setup| {
        setup
            .file("odd.txt", "1 < 2 & 3 > GO\n")
            .file("odd.toml", &words)
            .game("puzzles = ['odd.txt']\nformat = 'quick'\nformats = []\ntheme = 'odd.toml'")
            .game("timer_scale = 100")
            .network(&format!("channels = ['#wheel', {channel:?}]"))
    });
    let mut ann = Client::enter(&fixture.server, "ann", &channel);
    ann.say(&channel, "!newgame");
    ann.say(&channel, "!start");

    let rules = "document.querySelectorAll('hr').length";
    browser.visit(&fixture.site.url("/"));
    browser.wait_for(&text_of(".live .category"), MARKUP);
    assert_eq!(browser.run(&text_of(".live li:last-child bdi")), MARKUP);
    assert_eq!(browser.run(rules), 0);

    browser.run("document.querySelector('.live a').click()");
    browser.wait_for(TILES, "1 < 2 & 3 > __");
    assert_eq!(browser.run(&text_of("h1 bdi")), channel);
    assert_eq!(browser.run(&text_of("#category")), MARKUP);
    assert_eq!(browser.run(&text_of(".podium:last-child h3")), MARKUP);
    assert_eq!(browser.run(rules), 0);
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}
