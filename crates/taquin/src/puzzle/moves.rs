/// One move, named by the way the **blank** goes. The tile goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Move {
    /// The blank goes up.
    Up,
    /// The blank goes down.
    Down,
    /// The blank goes left.
    Left,
    /// The blank goes right.
    Right,
}

impl Move {
    /// The four moves, in the order `UDLR` of their numbers.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move whose number is in the two low bits of `bits`.
    #[inline]
    pub(crate) fn from_bits(bits: usize) -> Self {
        match bits & 3 {
            0 => Self::Up,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Right,
        }
    }

    /// The move that undoes this one.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::from_bits(self as usize ^ 1)
    }

    /// `U`, `D`, `L` or `R`.
    #[inline]
    pub fn letter(self) -> char {
        b"UDLR"[self as usize].into()
    }

    /// The change of row and of column.
    #[inline]
    pub(crate) fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }
}

/// The moves that undo `moves`.
pub(crate) fn reversed(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|way| way.opposite()).collect()
}
