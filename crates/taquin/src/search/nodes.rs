//! Every board that a search has seen, in the order in which they came.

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
    /// A hash table with linear probing. A slot is 0, or holds a node's id plus one under `id_mask` and more bits of
    /// its hash above, which spare most wrong nodes a look.
    slots: Pages<u32>,
    id_mask: u32,
    /// How many nodes the slots may hold.
    capacity: usize,
}

/// The result of a look among the nodes.
pub(super) enum Found {
    Seen(NodeId),
    Vacant { slot: usize, tag: u32 },
}

impl<'a, P: Packing, G: Guide> Nodes<'a, P, G> {
    /// Depths have 29 bits.
    const MOST: usize = 1 << 29;

    pub fn new(space: &'a Space<P, G>, root: &P::State) -> Self {
        let list = vec![Node { state: root.clone(), route: 0 }];
        Self { space, list, slots: Pages::Small(Vec::new()), id_mask: 0, capacity: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.list.len() * self.node_bytes() + 4 * self.slots.len()
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node<P::State>>() + self.space.heap_bytes()
    }

    /// Makes room for one node's children. `elsewhere` is the search's other memory.
    #[inline(always)]
    pub fn reserve(&mut self, watch: &Watch, elsewhere: impl FnOnce() -> usize) -> Result<(), Limit> {
        if self.list.len() + 4 > self.capacity { self.grow(watch, elsewhere()) } else { Ok(()) }
    }

    /// While the table fits a cache, it is kept nearly empty for speed. Beyond, it is kept full for room.
    #[cold]
    fn grow(&mut self, watch: &Watch, elsewhere: usize) -> Result<(), Limit> {
        const SMALL: usize = 1 << 19;
        let slots =
            if self.slots.len() < SMALL { (4 * self.slots.len()).max(1 << 13) } else { self.slots.len() / 4 * 7 };
        let capacity = if slots < SMALL { slots / 3 } else { slots / 5 * 4 };
        if capacity > Self::MOST || !watch.fits((elsewhere + self.list.len() * self.node_bytes() + 4 * slots) as u64) {
            return Err(Limit::Memory);
        }
        // The old slots go first: the list has all that they held.
        self.slots = Pages::Small(Vec::new());
        self.list.try_reserve_exact(capacity - self.list.len()).map_err(|_| Limit::Memory)?;
        (self.slots, self.capacity) = (Pages::zeroed(slots)?, capacity);
        self.id_mask = (capacity as u32 + 1).next_power_of_two() - 1;
        let (packing, table) = (&self.space.packing, &mut *self.slots);
        for (id, node) in self.list.iter().enumerate() {
            if let Some(ahead) = self.list.get(id + 16) {
                cpu::prefetch(table, first_slot(packing.hash(&ahead.state), slots));
            }
            let hash = packing.hash(&node.state);
            let mut slot = first_slot(hash, slots);
            while table[slot] != 0 {
                slot = if slot + 1 == slots { 0 } else { slot + 1 };
            }
            table[slot] = hash as u32 & !self.id_mask | (id as u32 + 1);
        }
        Ok(())
    }

    /// Whether the nodes have outgrown the processor's caches, so that prefetching pays.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        P::IS_WORD && self.capacity > 1 << 17
    }

    /// Starts to fetch the slots of the children of `state`.
    #[inline(always)]
    pub fn prefetch_children(&self, state: &P::State, last: Option<Move>) {
        let (packing, slots) = (&self.space.packing, &*self.slots);
        let blank = packing.blank(state);
        for next in &self.space.exits(blank, last).cells[..3] {
            cpu::prefetch(slots, first_slot(packing.hash(&packing.slide(state, (*next).into(), blank)), slots.len()));
        }
    }

    /// Looks for `state`. There must have been a call of [`Nodes::reserve`].
    #[inline(always)]
    pub fn find(&self, state: &P::State) -> Found {
        let (hash, slots) = (self.space.packing.hash(state), &*self.slots);
        let (mut slot, tag) = (first_slot(hash, slots.len()), hash as u32 & !self.id_mask);
        while slots[slot] != 0 {
            let id = (slots[slot] ^ tag).wrapping_sub(1);
            if id < self.id_mask && self.list[id as usize].state == *state {
                return Found::Seen(id);
            }
            slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
        }
        Found::Vacant { slot, tag }
    }

    /// Adds a node, or returns as the error the one that has its board.
    #[inline(always)]
    pub fn add(&mut self, state: P::State, g: u32, way: Move) -> Result<NodeId, NodeId> {
        match self.find(&state) {
            Found::Seen(id) => Err(id),
            Found::Vacant { slot, tag } => {
                self.list.push(Node { state, route: g << 3 | way as u32 });
                self.slots[slot] = tag | self.list.len() as u32;
                Ok(self.list.len() as u32 - 1)
            }
        }
    }

    /// The moves from the root to a node.
    pub fn path(&self, id: NodeId) -> Vec<Move> {
        let mut node = &self.list[id as usize];
        let mut moves = Vec::with_capacity(node.g() as usize);
        while let Some(way) = node.last_move() {
            moves.push(way);
            let Found::Seen(parent) = self.find(&self.space.parent(&node.state, way)) else {
                unreachable!("a node's parent stays")
            };
            node = &self.list[parent as usize];
        }
        moves.reverse();
        moves
    }
}

#[inline(always)]
fn first_slot(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}
