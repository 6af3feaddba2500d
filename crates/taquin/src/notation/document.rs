use std::io::Read;

use serde_json::Value;

use super::{Given, json::Json, lines::Lines, plain::Plain, table::Table};
use crate::{Error, puzzle::Puzzle};

/// One board of a document, or what is wrong where one should be.
#[derive(Clone, Debug)]
pub struct Record {
    /// The line where it starts, from 1.
    pub line: u64,
    /// Its `id` field or serial number.
    pub id: Option<Value>,
    /// The board and its goal.
    pub puzzle: Result<Puzzle, Error>,
}

impl Record {
    pub(super) fn fault(line: u64, error: Error) -> Self {
        Self { line, id: None, puzzle: Err(error) }
    }
}

/// The boards of a file in any of the forms of `docs/input.md`, read as they are asked for.
///
/// A faulty board is a record with an error, and the next ones still come. There is at least one record.
pub struct Document {
    given: Given,
    reader: Option<Reader>,
    is_empty: bool,
}

/// Every document is read as plain text until its first lines show another [`Format`].
enum Reader {
    Plain(Box<Plain>),
    Table(Box<Table>),
    Json(Box<Json>),
}

pub(super) enum Format {
    /// The next line is a header.
    Table { delimiter: u8 },
    /// It starts with `text`, which ends with the latest line.
    Json { text: String, first_line: u64 },
}

impl Document {
    /// Reads from `bytes`. `is_spreadsheet` says that they are a CSV or TSV file even if it has no header.
    pub fn new(bytes: impl Read + Send + 'static, is_spreadsheet: bool, given: Given) -> Self {
        let plain = Plain::new(Lines::new(bytes), is_spreadsheet);
        Self { given, reader: Some(Reader::Plain(Box::new(plain))), is_empty: true }
    }

    fn read(&mut self) -> Option<Record> {
        match self.reader.as_mut()? {
            Reader::Table(table) => table.next(&mut self.given),
            Reader::Json(json) => json.next(&mut self.given),
            Reader::Plain(plain) => plain.next(&mut self.given).or_else(|| self.switch()),
        }
    }

    /// Goes on in the format that ended the plain text, if one did.
    fn switch(&mut self) -> Option<Record> {
        let Reader::Plain(plain) = self.reader.take()? else { return None };
        self.reader = Some(match plain.into_rest()? {
            (Format::Table { delimiter }, lines) => match (lines.number + 1, Table::new(lines, delimiter)) {
                (_, Ok(table)) => Reader::Table(Box::new(table)),
                (line, Err(error)) => return Some(Record::fault(line, error)),
            },
            (Format::Json { text, first_line }, lines) => Reader::Json(Box::new(Json::new(lines, text, first_line))),
        });
        self.read()
    }
}

impl Iterator for Document {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let was_empty = std::mem::replace(&mut self.is_empty, false);
        self.read().or_else(|| was_empty.then(|| Record::fault(1, Error::notation("there is no board here"))))
    }
}
