//! Breadth-first search over a whole small puzzle, at two bits for each arrangement.
//!
//! A board is the blank's cell and the rank of the order of its tiles, read row by row. Each cell has a bit set over the
//! ranks. A horizontal move keeps the rank, so it is a union of sets; a vertical one rewrites a few digits of it.

use rayon::prelude::*;

use crate::{
    Error,
    platform::{Limit, Watch, cpu, memory::Pages},
    puzzle::{BLANK, Board, PerCell, Size, Symmetry, Tile},
    tables::{factorial, rank},
};

pub(super) const MAX_CELLS: usize = 12;

/// The boards at one distance from a goal, and the means to go on to the next distance.
pub(super) struct Layers {
    pub distance: u32,
    /// The number of boards at that distance.
    pub count: u64,
    size: Size,
    /// The board stood on its narrow side, where vertical moves pass the fewest tiles.
    upright: Size,
    /// For each upright cell, the board's cell.
    cells: Vec<usize>,
    /// The goal's tiles in upright reading order: the order of rank 0.
    tiles: Vec<Tile>,
    /// The blank's cells of the colour that it is on now, and of the other colour.
    current: Vec<Blank>,
    other: Vec<Blank>,
}

/// The boards with the blank on one cell.
struct Blank {
    cell: usize,
    seen: Pages<u64>,
    latest: Pages<u64>,
}

impl Layers {
    pub fn new(goal: &Board, watch: &Watch) -> Result<Self, Error> {
        let size = goal.size();
        if size.cells() > MAX_CELLS {
            return Err(Error::options(format!(
                "a census reaches {MAX_CELLS} cells, such as 4x3 or 6x2, but {size} has {}",
                size.cells()
            )));
        }
        let symmetry = Symmetry::upright(size).next().expect("every board can stand upright");
        let (upright, blank, words) =
            (symmetry.size(), symmetry.cell(goal.blank()), factorial(size.cells() - 1).div_ceil(64));
        if !watch.fits(16 * (words * size.cells()) as u64) {
            return Err(Limit::Memory.into());
        }
        let mut cells: Vec<usize> = (0..size.cells()).collect();
        cells.sort_by_key(|&cell| symmetry.cell(cell));
        let tiles = cells.iter().map(|&cell| goal.tiles()[cell]).filter(|&tile| tile != BLANK).collect();
        let (mut current, mut other) = (Vec::new(), Vec::new());
        for cell in 0..size.cells() {
            let mut sets = Blank {
                cell,
                seen: Pages::zeroed(words).map_err(Limit::from)?,
                latest: Pages::zeroed(words).map_err(Limit::from)?,
            };
            (sets.seen[0], sets.latest[0]) = (u64::from(cell == blank), u64::from(cell == blank));
            if upright.distance(cell, blank) % 2 == 0 { &mut current } else { &mut other }.push(sets);
        }
        Ok(Self { distance: 0, count: 1, size, upright, cells, tiles, current, other })
    }

    /// Goes on to the next distance. After the last, `count` is 0.
    pub fn advance(&mut self) {
        let (upright, sources) = (self.upright, &self.current);
        let reach = |target: &mut Blank| {
            let (seen, latest) = (&mut *target.seen, &mut *target.latest);
            // What `latest` held is among the seen, so it needs no clearing.
            for source in sources.iter().filter(|source| upright.distance(source.cell, target.cell) == 1) {
                if upright.row(source.cell) == upright.row(target.cell) {
                    latest.iter_mut().zip(&*source.latest).for_each(|(word, source)| *word |= source);
                } else {
                    cpu::vectorised(
                        #[inline(always)]
                        || carry(upright, source.cell, target.cell, &source.latest, latest),
                    );
                }
            }
            let keep_new = |(latest, seen): (&mut u64, &mut u64)| {
                (*latest, *seen) = (*latest & !*seen, *latest | *seen);
                u64::from(latest.count_ones())
            };
            cpu::vectorised(
                #[inline(always)]
                || latest.iter_mut().zip(seen).map(keep_new).sum::<u64>(),
            )
        };
        self.count = self.other.par_iter_mut().with_max_len(1).map(reach).sum();
        self.distance += 1;
        std::mem::swap(&mut self.current, &mut self.other);
    }

    /// The boards at this distance, in an order that is always the same.
    pub fn boards(&self) -> impl ParallelIterator<Item = Board> {
        self.current.par_iter().flat_map(move |blank| {
            let ranks = blank.latest.par_iter().enumerate().flat_map_iter(|(at, &word)| ones(at, word));
            ranks.map(move |rank| self.board(blank.cell, rank))
        })
    }

    /// The same boards, on this thread.
    pub fn boards_in_turn(&self) -> impl Iterator<Item = Board> {
        self.current.iter().flat_map(move |blank| {
            let ranks = blank.latest.iter().enumerate().flat_map(|(at, &word)| ones(at, word));
            ranks.map(move |rank| self.board(blank.cell, rank))
        })
    }

    fn board(&self, blank: usize, mut rank: u32) -> Board {
        let mut order = PerCell::from_slice(&self.tiles);
        let mut weight = factorial(order.len()) as u32;
        for place in 0..order.len() {
            weight /= (order.len() - place) as u32;
            order[place..=place + (rank / weight) as usize].rotate_right(1);
            rank %= weight;
        }
        order.insert(blank, BLANK);
        let mut tiles = order.clone();
        self.cells.iter().zip(order).for_each(|(&cell, tile)| tiles[cell] = tile);
        Board::from_permutation(self.size, tiles)
    }
}

/// The places of the one bits of the word at `at`.
#[inline(always)]
fn ones(at: usize, word: u64) -> impl Iterator<Item = u32> {
    crate::tables::members(word).map(move |bit| (64 * at + bit) as u32)
}

/// Adds to `target` what the ranks in `source` become when the blank moves along its column.
///
/// The tile passes the others in a window as long as the board is wide. A rank's digit for a place counts the smaller
/// tiles after it, so only the window's digits change, and they alone decide how.
#[inline(always)]
fn carry(size: Size, from: usize, to: usize, source: &[u64], target: &mut [u64]) {
    let (width, tail) = (size.width(), size.cells() - 1 - from.min(to));
    let (run, windows) = (factorial(tail - width) as u32, (factorial(tail) / factorial(tail - width)) as u32);
    let change = |window: u32| {
        let (mut rest, mut order) = (window * run, Vec::from_iter(0..tail));
        for place in 0..width {
            let weight = factorial(tail - 1 - place) as u32;
            order[place..=place + (rest / weight) as usize].rotate_right(1);
            rest %= weight;
        }
        if to < from {
            order[..width].rotate_left(1)
        } else {
            order[..width].rotate_right(1)
        }
        (rank(order.into_iter()) as u32).wrapping_sub(window * run)
    };
    let changes: Vec<u32> = (0..windows).map(change).collect();
    // All places are worked out before any is written: a load behind a store to an unknown place may have to wait.
    let mut places = Vec::new();
    for (chunk, words) in source.chunks(64).enumerate() {
        for (at, &word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
            places.extend(ones(64 * chunk + at, word));
        }
        places.iter_mut().for_each(|rank| *rank = rank.wrapping_add(changes[(*rank / run % windows) as usize]));
        places.drain(..).for_each(|rank| target[rank as usize / 64] |= 1 << (rank % 64));
    }
}
