//! The pages of players, finished games and leaderboards.

use serde_json::json;

use super::browser::Browser;
use super::page::{text_of, texts_of};
use super::phone::phone;
use super::{Fixture, GAME, PAGE};
use crate::support::wait::wait_until;
use crate::support::{BOT, Client, Players};

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn a_visitor_goes_from_the_leaderboard_to_a_player_and_on_to_their_game() {
    let fixture = Fixture::open("", |setup| setup);
    let mut browser = Browser::start();
    let mut players = Players::enter(&fixture.server, "#wheel", &["ann", "bob", "c_t"]);
    players.begin("!newgame quick");
    let ending = players.finish();
    let winner = ending.totals.keys().find(|name| ending.won(name)).unwrap();
    let winnings = ending.totals[winner];

    browser.set_time_zone("Asia/Kathmandu");
    browser.visit(&fixture.site.url("/leaderboard"));
    // The two who won nothing share a rank.
    assert_eq!(browser.run(&texts_of("tbody td:first-child")), json!(["1", "2", "2"]));
    browser.run("document.querySelector('[type=search]').value = '_'");
    browser.run("document.querySelector('form button').click()");
    browser.wait_for(&texts_of("tbody th"), json!(["c_t"]));
    browser.run("document.querySelector('tbody a').click()");
    browser.wait_for(&text_of("h1 bdi"), "c_t");

    browser.visit(&fixture.site.url("/"));
    browser.run("document.querySelector('tbody a').click()");
    browser.wait_for(&text_of("h1 bdi"), winner.as_str());
    let figures = "Object.fromEntries([...document.querySelectorAll('.figures div')].map(figure =>
        [figure.firstChild.textContent, +figure.lastChild.textContent.replace(/\\D/g, '')]))";
    let expected = json!({
        "Rank": 1, "Winnings": winnings, "Wins": 1, "Best game": winnings, "Played": 1,
        "Solves": 1, "Wins in a row": 1,
    });
    assert_eq!(browser.run(figures), expected);
    // Kathmandu is 5 hours and 45 minutes ahead of UTC.
    let minutes_ahead = "(time => (+time.innerText.match(/:(\\d\\d)/)[1]
        - new Date(time.dateTime).getUTCMinutes() + 60) % 60)(document.querySelector('time'))";
    browser.wait_for(minutes_ahead, 45);

    browser.run("document.querySelector('.result a').click()");
    browser.wait_for(&text_of(".final .won bdi"), winner.as_str());
    let answer = "document.querySelector('.answer .board').ariaLabel";
    assert_eq!(browser.run(answer), players.strategy.answer());
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_result_shows_its_teams() {
    let fixture = Fixture::open("", |setup| setup);
    let nicks = ["ann", "bob", "cat", "dan", "eve", "fay"];
    let mut players = Players::enter(&fixture.server, "#wheel", &nicks);
    players.begin("!newgame quick teams");
    players.finish();
    let page = without_tags(&fixture.site.get("/games/test/1").text());
    for team in ["ann+dan", "bob+eve", "cat+fay"] {
        assert!(page.contains(team), "no {team} in {page}");
    }
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_result_names_the_computer_that_won() {
    let fixture = Fixture::open("", |setup| setup.game("format = 'quick'\ntimer_scale = 0.01"));
    let mut ann = Client::enter(&fixture.server, "ann", "#wheel");
    ann.say("#wheel", "!newgame");
    ann.say("#wheel", "!start hard");
    let verdict = loop {
        let line = ann.wait_for("the game to go on", |message| message.is_said_by(BOT)).text();
        match line.split_once("Game over") {
            Some((_, verdict)) => break verdict.to_owned(),
            None if line.contains("ann: !spin") => ann.say("#wheel", "!pass"),
            None => {}
        }
    };
    let winner = ["Chip (CPU)", "Dot (CPU)"].into_iter().find(|name| verdict.contains(name));
    let page = without_tags(&fixture.site.get("/games").text());
    assert!(page.contains(&format!("{} ★", winner.unwrap())), "{page}");
    assert!(["Chip (CPU)", "Dot (CPU)", "ann"].iter().all(|name| page.contains(name)), "{page}");
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn a_result_outlasts_a_restart_and_millions_fit_a_small_phone() {
    let mut fixture = Fixture::open("", |setup| setup);
    let mut players = Players::enter(&fixture.server, "#wheel", &["annabella", "bob", "cat"]);
    players.begin("!newgame quick");
    let ending = players.finish();
    // Until the channel is known to have read its result, a game stays in the save.
    wait_until("the result", || fixture.site.get(GAME).json()["status"] == "over");
    players.say("bob", "!about");
    players.reader().wait_for_text(BOT, env!("CARGO_PKG_VERSION"));
    fixture.bot.kill();
    fixture.bot.database().execute("UPDATE results SET winnings = winnings + 12345678");
    fixture.bot.restart();
    players.reader().wait_for("the bot", |line| line.command == "JOIN" && line.from == BOT);
    wait_until("the last result", || fixture.site.get(PAGE).text().contains("id=\"last\""));

    let mut browser = phone();
    browser.visit(&fixture.site.url(PAGE));
    assert!(ending.won(browser.run(&text_of("#last .won bdi")).as_str().unwrap()));
    browser.run("document.querySelector('#last').scrollIntoView()");
    browser.photograph("last-result");

    browser.resize(320, 568);
    browser.visit(&fixture.site.url("/leaderboard"));
    browser.run("document.querySelector('table').scrollIntoView()");
    browser.photograph("leaderboard-320");
    assert!(browser.run(&text_of("tbody")).as_str().unwrap().contains("$12,345,678"));
    assert_eq!(browser.run("document.documentElement.scrollWidth <= innerWidth"), true);
    let is_whole = "[...document.querySelectorAll('tbody th a')]
        .every(name => name.getClientRects().length === 1)";
    assert_eq!(browser.run(is_whole), true);
    let are_apart = "[...document.querySelectorAll('tr > :nth-child(n + 4)')].every(cell =>
        cell.getBoundingClientRect().left > cell.previousSibling.getBoundingClientRect().right)";
    assert_eq!(browser.run(are_apart), true);
}

fn without_tags(html: &str) -> String {
    html.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect()
}
