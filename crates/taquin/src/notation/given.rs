use super::{cells::Rows, read_board, read_goal};
use crate::{
    Error,
    puzzle::{Board, Goal, Puzzle, Size},
};

/// What the user has said of all boards in a document. A document that says otherwise is in error.
#[derive(Clone, Debug, Default)]
pub struct Given {
    pub(super) size: Option<Size>,
    pub(super) goal: Option<String>,
    /// The goal for the latest board, which most likely suits the next.
    latest: Option<Goal>,
}

impl Given {
    /// Takes a size, and a goal's name or board. A goal that is a flat list gets its shape from each board; any other
    /// fault in it is reported here.
    pub fn new(size: Option<Size>, goal: Option<&str>) -> Result<Self, Error> {
        let is_flat_list = |text| Rows::read(text).is_ok_and(|rows| rows.lengths.len() == 1 && rows.cells.len() > 4);
        if let Some(text) = goal.filter(|&text| size.is_some() || !is_flat_list(text)) {
            read_goal(text, size)?;
        }
        Ok(Self { size, goal: goal.map(Into::into), latest: None })
    }

    /// Reads one board in any form, and pairs it with the goal.
    pub fn read(&mut self, text: &str) -> Result<Puzzle, Error> {
        self.puzzle(read_board(text, self.size)?)
    }

    /// Pairs `start` with the goal.
    pub fn puzzle(&mut self, start: Board) -> Result<Puzzle, Error> {
        let size = start.size();
        let goal = match &mut self.latest {
            Some(goal) if matches!(&*goal, Goal::Board(board) if board.size() == size) => goal,
            latest => {
                let goal = self.goal.as_deref().map_or(Ok(Goal::default()), |text| read_goal(text, Some(size)))?;
                latest.insert(goal.board(size)?.into())
            }
        };
        Puzzle::new(start, goal)
    }
}
