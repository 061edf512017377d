//! What the bot says when lines are scarce.

use crate::modes::answer;
use crate::support::{BOT, Client, Server, Setup, Throttle};

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_reply_that_play_has_overtaken_is_dropped_and_others_are_not() {
    let server = Server::ngircd(Throttle::Off);
    let setup = Setup::new(&server, &["#wheel"]).network("flood = { burst = 1, interval = 0.7 }");
    let _bot = setup.game("timer_scale = 100").start_as_operator(&server);
    let mut people =
        ["ann", "bob", "cat", "dan", "eve"].map(|nick| Client::enter(&server, nick, "#wheel"));
    people[0].say("#wheel", "!open");
    let board = people[0].wait_for_text(BOT, "_ _");
    for (person, line) in people[1..].iter_mut().zip(["!puzzle", "!newgame", "!puzzle", "!puzzle"])
    {
        person.say("#wheel", line);
        person.query("ISON nobody", "303");
    }
    people[0].say("#wheel", "!about");
    people[0].say("#wheel", answer(&board));
    people[0].wait_for_text(BOT, "solves it");
    people[0].say("#wheel", "!help spin");
    people[0].wait_for("the help", |line| {
        assert!(
            !line.is_said_by(BOT) || !line.text().contains("_ _") && !line.text().contains("cat:")
        );
        line.text().contains("spins the wheel")
    });
}
