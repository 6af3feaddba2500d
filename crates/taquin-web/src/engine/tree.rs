//! A search tree for the page: its history, its layout at any moment, and its picture.

use serde::Serialize;
use serde_json::json;
use taquin::{
    Algorithm, Move, Row, Solver,
    lab::{Fate, Side, Trace},
    picture::{Tree, tidy_places},
};

use super::{Answer, Problem, Refusal, reply};
use crate::limits;

/// The nodes in a saved picture, beyond which viewers struggle. The picture says what it leaves out.
const PICTURE_NODES: usize = 2_000;

/// A node with the steps, from 1, that change it, so that the page can show any moment without a replay.
#[derive(Serialize)]
struct Node {
    parent: Option<usize>,
    way: Option<Move>,
    side: Side,
    round: usize,
    g: u32,
    h: Option<f64>,
    f: Option<f64>,
    /// The step that makes it. The first roots are there at step 0.
    made: usize,
    /// The step that takes it from the open list.
    taken: Option<usize>,
    /// The step that drops it: as it is made, or when a cheaper twin comes.
    dropped: Option<usize>,
    expansion: Option<usize>,
    solution: bool,
}

fn trace(problem: &Problem, solver: &Solver) -> Result<Trace, Refusal> {
    let (puzzle, settings) = (problem.pair.puzzle()?, &problem.settings);
    let algorithm = Some(settings.algorithm()?).filter(|&named| named != Algorithm::Auto).unwrap_or(Algorithm::Astar);
    let mut options = settings.options(algorithm, puzzle.size())?;
    let wanted = options.limits.nodes.unwrap_or(limits::USUAL_TREE_EXPANSIONS);
    options.limits.nodes = Some(wanted.min(limits::TREE_EXPANSIONS).min(Trace::most_nodes(&puzzle)));
    Ok(solver.trace(&puzzle, &options)?)
}

pub fn timeline(problem: &Problem, solver: &Solver) -> Answer {
    let trace = trace(problem, solver)?;
    let steps = Vec::from_iter(trace.steps.iter().map(|step| step.node));
    #[derive(Serialize)]
    struct Timeline<'a> {
        report: Row<'a>,
        nodes: Vec<Node>,
        steps: Vec<usize>,
        priority: Vec<usize>,
        bounds: &'a [f64],
    }
    reply(Timeline {
        report: Row::from(&trace.report),
        nodes: history(&trace),
        steps,
        priority: trace.by_priority(),
        bounds: &trace.bounds,
    })
}

fn history(trace: &Trace) -> Vec<Node> {
    let mut nodes = Vec::<Node>::with_capacity(trace.nodes.len());
    for node in &trace.nodes {
        let is_first_root = node.parent.is_none() && node.round == 0;
        let made = if is_first_root { 0 } else { 1 + trace.steps.partition_point(|step| step.children.end <= node.id) };
        if let Some(twin) = node.replaces {
            nodes[twin].dropped = Some(made);
        }
        nodes.push(Node {
            parent: node.parent,
            way: node.way,
            side: node.side,
            round: node.round,
            g: node.g,
            h: node.h,
            f: node.f,
            made,
            taken: None,
            dropped: matches!(node.fate, Fate::Duplicate | Fate::Cut).then_some(made),
            expansion: node.expansion,
            solution: node.on_path,
        });
    }
    (1..).zip(&trace.steps).for_each(|(number, step)| nodes[step.node].taken = Some(number));
    nodes
}

pub fn picture(problem: &Problem, solver: &Solver) -> Answer {
    reply(json!({"svg": Tree::new(&trace(problem, solver)?, PICTURE_NODES).svg()}))
}

/// The horizontal place of each node of a forest.
pub fn layout(parents: &[Option<usize>]) -> Answer {
    if parents.iter().enumerate().any(|(node, parent)| parent.is_some_and(|parent| parent >= node)) {
        return Err(Refusal::general("a parent must come before its children"));
    }
    reply(Vec::from_iter(tidy_places(parents).into_iter().map(|place| place as f32)))
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;
    use taquin::{Cache, Goal, Options, Puzzle};

    use super::*;

    /// The page takes the open list to be the nodes of the round that are made, and neither taken nor dropped.
    #[test]
    fn the_history_gives_the_library_s_open_list_at_every_step() {
        let puzzle = Puzzle::new("8 1 3/4 0 2/7 6 5".parse().unwrap(), &Goal::default()).unwrap();
        for &algorithm in &Algorithm::VARIANTS[1..] {
            let weight = algorithm.can_be_weighted().then(|| "3".parse().unwrap());
            let mut options = Options { algorithm: Some(algorithm), weight, seed: Some(1), ..Options::default() };
            options.limits.nodes = Some(400);
            let trace = Solver::new(Cache::none(), None).trace(&puzzle, &options).unwrap();
            let (nodes, priority, mut lists) = (history(&trace), trace.by_priority(), trace.lists());
            for now in 1..=trace.steps.len() {
                let round = nodes[lists.advance().unwrap().node].round;
                let waits = |node: &Node| {
                    node.round == round && node.made <= now && node.taken.or(node.dropped).is_none_or(|end| end > now)
                };
                let open = priority.iter().copied().filter(|&id| waits(&nodes[id]));
                assert!(open.eq(lists.open().map(|node| node.id)), "{algorithm}, step {now}");
            }
        }
    }
}
