//! Loads a pack from the built-in files, other files and folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::{LoadError, MAX_FILE_MIB, ReadError};
use super::pack::{Pack, PackBuilder};
use super::read::{self, RowSink};
use super::report::{Detail, LoadReport};
use super::source::{BUILT_IN, ReadOptions, Source};
use super::text_file;
use crate::game::Alphabet;

const ENGLISH: [&str; 3] = [
    include_str!("../../puzzles/main.csv"),
    include_str!("../../puzzles/bonus.csv"),
    include_str!("../../puzzles/questions.csv"),
];

/// In a folder, only these are read. A file that is named outright may be called anything.
const EXTENSIONS: [&str; 5] = ["csv", "tsv", "txt", "json", "jsonl"];
const NOT_LISTS: [&str; 7] =
    ["readme", "license", "licence", "copying", "changelog", "credits", "notes"];
/// How many of a folder's files are named when none of them has puzzles.
const MAX_FILES_NAMED: usize = 10;

/// Loads one pack.
pub struct PackLoader<'a> {
    pub(super) builder: PackBuilder,
    /// Decides how puzzles are upper-cased.
    alphabet: &'a Alphabet,
    skips_unplayable: bool,
    detail: Detail,
}

impl Pack {
    /// Loads a pack in the default alphabet.
    #[cfg(test)]
    pub fn load(sources: &[Source]) -> Result<(Self, Vec<LoadReport>), LoadError> {
        PackLoader::new(&Alphabet::default()).load(sources)
    }

    /// The puzzles of one file's contents, if it is not refused.
    #[cfg(any(test, fuzzing))]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let alphabet = Alphabet::default();
        let mut loader = PackLoader::new(&alphabet);
        let mut report = LoadReport::new("", loader.detail);
        loader.read(bytes.into(), &ReadOptions::default(), &mut report).ok()?;
        Some(loader.builder.finish())
    }
}

impl<'a> PackLoader<'a> {
    /// Keeps the puzzles that the alphabet cannot play, since another format's may.
    pub fn new(alphabet: &'a Alphabet) -> Self {
        let builder = PackBuilder::default();
        Self { builder, alphabet, skips_unplayable: false, detail: Detail::UpTo(5) }
    }

    /// Skips the puzzles that the alphabet cannot play, so that the reports name their lines.
    pub fn strict(alphabet: &'a Alphabet, detail: Detail) -> Self {
        Self { skips_unplayable: true, detail, ..Self::new(alphabet) }
    }

    /// Every usable puzzle of the sources, once each, with a report on each file.
    pub fn load(mut self, sources: &[Source]) -> Result<(Pack, Vec<LoadReport>), LoadError> {
        let mut reports = Vec::new();
        for source in sources {
            match source {
                Source::BuiltIn => reports.push(self.built_in(&ENGLISH)?),
                Source::Embedded(text) => reports.push(self.built_in(&[text])?),
                Source::Path { path, options } if path.is_dir() => {
                    reports.extend(self.folder(path, options)?);
                }
                Source::Path { path, options } => match self.file(path, options) {
                    Ok(report) if report.has_puzzles() => reports.push(report),
                    Ok(report) => return Err(LoadError::EmptyFile(report.into())),
                    Err(cause) => return Err(LoadError::File { path: path.clone(), cause }),
                },
            }
        }
        Ok((self.builder.finish(), reports))
    }

    fn built_in(&mut self, files: &[&str]) -> Result<LoadReport, LoadError> {
        let mut report = LoadReport::new(BUILT_IN, self.detail);
        for file in files {
            self.read(file.as_bytes().into(), &ReadOptions::default(), &mut report)
                .map_err(|cause| LoadError::File { path: BUILT_IN.into(), cause })?;
        }
        report.facts = vec!["the built-in pack".to_owned()];
        Ok(report)
    }

    /// A file that cannot be read is reported, and the others are still read.
    fn folder(&mut self, path: &Path, options: &ReadOptions) -> Result<Vec<LoadReport>, LoadError> {
        let unlisted = |error| LoadError::File { path: path.into(), cause: ReadError::Io(error) };
        let mut reports = Vec::new();
        for file in files_under(path).map_err(unlisted)? {
            // Opening a FIFO would block until something writes to it.
            let read = if !file.is_file() {
                Err("it is not an ordinary file".to_owned())
            } else if has_name_of_list(&file) {
                self.file(&file, options).map_err(|cause| cause.to_string())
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
        let passed_over = reports.iter().take(MAX_FILES_NAMED).map(|it| format!("\n{it}"));
        Err(LoadError::EmptyFolder { path: path.to_owned(), passed_over: passed_over.collect() })
    }

    fn file(&mut self, path: &Path, options: &ReadOptions) -> Result<LoadReport, ReadError> {
        let mut report = LoadReport::new(&path.to_string_lossy(), self.detail);
        let bytes = text_file::read(path, MAX_FILE_MIB << 20)?.ok_or(ReadError::TooBig)?;
        let before = self.builder.len();
        self.read(bytes, options, &mut report)?;
        self.builder.mark_own(before);
        Ok(report)
    }

    /// A file that is refused leaves nothing in the pack.
    pub(super) fn read(
        &mut self,
        bytes: Vec<u8>,
        options: &ReadOptions,
        report: &mut LoadReport,
    ) -> Result<(), ReadError> {
        let before = self.builder.len();
        let Self { builder, alphabet, skips_unplayable, .. } = self;
        let (skips_unplayable, sample) = (*skips_unplayable, Vec::new());
        let sink = RowSink { builder, report, alphabet, skips_unplayable, sample };
        read::read(bytes, options, sink).inspect_err(|_| self.builder.truncate(before))
    }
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

fn has_name_of_list(path: &Path) -> bool {
    let is_among = |part: Option<&OsStr>, names: &[&str]| {
        part.is_some_and(|part| names.iter().any(|name| part.eq_ignore_ascii_case(name)))
    };
    is_among(path.extension(), &EXTENSIONS) && !is_among(path.file_stem(), &NOT_LISTS)
}
