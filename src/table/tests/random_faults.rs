//! Home-made formats, teams and computers, with everything going wrong around them.

use proptest::prelude::*;
use proptest::sample::select;

use super::channel::*;
use crate::game::{Format, Money, Outcome};
use crate::table::Input;

const PEOPLE: &[&str] = &["ann", "bob", "cat", "amy"];

const FORMATS: &[&str] = &[
    "rounds = [{ kind = 'tossup', prize = 5 }, { kind = 'tossup', prize = 5 }, { kind = 'bonus' }]",
    "rounds = [{ kind = 'main', wheel = 'w', bell = 'when_due' }, { kind = 'main', wheel = 'w' }]
     wheels.w = [0]
     rules.ties = 'speedup'
     final_spin.bell_after = 30
     timers.intermission = 0",
    "rounds = [{ kind = 'main', wheel = 'w' }, { kind = 'main', wheel = 'w' }, { kind = 'bonus' }]
     wheels.w = [500, 'free_spin 1', 'free_spin 2', 'wild_card 1', 'wild_card 2', 'million 1',
                 'million 2', 'mystery 1', 'jackpot', 'free_play']
     rules = { turn = 'spin_first', wild_card_after_miss = true, seats = 4 }
     bonus = { consonants = 20, vowels = 0 }",
];

#[derive(Clone, Debug)]
enum Act {
    /// From everyone, so that whoever is asked is among them.
    Chorus(String),
    Type(&'static str, &'static str),
    Solve(&'static str),
    Leave(&'static str),
    Split(&'static str),
    Restart(Vec<&'static str>),
    Disconnect,
    ToggleDisk,
    ToggleLag,
    Wait(u64),
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let who = || select(PEOPLE);
    let moderation = select(&["!pause", "!resume", "!resume", "!skip", "!remove bob"][..]);
    let personal = select(&["!resign", "!solve", "!pass", "!notimer", "!audience"][..]);
    let act = prop_oneof![
        16 => "!spin|[btpnrea]|[yn]|!buy|!wildcard".prop_map(Act::Chorus),
        3 => moderation.prop_map(|line| Act::Type("op", line)),
        3 => (who(), personal).prop_map(|(who, line)| Act::Type(who, line)),
        3 => who().prop_map(Act::Solve),
        1 => who().prop_map(Act::Leave),
        1 => who().prop_map(Act::Split),
        1 => prop::sample::subsequence(PEOPLE, 0..=4).prop_map(Act::Restart),
        1 => Just(Act::Disconnect),
        1 => Just(Act::ToggleDisk),
        1 => Just(Act::ToggleLag),
        4 => (1..130_u64).prop_map(Act::Wait),
    ];
    prop::collection::vec(act, 0..80)
}

fn perform(channel: &mut Channel, act: Act) {
    match act {
        Act::Chorus(line) => PEOPLE.iter().for_each(|who| _ = channel.says(who, &line)),
        Act::Type(who, line) => _ = channel.says(who, line),
        Act::Solve(who) => _ = channel.solves(who),
        Act::Leave(who) => _ = channel.send(Input::Left(identity(who))),
        Act::Split(who) => _ = channel.send(Input::CutOff(identity(who))),
        Act::Restart(_) if channel.is_at_rest() => {}
        Act::Restart(present) => _ = channel.restart(&present),
        Act::Disconnect => {
            channel.queue = None;
            channel.send(Input::Disconnected);
            channel.send(Input::Connected(PEOPLE.iter().map(|who| person(who)).collect()));
        }
        Act::ToggleDisk => channel.disk_is_full ^= true,
        Act::ToggleLag if channel.queue.is_some() => channel.catch_up(),
        Act::ToggleLag => channel.queue = Some(Vec::new()),
        Act::Wait(seconds) => _ = channel.wait(seconds),
    }
}

#[test]
fn a_spin_for_fun_does_not_lose_an_end_that_is_still_on_its_way() {
    let mut channel = Channel::playing(&[TOSS_UP]);
    let is_over = |channel: &Channel| {
        channel.scene.as_ref().unwrap().view.as_ref().unwrap().outcome.is_some()
    };
    perform(&mut channel, Act::ToggleLag);
    channel.says("op", "!skip").shows("Game over");
    channel.says("amy", "!spin").shows("Just for fun");
    assert!(!is_over(&channel));
    perform(&mut channel, Act::Disconnect);
    assert!(is_over(&channel));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_game_ends_frees_the_channel_and_is_paid_what_was_announced(
        format in select(FORMATS),
        start in select(&["!start alone", "!start easy"][..]),
        seed in 0..1000_u64,
        acts in acts(),
    ) {
        let format: Format = toml::from_str(format).unwrap();

        let mut channel = Channel { seed, ..Channel::new(format) };
        channel.says("ann", "!newgame teams");
        channel.says("amy", "!join ann");
        channel.says("bob", "!join");
        channel.says("ann", start).shows("Welcome");
        acts.into_iter().for_each(|act| perform(&mut channel, act));

        channel.disk_is_full = false;
        channel.catch_up();
        channel.wait(5 * 60);
        let is_paused = channel.scene.as_ref().is_some_and(|scene| scene.pause.is_some());
        channel.wait(2 * 60);
        let is_still_paused = channel.scene.as_ref().is_some_and(|scene| scene.pause.is_some());
        prop_assert!(!(is_paused && is_still_paused && channel.floor.moderated));
        channel.says("op", "!resume");
        channel.wait(24 * 60 * 60);
        prop_assert!(channel.is_at_rest());
        let view = channel.scene.as_ref().and_then(|scene| scene.view.as_ref());
        let outcome = view.and_then(|view| view.outcome.as_ref());
        let was_finished = matches!(outcome, Some(Outcome::Finished { .. }));
        let announced = match outcome {
            // Whether a game counts is another test's business.
            _ if channel.results.is_empty() && (start == "!start alone" || !was_finished) => Vec::new(),
            Some(Outcome::Abandoned) => vec![Money::ZERO],
            Some(Outcome::Finished { totals, .. }) => {
                vec![totals.iter().filter(|total| total.seat.0 < 2).map(|total| total.amount).sum()]
            }
            _ => Vec::new(),
        };
        let paid = channel.results.iter().map(|(_, end)| end.players.iter().filter(|p| p.seat.0 < 2).map(|p| p.winnings).sum());
        prop_assert_eq!(paid.collect::<Vec<Money>>(), announced);
    }
}
