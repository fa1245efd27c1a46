//! Adjusted lines against R's `lm`.

use super::{AdjustError, Adjustment, Factor, adjust};
use crate::base::Series;
use crate::stats::{Covariance, Fit, Inference, Sample, Shape};
use crate::testing;

const LEVEL: f64 = 0.95;

#[track_caller]
fn assert_close<const N: usize>(got: [Option<f64>; N], want: [f64; N]) {
    for (got, want) in got.into_iter().zip(want) {
        assert!(got.is_some_and(|got| (got - want).abs() <= 1e-11 * want.abs()), "{got:?} is not {want}");
    }
}

/// A column of a built-in sample, by its position.
fn column(name: &str, position: usize) -> Series {
    let text = crate::data::samples::SAMPLES.iter().find(|sample| sample.name == name).unwrap().text;
    let cells = text.lines().skip(1).map(|line| line.split(',').nth(position).unwrap().parse().unwrap());
    cells.collect::<Vec<f64>>().as_slice().into()
}

fn cars(name: &str) -> Series {
    let names = ["model", "mpg", "cyl", "disp", "hp", "drat", "wt", "qsec", "vs", "am", "gear", "carb"];
    column("mtcars", names.iter().position(|&other| other == name).unwrap())
}

fn car_factor(name: &str) -> Factor {
    Factor { codes: cars(name), levels: 9 }
}

fn mpg_on_wt() -> Sample {
    Sample { x: cars("wt"), y: cars("mpg"), ..testing::sample("mtcars", |_| ()).sample().clone() }
}

fn line(adjustment: &Adjustment) -> Fit {
    Fit::new(&adjustment.sample, Shape::LINE).unwrap()
}

fn hc3(adjustment: &Adjustment) -> Option<f64> {
    let fit = line(adjustment);
    let covariance = Covariance::hc3(&fit, &adjustment.sample);
    Inference::with(fit, LEVEL, covariance).coefficient(1, 0.0).std_error
}

/// The slope, its standard error, s, R², adjusted R², AIC and BIC.
fn summary(adjustment: &Adjustment) -> [Option<f64>; 7] {
    let sample = &adjustment.sample;
    let inference = Inference::new(line(adjustment), LEVEL);
    let slope = inference.coefficient(1, 0.0);
    let whole = inference.summary(sample.used.iter().map(|row| sample.observation(row).weight.ln()).sum());
    [Some(slope.estimate), slope.std_error, whole.sigma, whole.r_squared, whole.adj_r_squared, whole.aic, whole.bic]
}

/// `hatvalues`, `rstudent`, `cooks.distance`, `dffits`, and the slope without the row.
fn first_row(adjustment: &Adjustment) -> [Option<f64>; 5] {
    let fit = line(adjustment);
    let point = adjustment.sample.observation(0);
    let row = fit.diagnostics_at(point);
    [Some(row.leverage), row.studentized_deleted, row.cooks_d, row.dffits, fit.estimate_without(1, point)]
}

#[test]
fn one_factor_is_as_in_r() {
    // lm(Sepal.Width ~ Sepal.Length + Species, iris)
    let species: Vec<f64> = (0..150).map(|row| f64::from(row / 50)).collect();
    let sample = Sample { x: column("iris", 0), y: column("iris", 1), ..Sample::new(&species, &species) };
    let adjustment = adjust(&sample, &[], &[Factor { codes: species.as_slice().into(), levels: 3 }]).unwrap();
    assert_eq!(line(&adjustment).df(), 146);
    assert_close(
        summary(&adjustment),
        [
            0.349880121777793,
            0.0463012750619474,
            0.288988954855636,
            0.569252741136375,
            0.560401770063835,
            59.2172160754162,
            74.2703925458975,
        ],
    );
    assert_close(
        first_row(&adjustment),
        [0.0202268188375659, 0.136267806075113, 9.64845585442143e-05, 0.0195791702305567, 0.349783799305392],
    );
    assert_close([hc3(&adjustment)], [0.0529777179394528]);
}

#[test]
fn numeric_columns_are_as_in_r_and_aliased_ones_are_dropped() {
    // lm(mpg ~ wt + hp + I(hp / 3 + 1) + qsec + I(0 * hp + 0.1), mtcars)
    let numeric = [cars("hp"), cars("hp").map(|hp| hp / 3.0 + 1.0), cars("qsec"), cars("hp").map(|_| 0.1)];
    let adjustment = adjust(&mpg_on_wt(), &numeric, &[]).unwrap();
    assert_close(
        summary(&adjustment),
        [
            -4.35879720016269,
            0.75270039223474,
            2.57778488252082,
            0.83476776170583,
            0.817064307602883,
            157.142610839998,
            164.471290353997,
        ],
    );
    assert_close(
        first_row(&adjustment),
        [0.14132535683225, -0.679247549498428, 0.0193563443215586, -0.275564841546499, -4.29210244311081],
    );

    let fit = line(&adjustment);
    let [Some(hp), None, Some(qsec), None] = adjustment.others(&fit, LEVEL)[..] else { panic!("wrongly aliased") };
    assert_close([Some(hp.estimate), hp.std_error, hp.p], [-0.0178222716055425, 0.0149811688489363, 0.244176240903367]);
    assert_close([Some(qsec.estimate), qsec.std_error], [0.510833694245057, 0.439221532037553]);
    let intercept = adjustment.intercept(&fit, LEVEL);
    assert_close([Some(intercept.estimate), intercept.std_error], [27.6105268582049, 8.41992847653932]);
    let partial = fit.correlation(LEVEL);
    assert_close(
        [partial.r, partial.p, fit.anova().test.p],
        [-0.738220232989384, 3.21722152963991e-06, 3.21722152963991e-06],
    );
    assert_close([hc3(&adjustment)], [0.95006522515053]);
}

#[test]
fn two_factors_with_weights_are_as_in_r() {
    // lm(mpg ~ wt + hp + factor(cyl) + factor(carb), mtcars, weights = qsec)
    let sample = Sample { w: Some(cars("qsec")), ..mpg_on_wt() };
    let adjustment = adjust(&sample, &[cars("hp")], &[car_factor("cyl"), car_factor("carb")]).unwrap();
    assert_close(
        summary(&adjustment),
        [
            -3.21827283641129,
            0.837931785665921,
            11.2888810076756,
            0.862709174095509,
            0.806544745316399,
            163.87827276963,
            180.001367700427,
        ],
    );
    assert_close(
        first_row(&adjustment),
        [0.272333520188727, -0.382928747984865, 0.00570934250544981, -0.234262264426937, -3.30274471492301],
    );
    let fit = line(&adjustment);
    let intercept = adjustment.intercept(&fit, LEVEL);
    assert_close([Some(intercept.estimate), intercept.std_error], [37.2912561237498, 4.54165224154884]);
    // The Maserati is alone in its level.
    assert_eq!(fit.diagnostics_at(adjustment.sample.observation(30)).studentized, None);

    let adjustment = adjust(&sample, &[cars("hp")], &[car_factor("cyl"), car_factor("gear")]).unwrap();
    assert_close([hc3(&adjustment)], [0.892942159032117]);
}

#[test]
fn an_unused_row_follows_the_same_coefficients() {
    // predict(lm(mpg ~ wt + hp + qsec, mtcars[-1, ]), mtcars[1, ])
    let adjustment = adjust(&mpg_on_wt().without(0), &[cars("hp"), cars("qsec")], &[]).unwrap();
    let point = adjustment.sample.observation(0);
    let residual = point.y - line(&adjustment).predict(point.x);
    assert_close([Some(cars("mpg").get(0) - residual)], [22.9079996567718]);

    let without_its_level = adjust(&mpg_on_wt().without(30), &[], &[car_factor("carb")]).unwrap();
    assert!(without_its_level.sample.x.get(30).is_nan());
}

#[test]
fn models_that_cannot_be_fitted_are_refused() {
    assert_eq!(adjust(&mpg_on_wt(), &[cars("wt").map(|wt| wt * 0.45)], &[]).err(), Some(AdjustError::DeterminesX));
    let rows: Vec<f64> = (0..50).map(f64::from).collect();
    let sample = Sample::new(&rows, &rows);
    let each_row = Factor { codes: sample.x.clone(), levels: rows.len() };
    let twice = [each_row.clone(), each_row];
    assert_eq!(adjust(&sample, &[], &twice[..1]).err(), Some(AdjustError::TooFewRows));
    assert_eq!(adjust(&sample, &[], &twice).err(), Some(AdjustError::TooManyLevels));
}

#[test]
fn copies_of_the_rows_over_many_blocks_keep_the_slope_and_share_the_leverage() {
    const COPIES: usize = 2100;
    let copied = |name| Series::from(cars(name).slice(0..32).repeat(COPIES).as_slice());
    let factors = ["cyl", "carb"].map(|name| Factor { codes: copied(name), levels: 9 });
    let rows = vec![0.0; 32 * COPIES];
    let sample = Sample { x: copied("wt"), y: copied("mpg"), w: Some(copied("qsec")), ..Sample::new(&rows, &rows) };
    let adjustment = adjust(&sample, &[copied("hp").map(|hp| hp + 1e12)], &factors).unwrap();
    let fit = line(&adjustment);
    let leverage = fit.series(&adjustment.sample, |rows, point| rows.leverage[point]).get(rows.len() - 32);
    assert_close([Some(fit.estimate(1)), Some(leverage * COPIES as f64)], [-3.21827283641129, 0.272333520188727]);
}
