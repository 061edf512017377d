use std::time::Duration;

use super::players::{Manner, person};
use super::{Bot, Channel};
use crate::host::Host;
use crate::host::actor::MAX_RESUMES;
use crate::host::handle::Message;
use crate::table::{Floor, Input, Output, Visibility};

async fn crash(channel: &Channel) {
    channel.opened.table.post(Message::Panic).await.unwrap();
}

#[tokio::test]
async fn a_table_that_panics_goes_on_from_its_save_and_no_other_notices() {
    let bot = Bot::new().await;
    for host in [&bot.host, &Host::stepped()] {
        let (mut channel, mut other) = (Channel::open(host, "#a").await, bot.open("#b").await);
        channel.send(Input::Visibility(Visibility::Public)).await;
        channel.start("quick").await;
        other.say("dan", "!newgame").await;
        for onlooker in 0..30 {
            channel.say(&format!("onlooker{onlooker}"), "hello").await;
        }
        for _ in 0..MAX_RESUMES {
            channel.step(Manner::Lingering).await;
            let before = (channel.view(), channel.floor.clone());
            crash(&channel).await;
            channel.settle().await;
            assert_eq!((channel.view(), channel.floor.clone()), before);
            assert!(channel.scene().listed && channel.scene().countdown.is_some());
        }
        other.settle().await;
        assert_eq!(other.said.len(), 1);
        other.say("dan", "!stop").await;
        channel.play_out().await;
    }
}

#[tokio::test]
async fn a_new_table_waits_for_absent_players_and_ignores_old_receipts() {
    let bot = Bot::new().await;
    let mut channel = bot.open("#a").await;
    channel.start("quick").await;
    channel.present.retain(|it| it.name != "bob");
    channel.send(Input::CutOff(person("bob").identity)).await;
    let old = loop {
        if let Output::Say(speech) = channel.opened.outputs.recv().await.unwrap() {
            break speech.receipt;
        }
    };
    crash(&channel).await;
    channel.send(Input::Delivered(old)).await;
    channel.opened.table.caught_up().await.unwrap();
    assert!(channel.scene().pause.as_ref().is_none_or(|why| !why.as_str().contains("bob")));
    channel.settle().await;
    assert!(channel.scene().pause.as_ref().is_some_and(|why| why.as_str().contains("bob")));
}

#[tokio::test]
async fn a_game_that_keeps_panicking_is_set_aside_but_rare_panics_do_not_add_up() {
    let mut bot = Bot::new().await;
    let mut channel = bot.open("#a").await;
    channel.start("quick").await;
    for _ in 0..=MAX_RESUMES {
        channel.say("ann", "!pause").await;
        crash(&channel).await;
        channel.settle().await;
        assert!(channel.floor.game_running);
        for _ in 0..3 {
            channel.wait(Duration::from_hours(1)).await;
        }
    }
    for _ in 0..=MAX_RESUMES {
        crash(&channel).await;
    }
    channel.settle().await;
    assert_eq!(channel.floor, Floor::default());
    assert!(channel.has_said("cannot be resumed"));
    channel.start("quick").await;
    assert_eq!(bot.sql("SELECT reason FROM games_set_aside").await, ["its table kept panicking"]);
}
