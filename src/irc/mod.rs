//! The IRC front end.
