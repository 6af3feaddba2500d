use crate::{
    Status,
    lab::{Fate, Trace, TraceNode},
    notation::counted,
    notation::grouped,
};

/// The part of a search tree that a picture shows.
pub struct Tree<'a> {
    pub(super) trace: &'a Trace,
    pub(super) nodes: Vec<Shown<'a>>,
    /// What was left out, in words.
    pub(super) omissions: Vec<String>,
}

pub(super) struct Shown<'a> {
    pub node: &'a TraceNode,
    /// The parent's place among the nodes shown.
    pub parent: Option<usize>,
    pub look: Look,
    /// The nodes below this one that were left out.
    pub hidden: usize,
}

/// How a node is drawn. The looks differ in their outlines, and not only in colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Path,
    Expanded,
    Waiting,
    Dropped,
}

impl Look {
    pub const ALL: [Self; 4] = [Self::Path, Self::Expanded, Self::Waiting, Self::Dropped];

    /// Its name in the legend, its outline's colour and width, its fill, and its outline's dashes.
    pub fn style(self) -> (&'static str, &'static str, f64, &'static str, &'static str) {
        match self {
            Self::Path => ("solution", "#c2410c", 2.5, "#ffedd5", "none"),
            Self::Expanded => ("expanded", "#1e4e8c", 1.2, "#dbe9fb", "none"),
            Self::Waiting => ("not expanded", "#475569", 1.2, "#ffffff", "5 3"),
            Self::Dropped => ("dropped", "#94a3b8", 1.2, "#f1f5f9", "1.5 2.5"),
        }
    }
}

impl<'a> Tree<'a> {
    /// Boards with more cells than this are too fine to draw: their nodes show the move instead.
    pub(super) const MOST_CELLS: usize = 64;

    /// Takes the solution, whole, and then the earliest nodes until there are `most`. Of an iterative search, it takes
    /// the last round.
    pub fn new(trace: &'a Trace, most: usize) -> Self {
        let round = trace.nodes.last().map_or(0, |node| node.round);
        let first = trace.nodes.partition_point(|node| node.round < round);
        let all = &trace.nodes[first..];
        let mut room = most.max(1).saturating_sub(all.iter().filter(|node| node.on_path).count());
        // For each node, the place of itself or of its nearest ancestor among those shown.
        let (mut places, mut nodes) = (Vec::<usize>::with_capacity(all.len()), Vec::<Shown>::new());
        for node in all {
            let parent = node.parent.map(|parent| places[parent - first]);
            if let Some(ancestor) = parent.filter(|_| !node.on_path && room == 0) {
                nodes[ancestor].hidden += 1;
                places.push(ancestor);
            } else {
                room = room.saturating_sub((!node.on_path).into());
                places.push(nodes.len());
                let look = match node.fate {
                    _ if node.on_path => Look::Path,
                    _ if node.expansion.is_some() => Look::Expanded,
                    Fate::Open | Fate::Cheaper => Look::Waiting,
                    Fate::Duplicate | Fate::Cut => Look::Dropped,
                };
                nodes.push(Shown { node, parent, look, hidden: 0 });
            }
            if let Some(id) = node.replaces
                && nodes[places[id - first]].node.id == id
            {
                nodes[places[id - first]].look = Look::Dropped;
            }
        }
        let mut omissions = Vec::new();
        if round > 0 {
            omissions.push(format!(
                "Last round, with bound {}; {} left out.",
                trace.bounds[round],
                counted(round, "earlier round")
            ));
        }
        if nodes.len() < all.len() {
            let [shown, made, rest] =
                [nodes.len(), all.len(), all.len() - nodes.len()].map(|count| grouped(count as u64));
            omissions.push(format!("Cut to {shown} of {made} nodes: the solution and the earliest. The other {rest} are left out, at the + marks."));
        }
        Self { trace, nodes, omissions }
    }

    /// The algorithm and how it ended. It may hold a user's text: the name of a custom heuristic.
    pub(super) fn title(&self) -> String {
        let report = &self.trace.report;
        let end = match &report.status {
            Status::Solved(moves) => counted(moves.len(), "move"),
            Status::Unsolvable => "unsolvable".into(),
            Status::Stopped { limit, .. } => format!("stopped ({limit})"),
        };
        format!(
            "{}: {end}, {} expanded, {} generated",
            report.method(),
            grouped(report.counts.expanded),
            grouped(report.counts.generated)
        )
    }
}

impl Shown<'_> {
    /// The node's numbers, a line each: f, then g and h.
    pub(super) fn costs(&self) -> Vec<String> {
        let short = |number: f64| if number.fract() == 0.0 { number } else { (number * 1e6).round() / 1e6 };
        match self.node.h.zip(self.node.f) {
            Some((h, f)) => vec![format!("f={}", short(f)), format!("g={} h={}", self.node.g, short(h))],
            None => vec![format!("g={}", self.node.g)],
        }
    }
}
