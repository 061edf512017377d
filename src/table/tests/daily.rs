//! The daily puzzle, at its private table.

use super::channel::*;
use crate::game::Money;
use crate::table::records::Scoring;
use crate::table::{HostInput, Venue};

struct Try(Channel);

impl Try {
    fn begin() -> Self {
        let mut this = Self(Channel::classic());
        this.types("!daily").shows("The daily puzzle for 2026-01-31. You have 5 lives");
        this
    }

    /// Each line is played by a table restored from the save, and gets at most one line back.
    fn types(&mut self, text: &str) -> Said {
        self.0.restart(&[]).is_nothing();
        self.0.offer_daily(SEED);
        let said = self.0.says_in(Venue::Private, "ann", text);
        assert!(said.0.len() <= 1, "{said:?}");
        said
    }

    /// The wedge that the spin stops on.
    fn spin(&mut self) -> String {
        self.types("spin").0[0].split(['>', '<']).nth(1).unwrap().to_owned()
    }
}

const SEED: u64 = 1;

#[test]
fn a_move_gets_one_line_and_the_score_is_the_cash_and_the_lives_left() {
    let mut ann = Try::begin();
    let value: u64 = ann.spin().replace(['$', ','], "").parse().unwrap();
    ann.types("T.")
        .shows("Three T's")
        .shows("[THING]  _ _ _ _ _ T / _ _ T T _ _")
        .shows("!spin, !buy or !solve");
    ann.types("buy o").shows("No O. 4 lives left. [THING]");
    ann.types("!buy o").shows("O was called already.");
    ann.0.wait(100_000).is_nothing();
    ann.types("solve");
    ann.types("letters").shows("Consonants:");
    let score = 3 * value - 250 + 4 * 500;
    let result = format!(
        "ann solved today's daily with 4 lives left, and scores {}. Streak: 3 days.",
        ann.0.settings.theme.money(Money(score))
    );
    ann.types("peanut butter").shows("PEANUT BUTTER").shows(&result);
    assert_eq!(ann.0.result(), [("ann", score, true)]);
    assert_eq!(ann.0.results[0].1.scoring, Scoring::Daily { lives_left: 4 });
    for again in ["!daily", "spin"] {
        ann.types(again).shows(&result).lacks("PEANUT");
    }

    let [(channel, finish)] = &ann.0.posted[..] else { panic!("{:?}", ann.0.posted) };
    assert_eq!(channel, "#wheel");
    Channel::classic()
        .send(HostInput::DailyFinished(finish.clone()))
        .is(&[&format!("{result} !daily to try it")]);
}

#[test]
fn everybody_gets_the_same_run_of_spins_whatever_else_they_do() {
    let run = |between: &[&str]| {
        let mut ann = Try::begin();
        let spins = ["t", "p", "n", "b"].map(|letter| {
            let wedge = ann.spin();
            ann.types(letter);
            between.iter().for_each(|line| _ = ann.types(line));
            wedge
        });
        spins.to_vec()
    };
    let spins = run(&[]);
    assert_eq!(spins, run(&["buy e", "buy a", "!puzzle", "hello"]));
    assert!(spins.iter().any(|wedge| *wedge != spins[0]), "{spins:?}");
}

#[test]
fn a_miss_a_bankrupt_and_a_wrong_solve_each_cost_a_life() {
    let mut ann = Try::begin();
    ann.types("spin z").shows("No Z. 4 lives left.");
    ann.types("solve walnut batter").shows("that's not it. 3 lives left.");
    ann.types("pass").shows("right now you can");
    ann.types("walnut batter").shows("type !solve in front");
    ann.types("solve a");
    ann.types("solve b").shows("One life left.");
    ann.types("solve c")
        .shows("That was your last life.")
        .shows("got the better of ann")
        .lacks("PEANUT")
        .lacks("P E A");
    assert_eq!(ann.0.result(), [("ann", 0, false)]);
    ann.types("solve peanut butter").shows("got the better of ann");

    let bankrupt = (0..100).find_map(|seed| {
        let mut channel = Channel::classic();
        channel.offer_daily(seed);
        channel.says_in(Venue::Private, "ann", "!daily");
        Some(channel.says_in(Venue::Private, "ann", "spin")).filter(|said| said.has(">BANKRUPT<"))
    });
    bankrupt.unwrap().shows("4 lives left.");
}

#[test]
fn a_channels_table_says_what_it_cannot_pass_on() {
    let mut channel = Channel::classic();
    channel.says("relay/maria", "!daily").shows("which a bridge cannot carry");
    channel.says("dan/Guest12", "!daily").shows("a nick of your own");
    for line in ["spin", "t"] {
        channel.says_in(Venue::Private, "dan", line).shows("!daily starts today's");
    }
}
