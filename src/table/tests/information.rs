use super::channel::wedge::*;
use super::channel::*;
use crate::table::{Input, Milestone, Venue, Visibility};
use crate::text::{BoardShape, Colour, Look};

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
