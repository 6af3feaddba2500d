//! One file a command.

pub mod census;
pub mod compare;
pub mod explain;
pub mod generate;
pub mod solve;
pub mod tables;
pub mod trace;
pub mod ui;
pub mod verify;

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Context;

use crate::terminal;

/// Writes a result. Unlike `print!`, it makes an error of a closed pipe, and no panic.
fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    terminal::clear();
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush())
}

/// One line of JSON Lines.
fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data") + "\n"
}

/// Only an SVG file may be written, so that a slip cannot overwrite the file of boards.
fn svg_path(text: &str) -> Result<std::path::PathBuf, &'static str> {
    let path = Path::new(text);
    path.extension()
        .filter(|end| end.eq_ignore_ascii_case("svg"))
        .map(|_| path.into())
        .ok_or("a plot's name ends in .svg")
}

fn save(path: &Path, svg: &str) -> anyhow::Result<()> {
    std::fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))
}
