//! The web board of a bot on a real server, read over HTTP and watched in Chromium.

mod browser;
mod invitation;
mod modes;
mod moves;
mod night;
mod page;
mod pauses;
mod phone;
mod playing;
mod privacy;
mod proxy;
mod records;
mod serving;
mod watching;

use crate::support::http::Site;
use crate::support::port::Port;
use crate::support::wait::wait_until;
use crate::support::{BOT, Bot, Client, Message, Server, Setup, Throttle};

const PAGE: &str = "/test/%23wheel";
const GAME: &str = "/api/games/test/%23wheel";
const EVENTS: &str = "/api/games/test/%23wheel/events";

struct Fixture {
    bot: Bot,
    server: Server,
    site: Site,
}

impl Fixture {
    /// `web` has further keys of `[web]`. Returns once `#wheel` is listed.
    fn open(web: &str, adjust: impl FnOnce(Setup) -> Setup) -> Self {
        let (server, site) = (Server::ngircd(Throttle::Off), Site(Port::free()));
        let web = format!("[web]\nlisten = '127.0.0.1:{}'\n{web}", site.0.number);
        let bot = adjust(Setup::new(&server, &["#wheel"]).top(&web)).start_as_operator(&server);
        wait_until("the channel to be listed", || site.get(GAME).status == 200);
        Self { bot, server, site }
    }

    /// Restarts the bot once somebody else has opened `#wheel`, and so may set its modes.
    fn return_to_a_channel_of(&mut self, nick: &str) -> Client {
        self.bot.kill();
        let mut owner = Client::connect(&self.server, nick);
        let bot_is_gone =
            |reply: Vec<Message>| reply.iter().all(|line| !line.param(1).contains(BOT));
        wait_until("the channel to close", || {
            bot_is_gone(owner.query(&format!("ISON {BOT}"), "303"))
        });
        owner.join("#wheel");
        self.bot.restart();
        owner.wait_for("the bot", |message| message.command == "JOIN" && message.from == BOT);
        wait_until("the channel to be listed", || self.site.get(GAME).status == 200);
        owner
    }
}
