//! Sets of cells as bit masks.

use crate::puzzle::Size;

/// Bit `n` stands for cell `n`.
pub(crate) type CellSet = u32;

/// The cells of `set`, in rising order.
#[inline(always)]
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

pub(super) fn collect(cells: impl IntoIterator<Item = usize>) -> CellSet {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// A board's geometry, for moving whole sets of cells at once.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    width: usize,
    pub all: CellSet,
    left_edge: CellSet,
    right_edge: CellSet,
    /// The dark cells of a chessboard.
    pub dark: CellSet,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let column = |column| collect((0..size.cells()).filter(|&cell| size.column(cell) == column));
        Self {
            width: size.width(),
            all: collect(0..size.cells()),
            left_edge: column(0),
            right_edge: column(size.width() - 1),
            dark: collect((0..size.cells()).filter(|&cell| size.distance(0, cell) % 2 == 1)),
        }
    }

    /// The cells next to some cell of `set`.
    #[inline]
    pub fn beside(self, set: CellSet) -> CellSet {
        (set << self.width | set >> self.width | (set & !self.right_edge) << 1 | (set & !self.left_edge) >> 1)
            & self.all
    }

    /// The cells that the blank reaches from `cell` without entering `walls`.
    pub fn region(self, cell: usize, walls: CellSet) -> CellSet {
        let mut region = 1 << cell;
        loop {
            match region | self.beside(region) & !walls {
                grown if grown == region => return region,
                grown => region = grown,
            }
        }
    }
}
