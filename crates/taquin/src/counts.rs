//! What every engine hands back.

use crate::{platform::Limit, puzzle::Move};

/// The work of a search, by the rules of `docs/algorithms.md`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The nodes whose children were made.
    pub expanded: u64,
    /// The children made, duplicates included.
    pub generated: u64,
    /// The most nodes that waited at once.
    pub max_frontier: u64,
    /// The depth of the deepest node that ever waited.
    pub max_depth: u32,
    /// The boards remembered, by an algorithm that remembers them.
    pub stored: u64,
    /// The most bytes held for nodes by a named algorithm.
    pub memory: u64,
}

impl Counts {
    /// Adds the work of another thread or round.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.max_frontier = self.max_frontier.max(other.max_frontier);
        self.max_depth = self.max_depth.max(other.max_depth);
    }
}

/// What an engine hands to the solver, which checks it and makes a [`Report`](crate::Report) of it.
pub(crate) struct Outcome {
    pub end: Result<Vec<Move>, Limit>,
    pub lower_bound: u32,
    pub counts: Counts,
    pub walk: Vec<Move>,
}

impl From<Result<Vec<Move>, Limit>> for Outcome {
    fn from(end: Result<Vec<Move>, Limit>) -> Self {
        Self { end, lower_bound: 0, counts: Counts::default(), walk: Vec::new() }
    }
}
