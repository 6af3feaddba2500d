use std::{io::Read, iter::successors, str::FromStr};

use strum::{Display, EnumString, VariantNames};

use super::{
    cells::number,
    lines::{Lines, MOST_BYTES, append, is_frame, without_comment},
    typography,
};
use crate::{
    Error,
    error::quote,
    puzzle::{Board, Move},
};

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

/// The letter of the way that the blank goes.
impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.letter())
    }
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

/// Moves as somebody wrote them, before it is known whether they are legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenMoves {
    /// Directions, of the blank or of the tiles.
    Ways(Vec<Move>),
    /// The numbers of the tiles that slide.
    Tiles(Vec<u32>),
}

impl WrittenMoves {
    /// Reads the moves in a file.
    pub fn read(bytes: impl Read + Send + 'static) -> Result<Self, Error> {
        let (mut lines, mut text) = (Lines::new(bytes), String::new());
        while let Some(line) = lines.next()? {
            append(&mut text, &line)?;
        }
        text.parse()
    }
}

/// Reads `RRU`, `R2U`, `r r u`, `['Right', 'Up']`, `>>^`, `→→↑`, `5 6 3`, or the JSON of a [`Row`](crate::Row).
impl FromStr for WrittenMoves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let solved = text.trim_start().starts_with('{').then(|| serde_json::from_str::<Solved>(text).ok()).flatten();
        let text = solved.as_ref().map_or(text, |solved| &solved.moves);
        let is_separator = |mark: char| mark.is_whitespace() || ",;-|/[](){}'\"`".contains(mark);
        // Between words, `->` is a separator and no move to the right.
        let text = typography::plain(text);
        let text = if text.contains("->") && text.contains(char::is_alphanumeric) {
            text.replace("->", " ").into()
        } else {
            text
        };
        let lines = text.lines().map(without_comment).filter(|line| !line.trim().is_empty() && !is_frame(line));
        let words = lines.enumerate().flat_map(|(place, line)| bare(line, place == 0).split(is_separator));
        // A point parts words too, but not in `5.0`.
        let words = words.flat_map(|word| word.splitn(if number(word).is_some() { 1 } else { usize::MAX }, '.'));
        let words = words.filter(|word| !matches!(*word, "" | "."));
        let wrong = |word| {
            Error::notation(format!("{} is no move: write U, D, L and R, words, arrows or tile numbers", quote(word)))
        };
        if words.clone().next().is_some_and(|word| word.starts_with(|first: char| first.is_ascii_digit())) {
            return words
                .map(|word| number(word).ok_or_else(|| wrong(word)))
                .collect::<Result<_, _>>()
                .map(Self::Tiles);
        }
        let mut moves = Vec::new();
        for word in words {
            let mut rest = word;
            while !rest.is_empty() {
                let (way, after) = first_way(rest).ok_or_else(|| wrong(word))?;
                rest = after.trim_start_matches(|digit: char| digit.is_ascii_digit());
                let count =
                    if rest.len() == after.len() { Ok(1) } else { after[..after.len() - rest.len()].parse::<u8>() };
                moves.extend(std::iter::repeat_n(way, count.map_err(|_| wrong(word))?.into()));
                if moves.len() > MOST_BYTES {
                    return Err(Error::notation(format!("there are more than {MOST_BYTES} moves")));
                }
            }
        }
        Ok(Self::Ways(moves))
    }
}

#[derive(serde::Deserialize)]
struct Solved {
    moves: String,
}

/// A line's moves. Directions may have a number such as `12.` before them, and the first line a label such as `Moves:`
/// that does not itself start with moves.
fn bare(line: &str, is_first: bool) -> &str {
    let is_number =
        |(number, rest): &(&str, &str)| typography::is_digits(number.trim()) && first_way(rest.trim_start()).is_some();
    let is_label = |(label, _): &(&str, &str)| {
        let word = label.trim_start().split(|mark: char| !mark.is_alphabetic()).next();
        is_first && successors(word, |rest| Some(first_way(rest)?.1)).all(|rest| !rest.is_empty())
    };
    let parts = line.split_once(':').filter(is_label).or(line.split_once(['.', ')', ':']).filter(is_number));
    parts.map_or(line, |(_, rest)| rest)
}

/// The move that `text` starts with, and the text after it.
fn first_way(text: &str) -> Option<(Move, &str)> {
    const NAMES: [(&str, &str); 4] = [("up", "uU^↑⬆"), ("down", "dDvV↓⬇"), ("left", "lL<←⬅"), ("right", "rR>→➡")];
    let first = text.chars().next()?;
    let (way, (word, _)) = Move::ALL.into_iter().zip(NAMES).find(|(_, (_, marks))| marks.contains(first))?;
    let is_spelt_out = text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    Some((way, text[if is_spelt_out { word.len() } else { first.len_utf8() }..].trim_start_matches('\u{fe0f}')))
}
