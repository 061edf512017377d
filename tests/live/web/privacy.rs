//! Crawls the whole site for what must not be on it.

use std::collections::BTreeMap;

use crate::support::bot::PACK;
use crate::support::http::Site;
use crate::support::port::Port;
use crate::support::process::output_of;
use crate::support::wait::wait_until;
use crate::support::{BOT, Bot, Client, Server, Services, Setup, Throttle};

/// Every page that a link leads to, and the routes to which none does.
fn crawl(site: &Site, network: &str) -> String {
    let mut waiting = Vec::from(["/", "/api/games", "/readyz"].map(String::from));
    waiting.extend(["%23hush", "%23wheel"].map(|name| format!("/api/games/{network}/{name}")));
    waiting.extend([format!("/{network}/%23hush"), format!("/players/{network}/zelda")]);
    waiting.extend((1..5).map(|id| format!("/games/{network}/{id}")));
    let mut pages = BTreeMap::new();
    while let Some(path) = waiting.pop() {
        if pages.contains_key(&path) {
            continue;
        }
        let page = site.get(&path).text();
        let links = page.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next());
        for link in links.filter(|link| !link.contains(':') && !link.contains("assets/")) {
            waiting.push(format!("/{}", link.trim_start_matches(['.', '/']).replace("&amp;", "&")));
        }
        pages.insert(path, page);
    }
    assert!(pages.len() > 20, "{:?}", pages.keys());
    pages.into_values().collect()
}

fn start(server: &Server, name: &str) -> (Bot, Site) {
    let site = Site(Port::free());
    let setup = Setup::new(server, &["#hush", "#wheel"]).network(&format!("name = '{name}'"));
    let mut bot = setup.top(&format!("[web]\nlisten = '127.0.0.1:{}'", site.0.number)).start();
    bot.wait_for_log("joined #wheel");
    (bot, site)
}

/// Gives the puzzle.
fn wins_an_open_puzzle(client: &mut Client, channel: &str) -> &'static str {
    client
        .wait_for_channel(channel, "the bot", |it| it.names.iter().any(|name| name.ends_with(BOT)));
    client.say(channel, "!open");
    let answer = crate::modes::answer(&client.wait_for_text(BOT, "["));
    client.say(channel, answer);
    client.wait_for_text(BOT, "solves it");
    answer
}

fn a_secret_game_stays_secret(server: &Server, has_services: bool) {
    let mut zelda = Client::enter(server, "zelda", "#hush");
    zelda.send("MODE #hush +s");
    if has_services {
        zelda.register_account("triforce");
        zelda.ask_service("ChanServ", "REGISTER #hush", "is now registered");
        zelda.ask_service("ChanServ", "SET #hush MLOCK +s", "MLOCK");
    }
    let (mut bot, site) = start(server, "test");
    let puzzle = wins_an_open_puzzle(&mut zelda, "#hush");
    assert!(PACK.contains(puzzle));
    let is_listed = |name| site.get(&format!("/api/games/test/%23{name}")).status == 200;
    let assert_hidden = |words: &[&str]| {
        let all = crawl(&site, "test").to_uppercase();
        words.iter().for_each(|word| assert!(!all.contains(&word.to_uppercase()), "{word}"));
    };
    wait_until("the public channel to be listed", || is_listed("wheel"));
    assert_hidden(&["zelda", puzzle, "hush"]);

    zelda.quit();
    bot.kill();
    let mut scout = Client::connect(server, "scout");
    wait_until("the bot to go", || {
        scout.query(&format!("ISON {BOT}"), "303").iter().all(|it| !it.param(1).contains(BOT))
    });
    bot.restart();
    bot.wait_for_log("joined #hush");
    if has_services {
        (0..30).for_each(|_| assert!(!is_listed("hush")));
        assert_hidden(&["zelda", puzzle, "hush"]);
    } else {
        wait_until("the channel, opened afresh, to be listed", || is_listed("hush"));
        assert_hidden(&["zelda", puzzle]);
    }
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_secret_game_stays_secret_in_a_channel_that_is_opened_afresh() {
    a_secret_game_stays_secret(&Server::ngircd(Throttle::Off), false);
}

#[test]
#[ignore = "needs InspIRCd and Atheme: run scripts/test"]
fn a_secret_game_stays_secret_while_services_restore_the_modes() {
    let server = Server::inspircd(Throttle::Off);
    let _services = Services::link(&server);
    a_secret_game_stays_secret(&server, true);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn no_page_has_the_servers_address_an_old_amount_or_an_erased_name() {
    let server = Server::ngircd(Throttle::Off);
    let mut zelda = Client::enter(&server, "zelda", "#wheel");
    let (bot, site) = start(&server, "127.0.0.1");
    wait_until("the channel to be listed", || site.get("/irc/%23wheel").status == 200);
    assert!(output_of(bot.command().arg("check")).contains("no address to show for 127.0.0.1"));
    for (correction, gone) in
        [("adjust 1 zelda --winnings 7 --reason slip", "solves it"), ("erase zelda --yes", "zelda")]
    {
        wins_an_open_puzzle(&mut zelda, "#wheel");
        wait_until("the result to be shown", || crawl(&site, "irc").contains("solves it"));
        assert!(!crawl(&site, "irc").contains("127.0.0.1"));
        output_of(bot.command().arg("stats").args(correction.split(' ')));
        wait_until("the correction to be shown", || !crawl(&site, "irc").contains(gone));
    }
}
