//! Turns the events of a search into a tree.

use rustc_hash::FxHashMap;

use super::{Fate, Side, Step, TraceNode};
use crate::{
    puzzle::{Board, Move, PerCell, Puzzle},
    search::{Algorithm, Event, Observer, Rules},
};

pub(super) struct Recorder<'a> {
    puzzle: &'a Puzzle,
    rules: Rules,
    pub nodes: Vec<TraceNode>,
    pub steps: Vec<Step>,
    /// The bound of each round of an iterative search.
    pub bounds: Vec<f64>,
    /// The nodes that wait with each board, oldest first.
    waiting: FxHashMap<(Side, PerCell), Vec<usize>>,
    expansions: usize,
}

impl<'a> Recorder<'a> {
    pub fn new(puzzle: &'a Puzzle, rules: Rules) -> Self {
        Self {
            puzzle,
            rules,
            nodes: Vec::new(),
            steps: Vec::new(),
            bounds: Vec::new(),
            waiting: FxHashMap::default(),
            expansions: 0,
        }
    }

    /// A priority as the f that a reader would work out.
    fn in_moves(&self, priority: f64) -> f64 {
        priority / self.rules.factors().0.max(1) as f64
    }

    fn add(&mut self, board: Board, side: Side, origin: Option<(usize, Move)>, h: f64, fate: Fate) {
        let id = self.nodes.len();
        let g = origin.map_or(0, |(parent, _)| self.nodes[parent].g + 1);
        let f = self.in_moves(self.rules.priority(g, h));
        let mut replaces = None;
        if matches!(fate, Fate::Open | Fate::Cheaper) {
            let twins = self.waiting.entry((side, PerCell::from_slice(board.tiles()))).or_default();
            replaces = twins.pop_if(|_| fate == Fate::Cheaper);
            twins.push(id);
        }
        let (parent, way) = origin.unzip();
        let (h, f) = self.rules.algorithm.is_informed().then_some((h, f)).unzip();
        let round = self.bounds.len().saturating_sub(1);
        self.nodes.push(TraceNode {
            id,
            parent,
            way,
            board,
            side,
            round,
            g,
            h,
            f,
            fate,
            replaces,
            expansion: None,
            on_path: false,
        });
    }

    /// Marks the nodes of the solution that the search has found.
    pub fn mark_path(&mut self) {
        let newest = self.nodes.len() - 1;
        let mut ends = vec![self.steps.last().filter(|step| step.children.is_empty()).map_or(newest, |step| step.node)];
        if self.rules.algorithm == Algorithm::Bidirectional {
            let met = &self.nodes[newest];
            ends.extend(self.nodes.iter().position(|node| node.side != met.side && node.board == met.board));
        }
        while let Some(id) = ends.pop() {
            self.nodes[id].on_path = true;
            ends.extend(self.nodes[id].parent);
        }
    }
}

impl Observer for &mut Recorder<'_> {
    fn see(&mut self, event: impl FnOnce() -> Event) {
        match event() {
            Event::Round { bound } => {
                let bound = self.in_moves(bound);
                self.bounds.push(bound);
            }
            Event::Root { side, h } => {
                let board = if side == Side::Forward { self.puzzle.start() } else { self.puzzle.goal() };
                self.add(board.clone(), side, None, h, Fate::Open);
            }
            // Where two nodes wait with one board, the search is depth first, and takes the newer.
            Event::Take { side, tiles } => {
                let node =
                    self.waiting.get_mut(&(side, tiles)).and_then(Vec::pop).expect("only a waiting node is taken");
                self.steps.push(Step { node, children: self.nodes.len()..self.nodes.len() });
            }
            Event::Expand => {
                self.expansions += 1;
                let node = self.steps.last().expect("a node was taken").node;
                self.nodes[node].expansion = Some(self.expansions);
            }
            Event::Child { way, h, fate } => {
                let step = self.steps.last_mut().expect("a node was taken");
                step.children.end += 1;
                let parent = &self.nodes[step.node];
                let (mut board, side, origin) = (parent.board.clone(), parent.side, Some((parent.id, way)));
                board.slide(way);
                self.add(board, side, origin, h, fate);
            }
        }
    }
}
