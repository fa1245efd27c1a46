//! Running the real program.
// Each test program uses its own share of these.
#![allow(dead_code)]

use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_linefit");

pub fn linefit(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(arguments).stdin(Stdio::null());
    command
}

/// A script for a shell, with the program on its path.
pub fn shell(name: &str, folder: &Path, script: &str) -> Command {
    let mut command = on_path(name, folder);
    command.args(["-c", script]);
    command
}

/// Another program, which can find linefit by its name.
pub fn on_path(name: &str, folder: &Path) -> Command {
    let own = Path::new(PROGRAM).parent().unwrap().to_owned();
    let usual = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([own].into_iter().chain(std::env::split_paths(&usual))).unwrap();
    let mut command = Command::new(name);
    command.current_dir(folder).env("PATH", path).stdin(Stdio::null());
    command
}

/// A folder that holds `data.csv`.
pub fn folder_with(text: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("data.csv"), text).unwrap();
    folder
}

#[track_caller]
pub fn printed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// What some arguments print. They are parted by spaces.
#[track_caller]
pub fn run_in(folder: &Path, arguments: &str) -> String {
    printed(&mut linefit(folder, &arguments.split(' ').collect::<Vec<_>>()))
}

#[track_caller]
pub fn run(arguments: &str) -> String {
    run_in(Path::new("."), arguments)
}

#[track_caller]
pub fn json_in(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&run_in(folder, &format!("{arguments} --format json"))).unwrap()
}

/// The exit status and the message.
#[track_caller]
pub fn refusal(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let output = linefit(folder, &arguments.split(' ').collect::<Vec<_>>()).output().unwrap();
    assert!(output.stdout.is_empty(), "{arguments} printed something");
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// Names and labels that would be markup, code or an escape sequence in some format.
pub const ODD_NAMES: &str = "\"<b>*x*|`$(a)`\",\"y\"\"'\x1b[2J\u{202e}\",</svg><script>\n1,2,[a](b)\n2,5,\"\"\");stop('\"\n3,5,[a](b)\n4,9,<i>\n6,9,<i>\n7,15,[a](b)\n";
