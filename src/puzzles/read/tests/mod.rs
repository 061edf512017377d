mod faults;
mod layouts;
mod outcome;
mod properties;

use crate::game::Alphabet;
use crate::puzzles::error::ReadError;
use crate::puzzles::report::SkipReason;
use crate::puzzles::{Detail, LoadReport, Pack, PackLoader, ReadOptions};

struct Read {
    pack: Pack,
    report: LoadReport,
}

fn try_read(file: impl AsRef<[u8]>, layout: Option<&str>) -> Result<Read, ReadError> {
    read_with(file, &ReadOptions { layout: layout.map(|it| it.parse().unwrap()), encoding: None })
}

fn read_with(file: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Read, ReadError> {
    let (alphabet, mut report) = (Alphabet::default(), LoadReport::new("list", Detail::All));
    let mut loader = PackLoader::new(&alphabet);
    loader.read(file.as_ref().into(), options, &mut report)?;
    Ok(Read { pack: loader.builder.finish(), report })
}

fn read(file: impl AsRef<[u8]>) -> Read {
    try_read(file, None).unwrap()
}

impl Read {
    /// Each as `Category/PUZZLE`.
    fn puzzles(&self) -> Vec<String> {
        let puzzles = self.pack.puzzles();
        puzzles.map(|puzzle| format!("{}/{}", puzzle.category(), puzzle.text())).collect()
    }

    fn skipped(&self) -> Vec<(usize, SkipReason)> {
        self.report.named.iter().map(|skipped| (skipped.line, skipped.reason)).collect()
    }

    fn listing(&self) -> String {
        let mut csv = Vec::new();
        self.pack.write_csv(&mut csv).unwrap();
        String::from_utf8(csv).unwrap()
    }
}
