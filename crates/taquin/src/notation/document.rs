use std::io::Read;

use serde_json::Value;

use super::{
    cells::Rows,
    json::Json,
    lines::Lines,
    plain::{Plain, Step},
    read_board, read_goal,
    table::Table,
};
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

/// The boards of a file in any of the forms of `docs/input.md`, read as they are asked for.
///
/// A faulty board is a record with an error, and the next ones still come.
pub struct Document {
    given: Given,
    reader: Option<Reader>,
    is_empty: bool,
}

enum Reader {
    Plain(Box<Plain>),
    Table(Box<Table>),
    Json(Json),
}

impl Document {
    /// Reads from `bytes`. `is_spreadsheet` says that they are a CSV or TSV file even if it has no header.
    pub fn new(bytes: impl Read + Send + 'static, is_spreadsheet: bool, given: Given) -> Self {
        let plain = Plain::new(Lines::new(bytes), is_spreadsheet);
        Self { given, reader: Some(Reader::Plain(Box::new(plain))), is_empty: true }
    }

    /// The next record. An error, with its line, ends the document.
    fn read(&mut self) -> Result<Option<Record>, (u64, Error)> {
        match &mut self.reader {
            None => Ok(None),
            Some(Reader::Table(table)) => table.next(&mut self.given).map_err(|error| (table.line(), error)),
            Some(Reader::Json(json)) => json.next(&mut self.given).map_err(|error| (json.lines.number, error)),
            Some(Reader::Plain(plain)) => {
                let format = match plain.next(&mut self.given).map_err(|error| (plain.line(), error))? {
                    Step::Record(record) => return Ok(Some(record)),
                    Step::End => return Ok(None),
                    Step::Switch(format) => format,
                };
                let Some(Reader::Plain(plain)) = self.reader.take() else { unreachable!("it was matched above") };
                let (line, lines) = (plain.line(), plain.into_lines());
                self.reader = Some(match format {
                    Format::Json { text, first_line } => Reader::Json(Json::new(lines, text, first_line)),
                    Format::Table { delimiter } => {
                        Reader::Table(Box::new(Table::new(lines, delimiter).map_err(|error| (line, error))?))
                    }
                });
                self.read()
            }
        }
    }
}

/// A format that the first lines of a document have shown it to have.
pub(super) enum Format {
    Table { delimiter: u8 },
    Json { text: String, first_line: u64 },
}

impl Iterator for Document {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let was_empty = std::mem::replace(&mut self.is_empty, false);
        let (line, error) = match self.read() {
            Ok(None) if was_empty => (1, Error::notation("there is no board here")),
            Ok(record) => return record,
            Err(failure) => failure,
        };
        self.reader = None;
        Some(Record { line, id: None, puzzle: Err(error) })
    }
}
