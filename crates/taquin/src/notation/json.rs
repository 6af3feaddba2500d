//! JSON Lines, and JSON that runs over several lines: objects, or arrays of objects.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, value::RawValue};

use super::{
    Given, Record,
    fields::{self, NAMES},
    lines::{Lines, MOST_BYTES, too_long},
    table::is_named,
};
use crate::Error;

pub(super) struct Json {
    pub lines: Lines,
    /// Text that has been read and not yet parsed, and the number of its first line.
    text: String,
    first_line: u64,
    /// Set once an object has stood on a line of its own: from then on, a broken line spoils only itself.
    one_a_line: bool,
    ready: VecDeque<Record>,
}

impl Json {
    /// Starts with `text`, which ends with the latest of `lines`.
    pub fn new(lines: Lines, text: String, first_line: u64) -> Self {
        Self { lines, text, first_line, one_a_line: false, ready: VecDeque::new() }
    }

    pub fn next(&mut self, given: &mut Given) -> Result<Option<Record>, Error> {
        while self.ready.is_empty() {
            if self.text.is_empty() {
                let Some(line) = self.lines.next()? else { return Ok(None) };
                self.text.extend(Some(line.trim()).filter(|line| !line.starts_with('#')));
                self.first_line = self.lines.number;
            }
            let mut text = std::mem::take(&mut self.text);
            let is_unfinished = serde_json::from_str::<&RawValue>(&text).is_err_and(|error| error.is_eof());
            if text.is_empty() || !is_unfinished || self.one_a_line {
                self.one_a_line |= !text.is_empty();
                self.parse(&text, given);
                continue;
            }
            while let Some(line) = self.lines.next()? {
                // A whole object at the margin after a broken one: these are JSON Lines after all.
                if !text.contains('\n') && text.starts_with('{') && text.contains("board") && line.starts_with('{') {
                    (self.text, self.one_a_line) = (line.into(), true);
                    break;
                }
                text.extend(["\n", &line]);
                if text.len() as u64 > MOST_BYTES {
                    return Err(too_long());
                }
            }
            self.parse(&text, given);
            self.first_line = self.lines.number;
        }
        Ok(self.ready.pop_front())
    }

    fn parse(&mut self, text: &str, given: &mut Given) {
        let (mut line, mut counted) = (self.first_line, 0);
        for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
            let items = value.and_then(|value| match value.get().starts_with('[') {
                true => serde_json::from_str(value.get()),
                false => Ok(vec![value]),
            });
            match items {
                Ok(items) => self.ready.extend(items.into_iter().map(|item| {
                    let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
                    line += text[counted..offset].matches('\n').count() as u64;
                    counted = offset;
                    record(item, line, given)
                })),
                Err(error) => {
                    let (line, message) = (self.first_line + error.line().max(1) as u64 - 1, error.to_string());
                    let cause = message.split(" at line ").next().unwrap_or_default();
                    let puzzle = Err(Error::notation(format!("broken JSON at column {}: {cause}", error.column())));
                    self.ready.push_back(Record { line, id: None, puzzle });
                }
            }
        }
    }
}

fn record(item: &RawValue, line: u64, given: &mut Given) -> Record {
    let object: BTreeMap<String, &RawValue> =
        serde_json::from_str(item.get()).unwrap_or_else(|_| BTreeMap::from([("board".to_owned(), item)]));
    let values = NAMES.map(|name| object.iter().find(|(key, _)| is_named(key, name)).map(|(_, value)| value.get()));
    // An array's own text is one of the forms of a board. `null` in it is the blank.
    let texts = values.map(|value| match value? {
        "null" => None,
        value => Some(
            serde_json::from_str::<String>(value).unwrap_or_else(|_| value.replace("null", "0").replace('\n', " ")),
        ),
    });
    let id = values[4].and_then(|id| serde_json::from_str::<Value>(id).ok()).filter(|id| !id.is_null());
    let fields = std::array::from_fn(|field| texts[field].as_deref().filter(|text| !text.trim().is_empty()));
    Record { line, id, puzzle: fields::puzzle(fields, false, given) }
}
