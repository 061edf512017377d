//! The real binary against real IRC servers on loopback. `scripts/test` runs these tests.

#![cfg(test)]

mod crashes;
mod crowd;
mod disruptions;
mod games;
mod harness;
mod hostile;
mod install;
mod links;
mod logins;
mod modes;
mod networks;
mod operating;
mod opponents;
mod replies;
mod running;
mod spanish;
mod support;
mod web;
