use std::array::from_fn;

use smallvec::{SmallVec, smallvec};

use super::{
    automaton::{Automaton, STEP_BITS},
    frontier::{LINK, MAX_PATTERNS, Node, VALUES, VIEWS, first_column, planes},
};
use crate::{
    platform::{Limit, Watch, lanes::LANES},
    puzzle::{Move, Size},
    tables::{CellSet, Lookup, Partition, Pattern, Recipe, Store},
};

/// The choice of tables and automaton for one board size and one goal cell of the blank.
pub(super) struct Plan {
    size: Size,
    goal_blank: usize,
    /// The patterns of each view in turn. All views have as many.
    sets: Vec<CellSet>,
    automaton_effort: u32,
}

/// A [`Plan`] with its tables in memory.
pub(super) struct Guide {
    pub size: Size,
    pub automaton: Automaton,
    /// The number of patterns in each view.
    pub patterns: usize,
    lookups: Vec<Lookup>,
    /// For each view, [`Lookup::gate`] at `step * MAX_PATTERNS + pattern`.
    pub gates: [[u32; MAX_PATTERNS << STEP_BITS]; VIEWS],
    /// For each view and pattern, [`Lookup::stride`] and [`Lookup::first_order`].
    pub strides: [[u32; LANES]; VIEWS],
    pub first_orders: [[u32; LANES]; VIEWS],
}

impl Plan {
    pub fn new(size: Size, goal_blank: usize, tiles: usize, automaton_effort: u32) -> Self {
        let sets = Partition::pair(size, goal_blank, tiles).into_iter().flat_map(|partition| partition.0).collect();
        Self { size, goal_blank, sets, automaton_effort }
    }

    /// The distinct tables.
    pub fn patterns(&self) -> Vec<Pattern> {
        let mut patterns: Vec<_> =
            self.sets.iter().map(|&homes| Pattern::canonical(self.size, homes, self.goal_blank).0).collect();
        patterns.sort();
        patterns.dedup();
        patterns
    }

    pub fn automaton_recipe(&self) -> Recipe {
        Automaton::recipe(self.size, self.automaton_effort)
    }

    pub fn prepare(&self, store: &Store, watch: &Watch) -> Result<Guide, Limit> {
        let (size, patterns) = (self.size, self.sets.len() / VIEWS);
        let lookups = store.lookups(size, self.goal_blank, &self.sets, watch)?;
        let automaton = store.threads.install(|| Automaton::fetch(size, self.automaton_effort, &store.cache, watch))?;
        let mut gates = [[0; _]; _];
        for (place, lookup) in lookups.iter().enumerate() {
            for (left, (way, entered)) in
                (0..size.cells()).flat_map(|cell| size.neighbours(cell).map(move |next| (cell, next)))
            {
                let step = 4 * entered + way as usize;
                gates[place / patterns][step * MAX_PATTERNS + place % patterns] = lookup.gate(left, entered);
            }
        }
        let each =
            |of: fn(&Lookup) -> u32| from_fn(|view| from_fn(|lane| of(&lookups[view * patterns + lane % patterns])));
        let (strides, first_orders) = (each(Lookup::stride), each(Lookup::first_order));
        Ok(Guide { size, automaton, patterns, lookups, gates, strides, first_orders })
    }
}

impl Guide {
    pub fn view(&self, view: usize) -> &[Lookup] {
        &self.lookups[view * self.patterns..][..self.patterns]
    }

    /// The words of each table of a view.
    #[inline(always)]
    pub fn tables(&self, view: usize) -> [&[u32]; MAX_PATTERNS] {
        from_fn(|pattern| self.view(view).get(pattern).map_or(&[][..], Lookup::words))
    }

    /// A shortest solution read straight from the table, if one table holds all the tiles.
    #[inline(always)]
    pub fn exact_solution(&self, homes: &[u16], mut blank: usize) -> Option<Vec<Move>> {
        let [lookup] = self.view(0) else { return None };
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
        let mut fields: SmallVec<_> = smallvec![0; first_column(VIEWS, self.patterns)];
        fields[LINK] = self.automaton.start(blank);
        for view in 0..VIEWS {
            let (first, planes) = (first_column(view, self.patterns), planes(self.patterns));
            for (pattern, lookup) in self.view(view).iter().enumerate() {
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
