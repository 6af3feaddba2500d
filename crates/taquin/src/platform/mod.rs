//! All that the searches take from the machine: vector instructions, memory, threads and the clock.

pub(crate) mod cpu;
pub(crate) mod lanes;
pub(crate) mod memory;
mod progress;
mod threads;
mod watch;

pub use progress::{Monitor, Progress, Standing};
pub(crate) use threads::Threads;
pub use watch::{Limit, Limits};
pub(crate) use watch::{Watch, try_alone};
