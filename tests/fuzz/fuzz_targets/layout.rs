#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // It varies with the length of the input, so that chunks come to end in every kind of place.
    let chunk_size = 3 + bytes.len() as u64 * 7 % 61;
    linefit::properties::chunks_and_scanner_change_nothing(bytes, chunk_size);
});
