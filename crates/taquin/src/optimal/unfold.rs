//! Searches the part of a round that lies below a list of paths, which is how a search is stored and sent.

use super::{
    batch::MAX_WIDTH,
    frontier::{DEPTH_SHIFT, Frontier, LINK, Node, TRAIL},
    guide::{Guide, Plan},
    kernel::{Kernel, Reach},
    round::Round,
};
use crate::{
    counts::Counts,
    platform::{Limit, Watch},
    puzzle::{Move, Puzzle},
    tables::Store,
};

impl Plan {
    /// Builds or loads the tables.
    pub fn load(&self, puzzle: &Puzzle, store: &Store, watch: &Watch) -> Result<(), Limit> {
        self.prepare(puzzle.size(), puzzle.goal().blank(), store, watch).map(drop)
    }

    /// Looks for a solution within `bound` that starts with one of `paths`. If a limit stops it, `paths` is what is left.
    pub fn search(
        &self,
        puzzle: &Puzzle,
        bound: u32,
        paths: &mut Vec<Vec<Move>>,
        store: &Store,
        watch: &Watch,
        counts: &mut Counts,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let guide = self.prepare(puzzle.size(), puzzle.goal().blank(), store, watch)?;
        let (mut kernel, root) = (Kernel::new(&guide), guide.root(&puzzle.homes(), puzzle.start().blank()));
        let stack = unfold(&guide, root, bound, paths);
        let mut round = Round::new(&guide, &store.threads, watch, Reach::new(bound, MAX_WIDTH), 0);
        let found = round.search(&mut kernel, stack, counts);
        *paths = round.rest();
        found
    }
}

/// The nodes at the ends of `paths`, the deepest on top. Paths that the guide refuses are dropped.
fn unfold(guide: &Guide, root: Node, bound: u32, paths: &mut [Vec<Move>]) -> Frontier {
    let (mut kernel, mut scratch, mut stack) = (Kernel::new(guide), Frontier::new(&root), Frontier::new(&root));
    (scratch.len, stack.len) = (0, 0);
    paths.sort_unstable();
    // Each open node comes with the paths that pass through it, which are neighbours in the sorted list.
    let (mut open, mut ends) = (Vec::from_iter((!paths.is_empty()).then_some((root, &*paths))), Vec::new());
    while let Some((node, paths)) = open.pop() {
        let (trail, way) = (node.0[TRAIL], node.0[LINK] & 3);
        let depth = (trail >> DEPTH_SHIFT) as usize;
        if paths[0].len() == depth {
            ends.push(node);
            continue;
        }
        scratch.log.clear();
        scratch.push(&node);
        kernel.expand(&mut scratch, Reach::new(bound, 1), 1);
        while let Some(mut child) = scratch.pop() {
            let way = Move::from_bits(child.0[LINK] as usize);
            let through =
                paths.partition_point(|path| path[depth] < way)..paths.partition_point(|path| path[depth] <= way);
            child.0[TRAIL] += stack.log.len() as u32;
            open.extend((!through.is_empty()).then(|| (child, &paths[through])));
        }
        stack.log.push((trail % (1 << DEPTH_SHIFT)) << 2 | way);
    }
    ends.sort_by_key(|node| node.0[TRAIL] >> DEPTH_SHIFT);
    ends.iter().for_each(|node| stack.push(node));
    stack
}
