//! Breadth-first and depth-first search. Both drop a child whose board was seen before.

use super::{
    Event, Fate, Observer, Search, Side,
    nodes::{NodeId, Nodes},
    packing::Packing,
    space::{Guide, Space},
};
use crate::{
    platform::{Limit, cpu},
    puzzle::Move,
};

/// How far ahead in its queue breadth-first search prefetches.
const LOOK_AHEAD: usize = 8;

impl<O: Observer> Search<'_, O> {
    /// The list of nodes is the queue.
    pub(super) fn breadth_first<P: Packing, G: Guide>(&mut self, space: &Space<P, G>) -> Result<Vec<Move>, Limit> {
        self.with_nodes(
            space,
            #[inline(always)]
            |search, nodes| {
                let tests_children = search.rules.tests_on_generate();
                for id in 0.. {
                    let Some(g) = nodes.list.get(id).map(|node| node.g()) else { break };
                    if search.take(space, nodes, id as NodeId, Side::Forward) == space.goal {
                        return Ok(id as NodeId);
                    }
                    search.lower_bound = g;
                    if g < search.depth_limit() {
                        let is_goal = |child: &P::State| tests_children && *child == space.goal;
                        if let Some(goal) = search.expand_in_turn(space, nodes, id, (0, 0), is_goal)? {
                            return Ok(goal);
                        }
                    }
                }
                Err(Limit::Depth)
            },
        )
    }

    /// Expands the node at the head of a queue, until a child `is_goal`. `others` wait in another queue.
    #[inline(always)]
    pub(super) fn expand_in_turn<P: Packing, G: Guide>(
        &mut self,
        space: &Space<P, G>,
        nodes: &mut Nodes<P, G>,
        head: usize,
        (others, other_bytes): (usize, usize),
        is_goal: impl Fn(&P::State) -> bool,
    ) -> Result<Option<NodeId>, Limit> {
        nodes.reserve(self.watch, || other_bytes)?;
        self.expand(|| nodes.bytes() + other_bytes)?;
        if nodes.is_large()
            && let Some(node) = nodes.list.get(head + LOOK_AHEAD)
        {
            nodes.prefetch_children(&node.state, node.last_move());
        }
        let node = nodes.list[head].clone();
        let (blank, mut table) = (space.packing.blank(&node.state), nodes.table());
        for (way, next) in space.exits(blank, node.last_move()).iter() {
            let child = space.child(&node.state, blank, next);
            let is_goal = is_goal(&child);
            let added = table.add(child, node.g() + 1, way);
            self.counts.generated += 1;
            self.observer.see(|| Event::Child {
                way,
                h: 0.0,
                fate: if added.is_ok() { Fate::Open } else { Fate::Duplicate },
            });
            if is_goal {
                return Ok(Some(added.unwrap_or_else(|seen| seen)));
            }
            if added.is_ok() {
                self.note_waiting(others + table.list.len() - head - 1, node.g() + 1);
            }
        }
        Ok(None)
    }

    /// Under a depth limit, a board that is reached again by a shorter path is searched again: what lay beyond the
    /// limit from it may now lie within.
    pub(super) fn depth_first<P: Packing, G: Guide>(&mut self, space: &Space<P, G>) -> Result<Vec<Move>, Limit> {
        self.with_nodes(
            space,
            #[inline(always)]
            |search, nodes| {
                let (tests_children, revisits) =
                    (search.rules.tests_on_generate(), search.watch.limits.depth.is_some());
                let mut stack: Vec<NodeId> = vec![0];
                while let Some(id) = stack.pop() {
                    let state = search.take(space, nodes, id, Side::Forward);
                    let (g, last) = (nodes.list[id as usize].g(), nodes.list[id as usize].last_move());
                    if state == space.goal {
                        return Ok(id);
                    } else if g >= search.depth_limit() {
                        continue;
                    }
                    nodes.reserve(search.watch, || 4 * stack.len())?;
                    search.expand(|| nodes.bytes() + 4 * stack.len())?;
                    let (blank, first_child, mut table) = (space.packing.blank(&state), stack.len(), nodes.table());
                    for (way, next) in space.exits(blank, last).iter() {
                        let child = space.child(&state, blank, next);
                        let is_goal = tests_children && child == space.goal;
                        let (id, fate) = match table.add(child, g + 1, way) {
                            Ok(id) => (id, Fate::Open),
                            Err(id) if revisits && g + 1 < table.list[id as usize].g() => {
                                table.list[id as usize].reroute(g + 1, way);
                                (id, Fate::Cheaper)
                            }
                            Err(id) => (id, Fate::Duplicate),
                        };
                        search.counts.generated += 1;
                        search.observer.see(|| Event::Child { way, h: 0.0, fate });
                        if is_goal {
                            return Ok(id);
                        } else if fate != Fate::Duplicate {
                            stack.push(id);
                            search.note_waiting(stack.len(), g + 1);
                        }
                    }
                    stack[first_child..].reverse();
                }
                search.lower_bound = search.depth_limit().saturating_add(1);
                Err(Limit::Depth)
            },
        )
    }

    /// Runs `find` on a tree that has the start alone, and returns the path to the node that it finds.
    /// It gains the processor's best instructions if it is `#[inline(always)]`.
    pub(super) fn with_nodes<P: Packing, G: Guide>(
        &mut self,
        space: &Space<P, G>,
        find: impl FnOnce(&mut Self, &mut Nodes<P, G>) -> Result<NodeId, Limit>,
    ) -> Result<Vec<Move>, Limit> {
        let mut nodes = Nodes::new(space, &space.start);
        self.observer.see(|| Event::Root { side: Side::Forward, h: space.start_estimate.into() });
        let end = cpu::vectorised(
            #[inline(always)]
            || find(self, &mut nodes),
        );
        self.note_memory(nodes.bytes());
        self.counts.stored = nodes.list.len() as u64;
        end.map(|goal| nodes.path(goal))
    }

    /// The board of the node whose turn has come.
    #[inline(always)]
    pub(super) fn take<P: Packing, G: Guide>(
        &mut self,
        space: &Space<P, G>,
        nodes: &Nodes<P, G>,
        id: NodeId,
        side: Side,
    ) -> P::State {
        let node = &nodes.list[id as usize];
        self.observer.see(|| Event::Take { side, tiles: space.packing.unpack(&node.state) });
        node.state.clone()
    }
}
