//! The children of one batch, and their way through the tables of one view.

use std::ops::{Deref, DerefMut};

use super::{
    automaton::STEP_BITS,
    frontier::{DEPTH_SHIFT, LINK, MAX_COLUMNS, MAX_PATTERNS, TRAIL, VALUES, first_column, planes},
    guide::Guide,
};
use crate::platform::{
    cpu,
    lanes::{Instructions, LANES, Vector},
};

/// The most parents in a batch. More would push its columns out of the first-level cache.
pub(super) const MAX_WIDTH: usize = 128;
/// Only the root has four moves, and it comes alone.
pub(super) const MAX_CHILDREN: usize = 3 * MAX_WIDTH;

/// A number for each child of a batch, and room for a vector to overhang.
#[repr(C, align(64))]
pub(super) struct Column([u32; MAX_CHILDREN + LANES]);

/// The same fields as a frontier has.
pub(super) type Children = [Column; MAX_COLUMNS];

/// The first place of each vector among `count` numbers.
#[inline(always)]
pub(super) fn vectors(count: usize) -> impl Iterator<Item = usize> {
    (0..count.min(MAX_CHILDREN).div_ceil(LANES)).map(|vector| vector * LANES)
}

/// Negative for the children whose depth and sum in `view` exceed `bound`.
#[inline(always)]
pub(super) fn excess<I: Instructions>(simd: I, children: &Children, at: usize, view: u32, bound: u32) -> Vector<I> {
    let sum = (simd.load(&children[VALUES][at..]) >> (16 * view)) & 0xff;
    simd.splat(bound) - sum - (simd.load(&children[TRAIL][at..]) >> DEPTH_SHIFT)
}

/// The depth plus both views' sums. The lower it is, the likelier a child is to lie on a solution.
#[inline(always)]
pub(super) fn promise<I: Instructions>(simd: I, children: &Children, at: usize) -> Vector<I> {
    let values = simd.load(&children[VALUES][at..]);
    (values & 0xff) + ((values >> 16) & 0xff) + (simd.load(&children[TRAIL][at..]) >> DEPTH_SHIFT)
}

/// What each child's move is in one view.
#[derive(Default)]
pub(super) struct Moves {
    /// The pattern of the tile that moves.
    patterns: Column,
    /// That pattern's old entry, and in the end its new cohort.
    entries: Column,
    orders: Column,
    /// The place of the next lookup, or its result.
    found: Column,
}

impl Moves {
    /// Moves the tile in each child's planes and entries, and finds the word of the table that rates the new entry.
    #[inline(always)]
    pub fn make<I: Instructions, const P: usize>(
        &mut self,
        simd: I,
        guide: &Guide,
        view: usize,
        children: &mut Children,
        count: usize,
    ) {
        let Self { patterns, entries, orders, found } = self;
        let (lookups, gates, first) = (&guide.views[view].lookups, &guide.views[view].gates, first_column(view, P));
        let (atlas, first_entry) = (&*lookups[0].atlas, first + planes(P));
        let (passages, carried, order_bits, carry_bits) =
            (&*atlas.passages, &*atlas.carried, atlas.order_bits, atlas.carry_bits);
        let (order_mask, gate_count, width) =
            ((1 << order_bits) - 1, atlas.gates.len() as u32, guide.size.width() as u32);
        let steps_back = simd.load(&[width, width.wrapping_neg(), 1, u32::MAX, 0, 0, 0, 0]);

        for at in vectors(count) {
            let step = simd.load(&children[LINK][at..]) & ((1 << STEP_BITS) - 1);
            let from = step >> 2;
            let both = (simd.splat(1) << from) | (simd.splat(1) << (from + steps_back.pick(step & 3)));
            let mut pattern = simd.splat(0);
            for (plane, cells) in children[first..first_entry].iter_mut().enumerate() {
                let before = simd.load(&cells[at..]);
                let bit = (before >> from) & 1;
                (before ^ (both & bit.is(1))).store(&mut cells[at..]);
                pattern = pattern | (bit << plane as u32);
            }
            let mut entry = simd.splat(0);
            for (number, column) in children[first_entry..][..P].iter().enumerate() {
                entry = entry | (simd.load(&column[at..]) & pattern.is(number as u32));
            }
            let gate = ((step << MAX_PATTERNS.ilog2()) + pattern).look_up(gates);
            ((entry >> order_bits) * gate_count + gate).store(&mut found[at..]);
            pattern.store(&mut patterns[at..]);
            entry.store(&mut entries[at..]);
        }
        for at in vectors(count) {
            simd.load(&found[at..]).look_up(passages).store(&mut found[at..]);
        }
        for at in vectors(count) {
            let (carry, order) = (simd.load(&found[at..]) & order_mask, simd.load(&entries[at..]) & order_mask);
            ((order << carry_bits) | carry).look_up(carried).store(&mut orders[at..]);
        }
        let (strides, first_orders) =
            (simd.load(&guide.views[view].strides), simd.load(&guide.views[view].first_orders));
        for at in vectors(count) {
            let (passage, order, pattern) =
                (simd.load(&found[at..]), simd.load(&orders[at..]), simd.load(&patterns[at..]));
            let change = simd.load(&entries[at..]) ^ ((passage & !order_mask) | order);
            for (number, column) in children[first_entry..][..P].iter_mut().enumerate() {
                (simd.load(&column[at..]) ^ (change & pattern.is(number as u32))).store(&mut column[at..]);
            }
            let cohort = passage >> order_bits;
            ((order - first_orders.pick(pattern)) * strides.pick(pattern) + (cohort >> 5)).store(&mut found[at..]);
            cohort.store(&mut entries[at..]);
        }
    }

    /// Points the children that the first view has failed at a word that is in the cache.
    #[inline(always)]
    pub fn skip_failed<I: Instructions>(&mut self, simd: I, children: &Children, count: usize, bound: u32) {
        for at in vectors(count) {
            let passed = (excess(simd, children, at, 0, bound) >> 31).is(0);
            (simd.load(&self.found[at..]) & passed).store(&mut self.found[at..]);
        }
    }

    /// A prefetch does not wait for its word, so far more of them are under way at once than plain reads could be.
    #[inline(always)]
    pub fn prefetch(&self, guide: &Guide, view: usize, count: usize) {
        let tables = guide.tables(view);
        for (&place, &pattern) in self.found[..count].iter().zip(self.patterns.iter()) {
            cpu::prefetch(tables[pattern as usize % MAX_PATTERNS], place as usize);
        }
    }

    /// Reads from the tables whether each value went up or down.
    #[inline(always)]
    pub fn judge<I: Instructions>(
        &mut self,
        simd: I,
        guide: &Guide,
        view: usize,
        children: &mut Children,
        count: usize,
    ) {
        let (tables, half) = (guide.tables(view), 16 * view as u32);
        for (place, &pattern) in self.found[..count].iter_mut().zip(self.patterns.iter()) {
            *place = tables[pattern as usize % MAX_PATTERNS][*place as usize];
        }
        for at in vectors(count) {
            let bit = simd.load(&self.found[at..]) >> (simd.load(&self.entries[at..]) & 31);
            let (values, shift) =
                (simd.load(&children[VALUES][at..]), (simd.load(&self.patterns[at..]) << 1) + (half + 8));
            let old = values >> shift;
            let change = (((bit ^ (old >> 1)) & 1) << 1) - 1;
            let values = values ^ (((old ^ (old + change)) & 3) << shift);
            (values + (change << half)).store(&mut children[VALUES][at..]);
        }
    }
}

impl Default for Column {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Deref for Column {
    type Target = [u32; MAX_CHILDREN + LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Column {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
