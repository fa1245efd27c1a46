//! Any view as a vector picture. Many rows are drawn as shades, so its size has a bound.

mod axes;
mod density;
mod inset;
mod legend;
mod picture;
mod rows;
mod style;
mod text;

use std::sync::Arc;

use maud::{Markup, html};

use super::scene::{Annotations, Device, Scene};
use crate::analysis::Analysis;
use crate::plot::{Figure, Plot, Point, Size, ViewOptions};
use crate::present::captions::{Captions, Titles};
use crate::present::names::AxisNames;
use crate::present::text::{safe, width};
use crate::present::{Charset, names};
use axes::{Axes, MARGIN};
pub use inset::Inset;
use legend::Legend;
pub(super) use style::likeness;
use style::{LETTER, LINE, px};
pub(super) use text::Font;
use text::{Anchor, Paragraph};

/// Rows are counted in cells of about this many pixels, up to a limit.
const CELL: f64 = 3.5;
const MOST_CELLS: Size = Size { width: 200, height: 130 };
/// The least pixels that a letter of a row's label takes.
const LABEL_LETTER: Point = Point { x: 6.0, y: 13.0 };

/// The background of a file of its own, and that of a page, which may be light or dark.
const OWN_PAPER: &str = "#fff";
const PAPER_OF_PAGE: &str = "var(--paper)";

/// The text of a finished page or picture. maud has escaped its markup, and this is the gate for the characters that
/// XML forbids or a terminal would obey.
pub fn finish(markup: Markup) -> String {
    let is_own_layout = |character: char| character == '\n';
    let lines: Vec<_> = markup.0.split(is_own_layout).map(safe).collect();
    lines.join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}") + "\n"
}

/// The pixels that a letter takes in the label whose letters are widest, so that each label fits the cells kept for it.
fn label_letter(figure: &Figure) -> f64 {
    let mean_letter = |words: &str| Font::ROW_LABEL.width(words) / width(words).max(1) as f64;
    figure.marks.iter().map(|mark| mean_letter(&mark.text)).fold(LABEL_LETTER.x, f64::max)
}

/// A view, and the pixels that its picture is asked to have.
struct Page {
    plot: Plot,
    asked: Point,
    grid: Size,
}

/// All that is on a page, and the size that this takes.
struct Body {
    markup: Markup,
    size: Point,
}

impl Body {
    fn view_box(&self) -> String {
        format!("0 0 {} {}", self.size.x, self.size.y)
    }
}

impl Page {
    fn new(analysis: &Arc<Analysis>, options: ViewOptions, asked: Point) -> Self {
        let cells = |pixels: f64, most: usize| ((pixels / CELL) as usize).clamp(8, most);
        let grid =
            Size { width: cells(asked.x - 70.0, MOST_CELLS.width), height: cells(asked.y - 90.0, MOST_CELLS.height) };
        Self { plot: Plot::new(analysis.clone(), options, |_| grid), asked, grid }
    }

    /// The width that a line of words may have.
    fn room(&self) -> f64 {
        self.asked.x - 2.0 * MARGIN
    }

    /// Some paragraphs, then the legend, and the plot under them.
    fn body(&self, heading: &[Paragraph], names: &AxisNames, paper: &str) -> Body {
        let figure = &self.plot.figure;
        let legend = Legend::new(&self.plot, self.room());
        let mut top = MARGIN / 2.0;
        let mut paragraphs = Vec::new();
        for paragraph in heading {
            paragraphs.push(paragraph.draw(Point { x: 0.0, y: top }, Anchor::Start));
            top += paragraph.height();
        }
        let legend_top = top + MARGIN / 2.0;
        let axes = Axes::new(figure, names, self.asked, legend_top + legend.size.y + MARGIN);
        let picture = &axes.picture;
        // The words start over the y axis, or as near to it as their length lets them.
        let widest = heading.iter().map(Paragraph::width).fold(legend.size.x, f64::max);
        let left = px(picture.left.min(axes.page.x - MARGIN - widest));
        let text = Size {
            width: ((picture.width / label_letter(figure)) as usize).max(1),
            height: (picture.height / LABEL_LETTER.y) as usize,
        };
        let device = Device { symbols: self.grid, text, charset: Charset::Unicode };
        let scene = Scene::new(figure, &Annotations::default(), device);
        let markup = html! {
            g transform={ "translate(" (left) " 0)" } { @for paragraph in paragraphs { (paragraph) } }
            g transform={ "translate(" (left) " " (px(legend_top)) ")" } { (legend.markup) }
            (picture.scene(&scene, device))
            (picture.labels(&scene, device, paper))
            (axes.draw())
        };
        Body { markup, size: axes.page }
    }
}

/// A picture of about so many pixels for a page, which gives it its caption and the colour of its text.
pub fn inline(analysis: &Arc<Analysis>, options: ViewOptions, size: Point) -> Markup {
    let page = Page::new(analysis, options, size);
    let body = page.body(&[], &names::axes(&page.plot), PAPER_OF_PAGE);
    html! {
        svg viewBox=(body.view_box()) role="img" font-size="13" fill="currentColor" {
            title { (names::title(&page.plot)) }
            (body.markup)
        }
    }
}

/// A file of its own, as large as so many character cells, or larger where its words need that.
pub fn standalone(analysis: &Arc<Analysis>, options: ViewOptions, titles: &Titles, size: Size) -> String {
    let page = Page::new(analysis, options, Point { x: LETTER * size.width as f64, y: LINE * size.height as f64 });
    let Captions { title, equation, caveats, axes } = Captions::new(&page.plot, titles);
    let notes: Vec<String> = equation.into_iter().chain(caveats).collect();
    let heading =
        [Paragraph::new(&title, Font::TITLE, page.room()), Paragraph::new(&notes.join("; "), Font::NOTE, page.room())];
    let body = page.body(&heading, &axes, OWN_PAPER);
    finish(html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(body.size.x) height=(body.size.y) viewBox=(body.view_box()) role="img"
            color="#1d232a" fill="currentColor" font-family="Helvetica, Arial, sans-serif" font-size="13" {
            title { (if title.is_empty() { names::title(&page.plot) } else { title }) }
            rect width="100%" height="100%" fill=(OWN_PAPER) {}
            (body.markup)
        }
    })
}
