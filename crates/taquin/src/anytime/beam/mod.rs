//! Beam search under a learned evaluation, as wide as the budget allows.

mod evaluation;
mod features;
mod search;
#[cfg(test)]
mod training;
mod weights;

pub(super) use self::evaluation::MAX_CELLS;
use self::{search::Beam, weights::Shape};
use super::{
    budget::Budget,
    grid::{Grid, Rect},
};
use crate::{counts::Counts, puzzle::Move};

/// A narrower beam gains nothing on the construction.
const MIN_WIDTH: u64 = 8;

/// The nodes that take as long as laying out one evaluation.
fn setup_cost(area: Rect) -> u64 {
    area.cells().pow(2) as u64 / 16 + 1000
}

/// About how many moves a board with this Manhattan distance needs.
fn moves_needed(distance: usize, area: Rect) -> usize {
    distance + (3 * distance * area.cells() / 2).isqrt() + 10
}

/// Whether the budget pays for a search of `area` that is worth its while.
pub(super) fn is_affordable(area: Rect, budget: &Budget) -> bool {
    let has_room = budget.memory >= Beam::fixed_bytes(area) + MIN_WIDTH as usize * Beam::bytes_per_board(area, 0);
    area.cells() <= MAX_CELLS && has_room && budget.left() >= 3 * setup_cost(area) + 2 * MIN_WIDTH * area.cells() as u64
}

/// Searches for a solution of at most `longest` moves. Where it finds none, it returns the way to its best board.
pub(super) fn search(grid: &Grid, longest: usize, salt: u64, budget: &mut Budget) -> Vec<Move> {
    let (area, layers) = (grid.area, longest.min(moves_needed(grid.distance(), grid.area)));
    let widest = (budget.memory.saturating_sub(Beam::fixed_bytes(area)) / Beam::bytes_per_board(area, layers)) as u64;
    if widest < MIN_WIDTH || !is_affordable(area, budget) {
        return Vec::new();
    }
    let (mut beam, watch) = (Beam::new(grid, Shape::of(area).weights(), longest, salt), budget.watch);
    budget.spent += setup_cost(area);
    while !beam.is_over() && !budget.is_stopped() {
        let layers = moves_needed(beam.leader.distance, area).min(longest - beam.leader.depth).max(2) as u64;
        let left = budget.left().saturating_sub(beam.stage as u64 * setup_cost(area));
        let (width, stage) = ((left / layers).clamp(MIN_WIDTH, widest), beam.stage);
        if budget.left() < 2 * width {
            break;
        }
        beam.advance(width as usize, || watch.check().is_ok());
        budget.spent += beam.len() as u64 + u64::from(beam.stage != stage) * setup_cost(area);
        let (expanded, generated) = (beam.len() as u64, beam.children() as u64);
        budget.counts.absorb(Counts { expanded, generated, max_frontier: expanded, ..Counts::default() });
    }
    beam.path(beam.record)
}
