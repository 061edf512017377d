//! A database that an earlier release left behind, with a game in every phase.
//!
//! A frozen file is never made again: if a change stops it from opening, the change needs a
//! migration. To add one for a new release, run
//! `WHEELBOT_FREEZE=tests/fixtures/NAME.db cargo test --bin wheelbot frozen`.

use super::players::{self, Manner, phase};
use super::{Bot, Channel};
use crate::game::Outcome;
use crate::store::AdminDb;

const FIRST_RELEASE: &[u8] = include_bytes!("../../../tests/fixtures/0.1.0.db");

/// Each is the name of a channel, with what `!newgame` was given there.
const PHASES: [(&str, &str); 21] = [
    ("tossup-buzz", "classic"),
    ("tossup-answer", "classic"),
    ("tossup-intermission", "classic"),
    ("round-turn", "classic teams"),
    ("round-spinning", "classic"),
    ("round-consonant", "classic"),
    ("round-vowel", "classic"),
    ("round-answer", "quick"),
    ("round-freeplayletter", "quick"),
    ("round-usefreespin", "lucky"),
    ("round-usewildcard", "lucky"),
    ("round-flipmystery", "lucky"),
    ("round-question", "classic"),
    ("round-intermission", "classic"),
    ("finalspin-spinning", "classic"),
    ("finalspin-finalspinletter", "classic"),
    ("finalspin-answer", "classic"),
    ("tiebreaktossup-buzz", "tied"),
    ("tiebreaktossup-answer", "tied"),
    ("bonus-bonusletters", "classic"),
    ("bonus-bonusanswer", "classic"),
];

#[tokio::test]
async fn the_first_releases_totals_stand_and_its_games_play_out() {
    let mut bot = Bot::with_database(FIRST_RELEASE).await;
    assert_eq!(
        bot.sql("SELECT * FROM player_stats ORDER BY player").await,
        ["home|ann|6|2|3300|2400", "home|bob|6|3|19100|6750", "home|cat|6|1|400|400"]
    );
    for (name, _) in PHASES {
        let channel = bot.open(&format!("#{name}")).await;
        assert_eq!(phase(&channel.view()), name);
        finish(&mut bot, name, channel).await;
    }

    let mut lobby = bot.open("#lobby").await;
    assert_eq!((lobby.floor.seated.len(), lobby.opened.memo.as_deref()), (2, Some("memo")));
    lobby.fill_lobby().await;
    finish(&mut bot, "lobby", lobby).await;

    let mut paused = bot.open("#paused").await;
    assert!(paused.scene().paused);
    paused.say("ann", "!resume").await;
    finish(&mut bot, "paused", paused).await;

    let computers = bot.open("#computers").await;
    finish(&mut bot, "computers", computers).await;

    assert!(bot.open("#unannounced").await.has_said("Game over"));
    assert_eq!(bot.sql("SELECT count(*) FROM games WHERE channel = '#unannounced'").await, ["1"]);
    let left = "SELECT channel FROM saved_states UNION SELECT channel FROM games_set_aside";
    assert_eq!(bot.sql(left).await, [""; 0]);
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

#[tokio::test]
async fn this_release_can_be_frozen_in_every_phase() {
    let mut bot = Bot::new().await;
    for (name, format) in PHASES {
        play_until(&bot, name, format, name).await.close().await;
    }

    let mut lobby = bot.open("#lobby").await;
    lobby.say("ann", "!newgame quick").await;
    lobby.say("bob", "!join").await;
    lobby.opened.table.save_channel_state(Some("memo".into())).await.unwrap();
    lobby.close().await;

    let mut paused = play_until(&bot, "paused", "quick", "round-consonant").await;
    paused.say("ann", "!pause").await;
    paused.close().await;

    let mut computers = bot.open("#computers").await;
    computers.say("ann", "!newgame quick").await;
    computers.say("ann", "!start easy").await;
    computers.close().await;

    let unannounced = play_until(&bot, "unannounced", "quick", "round-answer").await;
    let (name, answer) = players::next_line(&unannounced.scene(), Manner::Brisk, 0).unwrap();
    unannounced.post(name, &answer).await;
    unannounced.close().await;

    assert_eq!(
        bot.sql("SELECT count(*) FROM saved_states").await,
        [(PHASES.len() + 4).to_string()]
    );
    bot.store.close().await;
    let target = std::env::var_os("WHEELBOT_FREEZE").map(Into::into);
    let target = target.unwrap_or_else(|| bot.folder.path().join("frozen.db"));
    AdminDb::back_up(&Bot::path_in(&bot.folder), &target).await.unwrap();
}

/// Plays as many games as it takes.
async fn play_until(bot: &Bot, name: &str, format: &str, wanted: &str) -> Channel {
    let by_luck = ["spinning", "consonant", "vowel", "letter", "freespin", "card", "mystery"];
    let lingers = wanted.starts_with("round") && by_luck.iter().any(|ask| wanted.ends_with(ask));
    let mut channel = bot.open(&format!("#{name}")).await;
    loop {
        if !channel.floor.game_running {
            channel.start(format).await;
        }
        if phase(&channel.view()) == wanted {
            return channel;
        }
        channel.step(if lingers { Manner::Lingering } else { Manner::Brisk }).await;
    }
}
