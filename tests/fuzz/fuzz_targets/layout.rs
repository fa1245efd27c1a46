#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    linefit::properties::chunks_and_scanner_change_nothing(bytes, 3 + bytes.len() as u64 * 7 % 61);
});
