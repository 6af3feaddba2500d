//! A first solution at once, and rounds of attempts at a shorter one.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{attempt::attempt, budget::Budget, grid::Grid, shorten::shorten};
use crate::{
    counts::Counts,
    platform::{Limits, Threads, Watch},
    puzzle::{Move, Puzzle},
};

/// The most memory for one attempt. A wider beam would gain less than a second attempt.
const MAX_MEMORY: u64 = 1 << 30;

/// Solves a solvable puzzle line by line. Only an interrupt stops it.
pub(crate) fn first_solution(puzzle: &Puzzle, watch: &Watch) -> Option<Vec<Move>> {
    let untimed = watch.within(Limits { time: None, ..watch.limits });
    attempt(&Grid::new(puzzle), false, usize::MAX, &mut Budget::new(&untimed, 0, 0), &mut ChaCha8Rng::seed_from_u64(0))
}

/// A round of independent attempts, every other one from the goal.
pub(crate) struct Attempts {
    /// How many to make. Without it, each thread that is spare makes one.
    pub count: Option<usize>,
    /// The nodes of each.
    pub effort: u64,
    /// The bytes that are in use for other things.
    pub held: u64,
}

impl Attempts {
    /// Replaces `best` if an attempt beats it.
    pub fn improve(
        &self,
        puzzle: &Puzzle,
        best: &mut Vec<Move>,
        random: &mut ChaCha8Rng,
        threads: &Threads,
        watch: &Watch,
    ) -> Counts {
        let helpers: Vec<_> = (1..self.count.unwrap_or(threads.count())).map_while(|_| threads.spare()).collect();
        let attempts = self.count.unwrap_or(1 + helpers.len());
        let mut sizes = std::iter::successors(Some(MAX_MEMORY), |&bytes| (bytes > 0).then_some(bytes * 7 / 8));
        let memory = sizes.find(|&bytes| watch.fits_beside(self.held, bytes * attempts as u64)).unwrap_or(0) as usize;
        let seeds: Vec<_> = (0..attempts).map(|_| ChaCha8Rng::from_rng(random)).collect();
        let (next, grid) = (AtomicUsize::new(0), &Grid::new(puzzle));
        let make = |number: usize| {
            let (mut budget, mut random) = (Budget::new(watch, self.effort, memory), seeds[number].clone());
            // A solution that is a little longer than the best may still be shortened to less.
            let (backward, longest) = (number % 2 == 1, best.len() + best.len() / 32);
            let found =
                budget.lend(self.effort / 8 * 7, |budget| attempt(grid, backward, longest, budget, &mut random));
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
        let mut total = Counts::default();
        for (_, moves, counts) in results {
            total.absorb(counts);
            if moves.len() < best.len() {
                *best = moves;
            }
        }
        total
    }
}
