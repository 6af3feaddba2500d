//! Bytes as lines of text, and what all formats skip or refuse in a line.

use std::{
    borrow::Cow,
    io::{BufRead, BufReader, Read},
    mem,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;

/// The longest line or record. It holds a solution of a 256x256 board, so any output of `solve` reads back in.
pub(super) const MOST_BYTES: usize = 128 << 20;
/// The most brackets that may be open at once.
const MOST_DEPTH: i64 = 100;

/// Text as numbered lines, whatever their ends and whatever the byte-order mark says.
pub(super) struct Lines {
    /// `None` after the end or an error: a terminal would wait for a second end.
    reader: Option<Box<dyn BufRead + Send>>,
    line: Vec<u8>,
    /// Lines to be read again, the next one last.
    returned: Vec<Vec<u8>>,
    /// The number of the latest line.
    pub number: u64,
    after_return: bool,
}

impl Lines {
    pub fn new(bytes: impl Read + Send + 'static) -> Self {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes);
        Self {
            reader: Some(Box::new(BufReader::with_capacity(1 << 16, text))),
            line: Vec::new(),
            returned: Vec::new(),
            number: 0,
            after_return: false,
        }
    }

    /// The next line, without its end. It never waits for input beyond that end. No line follows an error.
    pub fn next(&mut self) -> Result<Option<Cow<'_, str>>, Error> {
        Ok(self.next_bytes()?.map(String::from_utf8_lossy))
    }

    /// The same, before it is checked to be UTF-8.
    pub fn next_bytes(&mut self) -> Result<Option<&[u8]>, Error> {
        let found = match self.returned.pop() {
            Some(line) => {
                self.line = line;
                Ok(true)
            }
            None => self.read(),
        };
        self.number += u64::from(!matches!(found, Ok(false)));
        // Files that were joined keep their byte-order marks.
        Ok(found?.then(|| self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line)))
    }

    /// Fills `line`, and returns whether there was one.
    fn read(&mut self) -> Result<bool, Error> {
        let Some(mut reader) = self.reader.take() else { return Ok(false) };
        self.line.clear();
        loop {
            let bytes = reader.fill_buf().map_err(|cause| Error::notation(format!("cannot read: {cause}")))?;
            if bytes.is_empty() {
                return Ok(!self.line.is_empty());
            } else if mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                reader.consume(1);
                continue;
            }
            let taken = memchr::memchr3(b'\n', b'\r', 0, bytes).unwrap_or(bytes.len());
            if self.line.len() + taken > MOST_BYTES {
                return Err(too_long());
            }
            self.line.extend_from_slice(&bytes[..taken]);
            match bytes.get(taken) {
                None => reader.consume(taken),
                Some(0) => {
                    return Err(Error::notation(
                        "a null byte: this is no text file, or UTF-16 without a byte-order mark; save it as text or CSV in UTF-8",
                    ));
                }
                Some(&end) => {
                    reader.consume(taken + 1);
                    (self.reader, self.after_return) = (Some(reader), end == b'\r');
                    return Ok(true);
                }
            }
        }
    }

    /// Makes the latest line the next one again.
    pub fn unread(&mut self) {
        let line = mem::take(&mut self.line);
        self.give_back(line);
    }

    /// Makes `line`, the last that was read and not yet given back, the next one again.
    pub fn give_back(&mut self, line: Vec<u8>) {
        self.returned.push(line);
        self.number -= 1;
    }
}

/// Adds `line` to a text that runs over several.
pub(super) fn append(text: &mut String, line: &str) -> Result<(), Error> {
    if text.len() + line.len() >= MOST_BYTES {
        return Err(too_long());
    }
    text.extend(["\n", line]);
    Ok(())
}

pub(super) fn too_long() -> Error {
    Error::notation(format!("a line or record is longer than {} MiB", MOST_BYTES >> 20))
}

/// The brackets that are open after `text`, if `depth` were before it. Those in double quotes do not count.
pub(super) fn nesting(mut depth: i64, text: &str) -> Result<i64, Error> {
    let (mut bytes, mut in_quotes) = (text.bytes(), false);
    while let Some(byte) = bytes.next() {
        match (byte, in_quotes) {
            (b'"', _) => in_quotes = !in_quotes,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'(' | b'{', false) if depth == MOST_DEPTH => {
                return Err(Error::notation(format!("brackets are nested more than {MOST_DEPTH} deep")));
            }
            (b'[' | b'(' | b'{', false) => depth += 1,
            (b']' | b')' | b'}', false) => depth -= 1,
            _ => {}
        }
    }
    Ok(depth)
}

/// Whether `line` only frames the content: a rule such as `+---+---+`, or the fence of a Markdown block.
pub(super) fn is_frame(line: &str) -> bool {
    let is_rule = line.chars().all(|mark| "+-|=: ".contains(mark)) && (line.contains("--") || line.contains("=="));
    is_rule || line.trim().strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

/// `line` up to its `#`. A spreadsheet's error, such as `#N/A` or `#REF!`, starts no comment.
pub(super) fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    let comment = line.split_once('#').filter(|(_, after)| !ERRORS.iter().any(|error| after.starts_with(error)));
    comment.map_or(line, |(before, _)| before)
}
