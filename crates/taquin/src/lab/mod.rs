//! The laboratory: explanations, comparisons, traces, scrambles, checks of answers and censuses.
//!
//! Each job is a method of [`Solver`](crate::Solver) that returns plain data.

mod audit;
mod census;
mod compare;
mod explain;
mod generate;
mod json;
mod layers;
mod recorder;
mod trace;
mod verify;

pub use audit::{Audit, Inconsistency, Overestimate};
pub use census::Census;
pub use compare::{Comparison, DepthRow, Method, Run};
pub use explain::{Explanation, Working};
pub use generate::Scrambler;
pub use trace::{Lists, Step, Trace, TraceNode};
pub use verify::{Fault, Verdict};

pub use crate::{
    heuristics::Term,
    search::{Fate, Side},
};
