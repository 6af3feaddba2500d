//! What the evaluation sees of a board. It is a weighted sum of these features, none of which depends on the size.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::anytime::grid::{Rect, Spot};

/// A tile's way home, cut off at [`SIGHT`] cells on each axis; or the blank; or a cell beyond the edge.
pub(super) type Symbol = u16;

const SIGHT: i16 = 3;
const SPAN: i16 = 2 * SIGHT + 1;
pub(super) const BLANK: Symbol = (SPAN * SPAN) as Symbol;
pub(super) const WALL: Symbol = BLANK + 1;
/// A power of two above every symbol.
pub(super) const SYMBOLS: usize = 64;

/// The cells with which a cell forms pairs. The first four are one move away, in the order of the moves.
pub(super) const NEAR: [Spot; 12] = [
    Spot::new(0, -1),
    Spot::new(0, 1),
    Spot::new(-1, 0),
    Spot::new(1, 0),
    Spot::new(-1, -1),
    Spot::new(1, 1),
    Spot::new(1, -1),
    Spot::new(-1, 1),
    Spot::new(0, -2),
    Spot::new(0, 2),
    Spot::new(-2, 0),
    Spot::new(2, 0),
];

/// The Manhattan distances for each cell at which a search passes from one set of weights to the next.
const STAGE_ENDS: [f32; 4] = [0.6, 1.2, 2.4, 4.8];
pub(super) const STAGES: usize = STAGE_ENDS.len() + 1;

/// The distances at which the cost of a tile's way may bend.
const BENDS: [u16; 10] = [0, 1, 2, 3, 4, 6, 8, 11, 15, 20];

/// The features are numbered in this order: the blank's, a tile's way, its cell, its home, and pairs.
const BLANK_DISTANCE: usize = 0;
const FIRST_WAY: usize = 1;
pub(super) const FIRST_BEND: usize = FIRST_WAY + 25;
pub(super) const FIRST_OF_CELL: usize = FIRST_BEND + 2 * BENDS.len();
pub(super) const FIRST_OF_HOME: usize = FIRST_OF_CELL + 37;
const FIRST_PAIR: usize = 128;

/// Which set of weights suits a board with this Manhattan distance: 0 is nearest to the goal.
pub(super) fn stage(distance: usize, area: Rect) -> usize {
    STAGE_ENDS.partition_point(|&end| end * (area.cells() as f32) < distance as f32)
}

pub(super) fn symbol(spot: Spot, home: Spot, blank_home: Spot) -> Symbol {
    let digit = |offset: i16| offset.clamp(-SIGHT, SIGHT) + SIGHT;
    if home == blank_home { BLANK } else { (digit(home.y - spot.y) * SPAN + digit(home.x - spot.x)) as Symbol }
}

/// The number and the amount of a feature.
pub(super) type Feature = (usize, f32);

/// The feature of a blank at this distance from its home.
pub(super) fn of_blank(distance: usize) -> [Feature; 1] {
    [(BLANK_DISTANCE, distance as f32 / 4.0)]
}

/// The features of a tile that is `way` from its home, and not at it.
pub(super) fn of_way(way: Spot) -> impl Iterator<Item = Feature> {
    let (across, down) = (way.x.unsigned_abs(), way.y.unsigned_abs());
    let (long, short) = (across.max(down), across.min(down));
    let excesses = BENDS.into_iter().flat_map(move |bend| [long, short].map(|side| side.saturating_sub(bend)));
    let bends = (FIRST_BEND..).zip(excesses).filter(|&(_, excess)| excess > 0);
    let exact = (FIRST_WAY + usize::from(long.min(4) * 5 + short.min(4)), 1.0);
    bends.map(|(feature, excess)| (feature, f32::from(excess) / 2.0)).chain([exact])
}

/// The features, from `first` on, of one end of a way of this `distance`: the tile's cell, or its home.
/// The blank ends at its own home, so what lies far from there, or in a corner, is best finished early.
pub(super) fn of_end(first: usize, end: Spot, distance: usize, area: Rect, blank_home: Spot) -> [Feature; 4] {
    let remoteness = end.distance(blank_home) as f32 / (area.width() + area.height()) as f32;
    let margin = |at: i16, min: i16, max: i16| (at - min).min(max - at).min(2) as usize;
    let (x, y) = (margin(end.x, area.min.x, area.max.x), margin(end.y, area.min.y, area.max.y));
    let zone = x.max(y) * (x.max(y) + 1) / 2 + x.min(y);
    [
        (first + distance.min(6) - 1, 2.0 * remoteness),
        (first + 6 + distance.min(6) - 1, 2.0 * remoteness * remoteness),
        (first + 12, remoteness * distance as f32),
        (first + 13 + 4 * zone + distance.min(4) - 1, 1.0),
    ]
}

/// The features of two cells that are [`NEAR`] each other.
/// They are listed by direction, the cell's symbol and its neighbour's. Mirror images share a feature.
pub(super) static PAIRS: LazyLock<Vec<[[u16; SYMBOLS]; SYMBOLS]>> = LazyLock::new(|| {
    let mut numbers = FxHashMap::default();
    let mut features = vec![[[0; SYMBOLS]; SYMBOLS]; NEAR.len()];
    for (table, step) in features.iter_mut().zip(NEAR) {
        for (own, other) in (0..=WALL).flat_map(|own| (0..=WALL).map(move |other| (own, other))) {
            let next = (FIRST_PAIR + numbers.len()) as u16;
            table[usize::from(own)][usize::from(other)] = *numbers.entry(least_image(step, own, other)).or_insert(next);
        }
    }
    features
});

/// One name for all the ways to turn or mirror a pair, or to read it from its other end.
fn least_image(step: Spot, own: Symbol, other: Symbol) -> [Symbol; 3] {
    let code = |offset: Spot| ((offset.y + SIGHT) * SPAN + offset.x + SIGHT) as Symbol;
    let images = (0..8).flat_map(|symmetry| {
        let turn = |Spot { x, y }| {
            let mirrored = Spot::new(if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y });
            code(if symmetry & 4 == 0 { mirrored } else { mirrored.transposed() })
        };
        let image = |symbol: Symbol| match symbol {
            BLANK | WALL => symbol,
            _ => turn(Spot::new(symbol as i16 % SPAN - SIGHT, symbol as i16 / SPAN - SIGHT)),
        };
        [[turn(step), image(own), image(other)], [turn(step * -1), image(other), image(own)]]
    });
    images.min().expect("a pair is its own image")
}
