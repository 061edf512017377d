//! Private lines: to the right person, and past each server's limit on targets.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::rig::*;
use crate::game::SeededRng;
use crate::table::{Asker, Input, Notice, Output, Person, Priority, Reply, Venue};
use crate::text::Line;

impl Rig {
    fn write_to(&mut self, person: &Person, priority: Priority, text: &str) {
        let to = Asker { person: person.clone(), venue: Venue::Private };
        self.client.output(
            WHEEL,
            Output::Reply(Reply {
                is_perishable: false,
                to,
                priority,
                lines: vec![Line::plain(text)],
            }),
            self.now,
        );
        self.pump();
    }

    /// Takes what was sent to people.
    fn private(&mut self) -> Vec<String> {
        self.sent().into_iter().filter(|line| line.ends_with("board")).collect()
    }
}

/// With a queue of some seconds.
fn busy() -> Rig {
    let mut rig = Rig::inside(LIBERA, "flood = 'auto'");
    rig.say(&["game"; 6]);
    rig
}

#[test]
fn a_waiting_line_follows_its_person_and_never_reaches_a_stranger() {
    for priority in [Priority::PrivateGame, Priority::Player, Priority::Onlooker] {
        let mut rig = busy();
        let people = ["ann", "bob", "cat"].map(|nick| rig.person(nick));
        people.iter().for_each(|person| rig.write_to(person, priority, "board"));
        rig.does("ann", "NICK annie");
        rig.does("bob", "QUIT :bye");
        rig.does("cat", "PART #wheel");
        rig.does("ann!x@stranger", "JOIN #wheel");
        rig.does("bob!x@stranger", "JOIN #wheel");
        rig.answers_pings = false;
        rig.wait(19.0);
        rig.hear(":irc.test 302 Wheel :cat=+x@stranger");
        rig.wait(5.0);
        let sent = rig.private();
        assert!(sent.len() == 1 && sent[0].ends_with(" annie board"), "{sent:?}");
    }
}

#[test]
fn a_line_outlasts_the_connection_until_its_echo_comes() {
    let mut rig = Rig::inside(MODERN, "");
    let [ann, bob] = ["ann", "bob"].map(|nick| rig.person(nick));
    rig.write_to(&ann, Priority::PrivateGame, "board");
    rig.echoes = false;
    rig.write_to(&bob, Priority::PrivateGame, "board");
    rig.hear("ERROR :Closing link");
    rig.client.connected(rig.now);
    rig.sent();
    rig.register();
    rig.wait(5.0);
    assert_eq!(rig.private(), ["PRIVMSG bob board"]);
}

#[test]
fn somebody_who_takes_no_private_messages_is_told_once_in_the_channel() {
    for number in [477, 486, 531, 716] {
        let mut rig = Rig::inside(SIMPLE, "");
        let ann = rig.person("ann");
        for _ in 0..3 {
            rig.write_to(&ann, Priority::PrivateGame, "board");
            rig.hear(&format!(":irc.test {number} Wheel ann :no"));
        }
        assert!(
            matches!(&rig.inputs[..], [Input::Notice(Notice::Unreachable(it))] if it.name == "ann")
        );
    }
}

#[test]
fn a_refused_target_is_not_blamed_on_colour() {
    let mut rig = Rig::inside(LIBERA, "");
    rig.hear(":irc.test 707 Wheel #wheel :Targets changing too fast, message dropped");
    let health = rig.client.health(rig.now);
    assert!(health.channels[0].trouble.as_ref().is_some_and(|it| it.contains("ops or voice")));
}

#[test]
fn a_bouncers_pace_is_kept() {
    let mut rig = Rig::inside(MODERN, "flood = 'auto'");
    rig.hear(":irc.znc.in PONG irc.znc.in wheelbot");
    rig.say(&["x"; 100]);
    assert_eq!(rig.sent().len(), 7);
    rig.wait(20.0);
    assert_eq!(rig.sent().len(), 9);
}

/// A server remembers the latest targets, and allows a new one now and then.
struct Rule {
    make: Make,
    rank: &'static str,
    remembered: usize,
    free: u32,
    every: u64,
    refusal: u16,
}

const SOLANUM: Make = Make { isupport: "NETWORK=Other", ..LIBERA };
const UNREAL: Make = Make { version: "UnrealIRCd-6", ..MODERN };
const IRCU: Make = Make { version: "u2.10.12", caps: "multi-prefix", isupport: "CPRIVMSG CNOTICE" };

struct Targets {
    rule: Rule,
    latest: VecDeque<String>,
    next_at: Instant,
}

impl Targets {
    /// The seconds to wait, if it is refused.
    fn refuses(&mut self, target: &str, now: Instant) -> Option<u64> {
        let every = Duration::from_secs(self.rule.every);
        if !self.latest.iter().any(|it| it == target) {
            let opens_at = self.next_at - every * (self.rule.free - 1);
            if now < opens_at {
                return Some((opens_at - now).as_secs() + 1);
            }
            self.next_at = self.next_at.max(now) + every;
        }
        self.latest.retain(|it| it != target);
        self.latest.push_front(target.into());
        self.latest.truncate(self.rule.remembered);
        None
    }
}

struct Fan {
    person: Person,
    lines_left: usize,
    types_at: Option<Instant>,
    typed_at: Option<Instant>,
    is_told: bool,
}

/// They come a second apart, think for 2 to 5 s, and need six lines each, beside a seated game.
/// Gives the median wait for a move's answer, and how many lines the server refused.
fn crowd(rule: Rule, people: u64) -> (Duration, usize) {
    let (mut rig, mut rng) = (Rig::new(rule.make, "flood = 'auto'"), SeededRng::new(1));
    let nicks: Vec<_> = (0..people).map(|nth| format!("fan{nth}")).collect();
    rig.register();
    rig.enter("#wheel", "+nt", &format!("{}Wheel ann {}", rule.rank, nicks.join(" ")));
    rig.rest();
    rig.seat(&["ann"]);
    let start = rig.now;
    let fan = |(nth, nick): (u64, &String)| {
        let types_at = Some(start + Duration::from_secs(nth));
        Fan { person: rig.person(nick), lines_left: 6, types_at, typed_at: None, is_told: false }
    };
    let mut fans: Vec<_> = (0..).zip(&nicks).map(fan).collect();
    let is_solanum = rule.make.version.starts_with("solanum");
    let is_exempt = is_solanum && rule.rank == "@";
    let mut targets = Targets { rule, latest: VecDeque::new(), next_at: start };
    let (mut waits, mut refusals, mut received, mut said_at) = (Vec::new(), 0, 0.0_f64, None);
    rig.echoes = false;
    for tenth in 0.. {
        let now = rig.now;
        assert!(now < start + Duration::from_secs(3600), "somebody never finished");
        if tenth % 60 == 0 && said_at.is_none() {
            rig.say(&["move"]);
            said_at = Some(now);
        }
        received = (received - 0.1).max(0.0);
        for fan in &mut fans {
            if fan.types_at.take_if(|at| *at <= now).is_some() {
                received += f64::from(fan.lines_left < 6);
                assert!(!is_solanum || received <= 10.0, "the bot is flooded");
                let priority = if fan.lines_left > 1 {
                    Priority::PrivateGame
                } else {
                    Priority::PrivateGameOver
                };
                fan.typed_at = Some(now);
                rig.write_to(&fan.person, priority, "board ".repeat(45).trim());
            }
        }
        for (_, line) in std::mem::take(&mut rig.wire) {
            let [verb @ ("PRIVMSG" | "CPRIVMSG"), target, ..] =
                line.split(' ').collect::<Vec<_>>()[..]
            else {
                continue;
            };
            let is_free = is_exempt || verb == "CPRIVMSG" || target == "#wheel" && !is_solanum;
            if let Some(wait) = (!is_free).then(|| targets.refuses(target, now)).flatten() {
                let number = targets.rule.refusal;
                let text = if number == 439 {
                    format!("Please wait {wait} seconds.")
                } else {
                    "Too fast".into()
                };
                rig.hear(&format!(":irc.test {number} Wheel {target} :{text}"));
                refusals += 1;
                continue;
            }
            if rig.make.caps.contains("echo-message") {
                rig.does("Wheel", &line);
            }
            if let Some(fan) = fans.iter_mut().find(|fan| fan.person.name == target) {
                let wait = now - fan.typed_at.take().expect("a line came twice");
                if fan.lines_left < 6 {
                    waits.push(wait);
                } else {
                    assert!(fan.is_told || wait < Duration::from_secs(30), "left in silence");
                }
                fan.lines_left -= 1;
                let thinking = Duration::from_millis(2000 + rng.below(3000) as u64);
                fan.types_at = (fan.lines_left > 0).then_some(now + thinking);
            } else {
                assert!(
                    now - said_at.take().unwrap() < Duration::from_secs(10),
                    "the game stalled"
                );
            }
        }
        for input in std::mem::take(&mut rig.inputs) {
            assert!(!matches!(input, Input::Disconnected));
            let Input::Notice(Notice::Queued(told)) = input else { continue };
            for fan in &mut fans {
                fan.is_told |= told.iter().any(|(person, _)| person.name == fan.person.name);
            }
            assert!(rig.client.health(now).summary().contains(" waiting"));
        }
        if fans.iter().all(|fan| fan.lines_left == 0) {
            break;
        }
        rig.wait(0.1);
    }
    waits.sort();
    (waits[waits.len() / 2], refusals)
}

#[test]
fn a_crowd_all_finish_under_each_servers_rule() {
    let unreal = |remembered, free| Rule {
        make: UNREAL,
        rank: "@",
        remembered,
        free,
        every: 15,
        refusal: 439,
    };
    let ircu = |rank| Rule { make: IRCU, rank, remembered: 20, free: 9, every: 128, refusal: 439 };
    let solanum =
        |make, rank| Rule { make, rank, remembered: 10, free: 10, every: 60, refusal: 707 };
    for (name, rule, people) in [
        ("UnrealIRCd, not known", unreal(4, 4), 15),
        ("UnrealIRCd, known", unreal(10, 10), 15),
        ("ircu, with ops", ircu("@"), 15),
        ("ircu, without", ircu(""), 15),
        ("Solanum, with ops", solanum(SOLANUM, "@"), 15),
        ("Solanum, without", solanum(SOLANUM, ""), 15),
        ("Libera.Chat", solanum(LIBERA, "@"), 40),
    ] {
        let (median, refusals) = crowd(rule, people);
        println!("{name}: a median wait of {median:.1?}");
        assert!(
            median <= Duration::from_secs(10) && refusals == 0,
            "{name}: {median:?} {refusals}"
        );
    }
}

#[test]
fn a_crowd_all_finish_under_a_rule_that_the_bot_does_not_know() {
    for (make, refusal) in [(MODERN, 439), (SIMPLE, 707)] {
        let (_, refusals) =
            crowd(Rule { make, rank: "@", remembered: 10, free: 3, every: 40, refusal }, 15);
        assert!(refusals > 0);
    }
}
