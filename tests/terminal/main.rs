//! The real program in a pseudo-terminal.
#![cfg(unix)]

mod combinations;
#[path = "../common/mod.rs"]
mod common;
mod following;
mod pictures;
mod typing;

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a bound on waiting for a failure, not a measure of speed.
const PATIENCE: Duration = Duration::from_secs(30);

struct Terminal {
    screen: vt100::Parser,
    /// All that has come from the program, escape sequences too.
    sent: String,
    reply_starts: usize,
    output: Receiver<Vec<u8>>,
    keyboard: Box<dyn Write + Send>,
    shell: Box<dyn Child + Send + Sync>,
    folder: tempfile::TempDir,
    master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// Runs a line of shell with job control, in which `$L` is the program, and then says whether the terminal is as it was.
    fn run(line: &str) -> Self {
        let (pair, folder) = (native_pty_system().openpty(PtySize::default()).unwrap(), tempfile::tempdir().unwrap());
        let script = format!(
            "set -m; before=$(stty -g); same() {{ [ $(stty -g) = $before ] && echo restored; }}; {line}; echo status $? $(same); read"
        );
        let mut command = CommandBuilder::from_argv(["bash", "-c", &script].map(Into::into).into());
        command.cwd(folder.path());
        [("L", env!("CARGO_BIN_EXE_linefit")), ("TERM", "xterm-256color"), ("LC_ALL", "C.UTF-8"), ("NO_COLOR", "")]
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        command.env("XDG_STATE_HOME", folder.path().join("state"));
        for name in ["TMUX", "STY", "ZELLIJ", "COLORFGBG"] {
            command.env_remove(name);
        }
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while reader.read(&mut bytes).is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok()) {
            }
        });
        let (shell, keyboard) = (pair.slave.spawn_command(command).unwrap(), pair.master.take_writer().unwrap());
        Self {
            screen: vt100::Parser::new(24, 80, 0),
            sent: String::new(),
            reply_starts: 0,
            output,
            keyboard,
            shell,
            folder,
            master: pair.master,
        }
    }

    /// Tells whether any came in time.
    fn takes_output(&mut self, patience: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(patience) else { return false };
        self.screen.process(&bytes);
        self.sent += &String::from_utf8_lossy(&bytes);
        true
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.reply_starts = self.sent.len();
        self.screen.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    #[track_caller]
    fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !texts.iter().all(|text| self.screen.screen().contents().contains(text)) {
            let time_left = deadline.saturating_duration_since(Instant::now());
            assert!(self.takes_output(time_left), "no {texts:?} in\n{}", self.screen.screen().contents());
        }
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.reply_starts = self.sent.len();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn is_given_back(&mut self, words: &str) -> &mut Self {
        let screen = self.shows(&[&format!("{words} restored")]).screen.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.shell.kill();
    }
}

#[test]
fn five_tasks_take_at_most_fifty_keys_by_the_hints_on_screen() {
    let mut terminal = Terminal::run(&format!("$L {}/assets/mtcars.csv", env!("CARGO_MANIFEST_DIR")));
    // The hint that must be on screen, the keys that it leads to, and what they bring.
    let walk: [(&str, &str, &[&str]); 11] = [
        ("x best x", "x", &["▸wt", "r -0.868"]),
        ("Enter take it", "\r", &["37.285 - 5.344 wt", "-6.486 to -4.203", "✓ equal variance"]),
        ("i influential", "i", &["Row 17 Chrysler Imperial"]),
        ("e exclude", "e", &["slope -5.870; with all rows -5.344"]),
        ("t transform", "t", &["log(mpg) vs wt"]),
        ("type to narrow", "log(m w", &["▸log(mpg) vs wt"]),
        ("Enter take it", "\r", &["25.8% in mpg"]),
        ("p predict", "p3\r", &["wt 3 → mpg 20.30"]),
        ("E export", "E", &["Report with plots"]),
        ("Enter take it", "\r", &["Save as mtcars-report.html"]),
        ("Enter take it", "\r", &["Saved mtcars-report.html"]),
    ];
    walk.iter().for_each(|(hint, keys, result)| _ = terminal.shows(&[hint]).press(keys).shows(result));
    let keys: usize = walk.iter().map(|step| step.1.len()).sum();
    assert!(keys <= 50, "{keys} keys");
    assert!(
        std::fs::read_to_string(terminal.folder.path().join("mtcars-report.html"))
            .unwrap()
            .contains("--y-transform log --exclude 17 --predict 3")
    );
    terminal.press("q").is_given_back("status 0").shows(&["log(mpg) = "]);
}

#[test]
fn keys_come_from_the_terminal_while_data_comes_from_a_pipe() {
    Terminal::run(r"printf 'x,y\n1,2\n2,5\n3,7\n' | $L")
        .shows(&["2.5000 x"])
        .press("S")
        .shows(&["0.3947 y"])
        .press("\x03")
        .is_given_back("status 0");
}

#[test]
fn a_signal_gives_the_terminal_back() {
    for (signal, status) in [("TERM", "status 143"), ("HUP", "status 129")] {
        let mut terminal = Terminal::run("sh -c 'echo $$ > pid; exec $L --sample pizza'");
        let pid = std::fs::read_to_string(terminal.shows(&["17.713"]).folder.path().join("pid")).unwrap();
        assert!(Command::new("bash").args(["-c", &format!("kill -{signal} {pid}")]).status().unwrap().success());
        terminal.is_given_back(status);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_explorer_ends_when_its_terminal_goes_without_a_signal() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_linefit"));
    command.args(["--sample", "pizza"]);
    command.env("TERM", "xterm");
    // Only a controlling terminal sends the signal.
    command.set_controlling_tty(false);
    let mut explorer = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut start = [0; 500];
    std::io::Read::read_exact(&mut pair.master.try_clone_reader().unwrap(), &mut start).unwrap();
    drop(pair.master);
    assert!(!explorer.wait().unwrap().success());
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let mut terminal = Terminal::run("$L --sample pizza; echo stopped $(same); read; fg");
    terminal
        .shows(&["17.713"])
        .press("\x1a")
        .is_given_back("stopped")
        .press("\r")
        .shows(&["17.713"])
        .press("i")
        .shows(&["Row 14"]);
    terminal.press("q").is_given_back("status 0");
}

#[test]
fn a_signal_to_stop_gives_the_terminal_back_too() {
    let mut terminal = Terminal::run("sh -c 'echo $$ > pid; exec $L --sample pizza'; echo stopped $(same); read; fg");
    let pid = std::fs::read_to_string(terminal.shows(&["17.713"]).folder.path().join("pid")).unwrap();
    assert!(Command::new("bash").args(["-c", &format!("kill -TSTP {pid}")]).status().unwrap().success());
    terminal.is_given_back("stopped").press("\r").shows(&["17.713"]).press("q").is_given_back("status 0");
}

#[test]
fn ctrl_z_does_not_hang_where_no_shell_could_bring_it_back() {
    let mut terminal = Terminal::run("set +m; $L --sample pizza");
    terminal.shows(&["17.713"]).press("\x1ai").shows(&["Row 14"]).press("q").is_given_back("status 0");
}

#[test]
fn every_key_of_a_burst_arrives() {
    let mut terminal = Terminal::run("$L --sample pizza");
    terminal.shows(&["17.713"]).press(&format!("{}jjjeq", "jk".repeat(1500)));
    terminal.is_given_back("status 0").shows(&["1 excluded (row 4)"]);
}

#[test]
fn quitting_does_not_wait_for_a_pipe_that_never_ends() {
    Terminal::run("$L <(echo x,y; yes 1,2 | head -n 400000; sleep 60)")
        .shows(&["partial", "1 Data"])
        .press("q")
        .is_given_back("status 0");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_a_message_and_leaves_the_terminal_as_it_was() {
    // One thread and one arena keep the program's own needs the same on any machine.
    let capped = "export RAYON_NUM_THREADS=1 MALLOC_ARENA_MAX=1; ulimit -v 200000";
    let rows = |count: usize| format!("{{ echo x,y; yes $'1,2\\n2,5\\n3,5' | head -n {count}; }} > data.csv");
    Terminal::run(&format!("{}; ({capped}; exec $L data.csv)", rows(15_000_000)))
        .is_given_back("status 1")
        .shows(&["not enough memory for a column"]);
    let mut terminal = Terminal::run(&format!("{}; ({capped}; exec $L data.csv)", rows(3_600_000)));
    terminal.shows(&["3,600,000 rows", "1.50000 x"]).press("s\r").shows(&["not enough memory for sorting"]);
    terminal.press("G").shows(&["Row 3600000"]).press("q").is_given_back("status 0");
}

#[test]
fn a_plain_terminal_gets_what_it_can_show() {
    Terminal::run("TERM=dumb $L --sample pizza").shows(&["built-in sample"]).is_given_back("status 0");
    let mut plain = Terminal::run("NO_COLOR=1 LC_ALL=C $L --sample pizza");
    let screen = plain.shows(&["17.713", "+ linear"]).screen.screen();
    let cells = (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
    assert!(
        screen.contents().is_ascii()
            && cells.clone().all(|cell| cell.fgcolor() == vt100::Color::Default)
            && cells.clone().any(vt100::Cell::inverse)
    );
}
