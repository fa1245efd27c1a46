//! A textbook exercise, with the figures that R's `lm`, `pt`, `qt`, `predict` and `cor.test` give for it.

mod common;

use common::{folder_with, json_in, run_in};

const EXERCISE: &str = "hours,score\n2,55\n3,60\n5,72\n7,74\n9,88\n10,91\n";

#[test]
fn a_one_sided_test_takes_the_tail_on_its_side() {
    let folder = folder_with(EXERCISE);
    for (flags, p) in [
        ("--null-slope 4 --alternative greater", 0.1488634585),
        ("--null-slope 4 --alternative less", 0.8511365415),
        ("--alternative greater", 0.0001176536),
        ("--alternative two-sided", 0.0002353072),
    ] {
        let report = json_in(folder.path(), &format!("fit data.csv {flags}"));
        assert!((report["slope_test"]["p"].as_f64().unwrap() - p).abs() < 1e-10, "{flags}");
    }
}

#[test]
fn the_working_has_the_totals_the_tests_and_the_intervals() {
    let folder = folder_with(EXERCISE);
    let page = run_in(folder.path(), "fit data.csv --show working --null-slope 4 --alternative greater --predict 6.5");
    let page = page.split_whitespace().collect::<Vec<_>>().join(" ");
    for step in [
        "3 5 72 25 5184 360",
        "total 36 440 268 33310 2870",
        "H₀: β₁ = 4 against H₁: β₁ > 4",
        "reject H₀ if t > 2.131847 t = 1.196 does not lie beyond that, so do not reject H₀",
        "H₁: ρ ≠ 0",
        "reject H₀ if |t| > 2.776445 t = 12.5 lies beyond that, so reject H₀",
        "75.54487 ± 2.776445 × 1.056259 = 72.61223 to 78.47752",
        "= 67.87962 to 83.21012",
    ] {
        assert!(page.contains(step), "no {step:?} in {page}");
    }
}
