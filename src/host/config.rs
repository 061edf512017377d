//! What a table is opened with.

use std::sync::Arc;

use crate::puzzles::Pack;
use crate::table::Settings;

/// What may be played at a table.
#[derive(Clone, Debug)]
pub struct TableConfig {
    pub settings: Arc<Settings>,
    pub pack: Arc<Pack>,
    /// The language's built-in pack, if visitors to the web board may practise.
    pub practice: Option<Arc<Pack>>,
}
