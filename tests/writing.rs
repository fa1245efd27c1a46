//! Where `-o` writes, and what it leaves alone.
#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use common::{folder_with, linefit, printed, refusal, run_in, shell};

const DATA: &str = "x,y\n1,2\n2,5\n3,5\n";

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn the_input_is_never_replaced_and_a_full_disk_is_named() {
    let folder = folder_with(DATA);
    let input = folder.path().join("data.csv");
    symlink(&input, folder.path().join("soft.csv")).unwrap();
    fs::hard_link(&input, folder.path().join("hard.csv")).unwrap();
    for name in ["./data.csv", "soft.csv", "hard.csv"] {
        let (_, message) = refusal(folder.path(), &format!("rows data.csv -o {name}"));
        assert!(message.contains("input file"), "{name}: {message}");
    }
    let mut redirected = linefit(folder.path(), &["rows", "-", "-o", "data.csv"]);
    assert!(!redirected.stdin(fs::File::open(&input).unwrap()).output().unwrap().status.success());
    assert_eq!(read(folder.path(), "data.csv"), DATA);
    let (code, message) = refusal(folder.path(), "fit data.csv -o /dev/full");
    assert!(code == Some(1) && message.contains("No space"), "{message}");
}

#[test]
fn an_open_descriptor_is_written_to_and_not_replaced() {
    let folder = folder_with(DATA);
    symlink("/dev/stdout", folder.path().join("out")).unwrap();
    let report = run_in(folder.path(), "fit data.csv");
    for script in [
        "echo before > log; linefit fit data.csv -o /dev/stdout >> log; echo after >> log",
        "{ echo before; linefit fit data.csv -o out; echo after; } > log",
        "{ echo before >&2; linefit fit data.csv -o /dev/stderr; echo after >&2; } 2> log",
        "echo before > log; linefit fit data.csv -o /dev/fd/7 7>> log; echo after >> log",
        "mkfifo pipe; { echo before; cat pipe; echo after; } > log & linefit fit data.csv -o pipe; wait",
    ] {
        printed(&mut shell("bash", folder.path(), script));
        assert_eq!(read(folder.path(), "log"), format!("before\n{report}after\n"), "{script}");
    }
}

#[test]
fn links_and_modes_come_out_as_after_the_shells_redirection() {
    let folder = folder_with(DATA);
    let report = run_in(folder.path(), "fit data.csv");
    let script = "umask 022; mkdir in; ln -s new in/dangling; linefit fit data.csv -o in/dangling
        echo old > private; chmod 600 private; linefit fit data.csv -o private
        seq 9999 > one; ln one two; linefit fit data.csv -o one";
    printed(&mut shell("bash", folder.path(), script));
    assert!(folder.path().join("in/dangling").is_symlink());
    assert_eq!(mode(&folder.path().join("in/new")), 0o644);
    assert_eq!(mode(&folder.path().join("private")), 0o600);
    for name in ["in/new", "private", "one", "two"] {
        assert_eq!(read(folder.path(), name), report, "{name}");
    }
}

#[test]
fn a_read_only_file_and_a_circle_of_links_are_refused() {
    let folder = folder_with(DATA);
    printed(&mut shell("bash", folder.path(), "echo mine > kept; chmod 444 kept; ln -s round round"));
    for (name, reason) in [("kept", "read-only"), ("round", "circle")] {
        let (code, message) = refusal(folder.path(), &format!("fit data.csv -o {name}"));
        assert!(code == Some(1) && message.contains(reason), "{message}");
    }
    assert_eq!(read(folder.path(), "kept"), "mine\n");
}

#[test]
fn a_process_that_is_killed_while_it_writes_leaves_nothing_behind() {
    let folder = folder_with("x,y\n".to_owned() + &"1,2\n2,5\n3,5\n".repeat(5000));
    // The limit on a file's size sends its signal at a known point of the writing.
    let script = "echo old > rows.csv; (ulimit -c 0 -f 64; exec linefit rows data.csv -o rows.csv); echo $?; ls -A";
    assert_eq!(printed(&mut shell("bash", folder.path(), script)), "153\ndata.csv\nrows.csv\n");
    assert_eq!(read(folder.path(), "rows.csv"), "old\n");
}

#[test]
fn the_name_of_a_format_that_is_not_written_is_refused_with_what_to_do() {
    let folder = folder_with(DATA);
    for (arguments, instead) in [
        ("fit data.csv -o a.pdf", ".html"),
        ("fit data.csv --format html -o a.DOCX", ".html"),
        ("plot data.csv -o a.jpg", ".png or .svg"),
        ("rows data.csv -o a.xlsx", ".csv"),
        ("rows data.csv -o a.csv.gz", "unpacked"),
    ] {
        let (code, message) = refusal(folder.path(), arguments);
        assert!(code == Some(2) && message.contains(instead), "{arguments}: {message}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_and_a_descriptor_that_is_open_for_reading_are_refused() {
    let folder = folder_with(DATA);
    let script =
        "echo kept > log; ! linefit fit data.csv -o /dev/fd/3 3< log 2>&1 && ! linefit fit data.csv -o new/ 2>&1";
    let said = printed(&mut shell("bash", folder.path(), script));
    assert!(said.contains("it is read-only") && said.contains("it names a folder"), "{said}");
    assert!(read(folder.path(), "log") == "kept\n" && !folder.path().join("new").exists());
}
