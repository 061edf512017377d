//! What an operator sees and does while the bot runs: its health, private commands, and stopping.

use std::fs;

use serde_json::{Value, json};

use crate::support::wait::wait_for;
use crate::support::{BOT, Bot, Client, Players, Proxy, Server, Setup, Throttle};

const CHANNEL: &str = "#wheel";
const ADMIN: &str = "admins = ['*!*root@127.0.0.1']";

fn status(bot: &Bot) -> (Option<i32>, Value) {
    let output = bot.command().args(["status", "--json"]).output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

fn moderated_game(server: &Server) -> Players {
    let mut players = Players::enter(server, CHANNEL, &["ann", "bob", "cat"]);
    players.begin("!newgame quick");
    players.reader().wait_for_channel(CHANNEL, "+m", |channel| channel.modes.contains(&'m'));
    players
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn status_follows_the_bot_from_well_to_banned_to_offline_to_dead() {
    let mut server = Server::ngircd(Throttle::Off);
    let mut op = Client::enter(&server, "op", CHANNEL);
    let folder = tempfile::tempdir().unwrap();
    let database = format!("database = '{}/wheelbot.db'", folder.path().display());
    let mut bot = Setup::new(&server, &[CHANNEL]).top(&database).start();
    bot.wait_for_log("joined #wheel");
    let channel = json!({
        "name": CHANNEL, "joined": true, "ops": false, "game": "idle", "queue_delay_ms": 0, "trouble": null,
    });
    let network = json!({
        "name": "test", "connected": true, "logged_in": false, "private_games": 0, "private_queue": 0, "queue_delay_ms": 0, "trouble": null,
        "channels": [channel],
    });
    assert_eq!(
        status(&bot),
        (Some(0), json!({ "ok": true, "database_trouble": null, "networks": [network] }))
    );

    let wait_for_trouble = |bot: &Bot, words: &str| {
        let output = wait_for(words, || {
            let output = bot.command().arg("status").output().unwrap();
            String::from_utf8_lossy(&output.stdout).contains(words).then_some(output)
        });
        assert_eq!(output.status.code(), Some(1));
    };
    op.send(format!("MODE {CHANNEL} +b {BOT}!*@*\r\nKICK {CHANNEL} {BOT}"));
    wait_for_trouble(&bot, "lift the ban");
    server.kill();
    wait_for_trouble(&bot, "test: not connected");
    bot.kill();
    assert_eq!(
        status(&bot),
        (Some(1), json!({ "ok": false, "database_trouble": null, "networks": [] }))
    );
    bot.restart();
    wait_for_trouble(&bot, "cannot connect");
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn an_admin_whom_m_silences_does_it_all_in_private() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &["#other", CHANNEL]).network(ADMIN).start_as_operator(&server);
    let mut players = moderated_game(&server);
    let mut root = Client::connect(&server, "root");

    root.say(BOT, "status");
    root.wait_for_text(BOT, "#wheel: joined, ops, playing");
    root.send(format!("INVITE {BOT} #new"));
    root.wait_for_text(BOT, "#new");
    bot.edit_config(|config| config.replace("nick =", "nik ="));
    root.say(BOT, "reload");
    root.wait_for_text(BOT, "did you mean `nick`");
    root.say(BOT, "stop #wheel");
    players.reader().wait_for_channel(CHANNEL, "-m", |channel| !channel.modes.contains(&'m'));
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_channels_own_section_decides_its_modes() {
    let server = Server::ngircd(Throttle::Off);
    let keys = "channel.'#WHEEL' = { nick_lock = 'off', moderate = true, look = 'plain' }";
    let setup = Setup::new(&server, &[CHANNEL]).network("moderate = false").network(keys);
    let _bot = setup.start_as_operator(&server);
    assert!(!moderated_game(&server).reader().channel(CHANNEL).modes.contains(&'N'));
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_second_signal_quits_without_waiting_to_unmute() {
    let server = Server::ngircd(Throttle::Off);
    let proxy = Proxy::to(server.port());
    let setup = Setup::new(&server, &[CHANNEL]).network(&format!("port = {}", proxy.port));
    let mut bot = setup.start_as_operator(&server);
    let _players = moderated_game(&server);
    proxy.stall();
    bot.signal("TERM");
    bot.wait_for_log("stopping");
    bot.signal("INT");
    assert!(bot.wait_for_exit().success());
    assert!(bot.log().contains("slow to leave") && !bot.log().contains("no time"), "{}", bot.log());
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_file_size_limit_does_not_kill_the_bot_and_a_bad_config_has_its_own_exit_code() {
    let server = Server::ngircd(Throttle::Off);
    let mut bot = Setup::new(&server, &[CHANNEL]).start_as_operator(&server);
    let mut ann = Client::enter(&server, "ann", CHANNEL);
    bot.signal("XFSZ");
    ann.say(CHANNEL, "!newgame");
    ann.wait_for_text(BOT, "wants to play");

    fs::write(bot.path("config.toml"), "nonsense = 1").unwrap();
    bot.restart();
    assert_eq!(bot.wait_for_exit().code(), Some(78));
}
