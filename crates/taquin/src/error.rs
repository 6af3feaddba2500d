use crate::{
    platform::Limit,
    puzzle::{Size, TileFaults},
};

/// Why a request was refused. Each message names the cause and, where there is one, the option that mends it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum Error {
    #[error("{width}x{height} is out of range: each side of a board runs from 2 to {}", Size::MAX_SIDE)]
    SizeOutOfRange { width: usize, height: usize },
    #[error("a {size} board has {} cells, but this one has {found}", size.cells())]
    WrongCount { size: Size, found: usize },
    #[error("{0}")]
    Tiles(Box<TileFaults>),
    #[error("the board is {board}, but the goal is {goal}")]
    GoalSize { board: Size, goal: Size },
    /// Text that cannot be read as a board, a size or moves.
    #[error("{0}")]
    Notation(String),
    /// Options that contradict each other or do not fit the board.
    #[error("{0}")]
    Options(String),
    /// A custom heuristic gave a value that no search can use.
    #[error("{0}")]
    Estimate(String),
    /// Work that has no partial result was cut short.
    #[error("{}", if *limit == Limit::Interrupt { "interrupted".to_owned() } else { format!("stopped at the {limit} limit") })]
    Stopped { limit: Limit },
    /// The table cache could not be managed. Solving never fails for this reason.
    #[error("{0}")]
    Cache(String),
    /// A checkpoint or a work unit is damaged, belongs elsewhere, or cannot be read or written.
    #[error("{0}")]
    Stored(String),
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Stopped { limit }
    }
}

impl Error {
    pub(crate) fn notation(message: impl Into<String>) -> Self {
        Self::Notation(message.into())
    }

    pub(crate) fn options(message: impl Into<String>) -> Self {
        Self::Options(message.into())
    }
}

/// A user's text as it may stand in a message: quoted, cut short, and with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
