use super::rig::*;
use crate::table::{Floor, Input, RecordKind};

/// A game between all of `names`, with nothing left to tell.
fn playing(make: Make, names: &[&str]) -> Rig {
    let mut rig = Rig::new(make, "");
    rig.register();
    rig.enter("#wheel", "+", &format!("@Wheel {}", names.join(" ")));
    let identify = |name: &&str| {
        let (who, account) = name.split_once('/').unwrap_or((name, ""));
        let source = if who.contains('!') { who.to_owned() } else { mask(who) };
        rig.hear(&format!("@account={account} :{source} PRIVMSG #wheel :!join"));
        rig.speaker().identity
    };
    let seated: Vec<_> = names.iter().map(identify).collect();
    rig.give(Floor {
        game_running: true,
        moderated: true,
        voiced: seated.clone(),
        seated,
        ..Floor::default()
    });
    rig.rest();
    rig
}

#[test]
fn a_seat_follows_its_player_even_when_two_swap_nicks() {
    let mut rig = playing(SIMPLE, &["ann", "bob"]);
    rig.does("ann", "NICK away");
    rig.does("bob", "NICK ANN");
    assert_eq!(rig.told(), ["Seen ann as away", "Seen bob as ANN"]);
    assert_eq!(rig.person("ANN!u@bob.example").identity, rig.floor.seated[1]);
}

#[test]
fn a_stranger_with_the_nick_gets_nothing_and_the_player_gets_it_all_back() {
    let mut rig = playing(SIMPLE, &["ann", "bob"]);
    rig.does("ann", "QUIT :Quit: a.b c.d");
    rig.does("ann!u@elsewhere", "JOIN #wheel");
    assert!(!rig.floor.seated.clone().contains(&rig.person("ann!u@elsewhere").identity));
    assert_eq!((rig.told(), rig.modes()), (vec!["Left ann".into(), "Namesake ann".into()], vec![]));
    rig.does("annie!u@ann.example", "JOIN #wheel");
    assert_eq!(
        (rig.told(), rig.modes()),
        (vec!["Seen ann as annie".into()], vec!["+v annie".into()])
    );
}

#[test]
fn someone_under_an_absent_players_name_is_reported_at_most_once_a_minute() {
    let mut rig = playing(SIMPLE, &["ann"]);
    rig.does("ann_!u@phone", "JOIN #wheel");
    rig.does("ann", "QUIT :Ping timeout");
    assert_eq!(rig.told(), ["Left ann", "Namesake ann_"]);
    for _ in 0..10 {
        rig.wait(10.0);
        rig.does("ann_!u@phone", "PART #wheel");
        rig.does("ann_!u@phone", "JOIN #wheel");
    }
    assert_eq!(rig.told(), ["Namesake ann_"]);
}

#[test]
fn an_account_is_known_from_anywhere_and_another_account_never() {
    let mut rig = playing(MODERN, &["ann/Ann"]);
    rig.does("ann", "PART #wheel");
    rig.does("ann", "JOIN #wheel Eve :name");
    rig.does("phone", "JOIN #wheel * :name");
    assert_eq!(rig.told(), ["Left ann", "Namesake ann"]);
    rig.does("phone", "ACCOUNT ANN");
    assert_eq!(rig.told(), ["Seen ann as phone"]);
}

#[test]
fn a_player_who_is_back_before_their_ghost_has_gone_takes_over_from_it() {
    let mut rig = playing(SIMPLE, &["ann"]);
    rig.does("ann2!u@ann.example", "JOIN #wheel");
    rig.person("ann2!u@ann.example");
    assert_eq!(rig.told(), NOTHING);
    rig.does("ann", "QUIT :Ping timeout");
    assert_eq!(
        (rig.told(), rig.modes()),
        (vec!["Seen ann as ann2".into()], vec!["+v ann2".into()])
    );
}

#[test]
fn people_behind_one_address_are_told_apart_by_nick() {
    let mut rig = playing(SIMPLE, &["ann!u@bouncer", "bob!u@bouncer"]);
    rig.does("eve!u@bouncer", "JOIN #wheel");
    rig.does("ann!u@bouncer", "QUIT");
    rig.does("bob!u@bouncer", "QUIT");
    assert_eq!(rig.told(), ["Left ann", "Left bob"]);
    rig.does("bob_!u@bouncer", "JOIN #wheel");
    rig.does("ann!u@bouncer", "JOIN #wheel");
    assert_eq!(rig.told(), ["Seen bob as bob_", "Seen ann as ann"]);

    rig.does("ann!u@bouncer", "NICK zed");
    rig.does("eve!u@bouncer", "NICK ann");
    assert!(!rig.floor.seated.clone().contains(&rig.person("ann!u@bouncer").identity));
    let mut rig = rig.restarted("+mN", "@Wheel ann!u@bouncer +zed!u@bouncer +bob_!u@bouncer");
    assert_eq!(rig.told().last().unwrap(), "Connected [ann as zed, bob as bob_]");
}

#[test]
fn behind_a_shared_address_a_borrowed_nick_does_not_get_an_accounts_seat() {
    let mut rig = playing(MODERN, &["ann!u@gateway/Ann", "bob!u@gateway"]);
    rig.does("ann!u@gateway", "QUIT");
    rig.does("ann!u@gateway", "JOIN #wheel * :name");
    assert_eq!((rig.told(), rig.modes()), (vec!["Left ann".into(), "Namesake ann".into()], vec![]));
    rig.does("ann!u@gateway", "ACCOUNT Ann");
    assert_eq!(rig.told(), ["Seen ann as ann"]);
}

#[test]
fn an_onlooker_who_shared_a_players_address_all_along_does_not_inherit_the_seat() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.does("eve!u@ann.example", "JOIN #wheel");
    rig.seat(&["ann"]);
    rig.does("ann", "QUIT");
    assert_eq!(rig.told(), ["Left ann"]);
}

#[test]
fn after_a_restart_players_are_found_and_still_logged_in_even_without_the_saved_state() {
    let mut old = playing(MODERN, &["ann/Ann", "bob", "cat"]);
    old.saved_state = None;
    let mut rig = old.restarted("+", "@Wheel phone/Ann robert!u@bob.example cat!u@elsewhere");
    assert!(matches!(rig.inputs.pop(), Some(Input::Namesake(cat)) if cat.name == "cat"));
    let Some(Input::Connected(present)) = rig.inputs.last() else { panic!() };
    assert_eq!(present[0].record.as_ref().unwrap().kind, RecordKind::Verified);
    assert_eq!(rig.told().last().unwrap(), "Connected [ann as phone, bob as robert]");
}

#[test]
fn a_new_host_is_remembered() {
    let mut rig = playing(MODERN, &["ann"]);
    rig.does("ann", "CHGHOST u cloak");
    let mut rig = rig.restarted("+", "@Wheel ann!u@cloak");
    assert_eq!(rig.told().last().unwrap(), "Connected [ann as ann]");
}

#[test]
fn a_netsplit_is_told_from_leaving() {
    let mut rig = playing(SIMPLE, &["ann", "bob", "cat"]);
    rig.does("ann", "QUIT :hub.test leaf.test");
    rig.does("bob", "QUIT :\"hub.test leaf.test\"");
    rig.does("op", "KICK #wheel cat :hub.test leaf.test");
    assert_eq!(rig.told(), ["CutOff ann", "Left bob", "Left cat"]);
}

#[test]
fn someone_who_leaves_before_their_seat_is_given_is_reported() {
    let mut rig = Rig::inside(SIMPLE, "");
    let seated = vec![rig.person("ann").identity];
    rig.does("ann", "PART #wheel");
    rig.give(Floor { seated, ..Floor::default() });
    assert_eq!(rig.told(), ["Left ann"]);
}

#[test]
fn a_past_player_cannot_shed_their_identity_by_rejoining() {
    let mut rig = playing(SIMPLE, &["ann"]);
    let ann = rig.floor.seated[0].clone();
    rig.give(Floor::default());
    rig.does("ann", "QUIT");
    rig.does("fresh!u@ann.example", "JOIN #wheel");
    assert_eq!(rig.person("fresh!u@ann.example").identity, ann);
}

#[test]
fn twenty_thousand_joins_and_quits_send_nothing_and_only_players_are_looked_up() {
    let mut rig = Rig::inside(
        Make { caps: "", version: "u2.10", isupport: "WHOX" },
        "moderate = false\nvoice = false",
    );
    (0..20_000).for_each(|number| rig.does(&format!("n{number}"), "JOIN #wheel"));
    (100..20_000).for_each(|number| rig.does(&format!("n{number}"), "QUIT :hub.test leaf.test"));
    assert_eq!((rig.sent(), rig.told(), &rig.saved_state), (vec![], vec![], &at_rest()));
    rig.seat(&["ann", "n7"]);
    assert_eq!(rig.sent(), ["WHO n7 %cuhnfa"]);
    rig.hear(":irc.test 354 Wheel * u n7.example n7 H Seven");
    assert_eq!(rig.person("n7").record.unwrap().key, "seven");
}

#[test]
fn rank_comes_from_ops_an_account_or_a_mask_and_survives_a_new_nick() {
    let mut rig = Rig::inside(
        MODERN,
        "admins = ['account:Root', '*!u@cat.example']\nignore = ['*!*@bob.*', 'cat!*@*']",
    );
    rig.does("op", "MODE #wheel +o ann");
    rig.does("ann", "NICK root");
    rig.does("root!u@ann.example", "PRIVMSG #wheel :a");
    rig.does("root!u@ann.example", "PRIVMSG Wheel :b");
    rig.does("bob", "PRIVMSG #wheel :c");
    rig.does("bob", "PRIVMSG Wheel :d");
    rig.does("cat", "PRIVMSG #wheel :e");
    rig.hear("@account=root :far!u@away PRIVMSG wheel :f");
    assert_eq!(
        rig.told(),
        [
            "Channel Moderator <root> a",
            "Private Moderator <root> b",
            "Channel Admin <cat> e",
            "Private Admin <far> f"
        ]
    );
}

/// What they are known by when they write in private.
fn traces(rig: &mut Rig, who: &str, account: &str) -> Vec<String> {
    rig.hear(&format!("@account={account} :{who} PRIVMSG Wheel :daily"));
    rig.speaker().traces
}

fn are_one(one: &[String], other: &[String]) -> bool {
    one.iter().any(|trace| other.contains(trace))
}

#[test]
fn traces_know_a_person_through_nicks_reconnections_logins_and_restarts() {
    let mut rig = Rig::inside(MODERN, "");
    let ann = traces(&mut rig, "ann!u@ann.example", "");
    rig.does("ann", "NICK zed");
    rig.does("zed!u@ann.example", "CHGHOST u cloak");
    assert!(are_one(&ann, &traces(&mut rig, "zed!u@cloak", "Ann")));
    rig.does("zed!u@cloak", "QUIT");
    assert!(!are_one(&ann, &traces(&mut rig, "ann!u@elsewhere", "")));
    assert!(are_one(&ann, &traces(&mut rig, "fresh!u@ann.example", "")));
    assert!(are_one(&ann, &traces(&mut rig, "unseen!u@ann.example", "")));
    let mut rig = rig.restarted("+", "@Wheel other!u@ann.example");
    assert!(are_one(&ann, &traces(&mut rig, "other!u@ann.example", "")));
    assert!(are_one(&traces(&mut rig, "a!u@home", "Bo"), &traces(&mut rig, "b!u@phone", "BO")));
}

#[test]
fn traces_tell_apart_people_at_one_address_however_they_trade_nicks() {
    let mut rig = Rig::inside(MODERN, "");
    for who in ["amy!u@gate", "eve!u@gate", "kim!u@gate"] {
        rig.does(who, "JOIN #wheel * :name");
    }
    let amy = traces(&mut rig, "amy!u@gate", "");
    rig.does("amy!u@gate", "NICK n0");
    (0..50).for_each(|n| rig.does(&format!("n{n}!u@gate"), &format!("NICK n{}", n + 1)));
    assert!(are_one(&amy, &traces(&mut rig, "n50!u@gate", "")));
    rig.does("eve!u@gate", "NICK amy");
    assert!(!are_one(&amy, &traces(&mut rig, "amy!u@gate", "")));

    let kim = traces(&mut rig, "kim!u@gate", "Kim");
    for who in ["kim!u@gate", "amy!u@gate", "n50!u@gate"] {
        rig.does(who, "QUIT");
    }
    assert!(!are_one(&kim, &traces(&mut rig, "kim!u@gate", "")));
    assert!(are_one(&amy, &traces(&mut rig, "amy_!u@gate", "")));
}

#[test]
fn to_somebody_outside_it_a_channel_is_like_one_that_does_not_exist() {
    let mut rig = Rig::inside(SIMPLE, "channels = ['#wheel', '#b']\nadmins = ['*!*@root.*']");
    rig.enter("#b", "+k", "@Wheel dan");
    rig.rest();
    for (who, text) in [
        ("eve", "next"),
        ("eve", "next #b"),
        ("ann", "next #b"),
        ("ann", "next #no"),
        ("dan", "next #b"),
        ("root", "stop #b"),
    ] {
        rig.does(who, &format!("PRIVMSG Wheel :{text}"));
    }
    let heard = [
        "Private Outsider <eve> next",
        "Private Outsider <eve> next #b",
        "Private Outsider <ann> next #b",
        "Private Outsider <ann> next #no",
        "Private Anyone <dan> next",
        "Private Admin <root> stop",
    ];
    assert_eq!(rig.told(), heard);
}
