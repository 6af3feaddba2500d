//! Search trees as SVG and DOT, and plots as SVG.

mod charts;
mod dot;
mod plot;
mod svg;
mod tidy;
mod tree;

pub use plot::{Plot, Series};
pub use tidy::places as tidy_places;
pub use tree::Tree;
