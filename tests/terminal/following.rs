//! Files and pipes that are still being written.

use std::fs::OpenOptions;
use std::io::Write;

use super::Terminal;

#[test]
fn an_open_pipe_is_shown_as_it_arrives_and_whole_once_it_ends() {
    let mut terminal = Terminal::run("mkfifo log; cat log | $L");
    terminal.shows(&["waiting for rows"]);
    let mut log = OpenOptions::new().write(true).open(terminal.folder.path().join("log")).unwrap();
    log.write_all(b"x,y\n1,2\n2,4\n3,6\n4,").unwrap();
    terminal.shows(&["following  3 rows", "2.000 x"]).press("e");
    log.write_all(b"8\n5,20").unwrap();
    terminal.shows(&["3 of 4 rows"]);
    drop(log);
    // R gives 5 for the last four rows.
    terminal.shows(&["4 of 5 rows", "+ 5.000 x"]).press("u").shows(&["  5 rows"]).press("q").is_given_back("status 0");
}

#[test]
fn a_followed_file_may_start_empty() {
    let mut terminal = Terminal::run("touch log.csv; $L log.csv --follow --predict 10");
    terminal.shows(&["waiting for rows"]);
    let mut log = OpenOptions::new().append(true).open(terminal.folder.path().join("log.csv")).unwrap();
    log.write_all(b"x,y\n1,1\n2,3\n3,2\n").unwrap();
    terminal.shows(&["following  3 rows", "x 10 → y 6.0"]);
    log.write_all(b"4,6\n").unwrap();
    terminal.shows(&["following  4 rows", "x 10 → y 13.5"]).press("q").is_given_back("status 0");
}
