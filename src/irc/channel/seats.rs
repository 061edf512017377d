//! Keeps a table told of where its seated people are.

use crate::irc::trace::Trace;
use crate::irc::wire::CaseMapping;
use crate::table::{Identity, Input, Person};

use super::roster::Roster;

#[derive(Debug, Default)]
pub struct Seats(Vec<Seat>);

#[derive(Debug)]
struct Seat {
    identity: Identity,
    /// What the table last heard; `None` for someone who is away.
    told: Option<Person>,
    cut_off: bool,
}

impl Seats {
    pub fn set(&mut self, seated: &[Identity], case: CaseMapping) {
        self.0.retain(|seat| seated.contains(&seat.identity));
        for identity in seated {
            if !self.0.iter().any(|seat| &seat.identity == identity) {
                let told = Some(Trace::of(identity).person(identity.clone(), case));
                self.0.push(Seat { identity: identity.clone(), told, cut_off: false });
            }
        }
    }

    /// Their going is a netsplit's doing.
    pub fn cut_off(&mut self, identity: &Identity) {
        self.0
            .iter_mut()
            .filter(|seat| &seat.identity == identity)
            .for_each(|seat| seat.cut_off = true);
    }

    /// What has changed since this was last asked.
    pub fn news(&mut self, roster: &Roster, case: CaseMapping) -> Vec<Input> {
        let news = self.0.iter_mut().filter_map(|seat| {
            let identity = seat.identity.clone();
            let person =
                roster.holder(&identity).map(|member| member.trace.person(identity.clone(), case));
            let cut_off = std::mem::take(&mut seat.cut_off);
            if person == seat.told {
                return None;
            }
            seat.told.clone_from(&person);
            Some(match person {
                Some(person) => Input::Seen(person),
                None if cut_off => Input::CutOff(identity),
                None => Input::Left(identity),
            })
        });
        news.collect()
    }

    pub fn present(&self) -> Vec<Person> {
        self.0.iter().filter_map(|seat| seat.told.clone()).collect()
    }
}
