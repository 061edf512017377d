//! TLS, passwords and services, on InspIRCd and Atheme with their flood limits on.

use crate::support::certificates::{Authority, Certificate};
use crate::support::port::Port;
use crate::support::{BOT, Client, Players, Server, Services, Setup, Throttle};

const CHANNEL: &str = "#wheel";
const PASSWORD: &str = "correct-horse";
/// One toss-up for two.
const DUEL: &str = "rounds = [{ kind = 'tossup', prize = 1000 }]
    rules = { seats = 2 }
    timers = { tossup_reveal = 600 }";

struct Network {
    server: Server,
    authority: Authority,
    certificate: Certificate,
}

impl Network {
    fn start(extra_config: &str) -> Self {
        let authority = Authority::create();
        let certificate = authority.issue("server");
        let server = Server::inspircd_with(Throttle::Strict, Some(&certificate), extra_config);
        Self { server, authority, certificate }
    }

    /// TLS, trusting only the system's authorities.
    fn setup(&self) -> Setup {
        let keys = format!("tls = true\nport = {}\nflood = 'auto'", self.server.tls_port());
        Setup::new(&self.server, &[CHANNEL]).top("log_level = 'trace'").network(&keys)
    }

    fn trusting_setup(&self) -> Setup {
        self.setup().network(&format!("ca_file = '{}'", self.authority.certificate().display()))
    }

    /// The owner of the account `wof`.
    fn register_bot(&self) -> Client {
        let mut owner = Client::connect(&self.server, "wof");
        owner.register_account(PASSWORD);
        owner
    }
}

/// The bot must stop with an error that says `remedy`, and show no password on the way.
#[track_caller]
fn assert_fails(setup: &Setup, remedy: &str) {
    let mut bot = setup.start();
    assert_eq!(bot.wait_for_exit().code(), Some(78));
    let log = bot.log();
    let last = log.lines().last().unwrap();
    assert!(
        last.starts_with("error: ") && last.contains(remedy) && !log.contains("-horse"),
        "{log}"
    );
}

fn account_of_bot(client: &mut Client) -> Option<String> {
    let replies = client.query(&format!("WHOIS {BOT}"), "318");
    replies.iter().find(|reply| reply.command == "330").map(|reply| reply.param(2).to_owned())
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn a_server_is_trusted_by_its_authority_or_its_fingerprint_and_not_otherwise() {
    let network = Network::start("");
    assert_fails(&network.setup(), "set `ca_file` or `fingerprint`");
    let other = Authority::create();
    let wrong_authority = format!("ca_file = '{}'", other.certificate().display());
    assert_fails(&network.setup().network(&wrong_authority), "certificate is not trusted");
    let wrong_pin = format!("fingerprint = '{}'", other.issue("server").fingerprint);
    assert_fails(&network.setup().network(&wrong_pin), "does not match `fingerprint`");

    let pin = format!("fingerprint = '{}'", network.certificate.fingerprint);
    for setup in [network.trusting_setup(), network.setup().network(&pin)] {
        setup.start().wait_for_log("joined #wheel");
    }
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn a_certificate_without_extensions_works_when_pinned_or_is_named_as_version_1() {
    let authority = Authority::create();
    let (certificate, is_version_1) = authority.issue_bare("server");
    let server = Server::inspircd_with(Throttle::Off, Some(&certificate), "");
    let pin = format!("fingerprint = '{}'", certificate.fingerprint);
    let network = Network { server, authority, certificate };
    if is_version_1 {
        assert_fails(&network.setup(), "is of version 1");
        assert_fails(&network.setup().network(&pin), "is of version 1");
    } else {
        network.setup().network(&pin).start().wait_for_log("joined #wheel");
    }
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn a_server_password_lets_the_bot_in_over_ipv6_and_a_wrong_one_is_named() {
    let port = Port::free();
    let network = Network::start(&format!(
        r#"<bind address="::1" port="{}" type="clients">
        <connect name="locked" allow="*" password="{PASSWORD}" resolvehostnames="no">
        <connect name="others" deny="*" registered="yes">"#,
        port.number
    ));
    let keys = format!("server = '::1'\nport = {}\nallow_plaintext_password = true", port.number);
    let setup = Setup::new(&network.server, &[CHANNEL])
        .network(&keys)
        .network("server_password = { file = 'secret' }");
    setup.clone().file("secret", PASSWORD).start().wait_for_log("joined #wheel");
    let mut bot = setup.file("secret", "wrong-horse").start();
    bot.wait_for_log("check `server_password`");
    assert!(!bot.log().contains("-horse"));
}

#[test]
#[ignore = "needs InspIRCd and Atheme: run scripts/test"]
fn sasl_takes_a_password_or_a_certificate_and_a_wrong_one_is_named() {
    let network = Network::start("");
    let _services = Services::link(&network.server);
    let mut owner = network.register_bot();
    let client = network.authority.issue("wheel");
    let plain = |password| {
        network.trusting_setup().network(&format!("account = 'wof'\npassword = '{password}'"))
    };
    let (certificate, key) = (client.certificate.display(), client.key.display());
    let external = network
        .trusting_setup()
        .network(&format!("client_certificate = '{certificate}'\nclient_key = '{key}'"));

    assert_fails(&plain("wrong-horse"), "check `account` and `password`");
    assert_fails(&external, "CERT ADD");
    owner.ask_service("NickServ", &format!("CERT ADD {}", client.fingerprint), "Added");
    for setup in [plain(PASSWORD), external] {
        let mut bot = setup.start();
        bot.wait_for_log("joined #wheel");
        assert_eq!(account_of_bot(&mut owner).as_deref(), Some("wof"));
        bot.signal("TERM");
        assert!(bot.wait_for_exit().success());
        assert!(!bot.log().contains(PASSWORD));
    }
}

#[test]
#[ignore = "needs InspIRCd and Atheme: run scripts/test"]
fn without_sasl_nickserv_logs_the_bot_in_and_frees_its_nick() {
    let network = Network::start("");
    let _services = Services::link(&network.server);
    let mut ghost = Client::connect(&network.server, BOT);
    ghost.register_account(PASSWORD);
    let mut ann = Client::connect(&network.server, "ann");
    // This server offers SASL only over TLS.
    let setup = Setup::new(&network.server, &[CHANNEL])
        .network("flood = 'auto'\nallow_plaintext_password = true");

    assert_fails(
        &setup.clone().network("password = 'wrong-horse'"),
        "check `account` and `password`",
    );
    let mut bot = setup.network(&format!("password = '{PASSWORD}'")).start();
    bot.wait_for_log("regained the nick Wheel");
    assert_eq!(account_of_bot(&mut ann).as_deref(), Some(BOT));
}

#[test]
#[ignore = "needs InspIRCd and Atheme: run scripts/test"]
fn chanserv_gives_ops_and_winnings_go_to_the_account_and_not_to_its_name() {
    let network = Network::start("");
    let _services = Services::link(&network.server);
    let mut owner = network.register_bot();
    owner.join(CHANNEL);
    owner.ask_service("ChanServ", "REGISTER #wheel", "is now registered");
    // Without this flag, ops come only by asking.
    owner.ask_service("ChanServ", "FLAGS #wheel wof -O", "were set");

    // The account `ann` plays as `annie`, and a stranger as `ann`.
    let mut annie = Client::connect(&network.server, "ann");
    annie.register_account("anns-password");
    annie.send("NICK annie");
    annie.wait_for("a new nick", |message| message.command == "NICK");
    annie.nick = "annie".into();
    annie.join(CHANNEL);
    let setup =
        network.trusting_setup().network(&format!("account = 'wof'\npassword = '{PASSWORD}'"));
    let bot = setup.game("format = 'duel.toml'").file("duel.toml", DUEL).start();
    owner.wait_for_channel(CHANNEL, "the bot to be opped", |channel| {
        channel.names.contains("@Wheel")
    });

    let mut players = Players::enter(&network.server, CHANNEL, &[]);
    players.clients = vec![annie, Client::connect_as(&network.server, "ann", "stranger")];
    players.client("ann").join(CHANNEL);
    players.begin("!newgame");
    let cue = players.next_cue().unwrap();
    owner.wait_for_channel(CHANNEL, "+m", |channel| channel.modes.contains(&'m'));
    players.answer(&cue);
    assert!(players.finish().verdict.contains("ann wins $1,000"));

    let sql = "SELECT player, games_played, total_winnings FROM player_stats ORDER BY player";
    let rows: Vec<(String, i64, i64)> = bot.database().rows(sql);
    assert_eq!(rows, [("ann".into(), 1, 0), ("ann (nick)".into(), 1, 1000)]);
}
