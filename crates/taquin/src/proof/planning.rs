//! What comes before a round with tables: the choice of them, and a probe for its solution.

use std::time::Instant;

use super::{
    GROWTH, Proof, Workshop,
    schedule::{LONGEST_ATTEMPT_NANOS, Relay, SHARE},
};
use crate::{
    counts::Counts,
    optimal::{self, Question},
    platform::{Limit, Watch},
    puzzle::{Puzzle, reversed},
};

/// A shorter round keeps the tables of the one before, or goes without.
const LEAST_PLANNED_NANOS: u64 = 2_000_000;
/// Sampling gains most in this much time. It gets an eighth of a round's time up to here, and a 32nd beyond.
const BRISK_SAMPLING_NANOS: u64 = 300_000_000;

impl Proof {
    pub(super) fn may_have_tables(&self) -> bool {
        // What tables are at hand differs from run to run, and a node limit asks for a result that repeats.
        (self.demands.optimal || self.demands.limits.nodes.is_none())
            && self.puzzle.size().cells() <= optimal::MAX_SHELF_CELLS
            && self.length_to_prove() <= optimal::MAX_DEPTH
    }

    /// Goes on with the plan of a checkpoint, if this run can afford it.
    pub(super) fn take_hint(&mut self, Workshop { store, shelf, watch }: &Workshop) -> Result<(), Limit> {
        if let Some(plan) = self.hint.clone()
            && self.may_have_tables()
            && shelf.offers(&plan, &self.directed(), self.bound, store, watch)
        {
            // Left to the search, a long build would be cut off at each of its pauses.
            plan.load(&self.directed(), store, watch)?;
            (self.plan, self.is_planned) = (Some(plan), self.round.expanded > 0);
            self.pace_from = (Instant::now(), self.round.expanded);
        }
        self.hint = None;
        Ok(())
    }

    /// Chooses the tables and the direction of a round that is large enough to repay it, with `left` nanoseconds to go.
    /// Returns whether the round turned out so unlike its estimate that the turn should be thought over.
    pub(super) fn plan(&mut self, shop: &Workshop, left: u64) -> Result<bool, Limit> {
        if self.is_planned && self.plan.is_some() {
            return Ok(false);
        }
        let nanos = self.round.expected.max(self.round.expanded).saturating_mul(self.node_nanos());
        if self.may_have_tables() && nanos >= LEAST_PLANNED_NANOS {
            let had_plan = self.plan.is_some();
            match self.choose(shop, nanos, left) {
                Ok(true) if !had_plan || self.round.expected / 3 > nanos / optimal::NODE_NANOS => return Ok(true),
                Ok(_) | Err(Limit::Memory) => {}
                Err(limit) => return Err(limit),
            }
        }
        if !std::mem::replace(&mut self.is_planned, true) {
            self.pace_from = (Instant::now(), self.round.expanded);
        }
        Ok(false)
    }

    /// Returns whether any tables were within reach for a round of about `nanos`.
    fn choose(&mut self, Workshop { store, shelf, watch }: &Workshop, nanos: u64, left: u64) -> Result<bool, Limit> {
        // A round without tables may never be searched, so only the one before it counts as work.
        shelf.earn(if self.plan.is_some() { nanos } else { nanos / GROWTH as u64 } / 4);
        let rounds_after = (self.length_to_prove() - 1 - self.bound) / 2;
        let in_sight = (self.nodes_left(0) * self.node_nanos() as f64) as u64;
        let question = Question {
            puzzle: &self.puzzle,
            directions: if self.round.waiting == [[]] { &[false, true] } else { &[self.round.backward] },
            incumbent: self.plan.as_ref().map(|plan| (self.round.backward, plan)),
            bound: self.bound,
            last_bound: self.bound + 2 * rounds_after,
            // The first tables save nearly all the work, so they are worth several rounds without them.
            table_nanos: match self.plan {
                Some(_) => 0,
                None if self.demands.optimal => in_sight.clamp(nanos.saturating_mul(4), nanos.saturating_mul(64)),
                None => nanos.saturating_mul(4).max(left / 6),
            },
            sample_nanos: (nanos / 8).min((nanos / 32).max(BRISK_SAMPLING_NANOS)),
        };
        let Some(choice) = shelf.choose(&question, store, watch)? else { return Ok(false) };
        let growth = (choice.last_nodes as f64 / choice.nodes as f64).powf(f64::from(rounds_after).recip());
        self.growth = if (3.0..12.0).contains(&growth) { growth } else { GROWTH };
        (self.round.backward, self.round.expected, self.plan) = (choice.backward, choice.nodes, Some(choice.plan));
        Ok(true)
    }

    /// Gambles a small part of the round's nodes on finding its solution, if it has one, without searching it all.
    pub(super) fn probe(&mut self, Workshop { store, watch, .. }: &Workshop) -> Result<(), Limit> {
        let Some(plan) = &self.plan else { return Ok(()) };
        let nodes = (self.round.expected / SHARE).min(LONGEST_ATTEMPT_NANOS / optimal::NODE_NANOS);
        let (relay, mut counts) = (Relay { proof: self, monitor: watch.monitor }, Counts::default());
        let watch = Watch { monitor: &relay, ..*watch };
        let found =
            plan.probe(&self.directed(), self.bound, nodes.min(self.nodes_allowed()), store, &watch, &mut counts);
        self.counts.absorb(counts);
        self.ledger.add_search(counts.expanded, optimal::NODE_NANOS);
        if let Some(moves) = found? {
            self.best = Some(if self.round.backward { reversed(&moves) } else { moves });
        }
        Ok(())
    }

    /// The puzzle as the round reads it.
    pub(super) fn directed(&self) -> Puzzle {
        if self.round.backward { self.puzzle.reversed() } else { self.puzzle.clone() }
    }
}
