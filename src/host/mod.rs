//! The async actor for each table, which carries out its effects.
