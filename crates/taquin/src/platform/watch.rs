use std::time::{Duration, Instant};

use strum::{Display, IntoStaticStr};

use super::memory::{self, OutOfMemory};

/// What one board's search may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The most moves that a solution may have.
    pub depth: Option<u32>,
    /// The most nodes to expand.
    pub nodes: Option<u64>,
    /// The most bytes for nodes and tables. Without it, the search stays inside what the machine has free.
    pub memory: Option<u64>,
    /// The most time.
    pub time: Option<Duration>,
}

/// What stopped a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Limit {
    /// [`Limits::depth`]
    Depth,
    /// [`Limits::nodes`]
    Nodes,
    /// [`Limits::memory`], or the machine's own.
    Memory,
    /// [`Limits::time`]
    Time,
    /// [`Monitor::interrupted`]
    Interrupt,
}

impl From<OutOfMemory> for Limit {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

/// News from long work.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A table is being built. The last report has `done` equal to `total`.
    Table {
        /// The table's name in the cache.
        name: &'a str,
        /// The entries filled so far.
        done: u64,
        /// All its entries.
        total: u64,
    },
    /// A table could not be saved, so the next run will build it again.
    NotSaved {
        /// The table's name in the cache.
        name: &'a str,
        /// Why not.
        cause: &'a std::io::Error,
    },
    /// Tables of at least 250 MB are about to be built and written to the cache.
    Writing {
        /// How many.
        tables: usize,
        /// About how large they are in all.
        bytes: u64,
    },
    /// The checkpoint could not be saved. The search goes on, and tries again.
    NoCheckpoint {
        /// Why not.
        cause: &'a crate::Error,
    },
    /// The two bounds of a board of more than 16 cells are closing in.
    Proof(Standing),
    /// Any other search is under way.
    Search {
        /// The nodes expanded for this board so far.
        expanded: u64,
    },
}

/// How far the proof of a shortest solution has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// No solution is shorter.
    pub lower_bound: u32,
    /// The length of the best solution so far.
    pub upper_bound: u32,
    /// The nodes expanded for this board so far.
    pub expanded: u64,
    /// The pace of the round under way, or of the last one.
    pub nodes_per_second: f64,
    /// A sampled estimate of the time that the rest of the proof takes, if the best solution is a shortest one.
    pub time_left: Option<Duration>,
}

/// Lets a front end follow and stop the solver. Any thread may call it, a few thousand times a second.
pub trait Monitor: Send + Sync {
    /// Whether to stop now and report what is known.
    fn interrupted(&self) -> bool {
        false
    }

    /// Takes news from long work.
    fn progress(&self, _: Progress<'_>) {}
}

/// Hears nothing and never interrupts.
impl Monitor for () {}

/// Holds one board's search to its limits.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    pub limits: Limits,
    pub monitor: &'a dyn Monitor,
    pub started: Instant,
    /// How many searches may share the machine's memory.
    pub sharers: u64,
}

impl<'a> Watch<'a> {
    pub fn start(limits: Limits, monitor: &'a dyn Monitor, sharers: usize) -> Self {
        Self { limits, monitor, started: Instant::now(), sharers: sharers as u64 }
    }

    /// The same watch, with other limits.
    pub fn within(&self, limits: Limits) -> Self {
        Self { limits, ..*self }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|time| time.saturating_sub(self.elapsed()))
    }

    /// Fails on an interrupt or when the time is up.
    pub fn check(&self) -> Result<(), Limit> {
        if self.monitor.interrupted() {
            Err(Limit::Interrupt)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Repeats `attempt` until it succeeds, within the limits. It serves for locks that a long build may hold.
    pub fn wait_for<T>(&self, mut attempt: impl FnMut() -> Option<T>) -> Result<T, Limit> {
        let mut pause = Duration::from_micros(20);
        loop {
            match attempt() {
                Some(success) => return Ok(success),
                None => self.check()?,
            }
            std::thread::sleep(pause);
            pause = (pause + pause / 8).min(Duration::from_millis(2));
        }
    }

    /// Checks a search that has `expanded` nodes so far, and returns how many more it may expand: at least one.
    pub fn allowance(&self, expanded: u64) -> Result<u64, Limit> {
        if expanded > 0 {
            self.monitor.progress(Progress::Search { expanded });
            self.check()?;
        }
        match self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(expanded) {
            0 => Err(Limit::Nodes),
            left => Ok(left),
        }
    }

    /// Whether there is room for `bytes` that all searches share.
    pub fn fits_once(&self, bytes: u64) -> bool {
        Self { sharers: 1, ..*self }.fits(bytes)
    }

    /// Whether the search may hold `bytes`.
    pub fn fits(&self, bytes: u64) -> bool {
        /// Small searches need not pay for asking the system.
        const ALWAYS_FREE: u64 = 8 << 20;
        match self.limits.memory {
            Some(limit) => bytes <= limit,
            None => bytes <= ALWAYS_FREE || bytes <= memory::usable() / self.sharers,
        }
    }
}
