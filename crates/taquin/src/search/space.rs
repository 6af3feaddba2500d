use super::{Rules, packing::Packing};
use crate::{
    heuristics::{Estimator, Slide},
    puzzle::{Move, Puzzle, Size},
};

/// The graph of one puzzle, with its heuristic.
pub(super) struct Space<P: Packing, G> {
    pub packing: P,
    guide: G,
    pub cells: usize,
    pub start: P::State,
    pub start_estimate: u32,
    pub goal: P::State,
    /// For each cell of the blank, and each move that brought it there or none.
    exits: Vec<[Exits; 5]>,
}

/// The moves from a node, in the order of the rules and without the one that undoes the last.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Exits {
    pub count: u8,
    pub ways: [Move; 4],
    /// The cell that the blank enters. Past `count`, it stays where it is.
    pub cells: [u16; 4],
}

impl Exits {
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Move, usize)> {
        (0..usize::from(self.count)).map(|exit| (self.ways[exit % 4], self.cells[exit % 4].into()))
    }
}

impl<P: Packing, G: Guide> Space<P, G> {
    pub fn new(packing: P, guide: G, puzzle: &Puzzle, rules: &Rules, estimator: &dyn Estimator) -> Self {
        let (size, order) = (puzzle.size(), rules.move_order.unwrap_or_default().0);
        let exits_of = |cell: usize| {
            let next = order.map(|way| size.neighbour(cell, way));
            std::array::from_fn(|last| {
                let mut exits = Exits { count: 0, ways: order, cells: [cell as u16; 4] };
                for (way, next) in order.into_iter().zip(next).filter(|(way, _)| way.opposite() as usize != last) {
                    if let Some(next) = next {
                        (exits.ways[usize::from(exits.count)], exits.cells[usize::from(exits.count)]) =
                            (way, next as u16);
                        exits.count += 1;
                    }
                }
                exits
            })
        };
        Self {
            cells: size.cells(),
            start: packing.pack(puzzle.start().tiles()),
            start_estimate: estimator.estimate(puzzle.start().tiles()),
            goal: packing.pack(puzzle.goal().tiles()),
            exits: (0..size.cells()).map(exits_of).collect(),
            packing,
            guide,
        }
    }

    #[inline(always)]
    pub fn exits(&self, blank: usize, last: Option<Move>) -> &Exits {
        &self.exits[blank][last.map_or(4, |way| way as usize)]
    }

    /// The child of `state`, whose estimate is `h`, in which the blank has gone from `blank` to `next`, and the
    /// child's estimate.
    #[inline(always)]
    pub fn child(&self, state: &P::State, h: u32, blank: usize, next: usize) -> (P::State, u32) {
        let child = self.packing.slide(state, next, blank);
        let slide = Slide { tile: self.packing.tile(state, next), from: next, to: blank };
        let h = self.guide.after(&self.packing, h, slide, &child);
        (child, h)
    }

    /// The parent of a node that `way` made.
    pub fn parent(&self, state: &P::State, way: Move) -> P::State {
        let blank = self.packing.blank(state);
        let back = self.exits(blank, None).iter().find(|&(back, _)| back == way.opposite());
        self.packing.slide(state, back.expect("a move can be undone").1, blank)
    }

    /// The bytes that a state holds beyond its own.
    pub fn heap_bytes(&self) -> usize {
        if P::IS_WORD { 0 } else { 2 * self.cells + 16 }
    }
}

/// How the search asks its heuristic.
pub(super) trait Guide {
    /// Whether an estimate is so cheap that a branch to avoid it would cost more.
    const IS_TABLE: bool;

    fn after<P: Packing>(&self, packing: &P, before: u32, slide: Slide, child: &P::State) -> u32;
}

/// Calls the heuristic for each child.
pub(super) struct Direct<'a>(pub &'a dyn Estimator);

impl Guide for Direct<'_> {
    const IS_TABLE: bool = false;

    #[inline(always)]
    fn after<P: Packing>(&self, packing: &P, before: u32, slide: Slide, child: &P::State) -> u32 {
        packing.with_tiles(child, |tiles| self.0.after(before, slide, tiles))
    }
}

/// What each tile adds to the estimate on each cell, for a heuristic whose changes depend on the slide alone.
pub(super) struct Tabulated([[i8; 32]; 32]);

impl Tabulated {
    pub fn new(size: Size, estimator: &dyn Estimator) -> Option<Self> {
        let mut worth = [[0; 32]; 32];
        // Only differences count, so cell 0 is worth nothing, and each other cell is one slide from an earlier one.
        for to in 1..size.cells() {
            let from = if to < size.width() { to - 1 } else { to - size.width() };
            for tile in 1..size.cells() {
                worth[to][tile] =
                    worth[from][tile] + estimator.local_change(Slide { tile: tile as u16, from, to })? as i8;
            }
        }
        Some(Self(worth))
    }
}

impl Guide for Tabulated {
    const IS_TABLE: bool = true;

    #[inline(always)]
    fn after<P: Packing>(&self, _: &P, before: u32, Slide { tile, from, to }: Slide, _: &P::State) -> u32 {
        let worth = |cell: usize| i32::from(self.0[cell % 32][usize::from(tile) % 32]);
        before.wrapping_add_signed(worth(to) - worth(from))
    }
}
