//! Lines that hold whole boards, perhaps after a serial number.

use crate::{
    Error,
    notation::cells::{Cell, Rows},
    puzzle::{Board, PerCell, Size},
};

/// A board's serial number, and the board.
pub(super) type Entry = (Option<u32>, Result<Board, Error>);

/// What the lines of a list have shown so far.
#[derive(Default)]
pub(super) struct List {
    /// Whether flat boards have a serial number in front, once one has shown it.
    numbered: Option<bool>,
}

impl List {
    /// A line of one row.
    pub fn flat(&mut self, row: &Rows, size: Option<Size>) -> Entry {
        let plain = row.board(size);
        if plain.is_ok() && self.numbered != Some(true) {
            self.numbered = Some(false);
            return (None, plain);
        }
        let Some((id, rest)) = without_serial(row).filter(|_| self.numbered != Some(false)) else {
            return (None, plain);
        };
        let (count, board) = (row.numbers().count(), rest.board(size));
        if self.numbered.is_none() {
            let Ok(board) = &board else { return (None, plain) };
            let oblong =
                (2..count).find(|&side| count.is_multiple_of(side)).and_then(|side| Size::new(count / side, side).ok());
            if let Some(oblong) = oblong.filter(|&oblong| size.is_none() && row.board(Some(oblong)).is_ok()) {
                let message = format!(
                    "this is a {} board after the serial number {id}, or a board of {count} cells such as {oblong}: choose with --size",
                    board.size()
                );
                return (None, Err(Error::notation(message)));
            }
        }
        self.numbered = Some(true);
        (Some(id), board)
    }

    /// A short cut for the usual line of a long list: a small board of `size` in bare numbers, with one mark between
    /// them or none at all. It gives what the full reading would, or nothing. `is_given` says that the size is more
    /// than a guess.
    pub fn bare(&self, line: &[u8], size: Size, is_given: bool) -> Option<Board> {
        let (cells, width) = (size.cells(), size.width());
        let mut tiles = [0; 64];
        let tiles = tiles.get_mut(..cells)?;
        let may_be_flat = is_given || width == size.height();
        if line.len() == cells && cells <= 10 && may_be_flat {
            tiles.iter_mut().zip(line).for_each(|(tile, byte)| *tile = byte.wrapping_sub(b'0').into());
        } else {
            let (mut rest, mut row_ends) = (line, 0);
            for (cell, tile) in tiles.iter_mut().enumerate() {
                rest = match rest {
                    _ if cell == 0 => rest,
                    [b' ' | b',', rest @ ..] => rest,
                    [b'/', rest @ ..] if cell == (row_ends + 1) * width => {
                        row_ends += 1;
                        rest
                    }
                    _ => return None,
                };
                (*tile, rest) = match rest {
                    [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
                        ((10 * (tens - b'0') + (ones - b'0')).into(), rest)
                    }
                    [ones @ b'0'..=b'9', rest @ ..] => ((ones - b'0').into(), rest),
                    _ => return None,
                };
            }
            let is_flat = row_ends == 0 && may_be_flat && self.numbered == Some(false);
            if !rest.is_empty() || !is_flat && row_ends + 1 != size.height() {
                return None;
            }
        }
        let seen = tiles.iter().fold(0_u64, |seen, &tile: &u16| seen | 1_u64.unbounded_shl(tile.into()));
        (seen == u64::MAX >> (64 - cells)).then(|| Board::from_permutation(size, PerCell::from_slice(tiles)))
    }
}

/// A line of several rows: one board, or an array of boards.
pub(super) fn nested(rows: &Rows, size: Option<Size>, mut found: impl FnMut(Entry)) {
    let board = rows.board(size);
    if board.is_ok() {
        return found((None, board));
    } else if let Some((id, rest)) = without_serial(rows)
        && let Ok(board) = rest.board(size)
    {
        return found((Some(id), Ok(board)));
    }
    let parts: Vec<_> = rows.each_row().collect();
    let join = |part: &[&[Cell]]| {
        let mut rows = Rows::default();
        part.iter().for_each(|row| rows.push_row(row));
        rows.board(size)
    };
    let fits = |&height: &usize| height < parts.len() && parts.chunks(height).take(2).all(|part| join(part).is_ok());
    match [1, size.map_or(parts[0].len(), Size::height)].into_iter().find(fits) {
        Some(height) => parts.chunks(height).for_each(|part| found((None, join(part)))),
        None => found((None, board)),
    }
}

/// The board that one line makes by itself, with or without a serial number.
pub(super) fn whole(rows: &Rows, size: Option<Size>) -> Option<Board> {
    rows.board(size).ok().or_else(|| without_serial(rows)?.1.board(size).ok())
}

fn without_serial(rows: &Rows) -> Option<(u32, Rows)> {
    let (Cell::Number(serial), true) = (*rows.cells.first()?, !rows.compact) else { return None };
    let mut rest = rows.clone();
    rest.cells.remove(0);
    rest.lengths[0] -= 1;
    rest.lengths.retain(|length| *length > 0);
    Some((serial, rest))
}
