mod faults;
mod layouts;
mod properties;

use super::{ReadError, RowSink};
use crate::puzzles::pack::PackBuilder;
use crate::puzzles::report::SkipReason;
use crate::puzzles::{Detail, LoadReport, Pack};

struct Read {
    pack: Pack,
    report: LoadReport,
}

fn try_read(file: impl AsRef<[u8]>, layout: Option<&str>) -> Result<Read, ReadError> {
    let (mut builder, mut report) = (PackBuilder::default(), LoadReport::new("list", Detail::All));
    let mut sink = RowSink { builder: &mut builder, report: &mut report, alphabet: None };
    super::read(file.as_ref(), layout.map(|it| it.parse().unwrap()).as_ref(), &mut sink)?;
    Ok(Read { pack: builder.finish(), report })
}

fn read(file: impl AsRef<[u8]>) -> Read {
    try_read(file, None).unwrap()
}

impl Read {
    /// Each as `Category/PUZZLE`.
    fn puzzles(&self) -> Vec<String> {
        let puzzles = self.pack.entries().iter().map(|entry| self.pack.puzzle(entry).unwrap());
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
