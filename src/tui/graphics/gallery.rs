//! Keeps the terminal's pictures in step with the frames of text.

use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::cursor::{MoveTo, RestorePosition, SavePosition};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use foldhash::{HashMap, HashSet};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};

use super::abilities::Medium;
use super::protocol::remove_from_kitty;
use super::tiles::{Fingerprint, Order, Parcel, Placed, Tile};
use crate::present::text;
use crate::tui::event::Message;

/// Pictures go out no faster than this, so that they do not pile up in a network's buffers ahead of the text.
const BYTES_A_SECOND: f64 = 2e6;

/// At most one order is with the worker, and of the frames that come meanwhile only the last is drawn.
pub struct Gallery {
    sender: Sender<Message>,
    medium: Option<Medium>,
    /// Of the last frame.
    text: Buffer,
    wanted: HashSet<Tile>,
    waiting: Vec<Placed>,
    /// A tile that text has damaged has no fingerprint.
    shown: HashMap<Tile, Option<Fingerprint>>,
    /// That of the order which is with the worker.
    ordered_for: Option<Medium>,
    rests_until: Instant,
}

/// With the column to its left, from which a wide character could reach into it.
fn widened(area: Rect) -> Rect {
    Rect { x: area.x.saturating_sub(1), width: area.width + area.x.min(1), ..area }
}

impl Gallery {
    pub fn new(sender: Sender<Message>) -> Self {
        Self {
            sender,
            medium: None,
            text: Buffer::default(),
            wanted: HashSet::default(),
            waiting: Vec::new(),
            shown: HashMap::default(),
            ordered_for: None,
            rests_until: Instant::now(),
        }
    }

    /// The screen has been given back or cleared.
    pub fn forget(&mut self) {
        self.wanted.clear();
        self.waiting.clear();
        self.shown.clear();
    }

    /// Writes some cells of the last frame again.
    fn rewrite(
        &self,
        out: &mut CrosstermBackend<impl Write>,
        area: Rect,
        is_wanted: impl Fn(Position, &Cell) -> bool,
    ) -> io::Result<()> {
        let is_second_half = |at: Position| at.x > 0 && text::width(self.text[(at.x - 1, at.y)].symbol()) > 1;
        let mut cells = Vec::new();
        for at in widened(area).intersection(self.text.area).positions() {
            let cell = &self.text[at];
            let reaches_in = area.contains(at) || text::width(cell.symbol()) > 1;
            if reaches_in && !is_second_half(at) && is_wanted(at, cell) {
                cells.push((at.x, at.y, cell));
            }
        }
        out.draw(cells.into_iter())
    }

    /// After a frame's text has gone out: takes down at once what is no longer in its place, and orders the rest.
    pub fn follow(
        &mut self,
        out: &mut CrosstermBackend<impl Write>,
        medium: Medium,
        text: Buffer,
        pictures: Vec<Placed>,
    ) -> io::Result<()> {
        let protocol = medium.protocol;
        let has_same_font = self.medium.replace(medium) == Some(medium);
        let earlier = std::mem::replace(&mut self.text, text);
        self.wanted = pictures.iter().flat_map(Placed::tiles).collect();
        self.waiting = pictures;
        // A new size clears the screen.
        let is_kept = |tile: &Tile| has_same_font && earlier.area == self.text.area && self.wanted.contains(tile);
        let stale: Vec<Tile> = self.shown.keys().copied().filter(|tile| !is_kept(tile)).collect();
        if !stale.is_empty() {
            queue!(out, SavePosition)?;
            for tile in stale {
                self.shown.remove(&tile);
                if protocol.shares_cells_with_text() {
                    self.rewrite(out, tile.area, |_, _| true)?;
                } else {
                    out.write_all(remove_from_kitty(tile.area).as_bytes())?;
                }
            }
            queue!(out, RestorePosition)?;
            Write::flush(out)?;
        }
        if protocol.shares_cells_with_text() {
            for (tile, fingerprint) in &mut self.shown {
                if widened(tile.area).positions().any(|at| earlier.cell(at) != self.text.cell(at)) {
                    *fingerprint = None;
                }
            }
        }
        self.order()
    }

    fn order(&mut self) -> io::Result<()> {
        let is_due = self.ordered_for.is_none() && !self.waiting.is_empty();
        let Some(medium) = self.medium.filter(|_| is_due) else { return Ok(()) };
        let shown = self.shown.iter().filter_map(|(&tile, &fingerprint)| Some((tile, fingerprint?))).collect();
        let order = Order { pictures: std::mem::take(&mut self.waiting), medium, shown };
        let sender = self.sender.clone();
        let rests_until = self.rests_until;
        self.ordered_for = Some(medium);
        let work = move || {
            let parcels = order.fill();
            thread::sleep(rests_until.saturating_duration_since(Instant::now()));
            // Sending fails only once the explorer has closed.
            let _ = sender.send(Message::Pictures(parcels));
        };
        thread::Builder::new().spawn(work).map(drop)
    }

    /// Shows what the worker has made, as far as it still has a place.
    pub fn hang(&mut self, out: &mut CrosstermBackend<impl Write>, mut parcels: Vec<Parcel>) -> io::Result<()> {
        let is_current = self.ordered_for.take() == self.medium;
        parcels.retain(|parcel| is_current && parcel.tiles.keys().all(|tile| self.wanted.contains(tile)));
        if !parcels.is_empty() {
            let bytes: usize = parcels.iter().map(|parcel| parcel.sequence.len()).sum();
            self.rests_until = Instant::now() + Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND);
            queue!(out, BeginSynchronizedUpdate, SavePosition)?;
            for parcel in parcels {
                self.send(out, parcel)?;
            }
            queue!(out, RestorePosition, EndSynchronizedUpdate)?;
            Write::flush(out)?;
        }
        self.order()
    }

    fn send(&mut self, out: &mut CrosstermBackend<impl Write>, parcel: Parcel) -> io::Result<()> {
        queue!(out, MoveTo(parcel.area.x, parcel.area.y))?;
        out.write_all(parcel.sequence.as_bytes())?;
        for (tile, fingerprint) in parcel.tiles {
            if self.medium.is_some_and(|medium| medium.protocol.shares_cells_with_text()) {
                self.rewrite(out, tile.area, |at, cell| cell.symbol() != " " || tile.covered.contains(at))?;
            }
            self.shown.insert(tile, Some(fingerprint));
        }
        Ok(())
    }
}
