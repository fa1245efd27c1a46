//! What the scene decides, and that cells and SVG both draw it.

use std::sync::Arc;

use strum::VariantArray;

use super::axis::{Axis, Tick};
use super::cells::{self, Axes, YScale};
use super::patches::Weight;
use super::scene::{Annotations, Device, Scene};
use super::svg;
use crate::analysis::{Analysis, Filter, Spec};
use crate::data::Unit;
use crate::plot::{Direction, Plot, Scale, Size, View, ViewOptions};
use crate::present::{Charset, Colours, Ink, Line, Look, Style, names};
use crate::stats::Span;
use crate::testing::{points, sample};

const SIZE: Size = Size { width: 60, height: 18 };
const OUTLIER: usize = 61_234;

fn one_outlier_among_many() -> Arc<Analysis> {
    let y = |i: u32| if i as usize == OUTLIER { 400.0 } else { f64::from(i * 7919 % 1000) / 100.0 };
    Arc::new(Analysis::new(points((0..100_000).map(|i| (f64::from(i), y(i)))), Spec::new(0, 1)).unwrap())
}

fn painted(plot: &Plot) -> Vec<String> {
    let axes = Axes::new(&plot.figure, SIZE, YScale::Shown);
    cells::paint(&plot.figure, &Annotations::default(), &axes, &names::axes(plot), Style::PLAIN)
        .iter()
        .map(Line::text)
        .collect()
}

#[derive(Clone, Copy)]
struct Character {
    glyph: char,
    look: Look,
}

/// The lines of a plot on a terminal that has many colours.
fn in_colour(plot: &Plot, size: Size) -> Vec<Vec<Character>> {
    let style = Style { colours: Colours::Many, ..Style::PLAIN };
    let axes = Axes::new(&plot.figure, size, YScale::Shown);
    let characters = |line: &Line| {
        let runs = line.runs.iter();
        runs.flat_map(|run| run.text.chars().map(|glyph| Character { glyph, look: run.ink.look(style.colours) }))
            .collect()
    };
    cells::paint(&plot.figure, &Annotations::default(), &axes, &names::axes(plot), style)
        .iter()
        .map(characters)
        .collect()
}

fn scene(plot: &Plot) -> Scene {
    Scene::new(&plot.figure, &Annotations::default(), Device { symbols: SIZE, text: SIZE, charset: Charset::Unicode })
}

#[test]
fn ticks_are_round_and_stand_at_their_true_places() {
    let ticks = |low: f64, high: f64, unit: Unit| {
        Axis::new(Span::between(low, high), Scale::even(unit), 60.0, |label| label.len() as f64 + 9.0).ticks
    };
    let tick = |share: f64, label: &str| Tick { share, label: label.into() };
    assert_eq!(ticks(0.0, 50.0, Unit::Number)[..2], [tick(0.0, "0"), tick(0.2, "10")]);
    assert_eq!(ticks(1.8e9, 1.8e9 + 5.0, Unit::Number)[1].label, "1800000002");
    assert_eq!(ticks(0.0, 3e-200, Unit::Number)[1].label, "1e-200");
    let months: Vec<String> = ticks(19_700.0, 19_800.0, Unit::Date).into_iter().map(|tick| tick.label).collect();
    assert_eq!(months, ["2024-01", "2024-02", "2024-03"]);
}

#[test]
fn one_outlier_among_many_is_drawn_in_every_view_and_can_be_reached() {
    let of_a_line = one_outlier_among_many();
    // Only where y is about x does a row stand out among the differences.
    let y = |row: usize| row as f64 + if row == OUTLIER { 2000.0 } else { (row * row % 89) as f64 };
    let agreeing = points((0..of_a_line.model.n).map(|row| (row as f64, y(row))));
    let of_two_methods = Arc::new(Analysis::new(agreeing, Spec::new(0, 1)).unwrap());
    for &view in View::VARIANTS {
        let analysis = if view == View::Difference { &of_two_methods } else { &of_a_line };
        let plot = cells::plot(analysis.clone(), ViewOptions::new(view), SIZE, Charset::Unicode);
        let cell = Axes::new(&plot.figure, SIZE, YScale::Shown)
            .cell(plot.locate(OUTLIER).unwrap().shares_of(plot.figure.frame));
        let line = &painted(&plot)[cell.row];
        let glyphs = if view == View::Histogram { "▁" } else { "▀■▄" };
        assert!(line.chars().skip(cell.column - 1).take(3).any(|near| glyphs.contains(near)), "{view:?}: {line:?}");
        let direction = if view == View::Histogram { Direction::Right } else { Direction::Up };
        let last = std::iter::successors(Some(0), |&row| plot.next(row, direction)).take(200).last();
        assert_eq!(last, Some(OUTLIER), "{view:?}");
    }
}

#[test]
fn a_crowd_is_shaded_and_only_the_lone_row_is_bold_on_either_device() {
    let analysis = one_outlier_among_many();
    let scene = scene(&Plot::new(analysis.clone(), ViewOptions::new(View::Fit), |_| SIZE));
    let count = |weight: Weight| scene.patches.iter().filter(|patch| patch.weight == weight).count();
    assert!(count(Weight::Bold) == 1 && count(Weight::Shaded) > 50);
    assert_eq!(
        svg::standalone(&analysis, ViewOptions::new(View::Fit), &Default::default(), SIZE).matches("<circle").count(),
        1
    );
}

#[test]
fn a_left_out_row_beyond_the_frame_is_marked_on_either_device() {
    let y = |i: u32| if i == 4000 { 1e6 } else { f64::from(i * i % 89) };
    let table = points((0..6000).map(|i| (f64::from(i), y(i))));
    let filter = Filter::parse("y < 1000", table.schema()).unwrap();
    let analysis =
        Arc::new(Analysis::new(table, Spec::new(0, 1).changed(|spec| spec.rows.filters.push(filter))).unwrap());
    let options = ViewOptions::new(View::Fit);
    assert_eq!(
        painted(&cells::plot(analysis.clone(), options, SIZE, Charset::Unicode)).concat().matches('↑').count(),
        1
    );
    assert_eq!(svg::standalone(&analysis, options, &Default::default(), SIZE).matches("m-3-3l6 6").count(), 1);
}

#[test]
fn a_label_covers_no_row_and_no_other_label() {
    for &view in View::VARIANTS {
        let scene = scene(&Plot::new(Arc::new(sample("mtcars", |_| ())), ViewOptions::new(view), |_| SIZE));
        assert_eq!(scene.labels.is_empty(), view == View::Histogram, "{view:?}");
        let mut taken: Vec<usize> = scene.patches.iter().map(|patch| patch.cell.index(SIZE)).collect();
        for label in &scene.labels {
            for cell in (label.start.index(SIZE)..).take(label.text.chars().count()) {
                assert!(!taken.contains(&cell), "{view:?}: {label:?}");
                taken.push(cell);
            }
        }
    }
}

#[test]
fn a_point_in_an_svg_is_where_its_value_is() {
    let analysis = Arc::new(Analysis::new(points([(0.0, 0.0), (1.0, 30.0), (4.0, 40.0)]), Spec::new(0, 1)).unwrap());
    let picture =
        svg::standalone(&analysis, ViewOptions::new(View::Fit), &Default::default(), Size { width: 100, height: 30 });
    let values = |name: &str| -> Vec<f64> {
        let after_name = picture.split(&format!(" {name}=\"")).map(str::to_owned).collect::<Vec<_>>();
        after_name[1..].iter().map(|rest| rest.split('"').next().unwrap().parse().unwrap()).collect()
    };
    for (name, share) in [("cx", 0.25), ("cy", 0.75)] {
        let [first, second, third] = values(name)[..] else { panic!("not three circles in {picture}") };
        assert!(((second - first) / (third - first) - share).abs() < 1e-3, "{name}");
    }
    assert!(values("cy")[0] > values("cy")[2], "up is up");
}

/// The heights, in quarters of a row from the top, of the squares in each column of a residual plot of 80×24.
fn squares(analysis: Analysis) -> (Vec<usize>, Plot, Axes) {
    let size = Size { width: 38, height: 8 };
    let plot = cells::plot(Arc::new(analysis), ViewOptions::new(View::Residuals), size, Charset::Unicode);
    let axes = Axes::new(&plot.figure, size, YScale::Shown);
    let lines = cells::paint(&plot.figure, &Annotations::default(), &axes, &names::axes(&plot), Style::PLAIN);
    let mut squares = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        for (column, glyph) in line.text().chars().enumerate() {
            squares.extend("▀■▄".chars().position(|square| square == glyph).map(|level| (column, 4 * row + level + 1)));
        }
    }
    squares.sort_unstable();
    (squares.into_iter().map(|(_, height)| height).collect(), plot, axes)
}

#[test]
fn points_have_twenty_heights_in_a_small_pane_and_keep_their_side_of_each_line() {
    let mut heights = std::collections::BTreeSet::new();
    for shift in 0..40 {
        let y =
            |i: u32| f64::from((i * 7 + shift) % 23).powi(2) * if (i + shift).is_multiple_of(2) { 1.0 } else { -1.0 };
        let table = points((0..16).map(|i| (f64::from(i), y(i) * if i == shift % 16 { 2.5 } else { 1.0 })));
        let (squares, plot, axes) = squares(Analysis::new(table, Spec::new(0, 1)).unwrap());
        assert_eq!(squares.len(), 16);
        for (row, &quarters) in squares.iter().enumerate() {
            let drawn = plot.figure.frame.y.at(1.0 - quarters as f64 / (4 * axes.area.height) as f64);
            let residual = plot.locate(row).unwrap().y;
            // A line is itself drawn up to an eighth of a row from its place, and a point may sit on it.
            let on_the_line = 0.26 * 2.0 * plot.figure.frame.y.radius() / axes.area.height as f64;
            for line in [-2.0, 0.0, 2.0] {
                assert!(
                    (drawn - line) * (residual - line) >= 0.0 || (drawn - line).abs() <= on_the_line,
                    "{residual} at {drawn}"
                );
            }
        }
        heights.extend(squares);
    }
    assert!(heights.len() >= 20, "{heights:?}");
}

#[test]
fn lines_take_no_dot_and_no_shade_from_a_crowd() {
    for rows in [600, 50_000] {
        let table = points(
            (0..rows).map(|i| (f64::from(i), f64::from(i * 7919 % 1000) + f64::from(i % 977 * (i % 977) % 977))),
        );
        let analysis = Arc::new(Analysis::new(table, Spec::new(0, 1)).unwrap());
        let mut plot = cells::plot(analysis, ViewOptions::new(View::Fit), SIZE, Charset::Unicode);
        plot.figure.marks.clear();
        let crossed = in_colour(&plot, SIZE);
        plot.figure.curves.clear();
        let dots = |glyph: char| u32::from(glyph).checked_sub(0x2800).filter(|&dots| dots < 0x100);
        for (alone, crossed) in in_colour(&plot, SIZE).concat().into_iter().zip(crossed.concat()) {
            match dots(alone.glyph) {
                Some(own) => assert_eq!(dots(crossed.glyph).map(|all| all & own), Some(own)),
                None if alone.glyph == '█' => assert_eq!(crossed.look.back, alone.look.back),
                None => assert!(alone.glyph == ' ' || crossed.glyph != ' '),
            }
        }
    }
}

#[test]
fn without_colour_the_reference_lines_leave_a_crowd_as_it_is() {
    let mut plot = cells::plot(tight_cloud(), ViewOptions::new(View::Residuals), SIZE, Charset::Unicode);
    plot.figure.marks.clear();
    let crossed = painted(&plot).concat();
    plot.figure.curves.clear();
    for (alone, crossed) in painted(&plot).concat().chars().zip(crossed.chars()).filter(|&(alone, _)| alone != ' ') {
        assert_eq!(crossed, alone);
    }
}

/// A rising line with bell-shaped scatter, whose thickness is about a third of its rise.
fn tight_cloud() -> Arc<Analysis> {
    let scatter = |i: u32| f64::from(i % 101 + i % 103 + i % 107 + i % 109);
    let table = points((0..200_000).map(|i| (f64::from(i), f64::from(i) / 250.0 + scatter(i))));
    Arc::new(Analysis::new(table, Spec::new(0, 1)).unwrap())
}

#[test]
fn a_tight_cloud_is_an_even_ribbon_whose_edge_rises_in_small_steps() {
    let size = Size { width: 38, height: 10 };
    let mut plot = cells::plot(tight_cloud(), ViewOptions::new(View::Fit), size, Charset::Unicode);
    plot.figure.marks.clear();
    let characters = in_colour(&plot, size).concat();
    let papers: std::collections::BTreeSet<u8> = characters.iter().filter_map(|cell| cell.look.back).collect();
    assert_eq!(papers.len(), 1, "it has no patches");
    for block in "▂▄▆▀".chars() {
        assert!(characters.iter().filter(|cell| cell.glyph == block).count() >= 3, "{block}");
    }
}

#[test]
fn in_ascii_the_fit_shows_in_every_column_of_a_dense_cloud() {
    let style = Style { charset: Charset::Ascii, ..Style::PLAIN };
    let mut plot = cells::plot(tight_cloud(), ViewOptions::new(View::Fit), SIZE, style.charset);
    plot.figure.marks.clear();
    let axes = Axes::new(&plot.figure, SIZE, YScale::Shown);
    let lines = cells::paint(&plot.figure, &Annotations::default(), &axes, &names::axes(&plot), style);
    let stars: usize = lines.iter().map(|line| line.text().matches('*').count()).sum();
    assert!(stars >= axes.area.width - 6, "{stars}");
}

#[test]
fn a_lone_row_among_many_keeps_its_true_place() {
    let plot = Plot::new(one_outlier_among_many(), ViewOptions::new(View::Fit), |_| SIZE);
    let truth = crate::plot::Point { x: OUTLIER as f64, y: 400.0 }.shares_of(plot.figure.frame);
    let lone = scene(&plot).symbols.into_iter().find(|symbol| symbol.weight == Weight::Bold).unwrap();
    assert!((lone.at.x - truth.x).hypot(lone.at.y - truth.y) < 2e-4);
}

fn iris_by_species() -> Arc<Analysis> {
    Arc::new(sample("iris", |spec| spec.model.group = Some(4)))
}

#[test]
fn the_rows_of_a_q_q_plot_are_bold_however_many_they_are() {
    for analysis in [iris_by_species(), one_outlier_among_many()] {
        let scene = scene(&Plot::new(analysis, ViewOptions::new(View::Qq), |_| SIZE));
        assert!(scene.symbols.len() > 40 && !scene.is_crowded());
    }
}

#[test]
fn only_the_pooled_line_is_orange_where_a_group_is_lit() {
    let options = ViewOptions { lit_group: Some(1), ..ViewOptions::new(View::Fit) };
    let picture = svg::standalone(&iris_by_species(), options, &Default::default(), SIZE);
    assert!(picture.contains("95% mean"));
    assert_eq!(picture.matches("#e0561b").count(), 2, "the line and its key");
}

#[test]
fn a_line_leaves_the_marks_of_groups_their_colours() {
    let style = Style { charset: Charset::Ascii, ..Style::PLAIN };
    let plot = cells::plot(iris_by_species(), ViewOptions::new(View::Fit), SIZE, style.charset);
    let axes = Axes::new(&plot.figure, SIZE, YScale::Shown);
    let lines = cells::paint(&plot.figure, &Annotations::default(), &axes, &names::axes(&plot), style);
    let runs = lines.iter().flat_map(|line| &line.runs);
    let in_the_fits_ink: String = runs.filter(|run| run.ink == Ink::Fit).map(|run| run.text.as_str()).collect();
    assert!(!in_the_fits_ink.is_empty() && in_the_fits_ink.chars().all(|glyph| glyph == '*'), "{in_the_fits_ink}");
}
