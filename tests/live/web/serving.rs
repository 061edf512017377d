//! What the web board serves, and to whom.

use std::iter;

use serde_json::{Value, json};

use super::{EVENTS, Fixture, GAME, PAGE};
use crate::support::cue::Board;
use crate::support::wait::wait_until;
use crate::support::{BOT, Client, Players, Server, Setup, Throttle};

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_game_is_served_without_its_hidden_letters_and_then_goes_on_record() {
    let Fixture { site, server, bot: _bot } =
        Fixture::open("public_url = 'https://tv.example'", |setup| setup);
    let mut feed = site.get(EVENTS);
    let mut players = Players::enter(&server, "#wheel", &["ann", "bob", "cat"]);
    players.say("ann", "!web");
    players.reader().wait_for_text(BOT, &format!("https://tv.example{PAGE}"));

    players.begin("!newgame quick");
    let cue = players.next_cue().unwrap();
    let blanks = players.strategy.board.cells.clone();
    wait_until("the board", || site.get(GAME).json()["board"]["text"] == blanks);
    let served = ["/", PAGE, GAME, "/api/games"].map(|path| site.get(path).text()).concat();
    players.answer(&cue);
    let ending = players.finish();

    let running = || feed.next_game().filter(|game| game["status"] != "over");
    let games: Vec<Value> = iter::from_fn(running).collect();
    let in_channel: Vec<_> = players.transcript.iter().filter_map(|l| Board::read(l)).collect();
    let boards: Vec<_> = games.iter().filter_map(|game| game["board"]["text"].as_str()).collect();
    let answer = site.get(GAME).json()["board"]["text"].as_str().unwrap().to_owned();
    assert!(!answer.contains('_') && boards.contains(&blanks.as_str()), "{answer}, {boards:?}");
    for board in boards.into_iter().filter(|&board| board != answer) {
        assert!(in_channel.iter().any(|seen| seen.cells == board), "{board} was never said");
    }
    let longest = answer.split(' ').max_by_key(|word| word.len()).unwrap();
    assert!(!served.contains(longest), "{longest} was served while it was hidden");

    let game = site.get("/api/games").json()["games"][0].take();
    for seat in game["seats"].as_array().unwrap() {
        let name = seat["name"].as_str().unwrap();
        assert_eq!(seat["total"]["value"], ending.totals[name]);
        assert_eq!(seat["won"], ending.won(name));
    }
    let front = site.get("/").text();
    assert!(front.contains(r#"href="test/%23wheel""#), "{front}");
    assert_eq!(front.matches("<bdi>bob</bdi>").count(), 3, "in the game, leaders and results");
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_channel_that_turns_secret_or_keyed_vanishes_even_from_open_feeds() {
    let two_channels = |setup: Setup| setup.network("channels = ['#wheel', '#other']");
    let mut fixture = Fixture::open("", two_channels);
    let mut owner = fixture.return_to_a_channel_of("owner");
    let (site, mut players) =
        (&fixture.site, Players::enter(&fixture.server, "#wheel", &["ann", "bob", "cat"]));
    wait_until("both channels", || site.get("/api/games").json()["games"][1].is_object());
    players.begin("!newgame quick");
    players.finish();
    assert!(site.get("/").text().contains("<bdi>#wheel</bdi> · test · quick"));

    let records = ["/games/test/1", "/players/test/ann"];
    assert_eq!(records.map(|path| site.get(path).status), [200; 2]);

    for mode in ["s", "k sesame"] {
        let mut feed = site.get(EVENTS);
        assert!(feed.next_game().is_some());
        owner.send(format!("MODE #wheel +{mode}"));
        while feed.next_game().is_some() {}

        for path in [PAGE, GAME, EVENTS] {
            let (secret, unknown) = (site.get(path), site.get(&path.replace("wheel", "nowhere")));
            assert_eq!((secret.status, secret.text()), (404, unknown.text()));
        }
        assert_eq!(records.map(|path| site.get(path).status), [404; 2]);
        assert_eq!(site.get("/test/wheel").status, 404);
        for path in ["/", "/games", "/leaderboard", "/leaderboard?search=an", "/daily", "/rules"] {
            let page = site.get(path).text();
            assert!(!page.contains("#wheel") && !page.contains(">ann<"), "{path}: {page}");
        }
        for listing in ["/", "/api/games"].map(|path| site.get(path).text()) {
            assert!(listing.contains("#other"), "{listing}");
            assert!(!listing.contains("#wheel") && !listing.contains("%23wheel"), "{listing}");
        }
        owner.send(format!("MODE #wheel -{mode}"));
        wait_until("the channel to be listed again", || site.get(GAME).status == 200);
    }
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_nearly_right_address_is_redirected() {
    let Fixture { site, bot: _bot, server: _server } = Fixture::open("", |setup| setup);
    for (path, target) in [
        ("/test/%23wheel/", "../../test/%23wheel"),
        ("/test/wheel", "../test/%23wheel"),
        ("/TEST/Wheel/", "../../test/%23wheel"),
        ("/test/", "./../"),
        ("/leaderboard/?mode=open", "./../leaderboard?mode=open"),
        ("/api/games/", "./../../api/games"),
        ("//example.org/", "./../../example.org"),
    ] {
        let response = site.get(path);
        assert_eq!((response.status, response.header("location")), (307, Some(target)), "{path}");
    }
    for path in
        ["/test/other", "/other", "/games/test/x", "/players/test/nobody", "/daily?network=x"]
    {
        assert_eq!(site.get(path).status, 404, "{path}");
    }
    for path in ["/games?page=0", "/leaderboard?mode=x", "/daily?day=tomorrow"] {
        assert_eq!(site.get(path).status, 400, "{path}");
    }
    assert_eq!(site.get("/leaderboard?search=%25%00").status, 200);
    assert_eq!(site.get("/leaderboard?page=4294967295").status, 404);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn an_operator_may_list_a_secret_channel() {
    let mut fixture = Fixture::open("list_if_secret = true", |setup| setup);
    let mut ann = fixture.return_to_a_channel_of("ann");
    ann.send("MODE #wheel +sk sesame");
    ann.say("#wheel", "!newgame");
    wait_until("the lobby", || fixture.site.get(GAME).json()["seats"][0]["name"] == "ann");
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn the_viewer_after_the_last_gets_a_503_until_one_leaves() {
    let fixture = Fixture::open("max_viewers = 2", |setup| setup);
    let site = &fixture.site;
    let [first, second, third] = [(); 3].map(|()| site.get(EVENTS));
    assert_eq!([first.status, second.status, third.status], [200, 200, 503]);
    assert_eq!(third.header("retry-after"), Some("5"));
    assert_eq!(third.json(), json!({ "error": "too many viewers; try again soon" }));
    assert_eq!(site.get("/healthz").text(), "ok\n");
    drop(first);
    wait_until("a place", || site.get(EVENTS).status == 200);

    for path in ["/", PAGE, GAME, "/assets/channel.js", "/nowhere", "/%FF/%00"] {
        let response = site.get(path);
        let policy = response.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    }
    assert_eq!(site.request("PUT", GAME).status, 405);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn the_bot_is_ready_only_while_it_is_on_irc_and_is_alive_throughout() {
    let Fixture { site, mut server, bot: _bot } = Fixture::open("", |setup| setup);
    wait_until("the bot to be ready", || site.get("/readyz").status == 200);
    server.kill();
    wait_until("the bot not to be ready", || site.get("/readyz").status == 503);
    assert_eq!(site.get("/readyz").text(), "not ready\n");
    assert_eq!(site.get("/healthz").text(), "ok\n");
    server.restart();
    wait_until("the bot to be ready again", || site.get("/readyz").text() == "ready\n");
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn there_is_no_web_board_unless_it_is_configured() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &["#wheel"]).start_as_operator(&server);
    let mut ann = Client::enter(&server, "ann", "#wheel");
    ann.say("#wheel", "!web");
    ann.wait_for_text(BOT, "no link to a web board");
    assert!(!bot.log().contains("the web board is at"));
}
