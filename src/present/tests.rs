//! Rounding, wording and drawing.

use super::document::{TextColumn, TextTable};
use super::number::{brief, count, figure, given, p_value, share, together};
use super::text::width;
use super::*;
use crate::analysis::Transform;
use crate::data::Unit;
use crate::testing::sample;

#[test]
fn figures_keep_four_digits_at_any_size() {
    let written = [17.71289, -0.00068229, 9.99996, 403_226.7, 1.2e-7, 6.02e23, 0.0, f64::NAN].map(figure);
    assert_eq!(written, ["17.71", "-0.0006823", "10.00", "403227", "1.200e-07", "6.020e+23", "0", "n/a"]);
    assert_eq!(together([Some(-6.94398), Some(17.71289), None]), ["-6.944", "17.713", "n/a"]);
    assert_eq!([0.8953, 0.00123, 4.126e-9, 0.0].map(p_value), ["0.895", "0.0012", "4.1e-09", "< 1e-300"]);
    assert_eq!([share(Some(0.999_987_6)), brief(2.5e-9, 4), count(1_234_567)], ["0.999988", "2.5e-09", "1,234,567"]);
    assert_eq!([19_751.0, 19_751.562_5].map(|days| given(days, Unit::Date)), ["2024-01-29", "2024-01-29 13:30"]);
}

#[test]
fn a_narrow_table_moves_figures_down_and_never_cuts_them() {
    let figures = [TextColumn::figures("a", ["-1234567.8"]), TextColumn::figures("b", ["1.5e-09"])];
    let table = TextTable::new(TextColumn::names("", ["a rather long name"]), figures);
    for room in 20..60 {
        let lines: Vec<String> = table.lines(room, Charset::Unicode).iter().map(Line::text).collect();
        assert!(
            lines.iter().all(|line| width(line) <= room)
                && ["-1234567.8", "1.5e-09"].iter().all(|figure| lines.concat().contains(figure)),
            "{lines:?}"
        );
    }
}

#[test]
fn text_is_made_safe_and_keeps_within_its_room() {
    assert_eq!(Charset::Unicode.clean("a\x1b[2Jb\u{202e}c\nd"), "a\u{fffd}[2Jb\u{fffd}c d");
    assert_eq!(Charset::Ascii.clean("R² Σxe ŷ 광고"), "R^2 sum xe yhat gwanggo");
    assert_eq!(Charset::Unicode.shorten("광고비 지출", 6), "광고…");
    assert!(Charset::Unicode.wrap(&"가나다".repeat(9), 7).iter().all(|line| width(line) <= 7));
}

#[test]
fn the_sentence_follows_the_transform() {
    let meaning = |name: &str, x: Transform, y: Transform| {
        sentences::meaning(&sample(name, |spec| (spec.model.x_transform, spec.model.y_transform) = (x, y)))
    };
    assert_eq!(
        meaning("pizza", Transform::None, Transform::None),
        "A rise of 1 in advertisement goes with a rise of 17.71 in sales."
    );
    assert_eq!(
        meaning("mammals", Transform::Log, Transform::Log),
        "A rise of 1% in body goes with a rise of 0.75% in brain."
    );
    assert_eq!(
        meaning("mammals", Transform::Log10, Transform::Log),
        "A rise of 1% in body goes with a rise of 0.75% in brain."
    );
    // R gives the slope -0.27178 for log(mpg) ~ wt, and 1 - exp(-0.27178) is 0.238.
    assert_eq!(
        meaning("mtcars", Transform::None, Transform::Log),
        "A rise of 1 in wt goes with a fall of 23.8% in mpg."
    );
    assert!(meaning("iris", Transform::None, Transform::None).ends_with("but that could be chance."));
}
