//! The ticks of transformed axes, and the words of a picture.

use std::sync::Arc;

use strum::VariantArray;
use usvg::{Group, Node, Rect};

use super::axis::{Axis, Tick};
use super::{png, svg};
use crate::analysis::{Analysis, Spec, Transform};
use crate::plot::{Scale, Size, View, ViewOptions};
use crate::present::captions::Titles;
use crate::stats::Span;
use crate::testing::{points, sample};

/// Of an axis from one value to another, with room for about eight.
fn ticks(transform: Transform, low: f64, high: f64) -> Vec<Tick> {
    let scale = Scale { transform, data: Span { low, high }, ..Scale::PLAIN };
    Axis::new(Span::between(transform.apply(low), transform.apply(high)), scale, 80.0, |_| 8.0).ticks
}

#[test]
fn a_log_axis_is_ticked_as_r_ticks_it() {
    // axisTicks(log10(c(low, high)), log = TRUE)
    for (low, high, wanted) in [
        (0.8, 12_000.0, "1 10 100 1000 10000"),
        (0.9, 110.0, "1 2 5 10 20 50 100"),
        (0.009, 0.6, "0.01 0.02 0.05 0.1 0.2 0.5"),
        (9.9, 36.0, "10 15 20 25 30 35"),
    ] {
        for transform in [Transform::Log, Transform::Log10] {
            let labels: Vec<String> = ticks(transform, low, high).into_iter().map(|tick| tick.label).collect();
            assert_eq!(labels.join(" "), wanted);
        }
    }
}

#[test]
fn each_tick_of_a_transformed_axis_stands_where_its_value_falls() {
    let spans = [(1.0, 2.0), (0.003, 900.0), (4.0, 25.0), (1e6, 1e6 + 9.0), (1e-90, 1e90), (-80.0, -2.0)];
    for &transform in Transform::VARIANTS {
        for (low, high) in spans.into_iter().filter(|&(low, _)| transform.apply(low).is_finite()) {
            let places = Span::between(transform.apply(low), transform.apply(high));
            let ticks = ticks(transform, low, high);
            assert!(ticks.len() >= 3, "{transform:?} from {low}: {ticks:?}");
            for Tick { share, label } in ticks {
                let wanted = (transform.apply(label.parse().unwrap()) - places.low) / (places.high - places.low);
                assert!((share - wanted).abs() < 1e-6 && share > -1e-6 && share < 1.000_001, "{transform:?}: {label}");
            }
        }
    }
}

#[test]
fn a_log_axis_of_under_a_decade_is_ticked_at_its_low_end_too() {
    assert_eq!(ticks(Transform::Log, 48.0, 360.0)[0].label, "50");
}

/// The ink of each piece of text, as resvg sets it.
fn inked(group: &Group, found: &mut Vec<(String, Rect)>) {
    for node in group.children() {
        match node {
            Node::Group(inner) => inked(inner, found),
            Node::Text(text) => {
                let ink = text.flattened().bounding_box().unwrap().transform(text.abs_transform()).unwrap();
                found.push((text.chunks()[0].text().to_owned(), ink));
            }
            _ => {}
        }
    }
}

#[test]
fn no_words_of_a_picture_are_clipped_or_overlap() {
    let long = "WWW Mean concentration of dissolved organic carbon, in µmol per litre of filtered water ".repeat(2);
    let wordy = Titles { title: Some(long.clone()), x: Some("W".repeat(150)), y: Some(long) };
    let grouped = sample("mtcars", |spec| spec.model.group = Some(2));
    let huge = points((0..9).map(|i| (1.234_567e12 + f64::from(i), -9.87e11 + f64::from(i * i))));
    for analysis in [grouped, Analysis::new(huge, Spec::new(0, 1)).unwrap()].map(Arc::new) {
        for titles in [&Titles::default(), &wordy] {
            for (width, height) in [(20, 8), (45, 14), (100, 30)] {
                for view in [View::Fit, View::Leverage] {
                    let picture = svg::standalone(&analysis, ViewOptions::new(view), titles, Size { width, height });
                    let tree = png::parse(&picture, png::fonts_for(&picture)).unwrap();
                    let mut words = Vec::new();
                    inked(tree.root(), &mut words);
                    // A label lies exactly on its halo.
                    words.dedup();
                    assert!(words.len() >= 5, "{picture}");
                    for (index, (text, ink)) in words.iter().enumerate() {
                        let page = tree.size();
                        let is_inside = ink.left().min(ink.top()) >= 0.0
                            && ink.right() <= page.width()
                            && ink.bottom() <= page.height();
                        let touched = words[..index].iter().find(|(_, other)| other.intersect(ink).is_some());
                        assert!(is_inside && touched.is_none(), "{view:?} {width}x{height}: {text} {touched:?}");
                    }
                }
            }
        }
    }
}
