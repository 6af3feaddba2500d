//! Iterative deepening, by depth or by f. It keeps no list of seen boards.

use super::{
    Algorithm, Event, Fate, Observer, Search, Side,
    packing::Packing,
    space::{Guide, Space},
};
use crate::{platform::Limit, puzzle::Move};

/// A node on the stack.
#[derive(Clone, Default)]
struct Waiting<S> {
    state: S,
    g: u32,
    h: u32,
    blank: u16,
    last: Option<Move>,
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
            self.observer.see(|| Event::Round { bound });
            // Plain iterative deepening does not expand the nodes at its bound. IDA* does, to learn their children's f.
            bound = match self.round(space, bound, if by_depth { bound as u32 } else { self.depth_limit() })? {
                Round::Solved(moves) => return Ok(moves),
                Round::Exceeded(_) if by_depth => bound + 1,
                Round::Exceeded(u64::MAX) => return Err(Limit::Depth),
                Round::Exceeded(next) => next,
            };
        }
    }

    /// Searches depth first below `bound`.
    ///
    /// Whether a child passes is a coin toss to the processor, so there is no branch on it: each child is written to
    /// the top of the stack, and the top moves on only if it passed.
    fn round<P: Packing, G: Guide>(
        &mut self,
        space: &Space<P, G>,
        bound: u64,
        depth_limit: u32,
    ) -> Result<Round, Limit> {
        let (g_factor, h_factor) = self.rules.factors();
        let blank = space.packing.blank(&space.start) as u16;
        let mut stack = vec![Waiting { state: space.start.clone(), g: 0, h: space.start_estimate, blank, last: None }];
        let (mut path, mut top, mut exceeded) = (vec![Move::Up], 1, u64::MAX);
        let node_bytes = size_of::<Waiting<P::State>>() + space.heap_bytes();
        self.observer.see(|| Event::Root { side: Side::Forward, h: space.start_estimate });

        while top > 0 {
            top -= 1;
            let Waiting { state, g, h, blank, last } =
                if P::IS_WORD { stack[top].clone() } else { std::mem::take(&mut stack[top]) };
            self.observer.see(|| Event::Take { side: Side::Forward, tiles: space.packing.unpack(&state) });
            let exits = *space.exits(blank.into(), last);
            if state == space.goal {
                path.truncate(g as usize);
                return Ok(Round::Solved(path.into_iter().chain(last).skip(1).collect()));
            } else if g >= depth_limit {
                continue;
            }
            if top + 4 > stack.len() || g as usize >= path.len() {
                stack.resize(stack.len().max(top + 4), Waiting::default());
                path.resize(path.len().max(g as usize + 1), Move::Up);
                self.note_memory(stack.len() * node_bytes);
            }
            self.expand(|| stack.len() * node_bytes)?;
            self.counts.generated += u64::from(exits.count);

            let (mut children, mut passes) = (<[Waiting<P::State>; 4]>::default(), [false; 4]);
            let mut make = |exit: usize| {
                let (way, next, is_real) = (exits.ways[exit], exits.cells[exit], exit < exits.count.into());
                if is_real || P::IS_WORD && G::IS_TABLE {
                    let (state, h) = space.child(&state, h, blank.into(), next.into());
                    let f = g_factor * u64::from(g + 1) + h_factor * u64::from(h);
                    passes[exit] = is_real & (f <= bound);
                    exceeded = exceeded.min(std::hint::select_unpredictable(is_real & (f > bound), f, u64::MAX));
                    children[exit] = Waiting { state, g: g + 1, h, blank: next, last: Some(way) };
                    self.observer.see(|| Event::Child {
                        way,
                        h,
                        fate: if f <= bound { Fate::Open } else { Fate::Cut },
                    });
                }
            };
            make(0);
            make(1);
            make(2);
            // Only the root can have a fourth child.
            if g == 0 {
                make(3);
            }
            path[g as usize] = last.unwrap_or(Move::Up);
            let (before, free) = (top, &mut stack[top..top + 4]);
            let mut pushed = 0;
            for (exit, child) in children.into_iter().enumerate().rev().filter(|&(exit, _)| exit < 3 || g == 0) {
                free[pushed % 4] = child;
                pushed += usize::from(passes[exit]);
            }
            top += pushed;
            self.note_waiting(top, g + u32::from(top > before));
        }
        Ok(Round::Exceeded(exceeded))
    }
}
