//! Finishes a large board whose tiles are all near their homes, one block of cells after the other.
//!
//! A window around the block holds all the block's tiles. It becomes a puzzle of its own once each tile that belongs
//! outside is lent a home inside. Tiles that are at home keep their homes, so finished blocks stay finished.

use super::grid::{Grid, Rect, Spot};
use crate::puzzle::Move;

/// The blocks of about `side` by `side` cells that cover the area, in a snake from the top and one from the bottom.
/// The blank's home is in the last, and the blocks after any block are connected.
pub(super) fn blocks(grid: &Grid, side: usize) -> Vec<Rect> {
    let (area, home) = (grid.area, grid.blank_home());
    let columns = cuts(area.min.x, area.width(), side, home.x);
    let rows = cuts(area.min.y, area.height(), side, home.y);
    let mut blocks = Vec::new();
    for (number, &(top, bottom)) in rows.iter().enumerate() {
        let mut columns = columns.clone();
        if number + 1 < rows.len() {
            // The last snake ends where the home's row begins.
            let is_from_left = (rows.len() - number) % 2 == usize::from(columns[0].0 == area.min.x);
            columns.sort_by_key(|&(left, _)| if is_from_left { left } else { -left });
        }
        blocks.extend(
            columns.iter().map(|&(left, right)| Rect { min: Spot::new(left, top), max: Spot::new(right, bottom) }),
        );
    }
    blocks
}

/// Cuts a side into even parts, and lists them from both ends towards the one that holds `last`.
fn cuts(first: i16, length: usize, side: usize, last: i16) -> Vec<(i16, i16)> {
    let count = length.div_ceil(side);
    let edge = |part: usize| first + (length * part / count) as i16;
    let mut parts: Vec<_> = (0..count).map(|part| (edge(part), edge(part + 1) - 1)).collect();
    let before = parts.partition_point(|&(_, end)| end < last);
    parts[before..].reverse();
    parts
}

/// The moves that take the blank into `block`, first up or down and then sideways, which avoids finished blocks.
pub(super) fn approach(blank: Spot, block: Rect) -> Vec<Move> {
    let gap = block.nearest(blank) - blank;
    let runs = [(Move::Up, -gap.y), (Move::Down, gap.y), (Move::Left, -gap.x), (Move::Right, gap.x)];
    runs.into_iter().flat_map(|(way, steps)| (0..steps).map(move |_| way)).collect()
}

/// A solvable puzzle whose solutions finish `block`, and leave the blank just outside it on the way to `next`.
pub(super) fn window(grid: &Grid, block: Rect, next: Rect) -> Grid {
    let middle = Spot::new(block.min.x.midpoint(block.max.x), block.min.y.midpoint(block.max.y));
    let onward = Spot::from(approach(middle, next)[0]);
    let exit = block.nearest(middle + onward * (block.width() + block.height()) as i16) + onward;
    let places = grid.placed().filter(|&(_, home)| block.contains(home)).map(|(spot, _)| spot);
    let spare = [exit + onward, exit + onward * 2];
    let area = Rect::around(grid.blank, places.chain([block.min, block.max]).chain(spare)).widened(grid.area);

    // The tiles of the two spare homes count as guests, so that there are always two to swap for parity.
    let is_guest = |home: Spot| !area.contains(home) || home == exit || spare.contains(&home);
    let mut homes: Vec<Spot> = area.spots().map(|spot| if spot == grid.blank { exit } else { grid[spot] }).collect();
    let guests: Vec<Spot> = area.spots().filter(|&spot| spot != grid.blank && is_guest(grid[spot])).collect();
    let mut is_taken = vec![false; area.cells()];
    area.spots()
        .filter(|spot| !guests.contains(spot))
        .for_each(|spot| is_taken[area.cell(homes[area.cell(spot)])] = true);
    let mut lent: Vec<Spot> = area.spots().filter(|&home| !is_taken[area.cell(home)]).collect();

    // A guest should neither go far now nor end far from its real home.
    let cost = |guest: usize, home: Spot| {
        (home.distance(guests[guest]).pow(2) + home.distance(grid[guests[guest]]).pow(2)) as isize
    };
    let swap_cost = |lent: &[Spot], (a, b): (usize, usize)| {
        cost(a, lent[b]) + cost(b, lent[a]) - cost(a, lent[a]) - cost(b, lent[b])
    };
    let pairs = || (0..guests.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut is_improving = true;
    while std::mem::take(&mut is_improving) {
        for (a, b) in pairs() {
            if swap_cost(&lent, (a, b)) < 0 {
                lent.swap(a, b);
                is_improving = true;
            }
        }
    }
    guests.iter().zip(&lent).for_each(|(&guest, &home)| homes[area.cell(guest)] = home);
    let mut window = Grid::with_homes(area, grid.blank, homes);
    if !window.is_solvable() {
        let (a, b) = pairs().min_by_key(|&pair| swap_cost(&lent, pair)).expect("two homes are spare");
        window.swap(guests[a], guests[b]);
    }
    window
}
