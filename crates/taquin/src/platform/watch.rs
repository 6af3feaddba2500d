use std::{
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use strum::{Display, IntoStaticStr};

use super::{
    Monitor, Progress,
    memory::{self, OutOfMemory},
};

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

impl Limits {
    /// The bytes that all of this process's searches keep within if [`Limits::memory`] is not given.
    pub fn machine_memory() -> u64 {
        memory::usable()
    }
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
        self.fits_beside(bytes, 0)
    }

    /// Whether the search may hold `bytes`.
    pub fn fits(&self, bytes: u64) -> bool {
        self.fits_beside(0, bytes)
    }

    /// Whether the search may hold `own` bytes beside those that are `shared` among all.
    pub fn fits_beside(&self, shared: u64, own: u64) -> bool {
        /// Small searches need not pay for asking the system.
        const ALWAYS_FREE: u64 = 8 << 20;
        match self.limits.memory {
            Some(limit) => shared + own <= limit,
            None => shared + own <= ALWAYS_FREE || shared + own.saturating_mul(self.sharers) <= memory::usable(),
        }
    }
}

/// Takes a lock that guards no data, unless it is held. A panic of its last holder has spoilt nothing.
pub(crate) fn try_alone(lock: &Mutex<()>) -> Option<MutexGuard<'_, ()>> {
    lock.clear_poison();
    lock.try_lock().ok()
}
