//! The waiting nodes of a best-first search, by f and then by the rule for ties.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{TieBreak, nodes::NodeId};

pub(super) struct Open {
    tie_break: TieBreak,
    queue: Queue,
    len: usize,
}

enum Queue {
    /// For small whole priorities: a row for each f, from `lowest` up, in constant time.
    Buckets { rows: Vec<Row>, lowest: usize },
    /// For any others: f, h if it counts, and the order of arrival.
    Heap { heap: BinaryHeap<Reverse<(u64, u32, i64, NodeId)>>, arrivals: i64 },
}

/// The nodes with one f: a list for each h, from `lowest` up, or a single list if h does not count.
#[derive(Default)]
struct Row {
    lists: Vec<VecDeque<NodeId>>,
    lowest: usize,
}

impl Open {
    pub fn new(tie_break: TieBreak, has_small_priorities: bool) -> Self {
        let queue = match has_small_priorities {
            true => Queue::Buckets { rows: Vec::with_capacity(64), lowest: usize::MAX },
            false => Queue::Heap { heap: BinaryHeap::new(), arrivals: 0 },
        };
        Self { tie_break, queue, len: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.len * if let Queue::Buckets { .. } = self.queue { 4 } else { 24 }
    }

    #[inline(always)]
    pub fn push(&mut self, f: u64, h: u32, id: NodeId) {
        let h = if self.tie_break == TieBreak::LowH { h } else { 0 };
        self.len += 1;
        match &mut self.queue {
            Queue::Buckets { rows, lowest } => {
                let (f, h) = (f as usize, h as usize);
                if rows.get(f).is_none_or(|row| h >= row.lists.len() || row.lists[h].capacity() == 0) {
                    make_list(rows, f, h);
                }
                let row = &mut rows[f];
                (*lowest, row.lowest) = (f.min(*lowest), h.min(row.lowest));
                row.lists[h].push_back(id);
            }
            Queue::Heap { heap, arrivals } => {
                *arrivals += if self.tie_break == TieBreak::Oldest { 1 } else { -1 };
                heap.push(Reverse((f, h, *arrivals, id)));
            }
        }
    }

    /// The next node and its f, and the nodes that will follow it unless better ones come.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(NodeId, u64)> {
        self.len = self.len.checked_sub(1)?;
        match &mut self.queue {
            Queue::Buckets { rows, lowest } => loop {
                let row = &mut rows[*lowest];
                while let Some(list) = row.lists.get_mut(row.lowest) {
                    if let Some(id) =
                        if self.tie_break == TieBreak::Oldest { list.pop_front() } else { list.pop_back() }
                    {
                        return Some((id, *lowest as u64));
                    }
                    if list.capacity() > 1 << 12 {
                        *list = VecDeque::new();
                    }
                    row.lowest += 1;
                }
                *lowest += 1;
            },
            Queue::Heap { heap, .. } => heap.pop().map(|Reverse((f, _, _, id))| (id, f)),
        }
    }

    /// The node that would come after `skipped` others from the list of the latest pop, as a hint for prefetching.
    #[inline(always)]
    pub fn peek(&self, skipped: usize) -> Option<NodeId> {
        let Queue::Buckets { rows, lowest } = &self.queue else { return None };
        let row = rows.get(*lowest)?;
        let list = row.lists.get(row.lowest)?;
        list.get(if self.tie_break == TieBreak::Oldest { skipped } else { list.len().wrapping_sub(skipped + 1) })
            .copied()
    }
}

#[cold]
fn make_list(rows: &mut Vec<Row>, f: usize, h: usize) {
    rows.resize_with(rows.len().max(f + 1), Row::default);
    let lists = &mut rows[f].lists;
    if h >= lists.len() {
        lists.resize_with(h + 8, VecDeque::new);
    }
    lists[h].reserve(64);
}
