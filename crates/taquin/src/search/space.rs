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
    /// By [`Arrival`].
    exits: Vec<Exits>,
}

/// The blank's cell and the move that brought it there, if any, as one number.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival(pub u32);

impl Arrival {
    const NO_MOVE: u32 = 4;
    const KINDS: u32 = 8;
    /// The bits that one takes on the largest board.
    pub const BITS: u32 = 19;

    #[inline(always)]
    pub fn new(cell: usize, way: Option<Move>) -> Self {
        Self(cell as u32 * Self::KINDS + way.map_or(Self::NO_MOVE, |way| way as u32))
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        (self.0 / Self::KINDS) as usize
    }

    pub fn way(self) -> Option<Move> {
        (self.0 & Self::NO_MOVE == 0).then(|| self.last_move())
    }

    /// The move, where there is known to be one.
    #[inline(always)]
    pub fn last_move(self) -> Move {
        Move::from_bits(self.0 as usize)
    }
}

/// The moves from a node, in the order of the rules and without the one that undoes the last.
#[derive(Clone, Copy)]
pub(super) struct Exits {
    pub count: u8,
    /// The blank's cell before the last move.
    pub came_from: u16,
    /// Past `count`, the blank stays where it is, which every [`Guide`] rates as hopeless.
    pub arrivals: [Arrival; 4],
}

impl Exits {
    /// Each move, with where it takes the blank.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Move, Arrival)> {
        self.arrivals[..self.count.into()].iter().map(|&arrival| (arrival.last_move(), arrival))
    }
}

impl<P: Packing, G: Guide> Space<P, G> {
    pub fn new(packing: P, guide: G, puzzle: &Puzzle, rules: &Rules, estimator: &dyn Estimator) -> Self {
        let (size, order) = (puzzle.size(), rules.move_order.unwrap_or_default().0);
        let mut exits = Vec::with_capacity(size.cells() * Arrival::KINDS as usize);
        for cell in 0..size.cells() {
            let (first, stay) =
                (exits.len(), Exits { count: 0, came_from: cell as u16, arrivals: [Arrival::new(cell, None); 4] });
            exits.extend([stay; Arrival::KINDS as usize]);
            for (way, next) in order.into_iter().filter_map(|way| Some((way, size.neighbour(cell, way)?))) {
                exits[first + way.opposite() as usize].came_from = next as u16;
                for last in (0..=Arrival::NO_MOVE as usize).filter(|&last| last != way.opposite() as usize) {
                    let Exits { count, arrivals, .. } = &mut exits[first + last];
                    (arrivals[usize::from(*count)], *count) = (Arrival::new(next, Some(way)), *count + 1);
                }
            }
        }
        Self {
            cells: size.cells(),
            start: packing.pack(puzzle.start().tiles()),
            start_estimate: estimator.estimate(puzzle.start().tiles()),
            goal: packing.pack(puzzle.goal().tiles()),
            exits,
            packing,
            guide,
        }
    }

    #[inline(always)]
    pub fn exits(&self, blank: usize, last: Option<Move>) -> &Exits {
        self.exits_after(Arrival::new(blank, last))
    }

    #[inline(always)]
    pub fn exits_after(&self, arrival: Arrival) -> &Exits {
        &self.exits[arrival.0 as usize]
    }

    /// The child of `state` in which the blank has gone from `blank` to `next`.
    #[inline(always)]
    pub fn child(&self, state: &P::State, blank: usize, next: Arrival) -> P::State {
        self.packing.slide(state, next.cell(), blank)
    }

    /// That child's estimate, where the estimate of `state` is `h`.
    #[inline(always)]
    pub fn estimate_after(&self, state: &P::State, h: u32, blank: usize, next: Arrival) -> u32 {
        self.guide.after(&self.packing, state, h, blank, next)
    }

    /// The parent of a node that `way` made.
    pub fn parent(&self, state: &P::State, way: Move) -> P::State {
        let blank = self.packing.blank(state);
        self.packing.slide(state, self.exits(blank, Some(way)).came_from.into(), blank)
    }

    /// The bytes that a state holds beyond its own.
    pub fn heap_bytes(&self) -> usize {
        if P::IS_WORD { 0 } else { 2 * self.cells + 32 }
    }
}

/// What staying put adds to an estimate: more than any bound leaves room for.
const HOPELESS: i16 = i16::MAX;

/// How the search asks its heuristic.
pub(super) trait Guide {
    /// Whether an estimate is a mere lookup, which needs no more of the board than the tile that slides.
    const IS_TABLE: bool;

    fn after<P: Packing>(&self, packing: &P, state: &P::State, h: u32, blank: usize, next: Arrival) -> u32;
}

/// Calls the heuristic for each child.
pub(super) struct Direct<'a>(pub &'a dyn Estimator);

impl Guide for Direct<'_> {
    const IS_TABLE: bool = false;

    #[inline(always)]
    fn after<P: Packing>(&self, packing: &P, state: &P::State, h: u32, blank: usize, next: Arrival) -> u32 {
        if next.way().is_none() {
            // Large boards have larger estimates than a table could hold.
            return h + (1 << 28);
        }
        let slide = Slide { tile: packing.tile(state, next.cell()), from: next.cell(), to: blank };
        packing.with_tiles(&packing.slide(state, slide.from, slide.to), |tiles| self.0.after(h, slide, tiles))
    }
}

/// The change of the estimate for each [`Arrival`] and each tile, if it depends on nothing else.
pub(super) struct Tabulated(Box<[[i16; 32]; 256]>);

impl Tabulated {
    pub fn new(size: Size, estimator: &dyn Estimator) -> Option<Self> {
        let mut changes: Box<[_; 256]> = vec![[HOPELESS; 32]; 256].try_into().ok()?;
        for (to, (way, from)) in
            (0..size.cells()).flat_map(|blank| size.neighbours(blank).map(move |next| (blank, next)))
        {
            let changes = &mut changes[Arrival::new(from, Some(way)).0 as usize];
            for (tile, change) in (1..).zip(&mut changes[1..size.cells()]) {
                *change = estimator.local_change(Slide { tile, from, to })? as i16;
            }
        }
        Some(Self(changes))
    }
}

impl Guide for Tabulated {
    const IS_TABLE: bool = true;

    #[inline(always)]
    fn after<P: Packing>(&self, packing: &P, state: &P::State, h: u32, _: usize, next: Arrival) -> u32 {
        h.wrapping_add_signed(self.0[next.0 as usize % 256][usize::from(packing.tile(state, next.cell())) % 32].into())
    }
}
