//! What the log and the health report say, and what they never show.

use std::io::{Read, Seek};
use std::sync::Arc;

use super::rig::*;
use crate::irc::error::ConnectError;
use crate::table::{Priority, Venue};

/// All that `play` logs, at every level.
pub fn log_of(play: impl FnOnce()) -> String {
    let file = Arc::new(tempfile::tempfile().unwrap());
    let log = tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE).with_ansi(false);
    // While there is only one subscriber, whichever thread first reaches a log statement decides
    // for all whether it is enabled.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    tracing::subscriber::with_default(log.with_writer(Arc::clone(&file)).finish(), play);
    let mut text = String::new();
    (&*file).rewind().unwrap();
    (&*file).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn the_wire_is_logged_without_secrets_or_guesses() {
    let log = log_of(|| {
        let keys =
            "password = 'sekret-1'\nserver_password = 'sekret 2'\nkeys = { '#wheel' = 'sekret-3' }";
        let mut rig = Rig::new(Make { caps: "sasl echo-message", ..MODERN }, keys);
        rig.register();
        rig.hear("AUTHENTICATE +");
        rig.hear(":irc.test 903 Wheel :SASL successful");
        rig.enter("#wheel", "+kl sekret-4 9", "@Wheel ann");
        rig.does("ann", "MODE #wheel +k sekret-5");
        rig.does("NickServ", "NOTICE Wheel :Identify failed as \x02sekret-1\x02.");
        rig.does("ann", "PRIVMSG Wheel :sekret kettle");
        rig.does("ann", "PRIVMSG Wheel sekret");
        rig.does("ann", "PRIVMSG #wheel :!solve sekret kettle ");
        rig.does("ann", "PRIVMSG #wheel :!spin");
        rig.reply("ann", Venue::Private, Priority::PrivateGame, "It was sekret kettle");
        rig.does("Wheel", "PRIVMSG ann :It was sekret kettle");
        rig.seat(&["ann"]);
        rig.say(&["a board"]);
    });
    assert!(!log.contains("sekret") && !log.contains("c2VrcmV0") && !log.contains("AFdo"), "{log}");
    for shown in [
        "-> JOIN #wheel <secret>",
        ":!solve <hidden>",
        ":!spin",
        "-> PRIVMSG #wheel :a board",
        "setting +vNm ann",
    ] {
        assert!(log.contains(shown), "{shown}: {log}");
    }
}

#[test]
fn whatever_is_refused_is_logged_in_the_servers_words_but_not_without_end() {
    let log = log_of(|| {
        let mut rig = Rig::inside(SIMPLE, "channels = ['#wheel', '#bad']");
        rig.hear(":irc.test 926 Wheel #bad :Channel #bad is CBANed");
        rig.hear(":irc.test 716 Wheel ann :is in +g mode");
        rig.hear("FAIL NICK NICKNAME_RESERVED :Use your account's name");
        rig.does("ChanServ", "NOTICE Wheel :You are not authorized to perform this operation.");
        rig.hear(":irc.test 404 Wheel #wheel :Your message exceeded the 50% upper case character threshold");
        (0..1000).for_each(|_| rig.hear(":irc.test 421 Wheel X :Unknown"));
    });
    let log: Vec<_> = log.lines().filter(|line| !line.contains("TRACE")).collect();
    for words in [
        "#bad: cannot join (Channel #bad is CBANed)",
        "716: ann is in +g",
        "account's name",
        "not authorized",
        "anticaps",
    ] {
        assert!(log.iter().any(|line| line.contains(words)), "{words}: {log:#?}");
    }
    assert!(log.len() < 50 && !log.concat().contains("give the bot ops"));
}

#[test]
fn the_health_report_gives_the_reason_for_any_trouble() {
    let summary = |rig: &Rig| {
        let health = rig.client.health(rig.now);
        format!("{} | {}", health.summary(), health.channels[0].summary())
    };
    let mut rig = Rig::inside(SIMPLE, "flood = { burst = 1, interval = 2 }");
    rig.seat(&["ann"]);
    rig.say(&["prompt"]);
    rig.wait(1.5);
    let well = "irc.test: connected, not logged in, queue 1.5 s | #wheel: joined, ops, playing, queue 1.5 s";
    assert_eq!(summary(&rig), well);
    rig.does("op", "MODE #wheel -o Wheel");
    assert!(summary(&rig).contains("no ops, paused, queue 0.0 s. Trouble: the channel is +m"));
    rig.does("op", "KICK #wheel Wheel :out");
    rig.hear(":irc.test 474 Wheel #wheel :You are banned");
    assert!(summary(&rig).contains("Trouble: cannot join (You are banned)"));
    rig.client.disconnected(&ConnectError::Transient("no route".into()), rig.now);
    assert!(
        summary(&rig)
            .starts_with("irc.test: not connected, not logged in, queue 0.0 s. Trouble: no route")
    );
}

#[test]
fn a_refused_bot_mode_is_no_warning() {
    let log = log_of(|| {
        let mut rig = Rig::inside(MODERN, "");
        rig.hear(":irc.test 501 Wheel :Unknown MODE flag");
        rig.hear(":irc.test 502 Wheel :Cannot change mode for other users");
    });
    assert!(!log.contains("answered 501") && log.contains("answered 502"), "{log}");
}
