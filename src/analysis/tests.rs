//! Analyses of the samples against R 4.2 (with sandwich and lmtest), and the verdicts against their promised rates.

use rand::{RngExt, SeedableRng};
use rand_distr::{Exp1, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::choice::{Chosen, ChosenColumns};
use super::status::LeftOut;
use super::*;
use crate::properties;
use crate::request::Request;
use crate::stats::{Shape, Span};
use crate::testing::{assert_digits, points, sample, table};

#[track_caller]
fn assert_all<const N: usize>(got: [Option<f64>; N], from_r: [f64; N], digits: i32) {
    got.into_iter().zip(from_r).for_each(|(got, want)| assert_digits(got.unwrap(), want, digits));
}

#[test]
fn the_textbook_examples_come_out() {
    let pizza = sample("pizza", |_| ());
    let (intercept, slope, summary) = (pizza.model.coefficient(0, 0.0), pizza.model.slope(), pizza.summary());
    assert_all(
        [Some(intercept.estimate), intercept.std_error, intercept.p],
        [-6.94397759103653, 52.0041773706674, 0.895257910342835],
        12,
    );
    assert_all(
        [Some(slope.estimate), slope.t, slope.p, slope.low],
        [17.7128851540616, 10.5108531402099, 4.12637174155816e-09, 14.17241224287],
        12,
    );
    assert_all(
        [summary.sigma, summary.adj_r_squared, summary.aic, summary.bic],
        [60.413875623738, 0.852114797777956, 224.699083312109, 227.686280132771],
        13,
    );
    assert_all(
        [pizza.correlation().unwrap().low, pizza.correlation().unwrap().high],
        [0.822162875576676, 0.971266157562253],
        13,
    );
    let row = pizza.diagnostics(13).unwrap();
    assert_all(
        [Some(row.fitted), Some(row.residual), Some(row.leverage)],
        [365.026610644258, 151.973389355742, 0.11025521319639],
        13,
    );
    assert_all(
        [row.studentized, row.studentized_deleted, row.cooks_d, row.dffits],
        [2.66684715795449, 3.33234533773979, 0.440656253757413, 1.17305086080923],
        13,
    );
    assert_eq!(
        (<[usize; 4]>::from(pizza.working().quadrants), pizza.notes()),
        ([11, 0, 8, 1], vec![Note::InterceptExtrapolated])
    );
    let known = sample("known-line", |_| ());
    assert_eq!(format!("{:.3} {:.3}", known.model.estimate(0), known.model.estimate(1)), "4.764 1.948");
}

#[test]
fn the_checks_and_the_second_opinions_match_r() {
    let pizza = sample("pizza", |_| ());
    let checks = pizza.checks();
    let tests = Check::ALL[..4]
        .iter()
        .map(|&check| checks.evidence.test(check).map(|test| [test.statistic, Some(test.p)]).unwrap());
    let f_tests = [checks.evidence.lack_of_fit.unwrap().test, checks.evidence.goldfeld_quandt.unwrap()]
        .map(|test| [test.f, test.p]);
    let from_r = [
        [1.93603614116747, 0.176609717436206],
        [0.236079811807278, 0.627051930151596],
        [1.73327383725938, 0.415170802630801],
        [0.881740419009565, 0.0190172492658862],
        [0.571899124198736, 0.806972395154688],
        [0.902520181845878, 0.888212390864619],
    ];
    tests.chain(f_tests).zip(from_r).for_each(|(got, want)| assert_all(got, want, 9));
    assert_all(
        [23.0, 16.0, 41.0].map(|x| Some(pizza.loess().at(x))),
        [430.68040450721, 197.796898903914, 724.935851289697],
        11,
    );
    let ranks = *sample("mtcars", |spec| spec.model.x = 4).ranks();
    let got = [ranks.spearman.estimate, ranks.spearman.p, ranks.kendall.estimate, ranks.kendall.p];
    assert_all(got, [-0.894664645749963, 5.08596943092452e-12, -0.742812506088673, 4.33160494891487e-09], 11);
    let others = *sample("anscombe3", |_| ()).other_lines();
    let got = [
        others.theil_sen.map(|line| line.intercept),
        others.theil_sen.map(|line| line.slope),
        others.deming.map(|line| line.slope),
    ];
    assert_all(got, [4.00444444444445, 0.345555555555556, 0.553985674558462], 13);
}

#[test]
fn the_options_combine_as_in_r() {
    let curved = sample("calibration", |spec| {
        (spec.model.weights, spec.model.shape.degree, spec.model.std_errors) =
            (Weights::InverseXSquared, 2, StdErrors::Hc3)
    });
    let (square, at) = (curved.model.coefficient(2, 0.0), curved.model.predict(8.0));
    let got = [Some(square.estimate), square.std_error, curved.summary().aic, at.fit, at.low];
    assert_all(
        got,
        [5.0981342838189e-05, 0.000107125726887888, -50.8689276085208, 1.59446736458687, 1.45781798404288],
        11,
    );
    assert_all(
        [sample("huron", |spec| spec.model.std_errors = StdErrors::Hac).model.slope().std_error],
        [0.00682899642862438],
        9,
    );
    let origin = sample("cars", |spec| spec.model.shape.intercept = false);
    assert_all(
        [Some(origin.model.slope().estimate), origin.model.slope().std_error, origin.summary().r_squared],
        [2.9091321439371, 0.141368637499937, 0.896289305805206],
        13,
    );
    let logs =
        sample("mammals", |spec| (spec.model.x_transform, spec.model.y_transform) = (Transform::Log, Transform::Log10));
    let (at, solved) = (logs.model.predict(70.0), logs.model.solve(100.0));
    assert_all([at.fit, at.low, at.high], [206.092026662001, 50.3296776568752, 843.914076764388], 12);
    assert_all([solved.x, solved.low, solved.high], [26.7478565810532, 4.15381627270352, 176.156463635187], 12);
    for (degree, from_r) in [(1, [10.2011448383416, 94.130364189952]), (2, [1.26183218772211, 108.398734909699])] {
        let iris = sample("iris", |spec| (spec.model.group, spec.model.shape.degree) = (Some(4), degree));
        assert_all([iris.groups().unwrap().equal_slopes.f, iris.groups().unwrap().equal_intercepts.f], from_r, 12);
        assert_eq!(iris.groups().unwrap().reversed, degree == 1);
    }
}

#[test]
fn what_has_no_answer_gets_none() {
    let flat = sample("iris", |_| ()).model.solve(3.0);
    assert_eq!((flat.x.is_some(), flat.low, flat.high), (true, None, None), "a slope that could be 0 bounds nothing");
    assert_eq!(sample("cars", |spec| spec.model.y_transform = Transform::Square).model.solve(-50.0).x, None);
    assert_eq!(sample("cars", |spec| spec.model.y_transform = Transform::Sqrt).model.predict(0.0).low, None);
    let parallel = table("x,y,g\n0.1,0.3,a\n0.2,0.6,a\n0.3,0.9,a\n0.1,1.3,b\n0.2,1.6,b\n0.7,3.1,b\n5,5,\n");
    let grouped = Analysis::new(parallel, Spec::new(0, 1).changed(|spec| spec.model.group = Some(2))).unwrap();
    let groups = grouped.groups().unwrap();
    assert_eq!((groups.equal_slopes.p, groups.equal_intercepts.f, groups.ungrouped), (None, None, 1));
    let curve = Spec::new(0, 1).changed(|spec| {
        spec.model.shape = Shape { degree: 3, intercept: true };
        spec.questions.solve = vec![1.0];
    });
    assert!(matches!(Analysis::new(grouped.table.clone(), curve), Err(Refusal::Request(_))));
}

#[test]
fn each_left_out_row_counts_once_under_its_reason() {
    let table = table("x,y,g\n1,2,a\n2,,a\n3,4o,a\n0,1,a\n5,6,a\n6,8,b\n7,9,b\n8,30,a\n9,9,a\n");
    let rows = RowSpec {
        exclude: "2,5".parse().unwrap(),
        boxes: vec![Region { x: Span::between(7.5, 8.5), y: Span::between(0.0, 99.0) }],
        filters: vec![Filter::parse("g != 'b'", table.schema()).unwrap()],
        include: "7".parse().unwrap(),
        ..RowSpec::default()
    };
    let model = ModelSpec { x_transform: Transform::Log, ..ModelSpec::new(0, 1) };
    let analysis = Analysis::new(table, Spec { model, rows, questions: Questions::default() }).unwrap();
    let statuses: Vec<&str> = (0..9).map(|row| analysis.status(row).unwrap().name()).collect();
    assert_eq!(
        statuses,
        ["used", "missing", "unreadable", "domain", "excluded", "filtered", "used", "excluded", "used"]
    );
    assert_eq!(
        analysis.selection.left_out,
        LeftOut { missing: 1, unreadable: 1, domain: 1, excluded: 2, filtered: 1, ..LeftOut::default() }
    );
    assert_eq!((analysis.model.n, analysis.all_rows().unwrap().n), (3, 6));
    let cars = sample("mtcars", |spec| {
        (spec.rows.exclude, spec.rows.filters) =
            (RowSet::of([16]), vec![Filter::comparing(2, Comparison::Greater, "4")]);
    });
    assert_digits(cars.model.slope().estimate, -3.78463752008071, 13);
}

#[test]
fn filters_and_row_lists_read_back() {
    ["x>=4", "`a<b` != \"t e\"", "a<b<3", "광고비 = 'it''s'", "x >\" |!", "x == `\" & ' and `"]
        .into_iter()
        .for_each(properties::filters_read_back);
    ["8,14,20-22", "3-9, 1,2 ,5", "18446744073709551615"].into_iter().for_each(properties::row_lists_read_back);
    assert_eq!("22,8,20-21,8".parse::<RowSet>().unwrap().to_string(), "8,20-22");
    assert!(["0", "5-3", "", "a"].iter().all(|text| text.parse::<RowSet>().is_err()));
    let table = table("x,g\n1,a\n2,b\n");
    assert!(
        ["x", "x > 1 & x < 3", "g == \"a\" | g == \"b\""]
            .iter()
            .all(|text| Filter::parse(text, table.schema()).is_err())
    );
}

#[test]
fn columns_are_chosen_by_the_rules() {
    let choose = |header: &str, y: Option<usize>| {
        let rows = ["1,5,2.5,9", "2,3,4.5,7", "3,8,1.5,2"]
            .map(|row| row.split(',').take(header.split(',').count()).collect::<Vec<_>>().join(","));
        let ChosenColumns { x, y, chosen } =
            ChosenColumns::new(table(format!("{header}\n{}\n", rows.join("\n"))).source(), None, y).unwrap();
        (x, y, chosen)
    };
    assert_eq!(
        [choose("a,b", None), choose("a,b", Some(0)), choose("id,Y,c,X", None)],
        [(0, 1, Chosen::Clearly), (1, 0, Chosen::Clearly), (3, 1, Chosen::Clearly)]
    );
    assert_eq!(choose("id,b,c", None), (1, 2, Chosen::ByGuess { keeps_x: false }));
    // The sparse column matches y perfectly, but on too few rows to count.
    let sparse = table("v,few,good,poor\n1,1,1,5\n2,2,3,1\n3,,2,4\n4,,4,2\n5,,6,3\n");
    let request = Request { y: Some("v".into()), ..Request::default() };
    let resolved = request.complete(&sparse, request.outline(sparse.source()).unwrap()).unwrap();
    assert_eq!((resolved.spec.model.x, resolved.chosen), (2, Chosen::ByCorrelation { compared: 2, curved: None }));
}

#[test]
fn the_best_transform_is_the_one_a_teacher_would_take() {
    let best = |analysis: Analysis| {
        transform_ranking::rank(&analysis.table, &analysis.spec).map(|ranked| (ranked[0].x, ranked[0].y)).unwrap()
    };
    assert_eq!(best(sample("mammals", |_| ())), (Transform::Log, Transform::Log));
    assert_eq!(best(sample("cars", |_| ())), (Transform::None, Transform::Sqrt));
    assert_eq!(
        [best(sample("pizza", |_| ())), best(sample("known-line", |_| ()))],
        [(Transform::None, Transform::None); 2]
    );
    // A logarithm would fit the other rows perfectly, but only by losing the first.
    let table = points((0..20).map(|x| (f64::from(x), if x == 0 { -50.0 } else { f64::from(x).exp() })));
    let ranked = transform_ranking::rank(&table, &Spec::new(0, 1)).unwrap();
    assert_eq!((ranked[0].lost, ranked.iter().find(|pair| pair.y == Transform::Log).unwrap().lost), (0, 1));
}

#[test]
fn each_sample_gets_the_diagnosis_of_its_cause() {
    let violated = |name: &str| {
        let checks = sample(name, |_| ()).checks().clone();
        Check::ALL.into_iter().filter(|&check| checks.violates(check)).collect::<Vec<_>>()
    };
    assert_eq!(
        ["anscombe1", "anscombe2", "anscombe3", "anscombe4"].map(violated),
        [vec![], vec![Check::Linearity], vec![Check::Influence], vec![Check::Influence]]
    );
    assert_eq!(violated("calibration"), [Check::EqualVariance]);
    assert_eq!(sample("calibration", |_| ()).checks().finding(Check::EqualVariance).reason, Reason::GrowingNoise);
    assert_eq!(["anscombe3", "anscombe4"].map(|name| sample(name, |_| ()).checks().culprit), [Some(2), Some(7)]);
    assert_eq!(sample("huron", |_| ()).checks().worst(), Some(Check::Independence));
}

#[test]
fn replicates_whose_means_zigzag_are_not_linear_but_chance_ties_do_not_count() {
    let zigzag = |x: u32| f64::from(10 * x) + if x.is_multiple_of(2) { 1.0 } else { -1.0 };
    let linearity = |xs: Vec<u32>| {
        let rows = xs.into_iter().zip([0.1, -0.1, 0.0].into_iter().cycle());
        let table = points(rows.map(|(x, noise)| (f64::from(x), zigzag(x) + noise)));
        Analysis::new(table, Spec::new(0, 1)).unwrap().checks().finding(Check::Linearity)
    };
    let replicated = linearity((0..3).flat_map(|_| 1..=10).collect());
    assert_eq!(replicated, Finding { verdict: Verdict::Violated, reason: Reason::LackOfFit });
    assert_eq!(linearity((1..=25).chain([3, 10, 17]).collect()).verdict, Verdict::Ok);
}

#[test]
fn noise_that_has_no_trend_along_x_is_still_unequal() {
    let crowd_in_the_middle: fn(f64) -> f64 = |x| if x == 0.5 { 5.0 } else { 1.0 };
    let at_both_ends: fn(f64) -> f64 = |x| 1.0 + 12.0 * (x - 0.5).abs();
    for (name, x, spread) in [
        ("a small crowd", [even(80), vec![0.5; 20]].concat(), crowd_in_the_middle),
        ("a crowd among many", [even(45_000), vec![0.5; 900]].concat(), crowd_in_the_middle),
        ("both ends", even(200), at_both_ends),
    ] {
        let rate = alarm_rate(3, &x, &[Check::EqualVariance], |x, _, random| spread(x) * normal(random));
        assert_eq!(rate, 1.0, "{name}");
    }
}

#[test]
fn the_weighted_checks_are_the_r_calls_that_the_manual_names() {
    let checks = sample("cars", |spec| spec.model.weights = Weights::InverseX).checks().clone();
    let figures = [Check::EqualVariance, Check::Independence].map(|check| checks.evidence.test(check).unwrap());
    assert_all(
        [figures[0].statistic, figures[1].statistic, Some(figures[1].p)],
        [0.766430659257806, 1.75739549231093, 0.306446455104944],
        9,
    );
}

/// The share of simulated samples in which some of the given checks is violated. `error` gets x, the last error and randomness.
fn alarm_rate(runs: usize, x: &[f64], checks: &[Check], mut error: impl FnMut(f64, f64, &mut Random) -> f64) -> f64 {
    let mut random = Random::seed_from_u64(x.len() as u64);
    let alarms = (0..runs).filter(|_| {
        let mut last = 0.0;
        let table = points(x.iter().map(|&x| {
            last = error(x, last, &mut random);
            (x, 2.0 * x + last)
        }));
        let analysis = Analysis::new(table, Spec::new(0, 1)).unwrap();
        checks.iter().any(|&check| analysis.checks().violates(check))
    });
    alarms.count() as f64 / runs as f64
}

fn even(n: u32) -> Vec<f64> {
    (0..n).map(|i| f64::from(i) / f64::from(n - 1)).collect()
}

fn normal(random: &mut Random) -> f64 {
    random.sample(StandardNormal)
}

#[test]
fn verdict_rates_of_false_alarms() {
    for n in [15, 50, 1000] {
        let rate = alarm_rate(1000, &even(n), &Check::ALL, |_, _, random| normal(random));
        println!("sound, n = {n}: {rate}");
        assert!(rate <= 0.08);
    }
}

#[test]
fn verdict_rates_of_catches() {
    let (x, standards) = (even(100), [1.0, 2.0, 5.0, 10.0, 20.0, 50.0].map(|x| [x; 3]).concat());
    let rates = [
        (
            "bend",
            alarm_rate(1000, &x, &[Check::Linearity], |x, _, random| 2.0 * (2.0 * x - 1.0).powi(2) + normal(random)),
        ),
        ("fan", alarm_rate(1000, &x, &[Check::EqualVariance], |x, _, random| (1.0 + 4.0 * x) * normal(random))),
        ("serial", alarm_rate(1000, &x, &[Check::Independence], |_, last, random| 0.7 * last + normal(random))),
        ("skewed", alarm_rate(1000, &x, &[Check::Normality], |_, _, random| random.sample(Exp1))),
        (
            "last row",
            alarm_rate(1000, &x, &[Check::Influence], |x, _, random| {
                normal(random) + if x == 1.0 { 12.0 } else { 0.0 }
            }),
        ),
        (
            "calibration",
            alarm_rate(1000, &standards, &[Check::EqualVariance], |x, _, random| 0.03 * 2.0 * x * normal(random)),
        ),
    ];
    println!("{rates:?}");
    assert!(rates.iter().all(|rate| rate.1 >= 0.9), "{rates:?}");
}

#[test]
fn departures_too_slight_to_see_are_never_violations() {
    let slight = |x: f64, last: f64, random: &mut Random| {
        0.02 * last
            + 0.1 * (2.0 * x - 1.0).powi(2)
            + (1.0 + 0.05 * x) * normal(random)
            + 0.3 * random.sample::<f64, _>(Exp1)
    };
    assert_eq!(alarm_rate(2, &even(200_000), &Check::ALL, slight), 0.0);
}

#[test]
fn the_line_through_all_the_rows_is_kept_only_while_they_are_the_same() {
    let table = table("x,y\n1,2\n2,4\n3,6\n4,8\n5,99\n6,12\n");
    let after = |earlier: Option<&Analysis>, exclude: &[usize], missing: &[&str]| {
        let mut spec = Spec::new(0, 1);
        spec.rows.exclude = RowSet::of(exclude.iter().copied());
        spec.rows.missing = missing.iter().copied().collect();
        let mut analysis = Analysis::new(table.clone(), spec).unwrap();
        earlier.into_iter().for_each(|earlier| analysis.inherit(earlier));
        analysis.prepare(Part::Tables);
        analysis
    };
    let first = after(None, &[0], &[]);
    assert!(std::ptr::eq(first.all_rows().unwrap(), after(Some(&first), &[0, 1], &[]).all_rows().unwrap()));
    assert_eq!(after(Some(&first), &[0], &["99"]).all_rows().unwrap().estimate(1), 2.0);
    assert!(after(Some(&first), &[], &[]).all_rows().is_none());
}
