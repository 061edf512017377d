//! The routes that play, as a program or a hostile page would use them.

use serde_json::json;

use super::{Fixture, GAME};
use crate::support::bot::answer_in;
use crate::support::http::{Site, Visitor};
use crate::support::wait::wait_until;
use crate::support::{BOT, Client, Setup};

const MOVES: &str = "/api/games/test/%23wheel/moves";
const DAILY: &str = "/api/daily/test";

fn linked<'a>(site: &'a Site, client: &mut Client) -> Visitor<'a> {
    let visitor = Visitor::new(site);
    client.say("#wheel", &format!("!link {}", visitor.code()));
    client.wait_for_text(BOT, &format!("plays as {}", client.nick));
    visitor
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_code_links_once_and_unlink_erase_and_merge_reach_the_browser() {
    let Fixture { site, server, bot } = Fixture::open("", Setup::at_noon);
    let [mut ann, mut bob] = ["ann", "bob"].map(|nick| Client::enter(&server, nick, "#wheel"));
    let cookie = site.post("/api/session", "X-Forwarded-Proto: https\r\n", "");
    assert!(cookie.header("set-cookie").unwrap().ends_with("HttpOnly; SameSite=Strict; Secure"));

    let visitor = Visitor::new(&site);
    assert_eq!((visitor.play(DAILY, "look"), visitor.play(MOVES, "open")), (401, 401));
    let link = format!("!link {}", visitor.code().to_lowercase());
    ann.say("#wheel", &link);
    bob.wait_for_text(BOT, "plays as ann");
    bob.say("#wheel", &link);
    bob.wait_for_text(BOT, "code");
    assert_eq!(visitor.session()["name"], "ann");
    let token = visitor.1.trim().rsplit('=').next().unwrap();
    for file in ["wheelbot.db", "wheelbot.db-wal", "wheelbot.log"] {
        assert!(!String::from_utf8_lossy(&std::fs::read(bot.path(file)).unwrap()).contains(token));
    }
    ann.say("#wheel", "!unlink");
    ann.wait_for_text(BOT, "is unlinked");
    assert_eq!(visitor.play(DAILY, "look"), 401);

    let visitors = [&mut ann, &mut bob].map(|client| linked(&site, client));
    let stats = |args: &[&str]| {
        assert!(bot.command().arg("stats").args(args).output().unwrap().status.success())
    };
    stats(&["merge", "ann", "bob", "--yes"]);
    assert_eq!(visitors[0].session()["name"], "bob");
    stats(&["erase", "bob", "--yes"]);
    assert_eq!(visitors.map(|visitor| visitor.play(DAILY, "look")), [401, 401]);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_move_acts_once_shows_nothing_hidden_and_outlasts_a_kill() {
    let Fixture { site, server, mut bot } = Fixture::open("", Setup::at_noon);
    let visitor = linked(&site, &mut Client::enter(&server, "ann", "#wheel"));
    let first = visitor.post(DAILY, json!({ "move": "look" })).json();
    let answer = answer_in(first["board"]["category"].as_str().unwrap());
    let call =
        |letter| json!({ "move": "call", "letter": letter, "prompt_id": first["prompt_id"] });
    let second = visitor.post(DAILY, call("e")).json();
    assert_eq!(visitor.post(DAILY, call("t")).status, 409);
    assert!(answer.split(' ').all(|word| word.len() < 4 || !second.to_string().contains(word)));

    bot.restart();
    bot.wait_for_log("joined");
    wait_until("the daily", || visitor.play(DAILY, "look") == 200);
    let resumed = visitor.post(DAILY, json!({ "move": "look" })).json();
    assert_eq!((&resumed["board"], &resumed["letters"]), (&second["board"], &second["letters"]));
    let solved = visitor.post(DAILY, json!({ "move": "solve", "answer": answer })).json();
    assert_eq!(solved["score"], second["worth"]);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn past_each_limit_there_is_a_refusal_with_its_reason() {
    let Fixture { site, bot: _bot, server: _server } = Fixture::open("", Setup::at_noon);
    let visitor = Visitor::new(&site);
    let (practice, look) = ("/api/practice/test", r#"{"move":"look"}"#);
    for (path, headers, body, status) in [
        (practice, "Origin: https://other.example\r\n", look, 403),
        (practice, "Origin: null\r\n", look, 403),
        ("/api/session", "Sec-Fetch-Site: same-site\r\n", "", 403),
        (practice, "", &"x".repeat(2000), 413),
        (practice, "", r#"{"move":"cheat"}"#, 400),
        (practice, "", "{", 400),
        (practice, "", look, 200),
        (practice, "", r#"{"move":"call","letter":"7"}"#, 422),
        ("/api/daily/other", "", look, 404),
        ("/api/games/test/%23other/moves", "", look, 404),
    ] {
        let response = site.post(path, &format!("{}{headers}", visitor.1), body);
        assert_eq!(response.status, status, "{path} {headers} {body}");
        assert_eq!(response.json()["error"].is_string(), status != 200);
    }
    wait_until("the limit on moves", || visitor.play(practice, "look") == 429);
    assert_eq!(Visitor::new(&site).play(practice, "look"), 200);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_read_only_board_takes_no_moves_and_offers_none() {
    let fixture = Fixture::open("play = false", |setup| setup.game("guests = true"));
    for path in ["/api/session", DAILY, MOVES] {
        assert_eq!(fixture.site.post(path, "", r#"{"move":"open"}"#).status, 403, "{path}");
    }
    assert!(!fixture.site.get("/daily").text().contains("id=\"pad\""));
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn guests_play_without_a_record_can_be_removed_and_cannot_flood_the_channel() {
    let Fixture { site, server, bot } = Fixture::open("", |setup| {
        setup.game("guests = true\ntimer_scale = 100").network("admins = ['ann!*@127.0.0.1']")
    });
    let mut ann = Client::enter(&server, "ann", "#wheel");
    let guest = Visitor::new(&site);
    let name = guest.post(MOVES, json!({ "move": "open" })).json()["names"][0].take();
    let name = name.as_str().unwrap();
    wait_until("the puzzle", || site.get(GAME).json()["board"].is_object());
    let answer = answer_in(site.get(GAME).json()["board"]["category"].as_str().unwrap());
    wait_until("the answer to count", || {
        guest.post(MOVES, json!({ "move": "solve", "answer": answer })).status == 200
    });
    assert!(ann.wait_for_text(BOT, answer).contains(name));
    assert!(!site.get("/leaderboard?mode=open").text().contains(name));
    let people: Vec<(i64,)> = bot.database().rows("SELECT count(*) FROM open_stats");
    assert_eq!(people, [(0,)]);

    ann.say("#wheel", "!newgame");
    wait_until("a seat", || guest.play(MOVES, "join") == 200);
    ann.say("#wheel", &format!("!remove {name}"));
    wait_until("the seat to be free", || {
        !site.get(GAME).json()["seats"].to_string().contains(name)
    });

    let arrivals = (0..50)
        .map(|_| Visitor::new(&site))
        .flat_map(|it| ["join", "unjoin"].map(|name| it.play(MOVES, name)));
    assert!(arrivals.filter(|&status| status == 200).count() <= 8);
}
