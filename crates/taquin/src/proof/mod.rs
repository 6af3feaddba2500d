//! Boards of more than 16 cells: a solution and a lower bound that close in on each other.
//!
//! The solution comes from [`anytime`](crate::anytime). The bound rises by two with each round of IDA* that finds
//! nothing. What is left of a round is a list of paths from its root, so it can be stored, or dealt out in units.

mod checkpoint;
mod entry;
mod plain;
mod planning;
mod schedule;
mod sealed;
mod unit;

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

pub use checkpoint::Checkpoint;
pub(crate) use schedule::Workshop;
pub use unit::{Finding, Unit};

use crate::{
    counts::{Counts, Outcome},
    heuristics::{Estimator, LinearConflict},
    optimal::Plan,
    platform::{Limit, Limits, Standing, Watch},
    puzzle::{Move, Puzzle, reversed},
};

/// About how many times larger a round is than the one before, until that has been sampled.
const GROWTH: f64 = 6.0;

/// One search for a shortest solution, whose rounds any number of threads, processes or machines can share.
///
/// ```
/// use taquin::{Cache, Goal, Options, Puzzle, Solver};
///
/// let board = "2 7 3 4 5/1 12 8 9 10/6 0 13 14 15/11 17 18 19 20/16 21 22 23 24".parse()?;
/// let solver = Solver::new(Cache::none(), None);
/// let mut proof = solver.begin(&Puzzle::new(board, &Goal::default())?, &Options::default())?;
/// while solver.advance(&mut proof) {
///     for unit in proof.split(8) {
///         proof.merge(solver.search_unit(&unit, 30_000_000)?);
///     }
/// }
/// assert!(solver.conclude(proof)?.is_optimal());
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proof {
    pub(crate) puzzle: Puzzle,
    pub(crate) demands: Demands,
    /// The shortest solution so far, even if it is beyond the depth limit.
    best: Option<Vec<Move>>,
    /// No solution is shorter. The round looks for one of this length.
    bound: u32,
    round: Round,
    /// The paths of the units that have not reported, by ticket.
    lent: BTreeMap<u64, Vec<Vec<Move>>>,
    /// The tables of the round, if it has any, and whether they were chosen for it or are left from the one before.
    plan: Option<Plan>,
    is_planned: bool,
    is_probed: bool,
    /// The plan that a checkpoint suggests.
    hint: Option<Plan>,
    growth: f64,
    ledger: schedule::Ledger,
    counts: Counts,
    pub(crate) started: Instant,
    /// The time of the runs before this one.
    pub(crate) earlier: Duration,
    /// When the round got its plan, and its nodes at that time.
    pace_from: (Instant, u64),
    /// The nodes a second of the round before.
    pace: f64,
    pub(crate) stop: Option<Limit>,
}

/// What the user asked of a proof.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demands {
    /// Whether the proof comes first, even if it will not end within the limits.
    pub optimal: bool,
    pub limits: Limits,
    pub seed: u64,
}

/// The search within one bound.
///
/// Take the shortest solutions, read in the round's direction, and among them the first in the order `UDLR`. If it is
/// within the bound, it starts with a path that waits here or is lent. That holds whatever tables search the paths.
#[derive(Clone, Debug)]
struct Round {
    backward: bool,
    waiting: Vec<Vec<Move>>,
    /// The nodes that the whole round is thought to take, and those that it has taken.
    expected: u64,
    expanded: u64,
}

impl Round {
    fn new(backward: bool, expected: u64) -> Self {
        Self { backward, waiting: vec![Vec::new()], expected, expanded: 0 }
    }
}

impl Proof {
    pub(crate) fn new(puzzle: Puzzle, demands: Demands, watch: &Watch) -> Self {
        Self {
            bound: LinearConflict::new(puzzle.goal()).estimate(puzzle.start().tiles()),
            puzzle,
            demands,
            best: None,
            round: Round::new(false, 0),
            lent: BTreeMap::new(),
            plan: None,
            is_planned: false,
            is_probed: false,
            hint: None,
            growth: GROWTH,
            ledger: schedule::Ledger::default(),
            counts: Counts::default(),
            started: watch.started,
            earlier: Duration::ZERO,
            pace_from: (watch.started, 0),
            pace: 0.0,
            stop: None,
        }
    }

    /// Deals all that waits of the round into at most `parts` units of about equal work.
    ///
    /// The round is complete only when each of them has come back through [`Proof::merge`].
    pub fn split(&mut self, parts: usize) -> Vec<Unit> {
        if parts == 0 || self.is_settled() {
            return Vec::new();
        }
        let mut waiting = std::mem::take(&mut self.round.waiting);
        // Short paths lead to the large subtrees, so each part gets its share of every length.
        waiting.sort_by_key(Vec::len);
        let mut hands = vec![Vec::new(); parts.min(waiting.len())];
        waiting.into_iter().zip((0..hands.len()).cycle()).for_each(|(path, hand)| hands[hand].push(path));
        let puzzle = self.directed();
        let lend = |paths: Vec<Vec<Move>>| {
            let unit = Unit::new(&puzzle, self.bound, self.plan.clone(), paths.clone());
            self.lent.insert(unit.ticket, paths);
            unit
        };
        hands.into_iter().map(lend).collect()
    }

    /// Takes in what a unit's search found. A repeat, or a finding from another round or puzzle, is ignored.
    pub fn merge(&mut self, Finding { ticket, solution, rest, counts }: Finding) {
        if self.lent.remove(&ticket).is_none() {
            return;
        }
        self.counts.absorb(counts);
        self.ledger.add_search(counts.expanded, self.node_nanos());
        self.round.expanded += counts.expanded;
        self.round.waiting.extend(rest);
        if let Some(moves) = solution.into_iter().next() {
            self.best = Some(if self.round.backward { reversed(&moves) } else { moves });
        } else if !self.is_settled() && self.round.waiting.is_empty() && self.lent.is_empty() {
            // Each move turns the colour of the blank's cell, so all solutions have the same parity.
            (self.bound, self.pace) = (self.bound + 2, self.standing().nodes_per_second);
            (self.is_planned, self.is_probed) = (false, false);
            self.round = Round::new(self.round.backward, (self.round.expanded as f64 * self.growth) as u64);
        }
    }

    /// How far it has come.
    pub fn standing(&self) -> Standing {
        self.standing_with(0)
    }

    /// The same, when `unreported` more nodes of the round have been expanded.
    fn standing_with(&self, unreported: u64) -> Standing {
        let (since, done) = (self.pace_from.0.elapsed(), self.round.expanded + unreported);
        let is_measured = self.is_planned && done > self.pace_from.1;
        let pace = if is_measured { (done - self.pace_from.1) as f64 / since.as_secs_f64() } else { self.pace };
        Standing {
            lower_bound: self.bound,
            upper_bound: self.best.as_ref().map_or(u32::MAX, |moves| moves.len() as u32),
            expanded: self.counts.expanded + unreported,
            nodes_per_second: pace,
            time_left: self.plan.as_ref().and_then(|_| Duration::try_from_secs_f64(self.nodes_left(done) / pace).ok()),
        }
    }

    /// An estimate of the nodes in all the rounds to come, once this one has had `done`.
    fn nodes_left(&self, done: u64) -> f64 {
        let rounds = self.length_to_prove().saturating_sub(self.bound).div_ceil(2).min(100);
        let whole = self.round.expected.max(done + done / 16) as f64;
        (0..rounds).map(|round| whole * self.growth.powi(round as i32)).sum::<f64>().max(done as f64) - done as f64
    }

    /// The lower bound at which the search is over: the best length, or one beyond the depth limit.
    fn length_to_prove(&self) -> u32 {
        let best = self.best.as_ref().map_or(u32::MAX, |moves| moves.len() as u32);
        best.min(self.demands.limits.depth.map_or(u32::MAX, |depth| depth.saturating_add(1)))
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.bound >= self.length_to_prove()
    }

    pub(crate) fn outcome(self) -> Outcome {
        let longest = self.demands.limits.depth.map_or(usize::MAX, |depth| depth as usize);
        let limit = if self.is_settled() { Limit::Depth } else { self.stop.unwrap_or(Limit::Interrupt) };
        let end = self.best.filter(|moves| moves.len() <= longest).ok_or(limit);
        let max_depth = end.as_ref().map_or(self.counts.max_depth, |moves| moves.len() as u32);
        Outcome { lower_bound: self.bound, counts: Counts { max_depth, ..self.counts }, ..end.into() }
    }
}
