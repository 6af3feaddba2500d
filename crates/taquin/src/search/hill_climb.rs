//! Hill climbing with no memory: always step to the neighbour that looks best, even if it is the last board.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;

use super::{
    Event, Fate, Observer, Search, Side,
    packing::Packing,
    space::{Arrival, Guide, Space},
};
use crate::{platform::Limit, puzzle::Move};

/// The moves after which it gives up, unless there is a depth limit.
const PATIENCE: u32 = 100;

impl<O: Observer> Search<'_, O> {
    /// `h` is the start's estimate, and `rate` gives a child's as [`Space::estimate_after`] does.
    pub(super) fn climb<P: Packing, G: Guide, H: Copy + PartialOrd + Into<f64>>(
        &mut self,
        space: &Space<P, G>,
        mut h: H,
        rate: impl Fn(&P::State, H, usize, Arrival) -> Result<H, Limit>,
    ) -> Result<Vec<Move>, Limit> {
        let mut random = ChaCha8Rng::seed_from_u64(self.rules.seed.unwrap_or_default());
        let mut state = space.start.clone();
        self.observer.see(|| Event::Root { side: Side::Forward, h: h.into() });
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
            let mut children = SmallVec::<[_; 4]>::new();
            for (way, next) in space.exits(blank, None).iter() {
                children.push((way, (space.child(&state, blank, next), rate(&state, h, blank, next)?)));
            }
            let lowest = children.iter().map(|(_, (_, h))| *h).reduce(|a, b| if b < a { b } else { a });
            let best: SmallVec<[usize; 4]> =
                (0..children.len()).filter(|&child| Some(children[child].1.1) == lowest).collect();
            let chosen = best[random.random_range(0..best.len() as u32) as usize];
            for (child, &(way, (_, h))) in children.iter().enumerate() {
                self.observer.see(|| Event::Child {
                    way,
                    h: h.into(),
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
