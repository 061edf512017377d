#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wheelbot::fuzz::puzzle_file(bytes));
