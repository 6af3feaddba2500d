use super::{Estimator, Slide, Term, placed};
use crate::puzzle::{Board, Tile};

/// The tiles out of place. A move brings at most one home.
pub(super) struct Misplaced(Board);

impl Misplaced {
    pub fn new(goal: &Board) -> Self {
        Self(goal.clone())
    }

    fn is_misplaced(&self, tile: Tile, cell: usize) -> bool {
        self.0.tiles()[cell] != tile
    }
}

impl Estimator for Misplaced {
    fn estimate(&self, tiles: &[Tile]) -> u32 {
        placed(tiles).filter(|&(cell, tile)| self.is_misplaced(tile, cell)).count() as u32
    }

    fn working(&self, tiles: &[Tile]) -> Vec<Term> {
        let mut misplaced: Vec<_> =
            placed(tiles).filter(|&(cell, tile)| self.is_misplaced(tile, cell)).map(|(_, tile)| tile).collect();
        misplaced.sort_unstable();
        let term = Term { value: misplaced.len() as u32, tiles: misplaced, reason: "out of place".into() };
        Vec::from_iter((term.value > 0).then_some(term))
    }

    fn local_change(&self, Slide { tile, from, to }: Slide) -> Option<i32> {
        Some(i32::from(self.is_misplaced(tile, to)) - i32::from(self.is_misplaced(tile, from)))
    }
}
