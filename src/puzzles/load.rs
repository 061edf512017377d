//! Loads a pack from the built-in files, other files and folders.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::pack::PackBuilder;
use super::read::{self, ReadError, RowSink};
use super::{Detail, FileLayout, LoadReport, Pack, Source};
use crate::game::Alphabet;

const BUILT_IN: [&str; 3] = [
    include_str!("../../puzzles/main.csv"),
    include_str!("../../puzzles/bonus.csv"),
    include_str!("../../puzzles/questions.csv"),
];

const MAX_FILE_MIB: u64 = 64;
/// In a folder, only these are read. A file that is named outright may be called anything.
const EXTENSIONS: [&str; 5] = ["csv", "tsv", "txt", "json", "jsonl"];
const NOT_LISTS: [&str; 7] =
    ["readme", "license", "licence", "copying", "changelog", "credits", "notes"];

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("cannot read puzzles from {}: {cause}", path.display())]
    File { path: PathBuf, cause: FileError },
    #[error("a file has no usable puzzles; mend it or leave it out\n{0}")]
    EmptyFile(Box<LoadReport>),
    #[error("no usable puzzles in the folder {}; put a .csv, .tsv, .txt or .json list there{passed_over}", path.display())]
    EmptyFolder { path: PathBuf, passed_over: String },
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0}; check the path and its permissions")]
    Io(io::Error),
    #[error("it is larger than {MAX_FILE_MIB} MiB; split it into smaller files")]
    TooBig,
    #[error("{0}")]
    Content(ReadError),
}

impl Pack {
    /// Every usable puzzle of the sources, once each, with an account of each file.
    pub fn load(sources: &[Source]) -> Result<(Self, Vec<LoadReport>), LoadError> {
        Self::inspect(sources, None, Detail::UpTo(5))
    }

    /// Like `load`, but a puzzle that the alphabet cannot play is skipped, and so named by its line.
    pub fn inspect(
        sources: &[Source],
        alphabet: Option<&Alphabet>,
        detail: Detail,
    ) -> Result<(Self, Vec<LoadReport>), LoadError> {
        let mut loader = PackLoader { builder: PackBuilder::default(), alphabet, detail };
        let mut reports = Vec::new();
        for source in sources {
            match source {
                Source::BuiltIn => reports.push(loader.built_in()?),
                Source::Path { path, layout } if path.is_dir() => {
                    reports.extend(loader.folder(path, layout.as_ref())?);
                }
                Source::Path { path, layout } => match loader.file(path, layout.as_ref()) {
                    Ok(report) if report.has_puzzles() => reports.push(report),
                    Ok(report) => return Err(LoadError::EmptyFile(report.into())),
                    Err(cause) => return Err(LoadError::File { path: path.clone(), cause }),
                },
            }
        }
        Ok((loader.builder.finish(), reports))
    }
}

struct PackLoader<'a> {
    builder: PackBuilder,
    alphabet: Option<&'a Alphabet>,
    detail: Detail,
}

impl PackLoader<'_> {
    fn built_in(&mut self) -> Result<LoadReport, LoadError> {
        let mut report = LoadReport::new("builtin", self.detail);
        for file in BUILT_IN {
            self.read(file.as_bytes(), None, &mut report)
                .map_err(|cause| LoadError::File { path: "builtin".into(), cause })?;
        }
        report.facts = vec!["the built-in pack".to_owned()];
        Ok(report)
    }

    /// A file that cannot be read is reported, and does not lose the others.
    fn folder(
        &mut self,
        path: &Path,
        layout: Option<&FileLayout>,
    ) -> Result<Vec<LoadReport>, LoadError> {
        let unlisted =
            |error| LoadError::File { path: path.to_owned(), cause: FileError::Io(error) };
        let mut reports = Vec::new();
        for file in files_under(path).map_err(unlisted)? {
            let read = if looks_like_list(&file) {
                self.file(&file, layout).map_err(|cause| cause.to_string())
            } else {
                Err("its name is not that of a list; to read it, name it outright".to_owned())
            };
            reports.push(read.unwrap_or_else(|why| {
                let mut report = LoadReport::new(&file.to_string_lossy(), self.detail);
                report.facts.push(format!("passed over: {why}"));
                report
            }));
        }
        if reports.iter().any(LoadReport::has_puzzles) {
            return Ok(reports);
        }
        let passed_over = reports.iter().take(10).map(|report| format!("\n{report}")).collect();
        Err(LoadError::EmptyFolder { path: path.to_owned(), passed_over })
    }

    fn file(&mut self, path: &Path, layout: Option<&FileLayout>) -> Result<LoadReport, FileError> {
        let mut report = LoadReport::new(&path.to_string_lossy(), self.detail);
        let bytes = contents(path).map_err(FileError::Io)?.ok_or(FileError::TooBig)?;
        self.read(&bytes, layout, &mut report)?;
        Ok(report)
    }

    fn read(
        &mut self,
        bytes: &[u8],
        layout: Option<&FileLayout>,
        report: &mut LoadReport,
    ) -> Result<(), FileError> {
        let mut sink = RowSink { builder: &mut self.builder, report, alphabet: self.alphabet };
        read::read(bytes, layout, &mut sink).map_err(FileError::Content)
    }
}

/// `None` if the file is too big. A pipe does not tell its size, so the reading is limited too.
fn contents(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let limit = MAX_FILE_MIB << 20;
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= limit))
}

/// In order of name, without hidden files and editors' locks. Links to folders are not followed.
fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(['.', '~']) {
            continue;
        }
        let inside = entry.file_type()?.is_dir().then(|| files_under(&entry.path()).ok());
        files.extend(inside.flatten().unwrap_or_else(|| vec![entry.path()]));
    }
    files.sort();
    Ok(files)
}

fn looks_like_list(path: &Path) -> bool {
    let is_among = |part: Option<&OsStr>, names: &[&str]| {
        part.is_some_and(|part| names.iter().any(|name| part.eq_ignore_ascii_case(name)))
    };
    path.is_file()
        && is_among(path.extension(), &EXTENSIONS)
        && !is_among(path.file_stem(), &NOT_LISTS)
}
