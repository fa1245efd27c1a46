//! The worker's part: draws a frame's pictures, cuts them into tiles, and encodes those that the terminal lacks.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use ratatui::layout::{Rect, Size};
use resvg::tiny_skia::{IntRect, Pixmap};

use super::abilities::Medium;
use crate::draw::svg::Inset;

/// In cells. Small enough that the few about a cursor are cheap to send.
const TILE: Size = Size::new(3, 2);
/// xterm cuts off a picture that has more pixels on a side.
const LONGEST_SIDE: usize = 1000;

/// A plot's picture, and where it goes.
pub struct Placed {
    pub inset: Inset,
    pub area: Rect,
    /// What an overlay hides.
    pub covered: Rect,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile {
    pub area: Rect,
    /// The part of it that an overlay hides.
    pub covered: Rect,
}

/// Tells the pixels of one tile from those of another.
pub type Fingerprint = u64;

/// One picture for the terminal, which stands for one tile or several.
pub struct Parcel {
    pub(super) area: Rect,
    pub(super) tiles: HashMap<Tile, Fingerprint>,
    pub(super) sequence: String,
}

pub struct Order {
    pub pictures: Vec<Placed>,
    pub medium: Medium,
    /// What the terminal shows already.
    pub shown: HashMap<Tile, Fingerprint>,
}

fn cut(area: Rect, size: Size) -> impl Iterator<Item = Rect> {
    let tops = (area.top()..area.bottom()).step_by(size.height.into());
    tops.flat_map(move |top| {
        let lefts = (area.left()..area.right()).step_by(size.width.into());
        lefts.map(move |left| Rect::new(left, top, size.width, size.height).intersection(area))
    })
}

impl Placed {
    fn tiles_in(&self, part: Rect) -> impl Iterator<Item = Tile> {
        cut(part, TILE).map(|area| {
            let covered = if area.intersects(self.covered) { area.intersection(self.covered) } else { Rect::ZERO };
            Tile { area, covered }
        })
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles_in(self.area)
    }
}

/// A picture in pixels, with its place in cells.
struct Drawn<'a> {
    placed: &'a Placed,
    pixels: Pixmap,
    medium: Medium,
}

impl<'a> Drawn<'a> {
    fn new(placed: &'a Placed, medium: Medium) -> Option<Self> {
        let mut drawn = Self { placed, pixels: placed.inset.pixels(medium.cell, medium.background)?, medium };
        if let Some(hole) = drawn.in_pixels(placed.covered) {
            let bytes_in_row = 4 * drawn.pixels.width() as usize;
            let rows = drawn.pixels.data_mut().chunks_mut(bytes_in_row);
            for row in rows.take(hole.bottom() as usize).skip(hole.top() as usize) {
                row[4 * hole.left() as usize..4 * hole.right() as usize].fill(0);
            }
        }
        Some(drawn)
    }

    /// Of as much of some cells as lies in the picture.
    fn in_pixels(&self, cells: Rect) -> Option<IntRect> {
        let whole = self.placed.area;
        let part = cells.intersection(whole);
        let across = |columns: u16| u32::from(columns) * self.medium.cell.width as u32;
        let down = |rows: u16| u32::from(rows) * self.medium.cell.height as u32;
        IntRect::from_xywh(
            across(part.x - whole.x) as i32,
            down(part.y - whole.y) as i32,
            across(part.width),
            down(part.height),
        )
    }

    fn crop(&self, cells: Rect) -> Option<Pixmap> {
        self.pixels.clone_rect(self.in_pixels(cells)?)
    }

    fn fingerprint(&self, tile: Tile) -> Fingerprint {
        FixedState::default().hash_one(self.crop(tile.area).map(Pixmap::take))
    }

    fn parcel(&self, area: Rect, tiles: HashMap<Tile, Fingerprint>) -> Option<Parcel> {
        let sequence = self.medium.protocol.encode(&self.crop(area)?, area, self.medium.background)?;
        Some(Parcel { area, tiles, sequence })
    }

    /// The most whole tiles that may go as one picture.
    fn block(&self) -> Size {
        let fitting = |cells: u16, pixels: usize| cells * (LONGEST_SIDE / (usize::from(cells) * pixels)).max(1) as u16;
        Size::new(fitting(TILE.width, self.medium.cell.width), fitting(TILE.height, self.medium.cell.height))
    }

    fn parcels(&self, shown: &HashMap<Tile, Fingerprint>) -> Vec<Parcel> {
        let mut parcels = Vec::new();
        for block in cut(self.placed.area, self.block()) {
            let all: HashMap<_, _> = self.placed.tiles_in(block).map(|tile| (tile, self.fingerprint(tile))).collect();
            let mut changed = all.clone();
            changed.retain(|tile, fingerprint| shown.get(tile) != Some(fingerprint));
            // Where a picture can be painted over in part, one large one is quicker than many small ones.
            if self.medium.protocol.shares_cells_with_text() && 2 * changed.len() > all.len() {
                parcels.extend(self.parcel(block, all));
                continue;
            }
            for (tile, fingerprint) in changed {
                parcels.extend(self.parcel(tile.area, HashMap::from_iter([(tile, fingerprint)])));
            }
        }
        parcels
    }
}

impl Order {
    pub fn fill(&self) -> Vec<Parcel> {
        let drawn = self.pictures.iter().filter_map(|placed| Drawn::new(placed, self.medium));
        drawn.flat_map(|picture| picture.parcels(&self.shown)).collect()
    }
}
