//! The schedule: a first solution at once, then ever larger rounds of attempts, with turns for the proof between them.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{
    attempt::attempt,
    budget::{self, Budget},
    grid::Grid,
    proof::Prover,
    shorten::shorten,
};
use crate::{
    platform::{Limit, Limits, Progress, Threads, Watch},
    puzzle::{Move, Puzzle},
    report::{Counts, Outcome},
    search::Rules,
    tables::Store,
};

/// The nodes of the first turn of the proof, and of each attempt in the first round.
const FIRST_EFFORT: u64 = 30_000;
/// The least nodes of the first round for each move that a solution needs.
const FIRST_WIDTH: u64 = 24;
/// How many times larger each round is than the one before.
const GROWTH: u64 = 8;
/// The attempts in a round under a node limit, where their number must not depend on the machine.
const FIXED_ATTEMPTS: usize = 4;
/// The most memory for one attempt. A wider beam would gain less than a second attempt.
const MAX_MEMORY: u64 = 1 << 30;
/// The time, for each move of the solution, that is kept back for the caller to replay it.
const REPLAY_TIME: Duration = Duration::from_nanos(10);

/// Solves a solvable puzzle, and improves the solution until it is proven shortest or a limit is reached.
pub(crate) fn solve(puzzle: &Puzzle, rules: &Rules, store: &Store, watch: &Watch) -> Outcome {
    let mut search = Search {
        grid: Grid::new(puzzle),
        prover: Prover::new(puzzle),
        best: None,
        longest: watch.limits.depth.map_or(usize::MAX, |depth| depth as usize),
        random: ChaCha8Rng::seed_from_u64(rules.seed.unwrap_or_default()),
        threads: &store.threads,
        counts: Counts::default(),
        spent: 0,
    };
    let stop = search.run(watch);
    let Search { best, longest, prover, mut counts, .. } = search;
    let end = best.filter(|moves| moves.len() <= longest).ok_or(stop.err().unwrap_or(Limit::Depth));
    counts.max_depth = end.as_ref().map_or(counts.max_depth, |moves| moves.len() as u32);
    Outcome { lower_bound: prover.bound, counts, ..end.into() }
}

struct Search<'a> {
    grid: Grid,
    prover: Prover,
    /// The shortest solution so far, even if it is longer than `longest`.
    best: Option<Vec<Move>>,
    longest: usize,
    random: ChaCha8Rng,
    threads: &'a Threads,
    counts: Counts,
    /// What counts against a node limit: the nodes, and other work at its worth in nodes.
    spent: u64,
}

impl Search<'_> {
    /// Returns once nothing is left to prove, or with the limit that stopped it.
    fn run(&mut self, watch: &Watch) -> Result<(), Limit> {
        if self.prover.bound as usize > self.longest {
            return Err(Limit::Depth);
        }
        let untimed = watch.within(Limits { time: None, ..watch.limits });
        self.best = attempt(&self.grid, false, usize::MAX, &mut Budget::new(&untimed, 0, 0), &mut self.random);
        let length = self.best.as_ref().ok_or(Limit::Interrupt)?.len();

        let time = watch.limits.time.map(|time| time.saturating_sub(REPLAY_TIME * length as u32));
        let watch = &watch.within(Limits { time, ..watch.limits });
        self.prove(FIRST_EFFORT.min(self.left(watch)? / 4), watch);
        let mut effort = FIRST_EFFORT.max(FIRST_WIDTH * u64::from(self.prover.bound));
        while !self.is_settled() {
            let attempts = if watch.limits.nodes.is_some() { FIXED_ATTEMPTS } else { self.threads.count() };
            let shares = if watch.limits.nodes.is_some() { attempts as u64 } else { 1 };
            // A round that leaves too little for a much larger one takes all that is left.
            let left = self.left(watch)?.div_ceil(shares);
            effort = if effort > left / GROWTH { left } else { effort };
            self.round(attempts, effort, watch);
            let (cost, left) = (self.prover.cost(self.length_to_prove()), self.left(watch)?);
            if cost < left || left == u64::MAX {
                self.prove(effort.saturating_mul(GROWTH).min(left / 4 * 3), watch);
            }
            effort = effort.saturating_mul(GROWTH);
        }
        Ok(())
    }

    /// The lower bound at which the search is over: the best length, or one beyond the depth limit.
    fn length_to_prove(&self) -> u32 {
        self.best.as_ref().map_or(usize::MAX, Vec::len).min(self.longest.saturating_add(1)) as u32
    }

    fn is_settled(&self) -> bool {
        self.prover.bound >= self.length_to_prove()
    }

    /// The nodes that the limits still allow one thread: at least one, and `u64::MAX` if there is no limit.
    fn left(&self, watch: &Watch) -> Result<u64, Limit> {
        watch.monitor.progress(Progress::Search { expanded: self.counts.expanded });
        watch.check()?;
        match (watch.limits.nodes, watch.time_left()) {
            (Some(nodes), _) => nodes.checked_sub(self.spent).filter(|&left| left > 0).ok_or(Limit::Nodes),
            (None, time) => Ok(time.map_or(u64::MAX, budget::nodes_in).max(1)),
        }
    }

    fn prove(&mut self, effort: u64, watch: &Watch) {
        let mut budget = Budget::new(watch, effort, 0);
        if let Some(shortest) = self.prover.run(self.length_to_prove(), &mut budget) {
            self.best = Some(shortest);
        }
        self.counts.absorb(budget.counts);
        self.spent += budget.spent;
    }

    /// Makes independent attempts, every other one from the goal, on as many threads as are spare.
    fn round(&mut self, attempts: usize, effort: u64, watch: &Watch) {
        let helpers: Vec<_> = (1..attempts).map_while(|_| self.threads.spare()).collect();
        let attempts = if watch.limits.nodes.is_some() { attempts } else { 1 + helpers.len() };
        let mut sizes = std::iter::successors(Some(MAX_MEMORY), |&bytes| (bytes > 0).then_some(bytes * 7 / 8));
        let memory = sizes.find(|&bytes| watch.fits(bytes * attempts as u64)).unwrap_or(0) as usize;
        let seeds: Vec<_> = (0..attempts).map(|_| ChaCha8Rng::from_rng(&mut self.random)).collect();
        let (next, grid, best) = (AtomicUsize::new(0), &self.grid, self.best.as_ref().expect("the first solution"));
        let make = |number: usize| {
            let (mut budget, mut random) = (Budget::new(watch, effort, memory), seeds[number].clone());
            // A solution that is a little longer than the best may still be shortened to less.
            let (backward, longest) = (number % 2 == 1, best.len() + best.len() / 32);
            let found = budget.lend(effort / 8 * 7, |budget| attempt(grid, backward, longest, budget, &mut random));
            let mut moves = found.unwrap_or_else(|| best.clone());
            shorten(grid, &mut moves, &mut budget, &mut random);
            (number, moves, budget.counts)
        };
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            numbers.take_while(|&number| number < attempts).map(make).collect::<Vec<_>>()
        };
        let mut results = thread::scope(|scope| {
            let threads: Vec<_> = helpers.iter().map(|_| scope.spawn(work)).collect();
            let own = work().into_iter();
            Vec::from_iter(own.chain(threads.into_iter().flat_map(|thread| thread.join().expect("an attempt failed"))))
        });
        results.sort_by_key(|&(number, ..)| number);
        for (_, moves, counts) in results {
            self.counts.absorb(counts);
            self.spent = self.spent.saturating_add(effort);
            if self.best.as_ref().is_none_or(|best| moves.len() < best.len()) {
                self.best = Some(moves);
            }
        }
    }
}
