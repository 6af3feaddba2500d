//! Plain text: grids, or one board a line, perhaps under a title, a size or a count.
//!
//! [`kinds`] tells what each line is, [`grid`] and [`list`] make boards of the lines, and [`tally`] checks those against
//! the headings. This file chooses among them.

mod grid;
mod kinds;
mod list;
mod tally;

use self::{
    kinds::{Kind, Kinds, Line},
    list::List,
    tally::Tally,
};
use super::{
    Given, Record,
    cells::{Rows, is_size, number},
    document::Format,
    fields::board_in_cell,
    lines::Lines,
    read_board,
};
use crate::{
    Error,
    puzzle::{Board, Size},
};

pub(super) struct Plain {
    kinds: Kinds,
    list: List,
    tally: Tally,
    in_cells: bool,
    /// Whether the header `board` has come, under which no title follows.
    has_header: bool,
    /// Whether the lines since the latest gap have been whole boards.
    in_list: bool,
    /// The latest title, as the fault to report if no board comes.
    title: Option<Record>,
}

impl Plain {
    pub fn new(lines: Lines, in_cells: bool) -> Self {
        let kinds = Kinds { lines, peeked: None, at_start: true };
        Self {
            kinds,
            list: List::default(),
            tally: Tally::default(),
            in_cells,
            has_header: false,
            in_list: false,
            title: None,
        }
    }

    /// The next record, up to the end of the file or the start of another format.
    pub fn next(&mut self, given: &mut Given) -> Option<Record> {
        loop {
            if let Some(record) = self.tally.pop().or_else(|| self.bare_line(given)) {
                return Some(record);
            }
            let Line { number: line, kind } = self.kinds.take();
            match kind {
                Kind::Gap => self.in_list = false,
                Kind::Header => (self.in_cells, self.has_header) = (true, true),
                Kind::Words(error) if self.is_title(given) => {
                    self.title = Some(Record::fault(line, Error::notation(format!("there is no board here: {error}"))));
                }
                Kind::Words(error) | Kind::Refused(error) => self.tally.push(line, (None, Err(error)), given),
                Kind::Faulty(error) => self.faulty(line, error, given),
                Kind::Word(word) => self.word(line, &word, given),
                Kind::Numbered(id, word) => {
                    self.in_list = true;
                    self.tally.push(line, (Some(id), self.compact(&word, given)), given);
                }
                Kind::Cells(rows) => self.cells(line, rows, given),
                Kind::Switch(_) => {
                    self.kinds.peeked = Some(Line { number: line, kind });
                    return None;
                }
                Kind::End => {
                    self.tally.finish();
                    return self.tally.pop().or(self.title.take().filter(|_| self.tally.found == 0));
                }
            }
        }
    }

    /// The format that ended the plain text, if one did, and its lines.
    pub fn into_rest(self) -> Option<(Format, Lines)> {
        let Kind::Switch(format) = self.kinds.peeked?.kind else { return None };
        Some((format, self.kinds.lines))
    }

    /// The size that the next board must have. A heading may be about to change the declared one.
    fn size(&self, given: &Given) -> Option<Size> {
        given.size.or(self.tally.size.filter(|_| self.tally.heading.is_none()))
    }

    /// The next line of a list, if it is as simple as most are.
    fn bare_line(&mut self, given: &mut Given) -> Option<Record> {
        if !self.in_list || self.kinds.peeked.is_some() || self.tally.is_holding() {
            return None;
        }
        let known = self.size(given);
        let (size, lines) = (known.or(self.tally.latest)?, &mut self.kinds.lines);
        let board = match lines.next_bytes().transpose()? {
            Ok(line) => self.list.bare(line, size, known.is_some()).map(Ok),
            Err(error) => Some(Err(error)),
        };
        if board.is_none() {
            lines.unread();
        }
        Some(self.tally.check(lines.number, (None, board?), given))
    }

    /// Words are a title at the top of the file, above a grid, or after a gap in a file that has titles. Anywhere else
    /// they stand where a board should.
    fn is_title(&mut self, given: &Given) -> bool {
        self.kinds.at_start && !self.has_header
            || !self.in_list
                && match self.kinds.peek() {
                    Kind::Cells(_) | Kind::Word(_) if self.title.is_some() && !self.has_header => true,
                    Kind::Cells(rows) => {
                        rows.lengths.len() == 1 && rows.board(given.size).is_err() || rows.cells.len() == 4
                    }
                    Kind::Word(word) => grid::is_short(word),
                    _ => false,
                }
    }

    /// A faulty line spoils itself, or the grid that it starts.
    fn faulty(&mut self, line: u64, error: Error, given: &mut Given) {
        let size = self.size(given);
        while !self.in_list && matches!(self.kinds.peek(), Kind::Cells(rows) if list::whole(rows, size).is_none()) {
            self.kinds.take();
        }
        self.tally.push(line, (None, Err(error)), given);
    }

    fn compact(&self, word: &str, given: &Given) -> Result<Board, Error> {
        if self.in_cells { board_in_cell(word, self.size(given)) } else { read_board(word, self.size(given)) }
    }

    fn word(&mut self, line: u64, word: &str, given: &mut Given) {
        if is_size(word) && read_board(word, None).is_err() {
            return match word.parse() {
                Ok(size) => self.tally.size = Some(size),
                Err(error) => self.tally.push(line, (None, Err(error)), given),
            };
        }
        let (board, is_short) = (self.compact(word, given), grid::is_short(word));
        // In a cell, `123` is a 2x2 board that lost its zero, unless a row with higher tiles follows.
        let is_row = |next: &Kind| matches!(next, Kind::Word(next) if grid::is_short(next) && next.contains(|digit| matches!(digit, '4'..='9')));
        let may_be_count = self.tally.found == 0 && self.tally.heading.is_none() && word.len() < 8;
        let is_board =
            if is_short { board.is_ok() && !is_row(self.kinds.peek()) } else { board.is_ok() || !may_be_count };
        if is_board {
            self.in_list = true;
            return self.tally.push(line, (None, board), given);
        }
        let size = self.size(given);
        let words = grid::column(&mut self.kinds, word, size);
        let heading = number(word).filter(|_| !self.in_list && self.tally.heading.is_none());
        let [all, rest] = [0, 1].map(|first| read_board(&words[first..].join("/"), size));
        match heading.filter(|_| all.is_err() && (words.len() == 1 || rest.is_ok())) {
            Some(number) => {
                self.tally.heading = Some((line, number as usize));
                if rest.is_ok() {
                    self.tally.push(line + 1, (None, rest), given);
                }
            }
            None => self.tally.push(line, (None, all), given),
        }
    }

    fn cells(&mut self, line: u64, rows: Rows, given: &mut Given) {
        let size = self.size(given);
        if rows.lengths.len() > 1 || rows.size.is_some() {
            self.in_list = true;
            return list::nested(&rows, size, |entry| self.tally.push(line, entry, given));
        }
        // Under a known size, a whole board needs no look at the next line, which on a pipe may not have come yet.
        self.in_list |= size.is_some_and(|size| rows.cells.len() >= size.cells()) && list::whole(&rows, size).is_some();
        if !self.in_list {
            let after_gap = self.kinds.skip_gaps();
            if let Some(size) = grid::sides(&rows, self.kinds.peek()) {
                self.tally.size = Some(size);
                return;
            } else if grid::is_second_row(&rows, self.kinds.peek(), after_gap, size) {
                let board = grid::read(&mut self.kinds, rows, size);
                return self.tally.push(line, (None, board), given);
            }
            self.in_list = !after_gap;
        }
        let entry = self.list.flat(&rows, size);
        self.tally.push(line, entry, given);
    }
}
