use smallvec::SmallVec;

use super::{Estimator, Slide, Term, placed};
use crate::notation::counted;
use crate::puzzle::{Board, PerCell, Size, Tile};

/// The rows and columns between each tile and its goal cell. A move takes one tile one step.
pub(crate) struct Manhattan {
    pub(super) size: Size,
    homes: PerCell,
    /// The row and the column of each cell, which spares a division.
    places: SmallVec<[[u8; 2]; 28]>,
}

impl Manhattan {
    pub fn new(goal: &Board) -> Self {
        let size = goal.size();
        let places = (0..size.cells()).map(|cell| [size.row(cell) as u8, size.column(cell) as u8]).collect();
        Self { size, homes: goal.cells_by_tile(), places }
    }

    /// The row and the column of `cell`.
    pub(super) fn place(&self, cell: usize) -> [usize; 2] {
        self.places[cell].map(usize::from)
    }

    /// The row and the column where `tile` belongs.
    pub(super) fn home(&self, tile: Tile) -> [usize; 2] {
        self.place(self.homes[usize::from(tile)].into())
    }

    fn distance(&self, tile: Tile, cell: usize) -> u32 {
        let (place, home) = (self.place(cell), self.home(tile));
        (place[0].abs_diff(home[0]) + place[1].abs_diff(home[1])) as u32
    }
}

/// How far `cell` is from `home`, in words.
pub(super) fn offset(size: Size, cell: usize, home: usize) -> String {
    let parts =
        [(size.row(cell).abs_diff(size.row(home)), "row"), (size.column(cell).abs_diff(size.column(home)), "column")];
    let parts: Vec<_> =
        parts.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect();
    if parts.is_empty() { "at home".into() } else { format!("{} from home", parts.join(" and ")) }
}

impl Estimator for Manhattan {
    fn estimate(&self, tiles: &[Tile]) -> u32 {
        placed(tiles).map(|(cell, tile)| self.distance(tile, cell)).sum()
    }

    fn working(&self, tiles: &[Tile]) -> Vec<Term> {
        let term = |(cell, tile): (usize, Tile)| {
            let reason = offset(self.size, cell, self.homes[usize::from(tile)].into());
            Term { tiles: vec![tile], reason, value: self.distance(tile, cell) }
        };
        let mut terms: Vec<_> = placed(tiles).map(term).collect();
        terms.sort_by_key(|term| term.tiles[0]);
        terms
    }

    fn local_change(&self, Slide { tile, from, to }: Slide) -> Option<i32> {
        Some(self.distance(tile, to) as i32 - self.distance(tile, from) as i32)
    }
}
