//! One board, from text and to text.

use std::{fmt, str::FromStr};

use smallvec::SmallVec;

use super::{
    cells::{Cell, Rows, words},
    counted, typography,
};
use crate::{
    Error,
    error::quote,
    puzzle::{Board, Goal, NamedGoal, Size},
};

/// Reads one board in any form. Without `size`, rows give the shape, and a flat list must fill a square.
pub fn read_board(text: &str, size: Option<Size>) -> Result<Board, Error> {
    let board = Rows::read(text).and_then(|rows| rows.board(size));
    // `813 402 765`, or `813\n402\n765` as a shell leaves it: rows whose ends are marked another way.
    let retry = |text: String| Rows::read(&text).and_then(|rows| rows.board(size)).ok();
    board.or_else(|error| {
        let has_short_rows = text.len() < 32 && words(text).all(|word| (2..=5).contains(&word.len()));
        let compact = has_short_rows.then(|| words(text).collect::<Vec<_>>().join("/")).and_then(retry);
        compact.or_else(|| text.contains("\\n").then(|| text.replace("\\n", "/")).and_then(retry)).ok_or(error)
    })
}

/// Reads a goal's name, or a board in any form. `size` is the start's, where it is known: a flat list takes that shape.
pub fn read_goal(text: &str, size: Option<Size>) -> Result<Goal, Error> {
    if let Ok(named) =
        typography::plain(text).trim().trim_matches(['"', '\'']).replace(['_', ' '], "-").parse::<NamedGoal>()
    {
        return Ok(named.into());
    }
    if words(text).all(|word| word.len() > 1 && !word.contains(|character: char| character.is_ascii_digit())) {
        return Err(Error::notation(format!(
            "{} is no goal: use blank-last, blank-first, snail or a board",
            quote(text)
        )));
    }
    // A goal with a shape of its own is read as it stands, so that a mismatch is reported as one.
    let board = read_board(text, size).or_else(|error| read_board(text, None).map_err(|_| error));
    board.map(Goal::Board).map_err(|error| Error::notation(format!("in the goal: {error}")))
}

impl Rows {
    /// The board that these cells make.
    pub(super) fn board(&self, size: Option<Size>) -> Result<Board, Error> {
        let size = match (self.size, size) {
            (Some(own), Some(given)) if own != given => return Err(contradiction(own, given)),
            (own, given) => own.or(given),
        };
        let unpadded;
        let rows = if self.cells.contains(&Cell::Empty) {
            unpadded = self.without_padding(size);
            &unpadded
        } else {
            self
        };
        let mut numbers: SmallVec<[u32; 32]> = rows.numbers().collect();
        let size = rows.shape(size)?;
        let highest = size.cells() as u32;
        if !numbers.contains(&0)
            && let Some(place) = numbers.iter().position(|&number| number == highest)
        {
            numbers[place] = 0;
        }
        Board::new(size, &numbers)
    }

    fn shape(&self, given: Option<Size>) -> Result<Size, Error> {
        match (self.lengths.as_slice(), given) {
            ([], _) => Err(Error::notation("there is no board here")),
            (_, Some(size)) if self.is_flat() => Ok(size),
            (_, None) if self.is_flat() => self.square(),
            ([width, rest @ ..], _) => {
                if let Some(row) = rest.iter().position(|length| length != width) {
                    let (row, length, hint) = (row + 2, rest[row], self.blank_hint());
                    return Err(Error::notation(format!(
                        "row {row} has {}, but row 1 has {width}{hint}",
                        counted(length, "cell")
                    )));
                }
                let size = Size::new(*width, self.lengths.len())?;
                given.filter(|&given| given != size).map_or(Ok(size), |given| Err(contradiction(size, given)))
            }
        }
    }

    fn square(&self) -> Result<Size, Error> {
        let count = self.cells.len();
        let side = count.isqrt();
        if side * side == count && side > 1 || side >= Size::MAX_SIDE {
            return Size::new(side, count.div_ceil(side));
        }
        let advice = match (2..=side).rev().find(|&height| count.is_multiple_of(height)) {
            Some(height) => format!(
                "give the shape with --size, such as {0}x{height} or {height}x{0}, or part the rows with /",
                count / height
            ),
            None => "a tile or the blank is missing, or there is one too many".to_owned(),
        };
        let (subject, hint) = (counted(count, "cell") + if count == 1 { " makes" } else { " make" }, self.blank_hint());
        Err(Error::notation(format!("{subject} no square board: {advice}{hint}")))
    }

    /// A blank that is written as a space, or as a leading zero of a number, leaves no trace.
    fn blank_hint(&self) -> &'static str {
        let is_lost = self.cells.len() > 2 && !self.cells.contains(&Cell::Number(0));
        if is_lost { "; if the blank was left out, write it as 0 or _" } else { "" }
    }

    /// Whether the cells are one list: a single row, or a single column.
    fn is_flat(&self) -> bool {
        self.lengths.len() == 1 || self.lengths.len() == self.cells.len()
    }

    /// Drops the empty cells that only pad a spreadsheet, and makes a blank of the one that does not.
    fn without_padding(&self, size: Option<Size>) -> Self {
        let count = self.numbers().count();
        let is_whole = size.map_or(count.isqrt().pow(2) == count, |size| size.cells() == count);
        let has_blank = self.cells.contains(&Cell::Number(0)) || self.is_flat() && is_whole;
        let filled = |row: &[Cell]| {
            let is_filled = |cell: &Cell| *cell != Cell::Empty;
            row.iter().position(is_filled).unwrap_or(0)..row.iter().rposition(is_filled).map_or(0, |last| last + 1)
        };
        let mut columns =
            self.each_row().map(filled).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        if self.is_flat() && columns.len() == count {
            // The blank lies at one end of the list: the first if only that has room, and otherwise the last.
            columns = if columns.end == self.cells.len() {
                columns.start.saturating_sub(1)..columns.end
            } else {
                columns.start..columns.end + 1
            };
        }
        let mut rows = Self::default();
        for row in self.each_row() {
            let kept: Vec<Cell> = if has_blank {
                row.iter().copied().filter(|&cell| cell != Cell::Empty).collect()
            } else {
                let inside = row.iter().take(columns.end).skip(columns.start);
                inside.map(|&cell| if cell == Cell::Empty { Cell::Number(0) } else { cell }).collect()
            };
            rows.push_row(&kept);
        }
        rows
    }
}

pub(super) fn contradiction(found: Size, given: Size) -> Error {
    Error::notation(format!("the board is {found} (width by height), but the size is given as {given}"))
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read_board(text, None)
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read_goal(text, None)
    }
}

/// One line, with the rows parted by `/` and 0 for the blank.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for row in self.rows() {
            for tile in row {
                f.write_str(separator)?;
                fmt::Display::fmt(tile, f)?;
                separator = " ";
            }
            separator = "/";
        }
        Ok(())
    }
}

/// The tiles, row by row.
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.tiles().serialize(serializer)
    }
}
