//! What players can type. A theme chooses the words for each.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Declares an enum whose variants are the keys of one table in a theme file.
macro_rules! theme_keys {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $key:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($variant),* }

        impl $name {
            pub(in crate::text) const KEYS: &[(&str, Self)] = &[$(($key, Self::$variant)),*];
        }
    };
}
pub(super) use theme_keys;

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

theme_keys! {
    /// Typed after the prefix.
    Command {
        NewGame = "newgame",
        Join = "join",
        Unjoin = "unjoin",
        Start = "start",
        Next = "next",
        Rematch = "rematch",
        Notify = "notify",
        Open = "open",
        Daily = "daily",
        Share = "share",
        Night = "night",
        Season = "season",
        Submit = "submit",
        Categories = "categories",
        Spin = "spin",
        Buy = "buy",
        Solve = "solve",
        WildCard = "wildcard",
        Pass = "pass",
        Resign = "resign",
        Audience = "audience",
        NoTimer = "notimer",
        Puzzle = "puzzle",
        Letters = "letters",
        Scores = "scores",
        RoundScores = "rscores",
        Wheel = "wheel",
        Stats = "stats",
        Top = "top",
        Last = "last",
        Report = "report",
        Web = "web",
        Link = "link",
        Unlink = "unlink",
        Rules = "rules",
        Help = "help",
        About = "about",
        Stop = "stop",
        Pause = "pause",
        Resume = "resume",
        Skip = "skip",
        Remove = "remove",
        Seat = "seat",
        Review = "review",
        Approve = "approve",
        Reject = "reject",
        Ignore = "ignore",
        Unignore = "unignore",
        Retire = "retire",
        Reload = "reload",
        Status = "status",
    }
}

theme_keys! {
    /// Typed after a command, or in answer to a prompt.
    Word {
        Yes = "yes",
        No = "no",
        Cancel = "cancel",
        Teams = "teams",
        Alone = "alone",
        Easy = "easy",
        Normal = "normal",
        Hard = "hard",
        Total = "total",
        Best = "best",
        Wins = "wins",
        Week = "week",
        Month = "month",
        LastMonth = "lastmonth",
        AllTime = "alltime",
        Here = "here",
        People = "people",
        Open = "open",
        Daily = "daily",
        Yesterday = "yesterday",
        Streak = "streak",
        Classic = "classic",
        Quick = "quick",
        TossUp = "tossup",
        Wedges = "wedges",
        Final = "final",
        Bonus = "bonus",
        Undo = "undo",
        Night = "night",
        Season = "season",
        Now = "now",
        Off = "off",
        Weekly = "weekly",
        Monday = "monday",
        Tuesday = "tuesday",
        Wednesday = "wednesday",
        Thursday = "thursday",
        Friday = "friday",
        Saturday = "saturday",
        Sunday = "sunday",
    }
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
