//! A laboratory's jobs on the built-in samples. Expected values are R's, from `lm`, `predict` and `uniroot`.

mod common;

use std::path::Path;

use common::{folder_with, json_in, refusal, run, run_in};
use serde_json::Value;

const ASSAY: &str = "--sample assay --group analyte --standards type==standard --dilution dilution";

fn json(arguments: &str) -> Value {
    json_in(Path::new("."), arguments)
}

#[track_caller]
fn assert_figures(object: &Value, expected: &[(&str, f64)]) {
    for (name, want) in expected {
        let got = object[name].as_f64().unwrap_or(f64::NAN);
        assert!((got / want - 1.0).abs() < 1e-9, "{name} is {got}, not {want}");
    }
}

#[test]
fn each_analyte_reads_its_own_standards_and_unknowns() {
    let caffeine = &json(&format!("fit {ASSAY} --weights 1/x^2"))["groups"]["lines"][0]["calibration"];
    assert_figures(&caffeine["standards"][0], &[("found", 1.0049588726558), ("accuracy", 100.49588726558)]);
    assert_figures(&caffeine["standard_levels"][0], &[("cv", 2.2966947533423)]);
    assert_eq!(caffeine["controls"].as_array().unwrap().len(), 2);
    let unknowns = caffeine["unknowns"].as_array().unwrap();
    assert_figures(
        &unknowns[0],
        &[("readings", 2.0), ("x", 24.81522469551), ("low", 23.06810265884), ("high", 26.85129341751)],
    );
    assert_figures(&unknowns[2], &[("x", 844.5732283365)]);
    assert_eq!(
        unknowns.iter().map(|unknown| &unknown["range"]).collect::<Vec<_>>(),
        ["within", "below", "within", "above"]
    );
    let sums = [468.9466571565, 80.78793452602, 57.82460765598, 81.40548067902, 57.94520309909];
    for (weighting, sum) in caffeine["weightings"].as_array().unwrap().iter().zip(sums) {
        assert_figures(weighting, &[("sum_abs_error", sum)]);
    }
    assert_figures(&caffeine["limits"], &[("lod", 0.1524847820646)]);
}

#[test]
fn an_unweighted_line_has_its_limits_and_is_told_of_better_weights() {
    let caffeine = &json(&format!("fit {ASSAY}"))["groups"]["lines"][0]["calibration"];
    assert_figures(&caffeine["limits"], &[("lod", 11.562956816641), ("decision", 6.463531557767)]);
    assert!(run(&format!("fit {ASSAY} --format markdown")).contains("Some standards fail"));
    assert!(run(&format!("rows {ASSAY} --weights 1/x^2 --unknowns")).contains("\ncaffeine,P1,19 20,2,"));
}

#[test]
fn unknowns_are_not_written_while_they_would_mislead() {
    let refused = |flags: &str| refusal(Path::new("."), &format!("rows --sample assay --unknowns {flags}")).1;
    assert!(refused("--dilution dilution").contains("--group"));
    assert!(refused("--group analyte").contains("--dilution"));
    assert!(!run("fit --sample assay --show calibration").contains("P1"));
}

#[test]
fn standards_that_bend_are_told_of_a_curve_and_not_of_weights() {
    let report = run("fit --sample qpcr --show calibration");
    assert!(report.contains("do not follow a line") && !report.contains("read them back best"));
}

#[test]
fn a_quadratic_is_solved_unless_it_turns() {
    let solved = &json("fit --sample protein --degree 2 --solve 0.9")["solutions"][0];
    assert_figures(solved, &[("x", 742.9153354736), ("low", 722.724765073), ("high", 763.3504402735)]);
    assert!(refusal(Path::new("."), "fit --sample anscombe2 --degree 2 --solve 8").1.contains("does not turn"));
}

#[test]
fn a_shelf_life_comes_from_the_band_of_the_mean() {
    let solved = &json("fit --sample stability --solve 90 --readings mean --level 0.9")["solutions"][0];
    assert_figures(solved, &[("x", 31.30786026201), ("low", 27.84235570416), ("high", 36.11684757606)]);
    assert_eq!(solved["readings"], "mean");
}

#[test]
fn a_threshold_cycle_gives_the_efficiency() {
    assert!(run("fit --sample qpcr").contains("--x-transform log10"));
    let report = json("fit --sample qpcr --x-transform log10 --show calibration");
    assert_figures(&report["calibration"], &[("efficiency", 0.9652555450075)]);
}

#[test]
fn samples_that_are_all_called_unknown_are_not_averaged() {
    let sheet = |unknowns: &str| format!("type,x,y\nstd,1,2.1\nstd,2,3.9\nstd,3,6.1\nstd,4,7.9\nstd,5,10\n{unknowns}");
    let samples = |unknowns: &str| {
        run_in(folder_with(sheet(unknowns)).path(), "rows data.csv -x x -y y --unknowns").lines().count() - 1
    };
    assert_eq!([samples("unknown,,3\nunknown,,9\n"), samples("unknown,,5\nunknown,,5.1\n")], [2, 1]);
}

#[test]
fn replicates_that_disagree_are_marked_and_get_no_interval() {
    let folder = common::folder_with(
        "name,x,y\ns,1,1.02\ns,2,1.95\ns,3,3.06\ns,4,3.97\ns,5,5.03\nA,,1.5\nA,,4.7\nB,,3\nB,,3.1\n",
    );
    let unknowns = &common::json_in(folder.path(), "fit data.csv --show calibration")["calibration"]["unknowns"];
    assert!(unknowns[0]["low"].is_null() && unknowns[1]["low"].is_f64(), "{unknowns}");
    assert_eq!(
        common::run_in(folder.path(), "fit data.csv --show calibration").matches("readings disagree").count(),
        1
    );
}

#[test]
fn a_low_standard_that_only_the_weights_show_to_be_off_is_named() {
    let row = |i: i32| {
        let x = 2f64.powi(i / 3);
        format!("{x},{}\n", 10.0 * x * if i == 1 { 1.3 } else { 1.0 + f64::from(i * i % 7 - 3) / 200.0 })
    };
    let folder = common::folder_with((0..24).map(row).fold("x,y\n".to_owned(), |text, row| text + &row));
    let report = common::run_in(folder.path(), "fit data.csv --weights 1/x^2");
    assert!(report.contains("Remedy: --exclude 2\n"), "{report}");
}
