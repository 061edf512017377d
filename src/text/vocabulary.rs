//! What players can type. A theme chooses the words for each.

use strum::{IntoStaticStr, VariantArray};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The keys of one table in a theme file, each with the variant that it stands for.
pub(super) fn keys<K: VariantArray + Copy + Into<&'static str>>() -> Vec<(&'static str, K)> {
    K::VARIANTS.iter().map(|&key| (key.into(), key)).collect()
}

/// Words in lower case, and what each stands for. The first for a key is the one that the bot shows.
#[derive(Clone, Debug)]
pub(super) struct Vocabulary<K>(Vec<(String, K)>);

impl<K: Copy + PartialEq> Vocabulary<K> {
    pub const EMPTY: Self = Self(Vec::new());

    /// Case does not matter, and accents only where they tell two words apart.
    pub fn meaning(&self, word: &str) -> Option<K> {
        let word = word.to_lowercase();
        let exact = self.0.iter().find(|(known, _)| *known == word);
        let is_alike = |(known, _): &&(String, K)| {
            !(known.is_ascii() && word.is_ascii()) && unaccented(known).eq(unaccented(&word))
        };
        // One letter is not another: `ñ` must not answer a question as `n`.
        let alike = || self.0.iter().find(is_alike).filter(|_| word.chars().nth(1).is_some());
        exact.or_else(alike).map(|&(_, key)| key)
    }

    pub fn shown(&self, key: K) -> Option<&str> {
        self.0.iter().find(|&&(_, known)| known == key).map(|(word, _)| word.as_str())
    }

    /// Gives a key these words and no others.
    pub fn rename(&mut self, key: K, words: Vec<String>) {
        self.0.retain(|(_, owner)| *owner != key);
        self.0.extend(words.into_iter().map(|word| (word, key)));
    }

    /// A word of this key that another has too, and that other.
    pub fn clash(&self, key: K) -> Option<&(String, K)> {
        let is_own = |word: &str| self.0.iter().any(|(own, owner)| *owner == key && own == word);
        self.0.iter().find(|(word, owner)| *owner != key && is_own(word))
    }
}

fn unaccented(word: &str) -> impl Iterator<Item = char> {
    word.nfkd().filter(|&c| !is_combining_mark(c)).map(|c| if c == 'ı' { 'i' } else { c })
}

/// Typed after the prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Command {
    NewGame,
    Join,
    Unjoin,
    Start,
    Next,
    Rematch,
    Notify,
    Open,
    Daily,
    Share,
    Night,
    Season,
    Submit,
    Categories,
    Spin,
    Buy,
    Solve,
    WildCard,
    Pass,
    Resign,
    Audience,
    NoTimer,
    Puzzle,
    Letters,
    Scores,
    #[strum(serialize = "rscores")]
    RoundScores,
    Wheel,
    Stats,
    Top,
    Last,
    Report,
    Web,
    Link,
    Unlink,
    Rules,
    Help,
    About,
    Stop,
    Pause,
    Resume,
    Skip,
    Remove,
    Seat,
    Review,
    Approve,
    Reject,
    Ignore,
    Unignore,
    Retire,
    Reload,
    Status,
}

/// Typed after a command, or in answer to a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Word {
    Yes,
    No,
    Cancel,
    Teams,
    Alone,
    Easy,
    Normal,
    Hard,
    Total,
    Best,
    Wins,
    Week,
    Month,
    LastMonth,
    AllTime,
    Here,
    People,
    Open,
    Daily,
    Yesterday,
    Streak,
    Classic,
    Quick,
    TossUp,
    Wedges,
    Final,
    Bonus,
    Undo,
    Night,
    Season,
    Now,
    Off,
    Weekly,
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Command {
    pub fn takes_argument(self) -> bool {
        use Command::*;
        matches!(
            self,
            Spin | Buy
                | Solve
                | WildCard
                | Help
                | NewGame
                | Join
                | Start
                | Remove
                | Seat
                | Stats
                | Top
                | Open
                | Daily
                | Link
                | Rules
                | Report
                | Retire
                | Night
                | Categories
                | Submit
                | Approve
                | Reject
                | Ignore
                | Unignore
        )
    }
}
