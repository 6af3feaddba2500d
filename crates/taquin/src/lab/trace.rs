use std::{collections::BTreeSet, ops::Range};

use serde::Serialize;

use super::{Fate, Side, json::whole, recorder::Recorder};
use crate::{
    Algorithm, CustomHeuristic, Error, Heuristic, Options, Report, Solver,
    puzzle::{Board, Move, Puzzle},
    search,
};

/// A search, step by step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The same report as an untraced search gives.
    pub report: Report,
    /// Every node that was made, duplicates included, in order.
    pub nodes: Vec<TraceNode>,
    /// Every node whose turn came, in order.
    pub steps: Vec<Step>,
    /// The bound of each round, if the search is iterative.
    pub bounds: Vec<f64>,
}

/// A node of the search tree.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TraceNode {
    /// Its place in [`Trace::nodes`].
    pub id: usize,
    /// The node that it is a child of.
    pub parent: Option<usize>,
    /// The blank's move from there.
    #[serde(rename = "move")]
    pub way: Option<Move>,
    /// Its board.
    pub board: Board,
    /// Which tree of a bidirectional search it is in.
    pub side: Side,
    /// Which round of an iterative search made it, from 0.
    pub round: usize,
    /// The moves from its root.
    pub g: u32,
    /// The heuristic, if the search has one.
    #[serde(serialize_with = "whole")]
    pub h: Option<f64>,
    /// Its priority, if the search has a heuristic.
    pub f: Option<f64>,
    /// What became of it as it was made.
    pub fate: Fate,
    /// The waiting node whose place it took.
    pub replaces: Option<usize>,
    /// The how-manieth expansion it was, from 1.
    pub expansion: Option<usize>,
    /// Whether it lies on the solution.
    pub on_path: bool,
}

/// A node's turn.
#[derive(Clone, Debug)]
pub struct Step {
    /// The node that left the open list.
    pub node: usize,
    /// The children that it got. The goal gets none, nor does a node at a depth limit.
    pub children: Range<usize>,
}

/// The open and closed lists after a step. In an iterative search, they are those of the step's round.
pub struct Lists<'a> {
    trace: &'a Trace,
    open: BTreeSet<(Rank, usize)>,
    closed: Vec<usize>,
    /// The steps done, and the nodes that have been made.
    steps: usize,
    made: usize,
}

/// Open nodes go in rising order of this.
type Rank = [i64; 3];

impl Solver {
    /// Runs a named algorithm, A* by default, and records all that it does.
    ///
    /// A trace holds every node, so it stops at [`Trace::most_nodes`] expansions, and a higher limit is refused.
    pub fn trace(&self, puzzle: &Puzzle, options: &Options) -> Result<Trace, Error> {
        Trace::record(puzzle, options, |options, recorder| {
            self.report(puzzle.clone(), options, 1, |puzzle, rules, watch| {
                let estimator = self.estimator(rules.heuristic.unwrap_or(Heuristic::Zero), puzzle.goal(), watch)?;
                Ok(search::observe(puzzle, rules, &*estimator, watch, recorder))
            })
        })
    }

    /// Like [`Solver::trace`], for the search of [`Solver::solve_with`].
    pub fn trace_with(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        heuristic: &dyn CustomHeuristic,
    ) -> Result<Trace, Error> {
        Trace::record(puzzle, options, |options, recorder| self.observe_with(puzzle, options, heuristic, recorder))
    }
}

impl Trace {
    fn record(
        puzzle: &Puzzle,
        options: &Options,
        search: impl FnOnce(&Options, &mut Recorder) -> Result<Report, Error>,
    ) -> Result<Self, Error> {
        let (algorithm, most) = (options.algorithm.unwrap_or(Algorithm::Astar), Trace::most_nodes(puzzle));
        if algorithm == Algorithm::Auto {
            return Err(Error::options("auto cannot be traced: name an algorithm, such as astar"));
        } else if options.limits.nodes.is_some_and(|nodes| nodes > most) {
            return Err(Error::options(format!(
                "a trace of a {} board holds at most {most} expansions: lower --node-limit",
                puzzle.size()
            )));
        }
        let mut options = Options { algorithm: Some(algorithm), ..*options };
        options.limits.nodes.get_or_insert(most);
        let mut recorder = Recorder::new(puzzle, options.rules()?);
        let report = search(&options, &mut recorder)?;
        if report.moves().is_some() {
            recorder.mark_path();
        }
        Ok(Trace { report, nodes: recorder.nodes, steps: recorder.steps, bounds: recorder.bounds })
    }

    /// The most expansions in a trace: 500,000, and fewer above 25 cells.
    pub fn most_nodes(puzzle: &Puzzle) -> u64 {
        12_500_000 / puzzle.size().cells().max(25) as u64
    }

    /// The lists before the first step.
    pub fn lists(&self) -> Lists<'_> {
        Lists { trace: self, open: BTreeSet::new(), closed: Vec::new(), steps: 0, made: 0 }
    }

    /// All nodes, in the order in which any that wait at the same time stand in the open list.
    pub fn by_priority(&self) -> Vec<usize> {
        let mut ids = Vec::from_iter(0..self.nodes.len());
        ids.sort_by_cached_key(|&id| self.rank(id));
        ids
    }

    fn rank(&self, id: usize) -> (Rank, usize) {
        let (node, rules) = (&self.nodes[id], &self.report.rules);
        let rank = match rules.algorithm {
            Algorithm::Astar | Algorithm::Greedy => rules.rank(node.g, node.h.unwrap_or(0.0), id),
            Algorithm::Bfs | Algorithm::Bidirectional => [node.side as i64, 0, id as i64],
            // A stack, with siblings in their order.
            _ => [0, -i64::from(node.g), id as i64],
        };
        (rank, id)
    }
}

impl<'a> Lists<'a> {
    /// Takes the next step and returns it, if there is one.
    pub fn advance(&mut self) -> Option<&'a Step> {
        let (trace, step) = (self.trace, self.trace.steps.get(self.steps)?);
        for node in &trace.nodes[self.made..step.children.end] {
            if node.parent.is_none() && node.side == Side::Forward {
                self.closed.clear();
            }
            if let Some(replaced) = node.replaces {
                self.open.remove(&trace.rank(replaced));
            }
            if matches!(node.fate, Fate::Open | Fate::Cheaper) {
                self.open.insert(trace.rank(node.id));
            }
        }
        self.open.remove(&trace.rank(step.node));
        self.closed.extend(trace.nodes[step.node].expansion.map(|_| step.node));
        (self.steps, self.made) = (self.steps + 1, step.children.end);
        Some(step)
    }

    /// The waiting nodes, the next first. Those of a bidirectional search come side by side: forward, then backward.
    pub fn open(&self) -> impl ExactSizeIterator<Item = &'a TraceNode> {
        self.open.iter().map(|&(_, id)| &self.trace.nodes[id])
    }

    /// The expanded nodes, the oldest first.
    pub fn closed(&self) -> impl DoubleEndedIterator<Item = &'a TraceNode> + ExactSizeIterator {
        self.closed.iter().map(|&id| &self.trace.nodes[id])
    }
}
