//! Help: the key table, and what each figure on screen means.

use crate::present::document::lay_out;
use crate::present::text::pad_right;
use crate::present::{Charset, Element, Ink, Line};
use crate::tui::keys::GROUPS;

const FIGURES: [(&str, &str); 21] = [
    ("estimate", "The coefficient that makes the sum of squared residuals least."),
    ("intercept", "The fitted y where x is 0."),
    ("slope", "How much the fitted y differs between rows that are one unit of x apart."),
    ("s.e.", "How much an estimate would vary from one sample to the next."),
    ("t", "The estimate, counted in standard errors."),
    ("p", "How often chance alone would give so large a t if the true value were 0."),
    ("95%", "An interval made by a rule that catches the true value in 95% of samples."),
    ("r", "Pearson's correlation: from -1 to 1, how closely the points follow a line."),
    ("R²", "The share of y's variation that the fit accounts for."),
    ("s", "The typical size of a residual, which estimates the errors' σ."),
    ("F", "The variation accounted for over that left, for each degree of freedom."),
    ("df", "Degrees of freedom: the rows, less the coefficients."),
    ("AIC, BIC", "Scores for comparing models of the same y and rows; lower is better."),
    ("Spearman", "With Kendall, a correlation of ranks, which outliers hardly move."),
    ("residual", "A row's y less its fitted value."),
    ("studentized", "A residual over its own standard error; 95% should lie inside ±2."),
    ("leverage", "From 0 to 1, how much a row's own y decides its fitted value."),
    ("Cook", "How far the fit moves without the row; above 1 is a lot."),
    ("95% mean", "The band that holds the true line, at each x."),
    ("95% new", "The band that holds one new observation."),
    ("✓ ? ✗ ·", "A check finds no sign of a fault, a doubt, a violation, or too few rows."),
];

pub fn lines(room: usize, charset: Charset) -> Vec<Line> {
    let term = |name: &str, about: &str| {
        Element::Item(Line::new(pad_right(&charset.clean(name), 11), Ink::Strong), about.into())
    };
    let group = |(heading, _, bindings): &crate::tui::keys::Group| {
        let keys = bindings
            .iter()
            .map(|binding| term(if binding.keys.is_empty() { "via :" } else { binding.keys }, binding.about));
        [Element::heading(*heading)].into_iter().chain(keys).collect::<Vec<_>>()
    };
    let figures =
        [Element::heading("What the figures mean")].into_iter().chain(FIGURES.map(|(name, about)| term(name, about)));
    // What a newcomer wants comes first, and the keys that anyone would guess later.
    let (general, particular) = GROUPS.split_at(2);
    let (explorer, overlays) = particular.split_at(5);
    let blocks: Vec<Element> =
        explorer.iter().flat_map(group).chain(figures).chain(general.iter().chain(overlays).flat_map(group)).collect();
    if room < 130 {
        return lay_out(&blocks, room, charset);
    }
    let mut left = lay_out(&blocks, room / 2 - 2, charset);
    let right =
        left.split_off(lay_out(&explorer.iter().flat_map(group).collect::<Vec<_>>(), room / 2 - 2, charset).len() + 1);
    let row = |index: usize| {
        let own = left.get(index).cloned().unwrap_or_default();
        let padding = " ".repeat((room / 2 + 1).saturating_sub(own.width(charset)));
        own.with(padding, Ink::Plain).join(right.get(index).cloned().unwrap_or_default())
    };
    (0..left.len().max(right.len())).map(row).collect()
}
