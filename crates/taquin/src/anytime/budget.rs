//! What one piece of work may spend.

use std::time::Duration;

use crate::{counts::Counts, platform::Watch};

/// The time that a node of beam search is assumed to take, until it has been measured.
pub(crate) const NODE_NANOS: u64 = 125;

/// An amount of work, in nodes of beam search. Other work is charged as the nodes that take as long.
///
/// Without a time limit the clock plays no part, so the work repeats exactly. With one, the amount is turned into a
/// deadline, and what is left follows from the pace so far.
pub(super) struct Budget<'a> {
    pub watch: &'a Watch<'a>,
    /// The bytes that the work may hold.
    pub memory: usize,
    pub counts: Counts,
    pub spent: u64,
    nodes: u64,
    started: Duration,
}

impl<'a> Budget<'a> {
    pub fn new(watch: &'a Watch<'a>, nodes: u64, memory: usize) -> Self {
        Self { watch, memory, counts: Counts::default(), spent: 0, nodes, started: watch.elapsed() }
    }

    /// Gives `work` at most `nodes` of what is left.
    pub fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self::new(self.watch, nodes.min(self.nominal()), self.memory);
        let result = work(&mut part);
        self.spent += part.spent;
        self.counts.absorb(part.counts);
        result
    }

    /// What is left, if a node takes [`NODE_NANOS`].
    pub fn nominal(&self) -> u64 {
        self.nodes.saturating_sub(match self.watch.limits.time {
            Some(_) if self.watch.limits.nodes.is_none() => nodes_in(self.watch.elapsed() - self.started),
            _ => self.spent,
        })
    }

    /// The nodes that can still be expanded.
    pub fn left(&self) -> u64 {
        /// The assumed pace counts as much as this many measured nodes.
        const TRUST: f64 = 20_000.0;
        let left = self.nominal();
        (left as f64 * ((self.spent as f64 + TRUST) / ((self.nodes - left) as f64 + TRUST)).min(4.0)) as u64
    }

    /// Whether the whole search must end now.
    pub fn is_stopped(&self) -> bool {
        self.watch.check().is_err()
    }
}

/// The nodes that fit in `time`.
fn nodes_in(time: Duration) -> u64 {
    (time.as_nanos() / u128::from(NODE_NANOS)).try_into().unwrap_or(u64::MAX)
}
