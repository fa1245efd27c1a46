//! Unknowns are read off their own analyte's line. The figures are R's, from `lm` on each analyte's standards.

mod common;

use std::collections::HashMap;
use std::path::Path;

use common::{json_in, linefit, refusal, run};

const BATCH: &str = "tests/data/batch.csv -x conc -y area";

fn rows(options: &str) -> Vec<HashMap<String, String>> {
    let text = run(&format!("rows {BATCH} {options}"));
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
fn assert_near(got: &str, from_r: f64) {
    assert!((got.parse::<f64>().unwrap() / from_r - 1.0).abs() < 1e-10, "{got} is not {from_r}");
}

fn complaint(arguments: &str) -> String {
    let output = linefit(Path::new("."), &arguments.split(' ').collect::<Vec<_>>()).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn each_row_uses_its_own_groups_line() {
    let rows = rows("--group analyte --standards type==standard");
    assert_near(&rows[5]["solved"], 5.0198763250883);
    assert_near(&rows[11]["solved"], 5.0065559440559);
    assert_near(&rows[11]["solved_low"], 4.4706026411743);
    assert_near(&rows[12]["predicted"], 30.039130434783);
    assert_near(&rows[8]["residual"], -1.0913043478261);
    assert_eq!(rows[4]["status"], "control");
    assert_eq!([&rows[5]["extrapolated"], &rows[6]["extrapolated"], &rows[0]["extrapolated"]], ["false", "true", ""]);
    assert_eq!(rows[13]["solved"], "", "analyte c has no line of its own");
}

#[test]
fn each_group_answers_for_itself_and_what_is_pooled_says_so() {
    let options = format!("fit {BATCH} --group analyte --standards type==standard --solve 50 --predict 3");
    let fit = json_in(Path::new("."), &options);
    assert_near(&fit["groups"]["lines"][1]["solutions"][0]["x"].to_string(), 5.0065559440559);
    assert_near(&fit["groups"]["lines"][1]["predictions"][0]["fit"].to_string(), 30.039130434783);
    assert_eq!(fit["groups"]["lines"][0]["solutions"][0]["extrapolated"], true);
    assert_eq!(fit["solutions"][0]["pooled"], true);
    let report = run(&options);
    for label in ["conc (pooled)", "Coefficients (pooled)", "Checks (pooled)", "\n(pooled) ", "(pooled over analyte)"] {
        assert!(report.contains(label), "no {label:?} in {report}");
    }
}

#[test]
fn a_row_that_a_filter_drops_is_not_solved() {
    let rows = rows("--where analyte==b");
    assert_near(&rows[11]["solved"], 5.0065559440559);
    assert_eq!([&rows[5]["solved"], &rows[13]["solved"]], ["", ""]);
    assert!(complaint(&format!("rows {BATCH} --where type==standard")).contains("--standards"));
}

#[test]
fn a_filter_on_a_value_that_no_row_has_names_the_nearest() {
    for (filter, nearest) in [("type!=Contrl", "\"control\""), ("conc!=7", "\"8\"")] {
        let fit = json_in(Path::new("."), &format!("fit {BATCH} --where {filter}"));
        assert_eq!(fit["notes"][0]["code"], "unknown_value");
        assert!(fit["notes"][0]["message"].as_str().unwrap().contains(nearest), "{filter}: {}", fit["notes"]);
    }
    for command in ["rows", "plot", "fit --format r"] {
        assert!(complaint(&format!("{command} {BATCH} --where type!=contrl")).contains("\"control\""), "{command}");
    }
    assert!(complaint("rank --sample iris --where Species!=setosaa").contains("\"setosa\""));
    assert!(refusal(Path::new("."), &format!("fit {BATCH} --standards type==standart")).1.contains("\"standard\""));
}

fn table(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

const CYLINDERS: &str = "groups --sample mtcars -x wt -y mpg --group cyl";

#[test]
fn each_group_has_its_own_figures_under_any_model() {
    // From `lm`, `confint` and `sandwich::vcovHC` on the cars with 4 cylinders.
    let cases: [(&str, &[(&str, f64)]); 4] = [
        (
            "--level 0.95",
            &[
                ("intercept", 39.57119601304),
                ("slope", -5.64702526124),
                ("low", -9.83228414437),
                ("p", 0.01374278198675),
                ("r_squared", 0.50863259632),
                ("sigma", 3.33228288024),
            ],
        ),
        ("--weights hp", &[("slope", -5.7443945224), ("std_error", 1.78723833125), ("sigma", 29.13384924655)]),
        ("--se hc3", &[("std_error", 1.60539696825)]),
        ("--degree 2", &[("power_2", 3.29368861513)]),
    ];
    for (options, from_r) in cases {
        let groups = table(&run(&format!("{CYLINDERS} {options}")));
        assert_eq!(groups.iter().map(|group| &group["name"]).collect::<Vec<_>>(), ["6", "4", "8"]);
        from_r.iter().for_each(|&(name, value)| assert_near(&groups[1][name], value));
    }
    assert!(refusal(Path::new("."), "groups --sample mtcars -x wt -y mpg").1.contains("--group"));
}

/// Group g has y = g x + (1, −1, −1, 1) at four steps of x, so its slope is g and its s is √2, exactly.
#[test]
fn thousands_of_groups_are_exact_however_far_x_lies_from_zero() {
    let mut text = String::from("host,x,y\n");
    for (step, error) in [1, -1, -1, 1].into_iter().enumerate() {
        for group in 1..=20_000_i64 {
            let start: i64 = if group % 2 == 0 { 0 } else { 1_700_000_000_000 };
            let name = if group % 3 == 0 { "a-name-too-long-to-be-packed-" } else { "h" };
            text += &format!("{name}{group},{},{}\n", start + step as i64, group * step as i64 + error);
        }
    }
    text += "lone,1,1\nflat,1,1\nflat,1,2\n,1,1\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("log.csv"), text).unwrap();
    let output = |command: &str| {
        let arguments = [command, "log.csv", "-x", "x", "-y", "y", "--group", "host", "--missing", "none"];
        String::from_utf8(linefit(folder.path(), &arguments).output().unwrap().stdout).unwrap()
    };
    let groups = table(&output("groups"));
    assert_eq!(groups.len(), 20_002);
    for (group, slope) in groups.iter().zip(1..=20_000) {
        assert_near(&group["slope"], f64::from(slope));
        assert_near(&group["sigma"], std::f64::consts::SQRT_2);
    }
    assert_eq!([&groups[20_000]["no_line"], &groups[20_001]["no_line"]], ["too_few_rows", "constant_x"]);
    let report = output("fit");
    assert!(report.lines().count() < 200 && report.contains("These are the first 50."), "{report}");
}

#[test]
fn a_report_on_many_hosts_lists_those_that_fill_first_and_the_table_gives_dates() {
    let row = |i: usize| format!("h{},2024-01-{:02},{}\n", i / 3, 1 + i % 3, 10 + i % 3 * (1 + i / 3) / 2);
    let folder = common::folder_with((0..180).map(row).fold("host,day,used\n".to_owned(), |text, row| text + &row));
    let options = "data.csv -x day -y used --group host --solve 100";
    // The last host rises from 10 by 30 a day.
    let report = common::run_in(folder.path(), &format!("fit {options}"));
    let first_listed = report.lines().find(|line| line.starts_with('h') && !line.starts_with("host"));
    assert!(report.contains("The next to reach 100 is h59, at 2024-01-04"), "{report}");
    assert!(first_listed.unwrap().starts_with("h59 ") && report.contains("reach 100 first"), "{report}");
    let table = common::run_in(folder.path(), &format!("groups {options}"));
    assert!(table.contains(",no_line,solved_date,solved_lately\n") && table.ends_with(",2024-01-04,\n"), "{table}");
}

#[test]
fn a_disk_that_has_lately_begun_to_fill_is_solved_by_its_latest_rows() {
    let mut text = "host,time,used\n".to_owned();
    for hour in 0..28 * 24_i32 {
        let time = format!("2024-02-{:02}T{:02}:00", 1 + hour / 24, hour % 24);
        let hour = f64::from(hour);
        let cycle = 3.0 * (hour * std::f64::consts::TAU / 24.0).sin();
        // From 20 at hour 640 it gains 2 an hour, so it is full at hour 680, which is 8:00 on the 29th.
        let runaway = 20.0 + 2.0 * (hour - 640.0).max(0.0);
        let backup = 40.0 + 5.0 * (hour % 24.0 - 18.0).max(0.0);
        // It is full at hour 1000, which is 16:00 on 13 March.
        let cleaned = hour / 10.0 + if hour < 400.0 { 30.0 } else { 0.0 };
        for (host, used) in [
            ("steady", 50.0 + hour / 20.0 + cycle),
            ("sawtooth", 30.0 + hour % 56.0),
            ("runaway", runaway),
            ("backup", backup),
            ("cleaned", cleaned),
            ("over", 104.0 - hour / 500.0 + cycle / 9.0),
        ] {
            text += &format!("{host},{time},{used}\n");
        }
    }
    let folder = common::folder_with(text);
    let options = "data.csv -x time -y used --group host --solve 100";
    let groups = json_in(folder.path(), &format!("groups {options}"));
    assert!([0, 1, 3].iter().all(|&harmless| groups[harmless]["solutions_lately"].is_null()), "{groups}");
    let after_clean_up = groups[4]["solutions_lately"][0]["x"].as_f64().unwrap();
    assert!((after_clean_up - (19_795.0 + 16.0 / 24.0)).abs() < 1e-6, "{after_clean_up}");
    // as.numeric(as.Date("2024-02-29")) is 19782.
    let full = groups[2]["solutions_lately"][0]["x"].as_f64().unwrap();
    assert!((full - (19_782.0 + 8.0 / 24.0)).abs() < 1e-6, "{full}");
    let report = common::run_in(folder.path(), &format!("fit {options}"));
    assert!(report.lines().any(|line| line.starts_with("runaway") && line.contains("latest pace")), "{report}");
    let alone = common::run_in(folder.path(), "fit data.csv -x time -y used --where host==runaway --solve 100");
    assert!(alone.contains("2024-02-29 08:00 (latest pace)"), "{alone}");

    let alone = json_in(folder.path(), "fit data.csv -x time -y used --where host==runaway --solve 100");
    assert_eq!(alone["solutions"][0]["lately"], groups[2]["solutions_lately"][0]);

    let robust =
        common::run_in(folder.path(), "fit data.csv -x time -y used --where host==runaway --solve 100 --method robust");
    assert!(robust.contains("2024-02-29 08:00 (latest pace)"), "{robust}");

    let table = common::run_in(folder.path(), &format!("groups {options} --format text"));
    assert!(table.lines().any(|line| line.starts_with("over") && line.ends_with("already above")), "{table}");
    let rows = common::run_in(folder.path(), &format!("groups {options}"));
    assert!(rows.lines().nth(1).unwrap().contains(",2024-03-"), "a date is a date whatever its fraction: {rows}");
}

#[test]
fn a_groups_last_rows_decide_whether_it_has_got_there() {
    type UsedByDay = fn(f64) -> f64;
    let hosts: [(&str, UsedByDay); 7] = [
        ("hot", |day| 92.0 + day / 10.0),
        ("hotter", |day| 95.0 + day / 10.0),
        ("jumped", |day| if day < 24.0 { 50.0 } else { 96.0 }),
        ("emptying", |day| 95.0 - day),
        ("levelled", |day| (10.0 + 5.0 * day).min(85.0)),
        ("rotated", |day| 40.0 + 4.0 * (day % 9.4)),
        ("filling", |day| 60.0 + day / 2.0),
    ];
    let mut text = "host,time,used\n".to_owned();
    for hour in 0..28 * 24_u32 {
        for (host, used) in hosts {
            let wobble = f64::from(hour % 3) / 10.0 - 0.1;
            let used = used(f64::from(hour) / 24.0) + wobble;
            text += &format!("{host},2024-02-{:02}T{:02}:00,{used}\n", 1 + hour / 24, hour % 24);
        }
    }
    let folder = common::folder_with(text);
    let options = "data.csv -x time -y used --solve 90";
    let table = common::run_in(folder.path(), &format!("groups {options} --group host --format text"));
    let cell_ends = |host: &str, end: &str| table.lines().any(|line| line.starts_with(host) && line.ends_with(end));
    assert!(["hot ", "hotter", "jumped"].iter().all(|host| cell_ends(host, "already above")), "{table}");
    assert!(cell_ends("emptying", ")") && cell_ends("levelled", ")") && !table.contains("latest pace"), "{table}");

    let report = common::run_in(folder.path(), &format!("fit {options} --group host"));
    assert!(report.contains("The next to reach 90 is filling,"), "{report}");
    let higher = common::run_in(folder.path(), "fit data.csv -x time -y used --solve 110 --group host");
    assert!(higher.contains("The next to reach 110 is ") && !higher.contains("110 is levelled"), "{higher}");
    let alone = common::run_in(folder.path(), &format!("fit {options} --where host==jumped"));
    assert!(alone.contains("already above"), "{alone}");
}
