//! Any spec becomes a command line, and that command line the same spec.

use clap::{CommandFactory, Parser};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use strum::VariantArray;

use super::args::Arguments;
use super::commands::Analysed;
use crate::analysis::{
    Analysis, Comparison, Filter, ModelSpec, Questions, Readings, Region, RowSet, RowSpec, Spec, StdErrors, Transform,
    Weights,
};
use crate::data::ReadOptions;
use crate::request::command;
use crate::stats::{Shape, Span};

#[test]
fn the_arguments_are_well_defined() {
    Arguments::command().debug_assert();
}

fn random_spec(random: &mut Random) -> Spec {
    // The columns are a date, three of numbers and one of text.
    let (x, y) = *[(0, 1), (1, 2), (3, 1), (2, 3)].choose(random).unwrap();
    let rows = |random: &mut Random| {
        RowSet::of((0..random.random_range(0..5)).map(|_| random.random_range(0..40)).collect::<Vec<_>>())
    };
    let value =
        |random: &mut Random| *[-2.5, 19_751.0, 19_751.562_5, 2024.0, 1.4, 1.0 / 3.0, 1e-9].choose(random).unwrap();
    let values = |random: &mut Random| (0..random.random_range(0..3)).map(|_| value(random)).collect::<Vec<_>>();
    let shape = Shape { degree: random.random_range(1..4), intercept: random.random() };
    let weights = [Weights::None, Weights::Column(2), Weights::Column(3), Weights::InverseX, Weights::InverseXSquared];
    let filters = [
        (4, Comparison::Unequal, "it's \"b\" & c"),
        (2, Comparison::AtLeast, "-1"),
        (0, Comparison::Less, "2030-01-01"),
        (3, Comparison::Greater, "0"),
    ];
    let model = ModelSpec {
        x,
        y,
        x_transform: if x == 0 { Transform::None } else { *Transform::VARIANTS.choose(random).unwrap() },
        y_transform: *Transform::VARIANTS.choose(random).unwrap(),
        shape,
        weights: *weights[..if x == 0 { 3 } else { 5 }].choose(random).unwrap(),
        std_errors: *StdErrors::VARIANTS.choose(random).unwrap(),
        group: random.random::<bool>().then_some(4),
        ..ModelSpec::new(x, y)
    };
    let rows = RowSpec {
        label: random.random::<bool>().then_some(3),
        dilution: random.random::<bool>().then_some(y),
        missing: ["-999", "none", "no reading"].into_iter().filter(|_| random.random()).collect(),
        exclude: rows(random),
        boxes: values(random)
            .into_iter()
            .map(|end| Region { x: Span::between(end, end + 0.25), y: Span::between(-1.0, value(random)) })
            .collect(),
        filters: filters
            .into_iter()
            .filter(|_| random.random())
            .map(|(column, comparison, value)| Filter::comparing(column, comparison, value))
            .collect(),
        standards: Vec::from_iter(random.random::<bool>().then(|| Filter::comparing(4, Comparison::Unequal, "g1"))),
        last: std::num::NonZeroUsize::new(*[0, 39].choose(random).unwrap()),
        include: rows(random),
    };
    let questions = Questions {
        level: *[0.95, 0.9, 0.999].choose(random).unwrap(),
        hypothesis: values(random).pop().filter(|_| shape.degree == 1).map(|null| crate::analysis::Hypothesis {
            null,
            alternative: *crate::analysis::Alternative::VARIANTS.choose(random).unwrap(),
        }),
        predict: values(random),
        solve: if shape.degree == 1 { values(random) } else { Vec::new() },
        readings: *[Readings::ONE, Readings::Of(3), Readings::Line].choose(random).unwrap(),
        tolerance: *[15.0, 2.5].choose(random).unwrap(),
    };
    Spec { model, rows, questions }
}

#[test]
fn random_specs_become_commands_and_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("it's a $file.csv");
    let row =
        |i: u32| format!("2024-01-{:02};{},5;{};{};g{}\n", i % 28 + 1, i * 3 % 17 + 1, i * i % 23 + 1, i + 1, i % 3);
    std::fs::write(&path, (0..40).map(row).fold("day;-o `x`;1/x;a<b;2\n".to_owned(), |text, row| text + &row)).unwrap();
    let open =
        |words: Vec<String>| Analysed::new(&Arguments::try_parse_from(words).unwrap().fit.analysis).unwrap().analysis;
    let first = open(
        ["linefit", &path.to_string_lossy(), "-x", "1", "-y", "3", "--decimal", ",", "--header", "1"]
            .map(String::from)
            .into(),
    );
    let mut random = Random::seed_from_u64(4);
    for _ in 0..300 {
        let spec = random_spec(&mut random);
        let line = command::explorer(first.table.source(), &spec, &Default::default());
        let again = open(shlex::split(&line).unwrap());
        // The columns that were asked for are those of the spec, however they were spelled.
        let reading =
            |analysis: &Analysis| ReadOptions { asked: Vec::new(), ..analysis.table.source().options().clone() };
        assert_eq!((&again.spec, reading(&again)), (&spec, reading(&first)), "{line}");
    }
}
