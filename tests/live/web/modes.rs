//! Open puzzles and the daily puzzle on the web board.

use serde_json::json;

use super::browser::Browser;
use super::page::{PUZZLE, SCORES, text_of, texts_of};
use super::{Fixture, GAME, PAGE};
use crate::support::bot::PACK;
use crate::support::wait::wait_until;
use crate::support::{BOT, Client, Setup};

/// Reads on to the next board. No two puzzles of the pack have the same category.
fn next_answer(client: &mut Client) -> &'static str {
    let answer_to = |line: &str| {
        let mut puzzles = PACK.lines().filter_map(|row| row.split_once(','));
        let is_shown = |category: &str| line.contains(&format!("[{}]", category.to_uppercase()));
        puzzles.find(|(category, _)| is_shown(category))?.1.split(',').next()
    };
    let board = client.wait_for("a board", |message| answer_to(&message.text()).is_some());
    answer_to(&board.text()).unwrap()
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn an_open_puzzle_is_shown_with_its_value_and_then_its_winner() {
    let fixture = Fixture::open("", |setup| setup.game("timer_scale = 100"));
    let mut browser = Browser::start();
    browser.visit(&fixture.site.url(PAGE));
    let mut ann = Client::enter(&fixture.server, "ann", "#wheel");
    ann.say("#wheel", "!open 2");
    let answer = next_answer(&mut ann);
    browser.wait_for(&text_of("#title"), "Open puzzle 1 of 2");

    let game = fixture.site.get(GAME).json();
    let (text, open) = (game["board"]["text"].as_str().unwrap(), &game["open"]);
    let worth = 10_000;
    assert_eq!(open["worth"]["value"], worth);
    assert_eq!(browser.run(PUZZLE), text);
    let facts = json!([open["worth"]["text"]]);
    assert_eq!(browser.run(&texts_of("#facts dd")), facts);

    ann.say("#wheel", answer);
    browser.wait_for(PUZZLE, answer);
    assert_eq!(browser.run(SCORES), json!({ "ann": worth }));
    for path in ["/", "/leaderboard?mode=open"] {
        assert!(fixture.site.get(path).text().contains("players/test/ann"), "{path}");
    }
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn todays_daily_has_standings_and_its_puzzle_is_on_no_page() {
    let Fixture { site, server, bot: _bot } = Fixture::open("", Setup::at_noon);
    let mut ann = Client::enter(&server, "ann", "#wheel");
    ann.say("#wheel", "!daily");
    let answer = next_answer(&mut ann);
    assert_eq!(site.get("/api/games").json()["games"].as_array().unwrap().len(), 1);
    ann.say(BOT, &format!("solve {answer}"));
    wait_until("the standings", || site.get("/daily").text().contains("<bdi>ann</bdi>"));

    assert_eq!(site.get("/games/test/1").status, 404);
    for path in ["/", "/daily", "/players/test/ann", "/games", "/api/games", PAGE] {
        let page = site.get(path);
        assert_eq!(page.status, 200, "{path}");
        assert!(!page.text().contains(answer), "{path}");
    }
}
