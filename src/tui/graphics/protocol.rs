//! The escape sequences that show a picture at the cursor, and that take it away.

use std::sync::atomic::{AtomicBool, Ordering};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Rect;
use resvg::tiny_skia::Pixmap;

use super::sixel;
use crate::present::Rgb;

/// The most that kitty takes in one sequence.
const CHUNK: usize = 4096;

/// For the ways out that have no state at hand: a signal, or a panic.
static KITTY_IS_IN_USE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// By direct placement, since a kitty before 0.28 shows Unicode placeholders as empty boxes.
    Kitty,
    Sixel,
    Iterm,
}

/// What to send before leaving the screen. The other protocols' pictures go with its text.
pub fn remove_all_pictures() -> &'static str {
    if KITTY_IS_IN_USE.load(Ordering::SeqCst) { "\x1b_Ga=d,d=A,q=2\x1b\\" } else { "" }
}

/// A new picture in the same place gets the same number, and so replaces the old.
fn kitty_id(area: Rect) -> u32 {
    (u32::from(area.y) << 16 | u32::from(area.x)) + 1
}

pub fn remove_from_kitty(area: Rect) -> String {
    format!("\x1b_Ga=d,d=I,i={},q=2\x1b\\", kitty_id(area))
}

/// With no answer (`q`), and without moving the cursor (`C`). It lies over the text, which shows through: with a
/// translucent picture under the text, kitty 0.26 tints the whole window and keeps ghosts of earlier frames.
fn kitty(png: &str, area: Rect) -> String {
    KITTY_IS_IN_USE.store(true, Ordering::SeqCst);
    let mut keys = format!("a=T,f=100,i={},p=1,c={},r={},C=1,", kitty_id(area), area.width, area.height);
    let mut sequences = String::new();
    for start in (0..png.len()).step_by(CHUNK) {
        let end = png.len().min(start + CHUNK);
        let has_more = u8::from(end < png.len());
        sequences += &format!("\x1b_G{keys}q=2,m={has_more};{}\x1b\\", &png[start..end]);
        keys.clear();
    }
    sequences
}

fn iterm(png: &str, area: Rect) -> String {
    format!("\x1b]1337;File=inline=1;width={};height={};preserveAspectRatio=0:{png}\x07", area.width, area.height)
}

impl Protocol {
    /// Whether a cell holds either text or a piece of a picture, so that each wipes out the other.
    pub fn shares_cells_with_text(self) -> bool {
        self != Self::Kitty
    }

    /// What shows some pixels in an area, at whose top left the cursor is.
    pub fn encode(self, pixels: &Pixmap, area: Rect, background: Option<Rgb>) -> Option<String> {
        let png = || pixels.encode_png().ok().map(|bytes| BASE64_STANDARD.encode(bytes));
        Some(match self {
            Self::Kitty => kitty(&png()?, area),
            Self::Iterm => iterm(&png()?, area),
            Self::Sixel => sixel::encode(pixels, background.unwrap_or(Rgb { red: 0, green: 0, blue: 0 })),
        })
    }
}
