mod reference;

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::game::{Money, Ties};
use crate::host::TableConfig;
use crate::table::{Lines, Waits};
use crate::text::{BoardShape, Look};

/// Four lines.
const NETWORK: &str = "[[network]]\nserver = 'localhost'\ntls = false\nchannels = ['#a', '#B']\n";
const TOSS_UP: &str = "rounds = [{ kind = 'tossup', prize = 5 }]\n";
const TWO_PUZZLES: &str = "category,puzzle\nTHING,COPPER KETTLE\nPLACE,QUIET HARBOUR\n";

/// A folder of an operator's files.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn load(&self, text: &str) -> Result<Config, String> {
        let document = Document::new(self.0.path().join("config.toml"), text);
        let folder = self.0.path().join("").display().to_string();
        Config::load(&document).map_err(|error| error.to_string().replace(&folder, ""))
    }

    /// With `rest` from line 5 on.
    fn config(&self, rest: &str) -> Config {
        self.load(&format!("{NETWORK}{rest}")).unwrap()
    }

    #[track_caller]
    fn refuses(&self, rest: &str, start: &str) {
        let error = self.load(&format!("{NETWORK}{rest}")).err().unwrap();
        assert!(error.starts_with(start), "{error}");
    }
}

fn table_config<'a>(config: &'a Config, channel: &str) -> &'a TableConfig {
    &config.plans[0].tables[channel]
}

fn format_names(table: &TableConfig) -> Vec<&str> {
    table.settings.formats.keys().map(String::as_str).collect()
}

#[test]
fn a_server_and_channels_are_enough() {
    let folder = Folder::with(&[]);
    let config = folder.config("");
    assert_eq!(config.database, folder.0.path().join("wheelbot.db"));
    assert_eq!(config.web, None);
    assert_eq!(config.plans[0].network.name, "localhost");
    assert_eq!(table_config(&config, "#a").settings.default_format, "classic");
    assert_eq!(format_names(table_config(&config, "#a")), ["classic", "quick"]);
}

#[test]
fn every_game_key_reaches_its_setting() {
    let config = Folder::with(&[("words.toml", "prefix = '.'")]).config(
        "[game]\nformat = 'Quick'\ntheme = 'words.toml'\nlook = 'plain'\nboard = 'grid'
        ties = 'speedup'\nwild_card_after_miss = true\ntimer_scale = 2\nspin_time = 1.5
        spin_variation = 1\nlobby_wait = 2\ncooldown = 3\npause_unmute = 4\nnetsplit_wait = 5
        comeback_wait = 6\nstraggler_wait = 7\nfun_spin = false\ncomputers = false
        start_alone = false\nstats = false\ncount_computer_games = false\ncontact = 'ann'
        lines = 'few'\ncomputer_level = 'hard'\ncomputer_speed = 2\nopen_every = 90
        web_link = 'https://example.org/tv'\nlist_if_secret = true",
    );
    let s = &table_config(&config, "#a").settings;
    assert_eq!((&*s.default_format, s.look, s.board), ("quick", Look::Plain, BoardShape::Grid));
    assert!(s.theme.parse(".spin").is_some() && s.theme.parse("!spin").is_none());
    for format in s.formats.values() {
        assert_eq!((format.rules.ties, format.rules.wild_card_after_miss), (Ties::SpeedUp, true));
    }
    assert_eq!(
        (s.timer_scale, s.spin_time.as_millis(), s.spin_variation.as_secs()),
        (2.0, 1500, 1)
    );
    let [lobby, cooldown, pause_unmute, netsplit, comeback, stragglers] =
        [2, 3, 4, 5, 6, 7].map(Duration::from_secs);
    assert_eq!(s.waits, Waits { lobby, cooldown, pause_unmute, netsplit, comeback, stragglers });
    assert!(!(s.fun_spin || s.computers || s.start_alone || s.stats || s.count_computer_games));
    assert_eq!(
        (s.lines, s.computer_level, s.computer_speed),
        (Lines::Few, crate::cpu::Level::Hard, 2.0)
    );
    assert_eq!(s.open_every, Some(Duration::from_secs(90)));
    assert_eq!(s.contact.as_deref(), Some("ann"));
    assert_eq!((s.web_link.as_deref(), s.list_if_secret), (Some("https://example.org/tv"), true));
}

#[test]
fn on_libera_the_bot_names_whoever_runs_it_or_asks_for_their_name() {
    let network = "[[network]]\nserver = 'irc.Libera.Chat'\nchannels = ['#a']\n";
    let load = |rest| Folder::with(&[]).load(&format!("{network}{rest}")).unwrap();
    let named = load("[game]\ncontact = 'ann'");
    assert_eq!(named.plans[0].network.login.realname, "wheelbot, run by ann");
    let asks = |config: Config| format!("{:?}", config.remarks).contains("whoever runs it");
    assert_eq!([named, load("realname = 'by ann'"), load("")].map(asks), [false, false, true]);
}

#[test]
fn a_channel_overrides_key_by_key_whatever_its_case() {
    let config = Folder::with(&[])
        .config("[network.channel.'#b']\ncooldown = 9\n[game]\ncooldown = 1\nformat = 'quick'");
    for (channel, cooldown) in [("#a", 1), ("#B", 9)] {
        let settings = &table_config(&config, channel).settings;
        assert_eq!(settings.waits.cooldown.as_secs(), cooldown);
        assert_eq!(settings.default_format, "quick");
    }
}

#[test]
fn channels_and_networks_share_what_is_loaded() {
    let other = NETWORK.replace("localhost", "127.0.0.1");
    let config = Folder::with(&[]).config(&format!("{other}[network.channel.'#a']\nstats = false"));
    let (first, own) = (table_config(&config, "#a"), &config.plans[1].tables["#a"]);
    assert!(Arc::ptr_eq(&first.settings, &table_config(&config, "#B").settings));
    assert!(Arc::ptr_eq(&first.pack, &own.pack));
    assert!(Arc::ptr_eq(&first.settings.theme, &own.settings.theme));
    assert!(first.settings.stats && !own.settings.stats);
}

#[test]
fn a_format_is_found_by_file_or_name_and_offered_under_its_stem() {
    let folder =
        Folder::with(&[("my.toml", TOSS_UP), ("more/Party.toml", TOSS_UP), ("more/x.txt", "")]);
    for (keys, default, offered) in [
        ("format = 'my.toml'", "my", ["classic", "my", "quick"]),
        ("format = 'my'", "my", ["classic", "my", "quick"]),
        ("format = 'my.toml'\nformats = ['./my.toml']", "my", ["classic", "my", "quick"]),
        ("formats = ['more']", "classic", ["classic", "party", "quick"]),
        ("formats = ['more']\nformat = 'party'", "party", ["classic", "party", "quick"]),
    ] {
        let config = folder.config(&format!("[game]\n{keys}"));
        assert_eq!(table_config(&config, "#a").settings.default_format, default);
        assert_eq!(format_names(table_config(&config, "#a")), offered);
    }
}

#[test]
fn a_file_replaces_its_built_in_namesake_but_not_another_file() {
    let dear = format!("{TOSS_UP}rules.vowel_price = 999");
    let folder = Folder::with(&[("a/classic.toml", &dear), ("b/classic.toml", TOSS_UP)]);
    let config = folder.config("[game]\nformats = ['a']");
    assert_eq!(
        table_config(&config, "#a").settings.formats["classic"].rules.vowel_price,
        Money(999)
    );
    folder
        .refuses("[game]\nformats = ['a',\n'b']", "config.toml, line 7: `game.formats`: a/classic");
}

#[test]
fn a_fault_in_a_format_or_theme_is_traced_to_its_own_file() {
    for (key, text, start) in [
        ("format", "\n[rules]\n\nseats = 9", "line 5: `rules.seats`: use a number from 2 to 6"),
        (
            "format",
            "[rules]\nseets = 2",
            "line 3: `rules.seets`: unknown key; did you mean `seats`?",
        ),
        (
            "format",
            "[wheels]\nw = [5,\n'bust']",
            "line 4: `wheels.w`: expected a cash value such as",
        ),
        ("format", "extends = 'clasic'", "line 2: `extends`: \"clasic\" is neither a format nor"),
        ("format", "extends = 'my'", "line 2: `extends`: formats extend each other in a circle"),
        ("format", "extends = 'quick'\nrules.seats = 9", "line 3: `rules.seats`: use a number"),
        ("theme", "\nprefx = '.'", "line 2: unknown key; did you mean `prefix`?"),
        ("theme", "prefix = “.”", "line 1: "),
        ("theme", "[messages]\nmiss = '{leter}'", "line 2: "),
    ] {
        let text = if key == "format" { format!("{TOSS_UP}{text}") } else { text.into() };
        Folder::with(&[("my.toml", &text)])
            .refuses(&format!("[game]\n{key} = 'my.toml'"), &format!("my.toml, {start}"));
    }
}

#[test]
fn a_fault_in_a_round_is_traced_to_that_round() {
    let (good, bad) = ("kind = 'tossup', prize = 1", "kind = 'tossup', prise = 1");
    let inline = format!("rounds = [\n{{ {good} }},\n\n{{ {bad} }},\n{{ {good} }}]");
    let sections =
        [good, bad, good].map(|keys| format!("[[rounds]]\n{}\n", keys.replace(", ", "\n")));
    for text in [inline, sections.concat()] {
        Folder::with(&[("my.toml", &text)]).refuses(
            "[game]\nformat = 'my'",
            "my.toml, line 4: `rounds`: unknown key; did you mean `prize`?",
        );
    }
}

#[test]
fn a_fault_in_the_config_is_traced_to_its_line() {
    let folder = Folder::with(&[("my.toml", TOSS_UP)]);
    for (rest, start) in [
        ("nik = 'x'", "5: `network.nik`: unknown key; did you mean `nick`?"),
        ("database = 'x'", "5: `network.database`: unknown key here; move it above the first"),
        ("format = 'quick'", "5: `network.format`: unknown key here; move it under [game]"),
        ("channel = '#a'", "5: `network.channel`: did you mean `channels`?"),
        ("ssl = true", "5: `network.ssl`: unknown key; did you mean `tls`?"),
        ("[web]\nport = 80", "6: `web.port`: unknown key; did you mean `listen`?"),
        ("admins = [\n'account:a',\n'b',\n'c']", "7: `network.admins`: anyone can take a nick"),
        ("nick = 'a b'", "5: `network.nick`: use "),
        ("[game]\nweather = 1", "6: `game.weather`: unknown key; correct it or remove it"),
        ("[game]\ncategories = ['Thing',\n'Prase']", "7: `game.categories`: the puzzles have no"),
        ("[game]\noffer = ['opne']", "6: `game.offer`: there is no such game; did you mean `open`"),
        ("[game]\noffer = []", "6: `game.offer`: list at least one"),
        (
            "[game]\noffer = ['open']\nformat = 'quick'",
            "7: `game.format`: add \"quick\" to `offer`",
        ),
        ("[game]\noffer = ['quick']\nopen_every = 60", "7: `game.open_every`: add \"open\" to"),
        ("[game]\nopen_every = 59", "6: `game.open_every`: allow 60 seconds or more"),
        ("[game]\ncomputer_speed = 0", "6: `game.computer_speed`: use a number from 0.1 to 10"),
        ("[game]\nlanguage = 'fr'", "6: `game.language`: \"fr\" is neither a built-in language"),
        ("[gmae]", "5: `gmae`: unknown key; did you mean `game`?"),
        ("[[network]]\nserver = 'x'", "5: `network`: missing field `channels`"),
        (NETWORK, "5: `name`: an earlier network has this name"),
        ("[network.channel.'#c']", "5: `network.channel.\"#c\"`: this channel is not joined"),
        ("[network.channel.'#B']\n[network.channel.'#b']", "6: `network.channel.\"#b\"`: another"),
        (
            "[network.channel.'#a']\nstats = 1",
            "6: `network.channel.\"#a\".stats`: expected a boolean",
        ),
        ("[game]\ntimer_scale = 0", "6: `game.timer_scale`: use a number above 0"),
        ("[game]\ntimer_scale = nan", "6: `game.timer_scale`: use a number above 0"),
        ("[game]\ncooldown = -1", "6: `game.cooldown`: a time must be from 0"),
        ("[game]\ncooldown = '5m'", "6: `game.cooldown`: expected a number"),
        ("[game]\nlobby_wait = 0", "6: `game.lobby_wait`: allow more than 0"),
        ("[game]\ncontact = \"a\\nQUIT\"", "6: `game.contact`: write one line"),
        (
            "[game]\nformat = 'quik'",
            "6: `game.format`: \"quik\" is neither a format nor a file; did you mean `quick`?",
        ),
        ("[game]\nformats = ['none']", "6: `game.formats`: cannot read none"),
        ("[game]\nformat = 'my'\nties = 'speedup'", "7: `game.ties`: in `my`, a speedup needs"),
        ("[game]\ntheme = 'none.toml'", "6: `game.theme`: there is no file none.toml"),
        ("[game]\npuzzles = ['none.csv']", "6: `game.puzzles`: "),
        ("[web]\nlisten = 8080", "6: `web.listen`: write an IP address and a port"),
        ("[web]\npublic_url = 'example.org'", "6: `web.public_url`: write a whole address"),
        ("[web]\nmax_viewers = 0", "6: `web.max_viewers`: expected a nonzero"),
    ] {
        folder.refuses(rest, &format!("config.toml, line {start}"));
    }
}

#[test]
fn a_config_needs_a_network_and_a_place_for_its_database() {
    for (text, remedy) in [
        ("", "[[network]]"),
        ("network = []", "[[network]]"),
        ("[network]\nserver = 'x'\nchannels = ['#a']", "double brackets"),
        ("database = 'none/a.db'", "there is no folder none"),
        ("database = ''", "name a file"),
        ("timezone = 'Madrid'", "IANA name"),
    ] {
        let error = Folder::with(&[]).load(text).err().unwrap();
        assert!(error.contains("line 1") && error.contains(remedy), "{error}");
    }
}

#[test]
fn a_small_pack_fails_the_default_format_and_withdraws_any_other() {
    let folder = Folder::with(&[("two.csv", TWO_PUZZLES)]);
    let small = "[game]\npuzzles = ['two.csv']";
    folder.refuses(small, "config.toml, line 6: `game.puzzles`: cannot play `classic`");

    let config = folder.config(&format!("[network.channel.'#a']\n{small}\nformat = 'quick'"));
    assert_eq!(format_names(table_config(&config, "#a")), ["quick"]);
    let warnings = config.remarks.iter().filter(
        |remark| matches!(remark, Remark::Warning(text) if text.contains("`classic` is not offered")),
    );
    assert_eq!(warnings.count(), 1);
}

#[test]
fn the_web_section_gives_each_channel_its_link_and_its_secrecy() {
    let config = Folder::with(&[]).config(
        "[network.channel.'#b']\nlist_if_secret = false
        [web]\npublic_url = 'https://example.org/tv/'\nlist_if_secret = true",
    );
    let (a, b) = (&table_config(&config, "#a").settings, &table_config(&config, "#B").settings);
    assert_eq!(a.web_link.as_deref(), Some("https://example.org/tv/irc/%23a"));
    assert!(a.list_if_secret && !b.list_if_secret);
    assert_eq!(config.web.unwrap().max_viewers.get(), 1000);
}

#[test]
fn the_time_zone_is_read_by_its_name() {
    let config = Folder::with(&[]).load(&format!("timezone = 'asia/tokyo'\n{NETWORK}")).unwrap();
    assert_eq!((config.timezone.iana_name(), config.history_days), (Some("Asia/Tokyo"), 365));
}

#[test]
fn a_channel_can_keep_to_some_categories() {
    let config =
        Folder::with(&[]).config("[network.channel.'#a']\ncategories = ['food', 'PLACES']");
    let categories = table_config(&config, "#a").pack.categories(&Default::default());
    let mut names: Vec<_> = categories.iter().map(|(name, _)| name.to_lowercase()).collect();
    names.sort();
    assert!(names.len() <= 3 && names[..2] == ["food & drink", "place"], "{names:?}");
    assert!(table_config(&config, "#B").pack.puzzle_count() > 3000);
}

#[test]
fn offer_chooses_among_formats_and_modes() {
    let folder = Folder::with(&[("open.toml", TOSS_UP)]);
    for (keys, default, formats, modes) in [
        ("", "classic", &["classic", "quick"][..], (true, true)),
        ("offer = ['Quick', 'daily']", "quick", &["quick"], (false, true)),
        ("offer = ['open']", "", &[], (true, false)),
    ] {
        let config = folder.config(&format!("[game]\n{keys}"));
        let table = table_config(&config, "#a");
        assert_eq!((&*table.settings.default_format, &*format_names(table)), (default, formats));
        assert_eq!((table.settings.offers_open, table.settings.offers_daily), modes);
    }
    folder.refuses(
        "[game]\nformats = ['open.toml']",
        "config.toml, line 6: `game.formats`: `open` is a game",
    );
}

#[test]
fn a_pack_too_small_for_a_game_and_the_daily_offers_no_daily() {
    for (count, is_offered) in [(4, false), (5, true)] {
        let pack: String = ["A", "B", "C", "D", "E"][..count]
            .iter()
            .map(|it| format!("Thing,{it} KETTLE\n"))
            .collect();
        let folder = Folder::with(&[("few.csv", &pack)]);
        let config = folder.config("[game]\npuzzles = ['few.csv']\noffer = ['open', 'daily']");
        assert_eq!(table_config(&config, "#a").settings.offers_daily, is_offered);
        assert_eq!(format!("{:?}", config.remarks).contains("offers no daily"), !is_offered);
    }
}

#[test]
fn a_web_board_without_a_public_address_gets_a_warning() {
    let warns = |web| {
        let remarks = Folder::with(&[]).config(web).remarks;
        remarks.iter().any(|it| matches!(it, Remark::Warning(text) if text.contains("public_url")))
    };
    assert!(warns("[web]") && !warns("[web]\npublic_url = 'https://example.org'") && !warns(""));
}

#[test]
fn a_fifo_in_a_folder_is_passed_over() {
    let folder = Folder::with(&[("ours/party.toml", TOSS_UP), ("ours/list.csv", TWO_PUZZLES)]);
    let mut mkfifo = std::process::Command::new("mkfifo");
    let made = mkfifo.current_dir(&folder.0).args(["ours/pipe.toml", "ours/pipe.csv"]).status();
    assert!(made.unwrap().success());
    let config = folder.config("[game]\nformats = ['ours']\npuzzles = ['builtin', 'ours']");
    assert_eq!(format_names(table_config(&config, "#a")), ["classic", "party", "quick"]);
    assert!(format!("{:?}", config.remarks).contains("pipe.csv: 0 puzzles (passed over"));
}

#[test]
fn a_format_extends_another_key_by_key() {
    let folder = Folder::with(&[
        ("more/base.toml", "extends = 'quick'\n[rules]\nseats = 4\nvowel_price = 1"),
        ("more/classic.toml", "extends = 'classic'\nwheels.first = [5]"),
        ("my.toml", "extends = 'more/base.toml'\nrules.vowel_price = 9"),
    ]);
    let config = folder.config("[game]\nformat = 'my'\nformats = ['more']");
    let formats = &table_config(&config, "#a").settings.formats;
    let mut expected = crate::game::Format::built_in("quick");
    (expected.rules.seats, expected.rules.vowel_price) = (4, Money(9));
    assert_eq!(*formats["my"], expected);
    assert_eq!((formats["classic"].wheels.len(), formats["classic"].rounds.len()), (4, 10));
}

#[test]
fn one_line_gives_a_channel_its_language_under_its_own_theme() {
    let folder = Folder::with(&[("dot.toml", "prefix = '.'"), ("my.toml", TOSS_UP)]);
    let config = folder.config(
        "[network.channel.'#a']\nlanguage = 'es'\n[game]\ntheme = 'dot.toml'\nformats = ['my.toml']",
    );
    for (channel, is_spanish) in [("#a", true), ("#B", false)] {
        let settings = &table_config(&config, channel).settings;
        assert_eq!(settings.theme.parse(".girar").is_some(), is_spanish);
        assert_eq!(settings.categories.find("refranes").len(), usize::from(is_spanish));
        for format in settings.formats.values() {
            assert_eq!(format.alphabet.letters.len(), 26 + usize::from(is_spanish));
        }
    }
    assert!(format!("{:?}", config.remarks).contains("dot.toml lacks "));
}
