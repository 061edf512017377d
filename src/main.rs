//! An IRC bot that hosts Wheel of Fortune.

fn main() {}
