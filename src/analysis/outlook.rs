//! Whether a line over time has got to some y, is on its way there, or is not.

use super::answers::AnsweringLine;
use super::group_fitter::GroupLine;
use super::results::Analysis;
use crate::data::Unit;

/// Where this share of the groups lies on one side of y, they are taken to come from that side.
const CLEAR_MAJORITY: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Below,
    Above,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// Its line's solution stands.
    AsSolved,
    /// Its last rows lie on this side of y, which is the far one, and its line does not tell since when.
    Already(Side),
    /// Its line met y in the past, but its last rows are short of y. A disk that empties is not the first to fill.
    Short,
}

impl Side {
    fn of(level: f64, y: f64) -> Self {
        if level < y { Self::Below } else { Self::Above }
    }
}

impl AnsweringLine<'_> {
    fn fitted_at_end(self) -> Option<f64> {
        self.model.predict(self.model.range.x.high).fit
    }

    fn last_level(self) -> Option<f64> {
        self.latest.map(|latest| latest.level).or_else(|| self.fitted_at_end())
    }

    /// One line may be asked about its past, so only a time that its rows have overtaken is set right.
    fn outlook_alone(self, y: f64) -> Option<Outlook> {
        let model = self.solving(y);
        let end = model.range.x.high;
        let now = Side::of(self.last_level()?, y);
        let is_overtaken = model.solve(y).x? > end && now != Side::of(model.predict(end).fit?, y);
        is_overtaken.then_some(Outlook::Already(now))
    }

    /// A group's, where x need not be time. A solution among its rows is then as good as any.
    fn outlook_over_numbers(self, y: f64, from: Side) -> Option<Outlook> {
        let model = self.solving(y);
        let start = model.range.x.low;
        let starts_short = Side::of(model.predict(start).fit?, y) == from;
        (model.solve(y).x? < start && starts_short).then_some(Outlook::Short)
    }

    /// A group's, where x is time.
    fn outlook_over_time(self, y: f64, from: Side) -> Option<Outlook> {
        let model = self.solving(y);
        let time = model.range.x;
        let solved = model.solve(y).x;
        let now = Side::of(self.last_level()?, y);
        if now == from {
            return (solved? < time.high).then_some(Outlook::Short);
        }
        let tells_since_when = solved.is_some_and(|x| time.contains(x)) && Side::of(self.fitted_at_end()?, y) == now;
        (!tells_since_when).then_some(Outlook::Already(now))
    }
}

/// The side of some y that the groups come from.
pub(super) struct Approach {
    pub y: f64,
    pub from: Side,
}

impl Approach {
    /// It is the side on which most of them start, or else that which the pooled slope leaves.
    pub fn new(lines: &[GroupLine], pooled_slope: f64, y: f64) -> Self {
        let models = lines.iter().filter_map(|line| line.model.as_ref().ok());
        let starts: Vec<f64> = models.filter_map(|model| model.predict(model.range.x.low).fit).collect();
        let share_below = starts.iter().filter(|&&start| start < y).count() as f64 / starts.len() as f64;
        let is_rising = share_below >= CLEAR_MAJORITY || share_below > 1.0 - CLEAR_MAJORITY && pooled_slope > 0.0;
        Self { y, from: if is_rising { Side::Below } else { Side::Above } }
    }
}

impl Analysis {
    pub fn outlook(&self, line: AnsweringLine, y: f64) -> Outlook {
        self.judge_outlook(line, y).unwrap_or(Outlook::AsSolved)
    }

    fn judge_outlook(&self, line: AnsweringLine, y: f64) -> Option<Outlook> {
        if line.group.is_none() {
            return line.outlook_alone(y);
        }
        let from = self.groups()?.starting_side(y)?;
        if self.x_unit() == Unit::Number { line.outlook_over_numbers(y, from) } else { line.outlook_over_time(y, from) }
    }

    /// When a group reaches y, if it does. One that is there already counts from its first row.
    pub(super) fn time_of_reaching(&self, line: AnsweringLine, y: f64) -> Option<f64> {
        match self.outlook(line, y) {
            Outlook::AsSolved => line.solving(y).solve(y).x,
            Outlook::Already(_) => Some(line.model.range.x.low),
            Outlook::Short => None,
        }
    }

    /// Whether a group's line slopes beyond doubt, still does so lately, and gets to y after the last row of any group.
    pub fn heads_for(&self, line: AnsweringLine, y: f64) -> bool {
        let model = line.solving(y);
        let is_ahead = self.time_of_reaching(line, y).is_some_and(|x| x > self.model.range.x.high);
        let has_stopped = line.sooner(y).is_none() && line.latest.is_some_and(|latest| latest.has_levelled_off);
        is_ahead && !has_stopped && (model.has_clear_slope() || model.is_perfect())
    }
}
