use smallvec::{SmallVec, smallvec};

use super::{Estimator, Term};
use crate::puzzle::{BLANK, Board, PerCell, Tile};

/// The fewest moves if any tile could jump into the blank (Gaschnig, 1979).
///
/// Misplaced tiles form cycles, each tile on the next one's home. The blank's cycle takes a jump for each of its
/// tiles. Any other takes one more, to bring the blank into it.
pub(super) struct Gaschnig {
    homes: PerCell,
}

impl Gaschnig {
    pub fn new(goal: &Board) -> Self {
        Self { homes: goal.cells_by_tile() }
    }

    /// Hands each cycle to `visit`, with the jumps that it takes.
    fn cycles(&self, tiles: &[Tile], mut visit: impl FnMut(&[Tile], u32)) {
        let (mut visited, mut cycle): (SmallVec<[bool; 32]>, _) = (smallvec![false; tiles.len()], PerCell::new());
        for mut cell in 0..tiles.len() {
            cycle.clear();
            while !std::mem::replace(&mut visited[cell], true) {
                cycle.push(tiles[cell]);
                cell = self.homes[usize::from(tiles[cell])].into();
            }
            if cycle.len() > 1 {
                visit(&cycle, if cycle.contains(&BLANK) { cycle.len() - 1 } else { cycle.len() + 1 } as u32);
            }
        }
    }
}

impl Estimator for Gaschnig {
    fn estimate(&self, tiles: &[Tile]) -> u32 {
        let mut sum = 0;
        self.cycles(tiles, |_, jumps| sum += jumps);
        sum
    }

    fn working(&self, tiles: &[Tile]) -> Vec<Term> {
        let mut terms = Vec::new();
        self.cycles(tiles, |cycle, value| {
            let reason = match cycle.contains(&BLANK) {
                true => "a cycle with the blank: one jump a tile",
                false => "a cycle without the blank: one jump a tile, and one to start",
            };
            terms.push(Term { tiles: cycle.to_vec(), reason: reason.into(), value });
        });
        terms
    }
}
