//! How a front end follows the solver, and stops it.

use std::time::Duration;

/// News from long work.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A table is being built. The last report has `done` equal to `total`.
    Table {
        /// The table's name in the cache.
        name: &'a str,
        /// The entries filled so far.
        done: u64,
        /// All its entries.
        total: u64,
    },
    /// A table could not be saved, so the next run will build it again.
    NotSaved {
        /// The table's name in the cache.
        name: &'a str,
        /// Why not.
        cause: &'a std::io::Error,
    },
    /// Tables of at least 250 MB are about to be built and written to the cache.
    Writing {
        /// How many.
        tables: usize,
        /// About how large they are in all.
        bytes: u64,
    },
    /// The checkpoint could not be saved. The search goes on, and tries again.
    NoCheckpoint {
        /// Why not.
        cause: &'a dyn std::error::Error,
    },
    /// The two bounds of a board of more than 16 cells are closing in.
    Proof(Standing),
    /// Any other search is under way.
    Search {
        /// The nodes expanded for this board so far.
        expanded: u64,
    },
}

/// How far the proof of a shortest solution has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// No solution is shorter.
    pub lower_bound: u32,
    /// The length of the best solution so far.
    pub upper_bound: u32,
    /// The nodes expanded for this board so far.
    pub expanded: u64,
    /// The pace of the round under way, or of the last one.
    pub nodes_per_second: f64,
    /// A sampled estimate of the time that the rest of the proof takes, if the best solution is a shortest one.
    pub time_left: Option<Duration>,
}

/// Lets a front end follow and stop the solver. Any thread may call it, a few thousand times a second.
pub trait Monitor: Send + Sync {
    /// Whether to stop now and report what is known.
    fn interrupted(&self) -> bool {
        false
    }

    /// Takes news from long work.
    fn progress(&self, _: Progress<'_>) {}
}

/// Hears nothing and never interrupts.
impl Monitor for () {}
