//! Drives a series of open puzzles: its guesses, its clock and its history.

use std::time::{Duration, Instant};

use super::result::{self, OpenResult};
use super::series::{Run, Series, SeriesSetup};
use crate::game::{Guess, Money, Seat, clip_guess};
use crate::table::context::{Context, Outage};
use crate::table::lifecycle::Lifecycle;
use crate::table::outbox::Draft;
use crate::table::records::{
    Action, Ending, Entry, GameOutcome, Mode, Participant, Player, PuzzleOutcome, PuzzleResult,
    RoundKind, Scoring,
};
use crate::table::scene::prompt_id;
use crate::table::tracked::Tracked;
use crate::table::{Countdown, Deal, Floor, Person, Receipt, Scene, SceneKind, Settings, history};
use crate::text::{Brief, Line, Text};

const STEP_TIME: Duration = Duration::from_secs(20);
const BREAK_TIME: Duration = Duration::from_secs(8);
/// Anybody may guess, so only this many wrong guesses at a puzzle go into its history.
const MAX_LOGGED_GUESSES: usize = 50;

/// A puzzle takes at most eight lines: its introduction, five boards, one hint and its result.
#[derive(Debug)]
pub struct OpenGame {
    setup: SeriesSetup,
    series: Tracked<Series>,
    clock: Clock,
    outage: Option<Outage>,
    logged_guesses: usize,
    /// Until the table takes them, which it does before it saves.
    pub results: Vec<OpenResult>,
}

/// It runs from when the channel has seen how things stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Clock {
    NeedsIntroduction,
    NeedsBreak,
    NeedsReveal,
    Awaiting(Receipt),
    /// The letters count as shown only once this has arrived. Until then, in the save too, the
    /// puzzle has its last board and that board's worth.
    Revealing(Receipt),
    Running(Countdown),
}

impl OpenGame {
    pub fn start(deal: Deal, run: Option<Run>, is_night: bool, cx: &mut Context) -> Option<Self> {
        let (setup, series) = Series::start(deal, cx.settings.alphabet.clone(), run, is_night)?;
        let mut game = Self::restore(setup, series)?;
        game.save_beginning(cx);
        Some(game)
    }

    /// `None` if the two do not belong together.
    pub fn restore(setup: SeriesSetup, series: Series) -> Option<Self> {
        let (clock, outage) = (Clock::NeedsIntroduction, None);
        series.fits(&setup).then(|| Self {
            setup,
            series: Tracked::saved(series),
            clock,
            outage,
            logged_guesses: 0,
            results: Vec::new(),
        })
    }

    pub fn setup(&self) -> &SeriesSetup {
        &self.setup
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    pub fn is_known_to(&self, person: &Person) -> bool {
        self.series.puzzle.puzzle().is_known_to(&person.marks())
    }

    /// `is_guess` tells a `!solve` from a plain line, which may be chat and so is never stored.
    pub fn hear(&mut self, from: &Person, text: &str, is_guess: bool, cx: &mut Context) {
        // A reply would tell the others that the line was right.
        if self.is_known_to(from) {
            return;
        }
        let guess = self.series.judge(text, &self.setup);
        if !self.series.is_in_play() || cx.is_saving_failing() || guess == Guess::Chat && !is_guess
        {
            return;
        }
        self.series.edit_if(Series::note_try);
        if guess == Guess::Right {
            self.log(Some(from), Action::Solve, Some(clip_guess(text)), cx);
            let result = self.series.edit().end_puzzle(Some(from), &self.setup);
            return self.finish(result, Some(from), PuzzleOutcome::Unsolved, cx);
        }
        if is_guess && !text.is_empty() && self.logged_guesses < MAX_LOGGED_GUESSES {
            self.logged_guesses += 1;
            self.log(Some(from), Action::Guess, Some(clip_guess(text)), cx);
        }
        if guess == Guess::Close && self.series.edit_if(Series::take_hint) {
            cx.note(cx.theme.open_close(Line::quiet(&from.name)));
        }
    }

    /// Returns false between two puzzles.
    pub fn skip(&mut self, by: &Person, cx: &mut Context) -> bool {
        let is_in_play = self.series.is_in_play();
        if is_in_play {
            self.log(Some(by), Action::Skip, None, cx);
            self.series.edit().note_try();
            let result = self.series.edit().end_puzzle(None, &self.setup);
            self.finish(result, None, PuzzleOutcome::Dropped, cx);
        }
        is_in_play
    }

    pub fn stop(&mut self, by: &Person, cx: &mut Context) {
        if self.series.is_in_play() {
            self.log(Some(by), Action::Stop, None, cx);
        }
        let result = self.series.edit().stop(&self.setup);
        self.finish(result, None, PuzzleOutcome::Dropped, cx);
    }

    /// The board, and what solving it would win. It is one line even where boards are grids.
    pub fn board_line(&self, settings: &Settings) -> Line {
        let (theme, next) = (&settings.theme, self.series.next_board());
        let puzzle = if self.clock == Clock::NeedsReveal { &next } else { &self.series.puzzle };
        let board = theme.board_line(&puzzle.board(), settings.look);
        let mut line = match puzzle.is_at_last_step() {
            true => theme.open_last_board(board, puzzle.worth()),
            false => theme.open_board(board, puzzle.worth()),
        };
        line.is_board = true;
        line
    }

    pub fn standings(&self, settings: &Settings) -> Option<Line> {
        result::list(&self.series.standings(), &settings.theme)
    }

    fn introduction(&self, settings: &Settings) -> Line {
        let (theme, scene) = (&settings.theme, self.series.scene(&self.setup));
        match scene.count {
            1 => theme.open_puzzle(scene.letter_value),
            count => theme.open_puzzle_of(scene.number, count, scene.worth),
        }
    }

    fn save_entry(&mut self, entry: Entry, cx: &mut Context) {
        let entry = self.series.edit().logged.number(entry);
        cx.saves.add_history(self.series.game_id(), Mode::Open, entry);
    }

    fn log(
        &mut self,
        by: Option<&Person>,
        action: Action,
        detail: Option<String>,
        cx: &mut Context,
    ) {
        self.save_entry(history::step(by.map(Player::from), action, detail), cx);
    }

    fn save_beginning(&mut self, cx: &mut Context) {
        let (puzzle, value) =
            (self.series.puzzle.puzzle().clone(), self.series.puzzle.letter_value());
        self.logged_guesses = 0;
        self.save_entry(Entry::Began(Vec::new()), cx);
        if let Some(night) = self.series.night(&self.setup) {
            self.save_entry(Entry::Night(night), cx);
        }
        self.log(None, Action::Puzzle, Some(puzzle.category().to_owned()), cx);
        if value > Money::ZERO {
            self.log(None, Action::Spin, Some(value.0.to_string()), cx);
        }
        cx.saves.add_shown(puzzle);
    }

    /// `unsolved` is the puzzle's outcome if it has no solver.
    fn finish(
        &mut self,
        result: OpenResult,
        solver: Option<&Person>,
        unsolved: PuzzleOutcome,
        cx: &mut Context,
    ) {
        if result.answer.is_some() {
            let win = solver.map(Player::from).zip(result.win.as_ref());
            let (winnings, run) =
                win.as_ref().map_or((Money::ZERO, 0), |(_, win)| (win.amount, win.run));
            let solver = win.map(|(player, _)| player);
            let how = if solver.is_none() && unsolved == PuzzleOutcome::Dropped {
                GameOutcome::Stopped
            } else {
                GameOutcome::Finished
            };
            let puzzle = &self.series.puzzle;
            let entry = Entry::Puzzle(PuzzleResult {
                round: 1,
                kind: RoundKind::Main,
                puzzle: puzzle.puzzle().clone(),
                hidden_percent: puzzle.board().hidden_percent(),
                outcome: solver
                    .clone()
                    .map_or(unsolved, |by| PuzzleOutcome::Solved { by, winnings }),
            });
            self.save_entry(entry, cx);
            let scoring = if solver.is_some() { Scoring::Open { run } } else { Scoring::Uncounted };
            let players =
                solver.map(|player| Participant { seat: Seat::FIRST, player, winnings, won: true });
            self.save_entry(
                Entry::Ended(Ending { outcome: how, players: Vec::from_iter(players), scoring }),
                cx,
            );
        }
        self.clock = Clock::NeedsBreak;
        self.results.push(result);
    }
}

impl Lifecycle for OpenGame {
    fn take_changed(&mut self) -> bool {
        self.series.take_changed()
    }

    fn scene(&self, settings: &Settings) -> Scene {
        let pause = self
            .outage
            .filter(|_| !self.series.is_over())
            .map(|outage| outage.notice(&settings.theme));
        let is_asking = pause.is_none() && self.series.is_in_play();
        let empty = Scene::empty(settings);
        Scene {
            kind: SceneKind::Open(self.series.scene(&self.setup)),
            wheel: self.series.wheel.clone(),
            prompt: if is_asking {
                settings.theme.open_prompt()
            } else if self.series.is_over() {
                settings.theme.open_again()
            } else {
                Line::default()
            },
            prompt_id: prompt_id(self.series.game_id(), 1, 0),
            pause,
            ..empty
        }
    }

    fn floor(&self) -> Floor {
        Floor { open_puzzle: !self.series.is_over(), ..Floor::default() }
    }

    fn deadline(&self) -> Option<Instant> {
        if let Clock::Running(countdown) = self.clock { Some(countdown.ends) } else { None }
    }

    fn tick(&mut self, cx: &mut Context) {
        let Some(due) = self.deadline().filter(|&due| due <= cx.now) else { return };
        if !self.series.is_in_play() {
            self.series.edit().begin_next(&self.setup);
            self.clock = Clock::NeedsIntroduction;
            self.save_beginning(cx);
        } else if !self.series.puzzle.is_at_last_step() {
            self.clock = Clock::NeedsReveal;
        } else if cx.confirm_timeout(due) {
            let result = self.series.edit().end_puzzle(None, &self.setup);
            self.finish(result, None, PuzzleOutcome::Unsolved, cx);
        }
    }

    fn uncredit(&mut self, texts: &[String]) -> bool {
        self.series
            .edit_if(|series| series.puzzle.uncredit(texts) | self.setup.deck.uncredit(texts))
    }

    fn settle(&mut self, cx: &mut Context) {
        if let Some(outage) = cx.outage().filter(|&outage| Some(outage) != self.outage) {
            self.clock = Clock::NeedsIntroduction;
            cx.note(outage.notice(cx.theme));
        }
        self.outage = cx.outage();
    }

    fn draft(&mut self, mut notes: Vec<Line>, speech: Receipt, cx: &mut Context) -> Option<Draft> {
        let is_due = self.outage.is_none()
            && matches!(
                self.clock,
                Clock::NeedsIntroduction | Clock::NeedsBreak | Clock::NeedsReveal
            );
        let shows_board = is_due && self.series.is_in_play();
        if notes.is_empty() && !is_due {
            return None;
        }
        if shows_board && self.clock == Clock::NeedsIntroduction {
            notes.push(self.introduction(cx.settings));
        }
        let (news, board) =
            (cx.theme.sentences(notes), shows_board.then(|| self.board_line(cx.settings)));
        let lines = [news.clone()].into_iter().chain(board.clone()).filter(|line| !line.is_empty());
        let brief = Brief::new(news.clone(), board, None, cx.settings.look);
        let text = Text { lines: cx.settings.look.apply(lines.collect()), brief, news };
        let scene = match self.outage {
            Some(outage) => cx.paused_scene(outage),
            None => Scene { news: cx.latest_scene().news.clone(), ..self.scene(cx.settings) },
        };
        self.clock = match self.clock {
            clock if !is_due => clock,
            Clock::NeedsReveal => Clock::Revealing(speech),
            _ => Clock::Awaiting(speech),
        };
        Some(Draft { needs_evidence: shows_board, ..Draft::new(text, scene) })
    }

    fn delivered(&mut self, speech: Receipt, scene: &mut Scene, cx: &mut Context) {
        if self.clock == Clock::Revealing(speech) {
            self.series.edit().reveal();
        }
        if let Clock::Awaiting(awaited) | Clock::Revealing(awaited) = self.clock
            && awaited == speech
        {
            let length = cx.real(if self.series.is_in_play() { STEP_TIME } else { BREAK_TIME });
            self.clock = Clock::Running(Countdown { ends: cx.now + length, length });
        }
        if let Clock::Running(countdown) = self.clock {
            scene.kind = SceneKind::Open(self.series.scene(&self.setup));
            scene.countdown = Some(countdown);
        }
    }
}
