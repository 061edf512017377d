//! A whole game night for twelve, at Libera.Chat's pace on a clock that runs five times as fast.

use serde_json::Value;

use super::page::text_of;
use super::phone::phone;
use super::{Fixture, GAME, PAGE};
use crate::support::bot::answer_in;
use crate::support::wait::wait_until;
use crate::support::{BOT, Client};

fn game_when(fixture: &Fixture, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
    let mut game = Value::Null;
    wait_until(what, || {
        game = fixture.site.get(GAME).json();
        holds(&game)
    });
    game
}

fn restart(fixture: &mut Fixture) {
    fixture.bot.restart();
    fixture.bot.wait_for_log("joined");
}

#[test]
#[ignore = "needs ngIRCd and Chromium: run scripts/test"]
fn twelve_play_from_irc_a_bridge_and_a_browser_through_two_kills() {
    let mut fixture = Fixture::open("", |setup| {
        let network = "flood = { burst = 5, interval = 0.4 }\nrelays = ['bridge!*@*']\nadmins = ['p0!*@127.0.0.1']";
        setup.network(network).game("timer_scale = 0.2\noffer = ['quick', 'open']")
    });
    let enter = |nick: &str| Client::enter(&fixture.server, nick, "#wheel");
    let mut people = Vec::from_iter((0..10).map(|nth| enter(&format!("p{nth}"))));
    let [mut ann, mut bridge, mut idler] = ["ann", "bridge", "idler"].map(enter);
    let mut browser = phone();
    browser.prefer_reduced_motion();
    people[0].say("#wheel", "!night friday 20:00 weekly");
    people[0].wait_for_text(BOT, "every week");
    browser.visit(&fixture.site.url(PAGE));
    browser.link(&mut ann, "#wheel");
    let calendar = fixture.site.get("/nights/test/%23wheel").text();
    assert_eq!(calendar.matches("T200000Z\r\nDURATION").count(), 13, "{calendar}");
    browser.wait_for(&format!("{}.includes('UTC')", text_of(".night time")), false);

    people[0].say("#wheel", "!night now");
    for (number, solver) in
        (1..).zip(["ann", "maria", "p1", "ann", "p2", "maria", "ann", "p1", "maria", "p3"])
    {
        let is_up = |game: &Value| game["open"]["number"] == number && game["status"] == "playing";
        let game = game_when(&fixture, "the next puzzle", is_up);
        if number == 5 {
            restart(&mut fixture);
            game_when(&fixture, "the same puzzle", is_up);
        }
        let answer = answer_in(game["board"]["category"].as_str().unwrap());
        people.iter_mut().for_each(|person| person.say("#wheel", "no idea"));
        match solver {
            "ann" => {
                browser.wait_for(
                    "document.querySelector('#pad').dataset.prompt",
                    game["prompt_id"].to_string(),
                );
                browser.solve(answer);
            }
            "maria" => bridge.say("#wheel", &format!("<maria> {answer}")),
            nick => people.iter_mut().find(|it| it.nick == nick).unwrap().say("#wheel", answer),
        }
    }

    game_when(&fixture, "the final's lobby", |game| game["status"] == "lobby");
    browser.press("join");
    game_when(&fixture, "her seat", |game| game["seats"][0]["name"].is_string());
    bridge.say("#wheel", "<maria> !join");
    people[1].say("#wheel", "!join");
    game_when(&fixture, "the final", |game| game["status"] == "playing");
    restart(&mut fixture);
    browser.press("spin");
    let answer = browser.answer();
    browser.tap(&format!(
        "#letters [value={}]",
        answer.chars().find(|it| !"AEIOU -".contains(*it)).unwrap()
    ));
    browser.solve(answer);

    let mut lines = Vec::new();
    idler.wait_for("the champion", |line| {
        if line.is_said_by(BOT) {
            lines.push(line.text());
        }
        assert!(line.command != "MODE" || !line.param(1).contains('m'));
        line.text().contains("ann (web) is its champion")
    });
    println!("{}", lines.join("\n"));
    assert!(lines.len() <= 150);
    let places: Vec<(String,)> =
        fixture.bot.database().rows("SELECT player FROM night_results ORDER BY place, player");
    assert_eq!(places, ["ann", "maria", "p1", "p2", "p3"].map(|name| (name.to_owned(),)));

    browser.run("document.querySelector('#write').open = true");
    for (name, text) in [("category", "Knot"), ("puzzle", "sheet bend")] {
        browser.tap(&format!("#write [name={name}]"));
        browser.type_text(text);
    }
    browser.tap("#write button");
    browser.wait_for(&format!("{}.startsWith('[KNOT]')", text_of("#write output")), true);
    browser.photograph("write");
    let listing = fixture.bot.command().args(["puzzles", "submissions", "--csv"]).output().unwrap();
    assert!(
        String::from_utf8(listing.stdout).unwrap().contains("1,test,#wheel,ann,Knot,SHEET BEND")
    );
    browser.visit(&fixture.site.url("/season"));
    assert_eq!(browser.run(&text_of("tbody th")), "ann");
    browser.photograph("season");
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}
