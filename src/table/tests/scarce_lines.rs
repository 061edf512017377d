//! Saying less where the server allows few lines, or the operator wants few.

use super::channel::wedge::*;
use super::channel::*;
use crate::table::{Input, Lines, Load};

fn few(rounds: &[&str]) -> Channel {
    Channel::new(format_of(rounds)).with(|settings| settings.lines = Lines::Few)
}

#[test]
fn a_move_gets_one_line_of_news_board_and_prompt() {
    let mut channel = few(&[ROUND_1]).started();
    channel.spins("ann", CASH_300).is(&[">$300<  ann: a consonant for $300?"]);
    channel.says("ann", "t").is(&[
        "Three T's, +$900. [THING]  _ _ _ _ _ T / _ _ T T _ _  ann: you have $900 this round. !spin, !buy or !solve",
    ]);
    assert_eq!(channel.solves("ann").shows("ann solves it").shows("Game over").0.len(), 1);
}

#[test]
fn a_computers_run_of_moves_gets_one_line() {
    let mut channel = few(&[ROUND_1]).dealing([puzzle("THE NORTHERN STARS SHINE")]);
    channel.says("ann", "!newgame 2");
    channel.says("ann", "!start hard");
    channel.says("ann", "!pass").shows("Chip (CPU) is thinking");
    let run = std::iter::repeat_with(|| channel.wait_for_deadline())
        .find(|said| !said.0.is_empty())
        .unwrap();
    assert!(run.0.len() == 1 && run.0[0].matches("Chip (CPU) spins").count() > 1, "{run:?}");
}

#[test]
fn a_toss_up_fills_as_fast_in_four_steps() {
    let mut channel = few(&[TOSS_UP]).started();
    let said = channel.wait(45);
    let blanks: Vec<_> = said.0.iter().map(|line| line.matches('_').count()).collect();
    assert_eq!(blanks, [9, 6, 3]);
    channel.wait(15).lacks("Nobody wins");
    channel.wait(5).shows("Nobody wins");
}

#[test]
fn beside_another_game_a_toss_up_is_never_silent_for_over_ten_seconds() {
    let mut channel = Channel::new(format_of(&[TOSS_UP]));
    channel.send(Input::Load(Load::Heavy));
    channel.start();
    let blanks: Vec<_> = channel.wait(30).0.iter().map(|line| line.matches('_').count()).collect();
    assert_eq!(blanks, [10, 8, 6]);
}

#[test]
fn a_game_waits_for_room_and_says_so() {
    let mut channel = Channel::classic();
    channel.send(Input::Load(Load::Full));
    channel.says("dan", "!open").shows("too busy");
    channel.says("ann", "!newgame").shows("it may have to wait");
    channel.says("ann", "!start").shows("It starts as soon as one ends.");
    channel.says("bob", "!join").shows("One seat left");
    channel.says("cat", "!join").shows("It starts as soon as one ends.");
    channel.wait(3000).is_nothing();
    channel.send(Input::Load(Load::Heavy)).shows("Welcome ann, bob and cat!");
}

#[test]
fn a_late_warning_gives_the_true_time_or_is_not_sent() {
    for (late, warning) in [(107, &["13s left before a strike, ann!"][..]), (121, &[])] {
        let mut channel = Channel::playing(&[ROUND_1]);
        channel.now += std::time::Duration::from_secs(late);
        channel.send(crate::table::HostInput::Tick).is(warning);
    }
}
