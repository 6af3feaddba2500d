//! Sweeps, for boards on which a short lookahead would trap the blank in a patch that it has already sorted.
//!
//! The blank crosses the board again and again. Each time it takes the cheapest path that never turns back, which
//! dynamic programming finds exactly: such a path moves no tile twice, so the costs of its moves simply add up.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    budget::Budget,
    grid::{Grid, Spot},
};
use crate::puzzle::{Move, Size};

/// The fewest cells that a path may stray to either side of its straight line.
const MIN_REACH: u64 = 8;
/// The cells scanned in the time of one node.
const CELLS_PER_NODE: u64 = 32;
/// Sweeps end when a move shortens the Manhattan distance by less than this, on average.
const MIN_GAIN: f32 = 0.2;
/// The cells from which the target of a crossing is chosen.
const CANDIDATES: usize = 6;
/// Costs are counted in these parts of a squared cell.
const UNIT: i32 = 8;
/// The bits of a path that say where it entered its column.
const ENTRY: i32 = 0xFF;
const UNREACHED: i32 = i32::MAX / 2;

/// Sweeps until that no longer pays, or the tiles are `enough` from home on average. Each tile ends near its home.
pub(super) fn sweep(grid: &mut Grid, moves: &mut Vec<Move>, enough: f32, budget: &mut Budget, random: &mut ChaCha8Rng) {
    let (cells, mut distance) = (grid.area.cells(), grid.distance());
    let mut band = Band::default();
    while distance as f32 > enough * cells as f32 && !budget.is_stopped() {
        // The toll is what a step gains for a typical tile.
        let toll = UNIT + (UNIT as usize * distance / cells) as i32;
        let reach =
            (budget.left() * CELLS_PER_NODE / (3 * (distance + cells) as u64)).clamp(MIN_REACH, Size::MAX_SIDE as u64);
        let before = moves.len();
        while moves.len() < before + cells / 2 + 200 {
            let start = moves.len();
            band.cross(grid, target(grid, random), reach as i16, toll, moves);
            budget.spent += band.entries.len() as u64 / CELLS_PER_NODE;
            grid.play(&moves[start..]);
        }
        let gain = distance.saturating_sub(grid.distance());
        if (gain as f32) < MIN_GAIN * (moves.len() - before) as f32 {
            return;
        }
        distance -= gain;
    }
}

/// The best of a few random cells: far from the blank, with a tile that is far from home.
fn target(grid: &Grid, random: &mut ChaCha8Rng) -> Spot {
    let (min, max) = (grid.area.min, grid.area.max);
    let spots =
        std::iter::repeat_with(|| Spot::new(random.random_range(min.x..=max.x), random.random_range(min.y..=max.y)));
    let spots = spots.filter(|&spot| spot != grid.blank).take(CANDIDATES);
    spots.max_by_key(|&spot| spot.distance(grid.blank) * (1 + spot.distance(grid[spot]))).expect("several cells")
}

/// What it costs to move a tile one step, if its home lies `ahead` cells in that direction: the change in its squared
/// distance, so that far tiles go first, plus a `toll` that keeps paths from dawdling. The low byte is left free.
#[inline(always)]
fn cost(ahead: i16, toll: i32) -> i32 {
    ((1 - 2 * i32::from(ahead)) * UNIT + toll) << u8::BITS
}

/// The table of the dynamic programme. In its frame the blank travels along x, and wanders along y.
#[derive(Default)]
struct Band {
    /// For each column of the band, its first y and its first place in `entries`.
    columns: Vec<(usize, usize)>,
    /// For each cell, the y at which the cheapest path to it enters its column.
    entries: Vec<u8>,
}

impl Band {
    /// Adds to `moves` the cheapest path to `target`'s column that stays within `reach` of the line to `target`.
    fn cross(&mut self, grid: &Grid, target: Spot, reach: i16, toll: i32, moves: &mut Vec<Move>) {
        use Move::{Down, Left, Right, Up};
        let gap = target - grid.blank;
        let (mut y, forth, [up, down]) = if gap.x.abs() >= gap.y.abs() {
            (self.fill(grid, target, reach, toll, |spot| spot), if gap.x > 0 { Right } else { Left }, [Up, Down])
        } else {
            (self.fill(grid, target, reach, toll, Spot::transposed), if gap.y > 0 { Down } else { Up }, [Left, Right])
        };
        let first = moves.len();
        for &(low, place) in self.columns.iter().rev() {
            let entry = usize::from(self.entries[place + y - low]);
            moves.extend(std::iter::repeat_n(if entry < y { down } else { up }, y.abs_diff(entry)));
            moves.push(forth);
            y = entry;
        }
        moves.pop();
        moves[first..].reverse();
    }

    /// Fills the table, and returns the y where the cheapest path ends. `turn` leads into the frame and out of it.
    fn fill(&mut self, grid: &Grid, target: Spot, reach: i16, toll: i32, turn: impl Fn(Spot) -> Spot) -> usize {
        let [start, end, min, max] = [grid.blank, target, grid.area.min, grid.area.max].map(&turn);
        let (heading, length) = ((end.x - start.x).signum(), (end.x - start.x).abs());
        let stride = grid.area.cell(grid.area.min + turn(Spot::new(0, 1)));
        self.columns.clear();
        self.entries.clear();

        // A path is its cost, with the y where it entered the column in the low byte: one minimum settles both.
        // Costs are counted from the cheapest path of the column before. A row that the band has left never comes back.
        let (mut paths, mut climbs) = ([UNREACHED; Size::MAX_SIDE], [[0; 2]; Size::MAX_SIDE]);
        paths[start.y as usize] = 0;
        let mut cheapest = 0;
        for column in 0..=length {
            let x = start.x + heading * column;
            let middle = start.y + (i32::from(end.y - start.y) * i32::from(column) / i32::from(length)) as i16;
            let (low, high) = (min.y.max(middle - reach), max.y.min(middle + reach));
            let homes = grid.homes()[grid.area.cell(turn(Spot::new(x, low)))..].iter().step_by(stride);
            let (floor, rows) = (cheapest & !ENTRY, low as usize..high as usize + 1);
            let (paths, climbs) = (&mut paths[rows.clone()], &mut climbs[rows]);

            let mut falling = UNREACHED;
            for (((y, &home), path), climb) in (low..).zip(homes).zip(&mut *paths).zip(&mut *climbs) {
                let way = turn(home) - Spot::new(x, y);
                let step = if column == 0 { 0 } else { cost(-heading * way.x, toll) };
                let entering = (*path & !ENTRY) - floor + step + i32::from(y);
                falling = entering.min(falling + cost(-way.y, toll));
                (*path, *climb) = (falling, [entering, cost(way.y, toll)]);
            }
            let mut rising = UNREACHED;
            cheapest = UNREACHED;
            for (path, &[entering, climb]) in paths.iter_mut().zip(&*climbs).rev() {
                rising = entering.min(rising + climb);
                *path = rising.min(*path);
                cheapest = cheapest.min(*path);
            }
            self.columns.push((low as usize, self.entries.len()));
            self.entries.extend(paths.iter().map(|&path| path as u8));
        }
        let (low, _) = self.columns[length as usize];
        low + paths[low..].iter().position(|&path| path == cheapest).expect("some path is the cheapest")
    }
}
