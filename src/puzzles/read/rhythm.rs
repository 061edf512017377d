//! Notices lines that recur in a rhythm, as in records of several lines.

use std::collections::HashMap;

use super::vocabulary::{is_capitals, is_category, is_question};

const MAX_RECORD_LINES: usize = 5;

/// How often each line comes in all.
pub fn frequencies(lines: &[&str]) -> Vec<usize> {
    let mut counts = HashMap::<&str, usize>::new();
    lines.iter().for_each(|line| *counts.entry(line).or_default() += 1);
    lines.iter().map(|line| counts[line]).collect()
}

/// How many lines make a record, if some trait belongs to one line of each and to few others.
/// A weak trait must be in nearly every record, and in more of them, or chance would bring it about.
pub fn period(lines: &[&str]) -> Option<usize> {
    let mean = lines.iter().map(|line| line.len()).sum::<usize>() / lines.len().max(1);
    let having = |test: &dyn Fn(&str) -> bool| lines.iter().map(|line| test(line)).collect();
    let repeated: Vec<bool> = frequencies(lines).into_iter().map(|count| count > 1).collect();
    let strong = [repeated, having(&is_category), having(&|it| it.ends_with('?'))];
    let weak = [having(&is_capitals), having(&is_question), having(&|it| it.len() > mean)];
    let traits = strong
        .iter()
        .map(|it| (it, 3, 2))
        .chain(weak.iter().zip([3, 5, 6]).map(|(it, min)| (it, min, 8)));
    traits.into_iter().find_map(|(marks, min_records, lacking_one_in)| {
        (2..=MAX_RECORD_LINES).find(|&period| {
            let at = |place| marks.iter().skip(place).step_by(period).filter(|&&it| it).count();
            let (most, records) = ((0..period).map(at).max().unwrap_or(0), lines.len() / period);
            most >= min_records.max(records - records.saturating_sub(1) / lacking_one_in)
                && (0..period).map(at).sum::<usize>() - most <= records / 8
        })
    })
}
