//! Hill climbing with no memory: always step to the neighbour that looks best, even if it is the last board.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;

use super::{
    Event, Fate, Observer, Search, Side,
    packing::Packing,
    space::{Guide, Space},
};
use crate::{platform::Limit, puzzle::Move};

/// The moves after which it gives up, unless there is a depth limit.
const PATIENCE: u32 = 100;

impl<O: Observer> Search<'_, O> {
    pub(super) fn hill_climb<P: Packing, G: Guide>(&mut self, space: &Space<P, G>) -> Result<Vec<Move>, Limit> {
        let mut random = ChaCha8Rng::seed_from_u64(self.rules.seed.unwrap_or_default());
        let (mut state, mut h) = (space.start.clone(), space.start_estimate);
        self.observer.see(|| Event::Root { side: Side::Forward, h });
        loop {
            let g = self.walk.len() as u32;
            self.observer.see(|| Event::Take { side: Side::Forward, tiles: space.packing.unpack(&state) });
            if state == space.goal {
                return Ok(std::mem::take(&mut self.walk));
            } else if g >= self.watch.limits.depth.unwrap_or(PATIENCE) {
                return Err(Limit::Depth);
            }
            self.expand(|| size_of::<P::State>() + space.heap_bytes() + g as usize)?;
            let blank = space.packing.blank(&state);
            let mut children: SmallVec<[_; 4]> = space
                .exits(blank, None)
                .iter()
                .map(|(way, next)| {
                    (way, (space.child(&state, blank, next), space.estimate_after(&state, h, blank, next)))
                })
                .collect();
            let lowest = children.iter().map(|(_, (_, h))| *h).min();
            let best: SmallVec<[usize; 4]> =
                (0..children.len()).filter(|&child| Some(children[child].1.1) == lowest).collect();
            let chosen = best[random.random_range(0..best.len() as u32) as usize];
            for (child, &(way, (_, h))) in children.iter().enumerate() {
                self.observer.see(|| Event::Child {
                    way,
                    h,
                    fate: if child == chosen { Fate::Open } else { Fate::Cut },
                });
            }
            self.counts.generated += children.len() as u64;
            self.note_waiting(1, g + 1);
            let (way, next) = children.swap_remove(chosen);
            self.walk.push(way);
            (state, h) = next;
        }
    }
}
