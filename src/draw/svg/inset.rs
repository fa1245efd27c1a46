//! A plot among a terminal's cells: a picture without words, over which the terminal sets its own text.

use maud::{Markup, html};
use resvg::tiny_skia::{Pixmap, Transform};

use super::picture::Picture;
use super::style::GREY;
use crate::draw::cells::Axes;
use crate::draw::labels::Label;
use crate::draw::scene::{Annotations, Device, Scene};
use crate::plot::{Figure, Point, Size};
use crate::present::{Charset, Rgb};

/// The picture is scaled so that a cell is this many of its units high. Marks thus keep in step with the font.
const CELL_HEIGHT: f64 = 17.0;

pub struct Inset {
    pub figure: Figure,
    pub annotations: Annotations,
    pub axes: Axes,
}

/// The colour of marks that have none of their own.
fn ink(background: Option<Rgb>) -> &'static str {
    match background.map(Rgb::is_dark) {
        Some(true) => "#c9ced4",
        Some(false) => "#3a4148",
        None => GREY,
    }
}

impl Inset {
    fn device(&self, symbols: Size) -> Device {
        Device { symbols, text: self.axes.area, charset: Charset::Unicode }
    }

    /// The words that go over the picture, in the cells of the plotting area.
    pub fn labels(&self) -> Vec<Label> {
        Scene::new(&self.figure, &self.annotations, self.device(self.axes.area)).labels
    }

    /// The axes, and a faint grid. A tick is at its true place, which is within the cell of its label.
    fn rules(&self, picture: &Picture) -> Markup {
        let mut axes = picture.to('M', Point { x: 0.0, y: 1.0 }) + &format!("v{}h{}", picture.height, picture.width);
        let mut grid = String::new();
        for tick in &self.axes.x.ticks {
            let foot = picture.to('M', Point { x: tick.share, y: 0.0 });
            axes += &format!("{foot}v5");
            grid += &format!("{foot}v-{}", picture.height);
        }
        for tick in &self.axes.y.ticks {
            let start = picture.to('M', Point { x: 0.0, y: tick.share });
            axes += &format!("{start}h-5");
            grid += &format!("{start}h{}", picture.width);
        }
        html! {
            g fill="none" stroke=(GREY) shape-rendering="crispEdges" {
                path d=(grid) stroke-opacity="0.14" {}
                path d=(axes) {}
            }
        }
    }

    /// As large as all the cells of its axes, each of so many pixels. It is transparent where nothing is drawn.
    pub fn pixels(&self, cell: Size, background: Option<Rgb>) -> Option<Pixmap> {
        let Axes { corner, area, whole, .. } = self.axes;
        let scale = cell.height as f64 / CELL_HEIGHT;
        let cell_width = cell.width as f64 / scale;
        let picture = Picture {
            left: corner.column as f64 * cell_width,
            top: corner.row as f64 * CELL_HEIGHT,
            width: area.width as f64 * cell_width,
            height: area.height as f64 * CELL_HEIGHT,
        };
        // Counting rows again on another grid would make stripes.
        let grid = self.figure.cloud.grid().unwrap_or(Size { width: 2 * area.width, height: 4 * area.height });
        let device = self.device(grid);
        let scene = Scene::new(&self.figure, &self.annotations, device);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" color=(ink(background))
                width=(whole.width as f64 * cell_width) height=(whole.height as f64 * CELL_HEIGHT) {
                (self.rules(&picture))
                (picture.scene(&scene, device))
            }
        };
        let tree =
            usvg::Tree::from_str(&svg.into_string(), &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
        let mut pixels = Pixmap::new((whole.width * cell.width) as u32, (whole.height * cell.height) as u32)?;
        resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut pixels.as_mut());
        Some(pixels)
    }
}
