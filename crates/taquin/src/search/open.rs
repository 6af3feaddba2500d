//! The waiting nodes of a best-first search, by f and then by the rule for ties.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{TieBreak, nodes::NodeId};

pub(super) trait Open {
    fn new(tie_break: TieBreak, lowest_f: u64) -> Self;

    fn push(&mut self, f: u64, h: u32, id: NodeId);

    /// The next node and its f. `depth` gives a node's g.
    fn pop(&mut self, depth: impl Fn(NodeId) -> u32) -> Option<(NodeId, u64)>;

    /// The node that is likely to come after `skipped` others, as a hint for prefetching.
    fn peek(&self, skipped: usize) -> Option<NodeId>;

    fn bytes(&self) -> usize;
}

/// For any priorities: a heap by f, by h if it counts, and by the order of arrival.
pub(super) struct Heap {
    tie_break: TieBreak,
    heap: BinaryHeap<Reverse<(u64, u32, i64, NodeId)>>,
    arrivals: i64,
}

impl Open for Heap {
    fn new(tie_break: TieBreak, _: u64) -> Self {
        Self { tie_break, heap: BinaryHeap::new(), arrivals: 0 }
    }

    fn push(&mut self, f: u64, h: u32, id: NodeId) {
        self.arrivals += if self.tie_break == TieBreak::Oldest { 1 } else { -1 };
        self.heap.push(Reverse((f, if self.tie_break == TieBreak::LowH { h } else { 0 }, self.arrivals, id)));
    }

    fn pop(&mut self, _: impl Fn(NodeId) -> u32) -> Option<(NodeId, u64)> {
        self.heap.pop().map(|Reverse((f, _, _, id))| (id, f))
    }

    fn peek(&self, _: usize) -> Option<NodeId> {
        None
    }

    fn bytes(&self) -> usize {
        size_of_val(self.heap.as_slice())
    }
}

/// For plain A* under a consistent heuristic, in constant time: a list for each f, in order of arrival.
///
/// A child's f is then its parent's or up to 2 more, so three lists do. A child with its parent's f has a lower h than
/// any node that waits with that f. So one sort by h, when a list's turn comes, leaves a stack that stays in order.
pub(super) struct Layers {
    tie_break: TieBreak,
    f: u64,
    /// From that of `f` up.
    lists: [Vec<NodeId>; 3],
    /// How many have left the front of the first list, when the oldest go first.
    gone: usize,
}

impl Open for Layers {
    fn new(tie_break: TieBreak, f: u64) -> Self {
        Self { tie_break, f, lists: std::array::from_fn(|_| Vec::with_capacity(256)), gone: 0 }
    }

    #[inline(always)]
    fn push(&mut self, f: u64, _: u32, id: NodeId) {
        self.lists[(f - self.f) as usize].push(id);
    }

    #[inline(always)]
    fn pop(&mut self, depth: impl Fn(NodeId) -> u32) -> Option<(NodeId, u64)> {
        if self.lists[0].len() == self.gone {
            self.next_layer(depth)?;
        }
        let id = if self.tie_break == TieBreak::Oldest {
            self.gone += 1;
            self.lists[0][self.gone - 1]
        } else {
            self.lists[0].pop()?
        };
        Some((id, self.f))
    }

    #[inline(always)]
    fn peek(&self, skipped: usize) -> Option<NodeId> {
        let list = &self.lists[0];
        list.get(if self.tie_break == TieBreak::Oldest {
            self.gone + skipped
        } else {
            list.len().wrapping_sub(skipped + 1)
        })
        .copied()
    }

    fn bytes(&self) -> usize {
        self.lists.iter().map(|list| size_of_val(list.as_slice())).sum()
    }
}

impl Layers {
    #[cold]
    fn next_layer(&mut self, depth: impl Fn(NodeId) -> u32) -> Option<()> {
        let step = (1..3).find(|&step| !self.lists[step].is_empty())?;
        self.lists[0] = Vec::with_capacity(256);
        self.lists.rotate_left(step);
        (self.f, self.gone) = (self.f + step as u64, 0);
        if self.tie_break == TieBreak::LowH {
            // A counting sort, which keeps the order of arrival. Within one f, the deepest have the lowest h.
            let list = &self.lists[0];
            let mut places = vec![0; list.iter().map(|&id| depth(id) as usize + 1).max().unwrap_or(0)];
            list.iter().for_each(|&id| places[depth(id) as usize] += 1);
            places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            let mut sorted = vec![0; list.len()];
            for &id in list {
                let place = &mut places[depth(id) as usize];
                (sorted[*place], *place) = (id, *place + 1);
            }
            self.lists[0] = sorted;
        }
        Some(())
    }
}
