//! CSV and TSV files with a header.

use std::borrow::Cow;

use super::{
    Given, Record,
    csv::Csv,
    fields::{self, Fields, NAMES, is_named},
    lines::{Lines, without_comment},
};
use crate::Error;

/// The delimiter of `line`, if it is a header with a `board` column among others.
pub(super) fn delimiter(line: &str) -> Option<u8> {
    let is_header = |&delimiter: &char| {
        let Some((first, _)) = line.split_once(delimiter) else { return false };
        // `#` or `#id` may head the first column.
        let is_comment = is_comment(first) && first.trim().contains(char::is_whitespace);
        !is_comment && line.split(delimiter).any(|heading| is_named(heading, "board"))
    };
    [',', ';', '\t', '|'].into_iter().find(is_header).map(|delimiter| delimiter as u8)
}

fn is_comment(cell: &str) -> bool {
    cell.trim_start().starts_with('#') && without_comment(cell).len() < cell.len()
}

pub(super) struct Table {
    rows: Csv,
    header: Header,
}

struct Header {
    width: usize,
    /// The column of each of [`NAMES`].
    columns: [Option<usize>; NAMES.len()],
}

impl Table {
    /// The next of `lines` is the header.
    pub fn new(lines: Lines, delimiter: u8) -> Result<Self, Error> {
        let mut rows = Csv::new(lines, delimiter);
        rows.advance()?;
        Ok(Self { header: Header::new(&rows.cells())?, rows })
    }

    pub fn next(&mut self, given: &mut Given) -> Option<Record> {
        loop {
            let record = match self.rows.advance() {
                Ok(true) => self.header.record(&self.rows.cells(), self.rows.line, given),
                Ok(false) => return None,
                Err(error) => Some(Record::fault(self.rows.line, error)),
            };
            if record.is_some() {
                return record;
            }
        }
    }
}

impl Header {
    fn new(cells: &[Cow<str>]) -> Result<Self, Error> {
        let places = |name: &'static str| (0..cells.len()).filter(move |&column| is_named(&cells[column], name));
        match NAMES.into_iter().find(|name| places(name).count() > 1) {
            Some(name) => Err(Error::notation(format!("the header has two columns named {name}"))),
            None => Ok(Self { width: cells.len(), columns: NAMES.map(|name| places(name).next()) }),
        }
    }

    fn fields<'a>(&self, cells: &'a [Cow<str>]) -> Fields<'a> {
        self.columns.map(|column| Some(cells.get(column?)?.trim()).filter(|cell| !cell.is_empty()))
    }

    /// The record of a row, unless that is empty, a comment or the header again.
    fn record(&self, cells: &[Cow<str>], line: u64, given: &mut Given) -> Option<Record> {
        let (used, fields) = (cells.iter().rposition(|cell| !cell.trim().is_empty())? + 1, self.fields(cells));
        // An id may start with `#`.
        let has_board = fields[0].is_some_and(|board| !is_comment(board) && board.contains(char::is_numeric));
        if is_comment(&cells[0]) && !has_board || fields[0].is_some_and(|board| is_named(board, "board")) {
            return None;
        }
        let record = |fields: Fields, given: &mut Given| Record {
            line,
            id: fields[4].map(Into::into),
            puzzle: fields::puzzle(fields, true, given),
        };
        let (Some(first), true) = (self.columns[0], used > self.width) else { return Some(record(fields, given)) };
        // The cells too many may be those of a board without quotes, whose row may end in empty cells.
        let mut mended = [cells.len(), used].into_iter().map(|count| {
            let last = first + count - self.width;
            let cells = [&cells[..first], &[cells[first..=last].join(",").into()], &cells[last + 1..]].concat();
            record(self.fields(&cells), given)
        });
        Some(mended.find(|record| record.puzzle.is_ok()).unwrap_or_else(|| {
            let message =
                format!("the row has {used} cells, but the header has {}: put the board in quotes", self.width);
            Record { line, id: fields[4].map(Into::into), puzzle: Err(Error::notation(message)) }
        }))
    }
}
