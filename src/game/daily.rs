//! The daily puzzle.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lives {
    pub left: u8,
    pub total: u8,
}
