//! Nobody loses to a clock that they could not see or beat.

use super::channel::wedge::*;
use super::channel::*;
use crate::table::Input;

fn reconnect(channel: &mut Channel) -> Said {
    channel.queue = None;
    channel.send(Input::Disconnected);
    channel.send(Input::Connected(PLAYERS.map(person).into()))
}

#[test]
fn an_answer_that_was_held_up_beats_the_timeout() {
    let mut channel = Channel::playing(&[TOSS_UP, BONUS]);
    channel.wins("ann");
    channel.says("ann", "cdma").shows("Guess as often");
    channel.queue = Some(Vec::new());
    channel.wait(25).is_nothing();
    channel.says("ann", "peanut butter").shows("The envelope holds");
    channel.deliver().lacks("Time's up");
}

#[test]
fn a_timeout_takes_effect_with_the_evidence_and_only_a_timeout_asks_for_it() {
    let mut channel = Channel::playing(&[TOSS_UP, ROUND_1]);
    channel.wait(20);
    channel.wins("ann");
    channel.calls("ann", CASH_300, "t");
    channel.wait(59);
    assert_eq!(channel.probes, 0);
    channel.queue = Some(Vec::new());
    channel.wait(3).is_nothing();
    assert_eq!(channel.probes, 1);
    channel.deliver().shows("strike 1 of 2 for ann");
}

#[test]
fn without_evidence_the_game_resumes_with_a_recap_and_a_fresh_clock() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says("ann", "!solve");
    channel.queue = Some(Vec::new());
    channel.wait(25).is_nothing();
    reconnect(&mut channel).shows("[THING]").shows("ann: your answer? (20s)");
    channel.wait(19).is_nothing();
    channel.wait(1).shows("Time's up, ann");
}

#[test]
fn neither_the_last_cell_nor_a_computer_ends_a_toss_up_without_evidence() {
    for start in ["!start alone", "!start hard"] {
        let mut channel = Channel::new(format_of(&[TOSS_UP]));
        channel.says("ann", "!newgame");
        channel.says("ann", start);
        // Where nothing echoes, a line counts as delivered once it is written.
        while channel.probes == 0 {
            channel.queue = Some(Vec::new());
            channel.wait_for_deadline();
            let written =
                channel.queue.iter().flatten().filter(|it| matches!(it, Input::Delivered(_)));
            written.cloned().collect::<Vec<_>>().into_iter().for_each(|it| _ = channel.send(it));
        }
        channel.wait(5).is_nothing();
        channel.solves("ann").shows("ann solves it");
    }
}

#[test]
fn a_result_is_said_again_until_it_is_known_to_have_arrived() {
    for then in ["!newgame nosuch", "!newgame", "hello"] {
        let mut channel = Channel::playing(&[ROUND_1]);
        channel.queue = Some(Vec::new());
        channel.solves("ann");
        channel.says("bob", then);
        let saved = channel.saved.clone();
        reconnect(&mut channel).shows("Game over: ann wins $1,000.");
        reconnect(&mut channel).lacks("Game over");
        channel.saved = saved;
        channel.restart(&PLAYERS).shows("Game over: ann wins $1,000.");
        assert_eq!(channel.result()[0], ("ann", 1000, true));
    }
}

#[test]
fn a_join_that_was_held_up_beats_the_lobbys_timeout() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame");
    channel.queue = Some(Vec::new());
    channel.wait(601).is_nothing();
    channel.says("bob", "!join").shows("bob is in");
}

#[test]
fn watchers_keep_the_whole_game_with_the_reason_for_its_pause() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.calls("ann", CASH_300, "t");
    let playing = channel.scene.clone().unwrap();
    channel.send(Input::Disconnected);
    let disconnected = channel.scene.clone().unwrap();
    channel.restart(&[]);
    for (scene, why) in
        [(disconnected, "can be heard"), (channel.scene.clone().unwrap(), "come back")]
    {
        assert_eq!((&scene.view, &scene.seats), (&playing.view, &playing.seats));
        assert!(scene.pause.as_ref().unwrap().as_str().contains(why));
        assert!(scene.prompt.is_empty() && !scene.news.as_str().contains("paused"));
    }
    channel.restart(&PLAYERS);
    assert_eq!((playing.spins, channel.scene.as_ref().unwrap().spins), (1, 0));
}
