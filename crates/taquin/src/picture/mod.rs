//! Search trees as SVG and DOT, and plots as SVG.

mod charts;
mod dot;
mod plot;
mod svg;
mod tidy;
mod tree;

pub use plot::{Plot, Series};
pub use tree::Tree;
