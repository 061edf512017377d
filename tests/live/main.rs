//! The real binary against real IRC servers on loopback. `scripts/test` runs these tests.

#![cfg(test)]

mod crashes;
mod games;
mod harness;
mod hostile;
mod install;
mod opponents;
mod running;
mod support;
mod web;
