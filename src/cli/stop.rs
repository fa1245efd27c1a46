//! Why a command stopped, which decides its exit status.

use crate::analysis::Refusal;
use crate::data::{Origin, ReadError};

#[derive(Debug, PartialEq)]
pub enum Stop {
    /// The data or a file is at fault.
    Data(String),
    /// The command line is.
    Usage(String),
    /// Whoever read the output has gone, and needs no message.
    ClosedPipe,
}

impl Stop {
    pub fn refused(refusal: impl Into<Refusal>, origin: &Origin) -> Self {
        match refusal.into() {
            refusal @ (Refusal::Request(_)
            | Refusal::Read(
                ReadError::NoColumn { .. } | ReadError::Expression(_) | ReadError::NotAWorkbook,
            )) => Self::Usage(refusal.to_string()),
            refusal => Self::Data(format!("{}: {refusal}", origin.name())),
        }
    }
}
