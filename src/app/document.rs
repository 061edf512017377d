//! A TOML file that an operator wrote, and errors that point into it.

use std::path::Path;

#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct FileError {
    file: String,
    problem: String,
}

impl FileError {
    pub fn new(path: &Path, problem: impl ToString) -> Self {
        Self { file: path.display().to_string(), problem: problem.to_string() }
    }
}
