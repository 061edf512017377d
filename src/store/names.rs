//! How records are named in the database, and found from what somebody types.

use crate::table::RecordKind;

/// What admins call each kind of record.
pub fn kind_word(kind: RecordKind) -> &'static str {
    match kind {
        RecordKind::Claimed => "nick",
        RecordKind::Verified => "account",
    }
}

/// Folds at least as much as any network does, since a search need not know whose names they are.
/// It is stored, so it may not change without a migration.
pub(super) fn search_name(name: &str) -> String {
    let fold = |c| match c {
        '[' => '{',
        ']' => '}',
        '\\' => '|',
        '~' => '^',
        c => c,
    };
    name.to_lowercase().chars().map(fold).collect()
}

/// Takes `ann (nick)` or `ann (account)` apart. A bare name may be of either kind.
pub(super) fn split_kind(typed: &str) -> (&str, Option<RecordKind>) {
    let marked = |kind| {
        let name = typed.strip_suffix(')')?.strip_suffix(kind_word(kind))?.strip_suffix(" (")?;
        Some((name, Some(kind)))
    };
    marked(RecordKind::Claimed).or_else(|| marked(RecordKind::Verified)).unwrap_or((typed, None))
}
