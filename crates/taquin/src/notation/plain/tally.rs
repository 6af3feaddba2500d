//! Checks the boards of a file against the size or the count that it declares.

use std::collections::VecDeque;

use super::list::Entry;
use crate::{
    Error,
    notation::{Given, Record, board::contradiction},
    puzzle::{Board, Size},
};

/// How many cells of boards are held back to check a declared count before any is handed on.
const MOST_HELD_CELLS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Tally {
    /// The line and value of a lone number, which the next board shows to be its side or the number of boards.
    pub heading: Option<(u64, usize)>,
    /// The size that the file has declared.
    pub size: Option<Size>,
    /// The size of the latest board.
    pub latest: Option<Size>,
    /// The line and value of a declared count.
    count: Option<(u64, usize)>,
    pub found: usize,
    held_cells: usize,
    ready: VecDeque<Record>,
}

impl Tally {
    pub fn push(&mut self, line: u64, entry: Entry, given: &mut Given) {
        let record = self.check(line, entry, given);
        self.ready.push_back(record);
    }

    /// The next record that is not held back.
    pub fn pop(&mut self) -> Option<Record> {
        if self.is_holding() { None } else { self.ready.pop_front() }
    }

    pub fn is_holding(&self) -> bool {
        self.count.is_some() && self.held_cells < MOST_HELD_CELLS
    }

    /// Counts a board, and makes its record.
    #[inline]
    pub fn check(&mut self, line: u64, (id, mut board): Entry, given: &mut Given) -> Record {
        self.latest = board.as_ref().ok().map(Board::size);
        match (self.heading.take(), self.latest, self.size) {
            (Some((_, side)), Some(size), _) if (size.width(), size.height()) == (side, side) => self.size = Some(size),
            (Some(heading), Some(_), _) if self.found == 0 => self.count = Some(heading),
            (Some((line, side)), Some(size), _) => {
                board = Err(Error::notation(format!("the board is {size}, but line {line} gives its side as {side}")));
            }
            (None, Some(size), Some(declared)) if size != declared => board = Err(contradiction(size, declared)),
            _ => {}
        }
        self.found += 1;
        self.held_cells += self.latest.map_or(64, Size::cells);
        Record { line, id: id.map(Into::into), puzzle: board.and_then(|board| given.puzzle(board)) }
    }

    /// Reports what the end of the file leaves unmet, and holds nothing back from then on.
    pub fn finish(&mut self) {
        if let Some((line, number)) = self.heading.take() {
            let error = Error::notation(format!("no board follows the number {number}"));
            self.ready.push_back(Record::fault(line, error));
        }
        let (was_holding, found) = (self.is_holding(), self.found);
        if let Some((line, count)) = self.count.take().filter(|&(_, count)| count != found) {
            if was_holding {
                self.ready.clear();
            }
            let message =
                format!("{count} is neither the side of the first board nor the number of boards, which is {found}");
            self.ready.push_back(Record::fault(line, Error::notation(message)));
        }
    }
}
