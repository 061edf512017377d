//! Which names a server takes to be the same.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CaseMapping {
    Ascii,
    /// `[]\~` are the capitals of `{}|^`.
    #[default]
    Rfc1459,
    /// The same without `~`.
    StrictRfc1459,
    Unicode,
}

/// A name in the form in which it is compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Folded(String);

impl Folded {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl CaseMapping {
    pub fn named(name: &str) -> Self {
        match name {
            "ascii" => Self::Ascii,
            "rfc1459" => Self::Rfc1459,
            "strict-rfc1459" | "rfc1459-strict" => Self::StrictRfc1459,
            _ => Self::Unicode,
        }
    }

    pub fn fold(self, name: &str) -> Folded {
        Folded(name.chars().map(|c| self.lower(c)).collect())
    }

    pub fn same(self, a: &str, b: &str) -> bool {
        a.chars().map(|c| self.lower(c)).eq(b.chars().map(|c| self.lower(c)))
    }

    fn lower(self, c: char) -> char {
        match (self, c) {
            (Self::Rfc1459 | Self::StrictRfc1459, '[') => '{',
            (Self::Rfc1459 | Self::StrictRfc1459, ']') => '}',
            (Self::Rfc1459 | Self::StrictRfc1459, '\\') => '|',
            (Self::Rfc1459, '~') => '^',
            (Self::Unicode, _) => c.to_lowercase().next().unwrap_or(c),
            _ => c.to_ascii_lowercase(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mapping_folds_its_own_letters() {
        let fold = |mapping| CaseMapping::named(mapping).fold("A[\\]~É").0;
        assert_eq!(fold("ascii"), "a[\\]~É");
        assert_eq!(fold("rfc1459"), "a{|}^É");
        assert_eq!(fold("strict-rfc1459"), "a{|}~É");
        assert_eq!(fold("rfc8265"), "a[\\]~é");
    }
}
