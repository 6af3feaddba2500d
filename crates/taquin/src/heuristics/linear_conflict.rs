use smallvec::SmallVec;

use super::{Estimator, Manhattan, Slide, Term};
use crate::notation::counted;
use crate::puzzle::{BLANK, Board, Tile};

/// Manhattan distance, plus 2 for each tile that must step out of its goal row or column and back (Hansson, Mayer and
/// Yung, 1992).
///
/// Tiles that stay in a line cannot pass each other, so only a rising subsequence of them can stay. Adding 2 for each
/// reversed pair instead would overestimate: in `3 1 2`, one detour resolves two pairs.
pub(crate) struct LinearConflict(Manhattan);

/// A row (axis 0) or a column (axis 1), and its number.
type Line = (usize, usize);

impl LinearConflict {
    pub fn new(goal: &Board) -> Self {
        Self(Manhattan::new(goal))
    }

    fn lines(&self) -> impl Iterator<Item = Line> {
        (0..self.0.size.height()).map(|row| (0, row)).chain((0..self.0.size.width()).map(|column| (1, column)))
    }

    /// The tiles that stand in `line` and belong in it, in order.
    fn residents(&self, (axis, number): Line, tile_at: impl Fn(usize) -> Tile) -> impl Iterator<Item = Tile> {
        let (width, height) = (self.0.size.width(), self.0.size.height());
        let (first, step, length) = if axis == 0 { (number * width, 1, width) } else { (number, width, height) };
        let tiles = (0..length).map(move |place| tile_at(first + place * step));
        tiles.filter(move |&tile| tile != BLANK && self.0.home(tile)[axis] == number)
    }

    /// How many residents must leave: all but a longest rising subsequence, found by patience sorting.
    fn detours(&self, line: Line, tile_at: impl Fn(usize) -> Tile) -> u32 {
        let (mut piles, mut detours) = (SmallVec::<[u8; 32]>::new(), 0);
        for tile in self.residents(line, tile_at) {
            let home = self.0.home(tile)[1 - line.0] as u8;
            if piles.last().is_none_or(|&top| top < home) {
                piles.push(home);
            } else {
                let pile = piles.partition_point(|&top| top < home);
                (piles[pile], detours) = (home, detours + 1);
            }
        }
        detours
    }
}

impl Estimator for LinearConflict {
    fn estimate(&self, tiles: &[Tile]) -> u32 {
        self.0.estimate(tiles) + 2 * self.lines().map(|line| self.detours(line, |cell| tiles[cell])).sum::<u32>()
    }

    fn working(&self, tiles: &[Tile]) -> Vec<Term> {
        let conflict = |line: Line| {
            let (detours, name) = (self.detours(line, |cell| tiles[cell]), ["row", "column"][line.0]);
            let reason = format!(
                "out of order in {name} {}: {} must step aside and back",
                line.1 + 1,
                counted(detours as usize, "tile")
            );
            (detours > 0).then(|| Term {
                tiles: self.residents(line, |cell| tiles[cell]).collect(),
                reason,
                value: 2 * detours,
            })
        };
        let manhattan = Term { tiles: Vec::new(), reason: "Manhattan distance".into(), value: self.0.estimate(tiles) };
        [manhattan].into_iter().chain(self.lines().filter_map(conflict)).collect()
    }

    /// Only the tile's own goal line can change, and only if the tile enters or leaves it.
    fn after(&self, before: u32, slide: Slide, tiles: &[Tile]) -> u32 {
        let (from, to, estimate) =
            (self.0.place(slide.from), self.0.place(slide.to), self.0.after(before, slide, tiles));
        let axis = usize::from(from[0] == to[0]);
        let line = (axis, self.0.home(slide.tile)[axis]);
        if line.1 != from[axis] && line.1 != to[axis] {
            return estimate;
        }
        let earlier = |cell| {
            if cell == slide.from {
                slide.tile
            } else if cell == slide.to {
                BLANK
            } else {
                tiles[cell]
            }
        };
        estimate + 2 * self.detours(line, |cell| tiles[cell]) - 2 * self.detours(line, earlier)
    }
}
