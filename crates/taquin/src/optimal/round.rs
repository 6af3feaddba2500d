//! One round of IDA*, on as many threads as are spare.

use std::{
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use super::{
    frontier::Frontier,
    guide::Guide,
    kernel::{Kernel, Reach},
};
use crate::{
    counts::Counts,
    platform::{Limit, Threads, Watch},
    puzzle::Move,
};

/// The nodes between two looks at the clock and at the other threads: about a tenth of a millisecond.
const SLICE: u64 = 4096;

/// The search for a solution within one bound.
pub(super) struct Round<'a> {
    guide: &'a Guide,
    threads: &'a Threads,
    watch: &'a Watch<'a>,
    reach: Reach,
    /// The nodes that all threads have expanded for this board, or have been allowed to.
    expanded: AtomicU64,
    /// Set by the first thread that has a reason to stop them all.
    end: OnceLock<Result<Vec<Move>, Limit>>,
    /// What the threads had left when they stopped.
    unfinished: Mutex<Vec<Frontier>>,
}

impl<'a> Round<'a> {
    /// Prepares a round for a board that has cost `expanded` nodes so far.
    pub fn new(guide: &'a Guide, threads: &'a Threads, watch: &'a Watch, reach: Reach, expanded: u64) -> Self {
        let (end, unfinished) = Default::default();
        Self { guide, threads, watch, reach, expanded: expanded.into(), end, unfinished }
    }

    /// Returns a solution, or `None` as the proof that there is none below `stack` within the bound.
    pub fn search(
        &mut self,
        kernel: &mut Kernel,
        stack: Frontier,
        counts: &mut Counts,
    ) -> Result<Option<Vec<Move>>, Limit> {
        counts.absorb(self.exhaust(kernel, stack));
        self.end.take().transpose()
    }

    /// The paths to the nodes that a limit has left unsearched.
    pub fn rest(self) -> Vec<Vec<Move>> {
        let stacks = self.unfinished.into_inner().unwrap();
        stacks.iter().flat_map(|stack| (0..stack.len).map(|place| stack.path(place))).collect()
    }

    /// Works through `stack`, and hands half of it to a new thread whenever one is spare.
    fn exhaust(&self, kernel: &mut Kernel, mut stack: Frontier) -> Counts {
        let mut counts = Counts::default();
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            while self.advance(kernel, &mut stack, &mut counts) {
                if stack.len > 2 * self.reach.width
                    && let Some(shift) = self.threads.spare()
                {
                    let half = stack.split();
                    helpers.push(scope.spawn(move || {
                        let _busy = shift;
                        self.exhaust(&mut Kernel::new(self.guide), half)
                    }));
                    for done in helpers.extract_if(.., |helper| helper.is_finished()) {
                        counts.absorb(done.join().expect("a search thread failed"));
                    }
                }
            }
            if stack.len > 0 && self.end.get().is_some_and(Result::is_err) {
                self.unfinished.lock().unwrap().push(stack);
            }
            let _idle = (!helpers.is_empty()).then(|| self.threads.rest());
            helpers.into_iter().for_each(|helper| counts.absorb(helper.join().expect("a search thread failed")));
        });
        counts
    }

    /// Searches one slice, and returns whether to go on.
    fn advance(&self, kernel: &mut Kernel, stack: &mut Frontier, counts: &mut Counts) -> bool {
        let before = counts.expanded;
        let allowance = self.watch.allowance(self.expanded.fetch_add(SLICE, Relaxed));
        let end = allowance.map(|left| kernel.run(stack, self.reach, left.min(SLICE), counts));
        self.expanded.fetch_sub(SLICE - (counts.expanded - before), Relaxed);
        if let Some(end) = end.transpose() {
            let _ = self.end.set(end);
        }
        stack.len > 0 && self.end.get().is_none()
    }
}
