use std::{fmt, str::FromStr};

use super::Move;
use crate::Error;

/// The width and height of a board. Cells are numbered from 0, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    /// The longest side that a board may have.
    pub const MAX_SIDE: usize = 256;

    /// Checks that each side runs from 2 to [`Size::MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        if [width, height].iter().all(|side| (2..=Self::MAX_SIDE).contains(side)) {
            Ok(Self { width: width as u16, height: height as u16 })
        } else {
            Err(Error::SizeOutOfRange { width, height })
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The row of `cell`, from 0.
    #[inline]
    pub fn row(self, cell: usize) -> usize {
        (cell as u32 / u32::from(self.width)) as usize
    }

    /// The column of `cell`, from 0.
    #[inline]
    pub fn column(self, cell: usize) -> usize {
        (cell as u32 % u32::from(self.width)) as usize
    }

    /// The Manhattan distance between two cells.
    #[inline]
    pub fn distance(self, a: usize, b: usize) -> usize {
        self.row(a).abs_diff(self.row(b)) + self.column(a).abs_diff(self.column(b))
    }

    /// The cell one step from `cell`, unless that leaves the board.
    #[inline]
    pub fn neighbour(self, cell: usize, way: Move) -> Option<usize> {
        match way {
            Move::Up => cell.checked_sub(self.width()),
            Move::Down => Some(cell + self.width()).filter(|&below| below < self.cells()),
            Move::Left => (self.column(cell) > 0).then(|| cell - 1),
            Move::Right => (self.column(cell) + 1 < self.width()).then_some(cell + 1),
        }
    }

    /// Each way out of `cell`, with the cell that it leads to.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |way| Some((way, self.neighbour(cell, way)?)))
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

/// Reads `N` or `WIDTHxHEIGHT`.
impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(Error::notation(format!("{} is no size: write N or WIDTHxHEIGHT", crate::error::quote(text)))),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
