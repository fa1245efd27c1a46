//! The Coefficients pane. Where it cannot hold everything, the least important lines go first.

use ratatui::layout::Rect;

use super::answers::{self, named};
use super::frame::{Frame, absence};
use super::pieces::{Piece, Priority, most_important};
use crate::analysis::diagnosis::Diagnosis;
use crate::analysis::{Alternative, Analysis, Check, GroupColumn, Groups, Hypothesis, Note, Part, Scatter};
use crate::data::Unit;
use crate::present::answers::{predictions, solutions};
use crate::present::document::lay_out;
use crate::present::groups::{self, Row};
use crate::present::number::{self, Interval, figure, p_equals, share, statistic};
use crate::present::tables::{self, CoefficientColumn, Correlations};
use crate::present::verdicts::Means;
use crate::present::{Charset, Element, Ink, Line, diagnosis, measured, names, notes, period, sentences, verdicts};
use crate::stats::other_lines::StraightLine;
use crate::tui::keys::{Action, Opener, Reach};
use crate::tui::layout::{Areas, inside};
use crate::tui::pane::Pane;
use crate::tui::session::Session;
use crate::tui::surface::{Border, Surface, text_area};

/// Below this width, some things are said more briefly.
const NARROW: usize = 50;
/// An x of 0 that is within this share of the data's span from their low end makes the intercept no leap.
const NEAR_THE_DATA: f64 = 0.005;
/// An F above this is written as other test statistics are.
const HUGE_F: f64 = 1e6;
const HINTS: [Opener; 5] = [Opener::Checks, Opener::Predict, Opener::Model, Opener::Solve, Opener::Working];

struct Figures<'a> {
    session: &'a Session,
    analysis: &'a Analysis,
    room: usize,
    charset: Charset,
}

impl Figures<'_> {
    fn laid_out(&self, elements: &[Element]) -> Vec<Line> {
        lay_out(elements, self.room, self.charset)
    }

    fn words(&self, text: impl Into<Option<String>>, ink: Ink) -> Vec<Line> {
        self.laid_out(text.into().map(|text| Element::Text(text, ink)).as_slice())
    }

    fn flow(&self, items: impl IntoIterator<Item = Line>) -> Vec<Line> {
        Line::flow(items, 2, self.room, self.charset)
    }

    /// As many as fit.
    fn table_columns(&self) -> &'static [CoefficientColumn] {
        use CoefficientColumn::{Estimate, High, Low, P, StdError, T};
        let all = CoefficientColumn::of_method(self.analysis);
        // Two methods are compared by whether the intervals hold 0 and 1, and not by tests against 0.
        let goes_by_intervals = self.analysis.spec.model.compares_methods() || !all.contains(&P);
        let ways: &[&'static [CoefficientColumn]] = if goes_by_intervals {
            &[all, &[Estimate, Low, High]]
        } else {
            &[all, &[Estimate, StdError, T, P], &[Estimate, StdError, P], &[Estimate, P]]
        };
        let fits = |columns| tables::coefficient_table(self.analysis, columns).least_width(self.charset) <= self.room;
        ways.iter().copied().find(|&columns| fits(columns)).unwrap_or(&[Estimate])
    }

    /// Those that the table has no column for.
    fn slope_figures(&self, in_table: &[CoefficientColumn]) -> Vec<Line> {
        let slope = period::coefficient(self.analysis, self.analysis.model.slope());
        if !self.analysis.spec.model.is_straight() || slope.t.or(slope.low).is_none() {
            return Vec::new();
        }
        let range = Interval::new(Some(slope.estimate), slope.low, slope.high, Unit::Number).range();
        let figures = [
            (CoefficientColumn::Low, named(&format!("slope {}:", names::level(self.analysis)), range)),
            (CoefficientColumn::T, named(CoefficientColumn::statistic_name(self.analysis), statistic(slope.t))),
            (CoefficientColumn::StdError, named("s.e.", figure(slope.std_error))),
        ];
        let shows_test = slope.t.is_some() && !self.analysis.spec.model.compares_methods();
        let is_wanted = |column| (column == CoefficientColumn::Low || shows_test) && !in_table.contains(&column);
        self.flow(figures.into_iter().filter_map(|(column, figure)| is_wanted(column).then_some(figure)))
    }

    /// The slopes of the groups that are in view, and under them the pooled one.
    fn group_slopes(&self, all: &Groups) -> Vec<Piece> {
        let analysis = self.analysis;
        let in_view = all.in_view(analysis.group_code(self.session.cursor));
        let rows: Vec<Row> = in_view.iter().map(Row::of).chain([Row::pooled(analysis)]).collect();
        let mut columns: Vec<GroupColumn> = (1..=analysis.spec.model.shape.degree).map(GroupColumn::Term).collect();
        let terms = columns.len();
        columns.extend(analysis.spec.model.is_straight().then_some(GroupColumn::Interval));
        columns.extend([GroupColumn::N, GroupColumn::RSquared]);
        let table_of = |shown: usize| {
            groups::table(analysis, &rows, &columns[..shown], |column| groups::heading(analysis, column))
        };
        let widest =
            (terms..=columns.len()).rev().map(table_of).find(|table| table.least_width(self.charset) <= self.room);
        let of_many = (!all.are_few()).then(|| groups::in_brief(analysis, all, Means::Keys));
        vec![
            Priority::Table.of(widest.unwrap_or_else(|| table_of(terms)).lines(self.room, self.charset)),
            Priority::Cause.of(self.words(of_many, Ink::Plain)),
        ]
    }

    fn coefficients(&self) -> Vec<Piece> {
        if let Some(groups) = self.analysis.groups() {
            return self.group_slopes(groups);
        }
        let columns = self.table_columns();
        let table = tables::coefficient_table(self.analysis, columns).lines(self.room, self.charset);
        let mut pieces = vec![Priority::Table.of(table)];
        pieces.extend(Priority::SlopeFigures.of_figures(self.slope_figures(columns)));
        pieces
    }

    /// Stands before figures that are not of any group's own line.
    fn pooled_label(&self) -> Option<Line> {
        self.analysis.spec.model.group.map(|_| Line::new("pooled:", Ink::Faint))
    }

    fn f_statistic(&self) -> Option<Line> {
        let test = self.analysis.model.anova()?.test;
        let classic = if self.analysis.spec.model.has_classic_errors() { "" } else { "classic " };
        let degrees = if self.room < NARROW {
            String::new()
        } else {
            format!("({}, {})", test.df.numerator, test.df.denominator)
        };
        let value = if test.f > Some(HUGE_F) { statistic(test.f) } else { figure(test.f) };
        Some(named(&format!("{classic}F{degrees}"), value))
    }

    fn is_least_squares(&self) -> bool {
        self.analysis.spec.model.is_least_squares()
    }

    fn summary(&self) -> Vec<Line> {
        let analysis = self.analysis;
        if let Some(test) = analysis.model.chi_squared() {
            return self.words(measured::chi_squared_test(test), Ink::Plain);
        } else if let Some(agreement) = analysis.known_agreement().filter(|_| analysis.spec.model.compares_methods()) {
            return self.words(format!("y - x: {}", measured::agreement_in_brief(agreement)), Ink::Plain);
        }
        let correlation =
            analysis.correlation().filter(|_| analysis.spec.model.is_plain_line() && self.is_least_squares());
        let mut figures = Vec::from_iter(correlation.map(|correlation| {
            named(if analysis.spec.model.is_adjusted() { "partial r" } else { "r" }, share(correlation.r))
        }));
        if self.is_least_squares() || analysis.summary().r_squared.is_some() {
            figures.push(named(names::r_squared(analysis), share(analysis.summary().r_squared)));
        }
        figures.push(named("s", figure(analysis.summary().sigma)));
        figures.extend(self.f_statistic());
        self.flow(self.pooled_label().into_iter().chain(figures))
    }

    fn shows_other_lines(&self) -> bool {
        self.session.fit.options.other_lines && self.analysis.has(Part::OtherLines)
    }

    fn other_lines(&self) -> Vec<Piece> {
        let analysis = self.analysis;
        if !self.shows_other_lines() || !analysis.has(Part::Ranks) {
            return Vec::new();
        }
        let ranks = analysis.ranks();
        let others = analysis.other_lines();
        let slope = |name: &str, line: Option<StraightLine>| {
            named(&names::unweighted(name, analysis), figure(line.map(|line| period::slope(analysis, line.slope))))
        };
        let correlations = [
            named(&names::unweighted("Spearman", analysis), share(ranks.spearman.estimate)),
            named("Kendall", share(ranks.kendall.estimate)),
        ];
        let theil_sen = if others.sampled { "Theil-Sen (sampled)" } else { "Theil-Sen" };
        let slopes = [slope(theil_sen, others.theil_sen), slope("Deming", others.deming)];
        vec![Priority::Warning.of(self.flow(correlations)), Priority::Warning.of(self.flow(slopes))]
    }

    fn verdicts(&self) -> Vec<Line> {
        let label = (!self.is_least_squares()).then(|| Line::new("least squares:", Ink::Faint));
        let badges = Check::ALL.map(|check| match self.analysis.has(Part::Checks) {
            true => verdicts::badge(check, self.analysis.finding(check).verdict),
            false => Line::new(format!("… {}", verdicts::short_name(check)), Ink::Faint),
        });
        self.flow(label.or_else(|| self.pooled_label()).into_iter().chain(badges))
    }

    fn checks(&self) -> Vec<Piece> {
        let can_tell = !self.analysis.has(Part::Checks) || !verdicts::have_too_few_rows(self.analysis);
        if self.analysis.spec.model.has_measurement_model() {
            // What the method itself says comes before verdicts on least squares.
            let ink = if self.analysis.scatter() == Some(Scatter::Agrees) { Ink::Plain } else { Ink::Doubt };
            let scatter = Priority::Warning.of(self.words(measured::scatter(self.analysis), ink));
            return [scatter].into_iter().chain(can_tell.then(|| Priority::AllClear.of(self.verdicts()))).collect();
        }
        let mut pieces = Vec::from_iter(can_tell.then(|| Priority::Verdicts.of(self.verdicts())));
        if let Some(found) = self.analysis.known_diagnosis() {
            pieces.extend(self.diagnosis(found));
        }
        pieces
    }

    fn diagnosis(&self, found: &Diagnosis) -> Vec<Piece> {
        let mut pieces = Vec::new();
        if found.is_open() {
            for (place, named) in found.causes.iter().enumerate() {
                let priority = if place == 0 { Priority::Cause } else { Priority::FurtherCause };
                let message = diagnosis::message(self.analysis, found, &named.cause);
                pieces.push(priority.of(self.words(message, Ink::Doubt)));
            }
            pieces.push(Priority::Remedy.of(self.words(diagnosis::offer(self.analysis, found), Ink::Accent)));
        } else if let Some(words) = diagnosis::all_clear(self.analysis, found) {
            if let Some(warning) = diagnosis::warning(self.analysis, found) {
                pieces.push(Priority::Cause.of(self.words(warning, Ink::Doubt)));
            }
            let priority = if found.is_applied { Priority::Mended } else { Priority::AllClear };
            pieces.push(priority.of(self.words(words, Ink::Plain)));
        } else if self.analysis.has(Part::Checks)
            && let Some(worst) = self.analysis.checks().worst()
        {
            pieces.push(Priority::Finding.of(self.words(verdicts::message(self.analysis, worst), Ink::Plain)));
        }
        pieces
    }

    /// The cause, where there is one, and otherwise what the slope means.
    fn finding(&self) -> String {
        let warning = self.analysis.known_diagnosis().and_then(|found| diagnosis::warning(self.analysis, found));
        warning.unwrap_or_else(|| sentences::meaning(self.analysis))
    }

    fn answers(&self) -> Vec<Piece> {
        let answers = answers::all(self.analysis, self.session.cursor, self.room, self.charset);
        let count = answers.len();
        let mut pieces = Vec::new();
        if count > 2 {
            let priority = if self.analysis.spec.model.group.is_some() {
                Priority::CountOfGroupsAnswers
            } else {
                Priority::CountOfAnswers
            };
            pieces.push(priority.of(self.words(format!("{count} answers; 3 z lists them all."), Ink::Faint)));
        }
        let cursors_group = self.analysis.line_of(self.session.cursor).and_then(|line| line.group);
        for (answer, age) in answers.into_iter().zip((0..count).rev()) {
            let priority = match age {
                _ if answer.is_latest && answer.group == cursors_group => Priority::AskedFor,
                _ if answer.is_latest => Priority::AskedOfOtherGroups,
                0 | 1 => Priority::PreviousAnswer,
                _ => Priority::EarlierAnswer { age },
            };
            pieces.push(priority.of(answer.lines));
        }
        pieces
    }

    fn note(&self, note: Note) -> Option<Piece> {
        let sentence = notes::in_explorer(self.analysis, note);
        Some(match note {
            // With groups, the pane shows no intercept.
            Note::InterceptExtrapolated if self.analysis.groups().is_some() => return None,
            Note::InterceptExtrapolated if self.analysis.model.extent.x.share(0.0).abs() < NEAR_THE_DATA => {
                return None;
            }
            Note::InterceptExtrapolated if self.room < NARROW => {
                Priority::Intercept.of(self.words("The intercept is an extrapolation.".to_owned(), Ink::Faint))
            }
            Note::InterceptExtrapolated => Priority::Intercept.of(self.words(sentence, Ink::Faint)),
            Note::NoInference
            | Note::PerfectFit
            | Note::ConstantY
            | Note::RobustUndefined
            | Note::WeightsLookLikeErrors => Priority::Warning.of(self.words(sentence, Ink::Doubt)),
            // The screen names one next step, and a cause's remedy comes first.
            Note::UnusedErrorBars(_) if self.analysis.open_diagnosis().is_none() => {
                Priority::Remedy.of(self.words(sentence, Ink::Accent))
            }
            _ => Priority::Note.of(self.words(sentence, Ink::Faint)),
        })
    }

    fn slope_test(&self) -> Option<String> {
        let test = self.analysis.slope_test()?;
        let Hypothesis { null, alternative } = test.hypothesis;
        let sign = if alternative == Alternative::TwoSided { "=" } else { sentences::relation(alternative) };
        Some(format!("slope {sign} {}? t {}, {}", number::exact(null), statistic(test.t), p_equals(test.p)))
    }

    /// In the order in which they stand.
    fn pieces(&self) -> Vec<Piece> {
        let analysis = self.analysis;
        let with_all_rows = tables::with_all_rows(analysis).map(|words| names::pooled(&words, analysis));
        // What concerns the pooled line gives way to the groups' own answers.
        let of_all_rows = if analysis.groups().is_some() { Priority::Summary } else { Priority::AskedFor };
        let mut pieces = self.coefficients();
        pieces.extend([
            of_all_rows.of(self.words(with_all_rows, Ink::Doubt)),
            Priority::AskedFor.of(self.words(self.slope_test(), Ink::Plain)),
            Priority::Gap.blank(),
        ]);
        pieces.extend(Priority::Summary.of_figures(self.summary()));
        pieces.extend(self.other_lines());
        pieces.push(Priority::Gap.blank());
        pieces.extend(self.checks());
        pieces.push(Priority::GapBeforeAnswers.blank());
        pieces.extend(self.answers());
        if analysis.open_diagnosis().is_none() {
            pieces.push(Priority::Meaning.of(self.words(sentences::meaning(analysis), Ink::Plain)));
        }
        for note in analysis.group_notes() {
            pieces.push(Priority::Warning.of(self.words(notes::sentence(analysis, note), Ink::Doubt)));
        }
        pieces.extend(analysis.groups().map(|all| Priority::GroupTests.of(self.laid_out(&groups::tests(all)))));
        pieces.extend(analysis.notes().into_iter().filter_map(|note| self.note(note)));
        pieces.push(Priority::Anova.of([vec![Line::default()], self.laid_out(&tables::anova(analysis))].concat()));
        pieces
    }

    /// All of it, for when the pane fills the screen.
    fn in_full(&self) -> Vec<Line> {
        let analysis = self.analysis;
        let pooled =
            Vec::from_iter(analysis.group_name().map(|group| Element::heading(format!("Pooled over {group}"))));
        let opening = [pooled, tables::coefficients_alone(analysis), vec![Element::text(self.finding())]];
        let correlations = if analysis.has(Part::Ranks) { Correlations::WithRanks } else { Correlations::Pearson };
        let reading = sentences::capitalised(&sentences::reading(&analysis.table, Some(analysis)));
        let sections = [
            tables::slope_test(analysis),
            predictions(analysis),
            solutions(analysis),
            groups::section(analysis, Means::Keys),
            if self.shows_other_lines() { tables::other_lines(analysis) } else { Vec::new() },
            tables::summary(analysis),
            measured::chi_squared(analysis),
            analysis.known_agreement().map(|_| measured::agreement(analysis)).unwrap_or_default(),
            tables::anova(analysis),
            tables::correlation(analysis, correlations),
            tables::notes(analysis),
            vec![Element::heading("Data"), Element::text(reading)],
        ];
        [self.laid_out(&opening.concat()), self.verdicts(), vec![Line::default()], self.laid_out(&sections.concat())]
            .concat()
    }
}

fn lines(session: &Session, areas: &Areas, area: Rect, charset: Charset) -> Vec<Line> {
    let text = text_area(area);
    let room = text.width.into();
    let figures = session.shown_analysis().map(|analysis| Figures { session, analysis, room, charset });
    let is_alone = area == areas.body;
    match figures {
        Some(figures) if is_alone => figures.in_full(),
        Some(figures) => most_important(figures.pieces(), text.height.into()),
        None if is_alone => lay_out(&absence(session), room, charset),
        None => Vec::new(),
    }
}

/// How far the pane can scroll.
pub fn hidden_lines(session: &Session, areas: &Areas, charset: Charset) -> usize {
    let Some(area) = areas.pane(Pane::Coefficients) else { return 0 };
    lines(session, areas, area, charset).len().saturating_sub(inside(area).height.into())
}

fn subject(analysis: &Analysis) -> Option<String> {
    if !analysis.table.is_complete() {
        Some("partial".into())
    } else if let Some(group) = analysis.group_name() {
        Some(format!("by {group}"))
    } else {
        names::model_options(analysis).into_iter().next()
    }
}

pub fn draw(surface: &mut Surface, frame: &Frame, area: Rect) {
    let session = frame.session;
    let border = Border {
        captions: Reach::Panes.hints(&HINTS.map(Action::Open)),
        ..frame.border(Pane::Coefficients, session.results.analysis.as_deref().and_then(subject))
    };
    let lines = lines(session, frame.areas, area, surface.charset());
    surface.scrolled(area, text_area(area), border, &lines, session.scroll);
}
