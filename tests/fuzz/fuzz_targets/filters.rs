#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| linefit::properties::filters_read_back(text));
