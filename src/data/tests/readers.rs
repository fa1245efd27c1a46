//! The fast ways of reading agree with the general ones, on seeded random input.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::properties;

#[test]
fn the_scanner_and_the_csv_crate_read_any_file_alike() {
    const PLAIN: [&str; 9] = ["1", "-2.5", "30.125", "", "NA", "\"7\"", "한글", "\"a,b;c\"", "\"say \"\"é\"\"\""];
    const ODD: [&str; 10] = ["\"two\nlines\"", "\"cr\r\nlf\"", "\"open", "5\"", " \"x\" ", "#", "x", "\n", "\r", ","];
    properties::chunks_and_scanner_change_nothing("a,y\n1,2\n\u{feff}3,4\n5,9\n".as_bytes(), 5);
    let mut random = Random::seed_from_u64(2);
    for round in 0..400 {
        let separator = *[",", ";", "\t", " "].choose(&mut random).unwrap();
        let end = *["\n", "\r\n"].choose(&mut random).unwrap();
        let mut text = ["x", "y", "note"].join(separator) + end;
        for row in 0..random.random_range(1..40) {
            let note = if round % 2 == 0 && random.random_bool(0.2) {
                ODD.choose(&mut random)
            } else {
                PLAIN.choose(&mut random)
            };
            text +=
                &([&row.to_string(), *PLAIN[..6].choose(&mut random).unwrap(), *note.unwrap()].join(separator) + end);
        }
        properties::chunks_and_scanner_change_nothing(text.as_bytes(), random.random_range(1..150));
    }
}

#[test]
fn numbers_and_dates_are_read_alike_by_the_fast_and_the_general_readers() {
    let mut random = Random::seed_from_u64(3);
    for _ in 0..20_000 {
        let mut text: String =
            (0..random.random_range(1..23)).map(|_| char::from(random.random_range(b'0'..=b'9'))).collect();
        text.insert(
            random.random_range(0..=text.len()),
            *['.', '.', '.', ',', '-', 'e', '0'].choose(&mut random).unwrap(),
        );
        properties::number_readers_agree(&text);
        properties::number_readers_agree(&format!(" {text}e{} ", random.random_range(-30..30)));
        let mut part = |most: u32| random.random_range(0..=most);
        properties::date_readers_agree(&format!(
            "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{}",
            part(2100),
            part(13),
            part(32),
            part(25),
            part(60),
            part(60),
            part(999)
        ));
    }
    // Exactly half way between two doubles.
    for text in ["9007199254740993", "4503599627370497.5", "9007199254740992.99999"] {
        properties::number_readers_agree(text);
    }
}
