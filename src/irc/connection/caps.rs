//! Agrees on capabilities, at registration and whenever the server's offer changes.

use std::collections::BTreeSet;
use std::time::Instant;

use super::{Login, UrgentQueue};
use crate::irc::server_info::{Cap, ServerInfo};
use crate::irc::wire::raw;

#[derive(Debug, Default)]
pub struct Negotiation {
    /// What is on offer and not yet asked for.
    wanted: BTreeSet<Cap>,
    step: Step,
}

#[derive(Debug, Default, PartialEq, Eq)]
enum Step {
    #[default]
    Asking,
    Agreed,
    Ended,
}

impl Negotiation {
    /// `params` are those of a CAP message, after the nick.
    pub fn receive(
        &mut self,
        params: &[&str],
        server: &mut ServerInfo,
        account: &mut Login,
        urgent: &mut UrgentQueue,
        now: Instant,
    ) {
        let [subcommand, continued @ .., list] = params else { return };
        let caps = list.split(' ').filter_map(|entry| {
            let (name, value) = entry.split_once('=').unwrap_or((entry, ""));
            Some((name.parse().ok()?, value))
        });
        server.is_bouncer |= list.split(' ').any(|name| name == "soju.im/bouncer-networks");
        match *subcommand {
            "LS" | "NEW" => {
                for (cap, value) in caps {
                    if cap != Cap::Sasl || account.offered(value, server) {
                        self.wanted.insert(cap);
                    }
                }
                if continued.is_empty() {
                    self.request(urgent);
                }
            }
            "ACK" => {
                for (cap, ..) in caps {
                    server.caps.insert(cap);
                    if cap == Cap::Sasl {
                        account.start_sasl(now);
                    }
                }
                self.agree();
            }
            "NAK" => self.agree(),
            "DEL" => caps.for_each(|(cap, ..)| _ = server.caps.remove(&cap)),
            _ => {}
        }
    }

    /// Lets registration go on, if all has been agreed.
    pub fn finish(&mut self, urgent: &mut UrgentQueue) {
        if self.step == Step::Agreed {
            self.step = Step::Ended;
            urgent.push(raw("CAP", ["END"]));
        }
    }

    fn request(&mut self, urgent: &mut UrgentQueue) {
        let names: Vec<String> =
            std::mem::take(&mut self.wanted).iter().map(Cap::to_string).collect();
        if names.is_empty() {
            self.agree();
        } else {
            urgent.push(raw("CAP", ["REQ", &names.join(" ")]));
        }
    }

    fn agree(&mut self) {
        if self.step == Step::Asking {
            self.step = Step::Agreed;
        }
    }
}
