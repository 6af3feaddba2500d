//! The textbook algorithms, with no hidden pruning and the same counts on every machine.
//!
//! The packing of boards and the heuristic are chosen once, in [`run`]; each algorithm is then compiled for that
//! [`Space`], and for an [`Observer`] that is nothing at all unless the search is traced.

mod best_first;
mod bidirectional;
mod blind;
mod custom;
mod deepening;
mod eight;
mod hill_climb;
mod nodes;
mod observer;
mod open;
mod packing;
mod rules;
mod space;

pub(crate) use custom::run as run_custom;
pub(crate) use observer::{Event, Observer};
pub use observer::{Fate, Side};
pub use rules::{Algorithm, GoalTest, MoveOrder, Rules, TieBreak, Weight};

use self::{
    packing::{Packed, Packing, Unpacked},
    space::{Direct, Guide, Space, Tabulated},
};
use crate::{
    counts::{Counts, Outcome},
    heuristics::Estimator,
    platform::{Limit, Limits, Watch, cpu},
    puzzle::{Move, Puzzle},
};

/// A search in progress: what it is told, and what it has to tell however it ends.
struct Search<'a, O> {
    rules: &'a Rules,
    watch: &'a Watch<'a>,
    observer: O,
    counts: Counts,
    /// No solution is shorter than this.
    lower_bound: u32,
    /// The moves made before giving up.
    walk: Vec<Move>,
    /// The count of expanded nodes at which the limits are next checked, and the most nodes between two checks.
    next_check: u64,
    interval: u64,
}

/// Runs a named algorithm on a solvable puzzle.
pub(crate) fn run(puzzle: &Puzzle, rules: &Rules, estimator: &dyn Estimator, watch: &Watch) -> Outcome {
    fn packed<P: Packing>(
        packing: P,
        puzzle: &Puzzle,
        rules: &Rules,
        estimator: &dyn Estimator,
        watch: &Watch,
    ) -> Outcome {
        match Tabulated::new(puzzle.size(), estimator) {
            Some(table) => dispatch(&Space::new(packing, table, puzzle, rules, estimator), rules, watch, ()),
            None => dispatch(&Space::new(packing, Direct(estimator), puzzle, rules, estimator), rules, watch, ()),
        }
    }
    let is_plain = !rules.tests_on_generate() && matches!(watch.limits, Limits { depth: None, memory: None, .. });
    match puzzle.size().cells() {
        9 if rules.algorithm == Algorithm::Bfs && is_plain => {
            let space = Space::new(Packed::new(9), Direct(estimator), puzzle, rules, estimator);
            let mut search = Search::new(rules, watch, (), 1 << 12);
            let end = cpu::vectorised(
                #[inline(always)]
                || search.eight_puzzle(&space),
            );
            search.outcome(end)
        }
        cells @ ..=16 => packed(Packed::<u64>::new(cells), puzzle, rules, estimator, watch),
        cells @ ..=25 => packed(Packed::<u128>::new(cells), puzzle, rules, estimator, watch),
        _ => observe(puzzle, rules, estimator, watch, ()),
    }
}

/// The same search as [`run`], told step by step to `observer`.
pub(crate) fn observe(
    puzzle: &Puzzle,
    rules: &Rules,
    estimator: &dyn Estimator,
    watch: &Watch,
    observer: impl Observer,
) -> Outcome {
    dispatch(&Space::new(Unpacked, Direct(estimator), puzzle, rules, estimator), rules, watch, observer)
}

fn dispatch<P: Packing, G: Guide, O: Observer>(
    space: &Space<P, G>,
    rules: &Rules,
    watch: &Watch,
    observer: O,
) -> Outcome {
    let mut search = Search::new(rules, watch, observer, (1 << 16) / space.cells.max(16) as u64);
    let end = match rules.algorithm {
        Algorithm::Astar | Algorithm::Greedy => search.best_first(space),
        Algorithm::Bfs => search.breadth_first(space),
        Algorithm::Dfs => search.depth_first(space),
        Algorithm::Iddfs | Algorithm::Idastar => search.deepening(space),
        Algorithm::Bidirectional => search.bidirectional(space),
        Algorithm::HillClimb => search.climb(space, space.start_estimate, |state, h, blank, next| {
            Ok(space.estimate_after(state, h, blank, next))
        }),
        Algorithm::Auto => unreachable!("auto is no textbook algorithm"),
    };
    search.outcome(end)
}

impl<'a, O: Observer> Search<'a, O> {
    fn new(rules: &'a Rules, watch: &'a Watch<'a>, observer: O, interval: u64) -> Self {
        let (counts, walk) = (Counts { max_frontier: 1, ..Counts::default() }, Vec::new());
        Self { rules, watch, observer, counts, lower_bound: 0, walk, next_check: 0, interval }
    }

    fn outcome(self, end: Result<Vec<Move>, Limit>) -> Outcome {
        let lower_bound = match &end {
            Ok(moves) if self.rules.proves_shortest() => moves.len() as u32,
            _ => self.lower_bound,
        };
        Outcome { end, lower_bound, counts: self.counts, walk: self.walk }
    }

    /// Counts a node as expanded, if the limits allow one more. `bytes` is the memory in use.
    #[inline(always)]
    fn expand(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Limit> {
        if self.counts.expanded >= self.next_check {
            self.check(bytes())?;
        }
        self.counts.expanded += 1;
        self.observer.see(|| Event::Expand);
        Ok(())
    }

    #[cold]
    fn check(&mut self, bytes: usize) -> Result<(), Limit> {
        self.note_memory(bytes);
        self.next_check = self.counts.expanded + self.watch.allowance(self.counts.expanded)?.min(self.interval);
        if self.watch.fits(bytes as u64) { Ok(()) } else { Err(Limit::Memory) }
    }

    fn note_memory(&mut self, bytes: usize) {
        self.counts.memory = self.counts.memory.max(bytes as u64);
    }

    /// Notes that `frontier` nodes wait, the newest of them at `depth`.
    #[inline(always)]
    fn note_waiting(&mut self, frontier: usize, depth: u32) {
        self.counts.max_frontier = self.counts.max_frontier.max(frontier as u64);
        self.counts.max_depth = self.counts.max_depth.max(depth);
    }

    /// The depth at which nodes are no longer expanded.
    fn depth_limit(&self) -> u32 {
        self.watch.limits.depth.unwrap_or(u32::MAX)
    }
}
