//! A finite automaton over the blank's moves that refuses duplicate paths (Taylor and Korf, 1993).
//!
//! Two paths are twins if they start on the same cell and rearrange the tiles alike. The automaton refuses a path that
//! holds, as a stretch, the later of two twins, by length and then by the order of moves. The first of the shortest
//! solutions holds no such stretch, or swapping in the twin would give an earlier one; so it is always accepted.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    platform::{Limit, Watch, memory::Pages},
    puzzle::{Move, Size},
    tables::{Blob, Recipe, Store},
};

/// A *link* is an accepted move. From the top, it holds the place where the links of the next state start, their number,
/// five bits for the cell that the blank enters, and two for the move. The last seven bits are its *step*.
pub(super) const STEP_BITS: u32 = 7;
pub(super) const NEXT_SHIFT: u32 = STEP_BITS + 3;

/// The way in for a blank on each cell, and then the links of each state.
#[derive(Clone)]
pub(super) struct Automaton(Arc<Blob>);

impl Automaton {
    /// The cost of the automaton that knows the twins among the first 2^`effort` paths or so.
    pub fn recipe(size: Size, effort: u32) -> Recipe {
        // The search outgrows the processor's caches above 2^20 paths.
        let build_nanos = if effort > 20 { 450 } else { 100 } << effort;
        Recipe { name: format!("{size}-paths-{effort}"), bytes: 1 << effort, scratch: 160 << effort, build_nanos }
    }

    pub fn fetch(size: Size, effort: u32, store: &Store, watch: &Watch) -> Result<Self, Limit> {
        let build = || encode(size, &minimise(&Paths::explore(size, 1 << effort, watch)?.states()));
        store.fetch(&Self::recipe(size, effort), watch, build).map(Self)
    }

    pub fn links(&self) -> &[u32] {
        bytemuck::cast_slice(self.0.words())
    }

    pub fn start(&self, blank: usize) -> u32 {
        self.links()[blank]
    }
}

const REFUSED: u32 = u32::MAX;

/// The blank's cell and where each move leads. The first states are the starts, one for each cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    cell: u32,
    next: [u32; 4],
}

/// The tree of accepted paths from every cell, shortest first.
struct Paths(Vec<Path>);

struct Path {
    end: State,
    /// The same path without its first move.
    suffix: u32,
    /// Whether one more move makes a later twin although no shorter stretch is one.
    ends_in_twin: bool,
}

impl Paths {
    /// Searches breadth first from every cell until there are `enough` paths.
    fn explore(size: Size, enough: usize, watch: &Watch) -> Result<Self, Limit> {
        let cells = size.cells();
        let path = |cell: usize, suffix| Path {
            end: State { cell: cell as u32, next: [REFUSED; 4] },
            suffix,
            ends_in_twin: false,
        };
        let mut paths: Vec<Path> = (0..cells).map(|cell| path(cell, REFUSED)).collect();
        let mut searches: Vec<Search> = (0..cells).map(|cell| Search::new(cells, cell)).collect();
        while paths.len() < enough && searches.iter().any(|search| !search.layer.is_empty()) {
            watch.check()?;
            let suffix_after = |paths: &[Path], parent: usize, way: Move, to: usize| match paths[parent].suffix {
                REFUSED => to as u32,
                suffix => paths[suffix as usize].end.next[way as usize],
            };
            let extend = |search: &mut Search| {
                let mut found = Vec::new();
                for (parent, tiles) in std::mem::take(&mut search.layer) {
                    let from = paths[parent].end.cell as usize;
                    for (way, to) in
                        size.neighbours(from).filter(|&(way, to)| suffix_after(&paths, parent, way, to) != REFUSED)
                    {
                        let tile = tiles >> (5 * to) & 31;
                        let tiles = tiles ^ tile << (5 * to) ^ tile << (5 * from);
                        found.push((parent as u32, way, to as u8, search.seen.insert(tiles).then_some(tiles)));
                    }
                }
                found
            };
            let found: Vec<_> = searches.par_iter_mut().map(extend).collect();
            for (search, found) in searches.iter_mut().zip(found) {
                for (parent, way, to, tiles) in found {
                    let (parent, to, child) = (parent as usize, usize::from(to), paths.len());
                    match tiles {
                        Some(tiles) => {
                            paths[parent].end.next[way as usize] = child as u32;
                            paths.push(path(to, suffix_after(&paths, parent, way, to)));
                            search.layer.push((child, tiles));
                        }
                        None => paths[parent].ends_in_twin = true,
                    }
                }
            }
        }
        // The longest paths were not extended: they go on as their suffixes do.
        for &(leaf, _) in searches.iter().flat_map(|search| &search.layer) {
            paths[leaf].end.next = paths[paths[leaf].suffix as usize].end.next;
        }
        Ok(Self(paths))
    }

    /// Keeps a state for each path that begins a later twin. Any other path behaves as its suffix (Aho and Corasick).
    fn states(&self) -> Vec<State> {
        let paths = &self.0;
        let mut matters = vec![false; paths.len()];
        for (index, path) in paths.iter().enumerate().rev() {
            let leads_on = |&next: &u32| next != REFUSED && next as usize > index && matters[next as usize];
            matters[index] = path.suffix == REFUSED || path.ends_in_twin || path.end.next.iter().any(leads_on);
        }
        let (mut numbers, mut states) = (Vec::with_capacity(paths.len()), Vec::new());
        for (path, matters) in paths.iter().zip(matters) {
            numbers.push(if matters { states.len() as u32 } else { numbers[path.suffix as usize] });
            states.extend(matters.then_some(path.end));
        }
        states.iter().map(|state| state.renumbered(&numbers)).collect()
    }
}

/// The breadth-first search from one cell. An arrangement has five bits a cell, and 0 for the blank.
struct Search {
    seen: FxHashSet<u128>,
    /// The longest paths so far, with their arrangements.
    layer: Vec<(usize, u128)>,
}

impl Search {
    fn new(cells: usize, blank: usize) -> Self {
        let tiles = (0..cells).filter(|&cell| cell != blank).map(|cell| (cell as u128 + 1) << (5 * cell)).sum();
        Self { seen: [tiles].into_iter().collect(), layer: vec![(blank, tiles)] }
    }
}

impl State {
    fn renumbered(&self, numbers: &[u32]) -> Self {
        Self { next: self.next.map(|next| if next == REFUSED { REFUSED } else { numbers[next as usize] }), ..*self }
    }
}

/// Merges the states that accept the same paths, by Moore's refinement, so that more of the rest stay in the cache.
fn minimise(states: &[State]) -> Vec<State> {
    let mut classes: Vec<u32> = states.iter().map(|state| state.cell).collect();
    loop {
        let (mut numbers, mut merged) = (FxHashMap::default(), Vec::new());
        let refine = |state: &State| {
            *numbers.entry(state.renumbered(&classes)).or_insert_with_key(|&signature| {
                merged.push(signature);
                merged.len() as u32 - 1
            })
        };
        let refined: Vec<u32> = states.iter().map(refine).collect();
        if refined == classes {
            return merged;
        }
        classes = refined;
    }
}

fn encode(size: Size, states: &[State]) -> Result<Pages<u64>, Limit> {
    let accepted = |state: usize| states[state].next.into_iter().enumerate().filter(|&(_, next)| next != REFUSED);
    let mut starts = vec![size.cells()];
    (0..states.len()).for_each(|state| starts.push(starts[state] + accepted(state).count()));
    let link = |state: usize, way: usize| {
        let (count, step) = (starts[state + 1] - starts[state], 4 * states[state].cell as usize + way);
        u32::try_from(starts[state] << NEXT_SHIFT | count << STEP_BITS | step).expect("a link fits 32 bits")
    };
    let ways_in = (0..size.cells()).map(|cell| link(cell, 0));
    let links = ways_in.chain((0..states.len()).flat_map(accepted).map(|(way, next)| link(next as usize, way)));
    let mut words = Pages::zeroed(starts[states.len()].div_ceil(2))?;
    bytemuck::cast_slice_mut(&mut words).iter_mut().zip(links).for_each(|(slot, link)| *slot = link);
    Ok(words)
}
