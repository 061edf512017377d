use super::rig::*;
use crate::irc::action::TableId;
use crate::irc::error::ConnectError;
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
    assert_eq!(rig.told(), ["Connected []", "Channel Anyone <ann> !newgame"]);
}

#[test]
fn a_server_that_answers_no_question_is_waited_for_only_by_a_saved_game() {
    let mut old = Rig::inside(SIMPLE, "");
    old.seat(&["ann"]);
    for (floor, patience) in [(Floor::default(), 3.0), (old.floor, 30.0)] {
        let mut rig = Rig::resuming(SIMPLE, "", floor, None);
        rig.register();
        rig.does("Wheel", "JOIN #wheel");
        rig.hear(":irc.test 353 Wheel @ #wheel :@Wheel bob");
        rig.wait(patience - 1.0);
        assert_eq!(rig.told(), NOTHING);
        rig.wait(1.0);
        assert_eq!(rig.told(), ["Visibility(Secret)", "Connected []"]);
        assert!(rig.sent().contains(&"WHO #wheel".into()));
    }
}

#[test]
fn a_join_that_the_server_makes_during_the_login_counts() {
    let mut rig = Rig::new(SIMPLE, "password = 'pw'");
    rig.register();
    rig.enter("#wheel", "+nt", "Wheel ann");
    rig.sent();
    rig.hear(":irc.test 900 Wheel * Wheel :You are now logged in");
    assert_eq!(rig.sent(), ["PRIVMSG ChanServ :OP #wheel"]);
    assert_eq!(rig.told().last().unwrap(), "Connected []");
}

#[test]
fn a_muted_game_tells_its_operators_and_players_once_and_an_idle_channel_nobody() {
    let mut old = Rig::inside(SIMPLE, "");
    let mut idle = old.restarted("+m", "Wheel @op");
    assert_eq!(idle.told(), ["Visibility(Public)"]);

    old.seat(&["ann"]);
    let mut rig = old.restarted("+mN", "Wheel @op +ann bob");
    rig.does("cat", "JOIN #wheel");
    rig.wait(600.0);
    assert_eq!(rig.told()[1..], ["Muted in #wheel: tell op", "Muted in #wheel: tell ann"]);
}

#[test]
fn left_alone_under_m_without_ops_the_bot_opens_the_channel_afresh() {
    let mut old = Rig::inside(SIMPLE, "");
    old.seat(&["ann"]);
    let mut rig = old.restarted("+mN", "Wheel +ann");
    rig.rest();
    rig.does("ann", "PART #wheel");
    assert_eq!(rig.sent(), ["PART #wheel", "JOIN #wheel"]);
    rig.does("Wheel", "PART #wheel");
    rig.enter("#wheel", "+", "@Wheel");
    assert_eq!(rig.told().last().unwrap(), "Connected []");
}

#[test]
fn a_channel_that_outlasts_its_members_is_not_left_again_and_again() {
    let mut rig = Rig::new(SIMPLE, "");
    rig.register();
    let parts = |rig: &mut Rig| rig.sent().iter().filter(|line| *line == "PART #wheel").count();
    for expected in [1, 0] {
        rig.enter("#wheel", "+m", "Wheel");
        assert_eq!(parts(&mut rig), expected);
    }
    rig.does("ann", "JOIN #wheel");
    rig.does("ann", "PART #wheel");
    assert_eq!(parts(&mut rig), 1);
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
fn what_was_public_stays_so_through_a_restart_until_the_bot_learns_otherwise() {
    let old = Rig::inside(SIMPLE, "");
    let mut rig = Rig::resuming(SIMPLE, "", Floor::default(), old.saved_state.clone());
    assert_eq!(rig.told(), ["Visibility(Public)"]);
    rig.register();
    rig.enter("#wheel", "+s", "@Wheel");
    assert_eq!(rig.told(), ["Visibility(Secret)", "Connected []"]);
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
    rig.client.disconnected(&ConnectError::Transient(String::new()), rig.now);
    rig.client.connected(rig.now);
    rig.register();
    rig.sent();
    rig.enter("#wheel", "+", "@Wheel");
    rig.does("ann", "JOIN #wheel");
    assert_eq!(rig.told(), ["Disconnected", "Connected []", "Seen ann as ann"]);
    rig.give(Floor::default());
    assert_eq!(rig.modes(), ["+Nm", "+v ann", "-mNv ann"]);
}

#[test]
fn a_reload_leaves_and_joins_channels_and_changes_who_is_who() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.seat(&["ann"]);
    rig.sent();
    rig.client
        .reconfigure(config("admins = ['*!*@bob.example']\nmoderate = false").unwrap(), rig.now);
    rig.does("bob", "PRIVMSG #wheel :!stop");
    assert_eq!(
        (rig.told(), rig.modes()),
        (vec!["Channel Admin <bob> !stop".into()], vec!["-m".into()])
    );

    rig.client.reconfigure(config("channels = ['#new']").unwrap(), rig.now);
    rig.pump();
    assert_eq!(rig.client.add_channel("#new", Floor::default(), None, rig.now), TableId(1));
    rig.pump();
    assert_eq!(rig.sent(), ["MODE #wheel -Nv ann", "PART #wheel", "JOIN #new"]);
    assert_eq!(rig.closed, [WHEEL]);
}
