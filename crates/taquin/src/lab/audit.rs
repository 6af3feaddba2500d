//! Tests a heuristic on every board at one distance from the goal.

use rayon::prelude::*;
use serde::Serialize;

use super::{json::whole, layers::Layers};
use crate::{
    heuristics::{Estimator, Rater, Slide},
    platform::{Limit, Watch},
    puzzle::{Board, Tile},
    search::Weight,
};

/// How a heuristic does on every board. A counterexample is the nearest to the goal, and the first of those in order.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// Whether it never exceeds the distance.
    pub admissible: bool,
    /// Whether it never drops by more than 1 in a move.
    pub consistent: bool,
    /// The sum of its values, before any weight.
    #[serde(serialize_with = "whole")]
    pub sum: f64,
    /// The number of boards on which it exceeds the distance.
    pub overestimated: u64,
    /// The smallest of them.
    pub overestimate: Option<Overestimate>,
    /// The smallest move on which it drops too far.
    pub inconsistency: Option<Inconsistency>,
}

/// A board that a heuristic rates above its distance.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Overestimate {
    pub board: Board,
    pub estimate: f64,
    pub distance: u32,
}

/// A move from `board` to `next` on which a heuristic drops by more than the move costs.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Inconsistency {
    pub board: Board,
    pub estimate: f64,
    pub next: Board,
    pub next_estimate: f64,
}

/// An excess up to this is taken for rounding. A weight has six decimals, so no excess of a whole estimate hides in it.
const ROUNDING: f64 = 1e-9;

impl Audit {
    pub(super) fn of_built_in(
        layers: &Layers,
        estimator: &dyn Estimator,
        weight: Weight,
        watch: &Watch,
    ) -> Result<Self, Limit> {
        let check = |(mut audit, seen): (Self, u32), board: Board| {
            if seen % 4096 == 4095 {
                watch.check()?;
            }
            let h = estimator.estimate(board.tiles());
            let after = |slide, tiles: &[Tile]| Ok(estimator.after(h, slide, tiles).into());
            audit.absorb(Self::of_board(board, layers.distance, weight, h.into(), after)?, true);
            Ok((audit, seen + 1))
        };
        let merge = |(mut audit, _): (Self, u32), (other, _)| {
            audit.absorb(other, true);
            Ok((audit, 0))
        };
        layers.boards().try_fold(Default::default, check).try_reduce(Default::default, merge).map(|(audit, _)| audit)
    }

    pub(super) fn of_custom(layers: &Layers, rater: &Rater, weight: Weight, watch: &Watch) -> Result<Self, Limit> {
        let mut audit = Self::default();
        for board in layers.boards_in_turn() {
            watch.check()?;
            let h = rater.rate(board.tiles())?;
            audit.absorb(Self::of_board(board, layers.distance, weight, h, |_, tiles| rater.rate(tiles))?, true);
        }
        Ok(audit)
    }

    /// The findings on a board that is rated `h`, and on the moves from it, which `after` rates.
    #[inline]
    fn of_board(
        mut board: Board,
        distance: u32,
        weight: Weight,
        h: f64,
        after: impl Fn(Slide, &[Tile]) -> Result<f64, Limit>,
    ) -> Result<Self, Limit> {
        let (numerator, denominator) = (weight.numerator as f64, weight.denominator as f64);
        let weighted = |h: f64| h * numerator / denominator;
        let exceeds = |h: f64, moves: u32| h * numerator > (f64::from(moves) + ROUNDING) * denominator;
        let (mut found, blank) = (Self { sum: h, ..Self::default() }, board.blank());
        if exceeds(h, distance) {
            found.overestimated = 1;
            found.overestimate = Some(Overestimate { board: board.clone(), estimate: weighted(h), distance });
        }
        for (way, from) in board.size().neighbours(blank) {
            let tile = board.slide(way).expect("the neighbour is on the board");
            let next_h = after(Slide { tile, from, to: blank }, board.tiles())?;
            let next = (exceeds(h - next_h, 1) && found.inconsistency.is_none()).then(|| board.clone());
            board.slide(way.opposite());
            if let Some(next) = next {
                found.inconsistency = Some(Inconsistency {
                    board: board.clone(),
                    estimate: weighted(h),
                    next,
                    next_estimate: weighted(next_h),
                });
            }
        }
        Ok(found)
    }

    /// Adds the findings on other boards, which lie as far from the goal if `is_level`, and otherwise farther.
    #[inline]
    pub(super) fn absorb(&mut self, other: Self, is_level: bool) {
        fn keep_first<T>(ours: &mut Option<T>, theirs: Option<T>, is_level: bool, board: fn(&T) -> &Board) {
            if let Some(theirs) = theirs
                && ours.as_ref().is_none_or(|ours| is_level && board(&theirs).tiles() < board(ours).tiles())
            {
                *ours = Some(theirs);
            }
        }
        self.sum += other.sum;
        self.overestimated += other.overestimated;
        keep_first(&mut self.overestimate, other.overestimate, is_level, |found| &found.board);
        keep_first(&mut self.inconsistency, other.inconsistency, is_level, |found| &found.board);
    }
}
