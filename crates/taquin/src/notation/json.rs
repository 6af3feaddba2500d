//! JSON Lines, and JSON that runs over several lines. An outer array is read item by item.

use std::{borrow::Cow, collections::BTreeMap, mem};

use serde_json::{Value, value::RawValue};

use super::{
    Given, Record,
    fields::{self, NAMES, is_named},
    lines::{Lines, append, is_frame, nesting},
    read_board,
};
use crate::{Error, error::quote};

pub(super) struct Json {
    lines: Lines,
    /// Whole lines, of which the bytes from `at` on are not yet parsed. Those start on `line`.
    text: String,
    at: usize,
    line: u64,
    /// The line where the outer array opened, while it is open.
    array: Option<u64>,
}

/// Whether `text` is an array whose items are whole boards, and not the rows or cells of one.
pub(super) fn is_array_of_boards(text: &str) -> bool {
    fn after_board(text: &str, mark: char) -> Option<&str> {
        let text = text.trim_start().strip_prefix(mark)?.trim_start();
        let item = first_value(text)?.ok()?.get();
        read_board(&field(item), None).ok().map(|_| &text[item.len()..])
    }
    after_board(text, '[').and_then(|rest| after_board(rest, ',')).is_some()
        && serde_json::from_str::<&RawValue>(text).is_ok()
}

impl Json {
    /// Starts with `text`, which ends with the latest of `lines`.
    pub fn new(lines: Lines, text: String, first_line: u64) -> Self {
        Self { lines, text, at: 0, line: first_line, array: None }
    }

    pub fn next(&mut self, given: &mut Given) -> Option<Record> {
        self.read(given).unwrap_or_else(|error| {
            // A fault spoils the lines in hand, and no others.
            let line = if self.text.is_empty() { self.lines.number } else { self.line };
            self.at = self.text.len();
            self.array = self.array.filter(|_| !self.text.trim_end().ends_with(']'));
            Some(Record::fault(line, error))
        })
    }

    fn read(&mut self, given: &mut Given) -> Result<Option<Record>, Error> {
        loop {
            match self.text.as_bytes().get(self.at).copied() {
                None if self.refill()? => continue,
                None => {
                    let unclosed = |line| Record::fault(line, Error::notation("broken JSON: the array is not closed"));
                    return Ok(self.array.take().map(unclosed));
                }
                Some(b'[') if self.array.is_none() => self.array = Some(self.line),
                Some(b']') => self.array = None,
                Some(b'\n') => self.line += 1,
                Some(b' ' | b'\t' | b',') => {}
                Some(_) => return self.item(given).map(Some),
            }
            self.at += 1;
        }
    }

    /// Takes the next line, and returns whether there was one.
    fn refill(&mut self) -> Result<bool, Error> {
        self.text.clear();
        self.at = 0;
        let Some(line) = self.lines.next()? else { return Ok(false) };
        if !is_frame(&line) && !line.trim_start().starts_with('#') {
            self.text.push_str(&line);
        }
        self.line = self.lines.number;
        Ok(true)
    }

    fn item(&mut self, given: &mut Given) -> Result<Record, Error> {
        let mut may_run_on = true;
        loop {
            match first_value(&self.text[self.at..]).expect("an item starts here") {
                Ok(item) => {
                    let (item, line) = (item.get(), self.line);
                    nesting(0, item)?;
                    self.line += item.matches('\n').count() as u64;
                    self.at += item.len();
                    return Ok(record(item, line, given));
                }
                Err(error) if error.is_eof() && mem::take(&mut may_run_on) => self.run_on()?,
                Err(error) => return Err(self.broken(&error)),
            }
        }
    }

    /// Takes lines until the item's brackets close, or until the next item shows that they never will.
    fn run_on(&mut self) -> Result<(), Error> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let (margin, mut depth) = (indent(self.line_so_far()), nesting(0, &self.text[self.at..])?);
        // The items before this one go, so that an array of any length fits.
        let column = self.line_so_far().len();
        self.text.drain(..self.at - column);
        self.at = column;
        while depth > 0
            && let Some(line) = self.lines.next()?
        {
            if line.trim_start().starts_with('{') && indent(&line) <= margin {
                self.lines.unread();
                break;
            }
            depth = nesting(depth, &line)?;
            append(&mut self.text, &line)?;
        }
        Ok(())
    }

    /// The item's first line, up to the item.
    fn line_so_far(&self) -> &str {
        self.text[..self.at].rsplit('\n').next().unwrap_or_default()
    }

    fn broken(&self, error: &serde_json::Error) -> Error {
        let line = self.text[self.at..].lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let place = match error.line() as u64 {
            ..=1 => format!("column {}", self.line_so_far().len() + error.column()),
            line => format!("line {}, column {}", self.line + line - 1, error.column()),
        };
        let message = error.to_string();
        let cause = match message.split(" at line ").next().unwrap_or_default() {
            _ if error.is_eof() => "a bracket or a quote is not closed".to_owned(),
            cause => format!("{cause} at {}", quote(rest)),
        };
        Error::notation(format!("broken JSON in {place}: {cause}"))
    }
}

fn first_value(text: &str) -> Option<serde_json::Result<&RawValue>> {
    serde_json::Deserializer::from_str(text).into_iter().next()
}

/// A string's content, or any other value's own text: an array's is one of the forms of a board.
fn field(value: &str) -> Cow<'_, str> {
    match value.as_bytes() {
        [b'"', ..] => serde_json::from_str::<String>(value).map_or(value.into(), Into::into),
        _ if value.contains('\n') => value.replace('\n', " ").into(),
        _ => value.into(),
    }
}

fn record(item: &str, line: u64, given: &mut Given) -> Record {
    let object =
        item.starts_with('{').then(|| serde_json::from_str::<BTreeMap<String, &RawValue>>(item).ok()).flatten();
    let values = NAMES.map(|name| match &object {
        Some(object) => object.iter().find(|(key, _)| is_named(key, name)).map(|(_, value)| value.get()),
        None => (name == "board").then_some(item),
    });
    let values = values.map(|value| value.filter(|&value| value != "null"));
    let (texts, id) = (values.map(|value| value.map(field)), values[4].and_then(|id| id.parse::<Value>().ok()));
    let fields = texts.each_ref().map(|text| text.as_deref().filter(|text| !text.trim().is_empty()));
    let puzzle = match values[0] {
        Some(_) => fields::puzzle(fields, false, given),
        None => Err(Error::notation("the board is missing: each object needs the key \"board\"")),
    };
    Record { line, id, puzzle }
}
