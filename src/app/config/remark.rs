//! What an operator should know about a config that works.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Remark {
    Note(String),
    Warning(String),
}
