//! What a browser shows while the bot is restarted, disconnected, paused or stopped.

use super::browser::Browser;
use super::page::{AT_THE_POINTER, COUNT_SPINS, PUZZLE, SCORES, is_visible, landing_in, text_of};
use super::{Fixture, GAME, PAGE};
use crate::support::wait::wait_until;
use crate::support::{BOT, Client, Players};

/// Plays until somebody has money at stake, and the page shows it.
fn begin_a_round(fixture: &Fixture, browser: &mut Browser) -> Players {
    browser.visit(&fixture.site.url(PAGE));
    let mut players = Players::enter(&fixture.server, "#wheel", &["ann", "bob", "cat"]);
    players.begin("!newgame quick");
    players.play_until("+$");
    browser.wait_for(PUZZLE, players.strategy.board.cells.as_str());
    browser.wait_for(&format!("Object.values({SCORES}).some(score => score > 0)"), true);
    players
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn after_a_restart_with_a_player_away_the_game_is_shown_as_paused() {
    let mut fixture = Fixture::open("", |setup| setup);
    let mut browser = Browser::start();
    let mut players = begin_a_round(&fixture, &mut browser);
    let (puzzle, scores) = (browser.run(PUZZLE), browser.run(SCORES));
    browser.run(COUNT_SPINS);

    fixture.bot.kill();
    browser.wait_for(&text_of("#trouble"), "The bot cannot be reached. Trying again...");
    players.clients.pop().unwrap().quit();
    // The channel is still moderated, and the bot returns to it without ops.
    fixture.bot.restart();
    browser.wait_for(&text_of("#title"), "Paused");
    assert_eq!((browser.run(PUZZLE), browser.run(SCORES)), (puzzle, scores));
    let reasons = format!("{}.match(/paused/g).length", text_of(".caption"));
    assert_eq!(browser.run(&reasons), 1);
    assert_eq!(browser.run("spins"), 0);
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn without_the_server_what_was_public_stays_public_and_is_marked_as_paused() {
    let mut fixture = Fixture::open("", |setup| setup);
    let mut browser = Browser::start();
    let _players = begin_a_round(&fixture, &mut browser);
    let (puzzle, scores) = (browser.run(PUZZLE), browser.run(SCORES));

    fixture.server.kill();
    browser.wait_for(&text_of("#title"), "Paused");
    for is_restarted in [false, true] {
        if is_restarted {
            fixture.bot.restart();
            fixture.bot.wait_for_log("the web board is at");
            wait_until("the saved game", || fixture.site.get(GAME).status == 200);
        }
        browser.visit(&fixture.site.url("/"));
        assert_eq!(browser.run(&text_of(".card header p")), "Paused");
        browser.visit(&fixture.site.url(PAGE));
        browser.wait_for(PUZZLE, puzzle.clone());
        assert_eq!(browser.run(SCORES), scores);
    }
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn the_wheel_turns_for_fun_and_does_not_land_while_its_spin_is_paused() {
    let fixture = Fixture::open("", |setup| {
        setup.network("admins = ['ann!*@127.0.0.1']").game("spin_time = 600\nformat = 'quick'")
    });
    let mut browser = Browser::start();
    browser.visit(&fixture.site.url(PAGE));
    browser.wait_for("document.querySelectorAll('.sector').length > 0", true);
    browser.run(COUNT_SPINS);
    let mut ann = Client::enter(&fixture.server, "ann", "#wheel");
    ann.say("#wheel", "!spin");
    let said = ann.wait_for_text(BOT, ">");
    browser.wait_for("spins", 1);
    browser.wait_for(AT_THE_POINTER, landing_in(&said).unwrap());

    ann.say("#wheel", "!newgame");
    ann.say("#wheel", "!start alone");
    ann.wait_for_text(BOT, "ann: !spin");
    ann.say("#wheel", "!spin");
    browser.wait_for("spins", 2);
    ann.say("#wheel", "!pause");
    browser.wait_for(&text_of("#title"), "Paused");
    assert_eq!(browser.run("document.querySelector('#wheel').className"), "undecided");
    assert_eq!(browser.run(&text_of("#landing")), "");
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn the_front_page_updates_around_the_focus_and_shows_no_game_once_the_bot_has_stopped() {
    let mut fixture = Fixture::open("", |setup| setup);
    let mut browser = Browser::start();
    browser.visit(&fixture.site.url("/"));
    browser.run("(link = document.querySelector('.card h3 a')).focus({ focusVisible: true })");
    let mut ann = Client::enter(&fixture.server, "ann", "#wheel");
    ann.say("#wheel", "!newgame");
    browser.wait_for(&text_of(".card header p"), "Waiting for players");
    assert_eq!(browser.run("document.activeElement === link"), true);

    fixture.bot.kill();
    browser.wait_for(&text_of("#trouble"), "The bot cannot be reached. Trying again...");
    assert_eq!(browser.run(&is_visible(".card")), false);
}
