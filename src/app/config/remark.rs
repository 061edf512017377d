//! What an operator should know about a config that works.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Note(String),
    Warning(String),
}

/// Each remark once, however many channels it concerns.
#[derive(Default)]
pub struct Remarks(Vec<Remark>);

impl Remarks {
    pub fn add(&mut self, remark: Remark) {
        if !self.0.contains(&remark) {
            self.0.push(remark);
        }
    }

    pub fn into_vec(self) -> Vec<Remark> {
        self.0
    }
}
