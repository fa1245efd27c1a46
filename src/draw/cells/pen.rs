//! How each kind of curve and each group looks in a terminal, and the legend that says so.

use super::canvas::Layer;
use crate::plot::Role;
use crate::present::names::LegendEntry;
use crate::present::{Charset, Ink, Line};

/// So many braille dots on, of every so many.
#[derive(Clone, Copy)]
pub struct Dashes {
    pub on: usize,
    pub period: usize,
}

const SOLID: Dashes = Dashes { on: 1, period: 1 };

/// How a curve is drawn. Each role differs in its dashes or its letter, and not by colour alone.
pub struct Pen {
    pub ink: Ink,
    pub layer: Layer,
    pub dashes: Dashes,
    /// In ASCII, where `None` follows the slope.
    pub letter: Option<char>,
    /// In the legend.
    pub swatch: &'static str,
}

impl Pen {
    fn solid(ink: Ink, layer: Layer, swatch: &'static str) -> Self {
        Self { ink, layer, dashes: SOLID, letter: None, swatch }
    }

    fn dashed(self, on: usize, period: usize) -> Self {
        Self { dashes: Dashes { on, period }, ..self }
    }

    fn lettered(self, letter: char) -> Self {
        Self { letter: Some(letter), ..self }
    }

    pub fn of(role: Role) -> Self {
        match role {
            Role::Fit => Self::solid(Ink::Fit, Layer::MainCurve, "⠒⠒"),
            Role::MeanBand => Self::solid(Ink::Band, Layer::Band, "⠂⠂").dashed(1, 2).lettered('.'),
            Role::SingleBand => Self::solid(Ink::Faint, Layer::Band, "⠂ ⠂").dashed(1, 5).lettered(':'),
            Role::AllRows => Self::solid(Ink::Plain, Layer::Curve, "⠒⠂").dashed(3, 6).lettered('~'),
            Role::Loess => Self::solid(Ink::Series(1), Layer::Curve, "⠒⠢⠒").dashed(7, 8).lettered('l'),
            Role::TheilSen | Role::EndPoints => {
                Self::solid(Ink::Series(2), Layer::Curve, "⠒ ⠒").dashed(2, 4).lettered('t')
            }
            Role::Deming => Self::solid(Ink::Series(3), Layer::Curve, "⠒⠒").dashed(4, 8).lettered('d'),
            Role::Group(group) => Self::solid(Ink::Series(group), Layer::Curve, "⠒⠒"),
            Role::Reference => Self::solid(Ink::Faint, Layer::Rule, "──").lettered('-'),
            Role::Limit => Self::solid(Ink::Band, Layer::Rule, "╌╌").dashed(1, 2).lettered('.'),
            Role::Guide => Self::solid(Ink::Series(1), Layer::Curve, "⠒⠒"),
            Role::Hand => Self::solid(Ink::Series(1), Layer::MainCurve, "⠒⠒"),
            Role::Explained => Self::solid(Ink::Series(1), Layer::Aside, "⡇").lettered('|'),
            Role::Unexplained => Self::solid(Ink::Series(2), Layer::Curve, "⠅").dashed(1, 2).lettered(':'),
            Role::Truth => Self::solid(Ink::Series(1), Layer::Curve, "⠒⠂").dashed(3, 4).lettered('='),
            Role::Earlier => Self::solid(Ink::Faint, Layer::Band, "⠂⠐").dashed(1, 3).lettered('.'),
            Role::Miss => Self::solid(Ink::Bad, Layer::Curve, "━━").lettered('#'),
        }
    }
}

pub fn group_mark(group: usize, charset: Charset) -> char {
    let shapes = charset.pick("●▲■◆▼★", "o^#+v*").chars();
    shapes.chain('A'..='Z').chain('a'..='z').nth(group).unwrap_or('?')
}

/// One item for each entry, with a sample of its line.
pub fn legend(entries: &[LegendEntry], charset: Charset) -> Vec<Line> {
    let item = |entry: &LegendEntry| {
        let pen = Pen::of(entry.role);
        let swatch = match entry.role {
            Role::Group(group) => group_mark(group, charset).to_string(),
            _ => charset.pick(pen.swatch.to_owned(), pen.letter.unwrap_or('-').to_string().repeat(2)),
        };
        Line::new(swatch, pen.ink).with(format!(" {}", entry.name), Ink::Plain)
    };
    entries.iter().map(item).collect()
}
