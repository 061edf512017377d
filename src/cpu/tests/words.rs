//! What a computer makes of a board.

use super::*;

/// A try that costs nothing, as in the Final Spin.
fn a_try(board: &str, misses: &str) -> Situation {
    Situation::new(board, misses).asked(Ask::Answer, &[MoveKind::Answer, MoveKind::Pass])
}

#[test]
fn it_reads_through_punctuation_and_accents() {
    for (board, expected) in [
        ("S_EET & SOUR SAU_E", "SWEET & SOUR SAUCE"),
        ("_ON'T _ORR_, _E HA___!", "DON'T WORRY, BE HAPPY!"),
        ("THE _LU__ER’_ WREN_H", "THE PLUMBER’S WRENCH"),
        ("'_ERR_-GO-ROUND'", "'MERRY-GO-ROUND'"),
        ("CAFÉ TA_LE NUM_ER 2", "CAFÉ TABLE NUMBER 2"),
    ] {
        assert_eq!(a_try(board, "").hard(), answer(expected));
    }
}

#[test]
fn a_neighbour_settles_a_word_that_could_be_many() {
    assert_eq!(a_try("VACUUM C__A___", "").hard(), answer("VACUUM CLEANER"));
    assert_eq!(a_try("C__A___", "VUM").hard(), Some(Move::Pass));
}

#[test]
fn a_called_letter_is_not_hidden_but_one_shown_in_a_toss_up_may_be() {
    assert_ne!(a_try("MIS_IS_IP_I", "").hard(), answer("MISSISSIPPI"));
    let mut toss_up = Situation::new("MIS_IS_IP_I", "").asked(Ask::Buzz, &[MoveKind::Answer]);
    toss_up.0.called.clear();
    assert_eq!(toss_up.hard(), answer("MISSISSIPPI"));
}

#[test]
fn a_wrong_answer_is_not_repeated_however_it_was_typed() {
    let board = || a_try("_OUSE", "DLR");
    assert_eq!(board().hard(), answer("HOUSE"));
    assert_eq!(board().after_wrong("house!").hard(), answer("MOUSE"));
}

#[test]
fn an_unknown_word_is_read_once_it_is_all_there() {
    assert_eq!(a_try("ZYXQUOB BIR__DAY", "").hard(), answer("ZYXQUOB BIRTHDAY"));
    assert_eq!(a_try("ZYX_UOB BIRTHDAY", "").hard(), Some(Move::Pass));
}

#[test]
fn a_cornered_player_makes_up_every_spelling_but_an_obscene_one() {
    let mut cornered =
        Situation::new("F_CK", "").asked(Ask::Turn, &[MoveKind::Answer, MoveKind::Pass]);
    for seed in 0..50 {
        if let Move::Answer(guess) = cornered.decision(Level::Hard, seed).unwrap().play {
            cornered = cornered.after_wrong(&guess);
        }
    }
    let vowels: Vec<_> = cornered.0.wrong_guesses.iter().filter_map(|g| g.chars().nth(1)).collect();
    assert!(vowels.len() >= 2 && !vowels.contains(&'U'), "{vowels:?}");
}

#[test]
fn the_list_is_whole_and_holds_nothing_taboo() {
    let english = Lexicon::default();
    let model = english.model();
    let anything = model.letters.set_of('A'..='Z');
    let ids = (1..=16)
        .flat_map(|length| model.fitting(&vec![None; length], anything).collect::<Vec<_>>());
    let words: Vec<_> = ids.map(|id| (model.text(id), model.word(id))).collect();
    assert!(words.len() > 50_000);
    for (text, word) in words {
        assert!(!model.customs.taboo.contains(text), "{text}");
        assert!(word.chance > 0.0 && word.backoff > 0.0, "{text}");
    }
}

#[test]
fn another_language_brings_its_own_words_and_letters() {
    let letters = "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ".into();
    let alphabet = crate::game::Alphabet { letters, ..Default::default() };
    for list in ["# ours\nmañana\nmontaña\npingüino\n", "mañana 90\nmontaña\t7\npingüino,2"] {
        let lexicon = Lexicon::new(list.into(), &[], alphabet.clone());
        for (board, expected) in [("MA_A_A", "MAÑANA"), ("PING_INO", "PINGUINO")] {
            let mut view = a_try(board, "").0;
            let mut format = Format::built_in("classic");
            format.alphabet = alphabet.clone();
            view.format = game(format, &["ANYTHING"], 0).view().format;
            let decision = decide(&view, ME, Level::Hard, &lexicon, &mut SeededRng::new(0));
            assert_eq!(decision.map(|decision| decision.play), answer(expected));
        }
    }
}
