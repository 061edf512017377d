//! A client with everything around it played by the test.

use std::mem::take;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::irc::action::{Action, TableId};
use crate::irc::client::Client;
use crate::irc::error::ConnectError;
use crate::irc::{Network, NetworkConfig};
use crate::table::{
    Asker, Floor, Identity, Input, Notice, Output, Person, Priority, Probe, Receipt, Reply, Speech,
    TypedLine, Venue,
};
use crate::text::Line;

/// The table of `#wheel`.
pub const WHEEL: TableId = TableId(0);

/// What a server offers.
#[derive(Clone, Copy)]
pub struct Make {
    pub version: &'static str,
    pub caps: &'static str,
    pub isupport: &'static str,
}

/// No accounts and no echo.
pub const SIMPLE: Make = Make {
    version: "ngircd-26",
    caps: "multi-prefix",
    isupport: "CASEMAPPING=ascii PREFIX=(qaohv)~&@%+ CHANMODES=beI,k,l,imnst MODES=5",
};

pub const MODERN: Make = Make {
    version: "InspIRCd-3",
    caps: "account-notify account-tag batch echo-message extended-join multi-prefix server-time",
    isupport: "BOT=B CHANMODES=b,k,l,Ncimnpst MODES=20 STATUSMSG=@+ WHOX",
};

pub const LIBERA: Make = Make {
    version: "solanum-1.0",
    isupport: "CHANMODES=eIbq,k,flj,cimnpst MODES=4 NETWORK=Libera.Chat STATUSMSG=@+ WHOX",
    ..MODERN
};

pub struct Rig {
    pub client: Client,
    pub make: Make,
    pub now: Instant,
    /// Each line that the bot has sent, and when.
    pub wire: Vec<(Instant, String)>,
    pub inputs: Vec<Input>,
    pub error: Option<ConnectError>,
    pub floor: Floor,
    /// What is on disk.
    pub saved_state: Option<String>,
    pub disk_is_full: bool,
    pub confirms_modes: bool,
    pub answers_pings: bool,
    pub echoes: bool,
    pub closed: Vec<TableId>,
    receipts: u64,
}

/// A network with these keys, which replace the defaults.
pub fn config(keys: &str) -> Result<Network, String> {
    let defaults = "server = 'irc.test'\nchannels = ['#wheel']\nflood = 'none'";
    let mut table: toml::Table = defaults.parse().unwrap();
    table.extend(keys.parse::<toml::Table>().unwrap());
    let config: NetworkConfig =
        toml::from_str(&table.to_string()).map_err(|e| e.message().to_owned())?;
    config.check(Path::new(".")).map_err(|invalid| invalid.to_string())
}

/// Each nick is on its own host.
pub fn mask(nick: &str) -> String {
    format!("{nick}!u@{nick}.example")
}

impl Rig {
    /// Connected, with nothing heard yet.
    pub fn new(make: Make, keys: &str) -> Self {
        Self::resuming(make, keys, Floor::default(), None)
    }

    pub fn resuming(make: Make, keys: &str, floor: Floor, saved_state: Option<String>) -> Self {
        let (now, network) = (Instant::now(), config(keys).unwrap());
        let mut client = Client::new(network.clone(), now);
        for channel in &network.channels {
            client.add_channel(channel, floor.clone(), saved_state.as_deref(), now);
        }
        client.connected(now);
        let mut rig = Self {
            client,
            make,
            now,
            wire: Vec::new(),
            inputs: Vec::new(),
            error: None,
            floor,
            saved_state,
            disk_is_full: false,
            confirms_modes: true,
            answers_pings: true,
            echoes: make.caps.contains("echo-message"),
            closed: Vec::new(),
            receipts: 0,
        };
        rig.pump();
        rig
    }

    /// In `#wheel` as its operator with ann, bob and cat, and with nothing left to send or tell.
    pub fn inside(make: Make, keys: &str) -> Self {
        let mut rig = Self::new(make, keys);
        rig.register();
        rig.enter("#wheel", "+nt", "@Wheel ann bob cat");
        rig.rest();
        rig
    }

    /// A new process, with only what the old one had on disk.
    pub fn restarted(&self, modes: &str, names: &str) -> Self {
        let mut rig = Self::resuming(self.make, "", self.floor.clone(), self.saved_state.clone());
        rig.register();
        rig.enter("#wheel", modes, names);
        rig
    }

    pub fn register(&mut self) {
        self.hear(&format!("CAP * LS :{}", self.make.caps));
        self.hear(&format!("CAP * ACK :{}", self.make.caps));
        self.welcome("Wheel");
    }

    pub fn welcome(&mut self, nick: &str) {
        self.hear(&format!(":irc.test 001 {nick} :Welcome"));
        self.hear(&format!(":irc.test 004 {nick} irc.test {} i m", self.make.version));
        self.hear(&format!(":irc.test 005 {nick} {} :are supported", self.make.isupport));
        self.hear(&format!(":irc.test 376 {nick} :End of MOTD"));
    }

    /// Each of `names` is `[ranks]nick[!user@host][/account]`.
    pub fn enter(&mut self, channel: &str, modes: &str, names: &str) {
        self.hear(&format!("@time=2030-01-01T00:00:00.000Z :{} JOIN {channel}", mask("Wheel")));
        let nicks = names.split(' ').filter_map(|entry| entry.split(['!', '/']).next());
        self.hear(&format!(
            ":irc.test 353 Wheel = {channel} :{}",
            nicks.collect::<Vec<_>>().join(" ")
        ));
        self.hear(&format!(":irc.test 324 Wheel {channel} {modes}"));
        for entry in names.split(' ').map(|entry| entry.trim_start_matches(['@', '+'])) {
            let (who, account) = entry.split_once('/').unwrap_or((entry, "0"));
            let who = if who.contains('!') { who.to_owned() } else { mask(who) };
            let (nick, address) = who.split_once('!').unwrap();
            let address = address.replace('@', " ");
            self.hear(&if self.make.isupport.contains("WHOX") {
                format!(":irc.test 354 Wheel {channel} {address} {nick} H {account}")
            } else {
                format!(":irc.test 352 Wheel {channel} {address} irc.test {nick} H :0 name")
            });
        }
        self.hear(&format!(":irc.test 315 Wheel {channel} :End of WHO"));
    }

    /// Lets the pace recover, and forgets what has happened so far.
    pub fn rest(&mut self) {
        self.wait(30.0);
        self.wire.clear();
        self.inputs.clear();
    }

    pub fn hear(&mut self, line: &str) {
        self.client.receive(line, self.now);
        self.pump();
    }

    /// `who` is a nick, or a whole mask.
    pub fn does(&mut self, who: &str, command: &str) {
        let source = if who.contains('!') { who.to_owned() } else { mask(who) };
        self.hear(&format!(":{source} {command}"));
    }

    /// Who the table takes them to be when they speak.
    #[track_caller]
    pub fn person(&mut self, who: &str) -> Person {
        self.does(who, "PRIVMSG #wheel :hello");
        self.speaker()
    }

    #[track_caller]
    pub fn speaker(&mut self) -> Person {
        match self.inputs.pop() {
            Some(Input::Line(TypedLine { asker: Asker { person: from, .. }, .. })) => from,
            other => panic!("the table heard {other:?}"),
        }
    }

    /// Starts a moderated game.
    pub fn seat(&mut self, players: &[&str]) -> Vec<Identity> {
        let seated: Vec<_> = players.iter().map(|who| self.person(who).identity).collect();
        self.give(Floor {
            open_puzzle: false,
            game_running: true,
            moderated: true,
            voiced: seated.clone(),
            seated: seated.clone(),
        });
        seated
    }

    pub fn give(&mut self, floor: Floor) {
        self.floor = floor.clone();
        self.client.output(WHEEL, Output::Floor(floor), self.now);
        self.pump();
    }

    pub fn say(&mut self, lines: &[&str]) {
        self.say_at(WHEEL, lines.iter().map(|text| Line::plain(text)).collect());
    }

    /// Receipts count from 1.
    pub fn say_at(&mut self, id: TableId, lines: Vec<Line>) {
        self.receipts += 1;
        self.client.output(
            id,
            Output::Say(Speech {
                receipt: Receipt(self.receipts),
                lines,
                brief: Default::default(),
                expires: None,
                needs_evidence: false,
            }),
            self.now,
        );
        self.pump();
    }

    pub fn confirm(&mut self, probe: u64) {
        self.client.output(WHEEL, Output::Confirm(Probe(probe)), self.now);
        self.pump();
    }

    pub fn reply(&mut self, nick: &str, venue: Venue, priority: Priority, text: &str) {
        let person = Person {
            identity: Identity(format!("{nick} u@{nick}.example")),
            name: nick.into(),
            record: None,
            relayed: false,
            traces: Vec::new(),
        };
        let reply = Reply {
            is_perishable: false,
            to: Asker { person, venue },
            priority,
            lines: vec![Line::plain(text)],
        };
        self.client.output(WHEEL, Output::Reply(reply), self.now);
        self.pump();
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.client.deadline().into_iter().chain(self.client.next_line_at(self.now)).min()
    }

    pub fn wait(&mut self, seconds: f64) {
        self.wait_until(self.now + Duration::from_secs_f64(seconds));
    }

    pub fn wait_until(&mut self, until: Instant) {
        while let Some(at) = self.next_deadline().filter(|&at| at <= until) {
            self.now = self.now.max(at);
            self.client.tick(self.now);
            self.pump();
        }
        self.now = until;
    }

    /// Takes what the bot has sent, apart from its pings.
    pub fn sent(&mut self) -> Vec<String> {
        take(&mut self.wire)
            .into_iter()
            .map(|(_, line)| line)
            .filter(|line| !line.starts_with("PING"))
            .collect()
    }

    /// Takes what the bot has sent, and gives the changes to the modes of `#wheel`.
    pub fn modes(&mut self) -> Vec<String> {
        self.sent()
            .iter()
            .filter_map(|line| Some(line.strip_prefix("MODE #wheel ")?.to_owned()))
            .collect()
    }

    /// Takes what the table has been told, in short.
    pub fn told(&mut self) -> Vec<String> {
        let first_nick = |identity: Identity| identity.0.split(' ').next().unwrap().to_owned();
        let seat = |person: Person| format!("{} as {}", first_nick(person.identity), person.name);
        let describe = |input| match input {
            Input::Line(TypedLine { asker: Asker { person: from, venue }, rank, text, .. }) => {
                format!("{venue:?} {rank:?} <{}> {text}", from.name)
            }
            Input::Seen(person) => format!("Seen {}", seat(person)),
            Input::Namesake(person) => format!("Namesake {}", person.name),
            Input::Left(identity) => format!("Left {}", first_nick(identity)),
            Input::CutOff(identity) => format!("CutOff {}", first_nick(identity)),
            Input::Connected(present) => format!(
                "Connected [{}]",
                present.into_iter().map(seat).collect::<Vec<_>>().join(", ")
            ),
            Input::Confirmed(probe) => format!("Confirmed {}", probe.0),
            Input::Delivered(receipt) => format!("Delivered {}", receipt.0),
            Input::Notice(Notice::Muted { to, place }) => {
                format!("Muted in {place}: tell {}", to.person.name)
            }
            other => format!("{other:?}"),
        };
        take(&mut self.inputs).into_iter().map(describe).collect()
    }

    /// Does all that the client asks, and answers as an obliging server would.
    pub fn pump(&mut self) {
        loop {
            if let Some(action) = self.client.next_action() {
                self.carry_out(action);
            } else if let Some(line) = self.client.next_line(self.now) {
                let is_change = line.starts_with("MODE #") && line.contains(['+', '-']);
                if (is_change && self.confirms_modes)
                    || (["PRIVMSG ", "NOTICE "].iter().any(|verb| line.starts_with(verb))
                        && self.echoes)
                {
                    self.client.receive(&format!(":{} {line}", mask("Wheel")), self.now);
                } else if let Some(token) = line.strip_prefix("PING ")
                    && self.answers_pings
                {
                    self.client.receive(&format!(":irc.test PONG irc.test {token}"), self.now);
                } else if let Some(nick) = line.strip_prefix("USERHOST ")
                    && self.answers_pings
                {
                    let reply = format!(":irc.test 302 Wheel :{nick}=+u@{nick}.example");
                    self.client.receive(&reply, self.now);
                }
                self.wire.push((self.now, line));
            } else if let Some(action) = self.client.next_action() {
                self.carry_out(action);
            } else {
                return;
            }
        }
    }

    fn carry_out(&mut self, action: Action) {
        match action {
            Action::Send(_, input) => self.inputs.push(input),
            Action::SaveState(id, saved_state) => {
                if !self.disk_is_full {
                    self.saved_state = saved_state;
                }
                self.client.state_saved(
                    id,
                    if self.disk_is_full { Err("full".into()) } else { Ok(()) },
                    self.now,
                );
            }
            Action::CloseTable(id) => self.closed.push(id),
            Action::Disconnect(error) => {
                self.client.disconnected(&error, self.now);
                self.error = Some(error);
            }
        }
    }
}

/// What is saved for a public channel in which the bot has set no mode.
pub fn at_rest() -> Option<String> {
    Some(r#"{"modes":[],"public":true,"traces":{},"version":2}"#.into())
}

pub const NOTHING: [&str; 0] = [];
