//! The ways of real servers, services and bouncers.

use crate::support::{BOT, Bouncer, Client, Server, Services, Setup, Throttle};

#[test]
#[ignore = "needs InspIRCd and ZNC: run scripts/test"]
fn a_reload_adds_a_channel_that_the_bouncer_is_already_in() {
    let server = Server::inspircd(Throttle::Off);
    let bouncer = Bouncer::znc(server.port(), &["#wheel", "#later"]);
    let mut ann = Client::connect(&server, "ann");
    ann.wait_for_operator("#later", BOT);
    ann.join("#later");
    let mut bot = Setup::new(&server, &["#wheel"]).network(&bouncer.keys()).start();
    bot.wait_for_log("joined #wheel");

    bot.edit_config(|config| config.replace("[\"#wheel\"]", "[\"#wheel\", \"#later\"]"));
    bot.signal("HUP");
    bot.wait_for_log("joined #later");
    ann.say("#later", "!newgame");
    ann.wait_for_text(BOT, "wants to play");
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn a_forbidden_channel_a_forward_and_anticaps_are_each_explained() {
    let modules = r##"<module name="anticaps"><module name="redirect"><module name="denychans">
        <badchan name="#forbidden" reason="Not here">"##;
    let server = Server::inspircd_with(Throttle::Off, None, modules);
    let mut op = Client::enter(&server, "op", "#overflow");
    for (channel, modes) in [("#full", "+lL 1 #overflow"), ("#quiet", "+B block:1:1")] {
        op.join(channel);
        op.send(format!("MODE {channel} {modes}"));
    }
    op.query("VERSION", "351");
    let mut bot = Setup::new(&server, &["#forbidden", "#full", "#quiet"]).start();
    bot.wait_for_log("Not here");
    bot.wait_for_log(": #overflow)");
    op.wait_for("the bot to leave", |message| {
        message.command == "PART" && message.param(0) == "#overflow"
    });

    bot.wait_for_log("joined #quiet");
    op.send(format!("MODE #quiet +o {BOT}"));
    op.say("#quiet", "!newgame");
    bot.wait_for_log("anticaps");
    assert!(!bot.log().contains("give the bot ops"), "{}", bot.log());
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_user_who_takes_the_nick_nickserv_gets_no_password() {
    let server = Server::ngircd(Throttle::Off);
    let mut thief = Client::connect(&server, "NickServ");
    let keys = "password = 'correct-horse'\nallow_plaintext_password = true";
    let mut bot = Setup::new(&server, &["#wheel"]).network(keys).start();
    bot.wait_for_log("joined #wheel");
    thief.query("VERSION", "351");
    assert!(!thief.heard.iter().any(|message| message.from == BOT));
    assert!(bot.log().contains("the password was not sent"), "{}", bot.log());
}

#[test]
#[ignore = "needs InspIRCd and Atheme: run scripts/test"]
fn chanservs_refusal_is_logged_in_its_own_words() {
    let server = Server::inspircd(Throttle::Off);
    let _services = Services::link(&server);
    Client::connect(&server, "wof").register_account("correct-horse");
    let mut owner = Client::enter(&server, "owner", "#wheel");
    owner.register_account("owners-password");
    owner.ask_service("ChanServ", "REGISTER #wheel", "is now registered");
    let keys = "account = 'wof'\npassword = 'correct-horse'\nallow_plaintext_password = true";
    let mut bot = Setup::new(&server, &["#wheel"]).network(keys).start();
    bot.wait_for_log("ChanServ says: You are not authorized");
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn a_reload_that_drops_three_channels_does_not_flood_a_strict_server() {
    let server = Server::inspircd(Throttle::Strict);
    let setup = Setup::new(&server, &["#a", "#b", "#c", "#wheel"]).network("flood = 'auto'");
    let mut bot = setup.start();
    bot.wait_for_log("joined #wheel");
    let mut ann = Client::enter(&server, "ann", "#c");
    bot.edit_config(|config| config.replace("\"#a\", \"#b\", \"#c\", ", ""));
    bot.signal("HUP");
    assert_eq!(ann.wait_for("the bot to go", |message| message.from == BOT).command, "PART");
    ann.wait_for_operator("#wheel", BOT);
    assert_eq!(bot.log().matches("connected as").count(), 1, "{}", bot.log());
}
