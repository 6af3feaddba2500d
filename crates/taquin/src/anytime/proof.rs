//! The lower bound: IDA* with linear conflicts, on one board that it changes in place, so that size costs nothing.

use super::budget::Budget;
use crate::{
    heuristics::{Estimator, LinearConflict, Slide},
    puzzle::{Board, Move, Puzzle},
};

/// The nodes between two looks at the budget.
const SLICE: u64 = 1024;
/// About how many times larger each round is than the one before.
const GROWTH: f64 = 5.0;

/// A board on the current path.
struct Step {
    estimate: u32,
    /// How many of the four moves have been tried from it.
    tried: usize,
}

/// A search that can pause, and go on later.
pub(super) struct Prover {
    heuristic: LinearConflict,
    board: Board,
    steps: Vec<Step>,
    path: Vec<Move>,
    /// No solution is shorter. The round under way looks for one of this length.
    pub bound: u32,
    /// The nodes of all rounds so far, and of those that are complete.
    expanded: u64,
    settled: u64,
}

impl Prover {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (heuristic, board) = (LinearConflict::new(puzzle.goal()), puzzle.start().clone());
        let bound = heuristic.estimate(board.tiles());
        let steps = vec![Step { estimate: bound, tried: 0 }];
        Self { heuristic, board, steps, path: Vec::new(), bound, expanded: 0, settled: 0 }
    }

    /// A guess at the nodes that it takes to raise the bound to `length`.
    pub fn cost(&self, length: u32) -> u64 {
        let rounds = f64::from(length.saturating_sub(self.bound) / 2);
        (self.expanded as f64).max(self.settled as f64 * GROWTH.powf(rounds)) as u64
    }

    /// Searches until the bound reaches `length` or the budget ends. Returns a shortest solution if it meets one.
    pub fn run(&mut self, length: u32, budget: &mut Budget) -> Option<Vec<Move>> {
        let mut allowed = 0;
        while self.bound < length {
            if allowed == 0 {
                allowed = SLICE.min(budget.nominal());
                if allowed == 0 || budget.is_stopped() {
                    break;
                }
            }
            let step = self.steps.last_mut().expect("the root stays");
            if step.estimate == 0 {
                return Some(self.path.clone());
            } else if step.tried == 0 {
                (allowed, self.expanded) = (allowed - 1, self.expanded + 1);
                budget.spent += 1;
                budget.counts.expanded += 1;
            }
            if let Some(&way) = Move::ALL.get(step.tried) {
                step.tried += 1;
                let estimate = step.estimate;
                budget.counts.generated += u64::from(self.try_move(way, estimate));
            } else if let Some(way) = self.path.pop() {
                self.steps.pop();
                self.board.slide(way.opposite());
            } else {
                // Each move turns the colour of the blank's cell, so all solutions have the same parity.
                (self.bound, self.settled, step.tried) = (self.bound + 2, self.expanded, 0);
            }
        }
        None
    }

    /// Makes the move if it stays within the bound. Returns whether it led to a new board.
    fn try_move(&mut self, way: Move, before: u32) -> bool {
        let to = self.board.blank();
        if self.path.last() == Some(&way.opposite()) {
            return false;
        }
        let Some(tile) = self.board.slide(way) else { return false };
        let estimate = self.heuristic.after(before, Slide { tile, from: self.board.blank(), to }, self.board.tiles());
        if self.steps.len() as u32 + estimate <= self.bound {
            self.steps.push(Step { estimate, tried: 0 });
            self.path.push(way);
        } else {
            self.board.slide(way.opposite());
        }
        true
    }
}
