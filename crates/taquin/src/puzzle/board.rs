use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::{Move, PerCell, Size};
use crate::Error;

/// A tile's number.
pub type Tile = u16;

/// The number that stands for the blank.
pub const BLANK: Tile = 0;

/// A rectangle that holds the blank and each tile from 1 up exactly once.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    blank: u16,
    tiles: PerCell,
}

impl Board {
    /// Checks `tiles`, given row by row with 0 for the blank. The error lists every fault.
    pub fn new<T: Copy + Into<u32>>(size: Size, tiles: &[T]) -> Result<Self, Error> {
        if tiles.len() != size.cells() {
            return Err(Error::WrongCount { size, found: tiles.len() });
        }
        let numbers = tiles.iter().map(|&tile| tile.into());
        match TileFaults::find(size, numbers.clone()) {
            Some(faults) => Err(Error::Tiles(Box::new(faults))),
            None => Ok(Self::from_permutation(size, numbers.map(|tile| tile as Tile).collect())),
        }
    }

    /// Wraps tiles that are known to be a permutation.
    pub(crate) fn from_permutation(size: Size, tiles: PerCell) -> Self {
        let blank = tiles.iter().position(|&tile| tile == BLANK).expect("a permutation holds the blank");
        Self { size, blank: blank as u16, tiles }
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.width())
    }

    /// The blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The cell of each tile, indexed by the tile's number.
    pub(crate) fn cells_by_tile(&self) -> PerCell {
        let mut cells: PerCell = smallvec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[usize::from(tile)] = cell as u16;
        }
        cells
    }

    /// Makes one move and returns the tile that slid, or `None` if the blank would leave the board.
    pub fn slide(&mut self, way: Move) -> Option<Tile> {
        let vacated = self.blank();
        (self.play(&[way]) == 1).then(|| self.tiles[vacated])
    }

    /// Makes `moves` up to the first illegal one, and returns how many were made.
    pub fn play(&mut self, moves: &[Move]) -> usize {
        let (size, mut blank, tiles) = (self.size, usize::from(self.blank), self.tiles.as_mut_slice());
        let (mut row, mut column) = (size.row(blank), size.column(blank));
        let mut made = 0;
        for way in moves {
            let (down, right) = way.offset();
            (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if row >= size.height() || column >= size.width() {
                break;
            }
            let next = row * size.width() + column;
            tiles[blank] = tiles[next];
            (blank, made) = (next, made + 1);
        }
        tiles[blank] = BLANK;
        self.blank = blank as u16;
        made
    }
}

impl Clone for Board {
    /// One block copy, where the derived clone would go tile by tile.
    #[inline]
    fn clone(&self) -> Self {
        Self { tiles: PerCell::from_slice(&self.tiles), ..*self }
    }
}

/// All that keeps a list of numbers from being a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileFaults {
    /// The size that the numbers should fill.
    pub size: Size,
    /// Numbers that stand more than once.
    pub repeated: Vec<u32>,
    /// Numbers that should be there and are not.
    pub missing: Vec<u32>,
    /// Numbers beyond the highest tile.
    pub too_high: Vec<u32>,
}

impl TileFaults {
    fn find(size: Size, numbers: impl Iterator<Item = u32>) -> Option<Self> {
        let mut counts: SmallVec<[u32; 32]> = smallvec![0; size.cells()];
        let mut too_high = Vec::new();
        for number in numbers {
            match counts.get_mut(number as usize) {
                Some(count) => *count += 1,
                None => too_high.push(number),
            }
        }
        let counted = |keep: fn(u32) -> bool| (0..).zip(&counts).filter(|(_, n)| keep(**n)).map(|(t, _)| t).collect();
        counts.contains(&0).then(|| Self { size, repeated: counted(|n| n > 1), missing: counted(|n| n == 0), too_high })
    }
}

impl fmt::Display for TileFaults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMED: usize = 8;
        write!(f, "a {} board holds the tiles 1 to {} and one blank, but", self.size, self.size.cells() - 1)?;
        let kinds = [(&self.repeated, "repeated"), (&self.too_high, "too high"), (&self.missing, "missing")];
        for (index, (numbers, fault)) in kinds.iter().filter(|(numbers, _)| !numbers.is_empty()).enumerate() {
            let name = |&number: &u32| if number == 0 { "the blank".to_owned() } else { number.to_string() };
            let mut names = numbers.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
            if numbers.len() > MOST_NAMED {
                names += &format!(" and {} more", numbers.len() - MOST_NAMED);
            }
            let verb = if numbers.len() == 1 { "is" } else { "are" };
            write!(f, "{} {names} {verb} {fault}", if index == 0 { "" } else { " and" })?;
        }
        Ok(())
    }
}
