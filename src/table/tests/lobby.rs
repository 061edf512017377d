use std::time::Duration;

use super::channel::*;
use crate::table::{Asker, Floor, Input, Rank, RecordKind, TypedLine, Venue};

#[test]
fn the_third_player_starts_the_game() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame").is(&[
        "ann wants to play classic! Two seats left: type !join (or !start to play the computer now)",
    ]);
    channel.says("bob", "!JOIN").is(&["bob is in. One seat left: type !join"]);
    assert!(!channel.floor.moderated);
    channel.says("cat", "!join").is(&[
        "Welcome ann, bob and cat! Toss-up for $1,000: type !solve to buzz in",
        "[THING]  _ _ _ _ _ _ / _ _ _ _ _ _",
    ]);
    assert!(channel.floor.moderated);
    assert_eq!(channel.voiced(), PLAYERS);
    channel.says("dan", "!join").shows("a game is under way");
    channel.says("eve", "!newgame").shows("a game is under way");
}

#[test]
fn nobody_sits_twice() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame");
    channel.says("ann", "!join").shows("you have a seat already");
    channel.says("ann/anna", "!join").shows("you have a seat already");
    channel.says("bob", "!newgame").shows("a lobby is open already");

    let mut join_as_one_account = |who| {
        let mut from = person(who);
        from.record = person("bob").record.map(|mut record| {
            record.kind = RecordKind::Verified;
            record
        });
        channel.send(Input::Line(TypedLine {
            asker: Asker { person: from, venue: Venue::Channel },
            to: crate::text::Addressee::Nobody,
            rank: Rank::Anyone,
            text: "!join".into(),
        }))
    };
    join_as_one_account("bob").shows("bob is in");
    join_as_one_account("bobs_phone").shows("you have a seat already");
}

#[test]
fn leaving_frees_a_seat_and_the_last_to_leave_closes_the_lobby() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame");
    channel.says("bob", "!join");
    channel.says("cat", "!unjoin").shows("you have no seat");
    channel.says("ann", "!unjoin").is(&["ann is out. Two seats left: type !join"]);
    channel.says("cat", "!join").shows("One seat left");
    channel.send(Input::Left(identity("bob"))).shows("bob is out");
    channel.send(Input::CutOff(identity("cat"))).shows("The lobby is closed");
    assert_eq!((&channel.floor, &channel.saved), (&Floor::default(), &None));
}

#[test]
fn seats_close_up_in_order_of_arrival() {
    let mut channel = Channel::classic();
    channel.says("dan", "!newgame");
    channel.says("ann", "!join");
    channel.says("dan", "!unjoin");
    channel.says("bob", "!join");
    channel.says("cat", "!join").shows("Welcome ann, bob and cat!");
    channel.says("ann", "!unjoin").shows("the game has begun");
}

#[test]
fn a_lobby_closes_after_ten_minutes() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame");
    channel.wait(300).is_nothing();
    channel.says("bob", "!join");
    channel.wait(299).is_nothing();
    channel.wait(1).shows("the lobby is closed");
    channel.says("cat", "!start").shows("no game is on");
}

#[test]
fn a_format_is_chosen_by_name() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame slow").is(&["ann, I know no such format. Try classic or quick."]);
    channel.says("ann", "!newgame Quick");
    channel.says("ann", "!start alone").shows("One puzzle, top value $5,000. ann: !spin");
}

#[test]
fn the_round_3_wheel_spins_for_fun_only_between_games() {
    let mut channel = Channel::classic();
    channel.table.state_mut().rng.rig(72, 25);
    channel.says("dan", "!spin").shows("800 | LOSE A TURN | >MYSTERY< | 400 | 600");
    channel.says("ann", "!newgame");
    channel.says("dan", "!spin").shows("dan, the game has not started yet.");
    channel.says("ann", "!start");
    channel.says("dan", "!spin").is(&["dan, you are not in this game."]);
    Channel::classic().with(|s| s.fun_spin = false).says("dan", "!spin").shows("no game is on");
}

#[test]
fn too_few_puzzles_close_the_lobby_and_mute_nobody() {
    let mut channel = Channel::classic().dealing([]);
    channel.start().shows("too few puzzles");
    assert_eq!(channel.floor, Floor::default());
}

#[test]
fn a_cooldown_keeps_the_last_players_out_for_a_while() {
    let cooldown = Duration::from_secs(300);
    let mut channel = Channel::classic().with(|s| s.waits.cooldown = cooldown).started();
    channel.says("op", "!stop");
    channel.says("ann", "!newgame").shows("you can play again in 5 minutes");
    channel.says("reconnected/ann", "!newgame").shows("you can play again");
    channel.says("dan", "!newgame").shows("dan wants to play");
    channel.wait(299);
    channel.says("bob", "!join").shows("again in 1s");
    channel.wait(1);
    channel.says("bob", "!join").shows("bob is in");
}
