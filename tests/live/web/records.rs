//! The pages of players, finished games and leaderboards.

use serde_json::json;

use super::Fixture;
use super::browser::Browser;
use super::page::{text_of, texts_of};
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

fn without_tags(html: &str) -> String {
    html.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect()
}
