//! How each kind of curve and each group looks in a terminal, and the legend that says so.

use super::canvas::Layer;
use super::palette;
use crate::draw::svg::likeness;
use crate::plot::{Role, THE_REST};
use crate::present::names::LegendEntry;
use crate::present::{Charset, Colours, Ink, Line, Look, SERIES_COLOURS, Style};

/// So many braille dots on, of every so many.
#[derive(Clone, Copy)]
pub struct Dashes {
    pub on: usize,
    pub period: usize,
}

const SOLID: Dashes = Dashes { on: 1, period: 1 };

/// In braille dots.
#[derive(Clone, Copy, PartialEq)]
pub enum Thickness {
    Single,
    Double,
}

/// How a curve is drawn. Each role differs in its dashes or its letter, and not by colour alone.
pub struct Pen {
    pub ink: Ink,
    pub layer: Layer,
    pub dashes: Dashes,
    pub thickness: Thickness,
    /// In ASCII, where `None` follows the slope.
    pub letter: Option<char>,
    /// In the legend.
    pub swatch: &'static str,
}

impl Pen {
    fn solid(ink: Ink, layer: Layer, swatch: &'static str) -> Self {
        Self { ink, layer, dashes: SOLID, thickness: Thickness::Single, letter: None, swatch }
    }

    fn thick(ink: Ink, layer: Layer) -> Self {
        Self { thickness: Thickness::Double, ..Self::solid(ink, layer, "⠶⠶") }
    }

    fn dashed(self, on: usize, period: usize) -> Self {
        Self { dashes: Dashes { on, period }, ..self }
    }

    fn lettered(self, letter: char) -> Self {
        Self { letter: Some(letter), ..self }
    }

    pub fn of(role: Role) -> Self {
        match role {
            Role::Fit => Self::thick(Ink::Fit, Layer::MainCurve).lettered('*'),
            Role::MeanBand => Self::solid(Ink::Band, Layer::Band, "⠒⠒").lettered('.'),
            Role::SingleBand => Self::solid(Ink::Faint, Layer::Band, "⠒ ⠒").dashed(2, 4).lettered('.'),
            Role::AllRows => Self::solid(Ink::Plain, Layer::Curve, "⠒⠂").dashed(3, 6).lettered('='),
            Role::Loess => Self::solid(Ink::Series(1), Layer::Curve, "⠒⠢⠒").dashed(7, 8).lettered('~'),
            Role::TheilSen | Role::EndPoints => {
                Self::solid(Ink::Series(2), Layer::Curve, "⠒ ⠒").dashed(2, 4).lettered('t')
            }
            Role::Deming => Self::solid(Ink::Series(3), Layer::Curve, "⠒⠒").dashed(4, 8).lettered('d'),
            Role::Group(group) => Self::thick(Ink::Series(group), Layer::MainCurve),
            Role::Reference => Self::solid(Ink::Faint, Layer::Rule, "──").lettered('-'),
            Role::Limit => Self::solid(Ink::Band, Layer::Rule, "⠂⠂").dashed(1, 2).lettered('.'),
            Role::Identity => Self::solid(Ink::Plain, Layer::Curve, "⠂⠂").dashed(1, 2).lettered(':'),
            Role::ErrorBar => Self::solid(Ink::Point, Layer::Curve, "⡇"),
            Role::Guide => Self::solid(Ink::Series(1), Layer::Curve, "⠒⠒"),
            Role::Hand => Self::thick(Ink::Series(1), Layer::MainCurve),
            Role::Explained => Self::solid(Ink::Series(1), Layer::Aside, "⡇").lettered('|'),
            Role::Unexplained => Self::solid(Ink::Series(2), Layer::Curve, "⠅").dashed(1, 2).lettered(':'),
            Role::Truth => Self::solid(Ink::Series(1), Layer::Curve, "⠒⠂").dashed(3, 4).lettered('='),
            Role::Earlier => Self::solid(Ink::Faint, Layer::Band, "⠂⠐").dashed(1, 3).lettered('.'),
            Role::Miss => Self::solid(Ink::Bad, Layer::Curve, "━━").lettered('#'),
        }
    }
}

/// The ink of a curve among others. The band for the mean of a group's line takes that group's colour.
pub fn curve_ink(role: Role, banded: Role) -> Ink {
    match (role, banded) {
        (Role::MeanBand, Role::Group(group)) => Ink::Muted(group),
        _ => Pen::of(role).ink,
    }
}

/// Whether its colour alone tells a group from the others.
pub fn has_own_colour(group: usize, style: Style) -> bool {
    group == THE_REST || style.colours != Colours::None && group < SERIES_COLOURS
}

/// `coloured` gives the ink of a group that is told apart.
pub fn group_ink(group: Option<usize>, coloured: fn(usize) -> Ink) -> Ink {
    match group {
        None => Ink::Point,
        Some(THE_REST) => Ink::Faint,
        Some(group) => coloured(group),
    }
}

pub fn group_mark(group: usize, style: Style) -> char {
    if has_own_colour(group, style) && style.charset == Charset::Unicode {
        return '■';
    }
    style.charset.pick("●▲■◆▼★", "o^#+v&").chars().nth(group).unwrap_or(':')
}

/// One item for each entry, with a sample of its line.
pub fn legend(entries: &[LegendEntry], style: Style) -> Vec<Line> {
    let banded = Role::banded(entries.iter().map(|entry| entry.role));
    entries.iter().map(|entry| swatch(entry.role, banded, style).with(format!(" {}", entry.name), Ink::Plain)).collect()
}

/// The same for a plot that is a picture.
pub fn legend_of_picture(entries: &[LegendEntry]) -> Vec<Line> {
    let banded = Role::banded(entries.iter().map(|entry| entry.role));
    let item = |entry: &LegendEntry| {
        let is_band = matches!(entry.role, Role::MeanBand | Role::SingleBand);
        let ink = Pen::of(if is_band { banded } else { entry.role }).ink;
        // A terminal that shows pictures has many colours, whatever it claims, and its first sixteen would not match.
        Line::new(likeness(entry.role), Ink::Mixed(ink.look(Colours::Many)))
            .with(format!(" {}", entry.name), Ink::Plain)
    };
    entries.iter().map(item).collect()
}

fn swatch(role: Role, banded: Role, style: Style) -> Line {
    let pen = Pen::of(role);
    let band_depth = match role {
        Role::MeanBand => Some(1.0),
        Role::SingleBand => Some(0.5),
        _ => None,
    };
    if let Some(tint) = band_depth.and_then(|depth| palette::tint(style, depth)) {
        return Line::new("  ", Ink::Mixed(Look { back: Some(tint), ..Look::default() }));
    }
    let text = match role {
        Role::Group(group) => group_mark(group, style).to_string(),
        Role::SingleBand if style.charset == Charset::Ascii => ". .".to_owned(),
        _ if style.charset == Charset::Ascii => pen.letter.unwrap_or('-').to_string().repeat(2),
        _ if band_depth.is_some() => "░░".to_owned(),
        _ => pen.swatch.to_owned(),
    };
    Line::new(text, curve_ink(role, banded))
}
