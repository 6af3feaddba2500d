//! The anytime solver, for boards that are too large to solve exactly. `docs/large-boards.md` describes it.

mod attempt;
mod beam;
mod blocks;
mod budget;
mod grid;
mod lines;
mod rounds;
mod route;
mod shorten;
mod sweep;

pub(crate) use budget::NODE_NANOS;
pub(crate) use rounds::{Attempts, first_solution};
