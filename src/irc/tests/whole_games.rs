//! Whole games on a virtual clock: at Libera.Chat's pace.

use std::sync::Arc;
use std::time::Duration;

use super::rig::*;
use super::simulation::Simulation;
use crate::game::Format;
use crate::irc::wire::strip_formatting;
use crate::puzzles::{Pack, Source};
use crate::table::{Asker, Effect, Input, Output, Rank, Settings, Table, TypedLine, Venue};

pub fn pack() -> Pack {
    Pack::load(&[Source::BuiltIn]).unwrap().0
}

/// What players see while all of so many games are running.
#[derive(Default)]
struct Figures {
    /// From a move to the next prompt, sorted.
    delays: Vec<Duration>,
    moves: usize,
    lines: Vec<String>,
}

impl Figures {
    fn of(games: usize, seeds: u64, pack: &Pack) -> Self {
        let mut figures = Self::default();
        for seed in 1..=seeds {
            let mut simulation = Simulation::new(LIBERA, games, pack, seed * 100);
            (0..games).for_each(|game| simulation.begin(game));
            let start = simulation.now;
            while simulation.games.iter().all(|game| game.floor.game_running) {
                simulation.run_for(Duration::from_secs(5));
            }
            figures
                .delays
                .extend(simulation.delays.iter().filter(|it| it.0 >= start).map(|it| it.1));
            figures.moves += simulation.moves.iter().filter(|&&at| at >= start).count();
            figures.lines.extend(
                simulation.server.said.into_iter().filter(|it| it.0 >= start).map(|it| it.2),
            );
        }
        figures.delays.sort();
        figures
    }

    fn percentile(&self, percent: usize) -> f64 {
        self.delays[self.delays.len() * percent / 100].as_secs_f64()
    }
}

/// The benchmark reads what this prints.
#[test]
fn at_liberas_pace_one_game_is_answered_within_two_seconds_and_boards_are_short() {
    let figures = Figures::of(1, 3, &pack());
    let boards = figures.lines.iter().filter(|text| strip_formatting(text).starts_with('['));
    let mut boards: Vec<_> = boards.map(String::len).collect();
    boards.sort();
    let (median, p95, board) =
        (figures.percentile(50), figures.percentile(95), boards[boards.len() / 2]);
    let lines = figures.lines.len() as f64 / figures.moves as f64;
    println!("games=1 median={median:.2} p95={p95:.2} lines={lines:.3} board={board}");
    assert!(figures.delays.len() > 300 && p95 <= 2.0 && board < 180);
}

/// The benchmark reads what this prints.
#[test]
fn at_liberas_pace_several_games_take_about_a_line_a_move() {
    let (pack, mut misses) = (pack(), 0);
    for (games, median_goal, p95_goal) in [(2, 1.5, 3.5), (3, 3.5, 6.0), (5, 8.0, 11.0)] {
        let figures = Figures::of(games, 2, &pack);
        let (median, p95) = (figures.percentile(50), figures.percentile(95));
        let lines = figures.lines.len() as f64 / figures.moves as f64;
        // Under pressure, only a toss-up's next letters are a board and nothing else.
        let is_reveal =
            |text: &&String| strip_formatting(text).starts_with('[') && !text.contains(':');
        let reveals = figures.lines.iter().filter(is_reveal).count() as f64 / figures.moves as f64;
        println!(
            "games={games} median={median:.2} p95={p95:.2} lines={lines:.3} reveals={reveals:.3}"
        );
        assert!(figures.delays.len() > 100 * games);
        misses += usize::from(median > median_goal || p95 > p95_goal);
    }
    assert_eq!(misses, 0);
}

/// Where no mode marks a bot, one bot's help may read as a command to another.
#[test]
fn two_bots_in_a_channel_soon_stop_answering_each_other() {
    let theme: toml::Table = include_str!("../../../config/themes/default.toml").parse().unwrap();
    let mut rig = Rig::inside(SIMPLE, "");
    let from = rig.person("cat");
    for command in theme["commands"].as_table().unwrap().keys() {
        let settings = Settings::new("classic", Format::built_in("classic").check().unwrap());
        let mut table = Table::new(Arc::new(settings), 1);
        table.handle(Input::Connected(Vec::new()), rig.now);
        let mut texts = vec![format!("!help {command}")];
        for _ in 0..4 {
            let hear = |text| {
                Input::Line(TypedLine {
                    asker: Asker { person: from.clone(), venue: Venue::Channel },
                    to: crate::text::Addressee::Nobody,
                    rank: Rank::Anyone,
                    text,
                })
            };
            let effects = texts.into_iter().flat_map(|text| table.handle(hear(text), rig.now));
            let lines = effects.flat_map(|effect| match effect {
                Effect::Tell(Output::Reply(reply)) => reply.lines,
                Effect::Tell(Output::Say(speech)) => speech.lines,
                _ => Vec::new(),
            });
            texts = lines.map(|line| line.to_string()).collect();
        }
        assert_eq!(texts, NOTHING, "after !help {command}");
    }
}
