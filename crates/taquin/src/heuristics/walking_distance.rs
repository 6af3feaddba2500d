use std::sync::{Arc, LazyLock, Mutex};

use rustc_hash::FxHashMap;

use super::{Estimator, Manhattan, Slide, Term, placed};
use crate::puzzle::{Board, Size, Tile};

/// The fewest vertical moves that sort the tiles into their rows, if tiles could change places freely within a row,
/// plus the same for columns (Takahashi).
pub(super) struct WalkingDistance {
    places: Manhattan,
    /// For rows and for columns.
    tables: [Arc<Table>; 2],
}

/// Three bits for each pair of lines: how many tiles stand in the first and belong in the second.
type Tally = u128;
type Table = FxHashMap<Tally, u8>;

const MOST_LINES: usize = 6;

/// Whether the tables are small: about a million tallies at most.
pub(super) fn fits(size: Size) -> bool {
    size.cells() <= 16 && size.width().max(size.height()) <= MOST_LINES
}

fn unit(line: usize, home: usize) -> Tally {
    1 << (3 * (line * MOST_LINES + home))
}

/// The distance of every tally from the goal's, by breadth-first search.
fn build(lines: usize, length: usize, blank_line: usize) -> Table {
    let goal = (0..lines).map(|line| unit(line, line) * length as Tally).sum::<Tally>() - unit(blank_line, blank_line);
    let (mut table, mut layer) = (Table::from_iter([(goal, 0)]), vec![(goal, blank_line)]);
    for distance in 1.. {
        for (tally, blank) in std::mem::take(&mut layer) {
            for line in [blank.wrapping_sub(1), blank + 1].into_iter().filter(|&line| line < lines) {
                for home in (0..lines).filter(|&home| tally & (7 * unit(line, home)) != 0) {
                    let next = tally - unit(line, home) + unit(blank, home);
                    table.entry(next).or_insert_with(|| {
                        layer.push((next, line));
                        distance
                    });
                }
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    table
}

impl WalkingDistance {
    pub fn new(goal: &Board) -> Self {
        static BUILT: LazyLock<Mutex<FxHashMap<[usize; 3], Arc<Table>>>> = LazyLock::new(Mutex::default);
        let (size, places) = (goal.size(), Manhattan::new(goal));
        let [row, column] = places.place(goal.blank());
        let table = |key: [usize; 3]| {
            BUILT.lock().unwrap().entry(key).or_insert_with(|| build(key[0], key[1], key[2]).into()).clone()
        };
        Self { places, tables: [[size.height(), size.width(), row], [size.width(), size.height(), column]].map(table) }
    }

    fn tally(&self, axis: usize, tiles: &[Tile]) -> Tally {
        placed(tiles).map(|(cell, tile)| unit(self.places.place(cell)[axis], self.places.home(tile)[axis])).sum()
    }

    fn moves(&self, axis: usize, tally: Tally) -> u32 {
        self.tables[axis][&tally].into()
    }
}

impl Estimator for WalkingDistance {
    fn estimate(&self, tiles: &[Tile]) -> u32 {
        (0..2).map(|axis| self.moves(axis, self.tally(axis, tiles))).sum()
    }

    fn working(&self, tiles: &[Tile]) -> Vec<Term> {
        let reasons =
            ["vertical moves to bring every tile to its row", "horizontal moves to bring every tile to its column"];
        let term = |(axis, reason): (usize, &str)| Term {
            tiles: Vec::new(),
            reason: reason.into(),
            value: self.moves(axis, self.tally(axis, tiles)),
        };
        reasons.into_iter().enumerate().map(term).collect()
    }

    fn after(&self, before: u32, slide: Slide, tiles: &[Tile]) -> u32 {
        let (from, to) = (self.places.place(slide.from), self.places.place(slide.to));
        let axis = usize::from(from[0] == to[0]);
        let (now, home) = (self.tally(axis, tiles), self.places.home(slide.tile)[axis]);
        before + self.moves(axis, now) - self.moves(axis, now - unit(to[axis], home) + unit(from[axis], home))
    }
}
