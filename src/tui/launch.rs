//! What the explorer starts from, and what it leaves behind.

use super::graphics::Graphics;
use super::rescue::Kept;
use crate::data::{Origin, ReadOptions};
use crate::plot::{View, ViewOptions};
use crate::present::Style;
use crate::request::{FigureRequest, Request};

pub struct Launch {
    /// Without one, the start screen.
    pub origin: Option<Origin>,
    pub options: ReadOptions,
    pub request: Request,
    pub view: ViewOptions,
    pub figure: FigureRequest,
    /// The diagnosis's remedies are applied as soon as they are known.
    pub mend: bool,
    pub style: Style,
    pub graphics: Graphics,
    /// Typed data that earlier runs left unsaved.
    pub kept: Vec<Kept>,
}

impl Launch {
    /// Without the flags that were about the first file.
    pub(super) fn forget_file(&mut self) {
        self.origin = None;
        self.options = ReadOptions::default();
        self.request = Request::default();
        self.figure = FigureRequest::default();
        self.view = ViewOptions::new(View::Fit);
        self.mend = false;
    }
}

/// What to print once the screen is gone.
#[derive(Debug, PartialEq)]
pub enum Farewell {
    Nothing,
    Failed(String),
    /// The fit in a line, and the command that opens it again.
    Changed(String),
}
