use std::array::from_fn;

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::{
    automaton::{Automaton, STEP_BITS},
    frontier::{LINK, MAX_PATTERNS, Node, VALUES, VIEWS, first_column, planes},
};
use crate::{
    platform::{Limit, Watch, lanes::LANES},
    puzzle::{Move, Size},
    tables::{CellSet, Lookup, Partition, Store},
};

/// A choice of tables and automaton, for one board size and one goal cell of the blank.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// They have as many patterns each, of the same sizes.
    pub(super) partitions: [Partition; VIEWS],
    pub(super) automaton_effort: u32,
}

/// A [`Plan`] with its tables in memory.
pub(super) struct Guide {
    pub size: Size,
    pub automaton: Automaton,
    pub views: [View; VIEWS],
}

/// The tables of one partition.
pub(super) struct View {
    pub lookups: Vec<Lookup>,
    /// [`Lookup::gate`] at `step * MAX_PATTERNS + pattern`.
    pub gates: [u32; MAX_PATTERNS << STEP_BITS],
    /// For each pattern, [`Lookup::stride`] and [`Lookup::first_order`].
    pub strides: [u32; LANES],
    pub first_orders: [u32; LANES],
}

impl Plan {
    pub(super) fn prepare(&self, size: Size, goal_blank: usize, store: &Store, watch: &Watch) -> Result<Guide, Limit> {
        let [first, second] = self.partitions.each_ref().map(|sets| store.lookups(size, goal_blank, &sets.0, watch));
        let views = [first?, second?].map(|lookups| View::new(size, lookups));
        Ok(Guide { size, automaton: Automaton::fetch(size, self.automaton_effort, store, watch)?, views })
    }
}

impl View {
    fn new(size: Size, lookups: Vec<Lookup>) -> Self {
        let mut gates = [0; _];
        for (pattern, lookup) in lookups.iter().enumerate() {
            for (left, (way, entered)) in
                (0..size.cells()).flat_map(|cell| size.neighbours(cell).map(move |next| (cell, next)))
            {
                gates[(4 * entered + way as usize) * MAX_PATTERNS + pattern] = lookup.gate(left, entered);
            }
        }
        let each = |of: fn(&Lookup) -> u32| from_fn(|lane| of(&lookups[lane % lookups.len()]));
        Self { gates, strides: each(Lookup::stride), first_orders: each(Lookup::first_order), lookups }
    }
}

impl Guide {
    /// The number of patterns in each view.
    pub fn patterns(&self) -> usize {
        self.views[0].lookups.len()
    }

    /// The words of each table of a view.
    #[inline(always)]
    pub fn tables(&self, view: usize) -> [&[u32]; MAX_PATTERNS] {
        from_fn(|pattern| self.views[view].lookups.get(pattern).map_or(&[][..], Lookup::words))
    }

    /// A shortest solution read straight from the table, if one table holds all the tiles.
    #[inline(always)]
    pub fn exact_solution(&self, homes: &[u16], mut blank: usize) -> Option<Vec<Move>> {
        let [lookup] = &self.views[0].lookups[..] else { return None };
        let mut moves = Vec::with_capacity(32);
        lookup.descend(lookup.entry(homes, blank), |[a, b]| {
            let (next, horizontal) = (a + b - blank, a.abs_diff(b) == 1);
            moves.push(Move::from_bits(2 * usize::from(horizontal) + usize::from(next > blank)));
            blank = next;
        });
        Some(moves)
    }

    /// The node of a board, given as the goal cell of the tile in each cell.
    #[inline(always)]
    pub fn root(&self, homes: &[u16], blank: usize) -> Node {
        let mut fields: SmallVec<_> = smallvec![0; first_column(VIEWS, self.patterns())];
        fields[LINK] = self.automaton.start(blank);
        for view in 0..VIEWS {
            let (first, planes) = (first_column(view, self.patterns()), planes(self.patterns()));
            for (pattern, lookup) in self.views[view].lookups.iter().enumerate() {
                let entry = lookup.entry(homes, blank);
                let value = lookup.descend(entry, |_| ());
                let covered: CellSet = homes.iter().rfold(0, |set, &home| set << 1 | lookup.homes >> home & 1);
                (0..planes)
                    .filter(|plane| pattern >> plane & 1 == 1)
                    .for_each(|plane| fields[first + plane] |= covered);
                fields[first + planes + pattern] = entry;
                fields[VALUES] += (value | (value.wrapping_sub(1) % 4) << (8 + 2 * pattern)) << (16 * view);
            }
        }
        Node(fields)
    }
}
