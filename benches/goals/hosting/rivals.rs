//! What the bot is compared with.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::wire::Wire;
use crate::support::process::{Process, running_as_root};
use crate::support::{Client, Server};

/// A client that answers `!ping` in a channel of its own.
#[derive(Clone, Copy)]
pub struct Rival {
    pub nick: &'static str,
    pub channel: &'static str,
}

pub const INSTANT: Rival = Rival { nick: "Instant", channel: "#instant" };
pub const ECHOED: Rival = Rival { nick: "Echoed", channel: "#echoed" };
pub const LIMNORIA: Rival = Rival { nick: "Limnoria", channel: "#limnoria" };
pub const NO_LIMNORIA: &str = "Limnoria is not installed: no supybot on PATH";

/// It does no work, so its round trip is the share of the server and of the benchmark in any other.
pub fn instant_client(server: &Server) -> Wire {
    answer_at_once(server, INSTANT)
}

/// The same, but the server has the further work for it that it has for the bot.
pub fn echoed_client(server: &Server) -> Wire {
    let wire = answer_at_once(server, ECHOED);
    wire.send("CAP REQ :account-tag echo-message server-time");
    wire
}

fn answer_at_once(server: &Server, Rival { nick, channel }: Rival) -> Wire {
    Wire::enter(server, nick, &[channel.into()], move |line, wire| {
        if line.ends_with(":!ping") {
            wire.say(channel, "pong");
        }
    })
}

/// With only its six core plugins, and with its throttle and flood protection off.
pub struct Limnoria {
    pub process: Process,
    pub version: String,
    _folder: TempDir,
}

impl Limnoria {
    /// `None` if it is not installed.
    pub fn start(server: &Server) -> Option<Self> {
        let version = Command::new("supybot").arg("--version").output().ok()?.stdout;
        let version = String::from_utf8_lossy(&version).split(" running").next()?.trim().to_owned();
        let (Rival { nick, channel }, port) = (LIMNORIA, server.port());
        let config = format!(
            "supybot.nick: {nick}\n\
             supybot.plugins: Admin Channel Config Misc Owner User\n\
             supybot.plugins.Admin: True\n\
             supybot.plugins.Channel: True\n\
             supybot.plugins.Config: True\n\
             supybot.plugins.Misc: True\n\
             supybot.plugins.User: True\n\
             supybot.networks: test\n\
             supybot.networks.test.servers: 127.0.0.1:{port}\n\
             supybot.networks.test.ssl: False\n\
             supybot.networks.test.channels: {channel}\n\
             supybot.reply.whenAddressedBy.chars: !\n\
             supybot.protocols.irc.throttleTime: 0.0\n\
             supybot.abuse.flood.command: False\n\
             supybot.log.level: WARNING\n\
             supybot.log.stdout.level: WARNING\n"
        );
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("bot.conf"), config).unwrap();
        let mut command = Command::new("supybot");
        command.args(running_as_root().then_some("--allow-root")).arg("bot.conf");
        let process = Process::spawn(command.current_dir(&folder), &folder.path().join("log"));
        Client::connect(server, "lookout").wait_for_operator(channel, nick);
        Some(Self { process, version, _folder: folder })
    }
}
