//! Takes the terminal over, and gives it back on every way out: a return, a signal, a panic in any thread, or Ctrl-z.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, KeyEventKind,
    MouseEventKind,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::{Event, Message};

/// Keys come from the terminal even when the data comes through standard input.
pub fn has_keyboard() -> bool {
    io::stdin().is_terminal() || std::fs::File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" }).is_ok()
}

pub struct Screen(Terminal<CrosstermBackend<BufWriter<Stdout>>>);

fn take_over() -> io::Result<Terminal<CrosstermBackend<BufWriter<Stdout>>>> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture, EnableBracketedPaste)?;
    // A frame goes out in one write, which matters over a network.
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 20, io::stdout())))
}

/// Failures are ignored, since after a hang-up there is no terminal left to restore.
fn give_back() {
    let _ = terminal::disable_raw_mode();
    let _ = execute!(io::stdout(), DisableBracketedPaste, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
}

/// Ends the process from any thread. Holding the output keeps the loop from drawing another frame meanwhile.
fn abandon(last_words: impl FnOnce() -> i32) -> ! {
    let _output = io::stdout().lock();
    give_back();
    std::process::exit(last_words())
}

fn read_input(sender: &Sender<Message>) {
    loop {
        let message = match event::read() {
            Ok(event::Event::Key(key)) if key.kind != KeyEventKind::Release => Message::Input(Event::Key(key)),
            Ok(event::Event::Mouse(mouse)) if mouse.kind != MouseEventKind::Moved => {
                Message::Input(Event::Mouse(mouse))
            }
            Ok(event::Event::Paste(text)) => Message::Input(Event::Paste(text)),
            Ok(event::Event::Resize(width, height)) => Message::Input(Event::Resize(width, height)),
            Ok(_) => continue,
            Err(error) => return drop(sender.send(Message::Closed(error))),
        };
        if sender.send(message).is_err() {
            return;
        }
    }
}

#[cfg(unix)]
fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGCONT])?;
    let watch = move || {
        for signal in &mut signals {
            if signal != SIGCONT {
                abandon(|| 128 + signal);
            }
            let _ = sender.send(Message::Resumed);
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

impl Screen {
    pub fn open(sender: &Sender<Message>) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            abandon(|| {
                report(panic);
                101
            })
        }));
        #[cfg(unix)]
        watch_signals(sender.clone())?;
        let screen = Self(take_over().inspect_err(|_| give_back())?);
        let sender = sender.clone();
        thread::Builder::new().spawn(move || read_input(&sender))?;
        Ok(screen)
    }

    /// `draw` gives the place of the text cursor, if one is to be seen.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        self.0
            .draw(|frame| draw(frame.buffer_mut()).into_iter().for_each(|place| frame.set_cursor_position(place)))
            .map(drop)
    }

    /// Through OSC 52, which reaches the user's own clipboard over ssh too.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Stops the whole job, as Ctrl-z would outside raw mode, and returns when it runs again.
    pub fn suspend(&mut self) -> io::Result<Event> {
        give_back();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.resume()
    }

    /// The window may have changed size meanwhile, hence the event.
    pub fn resume(&mut self) -> io::Result<Event> {
        terminal::disable_raw_mode()?;
        self.0 = take_over()?;
        terminal::size().map(|(width, height)| Event::Resize(width, height))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}
