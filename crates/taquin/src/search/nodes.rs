//! Every board that a search has seen, in the order in which they came.

use bytemuck::{Pod, Zeroable};
use wide::i32x8;

use super::{
    packing::Packing,
    space::{Guide, Space},
};
use crate::{
    platform::{Limit, Watch, cpu, memory::Pages},
    puzzle::Move,
};

/// A node's place among the [`Nodes`]. The root is 0.
pub(super) type NodeId = u32;

/// A board and how it was reached. Its parent is found by undoing the last move, so it needs no pointer.
#[derive(Clone)]
pub(super) struct Node<S> {
    pub state: S,
    /// From the top: the depth, whether the node is closed, and the last move.
    route: u32,
}

impl<S> Node<S> {
    const CLOSED: u32 = 4;

    #[inline(always)]
    pub fn g(&self) -> u32 {
        self.route >> 3
    }

    #[inline(always)]
    pub fn last_move(&self) -> Option<Move> {
        (self.g() > 0).then(|| Move::from_bits(self.route as usize))
    }

    #[inline(always)]
    pub fn is_closed(&self) -> bool {
        self.route & Self::CLOSED != 0
    }

    #[inline(always)]
    pub fn close(&mut self) {
        self.route |= Self::CLOSED;
    }

    /// Gives the node a new path, and opens it.
    #[inline(always)]
    pub fn reroute(&mut self, g: u32, way: Move) {
        self.route = g << 3 | way as u32;
    }
}

pub(super) struct Nodes<'a, P: Packing, G> {
    space: &'a Space<P, G>,
    pub list: Vec<Node<P::State>>,
    buckets: Pages<Bucket>,
    id_mask: u32,
    /// How many nodes the buckets may hold.
    capacity: usize,
}

/// Slots of the hash table. A full bucket spills into the next. A slot is 0, or holds a node's id
/// plus one under `id_mask` and more bits of its hash above, which spare most wrong nodes a look.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Bucket([u32; SLOTS]);

const SLOTS: usize = 8;
/// Up to this many buckets, the table is kept sparse, for speed. Beyond, it is kept full, for room.
const MOST_SPARSE: usize = 1 << 16;

impl Bucket {
    /// A bit for each slot whose bits under `mask` are `wanted`, with no branch.
    #[inline(always)]
    fn select(&self, mask: u32, wanted: u32) -> u32 {
        let slots: i32x8 = bytemuck::cast(*self);
        (slots & i32x8::splat(mask as i32)).simd_eq(i32x8::splat(wanted as i32)).to_bitmask()
    }
}

/// The parts of [`Nodes`] that adding to them needs, with no pointer to chase.
pub(super) struct Table<'a, P: Packing> {
    packing: &'a P,
    pub list: &'a mut Vec<Node<P::State>>,
    buckets: &'a mut [Bucket],
    id_mask: u32,
}

impl<P: Packing> Table<'_, P> {
    /// Adds a node, or returns as the error the one that has its board.
    #[inline(always)]
    pub fn add(&mut self, state: P::State, g: u32, way: Move) -> Result<NodeId, NodeId> {
        let (hash, id) = (self.packing.hash(&state), self.list.len() as NodeId);
        let (bucket, slot) = match probe(self.buckets, self.id_mask, hash, |id| self.list[id].state == state) {
            Ok(seen) => return Err(seen),
            Err(vacant) => vacant,
        };
        self.list.push(Node { state, route: g << 3 | way as u32 });
        self.buckets[bucket].0[slot] = hash as u32 & !self.id_mask | (id + 1);
        Ok(id)
    }
}

/// Finds the node with this hash that `is_wanted`, or else the vacant slot where it belongs.
#[inline(always)]
fn probe(
    buckets: &[Bucket],
    id_mask: u32,
    hash: u64,
    is_wanted: impl Fn(usize) -> bool,
) -> Result<NodeId, (usize, usize)> {
    let (mut at, tag) = (home(hash, buckets.len()), hash as u32 & !id_mask);
    // In a sparse table a node takes a slot of its own choice if it can, and that is mostly all there is to look at.
    if buckets.len() <= MOST_SPARSE && buckets[at].0[hash as usize % SLOTS] == 0 {
        return Err((at, hash as usize % SLOTS));
    }
    loop {
        let bucket = &buckets[at];
        let vacant = bucket.select(u32::MAX, 0);
        let mut alike = bucket.select(!id_mask, tag) & !vacant;
        while alike != 0 {
            let id = (bucket.0[alike.trailing_zeros() as usize % SLOTS] & id_mask) - 1;
            if is_wanted(id as usize) {
                return Ok(id);
            }
            alike &= alike - 1;
        }
        if vacant != 0 {
            return Err((at, vacant.trailing_zeros() as usize % SLOTS));
        }
        at = if at + 1 == buckets.len() { 0 } else { at + 1 };
    }
}

impl<'a, P: Packing, G: Guide> Nodes<'a, P, G> {
    /// Depths have 29 bits.
    const MOST: usize = 1 << 29;

    pub fn new(space: &'a Space<P, G>, root: &P::State) -> Self {
        let list = vec![Node { state: root.clone(), route: 0 }];
        Self { space, list, buckets: Pages::Small(Vec::new()), id_mask: 0, capacity: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.list.len() * self.node_bytes() + size_of_val(&*self.buckets)
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node<P::State>>() + self.space.heap_bytes()
    }

    /// Makes room for one node's children. `elsewhere` is the search's other memory.
    #[inline(always)]
    pub fn reserve(&mut self, watch: &Watch, elsewhere: impl FnOnce() -> usize) -> Result<(), Limit> {
        if self.list.len() + 4 > self.capacity { self.grow(watch, elsewhere()) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, watch: &Watch, elsewhere: usize) -> Result<(), Limit> {
        let old = self.buckets.len();
        let buckets = if old < MOST_SPARSE { (8 * old).clamp(1 << 10, MOST_SPARSE) } else { old / 8 * 15 };
        let capacity = if buckets <= MOST_SPARSE { buckets * SLOTS / 8 * 3 } else { buckets * SLOTS / 6 * 5 };
        if capacity > Self::MOST
            || !watch.fits((elsewhere + self.list.len() * self.node_bytes() + buckets * size_of::<Bucket>()) as u64)
        {
            return Err(Limit::Memory);
        }
        // The old table goes first: the list has all that it held.
        self.buckets = Pages::Small(Vec::new());
        self.list.try_reserve_exact(capacity - self.list.len()).map_err(|_| Limit::Memory)?;
        (self.buckets, self.capacity) = (Pages::zeroed(buckets)?, capacity);
        self.id_mask = (capacity as u32 + 1).next_power_of_two() - 1;
        let (packing, table) = (&self.space.packing, &mut *self.buckets);
        for (id, node) in self.list.iter().enumerate() {
            if let Some(ahead) = self.list.get(id + 24).filter(|_| P::IS_WORD) {
                cpu::prefetch(table, home(packing.hash(&ahead.state), buckets));
            }
            let hash = packing.hash(&node.state);
            let (bucket, slot) = probe(table, self.id_mask, hash, |_| false).expect_err("no node is wanted");
            table[bucket].0[slot] = hash as u32 & !self.id_mask | (id as u32 + 1);
        }
        Ok(())
    }

    /// Whether the nodes have outgrown the processor's caches, so that prefetching pays.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        P::IS_WORD && self.capacity > 1 << 15
    }

    /// Starts to fetch the buckets of the children of `state`.
    #[inline(always)]
    pub fn prefetch_children(&self, state: &P::State, last: Option<Move>) {
        let (packing, buckets) = (&self.space.packing, &*self.buckets);
        let blank = packing.blank(state);
        for next in &self.space.exits(blank, last).arrivals[..3] {
            cpu::prefetch(buckets, home(packing.hash(&packing.slide(state, next.cell(), blank)), buckets.len()));
        }
    }

    /// The node that has `state`. There must have been a call of [`Nodes::reserve`].
    #[inline]
    pub fn find(&self, state: &P::State) -> Option<NodeId> {
        probe(&self.buckets, self.id_mask, self.space.packing.hash(state), |id| self.list[id].state == *state).ok()
    }

    /// Opens the nodes for adding the children of one. There must have been a call of [`Nodes::reserve`].
    #[inline(always)]
    pub fn table(&mut self) -> Table<'_, P> {
        Table { packing: &self.space.packing, list: &mut self.list, buckets: &mut self.buckets, id_mask: self.id_mask }
    }

    /// The moves from the root to a node.
    pub fn path(&self, id: NodeId) -> Vec<Move> {
        let (mut id, mut moves) = (id as usize, Vec::with_capacity(self.list[id as usize].g() as usize));
        while let Some(way) = self.list[id].last_move() {
            // On the long paths of depth-first search, the parent is mostly among the few nodes just before.
            let (parent, near) = (self.space.parent(&self.list[id].state, way), id.saturating_sub(6));
            id = match self.list[near..id].iter().rposition(|node| node.state == parent) {
                Some(offset) => near + offset,
                None => self.find(&parent).expect("a node's parent stays") as usize,
            };
            moves.push(way);
        }
        moves.reverse();
        moves
    }
}

#[inline(always)]
fn home(hash: u64, buckets: usize) -> usize {
    (((hash >> 32) * buckets as u64) >> 32) as usize
}
