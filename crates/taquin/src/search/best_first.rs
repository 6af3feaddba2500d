//! A*, weighted A* and greedy search: one loop that differs only in how g and h make f.

use super::{
    Event, Fate, Observer, Search, Side,
    nodes::{NodeId, Nodes},
    open::{Heap, Layers, Open},
    packing::Packing,
    space::{Guide, Space},
};
use crate::{
    platform::{Limit, cpu},
    puzzle::Move,
};

impl<O: Observer> Search<'_, O> {
    pub(super) fn best_first<P: Packing, G: Guide>(&mut self, space: &Space<P, G>) -> Result<Vec<Move>, Limit> {
        self.with_nodes(
            space,
            #[inline(always)]
            |search, nodes| match search.rules.factors() {
                (1, 1) => search.expand_best::<P, G, Layers>(space, nodes, (1, 1)),
                factors => search.expand_best::<P, G, Heap>(space, nodes, factors),
            },
        )
    }

    /// A closed node is never reopened: with a consistent heuristic, A* closes each by a shortest path.
    #[inline(always)]
    fn expand_best<P: Packing, G: Guide, Q: Open>(
        &mut self,
        space: &Space<P, G>,
        nodes: &mut Nodes<P, G>,
        (g_factor, h_factor): (u64, u64),
    ) -> Result<NodeId, Limit> {
        let depth_limit = self.depth_limit();
        let tests_children = g_factor == 0 && self.rules.tests_on_generate();
        let first_f = h_factor * u64::from(space.start_estimate);
        let (mut open, mut waiting) = (Q::new(self.rules.tie_break.unwrap_or_default(), first_f), 1);
        open.push(first_f, space.start_estimate, 0);

        while let Some((id, f)) = open.pop(|id| nodes.list[id as usize].g()) {
            let node = &mut nodes.list[id as usize];
            // A cheaper path left this entry behind, and came out first.
            if node.is_closed() {
                continue;
            }
            let (state, g, last) = (node.state.clone(), node.g(), node.last_move());
            node.close();
            waiting -= 1;
            let h = ((f - g_factor * u64::from(g)) / h_factor) as u32;
            self.observer.see(|| Event::Take { side: Side::Forward, tiles: space.packing.unpack(&state) });
            if state == space.goal {
                self.note_memory(nodes.bytes() + open.bytes());
                return Ok(id);
            }
            if h_factor <= g_factor {
                // A depth limit hides the paths beyond it, so it proves no more than itself.
                self.lower_bound = ((f / g_factor) as u32).min(depth_limit.saturating_add(1));
            }
            if g >= depth_limit {
                continue;
            }
            nodes.reserve(self.watch, || open.bytes())?;
            self.expand(|| nodes.bytes() + open.bytes())?;
            let blank = space.packing.blank(&state);
            if nodes.is_large() {
                look_ahead(space, nodes, &open, (&state, h, blank, last));
            }
            let (mut table, mut deepest) = (nodes.table(), 0);
            for (way, next) in space.exits(blank, last).iter() {
                let (child, h) = (space.child(&state, blank, next), space.estimate_after(&state, h, blank, next));
                let is_goal = tests_children && child == space.goal;
                let (id, fate) = match table.add(child, g + 1, way) {
                    Ok(id) => (id, Fate::Open),
                    Err(id) => match &mut table.list[id as usize] {
                        // Greedy search has no use for g, so it keeps the first path.
                        seen if g_factor > 0 && g + 1 < seen.g() && !seen.is_closed() => {
                            seen.reroute(g + 1, way);
                            (id, Fate::Cheaper)
                        }
                        _ => (id, Fate::Duplicate),
                    },
                };
                self.counts.generated += 1;
                self.observer.see(|| Event::Child { way, h: h.into(), fate });
                if is_goal {
                    self.note_waiting(waiting, deepest);
                    return Ok(id);
                }
                if fate != Fate::Duplicate {
                    open.push(g_factor * u64::from(g + 1) + h_factor * u64::from(h), h, id);
                    (waiting, deepest) = (waiting + usize::from(fate == Fate::Open), g + 1);
                }
            }
            self.note_waiting(waiting, deepest);
        }
        Err(Limit::Depth)
    }
}

/// Starts to fetch what the next few expansions will need, which in a large search is far from any cache.
#[inline(always)]
fn look_ahead<P: Packing, G: Guide>(
    space: &Space<P, G>,
    nodes: &Nodes<P, G>,
    open: &impl Open,
    (state, h, blank, last): (&P::State, u32, usize, Option<Move>),
) {
    if let Some(id) = open.peek(4) {
        cpu::prefetch(&nodes.list, id as usize);
    }
    if let Some(node) = open.peek(1).map(|id| &nodes.list[id as usize]) {
        nodes.prefetch_children(&node.state, node.last_move());
    }
    // A child that comes nearer to the goal goes ahead of them all.
    if G::IS_TABLE {
        for (way, next) in space.exits(blank, last).iter() {
            if space.estimate_after(state, h, blank, next) < h {
                nodes.prefetch_children(&space.child(state, blank, next), Some(way));
            }
        }
    }
}
