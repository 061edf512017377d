//! A netsplit of half of a large channel that remembers twelve past players. A script stands in for
//! the server, since what is timed is the bot alone.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use crate::report::Report;
use crate::support::{Server, Setup, Throttle};
use crate::times::Times;

const SIZES: [usize; 2] = [2_000, 20_000];
const PAST_PLAYERS: usize = 12;
const SPLITS: usize = 9;

struct Script(BufReader<TcpStream>);

impl Script {
    fn send(&mut self, lines: &str) {
        self.0.get_mut().write_all(lines.as_bytes()).unwrap();
    }

    fn wait_for(&mut self, start: &str) {
        let mut lines = (&mut self.0).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.starts_with(start)), "the bot hung up");
    }
}

pub fn measure(report: &mut Report) {
    let [small, large] = SIZES.map(|members| {
        let each = time_splits(members).median() * 1000.0 / members as f64;
        report.figure(&format!("a join or quit among {members}"), format!("{each:.2} us"));
        each
    });
    report.at_most("among 20,000 / among 2,000", large / small, 2.0);
}

/// From the first QUIT until the bot answers a PING that follows the last JOIN.
fn time_splits(members: usize) -> Times {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = format!("port = {}", listener.local_addr().unwrap().port());
    let _bot = Setup::new(&Server::inspircd(Throttle::Off), &["#big"]).network(&port).start();
    let mut script = Script(BufReader::new(listener.accept().unwrap().0));
    script.0.get_ref().set_nodelay(true).unwrap();
    script.send(":s.test 001 Wheel :Hi\r\n:s.test 376 Wheel :End\r\n");
    script.wait_for("JOIN");
    script.send(":Wheel!u@h JOIN #big\r\n:s.test 324 Wheel #big +nt\r\n");

    let each = |count: usize, command: &str| -> String {
        (0..count).map(|n| format!(":user{n}!u@host{n}.test {command}\r\n")).collect()
    };
    script.send(&each(members, "JOIN #big"));
    for n in 0..PAST_PLAYERS {
        let player = format!(":player{n}!u@player{n}.test");
        script.send(&format!("{player} JOIN #big\r\n"));
        for command in ["!newgame", "!unjoin"] {
            script.send(&format!("{player} PRIVMSG #big :{command}\r\n"));
            script.wait_for("PRIVMSG #big");
        }
        script.send(&format!("{player} QUIT :Bye\r\n"));
    }

    let split = each(members / 2, "QUIT :*.net *.split")
        + &each(members / 2, "JOIN #big")
        + "PING :done\r\n";
    let mut times = Times::default();
    for _ in 0..SPLITS {
        times.time(|| {
            script.send(&split);
            script.wait_for("PONG");
        });
    }
    times
}
