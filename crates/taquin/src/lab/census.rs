use rayon::prelude::*;
use serde::Serialize;

use super::{Audit, layers::Layers};
use crate::{
    Error, Solver,
    heuristics::{CustomHeuristic, Heuristic, Rater},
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

/// A layer of up to this many boards is kept, in case it is the last. The last has far fewer on any board.
const FEW: u64 = 1000;

impl Solver {
    /// Enumerates a puzzle of up to 12 cells, and audits a weighted heuristic on every board if one is given.
    pub fn census(&self, goal: &Board, audited: Option<(Heuristic, Weight)>, limits: Limits) -> Result<Census, Error> {
        let watch = self.watch(limits, 1);
        let layers = Layers::new(goal, &watch)?;
        let Some((heuristic, weight)) = audited else {
            return Ok(Census { audit: None, ..self.enumerate(goal, layers, &watch, |_| Ok(Audit::default()))? });
        };
        heuristic.check(goal.size())?;
        let estimator = self.estimator(heuristic, goal, &watch)?;
        let audit =
            |layers: &Layers| self.threads().install(|| Audit::of_built_in(layers, &*estimator, weight, &watch));
        Ok(self.enumerate(goal, layers, &watch, audit)?)
    }

    /// Like [`Solver::census`], with an audit of `heuristic`.
    pub fn census_with(
        &self,
        goal: &Board,
        heuristic: &dyn CustomHeuristic,
        weight: Weight,
        limits: Limits,
    ) -> Result<Census, Error> {
        let (watch, rater) = (self.watch(limits, 1), Rater::new(heuristic, goal));
        let audit = |layers: &Layers| rater.around(|| Audit::of_custom(layers, &rater, weight, &watch));
        let census = self.enumerate(goal, Layers::new(goal, &watch)?, &watch, audit);
        rater.check()?;
        Ok(census?)
    }

    fn enumerate(
        &self,
        goal: &Board,
        mut layers: Layers,
        watch: &Watch,
        audit_layer: impl Fn(&Layers) -> Result<Audit, Limit>,
    ) -> Result<Census, Limit> {
        let (mut counts, mut hardest, mut audit) = (Vec::new(), Vec::new(), Audit::default());
        while layers.count > 0 {
            watch.check()?;
            counts.push(layers.count);
            watch.monitor.progress(Progress::Search { expanded: counts.iter().sum() });
            if layers.count <= FEW {
                hardest = self.threads().install(|| layers.boards().collect());
            }
            audit.absorb(audit_layer(&layers)?, false);
            self.threads().install(|| layers.advance());
        }
        hardest.sort_by(|a: &Board, b| a.tiles().cmp(b.tiles()));
        (audit.admissible, audit.consistent) = (audit.overestimate.is_none(), audit.inconsistency.is_none());
        Ok(Census { goal: goal.clone(), counts, hardest, audit: Some(audit) })
    }
}
