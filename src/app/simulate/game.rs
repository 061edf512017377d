//! Plays one game at a real table, as a host with no delays and a clock that jumps.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::cpu::Level;
use crate::game::{Ask, Outcome, Score, Seat, SeededRng, View};
use crate::puzzles::{Pack, Seen};
use crate::table::records::Entry;
use crate::table::{AnyInput, Deal, Effect, GameId, HostInput, Input, Output, Settings, Table};
use crate::text::Line;

pub struct Played {
    pub winners: Vec<Seat>,
    pub totals: Vec<Score>,
    pub length: Duration,
    pub history: Vec<Entry>,
    /// How many of the lines only filled a cell of a toss-up.
    pub reveal_lines: usize,
    pub lines: Vec<Line>,
}

const UNFINISHED: &str =
    "a game stopped before its end; please report this as a bug, with the format and --seed";

pub fn play(
    settings: &Arc<Settings>,
    pack: &Pack,
    players: &[Level],
    rng: &mut SeededRng,
) -> Result<Played> {
    let mut table = Table::exhibition(Arc::clone(settings), rng.fork(), players);
    let start = Instant::now();
    let mut now = start;
    let mut inputs = VecDeque::from([AnyInput::from(Input::Connected(Vec::new()))]);
    let mut lines = Vec::new();
    let (mut history, mut reveal_lines) = (Vec::new(), 0);
    let (mut view, mut is_news) = (None::<Arc<View>>, false);
    loop {
        while let Some(input) = inputs.pop_front() {
            for effect in table.handle(input, now) {
                match effect {
                    Effect::Save(save) => {
                        is_news = !save.history.is_empty();
                        history.extend(save.history.into_iter().flat_map(|game| game.entries));
                        inputs.push_front(HostInput::Saved(Vec::new()).into());
                    }
                    Effect::Deal(request) => {
                        let deck = pack.deal(&request.alphabet, &request.needs, &Seen::new(), rng);
                        let deal = deck.map(|deck| Deal {
                            id: GameId(0),
                            deck,
                            is_topped_up: false,
                            seed: rng.fork(),
                        });
                        inputs.push_front(HostInput::Dealt(deal).into());
                    }
                    Effect::RunCpu(request) => {
                        inputs.push_back(HostInput::CpuMoved(request.run()).into())
                    }
                    Effect::Tell(Output::Confirm(probe)) => {
                        inputs.push_back(Input::Confirmed(probe).into())
                    }
                    Effect::Tell(Output::Say(speech)) => {
                        inputs.push_back(Input::Delivered(speech.receipt).into());
                        let ask = view.as_ref().and_then(|view| view.ask());
                        if !is_news && ask == Some(&Ask::Buzz) {
                            reveal_lines += speech.lines.len();
                        }
                        lines.extend(speech.lines);
                    }
                    Effect::Show(scene) => view.clone_from(&scene.view),
                    _ => {}
                }
            }
        }
        if let Some(Outcome::Finished { winners, totals }) =
            view.as_ref().and_then(|it| it.outcome.clone())
        {
            return Ok(Played {
                winners,
                totals,
                length: now - start,
                history,
                reveal_lines,
                lines,
            });
        }
        now = now.max(table.deadline().context(UNFINISHED)?);
        inputs.push_back(HostInput::Tick.into());
    }
}
