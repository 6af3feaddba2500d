//! Python's boards become text, which the library reads as it reads any other.

use std::{borrow::Cow, ffi::OsString, fmt::Write};

use pyo3::{
    intern,
    prelude::*,
    types::{PyInt, PyList, PySequence, PyString, PyTuple},
};
use taquin::{
    Puzzle, Size, Tile,
    notation::{self, Record, WrittenMoves},
};
use taquin_cli::{flags::Shape, input::Input};

use crate::{
    Error,
    flags::{given, parse},
    refuse,
};

pub fn puzzle(board: &Bound<PyAny>, shape: &Shape) -> PyResult<Puzzle> {
    given(shape)?.read(&board_text(board)?).map_err(refuse)
}

/// The boards of an iterable, or those that the command finds in an argument. A faulty one is a record with an error.
pub fn records(boards: &Bound<PyAny>, shape: &Shape) -> PyResult<Vec<Record>> {
    let py = boards.py();
    if let Ok(argument) = boards.extract::<std::path::PathBuf>() {
        let size = shape.size.map(|size| format!("--size={size}"));
        let flags = size.into_iter().chain(shape.goal.as_ref().map(|goal| format!("--goal={goal}")));
        let input: Input = parse(flags.map(OsString::from).chain(["--".into(), argument.into()]))?;
        let records: Vec<_> = py.detach(|| input.records().map(Iterator::collect)).map_err(refuse)?;
        return match &records[..] {
            [Record { puzzle: Err(error), .. }] => Err(refuse(error)),
            _ => Ok(records),
        };
    }
    let mut given = given(shape)?;
    let record = |(board, line): (PyResult<Bound<PyAny>>, u64)| {
        py.check_signals()?;
        let puzzle = match board_text(&board?) {
            Ok(text) => given.read(&text),
            Err(error) if error.is_instance_of::<Error>(py) => {
                Err(taquin::Error::Notation(error.value(py).to_string()))
            }
            Err(error) => return Err(error),
        };
        Ok(Record { line, id: None, puzzle })
    };
    let each = boards.try_iter().map_err(|_| unfit("boards come as an iterable or a file's name", boards))?;
    each.zip(1..).map(record).collect()
}

/// A string as it is, or the cells of a flat or nested sequence or array.
#[pyfunction]
pub fn board_text<'a>(board: &'a Bound<PyAny>) -> PyResult<Cow<'a, str>> {
    if let Ok(text) = board.cast::<PyString>() {
        return Ok(text.to_string_lossy());
    }
    let mut text = String::with_capacity(64);
    // A `taquin.Board` is a flat tuple that knows its shape.
    if board.is_instance_of::<PyTuple>()
        && !board.is_exact_instance_of::<PyTuple>()
        && let Some(size) = board.getattr_opt(intern!(board.py(), "size"))?
    {
        let _ = write!(text, "{size}:");
    }
    write_cells(board, &mut text, false)?;
    Ok(text.into())
}

fn write_cells(cells: &Bound<PyAny>, text: &mut String, is_row: bool) -> PyResult<()> {
    const FORMS: &str = "a board is a string, an array, or a flat or nested sequence of numbers";
    let is_plain = cells.is_instance_of::<PyList>() || cells.is_instance_of::<PyTuple>();
    let each = if is_plain || cells.cast::<PySequence>().is_ok() {
        cells.try_iter()?
    } else if let Some(array) = cells.getattr_opt("__array__")? {
        // Not every array yields its rows: a data frame yields its labels.
        array.call0()?.call_method0("tolist")?.try_iter().map_err(|_| unfit(FORMS, cells))?
    } else {
        return Err(unfit(FORMS, cells));
    };
    for (place, cell) in each.enumerate() {
        let cell = cell?;
        if place >= Size::MAX_SIDE.pow(2) || text.len() > 1 << 24 {
            return Err(refuse(format!("too many cells: a board is at most {0}x{0}", Size::MAX_SIDE)));
        }
        if let Ok(Ok(number)) = cell.cast::<PyInt>().map(|number| number.extract::<i64>()) {
            text.push_str(itoa::Buffer::new().format(number));
        } else if cell.is_none() {
            text.push('_');
        } else if cell.is_instance_of::<PyString>() || cell.len().is_err() {
            text.push_str(&cell.str()?.to_string_lossy());
        } else if is_row {
            return Err(unfit("a row holds numbers", &cell));
        } else {
            write_cells(&cell, text, true)?;
            text.push('/');
        }
        text.push(' ');
    }
    Ok(())
}

fn unfit(rule: &str, value: &Bound<PyAny>) -> PyErr {
    value.get_type().name().map_or_else(|error| error, |kind| refuse(format!("{rule}, but this is of type {kind}")))
}

/// A board's tiles and width.
#[pyfunction]
pub fn read_board(board: &Bound<PyAny>, flags: Vec<String>) -> PyResult<(Vec<Tile>, usize)> {
    let size = if flags.is_empty() { None } else { parse::<Shape>(flags)?.size };
    let board = notation::read_board(&board_text(board)?, size).map_err(refuse)?;
    Ok((board.tiles().to_vec(), board.size().width()))
}

/// The tiles after each of the blank's moves, up to the first illegal one.
#[pyfunction]
pub fn replay(board: &Bound<PyAny>, moves: &str) -> PyResult<Vec<Vec<Tile>>> {
    let mut board = notation::read_board(&board_text(board)?, None).map_err(refuse)?;
    let WrittenMoves::Ways(ways) = moves.parse().map_err(refuse)? else {
        return Err(refuse("moves are U, D, L and R"));
    };
    Ok(ways.into_iter().map_while(|way| board.slide(way).map(|_| board.tiles().to_vec())).collect())
}
