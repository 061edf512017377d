//! The real binary against real IRC servers on loopback. `scripts/test` runs these tests.

#![cfg(test)]

mod harness;
mod support;
