//! Many boards on all threads, in input order and in memory that does not grow with their number.
//!
//! One thread reads into a bounded queue. Workers take *jobs* from it, a board or a run of trivial boards, and whoever
//! finishes the oldest job hands on all that are then due.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::ControlFlow,
    sync::{
        Arc, Condvar, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use serde_json::Value;

use super::{Company, Options, Solver, fresh_seed};
use crate::{Algorithm, Checkpoint, Error, Monitor, Progress, Report, notation::Record};

/// The most cells of boards that wait to be solved, and likewise that wait to be handed on.
const MOST_CELLS: usize = 1 << 16;
/// The most boards in a job.
const LONGEST_RUN: usize = 512;
/// How often a waiting worker looks for an interrupt.
const PATIENCE: Duration = Duration::from_millis(20);

/// The result for one record of a batch.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The record's place in the batch, from 0.
    pub index: u64,
    /// [`Record::line`]
    pub line: u64,
    /// [`Record::id`]
    pub id: Option<Value>,
    /// The report, or why the record was refused.
    pub result: Result<Report, Error>,
}

#[derive(Default)]
struct Queue {
    state: Mutex<State>,
    for_reader: Condvar,
    for_workers: Condvar,
}

#[derive(Default)]
struct State {
    records: VecDeque<Record>,
    waiting_cells: usize,
    /// The cells of the jobs that have been taken and not yet handed on.
    open_cells: usize,
    taken: u64,
    sleepers: usize,
    all_read: bool,
    closed: bool,
}

/// Jobs that are done, by the index of their first record, with their number of records and cells.
struct Outbox<T, F> {
    done: BTreeMap<u64, (T, u64, usize)>,
    due: u64,
    deliver: F,
}

/// Interrupts the searches under way once nobody will take their answers.
struct Brake {
    monitor: Arc<dyn Monitor>,
    is_on: AtomicBool,
}

impl Monitor for Brake {
    fn interrupted(&self) -> bool {
        self.is_on.load(Relaxed) || self.monitor.interrupted()
    }

    fn progress(&self, progress: Progress<'_>) {
        self.monitor.progress(progress);
    }
}

/// The other workers would wait for ever for the job of one that has panicked.
struct OnPanic<'a>(&'a Brake);

impl Drop for OnPanic<'_> {
    fn drop(&mut self) {
        self.0.is_on.fetch_or(thread::panicking(), Relaxed);
    }
}

fn cells(record: &Record) -> usize {
    record.puzzle.as_ref().map_or(16, |puzzle| puzzle.size().cells())
}

impl Solver {
    /// Solves every record. It returns early if `deliver` breaks or the monitor interrupts.
    ///
    /// Workers `collect` the answers of consecutive records in a `T`, so that the work of writing them out is shared
    /// too. Each `T` goes to `deliver` in input order, as soon as those before it have.
    pub fn solve_batch<T: Default + Send>(
        &self,
        records: impl Iterator<Item = Record> + Send + 'static,
        options: &Options,
        collect: impl Fn(&mut T, Answer) + Sync,
        deliver: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.batch(None, records, options, collect, deliver)
    }

    /// Like [`Solver::solve_batch`], but takes from `checkpoint` what an earlier run has done, and keeps it up to date.
    ///
    /// A checkpoint of other boards, or of another algorithm, is refused before any work is done.
    pub fn resume_batch<T: Default + Send>(
        &self,
        checkpoint: &Checkpoint,
        mut records: impl Iterator<Item = Record> + Send + 'static,
        options: &Options,
        collect: impl Fn(&mut T, Answer) + Sync,
        deliver: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let known: Vec<Record> = records.by_ref().take(checkpoint.reach().try_into().unwrap_or(usize::MAX)).collect();
        checkpoint.check(&known, &options.rules()?)?;
        thread::scope(|scope| {
            // Boards that finish just before a long one would otherwise stay unsaved until it ends.
            let (_alive, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(Duration::from_secs(1)) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.complain(checkpoint.save_if_due());
                }
            });
            self.batch(Some(checkpoint), known.into_iter().chain(records), options, collect, deliver)
        })?;
        checkpoint.save()
    }

    fn batch<T: Default + Send>(
        &self,
        checkpoint: Option<&Checkpoint>,
        records: impl Iterator<Item = Record> + Send + 'static,
        options: &Options,
        collect: impl Fn(&mut T, Answer) + Sync,
        deliver: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let rules = options.rules()?;
        let options = Options { seed: Some(options.seed.unwrap_or_else(fresh_seed)), ..*options };
        let is_trivial =
            |record: &Record| rules.algorithm == Algorithm::Auto && cells(record) <= 9 || record.puzzle.is_err();
        let (queue, outbox) =
            (Arc::new(Queue::default()), Mutex::new(Outbox { done: BTreeMap::new(), due: 0, deliver }));
        // The reader is not waited for: it may be blocked on a terminal when the batch is stopped.
        let reader = thread::spawn({
            let queue = queue.clone();
            move || queue.fill(records)
        });

        let brake = Arc::new(Brake { monitor: self.monitor.clone(), is_on: AtomicBool::new(false) });
        let solver = self.clone().with_monitor(brake.clone());
        let work = || {
            let (mut busy, mut job, _guard) = (None, Vec::new(), OnPanic(&brake));
            while let Some((first, company)) = solver.take_job(&queue, &mut job, is_trivial, || busy = None) {
                busy.get_or_insert_with(|| self.threads().work());
                let (mut answers, count, job_cells) = (T::default(), job.len() as u64, job.iter().map(cells).sum());
                for (Record { line, id, puzzle }, index) in job.drain(..).zip(first..) {
                    let company = Company { waiting: company.waiting + first + count - index - 1, ..company };
                    let result = puzzle
                        .and_then(|puzzle| solver.solve_kept(puzzle, &options, company, checkpoint.zip(Some(index))));
                    collect(&mut answers, Answer { index, line, id, result });
                }
                let outbox = &mut *outbox.lock().unwrap();
                outbox.done.insert(first, (answers, count, job_cells));
                while let Some((answers, count, job_cells)) = outbox.done.remove(&outbox.due) {
                    let is_last = (outbox.deliver)(answers).is_break();
                    outbox.due = if is_last { u64::MAX } else { outbox.due + count };
                    brake.is_on.fetch_or(is_last, Relaxed);
                    queue.release(job_cells, is_last);
                }
            }
        };
        thread::scope(|scope| {
            (1..self.threads().count()).for_each(|_| drop(scope.spawn(work)));
            work();
        });
        let all_read = queue.lock().all_read;
        queue.release(0, true);
        if all_read && let Err(panic) = reader.join() {
            std::panic::resume_unwind(panic);
        }
        Ok(())
    }

    /// Moves the next records into `job`, and returns the index of the first. `rest` is called before any wait.
    fn take_job(
        &self,
        queue: &Queue,
        job: &mut Vec<Record>,
        is_trivial: impl Fn(&Record) -> bool,
        mut rest: impl FnMut(),
    ) -> Option<(u64, Company)> {
        let mut state = queue.lock();
        loop {
            if state.closed || state.all_read && state.records.is_empty() || self.monitor.interrupted() {
                return None;
            }
            // Large boards overfill the window, but every thread must have one.
            let has_room = state
                .records
                .front()
                .is_some_and(|next| state.open_cells < MOST_CELLS.max(self.threads().count() * cells(next)));
            if has_room {
                break;
            }
            rest();
            state.sleepers += 1;
            state = queue.for_workers.wait_timeout(state, PATIENCE).unwrap().0;
            state.sleepers -= 1;
        }
        let count = state.records.iter().take(LONGEST_RUN).take_while(|record| is_trivial(record)).count().max(1);
        job.extend(state.records.drain(..count));
        let (first, job_cells) = (state.taken, job.iter().map(cells).sum::<usize>());
        (state.taken, state.open_cells) = (first + count as u64, state.open_cells + job_cells);
        state.waiting_cells -= job_cells;
        if state.waiting_cells < MOST_CELLS / 2 && state.waiting_cells + job_cells >= MOST_CELLS / 2 {
            queue.for_reader.notify_one();
        }
        let is_alone = state.all_read && state.records.is_empty() && state.open_cells == job_cells;
        Some((
            first,
            Company { waiting: state.records.len() as u64, at_once: if is_alone { 1 } else { self.threads().count() } },
        ))
    }
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn fill(&self, records: impl Iterator<Item = Record>) {
        /// Tells the workers that no more will come, even if `records` panics.
        struct Ending<'a>(&'a Queue);
        impl Drop for Ending<'_> {
            fn drop(&mut self) {
                self.0.lock().all_read = true;
                self.0.for_workers.notify_all();
            }
        }
        let _ending = Ending(self);
        for record in records {
            let mut state = self.lock();
            state.waiting_cells += cells(&record);
            state.records.push_back(record);
            if state.records.len() <= state.sleepers {
                self.for_workers.notify_one();
            }
            if state.waiting_cells >= MOST_CELLS {
                state = self
                    .for_reader
                    .wait_while(state, |state| state.waiting_cells >= MOST_CELLS / 2 && !state.closed)
                    .unwrap();
            }
            if state.closed {
                return;
            }
        }
    }

    /// Notes that a job has been handed on, and whether the batch ends with it.
    fn release(&self, cells: usize, is_last: bool) {
        let mut state = self.lock();
        (state.open_cells, state.closed) = (state.open_cells - cells, state.closed || is_last);
        if state.sleepers > 0 && (is_last || !state.records.is_empty()) {
            self.for_workers.notify_all();
        }
        if is_last {
            self.for_reader.notify_one();
        }
    }
}
