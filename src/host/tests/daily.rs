//! Private tables, and the puzzles that are withheld from channels.

use std::sync::Arc;

use super::players::{ANIMALS, answer, config};
use super::{Bot, Channel, key};
use crate::table::{Input, Rank, Venue};
use crate::text::Addressee;

pub async fn open(bot: &Bot, name: &str) -> Channel {
    let mut config = config();
    Arc::make_mut(&mut config.settings).offers_daily = true;
    Channel::open_with(&bot.host, name, config).await
}

fn category(line: &str) -> String {
    line.split(['[', ']']).nth(1).unwrap().to_owned()
}

/// Far ahead, because the views tell by the real clock whether a day is over.
fn set_day(bot: &Bot, day: u8) {
    bot.store.set_time(format!("2126-03-{day:02}T12:00:00Z").parse().unwrap());
}

#[tokio::test]
async fn one_try_a_day_outlasts_its_channel_and_is_posted_where_it_was_asked_for() {
    let mut bot = Bot::new().await;
    set_day(&bot, 1);
    let (mut a, mut b) = (open(&bot, "#a").await, open(&bot, "#b").await);
    b.say("ann", "!daily").await;
    let today = category(&b.replies[0]);
    assert_eq!(category(&a.say_in_private("bob", "daily").await), today);
    assert_eq!(
        a.say_in_private("bob", "spin").await.replace("bob", "ann"),
        a.say_in_private("ann", "spin").await
    );
    a.close().await;

    let mut a = open(&bot, "#a").await;
    assert!(a.say_in_private("ann", "help").await.contains("!newgame"));
    for who in ["ann", "bob"] {
        a.say_in_private(who, "t").await;
        assert!(
            a.say_in_private(who, &format!("solve {}", answer(&today)))
                .await
                .contains("Streak: 1 day.")
        );
        assert!(a.say_in_private(who, "daily").await.contains("A new puzzle comes tomorrow."));
    }
    b.settle().await;
    assert!(
        a.said.is_empty() && b.said.len() == 1 && b.has_said("ann solved today's daily"),
        "{:?}",
        b.said
    );
    assert_eq!(
        bot.sql("SELECT day, player, solved FROM daily_results ORDER BY 2").await,
        ["2126-03-01|ann|1", "2126-03-01|bob|1"]
    );
    assert_eq!(bot.sql("SELECT count(*) FROM player_stats").await, ["0"]);
    assert_eq!(
        bot.sql("SELECT count(*) FROM puzzle_results WHERE puzzle LIKE '%QUICK%'").await,
        ["0"]
    );

    set_day(&bot, 2);
    b.replies.clear();
    b.say("ann", "!daily").await;
    assert!(
        b.has_said(&format!("Yesterday's daily was {}. The best was", answer(&today))),
        "{:?}",
        b.said
    );
    let next = category(&b.replies[0]);
    assert_ne!(next, today);
    assert!(
        b.say_in_private("ann", &format!("solve {}", answer(&next)))
            .await
            .contains("Streak: 2 days.")
    );
}

#[tokio::test]
async fn a_move_that_cannot_be_saved_is_not_made() {
    let mut bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    channel.say_in_private("ann", "daily").await;
    bot.sql("CREATE TRIGGER full BEFORE INSERT ON saved_states BEGIN SELECT raise(FAIL, ''); END")
        .await;
    assert!(channel.say_in_private("ann", "solve jam").await.contains("Nothing is lost"));
    bot.sql("DROP TRIGGER full").await;
    assert!(channel.say_in_private("ann", "daily").await.contains("5 lives left."));
}

#[tokio::test]
async fn no_channel_is_dealt_a_daily_or_a_retired_puzzle() {
    let mut bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    let mut dealt = Vec::new();
    for nth in 0..2 * ANIMALS.split(' ').count() {
        channel.say("ann", "!open").await;
        dealt.push(category(channel.said.last().unwrap()));
        channel.say("ann", "!stop").await;
        if nth == 0 {
            let (from, to, text) =
                (super::players::person("ann"), Addressee::Nobody, "!retire".into());
            channel
                .send(Input::Line { from, rank: Rank::Admin, venue: Venue::Channel, to, text })
                .await;
            channel.settle().await;
        }
    }
    let mut withheld = bot.sql("SELECT upper(category) FROM daily_puzzles").await;
    assert_eq!(withheld.len(), 3);
    withheld.push(dealt.remove(0));
    assert!(dealt.iter().all(|it| !withheld.contains(it)), "{dealt:?} {withheld:?}");
}

#[tokio::test]
async fn a_terminal_plays_the_puzzle_that_a_network_does() {
    let bot = Bot::new().await;
    let on_irc = open(&bot, "#a").await.say_in_private("ann", "daily").await;
    let host = crate::host::Host::stepped();
    let opened = host.open_daily(key("terminal"), config(), bot.store.today()).await.unwrap();
    let mut terminal = Channel::of(opened).await;
    terminal.say("ann", "!daily").await;
    assert_eq!(terminal.said, [on_irc]);
}

#[tokio::test]
async fn a_report_in_private_flags_the_daily_puzzle() {
    let mut bot = Bot::new().await;
    let mut channel = open(&bot, "#a").await;
    assert!(channel.say_in_private("ann", "!report").await.contains("!daily starts today's"));
    let today = category(&channel.say_in_private("ann", "daily").await);
    channel.say_in_private("ann", "resign").await;
    assert!(channel.say_in_private("ann", "!report too hard").await.contains("is flagged"));
    let reports = bot.sql("SELECT channel, upper(category), reason FROM reports").await;
    assert_eq!(reports, [format!("|{today}|too hard")]);
}
