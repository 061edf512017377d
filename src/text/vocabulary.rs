//! What players can type. A theme chooses the words for each.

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

theme_keys! {
    /// Typed after the prefix.
    Command {
        NewGame = "newgame",
        Join = "join",
        Unjoin = "unjoin",
        Start = "start",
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
        Web = "web",
        Help = "help",
        About = "about",
        Stop = "stop",
        Pause = "pause",
        Resume = "resume",
        Skip = "skip",
        Remove = "remove",
        Reload = "reload",
    }
}

theme_keys! {
    /// Typed after a command, or in answer to a prompt.
    Word {
        Yes = "yes",
        No = "no",
        Teams = "teams",
        Alone = "alone",
        Easy = "easy",
        Normal = "normal",
        Hard = "hard",
        Total = "total",
        Best = "best",
        Wins = "wins",
        Month = "month",
    }
}
