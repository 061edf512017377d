//! Reading, checking and dealing puzzle packs.
