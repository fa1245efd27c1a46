//! Whether a line over time has got to some y, is on its way there, or is not.

use super::answers::AnsweringLine;
use super::group_fitter::GroupLine;
use super::results::Analysis;
use crate::data::Unit;

/// Where this share of the groups lies on one side of y, they are taken to come from that side.
const MOST: f64 = 0.8;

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
}

/// The side of y that the groups come from: that on which most of them start, or else that which the pooled slope leaves.
pub(super) fn starting_side(lines: &[GroupLine], pooled_slope: f64, y: f64) -> Side {
    let models = lines.iter().filter_map(|line| line.model.as_ref().ok());
    let starts: Vec<f64> = models.filter_map(|model| model.predict(model.range.x.low).fit).collect();
    let share_below = starts.iter().filter(|&&start| start < y).count() as f64 / starts.len() as f64;
    let is_rising = share_below >= MOST || share_below > 1.0 - MOST && pooled_slope > 0.0;
    if is_rising { Side::Below } else { Side::Above }
}

impl Analysis {
    pub fn outlook(&self, line: AnsweringLine, y: f64) -> Outlook {
        self.judge_outlook(line, y).unwrap_or(Outlook::AsSolved)
    }

    fn judge_outlook(&self, line: AnsweringLine, y: f64) -> Option<Outlook> {
        let model = line.solving(y);
        let time = model.range.x;
        let solved = model.solve(y).x;
        let now = Side::of(line.last_level()?, y);
        if line.group.is_none() {
            // One line may be asked about its past, so only a time that its rows have overtaken is set right.
            let is_overtaken = solved? > time.high && now != Side::of(model.predict(time.high).fit?, y);
            return is_overtaken.then_some(Outlook::Already(now));
        }
        let from = self.groups()?.starting_side(y)?;
        if self.x_unit() == Unit::Number {
            // x need not be time, so a solution among the rows is as good as any.
            let starts_short = Side::of(model.predict(time.low).fit?, y) == from;
            return (solved? < time.low && starts_short).then_some(Outlook::Short);
        }
        if now == from {
            return (solved? < time.high).then_some(Outlook::Short);
        }
        let tells_since_when = solved.is_some_and(|x| time.contains(x)) && Side::of(line.fitted_at_end()?, y) == now;
        (!tells_since_when).then_some(Outlook::Already(now))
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
