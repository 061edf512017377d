//! What a channel is waiting to ask of the server or ChanServ.

use std::collections::VecDeque;

use super::context::Context;
use crate::irc::wire::{Command, raw};

const MAX_REQUESTS: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Join,
    /// Leaves an empty channel, to create it again as its operator.
    Cycle,
    Modes,
    WhoChannel,
    WhoNick(String),
    ChanServ(&'static str),
}

impl Request {
    pub fn command(&self, cx: &Context) -> Command {
        let name = &*cx.name;
        match self {
            Self::Join => {
                Command::JOIN(name.to_owned(), cx.network.key(name).map(str::to_owned), None)
            }
            Self::Cycle => Command::PART(name.to_owned(), None),
            Self::Modes => raw("MODE", [name]),
            Self::WhoChannel => cx.server().who(name),
            Self::WhoNick(nick) => cx.server().who(nick),
            Self::ChanServ(verb) => Command::PRIVMSG("ChanServ".into(), format!("{verb} {name}")),
        }
    }
}

/// Invariant: bounded, and no request is in it twice.
#[derive(Debug, Default)]
pub struct Requests(VecDeque<Request>);

impl Requests {
    pub fn push(&mut self, request: Request) {
        if !self.0.contains(&request) && self.0.len() < MAX_REQUESTS {
            self.0.push_back(request);
        }
    }

    /// Whether it will ask. ChanServ would not know a bot that is not logged in.
    pub fn ask_chanserv(&mut self, verb: &'static str, cx: &Context) -> bool {
        let may_ask = cx.network.chanserv && cx.connection.is_logged_in();
        if may_ask {
            self.push(Request::ChanServ(verb));
        }
        may_ask
    }

    pub fn pop(&mut self) -> Option<Request> {
        self.0.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
