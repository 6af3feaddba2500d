//! CSV and TSV files with a header.

use std::io::{Read, Take};

use super::{
    Given, Record,
    fields::{self, NAMES},
    lines::{Lines, MOST_BYTES, too_long, unreadable},
};
use crate::Error;

/// The delimiter of `line`, if it is a header with a `board` column among others.
pub(super) fn delimiter(line: &str) -> Option<u8> {
    let has_board =
        |&delimiter: &char| line.contains(delimiter) && line.split(delimiter).any(|name| is_named(name, "board"));
    [',', ';', '\t', '|'].into_iter().find(has_board).map(|delimiter| delimiter as u8)
}

pub(super) fn is_named(heading: &str, name: &str) -> bool {
    heading.trim().trim_matches('"').trim().eq_ignore_ascii_case(name)
}

pub(super) struct Table {
    reader: csv::Reader<Take<Box<dyn Read + Send>>>,
    row: csv::ByteRecord,
    header: Vec<String>,
    /// The column of each of [`NAMES`].
    columns: [Option<usize>; NAMES.len()],
    lines_before: u64,
}

impl Table {
    /// Starts on the latest of `lines`, which is the header.
    pub fn new(lines: Lines, delimiter: u8) -> Result<Self, Error> {
        let lines_before = lines.number - 1;
        let text: Box<dyn Read + Send> = Box::new(lines.rewind());
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text.take(MOST_BYTES));
        let header: Vec<String> = reader
            .byte_headers()
            .map_err(unreadable)?
            .iter()
            .map(|name| String::from_utf8_lossy(name).into())
            .collect();
        if let Some(name) =
            NAMES.iter().find(|name| header.iter().filter(|heading| is_named(heading, name)).count() > 1)
        {
            return Err(Error::notation(format!("the header has two columns named {name}")));
        }
        let columns = NAMES.map(|name| header.iter().position(|heading| is_named(heading, name)));
        Ok(Self { reader, row: csv::ByteRecord::new(), header, columns, lines_before })
    }

    pub fn line(&self) -> u64 {
        self.lines_before + self.row.position().map_or(1, csv::Position::line)
    }

    pub fn next(&mut self, given: &mut Given) -> Result<Option<Record>, Error> {
        loop {
            self.reader.get_mut().set_limit(MOST_BYTES);
            if !self.reader.read_byte_record(&mut self.row).map_err(unreadable)? {
                return Ok(None);
            } else if self.reader.get_ref().limit() == 0 {
                return Err(too_long());
            }
            let cells: Vec<_> = self.row.iter().map(String::from_utf8_lossy).collect();
            let text = |column: usize| cells.get(column).map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
            let fields = self.columns.map(|column| text(column?));
            let is_comment = text(0).is_some_and(|first| first.starts_with('#'))
                && fields[0]
                    .is_none_or(|board| board.starts_with('#') || !board.contains(|c: char| c.is_ascii_digit()));
            let repeats_header = fields[0].is_some_and(|board| is_named(board, "board"));
            if is_comment || repeats_header || (0..cells.len()).all(|column| text(column).is_none()) {
                continue;
            }
            let puzzle = if (self.header.len()..cells.len()).any(|column| text(column).is_some()) {
                let (found, wanted) = (cells.len(), self.header.len());
                Err(Error::notation(format!(
                    "the row has {found} cells, but the header has {wanted}: put the board in quotes"
                )))
            } else {
                fields::puzzle(fields, true, given)
            };
            return Ok(Some(Record { line: self.line(), id: fields[4].map(Into::into), puzzle }));
        }
    }
}
