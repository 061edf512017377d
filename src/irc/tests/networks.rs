//! The ways of particular networks, servers and bouncers, as a script of what each is known to send.

use super::logging::log_of;
use super::rig::*;
use crate::irc::error::SettingsError;
use crate::table::Floor;

const IRCU: Make = Make { version: "u2.10.12.19", caps: "", isupport: "WHOX PREFIX=(ov)@+" };

/// Registered on a network without SASL, with nothing sent since but what logs in.
fn identifying(make: Make, keys: &str) -> Rig {
    let mut rig = Rig::new(make, &format!("password = 'pw'\n{keys}"));
    rig.hear("CAP * LS :");
    rig.sent();
    rig.welcome("Wheel");
    rig
}

#[test]
fn each_networks_login_is_sent_and_its_answer_understood() {
    for (identify, sent, service, yes, no) in [
        (
            "Q@CServe.quakenet.org AUTH {account} {password}",
            "Q@CServe.quakenet.org :AUTH Wheel pw",
            "Q",
            "You are now logged in as Wheel.",
            "Username or password incorrect.",
        ),
        (
            "/msg x@channels.undernet.org LOGIN {account} {password}",
            "x@channels.undernet.org :LOGIN Wheel pw",
            "X",
            "AUTHENTICATION SUCCESSFUL as Wheel",
            "AUTHENTICATION FAILED as Wheel",
        ),
        (
            "NickServ@services.dal.net IDENTIFY {password}",
            "NickServ@services.dal.net :IDENTIFY pw",
            "NickServ",
            "Password accepted for Wheel.",
            "The password supplied for Wheel is incorrect.",
        ),
    ] {
        let [mut right, mut wrong] = [yes, no].map(|answer| {
            let mut rig = identifying(IRCU, &format!("identify = '{identify}'"));
            assert_eq!(rig.sent(), [format!("PRIVMSG {sent}")]);
            rig.does(service, &format!("NOTICE Wheel :{answer}"));
            rig
        });
        assert_eq!(wrong.error.take(), Some(SettingsError::Password("Wheel".into()).into()));
        assert!(right.client.health(right.now).logged_in);
        right.enter("#wheel", "+", "Wheel ann");
        let asks = right.sent().contains(&"PRIVMSG ChanServ@services.dal.net :OP #wheel".into());
        assert_eq!(asks, service == "NickServ");
    }
}

#[test]
fn oftc_takes_the_password_first_and_words_its_success_in_its_own_way() {
    let oftc = Make { isupport: "NETWORK=OFTC", ..SIMPLE };
    for (keys, command) in [("", "IDENTIFY pw"), ("account = 'wof'", "IDENTIFY pw wof")] {
        let mut rig = identifying(oftc, keys);
        rig.hear(":irc.test 312 Wheel NickServ services.oftc.net :Services");
        assert_eq!(rig.sent(), ["WHOIS NickServ", &format!("PRIVMSG NickServ :{command}")]);
        rig.does("NickServ", "NOTICE Wheel :You are successfully identified as \x02Wheel\x02.");
        rig.enter("#wheel", "+", "Wheel ann");
        assert_eq!(rig.sent().last().unwrap(), "PRIVMSG ChanServ :OP #wheel");
    }
}

#[test]
fn an_ordinary_client_called_nickserv_gets_no_password() {
    let mut rig = identifying(SIMPLE, "");
    rig.hear(":irc.test 311 Wheel NickServ NickServ services.test * :Nick services");
    rig.hear(":irc.test 312 Wheel NickServ irc.test :services");
    rig.hear(":irc.test 313 Wheel ann :is an IRC operator");
    rig.does("NickServ", "NOTICE Wheel :This nickname is registered. You are now identified");
    rig.hear(":irc.test 318 Wheel NickServ :End of WHOIS");
    assert_eq!(rig.sent(), ["WHOIS NickServ", "JOIN #wheel"]);
    assert!(rig.client.health(rig.now).trouble.unwrap().contains("password was not sent"));
    rig.wait(1000.0);
    assert!(!rig.sent().concat().contains("pw"));
}

#[test]
fn dalnets_487_names_the_setting_and_902_is_a_locked_account() {
    let mut rig = identifying(SIMPLE, "");
    rig.hear(":irc.test 313 Wheel NickServ :is a Network Service");
    rig.hear(":irc.test 487 Wheel :Error! \"/msg NickServ\" is no longer supported.");
    assert!(rig.client.health(rig.now).trouble.unwrap().contains("set `identify`"));

    let mut rig = Rig::new(Make { caps: "sasl", ..SIMPLE }, "password = 'pw'");
    rig.hear("CAP * LS :sasl");
    rig.hear("CAP * ACK :sasl");
    rig.hear("AUTHENTICATE +");
    rig.hear(":irc.test 902 * :You must use a nick assigned to you");
    assert_eq!(rig.error, Some(SettingsError::AccountLocked("Wheel".into()).into()));
}

#[test]
fn the_services_password_does_not_go_to_a_bouncers_sasl() {
    for (keys, offer) in [
        ("sasl = false", "CAP * LS :sasl"),
        ("server_password = 'u:p'", ":irc.znc.in CAP unknown-nick LS :sasl=PLAIN"),
        ("server_password = 'p'", ":soju CAP * LS :sasl=PLAIN soju.im/bouncer-networks"),
    ] {
        let mut rig = Rig::new(SIMPLE, &format!("password = 'pw'\n{keys}"));
        rig.sent();
        rig.hear(offer);
        assert_eq!(rig.sent(), ["CAP END"], "{offer}");
    }
}

#[test]
fn where_only_whox_tells_accounts_an_admin_who_came_later_is_looked_up_at_their_command() {
    let mut rig = Rig::inside(IRCU, "admins = ['account:Root']");
    rig.does("dan", "JOIN #wheel");
    rig.does("dan", "PRIVMSG #wheel :hello");
    rig.does("dan", "PRIVMSG #wheel :!stop");
    assert_eq!(
        (rig.told(), rig.sent()),
        (vec!["Channel Anyone <dan> hello".into()], vec!["WHO dan %cuhnfa".into()])
    );
    rig.hear(":irc.test 354 Wheel * u dan.example dan H Root");
    assert_eq!(rig.told(), ["Channel Admin <dan> !stop"]);

    rig.does("eve", "JOIN #wheel");
    rig.does("eve", "PRIVMSG #wheel :!help");
    rig.wait(10.0);
    assert_eq!(rig.told(), ["Channel Anyone <eve> !help"], "no answer is waited for for ever");
}

#[test]
fn a_login_that_hides_the_host_keeps_the_seat() {
    let mut rig = Rig::inside(IRCU, "");
    let seated = rig.seat(&["ann", "bob"]);
    rig.sent();
    rig.confirms_modes = false;
    rig.does("ann", "QUIT :Registered");
    rig.does("ann!u@ann.users.test", "JOIN #wheel");
    rig.hear(":irc.test MODE #wheel +v ann");
    assert!(rig.sent().contains(&"WHO ann %cuhnfa".into()));
    assert_eq!(rig.person("ann!u@ann.users.test").identity, seated[0]);
    rig.does("bob", "QUIT :Registered");
    rig.wait(2.0);
    assert_eq!(rig.told(), ["Left bob"]);
    rig.give(Floor::default());
    assert_eq!(rig.modes(), ["-mv ann"]);
}

#[test]
fn a_forward_is_named_and_its_target_left() {
    let log = log_of(|| {
        let mut rig = Rig::new(LIBERA, "");
        rig.register();
        rig.sent();
        rig.hear(":irc.test 470 Wheel #wheel ##overflow :Forwarding to another channel");
        rig.does("Wheel", "JOIN ##overflow");
        assert_eq!(rig.sent(), ["PART ##overflow"]);
    });
    assert!(
        log.contains("#wheel: cannot join (Forwarding to another channel: ##overflow)"),
        "{log}"
    );
}

#[test]
fn a_half_op_who_cannot_set_m_is_noticed_at_once_and_tries_again_as_an_operator() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.does("op", "MODE #wheel +h-o Wheel Wheel");
    rig.confirms_modes = false;
    rig.seat(&["ann"]);
    rig.hear(":irc.test 482 Wheel #wheel :You're not a channel operator");
    rig.does("Wheel", "MODE #wheel +v ann");
    assert_eq!(rig.told(), ["Notice(Unmoderated)"]);
    rig.wait(60.0);
    rig.does("op", "MODE #wheel +o Wheel");
    assert_eq!(rig.modes(), ["+vNm ann", "+Nm"]);
}

#[test]
fn ergos_chanserv_is_not_asked_for_what_it_lacks() {
    let mut rig = identifying(Make { version: "ergo-2.11", ..MODERN }, "");
    rig.hear(":irc.test 900 Wheel * Wheel :You are now logged in");
    rig.sent();
    rig.hear(":irc.test 474 Wheel #wheel :Cannot join channel (+b)");
    assert_eq!(rig.sent(), NOTHING);
}

#[test]
fn a_nick_that_the_server_imposes_is_warned_of_and_not_fought() {
    for given in ["Whe", "account"] {
        let log = log_of(|| {
            let mut rig = Rig::new(SIMPLE, "");
            rig.sent();
            rig.welcome(given);
            rig.wait(3600.0);
            assert_eq!(rig.sent().iter().filter(|line| line.starts_with("NICK")).count(), 1);
        });
        assert!(log.contains(&format!("gave the bot the nick {given}")), "{log}");
    }
}

#[test]
fn a_quit_that_a_user_could_have_typed_is_a_netsplit_only_if_others_share_it() {
    let mut rig = Rig::inside(MODERN, "");
    rig.seat(&["ann", "bob"]);
    rig.does("ann", "QUIT :*.net *.split");
    assert_eq!(rig.told(), ["Left ann"]);
    rig.does("ann", "JOIN #wheel");
    rig.rest();
    rig.does("ann", "QUIT :hub.test leaf.test");
    rig.does("bob", "QUIT :hub.test leaf.test");
    assert_eq!(rig.told(), ["Left ann", "CutOff ann", "CutOff bob"]);
}

#[test]
fn a_withdrawn_token_is_no_longer_used_and_another_servers_clock_silences_nobody() {
    let mut rig = Rig::new(MODERN, "");
    rig.register();
    rig.hear(":irc.test 005 Wheel -WHOX :are supported");
    rig.enter("#wheel", "+", "@Wheel ann");
    assert_eq!(rig.sent().last().unwrap(), "WHO #wheel");
    rig.hear("@time=2029-12-31T23:58:00.000Z :ann!u@ann.example PRIVMSG #wheel :!help");
    assert_eq!(rig.told().last().unwrap(), "Channel Anyone <ann> !help");
}

/// ircu reads a client's next line only while the client is less than 10 s in debt.
#[test]
fn on_ircu_no_line_waits_at_the_server() {
    let mut rig = Rig::new(IRCU, "flood = 'auto'");
    rig.register();
    rig.enter("#wheel", "+", "@Wheel ann");
    rig.say(&[["x".repeat(300).as_str(), "short"]; 20].concat());
    rig.wait(200.0);
    let mut paid_at = rig.wire[0].0;
    for (at, line) in &rig.wire {
        assert!(paid_at.saturating_duration_since(*at).as_secs() < 10, "{line}");
        paid_at = paid_at.max(*at) + std::time::Duration::from_secs(2 + line.len() as u64 / 120);
    }
    assert_eq!(rig.told().last().unwrap(), "Delivered 1");
}
