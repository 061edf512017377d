use super::{Bot, Channel};
use crate::host::Paging;
use crate::table::{Input, Visibility};

async fn public_games(bot: &Bot) -> Vec<i64> {
    let mut db = bot.host.stats().await.unwrap().unwrap();
    let games = db.past_games(&bot.host.public_scopes(), None, Paging::first(9)).await.unwrap();
    games.rows.iter().map(|game| game.id).collect()
}

async fn set(channel: &mut Channel, visibility: Visibility) {
    channel.send(Input::Visibility(visibility)).await;
    channel.settle().await;
}

#[tokio::test]
async fn the_public_reads_only_what_was_played_in_public_and_only_while_it_is_listed() {
    let bot = Bot::new().await;
    let mut channel = bot.open("#a").await;
    for (at_first, for_a_moment) in [
        (Visibility::Secret, Visibility::Secret),
        (Visibility::Public, Visibility::Public),
        (Visibility::Public, Visibility::Secret),
    ] {
        set(&mut channel, at_first).await;
        channel.start("quick").await;
        set(&mut channel, for_a_moment).await;
        set(&mut channel, at_first).await;
        channel.play_out().await;
    }
    channel.close().await;

    let mut channel = bot.open("#a").await;
    assert_eq!(public_games(&bot).await, [0; 0]);
    set(&mut channel, Visibility::Public).await;
    assert_eq!(public_games(&bot).await, [2]);
    set(&mut channel, Visibility::Secret).await;
    assert_eq!(public_games(&bot).await, [0; 0]);
}
