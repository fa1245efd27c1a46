//! Any view as a vector picture. Many rows are drawn as density, so its size has a bound.

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::plot::{Cloud, Curve, Density, Figure, MarkKind, Plot, Request, Role, View};
use crate::present::text::{safe, width};
use crate::present::{Axis, names, sentences};

const POINT: &str = "#2f7fd0";
const FIT: &str = "#e0561b";
const GREY: &str = "#8a939c";
const SERIES: [&str; 6] = [POINT, "#1f9d55", "#b45fc9", "#b8860b", "#d6455d", "#7a6ff0"];
/// About the width of a letter, at the size of the text.
const LETTER: f64 = 7.0;
const SHADES: usize = 8;

/// Text that stays text in XML and HTML.
pub fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&safe(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}

fn stroke(role: Role) -> String {
    let (colour, width, dashes) = match role {
        Role::Fit => (FIT, 2.0, "none"),
        Role::MeanBand => (FIT, 0.6, "none"),
        Role::SingleBand => (FIT, 1.0, "5 4"),
        Role::Ghost => (GREY, 1.6, "8 4"),
        Role::Loess => (SERIES[1], 1.6, "12 2"),
        Role::TheilSen => (SERIES[2], 1.6, "2 3"),
        Role::Deming => (SERIES[3], 1.6, "8 3 2 3"),
        Role::Group(group) => (SERIES[group % SERIES.len()], 1.6, "none"),
        Role::Limit => (GREY, 1.0, "4 4"),
        Role::Guide => (SERIES[1], 2.0, "none"),
        _ => (GREY, 1.0, "none"),
    };
    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-dasharray=\"{dashes}\"")
}

/// A point's mark, whose shape as well as its colour tells its group.
fn mark((x, y): (f64, f64), group: Option<usize>, size: f64) -> String {
    let colour = SERIES[group.unwrap_or(0) % SERIES.len()];
    let (corners, turn) = match group.unwrap_or(0) % 5 {
        0 => return format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{size}\" fill=\"{colour}\"/>"),
        shape => [(3, 0.75), (4, 0.125), (4, 0.0), (3, 0.25)][shape - 1],
    };
    let corner = |index: i32| {
        let (sin, cos) = (std::f64::consts::TAU * (turn + f64::from(index) / f64::from(corners))).sin_cos();
        format!("{:.1},{:.1} ", x + 1.3 * size * cos, y + 1.3 * size * sin)
    };
    format!("<polygon points=\"{}\" fill=\"{colour}\"/>", (0..corners).map(corner).collect::<String>())
}

fn text((x, y): (f64, f64), attributes: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>\n", escape(words))
}

struct Picture<'a> {
    figure: &'a Figure,
    /// The plotting area.
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl Picture<'_> {
    fn at(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.left + x * self.width, self.top + (1.0 - y) * self.height)
    }

    fn shares(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.figure.frame.x.share(x), self.figure.frame.y.share(y))
    }

    fn path(&self, command: char, shares: (f64, f64)) -> String {
        let (x, y) = self.at(shares);
        format!("{command}{x:.1} {y:.1}")
    }

    fn axes(&self, x: &Axis, y: &Axis, names: &(String, String)) -> String {
        let (floor, mut rules, mut words) =
            (self.top + self.height, self.path('M', (0.0, 1.0)) + &self.path('L', (0.0, 0.0)), String::new());
        rules += &self.path('L', (1.0, 0.0));
        for (share, label) in &x.0 {
            rules += &(self.path('M', (*share, 0.0)) + "v5");
            words += &text((self.at((*share, 0.0)).0, floor + 19.0), "text-anchor=\"middle\"", label);
        }
        for (share, label) in &y.0 {
            rules += &(self.path('M', (0.0, *share)) + "h-5");
            words += &text((self.left - 8.0, self.at((0.0, *share)).1 + 4.0), "text-anchor=\"end\"", label);
        }
        words += &text((self.at((0.5, 0.0)).0, floor + 38.0), "text-anchor=\"middle\"", &names.0);
        words += &text((-self.at((0.0, 0.5)).1, 14.0), "text-anchor=\"middle\" transform=\"rotate(-90)\"", &names.1);
        format!("<path d=\"{rules}\" fill=\"none\" stroke=\"currentColor\"/>\n{words}")
    }

    fn curve(&self, curve: &Curve) -> String {
        let mut last = String::new();
        let piece = |[from, to]: [(f64, f64); 2]| {
            let start = Some(self.path('M', from)).filter(|start| start[1..] != last);
            last = self.path('L', to)[1..].to_owned();
            format!("{}L{last}", start.unwrap_or_default())
        };
        format!(
            "<path d=\"{}\" {}/>\n",
            curve.pieces(self.figure.frame).map(piece).collect::<String>(),
            stroke(curve.role)
        )
    }

    /// The wash between the two edges of the mean's band.
    fn band(&self) -> String {
        let mut edges = self.figure.curves.iter().filter(|curve| curve.role == Role::MeanBand);
        let Some((low, high)) = edges.next().zip(edges.next()) else { return String::new() };
        let outline = low
            .points
            .iter()
            .chain(high.points.iter().rev())
            .map(|&point| self.shares(point))
            .filter(|point| point.1.is_finite());
        let corners: String = outline
            .enumerate()
            .map(|(index, (x, y))| self.path(if index == 0 { 'M' } else { 'L' }, (x, y.clamp(0.0, 1.0))))
            .collect();
        format!("<path d=\"{corners}Z\" fill=\"{FIT}\" opacity=\"0.16\"/>\n")
    }

    fn bars(&self) -> String {
        let bar = |bar: &crate::plot::Bar| {
            let ((left, top), (right, floor)) =
                (self.at(self.shares((bar.x.low, bar.height))), self.at(self.shares((bar.x.high, 0.0))));
            format!(
                "M{left:.1} {floor:.1}V{:.1}H{:.1}V{floor:.1}z",
                top.min(floor - 1.5),
                (right - 1.0).max(left + 1.0)
            )
        };
        format!(
            "<path d=\"{}\" fill=\"{POINT}\" opacity=\"0.7\"/>\n",
            self.figure.bars.iter().filter(|bar| bar.height > 0.0).map(bar).collect::<String>()
        )
    }

    /// Runs of cells of one shade and colour, with a full mark for each row that stands alone.
    fn density(&self, grid: &Density, aside: bool) -> String {
        let most = f64::from(grid.cells.iter().map(|cell| cell.0).max().unwrap_or(1));
        let count = |across: usize, up: usize| grid.cells.get(up * grid.width + across).map_or(0, |cell| cell.0);
        let (mut paths, mut lone) = (std::collections::BTreeMap::<_, String>::new(), String::new());
        for up in 0..grid.height {
            let look = |across: usize| {
                let shade = (SHADES as f64 * (f64::from(count(across, up)) / most).sqrt()).ceil() as usize;
                (shade, grid.groups.get(up * grid.width + across).copied().flatten().map(usize::from))
            };
            let (looks, mut across): (Vec<_>, _) = ((0..grid.width).map(look).collect(), 0);
            for run in looks.chunk_by(PartialEq::eq) {
                let near = |centre: usize| centre.saturating_sub(2)..centre + 3;
                let alone = || {
                    near(up).flat_map(|up| near(across).map(move |across| count(across, up))).sum::<u32>()
                        == count(across, up)
                };
                if run[0].0 > 0 && !aside && run.len() == 1 && alone() {
                    lone += &mark(
                        self.at(((across as f64 + 0.5) / grid.width as f64, (up as f64 + 0.5) / grid.height as f64)),
                        run[0].1,
                        2.2,
                    );
                } else if run[0].0 > 0 {
                    *paths.entry(run[0]).or_default() +=
                        &format!("M{across} {}h{1}v1h-{1}z", grid.height - 1 - up, run.len());
                }
                across += run.len();
            }
        }
        let shade = |((shade, group), path): ((usize, Option<usize>), String)| {
            let colour = if aside { GREY } else { SERIES[group.unwrap_or(0) % SERIES.len()] };
            format!(
                "<path d=\"{path}\" fill=\"{colour}\" opacity=\"{:.2}\"/>\n",
                0.15 + 0.85 * shade as f64 / SHADES as f64
            )
        };
        let (across, up) = (self.width / grid.width as f64, self.height / grid.height as f64);
        let shades: String = paths.into_iter().map(shade).collect();
        format!(
            "<g transform=\"matrix({across:.5} 0 0 {up:.5} {} {})\" shape-rendering=\"crispEdges\">\n{shades}</g>\n{lone}",
            self.left, self.top
        )
    }

    fn cloud(&self, cloud: &Cloud, aside: bool) -> String {
        let dots = match cloud {
            Cloud::Density(grid) => return self.density(grid, aside),
            Cloud::Dots(dots) => dots,
        };
        let size = if dots.len() > 300 { 1.8 } else { 3.2 };
        let dot = |dot: &crate::plot::Dot| {
            let shares = self.shares((dot.x, dot.y));
            let (x, y) = self.at((shares.0.clamp(0.0, 1.0), shares.1.clamp(0.0, 1.0)));
            let stem = self
                .figure
                .stems
                .then(|| format!("<path d=\"M{x:.1} {y:.1}V{}\" stroke=\"{POINT}\"/>", self.top + self.height));
            match (0.0..=1.0).contains(&shares.0) && (0.0..=1.0).contains(&shares.1) {
                true if aside => {
                    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{size}\" fill=\"none\" stroke=\"currentColor\"/>")
                }
                true => stem.unwrap_or_default() + &mark((x, y), dot.group, size),
                // A left-out row beyond the frame is a cross on its edge.
                false if aside => format!("<path d=\"M{x:.1} {y:.1}m-3-3l6 6m0-6l-6 6\" stroke=\"currentColor\"/>"),
                false => String::new(),
            }
        };
        format!("<g opacity=\"0.8\">{}</g>\n", dots.iter().map(dot).collect::<String>())
    }

    fn marks(&self) -> String {
        let (mut drawn, mut taken) = (String::new(), Vec::<(f64, f64, f64)>::new());
        for one in &self.figure.marks {
            let shares = self.shares(one.at);
            let ((x, y), length) = (self.at(shares), 6.0 * width(&one.text) as f64);
            let start = if x + 6.0 + length > self.left + self.width { x - 6.0 - length } else { x + 6.0 };
            let is_free = |y: &f64| {
                taken.iter().all(|other| (other.2 - y).abs() > 11.0 || start > other.1 || start + length < other.0)
            };
            if !(0.0..=1.0).contains(&shares.0) || !(0.0..=1.0).contains(&shares.1) {
                continue;
            } else if one.kind == MarkKind::Asked {
                drawn += &mark((x, y), Some(13), 4.0);
            } else if let Some(y) = [y - 4.0, y + 13.0].into_iter().find(is_free) {
                taken.push((start, start + length, y));
                let (anchor, x) = if start < x { ("end", x - 6.0) } else { ("start", start) };
                drawn += &text((x, y), &format!("font-size=\"11\" text-anchor=\"{anchor}\""), &one.text);
            }
        }
        drawn
    }
}

/// The key, in rows from the top left, and its height.
fn legend(plot: &Plot, (left, top): (f64, f64), room: f64) -> (String, f64) {
    let (mut drawn, mut x, mut y) = (String::new(), left, top);
    let left_out = (!plot.figure.aside.is_empty()).then(|| (None, "left out".to_owned()));
    for (role, name) in names::legend(plot).into_iter().map(|(role, name)| (Some(role), name)).chain(left_out) {
        let length = 42.0 + LETTER * width(&name) as f64;
        (x, y) = if x > left && x + length > left + room { (left, y + 17.0) } else { (x, y) };
        drawn += &match role {
            Some(Role::MeanBand) => {
                format!("<path d=\"M{x} {}h22v10h-22z\" fill=\"{FIT}\" opacity=\"0.25\"/>", y + 3.0)
            }
            Some(role) => format!("<path d=\"M{x} {}h22\" {}/>", y + 8.0, stroke(role)),
            None => format!(
                "<circle cx=\"{}\" cy=\"{}\" r=\"3.2\" fill=\"none\" stroke=\"currentColor\"/>",
                x + 16.0,
                y + 8.0
            ),
        };
        drawn.extend(if let Some(Role::Group(group)) = role {
            Some(mark((x + 11.0, y + 8.0), Some(group), 3.5))
        } else {
            None
        });
        drawn += &text((x + 27.0, y + 12.0), "font-size=\"12\"", &name);
        x += length;
    }
    let height = if drawn.is_empty() { 0.0 } else { y - top + 22.0 };
    (drawn, height)
}

fn render(
    analysis: &Arc<Analysis>,
    request: Request,
    (full_width, full_height): (f64, f64),
    standalone: bool,
) -> String {
    let cells = |length: f64, most: f64| (length / 3.5).clamp(8.0, most) as usize;
    let plot =
        Plot::new(analysis.clone(), request, |_| (cells(full_width - 70.0, 200.0), cells(full_height - 90.0, 130.0)));
    let (figure, title) = (&plot.figure, names::title(&plot));
    let y_axis = Axis::new(figure.frame.y, figure.units.1, full_height - 80.0, |_| 34.0);
    let left = 32.0 + LETTER * y_axis.0.iter().map(|tick| tick.1.len()).max().unwrap_or(1) as f64;
    let mut heading = String::new();
    if standalone {
        let left_out = sentences::left_out(analysis, 3).join("; ");
        let subtitle = [
            (request.view == View::Fit).then(|| names::equation(analysis)),
            (!left_out.is_empty()).then(|| format!("left out: {left_out}")),
        ];
        heading = format!(
            "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}",
            text((left, 20.0), "font-size=\"15\" font-weight=\"bold\"", &title)
        );
        heading +=
            &text((left, 37.0), "font-size=\"12\"", &subtitle.into_iter().flatten().collect::<Vec<_>>().join("; "));
    }
    let (key_top, width) = (if standalone { 44.0 } else { 4.0 }, (full_width - left - 14.0).max(10.0));
    let (key, key_height) = legend(&plot, (left, key_top), width);
    let top = key_top + key_height + 6.0;
    let picture = Picture { figure, left, top, width, height: (full_height - top - 46.0).max(10.0) };
    let x_axis = Axis::new(figure.frame.x, figure.units.0, width, |label| LETTER * label.len() as f64 + 28.0);
    let points = if figure.bars.is_empty() {
        picture.cloud(&figure.aside, true) + &picture.cloud(&figure.cloud, false)
    } else {
        picture.bars()
    };
    let curves: String = figure.curves.iter().map(|curve| picture.curve(curve)).collect();
    let body = [
        heading,
        key,
        picture.band(),
        points,
        curves,
        picture.marks(),
        picture.axes(&x_axis, &y_axis, &names::axes(&plot)),
    ]
    .concat();
    let own = match standalone {
        true => format!(
            " xmlns=\"http://www.w3.org/2000/svg\" width=\"{full_width}\" height=\"{full_height}\" color=\"#1d232a\" font-family=\"Helvetica, Arial, sans-serif\""
        ),
        false => String::new(),
    };
    let title = escape(&title);
    format!(
        "<svg{own} viewBox=\"0 0 {full_width} {full_height}\" role=\"img\" font-size=\"13\" fill=\"currentColor\">\n<title>{title}</title>\n{body}</svg>\n"
    )
}

/// A picture for a page, which gives it its caption and the colour of its text.
pub(super) fn inline(analysis: &Arc<Analysis>, request: Request, size: (f64, f64)) -> String {
    render(analysis, request, size, false)
}

/// A file of its own, as large as so many character cells.
pub fn standalone(analysis: &Arc<Analysis>, request: Request, (columns, lines): (usize, usize)) -> String {
    render(analysis, request, (LETTER * columns as f64, 15.0 * lines as f64), true)
}
