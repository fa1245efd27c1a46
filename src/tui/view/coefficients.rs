//! The Coefficients pane. Where it cannot hold everything, the least important lines go first.

use ratatui::layout::Rect;

use super::bars::hints;
use super::surface::text_area;
use super::{Border, Surface, absence, pane_border};
use crate::analysis::Remedy;
use crate::analysis::{Analysis, Check, Note, Part, StdErrors};
use crate::data::Unit;
use crate::present::document::lay_out;
use crate::present::number::{self, Interval, figure, p_equals, share, statistic};
use crate::present::tables::{Answer, CoefficientColumn, Correlations};
use crate::present::verdicts;
use crate::present::{Charset, Element, Ink, Line, names, sentences, tables};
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
    fn blocks(&self, blocks: &[Element]) -> Vec<Line> {
        lay_out(blocks, self.room, self.charset)
    }

    fn words(&self, text: Option<String>, ink: Ink) -> Vec<Line> {
        self.blocks(&text.map(|text| Element::Text(text, ink)).into_iter().collect::<Vec<_>>())
    }

    fn flow(&self, items: impl IntoIterator<Item = Line>) -> Vec<Line> {
        Line::flow(items, 2, self.room, self.charset)
    }

    /// The widest table that fits, and the slope's figures that it lacks.
    fn table(&self) -> (Vec<Line>, Vec<Line>) {
        use CoefficientColumn::{Estimate, Low, P, StdError, T};
        let slope = self.analysis.model.slope();
        let table = |columns: &[CoefficientColumn]| tables::coefficient_table(self.analysis, columns);
        let ways: [&[CoefficientColumn]; 4] =
            [&CoefficientColumn::ALL, &[Estimate, StdError, T, P], &[Estimate, StdError, P], &[Estimate, P]];
        let columns = ways
            .into_iter()
            .find(|columns| table(columns).least_width(self.charset) <= self.room)
            .unwrap_or(&[Estimate]);
        let range = Interval::new(Some(slope.estimate), slope.low, slope.high, Unit::Number).range();
        let lacking = [
            (Low, format!("slope {}:", names::level(self.analysis)), range),
            (T, "t".into(), statistic(slope.t)),
            (StdError, "s.e.".into(), figure(slope.std_error)),
        ];
        let lacking = lacking.into_iter().filter(|figure| {
            !columns.contains(&figure.0) && self.analysis.spec.model.shape.degree == 1 && slope.t.is_some()
        });
        (table(columns).lines(self.room, self.charset), self.flow(lacking.map(|(_, name, value)| named(&name, value))))
    }

    fn summary(&self) -> Vec<Line> {
        let analysis = self.analysis;
        let r = analysis
            .correlation()
            .filter(|_| analysis.spec.model.is_plain_line())
            .map(|correlation| named("r", share(correlation.r)));
        let classic = if analysis.spec.model.std_errors == StdErrors::Classic { "" } else { "classic " };
        let f = analysis.model.anova().map(|anova| {
            let test = anova.test;
            let name = if self.room < 50 {
                format!("{classic}F")
            } else {
                format!("{classic}F({}, {})", test.df.numerator, test.df.denominator)
            };
            named(&name, if test.f > Some(1e6) { statistic(test.f) } else { figure(test.f) })
        });
        let summary = analysis.summary();
        let always = [named(names::r_squared(analysis), share(summary.r_squared)), named("s", figure(summary.sigma))];
        self.flow(r.into_iter().chain(always).chain(f))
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
            Remedy::Transform => Some(format!("Try {} (t).", verdicts::remedy(remedy))),
            Remedy::Exclude(_) => Some(format!("Try {} (c, f).", verdicts::remedy(remedy))),
            Remedy::Weights | Remedy::Errors(_) => Some(format!("Try {} (m).", verdicts::remedy(remedy))),
        });
        Some((step, verdicts::message(self.analysis, worst)))
    }

    /// Each prediction and solution in a few lines, the latest last.
    fn answers(&self) -> Vec<Vec<Line>> {
        let (analysis, schema) = (self.analysis, self.analysis.schema());
        let spec = &analysis.spec;
        let (x, y, level) = (schema.name(spec.model.x), schema.name(spec.model.y), number::level(spec.questions.level));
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
        let centre = names::centre(analysis);
        let lines = analysis.answering_lines();
        let predictions = spec
            .questions
            .predict
            .iter()
            .flat_map(|&x| lines.iter().map(move |line| (line.group, line.model.predict(x))));
        let predictions = predictions.map(|(group, at)| {
            let at = Answer::of_prediction(analysis, at);
            let ranges = vec![
                named(&format!("{level} for {centre}"), at.mean_range.unwrap_or_default()),
                named(&format!("{level} for one new"), at.range),
            ];
            answer(group, (x, at.asked), (y, at.found), ranges, at.extrapolated)
        });
        let solutions =
            spec.questions.solve.iter().flat_map(|&y| lines.iter().map(move |line| (line.group, line.model.solve(y))));
        let solutions = solutions.map(|(group, at)| {
            let at = Answer::of_solution(analysis, at);
            answer(
                group,
                (y, at.asked),
                (x, at.found),
                vec![named(&format!("{level} interval"), at.range)],
                at.extrapolated,
            )
        });
        predictions.chain(solutions).collect()
    }

    /// Pieces in the order in which they stand, each with its rank in importance.
    fn pieces(&self, other_lines: bool) -> Vec<(usize, Vec<Line>)> {
        let (analysis, (table, slope), blank) = (self.analysis, self.table(), || vec![Line::default()]);
        let notes = analysis.notes();
        let test = analysis
            .slope_test()
            .map(|test| format!("slope = {}? t {}, {}", number::exact(test.null), statistic(test.t), p_equals(test.p)));
        let mut pieces = vec![
            (1, table),
            (4, slope),
            (2, self.words(tables::with_all_rows(analysis), Ink::Doubt)),
            (2, self.words(test, Ink::Plain)),
            (20, blank()),
            (5, self.summary()),
        ];
        if other_lines && analysis.has(Part::Ranks) && analysis.has(Part::OtherLines) {
            let (ranks, others) = (analysis.ranks(), analysis.other_lines());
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
            if analysis.spec.model.group.is_some() { 1 } else { 9 },
            self.words((count > 2).then(|| format!("{count} answers; 3 z lists them all.")), Ink::Faint),
        ));
        let per_question = analysis.answering_lines().len().max(1);
        let questions = analysis.spec.questions.predict.len() + analysis.spec.questions.solve.len();
        let latest = [analysis.spec.questions.predict.len().wrapping_sub(1), questions.wrapping_sub(1)];
        pieces.extend(answers.into_iter().enumerate().map(|(index, lines)| {
            (if latest.contains(&(index / per_question)) { 2 } else { 10 + (count - index).min(8) }, lines)
        }));
        pieces.push((6, self.words(Some(sentences::meaning(analysis)), Ink::Plain)));
        pieces.extend(
            analysis
                .group_notes()
                .into_iter()
                .map(|note| (3, self.words(Some(crate::present::notes::sentence(analysis, note)), Ink::Doubt))),
        );
        pieces.push((11, self.blocks(&tables::group_lines(analysis))));
        for note in notes {
            pieces.push(match note {
                // So near the data, the intercept is no leap.
                Note::InterceptExtrapolated if analysis.model.extent.x.share(0.0).abs() < 0.005 => continue,
                Note::InterceptExtrapolated if self.room < 50 => {
                    (7, self.words(Some("Intercept means nothing: x is never 0.".into()), Ink::Faint))
                }
                Note::InterceptExtrapolated => {
                    (7, self.words(Some(crate::present::notes::sentence(analysis, note)), Ink::Faint))
                }
                Note::NoInference | Note::PerfectFit | Note::ConstantY | Note::RobustUndefined => {
                    (3, self.words(Some(crate::present::notes::sentence(analysis, note)), Ink::Doubt))
                }
                _ => (14, self.words(Some(crate::present::notes::sentence(analysis, note)), Ink::Faint)),
            });
        }
        pieces.push((22, [blank(), self.blocks(&tables::anova(analysis))].concat()));
        pieces
    }

    /// All of it, for when the pane fills the screen.
    fn in_full(&self, other_lines: bool) -> Vec<Line> {
        let analysis = self.analysis;
        let opening =
            [tables::coefficients_alone(analysis), vec![Element::text(sentences::meaning(analysis))]].concat();
        let others = if other_lines && analysis.has(Part::OtherLines) {
            tables::other_lines(analysis)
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
            tables::correlation(
                analysis,
                if analysis.has(Part::Ranks) { Correlations::WithRanks } else { Correlations::Pearson },
            ),
            tables::notes(analysis),
        ];
        let data = [
            Element::heading("Data"),
            Element::text(sentences::capitalised(&sentences::reading(&analysis.table, Some(analysis)))),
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
    let (text, other_lines) = (text_area(area), session.requests[0].other_lines);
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
    let no_better_transform = ranked
        .is_some_and(|best| (best.x, best.y) == (analysis.spec.model.x_transform, analysis.spec.model.y_transform));
    let sheet = Sheet { analysis, no_better_transform, room: text.width.into(), charset: state.style.charset };
    if area.width == state.size.width {
        return sheet.in_full(other_lines);
    }
    let (mut pieces, mut left) = (sheet.pieces(other_lines), usize::from(text.height));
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
    let weights = session.analysis.as_ref().and_then(|analysis| match analysis.spec.model.group {
        Some(_) => Some("pooled".to_owned()),
        None => names::model_options(analysis).into_iter().next(),
    });
    let captions =
        hints(&[Scope::Explorer], &[Action::Checks, Action::Predict, Action::Model, Action::Solve, Action::Working]);
    let border = Border { captions, ..pane_border(state, session, Pane::Coefficients, partial.or(weights)) };
    surface.scrolled(area, text_area(area), border, &lines(state, session, area), session.scroll);
}
