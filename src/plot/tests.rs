//! Where things fall in a figure, by geometry that can be checked by hand.

use std::sync::Arc;

use super::teaching::HandLine;
use super::*;
use crate::analysis::{Analysis, Region, RowSet, Spec, Transform, Weights};
use crate::data::Unit;
use crate::stats::Span;
use crate::testing::{assert_digits, points, sample};

const GRID: Size = Size { width: 100, height: 50 };

fn plot(analysis: Analysis, options: ViewOptions) -> Plot {
    Plot::new(Arc::new(analysis), options, |_| GRID)
}

fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

#[test]
fn a_segment_is_clipped_where_it_crosses_the_frame() {
    let segment = |from: Point, to: Point| Segment { from, to };
    for (case, whole, clipped) in [
        (
            "through two sides",
            segment(point(-1.0, 0.0), point(3.0, 1.0)),
            Some(segment(point(0.0, 0.25), point(1.0, 0.5))),
        ),
        ("along the top", segment(point(-1.0, 1.0), point(1.0, 1.0)), Some(segment(point(0.0, 1.0), point(1.0, 1.0)))),
        ("past a corner", segment(point(0.5, 2.0), point(2.0, 0.75)), None),
        ("level and above", segment(point(0.0, 1.5), point(1.0, 1.5)), None),
        ("to an undefined point", segment(point(0.5, 0.5), point(0.6, f64::NAN)), None),
    ] {
        assert_eq!(whole.clipped(), clipped, "{case}");
    }
}

#[test]
fn ticks_are_round_numbers_or_whole_units_of_the_calendar() {
    for (low, high, unit, wanted) in [
        (-0.3, 4.2, Unit::Number, vec![0.0, 1.0, 2.0, 3.0, 4.0]),
        (0.3, 0.8, Unit::Time, vec![0.375, 0.5, 0.625, 0.75]),
        // The first days of January, February and March 2024.
        (19_700.0, 19_800.0, Unit::Date, vec![19_723.0, 19_754.0, 19_783.0]),
    ] {
        assert_eq!(ticks::ticks(Span::between(low, high), unit, 5).places, wanted, "{unit:?}");
    }
}

#[test]
fn every_used_row_is_counted_once_in_every_view() {
    let table = points((0..5000).map(|i| (f64::from(i), f64::from(i + i * i % 89))));
    let analysis = Arc::new(Analysis::new(table, Spec::new(0, 1).excluding(&RowSet::of([7, 8]))).unwrap());
    for &view in <View as strum::VariantArray>::VARIANTS {
        let figure = Plot::new(analysis.clone(), ViewOptions::new(view), |_| GRID).figure;
        let mut counted: u32 = figure.bars.iter().map(|bar| bar.height as u32).sum();
        if figure.bars.is_empty() {
            figure.cloud.each(figure.frame, |_, rows| counted += rows);
        }
        assert_eq!(counted, 4998, "{view:?}");
    }
}

#[test]
fn the_line_is_drawn_on_the_scale_of_the_points() {
    // y = x², so log y = 2 log x.
    let squares = || {
        let spec = Spec::new(0, 1).changed(|spec| {
            spec.model.x_transform = Transform::Log;
            spec.model.y_transform = Transform::Log;
        });
        Analysis::new(points((1..=9).map(f64::from).map(|x| (x, x * x))), spec).unwrap()
    };
    let line = |plot: &Plot| plot.figure.curves.iter().find(|curve| curve.role == Role::Fit).unwrap().points.clone();
    let in_logs = plot(squares(), ViewOptions::new(View::Fit));
    assert_eq!(in_logs.locate(2), Some(point(3f64.ln(), 9f64.ln())));
    line(&in_logs)[1..].iter().for_each(|at| assert_digits(at.y, 2.0 * at.x, 12));
    let in_own_units = plot(squares(), ViewOptions { original_scale: true, ..ViewOptions::new(View::Fit) });
    assert_eq!(in_own_units.locate(2), Some(point(3.0, 9.0)));
    line(&in_own_units).iter().for_each(|at| assert_digits(at.y, at.x * at.x, 12));
}

#[test]
fn a_left_out_row_stays_in_the_frame_unless_it_is_far_off() {
    for (y, is_in_frame) in [(25.0, true), (500.0, false)] {
        let table = points((1..=9).map(|x| (f64::from(x), if x == 5 { y } else { f64::from(x + x % 2) })));
        let plot = plot(
            Analysis::new(table, Spec::new(0, 1).excluding(&RowSet::of([4]))).unwrap(),
            ViewOptions::new(View::Fit),
        );
        assert_eq!(plot.figure.frame.contains(5.0, y), is_in_frame, "y = {y}");
    }
}

#[test]
fn the_arrows_reach_every_point_and_a_box_holds_the_rows_inside_it() {
    let cars = plot(sample("cars", |_| ()), ViewOptions::new(View::Fit));
    let visited: Vec<usize> = std::iter::successors(Some(0), |&row| cars.next(row, Direction::Right)).collect();
    assert_eq!(visited, (0..50).collect::<Vec<_>>(), "the cars are sorted by speed, with ties");
    let fast_and_far = Region { x: Span::between(23.5, 30.0), y: Span::between(90.0, 200.0) };
    assert_eq!(cars.rows_in(fast_and_far).to_string(), "47-49");
}

#[test]
fn a_line_drawn_by_hand_never_beats_least_squares() {
    let pizza = sample("pizza", |spec| spec.model.weights = Weights::InverseX);
    let mut line = HandLine::level(&pizza.model);
    for to in [point(16.0, 250.0), point(41.0, 730.0), point(28.0, 489.0)] {
        line.pull(to);
        let rows = pizza.sample().used.iter().map(|row| pizza.sample().observation(row));
        let by_rows: f64 = rows.map(|row| (row.y - line.at(row.x)).powi(2) / row.x).sum();
        assert_digits(line.sse(&pizza).unwrap(), by_rows, 12);
        assert!((line.at(to.x) - to.y).abs() < 1e-9 && line.sse(&pizza) > pizza.model.anova().unwrap().sse, "{to:?}");
    }
}

#[test]
fn log_axes_move_the_rows_and_the_line_together_and_count_what_they_leave_off() {
    // y = 10 x, with a blank and a reading below it.
    let table = points([-1.0, 0.0, 0.1, 1.0, 10.0, 100.0].map(|x| (x, 10.0 * x)));
    let analysis = Arc::new(Analysis::new(table, Spec::new(0, 1)).unwrap());
    let in_logs = |view| {
        Plot::new(analysis.clone(), ViewOptions { log_x: true, log_y: true, ..ViewOptions::new(view) }, |_| GRID)
    };
    let fit = in_logs(View::Fit);
    assert_eq!((fit.left_off, fit.locate(1), fit.locate(4)), (2, None, Some(point(1.0, 2.0))));
    let line = &fit.figure.curves.iter().find(|curve| curve.role == Role::Fit).unwrap().points;
    assert!(line[0].x < -1.0 && line.iter().all(|at| (at.y - at.x - 1.0).abs() < 1e-9), "{line:?}");
    let low_standards = Region { x: Span::between(-1.5, 0.5), y: Span::between(-9.0, 9.0) };
    assert_eq!(fit.rows_in(low_standards).to_string(), "3-4");
    assert_eq!((in_logs(View::Residuals).left_off, in_logs(View::Qq).left_off), (2, 0));
}

#[test]
fn a_band_that_falls_below_zero_runs_off_the_foot_of_a_log_axis() {
    // In R, the lower limit for the mean of dist is −12.3 at a speed of 4, which is row 1.
    let cars = plot(sample("cars", |_| ()), ViewOptions { log_y: true, ..ViewOptions::new(View::Fit) });
    let lower = cars.figure.curves.iter().find(|curve| curve.role == Role::MeanBand).unwrap();
    assert!(lower.points.iter().all(|at| at.is_finite()) && lower.points[0].y < cars.figure.frame.y.low);
    let residuals = plot(sample("cars", |_| ()), ViewOptions { log_x: true, ..ViewOptions::new(View::Residuals) });
    assert_eq!(residuals.locate(0).unwrap().x, 4f64.log10());
}
