//! Seeded play over a link that stalls and drops. Throughout, the simulation checks that watchers
//! see no letter before the channel has.

use std::time::Duration;

use super::rig::*;
use super::simulation::Simulation;
use super::whole_games::pack;
use crate::game::SeededRng;
use crate::irc::wire::strip_formatting;
use crate::table::{OpenScene, SceneKind};

/// A stall that lasts this long has been noticed.
const NOTICED: Duration = Duration::from_secs(15);

fn seconds(rng: &mut SeededRng, most: usize) -> Duration {
    Duration::from_millis(rng.below(most * 1000) as u64)
}

/// Returns just before the link recovers.
fn stall(game: &mut Simulation, length: Duration) {
    game.stalled_until = game.now + length + Duration::from_millis(1);
    game.run_for(length.min(NOTICED));
    let (floor, scene) = (&game.games[0].floor, game.games[0].scene.as_ref().unwrap());
    let is_playing = floor.game_running || floor.open_puzzle;
    assert!(length < NOTICED || !is_playing || scene.pause.is_some(), "not paused: {scene:?}");
    game.run_for(length.saturating_sub(NOTICED));
}

#[test]
fn no_answer_typed_in_time_is_judged_late() {
    let pack = pack();
    for (make, echoes) in [(SIMPLE, false), (MODERN, true)] {
        let (mut timeouts, mut recaps) = (0, 0);
        for seed in 1..=5 {
            let mut game = Simulation::new(make, 1, &pack, seed);
            // Up to the last moment, and now and then not at all.
            game.think =
                |clock, rng| (rng.below(15) > 0).then(|| clock * rng.below(100) as u32 / 100);
            game.begin(0);
            while game.games[0].floor.game_running {
                let (calm, trouble) = (seconds(&mut game.rng, 90), seconds(&mut game.rng, 45));
                game.run_for(calm);
                stall(&mut game, trouble);
                if game.rng.below(3) == 0 {
                    let outage = seconds(&mut game.rng, 20);
                    game.drop_link(outage);
                }
            }
            game.run_for(Duration::from_secs(120));

            for question in &game.timeouts {
                // Without an echo, a long clock starts at the write.
                let is_excused = |typed| {
                    let is_long = question.length >= Duration::from_secs(60);
                    !echoes && is_long && (question.ends..question.ends + NOTICED).contains(&typed)
                };
                let is_fair = question.seen && question.unheard_answer.is_none_or(is_excused);
                assert!(is_fair, "seed {seed}: {question:?}");
            }
            assert!(game.server.has_seen("Game over"), "seed {seed}: the result was lost");
            timeouts += game.timeouts.len();
            recaps +=
                game.server.said.iter().filter(|it| it.2.contains("Back to the game")).count();
        }
        assert!(timeouts >= 5 && recaps >= 30, "{timeouts} time-outs, {recaps} recaps");
    }
}

#[test]
fn a_toss_up_stands_still() {
    let pack = pack();
    for make in [SIMPLE, MODERN] {
        let mut game = Simulation::new(make, 1, &pack, 1);
        game.think = |_, _| None;
        game.begin(0);
        let hidden =
            |game: &Simulation| game.games[0].scene.as_ref()?.board().map(|it| it.hidden());
        let before = hidden(&game).unwrap();
        stall(&mut game, Duration::from_secs(85));
        assert_eq!(hidden(&game), Some(before));
        game.run_for(Duration::from_secs(1));
        assert_eq!(hidden(&game), Some(before - 1));
    }
}

fn open_scene(game: &Simulation) -> OpenScene {
    let SceneKind::Open(open) = &game.games[0].scene.as_ref().unwrap().kind else { panic!() };
    open.clone()
}

#[test]
fn the_first_right_answer_wins_what_the_last_board_that_arrived_was_worth() {
    let pack = pack();
    let crowd: Vec<_> = (0..40).map(|number| format!("fan{number}")).collect();
    for (make, seed) in (1..=20).flat_map(|seed| [(SIMPLE, seed), (MODERN, seed)]) {
        let mut game = Simulation::new(make, 1, &pack, seed);
        game.server.down.extend(crowd.iter().map(|nick| format!(":{} JOIN #c0", mask(nick))));
        game.server.player_says("cat", "#c0", "!open");
        let (calm, trouble) = (seconds(&mut game.rng, 75), seconds(&mut game.rng, 90));
        game.run_for(calm);
        let worth = game.games[0].scene.as_ref().unwrap().theme.money(open_scene(&game).worth);
        assert!(strip_formatting(&game.server.said.last().unwrap().2).contains(&worth));

        stall(&mut game, trouble);
        for nick in crowd.iter().chain(&crowd).map(String::as_str).chain(["ann"; 10]) {
            game.server.player_says(nick, "#c0", "!solve no idea");
        }
        let answer = game.shown.last().unwrap().text().to_owned();
        game.server.player_says("ann", "#c0", &answer);
        game.server.player_says("bob", "#c0", &answer);
        game.run_for(Duration::from_secs(60));
        let result = format!("ann solves it: {answer} for {worth}!");
        assert!(game.server.has_seen(&result), "seed {seed}: {result} {:#?}", game.server.said);
        assert_eq!(open_scene(&game).winner.as_deref(), Some("ann"));
    }
}

#[test]
fn an_echo_saves_the_pings() {
    let pack = pack();
    for (make, pings_per_100_moves) in [(SIMPLE, 100), (MODERN, 5)] {
        let mut game = Simulation::new(make, 1, &pack, 1);
        game.begin(0);
        while game.games[0].floor.game_running {
            game.run_for(Duration::from_secs(5));
        }
        let (moves, pings) = (game.moves.len(), game.server.pings);
        assert!(moves > 100 && pings * 100 < moves * pings_per_100_moves, "{pings} in {moves}");
    }
}
