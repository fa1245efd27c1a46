//! How each kind of curve and each group looks in a terminal, and the legend that says so.

use std::fmt::Display;

use super::canvas::Layer;
use super::{Charset, Ink, Line};
use crate::plot::Role;

/// How a curve is drawn. Each role differs in its dashes or its letter, and not by colour alone.
pub struct Pen {
    pub ink: Ink,
    pub layer: Layer,
    /// So many braille dots on, of so many.
    pub dashes: (usize, usize),
    /// In ASCII, where `None` follows the slope.
    pub letter: Option<char>,
    /// In the legend.
    pub swatch: &'static str,
}

pub fn pen(role: Role) -> Pen {
    let pen = |ink, layer, dashes, letter, swatch| Pen { ink, layer, dashes, letter, swatch };
    match role {
        Role::Fit => pen(Ink::Fit, Layer::MainCurve, (1, 1), None, "⠒⠒"),
        Role::MeanBand => pen(Ink::Band, Layer::Band, (1, 2), Some('.'), "⠂⠂"),
        Role::SingleBand => pen(Ink::Faint, Layer::Band, (1, 5), Some(':'), "⠂ ⠂"),
        Role::Ghost => pen(Ink::Plain, Layer::Curve, (3, 6), Some('~'), "⠒⠂"),
        Role::Loess => pen(Ink::Series(1), Layer::Curve, (7, 8), Some('l'), "⠒⠢⠒"),
        Role::TheilSen | Role::EndPoints => pen(Ink::Series(2), Layer::Curve, (2, 4), Some('t'), "⠒ ⠒"),
        Role::Deming => pen(Ink::Series(3), Layer::Curve, (4, 8), Some('d'), "⠒⠒ "),
        Role::Group(group) => pen(Ink::Series(group), Layer::Curve, (1, 1), None, "⠒⠒"),
        Role::Reference => pen(Ink::Faint, Layer::Rule, (1, 1), Some('-'), "──"),
        Role::Limit => pen(Ink::Band, Layer::Rule, (1, 2), Some('.'), "╌╌"),
        Role::Guide => pen(Ink::Series(1), Layer::Curve, (1, 1), None, "⠒⠒"),
        Role::Hand => pen(Ink::Series(1), Layer::MainCurve, (1, 1), None, "⠒⠒"),
        Role::Explained => pen(Ink::Series(1), Layer::Aside, (1, 1), Some('|'), "⡇"),
        Role::Unexplained => pen(Ink::Series(2), Layer::Curve, (1, 2), Some(':'), "⠅"),
        Role::Truth => pen(Ink::Series(1), Layer::Curve, (3, 4), Some('='), "⠒⠂"),
        Role::Earlier => pen(Ink::Faint, Layer::Band, (1, 3), Some('.'), "⠂⠐"),
        Role::Miss => pen(Ink::Bad, Layer::Curve, (1, 1), Some('#'), "━━"),
    }
}

pub fn group_mark(group: usize, charset: Charset) -> char {
    let shapes = charset.pick("●▲■◆▼★", "o^#+v*").chars();
    shapes.chain(('A'..='Z').chain('a'..='z')).nth(group).unwrap_or('?')
}

/// One item for each role, with a sample of its line.
pub fn legend(entries: &[(Role, impl Display)], charset: Charset) -> Vec<Line> {
    let item = |(role, name): &(Role, _)| {
        let pen = pen(*role);
        let swatch = match role {
            Role::Group(group) => group_mark(*group, charset).to_string(),
            _ => charset.pick(pen.swatch.trim_end().to_owned(), pen.letter.unwrap_or('-').to_string().repeat(2)),
        };
        Line::new(swatch, pen.ink).with(format!(" {name}"), Ink::Plain)
    };
    entries.iter().map(item).collect()
}
