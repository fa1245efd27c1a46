//! Each remedy through the command line. The figures are R's, with sandwich, clubSandwich and robustbase.

mod common;

use std::path::Path;

use common::{folder_with, json_in, refusal, run, run_in};
use serde_json::Value;

fn cars(options: &str) -> Value {
    json_in(Path::new("."), &format!("fit --sample mtcars -y mpg {options}"))
}

#[track_caller]
fn assert_near(got: &Value, from_r: f64, tolerance: f64) {
    assert!((got.as_f64().unwrap() / from_r - 1.0).abs() < tolerance, "{got} is not {from_r}");
}

#[test]
fn other_errors_change_the_interval_and_are_named_in_the_command() {
    assert_near(&cars("-x wt --se hc4")["coefficients"][1]["std_error"], 0.7770879767088, 1e-10);
    let clustered = cars("-x wt --cluster carb");
    assert_near(&clustered["coefficients"][1]["low"], -9.434773731737, 1e-9);
    assert!(clustered["command"].as_str().unwrap().ends_with("--cluster carb"));
}

#[test]
fn an_adjusted_fit_is_the_whole_models_and_predicts_at_the_others_means() {
    let fit = cars("-x wt --adjust hp --adjust qsec --predict 3");
    for (term, from_r) in [27.6105268582, -4.358797200163, -0.01782227160554, 0.5108336942451].into_iter().enumerate() {
        assert_near(&fit["coefficients"][term]["estimate"], from_r, 1e-10);
    }
    assert_near(&fit["predictions"][0]["high"], 26.41024945149, 1e-10);
    let rows = run("rows --sample mtcars -x wt -y mpg --adjust hp --adjust qsec");
    assert!(rows.lines().nth(1).unwrap().contains(",22.63835092"), "{rows}");
}

#[test]
fn differences_are_taken_after_the_transforms_and_n_counts_them() {
    let fit = cars("-x wt --y-transform log --differences");
    assert_eq!(fit["n"], 31);
    assert_near(&fit["coefficients"][1]["estimate"], -0.2717651143822, 1e-10);
    assert_near(&fit["coefficients"][1]["std_error"], 0.0343650195961, 1e-10);
}

#[test]
fn a_code_for_missing_leaves_its_rows_out() {
    let fit = cars("-x hp --missing 110");
    assert_eq!(fit["left_out"]["missing"], 32 - 29);
    assert_near(&fit["coefficients"][1]["estimate"], -0.06948377125344, 1e-10);
}

#[test]
fn a_code_is_missing_for_the_fit_the_filters_and_the_ranking() {
    let folder = folder_with("x,y,z\n1,3,1\n2,5,-999\n3,-999,2\n4,9,3\n5,11,M\n6,13,4\n");
    let json = |arguments: &str| json_in(folder.path(), arguments);
    let fit = json("fit data.csv -x x -y y");
    assert_near(&fit["coefficients"][1]["estimate"], 2.0, 1e-12);
    assert_eq!(fit["notes"][0]["code"], "missing_code");
    let as_written = json("fit data.csv -x x -y y --missing none");
    assert_eq!(as_written["n"], 6);
    assert!(as_written["command"].as_str().unwrap().ends_with("--missing none"));
    assert_eq!(json("fit data.csv -x x -y y --where z<9")["n"], 3);
    assert_eq!(json("fit data.csv -x x -y y --where z<9 --missing none")["n"], 5);
    assert_eq!(json("fit data.csv -x x -y y --where z<9 --missing none --missing 4")["n"], 3);
    assert_eq!(json("fit data.csv -x z -y y --missing M")["left_out"]["missing"], 3);
    assert_eq!(json("rank data.csv -y y --missing 6")[0]["n"], 4);
}

#[test]
fn another_method_has_none_of_the_figures_of_least_squares() {
    let robust = json_in(Path::new("."), "fit --sample cars --method robust");
    assert_near(&robust["coefficients"][1]["estimate"], 3.66598643107144, 1e-3);
    assert!(robust["anova"].is_null() && robust["summary"]["aic"].is_null());
}

/// The rows of a disk that fills over 200 days.
fn filling_disk() -> Vec<String> {
    let mut level = 0.0;
    let row = |day: u32| {
        level += 1.0 + f64::from(day * day * 7 % 23) / 5.0;
        format!("{day},{level}\n")
    };
    (0..200).map(row).collect()
}

#[test]
fn a_forecast_is_the_same_from_a_file_that_has_its_newest_row_first() {
    let forecast = |rows: Vec<String>| {
        let folder = folder_with(format!("day,used\n{}", rows.concat()));
        json_in(folder.path(), "fit data.csv --method ar1 --predict 230")["predictions"][0].clone()
    };
    let oldest_first = forecast(filling_disk());
    let newest_first = forecast(filling_disk().into_iter().rev().collect());
    for end in ["fit", "low", "high"] {
        assert_near(&newest_first[end], oldest_first[end].as_f64().unwrap(), 1e-6);
    }
}

#[test]
fn a_forecast_and_the_x_solved_for_it_agree_and_never_lie_in_the_past() {
    let folder = folder_with(format!("day,used\n{}", filling_disk().concat()));
    let tomorrow = json_in(folder.path(), "fit data.csv --method ar1 --predict 199.2")["predictions"][0]["fit"].clone();
    let soon = json_in(folder.path(), &format!("fit data.csv --method ar1 --solve {tomorrow}"));
    assert!(soon["solutions"][0]["low"].as_f64().unwrap() >= 199.0, "{soon}");
    let forecast = json_in(folder.path(), "fit data.csv --method ar1 --predict 260")["predictions"][0]["fit"].clone();
    let solution = &json_in(folder.path(), &format!("fit data.csv --method ar1 --solve {forecast}"))["solutions"][0];
    assert_near(&solution["x"], 260.0, 1e-6);
    assert!(solution["low"].as_f64().unwrap() < 260.0 && solution["high"].as_f64().unwrap() > 260.0);
}

#[test]
fn options_that_do_not_go_together_are_refused_by_name() {
    let (code, message) = refusal(Path::new("."), "fit --sample cars --method robust --se hc3");
    assert!(code == Some(2) && message.contains("--method") && message.contains("--se"), "{message}");
}

#[test]
fn no_report_leads_with_a_slope_that_misleads() {
    for format in ["text", "markdown"] {
        let report = run(&format!("fit --sample anscombe3 --format {format}")).replace('\n', " ");
        let lead = &report[..report.find("Diagnosis").unwrap()];
        // R gives 0.34539 without row 3.
        assert!(lead.contains("Row 3 lies apart") && lead.find("0.34539") < lead.find("0.4997"), "{lead}");
    }
}

#[test]
fn mending_applies_the_named_flags_once_and_keeps_what_the_user_chose() {
    let fit = |options: &str| json_in(Path::new("."), &format!("fit --sample iris {options}"));
    let plain = fit("--level 0.9");
    assert_eq!(plain["diagnosis"]["mended"]["flags"], serde_json::json!(["--adjust", "Species"]));
    let mended = fit("--level 0.9 --mend");
    assert_eq!(mended["diagnosis"], plain["diagnosis"]);
    assert_eq!(mended["coefficients"], fit("--level 0.9 --adjust Species")["coefficients"]);
    assert_near(&mended["coefficients"][1]["estimate"], 0.349880121777793, 1e-12);
    assert_eq!(json_in(Path::new("."), "fit --sample calibration --se hc3 --mend")["model"]["weights"], Value::Null);
}

#[test]
fn one_wild_row_is_found_among_more_rows_than_the_search_takes() {
    let noise = |row: u64| (row * row * 7919 % 1009) as f64 / 100.0;
    let line = |row: u64| {
        format!("{},{}\n", row * 37 % 1000, if row == 31_234 { 9e7 } else { (row * 37 % 1000) as f64 + noise(row) })
    };
    let folder = folder_with(format!("x,y\n{}", (0..50_000).map(line).collect::<String>()));
    let cause = &json_in(folder.path(), "fit data.csv")["diagnosis"]["causes"][0];
    assert_eq!(cause["flags"], serde_json::json!(["--exclude", "31235"]));
}

/// Four years of 60 firms in 12 towns.
fn panel() -> String {
    let line = |i: u32| {
        let (firm, x, z) = (i / 4, i * i * 7 % 23 + i / 4, i * i * i % 17);
        let y = x + z + i * i * 13 % 31 + firm % 9;
        let labels = format!("f{firm},y{},k{},t{}", i % 4, i * i % 7, i / 20);
        format!("{x},{y},{z},{},{},{labels}\n", 1 + i % 5, f64::from(i) / 10.0)
    };
    format!("x,y,z,w,tenth,firm,year,kind,town\n{}", (0..240).map(line).collect::<String>())
}

/// The slope's standard error, the low end of its interval, and the high end of the mean's at x = 20.
#[track_caller]
fn assert_as_club_sandwich(options: &str, [std_error, low, mean_high]: [f64; 3]) {
    let fit = json_in(folder_with(panel()).path(), &format!("fit data.csv -x x -y y --predict 20 {options}"));
    assert_near(&fit["coefficients"][1]["std_error"], std_error, 1e-9);
    assert_near(&fit["coefficients"][1]["low"], low, 1e-9);
    assert_near(&fit["predictions"][0]["mean_high"], mean_high, 1e-9);
}

#[test]
fn an_adjusted_line_has_the_whole_models_clustered_errors() {
    for (options, from_r) in [
        ("--adjust z --cluster firm", [0.0440261949745, 0.929385042652, 51.9309152935]),
        ("--adjust z --adjust kind --adjust year --cluster town", [0.0344243801151, 0.935894490277, 51.7587633544]),
        ("--adjust z --adjust firm --adjust year --cluster firm", [0.129194893047, 0.719621493023, 56.3795489637]),
        ("--adjust firm --cluster town", [0.141159802014, 0.621614406599, 58.6794485918]),
        ("--adjust town --adjust kind --cluster firm", [0.128537033169, 0.782692271826, 55.245476446]),
    ] {
        assert_as_club_sandwich(options, from_r);
    }
}

#[test]
fn many_levels_that_cross_the_clusters_are_refused() {
    let (code, message) = refusal(folder_with(panel()).path(), "fit data.csv -x x -y y --adjust firm --cluster year");
    assert!(code == Some(1) && message.contains("within one cluster"), "{message}");
}

#[test]
fn adjusting_numbers_are_differenced_too_and_even_steps_drop_out() {
    // lm(diff(y) ~ diff(x) + diff(z) + diff(tenth) + kind[-1])
    let folder = folder_with(panel());
    let options = "--differences --adjust z --adjust tenth --adjust kind";
    let fit = json_in(folder.path(), &format!("fit data.csv -x x -y y {options}"));
    assert_eq!(fit["coefficients"].as_array().unwrap().len(), 3);
    assert_near(&fit["coefficients"][1]["estimate"], 1.002099703415, 1e-10);
    assert_near(&fit["coefficients"][1]["std_error"], 0.09885018699985, 1e-10);
    assert_near(&fit["coefficients"][2]["estimate"], 1.113545051227, 1e-10);
    let rows = run_in(folder.path(), &format!("rows data.csv -x x -y y {options}"));
    assert!(rows.lines().nth(2).unwrap().contains(",8.72025254"), "{rows}");
    let (_, message) = refusal(folder.path(), &format!("fit data.csv -x x -y y {options} --cluster town"));
    assert!(message.contains("--differences") && message.contains("--cluster"), "{message}");
}

#[test]
fn a_weighted_fit_has_club_sandwichs_default_errors() {
    for (options, from_r) in [
        ("--cluster town", [0.0424186573978, 0.893834222969, 53.0647450289]),
        ("--degree 2 --cluster firm", [0.251822835743, 0.519146924638, 53.152938035]),
        ("--adjust z --adjust town --cluster town", [0.133730333735, 0.684235855989, 57.4805402839]),
    ] {
        assert_as_club_sandwich(&format!("--weights w {options}"), from_r);
    }
    assert_near(&cars("-x wt --weights 1/x^2 --cluster carb")["coefficients"][1]["low"], -10.0213748298, 1e-9);
    let nested = "fit data.csv -x x -y y --weights w --adjust firm --cluster firm";
    assert!(refusal(folder_with(panel()).path(), nested).1.contains("no weights"));
}

#[test]
fn rare_wild_rows_that_a_sample_would_miss_are_found() {
    let line = |row: u64| {
        let x = (row * 37 % 1000) as f64;
        format!(
            "{x},{}\n",
            if row % 3001 == 1500 { 200.0 * x } else { 2.0 * x + (row * row * 7919 % 1009) as f64 / 100.0 }
        )
    };
    let folder = folder_with(format!("x,y\n{}", (0..120_000).map(line).collect::<String>()));
    let diagnosis = &json_in(folder.path(), "fit data.csv")["diagnosis"];
    assert_eq!(diagnosis["causes"][0]["cause"], "outliers");
    assert_near(&diagnosis["mended"]["estimate"], 2.0, 1e-3);
}

#[test]
fn no_check_is_ticked_beside_a_diagnosis_of_its_own_fault() {
    // Six far rows hide each other, so none is an outlier or has much say alone.
    let row = |i: i32| if i < 6 { format!("{},{}\n", 60 + i, 3 + i % 2) } else { format!("{i},{}\n", i + i * i % 5) };
    let folder = common::folder_with((0..40).map(row).fold("x,y\n".to_owned(), |text, row| text + &row));
    let figures = common::json_in(folder.path(), "fit data.csv");
    assert_eq!(figures["diagnosis"]["causes"][0]["cause"], "outliers");
    assert_eq!(figures["checks"]["influence"]["verdict"], "ok");
    let report = common::run_in(folder.path(), "fit data.csv");
    assert!(report.contains("Influence: doubtful"), "{report}");
}

#[test]
fn a_column_far_to_the_right_can_reverse_the_slope() {
    let others = |cell: &str| vec![cell; 300].join(",");
    let mut text = format!("x,y,{},kind\n", others("other"));
    for i in 0..60 {
        let kind = i % 3;
        let x = 10 * kind + i * 7 % 10;
        text += &format!("{x},{},{},k{kind}\n", x - 25 * kind + i * i % 3, others("0"));
    }
    let figures = common::json_in(common::folder_with(text).path(), "fit data.csv -x x -y y");
    assert_eq!(figures["diagnosis"]["causes"][0]["column"], "kind");
}
