use super::rig::*;
use crate::irc::event::{TableId, Trouble};
use crate::table::Floor;

fn logged_in(names: &str) -> Rig {
    let mut rig = Rig::new(SIMPLE, "password = 'pw'");
    rig.register();
    rig.hear(":irc.test 900 Wheel * Wheel :You are now logged in");
    rig.enter("#wheel", "+nt", names);
    rig
}

#[test]
fn the_table_is_connected_once_the_bot_knows_who_is_there() {
    let mut rig = Rig::new(MODERN, "");
    rig.register();
    rig.sent();
    rig.does("Wheel", "JOIN #Wheel");
    rig.hear(":irc.test 353 Wheel = #Wheel :@Wheel ann");
    rig.hear(":irc.test 324 Wheel #Wheel +nt");
    rig.does("ann", "PRIVMSG #wheel :!newgame");
    assert_eq!(rig.sent(), ["MODE #wheel", "WHO #wheel %cuhnfa"]);
    assert_eq!(rig.told(), NOTHING);
    rig.hear(":irc.test 315 Wheel #Wheel :End");
    assert_eq!(rig.told(), ["Visibility(Public)", "Connected []", "Channel Anyone <ann> !newgame"]);
}

#[test]
fn a_server_that_will_not_answer_who_is_not_waited_for() {
    let mut rig = Rig::new(SIMPLE, "");
    rig.register();
    rig.does("Wheel", "JOIN #wheel");
    rig.wait(30.0);
    assert_eq!(rig.told().last().unwrap(), "Connected []");
}

#[test]
fn a_secret_private_or_keyed_channel_is_not_for_watchers() {
    let mut rig = Rig::inside(MODERN, "");
    for mode in ["s", "p", "k key"] {
        rig.does("op", &format!("MODE #wheel +{mode}"));
        rig.does("op", &format!("MODE #wheel -{mode}"));
        assert_eq!(rig.told(), ["Visibility(Secret)", "Visibility(Public)"]);
    }
}

#[test]
fn a_kick_pauses_the_game_and_the_bot_comes_back_ever_more_slowly() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.seat(&["ann"]);
    for wait in [2.0, 4.0, 8.0] {
        rig.sent();
        rig.does("op", "KICK #wheel Wheel :out");
        assert_eq!(rig.told().last().unwrap(), "Disconnected");
        rig.wait(wait - 0.5);
        assert_eq!(rig.sent(), NOTHING);
        rig.wait(0.5);
        assert_eq!(rig.sent(), ["JOIN #wheel"]);
        rig.enter("#wheel", "+mN", "@Wheel +ann");
        assert_eq!(rig.told().last().unwrap(), "Connected [ann as ann]");
    }
}

#[test]
fn a_shut_door_is_tried_again_and_an_invitation_is_taken_at_once() {
    let mut rig = logged_in("@Wheel");
    rig.does("op", "KICK #wheel Wheel");
    rig.wait(2.0);
    rig.sent();
    rig.hear(":irc.test 474 Wheel #wheel :You are banned");
    rig.wait(4.0);
    rig.hear(":irc.test 473 Wheel #wheel :Invite only");
    rig.does("eve", "INVITE Wheel #elsewhere");
    rig.does("ChanServ", "INVITE Wheel #wheel");
    let asked = [
        "PRIVMSG ChanServ :UNBAN #wheel",
        "JOIN #wheel",
        "PRIVMSG ChanServ :INVITE #wheel",
        "JOIN #wheel",
    ];
    assert_eq!(rig.sent(), asked);
}

#[test]
fn chanserv_is_asked_for_ops_on_joining_and_again_when_a_game_needs_them() {
    let mut rig = logged_in("Wheel ann");
    assert_eq!(rig.sent().last().unwrap(), "PRIVMSG ChanServ :OP #wheel");
    rig.rest();
    rig.wait(600.0);
    assert_eq!(rig.sent(), NOTHING);

    rig.seat(&["ann"]);
    rig.wait(1.0);
    rig.does("ChanServ", "MODE #wheel +o Wheel");
    rig.wait(20.0);
    assert_eq!(rig.sent(), ["PRIVMSG ChanServ :OP #wheel", "MODE #wheel +vNm ann"]);
    assert_eq!(rig.told(), NOTHING);
}

#[test]
fn a_game_resumes_on_a_server_that_has_forgotten_everything() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.seat(&["ann", "bob"]);
    rig.session.disconnected(&Trouble::Passing(String::new()), rig.now);
    rig.session.connected(rig.now);
    rig.register();
    rig.sent();
    rig.enter("#wheel", "+", "@Wheel");
    rig.does("ann", "JOIN #wheel");
    assert_eq!(
        rig.told()[1..],
        ["Disconnected", "Visibility(Public)", "Connected []", "Seen ann as ann"]
    );
    rig.give(Floor::default());
    assert_eq!(rig.modes(), ["+Nm", "+v ann", "-mNv ann"]);
}

#[test]
fn a_reload_leaves_and_joins_channels_and_changes_who_is_who() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.seat(&["ann"]);
    rig.sent();
    rig.session
        .reconfigure(config("admins = ['*!*@bob.example']\nmoderate = false").unwrap(), rig.now);
    rig.does("bob", "PRIVMSG #wheel :!stop");
    assert_eq!(
        (rig.told(), rig.modes()),
        (vec!["Channel Admin <bob> !stop".into()], vec!["-m".into()])
    );

    rig.session.reconfigure(config("channels = ['#new']").unwrap(), rig.now);
    rig.pump();
    assert_eq!(rig.session.add_channel("#new", Floor::default(), None, rig.now), TableId(1));
    rig.pump();
    assert_eq!(rig.sent(), ["MODE #wheel -Nv ann", "PART #wheel", "JOIN #new"]);
    assert_eq!(rig.closed, [WHEEL]);
}
