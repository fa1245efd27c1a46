//! DEC's sixel format: a palette, and then bands six pixels high, each painted once for every colour in it.
//!
//! Encoders for photographs dither, which would show the seams between tiles and spoil the runs that keep a plot small.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use crate::present::Rgb;

const MOST_COLOURS: usize = 256;
/// Each colour costs bytes in every band, so a small picture gets fewer.
const PIXELS_FOR_A_COLOUR: usize = 100;
const LEAST_COLOURS: usize = 40;
const BAND: usize = 6;

/// Red, green and blue in hundredths, as sixel gives them.
type Percents = [u8; 3];

fn flattened(pixel: PremultipliedColorU8, background: Rgb) -> Percents {
    let over = |front: u8, back: u8| {
        let level = u32::from(front) * 255 + u32::from(back) * u32::from(255 - pixel.alpha());
        ((level * 100 + 255 * 255 / 2) / (255 * 255)) as u8
    };
    [over(pixel.red(), background.red), over(pixel.green(), background.green), over(pixel.blue(), background.blue)]
}

fn distance(one: Percents, other: Percents) -> u32 {
    one.into_iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// The commonest colours, which are those of flat areas, and then those least like any so far, such as the cursor's.
/// The rest lie along edges, and take the nearest.
struct Palette {
    colours: Vec<Percents>,
    places: HashMap<Percents, u8>,
}

/// The nearest that a palette has to some colour.
struct Match {
    colour: Percents,
    place: u8,
    distance: u32,
}

impl Palette {
    fn new(pixels: &[Percents]) -> Self {
        let mut counts = HashMap::<Percents, usize>::default();
        for run in pixels.chunk_by(PartialEq::eq) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut all: Vec<Percents> = counts.keys().copied().collect();
        all.sort_by_cached_key(|colour| (Reverse(counts[colour]), *colour));
        let size = (pixels.len() / PIXELS_FOR_A_COLOUR).clamp(LEAST_COLOURS, MOST_COLOURS);
        let mut colours = Vec::new();
        let mut matches: Vec<Match> =
            all.iter().map(|&colour| Match { colour, place: 0, distance: u32::MAX }).collect();
        for (place, &commonest) in all.iter().enumerate().take(size) {
            let worst = || matches.iter().max_by_key(|found| found.distance).map_or(commonest, |found| found.colour);
            let added = if place < size / 2 { commonest } else { worst() };
            colours.push(added);
            for found in matches.iter_mut().filter(|found| distance(found.colour, added) < found.distance) {
                found.place = place as u8;
                found.distance = distance(found.colour, added);
            }
        }
        Self { colours, places: matches.into_iter().map(|found| (found.colour, found.place)).collect() }
    }
}

/// Columns of six bits, with runs counted. Empty columns at the end need no mention.
fn write_columns(columns: &[u8], out: &mut String) {
    let end = columns.iter().rposition(|&bits| bits != 0).map_or(0, |last| last + 1);
    for run in columns[..end].chunk_by(PartialEq::eq) {
        let letter = char::from(b'?' + run[0]);
        match run.len() {
            short @ ..4 => out.extend(std::iter::repeat_n(letter, short)),
            long => *out += &format!("!{long}{letter}"),
        }
    }
}

fn band(pixels: &[Percents], width: usize, palette: &Palette) -> String {
    let mut columns_by_colour = BTreeMap::<u8, Vec<u8>>::new();
    for (level, row) in pixels.chunks(width).enumerate() {
        let mut start = 0;
        for run in row.chunk_by(PartialEq::eq) {
            let columns = columns_by_colour.entry(palette.places[&run[0]]).or_insert_with(|| vec![0; width]);
            columns[start..][..run.len()].iter_mut().for_each(|bits| *bits |= 1 << level);
            start += run.len();
        }
    }
    let mut out = String::new();
    for (place, columns) in columns_by_colour {
        out += &format!("#{place}");
        write_columns(&columns, &mut out);
        out.push('$');
    }
    out
}

pub fn encode(picture: &Pixmap, background: Rgb) -> String {
    let width = picture.width() as usize;
    let pixels: Vec<Percents> = picture.pixels().iter().map(|&pixel| flattened(pixel, background)).collect();
    let palette = Palette::new(&pixels);
    // The 1 leaves alone what is not painted: the part of the last band that lies below the picture.
    let mut out = format!("\x1bP0;1q\"1;1;{width};{}", picture.height());
    for (place, [red, green, blue]) in palette.colours.iter().enumerate() {
        out += &format!("#{place};2;{red};{green};{blue}");
    }
    let bands: Vec<String> = pixels.chunks(BAND * width).map(|pixels| band(pixels, width, &palette)).collect();
    out + &bands.join("-") + "\x1b\\"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translucent_pixel_is_mixed_with_the_background() {
        let mut picture = Pixmap::new(5, 7).unwrap();
        // Red at a fifth of full strength, in the second row.
        picture.pixels_mut()[5] = PremultipliedColorU8::from_rgba(51, 0, 0, 51).unwrap();
        let sixel = encode(&picture, Rgb { red: 255, green: 255, blue: 255 });
        assert_eq!(sixel, "\x1bP0;1q\"1;1;5;7#0;2;100;100;100#1;2;100;80;80#0|!4~$#1A$-#0!5@$\x1b\\");
    }
}
