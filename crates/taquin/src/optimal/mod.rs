//! Proven shortest solutions: IDA* over pattern tables that are built as the work calls for them.

mod automaton;
mod batch;
mod choice;
mod frontier;
mod guide;
mod kernel;
mod ladder;
mod probe;
mod round;
mod sample;
mod shelf;
#[cfg(test)]
mod tests;
mod unfold;

use std::sync::OnceLock;

use self::{
    batch::MAX_WIDTH,
    frontier::Frontier,
    kernel::{Kernel, Reach},
    ladder::Ladder,
    round::Round,
};
pub(crate) use self::{choice::Question, frontier::MAX_DEPTH, guide::Plan, shelf::Shelf};
use crate::{
    counts::{Counts, Outcome},
    platform::{Limit, Watch, cpu},
    puzzle::{Move, Puzzle, Size},
    tables::Store,
};

/// The most cells of a board that [`Engine`] takes, always with the same tables for a size and a goal.
pub(crate) const MAX_CELLS: usize = 16;
/// The most cells of a board for which a [`Shelf`] has tables to choose from.
pub(crate) const MAX_SHELF_CELLS: usize = 25;
/// The time to expand a node.
pub(crate) const NODE_NANOS: u64 = 32;

/// How many times larger a round is taken to be than the one before: as the last was, within these bounds.
const GROWTH: [u64; 2] = [4, 12];

/// A ladder for each size and each goal cell of the blank, made on first use and then read without a lock.
pub(crate) struct Engine([[OnceLock<Ladders>; MAX_CELLS / 2 + 1]; MAX_CELLS / 2 + 1]);

type Ladders = Box<[OnceLock<Ladder>]>;

impl Engine {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| std::array::from_fn(|_| OnceLock::new())))
    }

    fn ladder(&self, size: Size, goal_blank: usize) -> &Ladder {
        let ladders =
            self.0[size.width()][size.height()].get_or_init(|| (0..size.cells()).map(|_| OnceLock::new()).collect());
        ladders[goal_blank].get_or_init(|| Ladder::new(size, goal_blank))
    }

    /// Builds every table that boards of `size` can use on their way to a goal with this blank.
    pub fn build_tables(&self, size: Size, goal_blank: usize, store: &Store, watch: &Watch) -> Result<(), Limit> {
        self.ladder(size, goal_blank).prepare_all(store, watch)
    }

    /// Solves a solvable puzzle, after which `waiting` more will follow.
    pub fn solve(&self, puzzle: &Puzzle, waiting: u64, store: &Store, watch: &Watch) -> Outcome {
        let (mut counts, mut bound) = (Counts::default(), 0);
        let end = self.deepen(puzzle, waiting, store, watch, &mut bound, &mut counts);
        if let Ok(moves) = &end {
            bound = moves.len() as u32;
            counts.max_depth = bound;
        }
        Outcome { lower_bound: bound, counts, ..end.into() }
    }

    /// Raises `bound`, below which there is no solution, until there is one within it.
    fn deepen(
        &self,
        puzzle: &Puzzle,
        waiting: u64,
        store: &Store,
        watch: &Watch,
        bound: &mut u32,
        counts: &mut Counts,
    ) -> Result<Vec<Move>, Limit> {
        let (homes, blank) = (puzzle.homes(), puzzle.start().blank());
        let ladder = self.ladder(puzzle.size(), puzzle.goal().blank());
        let within_depth = |length: u32| length <= watch.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        let mut guide = match ladder.summit() {
            Some(guide) => guide,
            None => {
                ladder.begin_board();
                ladder.guide(0, waiting, store, watch)?
            }
        };
        'guides: loop {
            let walk = cpu::vectorised(
                #[inline(always)]
                || guide.exact_solution(&homes, blank),
            );
            if let Some(moves) = walk {
                *bound = moves.len() as u32;
                return if within_depth(*bound) { Ok(moves) } else { Err(Limit::Depth) };
            }
            let root = cpu::vectorised(
                #[inline(always)]
                || guide.root(&homes, blank),
            );
            *bound = root.estimate().max(*bound);
            if *bound == 0 {
                return Ok(Vec::new());
            }
            let (mut kernel, mut last_round) = (Kernel::new(guide), u64::MAX);
            while within_depth(*bound) {
                let before = counts.expanded;
                // A batch must sink to the goal's depth before it sees it, so a small round wastes less with a narrow one.
                let reach = Reach::new(*bound, (before as usize / 128).clamp(32, MAX_WIDTH));
                let found = Round::new(guide, &store.threads, watch, reach, before).search(
                    &mut kernel,
                    Frontier::new(&root),
                    counts,
                );
                ladder.spend(counts.expanded - before);
                if let Some(moves) = found? {
                    return Ok(moves);
                }
                // Each move turns the colour of the blank's cell, so all solutions have the same parity.
                *bound += 2;
                let nodes = counts.expanded - before;
                let growth = (nodes / std::mem::replace(&mut last_round, nodes).max(1)).clamp(GROWTH[0], GROWTH[1]);
                let next = ladder.guide(growth * nodes, waiting, store, watch)?;
                if !std::ptr::eq(guide, next) {
                    guide = next;
                    continue 'guides;
                }
            }
            return Err(Limit::Depth);
        }
    }
}
