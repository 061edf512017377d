//! The life of `wheelbot run`: its flags, its reloads, several networks, and its end.

use std::fs;

use tempfile::TempDir;

use crate::support::certificates::Authority;
use crate::support::process::Process;
use crate::support::{BOT, Client, Server, Setup, Throttle};

fn second_network(keys: &str) -> String {
    format!("\n[[network]]\nname = 'second'\nserver = '127.0.0.1'\nchannels = ['#wheel']\n{keys}\n")
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn flags_alone_host_a_game_and_either_signal_frees_the_channel() {
    for signal in ["TERM", "INT"] {
        let (server, folder) = (Server::ngircd(Throttle::Off), TempDir::new().unwrap());
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wheelbot"));
        command.args(["run", "--channel", "#wheel", "--nick", "Host", "--no-tls", "--server"]);
        command.arg(format!("127.0.0.1:{}", server.port())).current_dir(&folder);
        let mut bot = Process::spawn(&mut command, &folder.path().join("log"));
        let mut ann = Client::connect(&server, "ann");
        ann.wait_for_operator("#wheel", "Host");
        ann.join("#wheel");
        let mut bob = Client::enter(&server, "bob", "#wheel");
        ann.say("#wheel", "!newgame");
        bob.wait_for_text("Host", "wants to play");
        bob.say("#wheel", "!join");
        bob.say("#wheel", "!start alone");
        ann.wait_for_channel("#wheel", "+m", |channel| channel.modes.contains(&'m'));

        bot.signal(signal);
        ann.wait_for("the bot to quit", |message| message.command == "QUIT");
        assert!(bot.wait_for_exit().success());
        let channel = ann.channel("#wheel");
        assert!(!channel.modes.contains(&'m') && channel.voiced().is_empty());
        assert!(!bot.log().contains("slow to"), "{}", bot.log());
        assert!(folder.path().join("wheelbot.db").exists());
    }
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_reload_takes_a_good_theme_and_keeps_it_over_a_bad_one() {
    let server = Server::ngircd(Throttle::Off);
    let mut bot = Setup::new(&server, &["#wheel"])
        .network("admins = ['*!*ann@127.0.0.1']")
        .game("theme = 'theme.toml'")
        .file("theme.toml", "")
        .start_as_operator(&server);
    let mut ann = Client::enter(&server, "ann", "#wheel");

    fs::write(bot.path("theme.toml"), "[messages]\nlobby_opened = 'Roll up!'").unwrap();
    bot.signal("HUP");
    bot.wait_for_log("reloaded the config");

    fs::write(bot.path("theme.toml"), "[messages]\nlobby_opend = 'Never'").unwrap();
    ann.say("#wheel", "!reload");
    ann.wait_for_text(BOT, "Nothing was reloaded");
    bot.wait_for_log("theme.toml, line 2");
    ann.say("#wheel", "!newgame");
    ann.wait_for_text(BOT, "Roll up!");
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_reload_that_hangs_on_a_file_stops_neither_the_games_nor_the_exit() {
    let server = Server::ngircd(Throttle::Off);
    let mut bot = Setup::new(&server, &["#wheel"]).start_as_operator(&server);
    let mut ann = Client::enter(&server, "ann", "#wheel");
    let config = bot.path("config.toml");
    fs::remove_file(&config).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&config).status().unwrap().success());
    bot.signal("HUP");
    // This returns once the bot has opened the pipe, where it then waits for text.
    let _silent = fs::File::create(&config).unwrap();

    ann.say("#wheel", "!newgame");
    ann.wait_for_text(BOT, "wants to play");
    bot.signal("TERM");
    assert!(bot.wait_for_exit().success());
}

#[test]
#[ignore = "needs ngIRCd and InspIRCd: run scripts/test"]
fn networks_fail_come_and_go_each_on_its_own() {
    let first = Server::ngircd(Throttle::Off);
    let authority = Authority::create();
    let certificate = authority.issue("server");
    let second = Server::inspircd_with(Throttle::Off, Some(&certificate), "");
    let mut bot = Setup::new(&first, &["#wheel"]).start_as_operator(&first);
    let mut ann = Client::enter(&first, "ann", "#wheel");
    let original = fs::read_to_string(bot.path("config.toml")).unwrap();

    let pin =
        |fingerprint: &str| format!("port = {}\nfingerprint = '{fingerprint}'", second.tls_port());
    bot.edit_config(|config| config + &second_network(&pin(&"0".repeat(64))));
    bot.signal("HUP");
    bot.wait_for_log("The other networks go on");

    bot.edit_config(|_| original.clone() + &second_network(&pin(&certificate.fingerprint)));
    bot.signal("HUP");
    let mut bob = Client::connect(&second, "bob");
    bob.wait_for_operator("#wheel", BOT);
    bob.join("#wheel");

    bot.edit_config(|_| original);
    bot.signal("HUP");
    bob.wait_for("the bot to quit", |message| message.command == "QUIT");
    ann.say("#wheel", "!newgame");
    ann.wait_for_text(BOT, "wants to play");
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn the_bot_fails_when_its_last_network_does() {
    let authority = Authority::create();
    let certificate = authority.issue("server");
    let server = Server::inspircd_with(Throttle::Off, Some(&certificate), "");
    let keys =
        format!("tls = true\nport = {}\nfingerprint = '{}'", server.tls_port(), "0".repeat(64));
    let mut bot = Setup::new(&server, &["#wheel"]).network(&keys).start();
    assert_eq!(bot.wait_for_exit().code(), Some(78));
    assert!(bot.log().lines().last().unwrap().starts_with("error: test: "), "{}", bot.log());
}
