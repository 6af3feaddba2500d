//! A board that takes several lines.
//!
//! No tile stands twice on a board, so a line that mostly repeats the numbers before it starts a new board, and one
//! that does not is the next row of a grid. That settles the layout even where a board has a fault.

use rustc_hash::FxHashSet;

use super::{
    kinds::{Kind, Kinds},
    list::whole,
};
use crate::{
    Error,
    notation::cells::{Cell, Rows, is_size, number},
    puzzle::{Board, Size},
};

const MOST_CELLS: usize = Size::MAX_SIDE.pow(2);

/// Whether `next` is the second row of a grid that starts with `row`.
pub(super) fn is_second_row(row: &Rows, next: &Kind, after_gap: bool, size: Option<Size>) -> bool {
    match next {
        Kind::Cells(next) if after_gap => continues(row, &row.numbers().collect(), next),
        Kind::Cells(next) => {
            let stands_alone =
                next.lengths.len() > 1 || next.cells.len() != row.cells.len() && whole(next, size).is_some();
            !stands_alone && (row.cells.len() < 4 || !repeats(&row.numbers().collect(), next))
        }
        Kind::Faulty(_) => !after_gap && whole(row, size).is_none() && row.cells.len() < 9,
        _ => false,
    }
}

/// Reads the rows after `rows` up to the end of their grid.
pub(super) fn read(kinds: &mut Kinds, mut rows: Rows, size: Option<Size>) -> Result<Board, Error> {
    let mut seen: FxHashSet<u32> = rows.numbers().collect();
    let mut fault = None;
    for height in 1.. {
        let width = rows.each_row().map(|row| row.iter().filter(|&&cell| cell != Cell::Empty).count()).take(2).max();
        let may_end = Some(height) == size.map(Size::height).or(width);
        // Empty lines may stand inside a grid that is not yet a board.
        let after_gap = matches!(kinds.peek(), Kind::Gap) && rows.board(size).is_err() && kinds.skip_gaps();
        match kinds.peek() {
            Kind::Cells(next) if after_gap && !continues(&rows, &seen, next) => break,
            Kind::Cells(next) if next.lengths.len() == 1 && !(may_end && repeats(&seen, next)) => {
                if height <= Size::MAX_SIDE && rows.cells.len() <= 2 * MOST_CELLS {
                    seen.extend(next.numbers());
                    rows.push_row(&next.cells);
                } else if let Err(error) = Size::new(rows.lengths[0], height + 1) {
                    fault = Some(error);
                }
            }
            Kind::Faulty(error) if !may_end && !after_gap => {
                fault.get_or_insert_with(|| Error::notation(format!("in row {}: {error}", height + 1)));
            }
            _ => break,
        }
        kinds.take();
    }
    fault.map_or_else(|| rows.board(size), Err)
}

/// The size that a line such as `3 4` gives, in either order, if `next` shows that line to be no row.
pub(super) fn sides(line: &Rows, next: &Kind) -> Option<Size> {
    let (&[Cell::Number(a), Cell::Number(b)], Kind::Cells(next)) = (&line.cells[..], next) else { return None };
    let (a, b, width) = (a as usize, b as usize, next.lengths[0]);
    match width {
        _ if a == b && (width == a || width == a * b) => Size::new(a, b).ok(),
        3.. if width == a || width == b => Size::new(width, a + b - width).ok(),
        _ => None,
    }
}

/// Whether `word` may be one tile or one compact row.
pub(super) fn is_short(word: &str) -> bool {
    word.len() < 4 || number(word).is_some_and(|number| word.contains('.') && number < 1000)
}

/// The short words from `first` on, a line each: the rows of a compact grid, or a column of tiles. Either may follow a
/// lone number.
pub(super) fn column(kinds: &mut Kinds, first: &str, size: Option<Size>) -> Vec<String> {
    let is_compact_grid = |words: &[String]| {
        words.first().is_some_and(|first| words.len() == size.map_or(first.len(), Size::height))
            && Rows::read(&words.join("/")).is_ok_and(|rows| rows.compact && rows.board(size).is_ok())
    };
    let mut words = vec![first.to_owned()];
    while words.len() <= MOST_CELLS
        && !is_compact_grid(&words)
        && !is_compact_grid(&words[1..])
        && let Kind::Word(next) = kinds.peek()
        && (is_short(next) || words.len() > 1 && next.len() < 6)
        // A size may follow a count, but in a compact grid `4x2` is a row.
        && !(is_size(next) && first.len() < 3 && words.len() == 1)
    {
        words.push(next.clone());
        kinds.take();
    }
    words
}

/// Whether `next` is beyond doubt another row of the grid `rows`, which holds `seen`.
fn continues(rows: &Rows, seen: &FxHashSet<u32>, next: &Rows) -> bool {
    next.lengths[..] == rows.lengths[..1] && next.numbers().all(|number| !seen.contains(&number))
}

/// Whether most numbers of `next`, or of `seen` if those are fewer, are in both.
fn repeats(seen: &FxHashSet<u32>, next: &Rows) -> bool {
    2 * next.numbers().filter(|number| seen.contains(number)).count() > seen.len().min(next.numbers().count())
}
