use std::{
    num::NonZeroUsize,
    sync::{
        OnceLock,
        atomic::{AtomicIsize, Ordering::Relaxed},
    },
};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// A solver's allowance of threads, shared between the boards of a batch and the inside of a hard board.
pub(crate) struct Threads {
    count: usize,
    busy: AtomicIsize,
    pool: OnceLock<Option<ThreadPool>>,
}

/// Counts a thread as busy, or a busy one as idle, until it is dropped.
pub(crate) struct Shift<'a>(&'a AtomicIsize, isize);

impl Threads {
    /// More threads than this, and than the machine has cores, gain nothing and take long to start.
    const MOST: usize = 64;

    pub fn new(count: Option<NonZeroUsize>) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let count = match count.map(NonZeroUsize::get) {
            Some(count @ ..=Self::MOST) => count,
            Some(count) => count.min(cores().max(Self::MOST)),
            None => cores(),
        };
        Self { count, busy: AtomicIsize::new(0), pool: OnceLock::new() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Counts the calling thread as busy.
    pub fn work(&self) -> Shift<'_> {
        self.busy.fetch_add(1, Relaxed);
        Shift(&self.busy, 1)
    }

    /// Counts the calling thread, which was busy, as idle while it waits for others.
    pub fn rest(&self) -> Shift<'_> {
        self.busy.fetch_sub(1, Relaxed);
        Shift(&self.busy, -1)
    }

    /// Claims the right to start one more thread, if the allowance is not used up.
    pub fn spare(&self) -> Option<Shift<'_>> {
        let claim = |busy: isize| (busy < self.count as isize).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, claim).ok().map(|_| Shift(&self.busy, 1))
    }

    /// Runs `work`, whose parallel iterators then keep to the allowance.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool.get_or_init(|| ThreadPoolBuilder::new().num_threads(self.count).build().ok()) {
            // A worker of the caller's own pool would run that pool's other tasks meanwhile, which may need our locks.
            Some(pool) if rayon::current_thread_index().is_some() => {
                let apart = std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
                apart.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(self.1, Relaxed);
    }
}
