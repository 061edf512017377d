use super::channel::wedge::*;
use super::channel::*;
use crate::game::Money;
use crate::table::{
    HostInput, Input, Milestone, Period, PlayerStats, Query, Ranking, Report, Venue, Visibility,
};
use crate::text::{BoardShape, Colour, Look};

fn found(channel: &mut Channel, query: Query, players: Vec<PlayerStats>) -> Said {
    let lookup = channel.lookups.pop().unwrap();
    assert_eq!(lookup.query, query);
    channel.send(HostInput::Found(lookup, Report::Players(players)))
}

fn ann() -> PlayerStats {
    let (total_winnings, best_game) = (Money(41_250), Money(30_000));
    PlayerStats { name: "ann".into(), games_played: 3, games_won: 2, total_winnings, best_game }
}

#[test]
fn anyone_may_ask_how_the_game_stands() {
    let mut channel = Channel::playing(&[TOSS_UP, super::channel::JACKPOT]);
    channel.wins("bob");
    channel.calls("ann", CASH_300, "t");
    channel.says("ann", "!buy e");
    channel.says("dan", "!puzzle").is(&["[THING]  _ E _ _ _ T / _ _ T T E _"]);
    channel.says("dan", "!scores").is(&["Totals: ann $0, bob $1,000, cat $0."]);
    channel.says("dan", "!rscores").is(&["This round: ann $650, bob $0, cat $0. Jackpot: $5,300."]);
    channel
        .says("dan", "!letters")
        .is(&["Consonants: B C D F G H J K L M N P Q R S V W X Y Z  |  Vowels: A I O U"]);
}

#[test]
fn vowels_are_red() {
    let channel = Channel::playing(&[ROUND_1]);
    let play = channel.table.state().game().unwrap().play();
    let line = play.roster().narrator(&channel.settings).letters_left(play.view());
    let vowels = line.spans().last().unwrap();
    assert_eq!((vowels.text, vowels.style.fg), ("A E I O U", Some(Colour::Red)));
}

#[test]
fn the_board_can_be_a_grid_or_spoken() {
    let mut channel =
        Channel::playing(&[ROUND_1]).with(|settings| settings.board = BoardShape::Grid);
    assert_eq!(channel.says("dan", "!puzzle").0.len(), 4);
    let mut channel = channel.with(|settings| settings.look = Look::Plain);
    channel.spins("ann", CASH_450).is(&["The wheel stops on $450. ann: a consonant for $450?"]);
    channel.says("ann", "p").shows("[THING] 6 letters: P, 5 blanks. 6 letters: 6 blanks");
}

#[test]
fn help_and_about_answer_in_private_too() {
    let mut channel = Channel::classic().with(|s| s.contact = Some("ops@example.org".into()));
    channel.says_in(Venue::Private, "dan", "help").shows("!newgame opens a game");
    channel.says_in(Venue::Private, "dan", "hello").is_nothing();
    channel.says_in(Venue::Private, "dan", "!newgame").shows("only in the channel");
    channel.says("dan", "!help !buy").shows("buys a vowel");
    channel.says("dan", "!help dance").shows("no such command");
    channel.says("dan", "!about").shows(env!("CARGO_PKG_VERSION")).shows("ops@example.org");
    channel.started().says("dan", "!help").shows("!rscores");
}

#[test]
fn stats_are_looked_up_and_worded() {
    let mut channel = Channel::classic();
    channel.says_in(Venue::Private, "ann", "!stats");
    found(&mut channel, Query::Record(person("ann").record.unwrap()), vec![ann()])
        .is(&["ann has won $41,250 in 3 games. Wins: 2. Best game: $30,000."]);
    channel.says("ann", "!stats Dan");
    found(&mut channel, Query::Name("Dan".into()), vec![]).shows("no games are on record");
    channel.says("ann", "!top month best");
    let query = Query::Top { by: Ranking::BestGame, period: Period::ThisMonth, count: 5 };
    found(&mut channel, query, vec![ann()]).is(&["This month. Best games: 1. ann $30,000"]);
}

#[test]
fn a_channel_record_is_announced() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.milestones = vec![Milestone::ChannelRecord(person("ann").record.unwrap())];
    channel.solves("ann").shows("A new channel record for ann!");
}

#[test]
fn a_setting_turns_stats_off() {
    let mut channel = Channel::playing(&[ROUND_1]).with(|settings| settings.stats = false);
    channel.solves("ann").shows("Game over");
    channel.says("ann", "!top").shows("no stats are kept");
    assert!(channel.results.is_empty() && channel.lookups.is_empty());
}

#[test]
fn a_secret_channel_is_not_listed_or_linked_unless_the_operator_opts_in() {
    let mut channel =
        Channel::classic().with(|s| s.web_link = Some("https://example.org/w".into()));
    let listed = |channel: &mut Channel| {
        let linked = channel.says("dan", "!web").has("https://example.org/w");
        assert_eq!(channel.scene.as_ref().unwrap().listed, linked);
        linked
    };
    channel.send(Input::Visibility(Visibility::Public));
    assert!(listed(&mut channel));
    channel.send(Input::Visibility(Visibility::Secret));
    assert!(!listed(&mut channel));
    assert!(listed(&mut channel.with(|settings| settings.list_if_secret = true)));
}

#[test]
fn a_format_without_a_wheel_shows_the_one_for_fun() {
    Channel::playing(&[TOSS_UP]).says("ann", "!wheel").shows("MYSTERY");
}
