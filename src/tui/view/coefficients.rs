//! The Coefficients pane. Where it cannot hold everything, the least important lines go first.

use ratatui::layout::Rect;

use super::bars::hints;
use super::surface::text_area;
use super::{Border, Surface, absence, pane_border};
use crate::analysis::{Analysis, Check, Note, Part, StdErrors, Transform};
use crate::data::Unit;
use crate::present::document::lay_out;
use crate::present::number::{self, figure, given, interval, p_equals, share, statistic};
use crate::present::verdicts::{self, Remedy};
use crate::present::{Block, Charset, Ink, Line, names, sentences, tables};
use crate::tui::keys::{Action, Scope};
use crate::tui::layout::Pane;
use crate::tui::session::Session;
use crate::tui::state::State;

fn named(name: &str, value: String) -> Line {
    Line::new(format!("{name} "), Ink::Faint).with(value, Ink::Plain)
}

struct Sheet<'a> {
    analysis: &'a Analysis,
    /// The transforms have been ranked, and none beats those in use.
    no_better_transform: bool,
    room: usize,
    charset: Charset,
}

impl Sheet<'_> {
    fn blocks(&self, blocks: &[Block]) -> Vec<Line> {
        lay_out(blocks, self.room, self.charset)
    }

    fn words(&self, text: Option<String>, ink: Ink) -> Vec<Line> {
        self.blocks(&text.map(|text| Block::Text(text, ink)).into_iter().collect::<Vec<_>>())
    }

    fn flow(&self, items: impl IntoIterator<Item = Line>) -> Vec<Line> {
        Line::flow(items, 2, self.room, self.charset)
    }

    /// The widest table that fits, and the slope's figures that it lacks.
    fn table(&self) -> (Vec<Line>, Vec<Line>) {
        let (table, slope) = (tables::coefficient_table(self.analysis), self.analysis.slope());
        let ways: [&[usize]; 4] = [&[0, 1, 2, 3, 4, 5, 6], &[0, 1, 2, 3, 4], &[0, 1, 2, 4], &[0, 1, 4]];
        let columns = ways
            .into_iter()
            .find(|columns| table.only(columns).least_width(self.charset) <= self.room)
            .unwrap_or(&[0, 1]);
        let range = tables::range(interval(Some(slope.estimate), (slope.low, slope.high), Unit::Number));
        let lacking = [
            (5, format!("slope {}:", number::level(self.analysis.spec.level)), range),
            (3, "t".into(), statistic(slope.t)),
            (2, "s.e.".into(), figure(slope.std_error)),
        ];
        let lacking = lacking
            .into_iter()
            .filter(|figure| !columns.contains(&figure.0) && self.analysis.spec.shape.degree == 1 && slope.t.is_some());
        (
            table.only(columns).lines(self.room, self.charset),
            self.flow(lacking.map(|(_, name, value)| named(&name, value))),
        )
    }

    fn summary(&self) -> Vec<Line> {
        let (analysis, test) = (self.analysis, self.analysis.fit().anova().test);
        let r = analysis
            .correlation()
            .filter(|_| analysis.spec.is_plain_line())
            .map(|correlation| named("r", share(correlation.r)));
        let classic = if analysis.spec.std_errors == StdErrors::Classic { "" } else { "classic " };
        let f = if self.room < 50 {
            format!("{classic}F")
        } else {
            format!("{classic}F({}, {})", test.df.numerator, test.df.denominator)
        };
        let summary = analysis.summary();
        self.flow(r.into_iter().chain([
            named(sentences::r_squared_name(analysis), share(summary.r_squared)),
            named("s", figure(summary.sigma)),
            named(&f, if test.f > Some(1e6) { statistic(test.f) } else { figure(test.f) }),
        ]))
    }

    fn verdicts(&self) -> Vec<Line> {
        let checks = self.analysis.has(Part::Checks).then(|| self.analysis.checks());
        let waiting = |check: Check| Line::new(format!("… {}", verdicts::short_name(check)), Ink::Faint);
        self.flow(Check::ALL.map(|check| {
            checks.map_or_else(|| waiting(check), |checks| verdicts::badge(check, checks.finding(check).verdict))
        }))
    }

    /// The next step, where a check calls for one.
    fn advice(&self) -> Option<(Option<String>, String)> {
        let worst = self.analysis.has(Part::Checks).then(|| self.analysis.checks().worst())??;
        let step = Remedy::of(self.analysis, worst).and_then(|remedy| match remedy {
            Remedy::Transform if self.no_better_transform && worst == Check::Linearity => {
                Some("Try a curve (m).".into())
            }
            Remedy::Transform if self.no_better_transform => None,
            Remedy::Transform => Some(format!("Try {} (t).", remedy.words())),
            Remedy::Exclude(_) => Some(format!("Try {} (c, f).", remedy.words())),
            Remedy::Weights | Remedy::Errors(_) => Some(format!("Try {} (m).", remedy.words())),
        });
        Some((step, verdicts::message(self.analysis, worst)))
    }

    /// Each prediction and solution in a few lines, the latest last.
    fn answers(&self) -> Vec<Vec<Line>> {
        let (analysis, schema) = (self.analysis, self.analysis.schema());
        let (spec, x_unit, y_unit) = (&analysis.spec, analysis.selection.x.unit, analysis.selection.y.unit);
        let (x, y, level) = (schema.name(spec.x), schema.name(spec.y), number::level(spec.level));
        let answer =
            |group: Option<&str>, asked: (&str, String), found: (&str, String), ranges: Vec<Line>, outside: bool| {
                let short = |name: &str| self.charset.shorten(name, self.room / 3);
                let group = group.map(|group| format!("{}: ", short(group))).unwrap_or_default();
                let lead = Line::new(
                    format!("{group}{} {} → {} {}", short(asked.0), asked.1, short(found.0), found.1),
                    Ink::Strong,
                );
                self.flow(
                    [lead].into_iter().chain(outside.then(|| Line::new("extrapolated", Ink::Doubt))).chain(ranges),
                )
            };
        let centre = if spec.y_transform == Transform::None { "the mean" } else { "the median" };
        let lines = analysis.answering_lines();
        let predictions =
            spec.predict.iter().flat_map(|&x| lines.iter().map(move |line| (line.group, line.model.predict(x))));
        let predictions = predictions.map(|(group, at)| {
            let (mean, single) =
                (interval(at.fit, (at.mean_low, at.mean_high), y_unit), interval(at.fit, (at.low, at.high), y_unit));
            let ranges = vec![
                named(&format!("{level} for {centre}"), tables::range(mean.clone())),
                named(&format!("{level} for one new"), tables::range(single)),
            ];
            answer(group, (x, given(at.x, x_unit)), (y, mean[0].clone()), ranges, at.extrapolated)
        });
        let solutions =
            spec.solve.iter().flat_map(|&y| lines.iter().map(move |line| (line.group, line.model.solve(y))));
        let solutions = solutions.map(|(group, at)| {
            let (found, range) = tables::solution(analysis, at);
            answer(
                group,
                (y, given(at.y, y_unit)),
                (x, found),
                vec![named(&format!("{level} interval"), range)],
                at.extrapolated,
            )
        });
        predictions.chain(solutions).collect()
    }

    /// Pieces in the order in which they stand, each with its rank in importance.
    fn pieces(&self, rivals: bool) -> Vec<(usize, Vec<Line>)> {
        let (analysis, (table, slope), blank) = (self.analysis, self.table(), || vec![Line::default()]);
        let notes = analysis.notes();
        let test = analysis.slope_test().map(|(null, test)| {
            format!("slope = {}? t {}, {}", number::exact(null), statistic(test.t), p_equals(test.p))
        });
        let mut pieces = vec![
            (1, table),
            (4, slope),
            (2, self.words(tables::ghost(analysis), Ink::Doubt)),
            (2, self.words(test, Ink::Plain)),
            (20, blank()),
            (5, self.summary()),
        ];
        if rivals && analysis.has(Part::Ranks) && analysis.has(Part::Alternatives) {
            let (ranks, others) = (analysis.ranks(), analysis.alternatives());
            pieces.push((
                3,
                self.flow([
                    named(&names::unweighted("Spearman", analysis), share(ranks.spearman.estimate)),
                    named("Kendall", share(ranks.kendall.estimate)),
                ]),
            ));
            let slope = |name: &str, line: Option<crate::stats::other_lines::StraightLine>| {
                named(&names::unweighted(name, analysis), figure(line.map(|line| line.slope)))
            };
            pieces.push((
                3,
                self.flow([
                    slope(if others.sampled { "Theil-Sen (sampled)" } else { "Theil-Sen" }, others.theil_sen),
                    slope("Deming", others.deming),
                ]),
            ));
        }
        let (advice, finding) = self.advice().unzip();
        pieces.extend([
            (20, blank()),
            (0, self.verdicts()),
            (13, self.words(finding, Ink::Plain)),
            (5, self.words(advice.flatten(), Ink::Doubt)),
            (21, blank()),
        ]);
        let answers = self.answers();
        let count = answers.len();
        pieces.push((
            if analysis.spec.group.is_some() { 1 } else { 9 },
            self.words((count > 2).then(|| format!("{count} answers; 3 z lists them all.")), Ink::Faint),
        ));
        let per_question = analysis.answering_lines().len().max(1);
        let questions = analysis.spec.predict.len() + analysis.spec.solve.len();
        let latest = [analysis.spec.predict.len().wrapping_sub(1), questions.wrapping_sub(1)];
        pieces.extend(answers.into_iter().enumerate().map(|(index, lines)| {
            (if latest.contains(&(index / per_question)) { 2 } else { 10 + (count - index).min(8) }, lines)
        }));
        pieces.push((6, self.words(Some(sentences::meaning(analysis)), Ink::Plain)));
        pieces.extend(
            tables::group_warnings(analysis).into_iter().map(|warning| (3, self.words(Some(warning.1), Ink::Doubt))),
        );
        pieces.push((
            11,
            self.blocks(
                &tables::groups(analysis)
                    .into_iter()
                    .filter(|block| matches!(block, Block::Table(_) | Block::Text(_, Ink::Plain)))
                    .collect::<Vec<_>>(),
            ),
        ));
        for note in notes {
            pieces.push(match note {
                // So near the data, the intercept is no leap.
                Note::InterceptExtrapolated if analysis.fit().x_span.share(0.0).abs() < 0.005 => continue,
                Note::InterceptExtrapolated if self.room < 50 => {
                    (7, self.words(Some("Intercept means nothing: x is never 0.".into()), Ink::Faint))
                }
                Note::InterceptExtrapolated => (7, self.words(Some(sentences::note(analysis, note)), Ink::Faint)),
                Note::NoInference | Note::PerfectFit | Note::ConstantY | Note::RobustUndefined => {
                    (3, self.words(Some(sentences::note(analysis, note)), Ink::Doubt))
                }
                _ => (14, self.words(Some(sentences::note(analysis, note)), Ink::Faint)),
            });
        }
        pieces.push((22, [blank(), self.blocks(&tables::anova(analysis))].concat()));
        pieces
    }

    /// All of it, for when the pane fills the screen.
    fn in_full(&self, rivals: bool) -> Vec<Line> {
        let analysis = self.analysis;
        let opening =
            [tables::coefficients(analysis).split_off(1), vec![Block::text(sentences::meaning(analysis))]].concat();
        let others = if rivals && analysis.has(Part::Alternatives) {
            tables::alternatives(analysis)
        } else {
            Default::default()
        };
        let asked = [
            tables::slope_test(analysis),
            tables::predictions(analysis),
            tables::solutions(analysis),
            tables::groups(analysis),
            others,
        ];
        let usual = [
            tables::summary(analysis),
            tables::anova(analysis),
            tables::correlation(analysis, analysis.has(Part::Ranks)),
            tables::notes(analysis),
        ];
        let data = [
            Block::heading("Data"),
            Block::text(sentences::capitalised(&sentences::reading(&analysis.table, Some(analysis)))),
        ];
        [
            self.blocks(&opening),
            self.verdicts(),
            vec![Line::default()],
            self.blocks(&[asked.concat(), usual.concat(), data.to_vec()].concat()),
        ]
        .concat()
    }
}

pub fn lines(state: &State, session: &Session, area: Rect) -> Vec<Line> {
    let (text, rivals) = (text_area(area), session.requests[0].rivals);
    let Some(analysis) = &session.analysis else {
        return if area.width == state.size.width {
            lay_out(&absence(session), text.width.into(), state.style.charset)
        } else {
            Vec::new()
        };
    };
    let ranked = session
        .suggestions
        .as_ref()
        .filter(|ranked| ranked.0 == analysis.spec)
        .and_then(|ranked| ranked.1.as_ref().ok()?.first());
    let no_better_transform =
        ranked.is_some_and(|best| (best.x, best.y) == (analysis.spec.x_transform, analysis.spec.y_transform));
    let sheet = Sheet { analysis, no_better_transform, room: text.width.into(), charset: state.style.charset };
    if area.width == state.size.width {
        return sheet.in_full(rivals);
    }
    let (mut pieces, mut left) = (sheet.pieces(rivals), usize::from(text.height));
    let mut by_rank: Vec<&mut (usize, Vec<Line>)> = pieces.iter_mut().collect();
    by_rank.sort_by_key(|piece| piece.0);
    for (rank, lines) in by_rank {
        // A long table keeps its first lines, and any other piece is whole or absent.
        if *rank == 1 && lines.len() > left {
            lines.truncate(left.saturating_sub(1));
            lines.push(Line::new("… z shows the rest", Ink::Faint));
        }
        lines.truncate(if lines.len() <= left { left } else { 0 });
        left -= lines.len();
    }
    pieces.into_iter().flat_map(|piece| piece.1).collect()
}

pub fn draw(surface: &mut Surface, state: &State, session: &Session, area: Rect) {
    let partial =
        session.analysis.as_ref().filter(|analysis| !analysis.table.is_complete()).map(|_| "partial".to_owned());
    let weights = session.analysis.as_ref().and_then(|analysis| match analysis.spec.group {
        Some(_) => Some("pooled".to_owned()),
        None => names::model_options(&analysis.spec, analysis.schema()).into_iter().next(),
    });
    let captions =
        hints(&[Scope::Explorer], &[Action::Checks, Action::Predict, Action::Model, Action::Solve, Action::Working]);
    let border = Border { captions, ..pane_border(state, session, Pane::Coefficients, partial.or(weights)) };
    surface.scrolled(area, text_area(area), border, &lines(state, session, area), session.scroll);
}
