//! The decimal mark, and how the cells of a column settle it.

/// What parts the whole of a number from its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub fn mark(self) -> u8 {
        match self {
            Self::Point => b'.',
            Self::Comma => b',',
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Comma => "comma",
        }
    }

    /// The mark that parts thousands where this one parts decimals.
    pub(super) fn thousands_mark(self) -> u8 {
        match self {
            Self::Point => b',',
            Self::Comma => b'.',
        }
    }
}

/// The mark that some columns show, unless they differ.
pub fn agreed(mut shown: impl Iterator<Item = Decimal>) -> Option<Decimal> {
    let first = shown.next()?;
    shown.all(|other| other == first).then_some(first)
}

/// A cell's value under each decimal mark. At least one is `Some`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberReadings {
    pub(super) with_point: Option<f64>,
    pub(super) with_comma: Option<f64>,
}

impl NumberReadings {
    pub fn under(self, decimal: Decimal) -> Option<f64> {
        match decimal {
            Decimal::Point => self.with_point,
            Decimal::Comma => self.with_comma,
        }
    }

    /// Whether it has two different values, as `1.400` has.
    pub(super) fn is_doubtful(self) -> bool {
        self.with_point.is_some() && self.with_comma.is_some() && self.with_point != self.with_comma
    }
}

/// How many cells have one of the two marks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MarkCounts {
    /// Cells that can be read only with this as the decimal mark.
    pub certain: usize,
    /// Cells such as `1.400`, whose one mark could also part thousands.
    pub doubtful: usize,
}

impl MarkCounts {
    #[inline(always)]
    pub fn add(&mut self, more: Self) {
        self.certain += more.certain;
        self.doubtful += more.doubtful;
    }
}

/// What some cells show about their decimal mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DecimalEvidence {
    point: MarkCounts,
    comma: MarkCounts,
}

impl DecimalEvidence {
    #[inline(always)]
    pub fn counts_of(&mut self, decimal: Decimal) -> &mut MarkCounts {
        match decimal {
            Decimal::Point => &mut self.point,
            Decimal::Comma => &mut self.comma,
        }
    }

    /// Counts a cell, given with its readings.
    pub fn note(&mut self, cell: &str, readings: NumberReadings) {
        if readings.is_doubtful() {
            let mark = if cell.contains(',') { Decimal::Comma } else { Decimal::Point };
            self.counts_of(mark).doubtful += 1;
        } else if readings.with_comma.is_none() {
            self.point.certain += 1;
        } else if readings.with_point.is_none() {
            self.comma.certain += 1;
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.point.add(other.point);
        self.comma.add(other.comma);
    }

    /// The mark that more cells show for certain, if any does.
    pub fn majority(&self) -> Option<Decimal> {
        if self.comma.certain > self.point.certain {
            Some(Decimal::Comma)
        } else if self.point.certain > 0 {
            Some(Decimal::Point)
        } else {
            None
        }
    }

    pub fn doubtful_cells(&self) -> usize {
        self.point.doubtful + self.comma.doubtful
    }

    /// Whether the value of any cell depends on the mark.
    pub fn has_marks(&self) -> bool {
        *self != Self::default()
    }
}

/// What a kind of source usually means by `1,400` and `1.400`. It decides only where no cell does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalHabit {
    /// Both are read with a decimal point, as between commas.
    AlwaysPoint,
    /// `1.400` has a decimal point, and `1,400` is asked about.
    UsuallyPoint,
    /// `1,400` has a decimal comma, and `1.400` is asked about, as between semicolons.
    UsuallyComma,
}

impl DecimalHabit {
    /// The mark to try first.
    pub fn likeliest(self) -> Decimal {
        match self {
            Self::AlwaysPoint | Self::UsuallyPoint => Decimal::Point,
            Self::UsuallyComma => Decimal::Comma,
        }
    }

    /// The mark of a column that has only doubtful cells, or `None` if the user must be asked.
    pub fn settle(self, evidence: &DecimalEvidence) -> Option<Decimal> {
        let goes_against_habit = match self {
            Self::AlwaysPoint => false,
            Self::UsuallyPoint => evidence.comma.doubtful > 0,
            Self::UsuallyComma => evidence.point.doubtful > 0,
        };
        if goes_against_habit { None } else { Some(self.likeliest()) }
    }
}
