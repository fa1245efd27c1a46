//! The exported R script. Running it needs R with its packages, so those tests run with `cargo test -- --ignored`.

mod common;

use std::path::Path;

use common::{ODD_NAMES, folder_with, json_in, on_path, printed, run_in};

const PLAIN: &str =
    "name,x,y,g\n\"a, b\",1,2.5,u\nc,2,NA,u\nd,3,7.25e0,v\ne,4,8,u\nf,6,13,v\ng,7,,v\nh,9,17,u\ni,8,15,v\n";

fn many_rows() -> String {
    (0..12_000).fold("x;y;g\n".to_owned(), |text, i| text + &format!("{i};{},5 €;é{}\n", 3 * i + i % 7, i % 3))
}

#[test]
fn r_reads_only_a_plain_file_and_gets_any_other_from_linefit() {
    for (text, options, source) in [
        (PLAIN, "--where g!=w --group g", "read.csv(\"./data.csv\""),
        (PLAIN, "--where g<w", "d$y <- c(2.5, 7.25, 8, 13, 17, 15)"),
        ("x,y\n1,\u{a0}2\n2,5\n3,7\n", "--degree 1", "d$y <- c(2, 5, 7)"),
        ("x,y\n1,\"1,200.5\"\n2,5\n3,7\n", "--degree 1", "d$y <- c(1200.5, 5, 7)"),
        (&many_rows(), "--degree 1", "system2(\"linefit\""),
    ] {
        let script = run_in(folder_with(text).path(), &format!("fit data.csv --format r {options}"));
        assert!(script.contains(source), "no {source:?} in\n{script}");
        assert!(script.lines().last().unwrap().starts_with("stopifnot(abs(b - from_linefit)"), "{script}");
    }
}

/// Runs the script in R, and compares the coefficients that R finds with linefit's.
#[track_caller]
fn assert_r_agrees(folder: &Path, options: &str) {
    let script = run_in(folder, &format!("fit --format r {options}"));
    std::fs::write(folder.join("fit.R"), script + "cat('RESULT', sprintf('%.17g', b))\n").unwrap();
    let output = printed(on_path("Rscript", folder).arg("fit.R"));
    let from_r: Vec<f64> = output.split_once("RESULT ").unwrap().1.split(' ').map(|b| b.parse().unwrap()).collect();
    let fit = json_in(folder, &format!("fit {options}"));
    let own: Vec<f64> =
        fit["coefficients"].as_array().unwrap().iter().map(|b| b["estimate"].as_f64().unwrap()).collect();
    let agree = own.len() == from_r.len() && own.iter().zip(&from_r).all(|(own, r)| (own / r - 1.0).abs() < 1e-9);
    assert!(agree, "{options}: {own:?} {from_r:?}");
}

#[test]
#[ignore = "needs Rscript"]
fn r_finds_the_same_coefficients_under_every_model() {
    let folder = folder_with(include_str!("../assets/mtcars.csv"));
    for options in [
        "data.csv -x wt -y mpg --where cyl>4 --exclude 15-17 --include 3 --exclude-box 3.4,3.5,0,99 --weights hp --y-transform log --se hac",
        "data.csv -x wt -y mpg --group cyl --standards gear!=5 --predict 3 --weights 1/x",
        "--sample mtcars --group cyl --weights hp --predict 3",
        "data.csv -x hp/wt -y log(mpg-15) --weights 1/disp --adjust qsec^2 --missing 110 --where not(cyl==4)or(hp/cyl>20)",
        "data.csv -x wt -y mpg --where (carb)in(1,2,4)",
        "data.csv -x wt -y mpg --adjust hp --adjust qsec --missing 110 --se hc4",
        "--sample mtcars -x wt -y mpg --y-transform log --differences --predict 1",
        "--sample mtcars -x wt -y mpg --cluster carb",
        "data.csv -x wt -y mpg --differences --adjust hp --exclude 5 --x-transform log",
        "data.csv -x wt -y mpg --weights hp --cluster carb",
        "--sample known-line --weights 1/x^2 --no-intercept --degree 3 --x-transform sqrt",
        "--sample two-methods --method deming --ratio 2 --predict 3",
        "--sample two-methods --method passing-bablok",
        "data.csv -x wt -y mpg --method passing-bablok",
        "--sample pearson-york --y-error dy --x-error dx",
        "data.csv -x wt -y mpg --y-error drat --x-error am/10 --y-transform log10 --x-transform inverse",
        "data.csv -x wt -y mpg --y-error am --degree 2 --no-intercept",
    ] {
        assert_r_agrees(folder.path(), options);
    }
}

#[test]
#[ignore = "needs Rscript"]
fn r_finds_the_same_coefficients_in_awkward_files() {
    let dressed = "Title\n\nday;cost;g\n29.01.2024;1.400,5 €;a\n# moved\n05.02.2024;(2,5);b\n12.02.2024;4o;a\n;;\n19.02.2024;3.000;é\n26.02.2024;950;a\nSource: me\n";
    for (text, options) in [
        (PLAIN, "--group g --where name!=e"),
        ("x,y\n950,1.5s\n1.5K,2100ms\n2K,3s\n0.1M,1m\n0.2M,95s\n", "-x x -y y --where y<1.5m"),
        ("x,y,z\n1,3,1\n2,5.5,-99\n3,-999,2\n4,9,3\n5,12,2\n6,13,4\n", "-x x -y y --where z<9"),
        (dressed, "-x day -y cost --where g!=b"),
        (
            "x,y,\n1800000000,2,\n1800000001,3.5,\n1800000002,5,\n1800000003,6.75,\n1800000005,7,\n",
            "--degree 2 --se hc3",
        ),
        (ODD_NAMES, "--group 3 --x-transform inverse --y-transform square --predict 2"),
        ("part,x,y\n3\",1,2\n\"big\" one,2,5\nc,3,5\nd,5,9\n", "--exclude 3"),
        ("x;y\n10:00:01,800;1\n10:00:02,100;3\n10:00:04,900;4\n", "--degree 1"),
        ("x,y\n2024-01-01 10:00 GMT+1,1\n2024-01-01 11:00 GMT+2,3\n2024-01-01 15:00 GMT+1,4\n", "--degree 1"),
        ("x,y\n11OCT2024,1\n13OCT2024,3\n19OCT2024,4\n", "--degree 1"),
        ("x,y\r\r\n1,2\r\r\n2,5\r\r\n4,6\r\r\n5,1\r\r\n", "--exclude 4"),
        ("\u{feff}\"x\",\"y\"\n\"a\",1,2\n\"b\",2,5\n\n\"c\",4,6", "--degree 1"),
        ("x,y,g\n1,2,e\u{301}\n2,5,é\n4,6,e\u{301}\n5,1,b\n", "--where g==é"),
    ] {
        assert_r_agrees(folder_with(text).path(), &format!("data.csv {options}"));
    }
}

#[test]
#[ignore = "needs Rscript"]
fn r_gets_a_large_table_from_linefit_with_any_number_of_exclusions() {
    let folder = folder_with(many_rows());
    let odd_rows: Vec<String> = (1..12_000).step_by(2).map(|row| row.to_string()).collect();
    assert_r_agrees(
        folder.path(),
        &format!("data.csv --group g --where g!=é1x --weights 1/x --exclude {}", odd_rows.join(",")),
    );
}

#[test]
#[ignore = "needs Rscript"]
fn the_script_stops_where_r_does_not_find_linefits_coefficients() {
    let folder = folder_with(PLAIN);
    run_in(folder.path(), "fit data.csv -o fit.R");
    std::fs::write(folder.path().join("data.csv"), PLAIN.replace("2.5", "2.6")).unwrap();
    let output = on_path("Rscript", folder.path()).arg("fit.R").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("from_linefit") && !output.status.success());
}

#[test]
#[ignore = "needs Rscript"]
fn the_scripts_of_the_other_methods_pass_their_own_assertions() {
    let folder = folder_with(PLAIN);
    for options in [
        "--sample huron --method ar1",
        "--sample cars --method robust",
        "data.csv -x x -y y --adjust g",
        "--sample mtcars -x wt -y mpg --adjust hp --cluster carb",
    ] {
        let script = run_in(folder.path(), &format!("fit --format r {options}"));
        std::fs::write(folder.path().join("fit.R"), script + "cat('AGREED')\n").unwrap();
        assert!(printed(on_path("Rscript", folder.path()).arg("fit.R")).ends_with("AGREED"), "{options}");
    }
}

/// Runs the script in R, and looks among the numbers that it prints for each figure of linefit's first prediction.
#[track_caller]
fn assert_r_predicts_alike(options: &str, tolerance: f64) {
    let folder = folder_with(include_str!("../assets/mtcars.csv"));
    run_in(folder.path(), &format!("fit {options} -o fit.R"));
    let output = printed(on_path("Rscript", folder.path()).arg("fit.R"));
    let from_r: Vec<f64> = output.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let fit = json_in(folder.path(), &format!("fit {options}"));
    for figure in ["fit", "mean_low", "mean_high", "low", "high"] {
        let own = fit["predictions"][0][figure].as_f64().unwrap();
        assert!(from_r.iter().any(|r| (own / r - 1.0).abs() < tolerance), "{options}: no {figure} {own} in\n{output}");
    }
}

#[test]
#[ignore = "needs Rscript"]
fn r_predicts_as_linefit_does_from_an_adjusted_or_a_robust_line() {
    for options in [
        "--sample iris --adjust Species --adjust Petal.Width --differences --predict 1",
        "--sample iris --adjust Species --predict 6 --predict 7",
        "data.csv -x wt -y mpg --adjust hp --x-transform inverse --weights 1/x --level 0.9 --predict 3",
    ] {
        assert_r_predicts_alike(options, 1e-6);
    }
    assert_r_predicts_alike("--sample cars --method robust --x-transform sqrt --predict 21", 1e-4);
}

#[test]
fn the_script_says_that_it_has_no_forecasts() {
    let script = run_in(Path::new("."), "fit --sample huron --method ar1 --predict 1980 --format r");
    assert!(script.contains("# This script has no forecasts"), "{script}");
}
