use super::channel::wedge::*;
use super::channel::*;
use crate::table::{Asker, Floor, Input, Notice, Venue};

#[test]
fn audience_from_every_remaining_human_lifts_moderation() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1]);
    channel.says("ann", "!audience");
    channel.says("bob", "!audience").shows("from cat too");
    assert!(channel.floor.moderated);
    channel.says("cat", "!resign").shows("The audience may talk");
    channel.wins("ann");
    assert!(!channel.floor.moderated && channel.floor.game_running);
}

#[test]
fn a_pause_stops_play_and_a_long_one_lets_everyone_speak() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.calls("ann", CASH_300, "t");
    channel.wait(50);
    channel.says("op", "!pause").shows("The game is paused");
    channel.solves("ann").is(&["ann, the game is paused."]);
    channel.wait(119).is_nothing();
    assert!(channel.floor.moderated);
    channel.wait(1);
    assert!(!channel.floor.moderated);
    channel.says("op", "!resume").is(&[
        "[THING]  _ _ _ _ _ T / _ _ T T _ _",
        concat!(
            "Back to the game! Totals: ann $0, bob $0, cat $0. This round: ann $900, bob $0, cat $0. ",
            "One puzzle, top value $2,500. ann: !spin, !buy or !solve"
        ),
    ]);
    assert!(channel.floor.moderated);
    channel.wait(59).lacks("Time's up");
}

#[test]
fn running_a_game_is_for_moderators_and_reloading_for_admins() {
    for command in ["!stop", "!pause", "!resume", "!skip", "!remove bob"] {
        Channel::playing(&[ROUND_1])
            .says("ann", command)
            .is(&["ann, that is for channel operators."]);
    }
    let mut channel = Channel::playing(&[ROUND_1]);

    channel.says_in(Venue::Private, "root", "reload");
    assert!(channel.log.contains(&"Reload is for the host".into()));
    channel.says_in(Venue::Private, "root", "!stop").shows("name the channel");
}

#[test]
fn a_moderator_can_skip_remove_and_stop() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1, ROUND_1]);
    channel.wins("ann");
    channel.says("op", "!skip").shows("Puzzle skipped. It was PEANUT BUTTER.");
    channel.wait(3).shows("Round 3");
    channel.says("op", "!remove dan").shows("nobody of that name");
    channel.says("op", "!remove CAT").shows("cat is removed").shows("ann: !spin");
    channel.says("op", "!stop").shows("Game over: it is stopped, and nobody is paid.");
    assert_eq!((&channel.floor, channel.table.deadline()), (&Floor::default(), None));
    assert!(channel.results.is_empty());
}

#[test]
fn a_netsplit_pauses_until_the_players_are_back() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.send(Input::CutOff(identity("ann"))).shows("paused for up to 5 minutes");
    channel.send(Input::CutOff(identity("bob"))).is_nothing();
    channel.wait(200).is_nothing();
    channel.send(Input::Seen(person("ann"))).is_nothing();
    channel.send(Input::Seen(person("bob"))).shows("Back to the game!").shows("ann: !spin");
}

#[test]
fn a_netsplit_pauses_for_five_minutes_at_most() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.send(Input::CutOff(identity("ann")));
    channel.wait(299).is_nothing();
    channel.wait(1).shows("Back to the game!");
    channel.wait(120).shows("strike 1 of 2 for ann");
}

#[test]
fn a_game_stands_still_while_the_bot_is_away_and_repeats_what_was_lost() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.spins("ann", CASH_300);
    channel.queue = Some(Vec::new());
    channel.says("ann", "t");
    channel.send(Input::Disconnected).is_nothing();
    assert!(channel.scene.as_ref().unwrap().pause.is_some());
    channel.wait(3000).is_nothing();
    channel.queue = None;
    let back = channel.send(Input::Connected(PLAYERS.map(person).into()));
    back.shows("Back to the game! Three T's, +$900.").shows("ann: !spin");
    assert!(channel.floor.moderated);
}

#[test]
fn a_muted_table_can_still_say_why_in_private() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.send(Input::Disconnected);
    let to = Asker { person: person("op"), venue: Venue::Private };
    let notice = Notice::Muted { to, place: "#wheel".into() };
    channel.send(Input::Notice(notice)).shows("I cannot speak in #wheel");
}

#[test]
fn a_game_says_once_that_it_is_unmoderated() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.send(Input::Notice(Notice::Unmoderated)).shows("this game is unmoderated");
    channel.send(Input::Notice(Notice::Unmoderated)).is_nothing();
}

#[test]
fn a_pause_stops_naming_somebody_who_is_back() {
    let mut channel = Channel::playing(&[ROUND_1]);
    for who in ["bob", "cat"] {
        channel.send(Input::CutOff(identity(who)));
    }
    channel.send(Input::Seen(person("bob")));
    let pause = channel.scene.unwrap().pause.clone().unwrap().to_string();
    assert!(pause.contains("cat") && !pause.contains("bob"), "{pause}");
}
