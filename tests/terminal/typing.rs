//! Data that is typed or pasted. The figures are R's.

use std::process::Command;

use super::Terminal;

const LINE: &str = "score = 46.795 + 4.423 hours";

#[test]
fn an_exercise_goes_from_the_start_screen_to_a_saved_report() {
    let mut terminal = Terminal::run("$L");
    terminal.shows(&["Type or paste data"]).press("\r").shows(&["Type a value"]);
    terminal.press("hours\rscore\r2\r55\r3\r60\r5\r72\r7\r74\r9\r88\r10\r91\r").shows(&[LINE, "6 rows"]);
    terminal.press("\x1b").shows(&["w working"]).press("w").shows(&["33310", "t test"]);
    terminal.press("t> 4\r").shows(&["do not reject"]).press("p6.5\r").shows(&["72.61223"]);
    terminal.press("E\r\r").shows(&["Saved typed-report.html"]);
    let report = std::fs::read_to_string(terminal.folder.path().join("typed-report.html")).unwrap();
    assert!(["33310", "2.131847", "67.87962"].iter().all(|figure| report.contains(figure)));
    terminal.press("q").shows(&["not saved"]).press("\r\r").is_given_back("status 0");
    terminal.shows(&["linefit typed-data.csv -x hours -y score"]);
}

#[test]
fn a_dash_opens_the_sheet_and_what_is_pasted_there_outlives_a_signal() {
    let mut terminal = Terminal::run("sh -c 'echo $$ > pid; exec $L -'; $L; $L");
    terminal.shows(&["Type a value"]).press("\x1b[200~hours 2 3 5 7 9 10\rscore 55 60 72 74 88 91\x1b[201~");
    let pid = std::fs::read_to_string(terminal.shows(&[LINE]).folder.path().join("pid")).unwrap();
    assert!(Command::new("bash").args(["-c", &format!("kill -HUP {pid}")]).status().unwrap().success());
    terminal.shows(&["Your typed data", "6 rows of hours, score"]).press("\r").shows(&[LINE]);
    terminal.press("\x03").shows(&["not saved"]).press("Quit\r").shows(&["▸Type or paste data"]);
    assert_eq!(terminal.folder.path().join("state/linefit").read_dir().unwrap().count(), 0);
}
