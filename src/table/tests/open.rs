//! Open puzzles, which anybody in the channel may answer.

use std::time::Duration;

use super::channel::*;
use crate::game::{Money, Puzzle};
use crate::table::records::{Action, Entry, Scoring};
use crate::table::{Input, OpenScene, SceneKind};
use crate::text::BoardShape;

fn scene(channel: &Channel) -> OpenScene {
    let SceneKind::Open(open) = &channel.scene.as_ref().unwrap().kind else { panic!() };
    open.clone()
}

fn blanks(said: &Said) -> u64 {
    said.0.last().unwrap().matches('_').count() as u64
}

#[test]
fn the_first_to_type_the_answer_wins_the_value_of_each_hidden_letter() {
    let mut channel = Channel::classic();
    let start = channel.says("dan", "!open");
    start.shows("Open puzzle, for anyone").shows("[THING]");
    let value = scene(&channel).letter_value.0;
    assert!(
        value >= 300
            && channel.floor.open_puzzle
            && !channel.floor.moderated
            && channel.floor.voiced.is_empty()
    );
    channel.wait(19).is_nothing();
    let hidden = blanks(&channel.wait(1));
    assert_eq!((blanks(&start), hidden), (11, 8));
    let amount = channel.settings.theme.money(Money(value * hidden));
    channel
        .says("eve", "Peanut butter!")
        .is(&[&format!("eve solves it: PEANUT BUTTER for {amount}! !open for another")]);
    channel.says("dan", "peanut butter").is_nothing();
    assert_eq!(channel.result(), [("eve", value * hidden, true)]);
    assert!(channel.is_at_rest());
    assert_eq!(scene(&channel).winner.as_deref(), Some("eve"));
}

#[test]
fn a_puzzle_takes_at_most_eight_lines_and_highlights_nobody_who_does_not_win() {
    let mut channel = Channel::classic().with(|settings| settings.board = BoardShape::Grid);
    let mut lines = channel.says("dan", "!open").0;
    for _ in 0..5 {
        for line in
            ["hello all", "walnut batter", "!solve jam", "!solve", "!weather", "peanut buttr"]
        {
            lines.extend(channel.says("dan", line).0);
            assert!(!channel.wire.concat().contains("dan"));
        }
        lines.extend(channel.wait(20).0);
    }
    assert_eq!(lines.len(), 8, "{lines:#?}");
    assert_eq!(lines[2], "That's close, dan.");
    assert!(lines[6].ends_with("last chance") && lines[7].contains("It was PEANUT BUTTER."));

    let steps = channel.history.iter().flat_map(|history| &history.entries);
    let guesses = steps.filter_map(|entry| match entry {
        Entry::Step(step) if step.action == Action::Guess => step.detail.as_deref(),
        _ => None,
    });
    assert_eq!(guesses.collect::<Vec<_>>(), ["jam"; 5]);
}

#[test]
fn a_series_counts_runs_and_ends_with_its_standings() {
    let mut channel = Channel::classic();
    channel.says("dan", "!open 4").shows("Open puzzle 1 of 4");
    channel.solves("ann").lacks("in a row");
    channel.wait(8).shows("Open puzzle 2 of 4");
    channel.restart(&[]).shows("Open puzzle 2 of 4").shows("[THING]");
    channel.says("ann", "Wheel: peanut butter").shows("That's 2 in a row!");
    channel.wait(8);
    channel.solves("bob").lacks("in a row");
    channel.wait(8);
    channel.solves("bob").shows("Standings: ").shows("!open for another");
    assert_eq!(scene(&channel).standings.iter().map(|row| row.solves).collect::<Vec<_>>(), [2, 2]);
    channel.restart(&[]);
    channel.says("dan", "!open");
    channel.solves("bob").shows("That's 3 in a row!").lacks("Standings");
    let runs = channel.results.iter().map(|(_, ending)| ending.scoring);
    assert!(runs.eq([1, 2, 1, 2, 3].map(|run| Scoring::Open { run })));
}

#[test]
fn a_series_ends_early_when_nobody_is_trying() {
    let mut channel = Channel::classic();
    channel.says("dan", "!open 10");
    channel.says("dan", "walnut batter");
    channel.wait(108).shows("Nobody wins this one").shows("Open puzzle 2 of 10");
    channel.says("dan", "so anyway, how was the weekend?");
    channel.wait(100).shows("Nobody is guessing, so the series ends here.");
    assert_eq!(channel.table.deadline(), None);
}

#[test]
fn it_takes_a_category_and_a_count_and_shares_the_table_with_nothing() {
    let food = Puzzle::new("Food & Drink", "TEA", None).unwrap();
    let mut channel = Channel::classic().dealing([puzzle("HAT"), food]);
    channel.says("dan", "!open 11").shows("a series has 1 to 10 puzzles");
    channel.says("dan", "!open sport").shows("no such category");
    channel.says("dan", "!open food 2").shows("1 of 2").shows("[FOOD & DRINK]");
    channel.says("dan", "!open").shows("just type the answer");
    channel.says("dan", "!puzzle").shows("[FOOD & DRINK]");
    channel.says("ann", "!newgame").shows("!next holds you a seat");
    channel.says("ann", "!next");
    channel.says("dan", "!stop").shows("for channel operators");
    channel.says("op", "!skip").shows("It was TEA.");
    channel.says("op", "!stop").shows("The open puzzles are stopped.").shows("ann wants to play");
    channel.says("dan", "!open").shows("a lobby is open");
}

#[test]
fn an_answer_is_saved_before_it_is_said_and_beats_a_stalled_link() {
    let mut channel = Channel::classic();
    channel.says("dan", "!open");
    channel.wait(80).shows("last chance");
    channel.queue = Some(Vec::new());
    channel.wait(60).is_nothing();
    channel.disk_is_full = true;
    channel.solves("ann").lacks("solves it");
    channel.disk_is_full = false;
    channel.wait(1).shows("ann solves it");
    channel.restart(&[]).shows("ann solves it");
    channel.restart(&[]).is_nothing();
    assert_eq!(channel.results.len(), 1);
}

#[test]
fn one_starts_by_itself_only_while_people_talk_and_nothing_else_is_on() {
    let mut channel = Channel::classic().with(|s| s.open_every = Some(Duration::from_secs(1000)));
    channel.wait(5000).is_nothing();
    channel.says("dan", "morning").is_nothing();
    channel.wait(60).shows("Open puzzle");
    channel.solves("dan");
    channel.wait(600);
    channel.says("dan", "still here");
    channel.wait(299).is_nothing();
    channel.wait(201).shows("Open puzzle");
    channel.says("op", "!stop");

    channel.wait(800);
    channel.says("ann", "!newgame");
    channel.says("dan", "not me");
    channel.wait(599).is_nothing();
    channel.send(Input::Disconnected);
    assert_eq!(channel.table.deadline(), None);
}
