//! Estimates the size of a round without searching it.
//!
//! A pass goes down the tree a level at a time and keeps one batch of each level, by priority sampling (Duffield, Lund
//! and Thorup, 2007). A kept node stands for those dropped, so the estimate has no bias; nodes with room for a large
//! subtree are likelier to be kept, so it varies little.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    batch::MAX_WIDTH,
    frontier::{DEPTH_SHIFT, Frontier, Node, TRAIL, VALUES},
    guide::Guide,
    kernel::{Kernel, Reach},
};

/// The factor by which a subtree is taken to grow for each move that each view has to spare.
const GROWTH: f64 = 1.6;

/// The time of one pass.
pub(super) const PASS_NANOS: u64 = 500_000;

/// One estimate of the nodes that the round with `bound` expands.
pub(super) fn sample(guide: &Guide, root: &Node, bound: u32, random: &mut ChaCha8Rng) -> f64 {
    let (mut kernel, mut level) = (Kernel::new(guide), Frontier::new(root));
    let sizes: [f64; 64] = std::array::from_fn(|spare| GROWTH.powi(spare as i32));
    let (mut weights, mut total, mut depth) = (vec![1.0; usize::from(root.estimate() <= bound)], 0.0, 0);
    while !weights.is_empty() {
        (total, depth) = (total + weights.iter().sum::<f64>(), depth + 1);
        let first_parent = level.log.len();
        kernel.expand(&mut level, Reach { bound, width: MAX_WIDTH }, weights.len());
        let rate = |place: usize| {
            let weight = weights[(level.column(TRAIL)[place] % (1 << DEPTH_SHIFT)) as usize - first_parent];
            let values = level.column(VALUES)[place];
            let spare = 2 * (bound - depth) - (values & 0xff) - (values >> 16 & 0xff);
            (weight, sizes[(spare as usize).min(sizes.len() - 1)])
        };
        let children: Vec<(f64, f64)> = (0..level.len).map(rate).collect();
        let priorities =
            Vec::from_iter(children.iter().map(|(weight, size)| weight * size / (1.0 - random.random::<f64>())));
        let threshold = match priorities.len().checked_sub(MAX_WIDTH + 1) {
            Some(dropped) => *priorities.clone().select_nth_unstable_by(dropped, f64::total_cmp).1,
            None => 0.0,
        };
        let kept: Vec<usize> = (0..level.len).filter(|&place| priorities[place] > threshold).collect();
        weights = kept.iter().map(|&place| children[place].0.max(threshold / children[place].1)).collect();
        level.keep(&kept);
    }
    total
}
