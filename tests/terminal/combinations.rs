//! Options in random combinations. Every way to a result gives the same one, or all refuse with the same reason.

use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::Value;

use super::Terminal;
use super::common::{folder_with, json_in, linefit, on_path, printed, refusal, run_in, shell};

const COLUMNS: [&str; 4] = ["-x x -y y", "-x x -y y", "-x day -y y", "-x x/z -y y"];
const OPTIONS: [&str; 38] = [
    "--x-transform log",
    "--y-transform sqrt",
    "--degree 2",
    "--no-intercept",
    "--weights z",
    "--weights 1/x^2",
    "--weights 1/y",
    "--se hc4",
    "--se hac",
    "--cluster site",
    "--adjust z",
    "--adjust kind",
    "--differences",
    "--bucket week",
    "--method robust",
    "--method ar1",
    "--method deming",
    "--method deming --ratio 2",
    "--method passing-bablok",
    "--y-error dy",
    "--y-error dy --x-error dx",
    "--group kind",
    "--mend",
    "--where z>1.2",
    "--where (site)in(s1,s2,s3,s4,s5)",
    "--standards site!=s6",
    "--exclude 3,10-12",
    "--exclude-box 20,30,0,1000",
    "--include 11",
    "--last 50",
    "--missing 12",
    "--level 0.9",
    "--null-slope 2",
    "--alternative less",
    "--predict 20",
    "--solve 60",
    "--solve 60 --readings 3",
    "--dilution z",
];

/// With a gap in x, a gap in y, and noise that grows.
fn table() -> String {
    let mut random = Random::seed_from_u64(1);
    let mut text = "day,x,y,z,dx,dy,kind,site\n".to_owned();
    for row in 0..60 {
        let x = f64::from(2 + row * 7 % 45);
        let y = 15.0 + 2.0 * x + x * random.random_range(-0.4..0.4);
        let [x, y] =
            [(x, 20), (y, 40)].map(|(value, gap)| if row == gap { String::new() } else { format!("{value:.2}") });
        let [z, dx, dy] = [1.0..3.0, 0.2..0.6, 2.0..9.0].map(|range| random.random_range::<f64, _>(range));
        let kind = ["a", "b", "c"][row as usize % 3];
        text += &format!(
            "2024-{:02}-{:02},{x},{y},{z:.2},{dx:.2},{dy:.2},{kind},s{}\n",
            row / 28 + 1,
            row % 28 + 1,
            row % 7
        );
    }
    text
}

fn combinations(usual_count: usize) -> Vec<String> {
    let mut random = Random::seed_from_u64(2);
    let combination = |_| {
        let count = random.random_range(1..6);
        let options: Vec<&str> = OPTIONS.sample(&mut random, count).copied().collect();
        format!("data.csv {} {}", COLUMNS.choose(&mut random).unwrap(), options.join(" "))
    };
    (0..std::env::var("LINEFIT_COMBINATIONS").map_or(usual_count, |count| count.parse().unwrap()))
        .map(combination)
        .collect()
}

fn is_taken(folder: &Path, options: &str) -> bool {
    linefit(folder, &["fit"]).args(options.split(' ')).output().unwrap().status.success()
}

/// Without what only `--mend` itself can say, which is how the model was come by.
fn figures(mut fit: Value) -> Value {
    let sections = fit.as_object_mut().unwrap();
    sections.retain(|name, _| !["diagnosis", "checks"].contains(&name.as_str()));
    fit
}

fn assert_all_refuse(folder: &Path, options: &str) {
    let (status, reason) = refusal(folder, &format!("fit {options}"));
    assert!(matches!(status, Some(1 | 2)) && reason.starts_with("linefit: "), "{options}: {reason}");
    for command in ["rows", "plot", "fit --format r", "fit --format html"] {
        assert_eq!(refusal(folder, &format!("{command} {options}")), (status, reason.clone()), "{command} {options}");
    }
}

fn assert_rows_agree(folder: &Path, options: &str, fit: &Value) {
    let text = run_in(folder, &format!("rows {options}"));
    let used = text.lines().filter(|line| line.split(',').nth(1) == Some("used"));
    assert_eq!(Some(used.count() as u64), fit["n"].as_u64(), "{options}");
}

fn assert_reports_agree(folder: &Path, options: &str, fit: &Value) {
    let text = run_in(folder, &format!("fit {options}"));
    let first_estimate = text.lines().skip_while(|line| !line.starts_with("Coefficients")).nth(2).unwrap();
    let page = run_in(folder, &format!("fit {options} --format html"));
    let markdown = run_in(folder, &format!("fit {options} --format markdown"));
    for figure in first_estimate.split(' ').filter(|word| word.parse::<f64>().is_ok()) {
        assert!(page.contains(figure) && markdown.contains(figure), "{options}: {figure}");
    }
    let made_by = markdown.lines().last().unwrap();
    let again = printed(&mut shell("sh", folder, &format!("{made_by} --format json")));
    assert_eq!(figures(serde_json::from_str(&again).unwrap()), figures(fit.clone()), "{options}: {made_by}");
}

/// The explorer leaves out the first row, and on quitting gives the equation and the command that opens it again.
fn assert_explorer_agrees(folder: &Path, options: &str, fit: &Value) {
    let equation_of = |arguments: &str| {
        let page = run_in(folder, &format!("fit {arguments} --format html"));
        page.split_once("<figcaption>").unwrap().1.split_once('<').unwrap().0.to_owned()
    };
    let words = shlex::try_join(options.split(' ')).unwrap();
    let mut terminal = Terminal::run(&format!("cd {}; read; $L {words}", folder.display()));
    terminal.resize(400, 30).press("\r").shows(&[&equation_of(options)]).press("E").shows(&["Report with plots"]);
    terminal
        .press("arguments\r")
        .shows(&["Save as"])
        .press("\r")
        .shows(&["Saved"])
        .press("q")
        .is_given_back("status 0");
    let screen = terminal.screen.screen().contents();
    let saved = screen.lines().find_map(|line| line.strip_prefix("linefit ")).unwrap();
    assert_eq!(figures(json_in(folder, &format!("fit {saved}"))), figures(fit.clone()), "{options}");
}

#[test]
fn the_commands_the_reports_and_the_explorer_agree_or_refuse_alike() {
    let mut taken = 0;
    for options in combinations(30) {
        let folder = folder_with(table());
        let folder = folder.path();
        if is_taken(folder, &options) {
            let fit = json_in(folder, &format!("fit {options}"));
            assert_rows_agree(folder, &options, &fit);
            assert_reports_agree(folder, &options, &fit);
            assert_explorer_agrees(folder, &options, &fit);
            taken += 1;
        } else {
            assert_all_refuse(folder, &options);
        }
    }
    assert!(taken >= 10, "only {taken} combinations were taken");
}

/// Each script ends by asserting that R's coefficients are linefit's.
#[test]
#[ignore = "needs Rscript"]
fn r_agrees_too() {
    let folder = folder_with(table());
    for options in combinations(30).into_iter().filter(|options| is_taken(folder.path(), options)) {
        let script = run_in(folder.path(), &format!("fit {options} --format r"));
        std::fs::write(folder.path().join("fit.R"), script).unwrap();
        let output = on_path("Rscript", folder.path()).arg("fit.R").output().unwrap();
        assert!(output.status.success(), "{options}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
