//! Whose turn it is: the attempts at a shorter solution, or the rounds that raise the bound.
//!
//! Each side's work is booked in nominal nanoseconds, reckoned from its nodes, so the schedule repeats unless there is
//! a time limit. The side that promises more gets [`SHARE`] times the work of the other.

use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Proof, plain};
use crate::{
    anytime::{self, Attempts},
    optimal::{self, Shelf},
    platform::{Limit, Limits, Monitor, Progress, Watch},
    tables::Store,
};

pub(super) const SHARE: u64 = 16;
/// The nodes that the rounds get before any attempt, and that each of the first attempts gets.
const FIRST_EFFORT: u64 = 30_000;
/// The least nodes of an attempt for each move that a solution needs.
const FIRST_WIDTH: u64 = 24;
/// While the proof is out of reach, each turn of attempts is this many times larger than the one before.
const ATTEMPT_GROWTH: u64 = 8;
/// The attempts in a turn under a node limit, where their number must not depend on the machine.
const FIXED_ATTEMPTS: usize = 4;
/// Beside a proof with tables, attempts gain little after this long, and their share falls.
const AMPLE_NANOS: u64 = 1_000_000_000;
/// Beside a proof, no attempt is longer than this: a checkpoint cannot save it halfway.
pub(super) const LONGEST_ATTEMPT_NANOS: u64 = 10_000_000_000;
/// The time, for each move of the solution, that is kept back for the caller to replay it.
const REPLAY_TIME: Duration = Duration::from_nanos(10);

/// What a proof works with.
#[derive(Clone, Copy)]
pub(crate) struct Workshop<'a> {
    pub store: &'a Store,
    pub shelf: &'a Shelf,
    pub watch: Watch<'a>,
}

/// The work so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ledger {
    /// The nodes that attempts were given, in all and each in the last turn.
    pub attempt_nodes: u64,
    last_effort: u64,
    pub search_nanos: u64,
    /// What counts against this run's node limit.
    spent: u64,
}

impl Ledger {
    pub fn add_search(&mut self, nodes: u64, node_nanos: u64) {
        self.search_nanos = self.search_nanos.saturating_add(nodes.saturating_mul(node_nanos));
        self.spent += nodes;
    }
}

impl Proof {
    /// Works until the bounds meet or a limit stops it. If there is a `pause`, it calls `keep` about that often.
    pub(crate) fn run(&mut self, shop: &Workshop, pause: Option<Duration>, mut keep: impl FnMut(&Self)) {
        while self.is_open() {
            self.stop =
                self.turn(shop).and_then(|turn| turn.map_or(Ok(()), |nodes| self.search(shop, nodes, pause))).err();
            keep(self);
        }
    }

    /// Works until the round is worth dealing out, and returns false if the proof is over instead.
    pub(crate) fn run_to_split(&mut self, shop: &Workshop) -> bool {
        /// A smaller round is searched here. A larger one gets these nodes, which leave thousands of paths.
        const LOCAL_NANOS: u64 = 500_000_000;
        const OPENING_NODES: u64 = 100_000;
        while self.is_open() && self.lent.is_empty() {
            let work = |nodes: Option<u64>, proof: &mut Self| match nodes {
                Some(nodes) if proof.round.expected.max(proof.round.expanded) < LOCAL_NANOS / proof.node_nanos() => {
                    proof.search(shop, nodes.min(LOCAL_NANOS / proof.node_nanos()), None).map(|()| false)
                }
                Some(_) if proof.round.expanded == 0 => proof.search(shop, OPENING_NODES, None).map(|()| false),
                _ => Ok(nodes.is_some()),
            };
            match self.turn(shop).and_then(|nodes| work(nodes, self)) {
                Ok(true) => return true,
                end => self.stop = end.err(),
            }
        }
        self.stop = self.stop.or_else(|| self.nanos_left(&shop.watch).err());
        self.is_open()
    }

    fn is_open(&self) -> bool {
        self.stop.is_none() && !self.is_settled()
    }

    pub(super) fn node_nanos(&self) -> u64 {
        if self.plan.is_some() { optimal::NODE_NANOS } else { plain::NODE_NANOS }
    }

    /// Looks for a shorter solution if that is due. Otherwise plans the round, and returns the nodes that it may have.
    fn turn(&mut self, shop: &Workshop) -> Result<Option<u64>, Limit> {
        let Some(length) = self.best.as_ref().map(Vec::len) else {
            self.best = Some(anytime::first_solution(&self.puzzle, &shop.watch).ok_or(Limit::Interrupt)?);
            return Ok(None);
        };
        shop.watch.monitor.progress(Progress::Proof(self.standing()));
        let time = shop.watch.limits.time.map(|time| time.saturating_sub(REPLAY_TIME * length as u32));
        let shop = &Workshop { watch: shop.watch.within(Limits { time, ..shop.watch.limits }), ..*shop };
        let left = self.nanos_left(&shop.watch)?;
        self.take_hint(shop)?;

        let (round, node_nanos) = (&self.round, self.node_nanos());
        // A round that outgrows its estimate goes on in turns that double.
        let nodes = round.expected.saturating_sub(round.expanded).max(round.expanded).max(1024);
        let due = self.ledger.search_nanos.saturating_add(nodes.saturating_mul(node_nanos));
        let in_reach = self.demands.optimal || self.nodes_left(round.expanded) * (node_nanos as f64) < left as f64;
        if in_reach && self.plan.is_some() && round.expanded == 0 && !std::mem::replace(&mut self.is_probed, true) {
            return self.probe(shop).map(|()| None);
        }
        let owed = match (in_reach, self.may_have_tables()) {
            _ if due <= (FIRST_EFFORT * node_nanos).min(left / 4) => 0,
            (false, _) => due.saturating_mul(SHARE),
            (true, false) => due / 2,
            // Probes find most solutions here, so attempts get less than their share.
            (true, true) => (due / SHARE / 2).min((due / SHARE).isqrt() * AMPLE_NANOS.isqrt()),
        };
        let owed = (owed / anytime::NODE_NANOS).saturating_sub(self.ledger.attempt_nodes);
        if owed > 0 {
            self.attempt(shop, in_reach.then_some(owed), left / anytime::NODE_NANOS);
            return Ok(None);
        }
        if self.plan(shop, left)? {
            return Ok(None);
        }
        Ok(Some(if in_reach && self.plan.is_some() { u64::MAX } else { nodes }))
    }

    /// The work that the limits still allow one thread.
    fn nanos_left(&self, watch: &Watch) -> Result<u64, Limit> {
        watch.check()?;
        match (watch.limits.nodes.map(|nodes| nodes.saturating_sub(self.ledger.spent)), watch.time_left()) {
            (Some(0), _) => Err(Limit::Nodes),
            (Some(nodes), _) => Ok(nodes.saturating_mul(anytime::NODE_NANOS)),
            (None, time) => Ok(time.and_then(|time| time.as_nanos().try_into().ok()).unwrap_or(u64::MAX)),
        }
    }

    /// A turn of attempts: of the nodes that are `owed` beside a proof, or else the next of a growing series.
    fn attempt(&mut self, Workshop { store, watch, .. }: &Workshop, owed: Option<u64>, left: u64) {
        let least = FIRST_EFFORT.max(FIRST_WIDTH * u64::from(self.bound));
        let fixed = watch.limits.nodes.map(|_| FIXED_ATTEMPTS);
        let count = fixed.or(owed.map(|_| store.threads.count().max(2)));
        let (shares, ledger) = (count.unwrap_or(1) as u64, &mut self.ledger);
        let left = left.div_ceil(shares).max(1);
        let effort = match (owed, least.max(ledger.last_effort.saturating_mul(ATTEMPT_GROWTH))) {
            (Some(owed), _) => (owed.max(ledger.attempt_nodes) / shares)
                .min(LONGEST_ATTEMPT_NANOS / anytime::NODE_NANOS)
                .max(least)
                .min(left),
            // A turn that leaves too little for a much larger one takes all that is left.
            (None, effort) if effort > left / ATTEMPT_GROWTH => left,
            (None, effort) => effort,
        };
        let mut random = ChaCha8Rng::seed_from_u64(self.demands.seed);
        random.set_stream(ledger.attempt_nodes);
        let (attempts, best) =
            (Attempts { count, effort, held: store.bill().bytes }, self.best.get_or_insert_default());
        self.counts.absorb(attempts.improve(&self.puzzle, best, &mut random, &store.threads, watch));
        ledger.last_effort = effort;
        ledger.attempt_nodes = ledger.attempt_nodes.saturating_add(effort.saturating_mul(shares));
        ledger.spent = ledger.spent.saturating_add(effort.saturating_mul(shares));
    }

    pub(super) fn nodes_allowed(&self) -> u64 {
        self.demands.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.ledger.spent))
    }

    /// Searches the round on this machine, for `nodes` or until the `pause`.
    fn search(&mut self, shop: &Workshop, nodes: u64, pause: Option<Duration>) -> Result<(), Limit> {
        let (unit, Limits { time, .. }) = (self.split(1).remove(0), shop.watch.limits);
        let limits = Limits {
            nodes: Some(nodes.min(self.nodes_allowed())),
            time: time.into_iter().chain(pause.map(|pause| shop.watch.elapsed() + pause)).min(),
            ..shop.watch.limits
        };
        let relay = Relay { proof: self, monitor: shop.watch.monitor };
        let shop = Workshop { watch: Watch { limits, monitor: &relay, ..shop.watch }, ..*shop };
        let (finding, limit) = unit.search(&shop);
        self.merge(finding);
        // The next turn tells a pause from the user's own limits.
        limit.filter(|&limit| limit == Limit::Memory).map_or(Ok(()), Err)
    }
}

/// Turns the news of a unit's search into news of the whole proof.
pub(super) struct Relay<'a> {
    pub proof: &'a Proof,
    pub monitor: &'a dyn Monitor,
}

impl Monitor for Relay<'_> {
    fn interrupted(&self) -> bool {
        self.monitor.interrupted()
    }

    fn progress(&self, progress: Progress<'_>) {
        self.monitor.progress(match progress {
            Progress::Search { expanded } => Progress::Proof(self.proof.standing_with(expanded)),
            other => other,
        });
    }
}
