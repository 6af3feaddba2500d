use smallvec::smallvec;
use strum::{Display, EnumString, VariantArray};

use super::{BLANK, Board, Move, PerCell, Puzzle, Size, Tile};
use crate::Error;

/// A goal that exists for every size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum NamedGoal {
    /// `1 2 3/4 5 6/7 8 _`
    BlankLast,
    /// `_ 1 2/3 4 5/6 7 8`
    BlankFirst,
    /// `1 2 3/8 _ 4/7 6 5`: clockwise from the top left corner, with the blank where the spiral ends.
    Snail,
}

impl NamedGoal {
    /// This goal on a board of `size`.
    pub fn board(self, size: Size) -> Board {
        let tiles = (1..size.cells()).map(|tile| tile as Tile);
        let tiles = match self {
            Self::BlankLast => tiles.chain([BLANK]).collect(),
            Self::BlankFirst => [BLANK].into_iter().chain(tiles).collect(),
            Self::Snail => spiral(size),
        };
        Board::from_permutation(size, tiles)
    }

    /// The name of `goal`, if it has one.
    pub fn of(goal: &Board) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|named| named.board(goal.size()) == *goal)
    }

    /// The named goals that `start` can reach.
    pub fn reachable_from(start: &Board) -> Vec<Self> {
        let reaches = |named: &Self| Puzzle { start: start.clone(), goal: named.board(start.size()) }.is_solvable();
        Self::VARIANTS.iter().copied().filter(reaches).collect()
    }
}

fn spiral(size: Size) -> PerCell {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles: PerCell = smallvec![BLANK; size.cells()];
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..size.cells() {
        tiles[cell] = tile as Tile;
        cell = loop {
            match size.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if tiles[next] == BLANK => break next,
                _ => turns += 1,
            }
        };
    }
    tiles
}

/// What a board should become.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A goal that takes the size of the start.
    Named(NamedGoal),
    /// This very board.
    Board(Board),
}

impl Goal {
    /// The goal for a start of `size`.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        match self {
            Self::Named(named) => Ok(named.board(size)),
            Self::Board(board) if board.size() == size => Ok(board.clone()),
            Self::Board(board) => Err(Error::GoalSize { board: size, goal: board.size() }),
        }
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self::Named(NamedGoal::BlankLast)
    }
}

impl From<NamedGoal> for Goal {
    fn from(named: NamedGoal) -> Self {
        Self::Named(named)
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}
