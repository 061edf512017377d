//! The web board behind nginx, under a path, as the manual sets it up.

use std::fs;
use std::net::{Ipv4Addr, TcpStream};
use std::process::Command;

use tempfile::TempDir;

use super::Fixture;
use super::browser::Browser;
use super::page::text_of;
use crate::support::Client;
use crate::support::http::Site;
use crate::support::port::Port;
use crate::support::process::{Process, program};
use crate::support::wait::wait_until;

const MANUAL: &str = include_str!("../../../docs/web.md");

fn nginx(folder: &TempDir, upstream: &Site) -> (Process, Site) {
    let site = Site(Port::free());
    let location = MANUAL.split_once("```nginx").unwrap().1.split_once("```").unwrap().0;
    let location = location.replace("8080", &upstream.0.number.to_string());
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = temporary.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{}; {location} }} }}",
        site.0.number
    );
    fs::write(folder.path().join("nginx.conf"), config).unwrap();
    let mut command = Command::new(program("nginx"));
    command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
    let process = Process::spawn(&mut command, &folder.path().join("log"));
    wait_until("nginx", || TcpStream::connect((Ipv4Addr::LOCALHOST, site.0.number)).is_ok());
    (process, site)
}

#[test]
#[ignore = "needs ngIRCd, nginx and Chromium: run scripts/test"]
fn a_channel_with_a_slash_is_watched_through_a_proxy_that_decodes_it() {
    let fixture =
        Fixture::open("", |setup| setup.network("channels = ['#wheel', '#c/c++', '#a//b']"));
    let mut browser = Browser::start();
    let folder = TempDir::new().unwrap();
    let (_nginx, proxy) = nginx(&folder, &fixture.site);
    wait_until("the channels", || proxy.get("/wheel/api/games").json()["games"][2].is_object());
    assert_eq!(proxy.get("/wheel/api/games/test/%23a%2F%2Fb").json()["channel"], "#a//b");

    let page = "/wheel/test/%23c%2Fc%2B%2B";
    for typed in [&format!("{page}/"), "/wheel/test/c%2Fc++", "/wheel/test/#c/c++"] {
        browser.visit(&proxy.url("/wheel/rules"));
        browser.run(&format!("location = {typed:?}"));
        browser.wait_for("location.pathname", page);
    }
    let mut ann = Client::enter(&fixture.server, "ann", "#c/c++");
    ann.say("#c/c++", "!newgame");
    browser.wait_for(&text_of("#scores .name"), "ann");
    assert!(browser.errors.is_empty(), "{:#?}", browser.errors);
}
