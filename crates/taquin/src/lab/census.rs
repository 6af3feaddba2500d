use rayon::prelude::*;
use serde::Serialize;

use super::layers::Layers;
use crate::{
    Error, Solver,
    heuristics::{Estimator, Heuristic, Slide},
    platform::{Limit, Limits, Progress, Watch},
    puzzle::Board,
    search::Weight,
};

/// Every board that can reach one goal, counted by distance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The goal.
    pub goal: Board,
    /// The number of boards at each distance, from 0.
    pub counts: Vec<u64>,
    /// The boards at the greatest distance, in order.
    pub hardest: Vec<Board>,
    /// The audit, if a heuristic was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit: Option<Audit>,
}

/// How a heuristic does on every board. A counterexample is the nearest to the goal, and the first of those in order.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// Whether it never exceeds the distance.
    pub admissible: bool,
    /// Whether it never drops by more than 1 in a move.
    pub consistent: bool,
    /// The sum of its values, before any weight.
    pub sum: u64,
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

/// A layer of up to this many boards is kept, in case it is the last. The last has far fewer on any board.
const FEW: u64 = 1000;

impl Solver {
    /// Enumerates a puzzle of up to 12 cells, and audits a weighted heuristic on every board if one is given.
    pub fn census(&self, goal: &Board, audited: Option<(Heuristic, Weight)>, limits: Limits) -> Result<Census, Error> {
        let watch = self.watch(limits, 1);
        let mut layers = Layers::new(goal, &watch)?;
        let prepare = |(heuristic, weight): (Heuristic, _)| {
            heuristic.check(goal.size())?;
            Ok::<_, Error>((self.estimator(heuristic, goal, &watch)?, weight))
        };
        let audited = audited.map(prepare).transpose()?;
        let (mut counts, mut hardest, mut audit) = (Vec::new(), Vec::new(), Audit::default());
        self.threads().install(|| {
            while layers.count > 0 {
                watch.check()?;
                counts.push(layers.count);
                watch.monitor.progress(Progress::Search { expanded: counts.iter().sum() });
                if layers.count <= FEW {
                    hardest = layers.boards().collect();
                }
                if let Some((estimator, weight)) = &audited {
                    audit.absorb(audit_layer(&layers, &**estimator, *weight, &watch)?, false);
                }
                layers.advance();
            }
            Ok::<_, Limit>(())
        })?;
        hardest.sort_by(|a: &Board, b| a.tiles().cmp(b.tiles()));
        (audit.admissible, audit.consistent) = (audit.overestimate.is_none(), audit.inconsistency.is_none());
        Ok(Census { goal: goal.clone(), counts, hardest, audit: audited.map(|_| audit) })
    }
}

fn audit_layer(layers: &Layers, estimator: &dyn Estimator, weight: Weight, watch: &Watch) -> Result<Audit, Limit> {
    let (distance, weighted) =
        (layers.distance, |h: u32| (u64::from(h) * weight.numerator) as f64 / weight.denominator as f64);
    let exceeds = |h: u32, moves: u32| u64::from(h) * weight.numerator > u64::from(moves) * weight.denominator;
    let check = |(mut audit, seen): (Audit, u32), mut board: Board| {
        if seen % 4096 == 4095 {
            watch.check()?;
        }
        let (h, blank) = (estimator.estimate(board.tiles()), board.blank());
        let mut found = Audit { sum: h.into(), ..Audit::default() };
        if exceeds(h, distance) {
            found.overestimated = 1;
            found.overestimate = Some(Overestimate { board: board.clone(), estimate: weighted(h), distance });
        }
        for (way, from) in board.size().neighbours(blank) {
            let tile = board.slide(way).expect("the neighbour is on the board");
            let next_h = estimator.after(h, Slide { tile, from, to: blank }, board.tiles());
            let next = (exceeds(h.saturating_sub(next_h), 1) && found.inconsistency.is_none()).then(|| board.clone());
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
        audit.absorb(found, true);
        Ok((audit, seen + 1))
    };
    let merge = |(mut audit, _): (Audit, u32), (other, _)| {
        audit.absorb(other, true);
        Ok((audit, 0))
    };
    layers.boards().try_fold(Default::default, check).try_reduce(Default::default, merge).map(|(audit, _)| audit)
}

impl Audit {
    /// Adds the findings on other boards, which lie as far from the goal if `is_level`, and otherwise farther.
    #[inline]
    fn absorb(&mut self, other: Self, is_level: bool) {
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
