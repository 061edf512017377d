//! Why puzzles could not be loaded.

use std::io;
use std::path::PathBuf;

use super::report::LoadReport;

pub const MAX_FILE_MIB: u64 = 64;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("cannot read puzzles from {}: {cause}", path.display())]
    File { path: PathBuf, cause: ReadError },
    #[error("a file has no usable puzzles; mend it or leave it out\n{0}")]
    EmptyFile(Box<LoadReport>),
    #[error("no usable puzzles in the folder {}; put a .csv, .tsv, .txt or .json list there{passed_over}", path.display())]
    EmptyFolder { path: PathBuf, passed_over: String },
}

/// Why a whole file is refused.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}; check the path and its permissions")]
    Io(#[from] io::Error),
    #[error("it is larger than {MAX_FILE_MIB} MiB; split it into smaller files")]
    TooBig,
    #[error("it is {0}, not a list in plain text; save it as CSV, JSON or text")]
    NotAList(&'static str),
    #[error(
        "it is not text in {0}. Save it as CSV or text in UTF-8, or name its encoding, as in \
         --encoding windows-1252 (in the config: {{ path = '...', encoding = 'windows-1252' }})"
    )]
    NotText(&'static str),
    #[error("it is not valid JSON: {0}; mend it there")]
    Json(json5::Error),
    #[error("its last record, at line {0}, is short; a line is missing or spare somewhere")]
    ShortRecord(usize),
    /// `form` is a layout with the names left open.
    #[error(
        "{doubt}.{shown}\n\
         If each line is one whole puzzle, add --layout puzzle. Otherwise name the columns in order, \
         as --layout '{form}' (in the config: {{ path = '...', layout = '...' }}).\n\
         Each NAME is puzzle, category, hint, question or skip. Between them goes the file's \
         separator, or \\n if each is a line. If several are puzzle, the first row holds their categories"
    )]
    Unsure { doubt: Doubt, shown: String, form: String },
}

/// Why the reader cannot be sure of a file.
#[derive(Debug, thiserror::Error)]
pub enum Doubt {
    #[error("nothing shows which column holds the puzzles")]
    Columns,
    #[error("its lines come in groups of {0}, and nothing shows which is the puzzle")]
    Rhythm(usize),
    #[error("many of its lines cannot be puzzles")]
    Misfits,
    #[error("{0} is inside most of its puzzles")]
    Symbol(char),
    #[error("its puzzles hold the names of categories")]
    Categories,
    #[error("many of its puzzles are questions, as in a trivia file")]
    Questions,
    #[error("its answers only point to one of several choices")]
    Choices,
    #[error("a few of its lines keep repeating, as categories do")]
    Repeats,
}
