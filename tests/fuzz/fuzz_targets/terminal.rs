#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| linefit::properties::terminal_input_is_read_to_its_end(bytes));
