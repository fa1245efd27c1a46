//! Rounding, wording and drawing.

use super::document::Table;
use super::number::{brief, count, figure, given, p_value, share, together};
use super::text::width;
use super::*;
use crate::analysis::{Analysis, Spec, Transform};
use crate::data::Unit;
use crate::plot::{Direction, Request, View};
use crate::stats::Span;
use crate::testing::{points, sample};

#[test]
fn figures_keep_four_digits_at_any_size() {
    let written = [17.71289, -0.00068229, 9.99996, 403_226.7, 1.2e-7, 6.02e23, 0.0, f64::NAN].map(figure);
    assert_eq!(written, ["17.71", "-0.0006823", "10.00", "403227", "1.200e-07", "6.020e+23", "0", "n/a"]);
    assert_eq!(together(&[(Some(-6.94398), 4), (Some(17.71289), 4), (None, 4)]), ["-6.944", "17.713", "n/a"]);
    assert_eq!([0.8953, 0.00123, 4.126e-9, 0.0].map(p_value), ["0.895", "0.0012", "4.1e-09", "< 1e-300"]);
    assert_eq!([share(Some(0.999_987_6)), brief(2.5e-9, 4), count(1_234_567)], ["0.999988", "2.5e-09", "1,234,567"]);
    assert_eq!([19_751.0, 19_751.562_5].map(|days| given(days, Unit::Date)), ["2024-01-29", "2024-01-29 13:30"]);
}

#[test]
fn a_narrow_table_moves_figures_down_and_never_cuts_them() {
    let table = Table::new(["", "a", "b"], [["a rather long name".into(), "-1234567.8".into(), "1.5e-09".into()]]);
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
        sentences::meaning(&sample(name, |spec| (spec.x_transform, spec.y_transform) = (x, y)))
    };
    assert_eq!(
        meaning("pizza", Transform::None, Transform::None),
        "One more advertisement goes with 17.71 more sales."
    );
    assert_eq!(meaning("mammals", Transform::Log, Transform::Log), "1% more body goes with 0.75% more brain.");
    assert_eq!(meaning("mammals", Transform::Log10, Transform::Log), "1% more body goes with 0.75% more brain.");
    // R gives the slope -0.27178 for log(mpg) ~ wt, and 1 - exp(-0.27178) is 0.238.
    assert_eq!(meaning("mtcars", Transform::None, Transform::Log), "One more wt goes with 23.8% less mpg.");
    assert!(meaning("iris", Transform::None, Transform::None).ends_with("but that could be chance."));
}

#[test]
fn ticks_are_round_and_stand_at_their_true_places() {
    let labels = |low: f64, high: f64, unit: Unit| {
        Axis::new(Span::between(low, high), unit, 60.0, |label| label.len() as f64 + 9.0).0
    };
    assert_eq!(labels(0.0, 50.0, Unit::Number)[..2], [(0.0, "0".into()), (0.2, "10".into())]);
    assert_eq!(labels(1.8e9, 1.8e9 + 5.0, Unit::Number)[1].1, "1800000002");
    assert_eq!(labels(0.0, 3e-200, Unit::Number)[1].1, "1e-200");
    assert_eq!(
        labels(19_700.0, 19_800.0, Unit::Date).iter().map(|tick| &*tick.1).collect::<Vec<_>>(),
        ["2024-01", "2024-02", "2024-03"]
    );
}

#[test]
fn one_outlier_among_many_is_drawn_in_every_view_and_can_be_reached() {
    let noise = |i: u32| f64::from(i * 7919 % 1000) / 100.0;
    let table = points((0..100_000).map(|i| (f64::from(i), if i == 61_234 { 400.0 } else { noise(i) })));
    let analysis = std::sync::Arc::new(Analysis::new(table, Spec::new(0, 1)).unwrap());
    for view in View::ALL {
        let plot = Axes::plot(analysis.clone(), Request::new(view), (60, 18), Charset::Unicode);
        let axes = Axes::new(&plot.figure, (60, 18), true);
        let (frame, (x, y)) = (plot.figure.frame, plot.locate(61_234).unwrap());
        let (column, row) = axes.cell((frame.x.share(x), frame.y.share(y)));
        let line: Vec<char> =
            paint(&plot.figure, &Extras::default(), &axes, Charset::Unicode)[axes.top + row].text().chars().collect();
        let glyph = if view == View::Histogram { '▁' } else { '●' };
        assert!(line[axes.left + column - 1..].iter().take(3).any(|&near| near == glyph), "{view:?}: {line:?}");
        let direction = if view == View::Histogram { Direction::Right } else { Direction::Up };
        assert_eq!(
            std::iter::successors(Some(0), |&row| plot.next(row, direction)).take(200).last(),
            Some(61_234),
            "{view:?}"
        );
    }
}

#[test]
fn the_arrows_reach_every_point_of_a_small_plot() {
    let plot = Axes::plot(sample("cars", |_| ()).into(), Request::new(View::Fit), (60, 18), Charset::Unicode);
    let visited: Vec<usize> = std::iter::successors(Some(0), |&row| plot.next(row, Direction::Right)).collect();
    assert_eq!(visited, (0..50).collect::<Vec<_>>(), "the cars are sorted by speed, with ties");
}

#[test]
fn a_line_drawn_by_hand_never_beats_least_squares() {
    let pizza = sample("pizza", |spec| spec.weights = crate::analysis::Weights::InverseX);
    let mut line = crate::plot::teaching::HandLine::level(pizza.fit());
    for (x, y) in [(16.0, 250.0), (41.0, 730.0), (28.0, 489.0)] {
        line.pull(x, y);
        let by_rows: f64 = pizza
            .sample()
            .collect(crate::base::memory::Purpose::Column, |x, y| (y - line.at(x)).powi(2) / x)
            .iter()
            .sum();
        crate::testing::assert_digits(line.sse(&pizza).unwrap(), by_rows, 12);
        assert!((line.at(x) - y).abs() < 1e-9 && line.sse(&pizza) > pizza.fit().anova().sse);
    }
}
