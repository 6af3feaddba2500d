//! One board's line in a checkpoint. `docs/checkpoints.md` fixes its keys.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Demands, Proof, Round, sealed};
use crate::{
    counts::{Counts, Outcome},
    optimal,
    platform::Limit,
    puzzle::{Board, Goal, Move, Puzzle},
    report::Report,
    search::{Algorithm, Rules},
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(super) index: u64,
    #[serde(with = "sealed::board")]
    pub(super) board: Board,
    #[serde(with = "sealed::board")]
    pub(super) goal: Board,
    pub(super) search: String,
    pub seed: Option<u64>,
    #[serde(with = "sealed::moves")]
    moves: Vec<Move>,
    lower_bound: u32,
    /// Whether the search has given what it was asked for: a proof, or the best within its limits.
    finished: bool,
    seconds: f64,
    counts: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<StoredRound>,
}

#[derive(Serialize, Deserialize)]
struct StoredRound {
    backward: bool,
    expected: u64,
    expanded: u64,
    attempt_nodes: u64,
    /// Only a hint, so that a release with other plans can ignore it.
    #[serde(default)]
    plan: Value,
    #[serde(with = "sealed::paths")]
    paths: Vec<Vec<Move>>,
}

/// All the rules that shape a result, in words.
pub(super) fn search_name(rules: &Rules) -> String {
    let words = [
        Some(rules.algorithm.to_string()),
        rules.heuristic.map(|heuristic| heuristic.to_string()),
        rules.weight.map(|weight| weight.get().to_string()),
        rules.move_order.map(|order| order.to_string()),
        rules.tie_break.map(|rule| rule.to_string()),
        rules.goal_test.map(|rule| rule.to_string()),
    ];
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}

impl Entry {
    pub(super) fn of_report(index: u64, report: &Report) -> Option<Self> {
        Some(Self {
            index,
            board: report.puzzle.start().clone(),
            goal: report.puzzle.goal().clone(),
            search: search_name(&report.rules),
            seed: report.rules.seed,
            moves: report.moves()?.into(),
            lower_bound: report.lower_bound,
            finished: true,
            seconds: report.elapsed.as_secs_f64(),
            counts: report.counts,
            round: None,
        })
    }

    pub(super) fn of_proof(index: u64, proof: &Proof) -> Option<Self> {
        let Round { backward, expected, expanded, ref waiting } = proof.round;
        let paths = waiting.iter().chain(proof.lent.values().flatten()).cloned().collect();
        let round = StoredRound {
            backward,
            expected,
            expanded,
            attempt_nodes: proof.ledger.attempt_nodes,
            plan: json!(proof.plan.as_ref().or(proof.hint.as_ref())),
            paths,
        };
        let moves = proof.best.clone()?;
        let is_proven = moves.len() == proof.bound as usize;
        Some(Self {
            index,
            board: proof.puzzle.start().clone(),
            goal: proof.puzzle.goal().clone(),
            search: Algorithm::Auto.to_string(),
            seed: Some(proof.demands.seed),
            lower_bound: proof.bound,
            finished: is_proven || !proof.demands.optimal && proof.stop.is_some_and(|limit| limit != Limit::Interrupt),
            seconds: (proof.earlier + proof.started.elapsed()).as_secs_f64(),
            counts: Counts { max_depth: moves.len() as u32, ..proof.counts },
            round: (!is_proven).then_some(round),
            moves,
        })
    }

    pub(super) fn read(line: &str) -> Result<Self, String> {
        serde_json::from_str::<Self>(line).map_err(|cause| cause.to_string())?.checked()
    }

    /// Checks all that can be checked without a search.
    pub(super) fn checked(self) -> Result<Self, String> {
        let puzzle =
            Puzzle::new(self.board.clone(), &Goal::Board(self.goal.clone())).map_err(|cause| cause.to_string())?;
        let round = self.round.iter().flat_map(|round| [round.expected, round.expanded, round.attempt_nodes]);
        let fault = if !puzzle.is_solved_by(&self.moves) {
            "the moves do not solve the board"
        } else if self.moves.len().checked_sub(self.lower_bound as usize).is_none_or(|gap| gap % 2 == 1) {
            "the lower bound does not fit the moves"
        } else if self.round.as_ref().is_some_and(|round| round.paths.is_empty()) {
            "the round has no paths"
        } else if !(0.0..1e12).contains(&self.seconds)
            || round.chain([self.counts.expanded, self.counts.generated]).any(|count| count >> 62 > 0)
        {
            "a count is out of range"
        } else {
            return Ok(self);
        };
        Err(fault.into())
    }

    pub fn is_for(&self, puzzle: &Puzzle) -> bool {
        (puzzle.start(), puzzle.goal()) == (&self.board, &self.goal)
    }

    pub fn elapsed(&self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }

    /// Whether it answers a request as it stands. An unproven solution does so only if it has used up the limits.
    pub fn is_final(&self, Demands { optimal, limits, .. }: Demands) -> bool {
        let length = self.moves.len() as u32;
        let has_had_its_share = |round: &StoredRound| {
            // A search ends a little early, to leave time for replaying a long solution.
            limits.time.is_some_and(|time| self.seconds >= 0.8 * time.as_secs_f64())
                || limits.nodes.is_some_and(|nodes| round.attempt_nodes + self.counts.expanded >= nodes)
        };
        self.finished
            && (!optimal || length == self.lower_bound)
            && limits.depth.is_none_or(|most| length <= most)
            && self.round.as_ref().is_none_or(has_had_its_share)
    }

    pub fn outcome(self) -> Outcome {
        Outcome { lower_bound: self.lower_bound, counts: self.counts, ..Ok(self.moves).into() }
    }

    /// Brings a new proof of the same puzzle up to this entry.
    pub(super) fn resume(self, proof: &mut Proof) {
        proof.earlier = self.elapsed();
        proof.ledger.search_nanos = self.counts.expanded.saturating_mul(optimal::NODE_NANOS);
        (proof.best, proof.counts) = (Some(self.moves), self.counts);
        if self.lower_bound >= proof.bound {
            proof.bound = self.lower_bound;
            if let Some(StoredRound { backward, expected, expanded, attempt_nodes, plan, paths }) = self.round {
                proof.round = Round { backward, waiting: paths, expected, expanded };
                (proof.ledger.attempt_nodes, proof.hint) = (attempt_nodes, serde_json::from_value(plan).ok());
            }
        }
    }
}
