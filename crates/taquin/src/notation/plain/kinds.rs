//! Tells what each line of a plain text file is, before any is taken for a board.

use crate::{
    Error,
    notation::{
        cells::{Rows, is_size, number, words},
        document::Format,
        fields::{board_in_cell, is_named},
        json,
        lines::{Lines, append, is_frame, nesting, without_comment},
        table, typography,
    },
};

/// One line, or several that a bracket holds together.
pub(super) struct Line {
    pub number: u64,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// Nothing, or separators alone.
    Gap,
    /// Mostly words. It has the error to report if it turns out to be no title.
    Words(Error),
    /// `board`, the header of a table that has no other column.
    Header,
    /// One word, which may be a size, a count, a compact board, a compact row or a cell of a column.
    Word(String),
    /// A serial number and a compact board.
    Numbered(u32, String),
    Cells(Rows),
    /// Mostly numbers, but not all.
    Faulty(Error),
    /// No text, or beyond a limit.
    Refused(Error),
    /// The start of another format.
    Switch(Format),
    End,
}

/// The lines that are no comments, with one of lookahead.
pub(super) struct Kinds {
    pub lines: Lines,
    pub peeked: Option<Line>,
    /// Until the first numbers come, a line may show the file to be a table or JSON.
    pub at_start: bool,
}

impl Kinds {
    pub fn peek(&mut self) -> &Kind {
        let line = self.take();
        &self.peeked.insert(line).kind
    }

    pub fn take(&mut self) -> Line {
        if let Some(line) = self.peeked.take() {
            return line;
        }
        loop {
            let number = self.lines.number + 1;
            if let Some(kind) = self.read(number).unwrap_or_else(|error| Some(Kind::Refused(error))) {
                self.at_start &= matches!(kind, Kind::Gap | Kind::Words(_) | Kind::Header);
                return Line { number, kind };
            }
        }
    }

    /// Takes the empty lines that come next, and returns whether there were any.
    pub fn skip_gaps(&mut self) -> bool {
        let mut found = false;
        while let Kind::Gap = self.peek() {
            (self.peeked, found) = (None, true);
        }
        found
    }

    /// The kind of the next line, unless it is a comment or a frame.
    fn read(&mut self, number: u64) -> Result<Option<Kind>, Error> {
        let at_start = self.at_start;
        let has_key = |line: &str| at_start && line.contains('"') && line.contains(':');
        let json = |text| Ok(Some(Kind::Switch(Format::Json { text, first_line: number })));
        let Some(line) = self.lines.next()? else { return Ok(Some(Kind::End)) };
        let opens = |marks: &[char]| line.trim_start().starts_with(marks);
        if opens(&['{', '[']) && has_key(without_comment(&line)) {
            return json(line.into_owned());
        } else if at_start && let Some(delimiter) = table::delimiter(&line) {
            self.lines.unread();
            return Ok(Some(Kind::Switch(Format::Table { delimiter })));
        }
        let bare = without_comment(&line);
        let text = typography::plain(bare);
        if is_frame(&text) || bare.len() < line.len() && words(&text).next().is_none() {
            return Ok(None);
        }
        let mut depth = nesting(0, &text)?;
        // Only the first board may run on: in a list, a forgotten bracket must not swallow the lines after it.
        if !(at_start && opens(&['[', '(', '{']) || line.trim_start().starts_with("[[")) {
            return Ok(Some(classify(&text)));
        }
        let mut text = text.into_owned();
        while depth > 0
            && let Some(line) = self.lines.next()?
        {
            if has_key(without_comment(&line)) {
                append(&mut text, &line)?;
                return json(text);
            }
            depth = nesting(depth, without_comment(&line))?;
            append(&mut text, without_comment(&line))?;
        }
        if at_start && json::is_array_of_boards(&text) {
            return json(text);
        }
        Ok(Some(classify(&text.replace('\n', " "))))
    }
}

fn classify(text: &str) -> Kind {
    let mut all = words(text);
    match (all.next(), all.next(), all.next()) {
        (None, ..) => return Kind::Gap,
        (Some(word), None, _) if is_named(word, "board") => return Kind::Header,
        // A row of a spreadsheet's grid that is two cells wide may hold one tile and the blank.
        (Some(word), None, _) if word.len() < 3 && Rows::read(text).is_ok_and(|rows| rows.cells.len() == 2) => {}
        (Some(word), None, _) if !word.contains(':') && (is_size(word) || is_numeric(word)) => {
            return Kind::Word(word.into());
        }
        // No row has a tile twice, so the `x` of `3 x 3` is no blank.
        (Some(width), Some("x" | "X"), Some(height))
            if width == height && all.next().is_none() && is_size(&format!("{width}x{height}")) =>
        {
            return Kind::Word(format!("{width}x{height}"));
        }
        (Some("="), Some(word), None) if is_numeric(word) => return Kind::Word(word.into()),
        (Some(first), Some(word), None) if !is_compact(first) && is_compact(word) => {
            if let Some(serial) = number(first.trim_end_matches(':')) {
                return Kind::Numbered(serial, word.into());
            }
        }
        _ => {}
    }
    // `12: 8 1 3 …` and `12) 8 1 3 …` start with a serial number.
    let digits = text.trim_start().trim_start_matches(|character: char| character.is_ascii_digit());
    let unmarked = digits.strip_prefix([':', ')']).filter(|_| digits.len() < text.trim_start().len());
    let unmarked = unmarked.map(|rest| format!("{} {rest}", &text[..text.len() - digits.len()]));
    // A few words are enough to tell a title, however long the line is. A cell such as `n/a` counts once too.
    let sample = || words(text).take(1000);
    let cells = text.split([',', ';', '\t']).map(str::trim).take(1000).filter(|cell| !cell.is_empty());
    match Rows::read(unmarked.as_deref().unwrap_or(text)) {
        Ok(rows) if rows.cells.is_empty() => Kind::Gap,
        Ok(rows) if rows.cells.len() > 3 || rows.compact || !sample().any(is_compact) => Kind::Cells(rows),
        _ if sample().count() > 1 && sample().any(|word| is_compact(word) && board_in_cell(word, None).is_ok()) => {
            Kind::Faulty(Error::notation(
                "a board stands among other cells: a table needs a header that names them, such as id,board,goal",
            ))
        }
        Ok(rows) => Kind::Cells(rows),
        Err(error) if is_most(sample().map(is_numeric)) || is_most(cells.map(|cell| number(cell).is_some())) => {
            Kind::Faulty(error)
        }
        Err(error) => Kind::Words(error),
    }
}

fn is_most(votes: impl Iterator<Item = bool>) -> bool {
    votes.map(|vote| if vote { 1 } else { -1 }).sum::<i32>() > 0
}

/// Whether `word` is a cell, or looks like a mistyped one. A date, a time or a column's name such as `t12` is neither.
fn is_numeric(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let is_name = word.len() < 4 && word.starts_with(char::is_alphabetic);
    number(word).is_some() || 2 * digits > word.chars().count() && !is_name && word.matches(['-', ':', '.']).count() < 2
}

/// Whether `word` is too long for a tile, and like a whole 8-puzzle.
fn is_compact(word: &str) -> bool {
    word.len() >= 8 && is_numeric(word) && number(word).is_none_or(|number| number >= 1_000_000)
}
