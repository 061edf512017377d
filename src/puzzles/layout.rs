//! How a file's lines divide into columns, and the option that says so.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Separator {
    Tab,
    Bar,
    Semicolon,
    Comma,
    Colon,
    Equals,
    Dash,
}

impl Separator {
    pub const ALL: [Self; 7] =
        [Self::Tab, Self::Bar, Self::Semicolon, Self::Comma, Self::Colon, Self::Equals, Self::Dash];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Tab => "\t",
            Self::Bar => "|",
            Self::Semicolon => ";",
            Self::Comma => ",",
            Self::Colon => ":",
            Self::Equals => "=",
            Self::Dash => " - ",
        }
    }

    /// Whether a phrase may well hold one.
    pub fn is_punctuation(self) -> bool {
        matches!(self, Self::Semicolon | Self::Comma | Self::Colon | Self::Dash)
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tab => "tabs",
            Self::Bar => "bars",
            Self::Semicolon => "semicolons",
            Self::Comma => "commas",
            Self::Colon => "colons",
            Self::Equals => "equals signs",
            Self::Dash => "dashes",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Category,
    Puzzle,
    Use,
    Question,
    Answers,
    /// Stands in for a missing category, if it is short enough.
    Hint,
    Ignored,
}

impl Column {
    /// The columns of our own CSV, in order.
    pub const OURS: [Self; 5] =
        [Self::Category, Self::Puzzle, Self::Use, Self::Question, Self::Answers];

    pub fn name(self) -> &'static str {
        match self {
            Self::Category => "category",
            Self::Puzzle => "puzzle",
            Self::Use => "use",
            Self::Question => "question",
            Self::Answers => "answers",
            Self::Hint => "hint",
            Self::Ignored => "skip",
        }
    }
}

/// A file's columns, written as its header would be: `puzzle,category`, or `puzzle` alone for one
/// phrase a line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileLayout {
    pub(super) separator: Option<Separator>,
    pub(super) columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error(
        "{0:?} is not a column; use category, puzzle, use, question, answers, hint or skip, as in \"category,puzzle\""
    )]
    UnknownColumn(String),
    #[error("a layout needs a puzzle column, as in \"category,puzzle\"")]
    NoPuzzle,
    #[error("the layout has two {0} columns; call one of them skip")]
    Twice(&'static str),
}

impl FileLayout {
    pub(super) fn ours() -> Self {
        Self { separator: Some(Separator::Comma), columns: Column::OURS.into() }
    }
}

impl FromStr for FileLayout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let text = text.replace("\\t", "\t").to_lowercase();
        let separator = Separator::ALL.into_iter().find(|it| text.contains(it.as_str()));
        let mut columns = Vec::new();
        for name in text.split(separator.map_or(",", Separator::as_str)).map(str::trim) {
            let mut known = Column::OURS.into_iter().chain([Column::Hint, Column::Ignored]);
            match known.find(|column| column.name() == name) {
                None => return Err(LayoutError::UnknownColumn(name.to_owned())),
                Some(column) if column != Column::Ignored && columns.contains(&column) => {
                    return Err(LayoutError::Twice(column.name()));
                }
                Some(column) => columns.push(column),
            }
        }
        let has_puzzle = columns.contains(&Column::Puzzle);
        has_puzzle.then_some(Self { separator, columns }).ok_or(LayoutError::NoPuzzle)
    }
}

impl fmt::Display for FileLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.columns.iter().map(|column| column.name()).collect();
        let separator = self.separator.map_or(",", Separator::as_str);
        f.write_str(&names.join(separator).replace('\t', "\\t"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_reads_as_it_is_written() {
        for text in ["puzzle", "puzzle,category", "skip|category|puzzle|skip", "hint\\tpuzzle"] {
            assert_eq!(text.parse::<FileLayout>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_faulty_layout_is_refused() {
        let error = |text: &str| text.parse::<FileLayout>().unwrap_err();
        assert_eq!(error("puzle"), LayoutError::UnknownColumn("puzle".into()));
        assert_eq!(error("category,skip"), LayoutError::NoPuzzle);
        assert_eq!(error("puzzle;puzzle"), LayoutError::Twice("puzzle"));
    }
}
