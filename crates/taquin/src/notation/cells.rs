//! Splits text into rows of cells.

use smallvec::SmallVec;

use super::typography::{self, is_digits};
use crate::{Error, error::quote, puzzle::Size};

/// What stands between two separators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// A tile's number, or 0 for any mark of the blank.
    Number(u32),
    /// A spreadsheet's empty cell: the blank, or mere padding.
    Empty,
}

/// The cells of a piece of text, and where it ends its rows.
#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    pub cells: SmallVec<[Cell; 18]>,
    /// The length of each row. None is empty.
    pub lengths: SmallVec<[usize; 4]>,
    /// The size from a prefix such as `3x3:`.
    pub size: Option<Size>,
    /// Whether each character was a cell, as in `813402765`.
    pub compact: bool,
}

/// Separators that people put between rows, and those that they put between the cells of a row.
const fn kind(byte: u8) -> Kind {
    match byte {
        b'/' | b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'\n' => Kind::EndsRow,
        b',' | b'\t' => Kind::EndsCell,
        b';' | b'|' => Kind::Either,
        b' ' | b'"' | b'\'' | b'\r' => Kind::Space,
        _ => Kind::Word,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Word,
    Space,
    EndsCell,
    EndsRow,
    Either,
}

static KINDS: [Kind; 256] = {
    let (mut kinds, mut byte) = ([Kind::Word; 256], 0);
    while byte < 256 {
        kinds[byte] = kind(byte as u8);
        byte += 1;
    }
    kinds
};

/// More cells than this are no board, and no array of boards that is worth holding at once.
const MOST_CELLS: usize = 1 << 22;

impl Rows {
    /// Reads the cells of `text`.
    pub fn read(text: &str) -> Result<Self, Error> {
        let text = &*typography::plain(text);
        let (size, text) = match text.split_once(':') {
            Some((prefix, rest)) if is_size(prefix) => (Some(prefix.parse()?), rest),
            _ => (None, text),
        };
        let mut rows = Self { size, ..Self::default() };
        let mut longest_word = 0;
        rows.scan(text, |rows, word| {
            longest_word = longest_word.max(word.len());
            rows.cells.push(Cell::Number(number(word)?));
            Some(())
        })
        .map(|()| {
            // `813402765` or `813/402/765`: one word a row, and few enough characters to be single digits.
            let may_be_compact = rows.cells.len() == rows.lengths.len() && longest_word > 1;
            if may_be_compact && let Some(compact) = Self::read_compact(text, size) {
                rows = compact;
            }
            rows
        })
        .or_else(|error| Self::read_compact(text, size).ok_or(error))
    }

    fn read_compact(text: &str, size: Option<Size>) -> Option<Self> {
        let (mut rows, mut words) = (Self { size, compact: true, ..Self::default() }, 0);
        let read = rows.scan(text, |rows, word| {
            words += 1;
            (words <= 10).then_some(())?;
            (0..word.len().min(11)).try_for_each(|at| {
                rows.cells.push(Cell::Number(number(word.get(at..=at)?)?));
                Some(())
            })
        });
        let is_date = text.matches(['-', '.']).count() > 1;
        (read.is_ok() && !is_date && words == rows.lengths.len() && (4..=10).contains(&rows.cells.len()))
            .then_some(rows)
    }

    /// Hands each word of `text` to `take`, and records the empty cells and the ends of rows between the words.
    fn scan(&mut self, text: &str, mut take: impl FnMut(&mut Self, &str) -> Option<()>) -> Result<(), Error> {
        let (bytes, mut at, mut row_start) = (text.as_bytes(), 0, 0);
        // Whether the cell that the next separator ends has a word, and whether a separator opened it.
        let (mut filled, mut opened) = (false, false);
        let mut either = None;
        while at <= bytes.len() {
            let (start, byte) = (at, bytes.get(at).copied().unwrap_or(b'\n'));
            at += 1;
            let kind = match KINDS[usize::from(byte)] {
                Kind::Either => *either.get_or_insert_with(|| semicolon_or_bar(text)),
                kind => kind,
            };
            match kind {
                Kind::Word => {
                    at += bytes[at..].iter().take_while(|&&byte| KINDS[usize::from(byte)] == Kind::Word).count();
                    take(self, &text[start..at]).ok_or_else(|| {
                        Error::notation(format!("{} is neither a tile's number nor a blank", quote(&text[start..at])))
                    })?;
                    filled = true;
                }
                Kind::EndsCell => {
                    self.cells.extend((!filled).then_some(Cell::Empty));
                    (filled, opened) = (false, true);
                }
                Kind::EndsRow => {
                    self.cells.extend((opened && !filled).then_some(Cell::Empty));
                    if self.cells[row_start..].iter().all(|&cell| cell == Cell::Empty) {
                        self.cells.truncate(row_start);
                    } else {
                        self.lengths.push(self.cells.len() - row_start);
                    }
                    (filled, opened, row_start) = (false, false, self.cells.len());
                }
                Kind::Space | Kind::Either => {}
            }
            if self.cells.len() > MOST_CELLS {
                return Err(Error::notation(format!("too many cells: a board is at most {0}x{0}", Size::MAX_SIDE)));
            }
        }
        Ok(())
    }

    /// The numbers, without the empty cells.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.cells.iter().filter_map(|&cell| if let Cell::Number(number) = cell { Some(number) } else { None })
    }

    pub fn each_row(&self) -> impl Iterator<Item = &[Cell]> {
        self.lengths.iter().scan(0, |end, length| {
            *end += length;
            Some(&self.cells[*end - length..*end])
        })
    }

    pub fn push_row(&mut self, row: &[Cell]) {
        self.cells.extend_from_slice(row);
        self.lengths.push(row.len());
    }
}

/// `8 1 3;4 0 2` and `813|402` have rows between the marks; `8;1;3` and the drawn `| 8 | 1 | 3 |` have cells.
fn semicolon_or_bar(text: &str) -> Kind {
    let has_two_words = |part: &str| words(part).nth(1).is_some();
    let is_drawn = text.trim_start().starts_with('|');
    let parts_are_rows =
        text.split([';', '|', '/', ']', ')']).take(MOST_CELLS).any(has_two_words) || !is_drawn && !text.contains(';');
    if parts_are_rows { Kind::EndsRow } else { Kind::EndsCell }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |character: char| u8::try_from(character).is_ok_and(|byte| KINDS[usize::from(byte)] != Kind::Word);
    text.split(separates).filter(|word| !word.is_empty())
}

/// Whether `text` has the shape `WIDTHxHEIGHT`.
pub(super) fn is_size(text: &str) -> bool {
    text.trim().split_once(['x', 'X']).is_some_and(|(width, height)| is_digits(width) && is_digits(height))
}

/// The number that `word` stands for: 0 for a mark of the blank or a program's missing value, and 8 for a spreadsheet's `8.0`.
#[inline]
pub(super) fn number(word: &str) -> Option<u32> {
    match *word.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [b'_' | b'x' | b'X' | b'.' | b'*' | b'-'] | [b'_', b'_'] => Some(0),
        _ if matches!(word, "null" | "None" | "nan" | "NaN") => Some(0),
        [b'0'..=b'9', ..] => word.parse().ok().or_else(|| {
            word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number < 4e9).map(|number| number as u32)
        }),
        _ => None,
    }
}
