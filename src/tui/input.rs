//! Reads the terminal, and parts its answers from the user's keys. crossterm's own reader would drop some answers and
//! take others for keys.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};

use super::graphics::Answer;

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
/// While answers are due, a lone escape may be the start of one, whose rest is waited for so long.
const REST_OF_A_START: Duration = Duration::from_millis(50);
/// The same once an answer has surely begun. After that it is dropped, so that keys get through again.
const REST_OF_AN_ANSWER: Duration = Duration::from_secs(1);

#[derive(Debug, PartialEq)]
pub enum Input {
    User(Event),
    Terminal(Answer),
}

/// What some bytes start with.
#[derive(Debug, PartialEq)]
enum Start {
    /// Bytes that mean nothing give no input.
    Whole {
        input: Option<Input>,
        length: usize,
    },
    PartOfAKey,
    PartOfAnAnswer,
    /// A key, unless more follows at once.
    Either,
}

fn answer(start: &str, rest: &[u8]) -> Start {
    let is_control_sequence = start.starts_with("\x1b[");
    let is_end = |&byte: &u8| if is_control_sequence { byte >= b'@' } else { byte == BELL || byte == ESCAPE };
    let Some(end) = rest.iter().position(is_end) else { return Start::PartOfAnAnswer };
    let length = end + if rest[end] == ESCAPE { 2 } else { 1 };
    if length > rest.len() {
        return Start::PartOfAnAnswer;
    }
    let text = String::from_utf8_lossy(&rest[..if is_control_sequence { length } else { end }]);
    // Page Down with a modifier starts as the size of a cell does.
    if is_control_sequence && text.ends_with('~') {
        return key(&[start.as_bytes(), &rest[..length]].concat());
    }
    Start::Whole { input: Some(Input::Terminal(Answer::read(start, &text))), length: start.len() + length }
}

fn key(bytes: &[u8]) -> Start {
    if let [ESCAPE] | [ESCAPE, ESCAPE, ..] = bytes {
        return Start::Whole { input: Some(Input::User(Event::Key(KeyCode::Esc.into()))), length: 1 };
    }
    let shortest = if bytes.starts_with(&[ESCAPE]) { 2 } else { 1 };
    for length in shortest..=bytes.len() {
        let event = match terminput::Event::parse_from(&bytes[..length]) {
            Ok(None) => continue,
            Ok(Some(event)) => terminput_crossterm::to_crossterm(event).ok(),
            Err(_) => None,
        };
        return Start::Whole { input: event.map(Input::User), length };
    }
    Start::PartOfAKey
}

fn start_of(bytes: &[u8]) -> Start {
    if let Some(start) = Answer::STARTS.iter().find(|start| bytes.starts_with(start.as_bytes())) {
        answer(start, &bytes[start.len()..])
    } else if !bytes.is_empty() && Answer::STARTS.iter().any(|start| start.as_bytes().starts_with(bytes)) {
        Start::Either
    } else {
        key(bytes)
    }
}

/// Ends when the terminal has gone.
pub struct Reader {
    chunks: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    answers_are_due: bool,
}

impl Reader {
    /// Standard input may be the data.
    pub fn open() -> io::Result<Self> {
        let stdin = io::stdin();
        let mut terminal =
            if stdin.is_terminal() { File::from(stdin.as_fd().try_clone_to_owned()?) } else { File::open("/dev/tty")? };
        let (sender, chunks) = mpsc::channel();
        // A thread of its own gives reading a time limit, since on macOS /dev/tty cannot be polled.
        thread::Builder::new().spawn(move || {
            let mut bytes = [0; 1 << 16];
            loop {
                match terminal.read(&mut bytes) {
                    Ok(count @ 1..) if sender.send(bytes[..count].to_vec()).is_ok() => {}
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => return,
                }
            }
        })?;
        Ok(Self { chunks, unread: Vec::new(), answers_are_due: true })
    }

    /// Of a terminal that has sent these, and gone.
    #[cfg(any(test, fuzzing))]
    pub fn of_chunks<'a>(sent: impl Iterator<Item = &'a [u8]>) -> Self {
        let (sender, chunks) = mpsc::channel();
        sent.for_each(|chunk| _ = sender.send(chunk.to_vec()));
        Self { chunks, unread: Vec::new(), answers_are_due: true }
    }

    /// Tells whether more came in time.
    fn read_within(&mut self, patience: Duration) -> Option<bool> {
        match self.chunks.recv_timeout(patience) {
            Ok(chunk) => self.unread.extend(chunk),
            Err(RecvTimeoutError::Timeout) => return Some(false),
            Err(RecvTimeoutError::Disconnected) => return None,
        }
        Some(true)
    }
}

impl Iterator for Reader {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        loop {
            let mut start = start_of(&self.unread);
            if start == Start::Either {
                if self.read_within(if self.answers_are_due { REST_OF_A_START } else { Duration::ZERO })? {
                    continue;
                }
                start = key(&self.unread);
            }
            match start {
                Start::Whole { input, length } => {
                    self.unread.drain(..length);
                    self.answers_are_due &= !matches!(input, Some(Input::Terminal(Answer::Attributes { .. })));
                    if input.is_some() {
                        return input;
                    }
                }
                Start::PartOfAnAnswer => {
                    if !self.read_within(REST_OF_AN_ANSWER)? {
                        self.unread.clear();
                    }
                }
                Start::PartOfAKey | Start::Either => self.unread.extend(self.chunks.recv().ok()?),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};

    use super::*;
    use crate::plot::Size;
    use crate::present::Rgb;

    #[test]
    fn answers_are_parted_from_keys_wherever_the_bytes_are_cut() {
        let bytes =
            "j\x1b\x1b_Gi=31;OK\x1b\\é\x1b[6;19;10t\x1b[6;5~\x1b]11;rgb:ffff/80/0\x07\x1b[Z\x1b[?62;4cq".as_bytes();
        let key = |code, modifiers| Input::User(Event::Key(KeyEvent::new(code, modifiers)));
        let expected = [
            key(KeyCode::Char('j'), KeyModifiers::NONE),
            key(KeyCode::Esc, KeyModifiers::NONE),
            Input::Terminal(Answer::Kitty),
            key(KeyCode::Char('é'), KeyModifiers::NONE),
            Input::Terminal(Answer::Cell(Size { width: 10, height: 19 })),
            key(KeyCode::PageDown, KeyModifiers::CONTROL),
            Input::Terminal(Answer::Background(Rgb { red: 255, green: 128, blue: 0 })),
            key(KeyCode::BackTab, KeyModifiers::SHIFT),
            Input::Terminal(Answer::Attributes { has_sixel: true }),
            key(KeyCode::Char('q'), KeyModifiers::NONE),
        ];
        for size in 1..=bytes.len() {
            let read: Vec<Input> = Reader::of_chunks(bytes.chunks(size)).collect();
            assert_eq!(read, expected, "in chunks of {size}");
            crate::properties::terminal_input_is_read_to_its_end(&bytes[size..]);
        }
    }
}
