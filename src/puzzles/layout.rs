//! How a file divides into columns, and the `layout` option that says so.

use std::fmt;
use std::str::FromStr;

/// The separator of a file whose records have a line for each column.
pub(super) const LINE_END: &str = "\n";

/// The separators that are recognised without a layout, in order of preference, with their names.
pub(super) const SEPARATORS: [(&str, &str); 14] = [
    ("\t", "tabs"),
    ("|", "bars"),
    (";", "semicolons"),
    (",", "commas"),
    (":", "colons"),
    ("=", "equals signs"),
    (" - ", "dashes"),
    ("*", "asterisks"),
    ("`", "backticks"),
    ("~", "tildes"),
    ("/", "slashes"),
    (" – ", "dashes"),
    (" — ", "dashes"),
    ("  ", "spaces"),
];

/// Whether a phrase may well hold this separator.
pub(super) fn is_punctuation(separator: &str) -> bool {
    matches!(separator, ";" | "," | ":" | "/") || separator.ends_with(' ')
}

pub(super) fn separator_name(separator: &str) -> String {
    let mut names = SEPARATORS.into_iter().chain([(LINE_END, "line ends")]);
    let name = names.find(|&(known, _)| known == separator);
    name.map_or_else(|| format!("{separator:?}"), |(_, name)| name.into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Category,
    Puzzle,
    Use,
    /// What the solver is asked for extra money.
    Question,
    Answers,
    Author,
    /// Stands in for a missing category, if it is short enough.
    Hint,
    /// A trivia question, whose answer is the puzzle. It is a hint that may start with `Category: `.
    Trivia,
    Ignored,
}

impl Column {
    /// The columns of our own CSV, in order.
    pub const OURS: [Self; 6] =
        [Self::Category, Self::Puzzle, Self::Use, Self::Question, Self::Answers, Self::Author];

    pub fn name(self) -> &'static str {
        match self {
            Self::Category => "category",
            Self::Puzzle => "puzzle",
            Self::Use => "use",
            Self::Question | Self::Trivia => "question",
            Self::Answers => "answers",
            Self::Author => "author",
            Self::Hint => "hint",
            Self::Ignored => "skip",
        }
    }
}

/// A file's columns, written as its header would be: `puzzle,category`, `puzzle\ncategory` for
/// records of two lines, or `puzzle` alone for one phrase a line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileLayout {
    pub(super) separator: Option<Box<str>>,
    pub(super) columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error(
        "{0:?} is not a column; use category, puzzle, use, question, answers, hint or skip, with one separator, as in \"category,puzzle\""
    )]
    UnknownColumn(String),
    #[error("a layout needs a puzzle column, as in \"category,puzzle\"")]
    NoPuzzle,
    #[error("the layout has two {0} columns; call one of them skip")]
    Twice(&'static str),
}

impl FileLayout {
    pub(super) fn new(separator: Option<&str>, columns: &[Column]) -> Self {
        Self { separator: separator.map(Into::into), columns: columns.into() }
    }
}

impl FromStr for FileLayout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let text = text.replace("\\t", "\t").replace("\\n", LINE_END).to_lowercase();
        let text = text.trim();
        // Spaces around a separator are ignored, except that a dash needs them: words have dashes.
        let separator =
            text.split(char::is_alphabetic).find(|it| !it.is_empty()).map(|written| match written
                .trim_matches(' ')
            {
                "" => " ",
                "-" => written,
                separator => separator,
            });
        let mut columns = Vec::new();
        for name in text.split(separator.unwrap_or(",")).map(str::trim) {
            let mut known = Column::OURS.into_iter().chain([Column::Hint, Column::Ignored]);
            let wanted = if name == "answer" { "puzzle" } else { name };
            match known.find(|column| column.name() == wanted) {
                None => return Err(LayoutError::UnknownColumn(name.to_owned())),
                Some(column)
                    if !matches!(column, Column::Ignored | Column::Puzzle)
                        && columns.contains(&column) =>
                {
                    return Err(LayoutError::Twice(column.name()));
                }
                Some(column) => columns.push(column),
            }
        }
        if !columns.contains(&Column::Answers) {
            let questions = columns.iter_mut().filter(|column| **column == Column::Question);
            questions.for_each(|column| *column = Column::Trivia);
        }
        let has_puzzle = columns.contains(&Column::Puzzle);
        has_puzzle.then(|| Self::new(separator, &columns)).ok_or(LayoutError::NoPuzzle)
    }
}

impl fmt::Display for FileLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.columns.iter().map(|column| column.name()).collect();
        let joined = names.join(self.separator.as_deref().unwrap_or(","));
        f.write_str(&joined.replace('\t', "\\t").replace(LINE_END, "\\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_reads_as_it_is_written() {
        for text in [
            "puzzle",
            "puzzle,category",
            "skip|category|puzzle|skip",
            "hint\\tpuzzle",
            "puzzle - category",
            "category::puzzle",
            "question*puzzle",
            "puzzle\\nhint\\ncategory",
        ] {
            assert_eq!(text.parse::<FileLayout>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_faulty_layout_is_refused() {
        let error = |text: &str| text.parse::<FileLayout>().unwrap_err();
        assert_eq!(error("puzle"), LayoutError::UnknownColumn("puzle".into()));
        assert_eq!(error("category,skip"), LayoutError::NoPuzzle);
        assert_eq!(error("hint;puzzle;hint"), LayoutError::Twice("hint"));
    }
}
