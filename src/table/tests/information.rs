use super::channel::wedge::*;
use super::channel::*;
use crate::game::Money;
use crate::table::records::{
    GameOutcome, GameSummary, Games, Leader, Leaderboard, Mode, Period, Profile, Ranking,
    SeatSummary, SeatedPlayer, Standing, StoreRequest, StoreResponse, Streak, Who,
};
use crate::table::{HostInput, Input, Milestone, Venue, Visibility};
use crate::text::{BoardShape, Colour, Look};

#[track_caller]
fn found(channel: &mut Channel, request: StoreRequest, response: StoreResponse) -> Said {
    let lookup = channel.lookups.pop().unwrap();
    assert_eq!(lookup.request, request);
    channel.send(HostInput::Found(Box::new(lookup), Some(response)))
}

fn ann() -> Standing {
    Standing { rank: 1, name: "ann".into(), played: 3, won: 2, total: Money(41_250), best: 30_000 }
}

fn top(board: Leaderboard, here: bool, count: usize) -> StoreRequest {
    StoreRequest::Top { board, here, count }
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
    let profile = Profile {
        name: "ann".into(),
        games: Some(ann()),
        open: Some(Standing { best: 2, ..ann() }),
        daily: Some(ann()),
        solves: 9,
        win_streak: 1,
        daily_streak: Streak { current: 2, best: 2 },
    };
    let own = StoreRequest::Profile(Who::Record(person("ann").record.unwrap()));
    found(&mut channel, own, StoreResponse::Profile(Some(profile.into()))).is(&[concat!(
        "ann has won $41,250 in 3 games. Wins: 2. Best game: $30,000. Rank: 1. Puzzles solved: 9. ",
        "Open puzzles: 2 for $41,250, best run 2, rank 1. Dailies: 2 of 3, streak 2, best $30,000."
    )]);
    for typed in ["!stats Dan", "!stats Dan:", "!stats @Dan"] {
        channel.says("ann", typed);
        found(
            &mut channel,
            StoreRequest::Profile(Who::Name("Dan".into())),
            StoreResponse::Profile(None),
        )
        .shows("no games are on record");
    }
    channel.says("ann", "!top month best");
    let board =
        Leaderboard { by: Ranking::BestGame, period: Period::ThisMonth, ..Default::default() };
    found(&mut channel, top(board, false, 5), StoreResponse::Top(vec![ann()]))
        .is(&["This month. Best games: 1. ann $30,000"]);
    assert!(!channel.wire[0].contains("ann"));
}

#[test]
fn top_takes_a_period_a_mode_and_a_count_in_any_order() {
    let mut channel = Channel::classic();
    let quick = Games::Seated { format: Some("quick".into()), people: true };
    for (typed, games, period, here, count, heading) in [
        ("10", Games::default(), Period::AllTime, false, 10, "Top winnings:"),
        ("last month", Games::default(), Period::LastMonth, false, 5, "Last month. Top"),
        (
            "people week here Quick",
            quick,
            Period::ThisWeek,
            true,
            5,
            "In quick. Against people. In this channel. This week.",
        ),
        ("open 99", Games::Open, Period::AllTime, false, 15, "Open puzzles. Top"),
        ("daily week", Games::Daily, Period::ThisWeek, false, 5, "The daily puzzle. This week."),
    ] {
        channel.says("dan", &format!("!top {typed}"));
        let board = Leaderboard { games, period, by: Ranking::Total };
        found(&mut channel, top(board, here, count), StoreResponse::Top(vec![ann(), ann()]))
            .shows(heading)
            .shows("1. ann $41,250, 1. ann $41,250");
    }
    channel.says("dan", "!top hats").shows("after !top come");
}

#[test]
fn last_recalls_a_game() {
    let seat = |name: &str, amount, won| SeatSummary {
        players: vec![SeatedPlayer { name: name.into(), is_computer: false, has_record: true }],
        winnings: Money(amount),
        won,
    };
    let game = GameSummary {
        counts: true,
        is_adjusted: false,
        winner_erased: false,
        id: 1234,
        network: String::new(),
        channel: String::new(),
        mode: Mode::Seated { format: "quick".into() },
        started_at: None,
        end: Some((GameOutcome::Finished, jiff::Timestamp::UNIX_EPOCH)),
        seats: vec![seat("ann", 900, true), seat("bob", 0, false)],
        puzzles: Vec::new(),
    };
    let mut channel = Channel::classic();
    channel.says("dan", "!last");
    let last = StoreResponse::LastGame(Some((game.into(), std::time::Duration::from_hours(9))));
    found(&mut channel, StoreRequest::LastGame, last)
        .is(&["Game 1234 (quick) ended 9 hours ago. Won by ann. Totals: ann $900, bob $0."]);
}

#[test]
fn anyone_reports_a_puzzle_and_an_admin_retires_it() {
    let mut channel = Channel::classic();
    channel.says("dan", "!report it is misspelt");
    let report = StoreRequest::Report { by: person("dan").record, reason: "it is misspelt".into() };
    found(&mut channel, report, StoreResponse::Done(true)).shows("flagged");
    channel.says("op", "!retire").shows("for the bot's admins");
    channel.says("root", "!retire");
    found(&mut channel, StoreRequest::Retire, StoreResponse::Done(true)).shows("!retire undo");
    channel.says("root", "!retire undo");
    found(&mut channel, StoreRequest::Unretire, StoreResponse::Done(false))
        .shows("I have no puzzle");
}

#[test]
fn the_months_champion_is_announced_when_the_channel_next_plays() {
    let mut channel = Channel::classic();
    channel.champions = vec![Leader { rank: 1, name: "ann".into(), value: 412 }];
    channel.says("dan", "hello").is_nothing();
    channel.says("dan", "!newgame").shows("Last month's champion: ann, with 412 points!");
}

#[test]
fn help_names_what_is_offered_and_each_rule_fits_a_line() {
    let mut channel = Channel::classic();
    let help = channel.says("dan", "!help");
    for command in ["!open", "!daily", "!notify", "!next", "!rematch", "!rules"] {
        help.shows(command);
    }
    assert!(help.0[0].len() < 350, "{help:?}");
    channel.says("dan", "!rules").shows("Find the hidden phrase").shows("tossup");
    for topic in "classic quick open daily tossup wedges final bonus teams".split(' ') {
        let rule = channel.says("dan", &format!("!rules {topic}"));
        assert!(rule.lacks("add a topic").0[0].len() < 350, "{rule:?}");
    }
    let mut channel = channel.with(|s| (s.formats, s.offers_daily) = Default::default());
    channel.says("dan", "!help").shows("!open").lacks("!newgame").lacks("!daily");
    for command in ["!newgame", "!join", "!next", "!daily"] {
        channel.says("dan", command).shows("that is not played here");
    }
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

#[test]
fn an_outsider_gets_help_and_neither_affects_the_channel_nor_learns_of_it() {
    let mut channel = Channel::classic().started();
    for text in ["next", "notify", "top here", "stats ann", "categories", "stop"] {
        channel.says_in(Venue::Private, "outsider", text).shows("only in the channel");
    }
    channel.says_in(Venue::Private, "outsider", "help").shows("!newgame");
}

#[test]
fn a_line_that_did_not_decode_gets_a_hint_and_is_never_judged() {
    let mut channel = Channel::playing(&[ROUND_1]);
    let saves = channel.saves.len();
    channel.says("ann", "!solve caf\u{fffd}").shows("Set your client to UTF-8");
    channel.says("dan", "ol\u{fffd}").is_nothing();
    assert_eq!(channel.saves.len(), saves);
}
