//! Each section of the results, as blocks that any report or pane can show.

use super::document::Table;
use super::number::{
    self, DIGITS, UNDEFINED, count, counted, digits_for, figure, given, interval, p_equals, p_value, share, statistic,
    together,
};
use super::{Block, Ink, names, sentences};
use crate::analysis::choice::Ranking;
use crate::analysis::{Analysis, AnsweringLine, Model, Prediction, Solution, StdErrors, Transform};
use crate::data::{Schema, Unit};
use crate::stats::other_lines::{RANDOM_PAIRS, StraightLine};
use crate::stats::{Coefficient, FTest};

/// Name, estimate, standard error, t, p, and the two ends of the interval.
pub fn coefficient_table(analysis: &Analysis) -> Table {
    let all = analysis.model.inference.coefficients();
    let column = |pick: fn(&Coefficient) -> Option<f64>, fine: bool| {
        let digits = |c: &Coefficient| if fine { digits_for(pick(c).unwrap_or(0.0), c.std_error) } else { DIGITS };
        together(&all.iter().map(|c| (pick(c), digits(c))).collect::<Vec<_>>())
    };
    let [estimates, errors] = [column(|c| Some(c.estimate), true), column(|c| c.std_error, false)];
    let [lows, highs] = [column(|c| c.low, true), column(|c| c.high, true)];
    let row = |(i, c): (usize, &Coefficient)| {
        [
            names::term(analysis, c.power),
            estimates[i].clone(),
            errors[i].clone(),
            statistic(c.t),
            p_value(c.p),
            lows[i].clone(),
            highs[i].clone(),
        ]
    };
    let (level, error) =
        (number::level(analysis.spec.level), ["s.e.", "HC3 s.e.", "NW s.e."][analysis.spec.std_errors as usize]);
    Table::new(
        ["", "estimate", error, "t", "p", &format!("{level} low"), &format!("{level} high")],
        all.iter().enumerate().map(row),
    )
}

pub fn coefficients(analysis: &Analysis) -> Vec<Block> {
    let mut blocks = vec![Block::heading("Coefficients"), Block::Table(coefficient_table(analysis))];
    blocks.extend(ghost(analysis).map(Block::text));
    blocks
}

/// The slope with the left-out rows put back, beside the one without them.
pub fn ghost(analysis: &Analysis) -> Option<String> {
    let what = if analysis.spec.shape.degree == 1 { "slope".into() } else { names::x(analysis) };
    let (now, before) = (analysis.fit().estimate(1), analysis.ghost()?.estimate(1));
    // With digits enough to tell them apart.
    let digits = digits_for(now, Some(10.0 * (now - before))).min(9);
    let [now, before] = <[String; 2]>::try_from(together(&[(Some(now), digits), (Some(before), digits)])).ok()?;
    Some(format!("{what} {now}; with all rows {before}"))
}

fn classic(analysis: &Analysis) -> &'static str {
    if analysis.spec.std_errors == StdErrors::Classic { "" } else { " (classic)" }
}

pub fn summary(analysis: &Analysis) -> Vec<Block> {
    let (summary, level) = (analysis.summary(), number::level(analysis.spec.level));
    let [sigma, low, high] = interval(summary.sigma, (summary.sigma_low, summary.sigma_high), Unit::Number);
    let cells = [
        count(analysis.fit().n),
        count(summary.df),
        share(summary.r_squared),
        share(summary.adj_r_squared),
        sigma,
        statistic(summary.aic),
        statistic(summary.bic),
    ];
    let mut blocks = vec![
        Block::heading("Fit"),
        Block::table(["n", "df", sentences::r_squared_name(analysis), "adjusted", "s", "AIC", "BIC"], [cells]),
    ];
    blocks.extend(
        summary.sigma_low.map(|_| {
            Block::text(format!("σ, which s estimates: {level} interval {low} to {high}{}", classic(analysis)))
        }),
    );
    blocks
}

pub fn anova(analysis: &Analysis) -> Vec<Block> {
    let anova = analysis.fit().anova();
    let (df, blank) = (anova.test.df, String::new);
    let sums = together(&[anova.ssr, anova.sse, anova.sst].map(|sum| (sum, DIGITS)));
    let means = together(&[anova.msr, anova.mse].map(|mean| (mean, DIGITS)));
    let rows = [
        [
            "regression".into(),
            count(df.numerator),
            sums[0].clone(),
            means[0].clone(),
            figure(anova.test.f),
            p_value(anova.test.p),
        ],
        ["residual".into(), count(df.denominator), sums[1].clone(), means[1].clone(), blank(), blank()],
        ["total".into(), count(df.numerator + df.denominator), sums[2].clone(), blank(), blank(), blank()],
    ];
    vec![
        Block::heading(format!("Analysis of variance{}", classic(analysis))),
        Block::table(["", "df", "sum of squares", "mean square", "F", "p"], rows),
    ]
}

/// Pearson's correlation, with Spearman's and Kendall's beside it if `ranks`.
pub fn correlation(analysis: &Analysis, ranks: bool) -> Vec<Block> {
    let (level, blank) = (number::level(analysis.spec.level), String::new);
    let pearson = analysis
        .correlation()
        .map(|c| ["Pearson's r".into(), share(c.r), statistic(c.t), p_value(c.p), share(c.low), share(c.high)]);
    let by_rank = ranks
        .then(|| analysis.ranks())
        .into_iter()
        .flat_map(|ranks| [("Spearman's ρ", ranks.spearman), ("Kendall's τ", ranks.kendall)]);
    let rows = pearson.into_iter().chain(
        by_rank.map(|(name, test)| [name.into(), share(test.estimate), blank(), p_value(test.p), blank(), blank()]),
    );
    let heading = if analysis.sample().w.is_some() { "Correlation (unweighted)" } else { "Correlation" };
    vec![
        Block::heading(heading),
        Block::table(["", "estimate", "t", "p", &format!("{level} low"), &format!("{level} high")], rows),
    ]
}

pub fn slope_test(analysis: &Analysis) -> Vec<Block> {
    let Some((null, test)) = analysis.slope_test() else { return Vec::new() };
    let figures = format!(
        "slope = {}: t({}) = {}, {}, two-sided",
        number::exact(null),
        analysis.fit().df(),
        statistic(test.t),
        p_equals(test.p)
    );
    vec![Block::heading("Test of the slope"), Block::text(figures)]
}

/// "14.2 to 21.3", in which an end that is undefined is open.
pub fn range([_, low, high]: [String; 3]) -> String {
    match (low.as_str(), high.as_str()) {
        (UNDEFINED, UNDEFINED) => UNDEFINED.into(),
        (UNDEFINED, high) => format!("up to {high}"),
        (low, UNDEFINED) => format!("{low} or more"),
        (low, high) => format!("{low} to {high}"),
    }
}

/// One answer from one line, as a row of a table.
struct Answer {
    cells: Vec<String>,
    extrapolated: bool,
}

/// The answers of each group's line and then of the pooled one, or without groups those of the one line.
fn asked(analysis: &Analysis, heading: &str, header: &[&str], answers: impl Fn(&Model) -> Vec<Answer>) -> Vec<Block> {
    let mut lines = analysis.answering_lines();
    let mut header: Vec<String> = header.iter().map(|&name| name.to_owned()).collect();
    if let Some(group) = analysis.spec.group {
        header.insert(0, analysis.schema().name(group).to_owned());
        lines.push(AnsweringLine { group: Some("(pooled)"), model: &analysis.model });
    }
    let mut rows = Vec::new();
    let mut any_extrapolated = false;
    for line in lines {
        for Answer { mut cells, extrapolated } in answers(line.model) {
            if extrapolated {
                cells[0] += " *";
                any_extrapolated = true;
            }
            rows.push(line.group.map(str::to_owned).into_iter().chain(cells).collect());
        }
    }
    if rows.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![Block::heading(heading), Block::Table(Table { header, rows })];
    blocks.extend(any_extrapolated.then(|| Block::aside("* outside the data: an extrapolation")));
    blocks
}

pub fn predictions(analysis: &Analysis) -> Vec<Block> {
    let (spec, schema, selection) = (&analysis.spec, analysis.schema(), &analysis.selection);
    let answer = |at: Prediction| {
        let mean = interval(at.fit, (at.mean_low, at.mean_high), selection.y.unit);
        let single = range(interval(at.fit, (at.low, at.high), selection.y.unit));
        let cells = vec![given(at.x, selection.x.unit), mean[0].clone(), range(mean), single];
        Answer { cells, extrapolated: at.extrapolated }
    };
    let level = number::level(spec.level);
    let centre = if spec.y_transform == Transform::None { "mean" } else { "median" };
    let header = [
        schema.name(spec.x),
        schema.name(spec.y),
        &format!("the {centre}, {level}"),
        &format!("one new observation, {level}"),
    ];
    asked(analysis, "Predictions", &header, |model| analysis.predictions(model).into_iter().map(answer).collect())
}

/// The x that was found, and its interval.
pub fn solution(analysis: &Analysis, at: Solution) -> (String, String) {
    let figures = interval(at.x, (at.low, at.high), analysis.selection.x.unit);
    (figures[0].clone(), if at.unbounded { "unbounded".into() } else { range(figures) })
}

pub fn solutions(analysis: &Analysis) -> Vec<Block> {
    let (spec, schema) = (&analysis.spec, analysis.schema());
    let answer = |at: Solution| {
        let (found, range) = solution(analysis, at);
        Answer { cells: vec![given(at.y, analysis.selection.y.unit), found, range], extrapolated: at.extrapolated }
    };
    let heading = format!("Solved for {}", schema.name(spec.x));
    let header = [schema.name(spec.y), schema.name(spec.x), &format!("{} interval", number::level(spec.level))];
    asked(analysis, &heading, &header, |model| analysis.solutions(model).into_iter().map(answer).collect())
}

pub fn f_test(test: FTest) -> String {
    let f = if test.f.is_none() && test.p.is_some() { "infinite".into() } else { figure(test.f) };
    format!("F({}, {}) = {f}, {}", test.df.numerator, test.df.denominator, p_equals(test.p))
}

/// What the groups show that the pooled line does not, each with its note code.
pub fn group_warnings(analysis: &Analysis) -> Vec<(&'static str, String)> {
    let Some((groups, column)) = analysis.groups().zip(analysis.spec.group) else { return Vec::new() };
    let (column, x, y) = (analysis.schema().name(column), names::x(analysis), names::y(analysis));
    let (pooled, within) = if analysis.slope().estimate > 0.0 { ("rises", "falls") } else { ("falls", "rises") };
    let small: Vec<&str> =
        groups.lines.iter().filter(|line| line.model.is_none()).map(|line| line.name.as_str()).collect();
    let warnings = [
        groups.reversed.then(|| {
            format!("Simpson's paradox: pooled, {y} {pooled} with {x}, but within each {column} it {within}.")
        }),
        (!small.is_empty())
            .then(|| format!("Too few different values of {x} for a line of their own: {}.", small.join(", "))),
        (groups.lines.len() < 2)
            .then(|| format!("{column} has fewer than two groups in the rows used, so there is nothing to compare.")),
        (groups.ungrouped > 0)
            .then(|| format!("No {column} in {}, which only the pooled line uses.", counted(groups.ungrouped, "row"))),
    ];
    let codes = ["simpsons_paradox", "small_group", "one_group", "missing_group"];
    codes.into_iter().zip(warnings).filter_map(|(code, warning)| Some((code, warning?))).collect()
}

pub fn groups(analysis: &Analysis) -> Vec<Block> {
    let Some((groups, column)) = analysis.groups().zip(analysis.spec.group) else { return Vec::new() };
    let shape = analysis.spec.shape;
    let powers = usize::from(!shape.intercept)..=shape.degree;
    let term =
        |power: usize| if power == 1 && shape.degree == 1 { "slope".into() } else { names::term(analysis, power) };
    let header =
        [analysis.schema().name(column).to_owned(), "n".into()].into_iter().chain(powers.clone().map(term)).collect();
    let estimates = |power: usize| {
        together(
            &groups
                .lines
                .iter()
                .map(|line| (line.model.as_ref().map(|model| model.fit().estimate(power)), DIGITS))
                .collect::<Vec<_>>(),
        )
    };
    let columns: Vec<Vec<String>> = powers.map(estimates).collect();
    let rows = groups.lines.iter().enumerate().map(|(i, line)| {
        [line.name.clone(), count(line.n)].into_iter().chain(columns.iter().map(|column| column[i].clone())).collect()
    });
    let mut blocks = vec![Block::heading("Groups"), Block::Table(Table { header, rows: rows.collect() })];
    let tests = [("Equal slopes", groups.equal_slopes), ("Equal intercepts", groups.equal_intercepts)];
    blocks.extend(
        tests
            .iter()
            .filter(|test| test.1.p.is_some())
            .map(|(name, test)| Block::text(format!("{name}: {}", f_test(*test)))),
    );
    blocks.extend(group_warnings(analysis).into_iter().map(|warning| Block::Text(warning.1, Ink::Doubt)));
    blocks
}

pub fn alternatives(analysis: &Analysis) -> Vec<Block> {
    let others = analysis.alternatives();
    let own_name = if analysis.sample().w.is_some() { "weighted least squares" } else { "least squares" };
    let own = (analysis.spec.shape.degree == 1).then(|| (own_name.to_owned(), Some(StraightLine::of(analysis.fit()))));
    let rivals = [
        (names::unweighted("Theil-Sen", analysis), others.theil_sen),
        (names::unweighted("Deming", analysis), others.deming),
    ];
    let lines: Vec<_> = own.into_iter().chain(rivals).collect();
    let column = |pick: fn(StraightLine) -> f64| {
        together(&lines.iter().map(|line| (line.1.map(pick), DIGITS)).collect::<Vec<_>>())
    };
    let (intercepts, slopes) = (column(|line| line.intercept), column(|line| line.slope));
    let rows = lines
        .iter()
        .zip(intercepts)
        .zip(slopes)
        .map(|((line, intercept), slope)| [line.0.to_owned(), intercept, slope]);
    let mut blocks = vec![Block::heading("Other lines"), Block::table(["", "intercept", "slope"], rows)];
    blocks.push(Block::aside("Theil-Sen resists outliers. Deming allows x as much error as y."));
    blocks.extend(
        others
            .sampled
            .then(|| Block::aside(format!("Theil-Sen's slope is from {} seeded random pairs.", count(RANDOM_PAIRS)))),
    );
    blocks
}

pub fn notes(analysis: &Analysis) -> Vec<Block> {
    let list = |heading: &str, items: Vec<String>| {
        let heading = (!items.is_empty()).then(|| Block::heading(heading));
        heading.into_iter().chain(items.into_iter().map(|item| Block::Item("·".into(), item)))
    };
    let notes = analysis.notes().into_iter().map(|note| sentences::note(analysis, note)).collect();
    list("Rows left out", sentences::left_out(analysis, 30)).chain(list("Notes", notes)).collect()
}

pub fn ranking(ranking: &Ranking, schema: &Schema) -> Table {
    let row = |ranked: &crate::analysis::choice::Ranked| {
        [
            schema.name(ranked.column).to_owned(),
            count(ranked.n),
            ranked.r.map_or(UNDEFINED.into(), |r| number::fixed(r, 4)),
            p_value(ranked.p),
        ]
    };
    Table::new(["x", "n", "r", "p"], ranking.columns.iter().map(row))
}
