//! A crowd at the daily puzzle in browsers, each linked through a bridge; and a first visit's size.

use std::collections::BTreeSet;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::report::Report;
use crate::support::bot::answer_in;
use crate::support::http::{Site, Visitor};
use crate::support::port::Port;
use crate::support::wait::wait_until;
use crate::support::{Client, Server, Setup, Throttle};
use crate::times::Times;
use crate::usage;

const DAILY: &str = "/api/daily/test";
const CROWD: usize = 1000;
const LONE_PLAYERS: usize = 20;
const THREADS: usize = 50;
/// Every puzzle of the pack that can be a daily has more consonants.
const MOVES: usize = 5;
const THINKING: Duration = Duration::from_secs(3);

struct Player<'a> {
    visitor: Visitor<'a>,
    daily: Value,
}

impl Player<'_> {
    fn look(&self) -> Value {
        self.visitor.post(DAILY, json!({ "move": "look" })).json()
    }

    fn call_a_hit(&mut self) -> Duration {
        let answer = answer_in(self.daily["board"]["category"].as_str().unwrap());
        let mut left = self.daily["letters"]["left"].as_str().unwrap().chars();
        let letter = left.find(|&it| answer.contains(it) && !"AEIOU".contains(it)).unwrap();
        let call =
            json!({ "move": "call", "letter": letter, "prompt_id": self.daily["prompt_id"] });
        let start = Instant::now();
        self.daily = self.visitor.post(DAILY, call).json();
        assert!(self.daily["error"].is_null(), "{}", self.daily);
        start.elapsed()
    }
}

pub fn measure(report: &mut Report) {
    let (server, site) = (Server::ngircd(Throttle::Off), Site(Port::free()));
    let setup = Setup::new(&server, &["#wheel"]).at_noon().network("relays = ['bridge!*@*']");
    let web = format!("[web]\nlisten = '127.0.0.1:{}'", site.0.number);
    let mut bot = setup.top(&web).start_as_operator(&server);
    let mut bridge = Client::enter(&server, "bridge", "#wheel");
    wait_until("the daily", || site.get("/daily").text().contains("id=\"pad\""));

    let mut players = Vec::from_iter((0..CROWD + LONE_PLAYERS).map(|nth| {
        let visitor = Visitor::new(&site);
        bridge.say("#wheel", &format!("<p{nth}> !link {}", visitor.code()));
        wait_until("the link", || visitor.session()["name"].is_string());
        let mut player = Player { visitor, daily: Value::Null };
        player.daily = player.look();
        player
    }));
    let (crowd, lone) = players.split_at_mut(CROWD);
    let mut alone = Times::default();
    for player in lone {
        for _ in 0..MOVES {
            thread::sleep(Duration::from_millis(50));
            alone.push(player.call_a_hit());
        }
    }
    let together = play_together(crowd);
    report.figure("a lone player's move", &alone);
    report.figure("a move among 1,000", &together);
    report.at_most("median move among 1,000 / alone", together.median() / alone.median(), 2.0);
    report.at_most("peak MiB", usage::peak_mib(bot.id()), 100.0);

    bot.restart();
    bot.wait_for_log("joined");
    let lost = players.iter().filter(|it| it.look()["prompt_id"] != it.daily["prompt_id"]).count();
    report.goal("tries that lost a move in a kill -9", lost, lost == 0);
    for (page, script) in [("/daily", "daily.js"), ("/test/%23wheel", "channel.js")] {
        report.at_most(
            &format!("KB for a first visit to {page}"),
            kilobytes(&site, page, script),
            100.0,
        );
    }
}

/// Their moves are spread evenly over the time for which each thinks.
fn play_together(crowd: &mut [Player]) -> Times {
    let (start, gap) = (Instant::now(), THINKING / CROWD as u32);
    let play = |first: usize, players: &mut [Player]| {
        let mut times = Vec::new();
        for turn in 0..MOVES * players.len() {
            let due = start + gap * (first + turn * THREADS) as u32;
            thread::sleep(due.saturating_duration_since(Instant::now()));
            times.push(players[turn % players.len()].call_a_hit());
        }
        times
    };
    let mut times = Times::default();
    thread::scope(|scope| {
        let shares = crowd.chunks_mut(CROWD / THREADS).enumerate();
        let threads = Vec::from_iter(shares.map(|(nth, it)| scope.spawn(move || play(nth, it))));
        threads.into_iter().flat_map(|it| it.join().unwrap()).for_each(|time| times.push(time));
    });
    times
}

/// The page, its style and icon, and its script with all that it imports, uncompressed.
fn kilobytes(site: &Site, page: &str, script: &str) -> f64 {
    let mut bytes = site.get(page).text().len();
    let mut wanted = Vec::from([script, "style.css", "icon.svg"].map(String::from));
    let mut loaded = BTreeSet::new();
    while let Some(name) = wanted.pop() {
        if loaded.insert(name.clone()) {
            let text = site.get(&format!("/assets/{name}")).text();
            let imports = text.lines().filter(|line| line.starts_with("import "));
            wanted.extend(
                imports.filter_map(|it| Some(it.split_once("\"./")?.1.strip_suffix("\";")?.into())),
            );
            bytes += text.len();
        }
    }
    bytes as f64 / 1000.0
}
