//! The commands that read or change a channel's records.

use std::sync::Arc;

use super::players::config;
use super::{Bot, Channel};
use crate::host::Host;
use crate::table::Rank::{Admin, Anyone, Moderator};

/// Game 1 is a quick one, which ann won from bob. She has also solved an open puzzle and a daily.
async fn with_records(bot: &mut Bot) -> Channel {
    let mut channel = bot.open("#a").await;
    bot.store.set_time("2026-03-04T03:00Z".parse().unwrap());
    channel.start("quick").await;
    channel.play_out().await;
    bot.sql(
        "DELETE FROM participants WHERE player_id NOT IN (SELECT id FROM players WHERE name IN ('ann', 'bob'));
         UPDATE participants SET won = (SELECT name = 'ann' FROM players WHERE id = player_id);
         UPDATE participants SET winnings = 900 * won;
         DELETE FROM results; DELETE FROM played_puzzles;
         INSERT INTO results SELECT game_id, player_id, winnings, won FROM participants;
         UPDATE games SET against_people = 1;
         INSERT INTO games (token, network, channel, mode, format, day, language, finished_at, outcome, run)
         VALUES (2, 'home', '#b', 'open', 'open', NULL, NULL, '2026-02-20 12:00:00', 'finished', 2),
                (3, 'home', '', 'daily', 'daily', '2026-03-02', 'en', '2026-03-02 12:00:00', 'finished', NULL);
         INSERT INTO results SELECT games.id, players.id, 250 * games.id, 1 FROM games, players
         WHERE games.id > 1 AND name = 'ann'",
    )
    .await;
    bot.store.set_time("2026-03-04T12:00Z".parse().unwrap());
    channel
}

#[tokio::test]
async fn stats_and_the_last_game_are_worded() {
    let mut bot = Bot::new().await;
    let mut channel = with_records(&mut bot).await;
    let own = channel.say_in_private("ann", "!stats").await;
    assert_eq!(
        own.replace('\u{200b}', ""),
        "ann has won $900 in 1 game. Wins: 1. Best game: $900. Rank: 1. Puzzles solved: 0. \
         Open puzzles: 1 for $500, best run 2, rank 1. Dailies: 1 of 1, streak 1, best $750."
    );
    for typed in ["!stats Ann", "!stats Ann:", "!stats @Ann"] {
        assert_eq!(channel.ask("bob", Anyone, typed).await, own);
    }
    assert!(channel.ask("ann", Anyone, "!stats Dan").await.contains("no games are on record"));
    assert_eq!(
        channel.ask("dan", Anyone, "!last").await.replace('\u{200b}', ""),
        "Game 1 (quick) ended 9 hours ago. Won by ann. Totals: ann $900, bob $0."
    );
}

#[tokio::test]
async fn top_takes_a_period_a_mode_and_a_count_in_any_order() {
    let mut bot = Bot::new().await;
    let mut channel = with_records(&mut bot).await;
    for (typed, answer) in [
        ("10", "Top winnings: 1. ann $900, 2. bob $0"),
        ("1", "Top winnings: 1. ann $900"),
        ("month best", "This month. Best games: 1. ann $900, 2. bob $0"),
        (
            "people week here 1 Quick",
            "In quick. Against people. In this channel. This week. Top winnings: 1. ann $900",
        ),
        ("open 99 last month", "Open puzzles. Last month. Top winnings: 1. ann $500"),
    ] {
        assert_eq!(
            channel.ask("dan", Anyone, &format!("!top {typed}")).await.replace('\u{200b}', ""),
            answer
        );
    }
    for (typed, words) in [
        ("daily week", "The daily puzzle. This week."),
        ("open here", "!top all"),
        ("hats", "after !top come"),
    ] {
        let answer = channel.ask("dan", Anyone, &format!("!top {typed}")).await;
        assert!(answer.contains(words), "{answer}");
    }
}

#[tokio::test]
async fn anyone_reports_a_puzzle_and_an_admin_retires_it() {
    let mut bot = Bot::new().await;
    let mut channel = bot.open("#a").await;
    channel.say("ann", "!open").await;
    for (rank, typed, words) in [
        (Anyone, "!report it is misspelt", "flagged"),
        (Moderator, "!retire", "for the bot's admins"),
        (Admin, "!retire", "!retire undo"),
        (Admin, "!retire undo", "back"),
        (Admin, "!retire undo", "I have no puzzle"),
        (Anyone, "!notify", "I will call you"),
    ] {
        let answer = channel.ask("dan", rank, typed).await;
        assert!(answer.contains(words), "{typed}: {answer}");
    }
    assert_eq!(bot.sql("SELECT reason FROM reports").await, ["it is misspelt"]);
}

#[tokio::test]
async fn a_setting_turns_stats_off() {
    let (mut bot, mut config) = (Bot::new().await, config());
    Arc::make_mut(&mut config.settings).stats = false;
    let mut channel = Channel::open_with(&bot.host, "#a", config).await;
    channel.start("quick").await;
    channel.play_out().await;
    assert!(channel.ask("ann", Anyone, "!top").await.contains("no stats are kept"));
    assert_eq!(bot.sql("SELECT count(*) FROM games").await, ["0"]);
}

#[tokio::test]
async fn each_channel_hears_of_the_champion_once() {
    let mut bot = Bot::new().await;
    let (mut first, mut second) = (with_records(&mut bot).await, bot.open("#b").await);
    bot.store.set_time("2026-04-01T00:00Z".parse().unwrap());
    for channel in [&mut first, &mut second] {
        channel.said.clear();
        for line in ["!open", "!stop", "!open", "!stop"] {
            channel.say("dan", line).await;
        }
        let crowned: Vec<_> =
            channel.said.iter().filter(|it| it.contains("month's champion: ann, with")).collect();
        assert!(crowned.len() == 1, "{:?}", channel.said);
    }
}

#[tokio::test]
async fn only_an_admin_reloads_and_a_failure_is_explained_in_private() {
    let (bot, (requests, mut asked)) = (Bot::new().await, tokio::sync::mpsc::channel(1));
    let host = Host::reloading_by(bot.host.clone(), requests);
    tokio::spawn(async move {
        for outcome in [Ok(()), Err("line 3:\n  no such key".to_owned())] {
            asked.recv().await.unwrap().send(outcome).unwrap();
        }
    });
    let mut channel = Channel::open(&host, "#a").await;
    for typed in ["!reload", "!status"] {
        assert!(channel.ask("op", Moderator, typed).await.contains("for the bot's admins"));
    }
    assert!(channel.ask("root", Admin, "!reload").await.starts_with("Reloaded"));
    let failure = channel.ask("root", Admin, "!reload").await;
    assert!(failure.lines().nth(1).unwrap().contains("line 3: no such key"), "{failure}");
    assert_eq!(channel.private_replies, 1);
    host.networks.stopped("home", "it is down".into());
    assert!(channel.ask("root", Admin, "!status").await.ends_with("Trouble: it is down"));
    assert_eq!(channel.private_replies, 2);
}
