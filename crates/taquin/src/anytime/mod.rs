//! Boards that are too large for the pattern tables.

use crate::{
    heuristics::LinearConflict,
    platform::Watch,
    puzzle::Puzzle,
    report::Outcome,
    search::{self, Algorithm, Rules},
    tables::Store,
};

/// Solves a solvable puzzle by IDA* with linear conflicts, which needs no tables.
pub(crate) fn solve(puzzle: &Puzzle, rules: &Rules, _: &Store, watch: &Watch) -> Outcome {
    search::run(puzzle, &Rules { algorithm: Algorithm::Idastar, ..*rules }, &LinearConflict::new(puzzle.goal()), watch)
}
