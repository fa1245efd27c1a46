//! Method comparison and error bars. Expected values are from base R, or from York and others (2004).

mod common;

use std::path::Path;

use common::{folder_with, json_in, refusal, run, run_in};
use serde_json::Value;

const YORK: &str = "--sample pearson-york --y-error dy --x-error dx";

fn fit(options: &str) -> Value {
    json_in(Path::new("."), &format!("fit {options}"))
}

#[track_caller]
fn assert_figures(fit: &Value, tolerance: f64, expected: &[(&str, f64)]) {
    for &(path, expected) in expected {
        let found = fit.pointer(path).and_then(Value::as_f64);
        assert!(found.is_some_and(|found| (found / expected - 1.0).abs() < tolerance), "{path}: {found:?}");
    }
}

#[test]
fn demings_line_has_the_errors_of_refitting_the_principal_axis_without_each_row() {
    let expected = [
        ("/coefficients/0/estimate", -0.225220867401978),
        ("/coefficients/0/std_error", 0.1568700333240027),
        ("/coefficients/1/estimate", 1.075311232046094),
        ("/coefficients/1/std_error", 0.0132444992640874),
        ("/predictions/0/mean_low", 15.7294757941127),
        ("/agreement/low", 0.293347939646065),
        ("/agreement/upper_limit", 1.66716360753653),
    ];
    assert_figures(&fit("--sample two-methods --method deming --ratio 2 --predict 15"), 1e-10, &expected);
}

#[test]
fn passing_bablok_finds_the_proportional_bias_that_the_sample_was_given() {
    let expected = [
        ("/coefficients/0/estimate", -0.170040022870211),
        ("/coefficients/0/low", -0.522222222222223),
        ("/coefficients/0/high", 0.0739130434782607),
        ("/coefficients/1/estimate", 1.07561463693539),
        ("/coefficients/1/low", 1.04347826086957),
        ("/coefficients/1/high", 1.11111111111111),
    ];
    assert_figures(&fit("--sample two-methods --method passing-bablok"), 1e-12, &expected);
    let report = run("fit --sample two-methods --method passing-bablok");
    assert!(report.contains("proportional bias of +7.6%; no constant bias") && !report.contains("R²"), "{report}");
}

#[test]
fn a_page_that_compares_methods_has_the_plot_of_differences_and_others_do_not() {
    let has_plot =
        |options: &str| run(&format!("fit --sample two-methods --format html {options}")).contains("their mean");
    assert!(has_plot("--method deming") && has_plot("--show agreement") && !has_plot("--show all"));
}

#[test]
fn demings_line_has_no_errors_where_one_row_alone_gives_it_a_slope() {
    let folder = folder_with("x,y\n1,1\n1,2\n1,3\n1,4\n1,5\n2,6\n");
    assert!(json_in(folder.path(), "fit data.csv -x x -y y --method deming")["coefficients"][1]["low"].is_null());
}

#[test]
fn yorks_line_is_that_of_his_paper_whichever_variable_is_x() {
    let expected = [
        ("/coefficients/0/estimate", 5.47991),
        ("/coefficients/0/std_error", 0.294971),
        ("/coefficients/1/estimate", -0.480533),
        ("/coefficients/1/std_error", 0.057985),
        ("/chi_squared/statistic", 11.86635),
    ];
    assert_figures(&fit(YORK), 1e-5, &expected);
    let swapped = fit("--sample pearson-york -x y -y x --y-error dx --x-error dy");
    assert_figures(&swapped, 1e-5, &[("/coefficients/1/estimate", -1.0 / 0.480533), expected[4]]);
}

#[test]
fn error_bars_go_through_a_transform_and_are_not_rescaled() {
    let options = "--sample pearson-york --y-error dy --y-transform log --degree 2 --predict 3";
    let expected = [
        ("/coefficients/2/estimate", -0.0292093432230863),
        ("/coefficients/2/std_error", 0.00465272075763942),
        ("/chi_squared/statistic", 39.613233315473),
        ("/predictions/0/mean_low", 4.09911634339315),
    ];
    assert_figures(&fit(options), 1e-11, &expected);
    assert!(run(&format!("fit {options}")).contains("The scatter is 2.4 times the error bars"));
}

#[test]
fn two_points_with_error_bars_have_errors_and_a_bar_that_is_not_positive_leaves_its_row_out() {
    let folder = folder_with("x,y,sd\n0,1,3\n1,3,4\n2,9,0\n3,4,-1\n");
    let fit = json_in(folder.path(), "fit data.csv -x x -y y --y-error sd");
    assert_figures(&fit, 1e-14, &[("/coefficients/1/std_error", 5.0), ("/left_out/domain", 2.0)]);
    assert!(run_in(folder.path(), "fit data.csv -x x -y y --weights sd").contains("use --y-error"));
}

#[test]
fn these_methods_get_no_remedy_of_least_squares_and_no_claim_of_an_unbounded_solution() {
    for options in ["--sample calibration --method deming", "--sample mammals --method passing-bablok", YORK] {
        let fit = fit(&format!("{options} --solve 3"));
        assert_eq!(fit["diagnosis"]["causes"], Value::Array(Vec::new()));
        assert!(fit["anova"].is_null() && fit["summary"]["r_squared"].is_null());
        let report = run(&format!("fit {options} --solve 3"));
        assert!(report.contains("Checks of least squares") && !report.contains("unbounded"), "{report}");
    }
}

#[test]
fn options_without_a_meaning_are_refused() {
    for (options, reason) in [
        ("--ratio 2", "add --method deming"),
        ("--method deming --ratio 0", "above 0"),
        ("--x-error dx", "needs --y-error"),
        ("--y-error dy --weights dx", "does not go with weights"),
        ("--y-error dy --x-error dx --degree 2", "does not go with a curve"),
        ("--method passing-bablok --null-slope 1", "no test of its slope"),
    ] {
        let (_, message) = refusal(Path::new("."), &format!("fit --sample pearson-york {options}"));
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_column_of_error_bars_that_is_not_used_is_pointed_out() {
    let has_note = |options: &str| {
        let figures = fit(&format!("--sample pearson-york -x x -y y{options}"));
        figures["notes"].as_array().unwrap().iter().any(|note| note["code"] == "unused_error_bars")
    };
    assert!(has_note("") && !has_note(" --y-error dy"));
}
