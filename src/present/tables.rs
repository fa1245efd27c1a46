//! Each section of the results, as elements that any report or pane can show.

use super::document::{Element, TextColumn, TextTable};
use super::number::{
    self, Interval, ToDigits, UNDEFINED, count, digits_for, figure, p_equals, p_value, share, statistic, together,
};
use super::{names, notes, pairs, period, sentences};
use crate::analysis::ranking::Ranking;
use crate::analysis::{Alternative, Analysis, FitMethod, StdErrors};
use crate::data::{Schema, Unit};
use crate::stats::other_lines::{RANDOM_PAIRS, StraightLine};
use crate::stats::{Coefficient, FTest};

/// A column of the table of coefficients, after that of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoefficientColumn {
    Estimate,
    StdError,
    T,
    P,
    Low,
    High,
}

impl CoefficientColumn {
    pub const ALL: [Self; 6] = [Self::Estimate, Self::StdError, Self::T, Self::P, Self::Low, Self::High];

    /// Those that the model's method can fill.
    pub fn of_method(analysis: &Analysis) -> &'static [Self] {
        match analysis.spec.model.method {
            FitMethod::PassingBablok => &[Self::Estimate, Self::Low, Self::High],
            _ => &Self::ALL,
        }
    }

    pub fn statistic_name(analysis: &Analysis) -> &'static str {
        if analysis.spec.model.has_error_bars() { "z" } else { "t" }
    }

    fn of(self, coefficients: &[Coefficient], analysis: &Analysis) -> TextColumn {
        let all = || coefficients.iter();
        // With digits enough to show the standard error.
        let finely =
            |pick: fn(&Coefficient) -> Option<f64>| {
                together(all().map(|one| ToDigits {
                    value: pick(one),
                    digits: digits_for(pick(one).unwrap_or(0.0), one.std_error),
                }))
            };
        let std_error = match analysis.spec.model.std_errors {
            StdErrors::Classic if analysis.spec.model.cluster.is_some() => "CR2 s.e.",
            StdErrors::Classic => "s.e.",
            StdErrors::Hc4 => "HC4 s.e.",
            StdErrors::Hc3 => "HC3 s.e.",
            StdErrors::Hac => "NW s.e.",
        };
        match self {
            Self::Estimate => TextColumn::figures("estimate", finely(|one| Some(one.estimate))),
            Self::StdError => TextColumn::figures(std_error, together(all().map(|one| one.std_error))),
            Self::T => TextColumn::figures(Self::statistic_name(analysis), all().map(|one| statistic(one.t))),
            Self::P => TextColumn::p_values(all().map(|one| p_value(one.p))),
            Self::Low => TextColumn::figures(format!("{} low", names::level(analysis)), finely(|one| one.low)),
            Self::High => TextColumn::figures(format!("{} high", names::level(analysis)), finely(|one| one.high)),
        }
    }
}

pub fn coefficient_table(analysis: &Analysis, columns: &[CoefficientColumn]) -> TextTable {
    let terms = names::shown_terms(analysis);
    let coefficients: Vec<Coefficient> = terms.iter().map(|term| term.coefficient).collect();
    let names = TextColumn::names("", terms.iter().map(|term| names::of_shown_term(analysis, term.of)));
    TextTable::new(names, columns.iter().map(|column| column.of(&coefficients, analysis)))
}

/// The section without its heading.
pub fn coefficients_alone(analysis: &Analysis) -> Vec<Element> {
    let table = Element::Table(coefficient_table(analysis, CoefficientColumn::of_method(analysis)));
    [table].into_iter().chain(with_all_rows(analysis).map(Element::text)).collect()
}

pub fn coefficients(analysis: &Analysis) -> Vec<Element> {
    [vec![heading("Coefficients", analysis)], coefficients_alone(analysis)].concat()
}

/// The heading of a section that is of the line through all the used rows.
pub fn heading(text: &str, analysis: &Analysis) -> Element {
    Element::Heading(names::pooled(text, analysis))
}

/// The slope, beside what it is with the left-out rows put back.
pub fn with_all_rows(analysis: &Analysis) -> Option<String> {
    let what = if analysis.spec.model.is_straight() { "slope".into() } else { names::x(analysis) };
    let now = period::slope(analysis, analysis.model.estimate(1));
    let before = period::slope(analysis, analysis.all_rows()?.estimate(1));
    // With digits enough to tell them apart.
    let digits = digits_for(now, Some(10.0 * (now - before))).min(9);
    let written = together([now, before].map(|slope| ToDigits { value: Some(slope), digits }));
    Some(format!("{what} {}", written.join("; with all rows ")))
}

/// Marks a figure that other standard errors leave as it is.
fn classic(analysis: &Analysis) -> &'static str {
    let spec = &analysis.spec.model;
    if spec.has_classic_errors() && spec.method == FitMethod::Ols { "" } else { " (classic)" }
}

pub fn summary(analysis: &Analysis) -> Vec<Element> {
    // R², AIC and the rest are figures of least squares.
    if analysis.spec.model.has_measurement_model() {
        return Vec::new();
    }
    let summary = analysis.summary();
    let sigma = Interval::new(summary.sigma, summary.sigma_low, summary.sigma_high, Unit::Number);
    let figures = [
        TextColumn::figures("df", [count(summary.df)]),
        TextColumn::figures(names::r_squared(analysis), [share(summary.r_squared)]),
        TextColumn::figures("adjusted", [share(summary.adj_r_squared)]),
        TextColumn::figures("s", [&sigma.estimate]),
        TextColumn::figures("AIC", [statistic(summary.aic)]),
        TextColumn::figures("BIC", [statistic(summary.bic)]),
    ];
    let table = TextTable::new(TextColumn::names("n", [count(analysis.model.n)]), figures);
    let mut elements = vec![heading("Fit", analysis), Element::Table(table)];
    if summary.sigma_low.is_some() {
        let level = names::level(analysis);
        elements.push(Element::text(format!(
            "σ, which s estimates: {level} interval {}{}",
            sigma.range(),
            classic(analysis)
        )));
    }
    elements
}

/// Some cells, and then blanks down to so many rows.
fn padded(cells: impl IntoIterator<Item = String>, rows: usize) -> impl Iterator<Item = String> {
    cells.into_iter().chain(std::iter::repeat(String::new())).take(rows)
}

pub fn anova(analysis: &Analysis) -> Vec<Element> {
    let Some(anova) = analysis.model.anova() else { return Vec::new() };
    let sources =
        [if analysis.spec.model.is_adjusted() { "x, after the others" } else { "regression" }, "residual", "total"];
    let df = anova.test.df;
    let figures = [
        TextColumn::figures("df", [df.numerator, df.denominator, df.numerator + df.denominator].map(count)),
        TextColumn::figures("sum of squares", together([anova.ssr, anova.sse, anova.sst])),
        TextColumn::figures("mean square", padded(together([anova.msr, anova.mse]), sources.len())),
        TextColumn::figures("F", padded([figure(anova.test.f)], sources.len())),
        TextColumn::p_values(padded([p_value(anova.test.p)], sources.len())),
    ];
    vec![
        heading(&format!("Analysis of variance{}", classic(analysis)), analysis),
        Element::Table(TextTable::new(TextColumn::names("", sources), figures)),
    ]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Correlations {
    Pearson,
    /// Spearman's and Kendall's too.
    WithRanks,
}

pub fn correlation(analysis: &Analysis, which: Correlations) -> Vec<Element> {
    let pearson = analysis.correlation();
    let mut kinds = Vec::from_iter(pearson.map(|_| "Pearson's r"));
    let mut estimates = Vec::from_iter(pearson.map(|test| test.r));
    let mut p_values = Vec::from_iter(pearson.map(|test| test.p));
    if which == Correlations::WithRanks {
        let ranks = analysis.ranks();
        kinds.extend(["Spearman's ρ", "Kendall's τ"]);
        estimates.extend([ranks.spearman.estimate, ranks.kendall.estimate]);
        p_values.extend([ranks.spearman.p, ranks.kendall.p]);
    }
    let level = names::level(analysis);
    let figures = [
        TextColumn::figures("estimate", estimates.into_iter().map(share)),
        TextColumn::figures("t", padded(pearson.map(|test| statistic(test.t)), kinds.len())),
        TextColumn::p_values(p_values.into_iter().map(p_value)),
        TextColumn::figures(format!("{level} low"), padded(pearson.map(|test| share(test.low)), kinds.len())),
        TextColumn::figures(format!("{level} high"), padded(pearson.map(|test| share(test.high)), kinds.len())),
    ];
    if kinds.is_empty() && analysis.spec.model.is_adjusted() {
        return Vec::new();
    }
    let title = match &analysis.spec.model {
        spec if spec.is_weighted() => "Correlation (unweighted)".to_owned(),
        spec if spec.is_adjusted() => format!("Partial correlation{}", classic(analysis)),
        _ => format!("Correlation{}", classic(analysis)),
    };
    vec![heading(&title, analysis), Element::Table(TextTable::new(TextColumn::names("", kinds), figures))]
}

pub fn slope_test(analysis: &Analysis) -> Vec<Element> {
    let Some(test) = analysis.slope_test() else { return Vec::new() };
    let null = number::exact(test.hypothesis.null);
    let sides = match test.hypothesis.alternative {
        Alternative::TwoSided => "two-sided".to_owned(),
        side => format!("against slope {} {null}", sentences::relation(side)),
    };
    let figures = format!("slope = {null}: {}, {sides}", sentences::test_of_slope(analysis, test.t, test.p));
    vec![heading("Test of the slope", analysis), Element::text(figures)]
}

pub fn f_test(test: FTest) -> String {
    let f = if test.f.is_none() && test.p.is_some() { "infinite".into() } else { figure(test.f) };
    format!("F({}, {}) = {f}, {}", test.df.numerator, test.df.denominator, p_equals(test.p))
}

pub fn other_lines(analysis: &Analysis) -> Vec<Element> {
    let others = analysis.other_lines();
    let spec = &analysis.spec.model;
    let mut kinds = vec![names::unweighted("Theil-Sen", analysis), names::unweighted("Deming", analysis)];
    let mut lines = vec![others.theil_sen, others.deming];
    if spec.is_straight() {
        let own = match spec.method {
            FitMethod::Ols if spec.errors.x.is_some() => "York",
            FitMethod::Deming => "Deming, as fitted",
            FitMethod::PassingBablok => "Passing-Bablok",
            FitMethod::Ols if spec.is_weighted() => "weighted least squares",
            FitMethod::Ols => "least squares",
            FitMethod::Robust => "robust line",
            FitMethod::Ar1 => "with AR(1) errors",
        };
        kinds.insert(0, own.into());
        lines
            .insert(0, Some(StraightLine { intercept: analysis.model.estimate(0), slope: analysis.model.estimate(1) }));
    }
    let figures = [
        TextColumn::figures("intercept", together(lines.iter().map(|line| line.map(|line| line.intercept)))),
        TextColumn::figures(
            "slope",
            together(lines.iter().map(|line| line.map(|line| period::slope(analysis, line.slope)))),
        ),
    ];
    let mut elements = vec![
        heading("Other lines", analysis),
        Element::Table(TextTable::new(TextColumn::names("", kinds), figures)),
        Element::aside("Theil-Sen resists outliers. Deming allows x as much error as y."),
    ];
    if others.sampled {
        elements
            .push(Element::aside(format!("Theil-Sen's slope is from {} seeded random pairs.", count(RANDOM_PAIRS))));
    }
    elements
}

/// Nothing where there are no items.
fn list(heading: &str, items: Vec<String>) -> Vec<Element> {
    let heading = (!items.is_empty()).then(|| Element::heading(heading));
    heading.into_iter().chain(items.into_iter().map(Element::Bullet)).collect()
}

/// The rows that are left out, and the notes.
pub fn notes(analysis: &Analysis) -> Vec<Element> {
    const MOST_RUNS: usize = 30;
    let notes = analysis.notes().into_iter().map(|note| notes::sentence(analysis, note)).collect();
    [list("Rows left out", sentences::left_out(analysis, MOST_RUNS)), list("Notes", notes)].concat()
}

pub fn ranking(ranking: &Ranking, schema: &Schema) -> TextTable {
    let all = || ranking.columns.iter();
    let figures = [
        TextColumn::figures("n", all().map(|ranked| count(ranked.n))),
        TextColumn::figures("r", all().map(|ranked| ranked.r.map_or(UNDEFINED.into(), |r| number::fixed(r, 4)))),
        TextColumn::p_values(all().map(|ranked| p_value(ranked.p))),
        TextColumn::figures("strength", all().map(|ranked| pairs::share(ranked.strength))),
        TextColumn::names("", all().map(|ranked| pairs::shape(ranked.strength))),
    ];
    TextTable::new(TextColumn::names("x", all().map(|ranked| schema.name(ranked.column))), figures)
}
