//! Games that are played in a browser, beside people on IRC.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::page::{PUZZLE, is_visible, text_of};
use super::phone::{SCREEN, phone};
use super::{Fixture, GAME, PAGE};
use crate::support::wait::{TIMEOUT, wait_until};
use crate::support::{BOT, Client, Cue, Players, Setup};

fn a_consonant_of(answer: &str) -> char {
    answer.chars().find(|letter| !"AEIOU -".contains(*letter)).unwrap()
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn a_visitor_practises_links_and_finishes_the_daily_that_she_also_plays_in_private() {
    let fixture = Fixture::open("", Setup::at_noon);
    let mut browser = phone();
    let mut ann = Client::enter(&fixture.server, "ann", "#wheel");
    browser.visit(&fixture.site.url("/daily"));
    browser.tap("#practise");
    browser.wait_for(&text_of("#title"), "Practice");
    browser.photograph("practice");
    let games: Vec<(i64,)> = fixture.bot.database().rows("SELECT count(*) FROM games");
    assert_eq!(games, [(0,)]);

    assert!(browser.link(&mut ann, BOT).contains("plays as ann"));
    browser.wait_for(&text_of("#title"), "");
    let answer = browser.answer();
    browser.tap("#letters [value=E]");
    browser.wait_for("document.querySelector('[aria-hidden] > [value=E]') !== null", true);
    browser.wait_for("document.querySelector('#pad').ariaBusy", serde_json::Value::Null);
    browser.key(&a_consonant_of(answer).to_lowercase().to_string());
    browser.wait_for("document.querySelector('#wheel').className", "spinning");
    browser.wait_for("document.querySelector('#pad').ariaBusy", serde_json::Value::Null);
    browser.photograph("daily");
    for (width, height) in [(320, 568), (568, 320), (844, 390), (1280, 720), SCREEN] {
        browser.resize(width, height);
        browser.photograph(&format!("daily-{width}"));
        browser.assert_fits();
    }

    ann.say(BOT, "solve not this one");
    ann.wait_for_text(BOT, "lives");
    browser.solve(answer);
    browser.wait_for(&text_of("#refusal"), "Play has moved on since then.");
    browser.solve(answer);
    browser.wait_for(PUZZLE, answer);
    browser.wait_for(&text_of("#standings tbody th"), "ann");
    let share = browser.run(&text_of("#share output"));
    assert!(share.as_str().is_some_and(|it| it.contains('$') && !it.contains(answer)), "{share}");
    browser.photograph("daily-solved");
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn a_linked_browser_wins_an_open_puzzle_and_plays_only_while_its_owner_is_in_the_channel() {
    let fixture = Fixture::open("", |setup| setup.game("timer_scale = 100"));
    let mut browser = phone();
    let mut ann = Client::enter(&fixture.server, "ann", "#wheel");
    browser.visit(&fixture.site.url(PAGE));
    browser.link(&mut ann, "#wheel");
    browser.photograph("idle");
    browser.press("open");
    let answer = browser.answer();
    browser.run("document.querySelector('#write').open = true");
    browser.tap("#write input");
    browser.key("k");
    assert_eq!(browser.run("document.activeElement.name"), "category");
    browser.run("document.querySelector('#write').open = false");
    browser.solve("buy cheap watches");
    browser.wait_for(&is_visible("#refusal"), true);
    browser.photograph("open");
    browser.assert_fits();
    browser.solve(&answer.to_lowercase());
    ann.wait_for_text(BOT, "on a public web page");
    ann.wait_for("the winner", |line| {
        assert!(!line.text().contains("watches"));
        line.text().contains("ann (web)")
            && line.text().contains('$')
            && line.text().contains(answer)
    });
    browser.wait_for(PUZZLE, answer);
    browser.photograph("open-solved");
    wait_until("her record", || fixture.site.get("/players/test/ann").status == 200);

    ann.send("PART #wheel");
    browser.wait_for(&format!("{}.includes('#wheel')", text_of("#barred")), true);
    assert_eq!(browser.run(&is_visible("[data-move=open]")), false);
    assert_eq!(fixture.site.get(GAME).json()["status"], "over");
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn a_browser_plays_a_classic_game_against_an_irc_client_through_a_kill() {
    let mut fixture = Fixture::open("", |setup| setup.network("moderate = false"));
    let mut browser = phone();
    browser.prefer_reduced_motion();
    let mut ann = Client::enter(&fixture.server, "ann", "#wheel");
    let mut bob = Players::enter(&fixture.server, "#wheel", &["bob"]);
    browser.visit(&fixture.site.url(PAGE));
    browser.link(&mut ann, "#wheel");
    bob.begin("!newgame");
    browser.press("join");
    bob.reader().wait_for_text(BOT, "ann (web)");
    browser.photograph("lobby");
    bob.say("bob", "!start alone");

    // She wins all but the first toss-up, so that both have turns and the bonus round is hers.
    let (mut has_bob_buzzed, mut is_restarted, mut spins) = (false, false, 0);
    let mut played = BTreeSet::new();
    let (mut answered, mut deadline) = (String::new(), Instant::now() + TIMEOUT);
    wait_until("the game", || fixture.site.get(GAME).json()["status"] == "playing");
    while bob.ending().is_none() {
        if let Some(line) = bob.reader().next_within(Duration::from_millis(20)) {
            match bob.read(&line) {
                Some(Cue::Buzz) if std::mem::replace(&mut has_bob_buzzed, true) => {}
                Some(Cue::Asked { question, .. }) if question.starts_with('!') => {
                    bob.say("bob", "!solve not this")
                }
                Some(cue) => drop(bob.answer(&cue)),
                None => {}
            }
            continue;
        }
        let game = fixture.site.get(GAME).json();
        assert!(Instant::now() < deadline, "the game stands still: {game}");
        let asked = format!("{} {}", game["prompt_id"], game["picks"]);
        let seat = &game["seats"][1];
        let may = |name: &str| seat["moves"].as_array().unwrap().contains(&name.into());
        let is_first_toss_up = game["seats"][0]["total"]["value"] == 0;
        if asked == answered || is_first_toss_up || !(may("buzz") || seat["turn"] == true) {
            continue;
        }
        let Some(name) = ["yes", "buzz", "spin", "call", "solve"]
            .into_iter()
            .filter(|&name| may(name))
            .find(|&name| spins < 3 || !may("solve") || matches!(name, "buzz" | "solve"))
        else {
            continue;
        };
        browser.wait_for(
            "document.querySelector('#pad').dataset.prompt",
            game["prompt_id"].to_string(),
        );
        browser.wait_for("document.title.startsWith('Your turn!')", true);
        if played.insert(name) {
            browser.photograph(&format!("classic-{name}"));
        }
        if name == "call" && !std::mem::replace(&mut is_restarted, true) {
            let before = (browser.run(PUZZLE), browser.run(&text_of("#scores .score")));
            fixture.bot.kill();
            browser.wait_for(&is_visible("#trouble:not(:empty)"), true);
            fixture.bot.restart();
            browser.wait_for("document.querySelector('#letters :enabled') !== null", true);
            assert_eq!((browser.run(PUZZLE), browser.run(&text_of("#scores .score"))), before);
            continue;
        }
        let answer = browser.answer();
        match name {
            "solve" => browser.solve(answer),
            "call" => {
                let mut letters = seat["letters"].as_str().unwrap().chars();
                let hit = letters.clone().find(|it| answer.contains(*it) && !"AEIOU".contains(*it));
                browser.tap(&format!("#letters [value={}]", hit.or(letters.next()).unwrap()));
            }
            name => browser.press(name),
        }
        spins += usize::from(name == "spin");
        (answered, deadline) = (asked, Instant::now() + TIMEOUT);
    }
    let ending = bob.ending().unwrap();
    assert!(is_restarted && ending.won("ann") && ending.totals["ann (web)"] > 25_000, "{ending:?}");
    browser.wait_for(&text_of("#scores .won .name"), "ann (web)");
    browser.photograph("classic-over");
    let results: Vec<(String, bool)> =
        fixture.bot.database().rows("SELECT player, won FROM game_results ORDER BY 1");
    assert_eq!(results, [("ann".into(), true), ("bob".into(), false)]);
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}
