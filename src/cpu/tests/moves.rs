//! What a computer does about each kind of prompt.

use std::time::Duration;

use super::*;
use crate::game::{Letter, Limit, Peg, Wedge};

fn letter(c: char) -> Letter {
    Format::default().alphabet.letter(c).unwrap()
}

impl Situation {
    /// The wheel has this one wedge among modest ones and a Bankrupt, and has stopped on it.
    fn landed_on(mut self, wedge: Wedge) -> Self {
        let others = [Wedge::Cash(Money(500)); 10].into_iter().chain([Wedge::Bankrupt]);
        let wedges: Vec<_> = [wedge].into_iter().chain(others).collect();
        (self.0.wheel.layout, self.0.wheel.pointer) = (wedges.try_into().unwrap(), Peg(0));
        self
    }

    fn limited_to(mut self, seconds: u64) -> Self {
        self.0.prompt.as_mut().unwrap().limit = Limit::Short(Duration::from_secs(seconds));
        self
    }
}

#[test]
fn it_calls_the_letter_that_the_board_points_to() {
    let asked = Situation::new("_UEEN", "").asked(Ask::Consonant(None), &[MoveKind::Call]);
    assert_eq!(asked.hard(), Some(Move::Call(letter('Q'))));
}

#[test]
fn it_buys_a_vowel_only_when_that_would_tell_it_something() {
    let puzzling = Situation::new("T__ _____ __ T__ _____T", "").with_cash(900);
    assert!(matches!(puzzling.hard(), Some(Move::Buy(Some(_)))));
    let plain_but_for_a_consonant = Situation::new("TH_ _AT", "").with_cash(900);
    assert_eq!(plain_but_for_a_consonant.hard(), Some(Move::Spin));
}

#[test]
fn knowing_the_answer_it_spins_on_only_with_little_to_lose() {
    let early = || Situation::new("U_I___ S____S OF _M__IC_", "");
    assert_eq!(early().with_cash(600).hard(), Some(Move::Spin));
    assert_eq!(early().with_cash(20_000).hard(), answer("UNITED STATES OF AMERICA"));
}

#[test]
fn it_solves_at_once_for_the_jackpot() {
    let mut hit =
        Situation::new("U_I___ S____S OF _M__IC_", "").with_cash(600).landed_on(Wedge::Jackpot);
    hit.0.board.cells[22] = Cell::Fresh('C');
    assert_eq!(hit.hard(), answer("UNITED STATES OF AMERICA"));
}

#[test]
fn the_wild_card_is_kept_for_a_rich_wedge() {
    let on = |value| {
        let legal = [MoveKind::Spin, MoveKind::WildCard];
        Situation::new("T_E _IG_EST", "")
            .asked(Ask::Turn, &legal)
            .landed_on(Wedge::Cash(Money(value)))
    };
    assert_eq!(on(3500).hard(), Some(Move::WildCard(Some(letter('H')))));
    assert_eq!(on(600).hard(), Some(Move::Spin));
}

#[test]
fn the_free_spin_is_kept_for_a_board_worth_having() {
    let offered = |board| Situation::new(board, "").asked(Ask::UseFreeSpin, &[MoveKind::Choose]);
    assert_eq!(offered("_____ _____").hard(), Some(Move::Choose(false)));
    assert_eq!(offered("_R__N _RA_N").hard(), Some(Move::Choose(true)));
}

#[test]
fn the_mystery_wedge_is_flipped_only_with_little_to_lose() {
    let ask = Ask::FlipMystery { cash: Money(1000), prize: Money(10_000) };
    let holding =
        |cash| Situation::new("T__", "").asked(ask.clone(), &[MoveKind::Choose]).with_cash(cash);
    assert_eq!(holding(500).hard(), Some(Move::Choose(true)));
    assert_eq!(holding(9000).hard(), Some(Move::Choose(false)));
}

#[test]
fn bonus_letters_come_in_one_line() {
    let ask = Ask::BonusLetters { consonants: 4, vowels: 1 };
    let asked = Situation::new("__L_EST_NE", "R").asked(ask, &[MoveKind::Pick]);
    for (level, seed) in LEVELS.into_iter().cycle().zip(0..30) {
        let Move::Pick(mut picks) = asked.decision(level, seed).unwrap().play else { panic!() };
        let vowels = picks.iter().filter(|&&pick| asked.0.format.alphabet.is_vowel(pick)).count();
        picks.retain(|pick| !asked.0.called.contains(pick));
        picks.sort();
        picks.dedup();
        assert_eq!((picks.len(), vowels), (5, 1));
    }
}

#[test]
fn bonus_tries_come_one_after_another_until_time_or_ideas_run_out() {
    let legal = [MoveKind::Answer, MoveKind::Pass];
    let mut finalist = Situation::new("_OUSE", "").asked(Ask::BonusAnswer, &legal).limited_to(20);
    let mut times = Vec::new();
    while let Some(Decision { play, after }) = finalist.decision(Level::Hard, 0) {
        let Move::Answer(guess) = play else { panic!("{play:?}") };
        assert!(!finalist.0.wrong_guesses.contains(&guess));
        finalist = finalist.after_wrong(&guess);
        times.push(after.as_secs());
    }
    assert!(times.len() >= 2 && times.is_sorted_by(|a, b| a < b), "{times:?}");
    assert!(times.iter().all(|&time| time < 20));
}

#[test]
fn people_get_most_of_each_toss_up_step_to_themselves() {
    let toss_up =
        Situation::new("BIRTHDA_ CAKE", "").asked(Ask::Buzz, &[MoveKind::Answer]).limited_to(5);
    for seed in 0..20 {
        let after = toss_up.decision(Level::Hard, seed).unwrap().after;
        assert!((3.4..5.0).contains(&after.as_secs_f64()), "{after:?}");
    }
}

#[test]
fn easy_does_not_see_what_hard_does() {
    let toss_up = Situation::new("_IRTH___ C_KE", "").asked(Ask::Buzz, &[MoveKind::Answer]);
    assert_eq!(toss_up.hard(), answer("BIRTHDAY CAKE"));
    assert!((0..20).all(|seed| toss_up.decision(Level::Easy, seed).is_none()));
}
