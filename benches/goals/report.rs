//! Prints figures as they are taken, and says which goals they meet.

use std::fmt::Display;
use std::process::ExitCode;

#[derive(Default)]
pub struct Report {
    met: usize,
    missed: Vec<String>,
    unmeasured: usize,
}

impl Report {
    pub fn figure(&self, name: &str, value: impl Display) {
        println!("  {:<8}{name:<54}{value}", "");
    }

    pub fn at_most(&mut self, name: &str, value: f64, limit: f64) {
        self.goal(name, format!("{value:.2}, at most {limit:.2}"), value <= limit);
    }

    pub fn at_least(&mut self, name: &str, value: f64, limit: f64) {
        self.goal(name, format!("{value:.2}, at least {limit:.2}"), value >= limit);
    }

    pub fn goal(&mut self, name: &str, value: impl Display, is_met: bool) {
        println!("  {:<8}{name:<54}{value}", if is_met { "met" } else { "MISSED" });
        if is_met {
            self.met += 1;
        } else {
            self.missed.push(format!("{name}: {value}"));
        }
    }

    pub fn cannot_measure(&mut self, name: &str, reason: &str) {
        println!("  {:<8}{name:<54}{reason}", "unknown");
        self.unmeasured += 1;
    }

    pub fn conclude(self) -> ExitCode {
        let Self { met, missed, unmeasured } = self;
        println!("\nGoals: {met} met, {} missed, {unmeasured} not measured", missed.len());
        for goal in &missed {
            println!("  MISSED  {goal}");
        }
        if missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
