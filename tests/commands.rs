//! The commands, through the real program.

mod common;

use std::io::Read;
use std::process::{Command, Stdio};

use common::{ODD_NAMES, folder_with, json_in, linefit, printed, refusal, run, run_in};
use serde_json::{Value, json};

#[test]
fn the_text_report_fits_80_columns_under_every_model() {
    for options in [
        "pizza --predict 90 --solve 500",
        "mtcars -x hp --degree 10",
        "iris --group Species --se hac --no-intercept",
        "calibration --weights 1/x --ascii",
    ] {
        let report = run(&format!("fit --show all --sample {options}"));
        assert!(
            report.lines().all(|line| line.replace('\u{304}', "").chars().count() <= 80) && !report.contains("NaN"),
            "{report}"
        );
        assert_eq!(report.is_ascii(), options.ends_with("--ascii"));
    }
    let cited = "slope of 17.71 (95% CI 14.17 to 21.25), t(18) = 10.51, p = 4.1e-09, R² = 0.8599, n = 20.";
    assert!(
        run("--sample pizza").replace('\n', " ").contains(cited)
            && run("fit --sample pizza --format markdown").contains(cited)
    );
}

#[test]
fn json_has_only_the_sections_asked_for_and_null_for_what_is_undefined() {
    let folder = folder_with("x,y\n1,4\n3,10\n");
    let fit: Value = serde_json::from_str(&printed(&mut linefit(
        folder.path(),
        &["fit", "data.csv", "--format=json", "--show=coefficients", "--null-slope", "-2"],
    )))
    .unwrap();
    assert_eq!(
        fit["coefficients"][1],
        json!({"term": "x", "estimate": 3.0, "std_error": null, "t": null, "p": null, "low": null, "high": null})
    );
    assert_eq!(
        (&fit["slope_test"], fit.get("checks"), &fit["notes"][0]["code"]),
        (&json!({"null": -2.0, "alternative": "two-sided", "t": null, "p": null}), None, &json!("no_inference"))
    );
}

#[test]
fn every_name_in_the_output_is_in_the_manual() {
    fn names(value: &Value) -> Vec<String> {
        match value {
            Value::Object(fields) => {
                fields.iter().flat_map(|(name, value)| [vec![name.clone()], names(value)].concat()).collect()
            }
            Value::Array(items) => items.iter().flat_map(names).collect(),
            _ => Vec::new(),
        }
    }
    let outputs = [
        "fit --sample iris --group Species --weights 1/x --null-slope 1 --predict 5 --solve 3 --show all",
        "rank --sample iris",
        "simulate --samples 9",
    ];
    let mut all: Vec<String> = outputs
        .iter()
        .flat_map(|command| names(&serde_json::from_str(&run(&format!("{command} --format json"))).unwrap()))
        .collect();
    all.extend(run("rows --sample known-line --show all").lines().next().unwrap().split(',').map(String::from));
    all.retain(|name| !include_str!("../docs/formats.md").contains(&format!("`{name}`")));
    assert_eq!(all, [""; 0]);
}

#[test]
fn rows_keep_the_files_cells_and_predict_unknowns() {
    let folder = folder_with("status,x,y\n\"a, b\",0,1\n=1+2,1,3\n-,2,5\n@z,-3,\n+1,4,oops\nu,,8\n");
    let rows = printed(&mut linefit(folder.path(), &["rows", "data.csv", "-x", "x", "-y", "y"]));
    let lines: Vec<&str> = rows.lines().collect();
    assert!(
        lines[0].starts_with("row,status,status_file,x,y,fitted,")
            && lines[1].starts_with("1,used,\"a, b\",0,1,1.0,0.0,"),
        "{rows}"
    );
    assert!(lines[2].starts_with("2,used,'=1+2,1,3,3.0,"), "{rows}");
    assert_eq!(
        lines[4..],
        [
            "4,missing,'@z,-3,,,,,,,,,-5.0,,,,,,true",
            "5,unreadable,+1,4,oops,,,,,,,,,,,,,,",
            "6,missing,u,,8,,,,,,,,,,,3.5,,,true"
        ]
    );
}

#[test]
fn the_exit_status_tells_the_data_from_the_command_line() {
    let folder = folder_with("a,b,c,kind\n1,2,3,u\n1,5,4,v\n1,7,9,w\n");
    for (arguments, status, words) in [
        ("fit data.csv -x a -y b", 1, "constant"),
        ("fit data.csv -x kind -y b", 1, "text such as \"u\""),
        ("fit absent.csv", 1, "absent.csv"),
        ("fit .", 1, "folder"),
        ("fit data.csv", 2, "-y"),
        ("fit data.csv -x kinb -y b", 2, "did you mean \"kind\""),
        ("fit data.csv -x c -y b --exclude 4", 2, "no row 4"),
        ("fit data.csv -x c -y b --level 95", 2, "between 0 and 1"),
        ("fit data.csv -x c -y b -o out.svg", 2, "does not write svg"),
    ] {
        let (code, message) = refusal(folder.path(), arguments);
        assert!(code == Some(status) && message.contains(words), "{arguments}: {code:?} {message}");
    }
}

#[test]
fn the_output_is_the_same_bits_on_any_number_of_threads_and_through_a_pipe() {
    let text = (0..300_000u64)
        .fold("x,y\n".to_owned(), |text, i| text + &format!("{}.{},{}e-3\n", i % 977, i % 13, i * i % 100_003));
    let folder = folder_with(&text);
    for arguments in [
        &["fit", "-", "--format", "json", "--show", "all", "--se", "hac"][..],
        &["simulate", "--seed", "3", "--format", "json"],
    ] {
        let on = |threads: &str| {
            let mut command = linefit(folder.path(), arguments);
            printed(
                command
                    .env("RAYON_NUM_THREADS", threads)
                    .stdin(std::fs::File::open(folder.path().join("data.csv")).unwrap()),
            )
        };
        assert!(on("1") == on("2") && on("1") == on("7"));
    }
    let picture = printed(&mut linefit(folder.path(), &["plot", "data.csv", "--format", "svg", "--size", "1000x500"]));
    assert!(picture.len() < 1_000_000);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder_with("x,y\n".to_owned() + &"1,2\n2,5\n3,5\n".repeat(20_000));
    let mut child =
        linefit(folder.path(), &["rows", "data.csv"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_users_text_stays_text_in_every_format() {
    let folder = folder_with(ODD_NAMES);
    let output = |command: &str, format: &str| {
        printed(&mut linefit(folder.path(), &[command, "data.csv", "--group", "3", "--format", format]))
    };
    let formats = [
        ("fit", "text"),
        ("fit", "json"),
        ("fit", "markdown"),
        ("fit", "html"),
        ("fit", "r"),
        ("plot", "text"),
        ("plot", "svg"),
        ("rows", "csv"),
    ];
    assert!(formats.iter().all(|(command, format)| !output(command, format).contains(['\x1b', '\u{202e}'])));
    for page in [output("fit", "html"), output("plot", "svg")] {
        assert!(!page.contains("<script") && !page.contains("<i>") && page.contains("&lt;b&gt;*x*"));
    }
    let markdown = output("fit", "markdown");
    let prose = markdown.split_once("Made by:").unwrap().0;
    assert!(
        prose.contains(r"&lt;b&gt;\*x\*\|\`\$(a)\`") && !prose.contains("[a](b)") && !prose.contains('<'),
        "{prose}"
    );
    assert!(!output("fit", "html").contains("http"), "the page needs nothing from outside");
}

#[cfg(unix)]
#[test]
fn the_command_in_a_report_makes_the_report_again() {
    let folder = folder_with(ODD_NAMES);
    std::fs::rename(folder.path().join("data.csv"), folder.path().join("it's $(a)\n.csv")).unwrap();
    let first =
        printed(&mut linefit(folder.path(), &["fit", "it's $(a)\n.csv", "--where", "3 != '<i>'", "--format", "json"]));
    let command =
        serde_json::from_str::<Value>(&first).unwrap()["command"].as_str().unwrap().replacen("linefit", "\"$0\"", 1)
            + " --format json";
    assert_eq!(
        printed(Command::new("bash").current_dir(folder.path()).args(["-c", &command, env!("CARGO_BIN_EXE_linefit")])),
        first
    );
}

#[test]
fn arguments_come_from_a_file_but_a_flags_value_does_not() {
    let folder = folder_with("@time,y\n1,2\n2,5\n3,7\n4,0\n");
    std::fs::write(folder.path().join("saved"), "\u{feff}data.csv\r\n\r\n--exclude\r\n4\r\n-x\r\n").unwrap();
    let fit = json_in(folder.path(), "fit @saved @time");
    assert_eq!((&fit["x"], &fit["coefficients"][1]["estimate"]), (&json!("@time"), &json!(2.5)));
    assert_eq!(json_in(folder.path(), "fit @saved y -x @time")["x"], "@time", "the later flag wins");
    let (code, message) = refusal(folder.path(), "fit @data.tsv");
    assert!(code == Some(2) && message.contains("./@data.tsv"), "{message}");
}

#[cfg(unix)]
#[test]
fn a_long_list_of_rows_survives_in_the_command_and_in_a_file_of_arguments() {
    let rows: String = (0..60_000).map(|i| format!("{i},{}\n", i % 7)).collect();
    let folder = folder_with(format!("x,y\n{rows}"));
    let odd_rows: Vec<String> = (1..60_000).step_by(2).map(|row| row.to_string()).collect();
    std::fs::write(folder.path().join("odd"), format!("--exclude\n{}\n", odd_rows.join(","))).unwrap();
    let first = json_in(folder.path(), "fit data.csv @odd");
    assert_eq!(first["n"], 30_000);
    run_in(folder.path(), "fit data.csv @odd -o saved.args");
    assert_eq!(json_in(folder.path(), "fit @saved.args"), first);
    std::fs::write(folder.path().join("again"), format!("{} --format json", first["command"].as_str().unwrap()))
        .unwrap();
    let again = printed(&mut common::shell("bash", folder.path(), ". ./again"));
    assert_eq!(serde_json::from_str::<Value>(&again).unwrap(), first);
}

#[test]
fn a_value_may_start_with_a_hyphen() {
    let folder = folder_with("t,-dG\n1,2\n2,5\n3,7\n");
    assert_eq!(json_in(folder.path(), "rank data.csv -y -dG")[0]["x"], "t");
    let simulation = json_in(folder.path(), "simulate --slope -1e-3 --intercept -.5 --samples 9");
    assert_eq!((&simulation["slope"]["true"], &simulation["intercept"]["true"]), (&json!(-0.001), &json!(-0.5)));
}

#[test]
fn help_starts_with_examples_and_the_manual_page_has_every_flag() {
    assert!(run("--help").starts_with("Examples:") && run("completions zsh").contains("--x-transform"));
    assert!(!run("man").contains("(1)"), "the page cites no other pages");
    assert!(["exclude\\-box", "\\-\\-size", "\\-\\-samples"].iter().all(|flag| run("man").contains(flag)));
}

#[test]
fn figures_are_labelled_where_the_weights_or_the_robust_errors_do_not_reach_them() {
    let report = |options: &str| run(&format!("fit --sample calibration --show all {options}")).replace("\n  ", " ");
    let weighted = report("--weights 1/x");
    assert!(weighted.contains("unweighted Theil-Sen") && weighted.contains("unweighted Deming"), "{weighted}");
    let robust = report("--se hc3 --solve 1");
    assert!(robust.contains("a new observation or a solved conc ignore it"), "{robust}");
}

#[test]
fn a_field_that_json_lines_bring_late_is_a_column_named_or_not() {
    let late: String = (1..=3).map(|x| format!("{{\"x\":{x},\"y\":{},\"z\":{}}}\n", x * x, 3 * x)).collect();
    let folder = folder_with("{\"x\":0,\"y\":1}\n".repeat(30_000) + &late);
    assert_eq!(json_in(folder.path(), "fit data.csv -x x -y z")["coefficients"][1]["estimate"], json!(3.0));
    assert!(run_in(folder.path(), "rows data.csv -x x -y y").starts_with("row,status,x,y,z,"));
}

#[test]
fn a_flag_of_another_command_is_named_as_that() {
    let output =
        common::linefit(std::path::Path::new("."), &["fit", "--sample", "mtcars", "--title", "Cars"]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("is a flag of 'linefit plot'") && !message.contains("--table"), "{message}");
    assert_eq!(output.status.code(), Some(2));
}
