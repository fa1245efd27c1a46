//! A scatter of a few characters, with no axes.

use super::canvas::braille_bit;
use crate::analysis::Region;
use crate::draw::labels::Cell;
use crate::plot::{Point, Size};
use crate::present::Charset;

const DOTS_ACROSS: usize = 2;
const DOTS_DOWN: usize = 4;
/// More points than this in each character would fill the picture, and hide its shape.
const POINTS_IN_A_CHARACTER: usize = 4;

fn glyph(dots: u8, charset: Charset) -> char {
    let braille = char::from_u32(0x2800 + u32::from(dots)).filter(|_| dots != 0).unwrap_or(' ');
    charset.pick(braille, [' ', '.', ':', '*'][dots.count_ones().min(3) as usize])
}

pub fn thumbnail(points: &[Point], frame: Region, size: Size, charset: Charset) -> Vec<String> {
    let step = points.len().div_ceil(POINTS_IN_A_CHARACTER * size.area()).max(1);
    // The lowest dots stay blank, which parts it from a picture below.
    let dots = Size { width: DOTS_ACROSS * size.width, height: DOTS_DOWN * size.height - 2 };
    let mut characters = vec![0; size.area()];
    for shares in points.iter().step_by(step).map(|point| point.shares_of(frame)).filter(|shares| shares.is_finite()) {
        let dot = Cell::holding(shares, dots);
        characters[dot.row / DOTS_DOWN * size.width + dot.column / DOTS_ACROSS] |=
            braille_bit(Cell { column: dot.column % DOTS_ACROSS, row: dot.row % DOTS_DOWN });
    }
    characters.chunks(size.width).map(|line| line.iter().map(|&dots| glyph(dots, charset)).collect()).collect()
}
