//! The built-in pack keeps the promises of its notes.

use std::collections::HashMap;

use crate::game::{Alphabet, BoardView, Cell, Pool, Puzzle};
use crate::puzzles::{Pack, Source};

fn pack() -> Pack {
    Pack::load(&[Source::BuiltIn]).unwrap().0
}

fn marked(pack: &Pack, pools: &[Pool]) -> Vec<Puzzle> {
    let entries = pack.entries.iter().filter(|it| pools.iter().any(|&pool| it.uses.contains(pool)));
    entries.map(|entry| entry.puzzle.clone()).collect()
}

fn percent_rstlne(puzzles: &[Puzzle]) -> usize {
    let letters = || puzzles.iter().flat_map(|it| it.text().chars()).filter(|c| c.is_alphabetic());
    letters().filter(|&c| "RSTLNE".contains(c)).count() * 100 / letters().count()
}

#[test]
fn no_line_is_skipped_or_a_duplicate() {
    let (pack, reports) = Pack::load(&[Source::BuiltIn]).unwrap();
    let clean = format!("builtin: {} puzzles (the built-in pack)", pack.puzzle_count());
    assert_eq!(reports[0].to_string(), clean);
}

#[test]
fn it_is_big_and_varied() {
    let pack = pack();
    let puzzles = marked(&pack, &[Pool::TossUp, Pool::Main]);
    let mut categories = HashMap::<&str, usize>::new();
    for puzzle in &puzzles {
        *categories.entry(puzzle.category()).or_default() += 1;
    }
    assert!(puzzles.len() >= 2000 && categories.len() >= 30 && pack.question_count() >= 100);
    for (category, count) in categories {
        assert!(!category.is_empty() && count * 100 <= puzzles.len() * 12, "{category}: {count}");
    }
}

#[test]
fn bonus_puzzles_are_short_and_poor_in_the_free_letters() {
    let pack = pack();
    let bonus = marked(&pack, &[Pool::Bonus]);
    assert!(bonus.len() >= 300);
    assert!((26..=33).contains(&percent_rstlne(&bonus)), "{}", percent_rstlne(&bonus));
    assert!((41..=47).contains(&percent_rstlne(&marked(&pack, &[Pool::Main]))));
    for puzzle in bonus {
        let letters = puzzle.text().matches(char::is_alphabetic).count();
        assert!((7..=16).contains(&letters), "{}", puzzle.text());
    }
}

#[test]
fn every_puzzle_is_marked_and_fits_four_rows() {
    let pack = pack();
    for entry in &pack.entries {
        let text = entry.puzzle.text();
        let cells = text.chars().map(|c| if c == ' ' { Cell::Gap } else { Cell::Hidden }).collect();
        let board = BoardView { category: String::new(), cells };
        assert!(board.four_rows().is_some() && !entry.uses.is_unmarked(), "{text}");
        assert!(text.chars().all(|c| c.is_ascii_uppercase() || " '-&.,!?:".contains(c)), "{text}");
    }
    assert_eq!(pack.pools(&Alphabet::default()).playable.len(), pack.puzzle_count());
}
