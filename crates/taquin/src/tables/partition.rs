//! Which tiles go into which table.

use super::{CellSet, cells::collect};
use crate::puzzle::{Size, Symmetry};

/// Disjoint sets of goal cells that cover all but the blank's. The values of their tables add up.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Partition(pub Vec<CellSet>);

/// Partitions that beat the plain cuts of [`Partition::pair`], by the most tiles in a pattern. A letter names the
/// pattern of a goal cell and `_` is the blank's. Each serves all its mirror images too. They come from hill
/// climbing on the nodes searched for random boards.
const DRAWN: &[(usize, &str)] = &[
    (5, "_aac/aaac/bbcc/bbbc"),
    (5, "a_bb/aabb/accb/accc"),
    (5, "a_ac/aaac/bbcc/bbbc"),
    (5, "aabb/a_bb/accb/accc"),
    (6, "_aaa/aaac/bbbc/bbbc"),
    (6, "a_ba/abcc/bbcc/bbcc"),
    (6, "a_bb/aabb/aabb/accc"),
    (6, "bbbb/a_bb/accc/accc"),
];

impl Partition {
    /// Two partitions whose patterns have at most `tiles` tiles, and which cut the board in different places, so that
    /// each sees conflicts that the other misses.
    pub fn pair(size: Size, goal_blank: usize, tiles: usize) -> [Self; 2] {
        let mut symmetries: Vec<Symmetry> = Symmetry::upright(size).collect();
        // The nearer the blank is to the first cell, the sooner a cut has passed it and can follow whole rows.
        symmetries.sort_by_key(|symmetry| symmetry.cell(goal_blank));
        let upright = symmetries[0];
        let (width, height) = (upright.size().width(), upright.size().height());

        let drawings = DRAWN.iter().filter(|(most, _)| *most == tiles).map(|(_, drawing)| drawing);
        let drawn = drawings.flat_map(|drawing| symmetries.iter().filter_map(|&s| Self::drawn(drawing, s, goal_blank)));
        let by_rows = Self::cut(size, goal_blank, tiles, |cell| upright.cell(cell));
        let by_columns =
            Self::cut(size, goal_blank, tiles, |cell| upright.cell(cell) % width * height + upright.cell(cell) / width);

        let mut choices = drawn.chain([by_rows, by_columns]);
        let first = choices.next().expect("there are always the plain cuts");
        let second = choices.find(|other| *other != first).unwrap_or_else(|| first.clone());
        [first, second]
    }

    /// Lists the goal cells by `key` and cuts the list into patterns of `tiles` from its end.
    fn cut(size: Size, goal_blank: usize, tiles: usize, key: impl Fn(usize) -> usize) -> Self {
        let mut cells: Vec<usize> = (0..size.cells()).filter(|&cell| cell != goal_blank).collect();
        cells.sort_by_key(|&cell| key(cell));
        Self(cells.rchunks(tiles).map(|pattern| collect(pattern.iter().copied())).collect())
    }

    /// The partition that `symmetry` turns into `drawing`, if the sizes and the blanks agree.
    fn drawn(drawing: &str, symmetry: Symmetry, goal_blank: usize) -> Option<Self> {
        let (size, letters) = (symmetry.size(), drawing.replace('/', "").into_bytes());
        let fits = drawing.find('/') == Some(size.width()) && letters.len() == size.cells();
        let pattern = |letter| collect((0..size.cells()).filter(|&cell| letters[symmetry.cell(cell)] == letter));
        (fits && letters[symmetry.cell(goal_blank)] == b'_')
            .then(|| Self((b'a'..).map(pattern).take_while(|&homes| homes != 0).collect()))
    }
}
