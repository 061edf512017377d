//! The servers themselves behave as the other tests rely on.

use std::net::{Ipv4Addr, TcpStream};
use std::process::Command;
use std::thread;

use crate::support::certificates::Authority;
use crate::support::port::Port;
use crate::support::process::output_of;
use crate::support::{Client, Server, Services, Throttle};

#[test]
#[ignore = "needs ngIRCd and InspIRCd: run scripts/test"]
fn a_server_reports_modes_and_forgets_them_when_restarted() {
    for mut server in [Server::ngircd(Throttle::Off), Server::inspircd(Throttle::Off)] {
        let mut ann = Client::enter(&server, "ann", "#wheel");
        Client::connect(&server, "scout").wait_for_operator("#wheel", "ann");
        let mut bob = Client::enter(&server, "bob", "#wheel");
        ann.send("MODE #wheel +mv bob");
        bob.wait_for_channel("#wheel", "voice", |channel| channel.voiced() == ["bob"]);
        assert!(bob.channel("#wheel").modes.contains(&'m'));
        bob.quit();

        server.restart();
        assert!(!Client::enter(&server, "ann", "#wheel").channel("#wheel").modes.contains(&'m'));
    }
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn the_strict_server_disconnects_a_flood() {
    let server = Server::inspircd(Throttle::Strict);
    let mut ann = Client::enter(&server, "ann", "#wheel");
    ann.send(["PRIVMSG #wheel :hello"; 30].join("\r\n"));
    let farewell = ann.wait_for("a farewell", |message| message.command == "ERROR");
    assert!(farewell.text().contains("Excess Flood"), "{farewell:?}");
}

#[test]
#[ignore = "needs InspIRCd and Atheme: run scripts/test"]
fn services_keep_accounts_and_channels() {
    let authority = Authority::create();
    let server = Server::inspircd_with(Throttle::Off, Some(&authority.issue("server")), "");
    let _services = Services::link(&server);
    let mut ann = Client::enter(&server, "ann", "#wheel");
    ann.register_account("sesame");
    ann.ask_service("ChanServ", "REGISTER #wheel", "is now registered");
    let fingerprint = authority.issue("ann").fingerprint;
    ann.ask_service("NickServ", &format!("CERT ADD {fingerprint}"), "Added fingerprint");

    assert_eq!(ann.query("WHOIS ann", "330").pop().unwrap().param(2), "ann");
}

/// A child holds a copy of every socket until it has started its program.
#[test]
fn nothing_answers_on_a_free_port_while_other_tests_start_programs() {
    thread::scope(|scope| {
        let starter =
            scope.spawn(|| (0..200).for_each(|_| _ = output_of(&mut Command::new("true"))));
        while !starter.is_finished() {
            let port = Port::free();
            assert!(TcpStream::connect((Ipv4Addr::LOCALHOST, port.number)).is_err());
        }
    });
}
