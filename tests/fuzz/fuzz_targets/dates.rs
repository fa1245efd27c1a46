#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| linefit::properties::date_readers_agree(text));
