//! Takes the terminal over, and gives it back on every way out: a return, a signal, a panic in any thread, or Ctrl-z.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, KeyEventKind,
    MouseEventKind,
};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

use super::event::{Event, Message};
use super::graphics::{self, Abilities, Answer, Gallery, Graphics, Parcel};
#[cfg(unix)]
use super::input::{Input, Reader};
use super::rescue;
use super::surface::Extras;
use crate::present::text::safe;

/// A terminal that has not answered in this time, even over a network, is taken for one that never will.
const ANSWERS_TAKE: Duration = Duration::from_millis(600);
/// `None` once they have come.
static ANSWERS_DUE_BY: Mutex<Option<Instant>> = Mutex::new(None);

/// Keys come from the terminal even when the data comes through standard input.
pub fn has_keyboard() -> bool {
    io::stdin().is_terminal() || std::fs::File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" }).is_ok()
}

/// The size of the window, as the event that tells it.
pub fn size() -> io::Result<Event> {
    terminal::size().map(|(width, height)| Event::Resize { width, height })
}

pub struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    /// The shell has the terminal, so nothing may be drawn.
    suspended: bool,
    graphics: Graphics,
    abilities: Abilities,
    gallery: Gallery,
}

fn take_over() -> io::Result<Terminal<CrosstermBackend<BufWriter<Stdout>>>> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture, EnableBracketedPaste)?;
    // A frame goes out in one write, which matters over a network.
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 20, io::stdout())))
}

fn answers_are_due() -> bool {
    ANSWERS_DUE_BY.lock().unwrap_or_else(PoisonError::into_inner).is_some_and(|deadline| Instant::now() < deadline)
}

/// Failures are ignored, since after a hang-up there is no terminal left to restore.
fn give_back() {
    // After a very quick quit, the shell would get the answers as if they were typed.
    while answers_are_due() {
        thread::sleep(Duration::from_millis(2));
    }
    let _ = terminal::disable_raw_mode();
    let _ = execute!(io::stdout(), Print(graphics::remove_all_pictures()));
    let _ = execute!(io::stdout(), DisableBracketedPaste, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
}

/// Gives the terminal back for good. Typed data is kept first, since that must not wait for a terminal.
fn leave() {
    let news = rescue::carry_out();
    give_back();
    if let Some(news) = news {
        let _ = writeln!(io::stderr(), "linefit: {}", safe(&news));
    }
}

/// Ends the process from any thread. Holding the output keeps the loop from drawing another frame meanwhile.
fn abandon(last_words: impl FnOnce() -> i32) -> ! {
    let _output = io::stdout().lock();
    leave();
    std::process::exit(last_words())
}

fn message_of(event: event::Event) -> Option<Message> {
    Some(Message::Input(match event {
        event::Event::Key(key) if key.kind != KeyEventKind::Release => Event::Key(key),
        event::Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => Event::Mouse(mouse),
        event::Event::Paste(text) => Event::Paste(text),
        event::Event::Resize(width, height) => Event::Resize { width, height },
        _ => return None,
    }))
}

/// Asks the terminal what it can do, and passes on its answers among the keys.
#[cfg(unix)]
fn read_input(sender: Sender<Message>) -> io::Result<()> {
    let reader = Reader::open()?;
    *ANSWERS_DUE_BY.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now() + ANSWERS_TAKE);
    // A terminal that does not know a question may print it.
    execute!(io::stdout(), Print(graphics::questions()), Clear(ClearType::All))?;
    let read = move || {
        let mut abilities = Abilities::default();
        for input in reader {
            let message = match input {
                Input::User(event) => message_of(event),
                Input::Terminal(answer) => {
                    let is_last = matches!(answer, Answer::Attributes { .. });
                    abilities.learn(answer);
                    if is_last {
                        *ANSWERS_DUE_BY.lock().unwrap_or_else(PoisonError::into_inner) = None;
                    }
                    is_last.then(|| Message::Answered(abilities.clone()))
                }
            };
            if message.is_some_and(|message| sender.send(message).is_err()) {
                return;
            }
        }
        // A terminal can go without a signal.
        abandon(|| 128 + signal_hook::consts::SIGHUP)
    };
    thread::Builder::new().spawn(read).map(drop)
}

#[cfg(not(unix))]
fn read_input(sender: Sender<Message>) -> io::Result<()> {
    let read = move || {
        loop {
            let message = match event::read() {
                Ok(event) => message_of(event),
                Err(error) => return drop(sender.send(Message::Closed(error))),
            };
            if message.is_some_and(|message| sender.send(message).is_err()) {
                return;
            }
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

#[cfg(unix)]
fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
    let watch = move || {
        for signal in &mut signals {
            let _ = sender.send(match signal {
                SIGTSTP => Message::Stop,
                SIGCONT => Message::Resumed,
                SIGWINCH => size().map_or_else(Message::Closed, Message::Input),
                _ => abandon(|| 128 + signal),
            });
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

impl Screen {
    pub fn open(sender: &Sender<Message>, graphics: Graphics) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            abandon(|| {
                report(panic);
                101
            })
        }));
        crate::base::containment::hide_from_hook();
        #[cfg(unix)]
        watch_signals(sender.clone())?;
        let screen = Self {
            terminal: take_over().inspect_err(|_| give_back())?,
            suspended: false,
            graphics,
            abilities: Abilities::default(),
            gallery: Gallery::new(sender.clone()),
        };
        read_input(sender.clone())?;
        Ok(screen)
    }

    /// Takes in the terminal's answers, and gives the event that tells the state of them.
    pub fn learn(&mut self, abilities: Abilities) -> Event {
        self.abilities = abilities;
        let shows_pictures = self.abilities.medium(self.graphics).is_some();
        Event::Terminal { background: self.abilities.background(), shows_pictures }
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer) -> Extras) -> io::Result<()> {
        if self.suspended {
            return Ok(());
        }
        let mut pictures = Vec::new();
        let frame = self.terminal.draw(|frame| {
            let extras = draw(frame.buffer_mut());
            // The window may have shrunk since the state last heard of its size.
            pictures
                .extend(extras.pictures.into_iter().filter(|placed| placed.area.union(frame.area()) == frame.area()));
            if let Some(cursor) = extras.cursor {
                frame.set_cursor_position(cursor);
            }
        })?;
        let Some(medium) = self.abilities.medium(self.graphics) else { return Ok(()) };
        let text = frame.buffer.clone();
        self.gallery.follow(self.terminal.backend_mut(), medium, text, pictures)
    }

    pub fn hang(&mut self, parcels: Vec<Parcel>) -> io::Result<()> {
        self.gallery.hang(self.terminal.backend_mut(), parcels)
    }

    /// Through OSC 52, which reaches the user's own clipboard over ssh too.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Asks the whole job to stop, as Ctrl-z would outside raw mode. The signal comes back to [`Screen::stop`].
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            // First, since the shell takes the terminal as soon as a parent of this process has stopped.
            self.step_aside();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        Ok(())
    }

    /// Stops this process, and returns when it runs again.
    #[cfg(unix)]
    pub fn stop(&mut self) -> io::Result<Event> {
        use rustix::process::{getpgrp, getsid};
        self.step_aside();
        // A job that leads its session, as under `ssh -t host linefit`, has no shell to start it again.
        if getsid(None)? != getpgrp() {
            signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        }
        self.resume()
    }

    #[cfg(unix)]
    fn step_aside(&mut self) {
        if !std::mem::replace(&mut self.suspended, true) {
            self.gallery.forget();
            give_back();
        }
    }

    /// The window may have changed size meanwhile, hence the event.
    #[cfg(unix)]
    pub fn resume(&mut self) -> io::Result<Event> {
        terminal::disable_raw_mode()?;
        self.terminal = take_over()?;
        self.gallery.forget();
        self.suspended = false;
        size()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        leave();
    }
}
