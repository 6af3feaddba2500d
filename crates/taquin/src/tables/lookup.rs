use std::sync::Arc;

use smallvec::SmallVec;

use super::{Atlas, Blob, CellSet, Entry, MAX_CELLS, MAX_TILES, Pattern, atlas::Layout, members, orders};
use crate::{
    platform::cpu,
    puzzle::{Size, Symmetry},
};

/// A table as one goal sees it: through the symmetry that makes its pattern canonical.
pub(crate) struct Lookup {
    pub atlas: Arc<Atlas>,
    layout: usize,
    bits: Arc<Blob>,
    pattern: Pattern,
    size: Size,
    /// The goal cells of the pattern's tiles, in the board's frame.
    pub homes: CellSet,
    /// For each cell of the board, the table's cell, and the other way round.
    to_table: [u8; MAX_CELLS],
    to_board: [u8; MAX_CELLS],
    goal: Entry,
}

impl Lookup {
    pub(super) fn new(
        atlas: Arc<Atlas>,
        bits: Arc<Blob>,
        size: Size,
        homes: CellSet,
        (pattern, symmetry): (Pattern, Symmetry),
    ) -> Self {
        let (mut to_table, mut to_board) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        for cell in 0..size.cells() {
            to_table[cell] = symmetry.cell(cell) as u8;
            to_board[symmetry.cell(cell)] = cell as u8;
        }
        let layout = atlas.layout_for(pattern);
        let cohort = atlas.layouts[layout].cohorts.find(pattern.homes, pattern.region.trailing_zeros() as usize);
        let goal = (cohort << atlas.order_bits | atlas.layouts[layout].first_order) as Entry;
        Self { goal, atlas, layout, bits, pattern, size, homes, to_table, to_board }
    }

    fn layout(&self) -> &Layout {
        &self.atlas.layouts[self.layout]
    }

    /// The table: for each order, a row of [`Lookup::stride`] words with a bit for each cohort.
    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(self.bits.words())
    }

    pub fn stride(&self) -> u32 {
        2 * self.layout().words() as u32
    }

    /// The atlas's number for the order in the table's first row.
    pub fn first_order(&self) -> u32 {
        self.layout().first_order as u32
    }

    /// The place in [`Atlas::passages`], for cohort 0, of the gate between two neighbouring cells of the board.
    pub fn gate(&self, a: usize, b: usize) -> u32 {
        let (a, b) = (usize::from(self.to_table[a]), usize::from(self.to_table[b]));
        let gate = self.atlas.gates.iter().position(|&gate| gate == [a.min(b), a.max(b)]).expect("neighbours");
        (self.layout().first_passage + gate) as u32
    }

    /// The entry of a board, given as the goal cell of the tile in each cell.
    #[inline(always)]
    pub fn entry(&self, homes: &[u16], blank: usize) -> Entry {
        let (mut covered, mut tiles) = (0, SmallVec::<[usize; MAX_TILES]>::new());
        for (cell, &board_cell) in self.to_board[..self.size.cells()].iter().enumerate() {
            let home = usize::from(homes[usize::from(board_cell)]);
            if self.homes >> home & 1 == 1 {
                covered |= 1 << cell;
                tiles.push(self.to_table[home].into());
            }
        }
        let cohort = self.layout().cohorts.find(covered, self.to_table[blank].into());
        (cohort << self.atlas.order_bits | (self.layout().first_order + orders::rank(tiles.into_iter()))) as Entry
    }

    /// The value of `entry`, modulo 4. Bit 0 follows from the colours of the covered cells.
    #[inline(always)]
    pub fn value_mod_4(&self, entry: Entry) -> u32 {
        let (covered, _) = self.layout().cohorts.list[self.atlas.split(entry).0];
        2 * self.reader()(self.atlas.split(entry))
            + ((covered ^ self.pattern.homes) & self.atlas.grid.dark).count_ones() % 2
    }

    /// Reads the bit of a cohort and an order.
    #[inline(always)]
    fn reader(&self) -> impl Fn((usize, usize)) -> u32 {
        let (words, stride, first_order) = (self.words(), self.stride() as usize, self.layout().first_order);
        move |(cohort, order)| words[(order - first_order) * stride + cohort / 32] >> (cohort % 32) & 1
    }

    /// The value of `entry`, found by walking downhill to the goal. `visit` gets the board's two cells of each move.
    /// The entry must come from a solvable board.
    #[inline(always)]
    pub fn descend(&self, entry: Entry, mut visit: impl FnMut([usize; 2])) -> u32 {
        let (atlas, layout, bit, start) = (&*self.atlas, self.layout(), self.reader(), self.value_mod_4(entry));
        let (carried, goal, mut here) = (&*atlas.carried, atlas.split(self.goal), atlas.split(entry));
        let (mut steps, mut way_back) = (0, 0);
        while here != goal {
            steps += 1;
            let lower = start.wrapping_sub(steps) >> 1 & 1;
            let (mut gate, mut next) = (0, here);
            for way in members(layout.open_gates(here.0) & !way_back) {
                let (cohort, carry) = atlas.passage(layout, here.0, way);
                let beyond = (cohort, usize::from(carried[here.1 << atlas.carry_bits | carry]));
                cpu::prefetch(carried, beyond.1 << atlas.carry_bits);
                // With no branch on the table's bit, the reads for all gates overlap.
                (gate, next) = std::hint::select_unpredictable(bit(beyond) == lower, (way, beyond), (gate, next));
            }
            assert!(next != here, "only the goal has no way down");
            (here, way_back) = (next, 1 << gate);
            visit(atlas.gates[gate].map(|cell| self.to_board[cell].into()));
        }
        steps
    }
}
