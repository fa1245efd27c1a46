//! The scatter of y against x: its frame, and the fit with its bands and other lines.

use super::cloud::MAX_DOTS;
use super::figure::{Curve, Figure, Mark, MarkKind, Role};
use super::geometry::{Point, padded};
use super::groups::{mark_of, told_apart};
use super::scale::Scales;
use super::view::ViewOptions;
use crate::analysis::diagnosis::Cause;
use crate::analysis::{Analysis, AnsweringLine, FitMethod, Model, Region};
use crate::stats::{Points, Sample, Span};

/// What is not in the fit stays in view, unless the frame would grow more than this many times and shrink the rest.
const MOST_WIDENING: f64 = 4.0;

pub struct FitView<'a> {
    analysis: &'a Analysis,
    options: ViewOptions,
    model_scales: Scales,
    drawn_scales: Scales,
}

/// A prediction, a solution or a measurement, as it is drawn, with the ends of its interval.
struct Answer {
    at: Point,
    low: Point,
    high: Point,
}

impl Answer {
    fn curve(&self, role: Role, frame: Region) -> Curve {
        Curve { role, points: vec![within_reach(self.low, frame), self.at, within_reach(self.high, frame)] }
    }
}

/// A region that holds another too, along each axis where that does not shrink it too much.
fn widened(region: Region, to_hold: Region) -> Region {
    let along = |span: Span, to_hold: Span| {
        let wide = span.join(to_hold);
        if wide.radius() <= MOST_WIDENING * span.radius() { wide } else { span }
    };
    Region { x: along(region.x, to_hold.x), y: along(region.y, to_hold.y) }
}

fn with_point(region: Region, point: Point) -> Region {
    Region { x: region.x.with(point.x), y: region.y.with(point.y) }
}

/// What a log axis puts infinitely far down goes just far out of the frame, so that lines and bands run off its edge.
fn within_reach(point: Point, frame: Region) -> Point {
    const FAR_BELOW: f64 = -100.0;
    let reached = |place: f64, span: Span| if place == f64::NEG_INFINITY { span.at(FAR_BELOW) } else { place };
    Point { x: reached(point.x, frame.x), y: reached(point.y, frame.y) }
}

impl<'a> FitView<'a> {
    pub fn new(analysis: &'a Analysis, options: ViewOptions) -> Self {
        Self {
            analysis,
            options,
            model_scales: Scales::of_model(analysis),
            drawn_scales: Scales::drawn(analysis, &options),
        }
    }

    /// A point in the file's units, as it is drawn. An undefined coordinate becomes NaN.
    fn drawn(&self, x: Option<f64>, y: Option<f64>) -> Point {
        let scales = self.drawn_scales;
        Point { x: scales.x.place(x.unwrap_or(f64::NAN)), y: scales.y.place(y.unwrap_or(f64::NAN)) }
    }

    fn model_x(&self, drawn_x: f64) -> Option<f64> {
        self.model_scales.x.place_from(self.drawn_scales.x, drawn_x)
    }

    /// The stretch of the drawn axis that a span of the model's x covers.
    fn drawn_span(&self, span: Span) -> Span {
        let model = self.model_scales.x;
        let drawn = self.drawn_scales.x;
        let has_one_way_back = drawn.is_like(model) || !model.transform.folds(model.data);
        match drawn.place_from(model, span.low).zip(drawn.place_from(model, span.high)) {
            Some((one, other)) if has_one_way_back => Span::between(one, other),
            _ => Span::between(drawn.place(model.data.low), drawn.place(model.data.high)),
        }
    }

    /// The span of the used rows and, on the model's own scale, of the line.
    fn extent(&self, used: &Sample) -> Region {
        let model = &self.analysis.model;
        let mut extent = Region { x: model.extent.x, y: model.extent.y.join(self.analysis.extremes().fitted) };
        if self.drawn_scales.are_like(self.model_scales) {
            return extent;
        }
        let drawn = used.extent();
        extent.x = drawn.x;
        if !self.drawn_scales.y.is_like(self.model_scales.y) {
            extent.y = drawn.y;
        }
        extent
    }

    fn is_forecasting(&self) -> bool {
        self.analysis.model.autocorrelation().is_some()
    }

    /// The parts of a span of x that lie beyond the data, where those are forecasts.
    fn forecast_spans(&self, span: Span) -> Vec<Span> {
        let data = self.analysis.model.extent.x;
        let gap = data.radius() * 1e-6;
        let sides = [Span { low: span.low, high: data.low - gap }, Span { low: data.high + gap, high: span.high }];
        sides.into_iter().filter(|side| self.is_forecasting() && side.low < side.high).collect()
    }

    fn answers(&self) -> Vec<Answer> {
        let lines = self.analysis.answering_lines(|groups| told_apart(groups, self.options.lit_group));
        lines.iter().flat_map(|&line| self.answers_of(line)).collect()
    }

    fn answers_of(&self, line: AnsweringLine) -> Vec<Answer> {
        let mut answers = Vec::new();
        for found in self.analysis.predictions(line.model) {
            let at = |y| self.drawn(Some(found.x), y);
            answers.push(Answer { at: at(found.fit), low: at(found.low), high: at(found.high) });
        }
        for found in self.analysis.spec.questions.solve.iter().map(|&y| line.solving(y).solve(y)) {
            let at = |x| self.drawn(x, Some(found.y));
            answers.push(Answer { at: at(found.x), low: at(found.low), high: at(found.high) });
        }
        answers.retain(|answer| answer.at.is_finite());
        answers
    }

    /// Rows that are too many to be drawn one by one have none.
    fn error_bars(&self) -> Vec<Answer> {
        let selection = &self.analysis.selection;
        let mut bars = Vec::new();
        if self.analysis.model.n > MAX_DOTS {
            return bars;
        }
        for row in selection.sample.used.iter() {
            let x = selection.x.values.get(row);
            let y = selection.y.values.get(row);
            let moved = |across: f64, up: f64| self.drawn(Some(x + across), Some(y + up));
            if let Some(sd) = selection.error_bars.x.as_ref().map(|errors| errors.cells.values.get(row)) {
                bars.push(Answer { at: moved(0.0, 0.0), low: moved(-sd, 0.0), high: moved(sd, 0.0) });
            }
            if let Some(sd) = selection.error_bars.y.as_ref().map(|errors| errors.cells.values.get(row)) {
                bars.push(Answer { at: moved(0.0, 0.0), low: moved(0.0, -sd), high: moved(0.0, sd) });
            }
        }
        bars
    }

    /// The frame that holds the used rows, the line, the answers and, if they are near, the rows set aside.
    pub fn frame(&self, used: &Sample, aside: &Sample) -> Region {
        let mut frame = self.extent(used);
        let ends = self.error_bars().into_iter().flat_map(|bar| [bar.low, bar.high]).filter(|end| end.is_finite());
        frame = widened(frame, ends.fold(frame, with_point));
        let aside = aside.extent();
        frame = widened(frame, Region { x: aside.x, y: aside.y });
        if !self.analysis.spec.model.shape.intercept && self.drawn_scales.are_like(self.model_scales) {
            let origin = Span::between(0.0, 0.0);
            frame = widened(frame, Region { x: origin, y: origin });
        }
        for Answer { at, low, high } in self.answers() {
            // How wide a forecast is matters as much as where it is.
            let ends = [low, high].into_iter().filter(|end| self.is_forecasting() && end.is_finite());
            for point in ends.chain([at]) {
                let wide = with_point(frame, point);
                // Among many groups, some flat line always has its answer far away.
                frame = if self.options.lit_group.is_some() { widened(frame, wide) } else { wide };
            }
        }
        Region { x: padded(frame.x), y: padded(frame.y) }
    }

    /// A curve that is given on the model's scale, over a span of the model's x.
    fn curve(&self, role: Role, span: Span, frame: Region, model_y: impl Fn(f64) -> Option<f64>) -> Curve {
        let drawn = self.drawn_span(span);
        let shown = Span { low: drawn.low.max(frame.x.low), high: drawn.high.min(frame.x.high) };
        if shown.is_empty() {
            return Curve { role, points: Vec::new() };
        }
        let drawn_y = |x: f64| self.drawn_scales.y.place_from(self.model_scales.y, model_y(self.model_x(x)?)?);
        let mut curve = Curve::of(role, shown, drawn_y);
        curve.points.iter_mut().for_each(|point| *point = within_reach(*point, frame));
        curve
    }

    fn line(&self, role: Role, model: &Model, frame: Region) -> Curve {
        self.curve(role, model.extent.x, frame, |x| Some(model.fitted(x)))
    }

    /// A line reaches out to what it is asked about, and to the origin if it must pass through that.
    fn reach(&self, line: AnsweringLine) -> Span {
        let asked = self.answers_of(line).into_iter().filter_map(|answer| self.model_x(answer.at.x));
        let origin = (!self.analysis.spec.model.shape.intercept).then_some(0.0);
        asked.chain(origin).fold(line.model.extent.x, Span::with)
    }

    /// The line of the latest rows, where a solution comes from that.
    fn latest_pace(&self, role: Role, line: AnsweringLine, frame: Region) -> Option<Curve> {
        let latest = self.analysis.spec.questions.solve.iter().find_map(|&y| line.sooner(y))?;
        let ahead = Span { low: latest.extent.x.low, ..self.reach(line) };
        Some(self.curve(role, ahead, frame, |x| Some(latest.fitted(x))))
    }

    /// The lines of the groups that are told apart, and the bands of one that is lit.
    fn group_lines(&self, frame: Region) -> Vec<Curve> {
        let Some(groups) = self.analysis.groups() else { return Vec::new() };
        let lit = self.options.lit_group;
        let mut curves = Vec::new();
        for line in told_apart(groups, lit) {
            let Some(answering) = line.answering() else { continue };
            let model = answering.model;
            let span = self.reach(answering);
            if self.options.bands && lit == Some(line.code) {
                curves.extend(self.bands(model, span, frame));
            }
            let role = Role::Group(mark_of(groups, lit, Some(line.code)));
            curves.push(self.curve(role, span, frame, |x| Some(model.fitted(x))));
            curves.extend(self.latest_pace(role, answering, frame));
        }
        curves
    }

    /// The lower edge of each band, and then its upper one.
    fn bands(&self, model: &Model, span: Span, frame: Region) -> [Curve; 4] {
        let band = |x: f64| model.band(x, model.weight_at(x));
        [
            self.curve(Role::SingleBand, span, frame, |x| Some(band(x).single?.low)),
            self.curve(Role::SingleBand, span, frame, |x| Some(band(x).single?.high)),
            self.curve(Role::MeanBand, span, frame, |x| Some(band(x).mean?.low)),
            self.curve(Role::MeanBand, span, frame, |x| Some(band(x).mean?.high)),
        ]
    }

    fn other_lines(&self, frame: Region) -> Vec<Curve> {
        let span = self.analysis.model.extent.x;
        let others = self.analysis.other_lines();
        let mut curves = Vec::new();
        for (role, line) in [(Role::Deming, others.deming), (Role::TheilSen, others.theil_sen)] {
            curves.extend(line.map(|line| self.curve(role, span, frame, |x| Some(line.at(x)))));
        }
        curves.push(self.loess(frame));
        curves
    }

    fn loess(&self, frame: Region) -> Curve {
        self.curve(Role::Loess, self.analysis.model.extent.x, frame, |x| Some(self.analysis.loess().at(x)))
    }

    fn has_bend(&self) -> bool {
        self.analysis.diagnosis().causes.iter().any(|named| matches!(named.cause, Cause::Bend(_) | Cause::Shape { .. }))
    }

    /// Adds the lines and the answers to a figure, those that matter most last.
    pub fn draw_on(&self, figure: &mut Figure) {
        let analysis = self.analysis;
        let frame = figure.frame;
        let answers = self.answers();
        // With groups, the pooled line answers nothing here, and its bands would only hide their lines.
        let is_pooled = analysis.categories.is_some();
        let mut span = if is_pooled { analysis.model.extent.x } else { self.reach(analysis.whole_line()) };

        let curves = &mut figure.curves;
        // A forecast starts from the last row and not from the line, so it and its bands are drawn apart from it.
        let forecasts = self.forecast_spans(span);
        if !forecasts.is_empty() {
            span = analysis.model.extent.x;
        }
        if self.options.bands && !is_pooled {
            let banded = if forecasts.is_empty() { &[span] } else { &forecasts[..] };
            curves.extend(banded.iter().flat_map(|&span| self.bands(&analysis.model, span, frame)));
        }
        for &ahead in &forecasts {
            curves.push(self.curve(Role::Fit, ahead, frame, |x| Some(analysis.model.band(x, None).fit)));
        }
        curves.extend(self.error_bars().iter().map(|bar| bar.curve(Role::ErrorBar, frame)));
        if analysis.spec.model.compares_methods() {
            curves.push(self.curve(Role::Identity, span, frame, Some));
        }
        curves.extend(analysis.all_rows().map(|model| self.line(Role::AllRows, model, frame)));
        if analysis.spec.model.method == FitMethod::Robust {
            curves.push(
                self.curve(Role::Earlier, analysis.model.extent.x, frame, |x| Some(analysis.least_squares_at(x))),
            );
        }
        curves.extend(self.group_lines(frame));
        if self.options.other_lines {
            curves.extend(self.other_lines(frame));
        } else if self.options.shows_cause && self.has_bend() {
            curves.push(self.loess(frame));
        }
        curves.push(self.curve(Role::Fit, span, frame, |x| Some(analysis.model.fitted(x))));
        curves.extend(self.latest_pace(Role::Fit, analysis.whole_line(), frame));
        curves.retain(|curve| curve.points.iter().any(|point| point.y.is_finite()));
        for answer in answers {
            curves.push(answer.curve(Role::Guide, frame));
            figure.marks.push(Mark { kind: MarkKind::Asked, at: answer.at, text: String::new() });
        }
    }
}
