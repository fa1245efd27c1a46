//! A vector picture as a PNG. The font comes with the program, so a machine with none draws the same picture.

use resvg::tiny_skia::{Pixmap, Transform};
use skrifa::{FontRef, MetadataProvider};
use usvg::fontdb::{Database, FaceInfo};
use usvg::{FontdbResolver, Options, Resolvers, Tree};

use super::svg::Font;

/// Pixels for each of the SVG's, along each side.
const SHARPNESS: u32 = 2;
/// Some 250 MB while it is drawn.
const MOST_PIXELS: u64 = 8000 * 8000;

#[derive(Debug, thiserror::Error)]
pub enum PngError {
    #[error("a PNG of {width} by {height} pixels is too large; make the picture smaller, or save it as .svg")]
    TooLarge { width: u32, height: u32 },
    #[error("the picture could not be drawn: {0}")]
    Drawing(String),
}

fn is_beyond_our_font(letter: char) -> bool {
    !letter.is_ascii() && Font::TITLE.advance(letter).is_none()
}

/// The machine's own fonts take a while to list, so that is done only for letters that ours lacks.
pub(super) fn fonts_for(svg: &str) -> Database {
    let mut fonts = Database::new();
    for font in [Font::AXIS, Font::TITLE] {
        fonts.load_font_data(font.file().to_vec());
    }
    if svg.chars().any(is_beyond_our_font) {
        fonts.load_system_fonts();
    }
    fonts
}

/// A letter that no font at hand has, and that is therefore drawn as a box.
fn letter_without_font(svg: &str, fonts: &Database) -> Option<char> {
    let has = |face: &FaceInfo, letter: char| {
        let glyph = |data: &[u8], index: u32| FontRef::from_index(data, index).ok()?.charmap().map(letter);
        fonts.with_face_data(face.id, glyph).flatten().is_some()
    };
    svg.chars().find(|&letter| is_beyond_our_font(letter) && !fonts.faces().any(|face| has(face, letter)))
}

pub(super) fn parse(svg: &str, fonts: Database) -> Result<Tree, PngError> {
    let resolver = FontdbResolver::new(move || fonts);
    let options = Options { style_sheet: Some("text { font-family: 'DejaVu Sans' }".into()), ..Options::default() };
    Tree::from_str(svg, &options, &Resolvers { font: &resolver, ..Resolvers::default() })
        .map_err(|error| PngError::Drawing(error.to_string()))
}

pub struct Png {
    pub bytes: Vec<u8>,
    pub letter_without_font: Option<char>,
}

pub fn of_svg(svg: &str) -> Result<Png, PngError> {
    let fonts = fonts_for(svg);
    let letter_without_font = letter_without_font(svg, &fonts);
    let tree = parse(svg, fonts)?;
    let size = tree.size().to_int_size();
    let width = size.width().saturating_mul(SHARPNESS);
    let height = size.height().saturating_mul(SHARPNESS);
    let fits = u64::from(width) * u64::from(height) <= MOST_PIXELS;
    let mut pixels = fits.then(|| Pixmap::new(width, height)).flatten().ok_or(PngError::TooLarge { width, height })?;
    resvg::render(&tree, Transform::from_scale(SHARPNESS as f32, SHARPNESS as f32), &mut pixels.as_mut());
    let bytes = pixels.encode_png().map_err(|error| PngError::Drawing(error.to_string()))?;
    Ok(Png { bytes, letter_without_font })
}
