//! One person's try at the daily puzzle. It has no clock, and answers each move with one line.

use serde::{Deserialize, Serialize};

use super::announcement::Announcement;
use super::context::Context;
use super::history::{self, Cause, StepCount};
use super::lifecycle::Lifecycle;
use super::move_reader::MoveReader;
use super::outbox::Draft;
use super::records::{
    Day, Ending, Entry, GameOutcome, Mode, Participant, Player, PuzzleOutcome, Scoring,
};
use super::tracked::Tracked;
use super::{DailyFinish, DailyOffer, Effect, GameId, Person, Receipt, Scene, SceneKind, Settings};
use crate::game::{Controller, Daily, Event, Game, Lives, Money, Move, Refusal, Seat, View};
use crate::text::{Asking, BoardShape, Line, Narrator, Script, SeatName, Text};

#[derive(Debug)]
pub(super) struct DailyTry {
    daily: Daily,
    /// Edited at each move, so it stands for `daily` too.
    state: Tracked<TryState>,
    /// What the next speech tells, if one is due. If it is lost, `!daily` says how things stand.
    untold: Option<Untold>,
}

/// What is saved beside the game's own progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TryState {
    id: GameId,
    day: Day,
    player: Person,
    lives: Lives,
    /// Where they last asked for it, and so where their result is posted.
    channel: Option<String>,
    /// Days solved in a row before this one.
    streak: u64,
    logged: StepCount,
}

#[derive(Debug)]
enum Untold {
    /// How things stand, after these sentences.
    Recap(Vec<Line>),
    Move(Vec<Event>),
}

impl DailyTry {
    /// `None` if the day has no puzzle.
    pub fn start(player: &Person, offer: &DailyOffer, cx: &mut Context) -> Option<Self> {
        let today = offer.status.puzzle.as_ref()?;
        let format = serde_json::from_str(&today.setup).ok()?;
        let (daily, events) = Daily::start(format, today.puzzle.clone(), today.seed);
        cx.saves.add_shown(today.puzzle.clone());
        let state = Tracked::unsaved(TryState {
            id: offer.id,
            day: today.day,
            player: player.clone(),
            lives: daily.lives(),
            channel: offer.channel.clone(),
            streak: offer.status.streak.current,
            logged: StepCount::default(),
        });
        let yesterday = offer
            .status
            .yesterday
            .as_ref()
            .map(|past| Announcement::from(past).sentences(cx.theme));
        let welcome =
            cx.theme.daily_welcome(today.day.to_string().as_str(), daily.lives().total.into());
        let untold =
            Some(Untold::Recap(yesterday.into_iter().flatten().chain([welcome]).collect()));
        let mut this = Self { daily, state, untold };
        this.save_entry(Entry::Began(vec![(Seat::FIRST, Player::from(player))]), cx);
        this.save_events(&events, &Cause { before: &this.daily.game().view(), answer: None }, cx);
        Some(this)
    }

    /// `None` if the game is not one person's.
    pub fn restore(game: Game, state: TryState) -> Option<Self> {
        let daily = (game.setup().seats == [Controller::Human])
            .then(|| Daily::restore(game, state.lives))?;
        Some(Self { daily, state: Tracked::saved(state), untold: None })
    }

    pub fn game(&self) -> &Game {
        self.daily.game()
    }

    pub fn state(&self) -> &TryState {
        &self.state
    }

    pub fn channel(&self) -> Option<&str> {
        self.state.channel.as_deref()
    }

    pub fn is_over(&self) -> bool {
        self.daily.is_over()
    }

    pub fn reader<'a>(&'a self, view: &'a View, settings: &'a Settings) -> MoveReader<'a> {
        let narrator = self.narrator(settings);
        MoveReader {
            game: self.game(),
            view,
            narrator,
            seat: Seat::FIRST,
            has_partner: false,
            is_prompt_delivered: true,
        }
    }

    pub fn narrator<'a>(&self, settings: &'a Settings) -> Narrator<'a> {
        let seats =
            vec![SeatName { name: self.state.player.name.clone(), controller: Controller::Human }];
        Narrator { theme: &settings.theme, look: settings.look, shape: BoardShape::Line, seats }
    }

    /// Says how things stand. If that was asked in a channel, the result will be posted there.
    pub fn recap(&mut self, channel: Option<String>, cx: &Context) {
        if channel.is_some() && channel != self.state.channel && !self.is_over() {
            self.state.edit().channel = channel;
        }
        let lives = (!self.is_over()).then(|| cx.theme.lives_left(self.daily.lives().left.into()));
        self.untold = Some(Untold::Recap(Vec::from_iter(lives)));
    }

    /// `None` gives up. Several moves before a speech are told together.
    pub fn play(
        &mut self,
        by: &Person,
        play: Option<Move>,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let before = self.game().view();
        let answer = play.as_ref().and_then(Move::answer).map(String::from);
        let mut events = match play {
            Some(play) => self.daily.play(play)?,
            None => self.daily.give_up(),
        };
        let state = self.state.edit();
        (state.lives, state.player.name) = (self.daily.lives(), by.name.clone());
        self.save_events(&events, &Cause { before: &before, answer: answer.as_deref() }, cx);
        if self.is_over() {
            self.save_ending(cx);
        }
        if let Some(Untold::Move(earlier)) = self.untold.take() {
            events.splice(..0, earlier);
        }
        self.untold = Some(Untold::Move(events));
        Ok(())
    }

    fn save_entry(&mut self, entry: Entry, cx: &mut Context) {
        let entry = self.state.edit().logged.number(entry);
        cx.saves.add_history(self.state.id, Mode::Daily(self.state.day), entry);
    }

    fn save_events(&mut self, events: &[Event], cause: &Cause, cx: &mut Context) {
        for mut entry in
            history::entries(events, cause, self.daily.game(), |_| Player::from(&self.state.player))
        {
            if let Entry::Puzzle(result) = &mut entry {
                let solved = |winnings| PuzzleOutcome::Solved {
                    by: Player::from(&self.state.player),
                    winnings,
                };
                result.outcome = self.daily.score().map_or(PuzzleOutcome::Unsolved, solved);
            }
            self.save_entry(entry, cx);
        }
    }

    fn save_ending(&mut self, cx: &mut Context) {
        let (score, player) = (self.daily.score(), Player::from(&self.state.player));
        let participant = Participant {
            seat: Seat::FIRST,
            player,
            winnings: score.unwrap_or(Money::ZERO),
            won: score.is_some(),
        };
        let scoring = Scoring::Daily { lives_left: self.daily.lives().left };
        self.save_entry(
            Entry::Ended(Ending {
                outcome: GameOutcome::Finished,
                players: vec![participant],
                scoring,
            }),
            cx,
        );
    }

    fn finish(&self) -> DailyFinish {
        let score = self.daily.score();
        let streak = if score.is_some() { self.state.streak.saturating_add(1) } else { 0 };
        DailyFinish {
            name: self.state.player.name.clone(),
            score,
            lives_left: self.daily.lives().left,
            streak,
        }
    }

    fn text(&self, untold: &Untold, settings: &Settings) -> Text {
        let (theme, narrator, view) =
            (&settings.theme, self.narrator(settings), self.game().view());
        let mut script = Script::new(&narrator);
        match untold {
            Untold::Recap(sentences) => sentences.iter().for_each(|it| script.say(it.clone())),
            Untold::Move(events) => {
                // Whoever fails is told the answer only where it cannot help a second try.
                let may_know = self.state.player.record.is_none();
                let is_told = |event: &&Event| match event {
                    Event::TurnEnded(_) | Event::Over(_) => false,
                    Event::Unsolved { .. } => may_know,
                    _ => true,
                };
                events.iter().filter(is_told).for_each(|event| script.tell(event));
                if events.iter().any(Daily::costs_a_life) {
                    script.say(theme.lives_left(self.daily.lives().left.into()));
                }
            }
        }
        let prompt = if self.is_over() {
            script.tell_no_board();
            self.finish().sentences(theme).into_iter().for_each(|sentence| script.say(sentence));
            theme.daily_again()
        } else {
            script.tell(&Event::BoardChanged(view.board.clone()));
            narrator.prompt(&view, Asking { only: None, time: None }, true)
        };
        script.finish(Some(prompt)).in_one_line()
    }
}

impl Lifecycle for DailyTry {
    fn take_changed(&mut self) -> bool {
        self.state.take_changed()
    }

    fn scene(&self, settings: &Settings) -> Scene {
        let view = self.game().view();
        Scene {
            kind: SceneKind::Daily(self.daily.lives()),
            seats: vec![self.state.player.name.clone()],
            wheel: view.wheel.clone(),
            prompt: self.narrator(settings).prompt(&view, Asking { only: None, time: None }, true),
            view: Some(view.into()),
            ..Scene::empty(settings)
        }
    }

    fn draft(&mut self, _: Vec<Line>, _: Receipt, cx: &mut Context) -> Option<Draft> {
        let untold = self.untold.take_if(|_| cx.saves.is_saved())?;
        if let (Untold::Move(_), true, Some(channel)) = (&untold, self.is_over(), self.channel()) {
            cx.emit(Effect::PostDaily { channel: channel.to_owned(), finish: self.finish() });
        }
        Some(Draft::new(self.text(&untold, cx.settings), self.scene(cx.settings)))
    }
}
