//! Plots as pictures. Each test plays the terminal's side: it answers, or keeps silent, and reads what it is sent.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Terminal;

// As kitty 0.26 and xterm answer.
const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;19;10t\x1b]11;rgb:1818/1818/1818\x1b\\\x1b[?62;c";
const SIXEL: &str = "\x1b[?1;0;256S\x1b[6;19;10t\x1b]11;rgb:ffff/ffff/ffff\x1b\\\x1b[?63;1;2;4;6c";
const ITERM: &str = "\x1bP>|iTerm2 3.5\x1b\\\x1b[6;19;10t\x1b[?62;4c";
const LAST_QUESTION: &str = "\x1b[c";
const KITTY_PICTURE: &str = "\x1b_Ga=T";
const SIXEL_PICTURE: &str = "\x1bP0;1q";
const ITERM_PICTURE: &str = "\x1b]1337;File=";
/// Ends the pictures of one frame.
const END_OF_UPDATE: &str = "\x1b[?2026l";
const PIZZA: &str = "$L --sample pizza";

impl Terminal {
    fn answering(line: &str, answers: &str) -> Self {
        let mut terminal = Self::run(line);
        terminal.is_sent(LAST_QUESTION).press(answers);
        terminal
    }

    /// Since the last key, or change of size.
    fn reply(&self) -> &str {
        &self.sent[self.reply_starts..]
    }

    #[track_caller]
    fn is_sent(&mut self, sequence: &str) -> &mut Self {
        while !self.reply().contains(sequence) {
            assert!(self.takes_output(super::PATIENCE), "no {sequence:?} in\n{}", self.screen.screen().contents());
        }
        self
    }

    fn settles(&mut self) -> &mut Self {
        while self.takes_output(Duration::from_millis(700)) {}
        self
    }

    fn has_had_pictures(&self) -> bool {
        [KITTY_PICTURE, SIXEL_PICTURE, ITERM_PICTURE].iter().any(|start| self.sent.contains(start))
    }

    /// The numbers of the pictures that kitty would hold.
    fn kitty_pictures(&self) -> BTreeSet<&str> {
        let mut pictures = BTreeSet::new();
        for command in self.sent.split("\x1b_G").skip(1) {
            let keys: Vec<&str> = command.split([';', '\x1b']).next().unwrap().split(',').collect();
            let number = keys.iter().find_map(|key| key.strip_prefix("i="));
            match keys[..] {
                ["a=T", ..] => _ = pictures.insert(number.unwrap()),
                ["a=d", "d=I", ..] => _ = pictures.remove(number.unwrap()),
                ["a=d", "d=A", ..] => pictures.clear(),
                _ => {}
            }
        }
        pictures
    }
}

#[test]
fn each_protocol_gets_its_own_pictures_after_the_text() {
    for (answers, picture) in [(KITTY, KITTY_PICTURE), (SIXEL, SIXEL_PICTURE), (ITERM, ITERM_PICTURE)] {
        let mut terminal = Terminal::answering(r"printf 'x,y\n1,2\n2,5\n3,7\n' | $L", answers);
        terminal.is_sent(picture);
        assert!(terminal.sent.find("2.5000").unwrap() < terminal.sent.find(picture).unwrap());
        terminal.press("q").is_given_back("status 0");
    }
}

#[test]
fn any_doubt_means_cells() {
    let cases = [
        (PIZZA, String::new()),
        (PIZZA, "\x1b[?4;6c".into()),
        (PIZZA, SIXEL.replace("256S", "16S")),
        (PIZZA, SIXEL.replace("\x1b[6;19;10t", "")),
        (PIZZA, SIXEL.replace("rgb:ffff/ffff/ffff", "?")),
        (PIZZA, KITTY.replace("OK", "ENOTSUPPORTED")),
        (PIZZA, format!("\x1bP>|tmux 3.4\x1b\\{SIXEL}")),
        ("TMUX=a $L --sample pizza", SIXEL.into()),
        ("NO_COLOR=1 $L --sample pizza", KITTY.into()),
        ("$L --sample pizza --graphics cells", KITTY.into()),
        ("$L --sample pizza --graphics pixels --ascii", KITTY.into()),
    ];
    let mut terminals = cases.each_ref().map(|(line, answers)| Terminal::answering(line, answers));
    for (terminal, case) in terminals.iter_mut().zip(&cases) {
        assert!(!terminal.shows(&["17.713"]).settles().has_had_pictures(), "{case:?}");
    }
}

#[test]
fn asking_for_pixels_overrules_a_doubt() {
    Terminal::answering("TMUX=a $L --sample pizza --graphics pixels", "\x1b[?62;4c").is_sent(SIXEL_PICTURE);
}

#[test]
fn a_late_answer_is_not_taken_for_keys() {
    let mut terminal = Terminal::run(PIZZA);
    terminal.shows(&["17.713"]).press("/").settles().press(&format!("ab{KITTY}cd")).shows(&["abcd"]);
    assert!(!terminal.is_sent(END_OF_UPDATE).kitty_pictures().is_empty());
}

#[test]
fn the_answers_are_not_left_for_the_shell_after_a_quick_quit() {
    let mut terminal = Terminal::answering("$L --sample pizza; echo ready; read line; echo \"got <$line>\"", "q");
    std::thread::sleep(Duration::from_millis(50));
    terminal.press(KITTY).shows(&["ready"]).press("own\r").shows(&["got <own>"]);
}

#[test]
fn no_picture_outlasts_its_plot() {
    let mut terminal = Terminal::answering("$L --sample pizza; echo stopped $(same); read; fg", KITTY);
    let tiles = terminal.is_sent(END_OF_UPDATE).settles().kitty_pictures().len();
    // The keys that take the pictures away, what then shows, and the keys that bring them back.
    for (away, sign, back) in [("?", "To start with", "?"), ("a", "└", "aa"), ("\x1a", "stopped restored", "\r")] {
        assert_eq!(terminal.press(away).shows(&[sign]).settles().kitty_pictures().len(), 0, "{away:?}");
        assert_eq!(terminal.press(back).is_sent(END_OF_UPDATE).settles().kitty_pictures().len(), tiles, "{back:?}");
    }
    // Only the table has room.
    assert_eq!(terminal.resize(60, 20).settles().kitty_pictures().len(), 0);
    terminal.resize(80, 24).is_sent(END_OF_UPDATE);
    assert_eq!(terminal.press("q").is_given_back("status 0").kitty_pictures().len(), 0);
}

#[test]
fn a_signal_leaves_no_picture() {
    let mut terminal = Terminal::answering("sh -c 'echo $$ > pid; exec $L --sample pizza'", KITTY);
    let pid = std::fs::read_to_string(terminal.is_sent(END_OF_UPDATE).folder.path().join("pid")).unwrap();
    assert!(Command::new("bash").args(["-c", &format!("kill -TERM {pid}")]).status().unwrap().success());
    assert_eq!(terminal.is_given_back("status 143").kitty_pictures().len(), 0);
}

#[test]
fn a_cursor_move_sends_at_most_100_kb_and_a_held_key_builds_no_backlog() {
    let rows = "awk 'BEGIN { print \"x,y\"; for (i = 0; i < 30000; i++) print rand() \",\" rand() + rand() }' > a.csv";
    for answers in [KITTY, SIXEL] {
        let mut terminal = Terminal::answering(&format!("{rows}; $L a.csv"), answers);
        terminal.shows(&["30,000 rows", "linear"]).resize(160, 48).is_sent(END_OF_UPDATE);
        // A move that has been drawn shows that the first pictures are all there.
        terminal.settles().press("j").is_sent(END_OF_UPDATE).settles().press("j").is_sent(END_OF_UPDATE).settles();
        let bytes = terminal.press("j").is_sent(END_OF_UPDATE).settles().reply().len();
        assert!(bytes <= 100_000, "{bytes} bytes");
        terminal.press(&"j".repeat(200)).shows(&["Row 204"]).settles();
        let updates = terminal.reply().matches(END_OF_UPDATE).count();
        assert!(updates < 50, "{updates} updates");
    }
}

#[test]
fn random_keys_clicks_pastes_and_resizes_leave_the_explorer_running_and_no_picture_behind() {
    // All but those that quit, suspend, or turn the pictures off.
    const KEYS: &str = "\r\r\r\r\t jjklhgGxy[]SctmFpPuUieevVfs/1234zrrboTXZ+-0HLwdDYO?ABBCIIW.9";
    const OTHERS: [&str; 4] = ["\x1b\x1b", "\x1b\x1b", "\x1b\x1b", "\x1b[200~1\t2\n3\t5\n\x1b[201~"];
    let keys: Vec<String> =
        KEYS.chars().map(String::from).chain(OTHERS.repeat(3).into_iter().map(String::from)).collect();
    for (seed, (answers, sample)) in [(KITTY, "iris"), (SIXEL, "assay")].into_iter().enumerate() {
        let mut random = Random::seed_from_u64(seed as u64);
        let mut terminal = Terminal::answering(&format!("sh -c 'echo $$ > pid; exec $L --sample {sample}'"), answers);
        terminal.is_sent(END_OF_UPDATE);
        for _ in 0..std::env::var("LINEFIT_SHAKES").map_or(300, |count| count.parse().unwrap()) {
            let column = random.random_range(20..130);
            let row = random.random_range(5..40);
            match random.random_range(0..20) {
                0 => terminal.resize(column, row),
                1 | 2 => terminal.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")),
                _ => terminal.press(keys.choose(&mut random).unwrap()),
            };
            while terminal.takes_output(Duration::from_millis(15)) {}
        }
        let pid = std::fs::read_to_string(terminal.resize(100, 30).settles().folder.path().join("pid")).unwrap();
        assert!(!terminal.sent.contains("panicked"), "{}", terminal.screen.screen().contents());
        assert!(Command::new("bash").args(["-c", &format!("kill -TERM {pid}")]).status().unwrap().success());
        assert_eq!(terminal.is_given_back("status 143").kitty_pictures().len(), 0);
    }
}
