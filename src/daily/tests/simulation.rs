//! A year of the built-in puzzles, which shows what the rules reward.

use crate::cpu::{Level, Lexicon, decide};
use crate::game::{
    Alphabet, Ask, Daily, DailyRules, Money, Move, MoveKind, Need, Pool, Seat, SeededRng,
};
use crate::puzzles::{Fingerprint, Pack, Seen, Source};

const DAYS: u64 = 365;

fn year() -> Vec<Daily> {
    let (pack, alphabet, mut seen) =
        (Pack::load(&[Source::BuiltIn]).unwrap().0, Alphabet::default(), Seen::new());
    let (mut rng, need) = (SeededRng::new(1), Need { pool: Pool::Main, optional: false });
    let day = |day| {
        let (_, puzzle) = pack.deal(&alphabet, &[need], &seen, &mut rng).unwrap().0.remove(0);
        seen.insert(Fingerprint::of(&puzzle), day);
        Daily::start(DailyRules::new(alphabet.clone()), puzzle, rng.fork())
    };
    (0..DAYS).map(day).collect()
}

fn solve(mut daily: Daily) -> Money {
    _ = daily.play(Move::Answer(daily.puzzle().text().to_owned()));
    daily.score().unwrap()
}

/// Vowels would only cost, so they are left hidden.
fn call_every_consonant(mut daily: Daily) -> Money {
    let (alphabet, text) = (daily.rules().alphabet.clone(), daily.puzzle().text().to_owned());
    for letter in text.chars().filter_map(|c| alphabet.letter(c)) {
        while !alphabet.is_vowel(letter) && daily.play(Move::Call(letter)).is_ok() {}
    }
    solve(daily)
}

/// The score, and how many lines it typed. A spin and its consonant are one.
///
/// Its seated habits would have it call letters for their cash. So while it has a life to spare, it
/// looks for the answer as it does in a bonus round.
fn computer(mut daily: Daily, level: Level, rng: &mut SeededRng) -> (u64, usize) {
    let mut choose = |view: &_| decide(view, Seat::FIRST, level, &Lexicon::default(), rng);
    let mut lines = 0;
    while !daily.is_over() {
        let mut view = daily.view();
        let mut looking = view.clone();
        looking.prompt.as_mut().unwrap().ask = Ask::BonusAnswer;
        let answer = if daily.lives().left > 1 { choose(&looking) } else { None };
        let mut play = answer.or_else(|| choose(&view)).map(|it| it.play);
        if play == Some(Move::Spin) {
            view.prompt.as_mut().unwrap().ask = Ask::Consonant(None);
            view.seats[0].legal = vec![MoveKind::Call];
            play = choose(&view).map(|it| it.play);
        }
        match play {
            Some(play) => _ = daily.play(play).unwrap(),
            None => daily.resign().unwrap(),
        }
        lines += 1;
    }
    (daily.score().unwrap_or_default().0, lines)
}

#[test]
fn whoever_knows_the_answer_does_best_to_solve_at_once() {
    let is_better = |day: &Daily| solve(day.clone()) > call_every_consonant(day.clone());
    let days = year().into_iter().filter(is_better).count() as u64;
    println!("solving at once is better on {days} days of {DAYS}");
    assert!(days * 100 >= DAYS * 95, "{days}");
}

#[test]
fn better_computers_score_more_and_a_try_is_short() {
    let (year, mut rng) = (year(), SeededRng::new(2));
    let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard].map(|level| {
        let tries = year.iter().map(|day| computer(day.clone(), level, &mut rng));
        let (scores, mut lines): (Vec<_>, Vec<_>) = tries.unzip();
        lines.sort();
        let (mean, median) = (scores.iter().sum::<u64>() / DAYS, lines[lines.len() / 2]);
        let solved = scores.iter().filter(|&&score| score > 0).count();
        println!(
            "{level}: solves {solved}, scores {mean} on average, in a median of {median} lines"
        );
        (mean, median)
    });
    assert!(easy.0 < normal.0 && normal.0 < hard.0, "{easy:?} {normal:?} {hard:?}");
    assert!(normal.1 <= 9, "{normal:?}");
}
