//! A database of each schema version, with games under way.
//!
//! The files are never made again: if a change stops one from opening, the change needs a migration.

use super::players::{self, phase};
use super::{Bot, Channel, daily};
use crate::game::Outcome;
use crate::store::TokenHash;

const FIRST_RELEASE: &[u8] = include_bytes!("../../../tests/fixtures/0.1.0.db");
const SCHEMA_2: &[u8] = include_bytes!("../../../tests/fixtures/schema-2.db");
const SCHEMA_3: &[u8] = include_bytes!("../../../tests/fixtures/schema-3.db");
const SCHEMA_4: &[u8] = include_bytes!("../../../tests/fixtures/schema-4.db");
const SCHEMA_5: &[u8] = include_bytes!("../../../tests/fixtures/schema-5.db");

/// Each is the name of a channel.
const PHASES: [&str; 21] = [
    "tossup-buzz",
    "tossup-answer",
    "tossup-intermission",
    "round-turn",
    "round-spinning",
    "round-consonant",
    "round-vowel",
    "round-answer",
    "round-freeplayletter",
    "round-usefreespin",
    "round-usewildcard",
    "round-flipmystery",
    "round-question",
    "round-intermission",
    "finalspin-spinning",
    "finalspin-finalspinletter",
    "finalspin-answer",
    "tiebreaktossup-buzz",
    "tiebreaktossup-answer",
    "bonus-bonusletters",
    "bonus-bonusanswer",
];

#[tokio::test]
async fn the_first_releases_totals_stand_and_its_games_play_out() {
    let mut bot = Bot::with_database(FIRST_RELEASE).await;
    assert_eq!(
        bot.sql("SELECT * FROM player_stats ORDER BY player").await,
        ["home|ann|6|2|3300|2400", "home|bob|6|3|19100|6750", "home|cat|6|1|400|400"]
    );
    for name in PHASES {
        let channel = bot.open(&format!("#{name}")).await;
        assert_eq!(phase(&channel.view()), name);
        finish(&mut bot, name, channel).await;
    }

    let mut lobby = bot.open("#lobby").await;
    assert_eq!(
        (lobby.floor.seated.len(), lobby.opened.channel_state.as_deref()),
        (2, Some("memo"))
    );
    lobby.fill_lobby().await;
    finish(&mut bot, "lobby", lobby).await;

    let mut paused = bot.open("#paused").await;
    assert!(paused.scene().pause.is_some());
    paused.say("ann", "!resume").await;
    finish(&mut bot, "paused", paused).await;

    let computers = bot.open("#computers").await;
    finish(&mut bot, "computers", computers).await;

    assert!(bot.open("#unannounced").await.has_said("Game over"));
    assert_eq!(bot.sql("SELECT count(*) FROM games WHERE channel = '#unannounced'").await, ["1"]);
    let left = "SELECT channel FROM saved_states WHERE state ->> 'activity' != 'idle'
                UNION SELECT channel FROM games_set_aside";
    assert_eq!(bot.sql(left).await, [""; 0]);
}

#[tokio::test]
async fn the_figures_of_schema_2_stand_and_each_kind_of_game_goes_on() {
    check_figures_and_play_on(Bot::with_database(SCHEMA_2).await).await;
}

/// It has the games of schema 2, of which one channel's are public.
#[tokio::test]
async fn the_figures_of_schema_3_stand_and_each_kind_of_game_goes_on() {
    let mut bot = Bot::with_database(SCHEMA_3).await;
    assert_eq!(bot.sql("SELECT DISTINCT channel FROM games WHERE public").await, ["#seated"]);
    check_figures_and_play_on(bot).await;
}

#[tokio::test]
async fn the_figures_of_schema_4_stand_and_each_kind_of_game_goes_on() {
    check_figures_and_play_on(Bot::with_database(SCHEMA_4).await).await;
}

#[tokio::test]
async fn a_night_of_schema_5_goes_on_with_its_link_plan_ignore_and_members_puzzles() {
    let mut bot = Bot::with_database(SCHEMA_5).await;
    bot.set_clock(1, "13:00");
    let link = bot.store.link_of(TokenHash([7; 32])).await.unwrap();
    assert_eq!(link.unwrap().person.name, "ann");
    let mut night = bot.open("#night").await;
    assert!(night.has_said("2 of 10") && night.has_said("[KNOT]"), "{:?}", night.said);
    night.say_in_private("dan", "about").await;
    assert_eq!(night.replies, [""; 0], "he is ignored");
    assert!(night.say_in_private("eve", "night").await.contains("friday at 20:00"));
    night.say("eve", "reef knot").await;
    assert!(night.has_said("Puzzle by cat."));
    let results = "SELECT player, winnings FROM night_results ORDER BY 1";
    assert_eq!(bot.sql(results).await, ["bob|10000", "eve|10000"]);
    assert_eq!(bot.sql("SELECT puzzle FROM submissions WHERE NOT approved").await, ["BOWLINE"]);
}

async fn check_figures_and_play_on(mut bot: Bot) {
    bot.store.set_time("2026-12-24T13:00:00Z".parse().unwrap());
    assert_eq!(
        bot.sql("SELECT * FROM player_stats ORDER BY player").await,
        ["home|ann|2|1|9400|9000", "home|bob|2|1|48700|48700", "home|cat|2|0|11000|11000"]
    );
    assert_eq!(bot.sql("SELECT * FROM open_stats").await, ["home|#series|eve|1|13800|1"]);
    assert_eq!(bot.sql("SELECT * FROM daily_results").await, ["home|2026-12-23|ann|1|2500|5"]);
    for (table, rows) in
        [("game_history", "7"), ("puzzle_results", "15"), ("game_log", "59"), ("reports", "1")]
    {
        assert_eq!(bot.sql(&format!("SELECT count(*) FROM {table}")).await, [rows], "{table}");
    }

    let mut seated = bot.open("#seated").await;
    assert_eq!(phase(&seated.view()), "round-consonant");
    seated.play_out().await;
    assert_eq!(bot.sql("SELECT count(*) FROM game_results WHERE channel = '#seated'").await, ["3"]);
    assert_eq!(seated.scene().seats[0], "eve", "whoever was waiting opens the next lobby");

    let mut lobby = bot.open("#lobby").await;
    lobby.fill_lobby().await;
    finish(&mut bot, "lobby", lobby).await;

    let mut series = daily::open(&bot, "#series").await;
    series.say("eve", &players::answer("WOLF")).await;
    assert_eq!(bot.sql("SELECT player, solves FROM open_stats").await, ["eve|2"]);

    let end = series.say_in_private("ann", &format!("solve {}", players::answer("SEAL"))).await;
    assert!(end.contains("$2,000") && end.contains("Streak: 2 days."), "{end}");
}

/// Plays a game to its end, which must pay its people what was announced.
async fn finish(bot: &mut Bot, name: &str, mut channel: Channel) {
    let sum = format!("SELECT total(winnings) FROM game_results WHERE channel = '#{name}'");
    let mut paid = async || bot.sql(&sum).await[0].parse::<f64>().unwrap() as u64;
    let before = paid().await;
    channel.play_out().await;
    let view = channel.view();
    let Some(Outcome::Finished { totals, .. }) = &view.outcome else { panic!("{name}") };
    let people =
        totals.iter().filter(|total| players::speaker(&channel.scene(), total.seat).is_some());
    assert_eq!(paid().await - before, people.map(|total| total.amount.0).sum::<u64>(), "{name}");
    channel.close().await;
}
