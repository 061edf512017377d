use super::rig::*;
use crate::irc::error::{ConnectError, SettingsError};

/// The bot has proposed SASL PLAIN.
fn authenticating(password: &str) -> Rig {
    let mut rig = Rig::new(SIMPLE, &format!("password = '{password}'"));
    rig.sent();
    rig.hear("CAP * LS * :away-notify sasl=PLAIN,EXTERNAL");
    rig.hear("CAP * LS :multi-prefix");
    rig.hear("CAP * ACK :multi-prefix sasl");
    assert_eq!(rig.sent(), ["CAP REQ :multi-prefix sasl", "AUTHENTICATE PLAIN"]);
    rig
}

#[test]
fn the_bot_registers_marks_itself_and_joins_with_its_key() {
    let mut rig = Rig::new(
        MODERN,
        "server_password = 'open sesame'\nrealname = 'W o F'\nkeys = { '#WHEEL' = 'k' }",
    );
    assert_eq!(
        rig.sent(),
        ["CAP LS 302", "PASS :open sesame", "NICK Wheel", "USER wheelbot 0 * :W o F"]
    );
    rig.register();
    assert_eq!(rig.sent()[1..], ["CAP END", "MODE Wheel +B", "JOIN #wheel k"]);
}

#[test]
fn registration_waits_for_sasl() {
    let mut rig = authenticating("pw");
    rig.hear("AUTHENTICATE +");
    rig.hear(":irc.test 900 * * Wheel :You are now logged in");
    assert_eq!(rig.sent(), ["AUTHENTICATE AFdoZWVsAHB3"]);
    rig.hear(":irc.test 903 * :SASL successful");
    rig.welcome("Wheel");
    assert_eq!(rig.sent(), ["CAP END", "JOIN #wheel"]);
}

#[test]
fn a_long_answer_goes_in_pieces_and_its_end_is_marked() {
    for (length, pieces) in [(293, [400, 1]), (296, [400, 4])] {
        let mut rig = authenticating(&"x".repeat(length));
        rig.hear("AUTHENTICATE +");
        let sent: Vec<_> =
            rig.sent().iter().map(|line| line.len() - "AUTHENTICATE ".len()).collect();
        assert_eq!(sent, pieces);
    }
}

#[test]
fn wrong_passwords_are_told_apart() {
    let mut sasl = authenticating("pw");
    sasl.hear("AUTHENTICATE +");
    sasl.hear(":irc.test 904 * :SASL failed");
    assert_eq!(sasl.error, Some(SettingsError::Password("Wheel".into()).into()));

    for line in [":irc.test 464 * :Password incorrect", "ERROR :Access denied: Bad password?"] {
        let mut rig = Rig::new(SIMPLE, "server_password = 'pw'");
        rig.hear(line);
        assert_eq!(rig.error, Some(SettingsError::ServerPassword.into()));
    }
}

#[test]
fn services_that_are_down_do_not_keep_the_bot_out() {
    let mut rig = authenticating("pw");
    rig.wait(10.0);
    rig.welcome("Wheel");
    assert_eq!(rig.sent(), ["AUTHENTICATE *", "CAP END", "JOIN #wheel"]);
    rig.enter("#wheel", "+", "@Wheel");
    rig.rest();
    rig.wait(270.0);
    assert_eq!(rig.sent(), ["AUTHENTICATE PLAIN"]);

    let mut rig = authenticating("pw");
    rig.hear(":irc.test 904 * :SASL failed");
    assert_eq!((rig.sent(), rig.error), (vec!["CAP END".into()], None));
}

#[test]
fn where_nothing_answers_sasl_the_bot_tries_nickserv() {
    let mut rig = authenticating("pw");
    rig.hear(":irc.test 906 * :SASL authentication aborted");
    rig.welcome("Wheel");
    assert_eq!(rig.sent(), ["CAP END", "JOIN #wheel"]);
    rig.wait(10.0);
    assert!(rig.sent().contains(&"WHOIS NickServ".to_owned()));
}

#[test]
fn without_sasl_the_bot_identifies_to_nickserv_before_it_joins() {
    let mut rig = Rig::new(SIMPLE, "account = 'wof'\npassword = 'pw'");
    rig.register();
    assert_eq!(rig.sent().last().unwrap(), "WHOIS NickServ");
    rig.hear(":irc.test 313 Wheel NickServ :is a Network Service");
    assert_eq!(rig.sent(), ["PRIVMSG NickServ :IDENTIFY wof pw"]);
    rig.does("eve", "NOTICE Wheel :Invalid password");
    rig.does("NickServ", "NOTICE Wheel :You are now identified for \x02wof\x02.");
    assert_eq!(rig.sent(), ["JOIN #wheel"]);
}

#[test]
fn a_silent_server_is_given_up_on() {
    let mut rig = Rig::new(SIMPLE, "");
    rig.wait(60.0);
    assert!(rig.error.unwrap().to_string().contains("did not finish registration"));

    let mut rig = Rig::inside(SIMPLE, "");
    rig.wait(1000.0);
    assert_eq!(rig.error, None, "its pings were answered");
    rig.answers_pings = false;
    rig.wait(120.0);
    assert!(
        matches!(&rig.error, Some(ConnectError::Transient(why)) if why.contains("ping timeout"))
    );
    assert_eq!(rig.told().last().unwrap(), "Disconnected");
}

#[test]
fn the_bot_does_not_stay_on_its_fallback_nick() {
    let mut rig = Rig::new(SIMPLE, "");
    rig.sent();
    rig.hear(":irc.test 433 * Wheel :In use");
    rig.hear(":irc.test 433 * Wheel_ :In use");
    rig.welcome("Wheel_2");
    assert_eq!(rig.sent(), ["NICK Wheel_", "NICK Wheel_2", "JOIN #wheel"]);
    let tries = |rig: &mut Rig| rig.sent().iter().filter(|line| *line == "NICK Wheel").count();

    for wait in [5.0, 10.0, 20.0, 40.0, 60.0, 60.0] {
        rig.wait(wait);
        rig.hear(":irc.test 433 Wheel_2 Wheel :In use");
        assert_eq!(tries(&mut rig), 1);
    }
    rig.does("Wheel", "QUIT :Ping timeout");
    rig.wait(0.0);
    assert_eq!(tries(&mut rig), 1);
    rig.does("Wheel_2", "NICK Wheel");
    rig.wait(600.0);
    assert_eq!(tries(&mut rig), 0);
}
