//! Keeps the reference page and the example config in step with the code.

use std::collections::{BTreeMap, BTreeSet};

use clap::CommandFactory;

use super::*;
use crate::app::Cli;

const PAGE: &str = include_str!("../../../../docs/configuration.md");

type Flags = BTreeSet<String>;

/// The cells of the tables under a heading, in each row that starts with code.
fn rows(heading: &str) -> Vec<Vec<&'static str>> {
    let below = PAGE.lines().skip_while(|line| *line != heading).skip(1);
    let rows =
        below.take_while(|line| !line.starts_with("##")).filter(|line| line.starts_with("| `"));
    rows.map(|row| row.split('|').skip(1).map(str::trim).collect()).collect()
}

fn documented_keys(section: Section) -> Vec<(&'static str, &'static str)> {
    let heading = match section {
        Section::Top => "### Top level",
        Section::Network => "### `[[network]]`",
        Section::Game => "### `[game]`",
        Section::Web => "### `[web]`",
    };
    rows(heading).into_iter().map(|row| (row[0].trim_matches('`'), row[1])).collect()
}

/// The lines that set a section's keys to the defaults that the page gives.
fn documented_defaults(section: Section) -> String {
    let line = |(key, default): (&str, &str)| {
        Some(format!("{key} = {}\n", default.strip_prefix('`')?.strip_suffix('`')?))
    };
    documented_keys(section).into_iter().filter_map(line).collect()
}

/// The example's keys and sections that are behind a `#`, without it.
fn commented_out() -> impl Iterator<Item = &'static str> {
    let lines = EXAMPLE.lines().filter_map(|line| line.strip_prefix("# "));
    lines.filter(|line| line.starts_with('[') || line.split(' ').nth(1) == Some("="))
}

fn flags_in(text: &str) -> Flags {
    let words = text.split(['`', ' ', '[', ']']);
    words.filter_map(|word| word.strip_prefix("--")).map(str::to_owned).collect()
}

/// Adds a command and those inside it, each with its own flags.
fn add_commands(command: &clap::Command, name: &str, to: &mut BTreeMap<String, Flags>) {
    let flags: Flags =
        command.get_arguments().filter_map(clap::Arg::get_long).map(str::to_owned).collect();
    if !(command.has_subcommands() && flags.is_empty()) {
        to.insert(name.into(), flags);
    }
    for inner in command.get_subcommands() {
        add_commands(inner, &format!("{name} {}", inner.get_name()), to);
    }
}

#[test]
fn the_page_lists_every_command_and_option() {
    let mut real = BTreeMap::new();
    add_commands(&Cli::command(), "wheelbot", &mut real);
    let mut commands = BTreeMap::<_, Flags>::new();
    let mut options = Flags::new();
    for row in rows("## Command line") {
        let words = row[0].trim_matches('`').split(' ');
        let name: Vec<_> = words.take_while(|word| word.starts_with(char::is_lowercase)).collect();
        let flags = if name.is_empty() {
            &mut options
        } else {
            commands.entry(name.join(" ")).or_default()
        };
        flags.extend(flags_in(row[0]));
    }
    assert_eq!(commands, real);
    assert_eq!(options, real.into_values().flatten().collect());
}

#[test]
fn the_page_lists_every_key() {
    for section in Section::ALL {
        let documented: BTreeSet<_> = documented_keys(section).iter().map(|row| row.0).collect();
        assert_eq!(documented, section.keys().into_iter().collect(), "{section:?}");
    }
}

#[test]
fn the_defaults_on_the_page_are_the_real_ones() {
    let folder = Folder::with(&[]);
    let describe = |[top, network, game, web]: [String; 4]| {
        let required = "server = 'localhost'\nchannels = ['#a']";
        let text = format!("{top}[[network]]\n{required}\n{network}[game]\n{game}[web]\n{web}");
        let Config { database, log_level, timezone, history_days, web, plans, .. } =
            folder.load(&text).unwrap();
        format!("{database:?} {log_level:?} {timezone:?} {history_days} {web:?} {plans:?}")
    };
    assert!(describe(Section::ALL.map(documented_defaults)) == describe(Default::default()));
}

#[test]
fn the_example_shows_every_key_and_each_default_as_the_page_does() {
    let lines: Vec<_> =
        EXAMPLE.lines().filter(|l| !l.starts_with('#')).chain(commented_out()).collect();
    let mut shown: BTreeSet<_> =
        lines.iter().filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    shown.extend(["network", "channel", "game", "web"]);
    assert_eq!(shown, Section::ALL.into_iter().flat_map(Section::keys).collect());

    for default in Section::ALL.map(documented_defaults).concat().lines() {
        let shows = |line: &&str| line.split("  #").next().unwrap().trim_end() == default;
        assert!(lines.iter().any(shows), "{default}");
    }
}

#[test]
fn the_example_works_as_it_is_and_with_its_keys_turned_on() {
    let folder = Folder::with(&[]);
    folder.load(EXAMPLE).unwrap();

    let needs_more = ["password", "server_password", "account", "identify", "client_", "ca_file"];
    let usable: Vec<_> = commented_out()
        .filter(|line| !needs_more.iter().any(|key| line.starts_with(key)))
        .collect();
    let turn_on =
        |line: &'static str| line.strip_prefix("# ").filter(|l| usable.contains(l)).unwrap_or(line);
    let config = folder.load(&EXAMPLE.lines().map(turn_on).collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!(table_config(&config, "#wheel").settings.default_format, "quick");
    assert!(config.web.is_some());
}

#[test]
fn the_samples_on_the_page_work_together() {
    let samples = PAGE.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [network, channel, format, theme] = samples.collect::<Vec<_>>()[..] else { panic!() };
    let config = Folder::with(&[("party.toml", format), ("theme.toml", theme)])
        .load(&format!("{network}{channel}[game]\nformats = ['party.toml']\ntheme = 'theme.toml'"))
        .unwrap();
    let settings = &table_config(&config, "#wheel").settings;
    assert_eq!(settings.formats["party"].rules.seats, 4);
    assert!(settings.theme.parse(".tourne").is_some());
}
