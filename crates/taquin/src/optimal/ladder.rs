//! When to move to stronger tables.
//!
//! Stronger tables cost time to build or load, and divide the cost of all the search still to come. The ladder takes
//! the rung for which the sum is least. It counts the work already done as work to come, so that a long series of
//! boards, each too easy to pay for a table, gets it in the end.

use std::sync::{
    Mutex, OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    NODE_NANOS,
    automaton::Automaton,
    frontier::MAX_PATTERNS,
    guide::{Guide, Plan},
};
use crate::{
    platform::{Limit, Watch, try_alone},
    puzzle::Size,
    tables::{Partition, Pattern, Store},
};

/// Each rung's most tiles in a pattern, its automaton's effort, and the time that its searches take against the others.
const RUNGS: [(usize, u32, u64); 4] = [(4, 8, 150), (5, 13, 40), (6, 16, 8), (8, 20, 1)];

/// Ever stronger plans for one board size and one goal cell of the blank.
pub(super) struct Ladder {
    size: Size,
    goal_blank: usize,
    rungs: Vec<Rung>,
    /// The boards begun and the nodes expanded, both on the current rung.
    boards: AtomicU64,
    nodes: AtomicU64,
    /// Below this much time in sight, no climb can pay.
    cheapest_climb: AtomicU64,
    climbing: Mutex<()>,
}

struct Rung {
    plan: Plan,
    slowness: u64,
    guide: OnceLock<Guide>,
}

impl Ladder {
    pub fn new(size: Size, goal_blank: usize) -> Self {
        let tiles = size.cells() - 1;
        let mut rungs = Vec::new();
        for (most, effort, slowness) in RUNGS.into_iter().filter(|(most, ..)| most * MAX_PATTERNS >= tiles) {
            // A table of all the tiles needs no search, so no automaton, and nothing beats it.
            let is_exact = most >= tiles;
            let automaton_effort = if is_exact { RUNGS[0].1 } else { effort };
            let plan = Plan { partitions: Partition::pair(size, goal_blank, most), automaton_effort };
            rungs.push(Rung { plan, slowness, guide: OnceLock::new() });
            if is_exact {
                break;
            }
        }
        Self {
            size,
            goal_blank,
            rungs,
            boards: 0.into(),
            nodes: 0.into(),
            cheapest_climb: 0.into(),
            climbing: Mutex::new(()),
        }
    }

    /// The strongest guide that is ready, if it is the last of the ladder.
    pub fn summit(&self) -> Option<&Guide> {
        self.rungs.last()?.guide.get()
    }

    fn current(&self) -> Option<(usize, &Guide)> {
        self.rungs.iter().enumerate().rev().find_map(|(place, rung)| Some((place, rung.guide.get()?)))
    }

    /// Makes every rung ready, which leaves their tables in the cache.
    pub fn prepare_all(&self, store: &Store, watch: &Watch) -> Result<(), Limit> {
        self.rungs.iter().try_for_each(|rung| self.prepare(rung, store, watch).map(drop))
    }

    pub fn begin_board(&self) {
        self.boards.fetch_add(1, Relaxed);
    }

    pub fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// The guide for a round of about `nodes`, after which `waiting` boards will follow.
    pub fn guide(&self, nodes: u64, waiting: u64, store: &Store, watch: &Watch) -> Result<&Guide, Limit> {
        let in_sight = || {
            let work = (self.nodes.load(Relaxed) + nodes) * NODE_NANOS;
            work.saturating_add(work.saturating_mul(waiting) / (self.boards.load(Relaxed) + 1))
        };
        if let Some((_, guide)) = self.current()
            && (self.summit().is_some() || in_sight() < self.cheapest_climb.load(Relaxed))
        {
            return Ok(guide);
        }
        let _alone = match (try_alone(&self.climbing), self.current()) {
            (Some(lock), _) => lock,
            // A build may outlast this board's time, so the board goes on with what there is.
            (None, Some((_, guide))) if watch.limits.time.is_some() => return Ok(guide),
            (None, _) => watch.wait_for(|| try_alone(&self.climbing))?,
        };
        let Some((place, guide)) = self.current() else { return self.prepare(&self.rungs[0], store, watch) };
        let (slowness, work) = (self.rungs[place].slowness, in_sight());
        let higher = self.rungs[place + 1..].iter().filter_map(|rung| Some((rung, self.cost(rung, store, watch)?)));
        let higher: Vec<_> = higher.collect();
        self.cheapest_climb
            .store(higher.iter().map(|&(_, cost)| cost).min().unwrap_or(work.saturating_mul(2)), Relaxed);
        let total = |&(rung, cost): &(&Rung, u64)| cost + work / slowness * rung.slowness;
        let Some((rung, _)) = higher.into_iter().min_by_key(total).filter(|best| total(best) < work) else {
            self.cheapest_climb.fetch_max(work + work / 8, Relaxed);
            return Ok(guide);
        };
        match self.prepare(rung, store, watch) {
            Ok(stronger) => {
                [&self.nodes, &self.boards, &self.cheapest_climb].iter().for_each(|count| count.store(0, Relaxed));
                Ok(stronger)
            }
            Err(Limit::Memory) => {
                self.cheapest_climb.store(u64::MAX, Relaxed);
                Ok(guide)
            }
            Err(limit) => Err(limit),
        }
    }

    fn prepare<'a>(&self, rung: &'a Rung, store: &Store, watch: &Watch) -> Result<&'a Guide, Limit> {
        let guide = rung.plan.prepare(self.size, self.goal_blank, store, watch)?;
        Ok(rung.guide.get_or_init(|| guide))
    }

    /// The time on one thread to make a rung ready, unless that would break a limit.
    fn cost(&self, Rung { plan, .. }: &Rung, store: &Store, watch: &Watch) -> Option<u64> {
        let mut bill = store.bill();
        let sets = plan.partitions.iter().flat_map(|partition| &partition.0);
        let tables = sets.map(|&homes| Pattern::canonical(self.size, homes, self.goal_blank).0.recipe());
        let recipes: Vec<_> = tables.chain([Automaton::recipe(self.size, plan.automaton_effort)]).collect();
        bill.add(&recipes, u64::MAX, watch).then_some(bill.nanos)
    }
}
