//! Plain text: grids, or one board a line, perhaps under a title, a size or a count.
//!
//! No tile stands twice on a board, so a line that mostly repeats the numbers before it starts a new board, and one
//! that does not is the next row of a grid. That settles the layout even where a board has a fault.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{
    Given, Record,
    board::contradiction,
    cells::{Cell, Rows, is_size, number},
    document::Format,
    fields::board_in_cell,
    kinds::{self, Kind, Line},
    lines::Lines,
};
use crate::{
    Error,
    puzzle::{Board, Size},
};

/// How many cells of boards are held back to check a declared count before any is handed on.
const MOST_HELD_CELLS: usize = 1 << 20;

pub(super) enum Step {
    Record(Record),
    Switch(Format),
    End,
}

pub(super) struct Plain {
    lines: Lines,
    peeked: Option<Line>,
    ready: VecDeque<Record>,
    in_cells: bool,
    /// Whether a line of cells has come yet.
    begun: bool,
    /// Whether the lines since the latest gap have been whole boards.
    in_list: bool,
    /// Whether whole boards have a serial number in front, once one has shown it.
    numbered: Option<bool>,
    /// A line of a lone number, which is the side of the next board or the number of boards.
    heading: Option<(u64, usize)>,
    /// The size that the latest heading gave.
    declared_size: Option<Size>,
    /// The line and number of a declared count, and the boards found so far.
    declared_count: Option<(u64, usize)>,
    found: usize,
    held_cells: usize,
}

impl Plain {
    pub fn new(lines: Lines, in_cells: bool) -> Self {
        Self {
            lines,
            peeked: None,
            ready: VecDeque::new(),
            in_cells,
            begun: false,
            in_list: false,
            numbered: None,
            heading: None,
            declared_size: None,
            declared_count: None,
            found: 0,
            held_cells: 0,
        }
    }

    pub fn line(&self) -> u64 {
        self.lines.number
    }

    pub fn into_lines(self) -> Lines {
        self.lines
    }

    fn peek(&mut self) -> Result<&Kind, Error> {
        let line = self.take()?;
        Ok(&self.peeked.insert(line).kind)
    }

    fn take(&mut self) -> Result<Line, Error> {
        self.peeked.take().map_or_else(|| kinds::next(&mut self.lines, !self.begun), Ok)
    }

    pub fn next(&mut self, given: &mut Given) -> Result<Step, Error> {
        loop {
            let is_held = self.declared_count.is_some() && self.held_cells < MOST_HELD_CELLS;
            if !is_held && let Some(record) = self.ready.pop_front() {
                return Ok(Step::Record(record));
            }
            let Line { number: line, kind } = self.take()?;
            match kind {
                Kind::Switch(format) => return Ok(Step::Switch(format)),
                Kind::Gap => self.in_list = false,
                Kind::Words(error) => self.words(line, error, given)?,
                Kind::Faulty(error) => self.faulty(line, error, given)?,
                Kind::Word(word) => self.word(line, &word, given)?,
                Kind::Cells(rows) => self.cells(line, rows, given)?,
                Kind::End if self.finish() => return Ok(Step::End),
                Kind::End => self.peeked = Some(Line { number: line, kind: Kind::End }),
            }
        }
    }

    /// Reports what the end of the file leaves unmet, and returns whether all is handed on.
    fn finish(&mut self) -> bool {
        let mut fail = |line, message: String| {
            self.ready.push_back(Record { line, id: None, puzzle: Err(Error::notation(message)) })
        };
        if let Some((line, number)) = self.heading.take() {
            fail(line, format!("no board follows the number {number}"));
        }
        if let Some((line, count)) = self.declared_count.take().filter(|&(_, count)| count != self.found) {
            fail(
                line,
                format!(
                    "{count} is neither the side of the first board nor the number of boards, which is {}",
                    self.found
                ),
            );
            if self.held_cells < MOST_HELD_CELLS {
                self.ready.drain(..self.ready.len() - 1);
            }
        }
        self.ready.is_empty()
    }

    /// Words are a title at the top of the file or above a grid. Anywhere else they stand where a board should.
    fn words(&mut self, line: u64, error: Error, given: &mut Given) -> Result<(), Error> {
        if !self.begun {
            return Ok(());
        }
        let may_be_title = !self.in_list
            && match self.peek()? {
                Kind::Cells(rows) => {
                    rows.lengths.len() == 1 && rows.board(given.size).is_err() || rows.cells.len() == 4
                }
                Kind::Word(word) => word.len() < 4,
                _ => false,
            };
        if !may_be_title {
            self.emit(line, None, Err(error), given);
        }
        Ok(())
    }

    /// A faulty line spoils itself, or the grid that it starts.
    fn faulty(&mut self, line: u64, error: Error, given: &mut Given) -> Result<(), Error> {
        self.begun = true;
        while !self.in_list && matches!(self.peek()?, Kind::Cells(rows) if whole(rows, given.size).is_none()) {
            self.take()?;
        }
        self.emit(line, None, Err(error), given);
        Ok(())
    }

    fn word(&mut self, line: u64, word: &str, given: &mut Given) -> Result<(), Error> {
        let first = !std::mem::replace(&mut self.begun, true);
        if is_size(word) && Rows::read(word).and_then(|rows| rows.board(None)).is_err() {
            self.declared_size = Some(word.parse()?);
            return Ok(());
        }
        let size = given.size.or(self.declared_size);
        let board =
            if self.in_cells { board_in_cell(word, size) } else { Rows::read(word).and_then(|rows| rows.board(size)) };
        let is_short = word.len() < 4 || word.len() < 9 && word.contains(".0");
        if board.is_ok() || !is_short && (!first || word.len() > 7) {
            self.in_list = true;
            self.emit(line, None, board, given);
            return Ok(());
        }
        // Short words of one length are the rows of a compact grid.
        let mut rows = word.to_owned();
        let height = size.map_or(word.len(), Size::height);
        while rows.split('/').count() < height
            && let Kind::Word(next) = self.peek()?
            && next.len() == word.len()
        {
            rows = format!("{rows}/{next}");
            self.take()?;
        }
        match number(word) {
            Some(number) if rows == word && !self.in_list && self.heading.is_none() => {
                self.heading = Some((line, number as usize))
            }
            _ => self.emit(line, None, Rows::read(&rows).and_then(|rows| rows.board(size)), given),
        }
        Ok(())
    }

    fn cells(&mut self, line: u64, rows: Rows, given: &mut Given) -> Result<(), Error> {
        self.begun = true;
        let size = given.size.or(self.declared_size.filter(|_| self.heading.is_none()));
        if rows.lengths.len() > 1 || rows.size.is_some() {
            self.in_list = true;
            self.nested(line, &rows, size, given);
        } else if self.in_list || !self.starts_grid(&rows, size)? {
            let (id, board) = self.listed(&rows, size);
            self.emit(line, id, board, given);
        } else {
            let board = self.grid(rows, size)?;
            self.emit(line, None, board, given);
        }
        Ok(())
    }

    /// A line with several rows: a board, perhaps after a serial number, or an array of boards.
    fn nested(&mut self, line: u64, rows: &Rows, size: Option<Size>, given: &mut Given) {
        let board = rows.board(size);
        if board.is_err()
            && let Some((id, rest)) = without_serial(rows)
            && let Ok(board) = rest.board(size)
        {
            return self.emit(line, Some(id), Ok(board), given);
        }
        let width = rows.lengths[0];
        let heights = [1, size.map_or(width, Size::height)]
            .into_iter()
            .filter(|&height| board.is_err() && height < rows.lengths.len());
        for height in heights {
            let parts = rows.each_row().collect::<Vec<_>>();
            let part = |part: &[&[Cell]]| {
                let mut rows = Rows::default();
                part.iter().for_each(|row| rows.push_row(row));
                rows.board(size)
            };
            if parts.chunks(height).take(2).all(|rows| part(rows).is_ok()) {
                return parts.chunks(height).for_each(|rows| self.emit(line, None, part(rows), given));
            }
        }
        self.emit(line, None, board, given);
    }

    fn starts_grid(&mut self, row: &Rows, size: Option<Size>) -> Result<bool, Error> {
        if size.is_some_and(|size| row.cells.len() >= size.cells()) && whole(row, size).is_some() {
            self.in_list = true;
            return Ok(false);
        }
        let after_gap = self.skip_gaps()?;
        let starts_grid = match self.peek()? {
            Kind::Cells(next) if after_gap => continues(row, &row.numbers().collect(), next),
            Kind::Cells(next) => {
                let stands_alone =
                    next.lengths.len() > 1 || next.cells.len() != row.cells.len() && whole(next, size).is_some();
                !stands_alone && (row.cells.len() < 4 || !repeats(&row.numbers().collect(), next))
            }
            Kind::Faulty(_) => !after_gap && whole(row, size).is_none() && row.cells.len() < 9,
            _ => false,
        };
        self.in_list = !starts_grid && !after_gap;
        Ok(starts_grid)
    }

    /// Takes the empty lines that come next, and returns whether there were any.
    fn skip_gaps(&mut self) -> Result<bool, Error> {
        let mut found = false;
        while let Kind::Gap = self.peek()? {
            found = self.take().is_ok();
        }
        Ok(found)
    }

    /// Reads the rows after `rows` up to the end of their grid.
    fn grid(&mut self, mut rows: Rows, size: Option<Size>) -> Result<Result<Board, Error>, Error> {
        let mut seen: FxHashSet<u32> = rows.numbers().collect();
        let (mut fault, mut height) = (None, 1);
        loop {
            let width =
                rows.each_row().map(|row| row.iter().filter(|&&cell| cell != Cell::Empty).count()).take(2).max();
            let may_end = Some(height) == size.map(Size::height).or(width);
            // Empty lines may stand inside a grid that is not yet a board.
            let after_gap = matches!(self.peek()?, Kind::Gap) && rows.board(size).is_err() && self.skip_gaps()?;
            match self.peek()? {
                Kind::Cells(next) if after_gap && !continues(&rows, &seen, next) => {
                    return Ok(fault.map_or_else(|| rows.board(size), Err));
                }
                Kind::Cells(next) if next.lengths.len() == 1 && !(may_end && repeats(&seen, next)) => {
                    if height <= Size::MAX_SIDE && rows.cells.len() <= 2 * Size::MAX_SIDE.pow(2) {
                        seen.extend(next.numbers());
                        rows.push_row(&next.cells);
                    }
                }
                Kind::Faulty(error) if !may_end && !after_gap => {
                    fault.get_or_insert(Error::notation(format!("in row {}: {error}", height + 1)));
                }
                _ => return Ok(fault.map_or_else(|| rows.board(size), Err)),
            }
            self.take()?;
            height += 1;
        }
    }

    /// A line that is a whole board, perhaps after a serial number.
    fn listed(&mut self, row: &Rows, size: Option<Size>) -> (Option<u32>, Result<Board, Error>) {
        let plain = row.board(size);
        if plain.is_ok() && self.numbered != Some(true) {
            self.numbered = Some(false);
            return (None, plain);
        }
        let Some((id, rest)) = without_serial(row).filter(|_| self.numbered != Some(false)) else {
            return (None, plain);
        };
        let (count, board) = (row.numbers().count(), rest.board(size));
        if self.numbered.is_none() {
            let Ok(board) = &board else { return (None, plain) };
            let oblong =
                (2..count).find(|&side| count.is_multiple_of(side)).and_then(|side| Size::new(count / side, side).ok());
            if let Some(oblong) = oblong.filter(|&oblong| size.is_none() && row.board(Some(oblong)).is_ok()) {
                let message = format!(
                    "this is a {} board after the serial number {id}, or a board of {count} cells such as {oblong}: choose with --size",
                    board.size()
                );
                return (None, Err(Error::notation(message)));
            }
        }
        self.numbered = Some(true);
        (Some(id), board)
    }

    fn emit(&mut self, line: u64, id: Option<u32>, mut board: Result<Board, Error>, given: &mut Given) {
        if let Some((heading_line, number)) = self.heading.take()
            && let Ok(size) = board.as_ref().map(Board::size)
        {
            if (size.width(), size.height()) == (number, number) {
                self.declared_size = Some(size);
            } else if self.found == 0 {
                self.declared_count = Some((heading_line, number));
            } else {
                board = Err(Error::notation(format!(
                    "the board is {size}, but line {heading_line} gives its side as {number}"
                )));
            }
        } else if let (Ok(found), Some(declared)) = (&board, self.declared_size)
            && found.size() != declared
        {
            board = Err(contradiction(found.size(), declared));
        }
        self.found += 1;
        self.held_cells += board.as_ref().map_or(64, |board| board.size().cells());
        self.ready.push_back(Record {
            line,
            id: id.map(Into::into),
            puzzle: board.and_then(|board| given.puzzle(board)),
        });
    }
}

/// The board that one line makes by itself, with or without a serial number.
fn whole(rows: &Rows, size: Option<Size>) -> Option<Board> {
    rows.board(size).ok().or_else(|| without_serial(rows)?.1.board(size).ok())
}

fn without_serial(rows: &Rows) -> Option<(u32, Rows)> {
    let (Cell::Number(serial), true) = (*rows.cells.first()?, !rows.compact) else { return None };
    let mut rest = rows.clone();
    rest.cells.remove(0);
    rest.lengths[0] -= 1;
    rest.lengths.retain(|length| *length > 0);
    Some((serial, rest))
}

/// Whether `next` is beyond doubt another row of the grid `rows`, which holds `seen`.
fn continues(rows: &Rows, seen: &FxHashSet<u32>, next: &Rows) -> bool {
    next.lengths[..] == rows.lengths[..1] && next.numbers().all(|number| !seen.contains(&number))
}

/// Whether most numbers of `next`, or of `seen` if those are fewer, are in both.
fn repeats(seen: &FxHashSet<u32>, next: &Rows) -> bool {
    2 * next.numbers().filter(|number| seen.contains(number)).count() > seen.len().min(next.numbers().count())
}
