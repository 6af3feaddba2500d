//! Shortens a finished solution by solving stretches of it anew.
//!
//! A stretch is a puzzle of its own, on the few cells that the blank visits. So it is short and small, whatever the
//! size of the board, and a search of it sees an end that the search of the whole did not aim for.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    beam,
    budget::Budget,
    grid::{Grid, Rect, Spot},
};
use crate::puzzle::{Move, reversed};

/// A pass takes about one stretch for so many moves. A stretch has 32 to 252, and short ones are likelier.
const MOVES_PER_STRETCH: usize = 50;
/// The fewest nodes for a stretch. Where that is too dear for one pass, the end of the solution gains most.
const MIN_EFFORT: u64 = 20_000;

/// Works from the end of `moves`, a solution of `grid`, to its start, over and over until the budget is spent.
pub(super) fn shorten(grid: &Grid, moves: &mut Vec<Move>, budget: &mut Budget, random: &mut ChaCha8Rng) {
    let effort = (budget.left() / (moves.len() / MOVES_PER_STRETCH + 1) as u64).max(MIN_EFFORT);
    let (mut done, mut blank) = (Vec::new(), grid.blank_home());
    while budget.left() > 0 && !budget.is_stopped() {
        let start = moves.len().saturating_sub(random.random_range(32..64) << random.random_range(0..3));
        let stretch = &moves[start..];
        budget.spent += stretch.len() as u64;
        if let Some(shorter) = budget.lend(effort, |budget| shortcut(grid.area, stretch, blank, budget, random)) {
            moves.splice(start.., shorter);
        }
        // The next stretch overlaps this one by half.
        for way in moves.drain(start.midpoint(moves.len())..).rev() {
            blank = blank - way.into();
            done.push(way);
        }
        if start == 0 {
            moves.extend(done.drain(..).rev());
            blank = grid.blank_home();
        }
    }
    moves.extend(done.into_iter().rev());
}

/// Fewer moves with the same effect as `stretch`, which leaves the blank at `end`.
fn shortcut(
    bounds: Rect,
    stretch: &[Move],
    end: Spot,
    budget: &mut Budget,
    random: &mut ChaCha8Rng,
) -> Option<Vec<Move>> {
    let undoing = reversed(stretch);
    let visited = undoing.iter().scan(end, |blank, &way| {
        *blank = *blank + way.into();
        Some(*blank)
    });
    let mut grid = Grid::solved(Rect::around(end, visited).widened(bounds), end);
    grid.play(&undoing);
    let longest = stretch.len().checked_sub(2).filter(|&longest| longest >= grid.distance())?;
    let backward = random.random();
    let mut grid = if backward { grid.inverse() } else { grid };
    let moves = beam::search(&grid, longest, random.random(), budget);
    grid.play(&moves);
    (grid.distance() == 0).then(|| if backward { reversed(&moves) } else { moves })
}
