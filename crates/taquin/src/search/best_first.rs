//! A*, weighted A* and greedy search: one loop that differs only in how g and h make f.

use super::{
    Event, Fate, Observer, Search, Side,
    nodes::Nodes,
    open::Open,
    packing::Packing,
    space::{Guide, Space},
};
use crate::{
    platform::{Limit, cpu},
    puzzle::Move,
};

impl<O: Observer> Search<'_, O> {
    pub(super) fn best_first<P: Packing, G: Guide>(&mut self, space: &Space<P, G>) -> Result<Vec<Move>, Limit> {
        let (g_factor, h_factor) = self.rules.factors();
        let mut nodes = Nodes::new(space, &space.start);
        let mut open = Open::new(self.rules.tie_break.unwrap_or_default(), P::IS_WORD && g_factor.max(h_factor) <= 16);
        let end = self.expand_best(space, &mut nodes, &mut open);
        self.note_memory(nodes.bytes() + open.bytes());
        self.counts.stored = nodes.list.len() as u64;
        end
    }

    /// A closed node is never reopened: with a consistent heuristic, A* closes each by a shortest path.
    fn expand_best<P: Packing, G: Guide>(
        &mut self,
        space: &Space<P, G>,
        nodes: &mut Nodes<P, G>,
        open: &mut Open,
    ) -> Result<Vec<Move>, Limit> {
        let ((g_factor, h_factor), depth_limit) = (self.rules.factors(), self.depth_limit());
        let (tests_children, proves) = (self.rules.tests_on_generate(), self.rules.proves_shortest());
        let mut waiting = 1;
        open.push(h_factor * u64::from(space.start_estimate), space.start_estimate, 0);
        self.observer.see(|| Event::Root { side: Side::Forward, h: space.start_estimate });

        while let Some((id, f)) = open.pop() {
            let node = &mut nodes.list[id as usize];
            // A cheaper path left this entry behind, and came out first.
            if node.is_closed() {
                continue;
            }
            node.close();
            waiting -= 1;
            let (state, g, last) = (node.state.clone(), node.g(), node.last_move());
            let weighted_h = f - g_factor * u64::from(g);
            let h = if h_factor == 1 { weighted_h } else { weighted_h / h_factor } as u32;
            self.observer.see(|| Event::Take { side: Side::Forward, tiles: space.packing.unpack(&state) });
            if state == space.goal {
                return Ok(nodes.path(id));
            }
            if proves && (g_factor == 1 || h == 0) {
                self.lower_bound = g + h;
            }
            if g >= depth_limit {
                continue;
            }
            nodes.reserve(self.watch, || open.bytes())?;
            self.expand(|| nodes.bytes() + open.bytes())?;
            let blank = space.packing.blank(&state);
            if nodes.is_large() {
                look_ahead(space, nodes, open, (&state, h, blank, last));
            }
            for (way, next) in space.exits(blank, last).iter() {
                let (child, h) = space.child(&state, h, blank, next);
                let is_goal = tests_children && child == space.goal;
                let (id, fate) = match nodes.add(child, g + 1, way) {
                    Ok(id) => (id, Fate::Open),
                    Err(id) => match &mut nodes.list[id as usize] {
                        // Greedy search has no use for g, so it keeps the first path.
                        seen if g_factor > 0 && g + 1 < seen.g() && !seen.is_closed() => {
                            seen.reroute(g + 1, way);
                            (id, Fate::Cheaper)
                        }
                        _ => (id, Fate::Duplicate),
                    },
                };
                self.counts.generated += 1;
                self.observer.see(|| Event::Child { way, h, fate });
                if is_goal {
                    return Ok(nodes.path(id));
                }
                if fate != Fate::Duplicate {
                    open.push(g_factor * u64::from(g + 1) + h_factor * u64::from(h), h, id);
                    waiting += usize::from(fate == Fate::Open);
                    self.note_waiting(waiting, g + 1);
                }
            }
        }
        Err(Limit::Depth)
    }
}

/// Starts to fetch what the next few expansions will need, which in a large search is far from any cache.
#[inline(always)]
fn look_ahead<P: Packing, G: Guide>(
    space: &Space<P, G>,
    nodes: &Nodes<P, G>,
    open: &Open,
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
            let (child, child_h) = space.child(state, h, blank, next);
            if child_h < h {
                nodes.prefetch_children(&child, Some(way));
            }
        }
    }
}
