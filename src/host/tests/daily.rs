//! The daily puzzle, as people play it by typed lines, and what it keeps from channels.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::players::{ANIMALS, answer, config, person};
use super::{Bot, Channel};
use crate::host::TableConfig;
use crate::store::StoreConfig;
use crate::table::{Asker, Input, Person, Rank, Record, RecordKind, TypedLine, Venue};
use crate::text::Addressee;

fn offering(language: &str) -> TableConfig {
    let mut config = config();
    let settings = Arc::make_mut(&mut config.settings);
    (settings.offers_daily, settings.language) = (true, language.into());
    config
}

pub async fn open(bot: &Bot, name: &str) -> Channel {
    Channel::open_with(&bot.host, name, offering("en")).await
}

#[track_caller]
fn category(line: &str) -> String {
    line.split(['[', ']']).nth(1).expect(line).to_owned()
}

#[track_caller]
fn has(line: String, words: &str) {
    assert!(line.contains(words), "{line}");
}

impl Bot {
    /// Far ahead, because the views tell by the real clock whether a day is over.
    pub fn set_clock(&self, day: u8, time: &str) {
        self.store.set_time(format!("2126-03-{day:02}T{time}:00Z").parse().unwrap());
    }

    async fn do_chores(&self) {
        self.host.do_chores(&self.store, &mut HashMap::new()).await.unwrap();
    }

    pub async fn move_to(&self, zone: &str) {
        let timezone = TimeZone::get(zone).unwrap();
        self.store.configure(StoreConfig { timezone, history_days: 365 }).await;
    }
}

impl Channel {
    async fn hears(&mut self, from: Person, venue: Venue, text: &str) -> String {
        let (rank, to, text) = (Rank::Anyone, Addressee::Nobody, text.to_owned());
        self.replies.clear();
        self.send(Input::Line(TypedLine { asker: Asker { person: from, venue }, rank, to, text }))
            .await;
        self.settle().await;
        self.replies.join("\n")
    }

    async fn asks(&mut self, name: &str, text: &str) -> String {
        self.hears(person(name), Venue::Channel, text).await
    }

    /// Asks in the channel, and solves at once.
    async fn solves_daily(&mut self, name: &str) -> String {
        let today = category(&self.asks(name, "!daily").await);
        self.say_in_private(name, &format!("solve {}", answer(&today))).await
    }
}

/// Somebody who is not logged in, with the traces of their connection.
fn visitor(nick: &str, traces: &[&str]) -> Person {
    let record = Some(Record { kind: RecordKind::Claimed, key: nick.into(), name: nick.into() });
    Person { record, traces: traces.iter().map(|&it| it.into()).collect(), ..person(nick) }
}

fn logged_in(account: &str, person: Person) -> Person {
    let record = Record { kind: RecordKind::Verified, key: account.into(), name: account.into() };
    Person { record: Some(record), ..person }
}

#[tokio::test]
async fn one_try_a_day_outlasts_its_channel_and_is_posted_where_it_was_asked_for() {
    let mut bot = Bot::new().await;
    bot.set_clock(1, "12:00");
    let (mut a, mut b) = (open(&bot, "#a").await, open(&bot, "#b").await);
    let today = category(&b.asks("ann", "!daily").await);
    assert_eq!(category(&a.say_in_private("bob", "daily").await), today);
    assert_eq!(
        a.say_in_private("bob", "t")
            .await
            .replace("bob", "ann")
            .replace("b\u{200b}ob", "a\u{200b}nn"),
        a.say_in_private("ann", "t").await
    );
    a.close().await;

    let mut a = open(&bot, "#a").await;
    has(a.say_in_private("ann", "help").await, "!newgame");
    for who in ["ann", "bob"] {
        has(a.say_in_private(who, &format!("solve {}", answer(&today))).await, "Streak: 1 day.");
        has(a.say_in_private(who, "daily").await, "A new puzzle comes tomorrow.");
    }
    for _ in 0..2 {
        bot.do_chores().await;
        b.settle().await;
    }
    assert!(
        a.said.is_empty() && b.said.len() == 1 && b.has_said("ann solved the daily"),
        "{:?}",
        b.said
    );
    assert_eq!(
        bot.sql("SELECT day, player, solved FROM daily_results ORDER BY 2").await,
        ["2126-03-01|ann|1", "2126-03-01|bob|1"]
    );
    assert_eq!(bot.sql("SELECT count(*) FROM player_stats").await, ["0"]);
    assert_eq!(bot.sql("SELECT count(*) FROM puzzle_results WHERE puzzle NOT NULL").await, ["0"]);
    let shared = b.asks("ann", "!share").await;
    assert!(
        shared.starts_with("wheelbot daily 2126-03-01") && !shared.contains(&today),
        "{shared}"
    );
}

#[tokio::test]
async fn no_two_databases_have_the_same_days() {
    let mut days = HashSet::new();
    for _ in 0..2 {
        let mut bot = Bot::new().await;
        open(&bot, "#a").await.say_in_private("ann", "daily").await;
        days.extend(bot.sql("SELECT seed FROM daily_puzzles").await);
    }
    assert_eq!(days.len(), 6);
}

#[tokio::test]
async fn a_try_belongs_to_its_person_and_not_to_a_nick() {
    let mut bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    let mut says = async |who, text: &str| channel.hears(who, Venue::Private, text).await;
    let today = category(&says(visitor("cat", &["home"]), "daily").await);
    has(says(visitor("cat_", &["home", "cat_"]), "solve jam").await, "4 lives left");

    has(says(visitor("cat", &["elsewhere"]), "resign").await, "no puzzle of yours");
    has(says(visitor("cat", &["elsewhere"]), "puzzle").await, "no puzzle of yours");
    has(says(visitor("cat", &["elsewhere"]), "daily").await, "begun by somebody else");

    let guest = Person { record: None, ..visitor("Guest7", &["cat_"]) };
    has(says(guest, "daily").await, "4 lives left");
    let solve = format!("solve {}", answer(&today));
    has(says(logged_in("Cathy", visitor("cat", &["home"])), &solve).await, "solves it");
    for again in [visitor("cat2", &["home"]), logged_in("Cathy", visitor("phone", &["phone"]))] {
        has(says(again, "daily").await, "A new puzzle comes tomorrow.");
    }
    has(says(logged_in("Dan", visitor("dan", &["home"])), "daily").await, "You have 5 lives");
    assert_eq!(bot.sql("SELECT player FROM daily_results").await, ["Cathy"]);
}

#[tokio::test]
async fn each_language_has_a_daily_and_a_try_goes_on_through_any_channel() {
    let mut bot = Bot::new().await;
    let mut english = open(&bot, "#a").await;
    let mut spanish = Channel::open_with(&bot.host, "#b", offering("es")).await;
    let first = category(&english.asks("ann", "!daily").await);
    let second = category(&spanish.asks("bob", "!daily").await);
    assert_ne!(first, second);
    assert_eq!(category(&english.say_in_private("bob", "daily").await), second);
    has(english.say_in_private("bob", &format!("solve {}", answer(&second))).await, "solves it");
    has(spanish.asks("ann", "!top daily").await, "$");
    assert!(!english.asks("ann", "!top daily").await.contains('$'));
    assert_eq!(bot.sql("SELECT count(DISTINCT puzzle) FROM daily_puzzles").await, ["6"]);
}

#[tokio::test]
async fn a_try_may_be_finished_until_the_answer_is_named() {
    let mut bot = Bot::new().await;
    bot.set_clock(1, "12:00");
    let mut channel = open(&bot, "#a").await;
    channel.solves_daily("ann").await;
    bot.set_clock(2, "23:59");
    let late = category(&channel.asks("ann", "!daily").await);
    channel.asks("bob", "!daily").await;
    channel.said.clear();

    bot.set_clock(3, "00:59");
    has(channel.say_in_private("ann", "daily").await, "Its day is over, so finish it soon");
    has(channel.say_in_private("cat", "daily 2126-03-02").await, "no puzzle to play for that day");
    let end = channel.say_in_private("ann", &format!("solve {}", answer(&late))).await;
    has(end, "Streak: 2 days. Today's is ready: !daily");
    assert_ne!(category(&channel.say_in_private("ann", "daily").await), late);
    channel.asks("cat", "hello").await;
    assert_eq!(channel.said, [""; 0]);

    bot.set_clock(3, "01:00");
    let ran_out = format!("ran out before you finished it. It was {}", answer(&late));
    has(channel.say_in_private("bob", &format!("solve {}", answer(&late))).await, &ran_out);
    has(channel.say_in_private("bob", "daily").await, &ran_out);
    assert_eq!(bot.sql("SELECT day FROM daily_results").await, ["2126-03-01", "2126-03-02"]);

    channel.asks("cat", "morning").await;
    channel.asks("cat", "anybody here?").await;
    let [line] = &channel.said[..] else { panic!("{:?}", channel.said) };
    has(line.clone(), &format!("Yesterday's daily was {} (YES). The best was ann", answer(&late)));
    has(line.clone(), "Today's is ready: !daily");
    has(channel.asks("cat", "!top daily yesterday").await, "Yesterday. Top scores: 1. ann $");
    has(channel.asks("cat", "!top daily streak").await, "Days in a row: 1. ann 2");
}

#[tokio::test]
async fn a_channel_is_invited_only_while_its_people_play() {
    let bot = Bot::new().await;
    bot.set_clock(1, "12:00");
    let (mut playing, mut other) = (open(&bot, "#a").await, open(&bot, "#b").await);
    playing.say_in_private("ann", "daily").await;
    for day in [2, 7, 9] {
        bot.set_clock(day, "11:00");
        playing.asks("bob", "hello").await;
        other.asks("bob", "hello").await;
    }
    assert_eq!((playing.said.len(), other.said.len()), (2, 0), "{:?}", playing.said);
}

#[tokio::test]
async fn no_change_of_zone_reopens_a_day() {
    for (time, is_named) in [("00:30", false), ("02:00", true)] {
        let bot = Bot::new().await;
        bot.set_clock(1, "12:00");
        let mut channel = open(&bot, "#a").await;
        let first = category(&channel.say_in_private("ann", "daily").await);
        bot.set_clock(2, time);
        for zone in ["America/Los_Angeles", "UTC", "Pacific/Honolulu"] {
            bot.move_to(zone).await;
            has(channel.say_in_private(zone, "daily").await, "for 2126-03-02");
        }
        let late = channel.say_in_private("ann", &format!("solve {}", answer(&first))).await;
        has(late, if is_named { "ran out" } else { "solves it" });
    }
}

#[tokio::test]
async fn a_streak_ends_with_a_failed_or_a_missed_day_but_not_while_the_bot_is_away() {
    let bot = Bot::new().await;
    let (mut channel, mut streaks) = (open(&bot, "#a").await, String::new());
    // Solved, failed, missed or offline.
    for (day, played) in (1..).zip("ssfsmsoosms".chars()) {
        bot.set_clock(day, "12:00");
        if played != 'o' {
            bot.do_chores().await;
        }
        if played == 's' {
            channel.solves_daily("ann").await;
        } else if played == 'f' {
            channel.say_in_private("ann", "daily").await;
            channel.say_in_private("ann", "resign").await;
        }
        let stats = channel.asks("ann", "!stats").await;
        streaks.push_str(&stats.split("streak ").nth(1).expect(&stats)[..1]);
    }
    assert_eq!(streaks, "12011111221");
}

#[tokio::test]
async fn a_past_day_is_played_for_no_score() {
    let mut bot = Bot::new().await;
    bot.set_clock(1, "12:00");
    let mut channel = open(&bot, "#a").await;
    let past = category(&channel.say_in_private("bob", "daily").await);
    bot.set_clock(2, "12:00");
    let today = category(&channel.say_in_private("ann", "daily").await);
    for day in ["2126-03-03", "2126-02-28", "24/12/2026"] {
        has(channel.say_in_private("ann", &format!("daily {day}")).await, "no puzzle to play");
    }
    has(channel.say_in_private("ann", "daily 2126-03-01").await, "for no score");
    has(channel.say_in_private("ann", &format!("solve {}", answer(&past))).await, "solves it");
    assert_eq!(category(&channel.say_in_private("ann", "daily").await), today);
    assert_eq!(bot.sql("SELECT * FROM daily_results").await, [""; 0]);
}

#[tokio::test]
async fn a_move_in_the_channel_is_sent_to_private_and_chat_in_private_gets_a_pointer() {
    let bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    has(channel.say_in_private("ann", "hello").await, "!daily is today's puzzle");
    has(channel.say_in_private("ann", "t").await, "!daily starts today's");
    channel.asks("ann", "!daily").await;
    for line in ["t", "!spin", "!buy e", "!puzzle", "!solve jam"] {
        has(channel.asks("ann", line).await, "play this in private");
    }
    assert_eq!(channel.asks("ann", "k").await, "", "it may be chat");
    assert!(!channel.asks("bob", "!spin").await.contains("private"));
    has(channel.say_in_private("ann", "daily").await, "5 lives left.");

    let relayed = Person { relayed: true, ..person("maria") };
    has(channel.hears(relayed, Venue::Channel, "!daily").await, "a bridge cannot carry");
    let guest = Person { record: None, ..person("Guest12") };
    has(channel.hears(guest, Venue::Channel, "!daily").await, "a nick of your own");
}

#[tokio::test]
async fn finishers_are_posted_together_and_none_is_lost() {
    let bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    let names: Vec<_> = (10..55).map(|number| format!("{number}p")).collect();
    for name in &names {
        channel.solves_daily(name).await;
    }
    channel.send(Input::Disconnected).await;
    bot.do_chores().await;
    let mut said = Vec::new();
    for _ in 0..5 {
        // The news is taken, and the table closes before it can say a word.
        channel.close().await;
        channel = open(&bot, "#a").await;
        said.append(&mut channel.said);
        bot.do_chores().await;
    }
    assert_eq!(said.len(), 8, "{said:?}");
    let said = said.concat().replace('\u{200b}', "");
    assert!(names.iter().all(|name| said.matches(name).count() == 1), "{said}");
}

#[tokio::test]
async fn a_move_that_cannot_be_saved_is_not_made() {
    let mut bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    channel.say_in_private("ann", "daily").await;
    bot.sql("CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT raise(FAIL, ''); END").await;
    has(channel.say_in_private("ann", "solve jam").await, "Nothing is lost");
    bot.sql("DROP TRIGGER full").await;
    has(channel.say_in_private("ann", "daily").await, "5 lives left.");
}

#[tokio::test]
async fn one_try_holds_without_stats_and_leaves_nothing_after_a_week() {
    let mut bot = Bot::new().await;
    bot.set_clock(1, "12:00");
    let mut config = offering("en");
    Arc::make_mut(&mut config.settings).stats = false;
    let mut channel = Channel::open_with(&bot.host, "#a", config).await;
    channel.solves_daily("ann").await;
    has(channel.say_in_private("ann", "t").await, "you have had today's try");
    bot.set_clock(9, "12:00");
    bot.move_to("UTC").await;
    let left = "SELECT name FROM daily_tries UNION SELECT trace FROM daily_traces
                UNION SELECT name FROM players";
    assert_eq!(bot.sql(left).await, [""; 0]);
}

/// The categories of so many open puzzles.
async fn dealt(channel: &mut Channel, count: usize) -> HashSet<String> {
    let mut dealt = HashSet::new();
    for _ in 0..count {
        channel.say("ann", "!open").await;
        dealt.insert(category(channel.said.iter().rfind(|line| line.contains('[')).unwrap()));
        channel.say("ann", "!stop").await;
    }
    dealt
}

#[tokio::test]
async fn a_channel_is_dealt_every_puzzle_but_the_retired_and_the_unnamed_dailies() {
    let mut bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    for day in 1..9 {
        bot.set_clock(day, "12:00");
        channel.say_in_private("ann", "daily").await;
    }
    let mut withheld = dealt(&mut channel, 1).await;
    let (from, to, text) = (person("ann"), Addressee::Nobody, "!retire".into());
    channel
        .send(Input::Line(TypedLine {
            asker: Asker { person: from, venue: Venue::Channel },
            rank: Rank::Admin,
            to,
            text,
        }))
        .await;
    channel.settle().await;
    withheld.extend(bot.sql("SELECT category FROM daily_puzzles WHERE day >= '2126-03-08'").await);
    assert_eq!(withheld.len(), 4);

    let others = ANIMALS.split(' ').count() - 4;
    for _ in 0..2 {
        let dealt = dealt(&mut channel, others).await;
        assert!(dealt.len() == others && dealt.is_disjoint(&withheld), "{dealt:?} {withheld:?}");
    }
}

#[tokio::test]
async fn a_table_goes_without_before_it_is_dealt_a_daily() {
    let bot = Bot::new().await;
    let mut config = offering("en");
    config.pack = Arc::new(config.pack.restricted_to(&["APE", "BAT", "BEE"]));
    let mut channel = Channel::open_with(&bot.host, "#a", config).await;
    channel.say("ann", "!open").await;
    assert!(channel.has_said("puzzles") && !channel.has_said("["), "{:?}", channel.said);
}

#[tokio::test]
async fn no_daily_is_chosen_from_a_game_under_way() {
    let mut bot = Bot::new().await;
    let mut plain = bot.open("#plain").await;
    plain.say("ann", "!open 10").await;
    let mut channel = open(&bot, "#a").await;
    for day in 1..10 {
        bot.set_clock(day, "12:00");
        channel.say_in_private("ann", "daily").await;
    }
    let shared = "SELECT puzzle FROM daily_puzzles, saved_setups WHERE instr(setup, puzzle)";
    assert_eq!(bot.sql(shared).await, [""; 0]);
}

#[tokio::test]
async fn a_report_in_private_flags_the_daily_puzzle() {
    let mut bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    has(channel.say_in_private("ann", "!report").await, "!daily starts today's");
    let today = category(&channel.say_in_private("ann", "daily").await);
    channel.say_in_private("ann", "resign").await;
    has(channel.say_in_private("ann", "!report too hard").await, "is flagged");
    let reports = bot.sql("SELECT channel, upper(category), reason FROM reports").await;
    assert_eq!(reports, [format!("|{today}|too hard")]);
}
