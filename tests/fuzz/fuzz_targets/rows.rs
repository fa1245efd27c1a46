#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| linefit::properties::row_lists_read_back(text));
