//! Solving under a heuristic of the user's own.

use super::{Options, Solver};
use crate::{
    Algorithm, CustomHeuristic, Error, Puzzle, Report, Rules,
    heuristics::Rater,
    search::{self, Observer},
};

impl Solver {
    /// Solves one puzzle under `heuristic`, by A* unless `options` name another informed algorithm.
    ///
    /// The lower bound comes from linear conflict alone, and the solution counts as shortest only if it meets that.
    pub fn solve_with(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        heuristic: &dyn CustomHeuristic,
    ) -> Result<Report, Error> {
        self.observe_with(puzzle, options, heuristic, ())
    }

    pub(crate) fn observe_with(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        heuristic: &dyn CustomHeuristic,
        observer: impl Observer,
    ) -> Result<Report, Error> {
        let (rules, rater) = (options.custom_rules()?, Rater::new(heuristic, puzzle.goal()));
        let options = Options { algorithm: Some(rules.algorithm), ..*options };
        let report = self.report(puzzle.clone(), &options, 1, |puzzle, _, watch| {
            Ok(search::run_custom(puzzle, &rules, &rater, watch, observer))
        })?;
        rater.check()?;
        Ok(Report { rules, custom_heuristic: Some(rater.name()), ..report })
    }
}

impl Options {
    /// Like [`Options::rules`], for a search under a [`CustomHeuristic`].
    pub fn custom_rules(&self) -> Result<Rules, Error> {
        let algorithm = self.algorithm.unwrap_or(Algorithm::Astar);
        let refusal = if let Some(heuristic) = self.heuristic {
            format!("a search takes one heuristic, so either {heuristic} or a custom one")
        } else if !algorithm.is_informed() {
            format!("a custom heuristic is for astar, idastar, greedy and hill-climb, not for {algorithm}")
        } else if self.optimal {
            "--optimal needs a proof, which a custom heuristic cannot give".into()
        } else {
            return Ok(Rules { heuristic: None, ..Self { algorithm: Some(algorithm), ..*self }.rules()? });
        };
        Err(Error::Options(refusal))
    }
}
