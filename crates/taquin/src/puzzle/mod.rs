//! Boards, moves and goals. Input is validated once, into these types, and trusted from then on.

mod board;
mod goal;
mod moves;
mod size;
mod symmetry;

pub use board::{BLANK, Board, Tile, TileFaults};
pub use goal::{Goal, NamedGoal};
pub use moves::Move;
pub(crate) use moves::reversed;
pub use size::Size;
pub(crate) use symmetry::Symmetry;

use smallvec::{SmallVec, smallvec};

use crate::Error;

/// One number a cell, held inline up to 5x5 so that batches of small boards do not allocate.
pub(crate) type PerCell = SmallVec<[u16; 28]>;

/// A start and a goal of the same size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Board,
}

impl Puzzle {
    /// Pairs `start` with `goal`, which must have its size if it is a board.
    pub fn new(start: Board, goal: &Goal) -> Result<Self, Error> {
        Ok(Self { goal: goal.board(start.size())?, start })
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The size of both boards.
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// The way from the goal back to the start.
    pub(crate) fn reversed(&self) -> Self {
        Self { start: self.goal.clone(), goal: self.start.clone() }
    }

    /// For each cell of the start, the cell where its tile, or the blank, belongs.
    pub(crate) fn homes(&self) -> PerCell {
        let home_of_tile = self.goal.cells_by_tile();
        self.start.tiles().iter().map(|&tile| home_of_tile[usize::from(tile)]).collect()
    }

    /// The fewest swaps of any two cells, the blank's included, that turn the start into the goal.
    pub fn swaps(&self) -> usize {
        let homes = self.homes();
        let mut visited: SmallVec<[bool; 32]> = smallvec![false; homes.len()];
        let mut cycles = 0;
        for mut cell in 0..homes.len() {
            cycles += usize::from(!visited[cell]);
            while !std::mem::replace(&mut visited[cell], true) {
                cell = usize::from(homes[cell]);
            }
        }
        homes.len() - cycles
    }

    /// Whether moves can turn the start into the goal.
    ///
    /// A move is one swap and one step of the blank, so the swaps needed and the blank's distance from home are both
    /// even or both odd. On a rectangle that is also enough (Johnson and Story, 1879).
    pub fn is_solvable(&self) -> bool {
        self.swaps() % 2 == self.size().distance(self.start.blank(), self.goal.blank()) % 2
    }

    /// For an unsolvable puzzle, two cells of the start whose tiles, once swapped, make it solvable.
    ///
    /// Any two tiles would do. These send one home where that can be done, as with 14 and 15 in Loyd's puzzle.
    pub fn mend(&self) -> Option<[usize; 2]> {
        let (homes, blank) = (self.homes(), self.start.blank());
        let cells = || (0..homes.len()).rev().filter(|&cell| cell != blank);
        let homeward =
            cells().map(|cell| [homes[cell].into(), cell]).find(|&[home, cell]| home != cell && home != blank);
        homeward.or_else(|| Some([cells().nth(1)?, cells().next()?])).filter(|_| !self.is_solvable())
    }

    /// Whether `moves` are all legal and end on the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut board = self.start.clone();
        board.play(moves) == moves.len() && board == self.goal
    }
}
