//! Trends over time: the period of the slope, Unix times, times after the last row, and averages.

mod common;

use common::{folder_with, json_in, run_in};

/// A reading every six hours for five days from 2024-01-01, rising by 8 a day, with a daily swing that averages to 0.
fn log() -> String {
    let row = |step: u32| {
        format!("{},{}\n", 1_704_067_200 + 21_600 * step, 2 * step + [3, 5, 1, 3][step as usize % 4] - 3 + 10)
    };
    "ts,used\n".to_owned() + &(0..20).map(row).collect::<String>()
}

#[test]
fn a_slope_over_decades_is_said_per_year_and_stays_per_day_in_json() {
    let folder = folder_with("day,level (mm)\n1984-01-01,0\n1996-01-01,36.1\n2008-01-01,71.9\n2020-01-01,108\n");
    // The steps are of 4,383 days, which is 12 years, so the slope is 359.8 / 120 a year.
    assert!(run_in(folder.path(), "fit data.csv").contains("Each year goes with a rise of 2.998 mm in level."));
    let slope = json_in(folder.path(), "fit data.csv")["coefficients"][1]["estimate"].as_f64().unwrap();
    assert!((slope - 359.8 / 43_830.0).abs() < 1e-14);
}

#[test]
fn unix_times_are_shown_as_dates_and_averaged_by_day() {
    let folder = folder_with(log());
    let arguments = "fit data.csv -x ts -y used --bucket day --predict +2d --predict 2024-02-01";
    let report = json_in(folder.path(), arguments);
    assert_eq!((report["n"].as_u64(), report["left_out"]["averaged"].as_u64()), (Some(5), Some(15)));
    assert!((report["coefficients"][1]["estimate"].as_f64().unwrap() * 86_400.0 - 8.0).abs() < 1e-9);
    let predicted_at = |place: usize| report["predictions"][place]["x"].as_f64().unwrap();
    assert_eq!([predicted_at(0), predicted_at(1)], [1_704_477_600.0 + 172_800.0, 1_706_745_600.0]);
    assert!(run_in(folder.path(), arguments).contains("2024-01-07 18:00"));
}

#[test]
fn the_last_rows_give_the_line_that_they_give_alone() {
    let folder = common::folder_with("x,y\n1,50\nNA,7\n3,90\n4,1\n5,3\n6,5\n");
    let report = common::json_in(folder.path(), "fit data.csv --last 3");
    assert_eq!(report["coefficients"][1]["estimate"], 2.0);
    assert_eq!([&report["left_out"]["earlier"], &report["left_out"]["missing"]], [3, 0]);
    assert_eq!(common::json_in(folder.path(), "fit data.csv --last 99")["n"], 5);
}
