//! Zero-aware additive pattern tables at one bit an entry (Clausecker and Reinefeld, 2019), and their cache.
//!
//! A *pattern* is a set of tiles. Its table gives the fewest moves **of those tiles** that bring them home, so the
//! values of disjoint patterns add up to a lower bound. An entry is
//!
//! ```text
//! (the cells that the pattern covers, the blank's region among the other cells, the order of the tiles)
//!  \________________________________ cohort ________________________________/
//! ```
//!
//! A move of a pattern tile changes the value by exactly one, so bit 1 of the value is all that is stored: a search
//! that knows the old value learns from it whether the move went up or down.

mod atlas;
mod bill;
mod bits;
mod build;
mod cache;
mod catalogue;
mod cells;
mod cohorts;
mod lookup;
mod orders;
mod partition;
mod pattern;
mod store;

pub(crate) use atlas::{Atlas, Entry};
pub(crate) use bill::Bill;
pub(crate) use cache::{Blob, Recipe};
pub use cache::{Cache, CachedFile, Health};
pub(crate) use catalogue::catalogue;
pub(crate) use cells::{CellSet, members};
pub(crate) use lookup::Lookup;
pub(crate) use orders::{factorial, rank};
pub(crate) use partition::Partition;
pub(crate) use pattern::Pattern;
pub(crate) use store::Store;

/// The most cells on a board that has tables.
pub(crate) const MAX_CELLS: usize = 28;

/// The most tiles in a pattern: 8! orders fit 16 bits.
const MAX_TILES: usize = 8;
