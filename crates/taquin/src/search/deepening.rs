//! Iterative deepening, by depth or by f. It keeps no list of seen boards.

use super::{
    Algorithm, Event, Fate, Observer, Search, Side,
    packing::Packing,
    space::{Arrival, Guide, Space},
};
use crate::{
    platform::{Limit, cpu},
    puzzle::Move,
};

/// A node on the stack. Most children never get that far, so its own board is made only when its turn comes.
#[derive(Clone, Default)]
struct Waiting<S> {
    parent: S,
    /// From the top: g, h and the [`Arrival`].
    route: u64,
}

const H_BITS: u32 = 25;
/// The depth that a route can hold.
pub(super) const MAX_DEPTH: u32 = u32::MAX >> (Arrival::BITS + H_BITS - 32);

#[inline(always)]
fn route(g: u32, h: u32, arrival: Arrival) -> u64 {
    (u64::from(g) << H_BITS | u64::from(h)) << Arrival::BITS | u64::from(arrival.0)
}

/// How a round ends, if no limit ends it.
enum Round {
    Solved(Vec<Move>),
    /// The lowest f beyond the bound, or `u64::MAX` if there was none.
    Exceeded(u64),
}

impl<O: Observer> Search<'_, O> {
    pub(super) fn deepening<P: Packing, G: Guide>(&mut self, space: &Space<P, G>) -> Result<Vec<Move>, Limit> {
        let ((g_factor, h_factor), by_depth) = (self.rules.factors(), self.rules.algorithm == Algorithm::Iddfs);
        let mut bound = h_factor * u64::from(space.start_estimate);
        loop {
            if self.rules.proves_shortest() {
                self.lower_bound = bound.div_ceil(g_factor) as u32;
            }
            if self.lower_bound > self.depth_limit() {
                return Err(Limit::Depth);
            }
            self.observer.see(|| Event::Round { bound: bound as f64 });
            // Plain iterative deepening does not expand the nodes at its bound. IDA* does, to learn their children's f.
            let depth_limit = if by_depth { bound as u32 } else { self.depth_limit().min(MAX_DEPTH) };
            let end = match self.rules.factors() {
                (1, 1) => cpu::vectorised(
                    #[inline(always)]
                    || self.round(space, bound, depth_limit, (1, 1)),
                ),
                factors => self.round(space, bound, depth_limit, factors),
            };
            bound = match end? {
                Round::Solved(moves) => return Ok(moves),
                Round::Exceeded(_) if by_depth => bound + 1,
                Round::Exceeded(u64::MAX) => return Err(Limit::Depth),
                Round::Exceeded(next) => next,
            };
        }
    }

    /// Makes room for the children of any node that has waited so far.
    #[cold]
    fn make_room<P: Packing, G: Guide>(
        &mut self,
        space: &Space<P, G>,
        stack: &mut Vec<Waiting<P::State>>,
        path: &mut Vec<Arrival>,
    ) {
        stack.resize(self.counts.max_frontier as usize + 3, Waiting::default());
        path.resize(self.counts.max_depth as usize + 1, Arrival::default());
        self.note_memory(size_of_val(&stack[..]) + path.len() * space.heap_bytes());
    }

    /// Searches depth first below `bound`.
    ///
    /// Whether a child passes is a coin toss to the processor, so there is no branch on it: each child is written to
    /// the top of the stack, and the top moves on only if it passed.
    #[inline(always)]
    fn round<P: Packing, G: Guide>(
        &mut self,
        space: &Space<P, G>,
        bound: u64,
        depth_limit: u32,
        (g_factor, h_factor): (u64, u64),
    ) -> Result<Round, Limit> {
        let arrival = Arrival::new(space.packing.blank(&space.start), None);
        let (mut stack, mut path) = (Vec::new(), Vec::new());
        self.make_room(space, &mut stack, &mut path);
        stack[0] = Waiting { parent: space.start.clone(), route: route(0, space.start_estimate, arrival) };
        let (mut top, mut least_excess) = (1, u64::MAX);
        self.observer.see(|| Event::Root { side: Side::Forward, h: space.start_estimate.into() });

        while top > 0 {
            top -= 1;
            let Waiting { parent, route: packed } = stack[top].clone();
            let (g, h) =
                ((packed >> (Arrival::BITS + H_BITS)) as u32, (packed >> Arrival::BITS) as u32 % (1 << H_BITS));
            let arrival = Arrival(packed as u32 % (1 << Arrival::BITS));
            let exits = space.exits_after(arrival);
            let state = space.packing.slide(&parent, arrival.cell(), exits.came_from.into());
            self.observer.see(|| Event::Take { side: Side::Forward, tiles: space.packing.unpack(&state) });
            if state == space.goal {
                return Ok(Round::Solved(
                    path[..g as usize].iter().chain([&arrival]).filter_map(|step| step.way()).collect(),
                ));
            } else if g >= depth_limit {
                continue;
            }
            let bytes = self.counts.memory as usize;
            self.expand(|| bytes)?;
            self.counts.generated += u64::from(exits.count);

            // A child's f, less the bound, less one, wraps around if the child passes.
            let base = (g_factor * u64::from(g + 1)).wrapping_sub(bound + 1);
            let mut rate = std::convert::identity(
                #[inline(always)]
                |exit: usize| {
                    let next = exits.arrivals[exit];
                    // The parent differs only in cells that no exit leads to, and is known sooner.
                    let h = space.estimate_after(if G::IS_TABLE { &parent } else { &state }, h, arrival.cell(), next);
                    let excess = base.wrapping_add(h_factor * u64::from(h));
                    least_excess = least_excess.min(excess);
                    if exit < exits.count.into() {
                        let fate = if excess >> 63 == 1 { Fate::Open } else { Fate::Cut };
                        self.observer.see(|| Event::Child { way: next.last_move(), h: h.into(), fate });
                    }
                    (route(g + 1, h, next), (excess >> 63) as usize)
                },
            );
            let (first, second, third) = (rate(0), rate(1), rate(2));
            let (free, mut pushed) = (&mut stack[top..top + 4], 0);
            let mut push = |(route, passes)| {
                free[pushed] = Waiting { parent: state.clone(), route };
                pushed += passes;
            };
            // Only the root can have a fourth child.
            if g == 0 {
                push(rate(3));
            }
            push(third);
            push(second);
            push(first);
            path[g as usize] = arrival;
            top += pushed;
            // A test of `pushed` by itself would be a branch, and a coin toss.
            if top as u64 > self.counts.max_frontier || g + (pushed as u32).div_ceil(4) > self.counts.max_depth {
                self.note_waiting(top, g + 1);
                self.make_room(space, &mut stack, &mut path);
            }
        }
        Ok(Round::Exceeded(if least_excess <= g_factor + h_factor { bound + 1 + least_excess } else { u64::MAX }))
    }
}
