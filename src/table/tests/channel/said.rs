//! Assertions on what a table said.

/// The lines that the bot sent, without their colours.
#[derive(Debug, Default, PartialEq)]
pub struct Said(pub Vec<String>);

impl Said {
    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        assert!(self.has(text), "{text:?} is not in {:#?}", self.0);
        self
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        assert!(!self.has(text), "{text:?} is in {:#?}", self.0);
        self
    }

    #[track_caller]
    pub fn is(&self, lines: &[&str]) {
        assert_eq!(self.0, lines);
    }

    #[track_caller]
    pub fn is_nothing(&self) {
        self.is(&[]);
    }

    pub fn has(&self, text: &str) -> bool {
        self.0.iter().any(|line| line.contains(text))
    }
}
