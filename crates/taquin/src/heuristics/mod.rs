//! Estimates of the moves that remain. The built-in ones are admissible and consistent, and none counts the blank as
//! a tile.

mod blank;
mod custom;
mod gaschnig;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod pattern;
mod walking_distance;

pub use custom::CustomHeuristic;
pub(crate) use custom::Rater;
pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;
use serde::Serialize;
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::{
    Error,
    platform::{Limit, Watch},
    puzzle::{Board, PerCell, Size, Tile},
    tables::Store,
};

/// The built-in heuristics.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray, VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Heuristic {
    /// Always 0, which makes A* a uniform-cost search.
    Zero,
    /// How far the blank is from its goal cell.
    Blank,
    /// The tiles out of place.
    Misplaced,
    /// The fewest moves if any tile could jump into the blank.
    Gaschnig,
    /// The rows and columns between each tile and its goal cell.
    #[default]
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its goal row or column to let others pass.
    LinearConflict,
    /// The fewest moves that sort the tiles into their rows, plus the fewest that sort them into their columns.
    WalkingDistance,
    /// The sum of additive pattern tables.
    Pattern,
}

impl Heuristic {
    /// Says why this heuristic cannot rate boards of `size`, if it cannot.
    pub fn check(self, size: Size) -> Result<(), Error> {
        let reach = match self {
            Self::WalkingDistance if !walking_distance::fits(size) => "16 cells with no side longer than 6",
            Self::Pattern if size.cells() > pattern::MAX_CELLS => "16 cells",
            _ => return Ok(()),
        };
        Err(Error::options(format!(
            "{self} does not fit a {size} board: its tables reach {reach}; linear-conflict fits any size"
        )))
    }

    /// Prepares the heuristic for `goal`, whose size has passed [`Heuristic::check`].
    pub(crate) fn prepare(self, goal: &Board, store: &Store, watch: &Watch) -> Result<Box<dyn Estimator>, Limit> {
        Ok(match self {
            Self::Zero => Box::new(Zero),
            Self::Blank => Box::new(blank::Blank::new(goal)),
            Self::Misplaced => Box::new(misplaced::Misplaced::new(goal)),
            Self::Gaschnig => Box::new(gaschnig::Gaschnig::new(goal)),
            Self::Manhattan => Box::new(Manhattan::new(goal)),
            Self::LinearConflict => Box::new(LinearConflict::new(goal)),
            Self::WalkingDistance => Box::new(walking_distance::WalkingDistance::new(goal)),
            Self::Pattern => Box::new(pattern::Patterns::new(goal, store, watch)?),
        })
    }
}

/// A tile's move from one cell into the blank.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub tile: Tile,
    pub from: usize,
    pub to: usize,
}

/// One line of a heuristic's working.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Term {
    /// The tiles that it is about.
    pub tiles: Vec<Tile>,
    /// What holds of them.
    pub reason: String,
    /// What they add to the estimate.
    pub value: u32,
}

/// A heuristic that is ready for one goal.
pub(crate) trait Estimator: Send + Sync {
    /// The estimate for a board, from scratch.
    fn estimate(&self, tiles: &[Tile]) -> u32;

    /// The parts of the estimate, which add up to it.
    fn working(&self, tiles: &[Tile]) -> Vec<Term>;

    /// What `slide` adds to the estimate, if that does not depend on the other tiles.
    fn local_change(&self, _: Slide) -> Option<i32> {
        None
    }

    /// The estimate for `tiles`, which `slide` made from a board with the estimate `before`.
    fn after(&self, before: u32, slide: Slide, tiles: &[Tile]) -> u32 {
        self.local_change(slide).map_or_else(|| self.estimate(tiles), |change| before.wrapping_add_signed(change))
    }
}

pub(crate) struct Zero;

impl Estimator for Zero {
    fn estimate(&self, _: &[Tile]) -> u32 {
        0
    }

    fn working(&self, _: &[Tile]) -> Vec<Term> {
        Vec::new()
    }

    fn local_change(&self, _: Slide) -> Option<i32> {
        Some(0)
    }
}

/// Each tile with its cell, the blank left out, in the order of the cells.
fn placed(tiles: &[Tile]) -> impl Iterator<Item = (usize, Tile)> {
    tiles.iter().copied().enumerate().filter(|&(_, tile)| tile != crate::puzzle::BLANK)
}

/// The board that `slide` turned into `tiles`.
fn before(slide: Slide, tiles: &[Tile]) -> PerCell {
    let mut tiles = PerCell::from_slice(tiles);
    tiles.swap(slide.from, slide.to);
    tiles
}

#[cfg(test)]
mod tests;
