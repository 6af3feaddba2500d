//! What the window may use. `docs/window.md` states these.

use std::time::Duration;

/// The bytes of a request: room for a start and a goal of the largest size.
pub const REQUEST_BYTES: usize = 2 << 20;
/// The searches under way at once, over all tabs.
pub const SEARCHES: usize = 4;
/// The bytes of nodes and tables for one search or comparison.
pub const MEMORY: u64 = 1 << 30;
/// The time for one search or comparison.
pub const TIME: Duration = Duration::from_secs(300);
/// The expansions in a tree when no node limit is given.
pub const USUAL_TREE_EXPANSIONS: u64 = 5_000;
/// The expansions in any tree.
pub const TREE_EXPANSIONS: u64 = 20_000;
/// The boards of each depth in a plot.
pub const PLOT_BOARDS: u32 = 100;
/// The greatest depth in a plot.
pub const PLOT_DEPTH: u32 = 80;
/// The expansions on each board of a plot when no node limit is given. An 8-puzzle has 181,440 boards.
pub const USUAL_PLOT_EXPANSIONS: u64 = 500_000;
/// The cells of a plot's boards.
pub const PLOT_CELLS: usize = 400;
/// The depth of a scramble.
pub const SCRAMBLE_DEPTH: u32 = 10_000;
