//! All the partitions into compact patterns, for a search that picks its own.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    CellSet, Partition,
    cells::{Grid, members},
};
use crate::puzzle::Size;

/// How many contacts a partition may lack against one of ideal patterns. On 5x5, a sixth still saves a fifth of the nodes.
const SLACK: u32 = 6;
const MOST_PARTITIONS: usize = 1400;

/// The partitions into `count` connected patterns of nearly equal size, with the contacts that each lacks, fewest first.
///
/// A *contact* is a pair of neighbouring goal cells in one pattern. Neighbours are the likeliest to hinder each other,
/// and a table sees that only inside its pattern.
pub(crate) fn catalogue(size: Size, goal_blank: usize, count: usize) -> Vec<(u32, Partition)> {
    let (grid, tiles) = (Grid::new(size), size.cells() - 1);
    let free = grid.all ^ 1 << goal_blank;
    let contacts = |set: CellSet| members(set).map(|cell| (grid.beside(1 << cell) & set).count_ones()).sum::<u32>() / 2;
    let grow = |sets: &BTreeSet<CellSet>| {
        let larger = |&set: &CellSet| members(grid.beside(set) & free & !set).map(move |cell| set | 1 << cell);
        Some(sets.iter().flat_map(larger).collect())
    };
    let by_size = std::iter::successors(Some(members(free).map(|cell| 1 << cell).collect()), grow);
    // The patterns and what they lack, by their lowest cell.
    let mut patterns = vec![Vec::new(); size.cells()];
    for sets in by_size.take(tiles.div_ceil(count)).skip(tiles / count - 1) {
        let ideal = sets.iter().map(|&set| contacts(set)).max().unwrap_or(0);
        sets.iter().for_each(|&set| patterns[set.trailing_zeros() as usize].push((set, ideal - contacts(set))));
    }

    let (mut found, mut open) = (Vec::new(), vec![(free, 0, Vec::new())]);
    while let Some((free, lack, sets)) = open.pop() {
        match (free, count - sets.len()) {
            (0, 0) => found.push((lack, Partition(sets))),
            (0, _) | (_, 0) => {}
            _ => {
                let fitting = patterns[free.trailing_zeros() as usize]
                    .iter()
                    .filter(|&&(set, more)| set & !free == 0 && lack + more <= SLACK);
                open.extend(fitting.map(|&(set, more)| (free ^ set, lack + more, [&sets[..], &[set]].concat())));
            }
        }
    }
    found.sort_by_key(|(lack, partition)| (*lack, Reverse(partition.0.clone())));
    found.truncate(MOST_PARTITIONS);
    found
}
