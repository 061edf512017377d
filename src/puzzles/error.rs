//! Why puzzles could not be loaded.

use std::io;
use std::path::PathBuf;

use super::layout::FileLayout;
use super::report::{LoadReport, Understood};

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
    #[error("it is in UTF-32; save it as UTF-8")]
    Utf32,
    #[error(
        "its header has no column called puzzle; rename one, or name the columns with --layout"
    )]
    NoPuzzleColumn,
    #[error("it is not valid JSON: more text follows its end, at line {0}; mend it there")]
    Json(usize),
    /// The file was read, and the result does not look like puzzles.
    #[error("{problem}.{}\n{}", understood_as(examples), problem.remedy())]
    Implausible { problem: Box<Implausibility>, examples: Vec<Understood> },
}

fn understood_as(examples: &[Understood]) -> String {
    let lines: String = examples.iter().map(|example| format!("\n  {example}")).collect();
    if lines.is_empty() { lines } else { format!(" It was understood as:{lines}") }
}

/// Why what was read does not look like puzzles.
#[derive(Debug, thiserror::Error)]
pub enum Implausibility {
    #[error("many of its letters are garbled")]
    Garbled,
    #[error("its layout is ambiguous: nothing shows which column holds the puzzles")]
    Ambiguous(FileLayout, FileLayout),
    #[error("most of its lines cannot be puzzles")]
    MostlySkipped,
    #[error("{0} is inside most of its puzzles")]
    Symbol(char),
    #[error("its puzzles are the names of categories")]
    Categories,
    #[error("many of its puzzles are questions, as in a trivia file")]
    Questions,
    #[error("its lines come in groups of {0}, as records do")]
    Rhythm(usize),
    #[error("a few of its lines keep repeating, as categories do")]
    Repeats,
}

impl Implausibility {
    /// The option that settles how the file is read.
    fn remedy(&self) -> String {
        let (layout, other) = match self {
            Self::Garbled => {
                return "Save the file as UTF-8, or name its code page, as in --encoding \
                        windows-1250 (in the config: { path = '...', encoding = 'windows-1250' })"
                    .into();
            }
            Self::Ambiguous(one, other) => (one.to_string(), format!(" or --layout '{other}'")),
            Self::Symbol(symbol) => (format!("category{symbol}puzzle"), String::new()),
            Self::Questions => ("question*puzzle".into(), String::new()),
            Self::Rhythm(lines) => {
                (format!("puzzle{}\\ncategory", "\\nskip".repeat(lines - 2)), String::new())
            }
            Self::Repeats => ("puzzle\\ncategory".into(), String::new()),
            Self::MostlySkipped | Self::Categories => ("puzzle,category".into(), String::new()),
        };
        format!(
            "Name the file's layout, as in --layout '{layout}'{other}, or --layout puzzle if each \
             line is one puzzle (in the config: {{ path = '...', layout = '{layout}' }})"
        )
    }
}
