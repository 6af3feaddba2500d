//! A solver and search laboratory for sliding-tile puzzles of any size, to any goal.
//!
//! ```
//! use taquin::{Cache, Goal, Heuristic, Options, Puzzle, Solver};
//!
//! let puzzle = Puzzle::new("8 1 3/4 0 2/7 6 5".parse()?, &Goal::default())?;
//! let solver = Solver::new(Cache::none(), None);
//!
//! let fastest = solver.solve(&puzzle, &Options::default())?;
//! assert_eq!(fastest.length(), Some(14));
//! assert!(fastest.is_optimal());
//!
//! let textbook = solver.solve(&puzzle, &Options { heuristic: Some(Heuristic::Misplaced), ..Options::default() })?;
//! assert_eq!(textbook.counts.expanded, 206);
//! # Ok::<(), taquin::Error>(())
//! ```
//!
//! [`CustomHeuristic`] shows how to search under a heuristic of your own, and how to audit it.
//!
//! [`Solver::default`] keeps its tables in the user's cache folder, so that the next run finds them.

#![warn(missing_docs)]

mod anytime;
mod counts;
mod error;
mod heuristics;
pub mod lab;
pub mod notation;
mod optimal;
pub mod picture;
mod platform;
mod proof;
mod puzzle;
mod report;
mod row;
mod search;
mod solver;
mod tables;

pub use counts::Counts;
pub use error::Error;
pub use heuristics::{CustomHeuristic, Heuristic};
pub use platform::{Limit, Limits, Monitor, Progress, Standing};
pub use proof::{Checkpoint, Finding, Proof, Unit};
pub use puzzle::{BLANK, Board, Goal, Move, NamedGoal, Puzzle, Size, Tile, TileFaults};
pub use report::{Report, Status};
pub use row::Row;
pub use search::{Algorithm, GoalTest, MoveOrder, Rules, TieBreak, Weight};
pub use solver::{Answer, Options, Solver, fresh_seed};
pub use tables::{Cache, CachedFile, Health};
