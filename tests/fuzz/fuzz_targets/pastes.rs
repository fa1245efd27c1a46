#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| linefit::properties::pastes_can_be_saved(text));
