//! Reading and writing boards and moves, in the forms that people use.
//!
//! ```
//! use taquin::Board;
//!
//! let board: Board = "[[8, 1, 3], [4, 0, 2], [7, 6, 5]]".parse()?;
//! assert_eq!(board, "8134_2765".parse()?);
//! assert_eq!(board.to_string(), "8 1 3/4 0 2/7 6 5");
//! # Ok::<(), taquin::Error>(())
//! ```

mod board;
mod cells;
mod csv;
mod document;
mod fields;
mod given;
mod json;
mod lines;
mod moves;
mod plain;
mod table;
mod typography;
mod words;

pub use board::{read_board, read_goal};
pub use document::{Document, Record};
pub use given::Given;
pub use moves::{MoveStyle, WrittenMoves, letters, write_moves};
pub use words::{counted, grouped};
