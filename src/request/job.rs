//! The headings of `--help`, which group the flags by the job that they do.

pub const COLUMNS: &str = "Choosing columns";
pub const QUESTIONS: &str = "Asking questions";
pub const ROWS: &str = "Choosing rows";
pub const CURVES: &str = "Fitting a curve";
pub const REMEDIES: &str = "Mending a line that misleads";
pub const LABORATORY: &str = "In the laboratory";
pub const LOGS: &str = "Logs over time";
pub const READING: &str = "Reading a file";
pub const OUTPUT: &str = "Writing results";
pub const PLOTS: &str = "Drawing plots";
