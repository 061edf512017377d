mod faults;
mod layouts;
mod properties;

use super::{Intake, Unreadable};
use crate::puzzles::pack::Builder;
use crate::puzzles::reading::Reason;
use crate::puzzles::{Detail, Pack, Reading};

struct Read {
    pack: Pack,
    reading: Reading,
}

fn try_read(file: impl AsRef<[u8]>, layout: Option<&str>) -> Result<Read, Unreadable> {
    let (mut builder, mut reading) = (Builder::default(), Reading::new("list", Detail::All));
    let mut intake = Intake { builder: &mut builder, reading: &mut reading, alphabet: None };
    super::read(file.as_ref(), layout.map(|it| it.parse().unwrap()).as_ref(), &mut intake)?;
    Ok(Read { pack: builder.finish(), reading })
}

fn read(file: impl AsRef<[u8]>) -> Read {
    try_read(file, None).unwrap()
}

impl Read {
    /// Each as `Category/PUZZLE`.
    fn puzzles(&self) -> Vec<String> {
        let puzzles = self.pack.entries.iter().map(|entry| self.pack.puzzle(entry).unwrap());
        puzzles.map(|puzzle| format!("{}/{}", puzzle.category(), puzzle.text())).collect()
    }

    fn skipped(&self) -> Vec<(usize, Reason)> {
        self.reading.named.iter().map(|skipped| (skipped.line, skipped.reason)).collect()
    }

    fn listing(&self) -> String {
        let mut csv = Vec::new();
        self.pack.write_csv(&mut csv).unwrap();
        String::from_utf8(csv).unwrap()
    }
}
