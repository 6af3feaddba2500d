use rayon::prelude::*;

use super::{
    CellSet, Pattern,
    cells::{Grid, members},
    cohorts::Cohorts,
    orders::Orders,
};
use crate::{
    platform::{
        cpu,
        memory::{OutOfMemory, Pages},
    },
    puzzle::Size,
};

/// Where a pattern's tiles and the blank stand: the cohort, and in the low [`Atlas::order_bits`] the order.
pub(crate) type Entry = u32;

/// How moves lead from entry to entry, for one board size and a few sizes of pattern. All sizes share two arrays, so
/// one vector instruction can follow moves in different tables.
///
/// A *gate* is a pair of neighbouring cells. It is open in a cohort if a pattern tile stands on one side and the
/// blank can reach the other.
pub(crate) struct Atlas {
    pub(super) grid: Grid,
    pub gates: Vec<[usize; 2]>,
    pub order_bits: u32,
    /// For each cohort and open gate, the cohort beyond it, and in place of an order the number of the carry.
    pub passages: Pages<u32>,
    /// For each order and carry, the order after it. The orders of all layouts are numbered through.
    pub carried: Pages<u16>,
    /// The carries of one order take 2 to this power places: a cache line or less.
    pub carry_bits: u32,
    pub(super) layouts: Vec<Layout>,
}

/// The part of an [`Atlas`] for one size of pattern.
pub(super) struct Layout {
    pub tiles: usize,
    pub cohorts: Cohorts,
    pub orders: Orders,
    pub first_passage: usize,
    pub first_order: usize,
    /// For each cohort, a bit for each open gate.
    open: Vec<u64>,
}

impl Atlas {
    pub(super) fn new(size: Size, tile_counts: &[usize]) -> Result<Self, OutOfMemory> {
        let gates_after = |a| size.neighbours(a).filter(move |&(_, b)| a < b).map(move |(_, b)| [a, b]);
        let gates: Vec<_> = (0..size.cells()).flat_map(gates_after).collect();
        let all_cohorts: Vec<_> = tile_counts.par_iter().map(|&tiles| Cohorts::new(size, tiles)).collect();
        let (mut layouts, mut first_passage, mut first_order) = (Vec::new(), 0, 0);
        for (&tiles, cohorts) in tile_counts.iter().zip(all_cohorts) {
            let orders = Orders::new(tiles, size.width());
            let ends = (first_passage + cohorts.list.len() * gates.len(), first_order + orders.count);
            layouts.push(Layout { tiles, cohorts, orders, first_passage, first_order, open: Vec::new() });
            (first_passage, first_order) = ends;
        }
        let carry_bits =
            layouts.iter().map(|layout| layout.orders.carries.len().next_power_of_two().ilog2()).max().unwrap_or(0);
        let order_bits = first_order.next_power_of_two().ilog2().max(carry_bits);
        assert!(
            layouts.iter().all(|layout| layout.cohorts.list.len() <= 1 << (32 - order_bits)),
            "an entry fits 32 bits"
        );

        let (mut passages, mut carried) =
            (Pages::zeroed(first_passage)?, Pages::zeroed((first_order << carry_bits) + 1)?);
        let connect = |layout: &Layout| layout.connect(&gates, order_bits, &mut passages[layout.first_passage..]);
        let (open, ()) = rayon::join(
            || layouts.iter().map(connect).collect::<Vec<_>>(),
            || layouts.iter().for_each(|layout| layout.tabulate_carries(carry_bits, &mut carried)),
        );
        layouts.iter_mut().zip(open).for_each(|(layout, open)| layout.open = open);
        Ok(Self { grid: Grid::new(size), gates, order_bits, passages, carried, carry_bits, layouts })
    }

    pub(super) fn layout_for(&self, pattern: Pattern) -> usize {
        self.layouts.iter().position(|layout| layout.tiles == pattern.tiles()).expect("the atlas was made for it")
    }

    /// The high and the low part of an entry or a passage.
    #[inline(always)]
    pub(super) fn split(&self, entry: u32) -> (usize, usize) {
        ((entry >> self.order_bits) as usize, (entry & ((1 << self.order_bits) - 1)) as usize)
    }

    /// The cohort beyond an open gate, and the carry that leads to the order there.
    #[inline(always)]
    pub(super) fn passage(&self, layout: &Layout, cohort: usize, gate: usize) -> (usize, usize) {
        self.split(self.passages[layout.first_passage + cohort * self.gates.len() + gate])
    }
}

impl Layout {
    /// The 64-bit words of one order in a table, which has a bit for each cohort.
    pub fn words(&self) -> usize {
        self.cohorts.list.len().div_ceil(64)
    }

    fn tabulate_carries(&self, carry_bits: u32, carried: &mut [u16]) {
        let permutations = self.orders.permutations();
        let lines = carried.chunks_mut(1 << carry_bits).skip(self.first_order).take(self.orders.count);
        for (rank, line) in lines.enumerate() {
            line.iter_mut().zip(&permutations).for_each(|(slot, ranks)| *slot = ranks[rank] + self.first_order as u16);
        }
    }

    /// A bit for each open gate.
    #[inline(always)]
    pub fn open_gates(&self, cohort: usize) -> u64 {
        self.open[cohort]
    }

    /// Fills this layout's passages, and returns the open gates of each cohort.
    fn connect(&self, gates: &[[usize; 2]], order_bits: u32, passages: &mut [u32]) -> Vec<u64> {
        let cohorts = passages.par_chunks_mut(gates.len()).zip(&self.cohorts.list).with_min_len(1024);
        let connect = |(passages, &(covered, region)): (&mut [u32], &(CellSet, CellSet))| {
            cpu::vectorised(
                #[inline(always)]
                || {
                    let is_open = |&[a, b]: &[usize; 2]| (covered >> a & region >> b | covered >> b & region >> a) & 1;
                    let open = gates.iter().rfold(0, |open, gate| open << 1 | u64::from(is_open(gate)));
                    for gate in members(open) {
                        let [a, b] = gates[gate];
                        let (from, to) = if covered >> a & 1 == 1 { (a, b) } else { (b, a) };
                        let after = covered ^ 1 << a ^ 1 << b;
                        let place = |set: CellSet, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
                        let carry = self.orders.carry(place(covered, from), place(after, to));
                        passages[gate] = (self.cohorts.find(after, from) << order_bits | carry) as u32;
                    }
                    open
                },
            )
        };
        cohorts.map(connect).collect()
    }
}
