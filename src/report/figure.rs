//! One view as a file of its own: text, SVG or PNG.

use std::sync::Arc;

use super::format::Format;
use super::text::write;
use crate::analysis::Analysis;
use crate::draw::cells::{self, Axes, YScale};
use crate::draw::png::{self, PngError};
use crate::draw::{Annotations, svg};
use crate::plot::{Plot, Size, View, ViewOptions};
use crate::present::captions::{Captions, Titles};
use crate::present::names::{self, AxisNames};
use crate::present::text::width;
use crate::present::{Charset, Ink, Line, Style};

/// A plot in text grows taller than was asked where its words would leave it fewer lines than this.
const LEAST_LINES: usize = 6;
/// The most columns that the ticks of y take from the name of x.
const BESIDE_THE_AXIS: usize = 12;
/// Between the items of a line.
const GAP: usize = 3;

pub struct Drawing {
    pub analysis: Arc<Analysis>,
    pub options: ViewOptions,
    pub titles: Titles,
    /// In columns and lines.
    pub size: Size,
}

/// The lines that stand above and below a plot in text, and the names that are left for its axes to show.
struct Surround {
    above: Vec<Line>,
    below: Vec<Line>,
    axes: AxisNames,
}

/// Items side by side in lines of some width. One that is too long for a line is wrapped.
fn flowed(items: Vec<Line>, room: usize, charset: Charset) -> Vec<Line> {
    let mut pieces = Vec::new();
    for item in items.into_iter().filter(|item| item.width(charset) > 0) {
        if item.width(charset) <= room {
            pieces.push(item);
        } else {
            let ink = item.runs[0].ink;
            pieces.extend(charset.wrap(&item.text(), room).into_iter().map(|line| Line::new(line, ink)));
        }
    }
    Line::flow(pieces, GAP, room, charset)
}

/// The bytes of a file, and what the user should know of it.
pub struct Rendered {
    pub bytes: Vec<u8>,
    pub warning: Option<String>,
}

impl Drawing {
    /// In one of [`Format::FIGURES`]. Only text takes a style.
    pub fn render(&self, format: Format, style: Style) -> Result<Rendered, PngError> {
        let vector = || svg::standalone(&self.analysis, self.options, &self.titles, self.size);
        match format {
            Format::Png => {
                let picture = png::of_svg(&vector())?;
                let warning = picture.letter_without_font.map(|letter| {
                    format!("no font here has \"{letter}\", so it is a box; install one, or save as .svg")
                });
                Ok(Rendered { bytes: picture.bytes, warning })
            }
            Format::Svg => Ok(Rendered { bytes: vector().into_bytes(), warning: None }),
            _ => Ok(Rendered { bytes: self.text(style).into_bytes(), warning: None }),
        }
    }

    fn surround(&self, plot: &Plot, style: Style) -> Surround {
        let charset = style.charset;
        let room = self.size.width;
        let Captions { title, equation, caveats, mut axes } = Captions::new(plot, &self.titles);
        let mut heading = vec![Line::new(title, Ink::Strong)];
        heading.extend(caveats.into_iter().map(|rows| Line::new(rows, Ink::Doubt)));
        let mut key = cells::legend(&names::legend(plot), style);
        key.extend(equation.map(Line::from));
        if plot.options.view != View::Fit && self.titles.title.is_none() {
            key.push(Line::new(names::reading_tip(&plot.analysis, plot.options.view), Ink::Faint));
        }

        // The axes would cut a long name short, and in a low plot they show none.
        let is_too_long = |name: &str| width(&charset.clean(name)) + BESIDE_THE_AXIS > room;
        let mut above = flowed(heading, room, charset);
        let mut below = Vec::new();
        if self.titles.y.is_some() || is_too_long(&axes.y) {
            above.extend(flowed(vec![Line::new(std::mem::take(&mut axes.y), Ink::Faint)], room, charset));
        }
        if self.titles.x.is_some() || is_too_long(&axes.x) {
            for line in flowed(vec![Line::new(std::mem::take(&mut axes.x), Ink::Faint)], room, charset) {
                below.push(Line::from(" ".repeat(room.saturating_sub(line.width(charset)) / 2)).join(line));
            }
        }
        below.extend(flowed(key, room, charset));
        Surround { above, below, axes }
    }

    fn text(&self, style: Style) -> String {
        let charset = style.charset;
        let without =
            |lines: usize| Size { height: self.size.height.saturating_sub(lines).max(LEAST_LINES), ..self.size };
        let plot_in = |size: Size| cells::plot(self.analysis.clone(), self.options, size, charset);
        // The words come from the plot, and most plots have one line of them above and one below.
        let mut plot = plot_in(without(2));
        let Surround { above, below, axes: names } = self.surround(&plot, style);
        let inner = without(above.len() + below.len());
        if inner != without(2) {
            plot = plot_in(inner);
        }
        let axes = Axes::new(&plot.figure, inner, YScale::Shown);
        let mut painted = cells::paint(&plot.figure, &Annotations::default(), &axes, &names, style);
        painted.retain(|line| !line.text().trim().is_empty());
        write(&[above, painted, below].concat(), style)
    }
}
