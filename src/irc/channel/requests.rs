//! What a channel is waiting to ask of the server or ChanServ.

use std::collections::VecDeque;

use super::context::Context;
use crate::irc::server_info::Software;
use crate::irc::wire::{Command, raw};

const MAX_REQUESTS: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Join,
    /// Leaves an empty channel, to create it again as its operator.
    Cycle,
    Names,
    Modes,
    WhoChannel,
    WhoNick(String),
    ChanServ {
        target: String,
        verb: &'static str,
    },
}

impl Request {
    pub fn command(&self, cx: &Context) -> Command {
        let name = &*cx.name;
        match self {
            Self::Join => {
                Command::JOIN(name.to_owned(), cx.network.key(name).map(str::to_owned), None)
            }
            Self::Cycle => Command::PART(name.to_owned(), None),
            Self::Names => raw("NAMES", [name]),
            Self::Modes => raw("MODE", [name]),
            Self::WhoChannel => cx.server().who(name),
            Self::WhoNick(nick) => cx.server().who(nick),
            Self::ChanServ { target, verb } => {
                Command::PRIVMSG(target.clone(), format!("{verb} {name}"))
            }
        }
    }
}

/// Invariant: bounded, and no request is in it twice.
#[derive(Debug, Default)]
pub struct Requests {
    waiting: VecDeque<Request>,
    /// The channel's last turn went to a request.
    went_last: bool,
}

impl Requests {
    pub fn push(&mut self, request: Request) {
        if !self.waiting.contains(&request) && self.waiting.len() < MAX_REQUESTS {
            self.waiting.push_back(request);
        }
    }

    /// Whether it will ask. ChanServ would not know a bot that is not logged in.
    pub fn ask_chanserv(&mut self, verb: &'static str, cx: &Context) -> bool {
        let target = cx.connection.login.service("ChanServ").filter(|_| cx.network.chanserv);
        // Ergo's ChanServ has no other command of these.
        let is_known = verb == "OP" || cx.server().software != Some(Software::Ergo);
        target
            .filter(|_| is_known)
            .map(|target| self.push(Request::ChanServ { target, verb }))
            .is_some()
    }

    /// While the channel `has_line` to send too, requests take every other turn.
    pub fn pop(&mut self, has_line: bool) -> Option<Request> {
        let request = self.waiting.pop_front_if(|_| !(has_line && self.went_last));
        self.went_last = request.is_some();
        request
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }
}
