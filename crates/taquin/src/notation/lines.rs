use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;

/// The longest line or record. It holds a solution of a 256x256 board, so any output of `solve` reads back in.
pub(super) const MOST_BYTES: u64 = 128 << 20;

/// Text as numbered lines, whatever their ends and whatever the byte-order mark says.
pub(super) struct Lines {
    reader: Box<dyn BufRead + Send>,
    line: Vec<u8>,
    /// The number of the latest line.
    pub number: u64,
    after_return: bool,
}

impl Lines {
    pub fn new(bytes: impl Read + Send + 'static) -> Self {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes);
        Self {
            reader: Box::new(BufReader::with_capacity(1 << 16, text)),
            line: Vec::new(),
            number: 0,
            after_return: false,
        }
    }

    /// The next line, without its end. It never waits for input beyond that end.
    pub fn next(&mut self) -> Result<Option<std::borrow::Cow<'_, str>>, Error> {
        self.line.clear();
        self.number += 1;
        loop {
            let bytes = self.reader.fill_buf().map_err(unreadable)?;
            if std::mem::take(&mut self.after_return) && bytes.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let taken = end.unwrap_or(bytes.len());
            if (self.line.len() + taken) as u64 > MOST_BYTES {
                return Err(too_long());
            }
            self.line.extend_from_slice(&bytes[..taken]);
            let is_whole = end.is_some() || bytes.is_empty();
            self.after_return = bytes.get(taken) == Some(&b'\r');
            self.reader.consume(taken + usize::from(end.is_some()));
            if is_whole {
                if self.line.contains(&0) {
                    return Err(Error::notation(
                        "this is no text file, or it is UTF-16 without a byte-order mark: save it as text or CSV in UTF-8",
                    ));
                }
                return Ok((end.is_some() || !self.line.is_empty()).then(|| String::from_utf8_lossy(&self.line)));
            }
        }
    }

    /// The latest line and all after it, for a reader that finds its own records.
    pub fn rewind(self) -> impl Read + Send {
        let end = if self.after_return { b'\r' } else { b'\n' };
        io::Cursor::new([self.line, vec![end]].concat()).chain(self.reader)
    }
}

pub(super) fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::notation(format!("cannot read: {cause}"))
}

pub(super) fn too_long() -> Error {
    Error::notation(format!("a line or record is longer than {} MiB", MOST_BYTES >> 20))
}
