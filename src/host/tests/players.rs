//! People who know every answer, since each puzzle here follows from its category.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::game::{Ask, Format, Letter, MoveKind, Seat, View};
use crate::host::TableConfig;
use crate::puzzles::{Pack, Source};
use crate::table::{Identity, Person, Record, RecordKind, Scene, Settings};

pub const NAMES: [&str; 6] = ["ann", "bob", "cat", "dan", "eve", "fay"];
pub const ANIMALS: &str = "APE BAT BEE COD COW EEL ELK EMU FOX GNU HEN JAY OWL PIG RAM RAT YAK \
                           BEAR CRAB DEER FROG GOAT HARE LION MOLE MOTH NEWT SEAL TOAD WOLF";
/// Two people who win one toss-up each must break the tie.
const TIED: &str =
    r#"rounds = [{ kind = "tossup", prize = 500 }, { kind = "tossup", prize = 500 }]"#;
/// The rarest prompts come soon.
const LUCKY: &str = r#"
    rounds = [{ kind = "main", wheel = "lucky" }]
    rules.wild_card_after_miss = true
    wheels.lucky = [
        "wild_card 500", "free_spin 500", "mystery 500", 500, "wild_card 500", "free_spin 500",
        "mystery 500", 600, "wild_card 500", "free_spin 500", 900, 700,
        "wild_card 500", "free_spin 500", 300, 800, "wild_card 500", "free_spin 500",
        400, 500, "wild_card 500", "free_spin 500", 600, 700,
    ]"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// Solves as soon as the rules allow.
    Brisk,
    /// Spins and buys for as long as they do, and sometimes misses.
    Lingering,
}

pub fn person(name: &str) -> Person {
    let kind = if name == "ann" { RecordKind::Verified } else { RecordKind::Claimed };
    let record = Some(Record { kind, key: name.into(), name: name.into() });
    Person {
        identity: Identity(name.into()),
        name: name.into(),
        record,
        relayed: false,
        traces: vec![name.into()],
    }
}

/// The frozen games hold these puzzles, so the wording never changes.
pub fn answer(category: &str) -> String {
    format!("THE QUICK {category} JUMPS BY A LAZY DOG")
}

pub fn config() -> TableConfig {
    static CONFIG: LazyLock<TableConfig> = LazyLock::new(|| {
        let format = |text| toml::from_str::<Format>(text).unwrap().check().unwrap();
        let mut settings = Settings::new("tied", format(TIED));
        let built_in = Format::BUILT_IN.map(|(name, text)| (name.into(), format(text)));
        settings.formats.extend(built_in);
        settings.formats.insert("lucky".into(), format(LUCKY));
        settings.offers_daily = false;
        settings.spin_time = Duration::from_secs(1);

        let row = |animal| format!("{animal},{},,Is it quick?,yes\n", answer(animal));
        let rows: String = ANIMALS.split(' ').map(row).collect();
        let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
        std::fs::write(&file, format!("category,puzzle,use,question,answers\n{rows}")).unwrap();
        let (pack, _) = Pack::load(&[Source::from(file.path().to_owned())]).unwrap();
        TableConfig { settings: Arc::new(settings), pack: Arc::new(pack), practice: None }
    });
    CONFIG.clone()
}

/// The first person in a seat, unless a computer has it.
pub fn speaker(scene: &Scene, seat: Seat) -> Option<&'static str> {
    let words = || scene.seats[seat.0].split(|c: char| !c.is_alphabetic());
    NAMES.into_iter().find(|&name| words().any(|word| word == name))
}

/// Who types what, if any person should. `step` varies the choices.
pub fn next_line(scene: &Scene, manner: Manner, step: usize) -> Option<(&'static str, String)> {
    let view = scene.view.as_ref()?;
    let prompt = view.prompt.as_ref()?;
    let buzzers = view.seats.iter().filter(|seat| seat.legal.contains(&MoveKind::Solve));
    let poorest = buzzers.min_by_key(|seat| seat.contestant.bank).map(|seat| seat.seat);
    let seat = prompt.seat.or(poorest)?;

    let answer = answer(&view.board.category.to_uppercase());
    let mut letters: Vec<Letter> = view.uncalled().collect();
    let misses = manner == Manner::Lingering && step.is_multiple_of(7);
    letters.sort_by_key(|letter| answer.contains(letter.as_char()) == misses);
    let pick = |vowels: bool, count: usize| -> String {
        let fitting = letters.iter().filter(|&&l| view.format.alphabet.is_vowel(l) == vowels);
        fitting.take(count).map(|letter| letter.as_char()).collect()
    };
    let may = |kind| view.may(seat, kind);
    let text = match prompt.ask {
        Ask::Spinning | Ask::Intermission => return None,
        Ask::Turn if manner == Manner::Brisk && may(MoveKind::Solve) => "!solve".into(),
        Ask::Turn if may(MoveKind::Buy) && step.is_multiple_of(5) => "!buy".into(),
        Ask::Turn if may(MoveKind::Spin) => "!spin".into(),
        Ask::Turn | Ask::Buzz => "!solve".into(),
        Ask::Consonant(_) | Ask::FreePlayLetter | Ask::FinalSpinLetter => pick(false, 1),
        Ask::Vowel => pick(true, 1),
        Ask::BonusLetters { consonants, vowels } => pick(false, consonants) + &pick(true, vowels),
        Ask::Answer | Ask::BonusAnswer => answer,
        Ask::UseFreeSpin | Ask::UseWildCard(_) | Ask::FlipMystery { .. } | Ask::Question { .. } => {
            "yes".into()
        }
    };
    Some((speaker(scene, seat)?, text))
}

/// The kind of round and of prompt, such as `round-vowel`.
pub fn phase(view: &View) -> String {
    let variant = |debug: String| debug.split(['(', ' ']).next().unwrap().to_lowercase();
    let ask = view.prompt.as_ref().map_or("over".into(), |prompt| format!("{:?}", prompt.ask));
    format!("{}-{}", variant(format!("{:?}", view.heading)), variant(ask))
}
