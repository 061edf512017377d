//! The calendar of nights, seasons, members' puzzles and ignoring.

use std::time::Duration;

use super::players::{answer, person};
use super::{Bot, Channel, daily, key};
use crate::store::AdminDb;
use crate::table::{Asker, HostInput, Input, Person, Rank, SeatRequest, TypedLine, Venue};
use crate::text::Addressee;

#[track_caller]
fn has(lines: String, words: &str) {
    assert!(lines.contains(words), "{lines}");
}

impl Channel {
    /// `fay` is an operator. Returns all that the bot then says.
    async fn types(&mut self, from: impl Into<Someone>, venue: Venue, text: &str) -> String {
        let Someone(from) = from.into();
        let rank = if from.name == "fay" { Rank::Moderator } else { Rank::Anyone };
        let to = if venue == Venue::Private { Addressee::Table } else { Addressee::Nobody };
        self.send(Input::Line(TypedLine {
            asker: Asker { person: from, venue },
            rank,
            to,
            text: text.into(),
        }))
        .await;
        self.news().await
    }

    async fn news(&mut self) -> String {
        self.settle().await;
        self.said.drain(..).chain(self.replies.drain(..)).collect::<Vec<_>>().join("\n")
    }

    async fn solves(&mut self, who: &str) -> String {
        let category = self.scene().board().unwrap().category.clone();
        self.types(who, Venue::Channel, &answer(&category)).await
    }
}

struct Someone(Person);

impl From<&str> for Someone {
    fn from(name: &str) -> Self {
        Self(person(name))
    }
}

impl Bot {
    async fn looks_at_calendar(&self, channel: &mut Channel) -> String {
        self.host.call_nights(&self.store).await.unwrap();
        channel.news().await
    }
}

/// The clocks in London go forward on Sunday 31 March 2126.
#[tokio::test]
async fn a_weekly_night_is_announced_keeps_its_hour_and_is_skipped_if_missed() {
    let bot = Bot::new().await;
    bot.move_to("Europe/London").await;
    bot.set_clock(22, "12:00");
    let mut channel = bot.open("#wheel").await;
    has(channel.types("ann", Venue::Channel, "!night sunday 20:00").await, "operators");
    has(channel.types("fay", Venue::Channel, "!night sunday 25:00").await, "says when");
    has(
        channel.types("fay", Venue::Channel, "!night Sunday 8pm weekly").await,
        "sunday at 20:00 GMT, in 2 days",
    );

    bot.set_clock(24, "21:01");
    assert_eq!(bot.looks_at_calendar(&mut channel).await, "");
    bot.set_clock(31, "18:00");
    has(bot.looks_at_calendar(&mut channel).await, "20:00 BST, in 60 minutes");
    assert_eq!(bot.looks_at_calendar(&mut channel).await, "");
    bot.set_clock(31, "19:30");
    has(bot.looks_at_calendar(&mut channel).await, "Game night!");
    has(channel.types("ann", Venue::Channel, "!night").await, "in 6 days");
    has(channel.types("fay", Venue::Channel, "!night off").await, "is off");
    has(channel.types("ann", Venue::Channel, "!night").await, "No game night");
}

#[tokio::test]
async fn a_season_has_daily_caps_counts_a_night_and_crowns_its_leader() {
    let mut bot = Bot::new().await;
    bot.set_clock(1, "12:00");
    let mut channel = bot.open("#wheel").await;
    has(channel.types("ann", Venue::Channel, "!season").await, "Nobody has points");
    for _ in 0..8 {
        channel.types("cat", Venue::Channel, "!open").await;
        channel.solves("cat").await;
    }
    has(channel.types("ann", Venue::Channel, "!top").await, "Try !top open");
    channel.types("dan", Venue::Channel, "!newgame quick").await;
    channel.types("dan", Venue::Channel, "!start easy").await;
    channel.play_out().await;

    channel.types("fay", Venue::Channel, "!night now").await;
    for who in ["bob", "bob", "bob", "bob", "bob", "bob", "ann", "ann", "ann", "eve"] {
        channel.solves(who).await;
        channel.wait(Duration::from_secs(8)).await;
    }
    channel.wait(Duration::from_secs(60)).await;
    has(channel.news().await, "bob is its champion");
    let results = bot
        .sql("SELECT network, channel, player, place, winnings FROM night_results ORDER BY place")
        .await;
    assert_eq!(
        results,
        ["home|#wheel|bob|1|60000", "home|#wheel|ann|2|30000", "home|#wheel|eve|3|10000"]
    );
    let points = "SELECT month, player, points FROM season_points ORDER BY points DESC";
    assert_eq!(
        bot.sql(points).await,
        ["2126-03|bob|30", "2126-03|ann|25", "2126-03|eve|20", "2126-03|cat|10"]
    );
    has(
        channel.types("cat", Venue::Channel, "!season").await,
        "1. bob 30, 2. ann 25, 3. eve 20, 4. cat 10. cat is no. 4",
    );

    bot.store.set_time("2126-04-01T12:00:00Z".parse().unwrap());
    has(channel.types("ann", Venue::Channel, "!open").await, "champion: bob, with 30 points");
}

#[tokio::test]
async fn a_members_puzzle_is_reviewed_dealt_and_credited_and_its_insiders_cannot_win_it() {
    let bot = Bot::new().await;
    let mut channel = daily::open(&bot, "#wheel").await;
    channel.types("ann", Venue::Private, "daily").await;
    for (venue, line, reply) in [
        (Venue::Channel, "!submit Knot: clove hitch", "spoilt"),
        (Venue::Private, "submit clove hitch", "a colon"),
        (Venue::Private, "submit Knot: <b>hitch</b>", "plain text"),
        (Venue::Private, "submit Knot: узел", "alphabet"),
        (Venue::Private, &format!("submit Knot: {}", "long ".repeat(20)), "too long"),
        (Venue::Private, &format!("submit Knot: {}", answer("FOX")), "already"),
        (Venue::Private, "submit Knot: sheet bend", "[KNOT]  _ _ _ _ _ / _ _ _ _"),
        (Venue::Private, "review", "operators"),
        (Venue::Private, "approve 1", "operators"),
    ] {
        has(channel.types("ann", venue, line).await, reply);
    }
    assert!(!channel.types("bob", Venue::Channel, "!open").await.contains("KNOT"));
    channel.solves("bob").await;
    has(channel.types("fay", Venue::Private, "review").await, "By ann: [Knot] SHEET BEND");
    has(channel.types("fay", Venue::Private, "approve 1").await, "Approved");

    channel.types("ann", Venue::Channel, "!newgame quick").await;
    assert!(!channel.types("ann", Venue::Channel, "!start alone").await.contains("KNOT"));
    channel.types("fay", Venue::Channel, "!stop").await;
    has(channel.types("bob", Venue::Channel, "!open").await, "[KNOT]");
    for insider in [person("fay"), Person { traces: person("ann").traces, ..person("annie") }] {
        assert_eq!(channel.types(Someone(insider), Venue::Channel, "sheet bend").await, "");
    }
    has(channel.types("bob", Venue::Channel, "sheet bend").await, "Puzzle by ann.");
    assert!(!channel.types("bob", Venue::Channel, "!open").await.contains("KNOT"));
}

#[tokio::test]
async fn a_coming_nights_category_is_held_back_and_topped_up_and_erasing_removes_the_credit() {
    let mut bot = Bot::new().await;
    let mut channel = bot.open("#wheel").await;
    for letter in 'a'..='j' {
        has(
            channel.types("cat", Venue::Private, &format!("submit Knot: knot {letter}")).await,
            "Thank you",
        );
    }
    has(channel.types("cat", Venue::Private, "submit Knot: one more").await, "may have 10");
    let mut admin = AdminDb::open(&Bot::path_in(&bot._folder)).await.unwrap();
    assert!(admin.judge(1, true).await.unwrap());
    let cat = admin.named(None, "cat").await.unwrap()[0].id;
    let _ = admin.erase(cat).await.unwrap();
    assert_eq!(bot.sql("SELECT puzzle FROM submissions").await, ["KNOT A"]);

    channel.types("fay", Venue::Channel, "!night friday 20:00 knot").await;
    assert!(!channel.types("bob", Venue::Channel, "!open").await.contains("KNOT"));
    channel.solves("bob").await;
    let start = channel.types("fay", Venue::Channel, "!night now knot").await;
    assert!(start.contains("[KNOT]") && start.contains("too few puzzles"), "{start}");
    let end = channel.types("bob", Venue::Channel, "knot a").await;
    assert!(end.contains("solves it") && !end.contains("Puzzle by"), "{end}");
}

#[tokio::test]
async fn an_ignore_outlasts_a_restart_and_a_change_of_nick_until_its_time_is_up() {
    let bot = Bot::new().await;
    bot.set_clock(1, "12:00");
    let mut channel = bot.open("#wheel").await;
    let renamed = || Someone(Person { traces: person("bob").traces, ..person("bobby") });
    has(channel.types("bob", Venue::Channel, "!ignore fay").await, "operators");
    has(channel.types("fay", Venue::Channel, "!ignore Bob 2h").await, "for 120 minutes");
    channel.types("fay", Venue::Channel, "!ignore cat").await;
    channel.close().await;

    let (mut channel, mut other) = (bot.open("#wheel").await, bot.open("#other").await);
    assert_eq!(channel.types(renamed(), Venue::Channel, "!open").await, "");
    assert_eq!(channel.types(renamed(), Venue::Private, "next").await, "");
    has(other.types("bob", Venue::Channel, "!about").await, "wheelbot");
    bot.set_clock(1, "14:00");
    has(channel.types("bob", Venue::Channel, "!about").await, "wheelbot");
    assert_eq!(channel.types("cat", Venue::Channel, "!about").await, "");
    channel.types("fay", Venue::Channel, "!unignore cat").await;
    has(channel.types("cat", Venue::Channel, "!about").await, "wheelbot");
}

impl Channel {
    async fn approves(&mut self, author: &str, written: &str, id: u32) {
        self.types(author, Venue::Private, &format!("submit {written}")).await;
        has(self.types("fay", Venue::Private, &format!("approve {id}")).await, "Approved");
    }
}

#[tokio::test]
async fn a_night_that_waited_behind_a_game_is_skipped_if_the_bot_is_down_for_over_an_hour() {
    for (back_at, is_played) in [("20:59", true), ("21:01", false)] {
        let bot = Bot::new().await;
        bot.set_clock(1, "20:00");
        let mut channel = bot.open("#wheel").await;
        channel.types("bob", Venue::Channel, "!open").await;
        channel.types("fay", Venue::Channel, "!night now").await;
        channel.close().await;

        bot.set_clock(1, back_at);
        let said = bot.open("#wheel").await.solves("bob").await;
        assert_eq!(said.contains("Game night!"), is_played, "{said}");
    }
}

#[tokio::test]
async fn erasing_an_author_removes_their_credit_from_puzzles_that_are_already_dealt() {
    for is_running in [true, false] {
        let mut bot = Bot::new().await;
        let mut channel = bot.open("#wheel").await;
        channel.approves("cat", "Knot: sheet bend", 1).await;
        channel.approves("cat", "Knot: clove hitch", 2).await;
        channel.approves("dan", "Knot: reef knot", 3).await;
        channel.types("bob", Venue::Channel, "!open 3").await;

        let mut admin = AdminDb::open(&Bot::path_in(&bot._folder)).await.unwrap();
        let cat = admin.named(None, "cat").await.unwrap()[0].id;
        let _ = admin.erase(cat).await.unwrap();
        if is_running {
            bot.host.registry.ask(&key("#wheel"), HostInput::Corrected { is_erasure: true }).await;
        } else {
            channel.close().await;
            channel = bot.open("#wheel").await;
        }
        channel.news().await;
        let credits =
            r#"SELECT setup || state LIKE '%"author":"cat"%' FROM saved_setups, saved_states"#;
        assert_eq!(bot.sql(credits).await, ["0"]);
        for (answer, is_credited) in
            [("sheet bend", false), ("clove hitch", false), ("reef knot", true)]
        {
            let said = channel.types("bob", Venue::Channel, answer).await;
            assert!(
                said.contains("solves it") && said.contains("Puzzle by") == is_credited,
                "{said}"
            );
            channel.wait(Duration::from_secs(8)).await;
        }
    }
}

#[tokio::test]
async fn a_seat_is_not_handed_to_somebody_who_knows_one_of_the_puzzles() {
    let bot = Bot::new().await;
    let mut channel = bot.open("#wheel").await;
    channel.approves("cat", "Knot: sheet bend", 1).await;
    channel.types("bob", Venue::Channel, "!newgame quick").await;
    channel.types("bob", Venue::Channel, "!start alone").await;
    for (name, reply) in [("cat", "wrote or reviewed"), ("dan", "seat")] {
        let asker = Asker { person: person("fay"), venue: Venue::Channel };
        let request = SeatRequest {
            asker,
            rank: Rank::Moderator,
            old: person("bob").identity,
            new_name: name.into(),
        };
        channel.send(Input::Identified(request.into(), Some(person(name)))).await;
        has(channel.news().await, reply);
    }
    assert_eq!(channel.scene().seats, ["dan"]);
}

#[tokio::test]
async fn a_screen_is_not_told_the_scores_that_it_shows_anyway() {
    let bot = Bot::new().await;
    let mut channel = bot.open("#wheel").await;
    channel.types("bob", Venue::Channel, "!open 2").await;
    channel.solves("bob").await;
    channel.wait(Duration::from_secs(8)).await;
    has(channel.solves("bob").await, "bob $20,000");
    let news = channel.scene().news.to_string();
    assert!(news.contains("solves it") && !news.contains("$20,000"), "{news}");

    channel.types("ann", Venue::Channel, "!newgame quick").await;
    channel.types("ann", Venue::Channel, "!start easy").await;
    channel.play_out().await;
    has(channel.news().await, "Totals");
    let news = channel.scene().news.to_string();
    assert!(news.contains("wins") && !news.contains("Totals"), "{news}");
}
