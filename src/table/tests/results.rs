//! Which games count, and what their history holds.

use super::channel::wedge::*;
use super::channel::*;
use crate::game::{Format, Money};
use crate::table::Input;
use crate::table::records::{Entry, Player, PuzzleOutcome, Scoring};

fn with_bob(start: &str) -> Channel {
    let mut channel = Channel::new(format_of(&[ROUND_1, ROUND_1]));
    channel.says("ann", "!newgame");
    channel.says("bob", "!join");
    channel.says("ann", start);
    channel
}

fn scoring(mut channel: Channel) -> Option<Scoring> {
    channel.play_out();
    channel.results.pop().map(|(_, ending)| ending.scoring)
}

#[test]
fn an_opponent_must_have_stayed_past_the_first_puzzle() {
    let mut resigned = with_bob("!start alone");
    resigned.says("bob", "!resign");
    assert_eq!(scoring(resigned), None);

    let mut left = with_bob("!start");
    left.send(Input::Left(identity("bob")));
    left.wins("ann");
    left.wait(30);
    left.says("op", "!skip");
    assert_eq!(scoring(left), Some(Scoring::AgainstComputers));

    let mut stayed = with_bob("!start alone");
    stayed.wins("ann");
    stayed.says("bob", "!resign");
    stayed.restart(&PLAYERS);
    assert_eq!(scoring(stayed), Some(Scoring::AgainstPeople));
}

#[test]
fn resigning_against_computers_is_a_loss() {
    let mut channel = with_bob("!start");
    channel.says("ann", "!resign").lacks("loss");
    channel.says("bob", "!resign").shows("bob resigns. That counts as a loss. Game over");
    assert_eq!(channel.result(), [("ann", 0, false), ("bob", 0, false)]);

    let mut stopped = with_bob("!start");
    stopped.says("ann", "!resign");
    stopped.says("op", "!stop").lacks("loss");
    assert!(stopped.results.is_empty());
}

#[test]
fn a_solver_with_no_money_still_wins_a_quick_game() {
    let mut channel = Channel::new(Format::built_in("quick")).started();
    channel.calls("ann", 16, "t");
    channel.solves("ann").shows("Game over: ann wins");
    assert_eq!(channel.result(), [("ann", 0, true), ("bob", 0, false), ("cat", 0, false)]);
}

#[test]
fn the_history_has_each_move_once_across_a_restart_and_no_chat() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.calls("ann", CASH_300, "t");
    channel.says("bob", "good luck");
    channel.says("ann", "!buy e");
    channel.restart(&PLAYERS);
    channel.says("ann", "!solve walnut batter");
    channel.wait(120);
    channel.says("cat", "!solve");
    channel.says("cat", "Peanut butter");
    let entries: Vec<_> = channel.history.iter().flat_map(|history| &history.entries).collect();
    let steps = entries.iter().filter_map(|entry| {
        let Entry::Step(step) = entry else { return None };
        let name =
            if let Some(Player::Recorded(record)) = &step.player { &record.name } else { "-" };
        let detail = step.detail.as_deref().unwrap_or_default();
        Some(format!("{} {name} {} {detail}", step.number, <&str>::from(step.action)))
    });
    assert_eq!(
        steps.collect::<Vec<_>>(),
        [
            "1 - puzzle Thing",
            "2 ann spin 300",
            "3 ann call T 3",
            "4 ann buy E 2",
            "5 ann guess walnut batter",
            "6 bob timeout ",
            "7 cat buzz ",
            "8 cat solve Peanut butter",
        ]
    );
    let [Entry::Began(_), .., Entry::Puzzle(puzzle), Entry::Ended(_)] = entries[..] else {
        panic!("{entries:#?}")
    };
    let by = Player::from(&person("cat"));
    assert_eq!(puzzle.outcome, PuzzleOutcome::Solved { by, winnings: Money(1000) });
    assert_eq!((puzzle.round, puzzle.hidden_percent), (1, 58));
}
