use std::collections::HashSet;

use proptest::prelude::*;

use crate::game::{Alphabet, Format, Need, Pool, Puzzle, SeededRng};
use crate::puzzles::pack::PackBuilder;
use crate::puzzles::{DealFilter, Fingerprint, Pack, Seen, Source};

/// From each puzzle's text and `use`.
fn pack(puzzles: impl IntoIterator<Item = (String, &'static str)>) -> Pack {
    let mut builder = PackBuilder::default();
    for (text, uses) in puzzles {
        builder.add(Puzzle::new("", &text, None).unwrap(), uses.parse().unwrap()).unwrap();
    }
    builder.finish()
}

fn numbered(text: &str, uses: &'static str, count: usize) -> Vec<(String, &'static str)> {
    (0..count).map(|nth| (format!("{text} {nth}"), uses)).collect()
}

struct Channel {
    needs: Vec<Need>,
    seen: Seen,
    rng: SeededRng,
    showings: u64,
}

impl Channel {
    fn new(format: &str) -> Self {
        let needs = Format::built_in(format).needs();
        Self { needs, seen: Seen::new(), rng: SeededRng::new(7), showings: 0 }
    }

    /// The puzzles of a game that needs no tiebreak.
    fn play(&mut self, pack: &Pack) -> Vec<(Pool, Puzzle)> {
        let mut deck =
            pack.deal(&Alphabet::default(), &self.needs, &self.seen, &mut self.rng).unwrap().0;
        deck.truncate(self.needs.iter().filter(|need| !need.optional).count());
        for (_, puzzle) in &deck {
            self.showings += 1;
            self.seen.insert(Fingerprint::of(puzzle), self.showings);
        }
        deck
    }

    fn texts(&mut self, pack: &Pack, games: usize) -> Vec<String> {
        (0..games).flat_map(|_| self.play(pack)).map(|(_, it)| it.text().to_owned()).collect()
    }
}

fn distinct(texts: &[String]) -> usize {
    texts.iter().collect::<HashSet<_>>().len()
}

#[test]
fn nothing_comes_again_until_the_rest_has_been_seen() {
    let pack = pack([numbered("A LONG ENOUGH PHRASE", "", 280), numbered("CAT", "", 20)].concat());
    let texts = Channel::new("quick").texts(&pack, 700);
    assert!(texts.windows(300).all(|run| distinct(run) == 300));
}

#[test]
fn an_edited_pack_deals_only_what_is_new_to_the_channel() {
    let mut channel = Channel::new("quick");
    let before = channel.texts(&pack(numbered("DONT PANIC", "", 20)), 15);
    let mut edited = numbered("Don't panic!", "main", 30);
    edited.reverse();
    let after = channel.texts(&pack(edited), 16);
    let number = |text: &String| text.rsplit(' ').next().unwrap().to_owned();
    let numbers: Vec<String> = before.iter().chain(&after).map(number).collect();
    assert_eq!(distinct(&numbers[..30]), 30);
    assert_eq!(numbers[30], numbers[0]);
}

#[test]
fn the_built_in_pack_gives_months_of_varied_games() {
    let (pack, _) = Pack::load(&[Source::BuiltIn]).unwrap();
    let mut channel = Channel::new("classic");
    for _ in 0..150 {
        let deck = channel.play(&pack);
        assert_eq!(deck.iter().map(|(_, it)| it.category()).collect::<HashSet<_>>().len(), 10);
    }
    assert_eq!(channel.seen.len(), 1500);
}

#[test]
fn length_decides_where_nothing_is_marked() {
    let (short, middling, long) =
        ("BOX KITE", "A NINETEEN-LETTER ITEM", "A PHRASE FAR TOO LONG FOR ANY TOSS-UP");
    for uses in ["", "main"] {
        let pack = pack([short, middling, long].map(|text| numbered(text, uses, 20)).concat());
        for (pool, puzzle) in Channel::new("classic").play(&pack) {
            let is = |text| puzzle.text().starts_with(text);
            match pool {
                Pool::TossUp => assert!(is(middling)),
                Pool::Main => assert!(!is(short) || uses == "main"),
                Pool::Bonus => assert!(is(short)),
            }
        }
    }
}

#[test]
fn a_lone_short_puzzle_is_not_the_bonus_of_every_game() {
    let pack = pack(
        [numbered("BOX KITE", "", 1), numbered("A PHRASE FAR TOO LONG FOR IT", "", 400)].concat(),
    );
    assert_eq!(distinct(&Channel::new("classic").texts(&pack, 10)), 100);
}

#[test]
fn overlapping_pools_leave_each_round_its_own() {
    let marks = [("ANY", "tossup main bonus", 1), ("TWO", "tossup main", 3), ("ONE", "main", 6)];
    let pack = pack(marks.map(|(text, uses, count)| numbered(text, uses, count)).concat());
    let deck = Channel::new("classic").play(&pack);
    let texts: Vec<&str> = deck.iter().map(|(_, puzzle)| &puzzle.text()[..3]).collect();
    assert_eq!(texts.join(" "), "TWO TWO ONE ONE ONE TWO ONE ONE ONE ANY");
}

#[test]
fn each_alphabet_gets_the_puzzles_that_it_can_play() {
    let pack = pack([numbered("ДОБРОЕ УТРО", "", 4), numbered("CAFÉ", "", 1)].concat());
    let english = Format::built_in("quick");
    let alphabet =
        Alphabet {
            letters: "БДЕОРТУ".into(), vowels: "ЕОУ".into(), ..Alphabet::default()
        };
    let russian = Format { alphabet, ..english.clone() };
    for (format, text, unplayable) in [(&english, "CAFÉ", 4), (&russian, "ДОБРОЕ", 1)] {
        let deck =
            pack.deal(&format.alphabet, &format.needs(), &Seen::new(), &mut SeededRng::new(1));
        assert!(deck.unwrap().0[0].1.text().starts_with(text));
        assert_eq!(pack.check(format).unwrap().unplayable, unplayable);
    }
    let error = pack.check(&Format::built_in("classic")).unwrap_err().to_string();
    assert!(error.contains("needs 10 puzzles and the pack has 1"), "{error}");
    assert!(error.contains("Д in \"ДОБРОЕ УТРО 0\""), "{error}");
}

#[test]
fn a_filter_keeps_to_its_categories_while_they_last_and_never_deals_what_it_excludes() {
    let (pack, _) = Pack::load(&[Source::BuiltIn]).unwrap();
    let (alphabet, needs) = (Alphabet::default(), Format::built_in("classic").needs());
    let categories = pack.categories(&alphabet);
    let (name, count) = categories.iter().nth(9).unwrap();
    let mut filter = DealFilter { categories: vec![name.to_owned()], ..DealFilter::default() };
    let mut rng = SeededRng::new(1);
    for _ in 0..count / needs.len() + 2 {
        let deck = pack.deal_filtered(&filter, &alphabet, &needs, &Seen::new(), &mut rng).unwrap();
        let wanted = deck.0.iter().filter(|(_, puzzle)| puzzle.category() == name).count();
        assert_eq!(wanted, count.saturating_sub(filter.excluded.len()).min(needs.len()));
        for (_, puzzle) in deck.0 {
            assert!(filter.excluded.insert(Fingerprint::of(&puzzle)));
        }
    }
}

proptest! {
    #[test]
    fn any_pack_with_enough_puzzles_is_dealt_without_a_repeat(
        marks in prop::collection::vec((1..40_usize, prop::sample::select(&["", "main", "bonus", "tossup main"][..])), 0..20),
        seed: u64,
    ) {
        let texts = marks.iter().enumerate().map(|(nth, &(n, uses))| (format!("{}{nth}", "A".repeat(n)), uses));
        let (pack, format) = (pack(texts), Format::built_in("classic"));
        let needs = format.needs();
        let deck = pack.deal(&format.alphabet, &needs, &Seen::new(), &mut SeededRng::new(seed));
        prop_assert_eq!(deck.is_some(), marks.len() >= 10);
        prop_assert_eq!(deck.is_some(), pack.check(&format).is_ok());
        if let Some(deck) = deck {
            let texts: Vec<String> = deck.0.iter().map(|(_, it)| it.text().to_owned()).collect();
            prop_assert_eq!([texts.len(), distinct(&texts)], [marks.len().min(needs.len()); 2]);
            prop_assert!(deck.0.iter().zip(needs).all(|((pool, _), need)| *pool == need.pool));
        }
    }
}
