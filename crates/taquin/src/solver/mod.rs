//! The facade: options go in, an engine is chosen, and a checked report comes out.

mod batch;
mod custom;
mod options;
mod proofs;

use std::{num::NonZeroUsize, sync::Arc};

pub use batch::Answer;
pub use options::{Options, fresh_seed};

use crate::{
    Error,
    counts::{Counts, Outcome},
    heuristics::{Estimator, Heuristic, LinearConflict},
    optimal,
    platform::{Limit, Limits, Monitor, Threads, Watch},
    puzzle::{Board, Puzzle},
    report::{Report, Status},
    search::{self, Algorithm, Rules},
    tables::{Cache, Store},
};

/// Solves puzzles, and keeps the tables that it has loaded for the next ones. Any number of threads may share it.
///
/// A clone shares the tables and threads, and can take a monitor of its own.
#[derive(Clone)]
pub struct Solver {
    store: Arc<Store>,
    engine: Arc<optimal::Engine>,
    shelf: Arc<optimal::Shelf>,
    monitor: Arc<dyn Monitor>,
}

/// What a search knows of the others in its batch.
#[derive(Clone, Copy)]
struct Company {
    /// The boards that have been read and wait for their turn.
    waiting: u64,
    /// The searches that may be under way at once.
    at_once: usize,
}

impl Solver {
    /// A solver with its tables in `cache`, which uses `threads` threads, or all cores.
    pub fn new(cache: Cache, threads: Option<NonZeroUsize>) -> Self {
        let store = Arc::new(Store::new(cache, Threads::new(threads)));
        Self { store, engine: Arc::new(optimal::Engine::new()), shelf: Arc::default(), monitor: Arc::new(()) }
    }

    /// Reports progress to `monitor`, and stops when it says so.
    pub fn with_monitor(self, monitor: Arc<dyn Monitor>) -> Self {
        Self { monitor, ..self }
    }

    /// Solves one puzzle. An unsolvable one, or a search that hits a limit, is a report and not an error.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Result<Report, Error> {
        let _busy = self.store.threads.work();
        self.solve_kept(puzzle.clone(), options, Company { waiting: 0, at_once: 1 }, None)
    }

    /// Builds every table that [`Algorithm::Auto`] can use on the way to `goal`, up to the strongest.
    pub fn build_tables(&self, goal: &Board) -> Result<(), Error> {
        let (size, watch) = (goal.size(), self.watch(Limits::default(), 1));
        Ok(match size.cells() {
            ..=optimal::MAX_CELLS => self.engine.build_tables(size, goal.blank(), &self.store, &watch),
            cells if cells <= optimal::MAX_SHELF_CELLS => self.shelf.fill(size, &self.store, &watch),
            _ => {
                let most = optimal::MAX_SHELF_CELLS;
                return Err(Error::options(format!("there are tables for up to {most} cells, so none for {size}")));
            }
        }?)
    }

    pub(crate) fn watch(&self, limits: Limits, sharers: usize) -> Watch<'_> {
        Watch::start(limits, &*self.monitor, sharers)
    }

    pub(crate) fn threads(&self) -> &Threads {
        &self.store.threads
    }

    pub(crate) fn estimator(
        &self,
        heuristic: Heuristic,
        goal: &Board,
        watch: &Watch,
    ) -> Result<Box<dyn Estimator>, Limit> {
        heuristic.prepare(goal, &self.store, watch)
    }

    /// Solves a board that needs no [`Proof`](crate::Proof).
    fn solve_among(&self, puzzle: Puzzle, options: &Options, company: Company) -> Result<Report, Error> {
        self.report(puzzle, options, company.at_once, |puzzle, rules, watch| match rules.algorithm {
            Algorithm::Auto => {
                // Here the first solution found is a shortest one, which is all that no time asks for.
                let time = watch.limits.time.filter(|time| !time.is_zero());
                Ok(self.engine.solve(
                    puzzle,
                    company.waiting,
                    &self.store,
                    &watch.within(Limits { time, ..watch.limits }),
                ))
            }
            _ => {
                let estimator = self.estimator(rules.heuristic.unwrap_or(Heuristic::Zero), puzzle.goal(), watch)?;
                Ok(search::run(puzzle, rules, &*estimator, watch))
            }
        })
    }

    /// Checks the request, lets `search` work on it if it is solvable, and checks what comes back.
    pub(crate) fn report(
        &self,
        puzzle: Puzzle,
        options: &Options,
        sharers: usize,
        search: impl FnOnce(&Puzzle, &Rules, &Watch) -> Result<Outcome, Limit>,
    ) -> Result<Report, Error> {
        let (mut rules, watch) = (options.rules()?, self.watch(options.limits, sharers));
        if rules.algorithm == Algorithm::Auto && puzzle.size().cells() > optimal::MAX_CELLS {
            rules.seed = Some(options.seed.unwrap_or_else(fresh_seed));
        }
        rules.heuristic.map_or(Ok(()), |heuristic| heuristic.check(puzzle.size()))?;
        if !puzzle.is_solvable() {
            let (status, counts) = (Status::Unsolvable, Counts::default());
            return Ok(Report {
                puzzle,
                rules,
                custom_heuristic: None,
                status,
                lower_bound: 0,
                counts,
                elapsed: watch.elapsed(),
            });
        }
        let Outcome { end, mut lower_bound, counts, walk } =
            search(&puzzle, &rules, &watch).unwrap_or_else(|limit| Err(limit).into());
        if !end.as_ref().is_ok_and(|moves| moves.len() == lower_bound as usize) {
            let estimate = LinearConflict::new(puzzle.goal()).estimate(puzzle.start().tiles());
            // Every solution is as even or odd as this estimate.
            lower_bound = estimate + lower_bound.saturating_sub(estimate).next_multiple_of(2);
        }
        let status = match end {
            Ok(moves) => {
                assert!(
                    puzzle.is_solved_by(&moves) && moves.len() >= lower_bound as usize,
                    "wrong result for {}",
                    puzzle.start()
                );
                Status::Solved(moves)
            }
            Err(limit) => Status::Stopped { limit, walk },
        };
        Ok(Report { puzzle, rules, custom_heuristic: None, status, lower_bound, counts, elapsed: watch.elapsed() })
    }
}

/// The standard cache and all cores.
impl Default for Solver {
    fn default() -> Self {
        Self::new(Cache::standard(), None)
    }
}
