//! Random play, legal and not, in both formats.

use std::collections::HashSet;

use proptest::prelude::*;

use super::channel::*;
use crate::game::{Format, Ties};

#[derive(Clone, Debug)]
enum Act {
    /// From the player who is asked, if `in_turn` and there is one.
    Type {
        who: usize,
        in_turn: bool,
        line: String,
    },
    Solve {
        who: usize,
    },
    Wait,
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let line = prop_oneof![
        12 => Just("!spin".to_owned()),
        12 => "[a-z]",
        3 => "!(buy|wildcard)( [a-z])?",
        3 => "[yn]|[bcdfghaiou]{2,4}",
        2 => "!(solve|solve jam|pass|puzzle|letters|rscores|wheel|notimer|audience|unjoin)",
        1 => "(!solve |!buy |!help |!top )?\\PC{0,20}",
    ];
    let typed = (0..3_usize, prop::bool::weighted(0.9), line);
    let act = prop_oneof![
        30 => typed.prop_map(|(who, in_turn, line)| Act::Type { who, in_turn, line }),
        3 => (0..3_usize).prop_map(|who| Act::Solve { who }),
        2 => Just(Act::Wait),
    ];
    prop::collection::vec(act, 0..300)
}

fn formats() -> impl Strategy<Value = Format> {
    let classic = |ties| {
        let mut format = Format::built_in("classic");
        format.rules.ties = ties;
        format
    };
    prop::sample::select(vec![
        classic(Ties::TossUp),
        classic(Ties::SpeedUp),
        Format::built_in("quick"),
    ])
}

fn channel(format: Format, seed: u64) -> Channel {
    let numbered = (1..13).map(|number| puzzle(&format!("QUICK BROWN FOX NO. {number}")));
    let mut puzzles: Vec<_> = numbered.collect();
    puzzles.insert(3, question_puzzle());
    Channel { seed, ..Channel::new(format).dealing(puzzles) }.started()
}

fn act(channel: &mut Channel, act: &Act) -> Said {
    let Some(view) = channel.view() else { return Said::default() };
    let asked = view.prompt.as_ref().and_then(|prompt| prompt.seat).map(|seat| seat.0);
    match *act {
        Act::Type { who, in_turn, ref line } => {
            channel.says(PLAYERS[asked.filter(|_| in_turn).unwrap_or(who)], line)
        }
        Act::Solve { who } => channel.solves(PLAYERS[asked.unwrap_or(who)]),
        Act::Wait => loop {
            let said = channel.wait_for_deadline();
            if channel.view().is_none_or(|now| now.prompt != view.prompt) {
                break said;
            }
        },
    }
}

/// The game itself, apart from the time played, which a crash may lose between moves.
fn game(channel: &Channel) -> impl PartialEq + std::fmt::Debug {
    (channel.view(), channel.results.clone(), channel.shown.clone(), channel.floor.clone())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_game_ends_in_few_lines_with_no_puzzle_twice(format in formats(), seed in 0..1000_u64, acts in acts()) {
        let mut channel = channel(format, seed);
        for each in &acts {
            let said = act(&mut channel, each);
            prop_assert!(said.0.len() <= 2, "{each:?} got {said:#?}");
        }
        channel.wait(24 * 60 * 60);
        prop_assert!(channel.is_at_rest());
        let distinct: HashSet<_> = channel.shown.iter().map(|puzzle| puzzle.text()).collect();
        prop_assert_eq!(distinct.len(), channel.shown.len());
    }

    #[test]
    fn a_restart_after_every_move_gives_the_same_game(format in formats(), seed in 0..1000_u64, acts in acts()) {
        let mut steady = channel(format.clone(), seed);
        let mut restarted = channel(format, seed);
        for each in &acts {
            act(&mut steady, each);
            act(&mut restarted, each);
            restarted.restart(&PLAYERS);
            prop_assert_eq!(game(&restarted), game(&steady));
        }
    }
}
