//! The weights of one stage, laid out as tables for one area and one goal.

use super::features::{self, BLANK, FIRST_OF_CELL, FIRST_OF_HOME, Feature, NEAR, PAIRS, SYMBOLS, Symbol, WALL};
use crate::anytime::grid::{Grid, Rect, Spot};

/// What a cell holds: the number of its home cell, times [`SYMBOLS`], plus its symbol.
/// A board is a piece for each cell, and then one for all that lies beyond the edge.
pub(super) type Piece = u16;

/// The most cells whose numbers fit in a piece.
pub(crate) const MAX_CELLS: usize = (1 << Piece::BITS) / SYMBOLS;

/// The size of the noise on a cost, against some 256 points for a step of a tile.
const NOISE_BITS: u32 = 5;

/// One tile, or the blank, in one cell.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    cost: i32,
    pub piece: Piece,
    pub distance: u16,
}

/// Rates boards: the lower, the likelier to lie on a short solution.
pub(super) struct Evaluation {
    cells: usize,
    blank_home: usize,
    /// By home and then by cell.
    placings: Vec<Placing>,
    /// For each cell, the cells that are [`NEAR`] it.
    pub near: Vec<[u16; NEAR.len()]>,
    /// By a cell's symbol, a direction and the neighbour's symbol: the pair's weight, less that with a blank cell.
    pairs: Box<[[[i16; SYMBOLS]; NEAR.len()]; SYMBOLS]>,
}

#[inline(always)]
pub(super) fn symbol(piece: Piece) -> usize {
    usize::from(piece) % SYMBOLS
}

#[inline(always)]
pub(super) fn home(piece: Piece) -> usize {
    usize::from(piece) / SYMBOLS
}

impl Evaluation {
    /// Each `salt` adds its own faint noise, so that searches of the same board part ways.
    pub fn new(area: Rect, blank_home: Spot, weights: &[i16], salt: u64) -> Self {
        let cells = area.cells();
        let placings = placings(area, blank_home, weights, salt);
        let number = |spot| if area.contains(spot) { area.cell(spot) } else { cells } as u16;
        let near = area.spots().map(|spot| NEAR.map(|step| number(spot + step))).collect();
        let mut pairs = Box::new([[[0; SYMBOLS]; NEAR.len()]; SYMBOLS]);
        for (way, features) in PAIRS.iter().enumerate() {
            let weight = |own: Symbol, other: usize| weights[usize::from(features[usize::from(own)][other])];
            for own in 0..BLANK {
                pairs[usize::from(own)][way] = std::array::from_fn(|other| weight(own, other) - weight(BLANK, other));
            }
        }
        Self { cells, blank_home: area.cell(blank_home), placings, near, pairs }
    }

    /// The memory that an evaluation takes.
    pub fn bytes(area: Rect) -> usize {
        area.cells().pow(2) * size_of::<Placing>() + size_of::<[[[i16; SYMBOLS]; NEAR.len()]; SYMBOLS]>()
    }

    pub fn board(&self, grid: &Grid) -> Vec<Piece> {
        let piece = |(spot, home)| self.placing(grid.area.cell(home), grid.area.cell(spot)).piece;
        grid.placed().map(piece).chain([WALL]).collect()
    }

    #[inline(always)]
    pub fn placing(&self, home: usize, cell: usize) -> Placing {
        self.placings[home * self.cells + cell]
    }

    /// The score of a board, up to a constant: what it adds to put the tiles one by one on a board of blanks.
    pub fn score(&self, board: &[Piece], scratch: &mut Vec<Piece>) -> i32 {
        scratch.clear();
        scratch.extend(std::iter::repeat_n(BLANK, self.cells).chain([WALL]));
        let put = |(cell, &piece): (usize, &Piece)| {
            scratch[cell] = piece;
            self.placing(home(piece), cell).cost + self.bonds(scratch, cell, piece)
        };
        board[..self.cells].iter().enumerate().map(put).sum()
    }

    /// What the pairs around `cell` weigh with `piece` in it, less what they weigh with a blank.
    #[inline(always)]
    fn bonds(&self, board: &[Piece], cell: usize, piece: Piece) -> i32 {
        let weights = self.pairs[symbol(piece)].iter().zip(&self.near[cell]);
        weights.map(|(weights, &near)| i32::from(weights[symbol(board[usize::from(near)])])).sum()
    }

    /// What the score and the Manhattan distance gain when the blank goes `way`, from `blank` to `next`.
    #[inline(always)]
    pub fn change(&self, board: &[Piece], blank: usize, way: usize, next: usize) -> (i32, i32) {
        let tile = home(board[next]);
        let (old, new) = (self.placing(tile, next), self.placing(tile, blank));
        let singles =
            new.cost - old.cost + self.placing(self.blank_home, next).cost - self.placing(self.blank_home, blank).cost;
        // On `board` the tile is still in its old cell, where its new bonds should see a blank.
        let behind = &self.pairs[symbol(new.piece)][way];
        let vacated = i32::from(behind[usize::from(BLANK)]) - i32::from(behind[symbol(old.piece)]);
        let pairs = self.bonds(board, blank, new.piece) + vacated - self.bonds(board, next, old.piece);
        (singles + pairs, i32::from(new.distance) - i32::from(old.distance))
    }
}

/// Every tile in every cell. The parts of a cost are few, so they are weighed first.
fn placings(area: Rect, blank_home: Spot, weights: &[i16], salt: u64) -> Vec<Placing> {
    let (spots, reach) = (Vec::from_iter(area.spots()), area.width() + area.height());
    let ways = Rect::sized(area.width(), area.height());
    let way_costs = Vec::from_iter(ways.spots().map(|way| weigh(features::of_way(way), weights)));
    let [cell_costs, home_costs] = [FIRST_OF_CELL, FIRST_OF_HOME].map(|first| {
        let cost = |end, distance| weigh(features::of_end(first, end, distance, area, blank_home), weights);
        Vec::from_iter(spots.iter().flat_map(|&end| (1..=reach).map(move |distance| cost(end, distance))))
    });
    let mut placings = Vec::with_capacity(spots.len().pow(2));
    for (tile, &home) in spots.iter().enumerate() {
        placings.extend(spots.iter().enumerate().map(|(cell, &spot)| {
            let distance = spot.distance(home);
            let cost = if home == blank_home {
                weigh(features::of_blank(distance), weights)
            } else if distance == 0 {
                0
            } else {
                let way = Spot::new((home.x - spot.x).abs(), (home.y - spot.y).abs());
                let ends = cell_costs[cell * reach + distance - 1] + home_costs[tile * reach + distance - 1];
                way_costs[ways.cell(way)]
                    + ends
                    + (key(tile, cell).wrapping_mul(salt) >> (u64::BITS - NOISE_BITS)) as i32
            };
            let piece = (tile * SYMBOLS) as Piece + features::symbol(spot, home, blank_home);
            Placing { cost, piece, distance: distance as u16 }
        }));
    }
    placings
}

fn weigh(features: impl IntoIterator<Item = Feature>, weights: &[i16]) -> i32 {
    features.into_iter().map(|(feature, amount)| amount * f32::from(weights[feature])).sum::<f32>() as i32
}

/// The Zobrist key of a tile in a cell.
#[inline(always)]
pub(super) fn key(tile: usize, cell: usize) -> u64 {
    let mixed = ((tile << 16 | cell) as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    mixed ^ mixed >> 32
}
