use std::sync::Arc;

use super::channel::wedge::*;
use super::channel::*;
use crate::table::{Input, Milestone, RestoreError, SavedGame, Table};

#[test]
fn a_restart_gives_the_same_prompt_a_full_clock() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.spins("ann", CASH_450);
    channel.wait(30);
    channel.restart(&PLAYERS).shows("[THING]").shows("ann: a consonant for $450?");
    assert_eq!(channel.voiced(), PLAYERS);
    channel.wait(59).lacks("Time's up");
    channel.says("ann", "p").shows("+$450");
    assert_eq!(channel.shown.len(), 1);
}

#[test]
fn a_restart_cannot_roll_a_turning_wheel_again() {
    let spin_time = std::time::Duration::from_secs(3);
    let mut channel = Channel::playing(&[ROUND_1]).with(|s| s.spin_time = spin_time);
    channel.spins("ann", BANKRUPT).is_nothing();
    channel.restart(&PLAYERS);
    channel.wait(3).shows("ann is Bankrupt!");
}

#[test]
fn a_restart_waits_a_minute_for_stragglers_once_somebody_is_back() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.restart(&[]).shows("up to 10 minutes for ann, bob and cat");
    channel.wait(500).is_nothing();
    channel.send(Input::Seen(person("bob"))).is_nothing();
    channel.wait(59).is_nothing();
    channel.wait(1).shows("Back to the game!");
    channel.restart(&["bob"]).shows("Back to the game!");
}

#[test]
fn a_game_that_nobody_returns_to_is_abandoned_after_ten_minutes() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.restart(&[]);
    channel.wait(599).is_nothing();
    channel.wait(1).shows("it is abandoned");
    assert!(channel.is_at_rest());
}

#[test]
fn a_result_that_was_saved_but_not_said_is_said_after_the_restart() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.milestones = vec![Milestone::PersonalBest(person("ann").record.unwrap())];
    channel.queue = Some(Vec::new());
    channel.solves("ann");
    let said = channel.restart(&[]);
    said.shows("Game over: ann wins $1,000. A personal best for ann! !newgame to play again");
    assert_eq!(channel.result()[0], ("ann", 1000, true));
    channel.restart(&[]).is_nothing();
}

#[test]
fn a_new_game_need_not_wait_for_the_last_ones_receipt() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.queue = Some(Vec::new());
    channel.solves("ann");
    channel.start().shows("Welcome");
    channel.deliver();
    channel.wait(120).shows("strike 1");
}

#[test]
fn a_lobby_votes_and_a_pause_survive_a_restart() {
    let mut channel = Channel::new(format_of(&[ROUND_1]));
    channel.says("dan", "!newgame");
    channel.says("ann", "!join");
    channel.restart(&["ann"]).is(&["Waiting to play: ann. 2 seats left: type !join"]);
    channel.says("bob", "!join");
    channel.says("cat", "!join");
    channel.says("ann", "!audience");
    channel.says("op", "!pause");
    channel.restart(&PLAYERS).shows("paused until a channel operator");
    channel.says("bob", "!audience").shows("from cat too");
}

#[test]
fn nothing_unsaved_is_said_or_shown_until_the_write_succeeds() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.spins("ann", CASH_300);
    channel.disk_is_full = true;
    channel.says("ann", "t").shows("it cannot be saved just now").lacks("Three");
    channel.says("bob", "!puzzle").is(&["bob, the game is paused."]);
    assert_eq!(channel.scene.clone().unwrap().view.clone().unwrap().called, []);
    channel.wait(500).is_nothing();
    channel.disk_is_full = false;
    channel.wait(1).shows("Back to the game! Three T's, +$900.").shows("ann: !spin");
}

#[test]
fn a_restart_that_cannot_save_does_not_say_that_play_goes_on() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.disk_is_full = true;
    channel.restart(&PLAYERS).shows("it cannot be saved").lacks("Back to the game");
    channel.disk_is_full = false;
    channel.wait(1).shows("Back to the game");
}

#[test]
fn a_win_waits_for_its_write_and_nothing_can_displace_it() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.disk_is_full = true;
    channel.solves("ann").lacks("Game over");
    channel.says("op", "!stop");
    channel.says("dan", "!newgame").shows("a game is under way");
    channel.disk_is_full = false;
    channel.wait(1).shows("Game over: ann wins $1,000.");
    assert_eq!(channel.result()[0], ("ann", 1000, true));
}

#[test]
fn a_running_game_keeps_its_rules_through_a_reload_and_a_restart() {
    let mut channel = Channel::playing(&[ROUND_1]).with(|settings| {
        settings.formats.clear();
        settings.timer_scale = 10.0;
    });
    channel.restart(&PLAYERS);
    channel.says("ann", "!solve").shows("(20s)");
    channel.solves("ann").shows("ann wins $1,000");
}

#[test]
fn a_damaged_or_newer_save_is_refused() {
    let channel = Channel::playing(&[ROUND_1]);
    let saved = channel.saved.clone().unwrap();
    let restore = |saved| Table::restore(Arc::clone(&channel.settings), 1, &saved).unwrap_err();
    let edited = |from: &str, to: &str| {
        assert!(saved.state.contains(from), "{}", saved.state);
        SavedGame { state: saved.state.replace(from, to), ..saved.clone() }
    };
    assert!(matches!(restore(SavedGame { version: 99, ..saved.clone() }), RestoreError::Newer(99)));
    assert!(matches!(restore(edited("schedule", "attic")), RestoreError::Unreadable(_)));
    let off_the_table = edited(r#""main":{"seat":0"#, r#""main":{"seat":7"#);
    assert!(matches!(restore(off_the_table), RestoreError::Inconsistent));
}

#[test]
fn a_saved_format_is_not_held_to_the_limits_of_a_format_file() {
    let mut channel = Channel::playing(&[ROUND_1]);
    let saved = channel.saved.as_mut().unwrap();
    saved.setup = saved.setup.replace(r#""strikes":2"#, r#""strikes":200"#);
    let format = serde_json::from_str::<serde_json::Value>(&saved.setup).unwrap()["format"].take();
    assert!(serde_json::from_value::<crate::game::Format>(format).unwrap().check().is_err());
    channel.restart(&PLAYERS);
    channel.wait(120).shows("strike 1 of 200");
}
