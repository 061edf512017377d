//! What the pages say about where to play.

use std::fs;

use super::{Fixture, PAGE};
use crate::support::wait::wait_until;

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_private_address_and_a_key_are_shown_only_once_the_operator_says_so() {
    let Fixture { mut bot, site, server } = Fixture::open("list_if_secret = true", |setup| {
        setup.network("channels = ['#Wheel']\nkeys = { '#Wheel' = 'sesame' }")
    });
    let pages = || ["/", PAGE, "/rules"].map(|path| site.get(path).text());
    for page in pages() {
        assert!(page.contains("Join <code>#wheel</code> on test."), "{page}");
        for private in ["127.0.0.1", &server.port().to_string(), "irc://", "sesame"] {
            assert!(!page.contains(private), "{private} in {page}");
        }
    }

    let config = fs::read_to_string(bot.path("config.toml")).unwrap();
    let shown = "[web]
        irc_addresses = { test = 'ircs://irc.example.org' }
        webchat_urls = { test = 'https://chat.example.org/?join={channel}' }
        show_channel_keys = true";
    let config = config.replace("[web]", shown);
    fs::write(bot.path("config.toml"), &config).unwrap();
    bot.signal("HUP");
    wait_until("the reload", || site.get("/").text().contains("irc.example.org"));
    for page in pages() {
        for wanted in [
            "on <code>irc.example.org</code>, port <code>6697</code>, with TLS",
            r#"href="ircs://irc.example.org:6697/#wheel""#,
            r#"href="https://chat.example.org/?join=%23wheel""#,
            "<code>sesame</code>",
        ] {
            assert!(page.contains(wanted), "no {wanted} in {page}");
        }
    }

    fs::write(bot.path("config.toml"), config.replace("{ test = 'ircs", "{ tset = 'ircs")).unwrap();
    let error = String::from_utf8(bot.command().arg("check").output().unwrap().stderr).unwrap();
    assert!(error.contains(r#"no network is named "tset"; use one of test"#), "{error}");
}
