//! SQLite: saved games, results and stats.
