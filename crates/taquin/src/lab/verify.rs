use std::fmt;

use crate::notation::counted;
use crate::{
    Error, Options, Solver,
    heuristics::{Estimator, LinearConflict},
    notation::{MoveStyle, WrittenMoves},
    optimal,
    platform::Limits,
    puzzle::{Board, Move, Puzzle},
};

/// The mark for somebody's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// What is wrong, or `None` if the moves reach the goal.
    pub fault: Option<Fault>,
    /// The moves in the answer, a tile each.
    pub length: usize,
    /// Its length if sliding several tiles along a line counts as one move. Only legal moves are counted.
    pub multi_tile_length: usize,
    /// The reading of the letters under which a wrong answer would be right, if there is one.
    pub other_reading: Option<MoveStyle>,
    /// Whether any answer is right.
    pub solvable: bool,
    /// The length of a shortest solution, where that is proven.
    pub shortest: Option<usize>,
    /// No solution is shorter.
    pub lower_bound: usize,
}

/// Why an answer is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A move cannot be made.
    Illegal {
        /// Which one, from 1.
        number: usize,
        /// The move and what forbids it, in words.
        cause: String,
        /// The board before it.
        board: Board,
    },
    /// All moves are legal, but they end on this board.
    WrongEnd(Board),
}

impl Verdict {
    /// How many moves a right answer has beyond the shortest, or beyond the lower bound where that is not known.
    pub fn gap(&self) -> Option<usize> {
        self.fault.is_none().then(|| self.length - self.lower_bound)
    }
}

impl Fault {
    /// The last board that the answer reaches.
    pub fn board(&self) -> &Board {
        let (Self::Illegal { board, .. } | Self::WrongEnd(board)) = self;
        board
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal { number, cause, .. } => write!(f, "move {number} is illegal: {cause}"),
            Self::WrongEnd(_) => write!(f, "the moves are legal, but do not end on the goal"),
        }
    }
}

impl Solver {
    /// Checks `answer`, whose directions are the tiles' if `style` says so and otherwise the blank's. Up to 16 cells it
    /// searches for the shortest length, within `limits`.
    pub fn verify(
        &self,
        puzzle: &Puzzle,
        answer: &WrittenMoves,
        style: MoveStyle,
        limits: Limits,
    ) -> Result<Verdict, Error> {
        let (made, fault) = replay(puzzle, answer, style);
        let other = if style == MoveStyle::Tile { MoveStyle::Blank } else { MoveStyle::Tile };
        let solvable = puzzle.is_solvable();
        let (lower_bound, is_reached) = if puzzle.size().cells() <= optimal::MAX_CELLS {
            let report = self.solve(puzzle, &Options { limits, ..Options::default() })?;
            (report.lower_bound as usize, report.is_optimal())
        } else {
            (LinearConflict::new(puzzle.goal()).estimate(puzzle.start().tiles()) as usize, false)
        };
        Ok(Verdict {
            length: match answer {
                WrittenMoves::Ways(ways) => ways.len(),
                WrittenMoves::Tiles(tiles) => tiles.len(),
            },
            multi_tile_length: made.chunk_by(|a, b| a == b).count(),
            other_reading: (fault.is_some() && replay(puzzle, answer, other).1.is_none()).then_some(other),
            shortest: (is_reached || fault.is_none() && made.len() == lower_bound).then_some(lower_bound),
            fault,
            solvable,
            lower_bound,
        })
    }
}

/// The legal moves at the start of `answer`, and its fault.
fn replay(puzzle: &Puzzle, answer: &WrittenMoves, style: MoveStyle) -> (Vec<Move>, Option<Fault>) {
    let (mut board, size) = (puzzle.start().clone(), puzzle.size());
    let (made, cause) = match answer {
        WrittenMoves::Ways(written) => {
            let by_tile = style == MoveStyle::Tile;
            let mut ways: Vec<_> = written.iter().map(|&way| if by_tile { way.opposite() } else { way }).collect();
            let legal = board.play(&ways);
            let edge = |way: Move| ["top", "bottom", "left", "right"][way as usize];
            let cause = ways
                .get(legal)
                .map(|&way| format!("{} with the blank on the {} edge", written[legal].letter(), edge(way)));
            ways.truncate(legal);
            (ways, cause)
        }
        WrittenMoves::Tiles(tiles) => {
            let slide = |&tile: &u32| {
                let (way, _) =
                    size.neighbours(board.blank()).find(|&(_, cell)| u32::from(board.tiles()[cell]) == tile)?;
                board.slide(way).map(|_| way)
            };
            let ways: Vec<_> = tiles.iter().map_while(slide).collect();
            let cause = tiles.get(ways.len()).map(|&tile| match (1..size.cells() as u32).contains(&tile) {
                true => format!("tile {tile} is not next to the blank"),
                false => format!("there is no tile {tile} among the {}", counted(size.cells() - 1, "tile")),
            });
            (ways, cause)
        }
    };
    let fault = match cause {
        Some(cause) => Some(Fault::Illegal { number: made.len() + 1, cause, board }),
        None => (board != *puzzle.goal()).then_some(Fault::WrongEnd(board)),
    };
    (made, fault)
}
