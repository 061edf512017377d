//! A channel's coming game nights, as an iCalendar file (RFC 5545).

use jiff::Timestamp;

use super::links;
use crate::host::NightPlan;
use crate::text::Theme;

/// Each week is an event of its own, in UTC, so that no reader need know the zone's rules.
const WEEKS: usize = 13;
const MAX_LINE_BYTES: usize = 74;

pub fn file(plan: &NightPlan, network: &str, theme: &Theme) -> String {
    let stamp = |at: Timestamp| at.strftime("%Y%m%dT%H%M%SZ").to_string();
    let (path, title) =
        (links::channel(network, &plan.table.channel), theme.web_night_in(&*plan.table.channel));
    let mut lines =
        Vec::from(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//wheelbot//EN"].map(String::from));
    for start in plan.starts().take(WEEKS) {
        lines.extend([
            "BEGIN:VEVENT".to_owned(),
            format!("UID:{}/{path}", start.date()),
            format!("DTSTAMP:{}", stamp(Timestamp::now())),
            format!("DTSTART:{}", stamp(start.timestamp())),
            "DURATION:PT30M".to_owned(),
            format!(
                "SUMMARY:{}",
                title.as_str().replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,")
            ),
            "END:VEVENT".to_owned(),
        ]);
    }
    lines.push("END:VCALENDAR".to_owned());
    lines.iter().map(|line| folded(line)).collect()
}

fn folded(line: &str) -> String {
    match line.split_at(line.floor_char_boundary(MAX_LINE_BYTES)) {
        (whole, "") => format!("{whole}\r\n"),
        (start, rest) => format!("{start}\r\n {}", folded(rest)),
    }
}
