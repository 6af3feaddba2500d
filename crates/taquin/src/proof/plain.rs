//! The search that needs no tables: depth first under linear conflicts, on one board that it changes in place, so
//! that size costs nothing.

use crate::{
    counts::Counts,
    heuristics::{Estimator, LinearConflict, Slide},
    platform::{Limit, Watch},
    puzzle::{Board, Move, Puzzle},
};

/// The time to expand a node.
pub(super) const NODE_NANOS: u64 = 80;
/// The nodes between two looks at the clock.
const SLICE: u64 = 1024;

/// A board on the current path.
struct Step {
    estimate: u32,
    /// How many of the four moves have been tried from it.
    tried: usize,
}

struct Walk {
    heuristic: LinearConflict,
    bound: u32,
    board: Board,
    steps: Vec<Step>,
    path: Vec<Move>,
}

/// Looks for a solution within `bound` that starts with one of `paths`. If a limit stops it, `paths` is what is left.
pub(super) fn search(
    puzzle: &Puzzle,
    bound: u32,
    paths: &mut Vec<Vec<Move>>,
    watch: &Watch,
    counts: &mut Counts,
) -> Result<Option<Vec<Move>>, Limit> {
    let (heuristic, board) = (LinearConflict::new(puzzle.goal()), puzzle.start().clone());
    let steps = vec![Step { estimate: heuristic.estimate(board.tiles()), tried: 0 }];
    let (mut walk, mut allowed) = (Walk { heuristic, bound, board, steps, path: Vec::new() }, 0);
    while let Some(prefix) = paths.pop() {
        while walk.undo() {}
        if !prefix.iter().all(|&way| walk.try_move(way) == Some(true)) {
            continue;
        }
        walk.steps[prefix.len()].tried = 0;
        loop {
            let step = walk.steps.last_mut().expect("the root stays");
            if step.estimate == 0 {
                return Ok(Some(walk.path));
            } else if step.tried == 0 {
                if allowed == 0 {
                    let allowance = watch.allowance(counts.expanded);
                    allowed = allowance.inspect_err(|_| walk.list_rest(prefix.len(), paths))?.min(SLICE);
                }
                (allowed, counts.expanded) = (allowed - 1, counts.expanded + 1);
            }
            let step = walk.steps.last_mut().expect("the root stays");
            if let Some(&way) = Move::ALL.get(step.tried) {
                step.tried += 1;
                counts.generated += u64::from(walk.try_move(way).is_some());
            } else if walk.path.len() == prefix.len() || !walk.undo() {
                break;
            }
        }
    }
    Ok(None)
}

impl Walk {
    /// Makes the move if it leads to a new board, and returns whether that is within the bound, and so is kept.
    fn try_move(&mut self, way: Move) -> Option<bool> {
        let (to, before) = (self.board.blank(), self.steps[self.path.len()].estimate);
        if self.path.last() == Some(&way.opposite()) {
            return None;
        }
        let tile = self.board.slide(way)?;
        let estimate = self.heuristic.after(before, Slide { tile, from: self.board.blank(), to }, self.board.tiles());
        let is_within = self.steps.len() as u32 + estimate <= self.bound;
        if is_within {
            self.steps.push(Step { estimate, tried: 0 });
            self.path.push(way);
        } else {
            self.board.slide(way.opposite());
        }
        Some(is_within)
    }

    fn undo(&mut self) -> bool {
        let Some(way) = self.path.pop() else { return false };
        self.steps.pop();
        self.board.slide(way.opposite());
        true
    }

    /// Adds to `paths` the current one, and the moves still to be tried on it from depth `floor`, in the order of search.
    fn list_rest(&mut self, floor: usize, paths: &mut Vec<Vec<Move>>) {
        let mut rest = vec![self.path.clone()];
        while self.path.len() > floor && self.undo() {
            for &way in &Move::ALL[self.steps[self.path.len()].tried..] {
                if self.try_move(way) == Some(true) {
                    rest.push(self.path.clone());
                    self.undo();
                }
            }
        }
        paths.extend(rest.into_iter().rev());
    }
}
