//! A browser watches games that are played over IRC.

use serde_json::json;

use super::browser::Browser;
use super::page::{
    AT_THE_POINTER, COUNT_SPINS, PUZZLE, SCORES, is_visible, landing_in, text_of, texts_of,
};
use super::{EVENTS, Fixture, PAGE};
use crate::support::{BOT, Client, Players};

/// Plays a quick game, and holds the page to the channel at every prompt.
fn watch_a_game(fixture: &Fixture, browser: &mut Browser) {
    browser.visit(&fixture.site.url(PAGE));
    browser.run(COUNT_SPINS);
    let mut players = Players::enter(&fixture.server, "#wheel", &["ann", "bob", "cat"]);
    players.begin("!newgame quick");
    let mut landings = 0;
    while let Some(cue) = players.next_cue() {
        let line = players.transcript.last().unwrap();
        let asked = line.rsplit_once(": ").and_then(|(before, _)| before.rsplit(' ').next());
        if let Some(wedge) = landing_in(line) {
            browser.wait_for(AT_THE_POINTER, wedge);
            landings += 1;
        }
        browser.wait_for(PUZZLE, players.strategy.board.cells.as_str());
        browser.wait_for(&text_of("#scores [aria-current] .name"), asked.unwrap());
        assert_eq!(browser.run(&text_of("#category")), players.strategy.board.category);
        players.answer(&cue);
    }
    assert!(landings > 0, "nobody spun: {:#?}", players.transcript);
    assert_eq!(browser.run("document.querySelectorAll('.sector').length"), 24);

    browser.wait_for(PUZZLE, players.strategy.answer());
    browser.wait_for(SCORES, json!(players.ending().unwrap().totals));
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn the_wheel_stops_on_the_announced_wedge_and_the_letters_match_the_channel() {
    let (fixture, mut browser) = (Fixture::open("", |setup| setup), Browser::start());
    watch_a_game(&fixture, &mut browser);
    assert!(browser.run("spins").as_u64().unwrap() > 0);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn a_phone_with_reduced_motion_sees_timed_spins_without_any_turning() {
    let fixture = Fixture::open("", |setup| setup.game("spin_time = 0.3\nspin_variation = 0"));
    let mut browser = Browser::start();
    browser.resize(360, 900);
    browser.prefer_reduced_motion();
    watch_a_game(&fixture, &mut browser);
    assert_eq!(browser.run("spins"), 0);
    assert_eq!(browser.run("document.getAnimations().length"), 0);
    assert_eq!(browser.run("document.documentElement.scrollWidth"), 360);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn the_page_waits_for_a_place_outlasts_a_restart_and_clears_when_the_channel_is_secret() {
    let mut fixture = Fixture::open("max_viewers = 1", |setup| setup);
    let mut browser = Browser::start();
    let only_place = fixture.site.get(EVENTS);
    browser.visit(&fixture.site.url(PAGE));
    browser.wait_for(&text_of("#trouble"), "Too many people are watching. Waiting for a place...");
    drop(only_place);
    browser.wait_for(&text_of("#prompt"), "!newgame opens a game");

    fixture.bot.kill();
    browser.wait_for(&text_of("#trouble"), "The bot cannot be reached. Trying again...");
    let mut ann = fixture.return_to_a_channel_of("ann");
    ann.say("#wheel", "!newgame");
    browser.wait_for(&text_of("#scores .name"), "ann");
    assert_eq!(browser.run(&text_of("#trouble")), "");

    ann.send("MODE #wheel +s");
    browser.wait_for(&text_of("#trouble"), "There is no such page here.");
    assert_eq!(browser.run(&is_visible("#game")), false);
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn names_categories_and_puzzles_stay_text() {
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
    let mut browser = Browser::start();
    let mut ann = Client::enter(&fixture.server, "ann", &channel);
    ann.say(&channel, "!newgame");
    ann.say(&channel, "!start");

    let rules = "document.querySelectorAll('hr').length";
    browser.visit(&fixture.site.url("/"));
    browser.wait_for(&text_of(".live .category"), MARKUP);
    assert_eq!(browser.run(&text_of(".live li:last-child bdi")), MARKUP);
    assert_eq!(browser.run(rules), 0);

    browser.run("document.querySelector('.live a').click()");
    browser.wait_for(PUZZLE, "1 < 2 & 3 > __");
    assert_eq!(browser.run(&text_of("h1 bdi")), channel);
    assert_eq!(browser.run(&text_of("#category")), MARKUP);
    assert_eq!(browser.run(&text_of("#scores li:last-child .name")), MARKUP);
    assert_eq!(browser.run(rules), 0);
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn toss_ups_mark_who_is_locked_out_and_the_bonus_round_shows_its_picks() {
    const FORMAT: &str = "rounds = [{ kind = 'tossup', prize = 1000 }, { kind = 'bonus' }]
        timers = { intermission = 0.1, tossup_reveal = 600, bonus_letters = 600 }";
    let fixture = Fixture::open("", |setup| setup.file("quick.toml", FORMAT));
    let mut browser = Browser::start();
    browser.visit(&fixture.site.url(PAGE));
    let mut players = Players::enter(&fixture.server, "#wheel", &["ann", "bob", "cat"]);
    players.begin("!newgame quick");
    players.next_cue();
    players.say("bob", "!solve not this");
    browser.wait_for(&texts_of("#scores .note"), json!(["", "Locked out", ""]));

    let answer = format!("!solve {}", players.strategy.answer());
    players.say("ann", &answer);
    players.reader().wait_for_text(BOT, "consonants");
    players.say("ann", "c d");
    browser.wait_for(&texts_of("#facts dd"), json!(["C D"]));
    assert_eq!(browser.run(SCORES), json!({ "ann": 1000, "bob": 0, "cat": 0 }));
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn a_long_puzzle_and_long_team_names_are_whole_and_on_the_screen() {
    const LONG: &str = "PECULIAR SITUATIONS SOMETIMES NECESSITATE SURPRISING APPROACHES ALTOGETHER";
    const CUT_OFF: &str =
        "[...document.querySelectorAll('#board .word, #scores :is(.name, .score), #disc')]
        .filter(part => {
            const box = part.matches('#disc') ? part.parentElement : part;
            const { left, top, right, bottom } = box.getBoundingClientRect();
            const isClipped = box.scrollWidth > box.clientWidth + 4 && box.matches('.name');
            // A phone has the scores below the fold.
            const isBelow = bottom > innerHeight && (innerHeight > 540 || !part.closest('#scores'));
            return isClipped || left < 0 || top < 0 || right > innerWidth || isBelow;
        }).map(part => part.outerHTML)";
    let fixture = Fixture::open("", |setup| {
        setup
            .file("pack.csv", &format!("puzzle\n{LONG}"))
            .game("format = 'quick'\nformats = ['quick.toml']")
    });
    let mut browser = Browser::start();
    let nicks =
        ["christopher", "maximilian", "bartholomew", "alexandra", "wilhelmina", "anastasia"];
    let mut players = Players::enter(&fixture.server, "#wheel", &nicks);
    players.begin("!newgame quick teams");
    browser.visit(&fixture.site.url(PAGE));
    browser.wait_for(PUZZLE, LONG.replace(char::is_alphabetic, "_"));
    assert_eq!(browser.run(&text_of("#scores .name")), "christopher+alexandra");
    for (width, height) in [(1280, 800), (1024, 600), (844, 390), (390, 1400)] {
        browser.resize(width, height);
        browser.wait_for(CUT_OFF, json!([]));
    }
}
