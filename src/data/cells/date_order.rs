//! The order of day, month and year, and how the cells of a column settle it.

use crate::base::Span;

/// Which of a date's three numbers is which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

impl DateOrder {
    pub const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];

    pub fn name(self) -> &'static str {
        match self {
            Self::Dmy => "dmy",
            Self::Mdy => "mdy",
            Self::Ymd => "ymd",
        }
    }
}

/// What a cell may mean, in days.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateReadings {
    Certain(f64),
    /// A time with no date.
    Clock(f64),
    ByOrder(ByOrder),
}

/// A date such as `01/02/24` under each order. At least one gives a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByOrder {
    pub dmy: Option<f64>,
    pub mdy: Option<f64>,
    pub ymd: Option<f64>,
    /// As they are written.
    pub first_number: u32,
    pub last_number: u32,
}

impl ByOrder {
    /// Whether day first and month first both give a date, and not the same one.
    pub fn day_and_month_differ(self) -> bool {
        self.dmy.is_some() && self.mdy.is_some() && self.dmy != self.mdy
    }
}

impl DateReadings {
    pub fn under(self, order: DateOrder) -> Option<f64> {
        match self {
            Self::Certain(days) | Self::Clock(days) => Some(days),
            Self::ByOrder(readings) => match order {
                DateOrder::Dmy => readings.dmy,
                DateOrder::Mdy => readings.mdy,
                DateOrder::Ymd => readings.ymd,
            },
        }
    }

    /// Whether it may have more than one meaning.
    pub fn is_doubtful(self) -> bool {
        matches!(self, Self::ByOrder(readings) if readings.day_and_month_differ() || readings.ymd.is_some())
    }
}

/// What some cells show about their order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OrderEvidence {
    /// Cells that have a time and no date.
    pub clocks: usize,
    /// Cells that depend on the order.
    pub dependent: usize,
    /// How many of those each order can read.
    read_as_dmy: usize,
    read_as_mdy: usize,
    read_as_ymd: usize,
    some_need_day_first: bool,
    some_need_month_first: bool,
    /// Some cell can be read both of those ways, with different results.
    some_differ: bool,
    first_numbers: Span,
    last_numbers: Span,
}

impl OrderEvidence {
    /// Counts a cell.
    pub fn note(&mut self, readings: DateReadings) {
        match readings {
            DateReadings::Certain(_) => {}
            DateReadings::Clock(_) => self.clocks += 1,
            DateReadings::ByOrder(cell) => {
                self.dependent += 1;
                self.read_as_dmy += usize::from(cell.dmy.is_some());
                self.read_as_mdy += usize::from(cell.mdy.is_some());
                self.read_as_ymd += usize::from(cell.ymd.is_some());
                self.some_need_day_first |= cell.dmy.is_some() && cell.mdy.is_none();
                self.some_need_month_first |= cell.mdy.is_some() && cell.dmy.is_none();
                self.some_differ |= cell.day_and_month_differ();
                self.first_numbers = self.first_numbers.with(f64::from(cell.first_number));
                self.last_numbers = self.last_numbers.with(f64::from(cell.last_number));
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.clocks += other.clocks;
        self.dependent += other.dependent;
        self.read_as_dmy += other.read_as_dmy;
        self.read_as_mdy += other.read_as_mdy;
        self.read_as_ymd += other.read_as_ymd;
        self.some_need_day_first |= other.some_need_day_first;
        self.some_need_month_first |= other.some_need_month_first;
        self.some_differ |= other.some_differ;
        self.first_numbers = self.first_numbers.join(other.first_numbers);
        self.last_numbers = self.last_numbers.join(other.last_numbers);
    }

    /// The one order that fits the cells, if there is one.
    pub fn settle(&self) -> Option<DateOrder> {
        let read_with_year_last = self.read_as_dmy.max(self.read_as_mdy);
        if self.read_as_ymd > read_with_year_last {
            return Some(DateOrder::Ymd);
        }
        if self.read_as_ymd == read_with_year_last && self.read_as_ymd > 0 && self.year_could_be_first() {
            return None;
        }
        if self.some_need_month_first {
            return if self.some_need_day_first { None } else { Some(DateOrder::Mdy) };
        }
        if self.some_need_day_first || !self.some_differ { Some(DateOrder::Dmy) } else { None }
    }

    /// A two-digit year could come first, unless that number moves more than the last, as days do,
    /// and the last is not simply the first of each month.
    fn year_could_be_first(&self) -> bool {
        self.first_numbers.radius() <= self.last_numbers.radius() || self.last_numbers.high == 1.0
    }
}
