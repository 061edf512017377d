//! The categories of a puzzle pack, and finding one by what a person typed.

use unicode_normalization::UnicodeNormalization;

/// A shorter prefix is more likely a typing mistake than a choice.
const MIN_PREFIX_CHARS: usize = 3;

/// Named categories with their numbers of puzzles, largest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Categories(Vec<(Box<str>, usize)>);

impl<'a> FromIterator<(&'a str, usize)> for Categories {
    fn from_iter<I: IntoIterator<Item = (&'a str, usize)>>(counts: I) -> Self {
        let named = counts.into_iter().filter(|&(name, count)| !name.is_empty() && count > 0);
        let mut counts: Vec<(Box<str>, usize)> = named.map(|(it, n)| (it.into(), n)).collect();
        counts.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        Self(counts)
    }
}

impl Categories {
    /// Moves some to the front, and otherwise keeps the order.
    pub fn led_by(mut self, is_first: impl Fn(&str) -> bool) -> Self {
        self.0.sort_by_key(|(name, _)| !is_first(name));
        self
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, usize)> + Clone {
        self.0.iter().map(|(name, count)| (&**name, *count))
    }

    /// The categories that a text names, ignoring case, accents, punctuation and plurals: `things`
    /// is both Thing and Things. Failing that, the one category that starts with it.
    pub fn find(&self, typed: &str) -> Vec<&str> {
        let typed = stem(typed);
        let stems: Vec<_> = self.iter().map(|(name, _)| (name, stem(name))).collect();
        let mut begun = stems.iter().map(|(_, stem)| stem).filter(|it| it.starts_with(&typed));
        let only = begun.next().filter(|&first| begun.all(|other| other == first));
        let wanted = only.filter(|_| typed.chars().count() >= MIN_PREFIX_CHARS).unwrap_or(&typed);
        stems.iter().filter(|(_, stem)| stem == wanted).map(|&(name, _)| name).collect()
    }
}

/// A name in lower case, without accents, punctuation, `and`, or its words' plural endings.
fn stem(name: &str) -> String {
    let name = name.to_lowercase();
    let name: String = name.nfd().filter(|&c| c.is_alphanumeric() || " -&/".contains(c)).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|&word| word != "and");
    words.map(|word| word.trim_end_matches(['s', 'e']).replace('y', "i")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_category_is_found_however_it_is_typed() {
        let names = ["Thing", "Things", "Food & Drink", "Refrán", "City", "Song", "Song Title", ""];
        let categories: Categories = names.into_iter().map(|name| (name, 1)).collect();
        for (typed, expected) in [
            ("THINGS", &["Thing", "Things"][..]),
            ("thi", &["Thing", "Things"]),
            ("food and drinks", &["Food & Drink"]),
            ("food", &["Food & Drink"]),
            ("refranes", &["Refrán"]),
            ("cities", &["City"]),
            ("songs", &["Song"]),
            ("song t", &["Song Title"]),
            ("son", &[]),
            ("f", &[]),
            ("", &[]),
        ] {
            assert_eq!(categories.find(typed), expected, "{typed}");
        }
    }
}
