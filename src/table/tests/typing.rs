//! Lines as people really type them, and lines as they read.

use proptest::prelude::*;
use proptest::sample::select;

use super::channel::wedge::*;
use super::channel::*;
use crate::game::{Alphabet, Format, Puzzle, Question};

/// A whole game, as each player and their line. It has every kind of prompt that takes a line.
const GAME: &[(&str, &str)] = &[
    ("bob", "!solve"),
    ("bob", "jam"),
    ("ann", "!solve city of light"),
    ("ann", "!spin"),
    ("ann", "t"),
    ("ann", "!spin"),
    ("ann", "z"),
    ("ann", "yes"),
    ("ann", "!spin"),
    ("ann", "c"),
    ("ann", "!buy i"),
    ("ann", "!buy"),
    ("ann", "o"),
    ("ann", "!pass"),
    ("bob", "!solve"),
    ("bob", "city of light"),
    ("bob", "paris"),
    ("bob", "c d m a"),
    ("bob", "city of light"),
];

const CHAT: &[&str] = &[
    "lol",
    "good luck everyone",
    "i think so",
    "brb",
    ":D",
    ":P",
    "xD",
    "o/",
    "\\o/",
    "B)",
    "...",
    "?",
    "thank u",
    "a good one",
    "ok",
    "hm, tricky",
    "! that was close",
    "dan: !spin",
    "dan, t",
    "@dan what a day",
    "spin me right round",
    "wheel of cheese",
    "👍",
    "http://example.org/t",
];

#[derive(Clone, Debug)]
struct Dress {
    quotation: &'static str,
    name: &'static str,
    drops_prefix: bool,
    gap: &'static str,
    punctuation: &'static str,
    quotes: (&'static str, &'static str),
    invisible: &'static str,
    capitals: bool,
    full_width: bool,
}

fn dress() -> impl Strategy<Value = Dress> {
    let parts = (
        select(&["", "", r#"<Wheel "ann: your answer?"> "#, "[replying to Wheel: hm] "][..]),
        select(&["", "", "Wheel: ", "wheel, ", "@Wheel "][..]),
        any::<(bool, bool, bool)>(),
        select(&["", " "][..]),
        select(&["", ".", "!", "?", "..."][..]),
        select(&[("", ""), ("\"", "\""), ("“", "”"), ("'", "'"), ("(", ")")][..]),
        select(&["", "\u{200b}", " \u{34f}", " \u{e0000}", "\u{fe0f}"][..]),
    );
    parts.prop_map(|(quotation, name, flags, gap, punctuation, quotes, invisible)| {
        let (drops_prefix, capitals, full_width) = flags;
        Dress {
            quotation,
            name,
            drops_prefix,
            gap,
            punctuation,
            quotes,
            invisible,
            capitals,
            full_width,
        }
    })
}

impl Dress {
    fn on(&self, line: &str) -> String {
        let Self { quotation, name, gap, punctuation, quotes: (open, close), invisible, .. } = self;
        let quoted =
            |text: &str| if text.len() == 1 { format!("{open}{text}{close}") } else { text.into() };
        let body = match line.strip_prefix('!') {
            None => quoted(line),
            Some(command) => {
                let prefix = if self.drops_prefix && !name.is_empty() { "" } else { "!" };
                let (word, argument) = command.split_once(' ').unwrap_or((command, ""));
                format!("{prefix}{gap}{word}{invisible}{punctuation} {}", quoted(argument))
            }
        };
        let body = format!("{name}{}{punctuation}{invisible}", body.trim());
        let body = if self.capitals { body.to_uppercase() } else { body };
        let wide = |c| match c {
            ' ' if self.full_width => '\u{3000}',
            '!'..='~' if self.full_width => char::from_u32(u32::from(c) + 0xFEE0).unwrap(),
            c => c,
        };
        format!("{quotation}{}", body.chars().map(wide).collect::<String>())
    }
}

/// What the bot says to each line of the game, which `before` may precede and `typed` rewrites.
fn play(mut before: impl FnMut(&mut Channel), typed: impl Fn(usize, &str) -> String) -> Vec<Said> {
    let format = format_of(&[TOSS_UP, ROUND_1, BONUS]);
    let mut channel = Channel::new(format).dealing([question_puzzle()]).started();
    let mut wedges = [FREE_SPIN, CASH_300, CASH_900].into_iter();
    let said = GAME.iter().enumerate().map(|(nth, &(who, line))| {
        channel.wait(3);
        before(&mut channel);
        if line == "!spin" {
            channel.rng().rig(72, wedges.next().unwrap() * 3 - 2);
        }
        channel.says(who, &typed(nth, line))
    });
    let said: Vec<_> = said.collect();
    said.last().unwrap().shows("The envelope holds");
    said
}

proptest! {
    #[test]
    fn however_a_move_is_dressed_the_game_is_the_same(dresses in prop::collection::vec(dress(), GAME.len())) {
        prop_assert_eq!(play(|_| {}, |nth, line| dresses[nth].on(line)), play(|_| {}, |_, line| line.into()));
    }
}

#[test]
fn chat_changes_nothing_and_gets_no_reply() {
    let chat = |channel: &mut Channel| {
        for who in ["ann", "bob", "cat", "dan"] {
            let asked = channel.view().unwrap().prompt.unwrap();
            let is_asked = asked.seat.is_some_and(|seat| PLAYERS[seat.0] == who);
            let takes_any_line = is_asked
                && !matches!(
                    asked.ask,
                    Ask::Turn | Ask::Consonant(_) | Ask::Vowel | Ask::UseFreeSpin
                );
            let is_no_guess =
                |line: &&&str| line.contains("dan") || !line.contains(char::is_alphanumeric);
            for line in CHAT.iter().filter(|line| !takes_any_line || is_no_guess(line)) {
                assert_eq!(channel.says(who, line), Said::default(), "{who}: {line} at {asked:?}");
            }
        }
    };
    use crate::game::Ask;
    assert_eq!(play(chat, |_, line| line.into()), play(|_| {}, |_, line| line.into()));
}

#[test]
fn an_answer_may_look_like_a_command_or_begin_with_a_nick() {
    for (answer, typed) in [
        ("TOP HAT", "Wheel: top hat"),
        ("STOP THAT", "@Wheel stop that"),
        ("BOB, THE BUILDER", "bob, the builder"),
    ] {
        let mut channel = Channel::new(format_of(&[ROUND_1])).dealing([puzzle(answer)]).started();
        channel.says("ann", "!solve");
        channel.says("ann", "Wheel: letters").shows("Consonants");
        channel.says("ann", typed).shows("ann solves it");
    }
}

#[test]
fn the_player_who_is_asked_gets_a_hint_for_each_slip() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.spins("ann", CASH_300);
    for slip in [
        "tt",
        "t please",
        "give me a T",
        "5",
        "ж",
        "spin",
        "buy e",
        "tt",
        "Wheel: hm",
        "peanut butter",
    ] {
        channel.says("ann", slip).is(&["ann, type one consonant, on a line of its own."]);
    }
}

#[test]
fn a_locked_out_player_is_told_so_at_each_try() {
    let mut channel = Channel::playing(&[TOSS_UP]);
    channel.says("ann", "!solve jam");
    for line in ["!solve", "!solve", "!solve peanut butter", "peanut butter"] {
        channel.says("ann", line).shows("you are locked out");
    }
    assert_eq!(channel.view().unwrap().locked_out, [crate::game::Seat(0)]);
}

#[test]
fn a_letter_after_spin_is_called_only_if_the_wheel_asks_for_a_consonant() {
    let spin_time = std::time::Duration::from_secs(2);
    let mut channel = Channel::playing(&[ROUND_1]).with(|s| s.spin_time = spin_time);
    let mut spin = |who, wedge: usize, line| {
        channel.rng().rig(72, wedge * 3 - 2);
        channel.says(who, line).is_nothing();
        channel.wait(2)
    };
    spin("ann", CASH_300, "!spin T").shows(">$300<").shows("Three T's, +$900.");
    spin("ann", BANKRUPT, "!spin p").shows("bob: !spin").lacks("One P");
    spin("bob", CASH_300, "!spin e").shows("bob: a consonant for $300?");
}

#[test]
fn a_player_can_back_out_of_a_bare_buy() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.calls("ann", CASH_300, "t");
    channel.says("ann", "!buy");
    channel.says("ann", "nevermind").shows("nothing is spent. You can !spin or !solve");
    channel.calls("ann", CASH_300, "p").shows("you have $1,200");
    channel.says("ann", "!buy");
    channel.solves("ann").shows("for $1,200");

    let mut quick = Channel::new(Format::built_in("quick")).started();
    quick.calls("ann", 5, "t");
    quick.spins("ann", 5);
    quick.says("ann", "!buy");
    quick.says("ann", "p").shows("One P, +$300");
}

fn solves(alphabet: &Alphabet, text: &str, typed: &str) -> bool {
    let format = Format { alphabet: alphabet.clone(), ..format_of(&[ROUND_1]) };
    let mut channel =
        Channel::new(format).dealing([puzzle(&alphabet.to_uppercase(text))]).started();
    channel.says("ann", &format!("!solve {typed}")).has("solves it")
}

#[test]
fn ligatures_and_a_formats_equivalents_match_but_misspellings_do_not() {
    let english = Alphabet::default();
    let german = toml::from_str("equivalents = { 'ü' = 'ue' }").unwrap();
    assert!(solves(&english, "soeur au grand cœur", "sœur au grand coeur"));
    assert!(solves(&english, "Große grüne Straße", "GROẞE GRÜNE STRAẞE"));
    assert!(!solves(&english, "Große grüne Straße", "grosse gruene strasse"));
    for typed in ["grosse gruene strasse", "große grune straße"] {
        assert!(solves(&german, "Große grüne Straße", typed));
    }
    assert!(!solves(&german, "blue", "blu"));
}

#[test]
fn case_follows_the_formats_alphabet() {
    let turkish: Alphabet = toml::from_str("letters = 'AÇDIİKLNY'\nvowels = 'AIİ'").unwrap();
    assert!(solves(&turkish, "ılık ikindi çayı", "ILIK İKİNDİ ÇAYI"));
    assert!(solves(&turkish, "ILIK İKİNDİ ÇAYI", "ılık ikindi çayı"));
    assert!(!solves(&turkish, "ILIK İKİNDİ ÇAYI", "ilik ikindi çayi"));
    let format = Format { alphabet: turkish, ..format_of(&[ROUND_1]) };
    let mut channel = Channel::new(format).dealing([puzzle("ILIK İKİNDİ ÇAYI")]).started();
    channel.calls("ann", CASH_300, "k");
    channel.says("ann", "!buy i").shows("Three İ's.");
}

#[test]
fn a_bonus_question_forgives_an_article_and_digits() {
    for (answer, typed, is_right) in [
        ("SUN", "the sun", true),
        ("THE MOON", "moon", true),
        ("SIX", "6", true),
        ("7 DWARFS", "the seven dwarfs", true),
        ("SIX", "7", false),
        ("THE MOON", "the", false),
    ] {
        let question = Question { text: "What?".into(), answers: vec![answer.into()] };
        let asking = Puzzle::new("Thing", "TEA", Some(question)).unwrap();
        let mut channel = Channel::new(format_of(&[ROUND_1])).dealing([asking]).started();
        channel.solves("ann");
        assert_eq!(channel.says("ann", typed).has("Right!"), is_right, "{typed}");
    }
}

#[test]
fn commands_forgive_accents_and_nicks_forgive_punctuation() {
    let theme = crate::text::Theme::from_toml("commands.remove = 'échec'").unwrap();
    let mut channel = Channel::playing(&[ROUND_1]).with(|s| s.theme = theme.into());
    channel.says("op", "!echec bob:").shows("bob is removed");
    channel.says("op", "!ÉCHEC: @cat").shows("cat is removed");
}

#[test]
fn only_somebody_who_is_asked_or_has_won_is_highlighted() {
    let mut channel = Channel::playing(&[ROUND_1]);
    let highlighted = |channel: &Channel| PLAYERS.map(|name| channel.wire.concat().contains(name));
    channel.calls("ann", CASH_300, "z").shows("This round: ann $0, bob $0, cat $0.");
    assert_eq!(highlighted(&channel), [false, true, false]);
    channel.says("cat", "!spin").shows("cat, it's bob's turn");
    assert_eq!(highlighted(&channel), [false; 3]);
    channel.solves("bob").shows("Totals: ann $0");
    assert_eq!(highlighted(&channel), [false, true, false]);
}

#[test]
fn a_board_wraps_only_between_words_and_an_answer_keeps_its_own_punctuation() {
    let mut channel =
        Channel::new(format_of(&[ROUND_1, ROUND_1])).dealing([puzzle("WHO, ME?")]).started();
    channel.says("dan", "!puzzle");
    assert_eq!(channel.wire[0].replace('\u{a0}', "~").trim(), "[THING]  _~_~_~, / _~_~?");
    channel.says("op", "!skip").shows("It was WHO, ME? Totals");
}
