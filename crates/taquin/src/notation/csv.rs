//! Lines as rows of cells, by the quoting rules of CSV.

use std::borrow::Cow;

use csv_core::ReadRecordResult;

use super::lines::{Lines, append, is_frame};
use crate::{Error, puzzle::Size};

/// The most cells in a row: those of the largest board and its goal without quotes, and more.
const MOST_COLUMNS: usize = 4 * Size::MAX_SIDE.pow(2);
/// The most lines that quotes hold together.
const MOST_LINES: usize = 1000;

pub(super) struct Csv {
    lines: Lines,
    parser: csv_core::Reader,
    /// The cells of the latest row, back to back, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The line where that row starts.
    pub line: u64,
}

impl Csv {
    pub fn new(lines: Lines, delimiter: u8) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Self { lines, parser, bytes: Vec::new(), ends: Vec::new(), line: 0 }
    }

    /// Moves to the next row, and returns whether there is one. Rows may follow an error.
    pub fn advance(&mut self) -> Result<bool, Error> {
        let count = self.split_row().inspect_err(|_| self.parser.reset())?;
        self.ends.truncate(count.unwrap_or(0));
        Ok(count.is_some())
    }

    pub fn cells(&self) -> Vec<Cow<'_, str>> {
        let bounds = [0].iter().chain(&self.ends).zip(&self.ends);
        bounds.map(|(&start, &end)| String::from_utf8_lossy(&self.bytes[start..end])).collect()
    }

    /// Splits the next row into cells, and returns their number.
    fn split_row(&mut self) -> Result<Option<usize>, Error> {
        let mut text = loop {
            self.line = self.lines.number + 1;
            match self.lines.next()? {
                None => return Ok(None),
                Some(line) if line.is_empty() || is_frame(&line) => {}
                Some(line) => break line.into_owned(),
            }
        };
        let (mut fed, mut written, mut count) = (0, 0, 0);
        for taken in 1..=MOST_LINES {
            text.push('\n');
            self.bytes.resize(text.len(), 0);
            self.ends.resize(text.len().min(MOST_COLUMNS), 0);
            let (end, _, bytes, cells) =
                self.parser.read_record(&text.as_bytes()[fed..], &mut self.bytes[written..], &mut self.ends[count..]);
            (fed, written, count) = (text.len(), written + bytes, count + cells);
            text.pop();
            match end {
                // An odd number of quotes: a later row's opening quote has closed a forgotten one.
                ReadRecordResult::Record if taken > 1 && text.matches('"').count() % 2 == 1 => break,
                ReadRecordResult::Record => return Ok(Some(count)),
                ReadRecordResult::InputEmpty => {}
                _ => return Err(Error::notation(format!("the row has more than {MOST_COLUMNS} cells"))),
            }
            let Some(line) = self.lines.next()? else { break };
            append(&mut text, &line)?;
        }
        // The quote spoils its own line, and the others are read again.
        if let Some((_, others)) = text.split_once('\n') {
            others.rsplit('\n').for_each(|line| self.lines.give_back(line.into()));
        }
        Err(Error::notation("a quote opens in this row and is not closed"))
    }
}
