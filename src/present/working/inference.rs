//! Tests and intervals, in the steps that a course asks to see.

use super::{Page, factor, formula, shown};
use crate::analysis::{Alternative, Hypothesis, Test};
use crate::present::document::Element;
use crate::present::names;
use crate::present::number::{brief, p_equals};
use crate::present::sentences::relation;
use crate::stats::Span;

/// What a test is about.
#[derive(Clone, Copy)]
struct Parameter {
    symbol: &'static str,
    name: &'static str,
}

const SLOPE: Parameter = Parameter { symbol: "β₁", name: "the slope" };
const CORRELATION: Parameter = Parameter { symbol: "ρ", name: "the correlation" };

fn hypotheses(Parameter { symbol, .. }: Parameter, hypothesis: Hypothesis) -> Element {
    let null = shown(hypothesis.null);
    formula!("H₀: {symbol} = {null}   against   H₁: {symbol} {} {null}", relation(hypothesis.alternative))
}

fn ends(span: Option<Span>) -> String {
    format!("{} to {}", shown(span.map(|span| span.low)), shown(span.map(|span| span.high)))
}

impl Page<'_> {
    /// From the critical value to the conclusion.
    fn decision(&self, parameter: Parameter, test: Test, df: usize) -> Vec<Element> {
        let Some(p) = test.p.filter(|_| test.t.is_some()) else {
            return vec![Element::text("With no scatter or no degrees of freedom left, there is no test.")];
        };
        let Hypothesis { null, alternative } = test.hypothesis;
        let level = self.analysis.spec.questions.level;
        let alpha = brief(1.0 - level, 7);
        let critical = shown(alternative.critical_t(level, df as f64));
        let (region, claim) = match alternative {
            Alternative::TwoSided => ("|t| >", "differs from"),
            Alternative::Greater => ("t >", "is greater than"),
            Alternative::Less => ("t <", "is less than"),
        };
        let (decision, evidence) = if p < 1.0 - level {
            ("lies beyond that, so reject H₀", "There is")
        } else {
            ("does not lie beyond that, so do not reject H₀", "There is not enough")
        };
        vec![
            formula!("At α = {alpha} with df = {df}, reject H₀ if {region} {critical}"),
            Element::text(format!(
                "t = {} {decision} ({}). {evidence} evidence that {} {claim} {}.",
                brief(test.t.unwrap_or(f64::NAN), 4),
                p_equals(p),
                parameter.name,
                shown(null)
            )),
        ]
    }

    pub(super) fn slope_test(&self) -> Vec<Element> {
        if !self.spec.is_straight() {
            return Vec::new();
        }
        let hypothesis = self.analysis.spec.questions.hypothesis.unwrap_or_default();
        let test = self.analysis.test_of_slope(hypothesis);
        let slope = self.analysis.model.slope();
        let null = factor(hypothesis.null);
        let statistic = formula!(
            "t = (b1 - {null}) / se(b1) = ({} - {null}) / {} = {}",
            shown(slope.estimate),
            shown(slope.std_error),
            shown(test.t)
        );
        [vec![hypotheses(SLOPE, hypothesis), statistic], self.decision(SLOPE, test, self.analysis.model.df())].concat()
    }

    pub(super) fn correlation_test(&self) -> Vec<Element> {
        let Self { analysis, moments, n, .. } = *self;
        // A side that is asked of the slope holds for r too only where the null is 0.
        let hypothesis = analysis.spec.questions.hypothesis.filter(|asked| asked.null == 0.0).unwrap_or_default();
        let p = moments.r.zip(moments.p).map(|(r, two_sided)| hypothesis.p(r, two_sided));
        let df = n.saturating_sub(2);
        let r = factor(moments.r);
        let statistic = formula!("t = r √(n - 2) / √(1 - r²) = {r} × √({df}) / √(1 - {r}²) = {}", shown(moments.t));
        let decision = self.decision(CORRELATION, Test { hypothesis, t: moments.t, p }, df);
        [vec![hypotheses(CORRELATION, hypothesis), statistic], decision].concat()
    }

    pub(super) fn predictions(&self) -> Vec<Element> {
        let asked = &self.analysis.spec.questions.predict;
        if asked.is_empty() || self.spec.is_plain_line() && self.spec.has_classic_errors() {
            asked.iter().flat_map(|&x| self.prediction(x)).collect()
        } else {
            vec![Element::text("The textbook's steps hold only for an unweighted straight line with classic errors.")]
        }
    }

    fn prediction(&self, asked: f64) -> Vec<Element> {
        let Self { analysis, moments, n, .. } = *self;
        let model = &analysis.model;
        let scale = self.spec.for_answers();
        let x = scale.x_transform.apply(asked);
        let band = model.band(x, Some(1.0));
        let std_error = |interval: Option<Span>| shown(interval.map(|span| span.radius() / self.sums.critical_t));
        let leverage = shown(moments.sxx.map(|sxx| 1.0 / n as f64 + (x - moments.mean_x).powi(2) / sxx));
        let s = shown(analysis.summary().sigma);
        let fit = shown(band.fit);
        let level = names::level(analysis);
        let critical = shown(self.sums.critical_t);
        let mut steps = vec![
            Element::text(format!("At x₀ = {}, with t = {critical} for {level} and df = {}:", shown(x), model.df())),
            formula!(
                "ŷ = b0 + b1 x₀ = {} + {} × {} = {fit}",
                shown(model.estimate(0)),
                factor(model.estimate(1)),
                factor(x)
            ),
            formula!(
                "h = 1/n + (x₀ - x̄)²/Sxx = 1/{n} + ({} - {})²/{} = {leverage}",
                shown(x),
                factor(moments.mean_x),
                shown(moments.sxx)
            ),
            Element::text("The confidence interval, for the mean of y:"),
            formula!("se = s √(h) = {s} × √({leverage}) = {}", std_error(band.mean)),
            formula!("ŷ ± t se = {fit} ± {critical} × {} = {}", std_error(band.mean), ends(band.mean)),
            Element::text("The prediction interval, for one new y:"),
            formula!("se = s √(1 + h) = {s} × √(1 + {leverage}) = {}", std_error(band.single)),
            formula!("ŷ ± t se = {fit} ± {critical} × {} = {}", std_error(band.single), ends(band.single)),
        ];
        if model.predict(asked).extrapolated {
            steps.push(Element::text("This x lies outside the data, so these are an extrapolation."));
        }
        steps
    }
}
