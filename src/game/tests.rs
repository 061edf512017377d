//! What holds for every game, and the odds. Each rule's own test is with `table`, where it reads
//! as a game.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::*;

const PHRASES: [&str; 3] = ["THE QUICK BROWN FOX", "CAFÉ NO. 5", "A I O U"];

fn start(format: Format, seed: u64) -> Game {
    let question = Question { text: "Who?".into(), answers: vec![PHRASES[0].into()] };
    let puzzles = format.needs().into_iter().zip(PHRASES.iter().cycle()).map(|(need, &text)| {
        let question = (text == PHRASES[0]).then(|| question.clone());
        (need.pool, Puzzle::new("Thing", text, question).unwrap())
    });
    let deck = Deck(puzzles.collect());
    let setup = Setup { format: format.check().unwrap(), deck, seats: vec![Controller::Human; 3] };
    Game::start(setup, SeededRng::new(seed)).0
}

fn percent(hits: usize, of: usize) -> f64 {
    100.0 * hits as f64 / of as f64
}

#[test]
fn the_final_spin_favours_the_top_value_and_its_neighbours() {
    const SPINS: usize = 60_000;
    let format = Format::built_in("classic");
    let (mut wheel, mut rng) = (Wheel::new(format.wheels["last"].clone()), SeededRng::new(1));
    let mut landings = [0; 24];
    for _ in 0..SPINS {
        wheel.spin_for_cash(
            &mut rng,
            format.final_spin.aimed_percent,
            format.final_spin.aimed_pegs,
        );
        landings[wheel.pointer.position()] += 1;
    }
    for (position, odds) in [(0, 19.9), (1, 14.2), (23, 14.2), (2, 2.7), (22, 2.7)] {
        let measured = percent(landings[position], SPINS);
        assert!((measured - odds).abs() < 0.5, "wedge {position}: {measured}");
    }
    assert_eq!((landings[7], landings[11]), (0, 0));
}

#[test]
fn every_peg_is_equally_likely() {
    let (mut wheel, mut rng) = (Wheel::new(Format::fun_wheel().clone()), SeededRng::new(1));
    let mut landings = [0; 72];
    for _ in 0..36_000 {
        wheel.spin(&mut rng);
        landings[wheel.pointer.0] += 1;
    }
    assert!(landings.iter().all(|count| (420..580).contains(count)), "{landings:?}");
}

#[test]
fn the_mystery_flip_is_even() {
    const FLIPS: usize = 4000;
    let file = "rounds = [{ kind = 'main', wheel = 'w' }]\nwheels.w = ['mystery 300', 300]";
    let format: Format = toml::from_str(file).unwrap();
    let t = format.alphabet.letter('t').unwrap();
    let prizes = (0..FLIPS as u64).filter(|&seed| {
        let mut game = start(format.clone(), seed);
        game.rng().rig(2 * PEGS_PER_WEDGE, 0);
        game.play(Seat(0), Move::Spin).unwrap();
        game.expire();
        game.play(Seat(0), Move::Call(t)).unwrap();
        let events = game.play(Seat(0), Move::Choose(true)).unwrap();
        !events.contains(&Event::Bankrupt(Seat(0)))
    });
    let measured = percent(prizes.count(), FLIPS);
    assert!((measured - 50.0).abs() < 2.0, "{measured}");
}

#[derive(Clone, Debug)]
enum Act {
    /// By the seat that is asked, unless another is given.
    Play(Option<usize>, Move),
    Solve,
    Expire,
    Elapse(u64),
    Withdraw(usize),
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let letter = || prop::sample::select(Alphabet::default().letters.to_vec());
    let play = prop_oneof![
        10 => Just(Move::Spin),
        10 => letter().prop_map(Move::Call),
        3 => prop::option::of(letter()).prop_map(Move::Buy),
        2 => prop::option::of(letter()).prop_map(Move::WildCard),
        3 => any::<bool>().prop_map(Move::Choose),
        2 => prop::collection::vec(letter(), 0..4).prop_map(Move::Pick),
        1 => Just(Move::Solve),
        1 => "\\PC{0,8}".prop_map(Move::Answer),
        1 => "\\PC{0,8}".prop_map(Move::AnswerBeforeCall),
        1 => Just(Move::Pass),
    ];
    let act = prop_oneof![
        800 => (prop::option::weighted(0.1, 0..5_usize), play).prop_map(|(s, p)| Act::Play(s, p)),
        50 => Just(Act::Solve),
        15 => Just(Act::Expire),
        20 => (0..200_u64).prop_map(Act::Elapse),
        1 => (0..5_usize).prop_map(Act::Withdraw),
    ];
    prop::collection::vec(act, 0..600)
}

/// Keeps its own books from the events alone.
#[derive(Default)]
struct Accountant {
    banks: [u64; 3],
    at_stake: [u64; 3],
    last_solver: Seat,
}

impl Accountant {
    fn note(&mut self, event: &Event) {
        match *event {
            Event::Called { seat, call: Call::Hit { paid, .. }, .. }
            | Event::MysteryDeclined { seat, cash: paid }
            | Event::MysteryFlipped { seat, prize: Some(paid) }
            | Event::TokenWon { seat, prize: Some(Prize { value: paid, .. }), .. } => {
                self.at_stake[seat.0] += paid.0;
            }
            Event::Bought { seat, .. } => self.at_stake[seat.0] -= 250,
            Event::Bankrupt(seat) => self.at_stake[seat.0] = 0,
            Event::Solved { seat, banked, .. } => {
                assert!(banked.0 >= self.at_stake[seat.0]);
                self.banks[seat.0] += banked.0;
                self.last_solver = seat;
                self.at_stake = [0; 3];
            }
            Event::EnvelopeWon(ref prize) => self.banks[self.last_solver.0] += prize.value.0,
            Event::Unsolved { .. } => self.at_stake = [0; 3],
            Event::QuestionRight { seat, prize } => self.banks[seat.0] += prize.0,
            _ => {}
        }
    }
}

fn answer(game: &Game) -> String {
    game.puzzles_shown().last().unwrap().1.text().to_owned()
}

fn perform(game: &mut Game, act: Act) -> Vec<Event> {
    let asked = game.prompt().and_then(|prompt| prompt.seat).unwrap_or_default();
    let (seat, play) = match act {
        Act::Play(seat, play) => (seat.map_or(asked, Seat), play),
        Act::Solve => (asked, Move::Answer(answer(game))),
        Act::Expire => return game.expire(),
        Act::Elapse(seconds) => return game.elapse(Duration::from_secs(seconds)),
        Act::Withdraw(seat) => return game.withdraw(Seat(seat)),
    };
    let (before, legal) = (game.clone(), game.view().may(seat, play.kind()));
    let played = game.play(seat, play);
    assert!(legal || played.is_err(), "a move that is not listed as legal was made");
    played.unwrap_or_else(|_| {
        assert_eq!(*game, before, "a refusal changed the game");
        Vec::new()
    })
}

/// Outside a toss-up, a letter shows only once it is called. In one, a cell shows at each expiry.
fn assert_nothing_leaks(game: &Game, cells_filled: usize) {
    let view = game.view();
    let Some(prompt) = &view.prompt else { return };
    if matches!(prompt.ask, Ask::Intermission | Ask::Question { .. }) {
        return;
    }
    let shown =
        view.board.cells.iter().filter_map(|cell| view.format.alphabet.letter(cell.character()?));
    let uncalled = shown.filter(|letter| !view.called.contains(letter)).count();
    assert_eq!(uncalled, cells_filled, "{view:?}");
    let secret = answer(game)
        .chars()
        .filter_map(|c| view.format.alphabet.letter(c))
        .filter(|letter| !view.called.contains(letter))
        .count();
    let hidden = view.board.cells.iter().filter(|&&cell| cell == Cell::Hidden).count();
    assert_eq!(hidden, secret - cells_filled, "{view:?}");
    // Cells print one at a time, so this finds only a field that holds the text itself.
    let answer = answer(game);
    assert!(!format!("{:?}", View { format: Arc::default(), ..view }).contains(&answer));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn money_adds_up_nothing_leaks_and_the_game_ends(
        format in prop::sample::select(vec!["classic", "classic", "quick"]),
        seed: u64,
        acts in acts(),
    ) {
        let mut game = start(Format::built_in(format), seed);
        let (mut books, mut cells_filled) = (Accountant::default(), 0);
        for act in acts {
            let ask = game.prompt().map(|prompt| prompt.ask);
            let act = if matches!(ask, Some(Ask::Spinning | Ask::Intermission)) { Act::Expire } else { act };
            cells_filled += usize::from(ask == Some(Ask::Buzz) && matches!(act, Act::Expire));
            for event in perform(&mut game, act) {
                books.note(&event);
                if let Event::PuzzleBegan { .. } = event {
                    cells_filled = 0;
                }
            }
            assert_nothing_leaks(&game, cells_filled);
            for SeatView { seat, contestant, .. } in game.view().seats {
                let booked = if contestant.out { (0, 0) } else { (books.banks[seat.0], books.at_stake[seat.0]) };
                prop_assert_eq!((contestant.bank.0, contestant.at_stake().0), booked);
            }
        }
        for _ in 0..200 {
            game.expire();
        }
        prop_assert!(game.outcome().is_some());
    }
}
