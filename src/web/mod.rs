//! The read-only web board.
