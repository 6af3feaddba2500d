//! The inner loop: depth-first search below a bound, a batch of nodes at a time and eight nodes to a vector.
//!
//! One node's table lookups depend on each other and miss the cache. A batch runs each stage for all its nodes before
//! the next stage, so the misses overlap, and it filters by arithmetic, so there is no branch to mispredict.
//!
//! Closures that hold vector code must be `#[inline(always)]`, or they are compiled without the vector instructions.

use super::{
    automaton::{NEXT_SHIFT, STEP_BITS},
    batch::{Children, MAX_CHILDREN, Moves, excess, promise, vectors},
    frontier::{DEPTH_SHIFT, Frontier, LINK, MAX_COLUMNS, MAX_PATTERNS, TRAIL, VALUES, VIEWS, first_column},
    guide::Guide,
};
use crate::{
    counts::Counts,
    platform::{
        cpu,
        lanes::{Instructions, LANES, Portable},
    },
    puzzle::Move,
};

/// Higher up the stack than this, subtrees are too small for their order to be worth a second pass.
const SORTED_HEIGHT: usize = 1024;

/// One thread's working memory.
pub(super) struct Kernel<'a> {
    guide: &'a Guide,
    children: Children,
    moves: [Moves; VIEWS],
}

/// How far a call of [`Kernel::run`] goes.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The most moves in a solution.
    pub bound: u32,
    /// The most nodes in a batch.
    pub width: usize,
    pub taper: Option<Taper>,
}

/// Drops the nodes that are far from the goal and have few moves to spare. Such a search proves nothing.
#[derive(Clone, Copy)]
pub(super) struct Taper {
    /// For each move by which the two views' sums together exceed `knee`, they must have `slope / 256` to spare.
    pub knee: u32,
    pub slope: u32,
}

impl Reach {
    pub fn new(bound: u32, width: usize) -> Self {
        Self { bound, width, taper: None }
    }
}

impl<'a> Kernel<'a> {
    pub fn new(guide: &'a Guide) -> Self {
        Self { guide, children: Default::default(), moves: Default::default() }
    }

    /// Expands up to `budget` nodes from the top of `stack`, and pushes the children whose paths may reach the goal
    /// within the bound. Returns a path that does.
    pub fn run(&mut self, stack: &mut Frontier, reach: Reach, budget: u64, counts: &mut Counts) -> Option<Vec<Move>> {
        let mut left = budget as usize;
        while left > 0 && stack.len > 0 {
            let parents = reach.width.min(left).min(stack.len);
            let rest = stack.len - parents;
            let children = self.expand(stack, reach, parents);
            left -= parents;
            counts.expanded += parents as u64;
            counts.generated += children as u64;
            counts.max_frontier = counts.max_frontier.max(stack.len as u64);
            let (values, is_goal) = (&stack.column(VALUES)[rest..], |values: &u32| values & 0xff == 0);
            if values.iter().fold(false, |solved, values| solved | is_goal(values)) {
                return values.iter().position(is_goal).map(|place| stack.path(rest + place));
            }
        }
        None
    }

    /// Replaces the top `parents` nodes by their children that pass, and returns how many children there were.
    pub fn expand(&mut self, stack: &mut Frontier, reach: Reach, parents: usize) -> usize {
        stack.reserve(3 * parents + 1);
        match *cpu::BEST {
            #[cfg(target_arch = "x86_64")]
            pulp::Arch::V3(avx2) => self.batch(avx2, stack, stack.len - parents, reach),
            _ => self.batch(Portable, stack, stack.len - parents, reach),
        }
    }

    fn batch<I: Instructions>(&mut self, simd: I, stack: &mut Frontier, rest: usize, reach: Reach) -> usize {
        match self.guide.patterns() {
            2 => self.batch_of::<I, 2>(simd, stack, rest, reach),
            3 => self.batch_of::<I, 3>(simd, stack, rest, reach),
            _ => self.batch_of::<I, MAX_PATTERNS>(simd, stack, rest, reach),
        }
    }

    #[rustfmt::skip]
    fn batch_of<I: Instructions, const P: usize>(&mut self, simd: I, stack: &mut Frontier, rest: usize, reach: Reach) -> usize {
        let count = simd.enable(#[inline(always)] || self.generate::<I, P>(simd, stack, rest));
        let Self { guide, children, moves: [first, second] } = self;
        simd.enable(#[inline(always)] || first.locate::<I, P>(simd, guide, 0, children, count));
        simd.enable(#[inline(always)] || second.locate::<I, P>(simd, guide, 1, children, count));
        // The second view's moves are made while the first view's words are on their way from memory.
        simd.enable(#[inline(always)] || first.make::<I, P>(simd, guide, 0, children, count));
        first.prefetch(guide, 0, count);
        simd.enable(#[inline(always)] || second.make::<I, P>(simd, guide, 1, children, count));
        simd.enable(#[inline(always)] || first.judge(simd, guide, 0, children, count));
        simd.enable(#[inline(always)] || second.skip_failed(simd, children, count, reach.bound));
        second.prefetch(guide, 1, count);
        simd.enable(#[inline(always)] || second.judge(simd, guide, 1, children, count));
        simd.enable(#[inline(always)] || self.push::<I, P>(simd, count, reach, stack, rest));
        count
    }

    /// Copies each parent once for each move that the automaton accepts, and returns the number of copies.
    #[inline(always)]
    fn generate<I: Instructions, const P: usize>(&mut self, simd: I, stack: &mut Frontier, rest: usize) -> usize {
        let (links, lanes) = (self.guide.automaton.links(), simd.load(&[0, 1, 2, 3, 4, 5, 6, 7]));
        let (cells, stride, parents) = (stack.cells.as_slice(), stack.stride, stack.len - rest);
        let children = &mut self.children[..first_column(VIEWS, P)];
        let first_record = stack.log.len();
        stack.log.resize(first_record + parents.next_multiple_of(LANES), 0);
        let mut count = 0;
        for at in vectors(parents) {
            let mut fields = [lanes; MAX_COLUMNS];
            for (column, field) in fields[..children.len()].iter_mut().enumerate() {
                *field = simd.load(&cells[column * stride + rest + at..]);
            }
            let (link, trail) = (fields[LINK], fields[TRAIL]);
            (((trail & ((1 << DEPTH_SHIFT) - 1)) << 2) | (link & 3)).store(&mut stack.log[first_record + at..]);
            fields[TRAIL] = (((trail >> DEPTH_SHIFT) + 1) << DEPTH_SHIFT) + lanes + (first_record + at) as u32;
            // Only the root, which is the first record, can have a fourth move.
            for choice in 0..if first_record == 0 { 4 } else { 3 } {
                let kept = (simd.splat(choice) - ((link >> STEP_BITS) & 7)).signs() & first_lanes(parents - at);
                let (packing, place) = (simd.packing(kept), count.min(MAX_CHILDREN));
                fields[LINK] = (link >> NEXT_SHIFT) + choice;
                for (column, field) in children.iter_mut().zip(&fields) {
                    field.pick(packing).store(&mut column[place..]);
                }
                count += kept.count_ones() as usize;
            }
        }
        // The lanes past the end go through the lookups too, so they get a valid child.
        for column in children.iter_mut() {
            simd.splat(column[0]).store(&mut column[count..]);
        }
        for at in vectors(count) {
            simd.load(&children[LINK][at..]).look_up(links).store(&mut children[LINK][at..]);
        }
        count
    }

    /// Puts the children that are within the bound on the stack from `rest` up.
    ///
    /// If some must wait, the more promising go on top. That shortens the last round, which ends at the first solution.
    #[inline(always)]
    fn push<I: Instructions, const P: usize>(
        &self,
        simd: I,
        count: usize,
        reach: Reach,
        stack: &mut Frontier,
        mut rest: usize,
    ) {
        let (children, cells, stride) = (&self.children, stack.cells.as_mut_slice(), stack.stride);
        let (mut below, mut above) = ([0; MAX_CHILDREN / LANES], [0; MAX_CHILDREN / LANES]);
        let (mut passed, mut total) = (0, simd.splat(0));
        for at in vectors(count) {
            let mut failed = excess(simd, children, at, 0, reach.bound) | excess(simd, children, at, 1, reach.bound);
            if let Some(Taper { knee, slope }) = reach.taper {
                let depth = simd.load(&children[TRAIL][at..]) >> DEPTH_SHIFT;
                let (promise, bounds) = (promise(simd, children, at), simd.splat(2 * reach.bound));
                let beyond = promise - depth - knee;
                failed = failed | (bounds - promise - depth - (((beyond & (beyond >> 31).is(0)) * slope) >> 8));
            }
            below[at / LANES] = !failed.signs() & first_lanes(count - at);
            passed += (!failed.signs()).count_ones();
            total = total + (promise(simd, children, at) & (failed >> 31).is(0));
        }
        let is_sorted = passed as usize > reach.width && rest < SORTED_HEIGHT;
        if is_sorted {
            let mean = total.sum() / passed;
            for at in vectors(count) {
                above[at / LANES] = below[at / LANES] & (promise(simd, children, at) - mean).signs();
                below[at / LANES] ^= above[at / LANES];
            }
        }
        for kept in &[below, above][..1 + usize::from(is_sorted)] {
            for at in vectors(count) {
                let (packing, kept) = (simd.packing(kept[at / LANES]), kept[at / LANES].count_ones() as usize);
                for (number, column) in children[..first_column(VIEWS, P)].iter().enumerate() {
                    simd.load(&column[at..]).pick(packing).store(&mut cells[number * stride + rest..]);
                }
                rest += kept;
            }
        }
        stack.len = rest;
    }
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
fn first_lanes(count: usize) -> u8 {
    u8::MAX >> LANES.saturating_sub(count)
}
