//! What the terminal is asked, what its answers mean, and whether they leave any doubt that it can show pictures.

use std::env;

use super::protocol::Protocol;
use crate::plot::Size;
use crate::present::{Charset, Colours, Rgb, Style};

/// How the user wants plots drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Graphics {
    Auto,
    Pixels,
    Cells,
}

/// Whether plots are pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pixels {
    Impossible,
    Off,
    On,
}

impl Graphics {
    /// In a terminal that can show pictures.
    pub fn pixels(self, style: Style) -> Pixels {
        match self {
            _ if style.charset == Charset::Ascii => Pixels::Off,
            Self::Auto if style.colours == Colours::None => Pixels::Off,
            Self::Cells => Pixels::Off,
            Self::Auto | Self::Pixels => Pixels::On,
        }
    }
}

/// A sixel picture needs about so many colours to be smooth.
const LEAST_COLOURS: usize = 256;
/// The pixels that a real cell could have. Anything else is a terminal's mistake.
const CELL_SIDES: std::ops::RangeInclusive<usize> = 4..=128;
/// That of the VT340, which terminals that tell no size mostly copy.
const USUAL_CELL: Size = Size { width: 10, height: 20 };

fn is_in_multiplexer() -> bool {
    let terminal = env::var("TERM").unwrap_or_default();
    ["TMUX", "STY", "ZELLIJ"].iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()))
        || ["tmux", "screen"].iter().any(|name| terminal.starts_with(name))
}

/// Every terminal answers the last of them, which thus marks the end.
pub fn questions() -> String {
    const KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
    const NAME: &str = "\x1b[>0q";
    const SIXEL_COLOURS: &str = "\x1b[?1;1;0S";
    const CELL: &str = "\x1b[16t";
    const BACKGROUND: &str = "\x1b]11;?\x1b\\";
    const ATTRIBUTES: &str = "\x1b[c";
    // A multiplexer would take kitty's question for a title.
    let kitty = if is_in_multiplexer() { "" } else { KITTY };
    [kitty, NAME, SIXEL_COLOURS, CELL, BACKGROUND, ATTRIBUTES].concat()
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Kitty,
    Name(String),
    SixelColours(usize),
    Cell(Size),
    Background(Rgb),
    /// The last.
    Attributes {
        has_sixel: bool,
    },
    /// A refusal, or one that cannot be read.
    Useless,
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(';').filter_map(|number| number.parse().ok()).collect()
}

/// From `rgb:1818/1818/1818`, where each part has one to four digits.
fn colour(text: &str) -> Option<Rgb> {
    let (_, parts) = text.split_once(':')?;
    let mut levels = parts.split('/').map(|digits| {
        let level = u16::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 4)?;
        Some((u32::from(level) * 255 / ((1 << (4 * digits.len())) - 1)) as u8)
    });
    Some(Rgb { red: levels.next()??, green: levels.next()??, blue: levels.next()?? })
}

impl Answer {
    /// How answers start, as no key does.
    pub const STARTS: [&str; 5] = ["\x1b_G", "\x1bP>|", "\x1b]11;", "\x1b[?", "\x1b[6;"];

    /// From one of [`Self::STARTS`], and all that follows it but a string's terminator.
    pub fn read(start: &str, rest: &str) -> Self {
        let parameters = numbers(rest.trim_end_matches(char::is_alphabetic));
        match (start, parameters.as_slice()) {
            ("\x1b_G", _) if rest.ends_with(";OK") => Self::Kitty,
            ("\x1bP>|", _) => Self::Name(rest.to_owned()),
            ("\x1b]11;", _) => colour(rest).map_or(Self::Useless, Self::Background),
            ("\x1b[?", _) if rest.ends_with('c') => {
                Self::Attributes { has_sixel: parameters.iter().skip(1).any(|&feature| feature == 4) }
            }
            ("\x1b[?", &[1, 0, colours]) if rest.ends_with('S') => Self::SixelColours(colours),
            ("\x1b[6;", &[height, width]) => Self::Cell(Size { width, height }),
            _ => Self::Useless,
        }
    }
}

/// All that the terminal has said of itself.
#[derive(Clone, Debug, Default)]
pub struct Abilities {
    has_kitty: bool,
    has_sixel: bool,
    name: String,
    sixel_colours: Option<usize>,
    told_cell: Option<Size>,
    /// By the window's size, when the terminal told its own figure.
    measured_cell: Option<Size>,
    told_background: Option<Rgb>,
}

/// How pictures reach this terminal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    pub protocol: Protocol,
    /// In pixels.
    pub cell: Size,
    pub background: Option<Rgb>,
}

fn measure_cell() -> Option<Size> {
    let window = crossterm::terminal::window_size().ok()?;
    let width = window.width.checked_div(window.columns)?.into();
    let height = window.height.checked_div(window.rows)?.into();
    Some(Size { width, height }).filter(is_cell)
}

fn is_cell(size: &Size) -> bool {
    CELL_SIDES.contains(&size.width) && CELL_SIDES.contains(&size.height)
}

/// Some terminals name their colours in `COLORFGBG`, as `15;0`. Only black and white are sure.
fn background_in_environment() -> Option<Rgb> {
    let level = match env::var("COLORFGBG").ok()?.rsplit(';').next()? {
        "0" => 0,
        "15" => 255,
        _ => return None,
    };
    Some(Rgb { red: level, green: level, blue: level })
}

impl Abilities {
    pub fn learn(&mut self, answer: Answer) {
        match answer {
            Answer::Kitty => self.has_kitty = true,
            Answer::Name(name) => self.name = name,
            Answer::SixelColours(colours) => self.sixel_colours = Some(colours),
            Answer::Cell(cell) => {
                self.told_cell = Some(cell).filter(is_cell);
                self.measured_cell = measure_cell();
            }
            Answer::Background(colour) => self.told_background = Some(colour),
            Answer::Attributes { has_sixel } => self.has_sixel = has_sixel,
            Answer::Useless => {}
        }
    }

    pub fn background(&self) -> Option<Rgb> {
        self.told_background.or_else(background_in_environment)
    }

    /// The terminal's own figure leaves out the window's margins, but holds only until the font changes.
    fn cell(&self) -> Option<Size> {
        let measured = measure_cell();
        self.told_cell.filter(|_| measured == self.measured_cell).or(measured)
    }

    fn protocol(&self) -> Option<Protocol> {
        if self.name.starts_with("iTerm2") {
            Some(Protocol::Iterm)
        } else if self.has_kitty {
            Some(Protocol::Kitty)
        } else {
            self.has_sixel.then_some(Protocol::Sixel)
        }
    }

    fn leaves_doubt(&self, protocol: Protocol) -> bool {
        // Sixel has no translucence, so the background must be painted.
        let sixel_would_look_wrong =
            self.background().is_none() || self.sixel_colours.is_some_and(|colours| colours < LEAST_COLOURS);
        is_in_multiplexer()
            || self.name.starts_with("tmux")
            || self.cell().is_none()
            || (protocol == Protocol::Sixel && sixel_would_look_wrong)
    }

    /// Asking for pixels overrules a doubt, but not a terminal that claims no protocol.
    pub fn medium(&self, wanted: Graphics) -> Option<Medium> {
        let protocol =
            self.protocol().filter(|&protocol| wanted == Graphics::Pixels || !self.leaves_doubt(protocol))?;
        Some(Medium { protocol, cell: self.cell().unwrap_or(USUAL_CELL), background: self.background() })
    }
}
