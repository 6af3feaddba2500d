//! The nodes that wait to be expanded: a stack, stored as one column of 32-bit numbers for each field of a node.

use smallvec::SmallVec;

use crate::{platform::lanes::LANES, puzzle::Move};

/// How many partitions estimate each node. The larger sum counts.
pub(super) const VIEWS: usize = 2;
/// The most patterns in a partition.
pub(super) const MAX_PATTERNS: usize = 4;
/// The highest bound: depths and sums are bytes. No 5x5 board needs more than 205 moves.
pub(crate) const MAX_DEPTH: u32 = 254;

/// The column of the automaton's link that led to the node.
pub(super) const LINK: usize = 0;
/// The column of the node's depth, in the top byte, and its parent's place in the log.
pub(super) const TRAIL: usize = 1;
pub(super) const DEPTH_SHIFT: u32 = 24;
/// The column with a half for each view. Its low byte is the sum of the view's values. Its high byte has two bits for
/// each pattern: the value less one, modulo 4. The upper of them is thus what the table stores for lower neighbours.
pub(super) const VALUES: usize = 2;
pub(super) const MAX_COLUMNS: usize = first_column(VIEWS, MAX_PATTERNS);

/// The columns of a view: first its planes, then an entry for each pattern.
pub(super) const fn first_column(view: usize, patterns: usize) -> usize {
    3 + view * (planes(patterns) + patterns)
}

/// Plane `n` is the set of cells whose tile belongs to a pattern with bit `n` in its number.
pub(super) const fn planes(patterns: usize) -> usize {
    patterns.div_ceil(2)
}

/// One node, with a number for each column.
pub(super) struct Node(pub SmallVec<[u32; MAX_COLUMNS]>);

impl Node {
    /// A lower bound on the moves from here to the goal.
    pub fn estimate(&self) -> u32 {
        (self.0[VALUES] & 0xff).max(self.0[VALUES] >> 16 & 0xff)
    }
}

/// A stack of nodes of any depths, and the paths to them.
#[derive(Clone)]
pub(super) struct Frontier {
    pub len: usize,
    /// The columns one after another, each `stride` long.
    pub cells: Vec<u32>,
    pub stride: usize,
    /// For each expanded node, four times its parent's place here plus the move from there. The root comes first.
    pub log: Vec<u32>,
    /// The length at which the log is next cleared of dead ends.
    log_limit: usize,
}

impl Frontier {
    const LEAST_LOG_LIMIT: usize = 1 << 17;

    pub fn new(root: &Node) -> Self {
        let mut frontier =
            Self { len: 0, cells: Vec::new(), stride: 0, log: Vec::new(), log_limit: Self::LEAST_LOG_LIMIT };
        frontier.grow(root.0.len(), 1024);
        frontier.push(root);
        frontier
    }

    pub fn push(&mut self, node: &Node) {
        self.make_room(1);
        self.cells[self.len..].iter_mut().step_by(self.stride).zip(&node.0).for_each(|(cell, &field)| *cell = field);
        self.len += 1;
    }

    pub fn pop(&mut self) -> Option<Node> {
        self.len = self.len.checked_sub(1)?;
        Some(Node(self.cells[self.len..].iter().step_by(self.stride).copied().collect()))
    }

    /// Keeps the nodes at `places`, which rise.
    pub fn keep(&mut self, places: &[usize]) {
        for column in self.cells.chunks_mut(self.stride) {
            places.iter().enumerate().for_each(|(new, &old)| column[new] = column[old]);
        }
        self.len = places.len();
    }

    /// Prepares for a batch that may add `more` nodes.
    #[inline]
    pub fn reserve(&mut self, more: usize) {
        self.make_room(more);
        if self.log.len() > self.log_limit {
            self.drop_dead_ends();
        }
    }

    /// Makes room for `more` nodes and a vector's overhang.
    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.len + more + LANES > self.stride {
            self.grow(self.cells.len() / self.stride, 2 * (self.len + more));
        }
    }

    fn grow(&mut self, columns: usize, room: usize) {
        // An odd number of cache lines keeps the columns from competing for the same cache sets.
        let stride = room.next_multiple_of(32) + 16;
        let mut cells = vec![0; columns * stride];
        for (column, new) in cells.chunks_mut(stride).enumerate() {
            new[..self.len].copy_from_slice(&self.cells[column * self.stride..][..self.len]);
        }
        (self.cells, self.stride) = (cells, stride);
    }

    pub fn column(&self, column: usize) -> &[u32] {
        &self.cells[column * self.stride..][..self.len]
    }

    /// Takes every other node, so that each half has its share of the large subtrees near the root.
    pub fn split(&mut self) -> Self {
        self.drop_dead_ends();
        let mut other = self.clone();
        for (half, first) in [(&mut other, 0), (self, 1)] {
            half.len = (half.len + 1 - first) / 2;
            for column in half.cells.chunks_mut(half.stride) {
                (0..half.len).for_each(|place| column[place] = column[2 * place + first]);
            }
        }
        other
    }

    /// The moves from the root to the node at `place`.
    pub fn path(&self, place: usize) -> Vec<Move> {
        let trail = self.column(TRAIL)[place];
        let last = (trail % (1 << DEPTH_SHIFT)) << 2 | self.column(LINK)[place] & 3;
        let records = std::iter::successors(Some(last), |&record| self.log.get(record as usize / 4).copied());
        let mut moves: Vec<_> =
            records.take((trail >> DEPTH_SHIFT) as usize).map(|record| Move::from_bits(record as usize)).collect();
        moves.reverse();
        moves
    }

    /// Keeps in the log only the ancestors of waiting nodes.
    fn drop_dead_ends(&mut self) {
        /// Marks a record that has been replaced by its new place.
        const MOVED: u32 = 1 << 31;
        let (mut kept, mut chain) = (vec![0], Vec::new());
        self.log[0] = MOVED;
        for trail in &mut self.cells[TRAIL * self.stride..][..self.len] {
            let mut place = (*trail % (1 << DEPTH_SHIFT)) as usize;
            while self.log[place] & MOVED == 0 {
                chain.push(place);
                place = self.log[place] as usize / 4;
            }
            let mut parent = self.log[place] ^ MOVED;
            for place in chain.drain(..).rev() {
                kept.push(parent << 2 | self.log[place] & 3);
                parent = kept.len() as u32 - 1;
                self.log[place] = MOVED | parent;
            }
            *trail = *trail >> DEPTH_SHIFT << DEPTH_SHIFT | parent;
        }
        self.log_limit = (8 * kept.len()).clamp(Self::LEAST_LOG_LIMIT, 1 << (DEPTH_SHIFT - 1));
        self.log.clear();
        self.log.extend(kept);
    }
}
