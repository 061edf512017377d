//! The binary needs no other file. `scripts/check-install` runs this on installed copies too.

use tempfile::TempDir;

use crate::support::bot::wheelbot;
use crate::support::process::{Process, output_of};
use crate::support::strategy::Strategy;
use crate::support::{BOT, Client, Database, Players, Server, Throttle};

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn the_binary_hosts_a_game_from_an_empty_folder() {
    let server = Server::ngircd(Throttle::Off);
    let (folder, logs) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let address = format!("127.0.0.1:{}", server.port());
    let run = ["run", "--server", &address, "--channel", "#wheel", "--nick", BOT, "--no-tls"];
    let mut bot = Process::spawn(wheelbot(&folder).args(run), &logs.path().join("wheelbot.log"));
    Client::connect(&server, "scout").wait_for_operator("#wheel", BOT);

    let mut players = Players::enter(&server, "#wheel", &["ann", "bob", "cat"]);
    players.strategy = Strategy::knowing(&output_of(wheelbot(&folder).args(["puzzles", "list"])));
    players.begin("!newgame quick");
    let ending = players.finish();

    bot.signal("TERM");
    assert!(bot.wait_for_exit().success());
    Database::open(&folder.path().join("wheelbot.db")).assert_holds(&[ending]);
}
