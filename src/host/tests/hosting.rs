use std::collections::BTreeSet;
use std::time::Duration;

use super::players::{ANIMALS, Manner, config};
use super::{Bot, Channel, key};
use crate::host::jobs::MAX_LOOKUPS;
use crate::host::{Host, OpenError, Paging, Scope};
use crate::store::{Leaderboard, Ranking};

const SAVED: &str = "SELECT setup, state FROM saved_setups NATURAL JOIN saved_states";

#[tokio::test]
async fn a_game_reopened_after_every_move_reads_and_pays_as_one_that_never_stopped() {
    let mut bot = Bot::new().await;
    let (mut steady, mut jumpy) = (bot.open("#steady").await, bot.open("#jumpy").await);
    steady.start("classic").await;
    steady.play_out().await;
    jumpy.start("classic").await;
    while jumpy.floor.game_running {
        let before = jumpy.view();
        jumpy.close().await;
        jumpy = bot.open("#jumpy").await;
        assert!(jumpy.opened.floor.game_running);
        assert_eq!(jumpy.view(), before);
        while jumpy.view() == before {
            jumpy.step(Manner::Brisk).await;
        }
    }
    assert_eq!(jumpy.view().outcome, steady.view().outcome);
    let paid = "SELECT count(*) FROM game_results GROUP BY player, winnings, won";
    assert_eq!(bot.sql(paid).await, ["2", "2", "2"]);
    assert_eq!(bot.sql("SELECT state ->> 'activity' FROM saved_states").await, ["idle"; 2]);

    let (scope, first) = (Scope::all("home"), Paging::first(5));
    let board = Leaderboard { by: Ranking::Wins, ..Leaderboard::default() };
    let mut db = bot.host.stats().await.unwrap().unwrap();
    assert_eq!(
        db.ranking(std::slice::from_ref(&scope), &board, crate::store::Find::Name(""), first)
            .await
            .unwrap()
            .rows[0]
            .won,
        2
    );
    let jumpy = [Scope::channel("home", "#jumpy")];
    assert_eq!(db.past_games(&jumpy, None, first).await.unwrap().rows.len(), 1);
}

#[tokio::test]
async fn a_move_that_cannot_be_saved_is_not_announced_until_it_is() {
    let mut bot = Bot::new().await;
    let mut channel = bot.open("#a").await;
    channel.start("quick").await;
    let (before, saved) = (channel.view(), bot.sql(SAVED).await);
    bot.sql("CREATE TRIGGER full BEFORE INSERT ON saved_states BEGIN SELECT raise(FAIL, ''); END")
        .await;
    channel.step(Manner::Lingering).await;
    assert!(channel.scene().pause.is_some() && channel.has_said("cannot be saved"));
    assert_eq!((channel.view(), bot.sql(SAVED).await), (before, saved));

    bot.sql("DROP TRIGGER full").await;
    channel.wait(Duration::from_secs(2)).await;
    assert!(channel.scene().pause.is_none());
    channel.play_out().await;
    assert_eq!(bot.sql("SELECT count(*) FROM games").await, ["1"]);
}

#[tokio::test]
async fn a_record_that_the_store_finds_is_announced_with_the_result() {
    let mut bot = Bot::new().await;
    let mut channel = bot.open("#a").await;
    for is_record in [false, true] {
        bot.sql("UPDATE results SET winnings = 1").await;
        channel.start("classic").await;
        channel.play_out().await;
        assert_eq!(channel.has_said("A new channel record"), is_record);
    }
}

#[tokio::test]
async fn an_unreadable_game_is_reported_and_kept() {
    let mut bot = Bot::new().await;
    let mut channel = bot.open("#a").await;
    channel.start("quick").await;
    channel.close().await;
    bot.sql("UPDATE saved_setups SET version = 999").await;
    let saved = bot.sql(SAVED).await;

    bot.open("#a").await.close().await;
    let mut channel = bot.open("#a").await;
    assert!(channel.has_said("cannot be resumed") && !channel.floor.game_running);
    assert_eq!(bot.sql(SAVED).await, saved);
    channel.start("quick").await;
    channel.play_out().await;
    assert_eq!(bot.sql("SELECT setup, state FROM games_set_aside").await, saved);
    assert!(bot.sql("SELECT reason FROM games_set_aside").await[0].contains("999"));
}

#[tokio::test]
async fn no_puzzle_repeats_until_all_are_seen_with_a_store_or_without() {
    let bot = Bot::new().await;
    for (host, reopens) in [(&bot.host, true), (&Host::stepped(), false)] {
        let mut channel = Channel::open(host, "#a").await;
        let mut seen = BTreeSet::new();
        for _ in ANIMALS.split(' ') {
            channel.start("quick").await;
            assert!(seen.insert(channel.view().board.category.clone()));
            channel.say("ann", "!stop").await;
            if reopens {
                channel.close().await;
                channel = Channel::open(host, "#a").await;
            }
        }
    }
}

#[tokio::test]
async fn games_from_one_seed_are_each_paid() {
    let mut bot = Bot::new().await;
    for _ in 0..2 {
        let mut channel = bot.open("#a").await;
        channel.start("tied").await;
        channel.play_out().await;
        channel.close().await;
    }
    assert_eq!(bot.sql("SELECT count(*) FROM games").await, ["2"]);
}

#[tokio::test(start_paused = true)]
async fn computers_play_by_the_running_clock_as_they_do_by_a_stepped_one() {
    let mut transcripts = Vec::new();
    for (host, stepped) in [(Host::new(None), false), (Host::stepped(), true)] {
        let mut channel = Channel::open(&host, "#a").await;
        channel.say("ann", "!newgame quick").await;
        channel.say("ann", "!start").await;
        while channel.floor.game_running {
            if stepped { channel.wait(Duration::MAX).await } else { channel.take_output().await }
        }
        channel.settle().await;
        assert!(channel.has_said("spins"), "{:?}", channel.said);
        transcripts.push(channel.said);
    }
    assert_eq!(transcripts[0], transcripts[1]);
}

#[tokio::test]
async fn a_flood_of_lookups_is_answered_but_not_queued() {
    let bot = Bot::new().await;
    let mut channel = Channel::open(&Host::new(Some(bot.store.clone())), "#a").await;
    let (flood, busy) = (3 * MAX_LOOKUPS, bot.store.stats().await.unwrap());
    for _ in 0..flood {
        channel.post("ann", "!top").await;
    }
    while channel.replies.len() < flood - MAX_LOOKUPS {
        channel.take_output().await;
    }
    drop(busy);
    while channel.replies.len() < flood {
        channel.take_output().await;
    }
    let refused = channel.replies.iter().filter(|reply| reply.contains("cannot be read"));
    // The channel's news may have taken a place too.
    assert!((flood - MAX_LOOKUPS..flood).contains(&refused.count()));
}

#[tokio::test]
async fn a_table_is_open_once_and_reopens_with_its_last_save_and_memo() {
    let bot = Bot::new().await;
    let channel = bot.open("#a").await;
    let again = bot.host.open(key("#a"), config(), None).await;
    assert!(matches!(again, Err(OpenError::AlreadyOpen(_))));
    assert_eq!(bot.host.tables().len(), 1);

    channel.opened.table.save_channel_state(Some("+m".into())).await.unwrap();
    channel.post("ann", "!newgame").await;
    drop(channel);
    assert!(bot.host.tables().is_empty());
    let opened = bot.host.open(key("#a"), config(), None).await.unwrap();
    assert_eq!((opened.floor.seated.len(), opened.channel_state.as_deref()), (1, Some("+m")));
}
