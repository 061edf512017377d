use proptest::prelude::*;
use tokio_util::codec::Decoder;

use super::rig::*;
use crate::irc::action::Action;
use crate::irc::wire::LineCodec;
use crate::table::{Priority, Venue};

#[test]
fn formatting_is_stripped_and_the_rest_is_kept() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.does("ann", "PRIVMSG #WHEEL :\x02\x034!solve\x0f it’s");
    assert_eq!(rig.told(), ["Channel Anyone <ann> !solve it’s"]);
}

#[test]
fn replayed_history_runs_no_command() {
    let mut rig = Rig::new(MODERN, "");
    rig.register();
    rig.hear("@time=2030-01-01T00:00:10.000Z :Wheel!u@h JOIN #wheel");
    rig.hear(":irc.test 353 Wheel = #wheel :@Wheel ann");
    rig.hear("@time=2030-01-01T00:00:09.000Z :ann!u@h PRIVMSG #wheel :by its time");
    rig.hear("@time=2030-01-01T00:00:11.000Z :ann!u@h PRIVMSG #wheel :live");
    rig.hear(":irc.test NOTICE #wheel :Replaying up to 10 lines of pre-join history");
    rig.hear(":ann!u@h PRIVMSG #wheel :by the notice");
    rig.hear(":irc.test 315 Wheel #wheel :End");
    rig.hear(":irc.test BATCH +a chathistory #wheel");
    rig.hear("@batch=a :ann!u@h PRIVMSG #wheel :by its batch");
    rig.hear("@batch=a :ann!u@h PART #wheel");
    rig.hear(":irc.test BATCH -a");
    rig.hear(":ann!u@h PRIVMSG #wheel :live again");
    assert_eq!(rig.told()[1..], ["Channel Anyone <ann> live", "Channel Anyone <ann> live again"]);
}

#[test]
fn late_history_is_known_by_its_time_but_a_clock_put_back_deafens_nobody() {
    let mut rig = Rig::inside(MODERN, "");
    let old = "@time=2029-01-01T00:00:00.000Z :ann!u@h PRIVMSG #wheel :!help";
    rig.hear(old);
    assert_eq!(rig.told(), NOTHING);
    rig.wait(30.0);
    rig.hear(old);
    assert_eq!(rig.told(), ["Channel Anyone <ann> !help"]);
}

#[test]
fn asides_notices_actions_outsiders_and_bots_are_not_heard() {
    let mut rig = Rig::inside(MODERN, "");
    rig.hear(":irc.test 354 Wheel #wheel u cat.example cat HB 0");
    for line in [
        ":ann!u@h PRIVMSG +#wheel :!help",
        ":ann!u@h NOTICE #wheel :!help",
        ":ann!u@h NOTICE Wheel :!help",
        ":ann!u@h PRIVMSG #wheel :\x01ACTION !help\x01",
        ":ann!u@h PRIVMSG #wheel :\x01VERSION\x01",
        ":outsider!u@h PRIVMSG #wheel :!help",
        ":irc.test PRIVMSG Wheel :!help",
        ":Wheel!u@h PRIVMSG Wheel :!help",
        "@bot :bob!u@h PRIVMSG #wheel :!help",
        ":cat!u@h PRIVMSG #wheel :!help",
        ":cat!u@h PRIVMSG Wheel :!help",
    ] {
        rig.hear(line);
        assert_eq!((rig.told(), rig.sent()), (vec![], vec![]), "{line}");
    }
}

#[test]
fn a_sender_without_an_address_is_still_themselves() {
    let mut rig = Rig::inside(SIMPLE, "");
    let ann = rig.person("ann");
    rig.hear(":ann PRIVMSG #wheel :hello");
    assert_eq!(rig.speaker(), ann);
}

#[test]
fn a_private_reply_is_a_notice_so_that_no_bot_answers_it() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.reply("ann", Venue::Private, Priority::Onlooker, "some help");
    assert_eq!(rig.sent(), ["NOTICE ann :some help"]);
}

#[test]
fn a_private_game_is_played_by_privmsg_so_that_a_client_opens_a_window_for_it() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.reply("ann", Venue::Private, Priority::PrivateGame, "a board");
    assert_eq!(rig.sent(), ["PRIVMSG ann :a board"]);
    rig.does("Wheel", "PRIVMSG ann :a board");
    assert_eq!(rig.told(), [""; 0], "the echo is no line from a player");
}

#[test]
fn ctcp_is_answered_in_private_and_seldom() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.does("ann", "PRIVMSG Wheel :\x01DCC SEND x\x01");
    (0..50).for_each(|n| rig.does(&format!("n{n}"), "PRIVMSG Wheel :\x01PING 1\x01"));
    assert_eq!(rig.sent(), ["NOTICE n0 :\x01PING 1\x01", "NOTICE n1 :\x01PING 1\x01"]);
}

#[test]
fn a_fast_player_is_never_taken_for_a_flooder() {
    let mut rig = Rig::inside(LIBERA, "flood = 'auto'");
    rig.seat(&["ann"]);
    for _ in 0..1000 {
        rig.client.receive(":ann!u@ann.example PRIVMSG #wheel :!spin", rig.now);
        assert!(matches!(rig.client.next_action(), Some(Action::Send(..))));
    }
    rig.client.receive(":bob!u@bob.example PRIVMSG #wheel :!spin", rig.now);
    assert!(matches!(rig.client.next_action(), Some(Action::Send(..))));
}

#[test]
fn bytes_that_are_not_text_reach_the_table_marked_and_spoil_no_other_line() {
    let bytes = b":ann!u@h PRIVMSG #wheel :caf\xe9\x03\n\0\r\n:ann!u@h PRIVMSG #wheel :next\n";
    crate::irc::fuzz_line(bytes);
    let (mut rig, mut bytes) = (Rig::inside(SIMPLE, ""), bytes[..].into());
    while let Some(line) = LineCodec.decode(&mut bytes).unwrap() {
        rig.hear(&line);
    }
    assert_eq!(rig.told(), ["Channel Anyone <ann> caf\u{fffd}", "Channel Anyone <ann> next"]);
}

fn any_line() -> impl Strategy<Value = String> {
    let source = "(@batch=a |@account=é )?(:Wheel!u@h |:ann!u@ann.example |:bob |:irc.test |:! |)";
    let verb = "(PRIVMSG|NOTICE|JOIN|PART|KICK|QUIT|NICK|MODE|ACCOUNT|CHGHOST|BATCH|CAP|INVITE|PING|AUTHENTICATE\
                |001|005|315|324|352|353|354|376|404|433|474|900|904)";
    let params = "( (#wheel|Wheel|ann|bob|[-+][mNvoké]{0,3}|LS|ACK|sasl|\\*|:|:\x01PING é|PREFIX=[(ov)@é]{0,6}|MODES=0|\\PC{1,3})){0,8}";
    (source, verb, params).prop_map(|(source, verb, params)| source + &verb + &params)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn no_server_can_panic_the_bot_or_make_it_spin(lines in prop::collection::vec(any_line(), 0..60)) {
        let mut rig = Rig::inside(MODERN, "flood = 'auto'");
        rig.seat(&["ann", "bob"]);
        for line in lines {
            rig.hear(&line);
            rig.say(&["a line"]);
            rig.wait(3.0);
        }
        prop_assert!(rig.sent().iter().all(|line| line.len() <= 510 && !line.contains(['\r', '\n'])));
    }
}
