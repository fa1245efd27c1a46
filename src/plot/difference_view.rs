//! Bland and Altman's view: the difference of two measurements against their mean.

use super::figure::{Curve, Figure, Role};
use super::geometry::padded;
use super::projection::{Coordinates, Projection};
use crate::analysis::{Analysis, Region};
use crate::stats::{Block, Span};

/// It holds every row, the limits of agreement, and no difference at all.
pub fn frame(analysis: &Analysis, used: &Projection) -> Region {
    let agreement = analysis.agreement();
    let limits = [agreement.lower_limit, agreement.upper_limit].into_iter().flatten();
    let start = Region { x: Span::EMPTY, y: limits.fold(Span::between(0.0, 0.0), Span::with) };
    let widen = |region: &mut Region, _: &Block, points: Coordinates| {
        region.x = points.x.iter().copied().fold(region.x, Span::with);
        region.y = points.y.iter().copied().fold(region.y, Span::with);
    };
    let join = |early: Region, late: Region| Region { x: early.x.join(late.x), y: early.y.join(late.y) };
    let extent = used.fold(analysis, || start, widen, join);
    Region { x: padded(extent.x), y: padded(extent.y) }
}

/// The drawn rows whose differences lie farthest from the bias, the farthest first.
pub fn farthest_rows(analysis: &Analysis, figure: &Figure, most: usize) -> Vec<usize> {
    let bias = figure.frame.y.share(analysis.agreement().bias);
    let mut dots = Vec::new();
    figure.cloud.each(figure.frame, |dot, _| dots.push(dot));
    dots.sort_by(|one, other| (other.at.y - bias).abs().total_cmp(&(one.at.y - bias).abs()));
    dots.into_iter().take(most).map(|dot| dot.row).collect()
}

pub fn curves(analysis: &Analysis, across: Span) -> Vec<Curve> {
    let agreement = analysis.agreement();
    let levels = [
        (Role::Reference, Some(0.0)),
        (Role::Limit, agreement.lower_limit),
        (Role::Limit, agreement.upper_limit),
        (Role::Fit, Some(agreement.bias)),
    ];
    levels.into_iter().filter_map(|(role, y)| Some(Curve::level(role, across, y?))).collect()
}
