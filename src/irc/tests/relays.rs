//! Lines that come in private, or through a bridge.

use super::rig::*;
use crate::irc::action::{Action, TableId};
use crate::table::{
    Asker, Floor, Input, Output, Priority, Rank, Record, RecordKind, SeatRequest, TypedLine, Venue,
};
use crate::text::{Addressee, Line};

fn bridged() -> Rig {
    let keys = "relays = ['*!*@cat.example']\nadmins = ['*!*@cat.example']\nignore = ['troll!*@*']";
    let mut rig = Rig::inside(MODERN, keys);
    rig.does("op", "MODE #wheel +o cat");
    rig
}

fn relay(rig: &mut Rig, line: &str) {
    rig.hear(&format!("@bot :{} PRIVMSG #wheel :{line}", mask("cat")));
}

/// The table that hears a private line, and the sender's rank there.
fn route(rig: &mut Rig, nick: &str, text: &str) -> (u64, Rank) {
    rig.client.receive(&format!(":{} PRIVMSG Wheel :{text}", mask(nick)), rig.now);
    match rig.client.next_action() {
        Some(Action::Send(id, Input::Line(TypedLine { rank, .. }))) => (id.0, rank),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_relayed_person_speaks_for_themselves_and_has_none_of_the_bridges_rank() {
    let mut rig = bridged();
    for line in [
        "<maria> !join",
        "[discord] <\x0304m\u{200b}aria\x0f> !spin",
        "<Maria Lopez> <ann> t",
        "maria has joined",
        "<troll> !join",
        "<> !join",
    ] {
        relay(&mut rig, line);
    }
    rig.does("cat", "PRIVMSG Wheel :<maria> !reload");
    rig.does("bob", "PRIVMSG #wheel :<maria> !resign");
    let heard = rig.told();
    assert_eq!(heard[..2], ["Channel Anyone <maria> !join", "Channel Anyone <maria> !spin"]);
    assert!(heard[2].starts_with("Channel Anyone <Maria_Lopez>") && heard[3].contains("<bob>"));
    assert_eq!(heard.len(), 4);
}

#[test]
fn a_relayed_person_is_not_the_nick_or_the_namesake_on_another_system() {
    let mut rig = bridged();
    let mut people = vec![rig.person("ann")];
    for line in ["[discord] <ann> hi", "[matrix] <ann> hi"] {
        relay(&mut rig, line);
        people.push(rig.speaker());
    }
    let keys: Vec<_> =
        people.iter().map(|it| (it.record.clone().unwrap().key, it.relayed)).collect();
    assert_eq!(
        keys,
        [("ann".into(), false), ("ann@discord".into(), true), ("ann@matrix".into(), true)]
    );
    assert_ne!(people[1].identity, people[2].identity);
}

#[test]
fn a_relayed_player_is_present_while_the_bridge_is_even_after_a_restart() {
    let mut rig = bridged();
    relay(&mut rig, "<maria> !join");
    let seated = vec![rig.speaker().identity];
    rig.give(Floor { voiced: seated.clone(), seated, ..Floor::default() });
    rig.does("cat", "QUIT :bye");
    rig.does("cat_!u@cat.example", "JOIN #wheel");
    assert_eq!(
        (rig.told(), rig.sent()),
        (vec!["Left <relay>".into(), "Seen <relay> as maria".into()], vec![])
    );

    let mut rig = Rig::resuming(MODERN, "relays = ['*!*@cat.example']", rig.floor, rig.saved_state);
    rig.register();
    rig.enter("#wheel", "+", "@Wheel cat");
    assert_eq!(rig.told().last().unwrap(), "Connected [<relay> as maria]");
}

#[test]
fn a_private_line_goes_to_the_channel_that_it_names_or_else_to_the_senders_game() {
    let mut rig = Rig::new(SIMPLE, "channels = ['#a', '#b', '#c']\nadmins = ['*!*@root.example']");
    rig.register();
    rig.enter("#a", "+", "@Wheel");
    rig.enter("#b", "+", "@Wheel @ann bob");
    rig.enter("#c", "+", "@Wheel ann bob");
    rig.does("bob", "PRIVMSG #c :!join");
    let bob = rig.speaker().identity;
    rig.client.output(
        TableId(2),
        Output::Floor(Floor { seated: vec![bob.clone()], ..Floor::default() }),
        rig.now,
    );
    rig.pump();

    assert_eq!(route(&mut rig, "ann", "stop #B"), (1, Rank::Moderator));
    assert_eq!(route(&mut rig, "ann", "stop #c"), (2, Rank::Anyone));
    assert_eq!(route(&mut rig, "ann", "help"), (1, Rank::Anyone));
    assert_eq!(route(&mut rig, "root", "remove #c bob"), (2, Rank::Admin));
    assert_eq!(route(&mut rig, "bob", "next"), (2, Rank::Anyone));
    assert_eq!(route(&mut rig, "eve", "stop #elsewhere"), (0, Rank::Outsider));
    rig.does("bob", "NICK robert");
    rig.does("robert!u@bob.example", "PRIVMSG Wheel :next");
    assert_eq!(rig.speaker().identity, bob);
}

#[test]
fn a_private_line_is_about_a_channel_if_it_names_it_or_there_is_only_one() {
    for (channels, text, expected) in [
        ("['#wheel', '#b']", "remove #Wheel bob", (Addressee::Table, "remove bob")),
        ("['#wheel', '#b']", "stop", (Addressee::Bot, "stop")),
        ("['#wheel']", "stop", (Addressee::Table, "stop")),
        ("['#wheel']", "stop #b", (Addressee::Bot, "stop #b")),
    ] {
        let mut rig = Rig::inside(SIMPLE, &format!("channels = {channels}"));
        rig.does("ann", &format!("PRIVMSG Wheel :{text}"));
        let Some(Input::Line(TypedLine { to, text, .. })) = rig.inputs.pop() else { panic!() };
        assert_eq!((to, text.as_str()), expected);
    }
}

#[test]
fn a_seat_can_go_to_a_member_or_to_someone_relayed_but_not_to_the_bridge() {
    let mut rig = bridged();
    relay(&mut rig, "<Maria> hello");
    let (maria, ann) = (rig.speaker(), rig.person("ann"));
    for (name, expected) in
        [("ANN", Some(&ann)), ("maria", Some(&maria)), ("cat", None), ("nobody", None)]
    {
        let asker = Asker { person: ann.clone(), venue: Venue::Channel };
        let request = SeatRequest {
            asker,
            rank: Rank::Admin,
            old: ann.identity.clone(),
            new_name: name.into(),
        };
        rig.client.output(WHEEL, Output::Identify(request), rig.now);
        rig.pump();
        assert!(
            matches!(rig.inputs.pop(), Some(Input::Identified(_, it)) if it.as_ref() == expected),
            "{name}"
        );
    }
}

#[test]
fn during_an_open_puzzle_no_line_is_chatter() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.give(Floor { open_puzzle: true, ..Floor::default() });
    rig.client.receive(":bob!u@bob.example PRIVMSG #wheel :copper kettle", rig.now);
    assert!(matches!(rig.client.next_action(), Some(Action::Send(..))));
}

#[test]
fn a_call_names_those_who_are_there_by_their_present_nicks() {
    let mut rig = Rig::new(MODERN, "");
    rig.register();
    rig.enter("#wheel", "+", "@Wheel phone/Ann Bob cat");
    rig.sent();
    let record = |kind, key: &str| Record { kind, key: key.into(), name: key.into() };
    let away = [record(RecordKind::Claimed, "dan"), record(RecordKind::Verified, "cat")];
    let here = [record(RecordKind::Verified, "ann"), record(RecordKind::Claimed, "bob")];
    for names in [&away[..], &[away.clone(), here].concat()] {
        rig.client.output(
            WHEEL,
            Output::Call { names: names.to_vec(), line: Line::plain("a game!") },
            rig.now,
        );
        rig.pump();
    }
    assert_eq!(rig.sent(), ["PRIVMSG #wheel :Bob phone: a game!"]);
}

#[test]
fn only_an_admins_invitation_to_an_unlisted_channel_is_answered() {
    let mut rig = Rig::inside(SIMPLE, "admins = ['*!*@ann.example']");
    rig.does("bob", "INVITE Wheel #new");
    assert_eq!(rig.told(), NOTHING);
    rig.does("ann", "INVITE Wheel #new");
    assert!(rig.told()[0].starts_with("Notice(Invited"));
    rig.reply("ann", Venue::Private, Priority::Player, "add it to `channels`");
    assert_eq!(rig.sent(), ["NOTICE ann :add it to `channels`"]);
}
