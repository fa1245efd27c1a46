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

use super::event::{Event, Message};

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
}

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
            Ok(event::Event::Resize(width, height)) => Message::Input(Event::Resize { width, height }),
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
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT])?;
    let watch = move || {
        for signal in &mut signals {
            let _ = sender.send(match signal {
                SIGTSTP => Message::Stop,
                SIGCONT => Message::Resumed,
                _ => abandon(|| 128 + signal),
            });
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// A terminal can go without a signal, and crossterm then reads its end for ever.
#[cfg(unix)]
fn watch_for_hang_up() {
    use rustix::event::{PollFd, PollFlags, poll};
    let output = io::stdout();
    let mut watched = [PollFd::new(&output, PollFlags::empty())];
    if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok() && watched[0].revents().contains(PollFlags::HUP) {
        abandon(|| 128 + signal_hook::consts::SIGHUP);
    }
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
        crate::base::containment::hide_from_hook();
        #[cfg(unix)]
        {
            watch_signals(sender.clone())?;
            thread::Builder::new().spawn(watch_for_hang_up)?;
        }
        let screen = Self { terminal: take_over().inspect_err(|_| give_back())?, suspended: false };
        let sender = sender.clone();
        thread::Builder::new().spawn(move || read_input(&sender))?;
        Ok(screen)
    }

    /// `draw` gives the place of the text cursor, if one is to be seen.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        if self.suspended {
            return Ok(());
        }
        self.terminal.draw(|frame| {
            if let Some(cursor) = draw(frame.buffer_mut()) {
                frame.set_cursor_position(cursor);
            }
        })?;
        Ok(())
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
            give_back();
        }
    }

    /// The window may have changed size meanwhile, hence the event.
    #[cfg(unix)]
    pub fn resume(&mut self) -> io::Result<Event> {
        terminal::disable_raw_mode()?;
        self.terminal = take_over()?;
        self.suspended = false;
        size()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}
