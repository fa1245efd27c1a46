#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| linefit::properties::number_readers_agree(text));
