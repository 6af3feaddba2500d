//! A record with named fields, from a table or from JSON.

use super::{
    Given,
    board::contradiction,
    cells::Rows,
    read_board, read_goal,
    typography::{plain, spreadsheet_digits},
};
use crate::{
    Error,
    error::quote,
    puzzle::{Board, Goal, Puzzle, Size},
};

/// The names of the fields, in the order of [`Fields`].
pub(super) const NAMES: [&str; 5] = ["board", "goal", "width", "height", "id"];

/// Whether a heading or a key is `name`, whatever its case and the marks around it.
pub(super) fn is_named(heading: &str, name: &str) -> bool {
    heading.trim_matches(|mark: char| mark.is_whitespace() || "\"'#*".contains(mark)).eq_ignore_ascii_case(name)
}

/// The text of each field that is present and not empty.
pub(super) type Fields<'a> = [Option<&'a str>; 5];

/// The puzzle that `fields` describe. `in_cells` says that they come from a spreadsheet.
pub(super) fn puzzle(
    [board, goal, width, height, _]: Fields,
    in_cells: bool,
    given: &mut Given,
) -> Result<Puzzle, Error> {
    let side = |name: &str, text: Option<&str>| {
        let read = |text: &str| {
            let side = spreadsheet_digits(&plain(text)).and_then(|digits| digits.parse::<usize>().ok());
            side.ok_or_else(|| Error::notation(format!("the {name} {} is no whole number", quote(text))))
        };
        text.map(read).transpose()
    };
    let (width, height) = (side("width", width)?, side("height", height)?);
    let board = board.ok_or_else(|| Error::notation("the board is missing"))?;
    // Rounding the other side up makes room for a dropped zero.
    let cells = || match spreadsheet_digits(board).filter(|_| in_cells) {
        Some(digits) => Ok(digits.len()),
        None => Rows::read(board).map(|rows| rows.cells.len()),
    };
    let size = match (width, height) {
        (Some(width), Some(height)) => Some(Size::new(width, height)?),
        (Some(width), None) => Some(Size::new(width, cells()?.div_ceil(width.max(1)))?),
        (None, Some(height)) => Some(Size::new(cells()?.div_ceil(height.max(1)), height)?),
        (None, None) => None,
    };
    if let (Some(own), Some(given)) = (size, given.size)
        && own != given
    {
        return Err(contradiction(own, given));
    }
    let size = size.or(given.size);
    let start = if in_cells { board_in_cell(board, size) } else { read_board(board, size) }?;
    let Some(goal) = goal else { return given.puzzle(start) };
    let size = Some(start.size());
    let repaired = in_cells.then(|| board_in_cell(goal, size).ok()).flatten();
    let puzzle = Puzzle::new(start, &repaired.map_or_else(|| read_goal(goal, size), |board| Ok(Goal::Board(board)))?)?;
    if given.goal.is_some() && given.puzzle(puzzle.start().clone())? != puzzle {
        return Err(Error::notation(format!("the file gives the goal {}, but --goal names another", puzzle.goal())));
    }
    Ok(puzzle)
}

/// Reads a board from a cell, where a spreadsheet may have taken a compact board for a number: `012345678` then
/// comes back as `12345678`, `12345678.0` or `12,345,678`.
pub(super) fn board_in_cell(text: &str, size: Option<Size>) -> Result<Board, Error> {
    let error = match read_board(text, size) {
        Ok(board) => return Ok(board),
        Err(error) => error,
    };
    let digits = spreadsheet_digits(&plain(text)).ok_or(error)?;
    read_board(&digits, size).or_else(|error| read_board(&format!("0{digits}"), size).map_err(|_| error)).map_err(
        |error| {
            let is_rounded = text.contains(['e', 'E']) && digits.ends_with("00");
            let advice = "is a board that a spreadsheet has rounded: format the column as text, and enter it again";
            if is_rounded { Error::notation(format!("{} {advice}", quote(text))) } else { error }
        },
    )
}
