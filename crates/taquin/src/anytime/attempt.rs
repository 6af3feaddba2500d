//! One try at a board, with each method where it is best: sweeps, then beam search, and lines wherever that is stuck.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    beam,
    blocks::{approach, blocks, window},
    budget::Budget,
    grid::Grid,
    lines::Builder,
    sweep::sweep,
};
use crate::puzzle::{Move, reversed};

/// Beam search needs no sweeps on a board with no side longer than this.
const UNSWEPT_SIDE: usize = 16;
/// The mean distances of the tiles at which sweeps hand over to lines, to blocks, and at most to one beam search.
/// What sweeps leave is hard for its distance, so they go no further than the next method needs.
const BEFORE_LINES: f32 = 0.5;
const BEFORE_BLOCKS: f32 = 3.0;
const BEFORE_BEAM: f32 = 8.0;
/// The side of a block, whose window must fit a beam search.
const BLOCK_SIDE: usize = 15;
/// The fewest nodes for each cell with which blocks beat lines.
const BLOCK_EFFORT: u64 = 200;

/// Solves `grid` from its start or from its goal. It fails if that takes more than `longest` moves, or on a stop.
pub(super) fn attempt(
    grid: &Grid,
    backward: bool,
    longest: usize,
    budget: &mut Budget,
    random: &mut ChaCha8Rng,
) -> Option<Vec<Move>> {
    if backward {
        return attempt(&grid.inverse(), false, longest, budget, random).map(|moves| reversed(&moves));
    }
    let (mut grid, mut moves) = (grid.trimmed(), Vec::new());
    let (width, height) = (grid.area.width(), grid.area.height());
    let in_one = beam::is_affordable(grid.area, budget);
    let in_blocks = !in_one && budget.left() > BLOCK_EFFORT * grid.area.cells().max(beam::MAX_CELLS) as u64;
    if width.max(height) > UNSWEPT_SIDE {
        let enough = match (in_one, in_blocks) {
            (true, _) => (width.min(height) as f32 / 2.0).clamp(BEFORE_BLOCKS, BEFORE_BEAM),
            (_, true) => BEFORE_BLOCKS,
            _ => BEFORE_LINES,
        };
        sweep(&mut grid, &mut moves, enough, budget, random);
    }
    if in_blocks {
        moves.extend(finish_blocks(&mut grid, budget, random)?);
    }
    moves.extend(finish(grid, longest.checked_sub(moves.len())?, budget, random)?);
    Some(moves)
}

/// Finishes all blocks but the last, each on an equal share of the budget.
fn finish_blocks(grid: &mut Grid, budget: &mut Budget, random: &mut ChaCha8Rng) -> Option<Vec<Move>> {
    let (blocks, mut moves) = (blocks(grid, BLOCK_SIDE), Vec::new());
    for (done, (&block, &next)) in blocks.iter().zip(&blocks[1..]).enumerate() {
        let walk = approach(grid.blank, block);
        grid.play(&walk);
        let share = budget.nominal() / (blocks.len() - done) as u64;
        let path = budget.lend(share, |budget| finish(window(grid, block, next), usize::MAX, budget, random))?;
        grid.play(&path);
        moves.extend(walk.into_iter().chain(path));
    }
    Some(moves)
}

/// Solves `grid` by beam search. Each time that falls short, a line is built and the search goes on with the rest.
fn finish(mut grid: Grid, longest: usize, budget: &mut Budget, random: &mut ChaCha8Rng) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    while moves.len() + grid.distance() <= longest {
        if grid.distance() == 0 {
            return Some(moves);
        } else if budget.is_stopped() {
            break;
        }
        grid = grid.trimmed();
        // A little is kept back, in case the search gets stuck.
        let (share, longest) = (budget.nominal() / 16 * 15, longest - moves.len());
        let path = budget.lend(share, |budget| beam::search(&grid, longest, random.random(), budget));
        grid.play(&path);
        moves.extend(path);
        if grid.distance() > 0 {
            let mut builder = Builder::new(grid.trimmed(), &mut moves);
            while builder.advance() && !beam::is_affordable(builder.open, budget) && !budget.is_stopped() {}
            grid = builder.rest();
        }
    }
    None
}
