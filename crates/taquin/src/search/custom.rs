//! A*, greedy search and IDA* under a custom heuristic.
//!
//! The loops for the built-in heuristics owe their speed to whole, consistent estimates. These take any real number.
//! Where the two kinds of heuristic agree and no node is reopened, so do the counts.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Algorithm, Event, Fate, Observer, Rules, Search, Side,
    deepening::MAX_DEPTH,
    nodes::{NodeId, Nodes},
    packing::{Packed, Packing, Unpacked},
    space::{Direct, Space},
};
use crate::{
    counts::Outcome,
    heuristics::{Rater, Zero},
    platform::{Limit, Watch},
    puzzle::{Move, Puzzle},
};

/// Runs an informed algorithm on a solvable puzzle. The outcome has no lower bound.
pub(crate) fn run(puzzle: &Puzzle, rules: &Rules, rater: &Rater, watch: &Watch, observer: impl Observer) -> Outcome {
    // One estimate may take long, so the limits are checked at every node.
    let mut search = Search::new(rules, watch, observer, 1);
    let end = rater.around(|| match puzzle.size().cells() {
        cells @ ..=16 => search.informed(Packed::<u64>::new(cells), puzzle, rater),
        _ => search.informed(Unpacked, puzzle, rater),
    });
    Outcome { end, lower_bound: 0, counts: search.counts, walk: search.walk }
}

/// A path that was put on the open list. One board may get several, each cheaper than the last.
#[derive(Clone, Copy)]
struct Path {
    node: NodeId,
    g: u32,
    /// The path that it extends, and the move that it adds.
    origin: Option<(usize, Move)>,
}

impl<O: Observer> Search<'_, O> {
    fn informed<P: Packing>(&mut self, packing: P, puzzle: &Puzzle, rater: &Rater) -> Result<Vec<Move>, Limit> {
        let space = &Space::new(packing, Direct(&Zero), puzzle, self.rules, &Zero);
        let rate = |state: &P::State| space.packing.with_tiles(state, |tiles| rater.rate(tiles));
        let h = rate(&space.start)?;
        match self.rules.algorithm {
            Algorithm::Idastar => self.deepen_freely(space, h, rate),
            Algorithm::HillClimb => {
                self.climb(space, h, |state, _, blank, next| rate(&space.child(state, blank, next)))
            }
            _ => {
                let mut nodes = Nodes::new(space, &space.start);
                let end = self.expand_reopening(space, &mut nodes, h, rate);
                self.counts.stored = nodes.list.len() as u64;
                end
            }
        }
    }

    /// Each board is rated once.
    fn expand_reopening<P: Packing>(
        &mut self,
        space: &Space<P, Direct>,
        nodes: &mut Nodes<P, Direct>,
        h: f64,
        rate: impl Fn(&P::State) -> Result<f64, Limit>,
    ) -> Result<Vec<Move>, Limit> {
        let rules = self.rules;
        let (mut paths, mut estimates, mut waiting) = (vec![Path { node: 0, g: 0, origin: None }], vec![h], 1);
        let mut open = BinaryHeap::from([Reverse((rules.rank(0, h, 0), 0))]);
        let moves = |paths: &[Path], end: usize| {
            let steps = std::iter::successors(paths[end].origin, |&(before, _)| paths[before].origin);
            steps.map(|(_, way)| way).collect::<Vec<_>>().into_iter().rev().collect()
        };
        self.observer.see(|| Event::Root { side: Side::Forward, h });

        while let Some(Reverse((_, path))) = open.pop() {
            let Path { node: id, g, origin } = paths[path];
            // A cheaper path has taken its place.
            if nodes.list[id as usize].g() < g {
                continue;
            }
            nodes.list[id as usize].close();
            waiting -= 1;
            let state = self.take(space, nodes, id, Side::Forward);
            if state == space.goal {
                return Ok(moves(&paths, path));
            } else if g >= self.depth_limit() {
                continue;
            }
            let elsewhere = size_of_val(open.as_slice()) + size_of_val(&paths[..]) + size_of_val(&estimates[..]);
            nodes.reserve(self.watch, || elsewhere)?;
            self.expand(|| nodes.bytes() + elsewhere)?;
            let (blank, mut table, mut deepest) = (space.packing.blank(&state), nodes.table(), 0);
            for (way, next) in space.exits(blank, origin.map(|(_, way)| way)).iter() {
                let child = space.child(&state, blank, next);
                let (id, fate) = match table.add(child.clone(), g + 1, way) {
                    Ok(id) => {
                        estimates.push(rate(&child)?);
                        waiting += 1;
                        (id, Fate::Open)
                    }
                    Err(id) => match &mut table.list[id as usize] {
                        seen if rules.algorithm == Algorithm::Astar && g + 1 < seen.g() => {
                            waiting += usize::from(seen.is_closed());
                            seen.reroute(g + 1, way);
                            (id, Fate::Cheaper)
                        }
                        _ => (id, Fate::Duplicate),
                    },
                };
                let h = estimates[id as usize];
                self.counts.generated += 1;
                self.observer.see(|| Event::Child { way, h, fate });
                if fate == Fate::Duplicate {
                    continue;
                }
                paths.push(Path { node: id, g: g + 1, origin: Some((path, way)) });
                let newest = paths.len() - 1;
                if rules.tests_on_generate() && child == space.goal {
                    self.note_waiting(waiting - 1, deepest);
                    return Ok(moves(&paths, newest));
                }
                open.push(Reverse((rules.rank(g + 1, h, newest), newest)));
                deepest = g + 1;
            }
            self.note_waiting(waiting, deepest);
        }
        Err(Limit::Depth)
    }

    /// IDA*, whose next bound may lie any distance above the last.
    fn deepen_freely<P: Packing>(
        &mut self,
        space: &Space<P, Direct>,
        h: f64,
        rate: impl Fn(&P::State) -> Result<f64, Limit>,
    ) -> Result<Vec<Move>, Limit> {
        let (depth_limit, mut next_bound) = (self.depth_limit().min(MAX_DEPTH), self.rules.priority(0, h));
        while next_bound.is_finite() {
            let bound = std::mem::replace(&mut next_bound, f64::INFINITY);
            self.observer.see(|| Event::Round { bound });
            self.observer.see(|| Event::Root { side: Side::Forward, h });
            let (mut stack, mut moves) = (vec![(space.start.clone(), 0u32, None)], Vec::new());
            while let Some((state, g, last)) = stack.pop() {
                moves.truncate(g.saturating_sub(1) as usize);
                moves.extend(last);
                self.observer.see(|| Event::Take { side: Side::Forward, tiles: space.packing.unpack(&state) });
                if state == space.goal {
                    return Ok(moves);
                } else if g >= depth_limit {
                    continue;
                }
                self.expand(|| size_of_val(&stack[..]) + stack.len() * space.heap_bytes() + moves.len())?;
                let (blank, first_child) = (space.packing.blank(&state), stack.len());
                for (way, next) in space.exits(blank, last).iter() {
                    let child = space.child(&state, blank, next);
                    let h = rate(&child)?;
                    let f = self.rules.priority(g + 1, h);
                    self.counts.generated += 1;
                    self.observer.see(|| Event::Child { way, h, fate: if f > bound { Fate::Cut } else { Fate::Open } });
                    if f > bound {
                        next_bound = next_bound.min(f);
                    } else {
                        stack.push((child, g + 1, Some(way)));
                        self.note_waiting(stack.len(), g + 1);
                    }
                }
                stack[first_child..].reverse();
            }
        }
        Err(Limit::Depth)
    }
}
