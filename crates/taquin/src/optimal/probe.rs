//! A gamble on the solution before a round is searched in full.
//!
//! Tables underestimate most where the goal is far, so a solution tends to have moves to spare early on, and to use
//! them up by the middle. Most nodes of a round have none to spare long before that. A probe drops those, and then
//! tries again with less demanded, until its nodes are spent.

use super::{
    batch::MAX_WIDTH,
    frontier::{Frontier, VALUES},
    guide::Plan,
    kernel::{Kernel, Reach, Taper},
    round::Round,
};
use crate::{
    counts::Counts,
    platform::{Limit, Limits, Watch},
    puzzle::{Move, Puzzle},
    tables::Store,
};

/// Each try demands this many fewer moves to spare at the root, of both views together, and is 2 to 3 times larger.
const STEP: usize = 3;
/// Below this share of the root's estimate, a node needs no moves to spare.
const KNEE_PERCENT: u32 = 45;

impl Plan {
    /// Looks for a solution within `bound` among at most `nodes`.
    pub fn probe(
        &self,
        puzzle: &Puzzle,
        bound: u32,
        nodes: u64,
        store: &Store,
        watch: &Watch,
        counts: &mut Counts,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let guide = self.prepare(puzzle.size(), puzzle.goal().blank(), store, watch)?;
        let root = guide.root(&puzzle.homes(), puzzle.start().blank());
        let sums = (root.0[VALUES] & 0xff) + (root.0[VALUES] >> 16 & 0xff);
        let knee = sums * KNEE_PERCENT / 100;
        let (mut kernel, watch) =
            (Kernel::new(&guide), watch.within(Limits { nodes: Some(counts.expanded + nodes), ..watch.limits }));
        for spare in (1..=(2 * bound).saturating_sub(sums)).rev().step_by(STEP) {
            let taper = Some(Taper { knee, slope: 256 * spare / (sums - knee).max(1) });
            let mut round =
                Round::new(&guide, &store.threads, &watch, Reach { bound, width: MAX_WIDTH, taper }, counts.expanded);
            match round.search(&mut kernel, Frontier::new(&root), counts) {
                Ok(None) => {}
                Err(Limit::Nodes) => break,
                end => return end,
            }
        }
        Ok(None)
    }
}
