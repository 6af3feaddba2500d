//! All that the searches take from the machine: vector instructions, memory, threads and the clock.

pub(crate) mod cpu;
pub(crate) mod lanes;
pub(crate) mod memory;
mod threads;
mod watch;

pub(crate) use threads::Threads;
pub(crate) use watch::Watch;
pub use watch::{Limit, Limits, Monitor, Progress, Standing};
