//! Plays games at random until their saves have held every variant, and writes those saves down.

use serde_json::{Value, json};

use super::channel::*;
use super::shape::Shape;
use crate::game::{Format, Money, SeededRng};
use crate::table::{
    Announcement, Asker, DailyFinish, HostInput, Input, PastDaily, Rank, RecordKind, SavedGame,
    Title, TypedLine, Venue,
};
use crate::text::Addressee;

const MAX_GAMES: u64 = 600;
const LINE_WIDTH: usize = 150;

const FORMATS: &[&str] = &[
    "rounds = [{ kind = 'tossup', prize = 5 }, { kind = 'tossup', prize = 5 }, { kind = 'bonus' }]",
    "rounds = [{ kind = 'main', wheel = 'w', bell = 'at_start' }, { kind = 'tossup', prize = 0 }]
     wheels.w = [0]
     rules = { ties = 'speedup', stalemate_turns = 3 }",
    "rounds = [{ kind = 'main', wheel = 'w', prize_puzzle = true }, { kind = 'main', wheel = 'w' }]
     wheels.w = [500, 'wild_card 1', 'million 1', 'free_spin 1', 'prize 1', 'gift_tag 1']
     prizes = [{ name = 'a hat', value = 20 }]
     rules = { wild_card_after_miss = true, ties = 'shared' }",
    "rounds = [{ kind = 'main', wheel = 'w', bell = 'when_due' }]
     wheels.w = [500, 'mystery 1', 'jackpot', 'free_play', 'lose_a_turn']
     rules.turn = 'spin_first'",
];

const LINES: &[&str] = &[
    "!spin",
    "!spin",
    "!spin",
    "!spin",
    "!spin",
    "c",
    "t",
    "y",
    "f",
    "l",
    "g",
    "h",
    "n",
    "z",
    "i",
    "!buy",
    "!buy o",
    "!solve",
    "!solve jam",
    "paris",
    "!pass",
    "!wildcard",
    "!notimer",
];

/// A JSON array of setups and their states, each with the variants that it is the first to hold.
pub fn record(mut read: impl FnMut(&mut Shape, &SavedGame) -> Vec<String>) -> String {
    let (mut shape, mut games) = (Shape::default(), Vec::<(Value, Vec<Value>)>::new());
    for seed in 0..MAX_GAMES {
        for saved in if seed == 0 { other_activities() } else { seated_game(seed) } {
            let holds = read(&mut shape, &saved);
            if !holds.is_empty() {
                let parse = |text| serde_json::from_str::<Value>(text).unwrap();
                let (setup, state) = (parse(&saved.setup), parse(&saved.state));
                let state = json!({ "holds": holds.join(" "), "state": state });
                match games.last_mut().filter(|(known, _)| *known == setup) {
                    Some((_, states)) => states.push(state),
                    None => games.push((setup, vec![state])),
                }
            }
        }
        if seed > 20 && shape.unseen_variants().is_empty() {
            break;
        }
    }
    let games =
        games.into_iter().map(|(setup, states)| json!({ "setup": setup, "states": states }));
    layout(&games.collect(), 0) + "\n"
}

fn other_activities() -> Vec<SavedGame> {
    let mut open = Channel::classic().dealing([puzzle("TIC TAC")]);
    let total = Money(900);
    let finish = DailyFinish { name: "ann".into(), score: Some(total), lives_left: 5, streak: 3 };
    let past = PastDaily { answer: Some("TEA".into()), best: vec!["ann".into()], score: total };
    for news in [
        Announcement::DailyFinishes(vec![finish]),
        Announcement::PastDaily(past),
        Announcement::Publicity,
        Announcement::Champion { names: vec!["ann".into()], won: Title::Points(12) },
    ] {
        open.send(HostInput::Announce(news));
    }
    for (who, line) in
        [("ann", "!open 2"), ("bob", "tic tock"), ("bob", "tic tak"), ("bob", "tic tac")]
    {
        open.says(who, line);
    }
    open.wait(8);
    open.solves("bob");
    open.says("ann", "!open 2");
    open.wait(100);
    open.says("ann", "!open 2");
    let mut from = person("relay/cat");
    from.record.as_mut().unwrap().kind = RecordKind::Relayed;
    let (rank, venue, to) = (Rank::Anyone, Venue::Channel, Addressee::Nobody);
    open.send(Input::Line(TypedLine {
        asker: Asker { person: from, venue },
        rank,
        to,
        text: "!next".into(),
    }));
    open.says("op", "!stop");
    // Only an upgrade writes this.
    let upgraded = open.saves.iter().find(|saved| saved.state.contains(r#""points""#)).unwrap();
    let state = upgraded.state.replace(r#""points""#, r#""winnings""#);
    [vec![SavedGame { state, ..upgraded.clone() }], open.saves, night()].concat()
}

fn night() -> Vec<SavedGame> {
    let mut night = Channel::classic().dealing([puzzle("TIC TAC").credited("eve", &[]).unwrap()]);
    night.says("cat", "!newgame");
    night.wait(60);
    night.says("cat", "!open");
    night.says("op", "!night now");
    night.solves("cat");
    for who in ["ann", "bob"].repeat(5) {
        night.solves(who);
        night.wait(8);
    }
    night.says("ann", "!join");
    night.says("bob", "!join");
    night.queue = Some(Vec::new());
    night.spins("ann", 1);
    night.says("ann", "t");
    night.solves("ann");
    night.catch_up();
    night.play_out();
    night.saves
}

fn seated_game(seed: u64) -> Vec<SavedGame> {
    let mut rng = SeededRng::new(seed);
    let format: Format = toml::from_str(rng.pick(FORMATS).unwrap()).unwrap();
    let puzzles = [question_puzzle(), puzzle("TIC TAC")];
    let spin_time = std::time::Duration::from_secs(1);
    let mut channel = Channel { seed, ..Channel::new(format) }
        .dealing(puzzles)
        .with(|settings| settings.spin_time = spin_time);
    let mut bob = person("bob");
    bob.record.as_mut().unwrap().kind = RecordKind::Verified;
    channel.says("ann", rng.pick(&["!newgame", "!newgame teams"]).unwrap());
    channel.says("bob", "!join");
    channel.send(Input::Seen(bob));
    let start = ["!start easy", "!start normal", "!start hard", "!start alone", "!start alone"];
    if seed.is_multiple_of(2) {
        channel.says("cat", "!join");
    }
    channel.says("ann", rng.pick(&start).unwrap());
    let lags = seed.is_multiple_of(3);
    while let Some(view) = channel.view() {
        channel.queue = lags.then(Vec::new);
        let asked = view.prompt.and_then(|prompt| prompt.seat).map(|seat| seat.0);
        let who = PLAYERS[asked.unwrap_or_else(|| rng.below(3))];
        match rng.below(400) {
            0 => channel.says("op", "!stop"),
            1 => channel.says("op", "!skip"),
            2 => channel.says(who, "!resign"),
            3 => channel.says("op", "!remove bob"),
            4 => channel.send(Input::Left(identity(who))),
            5 => channel.send(Input::CutOff(identity(who))),
            6..25 => channel.solves(who),
            25..45 => channel.wait_for_deadline(),
            45..120 => channel.wait(1),
            _ => channel.says(who, rng.pick(LINES).unwrap()),
        };
        // A result is saved as an announcement when a lobby opens before it is delivered.
        if channel.view().is_none() {
            channel.says("cat", "!newgame");
            channel.says("cat", "!unjoin");
        }
        channel.catch_up();
    }
    channel.saves
}

/// Indented JSON, in which whatever fits on a line is on one.
fn layout(json: &Value, indent: usize) -> String {
    let flat = json.to_string();
    let inner = |json| layout(json, indent + 1);
    let (open, items, close): (_, Vec<_>, _) = match json {
        _ if flat.len() + indent <= LINE_WIDTH => return flat,
        Value::Array(items) => ('[', items.iter().map(inner).collect(), ']'),
        Value::Object(entries) => (
            '{',
            entries.iter().map(|(key, json)| format!("{key:?}:{}", inner(json))).collect(),
            '}',
        ),
        _ => return flat,
    };
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + indent < LINE_WIDTH => {
                *line += &format!(",{item}")
            }
            _ => lines.push(item),
        }
    }
    let margin = " ".repeat(indent);
    format!("{open}\n {margin}{}\n{margin}{close}", lines.join(&format!(",\n {margin}")))
}
