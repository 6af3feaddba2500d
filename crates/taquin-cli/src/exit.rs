use std::io::ErrorKind;

use taquin::{Error, Limit, Report, Status};

use crate::terminal;

/// How a run ends. Where several apply, the greatest does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    /// A board is unsolvable, or an answer is wrong.
    Rejected,
    /// A limit stopped a search before any solution, or before the proof that was asked for.
    Stopped,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn of(report: &Report, needs_proof: bool) -> Self {
        match report.status {
            Status::Solved(_) if !needs_proof || report.is_optimal() => Self::Success,
            Status::Unsolvable => Self::Rejected,
            _ => Self::Stopped,
        }
    }

    /// Prints the error of a command, if it has one. A reader that has closed the pipe is none.
    pub fn conclude(result: anyhow::Result<Self>) -> Self {
        let exit = result.unwrap_or_else(|error| {
            if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
                return Self::Success;
            }
            terminal::complain(format_args!("{error:#}"));
            match error.downcast_ref() {
                Some(Error::Stopped { limit: Limit::Interrupt }) => Self::Interrupted,
                Some(Error::Stopped { .. }) => Self::Stopped,
                _ => Self::BadInput,
            }
        });
        if terminal::was_interrupted() { Self::Interrupted } else { exit }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Rejected => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
            Self::Interrupted => 130,
        }
    }
}
