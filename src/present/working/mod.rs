//! The way from the data to each result: the formula, and then the formula with the user's numbers in it.

mod inference;
mod totals;

use crate::analysis::{Analysis, ModelSpec, SignedSum, StdErrors, Working};
use crate::present::document::Element;
use crate::present::ink::{Ink, Line};
use crate::present::names;
use crate::present::number::{brief, percent};
use crate::present::tables::f_test;
use crate::stats::{Anova, Correlation};

/// The titles of the steps that answer the user's own questions.
pub const SLOPE_TEST: &str = "Testing the slope";
pub const INTERVALS: &str = "The intervals at a predicted x";

/// With enough digits to redo each step on a calculator.
fn shown(value: impl Into<Option<f64>>) -> String {
    brief(value.into().unwrap_or(f64::NAN), 7)
}

/// As a factor or a term, where a minus needs brackets.
fn factor(value: impl Into<Option<f64>>) -> String {
    let value = value.into();
    if value.is_some_and(|value| value < 0.0) { format!("({})", shown(value)) } else { shown(value) }
}

/// A sum that should be zero.
fn vanishing(sum: SignedSum) -> String {
    if sum.sum != 0.0 && sum.vanishes() { format!("{} ≈ 0", brief(sum.sum, 2)) } else { shown(sum.sum) }
}

macro_rules! formula {
    ($($words:tt)*) => { Element::Formula(format!($($words)*)) };
}

use formula;

struct Page<'a> {
    analysis: &'a Analysis,
    spec: &'a ModelSpec,
    sums: &'a Working,
    moments: Correlation,
    anova: Anova,
    n: usize,
    /// What stands before each term of a sum: "w", or nothing.
    w: &'static str,
}

/// `row` is the one whose distance from the mean is split up.
pub fn page(analysis: &Analysis, row: Option<usize>) -> Vec<Element> {
    let Some((moments, anova)) = analysis.correlation().zip(analysis.model.anova()) else { return Vec::new() };
    let spec = &analysis.spec.model;
    let w = if spec.is_weighted() { "w" } else { "" };
    let page = Page { analysis, spec, sums: analysis.working(), moments, anova, n: analysis.model.n, w };
    let steps = [
        (names::pooled("The means and the sums of squares", analysis), [page.totals(), page.means()].concat()),
        ("Covariance and correlation".into(), page.covariance()),
        ("Least squares".into(), page.least_squares()),
        ("The identities, summed from the rows".into(), page.identities()),
        ("Splitting the sum of squares".into(), [page.sums_of_squares(), page.one_row(row)].concat()),
        ("The error variance and the standard errors".into(), [page.error_variance(), page.tests()].concat()),
        (SLOPE_TEST.into(), page.slope_test()),
        ("Testing r".into(), page.correlation_test()),
        (INTERVALS.into(), page.predictions()),
        ("Pure error".into(), page.pure_error()),
    ];
    let mut elements = Vec::new();
    for (number, (title, step)) in (1..).zip(steps.into_iter().filter(|(_, step)| !step.is_empty())) {
        elements.push(Element::Heading(format!("Step {number}. {title}")));
        elements.extend(step);
    }
    elements
}

impl Page<'_> {
    fn means(&self) -> Vec<Element> {
        let Self { sums, moments, n, .. } = self;
        vec![
            formula!("x̄ = Σx / n = {} / {n} = {}", shown(sums.sum_x), shown(moments.mean_x)),
            formula!("ȳ = Σy / n = {} / {n} = {}", shown(sums.plain.sum_y), shown(moments.mean_y)),
            formula!("Sxx = Σ(x - x̄)² = {}", shown(moments.sxx)),
            formula!("Syy = Σ(y - ȳ)² = {}", shown(moments.syy)),
            formula!("Sxy = Σ(x - x̄)(y - ȳ) = {}", shown(moments.sxy)),
            Element::text("From the totals, Sxx = Σx² - (Σx)²/n, Syy = Σy² - (Σy)²/n and Sxy = Σxy - Σx Σy/n."),
        ]
    }

    fn covariance(&self) -> Vec<Element> {
        let Self { moments, n, .. } = self;
        let rows = self.sums.quadrants;
        let sxy = shown(moments.sxy);
        vec![
            Element::text(format!(
                "About the two means, {} rows lie upper right and {} lower left, and add to Sxy; \
                 {} lie upper left and {} lower right, and take from it.",
                rows.upper_right, rows.lower_left, rows.upper_left, rows.lower_right
            )),
            formula!("cov = Sxy / (n - 1) = {sxy} / {} = {}", n - 1, shown(moments.covariance)),
            formula!(
                "r = Sxy / √(Sxx × Syy) = {sxy} / √({} × {}) = {}",
                shown(moments.sxx),
                shown(moments.syy),
                shown(moments.r)
            ),
        ]
    }

    fn least_squares(&self) -> Vec<Element> {
        if self.spec.is_plain_line() {
            self.plain_line()
        } else if self.spec.is_straight() && !self.spec.shape.intercept && !self.spec.is_weighted() {
            self.through_the_origin()
        } else {
            self.normal_equations()
        }
    }

    fn plain_line(&self) -> Vec<Element> {
        let Self { analysis, sums, moments, n, .. } = self;
        let b0 = analysis.model.estimate(0);
        let b1 = analysis.model.estimate(1);
        vec![
            Element::text(
                "Σ(y - b0 - b1 x)² is least where both of its derivatives are 0. That gives the normal equations:",
            ),
            formula!("Σy = n b0 + b1 Σx"),
            formula!("{} = {n} b0 + {} b1", shown(sums.plain.sum_y), factor(sums.sum_x)),
            formula!("Σxy = b0 Σx + b1 Σx²"),
            formula!("{} = {} b0 + {} b1", shown(sums.sum_xy), shown(sums.sum_x), shown(sums.sum_x_squared)),
            formula!("b1 = Sxy / Sxx = {} / {} = {}", shown(moments.sxy), shown(moments.sxx), shown(b1)),
            formula!(
                "b0 = ȳ - b1 x̄ = {} - {} × {} = {}",
                shown(moments.mean_y),
                factor(b1),
                factor(moments.mean_x),
                shown(b0)
            ),
            Element::text(
                "The slope is a weighted sum of the y's, with c = (x - x̄) / Sxx. These two sums make it unbiased:",
            ),
            formula!("Σc = {}", vanishing(sums.sum_c)),
            formula!("Σcx = {}", shown(sums.sum_c_x)),
            formula!("b1 = Σcy = {}", shown(sums.sum_c_y)),
        ]
    }

    fn through_the_origin(&self) -> Vec<Element> {
        let b1 = shown(self.analysis.model.estimate(1));
        vec![
            Element::text("Through the origin there is one normal equation, Σxy = b1 Σx², and b1 is not Sxy / Sxx:"),
            formula!("b1 = Σxy / Σx² = {} / {} = {b1}", shown(self.sums.sum_xy), shown(self.sums.sum_x_squared)),
        ]
    }

    fn normal_equations(&self) -> Vec<Element> {
        let w = if self.spec.is_weighted() { "w " } else { "" };
        let mut elements = vec![Element::text(format!(
            "b1 = Sxy / Sxx holds only for an unweighted straight line. \
             Here Σ{w}(y - ŷ)² is least, with one normal equation for each coefficient:"
        ))];
        for power in self.spec.powers() {
            let x = match power {
                0 => String::new(),
                1 => "x ".into(),
                _ => format!("x^{power} "),
            };
            elements
                .push(formula!("Σ{w}{x}(y - ŷ) = 0, with b{power} = {}", shown(self.analysis.model.estimate(power))));
        }
        elements
    }

    fn identities(&self) -> Vec<Element> {
        let Self { analysis, spec, moments, w, .. } = self;
        let sums = self.sums.weighted.unwrap_or(self.sums.plain);
        let mut elements = vec![
            Element::text("With e = y - ŷ for each row:"),
            formula!("Σ{w}e = {}", vanishing(sums.sum_residuals)),
            formula!("Σ{w}y = {} and Σ{w}ŷ = {}", shown(sums.sum_y), shown(sums.sum_fitted)),
            formula!("Σ{w}xe = {}", vanishing(sums.sum_x_residuals)),
            formula!("Σ{w}ŷe = {}", vanishing(sums.sum_fitted_residuals)),
            formula!("ŷ at x̄ = {} and ȳ = {}", shown(analysis.model.fitted(moments.mean_x)), shown(moments.mean_y)),
        ];
        if spec.is_plain_line() {
            elements.push(Element::text("So the line passes through the point of means."));
        }
        if !spec.shape.intercept {
            elements.push(Element::text(
                "With no intercept the first two identities do not hold, and the line need not pass through the point of means.",
            ));
        }
        if !spec.is_straight() {
            elements.push(Element::text("A curve need not pass through the point of means."));
        }
        if spec.is_weighted() {
            elements.push(Element::text(format!(
                "The identities hold only with the weights, and for the weighted means: the plain Σe is {}.",
                shown(self.sums.plain.sum_residuals.sum)
            )));
        }
        if spec.is_transformed() {
            elements
                .push(Element::text("All of this holds on the transformed scale, and not in the file's own units."));
        }
        elements
    }

    fn sums_of_squares(&self) -> Vec<Element> {
        let Self { spec, moments, anova, w, .. } = self;
        let [sst, ssr, sse] = [anova.sst, anova.ssr, anova.sse].map(shown);
        let r_squared = self.analysis.model.r_squared();
        let mut elements = vec![
            formula!("SST = Σ{w}{} = {sst}", if spec.shape.intercept { "(y - ȳ)²" } else { "y²" }),
            formula!("SSR = Σ{w}{} = {ssr}", if spec.shape.intercept { "(ŷ - ȳ)²" } else { "ŷ²" }),
            formula!("SSE = Σ{w}e² = {sse}"),
            formula!("SST = SSR + SSE = {ssr} + {sse} = {sst}"),
        ];
        elements.extend(r_squared.map(share_bar));
        elements.push(formula!("R² = SSR / SST = {ssr} / {sst} = {}", shown(r_squared)));
        let square_of_r = shown(moments.r.map(|r| r * r));
        elements.push(if spec.is_plain_line() {
            formula!("r² = {}² = {square_of_r}", factor(moments.r))
        } else {
            Element::text(format!("R² = r² does not hold for this model: r² is {square_of_r}."))
        });
        if spec.is_weighted() && spec.shape.intercept {
            elements.push(Element::text("In these sums ȳ is the weighted mean."));
        }
        elements
    }

    fn one_row(&self, row: Option<usize>) -> Vec<Element> {
        let sample = self.analysis.sample();
        let Some(row) = row.filter(|&row| sample.used.contains(row)) else { return Vec::new() };
        let figures = self.analysis.model.diagnostics(sample, row);
        let mean = self.moments.mean_y;
        let whole = shown(sample.y.get(row) - mean);
        vec![
            Element::text(format!("For row {}, the distance from the mean splits in the same way:", row + 1)),
            formula!("y - ȳ = (ŷ - ȳ) + e = {} + {} = {whole}", shown(figures.fitted - mean), factor(figures.residual)),
        ]
    }

    fn error_variance(&self) -> Vec<Element> {
        let Self { analysis, anova, n, .. } = self;
        let terms = self.spec.shape.terms();
        let df = analysis.model.df();
        vec![
            Element::text("Each row brings one degree of freedom, and each coefficient spends one."),
            formula!("df = n - {terms} = {n} - {terms} = {df}"),
            formula!("MSE = SSE / df = {} / {df} = {}", shown(anova.sse), shown(anova.mse)),
            formula!("s = √(MSE) = {}", shown(analysis.summary().sigma)),
            Element::text(
                "SSE / σ² follows χ² with df degrees of freedom, whose mean is df, so MSE is unbiased for σ².",
            ),
        ]
    }

    fn standard_errors(&self) -> Vec<Element> {
        let Self { analysis, sums, moments, n, .. } = self;
        let slope = analysis.model.slope();
        let s = shown(analysis.summary().sigma);
        let sxx = shown(moments.sxx);
        let b1 = shown(slope.estimate);
        let se_b1 = shown(slope.std_error);
        let se_b0 = shown(analysis.model.coefficient(0, 0.0).std_error);
        let interval = format!("{} to {}", shown(slope.low), shown(slope.high));
        vec![
            formula!("se(b1) = s / √(Sxx) = {s} / √({sxx}) = {se_b1}"),
            formula!("se(b0) = s √(1/n + x̄²/Sxx) = {s} × √(1/{n} + {}²/{sxx}) = {se_b0}", factor(moments.mean_x)),
            formula!("t = b1 / se(b1) = {b1} / {se_b1} = {}", shown(sums.classic_t)),
            formula!("{} interval = {b1} ± {} × {se_b1} = {interval}", names::level(analysis), shown(sums.critical_t)),
        ]
    }

    fn tests(&self) -> Vec<Element> {
        let Self { spec, anova, .. } = self;
        let is_classic = spec.std_errors == StdErrors::Classic;
        let mut elements = Vec::new();
        if !is_classic {
            elements.push(Element::text(format!(
                "The {} errors come from each row's own residual and not from s, so F = t² does not hold.",
                names::errors(spec)
            )));
        } else if spec.is_plain_line() {
            elements.extend(self.standard_errors());
        }
        let powers = spec.shape.degree;
        elements.push(formula!(
            "F = (SSR / {powers}) / MSE = {} / {} = {}",
            shown(anova.msr),
            shown(anova.mse),
            shown(anova.test.f)
        ));
        if !spec.is_straight() {
            elements.push(Element::text("F tests all the powers together, so it is not the square of any one t."));
        } else if is_classic {
            let t = self.sums.classic_t;
            elements.push(formula!("t² = {}² = {}", factor(t), shown(t.map(|t| t * t))));
        }
        elements
    }

    fn pure_error(&self) -> Vec<Element> {
        let Some((lack, sse)) = self.sums.lack_of_fit.zip(self.anova.sse) else {
            return Vec::new();
        };
        let pure = sse * lack.pure_share;
        let rest = sse * (1.0 - lack.pure_share).max(0.0);
        let df = lack.test.df.denominator;
        vec![
            Element::text("Rows that share an x measure σ² whatever the true shape of the line."),
            formula!("SSPE = Σ(y - the mean of y at its x)² = {}", shown(pure)),
            formula!("SSPE / df = {} / {df} = {}", shown(pure), shown(pure / df as f64)),
            formula!("lack of fit = SSE - SSPE = {} - {} = {}", shown(sse), shown(pure), shown(rest)),
            Element::text(format!("Lack of fit against pure error: {}.", f_test(lack.test))),
        ]
    }
}

/// R² as the filled part of a bar.
fn share_bar(share: f64) -> Element {
    const LENGTH: usize = 32;
    let filled = (share * LENGTH as f64).round() as usize;
    let bar = Line::new(format!("  {}", "█".repeat(filled)), Ink::Series(1))
        .with("░".repeat(LENGTH.saturating_sub(filled)), Ink::Series(2));
    Element::Item(bar, format!("SSR {}, SSE {}", percent(share, 3), percent(1.0 - share, 3)))
}
