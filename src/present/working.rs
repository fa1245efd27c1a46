//! The way from the data to each result: the formula, and then the formula with the user's numbers in it.

use super::number::{self, brief, count, p_equals, percent};
use super::tables::f_test;
use super::{Block, Ink, Line, names};
use crate::analysis::{Analysis, Identities, StdErrors};
use crate::stats::Correlation;

/// Enough digits to redo each step on a calculator.
fn n(value: impl Into<Option<f64>>) -> String {
    brief(value.into().unwrap_or(f64::NAN), 7)
}

/// As a factor or a term, where a minus needs brackets.
fn factor(value: impl Into<Option<f64>>) -> String {
    let written = n(value);
    if written.starts_with('-') { format!("({written})") } else { written }
}

/// A sum that should be zero, judged against the size of its terms.
fn vanishing(sum: f64, size: f64) -> String {
    match sum {
        0.0 => "0".into(),
        _ if sum.abs() <= 1e-11 * size => format!("{} ≈ 0", brief(sum, 2)),
        _ => n(sum),
    }
}

macro_rules! formula {
    ($($words:tt)*) => { Block::Formula(format!($($words)*)) };
}

struct Page<'a> {
    analysis: &'a Analysis,
    moments: Correlation,
    rows: usize,
}

/// `row` is the one whose distance from the mean is split up.
pub fn page(analysis: &Analysis, row: Option<usize>) -> Vec<Block> {
    let Some(moments) = analysis.correlation() else { return Vec::new() };
    let page = Page { analysis, moments, rows: analysis.fit().n };
    let steps = [
        page.means(),
        page.covariance(),
        page.line(),
        page.identities(),
        page.squares(row),
        page.errors(),
        page.pure_error(),
    ];
    let mut blocks: Vec<Block> = steps.into_iter().flatten().collect();
    let headings =
        blocks.iter_mut().filter_map(|block| if let Block::Heading(text) = block { Some(text) } else { None });
    headings.zip(1..).for_each(|(text, step)| *text = format!("Step {step}. {text}"));
    blocks
}

impl Page<'_> {
    fn means(&self) -> Vec<Block> {
        let (Self { analysis, moments, rows }, sums) = (self, self.analysis.working());
        vec![
            Block::heading("The means and the sums of squares"),
            Block::text(format!(
                "x is {} and y is {}, in n = {} rows.",
                names::x(analysis),
                names::y(analysis),
                count(*rows)
            )),
            formula!("x̄ = Σx / n = {} / {rows} = {}", n(sums.sum_x), n(moments.mean_x)),
            formula!("ȳ = Σy / n = {} / {rows} = {}", n(sums.plain.sum_y), n(moments.mean_y)),
            formula!("Sxx = Σ(x - x̄)² = {}", n(moments.sxx)),
            formula!("Syy = Σ(y - ȳ)² = {}", n(moments.syy)),
            formula!("Sxy = Σ(x - x̄)(y - ȳ) = {}", n(moments.sxy)),
        ]
    }

    fn covariance(&self) -> Vec<Block> {
        let (Self { moments, rows, .. }, [first, second, third, fourth]) = (self, self.analysis.working().quadrants);
        let r = factor(moments.r);
        vec![
            Block::heading("Covariance and correlation"),
            Block::text(format!(
                "About the two means, {first} rows lie upper right and {third} lower left, and add to Sxy; {second} lie upper left and {fourth} lower right, and take from it."
            )),
            formula!("cov = Sxy / (n - 1) = {} / {} = {}", n(moments.sxy), rows - 1, n(moments.covariance)),
            formula!(
                "r = Sxy / √(Sxx × Syy) = {} / √({} × {}) = {}",
                n(moments.sxy),
                n(moments.sxx),
                n(moments.syy),
                n(moments.r)
            ),
            formula!("t = r √(n - 2) / √(1 - r²) = {r} × √({}) / √(1 - {r}²) = {}", rows - 2, n(moments.t)),
            Block::text(format!("On {} degrees of freedom, {}.", rows - 2, p_equals(moments.p))),
        ]
    }

    fn line(&self) -> Vec<Block> {
        let (Self { analysis, moments, rows }, sums, shape) = (self, self.analysis.working(), self.analysis.spec.shape);
        let (b0, b1, weighted) = (analysis.fit().estimate(0), analysis.fit().estimate(1), sums.weighted.is_some());
        let mut blocks = vec![Block::heading("Least squares")];
        if analysis.spec.is_plain_line() {
            blocks.extend([
                Block::text(
                    "Σ(y - b0 - b1 x)² is least where both of its derivatives are 0. That gives the normal equations:",
                ),
                formula!("Σy = n b0 + b1 Σx"),
                formula!("{} = {rows} b0 + {} b1", n(sums.plain.sum_y), factor(sums.sum_x)),
                formula!("Σxy = b0 Σx + b1 Σx²"),
                formula!("{} = {} b0 + {} b1", n(sums.sum_xy), n(sums.sum_x), n(sums.sum_x_squared)),
                formula!("b1 = Sxy / Sxx = {} / {} = {}", n(moments.sxy), n(moments.sxx), n(b1)),
                formula!(
                    "b0 = ȳ - b1 x̄ = {} - {} × {} = {}",
                    n(moments.mean_y),
                    factor(b1),
                    factor(moments.mean_x),
                    n(b0)
                ),
                Block::text(
                    "The slope is a weighted sum of the y's, with c = (x - x̄) / Sxx. These two sums make it unbiased:",
                ),
                formula!("Σc = {}", vanishing(sums.sum_c, sums.sum_c_size)),
                formula!("Σcx = {}", n(sums.sum_c_x)),
                formula!("b1 = Σcy = {}", n(sums.sum_c_y)),
            ]);
        } else if shape.degree == 1 && !shape.intercept && !weighted {
            blocks.push(Block::text(
                "Through the origin there is one normal equation, Σxy = b1 Σx², and b1 is not Sxy / Sxx:",
            ));
            blocks.push(formula!("b1 = Σxy / Σx² = {} / {} = {}", n(sums.sum_xy), n(sums.sum_x_squared), n(b1)));
        } else {
            let w = if weighted { "w " } else { "" };
            blocks.push(Block::text(format!("b1 = Sxy / Sxx holds only for an unweighted straight line. Here Σ{w}(y - ŷ)² is least, with one normal equation for each coefficient:")));
            let powers = usize::from(!shape.intercept)..=shape.degree;
            let times = |power: usize| match power {
                0 => String::new(),
                1 => "x ".into(),
                _ => format!("x^{power} "),
            };
            blocks.extend(powers.map(|power| {
                formula!("Σ{w}{}(y - ŷ) = 0, with b{power} = {}", times(power), n(analysis.fit().estimate(power)))
            }));
        }
        blocks
    }

    fn identities(&self) -> Vec<Block> {
        let (Self { analysis, moments, .. }, sums) = (self, self.analysis.working());
        let (Identities { sum_y, sum_fitted, sum_residuals, sum_x_residuals, sum_fitted_residuals, sizes }, w) =
            sums.weighted.map_or((sums.plain, ""), |weighted| (weighted, "w"));
        let mut blocks = vec![
            Block::heading("The identities, summed from the rows"),
            Block::text("With e = y - ŷ for each row:"),
            formula!("Σ{w}e = {}", vanishing(sum_residuals, sizes[0])),
            formula!("Σ{w}y = {} and Σ{w}ŷ = {}", n(sum_y), n(sum_fitted)),
            formula!("Σ{w}xe = {}", vanishing(sum_x_residuals, sizes[1])),
            formula!("Σ{w}ŷe = {}", vanishing(sum_fitted_residuals, sizes[2])),
            formula!("ŷ at x̄ = {} and ȳ = {}", n(analysis.fit().predict(moments.mean_x)), n(moments.mean_y)),
        ];
        let caveats = [
            (analysis.spec.is_plain_line(), "So the line passes through the point of means.".to_owned()),
            (!analysis.spec.shape.intercept, "With no intercept the first two identities do not hold, and the line need not pass through the point of means.".into()),
            (analysis.spec.shape.degree > 1, "A curve need not pass through the point of means.".into()),
            (sums.weighted.is_some(), format!("The identities hold only with the weights, and for the weighted means: the plain Σe is {}.", n(sums.plain.sum_residuals))),
            (analysis.spec.is_transformed(), "All of this holds on the transformed scale, and not in the file's own units.".into()),
        ];
        blocks.extend(caveats.into_iter().filter(|caveat| caveat.0).map(|caveat| Block::text(caveat.1)));
        blocks
    }

    fn squares(&self, row: Option<usize>) -> Vec<Block> {
        const BAR: usize = 32;
        let (Self { analysis, moments, .. }, anova, spec) = (self, self.analysis.fit().anova(), &self.analysis.spec);
        let (w, r_squared) = (if analysis.sample().w.is_some() { "w" } else { "" }, analysis.fit().r_squared());
        let [total, explained] = if spec.shape.intercept { ["(y - ȳ)²", "(ŷ - ȳ)²"] } else { ["y²", "ŷ²"] };
        let mut blocks = vec![
            Block::heading("Splitting the sum of squares"),
            formula!("SST = Σ{w}{total} = {}", n(anova.sst)),
            formula!("SSR = Σ{w}{explained} = {}", n(anova.ssr)),
            formula!("SSE = Σ{w}e² = {}", n(anova.sse)),
            formula!("SST = SSR + SSE = {} + {} = {}", n(anova.ssr), n(anova.sse), n(anova.sst)),
        ];
        if let Some(share) = r_squared {
            let filled = (share * BAR as f64).round() as usize;
            let bar = Line::new(format!("  {}", "█".repeat(filled)), Ink::Series(1))
                .with("░".repeat(BAR.saturating_sub(filled)), Ink::Series(2));
            blocks.push(Block::Item(bar, format!("SSR {}, SSE {}", percent(share, 3), percent(1.0 - share, 3))));
        }
        blocks.push(formula!("R² = SSR / SST = {} / {} = {}", n(anova.ssr), n(anova.sst), n(r_squared)));
        blocks.push(match spec.is_plain_line() {
            true => formula!("r² = {}² = {}", factor(moments.r), n(moments.r.map(|r| r * r))),
            false => {
                Block::text(format!("R² = r² does not hold for this model: r² is {}.", n(moments.r.map(|r| r * r))))
            }
        });
        blocks.extend(
            (!w.is_empty() && spec.shape.intercept).then(|| Block::text("In these sums ȳ is the weighted mean.")),
        );
        if let Some(row) = row.filter(|&row| analysis.sample().used.contains(row)) {
            let figures = analysis.fit().diagnostics_at(analysis.sample().observation(row));
            let (y, mean) = (analysis.sample().y.get(row), moments.mean_y);
            blocks
                .push(Block::text(format!("For row {}, the distance from the mean splits in the same way:", row + 1)));
            blocks.push(formula!(
                "y - ȳ = (ŷ - ȳ) + e = {} + {} = {}",
                n(figures.fitted - mean),
                factor(figures.residual),
                n(y - mean)
            ));
        }
        blocks
    }

    fn errors(&self) -> Vec<Block> {
        let (Self { analysis, moments, rows }, fit) = (self, self.analysis.fit());
        let (anova, terms, s) = (fit.anova(), fit.shape.terms(), analysis.summary().sigma);
        let mut blocks = vec![
            Block::heading("The error variance and the standard errors"),
            Block::text("Each row brings one degree of freedom, and each coefficient spends one."),
            formula!("df = n - {terms} = {rows} - {terms} = {}", fit.df()),
            formula!("MSE = SSE / df = {} / {} = {}", n(anova.sse), fit.df(), n(anova.mse)),
            formula!("s = √(MSE) = {}", n(s)),
            Block::text("SSE / σ² follows χ² with df degrees of freedom, whose mean is df, so MSE is unbiased for σ²."),
        ];
        let (slope, t) = (analysis.slope(), fit.slope_t());
        if analysis.spec.std_errors != StdErrors::Classic {
            let kind = names::std_errors(analysis.spec.std_errors);
            blocks.push(Block::text(format!(
                "The {kind} errors come from each row's own residual and not from s, so F = t² does not hold."
            )));
        } else if analysis.spec.is_plain_line() {
            let intercept = analysis.model.inference.coefficient(0, 0.0);
            let (level, critical) = (number::level(analysis.spec.level), n(analysis.model.inference.critical));
            blocks.extend([
                formula!("se(b1) = s / √(Sxx) = {} / √({}) = {}", n(s), n(moments.sxx), n(slope.std_error)),
                formula!(
                    "se(b0) = s √(1/n + x̄²/Sxx) = {} × √(1/{rows} + {}²/{}) = {}",
                    n(s),
                    factor(moments.mean_x),
                    n(moments.sxx),
                    n(intercept.std_error)
                ),
                formula!("t = b1 / se(b1) = {} / {} = {}", n(slope.estimate), n(slope.std_error), n(t)),
                formula!(
                    "{level} interval = {} ± {critical} × {} = {} to {}",
                    n(slope.estimate),
                    n(slope.std_error),
                    n(slope.low),
                    n(slope.high)
                ),
            ]);
        }
        blocks.push(formula!(
            "F = (SSR / {}) / MSE = {} / {} = {}",
            fit.shape.degree,
            n(anova.msr),
            n(anova.mse),
            n(anova.test.f)
        ));
        if fit.shape.degree > 1 {
            blocks.push(Block::text("F tests all the powers together, so it is not the square of any one t."));
        } else if analysis.spec.std_errors == StdErrors::Classic {
            blocks.push(formula!("t² = {}² = {}", factor(t), n(t.map(|t| t * t))));
        }
        blocks
    }

    fn pure_error(&self) -> Vec<Block> {
        let heading = Block::heading("Pure error");
        let Some((lack, sse)) = self.analysis.working().lack_of_fit.zip(self.analysis.fit().anova().sse) else {
            return vec![
                heading,
                Block::text(
                    "Pure error needs rows that share an x, residuals to split, and at most 10,000 different values of x.",
                ),
            ];
        };
        let (pure, df) = (sse * lack.pure_share, lack.test.df.denominator);
        vec![
            heading,
            Block::text("Rows that share an x measure σ² whatever the true shape of the line."),
            formula!("SSPE = Σ(y - the mean of y at its x)² = {}", n(pure)),
            formula!("SSPE / df = {} / {df} = {}", n(pure), n(pure / df as f64)),
            formula!(
                "lack of fit = SSE - SSPE = {} - {} = {}",
                n(sse),
                n(pure),
                n(sse * (1.0 - lack.pure_share).max(0.0))
            ),
            Block::text(format!("Lack of fit against pure error: {}.", f_test(lack.test))),
        ]
    }
}
