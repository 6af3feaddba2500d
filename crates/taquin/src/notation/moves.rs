use strum::{Display, EnumString, VariantNames};

use crate::puzzle::{Board, Move};

/// How moves are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum MoveStyle {
    /// `UDLR` for the way the blank goes.
    #[default]
    Blank,
    /// `UDLR` for the way the tile goes.
    Tile,
    /// The number of each tile that slides.
    Numbers,
}

/// The letters of the ways that the blank goes.
pub fn letters(moves: &[Move]) -> String {
    String::from_utf8(moves.iter().map(|way| way.letter() as u8).collect()).expect("the letters are ASCII")
}

/// Writes `moves`, which must be legal from `start`.
pub fn write_moves(start: &Board, moves: &[Move], style: MoveStyle) -> String {
    match style {
        MoveStyle::Blank => letters(moves),
        MoveStyle::Tile => moves.iter().map(|way| way.opposite().letter()).collect(),
        MoveStyle::Numbers => {
            let mut board = start.clone();
            let tiles: Vec<String> =
                moves.iter().map_while(|&way| board.slide(way)).map(|tile| tile.to_string()).collect();
            tiles.join(" ")
        }
    }
}
